rules:
  - id: js-tls-verification-disabled
    languages: [javascript, typescript]
    severity: HIGH
    message: Every certificate is accepted, so anyone on the network path can read and change the traffic.
    patterns:
      - pattern-either:
          - patterns:
              - pattern-either:
                  - pattern: '({ rejectUnauthorized: false })'
                  - pattern: '({ strictSSL: false })'
              - pattern-not-inside: '({ requestCert: true })'
          - pattern: $OPTIONS.rejectUnauthorized = false
          - pattern: process.env.NODE_TLS_REJECT_UNAUTHORIZED = '0'
          - pattern: process.env.NODE_TLS_REJECT_UNAUTHORIZED = 0
          - pattern: process.env['NODE_TLS_REJECT_UNAUTHORIZED'] = '0'
          - pattern: process.env['NODE_TLS_REJECT_UNAUTHORIZED'] = 0
          - pattern: '({ checkServerIdentity: () => undefined })'
          - pattern: '({ checkServerIdentity: () => {} })'
          - pattern: '({ checkServerIdentity: () => null })'
      - pattern-not-inside: *opted-out
    metadata:
      title: TLS certificates are not checked
      cwe: [CWE-295]
      confidence: HIGH
      remediation: Leave verification on. For a private authority, pass its certificate as ca.
      examples:
        failing:
          - |
            new https.Agent({ rejectUnauthorized: false });
          - |
            process.env.NODE_TLS_REJECT_UNAUTHORIZED = '0';
        passing:
          - |
            new https.Agent({ ca: authority });
          - |
            if (settings.ignoreCertificateErrors) {
              agent = new https.Agent({ rejectUnauthorized: false });
            }

  - id: js-old-tls-version
    languages: [javascript, typescript]
    severity: MEDIUM
    message: SSL, TLS 1.0 and TLS 1.1 have known attacks.
    patterns:
      - pattern-either:
          - pattern: '({ minVersion: "$NAME" })'
          - pattern: '({ maxVersion: "$NAME" })'
          - pattern: '({ secureProtocol: "$NAME" })'
          - pattern: tls.DEFAULT_MIN_VERSION = "$NAME"
      - metavariable-regex:
          metavariable: $NAME
          regex: (SSLv[23]|TLSv1([._]1)?)(_[a-z_]*method)?$
    metadata:
      title: Obsolete TLS version
      cwe: [CWE-326]
      confidence: HIGH
      remediation: Set minVersion to TLSv1.2 or later.
      examples:
        failing:
          - |
            https.createServer({ key, cert, minVersion: 'TLSv1' });
        passing:
          - |
            https.createServer({ key, cert, minVersion: 'TLSv1.2' });
