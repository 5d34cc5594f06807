rules:
  - id: go-tls-not-verified
    languages: [go]
    severity: HIGH
    message: >-
      The server's certificate is never checked, so anyone on the network can read and change the traffic.
    patterns:
      - pattern-either:
          - patterns:
              - pattern: 'tls.Config{..., InsecureSkipVerify: true, ...}'
              - pattern-not: 'tls.Config{..., VerifyPeerCertificate: $CHECK, ...}'
              - pattern-not: 'tls.Config{..., VerifyConnection: $CHECK, ...}'
          - patterns:
              - pattern: $CONFIG.InsecureSkipVerify = true
              - pattern-not-inside: |
                  func $FUNCTION(...) {
                    ...
                    $CONFIG.VerifyPeerCertificate = $CHECK
                    ...
                  }
              - pattern-not-inside: |
                  func $FUNCTION(...) {
                    ...
                    $CONFIG.VerifyConnection = $CHECK
                    ...
                  }
      - pattern-not-inside: *opted-out
      - pattern-not-inside: |
          if ... {
            ...
          }
      - pattern-not-inside: |
          switch {
          case $SETTING:
            ...
          }
    metadata:
      title: TLS certificate is not verified
      cwe: [CWE-295]
      confidence: MEDIUM
      remediation: >-
        Remove InsecureSkipVerify. To trust a private authority, add its certificate to RootCAs.
      examples:
        failing:
          - |
            package app

            func run() {
              client := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}
            }
        passing:
          - |
            package app

            func run() {
              config := &tls.Config{InsecureSkipVerify: options.Insecure}
            }
          - |
            package app

            func ProbeTLS(address string) {
              tls.Dial("tcp", address, &tls.Config{InsecureSkipVerify: true})
            }
          - |
            package app

            var insecureTransport = &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}
          - |
            package app

            func run() {
              if options.Insecure {
                config.InsecureSkipVerify = true
              }
            }
          - |
            package app

            func run() {
              switch {
              case options.Insecure:
                config.InsecureSkipVerify = true
              }
            }
          - |
            package app

            func run() {
              config := &tls.Config{InsecureSkipVerify: true, VerifyConnection: checkPin}
            }

  - id: go-old-tls-version
    languages: [go]
    severity: MEDIUM
    message: SSL 3, TLS 1.0 and TLS 1.1 have known weaknesses and are withdrawn.
    patterns:
      - pattern-either:
          - pattern: 'tls.Config{..., MinVersion: tls.$VERSION, ...}'
          - pattern: 'tls.Config{..., MaxVersion: tls.$VERSION, ...}'
          - pattern: $CONFIG.MinVersion = tls.$VERSION
      - metavariable-regex:
          metavariable: $VERSION
          regex: Version(SSL30|TLS10|TLS11)$
      - pattern-not-inside: |
          switch $SETTING {
          case $VALUE:
            ...
          }
    metadata:
      title: Obsolete TLS version
      cwe: [CWE-326]
      confidence: HIGH
      remediation: Set MinVersion to tls.VersionTLS12 or later.
      examples:
        failing:
          - |
            package app

            func run() {
              config := &tls.Config{MinVersion: tls.VersionTLS10}
            }
        passing:
          - |
            package app

            func run() {
              config := &tls.Config{MinVersion: tls.VersionTLS13}
            }

  - id: go-weak-cipher-suite
    languages: [go]
    severity: MEDIUM
    message: Suites with RC4 or Triple DES let an eavesdropper recover parts of the traffic.
    patterns:
      - pattern: tls.$SUITE
      - metavariable-regex:
          metavariable: $SUITE
          regex: TLS_\w*(RC4|3DES)
      - pattern-inside: tls.Config{...}
    metadata:
      title: Broken TLS cipher suite
      cwe: [CWE-327]
      confidence: HIGH
      remediation: Remove CipherSuites and take Go's defaults.
      examples:
        failing:
          - |
            package app

            func run() {
              config := &tls.Config{CipherSuites: []uint16{tls.TLS_RSA_WITH_RC4_128_SHA}}
            }
        passing:
          - |
            package app

            func run() {
              config := &tls.Config{CipherSuites: []uint16{tls.TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256}}
            }

  - id: go-ssh-host-key-not-checked
    languages: [go]
    severity: MEDIUM
    message: Any server is accepted, so anyone on the network can pose as it and take the credentials.
    patterns:
      - pattern: ssh.InsecureIgnoreHostKey()
      - pattern-not-inside: *opted-out
    metadata:
      title: SSH host key is not checked
      cwe: [CWE-322]
      confidence: HIGH
      remediation: Use knownhosts.New or ssh.FixedHostKey.
      examples:
        failing:
          - |
            package app

            func run() {
              config := &ssh.ClientConfig{HostKeyCallback: ssh.InsecureIgnoreHostKey()}
            }
        passing:
          - |
            package app

            func run() {
              if options.Insecure {
                config.HostKeyCallback = ssh.InsecureIgnoreHostKey()
              }
            }

  - id: go-grpc-without-tls
    languages: [go]
    severity: LOW
    message: >-
      The connection is not encrypted, which is safe only on a local socket or inside a mesh that encrypts
      it.
    pattern-either:
      - pattern: grpc.WithInsecure()
      - pattern: grpc.WithTransportCredentials(insecure.NewCredentials())
    metadata:
      title: gRPC connection without TLS
      cwe: [CWE-319]
      confidence: LOW
      remediation: Pass credentials.NewTLS to grpc.WithTransportCredentials.
      examples:
        failing:
          - |
            package app

            func run() {
              grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
            }
        passing:
          - |
            package app

            func run() {
              grpc.NewClient(address, grpc.WithTransportCredentials(credentials.NewTLS(config)))
            }
