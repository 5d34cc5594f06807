# Secret stores and identity services.
rules:
  - id: vault-service-token
    title: Vault service token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it with `vault token revoke`.
    keywords: [hvs.]
    pattern: 'hvs\.[\w-]{24,200}'
    examples:
      fail: ['hvs.«url:32»']
      pass: ['hvs.«xs:32»']
  - id: vault-batch-token
    title: Vault batch token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: It cannot be revoked by itself, so revoke its parent token.
    keywords: [hvb.]
    pattern: 'hvb\.[\w-]{100,500}'
    examples:
      fail: ['hvb.«url:108»']
      pass: ['hvb.«xs:108»']
  - id: vault-recovery-token
    title: Vault recovery token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Restart Vault out of recovery mode.
    keywords: [hvr.]
    pattern: 'hvr\.[\w-]{24,200}'
    examples:
      fail: ['hvr.«url:32»']
      pass: ['hvr.«xs:32»']
  - id: onepassword-service-token
    title: 1Password service account token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Rotate the token of the service account.
    keywords: [ops_eyj]
    pattern: 'ops_eyJ[\w+/-]{200,2000}={0,2}'
    examples:
      fail: ['ops_eyJ«alnum:208»']
      pass: ['ops_eyJ«xs:208»']
  - id: onepassword-secret-key
    title: 1Password Secret Key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate the Secret Key in the account's profile.
    keywords: [a3-]
    pattern: 'A3-[A-Z0-9]{6}-[A-Z0-9]{6}-[A-Z0-9]{5}-[A-Z0-9]{5}-[A-Z0-9]{5}-[A-Z0-9]{5}'
    examples:
      fail: ['A3-«upper:6»-«upper:6»-«upper:5»-«upper:5»-«upper:5»-«upper:5»']
      pass: ['A3-XXXXXX-XXXXXX-XXXXX-XXXXX-XXXXX-XXXXX']
  - id: doppler-personal-token
    title: Doppler personal token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Roll it on the Tokens page, and change the secrets that it could read.
    keywords: [dp.pt., dp.ct.]
    pattern: '(?:dp\.pt\.|dp\.ct\.)[A-Za-z0-9]{40,44}'
    examples:
      fail: ['dp.pt.«alnum:44»']
      pass: ['dp.pt.«xs:44»']
  - id: doppler-service-token
    title: Doppler service token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it on the config's Access tab, and change that config's secrets.
    keywords: [dp.st.]
    pattern: 'dp\.st\.[\w-]{2,35}\.[A-Za-z0-9]{40,44}'
    examples:
      fail: ['dp.st.«url:10».«alnum:44»']
      pass: ['dp.st.«url:10».«xs:44»']
  - id: doppler-account-token
    title: Doppler service account token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it in the workplace's settings.
    keywords: [dp.sa., dp.scim., dp.audit., dp.st.]
    pattern: '(?:dp\.sa\.|dp\.scim\.|dp\.audit\.|dp\.st\.)[A-Za-z0-9]{40,44}'
    examples:
      fail: ['dp.sa.«alnum:44»']
      pass: ['dp.sa.«xs:44»']
  - id: infisical-token
    title: Infisical service token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it in the project's access control, and change the secrets that it could read.
    keywords: [st.]
    pattern: 'st\.[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\.[0-9a-f]{32}\.[0-9a-f]{32}'
    examples:
      fail: ['st.«uuid».«hex:32».«hex:32»']
      pass: ['st.00000000-0000-0000-0000-000000000000.«hex:32».«hex:32»']
  - id: dotenv-vault-key
    title: dotenv-vault key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Replace it with `dotenv-vault rotatekey`, and change the secrets that it opens.
    keywords: ['dotenv://:key_']
    pattern: 'dotenv://:key_[0-9a-f]{64}'
    examples:
      fail: ['dotenv://:key_«hex:64»']
      pass: ['dotenv://:key_«zeros:64»']
  - id: age-secret-key
    title: age secret key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Make a new identity, and change every secret that was encrypted to this one.
    keywords: [age-secret-key-1]
    pattern: 'AGE-SECRET-KEY-1[A-Z0-9]{58}'
    check: bech32
    examples:
      fail: ['«bech32:age-secret-key-»']
      pass: ['AGE-SECRET-KEY-1«XS:58»']
  - id: nats-seed
    title: NATS NKey seed
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke the user or signing key, and issue a new one.
    keywords: [sua, saa, soa]
    pattern: '(?:SUA|SAA|SOA)[A-Z2-7]{55}'
    examples:
      fail: ['SUA«b32:55»']
      pass: ['SUA«XS:55»']
  - id: stytch-secret
    title: Stytch project secret
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it under the project's API keys.
    keywords: [secret-live-]
    pattern: 'secret-live-[\w-]{35}='
    examples:
      fail: ['secret-live-«url:35»=']
      pass: ['secret-live-«xs:35»=']
  - id: ory-api-key
    title: Ory API key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it in the settings of its project or workspace.
    keywords: [ory_pat_, ory_wak_]
    pattern: '(?:ory_pat_|ory_wak_)[A-Za-z0-9]{32}'
    examples:
      fail: ['ory_pat_«alnum:32»']
      pass: ['ory_pat_«xs:32»']
  - id: jumpcloud-key
    title: JumpCloud API key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Generate a new key in the administrator's profile.
    keywords: [jca_]
    pattern: 'jca_[A-Za-z0-9]{36}'
    examples:
      fail: ['jca_«alnum:36»']
      pass: ['jca_«xs:36»']
  - id: salesforce-access-token
    title: Salesforce access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: End the session under Session Management.
    keywords: ['!aq']
    lead: '00D[A-Za-z0-9]{12}'
    pattern: '!AQ[\w.]{80,110}'
    examples:
      fail: ['00D«alnum:12»!AQ«alnum:88»']
      pass: ['00D«alnum:12»!AQ«xs:88»']
  - id: salesforce-refresh-token
    title: Salesforce refresh token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it under the user's OAuth connected apps.
    keywords: ['5aep861']
    pattern: '5Aep861[\w.]{60,100}'
    examples:
      fail: ['5Aep861«alnum:68»']
      pass: ['5Aep861«xs:68»']
  - id: zoho-oauth-token
    title: Zoho OAuth token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it under Connected Apps in the Zoho account.
    keywords: ['1000.']
    pattern: '1000\.[0-9a-f]{32}\.[0-9a-f]{32}'
    examples:
      fail: ['1000.«hex:32».«hex:32»']
      pass: ['1000.«zeros:32».«zeros:32»']
  - id: adobe-client-secret
    title: Adobe client secret
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Rotate the secret in the Developer Console.
    keywords: [p8e-]
    pattern: 'p8e-[\w-]{32}'
    examples:
      fail: ['p8e-«url:32»']
      pass: ['p8e-«xs:32»']
  - id: intra42-secret
    title: 42 Intra client secret
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Replace the secret on the application's page.
    keywords: [s-s4t2ud-, s-s4t2af-]
    pattern: '(?:s-s4t2ud-|s-s4t2af-)[0-9a-f]{64}'
    examples:
      fail: ['s-s4t2ud-«hex:64»']
      pass: ['s-s4t2ud-«zeros:64»']
