rules:
  - id: java-weak-hash
    languages: [java]
    severity: MEDIUM
    message: >-
      MD2, MD4, MD5 and SHA-1 allow collisions and are quick to brute-force, so they protect neither
      signatures nor passwords.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - patterns:
          - pattern: '"$NAME"'
          - metavariable-regex:
              metavariable: $NAME
              regex: (?i)(MD[245]|SHA-?1?)$
      - pattern-either:
          - pattern: MessageDigestAlgorithms.MD5
          - pattern: MessageDigestAlgorithms.SHA_1
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: MessageDigest.getInstance($SINK, ...)
              - pattern: java.security.MessageDigest.getInstance($SINK, ...)
              - pattern: DigestUtils.getDigest($SINK, ...)
              - pattern: new DigestUtils($SINK, ...)
          - pattern-not-inside: *checksum-context
          - focus-metavariable: $SINK
    metadata:
      title: Broken hash function
      cwe: [CWE-328]
      confidence: MEDIUM
      remediation: Use SHA-256 or better. For passwords use Argon2, bcrypt or PBKDF2.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                MessageDigest.getInstance("MD5").digest(password.getBytes());
              }
            }
          - |
            class Service {
              void run() throws Exception {
                String algorithm = "SHA-1";
                java.security.MessageDigest.getInstance(algorithm);
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                MessageDigest.getInstance("SHA-256").digest(data);
              }
            }
          - |
            class Service {
              void run() throws Exception {
                byte[] digest = MessageDigest.getInstance("MD5").digest(body);
                response.setHeader("ETag", hex(digest));
              }
            }
          - |
            class Service {
              byte[] checksum(byte[] data) throws Exception {
                return MessageDigest.getInstance("MD5").digest(data);
              }
            }

  - id: java-weak-hash-shortcut
    languages: [java]
    severity: MEDIUM
    message: This call hashes with MD5 or SHA-1, which allow collisions and are quick to brute-force.
    patterns:
      - pattern-either:
          - pattern: DigestUtils.md2Hex(...)
          - pattern: DigestUtils.md5(...)
          - pattern: DigestUtils.md5Hex(...)
          - pattern: DigestUtils.sha(...)
          - pattern: DigestUtils.shaHex(...)
          - pattern: DigestUtils.sha1(...)
          - pattern: DigestUtils.sha1Hex(...)
          - pattern: DigestUtils.md5Digest(...)
          - pattern: DigestUtils.md5DigestAsHex(...)
          - pattern: DigestUtils.getMd5Digest(...)
          - pattern: DigestUtils.getSha1Digest(...)
          - pattern: Hashing.md5()
          - pattern: Hashing.sha1()
      - pattern-not-inside: *checksum-context
    metadata:
      title: Broken hash function from a utility library
      cwe: [CWE-328]
      confidence: MEDIUM
      remediation: Use SHA-256 or better. For passwords use Argon2, bcrypt or PBKDF2.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                String stored = DigestUtils.md5Hex(password);
              }
            }
          - |
            class Service {
              void run() throws Exception {
                Hashing.sha1().hashBytes(data);
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                String etag = DigestUtils.md5Hex(body);
              }
            }

  - id: java-weak-cipher
    languages: [java]
    severity: HIGH
    message: DES, Triple DES, RC2, RC4 and Blowfish have keys or blocks too small to keep data secret.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - patterns:
          - pattern: '"$NAME"'
          - metavariable-regex:
              metavariable: $NAME
              regex: (?i)(DES|DESede|TripleDES|RC[24]|ARCFOUR|Blowfish|PBEWith\w+And(DES|DESede|TripleDES|RC[24]\w*))(/|$)
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: Cipher.getInstance($SINK, ...)
              - pattern: javax.crypto.Cipher.getInstance($SINK, ...)
              - pattern: KeyGenerator.getInstance($SINK, ...)
              - pattern: javax.crypto.KeyGenerator.getInstance($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Broken cipher
      cwe: [CWE-327]
      confidence: HIGH
      remediation: Use AES/GCM/NoPadding or ChaCha20-Poly1305 with a fresh nonce for each message.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                Cipher.getInstance("DES/CBC/PKCS5Padding");
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                Cipher.getInstance("AES/GCM/NoPadding");
              }
            }

  - id: java-ecb-mode
    languages: [java]
    severity: MEDIUM
    message: >-
      ECB, which is also what a bare "AES" selects, encrypts equal blocks alike and detects no tampering.
    patterns:
      - pattern-either:
          - pattern: Cipher.getInstance("$NAME", ...)
          - pattern: javax.crypto.Cipher.getInstance("$NAME", ...)
      - metavariable-regex:
          metavariable: $NAME
          regex: (?i)AES(_\d+)?(/ECB|$)
    metadata:
      title: AES in ECB mode
      cwe: [CWE-327]
      confidence: HIGH
      remediation: Use AES/GCM/NoPadding with a fresh nonce for each message.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                Cipher.getInstance("AES");
              }
            }
          - |
            class Service {
              void run() throws Exception {
                Cipher.getInstance("AES/ECB/PKCS5Padding");
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                Cipher.getInstance("AES/GCM/NoPadding");
              }
            }

  - id: java-rsa-without-padding
    languages: [java]
    severity: HIGH
    message: Unpadded RSA is deterministic and malleable, so messages can be guessed or altered.
    patterns:
      - pattern-either:
          - pattern: Cipher.getInstance("$NAME", ...)
          - pattern: javax.crypto.Cipher.getInstance("$NAME", ...)
      - metavariable-regex:
          metavariable: $NAME
          regex: (?i)RSA/\w+/NoPadding
    metadata:
      title: RSA without padding
      cwe: [CWE-780]
      confidence: HIGH
      remediation: Use RSA/ECB/OAEPWithSHA-256AndMGF1Padding.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                Cipher.getInstance("RSA/ECB/NoPadding");
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                Cipher.getInstance("RSA/ECB/OAEPWithSHA-256AndMGF1Padding");
              }
            }

  - id: java-weak-signature
    languages: [java]
    severity: MEDIUM
    message: A signature made with MD5 or SHA-1 also fits a colliding message.
    patterns:
      - pattern-either:
          - pattern: Signature.getInstance("$NAME", ...)
          - pattern: java.security.Signature.getInstance("$NAME", ...)
      - metavariable-regex:
          metavariable: $NAME
          regex: (?i)(MD[25]|SHA1)with
    metadata:
      title: Signature over a broken hash
      cwe: [CWE-327]
      confidence: HIGH
      remediation: Use SHA256withRSA, SHA256withECDSA or Ed25519.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                Signature.getInstance("SHA1withRSA");
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                Signature.getInstance("SHA256withRSA");
              }
            }

  - id: java-short-key
    languages: [java]
    severity: MEDIUM
    message: RSA, DSA and Diffie-Hellman keys under 2048 bits are within reach of a well-funded attacker.
    pattern-either:
      - patterns:
          - pattern: $GENERATOR.initialize($BITS, ...)
          - pattern-either:
              - pattern-inside: |
                  $GENERATOR = KeyPairGenerator.getInstance("=~/(RSA|DSA|DH|DiffieHellman)/", ...);
                  ...
              - pattern-inside: |
                  $GENERATOR = java.security.KeyPairGenerator.getInstance("=~/(RSA|DSA|DH|DiffieHellman)/", ...);
                  ...
          - metavariable-comparison:
              metavariable: $BITS
              comparison: $BITS < 2048
      - patterns:
          - pattern: new RSAKeyGenParameterSpec($BITS, ...)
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
            class Service {
              void run() throws Exception {
                KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
                generator.initialize(1024);
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
                generator.initialize(256);
              }
            }

  - id: java-static-iv
    languages: [java]
    severity: MEDIUM
    message: >-
      With a constant IV, equal messages encrypt alike, and in GCM or CTR the plaintext can be recovered.
    pattern-either:
      - pattern: new IvParameterSpec("...".getBytes(...), ...)
      - pattern: new javax.crypto.spec.IvParameterSpec("...".getBytes(...), ...)
      - pattern: new IvParameterSpec(new byte[$SIZE], ...)
      - pattern: new javax.crypto.spec.IvParameterSpec(new byte[$SIZE], ...)
      - pattern: new IvParameterSpec(new byte[] {...}, ...)
      - pattern: new javax.crypto.spec.IvParameterSpec(new byte[] {...}, ...)
      - pattern: new IvParameterSpec($DECODER.decode("..."), ...)
      - pattern: new javax.crypto.spec.IvParameterSpec($DECODER.decode("..."), ...)
      - pattern: new GCMParameterSpec($BITS, "...".getBytes(...), ...)
      - pattern: new javax.crypto.spec.GCMParameterSpec($BITS, "...".getBytes(...), ...)
      - pattern: new GCMParameterSpec($BITS, new byte[$SIZE], ...)
      - pattern: new javax.crypto.spec.GCMParameterSpec($BITS, new byte[$SIZE], ...)
      - pattern: new GCMParameterSpec($BITS, new byte[] {...}, ...)
      - pattern: new javax.crypto.spec.GCMParameterSpec($BITS, new byte[] {...}, ...)
      - pattern: new GCMParameterSpec($BITS, $DECODER.decode("..."), ...)
      - pattern: new javax.crypto.spec.GCMParameterSpec($BITS, $DECODER.decode("..."), ...)
      - patterns:
          - pattern-either:
              - pattern: new IvParameterSpec($IV)
              - pattern: new javax.crypto.spec.IvParameterSpec($IV)
              - pattern: new GCMParameterSpec($BITS, $IV)
              - pattern: new javax.crypto.spec.GCMParameterSpec($BITS, $IV)
          - pattern-either:
              - pattern-inside: |
                  byte[] $IV = "...".getBytes(...);
                  ...
              - pattern-inside: |
                  byte[] $IV = {...};
                  ...
              - pattern-inside: |
                  class $CLASS {
                    ...
                    static final byte[] $IV = "...".getBytes(...);
                    ...
                  }
              - pattern-inside: |
                  class $CLASS {
                    ...
                    static final byte[] $IV = {...};
                    ...
                  }
    metadata:
      title: Fixed initialization vector
      cwe: [CWE-329]
      confidence: HIGH
      remediation: Fill a new IV from SecureRandom for each message and store it beside the ciphertext.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                new IvParameterSpec("0123456789abcdef".getBytes());
              }
            }
          - |
            class Service {
              void run() throws Exception {
                byte[] iv = "0123456789ab".getBytes();
                new GCMParameterSpec(128, iv);
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                byte[] iv = new byte[12];
                new SecureRandom().nextBytes(iv);
                new GCMParameterSpec(128, iv);
              }
            }

  - id: java-hardcoded-key
    languages: [java]
    severity: HIGH
    message: Anyone who can read the code or the built artifact has this key.
    pattern-either:
      - pattern: new SecretKeySpec("...".getBytes(...), ...)
      - pattern: new javax.crypto.spec.SecretKeySpec("...".getBytes(...), ...)
      - pattern: new SecretKeySpec(new byte[] {...}, ...)
      - pattern: new javax.crypto.spec.SecretKeySpec(new byte[] {...}, ...)
      - pattern: new SecretKeySpec($DECODER.decode("..."), ...)
      - pattern: new javax.crypto.spec.SecretKeySpec($DECODER.decode("..."), ...)
      - pattern: new DESKeySpec("...".getBytes(...), ...)
      - pattern: new javax.crypto.spec.DESKeySpec("...".getBytes(...), ...)
      - pattern: new DESKeySpec(new byte[] {...}, ...)
      - pattern: new javax.crypto.spec.DESKeySpec(new byte[] {...}, ...)
      - pattern: new DESKeySpec($DECODER.decode("..."), ...)
      - pattern: new javax.crypto.spec.DESKeySpec($DECODER.decode("..."), ...)
      - pattern: new DESedeKeySpec("...".getBytes(...), ...)
      - pattern: new javax.crypto.spec.DESedeKeySpec("...".getBytes(...), ...)
      - pattern: new DESedeKeySpec(new byte[] {...}, ...)
      - pattern: new javax.crypto.spec.DESedeKeySpec(new byte[] {...}, ...)
      - pattern: new DESedeKeySpec($DECODER.decode("..."), ...)
      - pattern: new javax.crypto.spec.DESedeKeySpec($DECODER.decode("..."), ...)
      - pattern: new PBEKeySpec("...".toCharArray(), ...)
      - pattern: new javax.crypto.spec.PBEKeySpec("...".toCharArray(), ...)
      - patterns:
          - pattern-either:
              - pattern: new SecretKeySpec($KEY, ...)
              - pattern: new javax.crypto.spec.SecretKeySpec($KEY, ...)
          - pattern-either:
              - pattern-inside: |
                  byte[] $KEY = "...".getBytes(...);
                  ...
              - pattern-inside: |
                  byte[] $KEY = {...};
                  ...
              - pattern-inside: |
                  class $CLASS {
                    ...
                    static final byte[] $KEY = "...".getBytes(...);
                    ...
                  }
              - pattern-inside: |
                  class $CLASS {
                    ...
                    static final byte[] $KEY = {...};
                    ...
                  }
    metadata:
      title: Encryption key is written in the code
      cwe: [CWE-321]
      confidence: HIGH
      remediation: Load the key from a key store or a secret manager, and replace this one.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                new SecretKeySpec("0123456789abcdef".getBytes(), "AES");
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                new SecretKeySpec(vault.read("key"), "AES");
              }
            }

  - id: java-weak-password-storage
    languages: [java]
    severity: HIGH
    message: Passwords are kept as plain text or under a cheap hash, so a leaked table gives them away.
    pattern-either:
      - pattern: NoOpPasswordEncoder.getInstance()
      - pattern: new Md4PasswordEncoder(...)
      - pattern: new Md5PasswordEncoder(...)
      - pattern: new ShaPasswordEncoder(...)
      - pattern: new LdapShaPasswordEncoder(...)
      - pattern: new MessageDigestPasswordEncoder(...)
      - pattern: new StandardPasswordEncoder(...)
      - patterns:
          - pattern-either:
              - pattern: new PBEKeySpec($PASSWORD, $SALT, $ROUNDS, ...)
              - pattern: new javax.crypto.spec.PBEKeySpec($PASSWORD, $SALT, $ROUNDS, ...)
          - metavariable-comparison:
              metavariable: $ROUNDS
              comparison: $ROUNDS < 10000
    metadata:
      title: Passwords are stored in a form that is quick to crack
      cwe: [CWE-916]
      confidence: HIGH
      remediation: >-
        Use BCryptPasswordEncoder, Argon2PasswordEncoder, or PBKDF2 with several hundred thousand
        iterations.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                PasswordEncoder encoder = NoOpPasswordEncoder.getInstance();
              }
            }
          - |
            class Service {
              void run() throws Exception {
                new PBEKeySpec(password, salt, 1000, 256);
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                PasswordEncoder encoder = new BCryptPasswordEncoder();
              }
            }

  - id: java-predictable-secret
    languages: [java]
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
      remediation: Use java.security.SecureRandom.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                String token = Long.toHexString(new Random().nextLong());
              }
            }
          - |
            class App {
              private static final Random RANDOM = new Random();
              void issue() {
                String token = RandomStringUtils.random(32, 0, 0, true, true, null, RANDOM);
              }
            }
          - |
            class Service {
              String newPassword() {
                return RandomStringUtils.randomAlphanumeric(12);
              }
            }
          - |
            class Service {
              void run() throws Exception {
                double drawn = Math.random();
                String resetCode = Double.toString(drawn);
              }
            }
          - |
            class Service {
              void run() throws Exception {
                new Random().nextBytes(bytes);
                String sessionKey = encode(bytes);
              }
            }
        passing:
          - |
            class App {
              void issue() {
                String token = RandomStringUtils.random(32, 0, 0, true, true, null, new SecureRandom());
              }
            }
          - |
            class Service {
              void run() throws Exception {
                Random random = new SecureRandom();
                long token = random.nextLong();
              }
            }
          - |
            class App {
              private static final SecureRandom RANDOM = new SecureRandom();
              void issue() {
                String token = RandomStringUtils.random(32, 0, 0, true, true, null, RANDOM);
              }
            }
          - |
            class Service {
              long newToken(Random supplied) {
                return supplied.nextLong();
              }
            }
          - |
            class Service {
              void run() throws Exception {
                long delay = new Random().nextInt(500);
              }
            }

  - id: java-predictable-random
    languages: [java]
    severity: LOW
    message: >-
      This generator's output can be predicted. That matters only if the value must be hard to guess.
    patterns:
      - *predictable-random
      - pattern-not-inside: *security-context
    metadata:
      title: Predictable random numbers
      cwe: [CWE-330]
      confidence: LOW
      remediation: Use java.security.SecureRandom where the value protects anything.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                int winner = new Random().nextInt(tickets);
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                int winner = new SecureRandom().nextInt(tickets);
              }
            }

  - id: java-fixed-random-seed
    languages: [java]
    severity: MEDIUM
    message: >-
      With some providers a seed given up front replaces the system's entropy, so the output can be
      reproduced.
    pattern-either:
      - pattern: new SecureRandom("...".getBytes(...))
      - pattern: new java.security.SecureRandom("...".getBytes(...))
      - patterns:
          - pattern-either:
              - pattern: (SecureRandom $RANDOM).setSeed($SEED)
              - pattern: (java.security.SecureRandom $RANDOM).setSeed($SEED)
          - metavariable-regex:
              metavariable: $SEED
              regex: (\d|"|System\.currentTimeMillis)
    metadata:
      title: SecureRandom with a guessable seed
      cwe: [CWE-337]
      confidence: HIGH
      remediation: Let SecureRandom seed itself.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                SecureRandom random = SecureRandom.getInstance("SHA1PRNG");
                random.setSeed(42L);
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                SecureRandom random = new SecureRandom();
              }
            }
