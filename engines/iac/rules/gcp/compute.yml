rules:
  - id: gcp-instance-default-account-full-access
    title: Instance runs as the default service account with access to every API
    resource_type: gcp.compute.instance
    severity: HIGH
    cwe: CWE-250
    remediation: >-
      Attach a service account of its own with only the roles that it needs. The default one is often Editor
      of the project.
    supersedes: [gcp-default-service-account]
    detect:
      op: and
      rules:
        - { op: is, path: event/service_account, value: default service account }
        - { op: matches, path: event/scopes, value: '(?:^|/)cloud-platform$', case sensitive: false }
    examples:
      terraform:
        type: google_compute_instance
        fail: 'service_account { scopes = ["cloud-platform"] }'
        pass:
          - 'service_account { scopes = ["logging-write"] }'
          - |
            service_account {
              email  = var.account
              scopes = ["cloud-platform"]
            }

  - id: gcp-default-service-account
    title: Instance, service or function runs as the default service account
    resource_type: [gcp.compute.instance, gcp.run.service]
    severity: MEDIUM
    cwe: CWE-250
    remediation: >-
      Give it a service account of its own. The default one is shared, and is often Editor of the project.
    detect: { op: is, path: event/service_account, value: default service account }
    examples:
      terraform:
        fail:
          - 'resource "google_cloud_run_v2_service" "api" {}'
          - |
            data "google_compute_default_service_account" "this" {}
            resource "google_compute_instance" "web" {
              service_account { email = data.google_compute_default_service_account.this.email }
            }
        pass:
          - 'resource "google_compute_instance" "web" {}'
          - 'resource "google_cloudfunctions_function" "job" { service_account_email = var.account }'

  - id: gcp-instance-public-ip
    title: Instance has a public address
    resource_type: gcp.compute.instance
    severity: LOW
    cwe: CWE-668
    remediation: >-
      Remove the `access_config` block. Use Cloud NAT for outbound traffic, and a load balancer or
      Identity-Aware Proxy for inbound.
    detect: { op: is, path: event/public_addresses, value: true }
    examples:
      terraform:
        type: google_compute_instance
        fail: |
          network_interface {
            access_config {}
          }
        pass: 'network_interface { network = "main" }'

  - id: gcp-instance-ip-forwarding
    title: Instance can send and receive packets for other addresses
    resource_type: gcp.compute.instance
    severity: LOW
    cwe: CWE-441
    remediation: >-
      Set `can_ip_forward` to false, unless the instance is a router, firewall or NAT gateway.
    detect: { op: is, path: event/ip_forwarding, value: true }
    examples:
      terraform:
        type: google_compute_instance
        fail: 'can_ip_forward = true'
        pass: ''

  - id: gcp-serial-console
    title: Interactive serial console is switched on
    resource_type: [gcp.compute.instance, gcp.compute.project_metadata]
    severity: MEDIUM
    cwe: CWE-749
    remediation: >-
      Remove `serial-port-enable` from the metadata. The console can be reached from any address, whatever
      the firewall says.
    detect: { op: is, path: event/serial_port, value: true }
    examples:
      terraform:
        fail:
          - 'resource "google_compute_instance" "web" { metadata = { serial-port-enable = "TRUE" } }'
          - |
            resource "google_compute_project_metadata_item" "console" {
              key   = "serial-port-enable"
              value = "1"
            }
        pass: 'resource "google_compute_instance" "web" { metadata = { serial-port-enable = false } }'

  - id: gcp-os-login-off
    title: OS Login is switched off
    resource_type: [gcp.compute.instance, gcp.compute.project_metadata]
    severity: MEDIUM
    cwe: CWE-284
    remediation: >-
      Set `enable-oslogin` to `TRUE`, so that SSH access follows IAM and ends when an account is closed.
    detect: { op: is, path: event/os_login, value: false }
    examples:
      terraform:
        type: google_compute_instance
        fail: 'metadata = { enable-oslogin = "FALSE" }'
        pass:
          - 'metadata = { enable-oslogin = "TRUE" }'
          - ''

  - id: gcp-instance-project-keys
    title: Instance accepts the SSH keys of the whole project
    resource_type: gcp.compute.instance
    severity: INFO
    cwe: CWE-284
    remediation: >-
      Turn OS Login on, here or for the project, or set `block-project-ssh-keys` to `TRUE`.
    detect:
      op: and
      rules:
        - { op: is, path: event/os_login, value: true, not: true }
        - { op: is, path: event/blocks_project_keys, value: false }
    examples:
      terraform:
        type: google_compute_instance
        fail: ''
        pass:
          - 'metadata = { block-project-ssh-keys = true }'
          - 'metadata = { enable-oslogin = "TRUE" }'

  - id: gcp-instance-boot-unverified
    title: Instance has its virtual TPM or integrity monitoring switched off
    resource_type: gcp.compute.instance
    severity: LOW
    cwe: CWE-1326
    remediation: >-
      Set `enable_vtpm` and `enable_integrity_monitoring` to true, so that a changed boot loader or kernel
      is noticed.
    detect:
      op: or
      rules:
        - { op: is, path: event/vtpm, value: false }
        - { op: is, path: event/integrity_monitoring, value: false }
    examples:
      terraform:
        type: google_compute_instance
        fail: 'shielded_instance_config { enable_vtpm = false }'
        pass: ''

  - id: gcp-disk-key-in-template
    title: Disk encryption key is written in the template
    resource_type: [gcp.compute.instance, gcp.compute.disk]
    severity: HIGH
    cwe: CWE-321
    remediation: >-
      Copy the disk under a Cloud KMS key (`kms_key_self_link`), and treat the written key as known.
    detect: { op: is, path: event/key_in_template, value: true }
    examples:
      terraform:
        type: google_compute_disk
        fail: 'disk_encryption_key { raw_key = "ZXhhbXBsZQ==" }'
        pass: 'disk_encryption_key { raw_key = var.key }'

  - id: gcp-startup-script-credential
    title: Instance's start-up script holds a credential
    resource_type: gcp.compute.instance
    severity: HIGH
    cwe: CWE-798
    remediation: >-
      Change the credential, and let the instance fetch it from Secret Manager. Every process on the machine
      and every viewer of the project can read metadata.
    detect: { op: is, path: event/credential_in_startup_script, value: true }
    examples:
      terraform:
        type: google_compute_instance
        fail: 'metadata_startup_script = "export DB_PASSWORD=an-example"'
        pass: 'metadata_startup_script = "export DB_PASSWORD=$(gcloud secrets versions access 1)"'

  - id: gcp-analytics-public-ip
    title: Notebook, Dataflow or Dataproc machines have public addresses
    resource_type: [gcp.notebooks.instance, gcp.dataflow.job, gcp.dataproc.cluster]
    severity: LOW
    cwe: CWE-668
    remediation: >-
      Give them internal addresses only, and turn on Private Google Access for their subnet.
    detect: { op: is, path: event/public_ip, value: true }
    examples:
      terraform:
        type: google_dataflow_job
        fail: ''
        pass: 'ip_configuration = "WORKER_IP_PRIVATE"'

  - id: gcp-function-http
    title: Function answers plain HTTP
    resource_type: gcp.run.service
    severity: MEDIUM
    cwe: CWE-319
    remediation: >-
      Set `https_trigger_security_level` to `SECURE_ALWAYS`.
    detect: { op: is, path: event/http_security, value: SECURE_OPTIONAL }
    examples:
      terraform:
        type: google_cloudfunctions_function
        fail: 'https_trigger_security_level = "SECURE_OPTIONAL"'
        pass: 'https_trigger_security_level = "SECURE_ALWAYS"'
