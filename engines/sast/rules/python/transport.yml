rules:
  - id: python-tls-verification-disabled
    languages: [python]
    severity: HIGH
    message: Every certificate is accepted, so anyone on the network path can read and change the traffic.
    patterns:
      - pattern-either:
          - pattern: $CLIENT.get(..., verify=False, ...)
          - pattern: $CLIENT.post(..., verify=False, ...)
          - pattern: $CLIENT.put(..., verify=False, ...)
          - pattern: $CLIENT.patch(..., verify=False, ...)
          - pattern: $CLIENT.delete(..., verify=False, ...)
          - pattern: $CLIENT.head(..., verify=False, ...)
          - pattern: $CLIENT.request(..., verify=False, ...)
          - pattern: $CLIENT.Client(..., verify=False, ...)
          - pattern: $CLIENT.AsyncClient(..., verify=False, ...)
          - pattern: $CLIENT.client(..., verify=False, ...)
          - patterns:
              - pattern: $SESSION.verify = False
              - metavariable-regex:
                  metavariable: $SESSION
                  regex: (?s)(?!self$)
          - pattern: ssl._create_unverified_context
          - pattern: $CONTEXT.verify_mode = ssl.CERT_NONE
          - pattern: $CONNECT(..., cert_reqs=ssl.CERT_NONE, ...)
          - pattern: $CONNECT(..., cert_reqs="CERT_NONE", ...)
          - pattern: aiohttp.TCPConnector(..., ssl=False, ...)
          - pattern: aiohttp.TCPConnector(..., verify_ssl=False, ...)
          - pattern: $FETCH(..., validate_cert=False, ...)
          - pattern: $FETCH(..., verify_certs=False, ...)
      - pattern-not-inside: *opted-out
    metadata:
      title: TLS certificates are not checked
      cwe: [CWE-295]
      confidence: HIGH
      remediation: Leave verification on. For a private authority, pass the path of its certificate.
      examples:
        failing:
          - |
            import requests

            def run(value):
                requests.get(value, verify=False)
          - |
            import ssl

            context = ssl._create_unverified_context()
          - |
            import aiohttp

            connector = aiohttp.TCPConnector(ssl=False)
        passing:
          - |
            import requests

            def run(value):
                requests.get(value, verify="/etc/ssl/authority.pem")

  - id: python-old-tls-version
    languages: [python]
    severity: MEDIUM
    message: SSL, TLS 1.0 and TLS 1.1 have known attacks.
    pattern-either:
      - pattern: $CALL(..., ssl.PROTOCOL_SSLv2, ...)
      - pattern: $CALL(..., ssl.PROTOCOL_SSLv3, ...)
      - pattern: $CALL(..., ssl.PROTOCOL_TLSv1, ...)
      - pattern: $CALL(..., ssl.PROTOCOL_TLSv1_1, ...)
      - pattern: $CALL(..., ssl_version=ssl.PROTOCOL_SSLv2, ...)
      - pattern: $CALL(..., ssl_version=ssl.PROTOCOL_SSLv3, ...)
      - pattern: $CALL(..., ssl_version=ssl.PROTOCOL_TLSv1, ...)
      - pattern: $CALL(..., ssl_version=ssl.PROTOCOL_TLSv1_1, ...)
      - pattern: $CALL(..., protocol=ssl.PROTOCOL_SSLv2, ...)
      - pattern: $CALL(..., protocol=ssl.PROTOCOL_SSLv3, ...)
      - pattern: $CALL(..., protocol=ssl.PROTOCOL_TLSv1, ...)
      - pattern: $CALL(..., protocol=ssl.PROTOCOL_TLSv1_1, ...)
      - pattern: $CONTEXT.minimum_version = ssl.TLSVersion.SSLv3
      - pattern: $CONTEXT.minimum_version = ssl.TLSVersion.TLSv1
      - pattern: $CONTEXT.minimum_version = ssl.TLSVersion.TLSv1_1
    metadata:
      title: Obsolete TLS version
      cwe: [CWE-326]
      confidence: HIGH
      remediation: Use ssl.create_default_context(), which needs TLS 1.2 or later.
      examples:
        failing:
          - |
            import ssl

            context = ssl.SSLContext(ssl.PROTOCOL_TLSv1)
        passing:
          - |
            import ssl

            context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

  - id: python-ssh-host-key-not-checked
    languages: [python]
    severity: MEDIUM
    message: The client accepts any host key, so it cannot tell the server from an impostor.
    patterns:
      - pattern-either:
          - patterns:
              - pattern: $CLIENT.set_missing_host_key_policy($POLICY)
              - metavariable-regex:
                  metavariable: $POLICY
                  regex: '.*(AutoAdd|Warning)Policy'
          - pattern: asyncssh.connect(..., known_hosts=None, ...)
      - pattern-not-inside: *opted-out
    metadata:
      title: SSH host key is not checked
      cwe: [CWE-322]
      confidence: HIGH
      remediation: Load known host keys and keep the default RejectPolicy.
      examples:
        failing:
          - |
            import paramiko

            client.set_missing_host_key_policy(paramiko.AutoAddPolicy())
        passing:
          - |
            import paramiko

            client.set_missing_host_key_policy(paramiko.RejectPolicy())
