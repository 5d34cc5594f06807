rules:
  - id: python-weak-hash
    languages: [python]
    severity: MEDIUM
    message: >-
      MD4, MD5 and SHA-1 allow collisions and are quick to brute-force, so they protect neither signatures
      nor passwords.
    paths:
      exclude:
        - '*cache*'
    patterns:
      - pattern-either:
          - pattern: hashlib.md5(...)
          - pattern: hashlib.sha1(...)
          - patterns:
              - pattern: hashlib.new("$NAME", ...)
              - metavariable-regex:
                  metavariable: $NAME
                  regex: (?i)(md[45]|sha-?1)$
          - pattern: Crypto.Hash.MD2.new(...)
          - pattern: Crypto.Hash.MD4.new(...)
          - pattern: Crypto.Hash.MD5.new(...)
          - pattern: Crypto.Hash.SHA.new(...)
          - pattern: Crypto.Hash.SHA1.new(...)
          - pattern: Cryptodome.Hash.MD2.new(...)
          - pattern: Cryptodome.Hash.MD4.new(...)
          - pattern: Cryptodome.Hash.MD5.new(...)
          - pattern: Cryptodome.Hash.SHA.new(...)
          - pattern: Cryptodome.Hash.SHA1.new(...)
          - pattern: $HASHES.Hash($HASHES.MD5(), ...)
          - pattern: $HASHES.Hash($HASHES.SHA1(), ...)
      - pattern-not: $HASH(..., usedforsecurity=False, ...)
      - pattern-not-inside: *checksum-context
    metadata:
      title: Broken hash function
      cwe: [CWE-328]
      confidence: MEDIUM
      remediation: >-
        Use SHA-256 or better, and scrypt or Argon2 for passwords. If the digest protects nothing, pass
        usedforsecurity=False.
      examples:
        failing:
          - |
            import hashlib

            def run(value):
                return hashlib.md5(value.encode()).hexdigest()
          - |
            from Crypto.Hash import SHA1

            def run(value):
                return SHA1.new(value)
        passing:
          - |
            import hashlib

            def run(value):
                return hashlib.md5(value, usedforsecurity=False).hexdigest()
          - |
            import hashlib

            def run(value):
                digest = hashlib.md5(value).hexdigest()
                return cache.get(digest)
          - |
            import hashlib

            class TokenBucket:
                def key_for(self, address):
                    return hashlib.sha1(address).hexdigest()
          - |
            import hashlib

            def run(value):
                cache_key = hashlib.sha1(value).hexdigest()

  - id: python-weak-password-storage
    languages: [python]
    severity: HIGH
    message: This hash is quick to compute, so passwords in a leaked table can be guessed at speed.
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: hashlib.sha224($PASSWORD)
              - pattern: hashlib.sha256($PASSWORD)
              - pattern: hashlib.sha384($PASSWORD)
              - pattern: hashlib.sha512($PASSWORD)
          - metavariable-regex:
              metavariable: $PASSWORD
              regex: (?i)[\w.+( ]*password(\)|\.encode|$)
      - patterns:
          - pattern-either:
              - pattern: hashlib.pbkdf2_hmac($NAME, $PASSWORD, $SALT, $ROUNDS, ...)
              - pattern: $KDF.PBKDF2HMAC(..., iterations=$ROUNDS, ...)
              - pattern: PBKDF2HMAC(..., iterations=$ROUNDS, ...)
          - metavariable-comparison:
              metavariable: $ROUNDS
              comparison: $ROUNDS < 10000
    metadata:
      title: Password is hashed too cheaply
      cwe: [CWE-916]
      confidence: MEDIUM
      remediation: Use Argon2, bcrypt, scrypt, or PBKDF2 with several hundred thousand iterations.
      examples:
        failing:
          - |
            import hashlib

            def store(password):
                return hashlib.sha256(password.encode()).hexdigest()
          - |
            import hashlib

            def run(value):
                hashlib.pbkdf2_hmac("sha256", value, salt, 1000)
        passing:
          - |
            import hashlib

            def run(value):
                hashlib.pbkdf2_hmac("sha256", value, salt, 600000)

  - id: python-weak-cipher
    languages: [python]
    severity: HIGH
    message: DES, Triple DES, RC2, RC4 and Blowfish have keys or blocks too small to keep data secret.
    pattern-either:
      - pattern: Crypto.Cipher.DES.new(...)
      - pattern: Crypto.Cipher.DES3.new(...)
      - pattern: Crypto.Cipher.ARC2.new(...)
      - pattern: Crypto.Cipher.ARC4.new(...)
      - pattern: Crypto.Cipher.Blowfish.new(...)
      - pattern: Cryptodome.Cipher.DES.new(...)
      - pattern: Cryptodome.Cipher.DES3.new(...)
      - pattern: Cryptodome.Cipher.ARC2.new(...)
      - pattern: Cryptodome.Cipher.ARC4.new(...)
      - pattern: Cryptodome.Cipher.Blowfish.new(...)
      - pattern: DES.new(...)
      - pattern: DES3.new(...)
      - pattern: ARC2.new(...)
      - pattern: ARC4.new(...)
      - pattern: Blowfish.new(...)
      - pattern: algorithms.TripleDES(...)
      - pattern: algorithms.ARC4(...)
      - pattern: algorithms.Blowfish(...)
      - pattern: algorithms.IDEA(...)
      - pattern: algorithms.CAST5(...)
      - pattern: cryptography.hazmat.primitives.ciphers.algorithms.TripleDES(...)
      - pattern: cryptography.hazmat.primitives.ciphers.algorithms.ARC4(...)
      - pattern: cryptography.hazmat.primitives.ciphers.algorithms.Blowfish(...)
      - pattern: cryptography.hazmat.primitives.ciphers.algorithms.IDEA(...)
      - pattern: cryptography.hazmat.primitives.ciphers.algorithms.CAST5(...)
    metadata:
      title: Broken cipher
      cwe: [CWE-327]
      confidence: HIGH
      remediation: Use AES-GCM, ChaCha20-Poly1305 or Fernet.
      examples:
        failing:
          - |
            from Crypto.Cipher import DES

            def run(value):
                DES.new(value, DES.MODE_CBC)
          - |
            def run(value):
                Cipher(algorithms.ARC4(value), mode=None)
        passing:
          - |
            def run(value):
                AESGCM(value).encrypt(nonce, data, None)

  - id: python-ecb-mode
    languages: [python]
    severity: MEDIUM
    message: ECB encrypts equal blocks alike and detects no tampering.
    pattern-either:
      - pattern: AES.new($KEY, AES.MODE_ECB)
      - pattern: AES.new($KEY, mode=AES.MODE_ECB)
      - pattern: modes.ECB()
    metadata:
      title: AES in ECB mode
      cwe: [CWE-327]
      confidence: HIGH
      remediation: Use GCM with a fresh nonce for each message.
      examples:
        failing:
          - |
            def run(value):
                AES.new(value, AES.MODE_ECB)
          - |
            def run(value):
                Cipher(algorithms.AES(value), modes.ECB())
        passing:
          - |
            def run(value):
                AES.new(value, AES.MODE_GCM)

  - id: python-static-iv
    languages: [python]
    severity: MEDIUM
    message: >-
      With a constant IV, equal messages encrypt alike, and in GCM or CTR the plaintext can be recovered.
    pattern-either:
      - pattern: AES.new($KEY, $MODE, b"...")
      - pattern: AES.new($KEY, $MODE, b"..." * $SIZE)
      - pattern: AES.new($KEY, $MODE, bytes(16))
      - pattern: AES.new($KEY, $MODE, iv=b"...")
      - pattern: AES.new($KEY, $MODE, iv=b"..." * $SIZE)
      - pattern: AES.new($KEY, $MODE, iv=bytes(16))
      - pattern: AES.new($KEY, $MODE, IV=b"...")
      - pattern: AES.new($KEY, $MODE, IV=b"..." * $SIZE)
      - pattern: AES.new($KEY, $MODE, IV=bytes(16))
      - pattern: AES.new($KEY, $MODE, nonce=b"...")
      - pattern: AES.new($KEY, $MODE, nonce=b"..." * $SIZE)
      - pattern: AES.new($KEY, $MODE, nonce=bytes(16))
      - pattern: modes.CBC(b"...")
      - pattern: modes.CBC(b"..." * $SIZE)
      - pattern: modes.CBC(bytes(16))
      - pattern: modes.CTR(b"...")
      - pattern: modes.CTR(b"..." * $SIZE)
      - pattern: modes.CTR(bytes(16))
      - pattern: modes.GCM(b"...")
      - pattern: modes.GCM(b"..." * $SIZE)
      - pattern: modes.GCM(bytes(16))
      - pattern: modes.CFB(b"...")
      - pattern: modes.CFB(b"..." * $SIZE)
      - pattern: modes.CFB(bytes(16))
      - pattern: modes.OFB(b"...")
      - pattern: modes.OFB(b"..." * $SIZE)
      - pattern: modes.OFB(bytes(16))
      - patterns:
          - pattern-either:
              - pattern: modes.CBC($IV)
              - pattern: modes.CTR($IV)
              - pattern: modes.GCM($IV)
              - pattern: modes.CFB($IV)
              - pattern: modes.OFB($IV)
              - pattern: AES.new($KEY, $MODE, $IV)
              - pattern: AES.new($KEY, $MODE, iv=$IV)
              - pattern: AES.new($KEY, $MODE, nonce=$IV)
          - pattern-inside: |
              $IV = $BYTES
              ...
          - metavariable-regex:
              metavariable: $BYTES
              regex: (b['"].*['"]( \* \d+)?|bytes\(\d+\))$
    metadata:
      title: Fixed initialization vector
      cwe: [CWE-329]
      confidence: HIGH
      remediation: Take a new IV from os.urandom for each message and store it beside the ciphertext.
      examples:
        failing:
          - |
            def run(value):
                AES.new(value, AES.MODE_CBC, b"0123456789abcdef")
          - |
            def run(value):
                iv = b"0123456789abcdef"
                Cipher(algorithms.AES(value), modes.CBC(iv))
        passing:
          - |
            import os

            def run(value):
                AES.new(value, AES.MODE_CBC, os.urandom(16))

  - id: python-hardcoded-key
    languages: [python]
    severity: HIGH
    message: Anyone who can read the code has this key.
    pattern-either:
      - pattern: AES.new(b"...", ...)
      - pattern: AES.new("...", ...)
      - pattern: AES.new("...".encode(...), ...)
      - pattern: algorithms.AES(b"...", ...)
      - pattern: algorithms.AES("...", ...)
      - pattern: algorithms.AES("...".encode(...), ...)
      - pattern: Fernet(b"...", ...)
      - pattern: Fernet("...", ...)
      - pattern: Fernet("...".encode(...), ...)
      - pattern: AESGCM(b"...", ...)
      - pattern: AESGCM("...", ...)
      - pattern: AESGCM("...".encode(...), ...)
      - pattern: ChaCha20Poly1305(b"...", ...)
      - pattern: ChaCha20Poly1305("...", ...)
      - pattern: ChaCha20Poly1305("...".encode(...), ...)
      - pattern: hmac.new(b"...", ...)
      - pattern: hmac.new("...", ...)
      - pattern: hmac.new("...".encode(...), ...)
      - patterns:
          - pattern-either:
              - pattern: AES.new($KEY, ...)
              - pattern: algorithms.AES($KEY, ...)
              - pattern: Fernet($KEY, ...)
              - pattern: AESGCM($KEY, ...)
              - pattern: ChaCha20Poly1305($KEY, ...)
              - pattern: hmac.new($KEY, ...)
          - pattern-inside: |
              $KEY = $BYTES
              ...
          - metavariable-regex:
              metavariable: $BYTES
              regex: b['"].+['"]$
    metadata:
      title: Cryptographic key is written in the code
      cwe: [CWE-321]
      confidence: HIGH
      remediation: Load the key from the environment or a secret store, and replace this one.
      examples:
        failing:
          - |
            def run(value):
                AES.new(b"0123456789abcdef", AES.MODE_GCM)
        passing:
          - |
            import os

            def run(value):
                Fernet(os.environ["FERNET_KEY"])

  - id: python-short-key
    languages: [python]
    severity: MEDIUM
    message: RSA and DSA keys under 2048 bits are within reach of a well-funded attacker.
    patterns:
      - pattern-either:
          - pattern: RSA.generate($BITS, ...)
          - pattern: RSA.generate(bits=$BITS, ...)
          - pattern: DSA.generate($BITS, ...)
          - pattern: DSA.generate(bits=$BITS, ...)
          - pattern: rsa.generate_private_key(..., key_size=$BITS, ...)
          - pattern: dsa.generate_private_key(..., key_size=$BITS, ...)
          - pattern: rsa.generate_private_key($EXPONENT, $BITS, ...)
          - pattern: rsa.newkeys($BITS)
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
            key = rsa.generate_private_key(public_exponent=65537, key_size=1024)
          - |
            key = RSA.generate(1024)
        passing:
          - |
            key = RSA.generate(3072)

  - id: python-predictable-secret
    languages: [python]
    severity: HIGH
    message: >-
      A value that serves as a credential comes from a generator whose next output can be computed from
      earlier ones.
    patterns:
      - *predictable-random
      - *security-context
      - pattern-not-inside: |
          random = $MODULE.SystemRandom()
          ...
    metadata:
      title: Secret made from predictable random numbers
      cwe: [CWE-330, CWE-338]
      confidence: MEDIUM
      remediation: Use the secrets module.
      examples:
        failing:
          - |
            import random
            import string

            def make_reset_token():
                return "".join(random.choice(string.ascii_letters) for _ in range(32))
          - |
            import random

            otp = random.randint(100000, 999999)
        passing:
          - |
            import random

            delay = random.randint(1, 5)

  - id: python-predictable-identifier
    languages: [python]
    severity: LOW
    message: This string can be predicted. That matters only if it must be hard to guess.
    patterns:
      - pattern-either:
          - pattern: random.choice(...)
          - pattern: random.choices(...)
          - pattern: random.sample(...)
      - pattern-inside: '"".join(...)'
      - pattern-not-inside: *security-context
    metadata:
      title: Random string made with the random module
      cwe: [CWE-330]
      confidence: LOW
      remediation: Use the secrets module where the value protects anything.
      examples:
        failing:
          - |
            import random
            import string

            label = "".join(random.choices(string.ascii_letters, k=8))
        passing:
          - |
            import secrets

            label = secrets.token_hex(4)
