rules:
  - id: js-weak-hash
    languages: [javascript, typescript]
    severity: MEDIUM
    message: >-
      MD4, MD5 and SHA-1 allow collisions and are quick to brute-force, so they protect neither signatures
      nor passwords.
    paths:
      exclude:
        - '*cache*'
        - '*Cache*'
    patterns:
      - pattern-either:
          - patterns:
              - pattern-either:
                  - pattern: $CRYPTO.createHash("$NAME", ...)
                  - pattern: createHash("$NAME", ...)
                  - pattern: crypto.hash("$NAME", ...)
                  - pattern: $CRYPTO.subtle.digest("$NAME", ...)
              - metavariable-regex:
                  metavariable: $NAME
                  regex: (?i)(md[45]|sha-?1)$
          - pattern: CryptoJS.MD5(...)
          - pattern: CryptoJS.SHA1(...)
          - patterns:
              - pattern-either:
                  - pattern: md5($SECRET)
                  - pattern: sha1($SECRET)
              - metavariable-regex:
                  metavariable: $SECRET
                  regex: (?i).*(passw|secret|token)
      - pattern-not-inside: *checksum-context
    metadata:
      title: Broken hash function
      cwe: [CWE-328]
      confidence: MEDIUM
      remediation: Use SHA-256 or better. For passwords use scrypt, bcrypt or Argon2.
      examples:
        failing:
          - |
            async function run(input) {
              return crypto.createHash('md5').update(input).digest('hex');
            }
          - |
            async function run(input) {
              return CryptoJS.SHA1(input);
            }
        passing:
          - |
            async function run(input) {
              return crypto.createHash('sha256').update(input).digest('hex');
            }
          - |
            async function run(input) {
              res.setHeader('ETag', crypto.createHash('md5').update(input).digest('hex'));
            }
          - |
            async function run(input) {
              const text = fs.readFileSync(input);
              return crypto.createHash('md5').update(text).digest('hex');
            }
          - |
            async function run(input) {
              const etag = crypto.createHash('md5').update(input).digest('hex');
            }

  - id: js-weak-password-storage
    languages: [javascript, typescript]
    severity: HIGH
    message: This hash is quick to compute, so passwords in a leaked table can be guessed at speed.
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $CRYPTO.createHash("=~/sha(256|384|512)/").update($PASSWORD)
              - pattern: createHash("=~/sha(256|384|512)/").update($PASSWORD)
          - metavariable-regex:
              metavariable: $PASSWORD
              regex: (?i)[\w.+ ]*password$
      - patterns:
          - pattern-either:
              - pattern: $CRYPTO.pbkdf2($PASSWORD, $SALT, $ROUNDS, ...)
              - pattern: $CRYPTO.pbkdf2Sync($PASSWORD, $SALT, $ROUNDS, ...)
              - pattern: pbkdf2($PASSWORD, $SALT, $ROUNDS, ...)
              - pattern: pbkdf2Sync($PASSWORD, $SALT, $ROUNDS, ...)
          - metavariable-comparison:
              metavariable: $ROUNDS
              comparison: $ROUNDS < 10000
      - patterns:
          - pattern-either:
              - pattern: bcrypt.hash($PASSWORD, $COST, ...)
              - pattern: bcrypt.hashSync($PASSWORD, $COST, ...)
          - metavariable-comparison:
              metavariable: $COST
              comparison: $COST < 8
    metadata:
      title: Password is hashed too cheaply
      cwe: [CWE-916]
      confidence: MEDIUM
      remediation: >-
        Use scrypt, Argon2, bcrypt with a cost of 10 or more, or PBKDF2 with several hundred thousand
        iterations.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              crypto.createHash('sha256').update(req.body.password).digest('hex');
            });
          - |
            async function run(input) {
              crypto.pbkdf2Sync(input, salt, 1000, 32, 'sha256');
            }
        passing:
          - |
            async function run(input) {
              await bcrypt.hash(input, 12);
            }

  - id: js-weak-cipher
    languages: [javascript, typescript]
    severity: HIGH
    message: >-
      DES, Triple DES, RC2, RC4 and Blowfish cannot keep data secret, nor can createCipher, which derives a
      fixed IV from the password.
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $CRYPTO.createCipheriv("$NAME", ...)
              - pattern: $CRYPTO.createDecipheriv("$NAME", ...)
              - pattern: createCipheriv("$NAME", ...)
              - pattern: createDecipheriv("$NAME", ...)
          - metavariable-regex:
              metavariable: $NAME
              regex: (?i)(des|rc[24]|bf|blowfish)
      - pattern: crypto.createCipher(...)
      - pattern: createCipher(...)
      - pattern: CryptoJS.DES.encrypt(...)
      - pattern: CryptoJS.TripleDES.encrypt(...)
      - pattern: CryptoJS.RC4.encrypt(...)
    metadata:
      title: Broken cipher
      cwe: [CWE-327]
      confidence: HIGH
      remediation: Use createCipheriv with aes-256-gcm and a fresh nonce for each message.
      examples:
        failing:
          - |
            async function run(input) {
              crypto.createCipheriv('des-ede3-cbc', key, iv);
            }
          - |
            async function run(input) {
              CryptoJS.RC4.encrypt(input, key);
            }
        passing:
          - |
            async function run(input) {
              crypto.createCipheriv('aes-256-gcm', key, iv);
            }

  - id: js-ecb-mode
    languages: [javascript, typescript]
    severity: MEDIUM
    message: ECB encrypts equal blocks alike and detects no tampering.
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $CRYPTO.createCipheriv("$NAME", ...)
              - pattern: createCipheriv("$NAME", ...)
          - metavariable-regex:
              metavariable: $NAME
              regex: (?i)aes.*ecb
      - pattern: CryptoJS.mode.ECB
    metadata:
      title: AES in ECB mode
      cwe: [CWE-327]
      confidence: HIGH
      remediation: Use aes-256-gcm with a fresh nonce for each message.
      examples:
        failing:
          - |
            async function run(input) {
              crypto.createCipheriv('aes-128-ecb', key, null);
            }
        passing:
          - |
            async function run(input) {
              crypto.createCipheriv('aes-256-gcm', key, iv);
            }

  - id: js-static-iv
    languages: [javascript, typescript]
    severity: MEDIUM
    message: >-
      With a constant IV, equal messages encrypt alike, and in GCM or CTR the plaintext can be recovered.
    pattern-either:
      - pattern: $CRYPTO.createCipheriv($NAME, $KEY, "=~/.+/", ...)
      - pattern: $CRYPTO.createCipheriv($NAME, $KEY, Buffer.from("...", ...), ...)
      - pattern: $CRYPTO.createCipheriv($NAME, $KEY, Buffer.alloc(...), ...)
      - pattern: createCipheriv($NAME, $KEY, "=~/.+/", ...)
      - pattern: createCipheriv($NAME, $KEY, Buffer.from("...", ...), ...)
      - pattern: createCipheriv($NAME, $KEY, Buffer.alloc(...), ...)
      - patterns:
          - pattern-either:
              - pattern: $CRYPTO.createCipheriv($NAME, $KEY, $IV, ...)
              - pattern: createCipheriv($NAME, $KEY, $IV, ...)
          - pattern-either:
              - pattern-inside: |
                  const $IV = Buffer.from("...", ...);
                  ...
              - pattern-inside: |
                  const $IV = Buffer.alloc(...);
                  ...
          - pattern-not-inside: |
              $CRYPTO.randomFillSync($IV);
              ...
    metadata:
      title: Fixed initialization vector
      cwe: [CWE-329]
      confidence: HIGH
      remediation: >-
        Take a new IV from crypto.randomBytes for each message and store it beside the ciphertext.
      examples:
        failing:
          - |
            async function run(input) {
              const iv = Buffer.alloc(16, 0);
              crypto.createCipheriv('aes-256-cbc', key, iv);
            }
        passing:
          - |
            async function run(input) {
              crypto.createCipheriv('aes-256-cbc', key, crypto.randomBytes(16));
            }

  - id: js-hardcoded-key
    languages: [javascript, typescript]
    severity: HIGH
    message: Anyone who can read the code has this key.
    pattern-either:
      - pattern: $CRYPTO.createCipheriv($NAME, "...", ...)
      - pattern: $CRYPTO.createCipheriv($NAME, Buffer.from("...", ...), ...)
      - pattern: $CRYPTO.createDecipheriv($NAME, "...", ...)
      - pattern: $CRYPTO.createDecipheriv($NAME, Buffer.from("...", ...), ...)
      - pattern: $CRYPTO.createHmac($NAME, "...", ...)
      - pattern: $CRYPTO.createHmac($NAME, Buffer.from("...", ...), ...)
      - pattern: createCipheriv($NAME, "...", ...)
      - pattern: createCipheriv($NAME, Buffer.from("...", ...), ...)
      - pattern: createDecipheriv($NAME, "...", ...)
      - pattern: createDecipheriv($NAME, Buffer.from("...", ...), ...)
      - pattern: createHmac($NAME, "...", ...)
      - pattern: createHmac($NAME, Buffer.from("...", ...), ...)
      - patterns:
          - pattern-either:
              - pattern: $CRYPTO.createCipheriv($NAME, $KEY, ...)
              - pattern: createCipheriv($NAME, $KEY, ...)
          - pattern-inside: |
              const $KEY = Buffer.from("...", ...);
              ...
      - pattern: CryptoJS.AES.encrypt($DATA, "...", ...)
      - pattern: CryptoJS.AES.decrypt($DATA, "...", ...)
    metadata:
      title: Cryptographic key is written in the code
      cwe: [CWE-321]
      confidence: HIGH
      remediation: Load the key from the environment or a secret store, and replace this one.
      examples:
        failing:
          - |
            async function run(input) {
              crypto.createHmac('sha256', 'change-me').update(input);
            }
        passing:
          - |
            async function run(input) {
              crypto.createHmac('sha256', process.env.SIGNING_KEY).update(input);
            }

  - id: js-short-key
    languages: [javascript, typescript]
    severity: MEDIUM
    message: RSA and DSA keys under 2048 bits are within reach of a well-funded attacker.
    patterns:
      - pattern-either:
          - pattern: '({ modulusLength: $BITS })'
          - pattern: $CRYPTO.createDiffieHellman($BITS)
          - pattern: $FORGE.rsa.generateKeyPair($BITS, ...)
          - pattern: 'new NodeRSA({ b: $BITS })'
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
            crypto.generateKeyPairSync('rsa', { modulusLength: 1024 });
        passing:
          - |
            crypto.generateKeyPairSync('rsa', { modulusLength: 3072 });

  - id: js-predictable-secret
    languages: [javascript, typescript]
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
      remediation: Use crypto.randomBytes, crypto.randomInt or crypto.getRandomValues.
      examples:
        failing:
          - |
            const resetToken = Math.random().toString(36).slice(2);
          - |
            function invite(user) {
              const drawn = Math.random().toString(36);
              const accessCode = drawn.slice(2);
            }
          - |
            save({ user, token: Math.random().toString(36) });
          - |
            function generatePassword() {
              return Math.random().toString(36);
            }
        passing:
          - |
            const delay = Math.random() * 500;

  - id: js-predictable-identifier
    languages: [javascript, typescript]
    severity: LOW
    message: This string can be predicted. That matters only if it must be hard to guess.
    patterns:
      - pattern-either:
          - pattern: Math.random().toString(16)
          - pattern: Math.random().toString(32)
          - pattern: Math.random().toString(36)
      - pattern-not-inside: *security-context
    metadata:
      title: Identifier made with Math.random
      cwe: [CWE-330]
      confidence: LOW
      remediation: Use crypto.randomUUID where the value protects anything.
      examples:
        failing:
          - |
            const id = Math.random().toString(36).slice(2);
        passing:
          - |
            const id = crypto.randomUUID();
