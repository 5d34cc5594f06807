rules:
  - id: azure-aks-public-api
    title: AKS API server is open to the internet
    resource_type: azure.aks.cluster
    severity: HIGH
    cwe: CWE-668
    remediation: >-
      List your own address ranges in `authorized_ip_ranges` (`authorizedIPRanges`), or make the cluster
      private.
    detect:
      op: and
      rules:
        - { op: is, path: event/private, value: false }
        - { op: is, path: event/api_admits_everyone, value: true }
    examples:
      terraform:
        type: azurerm_kubernetes_cluster
        fail:
          - ''
          - 'api_server_access_profile { authorized_ip_ranges = ["0.0.0.0/0"] }'
        pass:
          - 'private_cluster_enabled = true'
          - 'api_server_authorized_ip_ranges = ["203.0.113.0/24"]'
      arm:
        type: Microsoft.ContainerService/managedClusters
        fail: ''
        pass: '"apiServerAccessProfile": { "authorizedIPRanges": ["203.0.113.0/24"] }'

  - id: azure-aks-rbac-off
    title: AKS cluster has role-based access control switched off
    resource_type: azure.aks.cluster
    severity: HIGH
    cwe: CWE-862
    remediation: >-
      Set `role_based_access_control_enabled` (`enableRBAC`) to true. Without it, every pod and user is a
      cluster administrator. The cluster has to be made anew.
    detect: { op: is, path: event/rbac, value: false }
    examples:
      terraform:
        type: azurerm_kubernetes_cluster
        fail:
          - 'role_based_access_control_enabled = false'
          - 'role_based_access_control { enabled = false }'
        pass: ''
      arm:
        type: Microsoft.ContainerService/managedClusters
        fail: '"enableRBAC": false'
        pass: '"enableRBAC": true'

  - id: azure-aks-no-network-policy
    title: AKS cluster cannot enforce network policies
    resource_type: azure.aks.cluster
    severity: LOW
    cwe: CWE-923
    remediation: >-
      Set `network_policy` (`networkPolicy`) to `cilium`, `calico` or `azure`. Until then NetworkPolicy
      objects are ignored, and every pod can reach every other.
    detect: { op: is, path: event/network_policy, value: none, case sensitive: false }
    examples:
      terraform:
        type: azurerm_kubernetes_cluster
        fail: ''
        pass: 'network_profile { network_policy = "cilium" }'
      arm:
        type: Microsoft.ContainerService/managedClusters
        fail: ''
        pass: '"networkProfile": { "networkPolicy": "calico" }'

  - id: azure-aks-local-accounts
    title: AKS cluster keeps its local administrator account
    resource_type: azure.aks.cluster
    severity: LOW
    cwe: CWE-287
    remediation: >-
      Integrate Microsoft Entra ID and set `local_account_disabled` (`disableLocalAccounts`) to true. The
      local certificate is shared and bypasses sign-in policies.
    detect: { op: is, path: event/local_accounts, value: true }
    examples:
      terraform:
        type: azurerm_kubernetes_cluster
        fail: ''
        pass: 'local_account_disabled = true'
      arm:
        type: Microsoft.ContainerService/managedClusters
        fail: ''
        pass: '"disableLocalAccounts": true'

  - id: azure-aks-logs-off
    title: AKS cluster sends no container logs to Azure Monitor
    resource_type: azure.aks.cluster
    severity: LOW
    cwe: CWE-778
    remediation: >-
      Enable the monitoring add-on (`oms_agent`), unless another agent collects the logs.
    detect: { op: is, path: event/log_collection, value: false }
    examples:
      terraform:
        type: azurerm_kubernetes_cluster
        fail: ''
        pass: 'oms_agent { log_analytics_workspace_id = var.workspace }'
      arm:
        type: Microsoft.ContainerService/managedClusters
        fail: '"addonProfiles": { "omsagent": { "enabled": false } }'
        pass: '"addonProfiles": { "omsagent": { "enabled": true } }'

  - id: azure-aks-dashboard
    title: AKS cluster runs the Kubernetes dashboard add-on
    resource_type: azure.aks.cluster
    severity: MEDIUM
    cwe: CWE-749
    remediation: >-
      Remove the add-on, which gets no more fixes, and use the Azure portal's resource view.
    detect: { op: is, path: event/dashboard, value: true }
    examples:
      terraform:
        template: |
          resource "azurerm_kubernetes_cluster" "example" {
            addon_profile {
              kube_dashboard { enabled = <?> }
            }
          }
        fail: 'true'
        pass: 'false'
      arm:
        type: Microsoft.ContainerService/managedClusters
        fail: '"addonProfiles": { "kubeDashboard": { "enabled": true } }'
        pass: '"addonProfiles": { "kubeDashboard": { "enabled": false } }'

  - id: azure-aks-node-public-ip
    title: AKS nodes have public addresses
    resource_type: [azure.aks.cluster, azure.aks.node_pool]
    severity: MEDIUM
    cwe: CWE-668
    remediation: >-
      Set `node_public_ip_enabled` (`enableNodePublicIP`) to false and let traffic in through a load
      balancer.
    detect: { op: is, path: event/node_public_ips, value: true }
    examples:
      terraform:
        type: azurerm_kubernetes_cluster_node_pool
        fail: 'node_public_ip_enabled = true'
        pass: ''
      arm:
        type: Microsoft.ContainerService/managedClusters
        fail: '"agentPoolProfiles": [{ "enableNodePublicIP": true }]'
        pass: '"agentPoolProfiles": [{}]'

  - id: azure-registry-admin-user
    title: Container registry has its shared admin user on
    resource_type: azure.container.registry
    severity: MEDIUM
    cwe: CWE-287
    remediation: >-
      Set `admin_enabled` (`adminUserEnabled`) to false and give identities the AcrPull or AcrPush role. The
      admin password can overwrite every image.
    detect: { op: is, path: event/admin_user, value: true }
    examples:
      terraform:
        type: azurerm_container_registry
        fail: 'admin_enabled = true'
        pass: ''
      arm:
        type: Microsoft.ContainerRegistry/registries
        fail: '"adminUserEnabled": true'
        pass: '"adminUserEnabled": false'

  - id: azure-registry-anonymous-pull
    title: Container registry lets anyone pull its images
    resource_type: azure.container.registry
    severity: HIGH
    cwe: CWE-306
    remediation: >-
      Set `anonymous_pull_enabled` (`anonymousPullEnabled`) to false. It covers every repository, so keep
      public images in a registry of their own.
    detect: { op: is, path: event/anonymous_pull, value: true }
    examples:
      terraform:
        type: azurerm_container_registry
        fail: 'anonymous_pull_enabled = true'
        pass: ''
      arm:
        type: Microsoft.ContainerRegistry/registries
        fail: '"anonymousPullEnabled": true'
        pass: '"anonymousPullEnabled": false'

  - id: azure-container-group-public
    title: Container group has a public address with no firewall
    resource_type: azure.container.group
    severity: MEDIUM
    cwe: CWE-668
    remediation: >-
      Set its address type to `Private` in a subnet, and put a gateway in front of what has to be public.
    detect: { op: is, path: event/address_type, value: Public, case sensitive: false }
    examples:
      terraform:
        type: azurerm_container_group
        fail: ''
        pass: 'ip_address_type = "Private"'
      arm:
        type: Microsoft.ContainerInstance/containerGroups
        fail: '"ipAddress": { "type": "Public" }'
        pass: ''

  - id: azure-container-app-http
    title: Container app serves plain HTTP outside its environment
    resource_type: azure.container.app
    severity: MEDIUM
    cwe: CWE-319
    remediation: >-
      Set `allow_insecure_connections` (`allowInsecure`) to false, so that HTTP is redirected to HTTPS.
    detect:
      op: and
      rules:
        - { op: is, path: event/external, value: true }
        - { op: is, path: event/allows_http, value: true }
    examples:
      terraform:
        template: |
          resource "azurerm_container_app" "example" {
            ingress {
              external_enabled           = true
              allow_insecure_connections = <?>
            }
          }
        fail: 'true'
        pass: 'false'
      arm:
        type: Microsoft.App/containerApps
        fail: '"configuration": { "ingress": { "external": true, "allowInsecure": true } }'
        pass: '"configuration": { "ingress": { "allowInsecure": true } }'
