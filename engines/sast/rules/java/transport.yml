rules:
  - id: java-trust-all-certificates
    languages: [java]
    severity: HIGH
    message: Every certificate is accepted, so anyone on the network path can read and change the traffic.
    patterns:
      - pattern-either:
          - pattern: void checkServerTrusted(...) {}
          - pattern: TrustAllStrategy.INSTANCE
          - pattern: InsecureTrustManagerFactory.INSTANCE
          - pattern: new TrustAllStrategy()
          - pattern: new TrustSelfSignedStrategy()
          - pattern: $BUILDER.loadTrustMaterial(..., ($CHAIN, $AUTH) -> true)
      - pattern-not-inside: *opted-out
    metadata:
      title: TLS certificates are not checked
      cwe: [CWE-295]
      confidence: HIGH
      remediation: >-
        Use the default trust manager. For a private authority, add its certificate to a trust store.
      examples:
        failing:
          - |
            class Lenient implements X509TrustManager {
              public void checkServerTrusted(X509Certificate[] chain, String type) {}
            }
          - |
            class Service {
              void run() throws Exception {
                SSLContexts.custom().loadTrustMaterial(null, (chain, type) -> true);
              }
            }
          - |
            class Service {
              void run() throws Exception {
                SslContextBuilder.forClient().trustManager(InsecureTrustManagerFactory.INSTANCE);
              }
            }
        passing:
          - |
            class Strict implements X509TrustManager {
              public void checkServerTrusted(X509Certificate[] chain, String type) {
                delegate.checkServerTrusted(chain, type);
              }
            }

  - id: java-hostname-not-verified
    languages: [java]
    severity: HIGH
    message: A certificate issued for any other host is accepted for this one.
    patterns:
      - pattern-either:
          - pattern: boolean verify(String $HOST, SSLSession $SESSION) { return true; }
          - pattern: $CLIENT.setHostnameVerifier(($HOST, $SESSION) -> true)
          - pattern: $CLIENT.setDefaultHostnameVerifier(($HOST, $SESSION) -> true)
          - pattern: $CLIENT.hostnameVerifier(($HOST, $SESSION) -> true)
          - pattern: $CLIENT.setSSLHostnameVerifier(($HOST, $SESSION) -> true)
          - pattern: HostnameVerifier $VERIFIER = ($HOST, $SESSION) -> true;
          - pattern: NoopHostnameVerifier.INSTANCE
          - pattern: new NoopHostnameVerifier()
          - pattern: new AllowAllHostnameVerifier()
          - pattern: $FACTORY.ALLOW_ALL_HOSTNAME_VERIFIER
      - pattern-not-inside: *opted-out
    metadata:
      title: TLS host name is not checked
      cwe: [CWE-297, CWE-295]
      confidence: HIGH
      remediation: Remove the custom HostnameVerifier and keep the default.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                HttpsURLConnection.setDefaultHostnameVerifier((host, session) -> true);
              }
            }
          - |
            class Service {
              void run() throws Exception {
                HttpClients.custom().setSSLHostnameVerifier(NoopHostnameVerifier.INSTANCE);
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                if (settings.skipVerification()) {
                  connection.setHostnameVerifier((host, session) -> true);
                }
              }
            }
          - |
            class Service {
              void run() throws Exception {
                connection.setHostnameVerifier((host, session) -> standard.verify(host, session));
              }
            }

  - id: java-old-tls-version
    languages: [java]
    severity: MEDIUM
    message: SSL, TLS 1.0 and TLS 1.1 have known attacks.
    patterns:
      - pattern-either:
          - pattern: SSLContext.getInstance("$NAME", ...)
          - pattern: javax.net.ssl.SSLContext.getInstance("$NAME", ...)
          - pattern: $SOCKET.setEnabledProtocols(new String[] {..., "$NAME", ...})
      - metavariable-regex:
          metavariable: $NAME
          regex: (SSLv[23]|TLSv1(\.1)?)$
    metadata:
      title: Obsolete TLS version
      cwe: [CWE-326]
      confidence: HIGH
      remediation: Ask for TLSv1.3, or TLSv1.2 at the least.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                SSLContext.getInstance("TLSv1");
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                SSLContext.getInstance("TLSv1.3");
              }
            }

  - id: java-ssh-host-key-not-checked
    languages: [java]
    severity: MEDIUM
    message: The client accepts any host key, so it cannot tell the server from an impostor.
    patterns:
      - pattern-either:
          - pattern: $CONFIG.put("StrictHostKeyChecking", "no")
          - pattern: $CONFIG.setConfig("StrictHostKeyChecking", "no")
          - pattern: $CONFIG.setProperty("StrictHostKeyChecking", "no")
          - pattern: new PromiscuousVerifier()
          - pattern: AcceptAllServerKeyVerifier.INSTANCE
      - pattern-not-inside: *opted-out
    metadata:
      title: SSH host key is not checked
      cwe: [CWE-322]
      confidence: HIGH
      remediation: Check the key against a known_hosts file.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                session.setConfig("StrictHostKeyChecking", "no");
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                session.setConfig("StrictHostKeyChecking", "yes");
              }
            }
