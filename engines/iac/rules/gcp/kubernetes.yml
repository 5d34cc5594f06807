rules:
  - id: gcp-gke-public-api
    title: GKE control plane is open to the internet
    resource_type: gcp.gke.cluster
    severity: HIGH
    cwe: CWE-668
    remediation: >-
      List your own address ranges in `master_authorized_networks_config`, or turn on the private endpoint.
    detect:
      op: and
      rules:
        - { op: is, path: event/private_endpoint, value: false }
        - { op: is, path: event/ip_endpoints, value: true }
        - { op: is, path: event/api_admits_everyone, value: true }
    examples:
      terraform:
        type: google_container_cluster
        fail:
          - ''
          - |
            master_authorized_networks_config {
              cidr_blocks { cidr_block = "0.0.0.0/0" }
            }
        pass:
          - 'master_authorized_networks_config {}'
          - 'private_cluster_config { enable_private_endpoint = true }'

  - id: gcp-gke-public-nodes
    title: GKE nodes have public addresses
    resource_type: gcp.gke.cluster
    severity: MEDIUM
    cwe: CWE-668
    remediation: >-
      Set `enable_private_nodes` to true in `private_cluster_config`, and use Cloud NAT for outbound
      traffic.
    detect: { op: is, path: event/private_nodes, value: false }
    examples:
      terraform:
        type: google_container_cluster
        fail: ''
        pass: 'private_cluster_config { enable_private_nodes = true }'

  - id: gcp-gke-legacy-abac
    title: GKE cluster uses legacy attribute-based authorization
    resource_type: gcp.gke.cluster
    severity: HIGH
    cwe: CWE-863
    remediation: >-
      Set `enable_legacy_abac` to false. It grants broad rights that RBAC cannot take away.
    detect: { op: is, path: event/legacy_abac, value: true }
    examples:
      terraform:
        type: google_container_cluster
        fail: 'enable_legacy_abac = true'
        pass: ''

  - id: gcp-gke-static-credentials
    title: GKE cluster issues a static password or client certificate
    resource_type: gcp.gke.cluster
    severity: HIGH
    cwe: CWE-287
    remediation: >-
      Remove the user name and set `issue_client_certificate` to false. These credentials bypass IAM, and
      the certificate cannot be revoked.
    detect:
      op: or
      rules:
        - { op: is, path: event/basic_authentication, value: true }
        - { op: is, path: event/client_certificate, value: true }
    examples:
      terraform:
        type: google_container_cluster
        fail:
          - 'master_auth { username = "admin" }'
          - |
            master_auth {
              client_certificate_config { issue_client_certificate = true }
            }
        pass: 'master_auth { username = "" }'

  - id: gcp-gke-unshielded-nodes
    title: GKE cluster has shielded nodes switched off
    resource_type: gcp.gke.cluster
    severity: MEDIUM
    cwe: CWE-290
    remediation: >-
      Set `enable_shielded_nodes` to true, so that a pod which reads a node's bootstrap credentials cannot
      pose as that node.
    detect: { op: is, path: event/shielded_nodes, value: false }
    examples:
      terraform:
        type: google_container_cluster
        fail: 'enable_shielded_nodes = false'
        pass: ''

  - id: gcp-gke-no-workload-identity
    title: GKE pods share their node's service account
    resource_type: gcp.gke.cluster
    severity: MEDIUM
    cwe: CWE-250
    remediation: >-
      Add `workload_identity_config`, and give each workload an identity of its own.
    detect:
      op: and
      rules:
        - { op: is, path: event/autopilot, value: false }
        - { op: is, path: event/workload_identity, value: false }
    examples:
      terraform:
        type: google_container_cluster
        fail: ''
        pass:
          - 'enable_autopilot = true'
          - 'workload_identity_config { workload_pool = var.pool }'

  - id: gcp-gke-no-network-policy
    title: GKE cluster cannot enforce network policies
    resource_type: gcp.gke.cluster
    severity: LOW
    cwe: CWE-923
    remediation: >-
      Set `datapath_provider` to `ADVANCED_DATAPATH`, or enable `network_policy`. Until then NetworkPolicy
      objects are ignored, and every pod can reach every other.
    detect:
      op: and
      rules:
        - { op: is, path: event/autopilot, value: false }
        - { op: is, path: event/datapath, value: ADVANCED_DATAPATH, not: true }
        - { op: is, path: event/network_policy, value: false }
    examples:
      terraform:
        type: google_container_cluster
        fail: ''
        pass:
          - 'network_policy { enabled = true }'
          - 'datapath_provider = "ADVANCED_DATAPATH"'

  - id: gcp-gke-logs-off
    title: GKE cluster sends no logs
    resource_type: gcp.gke.cluster
    severity: LOW
    cwe: CWE-778
    remediation: >-
      Remove `logging_service = "none"`, unless another agent collects the logs.
    detect: { op: is, path: event/logging_service, value: none }
    examples:
      terraform:
        type: google_container_cluster
        fail: 'logging_service = "none"'
        pass: ''

  - id: gcp-gke-dashboard
    title: GKE cluster runs the Kubernetes dashboard add-on
    resource_type: gcp.gke.cluster
    severity: MEDIUM
    cwe: CWE-749
    remediation: >-
      Disable the add-on, which gets no more fixes, and use the Google Cloud console.
    detect: { op: is, path: event/dashboard, value: true }
    examples:
      terraform:
        template: |
          resource "google_container_cluster" "example" {
            addons_config {
              kubernetes_dashboard { disabled = <?> }
            }
          }
        fail: 'false'
        pass: 'true'

  - id: gcp-gke-alpha
    title: GKE alpha cluster gets no security updates
    resource_type: gcp.gke.cluster
    severity: MEDIUM
    cwe: CWE-1104
    remediation: >-
      Set `enable_kubernetes_alpha` to false for anything but a short experiment.
    detect: { op: is, path: event/alpha_features, value: true }
    examples:
      terraform:
        type: google_container_cluster
        fail: 'enable_kubernetes_alpha = true'
        pass: ''

  - id: gcp-gke-default-service-account
    title: GKE nodes run as the default service account
    resource_type: [gcp.gke.cluster, gcp.gke.node_pool]
    severity: MEDIUM
    cwe: CWE-250
    remediation: >-
      Set `service_account` in `node_config` to an account that has only the role
      `container.defaultNodeServiceAccount`.
    detect:
      op: scope
      path: event/node_pools
      rule: { op: is, path: event/service_account, value: default service account }
    examples:
      terraform:
        type: google_container_cluster
        fail: ''
        pass:
          - 'remove_default_node_pool = true'
          - 'node_config { service_account = var.account }'

  - id: gcp-gke-node-metadata-exposed
    title: GKE pods can read their node's metadata and credentials
    resource_type: [gcp.gke.cluster, gcp.gke.node_pool]
    severity: HIGH
    cwe: CWE-497
    remediation: >-
      Set the `mode` of `workload_metadata_config` to `GKE_METADATA`.
    detect:
      op: scope
      path: event/node_pools
      rule: { op: is, path: event/metadata_mode, value: [GCE_METADATA, EXPOSE] }
    examples:
      terraform:
        template: |
          resource "google_container_node_pool" "example" {
            node_config {
              workload_metadata_config { mode = <?> }
            }
          }
        fail: '"GCE_METADATA"'
        pass: '"GKE_METADATA"'

  - id: gcp-gke-legacy-metadata
    title: GKE nodes keep the legacy metadata endpoints
    resource_type: [gcp.gke.cluster, gcp.gke.node_pool]
    severity: MEDIUM
    cwe: CWE-918
    remediation: >-
      Set `disable-legacy-endpoints` to true. The old endpoints ask for no header, so a forged request can
      read them.
    detect:
      op: scope
      path: event/node_pools
      rule: { op: is, path: event/legacy_metadata, value: true }
    examples:
      terraform:
        type: google_container_node_pool
        fail: 'node_config { metadata = { disable-legacy-endpoints = "false" } }'
        pass: 'node_config { metadata = { disable-legacy-endpoints = "true" } }'

  - id: gcp-gke-kubelet-readonly-port
    title: GKE nodes serve the unauthenticated kubelet port
    resource_type: [gcp.gke.cluster, gcp.gke.node_pool]
    severity: MEDIUM
    cwe: CWE-306
    remediation: >-
      Set `insecure_kubelet_readonly_port_enabled` to `FALSE`. Port 10255 shows every pod and its
      environment to whoever reaches it.
    detect:
      op: scope
      path: event/node_pools
      rule: { op: is, path: event/kubelet_readonly_port, value: true }
    examples:
      terraform:
        template: |
          resource "google_container_node_pool" "example" {
            node_config {
              kubelet_config { insecure_kubelet_readonly_port_enabled = <?> }
            }
          }
        fail: '"TRUE"'
        pass: '"FALSE"'

  - id: gcp-gke-upgrades-off
    title: GKE nodes are not upgraded automatically
    resource_type: [gcp.gke.cluster, gcp.gke.node_pool]
    severity: LOW
    cwe: CWE-1104
    remediation: >-
      Set `auto_upgrade` to true, with a maintenance window if the timing matters.
    detect:
      op: scope
      path: event/node_pools
      rule: { op: is, path: event/auto_upgrade, value: false }
    examples:
      terraform:
        type: google_container_node_pool
        fail: 'management { auto_upgrade = false }'
        pass: 'management { auto_upgrade = true }'
