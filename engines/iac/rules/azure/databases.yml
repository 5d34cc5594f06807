rules:
  - id: azure-database-open-to-internet
    title: Database firewall admits the whole internet
    resource_type: azure.database.firewall_rule
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Narrow the range to the addresses of your own clients, or remove the rule and use a private endpoint.
    detect: { op: is, path: event/admits, value: the internet }
    examples:
      terraform:
        type: azurerm_postgresql_flexible_server_firewall_rule
        fail: |
          start_ip_address = "0.0.0.0"
          end_ip_address   = "255.255.255.255"
        pass: |
          start_ip_address = "203.0.113.0"
          end_ip_address   = "203.0.113.255"
      arm:
        type: Microsoft.Sql/servers/firewallRules
        fail: '"startIpAddress": "1.0.0.0", "endIpAddress": "255.255.255.255"'
        pass: '"startIpAddress": "0.0.0.0", "endIpAddress": "0.0.0.0"'

  - id: azure-database-open-to-azure
    title: Database firewall admits every Azure customer
    resource_type: azure.database.firewall_rule
    severity: MEDIUM
    cwe: CWE-284
    remediation: >-
      The range 0.0.0.0 to 0.0.0.0 stands for all of Azure, other customers' machines included. Use a
      virtual network rule or a private endpoint.
    detect: { op: is, path: event/admits, value: all of Azure }
    examples:
      terraform:
        type: azurerm_mssql_firewall_rule
        fail: |
          start_ip_address = "0.0.0.0"
          end_ip_address   = "0.0.0.0"
        pass: |
          start_ip_address = "203.0.113.7"
          end_ip_address   = "203.0.113.7"
      arm:
        type: Microsoft.DBforMySQL/flexibleServers/firewallRules
        fail: '"startIpAddress": "0.0.0.0", "endIpAddress": "0.0.0.0"'
        pass: '"startIpAddress": "203.0.113.7", "endIpAddress": "203.0.113.7"'

  - id: azure-database-public-endpoint
    title: Database server has a public endpoint
    resource_type: [azure.sql.server, azure.database.server, azure.synapse.workspace]
    severity: LOW
    cwe: CWE-668
    remediation: >-
      Turn public network access off and connect through a private endpoint. Until then, one wrong firewall
      rule exposes the server.
    detect: { op: is, path: event/public_network_access, value: true }
    examples:
      terraform:
        type: azurerm_postgresql_flexible_server
        fail: ''
        pass:
          - 'public_network_access_enabled = false'
          - 'delegated_subnet_id = var.subnet'
      arm:
        type: Microsoft.Sql/servers
        fail: ''
        pass: '"publicNetworkAccess": "Disabled"'

  - id: azure-sql-managed-instance-public
    title: SQL managed instance has a public data endpoint
    resource_type: azure.sql.managed_instance
    severity: HIGH
    cwe: CWE-668
    remediation: >-
      Set `public_data_endpoint_enabled` (`publicDataEndpointEnabled`) to false and connect from its virtual
      network.
    detect: { op: is, path: event/public_endpoint, value: true }
    examples:
      terraform:
        type: azurerm_mssql_managed_instance
        fail: 'public_data_endpoint_enabled = true'
        pass: ''
      arm:
        type: Microsoft.Sql/managedInstances
        fail: '"publicDataEndpointEnabled": true'
        pass: '"publicDataEndpointEnabled": false'

  - id: azure-database-tls-off
    title: Database server accepts unencrypted connections
    resource_type: [azure.database.server, azure.database.parameter]
    severity: MEDIUM
    cwe: CWE-319
    remediation: >-
      Enforce TLS: set the server parameter `require_secure_transport` to `ON` or, on a single server, turn
      SSL enforcement on.
    supersedes: [azure-database-old-tls]
    detect:
      op: or
      rules:
        - { op: is, path: event/requires_tls, value: false }
        - { op: is, path: event/require_secure_transport, value: 'off', case sensitive: false }
    examples:
      terraform:
        fail:
          - 'resource "azurerm_mysql_server" "main" { ssl_enforcement_enabled = false }'
          - |
            resource "azurerm_postgresql_flexible_server_configuration" "tls" {
              name  = "require_secure_transport"
              value = "off"
            }
        pass: 'resource "azurerm_mysql_server" "main" { ssl_enforcement_enabled = true }'
      arm:
        template: |
          { "contentVersion": "1.0.0.0", "resources": [{
            "type": "Microsoft.DBforMySQL/flexibleServers", "name": "main", "properties": {},
            "resources": [{ "type": "configurations", "name": "require_secure_transport", "properties": { <?> } }]
          }] }
        fail: '"value": "OFF"'
        pass: '"value": "ON"'

  - id: azure-database-old-tls
    title: Database or cache accepts TLS older than 1.2
    resource_type:
      [
        azure.sql.server,
        azure.database.server,
        azure.sql.managed_instance,
        azure.redis.cache,
        azure.cosmos.account,
      ]
    severity: MEDIUM
    cwe: CWE-326
    remediation: >-
      Set the minimum TLS version to 1.2.
    detect: { op: is lower than, path: event/minimum_tls, value: 1.2 }
    examples:
      terraform:
        type: azurerm_mssql_server
        fail:
          - 'minimum_tls_version = "1.0"'
          - 'minimum_tls_version = "Disabled"'
        pass:
          - 'minimum_tls_version = "1.2"'
          - ''
      arm:
        type: Microsoft.DocumentDB/databaseAccounts
        fail:
          - '"minimalTlsVersion": "Tls"'
          - '"minimalTlsVersion": "Tls11"'
        pass: '"minimalTlsVersion": "Tls12"'

  - id: azure-password-in-template
    title: Administrator password or client secret is written in the template
    resource_type:
      [
        azure.sql.server,
        azure.database.server,
        azure.sql.managed_instance,
        azure.synapse.workspace,
        azure.compute.machine,
        azure.aks.cluster,
      ]
    severity: HIGH
    cwe: CWE-798
    remediation: >-
      Change it, and pass the new one in from Key Vault, a sensitive variable without a default or a
      `securestring` parameter.
    detect: { op: is, path: event/password_in_template, value: true }
    examples:
      terraform:
        type: azurerm_mssql_server
        fail: 'administrator_login_password = "example"'
        pass: 'administrator_login_password = var.password'
      arm:
        type: Microsoft.Compute/virtualMachines
        fail: '"osProfile": { "adminPassword": "example" }'
        pass: '"osProfile": { "adminPassword": "[parameters(''password'')]" }'

  - id: azure-sql-auditing-off
    title: SQL server keeps no audit log
    resource_type: azure.sql.server
    severity: LOW
    cwe: CWE-778
    remediation: >-
      Add an auditing policy that writes to a storage account or to Log Analytics.
    detect: { op: is, path: event/auditing, value: false }
    examples:
      terraform:
        template: |
          resource "azurerm_mssql_server" "main" {}
          resource "azurerm_mssql_server_extended_auditing_policy" "main" {
            server_id = azurerm_mssql_server.main.id
            enabled   = <?>
          }
        fail: 'false'
        pass: 'true'
      arm:
        template: |
          { "contentVersion": "1.0.0.0", "resources": [{
            "type": "Microsoft.Sql/servers", "name": "main", "properties": {},
            "resources": [{ "type": "auditingSettings", "name": "default", "properties": { <?> } }]
          }] }
        fail: '"state": "Disabled"'
        pass: '"state": "Enabled"'

  - id: azure-sql-threat-alerts-off
    title: SQL threat alerts are switched off, in whole or in part
    resource_type: azure.sql.server
    severity: LOW
    cwe: CWE-778
    remediation: >-
      Set the state of the security alert policy to `Enabled` and leave its list of disabled alerts empty.
    detect:
      op: or
      rules:
        - { op: is, path: event/threat_detection, value: false }
        - { op: exists, path: event/disabled_alerts }
    examples:
      terraform:
        type: azurerm_mssql_server_security_alert_policy
        fail:
          - 'state = "Disabled"'
          - 'disabled_alerts = ["Sql_Injection"]'
        pass: 'state = "Enabled"'
      arm:
        type: Microsoft.Sql/servers/securityAlertPolicies
        fail: '"state": "Disabled"'
        pass: '"state": "Enabled"'

  - id: azure-sql-no-entra-administrator
    title: SQL server has only password logins
    resource_type: azure.sql.server
    severity: LOW
    cwe: CWE-308
    remediation: >-
      Name a Microsoft Entra administrator, so that people and services can sign in with managed identities
      and a second factor.
    detect: { op: is, path: event/entra_administrator, value: false }
    examples:
      terraform:
        type: azurerm_mssql_server
        fail: ''
        pass: 'azuread_administrator { login_username = "dba" }'
      arm:
        type: Microsoft.Sql/servers
        fail: ''
        pass: '"administrators": { "login": "dba" }'

  - id: azure-sql-database-unencrypted
    title: SQL database has transparent data encryption switched off
    resource_type: azure.sql.database
    severity: MEDIUM
    cwe: CWE-311
    remediation: >-
      Turn transparent data encryption back on. It also covers the logs and backups.
    detect: { op: is, path: event/encrypted, value: false }
    examples:
      terraform:
        type: azurerm_mssql_database
        fail: 'transparent_data_encryption_enabled = false'
        pass: ''
      arm:
        type: Microsoft.Sql/servers/databases/transparentDataEncryption
        fail: '"state": "Disabled"'
        pass: '"state": "Enabled"'

  - id: azure-postgresql-connections-unlogged
    title: PostgreSQL server does not log connections
    resource_type: azure.database.parameter
    severity: LOW
    cwe: CWE-778
    remediation: >-
      Set `log_connections` and `log_disconnections` to `on`, so that sign-ins can be traced.
    detect:
      op: or
      rules:
        - { op: is, path: event/log_connections, value: 'off', case sensitive: false }
        - { op: is, path: event/log_disconnections, value: 'off', case sensitive: false }
    examples:
      terraform:
        template: |
          resource "azurerm_postgresql_configuration" "example" {
            name  = "log_connections"
            value = <?>
          }
        fail: '"off"'
        pass: '"on"'
      arm:
        template: |
          { "contentVersion": "1.0.0.0", "resources": [{
            "type": "Microsoft.DBforPostgreSQL/servers", "name": "main", "properties": {},
            "resources": [{ "type": "configurations", "name": "log_connections", "properties": { <?> } }]
          }] }
        fail: '"value": "off"'
        pass: '"value": "on"'

  - id: azure-postgresql-throttling-off
    title: PostgreSQL server does not slow down failed sign-ins
    resource_type: azure.database.parameter
    severity: LOW
    cwe: CWE-307
    remediation: >-
      Set `connection_throttling` to `on`, which holds back an address after repeated wrong passwords.
    detect: { op: is, path: event/connection_throttling, value: 'off', case sensitive: false }
    examples:
      terraform:
        template: |
          resource "azurerm_postgresql_configuration" "example" {
            name  = "connection_throttling"
            value = <?>
          }
        fail: '"off"'
        pass: '"on"'
      arm:
        template: |
          { "contentVersion": "1.0.0.0", "resources": [{
            "type": "Microsoft.DBforPostgreSQL/servers", "name": "main", "properties": {},
            "resources": [{ "type": "configurations", "name": "connection_throttling", "properties": { <?> } }]
          }] }
        fail: '"value": "off"'
        pass: '"value": "on"'

  - id: azure-redis-plain-port
    title: Redis cache listens on its unencrypted port
    resource_type: azure.redis.cache
    severity: MEDIUM
    cwe: CWE-319
    remediation: >-
      Set `non_ssl_port_enabled` (`enableNonSslPort`) to false. On port 6379 the access key travels in the
      clear.
    detect: { op: is, path: event/plain_port, value: true }
    examples:
      terraform:
        type: azurerm_redis_cache
        fail:
          - 'non_ssl_port_enabled = true'
          - 'enable_non_ssl_port = true'
        pass: ''
      arm:
        type: Microsoft.Cache/redis
        fail: '"enableNonSslPort": true'
        pass: '"enableNonSslPort": false'

  - id: azure-redis-no-authentication
    title: Redis cache asks for no authentication
    resource_type: azure.redis.cache
    severity: HIGH
    cwe: CWE-306
    remediation: >-
      Turn authentication back on. Without it, anything in the virtual network can read and change the
      cache.
    detect: { op: is, path: event/requires_authentication, value: false }
    examples:
      terraform:
        type: azurerm_redis_cache
        fail:
          - 'redis_configuration { authentication_enabled = false }'
          - 'redis_configuration { enable_authentication = false }'
        pass: ''
      arm:
        type: Microsoft.Cache/redis
        fail: '"redisConfiguration": { "authnotrequired": "true" }'
        pass: ''

  - id: azure-cosmos-open-network
    title: Cosmos DB account accepts connections from every network
    resource_type: azure.cosmos.account
    severity: LOW
    cwe: CWE-284
    remediation: >-
      Add IP or virtual network rules, or turn public network access off and use a private endpoint.
    detect:
      op: and
      rules:
        - { op: is, path: event/network_filter, value: false }
        - op: or
          rules:
            - { op: exists, path: event/ip_rules, not: true }
            - { op: matches, path: event/ip_rules, value: '(?:^|,)0\.0\.0\.0/0', case sensitive: false }
        - { op: is, path: event/public_network_access, value: true }
    examples:
      terraform:
        type: azurerm_cosmosdb_account
        fail: ''
        pass:
          - 'ip_range_filter = ["203.0.113.0/24"]'
          - 'is_virtual_network_filter_enabled = true'
      arm:
        type: Microsoft.DocumentDB/databaseAccounts
        fail: '"ipRules": []'
        pass: '"ipRules": [{ "ipAddressOrRange": "203.0.113.7" }]'

  - id: azure-synapse-no-managed-network
    title: Synapse workspace has no managed virtual network
    resource_type: azure.synapse.workspace
    severity: LOW
    cwe: CWE-653
    remediation: >-
      Create the workspace with a managed virtual network, which isolates its pipelines and Spark pools and
      lets you restrict where they send data.
    detect: { op: is, path: event/managed_network, value: false }
    examples:
      terraform:
        type: azurerm_synapse_workspace
        fail: ''
        pass: 'managed_virtual_network_enabled = true'
      arm:
        type: Microsoft.Synapse/workspaces
        fail: ''
        pass: '"managedVirtualNetwork": "default"'
