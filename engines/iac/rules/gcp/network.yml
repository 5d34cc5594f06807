rules:
  - id: gcp-firewall-open-to-all
    title: Firewall rule opens every port to the internet
    resource_type: gcp.compute.firewall
    severity: CRITICAL
    cwe: CWE-284
    remediation: >-
      List the ports that the service listens on, and the source ranges that need them.
    detect:
      op: and
      rules:
        - { op: is, path: event/direction, value: INGRESS, case sensitive: false }
        - { op: is, path: event/disabled, value: false }
        - { op: is, path: event/allows, value: true }
        - { op: is, path: event/reaches, value: every port }
        - { op: is, path: event/is_public, value: true }
    examples:
      terraform:
        template: *firewall
        fail:
          - |
            source_ranges = ["0.0.0.0/0"]
            allow {
              protocol = "all"
            }
          - |
            allow {
              protocol = "tcp"
              ports    = ["0-65535"]
            }
        pass:
          - |
            source_ranges = ["0.0.0.0/0"]
            allow {
              protocol = "icmp"
            }
          - |
            source_tags = ["web"]
            allow {
              protocol = "all"
            }
          - |
            source_ranges = ["0.0.0.0/0"]
            deny { protocol = "all" }

  - id: gcp-firewall-open-administration
    title: Firewall rule opens SSH, RDP or another administration port to the internet
    resource_type: gcp.compute.firewall
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Limit `source_ranges` to your own addresses, or to 35.235.240.0/20 and connect through Identity-Aware
      Proxy.
    detect:
      op: and
      rules:
        - { op: is, path: event/direction, value: INGRESS, case sensitive: false }
        - { op: is, path: event/disabled, value: false }
        - { op: is, path: event/allows, value: true }
        - { op: is, path: event/reaches, value: administration }
        - { op: is, path: event/is_public, value: true }
    examples:
      terraform:
        template: *firewall
        fail: |
          source_ranges = ["0.0.0.0/0"]
          allow {
            protocol = "tcp"
            ports    = ["22"]
          }
        pass:
          - |
            source_ranges = ["35.235.240.0/20"]
            allow {
              protocol = "tcp"
              ports    = ["22"]
            }
          - |
            source_ranges = var.offices
            allow {
              protocol = "tcp"
              ports    = ["22"]
            }

  - id: gcp-firewall-open-data-store
    title: Firewall rule opens a database or cache port to the internet
    resource_type: gcp.compute.firewall
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Admit only the application's service account, tag or subnet.
    detect:
      op: and
      rules:
        - { op: is, path: event/direction, value: INGRESS, case sensitive: false }
        - { op: is, path: event/disabled, value: false }
        - { op: is, path: event/allows, value: true }
        - { op: is, path: event/reaches, value: data store }
        - { op: is, path: event/is_public, value: true }
    examples:
      terraform:
        template: *firewall
        fail: |
          source_ranges = ["0.0.0.0/0"]
          allow {
            protocol = "tcp"
            ports    = ["3306"]
          }
        pass: |
          source_ranges = ["0.0.0.0/0"]
          allow {
            protocol = "tcp"
            ports    = ["443"]
          }

  - id: gcp-firewall-open-port
    title: Firewall rule opens an uncommon port to the internet
    resource_type: gcp.compute.firewall
    severity: LOW
    cwe: CWE-284
    remediation: >-
      Limit `source_ranges`, unless the service on this port is meant for everyone and checks who is
      calling.
    detect:
      op: and
      rules:
        - { op: is, path: event/direction, value: INGRESS, case sensitive: false }
        - { op: is, path: event/disabled, value: false }
        - { op: is, path: event/allows, value: true }
        - { op: is, path: event/reaches, value: other }
        - { op: is, path: event/is_public, value: true }
    examples:
      terraform:
        template: *firewall
        fail: |
          source_ranges = ["0.0.0.0/0"]
          allow {
            protocol = "tcp"
            ports    = ["9000"]
          }
        pass: |
          source_ranges = ["0.0.0.0/0"]
          allow {
            protocol = "tcp"
            ports    = ["80"]
          }

  - id: gcp-firewall-open-egress
    title: Firewall rule allows outbound traffic to every address
    resource_type: gcp.compute.firewall
    severity: INFO
    cwe: CWE-284
    remediation: >-
      Where the workload needs only a few destinations, list them. That makes it harder to send data out
      after a break-in.
    detect:
      op: and
      rules:
        - { op: is, path: event/direction, value: EGRESS, case sensitive: false }
        - { op: is, path: event/disabled, value: false }
        - { op: is, path: event/allows, value: true }
        - { op: is, path: event/leads_anywhere, value: true }
    examples:
      terraform:
        template: |
          resource "google_compute_firewall" "example" {
            direction          = "EGRESS"
            destination_ranges = [<?>]
            allow { protocol = "tcp" }
          }
        fail: '"0.0.0.0/0"'
        pass: '"10.0.0.0/8"'

  - id: gcp-subnet-flow-logs-off
    title: Subnet keeps no flow logs
    resource_type: gcp.compute.subnetwork
    severity: LOW
    cwe: CWE-778
    remediation: >-
      Add a `log_config` block, so that there is a record of connections to look back on after an incident.
    detect:
      op: and
      rules:
        - { op: is, path: event/purpose, value: [PRIVATE, PRIVATE_RFC_1918] }
        - { op: is, path: event/flow_logs, value: false }
    examples:
      terraform:
        type: google_compute_subnetwork
        fail: ''
        pass:
          - 'log_config {}'
          - 'purpose = "REGIONAL_MANAGED_PROXY"'

  - id: gcp-ssl-policy-old-tls
    title: SSL policy accepts TLS older than 1.2
    resource_type: gcp.compute.ssl_policy
    severity: MEDIUM
    cwe: CWE-326
    remediation: >-
      Set `min_tls_version` to `TLS_1_2`.
    supersedes: [gcp-ssl-policy-weak-ciphers]
    detect:
      op: and
      rules:
        - { op: is, path: event/profile, value: RESTRICTED, not: true }
        - { op: is lower than, path: event/minimum_tls, value: 1.2 }
    examples:
      terraform:
        type: google_compute_ssl_policy
        fail:
          - ''
          - 'min_tls_version = "TLS_1_1"'
        pass:
          - 'min_tls_version = "TLS_1_2"'
          - 'profile = "RESTRICTED"'

  - id: gcp-ssl-policy-weak-ciphers
    title: SSL policy allows 3DES or ciphers without forward secrecy
    resource_type: gcp.compute.ssl_policy
    severity: LOW
    cwe: CWE-327
    remediation: >-
      Set `profile` to `MODERN` or `RESTRICTED`, or drop the `TLS_RSA_` suites from `custom_features`.
    detect:
      op: or
      rules:
        - { op: is, path: event/profile, value: COMPATIBLE }
        - { op: matches, path: event/ciphers, value: '^TLS_RSA_', case sensitive: false }
    examples:
      terraform:
        template: |
          resource "google_compute_ssl_policy" "example" {
            min_tls_version = "TLS_1_2"
            profile         = <?>
          }
        fail: '"COMPATIBLE"'
        pass: '"MODERN"'

  - id: gcp-load-balancer-default-tls
    title: Load balancer has no SSL policy, so it accepts TLS 1.0
    resource_type: gcp.compute.tls_proxy
    severity: LOW
    cwe: CWE-326
    remediation: >-
      Set `ssl_policy` to a policy whose minimum is TLS 1.2.
    detect: { op: is, path: event/has_ssl_policy, value: false }
    examples:
      terraform:
        type: google_compute_target_https_proxy
        fail: ''
        pass: 'ssl_policy = "modern"'

  - id: gcp-armor-rule-preview
    title: Cloud Armor rule only logs what it would block
    resource_type: gcp.compute.security_policy
    severity: LOW
    cwe: CWE-693
    remediation: >-
      Set `preview` to false once the rule is tuned.
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          - { op: matches, path: event/action, value: '^deny', case sensitive: false }
          - { op: is, path: event/preview, value: true }
    examples:
      terraform:
        template: |
          resource "google_compute_security_policy" "example" {
            rule {
              action  = "deny(403)"
              preview = <?>
            }
          }
        fail: 'true'
        pass: 'false'

  - id: gcp-vpn-ike-v1
    title: VPN tunnel uses IKEv1
    resource_type: gcp.compute.vpn_tunnel
    severity: LOW
    cwe: CWE-327
    remediation: >-
      Set `ike_version` to 2. With IKEv1, Cloud VPN offers only SHA-1 and a 1024-bit key exchange.
    detect: { op: is, path: event/ike_version, value: 1 }
    examples:
      terraform:
        type: google_compute_vpn_tunnel
        fail: 'ike_version = 1'
        pass: ''

  - id: gcp-dns-unsigned
    title: Public DNS zone is not signed
    resource_type: gcp.dns.zone
    severity: LOW
    cwe: CWE-345
    remediation: >-
      Set the `state` of `dnssec_config` to `on`, and add the DS record at the registrar.
    detect:
      op: and
      rules:
        - { op: is, path: event/visibility, value: public, case sensitive: false }
        - { op: is, path: event/dnssec, value: 'off', case sensitive: false }
    examples:
      terraform:
        type: google_dns_managed_zone
        fail: ''
        pass:
          - 'dnssec_config { state = "on" }'
          - 'visibility = "private"'

  - id: gcp-dns-sha1
    title: DNS zone is signed with SHA-1
    resource_type: gcp.dns.zone
    severity: MEDIUM
    cwe: CWE-328
    remediation: >-
      Use the algorithm `ecdsap256sha256` or `rsasha256` for both keys.
    detect: { op: is, path: event/algorithms, value: rsasha1, case sensitive: false }
    examples:
      terraform:
        template: |
          resource "google_dns_managed_zone" "example" {
            dnssec_config {
              default_key_specs { algorithm = <?> }
            }
          }
        fail: '"rsasha1"'
        pass: '"rsasha256"'
