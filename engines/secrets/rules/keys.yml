# Key material. The rules without a pattern are found by find/private-keys.ts.
rules:
  - id: private-key
    title: Private key
    kind: key
    severity: HIGH
    severityInTests: INFO
    cwe: CWE-321
    advice: Generate a new key, and revoke the certificates and access that this one has.
    examples:
      fail: ['«pem:RSA PRIVATE KEY»', '«pem:PRIVATE KEY»', '«pem:EC PRIVATE KEY»']
      pass:
        ['«pem:PUBLIC KEY»', 'if (text.startsWith("-----BEGIN RSA PRIVATE KEY-----")) return parse(text);']
  - id: private-key-openssh
    title: OpenSSH private key
    kind: key
    severity: HIGH
    severityInTests: INFO
    cwe: CWE-321
    advice: Remove its public key from every `authorized_keys` file and account, and generate a new pair.
    examples:
      fail: ['«openssh:none»']
      pass: ["-----BEGIN OPENSSH PRIVATE KEY-----\n...\n-----END OPENSSH PRIVATE KEY-----"]
  - id: private-key-pgp
    title: PGP private key
    kind: key
    severity: HIGH
    severityInTests: INFO
    cwe: CWE-321
    advice: Publish a revocation certificate, and generate a new key.
    examples:
      fail: ['«pem:PGP PRIVATE KEY BLOCK»']
      pass: ['«pem:PGP PUBLIC KEY BLOCK»']
  - id: private-key-putty
    title: PuTTY private key
    kind: key
    severity: HIGH
    severityInTests: INFO
    cwe: CWE-321
    advice: Remove its public key from every `authorized_keys` file and account, and generate a new pair.
    examples:
      fail:
        [
          "PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\nPrivate-Lines: 1\n«b64:48»\nPrivate-MAC: «hex:64»",
        ]
      pass: ["PuTTY-User-Key-File-3: ssh-ed25519\nPrivate-Lines: 1\n(left out)\nPrivate-MAC: «hex:64»"]
  - id: private-key-encrypted
    title: Encrypted private key
    kind: key
    severity: LOW
    severityInTests: INFO
    cwe: CWE-321
    advice: Its passphrase can be guessed offline, so replace the key unless that is long and random.
    examples:
      fail: ['«pem:ENCRYPTED PRIVATE KEY»', '«openssh:aes256-ctr»']
      pass: ['const header = "-----BEGIN ENCRYPTED PRIVATE KEY-----";']
  - id: gcp-service-account-key
    title: Google Cloud service account key
    kind: key
    severity: CRITICAL
    cwe: CWE-321
    advice: Delete the key from its service account, and review its use in the audit logs.
    examples:
      fail:
        ['{"type": "service_account", "private_key_id": "«hex:40»", "private_key": «json:«pem:PRIVATE KEY»»}']
      pass: ['{"type": "service_account", "private_key_id": "«hex:40»", "private_key": ""}']
  - id: private-key-der
    title: Private key without its PEM header
    kind: token
    severity: HIGH
    severityInTests: INFO
    cwe: CWE-321
    advice: Generate a new key, and revoke the certificates and access that this one has.
    keywords: [ibadanbgkqhkig9w0baqefaa, ibaakcaqea, ibaakcagea, ibaakbgq]
    lead: 'MII[A-Za-z0-9+/]{3}'
    pattern: 'IBA(?:DANBgkqhkiG9w0BAQEFAA|AKCA[Qg]EA|AKBgQ)[A-Za-z0-9+/]{500,4400}={0,2}'
    examples:
      fail: ['String key = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC«b64:1200»";']
      pass: ['String key = "MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A«b64:360»";']
  - id: private-key-jwk
    title: Private JSON Web Key
    kind: key
    severity: HIGH
    severityInTests: INFO
    cwe: CWE-321
    advice: Generate a new key, and take this one out of the published key set.
    keywords: ['"d"']
    pattern: '"d": ?"(?<secret>[\w-]{43,1400})"'
    check: in-jwk
    examples:
      fail: ['{"kty": "EC", "crv": "P-256", "x": "«url:43»", "d": "«url:43»"}']
      pass: ['{"kty": "EC", "crv": "P-256", "x": "«url:43»"}', '{"c": 1, "d": "«url:43»"}']
  - id: private-key-xml
    title: Private RSA key in XML
    kind: key
    severity: HIGH
    severityInTests: INFO
    cwe: CWE-321
    advice: Generate a new key, and replace its public half wherever that is trusted.
    keywords: ['/inverseq>']
    lead: '<P>[A-Za-z0-9+/=]{80,400}</P>[^\n]{200,1600}<'
    pattern: '/InverseQ><D>[A-Za-z0-9+/=]{160,800}'
    examples:
      fail:
        [
          '<RSAKeyValue><P>«b64:88»</P><Q>«b64:88»</Q><DP>«b64:88»</DP><InverseQ>«b64:88»</InverseQ><D>«b64:172»</D></RSAKeyValue>',
        ]
      pass: ['<RSAKeyValue><Modulus>«b64:172»</Modulus><Exponent>AQAB</Exponent></RSAKeyValue>']
  - id: wireguard-key
    title: WireGuard private or preshared key
    kind: key
    severity: HIGH
    severityInTests: INFO
    cwe: CWE-321
    advice: Generate a new key with `wg genkey`, and update the peers.
    keywords: [privatekey, presharedkey]
    pattern: '(?:Private|Preshared)Key {0,4}= {0,4}(?<secret>[A-Za-z0-9+/]{43}=)'
    examples:
      fail: ["[Interface]\nPrivateKey = «b64:43»="]
      pass: ["[Peer]\nPublicKey = «b64:43»="]
  - id: laravel-app-key
    title: Laravel application key
    kind: key
    severity: HIGH
    severityInTests: INFO
    cwe: CWE-321
    advice: Run `php artisan key:generate`; with this key anyone can forge the application's cookies.
    keywords: [app_key]
    pattern: 'APP_KEY["'']?(?:[=:,]| value=) ?["'']?base64:(?<secret>[A-Za-z0-9+/]{43}=)'
    examples:
      fail: ['APP_KEY=base64:«b64:43»=']
      pass: ['APP_KEY=']
  - id: rails-secret-key-base
    title: Rails secret key base
    kind: key
    severity: HIGH
    severityInTests: INFO
    cwe: CWE-321
    advice: Run `bin/rails secret` for a new one; with this key anyone can forge the application's sessions.
    keywords: [secret_key_base]
    ignoreCase: true
    pattern: '(?<!(?:development|test):\s{1,8})secret_key_base["'']? ?[=:] ?["'']?(?<secret>[0-9a-f]{64,128})'
    examples:
      fail: ["production:\n  secret_key_base: «hex:128»"]
      pass: ['secret_key_base: <%= ENV["SECRET_KEY_BASE"] %>']
  - id: rails-master-key
    title: Rails master key
    kind: key
    severity: HIGH
    severityInTests: INFO
    cwe: CWE-321
    advice: Encrypt the credentials with a new key, and change every secret that they hold.
    files: [master.key, production.key, staging.key]
    pattern: '(?<secret>[0-9a-f]{32})(?=\s|$)'
    examples:
      path: config/master.key
      fail: ['«hex:32»']
      pass: ['«zeros:32»']
  - id: aspnet-machine-key
    title: ASP.NET machine key
    kind: key
    severity: HIGH
    severityInTests: INFO
    cwe: CWE-321
    advice: Generate new keys; with these anyone can forge view state, which runs code on the server.
    keywords: [validationkey=, decryptionkey=]
    pattern: '(?:validation|decryption)Key="(?<secret>[0-9A-Fa-f]{32,256})"'
    examples:
      fail: ['<machineKey validationKey="«HEX:128»" />']
      pass: ['<machineKey validationKey="AutoGenerate,IsolateApps" />']
