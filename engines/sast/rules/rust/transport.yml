rules:
  - id: rust-tls-not-verified
    languages: [rust]
    severity: HIGH
    message: >-
      The server's certificate is never checked, so anyone on the network can read and change the traffic.
    patterns:
      - pattern-either:
          - pattern: $BUILDER.danger_accept_invalid_certs(true)
          - pattern: $BUILDER.dangerous_accept_invalid_certs(true)
          - pattern: $BUILDER.set_verify(SslVerifyMode::NONE)
          - pattern: $HANDLE.ssl_verify_peer(false)
      - pattern-not-inside: if $SETTING { ... }
      - pattern-not-inside: *test-code
    metadata:
      title: TLS certificate is not verified
      cwe: [CWE-295]
      confidence: MEDIUM
      remediation: Remove the override. To trust a private authority, add its certificate as a root.
      examples:
        failing:
          - |
            fn run() {
              reqwest::Client::builder().danger_accept_invalid_certs(true).build();
            }
          - |
            fn run() {
              connector.set_verify(SslVerifyMode::NONE);
            }
        passing:
          - |
            fn run() {
              if options.insecure {
                builder = builder.danger_accept_invalid_certs(true);
              }
            }

  - id: rust-hostname-not-verified
    languages: [rust]
    severity: HIGH
    message: A certificate for any host is accepted, so anyone who holds one can pose as the server.
    patterns:
      - pattern-either:
          - pattern: $BUILDER.danger_accept_invalid_hostnames(true)
          - pattern: $BUILDER.dangerous_accept_invalid_hostnames(true)
          - pattern: $BUILDER.verify_hostname(false)
          - pattern: $BUILDER.set_verify_hostname(false)
          - pattern: $BUILDER.ssl_verify_host(false)
      - pattern-not-inside: if $SETTING { ... }
      - pattern-not-inside: *test-code
    metadata:
      title: TLS host name is not verified
      cwe: [CWE-297]
      confidence: MEDIUM
      remediation: Remove the override, and give the server a certificate that names it.
      examples:
        failing:
          - |
            fn run() {
              TlsConnector::builder().danger_accept_invalid_hostnames(true).build();
            }
        passing:
          - |
            fn run() {
              TlsConnector::builder().danger_accept_invalid_hostnames(false).build();
            }

  - id: rust-old-tls-version
    languages: [rust]
    severity: MEDIUM
    message: SSL 3, TLS 1.0 and TLS 1.1 have known weaknesses and are withdrawn.
    patterns:
      - pattern-either:
          - pattern: $BUILDER.min_tls_version($VERSION)
          - pattern: $BUILDER.min_protocol_version($VERSION)
          - pattern: $BUILDER.set_min_proto_version($VERSION)
      - metavariable-regex:
          metavariable: $VERSION
          regex: '.*::(TLS_1_[01]|Tlsv1[01]|Sslv3|SSL3|TLS1|TLS1_1)\)?$'
    metadata:
      title: Obsolete TLS version
      cwe: [CWE-326]
      confidence: HIGH
      remediation: Require TLS 1.2 or later.
      examples:
        failing:
          - |
            fn run() {
              Client::builder().min_tls_version(Version::TLS_1_0);
            }
        passing:
          - |
            fn run() {
              Client::builder().min_tls_version(Version::TLS_1_2);
            }
