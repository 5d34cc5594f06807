rules:
  - id: azure-storage-public-container
    title: Storage container can be read without signing in
    resource_type: azure.storage.account
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Make the container private, and hand out short-lived SAS tokens or serve it through Front Door. To
      rule it out for the whole account, set `allow_nested_items_to_be_public` (`allowBlobPublicAccess`) to
      false.
    supersedes: [azure-storage-anonymous-access-allowed]
    detect:
      op: and
      rules:
        - { op: is, path: event/honours_container_access, value: true }
        - op: scope
          path: event/containers
          rule: { op: is, path: event/anonymous_access, value: [blob, container], case sensitive: false }
    examples:
      terraform:
        fail:
          - |
            resource "azurerm_storage_container" "files" {
              storage_account_id    = var.account_id
              container_access_type = "blob"
            }
        pass:
          - |
            resource "azurerm_storage_container" "files" {
              container_access_type = "private"
            }
          - |
            resource "azurerm_storage_account" "main" {
              allow_nested_items_to_be_public = false
            }
            resource "azurerm_storage_container" "files" {
              storage_account_id    = azurerm_storage_account.main.id
              container_access_type = "blob"
            }
      arm:
        template: |
          { "contentVersion": "1.0.0.0", "resources": [{
            "type": "Microsoft.Storage/storageAccounts", "name": "main", "properties": {},
            "resources": [{ "type": "blobServices/containers", "name": "default/files", "properties": { <?> } }]
          }] }
        fail: '"publicAccess": "Container"'
        pass: '"publicAccess": "None"'

  - id: azure-storage-anonymous-access-allowed
    title: Storage account lets its containers be made public
    resource_type: azure.storage.account
    severity: MEDIUM
    cwe: CWE-284
    remediation: >-
      Set `allow_nested_items_to_be_public` (`allowBlobPublicAccess`) to false, so that no container can be
      opened to anonymous readers by mistake.
    detect: { op: is, path: event/allows_anonymous_access, value: true }
    examples:
      terraform:
        type: azurerm_storage_account
        fail: 'allow_nested_items_to_be_public = true'
        pass:
          - 'allow_nested_items_to_be_public = false'
          - ''
      arm:
        type: Microsoft.Storage/storageAccounts
        fail: '"allowBlobPublicAccess": true'
        pass: '"allowBlobPublicAccess": false'

  - id: azure-storage-http-allowed
    title: Storage account accepts unencrypted connections
    resource_type: azure.storage.account
    severity: MEDIUM
    cwe: CWE-319
    remediation: >-
      Set `https_traffic_only_enabled` (`supportsHttpsTrafficOnly`) to true. Over HTTP, data and SAS tokens
      can be read on the way.
    detect: { op: is, path: event/https_only, value: false }
    examples:
      terraform:
        type: azurerm_storage_account
        fail:
          - 'https_traffic_only_enabled = false'
          - 'enable_https_traffic_only = false'
        pass: ''
      arm:
        type: Microsoft.Storage/storageAccounts
        fail: '"supportsHttpsTrafficOnly": false'
        pass: '"supportsHttpsTrafficOnly": true'

  - id: azure-storage-old-tls
    title: Storage account accepts TLS older than 1.2
    resource_type: azure.storage.account
    severity: MEDIUM
    cwe: CWE-326
    remediation: >-
      Set `min_tls_version` (`minimumTlsVersion`) to `TLS1_2`.
    detect: { op: is lower than, path: event/minimum_tls, value: 1.2 }
    examples:
      terraform:
        type: azurerm_storage_account
        fail: 'min_tls_version = "TLS1_0"'
        pass:
          - 'min_tls_version = "TLS1_2"'
          - ''
      arm:
        type: Microsoft.Storage/storageAccounts
        fail: '"minimumTlsVersion": "TLS1_1"'
        pass: '"minimumTlsVersion": "TLS1_2"'

  - id: azure-storage-open-network
    title: Storage account accepts connections from every network
    resource_type: azure.storage.account
    severity: LOW
    cwe: CWE-284
    remediation: >-
      Set the default action of its network rules to `Deny` and list the subnets and addresses that need it,
      or turn public network access off and use a private endpoint. A leaked key or SAS token then works
      only from there.
    detect:
      op: and
      rules:
        - { op: is, path: event/public_network_access, value: true }
        - op: or
          rules:
            - { op: is, path: event/network_default_action, value: Allow, case sensitive: false }
            - { op: is, path: event/ip_rules_admit_everyone, value: true }
    examples:
      terraform:
        type: azurerm_storage_account
        fail:
          - ''
          - |
            network_rules {
              default_action = "Deny"
              ip_rules       = ["0.0.0.0/0"]
            }
        pass:
          - 'network_rules { default_action = "Deny" }'
          - 'public_network_access_enabled = false'
      arm:
        type: Microsoft.Storage/storageAccounts
        fail: '"networkAcls": { "defaultAction": "Allow" }'
        pass: '"networkAcls": { "defaultAction": "Deny" }'

  - id: azure-storage-shared-key
    title: Storage account accepts its shared keys
    resource_type: azure.storage.account
    severity: INFO
    cwe: CWE-287
    remediation: >-
      Move clients to Microsoft Entra ID, then set `shared_access_key_enabled` (`allowSharedKeyAccess`) to
      false. A shared key gives full access, never expires and names no user in the logs.
    detect: { op: is, path: event/allows_shared_key, value: true }
    examples:
      terraform:
        type: azurerm_storage_account
        fail: ''
        pass: 'shared_access_key_enabled = false'
      arm:
        type: Microsoft.Storage/storageAccounts
        fail: '"allowSharedKeyAccess": true'
        pass: '"allowSharedKeyAccess": false'

  - id: azure-storage-cross-tenant-replication
    title: Storage account can be replicated to another tenant
    resource_type: azure.storage.account
    severity: LOW
    cwe: CWE-668
    remediation: >-
      Set `cross_tenant_replication_enabled` (`allowCrossTenantReplication`) to false, so that nobody can
      set up a standing copy of the data outside your tenant.
    detect: { op: is, path: event/allows_cross_tenant_replication, value: true }
    examples:
      terraform:
        type: azurerm_storage_account
        fail: 'cross_tenant_replication_enabled = true'
        pass: ''
      arm:
        type: Microsoft.Storage/storageAccounts
        fail: '"allowCrossTenantReplication": true'
        pass: '"allowCrossTenantReplication": false'

  - id: azure-storage-any-origin
    title: Blob service answers scripts from every web origin
    resource_type: azure.storage.account
    severity: LOW
    cwe: CWE-942
    remediation: >-
      Replace `*` in the CORS rule with the origins of your own sites.
    detect: { op: is, path: event/cors_origins, value: '*' }
    examples:
      terraform:
        template: |
          resource "azurerm_storage_account" "example" {
            blob_properties {
              cors_rule { allowed_origins = [<?>] }
            }
          }
        fail: '"*"'
        pass: '"https://shop.example.com"'
      arm:
        template: |
          { "contentVersion": "1.0.0.0", "resources": [{
            "type": "Microsoft.Storage/storageAccounts", "name": "main", "properties": {},
            "resources": [{ "type": "blobServices", "name": "default", "properties": { "cors": { "corsRules": [{ "allowedOrigins": [<?>] }] } } }]
          }] }
        fail: '"*"'
        pass: '"https://shop.example.com"'

  - id: azure-data-lake-unencrypted
    title: Data Lake store is not encrypted
    resource_type: azure.storage.data_lake_store
    severity: MEDIUM
    cwe: CWE-311
    remediation: >-
      Set `encryption_state` (`encryptionState`) to `Enabled`. It can be chosen only for a new store.
    detect: { op: is, path: event/encrypted, value: false }
    examples:
      terraform:
        type: azurerm_data_lake_store
        fail: 'encryption_state = "Disabled"'
        pass: ''
      arm:
        type: Microsoft.DataLakeStore/accounts
        fail: '"encryptionState": "Disabled"'
        pass: '"encryptionState": "Enabled"'

  - id: azure-backup-soft-delete-off
    title: Backups can be deleted with no way back
    resource_type: azure.backup.vault
    severity: MEDIUM
    cwe: CWE-693
    remediation: >-
      Turn soft delete on for the vault. Without it, whoever takes over an account can destroy the backups
      along with the data.
    detect: { op: is, path: event/soft_delete, value: false }
    examples:
      terraform:
        type: azurerm_recovery_services_vault
        fail: 'soft_delete_enabled = false'
        pass: ''
      arm:
        type: Microsoft.RecoveryServices/vaults
        fail: '"securitySettings": { "softDeleteSettings": { "softDeleteState": "Disabled" } }'
        pass: '"securitySettings": { "softDeleteSettings": { "softDeleteState": "AlwaysON" } }'
