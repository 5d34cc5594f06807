rules:
  - id: azure-app-http
    title: Web or function app serves plain HTTP
    resource_type: azure.appservice.site
    severity: MEDIUM
    cwe: CWE-319
    remediation: >-
      Set `https_only` (`httpsOnly`) to true. Over HTTP, cookies and function keys can be read on the way.
    detect: { op: is, path: event/https_only, value: false }
    examples:
      terraform:
        type: azurerm_linux_function_app
        fail: ''
        pass: 'https_only = true'
      arm:
        type: Microsoft.Web/sites
        fail: ''
        pass: '"httpsOnly": true'

  - id: azure-app-old-tls
    title: Web or function app accepts TLS older than 1.2
    resource_type: azure.appservice.site
    severity: MEDIUM
    cwe: CWE-326
    remediation: >-
      Set `minimum_tls_version` (`minTlsVersion`) to 1.2 or later.
    detect: { op: is lower than, path: event/minimum_tls, value: 1.2 }
    examples:
      terraform:
        type: azurerm_linux_web_app
        fail:
          - 'site_config { minimum_tls_version = "1.0" }'
          - 'site_config { min_tls_version = "1.1" }'
        pass: ''
      arm:
        template: |
          { "contentVersion": "1.0.0.0", "resources": [{
            "type": "Microsoft.Web/sites", "name": "main", "properties": {},
            "resources": [{ "type": "config", "name": "web", "properties": { <?> } }]
          }] }
        fail: '"minTlsVersion": "1.0"'
        pass: '"minTlsVersion": "1.3"'

  - id: azure-app-plain-ftp
    title: App can be deployed over plain FTP
    resource_type: azure.appservice.site
    severity: MEDIUM
    cwe: CWE-319
    remediation: >-
      Set `ftps_state` (`ftpsState`) to `Disabled` or `FtpsOnly`. FTP sends the deployment password in the
      clear.
    detect: { op: is, path: event/ftp, value: AllAllowed, case sensitive: false }
    examples:
      terraform:
        type: azurerm_linux_web_app
        fail: 'site_config { ftps_state = "AllAllowed" }'
        pass: 'site_config { ftps_state = "Disabled" }'
      arm:
        type: Microsoft.Web/sites
        fail: '"siteConfig": { "ftpsState": "AllAllowed" }'
        pass: '"siteConfig": { "ftpsState": "FtpsOnly" }'

  - id: azure-app-remote-debugging
    title: App has remote debugging on
    resource_type: azure.appservice.site
    severity: MEDIUM
    cwe: CWE-489
    remediation: >-
      Set `remote_debugging_enabled` (`remoteDebuggingEnabled`) to false. In a template it is switched on
      again by every deployment.
    detect: { op: is, path: event/remote_debugging, value: true }
    examples:
      terraform:
        type: azurerm_linux_web_app
        fail: 'site_config { remote_debugging_enabled = true }'
        pass: 'site_config { remote_debugging_enabled = false }'
      arm:
        type: Microsoft.Web/sites
        fail: '"siteConfig": { "remoteDebuggingEnabled": true }'
        pass: '"siteConfig": { "remoteDebuggingEnabled": false }'

  - id: azure-app-any-origin
    title: App answers scripts from every web origin
    resource_type: azure.appservice.site
    severity: LOW
    cwe: CWE-942
    remediation: >-
      Replace `*` in the allowed origins with those of your own sites.
    detect: { op: is, path: event/cors_origins, value: '*' }
    examples:
      terraform:
        template: |
          resource "azurerm_linux_web_app" "example" {
            site_config {
              cors { allowed_origins = [<?>] }
            }
          }
        fail: '"*"'
        pass: '"https://shop.example.com"'
      arm:
        type: Microsoft.Web/sites
        fail: '"siteConfig": { "cors": { "allowedOrigins": ["*"] } }'
        pass: '"siteConfig": { "cors": { "allowedOrigins": ["https://shop.example.com"] } }'

  - id: azure-messaging-old-tls
    title: Service Bus or Event Hubs namespace accepts TLS older than 1.2
    resource_type: azure.messaging.namespace
    severity: MEDIUM
    cwe: CWE-326
    remediation: >-
      Set `minimum_tls_version` (`minimumTlsVersion`) to 1.2.
    detect: { op: is lower than, path: event/minimum_tls, value: 1.2 }
    examples:
      terraform:
        type: azurerm_servicebus_namespace
        fail: 'minimum_tls_version = "1.0"'
        pass: ''
      arm:
        type: Microsoft.EventHub/namespaces
        fail: '"minimumTlsVersion": "1.1"'
        pass: '"minimumTlsVersion": "1.2"'

  - id: azure-messaging-manage-key
    title: Shared access key can manage a whole messaging namespace
    resource_type: azure.messaging.namespace_rule
    severity: LOW
    cwe: CWE-250
    remediation: >-
      Give applications keys with only `Send` or `Listen`, on the one queue, topic or hub that they use.
    detect:
      op: and
      rules:
        - {
            op: matches,
            path: event/name,
            value: 'RootManageSharedAccessKey$',
            case sensitive: false,
            not: true,
          }
        - { op: is, path: event/manages, value: true }
    examples:
      terraform:
        type: azurerm_servicebus_namespace_authorization_rule
        fail: 'manage = true'
        pass: ''
      arm:
        type: Microsoft.EventHub/namespaces/authorizationRules
        fail: '"rights": ["Send", "Manage"]'
        pass: '"rights": ["Send"]'

  - id: azure-service-access-keys
    title: Messaging, AI or search service accepts shared access keys
    resource_type: [azure.messaging.namespace, azure.cognitive.account, azure.search.service]
    severity: INFO
    cwe: CWE-287
    remediation: >-
      Move clients to Microsoft Entra ID, then turn local authentication off. A key never expires and names
      no caller.
    detect: { op: is, path: event/local_keys, value: true }
    examples:
      terraform:
        type: azurerm_cognitive_account
        fail: ''
        pass: 'local_auth_enabled = false'
      arm:
        type: Microsoft.ServiceBus/namespaces
        fail: ''
        pass: '"disableLocalAuth": true'

  - id: azure-ai-open-network
    title: AI services account accepts connections from every network
    resource_type: azure.cognitive.account
    severity: LOW
    cwe: CWE-284
    remediation: >-
      Set the default action of its network rules to `Deny`, or turn public network access off. A leaked key
      can otherwise be used, at your cost, from anywhere.
    detect:
      op: and
      rules:
        - { op: is, path: event/public_network_access, value: true }
        - { op: is, path: event/network_default_action, value: Allow, case sensitive: false }
    examples:
      terraform:
        type: azurerm_cognitive_account
        fail: ''
        pass: 'network_acls { default_action = "Deny" }'
      arm:
        type: Microsoft.CognitiveServices/accounts
        fail: '"publicNetworkAccess": "Enabled"'
        pass: '"publicNetworkAccess": "Disabled"'

  - id: azure-search-open-network
    title: Search service accepts connections from every network
    resource_type: azure.search.service
    severity: LOW
    cwe: CWE-284
    remediation: >-
      List the addresses that need it in `allowed_ips` (`networkRuleSet.ipRules`), or turn public network
      access off.
    detect:
      op: and
      rules:
        - { op: exists, path: event/ip_rules, not: true }
        - { op: is, path: event/public_network_access, value: true }
    examples:
      terraform:
        type: azurerm_search_service
        fail: ''
        pass: 'allowed_ips = ["203.0.113.7"]'
      arm:
        type: Microsoft.Search/searchServices
        fail: ''
        pass: '"publicNetworkAccess": "disabled"'

  - id: azure-data-factory-public
    title: Data factory has a public endpoint
    resource_type: azure.datafactory.factory
    severity: LOW
    cwe: CWE-668
    remediation: >-
      Turn public network access off, and connect self-hosted integration runtimes through a private
      endpoint.
    detect: { op: is, path: event/public_network_access, value: true }
    examples:
      terraform:
        type: azurerm_data_factory
        fail: ''
        pass: 'public_network_enabled = false'
      arm:
        type: Microsoft.DataFactory/factories
        fail: ''
        pass: '"publicNetworkAccess": "Disabled"'

  - id: azure-databricks-public-ip
    title: Databricks cluster nodes have public addresses
    resource_type: azure.databricks.workspace
    severity: MEDIUM
    cwe: CWE-668
    remediation: >-
      Turn on secure cluster connectivity: set `no_public_ip` (`enableNoPublicIp`) to true.
    detect: { op: is, path: event/node_public_ips, value: true }
    examples:
      terraform:
        type: azurerm_databricks_workspace
        fail: 'custom_parameters { no_public_ip = false }'
        pass: 'custom_parameters { no_public_ip = true }'
      arm:
        type: Microsoft.Databricks/workspaces
        fail: '"parameters": { "enableNoPublicIp": { "value": false } }'
        pass: '"parameters": { "enableNoPublicIp": { "value": true } }'
