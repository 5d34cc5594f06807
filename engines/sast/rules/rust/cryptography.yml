rules:
  - id: rust-weak-hash-of-secret
    languages: [rust]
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
              - pattern: Md5::new()
              - pattern: Sha1::new()
          - pattern-inside: |
              let mut $HASH = $NEW();
              ...
              $HASH.update($DATA);
          - metavariable-regex:
              metavariable: $DATA
              regex: (?i).*(passw|pwd|passcode|secret|token|credential|api_?key|signature)
      - patterns:
          - pattern-either:
              - pattern: md5::compute($DATA)
              - pattern: Md5::digest($DATA)
              - pattern: Sha1::digest($DATA)
          - metavariable-regex:
              metavariable: $DATA
              regex: (?i).*(passw|pwd|passcode|secret|token|credential|api_?key|signature)
      - patterns:
          - pattern-either:
              - pattern: md5::compute(...)
              - pattern: Md5::digest(...)
              - pattern: Sha1::digest(...)
              - pattern: Md5::new(...)
              - pattern: Sha1::new(...)
              - pattern: MessageDigest::md5(...)
          - pattern-inside: fn $FUNCTION(...) { ... }
          - metavariable-regex:
              metavariable: $FUNCTION
              regex: '.*(passw|pwd|token|sign(?!al)|encrypt|login|credential)'
    metadata:
      title: Broken hash function protects a secret
      cwe: [CWE-328]
      confidence: MEDIUM
      remediation: Use SHA-256 or better. For passwords use Argon2, scrypt or bcrypt.
      examples:
        failing:
          - |
            fn run() {
              let stored = md5::compute(password.as_bytes());
            }
          - |
            fn hash_password(text: &str) {
              let mut hash = Sha1::new();
              hash.update(text);
            }
          - |
            fn run() {
              let mut hash = Md5::new();
              hash.update(password.as_bytes());
            }
          - |
            fn run() {
              let stored = md5_hex(&password);
            }
        passing:
          - |
            fn run() {
              let etag = md5::compute(body);
            }

  - id: rust-weak-hash
    languages: [rust]
    severity: LOW
    message: >-
      MD5 and SHA-1 allow collisions. That is harmless in a cache key, and not where the hash vouches for
      data.
    patterns:
      - pattern-either:
          - pattern: md5::compute(...)
          - pattern: Md5::digest(...)
          - pattern: Sha1::digest(...)
          - pattern: Md5::new(...)
          - pattern: Sha1::new(...)
          - pattern: Md4::new(...)
          - pattern: Md5::default()
          - pattern: Sha1::default()
          - pattern: md5::Context::new()
          - pattern: MessageDigest::sha1()
          - pattern: MessageDigest::md5(...)
      - pattern-not-inside: *checksum-context
      - pattern-not-inside: *test-code
    metadata:
      title: MD5 or SHA-1 in use
      cwe: [CWE-328]
      confidence: LOW
      remediation: Use SHA-256 unless a protocol demands this hash.
      examples:
        failing:
          - |
            fn run() {
              let digest = md5::compute(body);
            }
        passing:
          - |
            fn run() {
              let digest = Sha256::digest(body);
            }
          - |
            fn run() {
              let etag = md5::compute(body);
            }

  - id: rust-fast-password-hash
    languages: [rust]
    severity: MEDIUM
    message: A fast hash or a low work factor lets stolen password hashes be guessed at great speed.
    patterns:
      - pattern-either:
          - patterns:
              - pattern-either:
                  - pattern: Sha256::digest($PASSWORD)
                  - pattern: Sha512::digest($PASSWORD)
              - metavariable-regex:
                  metavariable: $PASSWORD
                  regex: (?i)[\w.&]*passw(or)?d\b
          - patterns:
              - pattern: bcrypt::hash($PASSWORD, $COST)
              - metavariable-comparison:
                  metavariable: $COST
                  comparison: $COST < 8
      - pattern-not-inside: *test-code
    metadata:
      title: Password hashed too cheaply
      cwe: [CWE-916]
      confidence: MEDIUM
      remediation: Use Argon2id with its default parameters, or bcrypt with a cost of 10 or more.
      examples:
        failing:
          - |
            fn run() {
              let stored = Sha256::digest(password.as_bytes());
            }
          - |
            fn run() {
              bcrypt::hash(password, 4);
            }
        passing:
          - |
            fn run() {
              bcrypt::hash(password, 12);
            }

  - id: rust-weak-cipher
    languages: [rust]
    severity: HIGH
    message: >-
      DES, Triple DES, RC2, RC4 and Blowfish are too weak to keep data secret, and ECB shows which blocks
      are equal.
    pattern-either:
      - pattern-regex: ^[ \t]*(pub )?type \w+ = (ecb::Encryptor<|Ecb<|(cbc::Encryptor|Cbc)<(\w+::)*(Des|TdesEde\d|Blowfish|Rc2)\b).*
      - pattern: Des::new(...)
      - pattern: Des::new_from_slice(...)
      - pattern: TdesEde2::new(...)
      - pattern: TdesEde2::new_from_slice(...)
      - pattern: TdesEde3::new(...)
      - pattern: TdesEde3::new_from_slice(...)
      - pattern: Rc2::new(...)
      - pattern: Rc2::new_from_slice(...)
      - pattern: Rc4::new(...)
      - pattern: Rc4::new_from_slice(...)
      - pattern: Blowfish::new(...)
      - pattern: Blowfish::new_from_slice(...)
      - pattern: ecb::Encryptor::new(...)
      - pattern: ecb::Encryptor::new_from_slice(...)
      - patterns:
          - pattern: Cipher::$CIPHER()
          - metavariable-regex:
              metavariable: $CIPHER
              regex: (des_|rc4|rc2|bf_|\w+_ecb$)
    metadata:
      title: Broken cipher or mode
      cwe: [CWE-327]
      confidence: HIGH
      remediation: Use AES-GCM or ChaCha20-Poly1305.
      examples:
        failing:
          - |
            fn run() {
              let cipher = Des::new_from_slice(key);
            }
          - |
            fn run() {
              encrypt(Cipher::aes_128_ecb(), key, None, text);
            }
          - |
            type Encryptor = cbc::Encryptor<des::Des>;
        passing:
          - |
            fn run() {
              encrypt(Cipher::aes_256_gcm(), key, Some(iv), text);
            }

  - id: rust-short-key
    languages: [rust]
    severity: MEDIUM
    message: RSA and DSA keys under 2048 bits are within reach of a well-funded attacker.
    patterns:
      - patterns:
          - pattern-either:
              - pattern: RsaPrivateKey::new($RANDOM, $BITS)
              - pattern: Rsa::generate($BITS)
              - pattern: Dsa::generate($BITS)
          - metavariable-comparison:
              metavariable: $BITS
              comparison: $BITS < 2048
      - pattern-not-inside: *test-code
    metadata:
      title: Key is too short
      cwe: [CWE-326]
      confidence: HIGH
      remediation: Generate RSA keys of 2048 bits or more, or use Ed25519.
      examples:
        failing:
          - |
            fn run() {
              RsaPrivateKey::new(&mut rng, 1024);
            }
        passing:
          - |
            fn run() {
              RsaPrivateKey::new(&mut rng, 3072);
            }

  - id: rust-hardcoded-key
    languages: [rust]
    severity: HIGH
    message: >-
      The key is written in the code, so anyone who reads the code or the binary can decrypt or forge the
      data.
    patterns:
      - pattern-either:
          - patterns:
              - pattern-either:
                  - pattern: $CIPHER::new_from_slice(b"...")
                  - pattern: $CIPHER::new_from_slice("...".as_bytes())
              - metavariable-regex:
                  metavariable: $CIPHER
                  regex: (\w+::)*(Aes|X?ChaCha|Hmac)
          - pattern: Key::from_slice(b"...")
          - pattern: aes_gcm::Key::from_slice(b"...")
          - pattern: hmac::Key::new($ALGORITHM, b"...")
      - pattern-not-inside: *test-code
    metadata:
      title: Encryption key in the source
      cwe: [CWE-321]
      confidence: HIGH
      remediation: >-
        Read the key from the environment or a secret store, and replace the one that was committed.
      examples:
        failing:
          - |
            fn run() {
              Aes256Gcm::new_from_slice(b"0123456789abcdef0123456789abcdef");
            }
        passing:
          - |
            fn run() {
              Aes256Gcm::new_from_slice(&key);
            }
          - |
            #[test]
            fn encrypts() {
              Aes256Gcm::new_from_slice(b"0123456789abcdef0123456789abcdef");
            }

  - id: rust-static-nonce
    languages: [rust]
    severity: MEDIUM
    message: >-
      Every message is encrypted with the same nonce, which reveals the key stream and lets messages be
      forged.
    patterns:
      - pattern-either:
          - pattern: Nonce::from_slice(b"...")
          - pattern: Nonce::from_slice(&[0; $LENGTH])
          - pattern: Nonce::from_slice([0; $LENGTH])
          - pattern: Nonce::from(b"...")
          - pattern: Nonce::from(&[0; $LENGTH])
          - pattern: Nonce::from([0; $LENGTH])
          - pattern: Nonce::assume_unique_for_key(b"...")
          - pattern: Nonce::assume_unique_for_key(&[0; $LENGTH])
          - pattern: Nonce::assume_unique_for_key([0; $LENGTH])
          - pattern: XNonce::from_slice(b"...")
          - pattern: XNonce::from_slice(&[0; $LENGTH])
          - pattern: XNonce::from_slice([0; $LENGTH])
          - pattern: XNonce::from(b"...")
          - pattern: XNonce::from(&[0; $LENGTH])
          - pattern: XNonce::from([0; $LENGTH])
          - pattern: XNonce::assume_unique_for_key(b"...")
          - pattern: XNonce::assume_unique_for_key(&[0; $LENGTH])
          - pattern: XNonce::assume_unique_for_key([0; $LENGTH])
      - pattern-not-inside: *test-code
    metadata:
      title: Fixed nonce
      cwe: [CWE-323]
      confidence: MEDIUM
      remediation: >-
        Make a new nonce for each message with generate_nonce, and store it with the ciphertext.
      examples:
        failing:
          - |
            fn run() {
              let nonce = Nonce::from_slice(b"unique nonce");
            }
        passing:
          - |
            fn run() {
              let nonce = Aes256Gcm::generate_nonce(&mut OsRng);
            }

  - id: rust-predictable-secret
    languages: [rust]
    severity: HIGH
    message: >-
      This generator is not cryptographic or has a small seed, so a token, password or key that comes from
      it may be guessed.
    patterns:
      - pattern-either:
          - pattern: fastrand::$NEXT(...)
          - pattern: SmallRng::$CREATE(...)
          - pattern: XorShiftRng::$CREATE(...)
          - pattern: Pcg32::$CREATE(...)
          - pattern: Pcg64::$CREATE(...)
          - pattern: WyRand::$CREATE(...)
          - pattern: $GENERATOR::seed_from_u64(...)
          - patterns:
              - pattern: $RANDOM.$NEXT(...)
              - pattern-inside: |
                  let mut $RANDOM = $SEEDED;
                  ...
              - metavariable-regex:
                  metavariable: $SEEDED
                  regex: (\w+::)*((SmallRng|XorShiftRng|Pcg\w+|WyRand|fastrand::Rng)::|seed_from_u64)
              # There the generator itself is reported.
              - pattern-not-inside:
                  patterns:
                    - pattern: fn $FUNCTION(...) { ... }
                    - metavariable-regex:
                        metavariable: $FUNCTION
                        regex: *secret-name
      - pattern-either:
          - pattern-inside: fn $NAME(...) { ... }
          - pattern-inside: let $NAME = ...;
      - metavariable-regex:
          metavariable: $NAME
          regex: *secret-name
      - pattern-not-inside: *test-code
    metadata:
      title: Secret from a predictable generator
      cwe: [CWE-338]
      confidence: MEDIUM
      remediation: Use rand::rng() or OsRng.
      examples:
        failing:
          - |
            fn new_token() -> u64 {
              StdRng::seed_from_u64(now()).next_u64()
            }
          - |
            fn run() {
              let otp = fastrand::u32(0..1000000);
            }
          - |
            fn run() {
              let mut random = SmallRng::from_entropy();
              let token = random.next_u64();
            }
        passing:
          - |
            fn run() {
              let delay = fastrand::u32(0..100);
            }
