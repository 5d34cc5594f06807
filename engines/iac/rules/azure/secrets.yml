rules:
  - id: azure-key-vault-open-network
    title: Key vault accepts connections from every network
    resource_type: azure.keyvault.vault
    severity: MEDIUM
    cwe: CWE-284
    remediation: >-
      Set the default action of `network_acls` (`networkAcls`) to `Deny` and list the networks that need the
      vault, or turn public network access off.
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
        type: azurerm_key_vault
        fail:
          - ''
          - 'network_acls { default_action = "Allow" }'
        pass: 'network_acls { default_action = "Deny" }'
      arm:
        type: Microsoft.KeyVault/vaults
        fail: ''
        pass: '"networkAcls": { "defaultAction": "Deny" }'

  - id: azure-key-vault-purgeable
    title: Key vault has no purge protection
    resource_type: azure.keyvault.vault
    severity: MEDIUM
    cwe: CWE-693
    remediation: >-
      Set `purge_protection_enabled` (`enablePurgeProtection`) to true. Otherwise a key can be destroyed for
      good at once, and with it all that it encrypts.
    detect: { op: is, path: event/purge_protection, value: false }
    examples:
      terraform:
        type: azurerm_key_vault
        fail: ''
        pass: 'purge_protection_enabled = true'
      arm:
        type: Microsoft.KeyVault/vaults
        fail: ''
        pass: '"enablePurgeProtection": true'

  - id: azure-key-vault-key-never-expires
    title: Key vault key neither expires nor rotates
    resource_type: azure.keyvault.key
    severity: LOW
    cwe: CWE-324
    remediation: >-
      Give the key a rotation policy or an expiry date.
    detect:
      op: and
      rules:
        - { op: is, path: event/rotates, value: false }
        - { op: is, path: event/expires, value: false }
    examples:
      terraform:
        type: azurerm_key_vault_key
        fail: ''
        pass:
          - 'expiration_date = "2030-01-01T00:00:00Z"'
          - 'rotation_policy { expire_after = "P1Y" }'
      arm:
        type: Microsoft.KeyVault/vaults/keys
        fail: ''
        pass: '"attributes": { "exp": 1893456000 }'

  - id: azure-key-vault-secret-never-expires
    title: Key vault secret has no expiry date
    resource_type: azure.keyvault.secret
    severity: LOW
    cwe: CWE-262
    remediation: >-
      Set `expiration_date` (`attributes.exp`), so that Key Vault raises an event when it is time to replace
      the secret.
    detect: { op: is, path: event/expires, value: false }
    examples:
      terraform:
        type: azurerm_key_vault_secret
        fail: ''
        pass:
          - 'expiration_date = "2030-01-01T00:00:00Z"'
          - 'expiration_date = var.expiry'
      arm:
        type: Microsoft.KeyVault/vaults/secrets
        fail: ''
        pass: '"attributes": { "exp": 1893456000 }'

  - id: azure-automation-secret-unencrypted
    title: Automation variable named like a secret is not encrypted
    resource_type: azure.automation.variable
    severity: MEDIUM
    cwe: CWE-312
    remediation: >-
      Set `encrypted` (`isEncrypted`) to true, or keep the value in Key Vault. Anyone who can read the
      account can read an unencrypted variable.
    detect:
      op: and
      rules:
        - {
            op: matches,
            path: event/name,
            value: '(?:password|secret|token|api[_-]?key|connection[_-]?string)$',
            case sensitive: false,
          }
        - { op: is, path: event/encrypted, value: false }
    examples:
      terraform:
        type: azurerm_automation_variable_string
        fail: 'name = "db-password"'
        pass:
          - 'name = "region"'
          - |
            name      = "db-password"
            encrypted = true
      arm:
        template: |
          { "contentVersion": "1.0.0.0", "resources": [{
            "type": "Microsoft.Automation/automationAccounts", "name": "main", "properties": {},
            "resources": [{ "type": "variables", "name": "apiKey", "properties": { "isEncrypted": <?> } }]
          }] }
        fail: 'false'
        pass: 'true'
