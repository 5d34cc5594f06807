import type { Field, Fields, ResourceMapping, Source } from '../model/mapping.js';
import { allAttached, attached, converted, each, fixed, isSet, joined, setting } from '../model/sources.js';
import { inherited, isUnset } from '../model/conditional.js';
import { isWrittenOut, pairs } from '../model/plaintext.js';
import { policy } from './statements.js';

const copied = inherited(
  'snapshot_identifier',
  'replicate_source_db',
  'replication_source_identifier',
  'restore_to_point_in_time',
  'global_cluster_identifier',
  'DBSnapshotIdentifier',
  'SnapshotIdentifier',
  'SourceDBInstanceIdentifier',
  'SourceDBClusterIdentifier',
  'ReplicationSourceIdentifier',
  'GlobalClusterIdentifier',
);
/** CloudFormation declares a cluster's members as instances, but the cluster holds their storage. */
const clustered = inherited('DBClusterIdentifier');
const PASSWORD: Field = [isWrittenOut(['password', 'master_password']), isWrittenOut('MasterUserPassword')];

/** Aurora Serverless v1 is always encrypted. */
const serverless: Source = converted(
  ['engine_mode', 'EngineMode'],
  (mode) => mode === 'serverless' || undefined,
);

const CLUSTER: Fields = {
  encrypted: [['storage_encrypted', serverless, copied], ['StorageEncrypted', serverless, copied], false],
  backup_days: ['backup_retention_period', 'BackupRetentionPeriod', 1],
  deletion_protection: ['deletion_protection', 'DeletionProtection', false],
  log_exports: [
    ['enabled_cloudwatch_logs_exports', 'enable_cloudwatch_logs_exports'],
    'EnableCloudwatchLogsExports',
  ],
  password_written_out: PASSWORD,
};
const PARAMETER: Fields = {
  name: ['name', ['name', 'ParameterName']],
  value: ['value', ['value', 'ParameterValue']],
};

const RELATIONAL: ResourceMapping[] = [
  {
    type: 'aws.rds.instance',
    from: ['aws_db_instance', 'AWS::RDS::DBInstance'],
    fields: {
      // With no subnet group the API makes an instance public. Terraform's provider always says which.
      publicly_accessible: [
        ['publicly_accessible', fixed(false)],
        [
          'PubliclyAccessible',
          isUnset('DBSubnetGroupName'),
          clustered,
          inherited('SourceDBInstanceIdentifier'),
        ],
        true,
      ],
      encrypted: [['storage_encrypted', copied], [clustered, 'StorageEncrypted', copied], false],
      // Terraform's provider sends 0 where the service would choose 1.
      backup_days: [
        [inherited('replicate_source_db'), 'backup_retention_period', copied, fixed(0)],
        [clustered, inherited('SourceDBInstanceIdentifier'), 'BackupRetentionPeriod'],
        1,
      ],
      deletion_protection: [
        [inherited('replicate_source_db'), 'deletion_protection'],
        [clustered, inherited('SourceDBInstanceIdentifier'), 'DeletionProtection'],
        false,
      ],
      minor_upgrades: ['auto_minor_version_upgrade', 'AutoMinorVersionUpgrade', true],
      password_written_out: PASSWORD,
    },
  },
  {
    type: 'aws.rds.instance',
    from: ['aws_rds_cluster_instance'],
    fields: {
      publicly_accessible: ['publicly_accessible', null, false],
      minor_upgrades: ['auto_minor_version_upgrade', null, true],
    },
  },
  { type: 'aws.rds.cluster', from: ['aws_rds_cluster', 'AWS::RDS::DBCluster'], fields: CLUSTER },
  {
    type: 'aws.rds.snapshot',
    from: ['aws_db_snapshot', 'aws_db_cluster_snapshot', 'aws_db_snapshot_copy'],
    fields: { shared_accounts: ['shared_accounts', null] },
  },
  {
    type: 'aws.rds.proxy',
    from: ['aws_db_proxy', 'AWS::RDS::DBProxy'],
    fields: { requires_tls: ['require_tls', 'RequireTLS', false] },
  },
  {
    type: 'aws.rds.parameter_group',
    from: [
      'aws_db_parameter_group',
      'aws_rds_cluster_parameter_group',
      'aws_docdb_cluster_parameter_group',
      'aws_redshift_parameter_group',
      'AWS::RDS::DBParameterGroup',
      'AWS::RDS::DBClusterParameterGroup',
      'AWS::DocDB::DBClusterParameterGroup',
      'AWS::Redshift::ClusterParameterGroup',
    ],
    fields: { parameters: [each('parameter', PARAMETER), each(pairs('Parameters'), PARAMETER)] },
  },
  {
    type: 'aws.redshift.cluster',
    from: ['aws_redshift_cluster', 'AWS::Redshift::Cluster'],
    name: 'cluster_identifier',
    companions: { aws_redshift_logging: 'cluster_identifier' },
    fields: {
      publicly_accessible: ['publicly_accessible', 'PubliclyAccessible', false],
      encrypted: ['encrypted', 'Encrypted', true],
      customer_key: [isSet('kms_key_id'), isSet('KmsKeyId'), false],
      has_subnet_group: [isSet('cluster_subnet_group_name'), isSet('ClusterSubnetGroupName'), false],
      audit_logging: [
        ['logging/enable', attached('aws_redshift_logging', fixed(true))],
        isSet('LoggingProperties'),
        false,
      ],
      password_written_out: PASSWORD,
    },
  },
  {
    type: 'aws.redshift.workgroup',
    from: ['aws_redshiftserverless_workgroup', 'AWS::RedshiftServerless::Workgroup'],
    fields: { publicly_accessible: ['publicly_accessible', 'PubliclyAccessible', false] },
  },
  {
    type: 'aws.dms.replication_instance',
    from: ['aws_dms_replication_instance', 'AWS::DMS::ReplicationInstance'],
    fields: { publicly_accessible: ['publicly_accessible', 'PubliclyAccessible', true] },
  },
  {
    type: 'aws.dms.endpoint',
    from: ['aws_dms_endpoint', 'AWS::DMS::Endpoint'],
    fields: {
      engine: ['engine_name', 'EngineName'],
      tls_mode: ['ssl_mode', 'SslMode', 'none'],
      password_written_out: [isWrittenOut('password'), isWrittenOut('Password')],
    },
  },
];

const SEARCH_DOMAIN: ResourceMapping = {
  type: 'aws.opensearch.domain',
  from: [
    'aws_opensearch_domain',
    'aws_elasticsearch_domain',
    'AWS::OpenSearchService::Domain',
    'AWS::Elasticsearch::Domain',
  ],
  name: 'domain_name',
  companions: { aws_opensearch_domain_policy: 'domain_name', aws_elasticsearch_domain_policy: 'domain_name' },
  fields: {
    in_vpc: [isSet('vpc_options'), isSet('VPCOptions'), false],
    encrypted: ['encrypt_at_rest/enabled', 'EncryptionAtRestOptions/Enabled', false],
    node_encryption: ['node_to_node_encryption/enabled', 'NodeToNodeEncryptionOptions/Enabled', false],
    // Inside the block, Terraform's provider defaults it to true.
    enforces_https: [
      ['domain_endpoint_options/enforce_https', isSet('domain_endpoint_options')],
      'DomainEndpointOptions/EnforceHTTPS',
      false,
    ],
    tls_policy: ['domain_endpoint_options/tls_security_policy', 'DomainEndpointOptions/TLSSecurityPolicy'],
    fine_grained_access: ['advanced_security_options/enabled', 'AdvancedSecurityOptions/Enabled', false],
    anonymous_access: [
      'advanced_security_options/anonymous_auth_enabled',
      'AdvancedSecurityOptions/AnonymousAuthEnabled',
      false,
    ],
    audit_logging: [
      isSet(setting('log_publishing_options', 'AUDIT_LOGS', ['log_type', 'log_type'])),
      'LogPublishingOptions/AUDIT_LOGS/Enabled',
      false,
    ],
    password_written_out: [
      isWrittenOut('advanced_security_options/master_user_options/master_user_password'),
      isWrittenOut('AdvancedSecurityOptions/MasterUserOptions/MasterUserPassword'),
    ],
    policy: [
      joined(
        policy('access_policies'),
        allAttached('aws_opensearch_domain_policy', policy('access_policies')),
        allAttached('aws_elasticsearch_domain_policy', policy('access_policies')),
      ),
      policy('AccessPolicies'),
    ],
  },
};

/** Valkey groups are encrypted unless they say otherwise. */
const valkey = converted(['engine', 'Engine'], (engine) => engine.toLowerCase() === 'valkey' || undefined);

const OTHER_STORES: ResourceMapping[] = [
  { type: 'aws.docdb.cluster', from: ['aws_docdb_cluster', 'AWS::DocDB::DBCluster'], fields: CLUSTER },
  {
    type: 'aws.neptune.cluster',
    from: ['aws_neptune_cluster', 'AWS::Neptune::DBCluster'],
    fields: {
      ...CLUSTER,
      iam_authentication: ['iam_database_authentication_enabled', 'IamAuthEnabled', false],
    },
  },
  {
    type: 'aws.neptune.instance',
    from: ['aws_neptune_cluster_instance', 'AWS::Neptune::DBInstance'],
    fields: { publicly_accessible: ['publicly_accessible', 'PubliclyAccessible', false] },
  },
  {
    type: 'aws.dynamodb.table',
    from: ['aws_dynamodb_table', 'AWS::DynamoDB::Table'],
    companions: { aws_dynamodb_resource_policy: 'resource_arn' },
    fields: {
      point_in_time_recovery: [
        'point_in_time_recovery/enabled',
        'PointInTimeRecoverySpecification/PointInTimeRecoveryEnabled',
        false,
      ],
      policy: [
        allAttached('aws_dynamodb_resource_policy', policy('policy')),
        policy('ResourcePolicy/PolicyDocument'),
      ],
    },
  },
  {
    type: 'aws.dax.cluster',
    from: ['aws_dax_cluster', 'AWS::DAX::Cluster'],
    fields: {
      encrypted: ['server_side_encryption/enabled', 'SSESpecification/SSEEnabled', false],
      endpoint_encryption: ['cluster_endpoint_encryption_type', 'ClusterEndpointEncryptionType', 'NONE'],
    },
  },
  {
    type: 'aws.elasticache.replication_group',
    from: ['aws_elasticache_replication_group', 'AWS::ElastiCache::ReplicationGroup'],
    fields: {
      encrypted: [
        ['at_rest_encryption_enabled', inherited('global_replication_group_id'), valkey],
        ['AtRestEncryptionEnabled', inherited('GlobalReplicationGroupId'), valkey],
        false,
      ],
      transit_encryption: [
        ['transit_encryption_enabled', inherited('global_replication_group_id')],
        ['TransitEncryptionEnabled', inherited('GlobalReplicationGroupId')],
        false,
      ],
      authenticates: [
        isSet(['auth_token', 'auth_token_wo', 'user_group_ids']),
        isSet(['AuthToken', 'UserGroupIds']),
        false,
      ],
      password_written_out: [isWrittenOut('auth_token'), isWrittenOut('AuthToken')],
    },
  },
  {
    type: 'aws.memorydb.cluster',
    from: ['aws_memorydb_cluster', 'AWS::MemoryDB::Cluster'],
    fields: { transit_encryption: ['tls_enabled', 'TLSEnabled', true], acl: ['acl_name', 'ACLName'] },
  },
];

export const DATABASES = [...RELATIONAL, SEARCH_DOMAIN, ...OTHER_STORES];
