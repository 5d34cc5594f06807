rules:
  - id: azure-vm-ssh-password
    title: Linux machine accepts passwords over SSH
    resource_type: azure.compute.machine
    severity: MEDIUM
    cwe: CWE-309
    remediation: >-
      Give it an SSH key and set `disable_password_authentication` (`disablePasswordAuthentication`) to
      true.
    detect: { op: is, path: event/ssh_password_login, value: true }
    examples:
      terraform:
        type: azurerm_linux_virtual_machine
        fail: 'disable_password_authentication = false'
        pass: ''
      arm:
        type: Microsoft.Compute/virtualMachines
        fail: '"osProfile": { "linuxConfiguration": { "disablePasswordAuthentication": false } }'
        pass: '"osProfile": { "linuxConfiguration": { "disablePasswordAuthentication": true } }'

  - id: azure-vm-custom-data-credential
    title: Machine's start-up data holds a credential
    resource_type: azure.compute.machine
    severity: HIGH
    cwe: CWE-798
    remediation: >-
      Change the credential, and let the machine fetch it from Key Vault with its managed identity.
    detect: { op: is, path: event/credential_in_custom_data, value: true }
    examples:
      terraform:
        type: azurerm_linux_virtual_machine
        fail: 'custom_data = base64encode("export DB_PASSWORD=an-example")'
        pass: 'custom_data = base64encode("apt-get update")'
      arm:
        type: Microsoft.Compute/virtualMachines
        fail: '"osProfile": { "customData": "[base64(''DB_PASSWORD=an-example'')]" }'
        pass: '"osProfile": { "customData": "[base64(''apt-get update'')]" }'

  - id: azure-vm-updates-off
    title: Windows machine does not install updates
    resource_type: azure.compute.machine
    severity: LOW
    cwe: CWE-1104
    remediation: >-
      Turn automatic updates on, or set the patch mode to `AutomaticByPlatform`.
    detect:
      op: and
      rules:
        - { op: is, path: event/patch_mode, value: AutomaticByPlatform, case sensitive: false, not: true }
        - { op: is, path: event/automatic_updates, value: false }
    examples:
      terraform:
        type: azurerm_windows_virtual_machine
        fail:
          - 'automatic_updates_enabled = false'
          - 'enable_automatic_updates = false'
        pass: ''
      arm:
        type: Microsoft.Compute/virtualMachines
        fail: '"osProfile": { "windowsConfiguration": { "enableAutomaticUpdates": false } }'
        pass: '"osProfile": { "windowsConfiguration": { "enableAutomaticUpdates": true } }'

  - id: azure-vm-winrm-http
    title: Windows machine listens for WinRM without TLS
    resource_type: azure.compute.machine
    severity: MEDIUM
    cwe: CWE-319
    remediation: >-
      Use an `Https` listener with a certificate from Key Vault, or remove the listener.
    detect: { op: is, path: event/winrm_protocols, value: Http, case sensitive: false }
    examples:
      terraform:
        type: azurerm_windows_virtual_machine
        fail: 'winrm_listener { protocol = "Http" }'
        pass: 'winrm_listener { protocol = "Https" }'
      arm:
        type: Microsoft.Compute/virtualMachines
        fail: '"osProfile": { "windowsConfiguration": { "winRM": { "listeners": [{ "protocol": "Http" }] } } }'
        pass: '"osProfile": { "windowsConfiguration": { "winRM": { "listeners": [{ "protocol": "Https" }] } } }'

  - id: azure-vm-secure-boot-off
    title: Machine has Secure Boot switched off
    resource_type: azure.compute.machine
    severity: LOW
    cwe: CWE-1326
    remediation: >-
      Turn Secure Boot on, unless the machine needs unsigned kernel modules.
    detect: { op: is, path: event/secure_boot, value: false }
    examples:
      terraform:
        type: azurerm_linux_virtual_machine
        fail: 'secure_boot_enabled = false'
        pass: 'secure_boot_enabled = true'
      arm:
        type: Microsoft.Compute/virtualMachineScaleSets
        fail: '"virtualMachineProfile": { "securityProfile": { "uefiSettings": { "secureBootEnabled": false } } }'
        pass: '"virtualMachineProfile": { "securityProfile": { "uefiSettings": { "secureBootEnabled": true } } }'

  - id: azure-disk-encryption-off
    title: Disk has Azure Disk Encryption switched off
    resource_type: azure.compute.disk
    severity: LOW
    cwe: CWE-311
    remediation: >-
      Azure still encrypts the disk in storage, but an exported copy is readable. Remove the setting and use
      encryption at host or a disk encryption set.
    detect: { op: is, path: event/guest_encryption, value: false }
    examples:
      terraform:
        type: azurerm_managed_disk
        fail: 'encryption_settings { enabled = false }'
        pass: ''
      arm:
        type: Microsoft.Compute/disks
        fail: '"encryptionSettingsCollection": { "enabled": false }'
        pass: '"encryptionSettingsCollection": { "enabled": true }'

  - id: azure-service-fabric-unsecured
    title: Service Fabric cluster has no certificate
    resource_type: azure.servicefabric.cluster
    severity: HIGH
    cwe: CWE-306
    remediation: >-
      Give the cluster a certificate. Without one, anyone who reaches its management endpoint can deploy
      code.
    detect: { op: is, path: event/certificate, value: false }
    examples:
      terraform:
        type: azurerm_service_fabric_cluster
        fail: ''
        pass: 'certificate { x509_store_name = "My" }'
      arm:
        type: Microsoft.ServiceFabric/clusters
        fail: ''
        pass: '"certificate": { "x509StoreName": "My" }'
