rules:
  - id: csharp-weak-hash
    languages: [csharp]
    severity: MEDIUM
    message: >-
      MD5 and SHA-1 allow collisions and are quick to brute-force, so they protect neither signatures nor
      passwords.
    paths:
      exclude:
        - '*Cache*'
    patterns:
      - pattern-either:
          - pattern: System.Security.Cryptography.MD5.Create(...)
          - pattern: System.Security.Cryptography.MD5.HashData(...)
          - pattern: System.Security.Cryptography.SHA1.Create(...)
          - pattern: System.Security.Cryptography.SHA1.HashData(...)
          - pattern: MD5.Create(...)
          - pattern: MD5.HashData(...)
          - pattern: SHA1.Create(...)
          - pattern: SHA1.HashData(...)
          - pattern: new MD5CryptoServiceProvider()
          - pattern: new SHA1CryptoServiceProvider()
          - pattern: new SHA1Managed()
          - pattern: new MD5Cng()
          - pattern: new SHA1Cng()
          - pattern: HashAlgorithm.Create("=~/(MD5|SHA1?)$/")
      - pattern-not-inside: *checksum-context
    metadata:
      title: Broken hash function
      cwe: [CWE-328]
      confidence: MEDIUM
      remediation: Use SHA-256 or better. For passwords use PasswordHasher or Rfc2898DeriveBytes.Pbkdf2.
      examples:
        failing:
          - |
            class Service
            {
                void Run()
                {
                    var digest = MD5.Create().ComputeHash(bytes);
                }
            }
        passing:
          - |
            class Service
            {
                void Run()
                {
                    var digest = SHA256.HashData(bytes);
                }
            }
          - |
            class Service
            {
                void Run()
                {
                    var id = new Guid(MD5.HashData(bytes));
                }
            }
          - |
            class Service
            {
                void Run()
                {
                    var etag = MD5.HashData(bytes);
                }
            }

  - id: csharp-weak-cipher
    languages: [csharp]
    severity: HIGH
    message: DES, Triple DES and RC2 have keys or blocks too small to keep data secret.
    pattern-either:
      - pattern: DES.Create(...)
      - pattern: TripleDES.Create(...)
      - pattern: RC2.Create(...)
      - pattern: new DESCryptoServiceProvider()
      - pattern: new TripleDESCryptoServiceProvider()
      - pattern: new RC2CryptoServiceProvider()
    metadata:
      title: Broken cipher
      cwe: [CWE-327]
      confidence: HIGH
      remediation: Use AesGcm with a fresh nonce for each message.
      examples:
        failing:
          - |
            class Service
            {
                void Run()
                {
                    var cipher = TripleDES.Create();
                }
            }
        passing:
          - |
            class Service
            {
                void Run()
                {
                    var cipher = Aes.Create();
                }
            }

  - id: csharp-ecb-mode
    languages: [csharp]
    severity: MEDIUM
    message: ECB encrypts equal blocks alike and detects no tampering.
    pattern-either:
      - pattern: CipherMode.ECB
      - pattern: $CIPHER.EncryptEcb(...)
    metadata:
      title: Cipher in ECB mode
      cwe: [CWE-327]
      confidence: HIGH
      remediation: Use AesGcm with a fresh nonce for each message.
      examples:
        failing:
          - |
            class Service
            {
                void Run()
                {
                    aes.Mode = CipherMode.ECB;
                }
            }
        passing:
          - |
            class Service
            {
                void Run()
                {
                    aes.Mode = CipherMode.CBC;
                }
            }

  - id: csharp-static-iv
    languages: [csharp]
    severity: MEDIUM
    message: With a constant IV, equal messages encrypt alike.
    pattern-either:
      - pattern: $CIPHER.IV = Encoding.$CHARSET.GetBytes("...")
      - pattern: $CIPHER.IV = new byte[16]
      - pattern: $CIPHER.IV = Convert.FromBase64String("...")
      - pattern: $CIPHER.IV = new byte[] { ... }
      - pattern: $CIPHER.CreateEncryptor($KEY, Encoding.$CHARSET.GetBytes("..."))
      - pattern: $CIPHER.CreateEncryptor($KEY, new byte[16])
      - pattern: $CIPHER.CreateEncryptor($KEY, Convert.FromBase64String("..."))
      - pattern: $CIPHER.CreateEncryptor($KEY, new byte[] { ... })
    metadata:
      title: Fixed initialization vector
      cwe: [CWE-329]
      confidence: HIGH
      remediation: Call GenerateIV for each message and store the IV beside the ciphertext.
      examples:
        failing:
          - |
            class Service
            {
                void Run()
                {
                    aes.IV = Encoding.UTF8.GetBytes("0123456789abcdef");
                }
            }
        passing:
          - |
            class Service
            {
                void Run()
                {
                    aes.IV = RandomNumberGenerator.GetBytes(16);
                }
            }

  - id: csharp-hardcoded-key
    languages: [csharp]
    severity: HIGH
    message: Anyone who can read the code or the built assembly has this key.
    pattern-either:
      - pattern: $CIPHER.Key = Encoding.$CHARSET.GetBytes("...")
      - pattern: $CIPHER.Key = Convert.FromBase64String("...")
      - pattern: $CIPHER.Key = new byte[] { ... }
      - pattern: new SymmetricSecurityKey(Encoding.$CHARSET.GetBytes("..."), ...)
      - pattern: new SymmetricSecurityKey(Convert.FromBase64String("..."), ...)
      - pattern: new SymmetricSecurityKey(new byte[] { ... }, ...)
      - pattern: new HMACSHA256(Encoding.$CHARSET.GetBytes("..."), ...)
      - pattern: new HMACSHA256(Convert.FromBase64String("..."), ...)
      - pattern: new HMACSHA256(new byte[] { ... }, ...)
      - pattern: new HMACSHA512(Encoding.$CHARSET.GetBytes("..."), ...)
      - pattern: new HMACSHA512(Convert.FromBase64String("..."), ...)
      - pattern: new HMACSHA512(new byte[] { ... }, ...)
      - pattern: new AesGcm(Encoding.$CHARSET.GetBytes("..."), ...)
      - pattern: new AesGcm(Convert.FromBase64String("..."), ...)
      - pattern: new AesGcm(new byte[] { ... }, ...)
      - patterns:
          - pattern-either:
              - pattern: new SymmetricSecurityKey($KEY)
              - pattern: $CIPHER.Key = $KEY
          - pattern-inside: |
              var $KEY = Encoding.$CHARSET.GetBytes("...");
              ...
    metadata:
      title: Cryptographic key is written in the code
      cwe: [CWE-321]
      confidence: HIGH
      remediation: Load the key from a secret store, and replace this one.
      examples:
        failing:
          - |
            class Service
            {
                void Run()
                {
                    var key = new SymmetricSecurityKey(Encoding.UTF8.GetBytes("change-me"));
                }
            }
        passing:
          - |
            class Service
            {
                void Run()
                {
                    var key = new SymmetricSecurityKey(Encoding.UTF8.GetBytes(configuration["Jwt:Key"]));
                }
            }

  - id: csharp-short-key
    languages: [csharp]
    severity: MEDIUM
    message: RSA and DSA keys under 2048 bits are within reach of a well-funded attacker.
    patterns:
      - pattern-either:
          - pattern: RSA.Create($BITS)
          - pattern: DSA.Create($BITS)
          - pattern: new RSACryptoServiceProvider($BITS)
          - pattern: new DSACryptoServiceProvider($BITS)
          - pattern: new RSACng($BITS)
      - metavariable-comparison:
          metavariable: $BITS
          comparison: $BITS < 2048
    metadata:
      title: Key is too short
      cwe: [CWE-326]
      confidence: HIGH
      remediation: Generate at least 2048 bits, or use an elliptic-curve key.
      examples:
        failing:
          - |
            class Service
            {
                void Run()
                {
                    var rsa = RSA.Create(1024);
                }
            }
        passing:
          - |
            class Service
            {
                void Run()
                {
                    var rsa = RSA.Create(3072);
                }
            }

  - id: csharp-weak-password-storage
    languages: [csharp]
    severity: HIGH
    message: >-
      With so few iterations, 1,000 by default, passwords in a leaked table can be guessed at speed.
    pattern-either:
      - pattern: new Rfc2898DeriveBytes($PASSWORD, $SALT)
      - patterns:
          - pattern-either:
              - pattern: new Rfc2898DeriveBytes($PASSWORD, $SALT, $ROUNDS, ...)
              - pattern: Rfc2898DeriveBytes.Pbkdf2($PASSWORD, $SALT, $ROUNDS, ...)
          - metavariable-comparison:
              metavariable: $ROUNDS
              comparison: $ROUNDS < 10000
      - pattern: new PasswordDeriveBytes(...)
    metadata:
      title: Password is hashed too cheaply
      cwe: [CWE-916]
      confidence: MEDIUM
      remediation: Use several hundred thousand iterations of PBKDF2 with SHA-256.
      examples:
        failing:
          - |
            class Service
            {
                void Run()
                {
                    var derived = new Rfc2898DeriveBytes(password, salt, 1000);
                }
            }
        passing:
          - |
            class Service
            {
                void Run()
                {
                    var derived = new Rfc2898DeriveBytes(password, salt, 600000, HashAlgorithmName.SHA256);
                }
            }

  - id: csharp-predictable-secret
    languages: [csharp]
    severity: HIGH
    message: >-
      A value that serves as a credential comes from a generator whose next output can be computed from
      earlier ones.
    patterns:
      - *predictable-random
      - *security-context
    metadata:
      title: Secret made from predictable random numbers
      cwe: [CWE-330, CWE-338]
      confidence: MEDIUM
      remediation: Use RandomNumberGenerator.
      examples:
        failing:
          - |
            class Service
            {
                void Run()
                {
                    var resetCode = new Random().Next(100000, 999999);
                }
            }
        passing:
          - |
            class Service
            {
                void Run()
                {
                    var delay = new Random().Next(500);
                }
            }

  - id: csharp-tls-verification-disabled
    languages: [csharp]
    severity: HIGH
    message: Every certificate is accepted, so anyone on the network path can read and change the traffic.
    patterns:
      - pattern-either:
          - patterns:
              - pattern-either:
                  - pattern: $HANDLER.ServerCertificateValidationCallback = $CALLBACK
                  - pattern: $HANDLER.ServerCertificateValidationCallback += $CALLBACK
                  - pattern: $HANDLER.ServerCertificateCustomValidationCallback = $CALLBACK
                  - pattern: $HANDLER.ServerCertificateCustomValidationCallback += $CALLBACK
                  - pattern: $HANDLER.RemoteCertificateValidationCallback = $CALLBACK
                  - pattern: $HANDLER.RemoteCertificateValidationCallback += $CALLBACK
                  - pattern: new $HANDLER { ..., ServerCertificateCustomValidationCallback = $CALLBACK, ... }
                  - pattern: new $HANDLER { ..., RemoteCertificateValidationCallback = $CALLBACK, ... }
              - metavariable-regex:
                  metavariable: $CALLBACK
                  regex: (?s)[^{]*(=>\s*true|\{\s*return true;\s*\})$
          - pattern: HttpClientHandler.DangerousAcceptAnyServerCertificateValidator
      - pattern-not-inside: *opted-out
    metadata:
      title: TLS certificates are not checked
      cwe: [CWE-295]
      confidence: HIGH
      remediation: >-
        Remove the callback. For a private authority, add its certificate to a custom trust store.
      examples:
        failing:
          - |
            class Service
            {
                void Run()
                {
                    ServicePointManager.ServerCertificateValidationCallback += (sender, certificate, chain, errors) => true;
                }
            }
          - |
            class Service
            {
                void Run()
                {
                    var handler = new HttpClientHandler { ServerCertificateCustomValidationCallback = (a, b, c, d) => true };
                }
            }
        passing:
          - |
            class Service
            {
                void Run()
                {
                    handler.ServerCertificateCustomValidationCallback = (a, b, c, errors) => errors == SslPolicyErrors.None;
                }
            }

  - id: csharp-old-tls-version
    languages: [csharp]
    severity: MEDIUM
    message: SSL, TLS 1.0 and TLS 1.1 have known attacks.
    pattern-either:
      - pattern: SecurityProtocolType.Ssl3
      - pattern: SecurityProtocolType.Tls
      - pattern: SecurityProtocolType.Tls11
      - pattern: SslProtocols.Ssl3
      - pattern: SslProtocols.Tls
      - pattern: SslProtocols.Tls11
    metadata:
      title: Obsolete TLS version
      cwe: [CWE-326]
      confidence: HIGH
      remediation: >-
        Let the operating system choose, with SslProtocols.None or SecurityProtocolType.SystemDefault.
      examples:
        failing:
          - |
            class Service
            {
                void Run()
                {
                    ServicePointManager.SecurityProtocol = SecurityProtocolType.Tls11;
                }
            }
        passing:
          - |
            class Service
            {
                void Run()
                {
                    ServicePointManager.SecurityProtocol = SecurityProtocolType.Tls12;
                }
            }
