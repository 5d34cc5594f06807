rules:
  - id: ruby-weak-hash
    languages: [ruby]
    severity: MEDIUM
    message: >-
      MD5 and SHA-1 allow collisions and are quick to brute-force, so they protect neither signatures nor
      passwords.
    paths:
      exclude:
        - seeds.rb
        - '*cache*'
    patterns:
      - pattern-either:
          - pattern: OpenSSL::Digest::MD5.hexdigest($DATA)
          - pattern: OpenSSL::Digest::MD5.digest($DATA)
          - pattern: OpenSSL::Digest::MD5.base64digest($DATA)
          - pattern: OpenSSL::Digest::SHA1.hexdigest($DATA)
          - pattern: OpenSSL::Digest::SHA1.digest($DATA)
          - pattern: OpenSSL::Digest::SHA1.base64digest($DATA)
          - pattern: Digest::MD5.hexdigest($DATA)
          - pattern: Digest::MD5.digest($DATA)
          - pattern: Digest::MD5.base64digest($DATA)
          - pattern: Digest::SHA1.hexdigest($DATA)
          - pattern: Digest::SHA1.digest($DATA)
          - pattern: Digest::SHA1.base64digest($DATA)
          - pattern: Digest::MD5.new
          - pattern: Digest::SHA1.new
          - pattern: OpenSSL::Digest.digest("=~/(?i)(md5|sha1)$/", ...)
          - pattern: OpenSSL::Digest.hexdigest("=~/(?i)(md5|sha1)$/", ...)
      - pattern-not-inside: *checksum-context
      - pattern-not-inside: '$CALL(..., checksum: $DIGEST, ...)'
      - pattern-not-inside: '$CALL(..., etag: $DIGEST, ...)'
      - pattern-not-inside: '$CALL(..., content_md5: $DIGEST, ...)'
    metadata:
      title: Broken hash function
      cwe: [CWE-328]
      confidence: MEDIUM
      remediation: Use SHA-256 or better. For passwords use has_secure_password or bcrypt.
      examples:
        failing:
          - |
            def run(value)
              Digest::MD5.hexdigest(value)
            end
        passing:
          - |
            def run(value)
              Digest::SHA256.hexdigest(value)
            end
          - |
            def run(value)
              etag = Digest::MD5.hexdigest(value)
            end

  - id: ruby-weak-cipher
    languages: [ruby]
    severity: HIGH
    message: DES, RC2, RC4 and Blowfish cannot keep data secret, and ECB encrypts equal blocks alike.
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: OpenSSL::Cipher.new("$NAME")
              - pattern: OpenSSL::Cipher::Cipher.new("$NAME")
          - metavariable-regex:
              metavariable: $NAME
              regex: (?i)(des|rc[24]|bf|blowfish|.*ecb)
      - pattern: OpenSSL::Cipher::DES.new(...)
      - pattern: OpenSSL::Cipher::RC4.new(...)
      - pattern: OpenSSL::Cipher::BF.new(...)
      - pattern: OpenSSL::Cipher::AES.new($BITS, :ECB)
    metadata:
      title: Broken cipher or mode
      cwe: [CWE-327]
      confidence: HIGH
      remediation: Use aes-256-gcm with a fresh nonce, or ActiveSupport::MessageEncryptor.
      examples:
        failing:
          - |
            cipher = OpenSSL::Cipher.new("des-ede3-cbc")
          - |
            cipher = OpenSSL::Cipher.new("aes-128-ecb")
        passing:
          - |
            cipher = OpenSSL::Cipher.new("aes-256-gcm")

  - id: ruby-static-key-or-iv
    languages: [ruby]
    severity: HIGH
    message: >-
      Anyone who can read the code has a constant key, and a constant IV makes equal messages encrypt alike.
    patterns:
      - pattern-either:
          - pattern: $CIPHER.key = "..."
          - pattern: $CIPHER.key = "..." * $SIZE
          - pattern: $CIPHER.iv = "..."
          - pattern: $CIPHER.iv = "..." * $SIZE
      - metavariable-regex:
          metavariable: $CIPHER
          regex: (?i).*(cipher|aes|crypt)
      - pattern-not-regex: '#\{'
    metadata:
      title: Cipher key or IV is written in the code
      cwe: [CWE-321, CWE-329]
      confidence: HIGH
      remediation: Load the key from credentials, and call random_iv for each message.
      examples:
        failing:
          - |
            cipher.iv = "0123456789abcdef"
        passing:
          - |
            cipher.iv = SecureRandom.random_bytes(12)

  - id: ruby-short-key
    languages: [ruby]
    severity: MEDIUM
    message: RSA and DSA keys under 2048 bits are within reach of a well-funded attacker.
    patterns:
      - pattern-either:
          - pattern: OpenSSL::PKey::RSA.new($BITS, ...)
          - pattern: OpenSSL::PKey::RSA.generate($BITS, ...)
          - pattern: OpenSSL::PKey::DSA.new($BITS, ...)
          - pattern: OpenSSL::PKey::DSA.generate($BITS, ...)
          - pattern: OpenSSL::PKey::DH.new($BITS, ...)
          - pattern: OpenSSL::PKey::DH.generate($BITS, ...)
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
            key = OpenSSL::PKey::RSA.new(1024)
        passing:
          - |
            key = OpenSSL::PKey::RSA.new(3072)

  - id: ruby-predictable-secret
    languages: [ruby]
    severity: HIGH
    message: >-
      A value that serves as a credential comes from a generator whose next output can be computed from
      earlier ones.
    patterns:
      - pattern-either:
          - pattern: rand(...)
          - pattern: Random.rand(...)
          - pattern: Random.new.rand(...)
          - pattern: Kernel.rand(...)
          - pattern: $CHARACTERS.sample
          - pattern: $CHARACTERS.sample($COUNT)
          - pattern: $CHARACTERS.shuffle
      - *security-context
      - pattern-not-inside: '$CHARACTERS.$DRAW(..., random: $GENERATOR)'
    metadata:
      title: Secret made from predictable random numbers
      cwe: [CWE-330, CWE-338]
      confidence: MEDIUM
      remediation: Use SecureRandom.
      examples:
        failing:
          - |
            reset_token = rand(36**20).to_s(36)
        passing:
          - |
            reset_token = SecureRandom.hex(20)
          - |
            password = letters.shuffle(random: SecureRandom).join
          - |
            delay = rand(5)

  - id: ruby-tls-verification-disabled
    languages: [ruby]
    severity: HIGH
    message: Every certificate is accepted, so anyone on the network path can read and change the traffic.
    patterns:
      - pattern-either:
          - patterns:
              - pattern: OpenSSL::SSL::VERIFY_NONE
              - pattern-not-inside: $MODE == OpenSSL::SSL::VERIFY_NONE
              - pattern-not-inside: $MODE != OpenSSL::SSL::VERIFY_NONE
          - pattern: '$CLIENT.$CALL(..., verify_ssl: false, ...)'
          - pattern: '$CLIENT.$CALL(..., ssl_verifypeer: false, ...)'
          - pattern: '$CLIENT.$CALL(..., ssl_verify_peer: false, ...)'
          - pattern: '$CLIENT.$CALL(..., ssl: { verify: false }, ...)'
          - pattern: 'HTTParty.$CALL(..., verify: false, ...)'
          - pattern: $CLIENT.ssl.verify = false
      - pattern-not-inside: *opted-out
    metadata:
      title: TLS certificates are not checked
      cwe: [CWE-295]
      confidence: HIGH
      remediation: Keep VERIFY_PEER. For a private authority, set ca_file.
      examples:
        failing:
          - |
            http.verify_mode = OpenSSL::SSL::VERIFY_NONE
          - |
            Faraday.new(url, ssl: { verify: false })
        passing:
          - |
            http.verify_mode = OpenSSL::SSL::VERIFY_PEER
          - |
            http.verify_mode = verify_peer ? OpenSSL::SSL::VERIFY_PEER : OpenSSL::SSL::VERIFY_NONE

  - id: ruby-old-tls-version
    languages: [ruby]
    severity: MEDIUM
    message: SSL, TLS 1.0 and TLS 1.1 have known attacks.
    patterns:
      - pattern-either:
          - pattern: $CONTEXT.ssl_version = $VERSION
          - pattern: $CONTEXT.min_version = $VERSION
      - metavariable-regex:
          metavariable: $VERSION
          regex: '.*(SSLv?[23]|TLSv?1(_1)?)(_VERSION|["''])?$'
    metadata:
      title: Obsolete TLS version
      cwe: [CWE-326]
      confidence: HIGH
      remediation: Set min_version to TLS 1.2 or later.
      examples:
        failing:
          - |
            http.ssl_version = :TLSv1
        passing:
          - |
            http.min_version = :TLS1_2
