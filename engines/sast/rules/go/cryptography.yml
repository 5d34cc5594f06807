rules:
  - id: go-weak-hash-of-secret
    languages: [go]
    severity: MEDIUM
    message: >-
      MD5 and SHA-1 allow collisions and are quick to brute-force, so they protect neither signatures nor
      passwords.
    pattern-either:
      - patterns:
          - pattern: $WRAPPER($DATA)
          - metavariable-regex:
              metavariable: $WRAPPER
              regex: (?i)(\w+[.:]+)?\w*(md5|sha1)\w*$
          - metavariable-regex:
              metavariable: $DATA
              regex: (?i).*(passw|pwd|passcode|pass\b)
      - patterns:
          - pattern-either:
              - pattern: md5.Sum($DATA)
              - pattern: sha1.Sum($DATA)
          - metavariable-regex:
              metavariable: $DATA
              regex: (?i).*(passw|pwd|passcode|secret|token|credential|api_?key|signature|otp)
      - patterns:
          - pattern-either:
              - pattern: md5.New()
              - pattern: sha1.New()
              - pattern: md4.New()
          - pattern-either:
              - pattern-inside: |
                  $HASH := md5.New()
                  ...
                  $HASH.Write($DATA)
              - pattern-inside: |
                  $HASH := md5.New()
                  ...
                  io.WriteString($HASH, $DATA)
              - pattern-inside: |
                  $HASH := sha1.New()
                  ...
                  $HASH.Write($DATA)
              - pattern-inside: |
                  $HASH := sha1.New()
                  ...
                  io.WriteString($HASH, $DATA)
              - pattern-inside: |
                  $HASH := md4.New()
                  ...
                  $HASH.Write($DATA)
              - pattern-inside: |
                  $HASH := md4.New()
                  ...
                  io.WriteString($HASH, $DATA)
          - metavariable-regex:
              metavariable: $DATA
              regex: (?i).*(passw|pwd|passcode|secret|token|credential|api_?key|signature|otp)
      - patterns:
          - pattern-either:
              - pattern: md5.New(...)
              - pattern: md5.Sum(...)
              - pattern: sha1.New(...)
              - pattern: sha1.Sum(...)
              - pattern: md4.New(...)
              - pattern: md4.Sum(...)
          - pattern-inside: |
              func $FUNCTION(...) {
                ...
              }
          - metavariable-regex:
              metavariable: $FUNCTION
              regex: (?i).*(passw|pwd|token|sign(?!al)|encrypt|login|credential)
    metadata:
      title: Broken hash function protects a secret
      cwe: [CWE-328]
      confidence: MEDIUM
      remediation: Use SHA-256 or better. For passwords use bcrypt, scrypt or Argon2.
      examples:
        failing:
          - |
            package app

            func run() {
              stored := md5.Sum([]byte(password))
            }
          - |
            package app

            func hashPassword(text string) []byte {
              hash := sha1.New()
              hash.Write([]byte(text))
              return hash.Sum(nil)
            }
          - |
            package app

            func run() {
              stored := digests.MD5Hex(password)
            }
        passing:
          - |
            package app

            func run() {
              etag := md5.Sum(body)
            }

  - id: go-weak-hash
    languages: [go]
    severity: LOW
    message: >-
      MD5 and SHA-1 allow collisions. That is harmless in a cache key, and not where the hash vouches for
      data.
    patterns:
      - pattern-either:
          - pattern: md5.New(...)
          - pattern: md5.Sum(...)
          - pattern: sha1.New(...)
          - pattern: sha1.Sum(...)
          - pattern: md4.New(...)
          - pattern: md4.Sum(...)
      - pattern-not-inside: *checksum-context
    metadata:
      title: MD5 or SHA-1 in use
      cwe: [CWE-328]
      confidence: LOW
      remediation: Use SHA-256 unless a protocol demands this hash.
      examples:
        failing:
          - |
            package app

            func run() {
              digest := md5.Sum(body)
            }
        passing:
          - |
            package app

            func run() {
              digest := sha256.Sum256(body)
            }
          - |
            package app

            func cacheKey(body []byte) [16]byte {
              return md5.Sum(body)
            }

  - id: go-fast-password-hash
    languages: [go]
    severity: MEDIUM
    message: A fast hash or a low work factor lets stolen password hashes be guessed at great speed.
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: sha256.Sum256([]byte($PASSWORD))
              - pattern: sha512.Sum512([]byte($PASSWORD))
          - metavariable-regex:
              metavariable: $PASSWORD
              regex: (?i)[\w. +]*passw(or)?d\b
          - pattern-not-inside: |
              func $FUNCTION(...) {
                ...
                subtle.ConstantTimeCompare(...)
                ...
              }
      - pattern: bcrypt.GenerateFromPassword($PASSWORD, bcrypt.MinCost)
      - patterns:
          - pattern: bcrypt.GenerateFromPassword($PASSWORD, $COST)
          - metavariable-comparison:
              metavariable: $COST
              comparison: $COST >= 4 and $COST < 8
      - patterns:
          - pattern: pbkdf2.Key($PASSWORD, $SALT, $ROUNDS, $LENGTH, $HASH)
          - metavariable-comparison:
              metavariable: $ROUNDS
              comparison: $ROUNDS < 10000
    metadata:
      title: Password hashed too cheaply
      cwe: [CWE-916]
      confidence: MEDIUM
      remediation: Use bcrypt with a cost of 10 or more, Argon2id, or PBKDF2 with 600,000 iterations.
      examples:
        failing:
          - |
            package app

            func run() {
              stored := sha256.Sum256([]byte(password))
            }
          - |
            package app

            func run() {
              pbkdf2.Key(password, salt, 1000, 32, sha256.New)
            }
        passing:
          - |
            package app

            func run() {
              bcrypt.GenerateFromPassword(password, 12)
            }

  - id: go-weak-cipher
    languages: [go]
    severity: HIGH
    message: DES, Triple DES, RC4, Blowfish and TEA have keys or blocks too small to keep data secret.
    pattern-either:
      - pattern: des.NewCipher(...)
      - pattern: rc4.NewCipher(...)
      - pattern: blowfish.NewCipher(...)
      - pattern: tea.NewCipher(...)
      - pattern: xtea.NewCipher(...)
      - pattern: cast5.NewCipher(...)
      - pattern: des.NewTripleDESCipher(...)
    metadata:
      title: Broken cipher
      cwe: [CWE-327]
      confidence: HIGH
      remediation: Use AES with cipher.NewGCM, or chacha20poly1305.
      examples:
        failing:
          - |
            package app

            func run() {
              block, err := des.NewCipher(key)
            }
        passing:
          - |
            package app

            func run() {
              block, err := aes.NewCipher(key)
            }

  - id: go-short-key
    languages: [go]
    severity: MEDIUM
    message: RSA and DSA keys under 2048 bits are within reach of a well-funded attacker.
    pattern-either:
      - patterns:
          - pattern: rsa.GenerateKey($RANDOM, $BITS)
          - metavariable-comparison:
              metavariable: $BITS
              comparison: $BITS < 2048
      - pattern: dsa.GenerateParameters(..., dsa.L1024N160)
    metadata:
      title: Key is too short
      cwe: [CWE-326]
      confidence: HIGH
      remediation: Generate RSA keys of 2048 bits or more, or use Ed25519.
      examples:
        failing:
          - |
            package app

            func run() {
              rsa.GenerateKey(rand.Reader, 1024)
            }
        passing:
          - |
            package app

            func run() {
              rsa.GenerateKey(rand.Reader, 3072)
            }

  - id: go-hardcoded-key
    languages: [go]
    severity: HIGH
    message: >-
      The key is written in the code, so anyone who reads the code or the binary can decrypt or forge the
      data.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - patterns:
          - pattern: '[]byte("...")'
          - pattern-not: '[]byte("")'
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: aes.NewCipher($SINK)
              - pattern: chacha20poly1305.New($SINK)
              - pattern: chacha20poly1305.NewX($SINK)
              - pattern: hmac.New($HASH, $SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Encryption key in the source
      cwe: [CWE-321]
      confidence: HIGH
      remediation: >-
        Read the key from the environment or a secret store, and replace the one that was committed.
      examples:
        failing:
          - |
            package app

            func run() {
              key := []byte("0123456789abcdef")
              aes.NewCipher(key)
            }
        passing:
          - |
            package app

            func run() {
              aes.NewCipher([]byte(os.Getenv("DATA_KEY")))
            }

  - id: go-static-iv
    languages: [go]
    severity: MEDIUM
    message: >-
      Every message is encrypted with the same IV or nonce, which reveals equal texts and, in GCM and CTR,
      the key stream.
    pattern-either:
      - pattern: cipher.NewCBCEncrypter($BLOCK, []byte("..."))
      - pattern: cipher.NewCBCEncrypter($BLOCK, make([]byte, ...))
      - pattern: cipher.NewCFBEncrypter($BLOCK, []byte("..."))
      - pattern: cipher.NewCFBEncrypter($BLOCK, make([]byte, ...))
      - pattern: cipher.NewCTR($BLOCK, []byte("..."))
      - pattern: cipher.NewCTR($BLOCK, make([]byte, ...))
      - pattern: cipher.NewOFB($BLOCK, []byte("..."))
      - pattern: cipher.NewOFB($BLOCK, make([]byte, ...))
      - pattern: $AEAD.Seal($TARGET, []byte("..."), $TEXT, $EXTRA)
      - pattern: $AEAD.Seal($TARGET, make([]byte, ...), $TEXT, $EXTRA)
      - patterns:
          - pattern-either:
              - pattern: cipher.NewCBCEncrypter($BLOCK, $IV)
              - pattern: cipher.NewCFBEncrypter($BLOCK, $IV)
              - pattern: cipher.NewCTR($BLOCK, $IV)
              - pattern: cipher.NewOFB($BLOCK, $IV)
              - pattern: $AEAD.Seal($TARGET, $IV, $TEXT, $EXTRA)
          - pattern-either:
              - pattern-inside: |
                  $IV := []byte("...")
                  ...
              - pattern-inside: |
                  $IV := make([]byte, ...)
                  ...
          - pattern-inside: *fills-nothing
    metadata:
      title: Fixed IV or nonce
      cwe: [CWE-329, CWE-323]
      confidence: MEDIUM
      remediation: Fill a new IV from crypto/rand for each message and store it with the ciphertext.
      examples:
        failing:
          - |
            package app

            func run() {
              cipher.NewCBCEncrypter(block, []byte("0000000000000000"))
            }
          - |
            package app

            func run() {
              nonce := make([]byte, aead.NonceSize())
              aead.Seal(nil, nonce, text, nil)
            }
        passing:
          - |
            package app

            func run() {
              nonce := make([]byte, aead.NonceSize())
              if _, err := io.ReadFull(rand.Reader, nonce); err != nil {
                return
              }
              aead.Seal(nil, nonce, text, nil)
            }

  - id: go-predictable-secret
    languages: [go]
    severity: HIGH
    message: >-
      math/rand is not made to resist prediction, so a token, password or key that comes from it may be
      guessed.
    patterns:
      - *predictable-random
      - pattern-either:
          - pattern-inside: |
              import "math/rand"
              ...
          - pattern-inside: |
              import "math/rand/v2"
              ...
      - pattern-either:
          - pattern-inside: |
              func $NAME(...) {
                ...
              }
          - pattern-inside: $NAME := ...
          - pattern-inside: $NAME = ...
          - pattern-inside: $READER.Read($NAME)
      - metavariable-regex:
          metavariable: $NAME
          regex: (?i)iv$|.*(token|secret|passw|passcode|nonce|salt|otp(?![a-z]*ut)|session_?(id|key)|api_?key|csrf|xsrf|captcha|(verif[a-z]*|reset|auth|activation|confirm[a-z]*|security|sms|invite|access)_?(code|key)|(generate|create|new|random|encryption|private|aes)_?(key|pin|iv)(?-i:(?![a-z])))
      - metavariable-regex:
          metavariable: $NAME
          regex: (?is)(?!(verify|check|validate|compare|.*(jitter|delay|backoff|expir|bucket|ttl|interval|loop|renew)))
    metadata:
      title: Secret from a predictable generator
      cwe: [CWE-338]
      confidence: MEDIUM
      remediation: Use crypto/rand, for example rand.Text or rand.Read.
      examples:
        failing:
          - |
            package app

            import "math/rand"

            func newResetToken() string {
              return fmt.Sprint(rand.Int63())
            }
          - |
            package app

            import "math/rand"

            func run() {
              otp := rand.Intn(1000000)
            }
          - |
            package app

            import "math/rand"

            func newSessionID(id []byte) {
              rand.Read(id)
            }
          - |
            package app

            import "math/rand"

            func run(salt []byte) {
              generator := rand.New(rand.NewSource(seed))
              generator.Read(salt)
            }
        passing:
          - |
            package app

            import crand "crypto/rand"
            import "math/rand"

            func newSessionID(id []byte) {
              crand.Read(id)
            }
          - |
            package app

            import "crypto/rand"
            import mrand "math/rand"

            func newSessionID(id []byte) {
              rand.Read(id)
            }
          - |
            package app

            import "math/rand"

            func verifyPassword() {
              time.Sleep(time.Duration(rand.Intn(100)))
            }
          - |
            package app

            import "math/rand"

            func run() {
              delay := rand.Intn(100)
            }
          - |
            package app

            import "crypto/rand"

            func newResetToken() {
              rand.Int(rand.Reader, limit)
            }

  - id: go-predictable-key-generation
    languages: [go]
    severity: HIGH
    message: The key is derived from a seeded generator, so anyone who guesses the seed gets the key.
    pattern-either:
      - patterns:
          - pattern: rand.Read($KEY)
          - metavariable-regex:
              metavariable: $KEY
              regex: (?i)\w*key\b
          - pattern-inside: |
              import "math/rand"
              ...
          - pattern-not-inside: |
              import "crypto/rand"
              ...
      - pattern: rsa.GenerateKey(..., rand.New(...), ...)
      - pattern: ecdsa.GenerateKey(..., rand.New(...), ...)
      - pattern: ed25519.GenerateKey(..., rand.New(...), ...)
      - patterns:
          - pattern-either:
              - pattern: rsa.GenerateKey(..., $RANDOM, ...)
              - pattern: ecdsa.GenerateKey(..., $RANDOM, ...)
              - pattern: ed25519.GenerateKey(..., $RANDOM, ...)
          - pattern-inside: |
              $RANDOM := rand.New(...)
              ...
    metadata:
      title: Key generated from math/rand
      cwe: [CWE-338]
      confidence: HIGH
      remediation: Pass crypto/rand's Reader.
      examples:
        failing:
          - |
            package app

            func run() {
              rsa.GenerateKey(rand.New(rand.NewSource(1)), 2048)
            }
          - |
            package app

            import "math/rand"

            func run(key []byte) {
              rand.Read(key)
            }
        passing:
          - |
            package app

            func run() {
              rsa.GenerateKey(rand.Reader, 2048)
            }
