rules:
  - id: gcp-database-open-to-internet
    title: Database admits connections from the whole internet
    resource_type: [gcp.sql.instance, gcp.alloydb.instance]
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Remove 0.0.0.0/0 from the authorized networks, and connect through the Auth Proxy or a private
      address.
    supersedes: [gcp-database-public-ip]
    detect:
      op: and
      rules:
        - { op: is, path: event/public_ip, value: true }
        - { op: is, path: event/admits_everyone, value: true }
    examples:
      terraform:
        template: |
          resource "google_sql_database_instance" "example" {
            settings {
              ip_configuration {
                <?>
              }
            }
          }
        fail: 'authorized_networks { value = "0.0.0.0/0" }'
        pass: 'authorized_networks { value = "203.0.113.0/24" }'

  - id: gcp-database-public-ip
    title: Database has a public address
    resource_type: [gcp.sql.instance, gcp.alloydb.instance]
    severity: LOW
    cwe: CWE-668
    remediation: >-
      Give it a private address and turn the public one off. Until then, one wrong authorized network
      exposes it.
    detect: { op: is, path: event/public_ip, value: true }
    examples:
      terraform:
        template: |
          resource "google_sql_database_instance" "example" {
            settings {
              ip_configuration {
                <?>
              }
            }
          }
        fail: ''
        pass: 'ipv4_enabled = false'

  - id: gcp-database-tls-off
    title: Database accepts unencrypted connections
    resource_type: [gcp.sql.instance, gcp.alloydb.instance]
    severity: MEDIUM
    cwe: CWE-319
    remediation: >-
      Set `ssl_mode` to `ENCRYPTED_ONLY`.
    detect:
      op: and
      rules:
        - { op: is, path: event/connector_enforcement, value: REQUIRED, not: true }
        - { op: is, path: event/requires_tls, value: false }
    examples:
      terraform:
        template: |
          resource "google_sql_database_instance" "example" {
            settings {
              ip_configuration {
                <?>
              }
            }
          }
        fail:
          - ''
          - 'ssl_mode = "ALLOW_UNENCRYPTED_AND_ENCRYPTED"'
        pass:
          - 'ssl_mode = "ENCRYPTED_ONLY"'
          - 'require_ssl = true'

  - id: gcp-sql-no-backups
    title: Cloud SQL instance has no automatic backups
    resource_type: gcp.sql.instance
    severity: LOW
    cwe: CWE-693
    remediation: >-
      Set `enabled` to true in `backup_configuration`.
    detect:
      op: and
      rules:
        - { op: is, path: event/is_replica, value: false }
        - { op: is, path: event/backups, value: false }
    examples:
      terraform:
        type: google_sql_database_instance
        fail: ''
        pass:
          - 'master_instance_name = "main"'
          - |
            settings {
              backup_configuration { enabled = true }
            }

  - id: gcp-password-in-template
    title: Database password or VPN secret is written in the template
    resource_type: [gcp.sql.instance, gcp.sql.user, gcp.compute.vpn_tunnel]
    severity: HIGH
    cwe: CWE-798
    remediation: >-
      Change it, and pass the new one in from Secret Manager or a sensitive variable without a default.
    detect: { op: is, path: event/password_in_template, value: true }
    examples:
      terraform:
        type: google_sql_user
        fail: 'password = "example"'
        pass: 'password = var.password'

  - id: gcp-mysql-local-infile
    title: MySQL instance allows loading files from clients
    resource_type: gcp.sql.instance
    severity: MEDIUM
    cwe: CWE-73
    remediation: >-
      Set the flag `local_infile` to `off`. With it, an SQL injection can read files from the application
      server.
    detect: { op: is, path: event/local_infile, value: 'on', case sensitive: false }
    examples:
      terraform:
        template: *sql-flag
        fail: |
          name  = "local_infile"
          value = "on"
        pass: |
          name  = "local_infile"
          value = "off"

  - id: gcp-postgresql-connections-unlogged
    title: PostgreSQL instance does not log connections
    resource_type: gcp.sql.instance
    severity: LOW
    cwe: CWE-778
    remediation: >-
      Set the flag `log_connections` to `on`, so that sign-ins can be traced.
    detect:
      op: and
      rules:
        - { op: matches, path: event/version, value: '^POSTGRES', case sensitive: false }
        - { op: is, path: event/log_connections, value: 'off', case sensitive: false }
    examples:
      terraform:
        type: google_sql_database_instance
        fail: 'database_version = "POSTGRES_16"'
        pass:
          - 'database_version = "MYSQL_8_0"'
          - |
            database_version = "POSTGRES_16"
            settings {
              database_flags {
                name  = "log_connections"
                value = "on"
              }
            }

  - id: gcp-postgresql-statements-logged
    title: PostgreSQL instance logs every statement with its values
    resource_type: gcp.sql.instance
    severity: LOW
    cwe: CWE-532
    remediation: >-
      Set `log_statement` to `ddl` and `log_min_duration_statement` above 0. Full statements put passwords
      and personal data in the logs.
    detect:
      op: or
      rules:
        - { op: is, path: event/log_statement, value: all, case sensitive: false }
        - { op: is, path: event/log_min_duration_statement, value: 0 }
    examples:
      terraform:
        template: *sql-flag
        fail: |
          name  = "log_statement"
          value = "all"
        pass: |
          name  = "log_statement"
          value = "ddl"

  - id: gcp-sql-server-ownership-chaining
    title: SQL Server instance chains ownership across databases
    resource_type: gcp.sql.instance
    severity: MEDIUM
    cwe: CWE-269
    remediation: >-
      Set the flag `cross db ownership chaining` to `off`. With it, the owner of one database can reach into
      the others.
    detect: { op: is, path: event/cross_db_ownership_chaining, value: 'on', case sensitive: false }
    examples:
      terraform:
        template: *sql-flag
        fail: |
          name  = "cross db ownership chaining"
          value = "on"
        pass: |
          name  = "cross db ownership chaining"
          value = "off"

  - id: gcp-sql-server-contained-authentication
    title: SQL Server instance lets database owners create logins
    resource_type: gcp.sql.instance
    severity: LOW
    cwe: CWE-284
    remediation: >-
      Set the flag `contained database authentication` to `off`, so that only administrators decide who can
      connect.
    detect: { op: is, path: event/contained_database_authentication, value: 'on', case sensitive: false }
    examples:
      terraform:
        template: *sql-flag
        fail: |
          name  = "contained database authentication"
          value = "on"
        pass: |
          name  = "contained database authentication"
          value = "off"

  - id: gcp-sql-server-external-scripts
    title: SQL Server instance runs external scripts
    resource_type: gcp.sql.instance
    severity: MEDIUM
    cwe: CWE-94
    remediation: >-
      Set the flag `external scripts enabled` to `off`. With it, an SQL injection can run R or Python.
    detect: { op: is, path: event/external_scripts, value: 'on', case sensitive: false }
    examples:
      terraform:
        template: *sql-flag
        fail: |
          name  = "external scripts enabled"
          value = "on"
        pass: |
          name  = "external scripts enabled"
          value = "off"

  - id: gcp-redis-no-authentication
    title: Redis instance asks for no authentication
    resource_type: gcp.redis.instance
    severity: HIGH
    cwe: CWE-306
    remediation: >-
      Set `auth_enabled` to true or, for a cluster, `authorization_mode` to `AUTH_MODE_IAM_AUTH`. Without
      it, anything in the network can read and change the data.
    detect: { op: is, path: event/requires_authentication, value: false }
    examples:
      terraform:
        type: google_redis_instance
        fail: ''
        pass: 'auth_enabled = true'

  - id: gcp-redis-tls-off
    title: Redis instance does not encrypt connections
    resource_type: gcp.redis.instance
    severity: MEDIUM
    cwe: CWE-319
    remediation: >-
      Set `transit_encryption_mode` to server authentication. It can be chosen only for a new instance.
    detect: { op: is, path: event/requires_tls, value: false }
    examples:
      terraform:
        type: google_redis_instance
        fail: ''
        pass: 'transit_encryption_mode = "SERVER_AUTHENTICATION"'

  - id: gcp-bucket-object-acls
    title: Storage bucket lets each object have its own access list
    resource_type: gcp.storage.bucket
    severity: LOW
    cwe: CWE-732
    remediation: >-
      Set `uniform_bucket_level_access` to true, so that IAM alone decides, and no single object can be made
      public unnoticed.
    detect: { op: is, path: event/uniform_access, value: false }
    examples:
      terraform:
        type: google_storage_bucket
        fail: ''
        pass: 'uniform_bucket_level_access = true'

  - id: gcp-bucket-unrecoverable
    title: Storage bucket has neither versions nor soft delete
    resource_type: gcp.storage.bucket
    severity: LOW
    cwe: CWE-693
    remediation: >-
      Turn versioning on, or keep a soft delete period, so that deleted or overwritten objects can be
      brought back.
    detect:
      op: and
      rules:
        - { op: is, path: event/versioning, value: false }
        - { op: is, path: event/soft_delete_seconds, value: 0 }
    examples:
      terraform:
        type: google_storage_bucket
        fail: 'soft_delete_policy { retention_duration_seconds = 0 }'
        pass: ''

  - id: gcp-bucket-any-origin
    title: Storage bucket lets scripts from every web origin write
    resource_type: gcp.storage.bucket
    severity: LOW
    cwe: CWE-942
    remediation: >-
      Replace `*` in the CORS rule with the origins of your own sites.
    detect:
      op: scope
      path: event/cors
      rule:
        op: and
        rules:
          - { op: is, path: event/methods, value: [PUT, POST, DELETE, '*'], case sensitive: false }
          - { op: is, path: event/origins, value: '*' }
    examples:
      terraform:
        template: |
          resource "google_storage_bucket" "example" {
            cors {
              origin = ["*"]
              method = [<?>]
            }
          }
        fail: '"PUT"'
        pass: '"GET"'

  - id: gcp-kms-key-not-rotated
    title: Encryption key is not rotated at least every 90 days
    resource_type: gcp.kms.key
    severity: LOW
    cwe: CWE-324
    remediation: >-
      Set `rotation_period` to `7776000s` or less. Older versions still decrypt what they encrypted.
    detect:
      op: and
      rules:
        - { op: is, path: event/purpose, value: ENCRYPT_DECRYPT }
        - { op: is, path: event/is_imported, value: false }
        - op: or
          rules:
            - { op: exists, path: event/rotation_days, not: true }
            - { op: is greater than, path: event/rotation_days, value: 90 }
    examples:
      terraform:
        type: google_kms_crypto_key
        fail:
          - ''
          - 'rotation_period = "31536000s"'
        pass:
          - 'rotation_period = "7776000s"'
          - 'purpose = "ASYMMETRIC_SIGN"'
