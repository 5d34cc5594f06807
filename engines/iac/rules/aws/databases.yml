rules:
  - id: aws-rds-public
    title: RDS instance has a public address
    resource_type: aws.rds.instance
    severity: HIGH
    cwe: CWE-668
    remediation: >-
      Turn public access off and keep it in private subnets. Reach it through a VPN or Session Manager.
    detect: *publicly-accessible
    examples:
      terraform:
        template: |
          resource "aws_db_instance" "example" {
            publicly_accessible = <?>
          }
        fail: 'true'
        pass: 'false'
      cloudformation:
        type: AWS::RDS::DBInstance
        fail: ['PubliclyAccessible: true', 'Engine: postgres']
        pass: ['PubliclyAccessible: false', 'DBSubnetGroupName: private']

  - id: aws-rds-unencrypted
    title: RDS instance is not encrypted
    resource_type: aws.rds.instance
    severity: MEDIUM
    cwe: CWE-311
    remediation: >-
      Turn storage encryption on; it covers backups too. Existing data has to be restored from an encrypted
      copy of a snapshot.
    detect: *unencrypted
    examples:
      terraform:
        type: aws_db_instance
        fail: ''
        pass: ['storage_encrypted = true', 'snapshot_identifier = "nightly"']
      cloudformation:
        type: AWS::RDS::DBInstance
        fail: ['{}', 'StorageEncrypted: false']
        pass: 'StorageEncrypted: true'

  - id: aws-rds-cluster-unencrypted
    title: RDS cluster is not encrypted
    resource_type: aws.rds.cluster
    severity: MEDIUM
    cwe: CWE-311
    remediation: >-
      Turn storage encryption on; it covers backups too. Existing data has to be restored from an encrypted
      copy of a snapshot.
    detect: *unencrypted
    examples:
      terraform:
        type: aws_rds_cluster
        fail: ''
        pass: ['storage_encrypted = true', 'snapshot_identifier = "nightly"']
      cloudformation:
        type: AWS::RDS::DBCluster
        fail: ['{}', 'StorageEncrypted: false']
        pass: 'StorageEncrypted: true'

  - id: aws-rds-no-backups
    title: RDS instance takes no automatic backups
    resource_type: aws.rds.instance
    severity: LOW
    cwe: CWE-693
    remediation: Set the backup retention period to 7 days or more. Terraform leaves it at 0.
    detect: { op: is, path: event/backup_days, value: 0 }
    examples:
      terraform:
        type: aws_db_instance
        fail: ''
        pass: ['backup_retention_period = 7', 'replicate_source_db = "main"']
      cloudformation: { type: AWS::RDS::DBInstance, fail: 'BackupRetentionPeriod: 0', pass: '{}' }

  - id: aws-database-one-day-backups
    title: Database keeps its backups for one day
    resource_type: [aws.rds.instance, aws.rds.cluster, aws.docdb.cluster, aws.neptune.cluster]
    severity: INFO
    cwe: CWE-693
    remediation: Keep them for 7 days or more, since damage is often noticed late.
    detect: { op: is, path: event/backup_days, value: 1 }
    examples:
      terraform: { type: aws_rds_cluster, fail: '', pass: 'backup_retention_period = 7' }
      cloudformation: { type: AWS::DocDB::DBCluster, fail: '{}', pass: 'BackupRetentionPeriod: 14' }

  - id: aws-database-no-deletion-protection
    title: Database has no deletion protection
    resource_type: [aws.rds.instance, aws.rds.cluster, aws.docdb.cluster, aws.neptune.cluster]
    severity: INFO
    cwe: CWE-693
    remediation: Turn it on for data that matters, so that one wrong change cannot destroy it.
    detect: { op: is, path: event/deletion_protection, value: false }
    examples:
      terraform:
        type: aws_db_instance
        fail: ['', 'deletion_protection = false']
        pass: 'deletion_protection = true'
      cloudformation:
        type: AWS::RDS::DBInstance
        fail: '{}'
        pass: ['DeletionProtection: true', 'DBClusterIdentifier: main']

  - id: aws-rds-no-minor-upgrades
    title: RDS instance does not take minor upgrades
    resource_type: aws.rds.instance
    severity: LOW
    cwe: CWE-1104
    remediation: Security fixes come as minor versions. Turn automatic upgrades on, or schedule your own.
    detect: { op: is, path: event/minor_upgrades, value: false }
    examples:
      terraform: { type: aws_db_instance, fail: 'auto_minor_version_upgrade = false', pass: '' }
      cloudformation: { type: AWS::RDS::DBInstance, fail: 'AutoMinorVersionUpgrade: false', pass: '{}' }

  - id: aws-rds-snapshot-public
    title: RDS snapshot is shared with every AWS account
    resource_type: aws.rds.snapshot
    severity: CRITICAL
    cwe: CWE-200
    remediation: Anyone can restore it and read the whole database. Share it with named accounts.
    detect: { op: is, path: event/shared_accounts, value: all }
    examples:
      terraform:
        template: |
          resource "aws_db_snapshot" "example" {
            shared_accounts = ["<?>"]
          }
        fail: all
        pass: '111122223333'

  - id: aws-rds-proxy-plain-transit
    title: RDS Proxy accepts connections without TLS
    resource_type: aws.rds.proxy
    severity: LOW
    cwe: CWE-319
    remediation: Require TLS on the proxy.
    detect: { op: is, path: event/requires_tls, value: false }
    examples:
      terraform: { type: aws_db_proxy, fail: ['', 'require_tls = false'], pass: 'require_tls = true' }
      cloudformation:
        type: AWS::RDS::DBProxy
        fail: ['{}', 'RequireTLS: false']
        pass: 'RequireTLS: true'

  - id: aws-database-tls-off
    title: Parameter group lets clients connect without TLS
    resource_type: aws.rds.parameter_group
    severity: MEDIUM
    cwe: CWE-319
    remediation: Turn the parameter on, and give clients the certificate bundle of the service.
    detect:
      op: scope
      path: event/parameters
      rule:
        op: and
        rules:
          - { op: is, path: event/name, value: [rds.force_ssl, require_secure_transport, require_ssl, tls] }
          - { op: is, path: event/value, value: ['0', 'off', 'false', disabled], case sensitive: false }
    examples:
      terraform:
        template: |
          resource "aws_db_parameter_group" "example" {
            parameter {
              name  = "rds.force_ssl"
              value = "<?>"
            }
          }
        fail: '0'
        pass: '1'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::DocDB::DBClusterParameterGroup
              Properties:
                Parameters: { tls: <?> }
        fail: disabled
        pass: enabled

  - id: aws-redshift-public
    title: Redshift warehouse has a public address
    resource_type: [aws.redshift.cluster, aws.redshift.workgroup]
    severity: HIGH
    cwe: CWE-668
    remediation: >-
      Turn public access off and keep it in private subnets. Reach it through a VPN or Session Manager.
    detect: *publicly-accessible
    examples:
      terraform:
        template: |
          resource "aws_redshift_cluster" "example" {
            publicly_accessible = <?>
          }
        fail: 'true'
        pass: 'false'
      cloudformation:
        type: AWS::Redshift::Cluster
        fail: 'PubliclyAccessible: true'
        pass: 'PubliclyAccessible: false'

  - id: aws-redshift-unencrypted
    title: Redshift cluster turns encryption off
    resource_type: aws.redshift.cluster
    severity: MEDIUM
    cwe: CWE-311
    remediation: >-
      Remove the setting: new clusters are encrypted by default.
    supersedes: [aws-redshift-no-customer-key]
    detect: *unencrypted
    examples:
      terraform: { type: aws_redshift_cluster, fail: 'encrypted = false', pass: '' }
      cloudformation: { type: AWS::Redshift::Cluster, fail: 'Encrypted: false', pass: '{}' }

  - id: aws-redshift-no-customer-key
    title: Redshift cluster is encrypted with a key that AWS owns
    resource_type: aws.redshift.cluster
    severity: INFO
    remediation: Name a KMS key of your own if you must control and audit its use.
    detect: *no-customer-key
    examples:
      terraform: { type: aws_redshift_cluster, fail: '', pass: 'kms_key_id = "warehouse"' }
      cloudformation: { type: AWS::Redshift::Cluster, fail: '{}', pass: 'KmsKeyId: warehouse' }

  - id: aws-redshift-default-vpc
    title: Redshift cluster lands in the default VPC
    resource_type: aws.redshift.cluster
    severity: LOW
    cwe: CWE-668
    remediation: Give it a subnet group of private subnets.
    detect: { op: is, path: event/has_subnet_group, value: false }
    examples:
      terraform: { type: aws_redshift_cluster, fail: '', pass: 'cluster_subnet_group_name = "private"' }
      cloudformation: { type: AWS::Redshift::Cluster, fail: '{}', pass: 'ClusterSubnetGroupName: private' }

  - id: aws-redshift-no-audit-log
    title: Redshift cluster keeps no audit log
    resource_type: aws.redshift.cluster
    severity: LOW
    cwe: CWE-778
    remediation: Send its connection and user logs to S3 or CloudWatch.
    detect: { op: is, path: event/audit_logging, value: false }
    examples:
      terraform:
        template: |
          resource "aws_redshift_cluster" "main" {}
          <?>
        fail: ''
        pass: 'resource "aws_redshift_logging" "main" { cluster_identifier = aws_redshift_cluster.main.id }'
      cloudformation:
        type: AWS::Redshift::Cluster
        fail: '{}'
        pass: 'LoggingProperties: { BucketName: logs }'

  - id: aws-dms-public
    title: DMS replication instance has a public address
    resource_type: aws.dms.replication_instance
    severity: MEDIUM
    cwe: CWE-668
    remediation: >-
      Turn public access off and keep it in private subnets. Reach it through a VPN or Session Manager.
    detect: *publicly-accessible
    examples:
      terraform:
        template: |
          resource "aws_dms_replication_instance" "example" {
            publicly_accessible = <?>
          }
        fail: 'true'
        pass: 'false'
      cloudformation:
        type: AWS::DMS::ReplicationInstance
        fail: 'PubliclyAccessible: true'
        pass: 'PubliclyAccessible: false'

  - id: aws-dms-plain-transit
    title: DMS endpoint connects to its database without TLS
    resource_type: aws.dms.endpoint
    severity: MEDIUM
    cwe: CWE-319
    remediation: Set the SSL mode to `verify-full`, or to the strictest that the engine supports.
    detect:
      op: and
      rules:
        - {
            op: matches,
            path: event/engine,
            value: '^(?:aurora|mysql|mariadb|postgres|oracle|sqlserver|mongodb|docdb|db2)',
          }
        - { op: is, path: event/tls_mode, value: none }
    examples:
      terraform:
        template: |
          resource "aws_dms_endpoint" "example" {
            engine_name = "postgres"
            <?>
          }
        fail: ''
        pass: 'ssl_mode = "verify-full"'
      cloudformation: { type: AWS::DMS::Endpoint, fail: 'EngineName: mysql', pass: 'EngineName: s3' }

  - id: aws-docdb-unencrypted
    title: DocumentDB cluster is not encrypted
    resource_type: aws.docdb.cluster
    severity: MEDIUM
    cwe: CWE-311
    remediation: >-
      Turn storage encryption on; it covers backups too. Existing data has to be restored from an encrypted
      copy of a snapshot.
    detect: *unencrypted
    examples:
      terraform:
        type: aws_docdb_cluster
        fail: ''
        pass: ['storage_encrypted = true', 'snapshot_identifier = "nightly"']
      cloudformation:
        type: AWS::DocDB::DBCluster
        fail: ['{}', 'StorageEncrypted: false']
        pass: 'StorageEncrypted: true'

  - id: aws-database-no-audit-log
    title: DocumentDB or Neptune cluster exports no audit log
    resource_type: [aws.docdb.cluster, aws.neptune.cluster]
    severity: LOW
    cwe: CWE-778
    remediation: Export the `audit` log to CloudWatch, and turn auditing on in the parameter group.
    detect: { op: is, path: event/log_exports, value: audit, not: true }
    examples:
      terraform: { type: aws_docdb_cluster, fail: '', pass: 'enabled_cloudwatch_logs_exports = ["audit"]' }
      cloudformation:
        type: AWS::Neptune::DBCluster
        fail: '{}'
        pass: 'EnableCloudwatchLogsExports: [audit]'

  - id: aws-neptune-unencrypted
    title: Neptune cluster is not encrypted
    resource_type: aws.neptune.cluster
    severity: MEDIUM
    cwe: CWE-311
    remediation: >-
      Turn storage encryption on; it covers backups too. Existing data has to be restored from an encrypted
      copy of a snapshot.
    detect: *unencrypted
    examples:
      terraform:
        type: aws_neptune_cluster
        fail: ''
        pass: ['storage_encrypted = true', 'snapshot_identifier = "nightly"']
      cloudformation:
        type: AWS::Neptune::DBCluster
        fail: ['{}', 'StorageEncrypted: false']
        pass: 'StorageEncrypted: true'

  - id: aws-neptune-no-authentication
    title: Neptune cluster does not authenticate clients
    resource_type: aws.neptune.cluster
    severity: HIGH
    cwe: CWE-306
    remediation: >-
      Neptune has no passwords: whoever reaches its port can read and change the graph. Turn IAM
      authentication on.
    detect: { op: is, path: event/iam_authentication, value: false }
    examples:
      terraform:
        type: aws_neptune_cluster
        fail: ['', 'iam_database_authentication_enabled = false']
        pass: 'iam_database_authentication_enabled = true'
      cloudformation:
        type: AWS::Neptune::DBCluster
        fail: ['{}', 'IamAuthEnabled: false']
        pass: 'IamAuthEnabled: true'

  - id: aws-neptune-public
    title: Neptune instance has a public address
    resource_type: aws.neptune.instance
    severity: HIGH
    cwe: CWE-668
    remediation: >-
      Turn public access off and keep it in private subnets. Reach it through a VPN or Session Manager.
    detect: *publicly-accessible
    examples:
      terraform:
        template: |
          resource "aws_neptune_cluster_instance" "example" {
            publicly_accessible = <?>
          }
        fail: 'true'
        pass: 'false'
      cloudformation:
        type: AWS::Neptune::DBInstance
        fail: 'PubliclyAccessible: true'
        pass: 'PubliclyAccessible: false'

  - id: aws-dynamodb-no-recovery
    title: DynamoDB table has no point-in-time recovery
    resource_type: aws.dynamodb.table
    severity: INFO
    cwe: CWE-693
    remediation: Turn it on if the data cannot be made again, so that a bad write can be undone.
    detect: { op: is, path: event/point_in_time_recovery, value: false }
    examples:
      terraform:
        type: aws_dynamodb_table
        fail: ['', 'point_in_time_recovery { enabled = false }']
        pass: 'point_in_time_recovery { enabled = true }'
      cloudformation:
        type: AWS::DynamoDB::Table
        fail: ['{}', 'PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: false }']
        pass: 'PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true }'

  - id: aws-dax-unencrypted
    title: DAX cluster is not encrypted
    resource_type: aws.dax.cluster
    severity: MEDIUM
    cwe: CWE-311
    remediation: Turn server-side encryption on. It can be chosen only when the cluster is created.
    detect: *unencrypted
    examples:
      terraform:
        type: aws_dax_cluster
        fail: ['', 'server_side_encryption { enabled = false }']
        pass: 'server_side_encryption { enabled = true }'
      cloudformation:
        type: AWS::DAX::Cluster
        fail: ['{}', 'SSESpecification: { SSEEnabled: false }']
        pass: 'SSESpecification: { SSEEnabled: true }'

  - id: aws-dax-plain-transit
    title: DAX cluster is reached without TLS
    resource_type: aws.dax.cluster
    severity: LOW
    cwe: CWE-319
    remediation: Set the endpoint encryption type to `TLS`.
    detect: { op: is, path: event/endpoint_encryption, value: NONE }
    examples:
      terraform: { type: aws_dax_cluster, fail: '', pass: 'cluster_endpoint_encryption_type = "TLS"' }
      cloudformation: { type: AWS::DAX::Cluster, fail: '{}', pass: 'ClusterEndpointEncryptionType: TLS' }

  - id: aws-elasticache-unencrypted
    title: ElastiCache group is not encrypted at rest
    resource_type: aws.elasticache.replication_group
    severity: LOW
    cwe: CWE-311
    remediation: Turn at-rest encryption on, which covers swap and backups.
    detect: *unencrypted
    examples:
      terraform:
        type: aws_elasticache_replication_group
        fail: ''
        pass: ['at_rest_encryption_enabled = true', 'engine = "valkey"']
      cloudformation:
        type: AWS::ElastiCache::ReplicationGroup
        fail: ['{}', 'AtRestEncryptionEnabled: false']
        pass: 'AtRestEncryptionEnabled: true'

  - id: aws-elasticache-plain-transit
    title: ElastiCache group is reached without TLS
    resource_type: aws.elasticache.replication_group
    severity: MEDIUM
    cwe: CWE-319
    remediation: Turn transit encryption on. Without it, the group cannot ask clients for a password either.
    detect: *plain-transit
    examples:
      terraform:
        type: aws_elasticache_replication_group
        fail: ['', 'transit_encryption_enabled = false']
        pass: 'transit_encryption_enabled = true'
      cloudformation:
        type: AWS::ElastiCache::ReplicationGroup
        fail: ['{}', 'TransitEncryptionEnabled: false']
        pass: 'TransitEncryptionEnabled: true'

  - id: aws-elasticache-no-authentication
    title: ElastiCache group does not authenticate clients
    resource_type: aws.elasticache.replication_group
    severity: MEDIUM
    cwe: CWE-306
    remediation: >-
      Whoever reaches its port can read and change every key. Give it a user group or an auth token.
    detect:
      op: and
      rules:
        - { op: is, path: event/transit_encryption, value: true }
        - { op: is, path: event/authenticates, value: false }
    examples:
      terraform:
        template: |
          resource "aws_elasticache_replication_group" "example" {
            transit_encryption_enabled = true
            <?>
          }
        fail: ''
        pass: 'user_group_ids = ["app"]'
      cloudformation:
        type: AWS::ElastiCache::ReplicationGroup
        fail: 'TransitEncryptionEnabled: true'
        pass: '{ TransitEncryptionEnabled: true, UserGroupIds: [app] }'

  - id: aws-memorydb-plain-transit
    title: MemoryDB cluster turns TLS off
    resource_type: aws.memorydb.cluster
    severity: MEDIUM
    cwe: CWE-319
    remediation: Leave TLS on. Without it, the cluster cannot authenticate clients either.
    supersedes: [aws-memorydb-open-access]
    detect: *plain-transit
    examples:
      terraform: { type: aws_memorydb_cluster, fail: 'tls_enabled = false', pass: '' }
      cloudformation: { type: AWS::MemoryDB::Cluster, fail: 'TLSEnabled: false', pass: '{}' }

  - id: aws-memorydb-open-access
    title: MemoryDB cluster does not authenticate clients
    resource_type: aws.memorydb.cluster
    severity: MEDIUM
    cwe: CWE-306
    remediation: Replace the `open-access` ACL with one that lists users.
    detect: { op: is, path: event/acl, value: open-access }
    examples:
      terraform:
        template: |
          resource "aws_memorydb_cluster" "example" {
            acl_name = "<?>"
          }
        fail: open-access
        pass: app
      cloudformation: { type: AWS::MemoryDB::Cluster, fail: 'ACLName: open-access', pass: 'ACLName: app' }
