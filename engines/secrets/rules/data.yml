# Databases, monitoring and analytics.
rules:
  - id: databricks-token
    title: Databricks personal access token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it under Access tokens in the user's settings.
    keywords: [dapi]
    pattern: 'dapi[0-9a-f]{32}'
    examples:
      fail: ['dapi«hex:32»']
      pass: ['dapi«zeros:32»']
  - id: databricks-oauth-secret
    title: Databricks OAuth secret
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it from the secrets of its service principal.
    keywords: [dose]
    pattern: 'dose[0-9a-f]{32}'
    examples:
      fail: ['dose«hex:32»']
      pass: ['dose«zeros:32»']
  - id: planetscale-password
    title: PlanetScale database password
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it from the branch's passwords.
    keywords: [pscale_pw_]
    pattern: 'pscale_pw_[\w-]{32,64}'
    examples:
      fail: ['pscale_pw_«url:40»']
      pass: ['pscale_pw_«xs:40»']
  - id: planetscale-token
    title: PlanetScale service token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it in the organization's settings.
    keywords: [pscale_tkn_, pscale_oauth_]
    pattern: '(?:pscale_tkn_|pscale_oauth_)[\w-]{32,64}'
    examples:
      fail: ['pscale_tkn_«url:40»']
      pass: ['pscale_tkn_«xs:40»']
  - id: supabase-access-token
    title: Supabase personal access token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it on the account's Access Tokens page.
    keywords: [sbp_]
    pattern: 'sbp_[0-9a-f]{40}'
    examples:
      fail: ['sbp_«hex:40»']
      pass: ['sbp_«zeros:40»']
  - id: supabase-secret-key
    title: Supabase secret key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it from the project's API keys; it passes row-level security.
    keywords: [sb_secret_]
    pattern: 'sb_secret_[\w-]{31}'
    examples:
      fail: ['sb_secret_«url:31»']
      pass: ['sb_secret_«xs:31»']
  - id: neon-api-key
    title: Neon API key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it in the account's settings.
    keywords: [napi_]
    pattern: 'napi_[a-z0-9]{64}'
    examples:
      fail: ['napi_«lower:64»']
      pass: ['napi_«xs:64»']
  - id: neon-password
    title: Neon database password
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Reset the password of the role.
    keywords: [npg_]
    pattern: 'npg_[A-Za-z0-9]{12}'
    check: mixed-case
    examples:
      fail: ['npg_«alnum:12»']
      pass: ['npg_«xs:12»']
  - id: mongodb-atlas-secret
    title: MongoDB Atlas service account secret
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete the secret from its service account.
    keywords: [mdb_sa_sk_]
    pattern: 'mdb_sa_sk_[\w-]{40}'
    examples:
      fail: ['mdb_sa_sk_«url:40»']
      pass: ['mdb_sa_sk_«xs:40»']
  - id: aiven-password
    title: Aiven service password
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Reset the password of the service user.
    keywords: [avns_]
    pattern: 'AVNS_[\w-]{19}'
    examples:
      fail: ['AVNS_«url:19»']
      pass: ['AVNS_«xs:19»']
  - id: cockroachdb-key
    title: CockroachDB Cloud API key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete the key from its service account.
    keywords: [ccdb1_]
    pattern: 'CCDB1_[A-Za-z0-9]{22}_[A-Za-z0-9]{40}'
    examples:
      fail: ['CCDB1_«alnum:22»_«alnum:40»']
      pass: ['CCDB1_«alnum:22»_«xs:40»']
  - id: astra-token
    title: DataStax Astra token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it on the organization's Tokens page.
    keywords: ['astracs:']
    pattern: 'AstraCS:[A-Za-z]{24}:[0-9a-f]{64}'
    examples:
      fail: ['AstraCS:«letters:24»:«hex:64»']
      pass: ['AstraCS:«letters:24»:«zeros:64»']
  - id: xata-key
    title: Xata API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it in the account's settings.
    keywords: [xau_]
    pattern: 'xau_[A-Za-z0-9]{32,40}'
    examples:
      fail: ['xau_«alnum:40»']
      pass: ['xau_«xs:40»']
  - id: confluent-secret
    title: Confluent Cloud API secret
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete its API key with `confluent api-key delete`.
    keywords: [cflt]
    pattern: 'cflt[A-Za-z0-9+/]{60}'
    examples:
      fail: ['cflt«b64:60»']
      pass: ['cflt«xs:60»']
  - id: dbt-cloud-token
    title: dbt Cloud token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it under API tokens.
    keywords: [dbtc_, dbtu_]
    pattern: '(?:dbtc_|dbtu_)[\w-]{40,60}'
    examples:
      fail: ['dbtc_«url:48»']
      pass: ['dbtc_«xs:48»']
  - id: cloudinary-url
    title: Cloudinary API secret
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Generate a new API key, and disable this one.
    keywords: ['cloudinary://']
    pattern: 'cloudinary://\d{15}:[\w-]{27}'
    examples:
      fail: ['cloudinary://«digit:15»:«url:27»']
      pass: ['cloudinary://«digit:15»:«xs:27»']
  - id: mapbox-secret-token
    title: Mapbox secret token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it on the Access tokens page.
    keywords: [sk.eyj]
    pattern: 'sk\.eyJ[\w-]{40,300}\.[\w-]{20,24}'
    examples:
      fail: ['sk.eyJ«url:48».«url:24»']
      pass: ['sk.eyJ«xs:48».«url:24»']
  - id: maxmind-key
    title: MaxMind licence key
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Remove it under Manage License Keys.
    keywords: ['_mmk']
    lead: '[A-Za-z0-9]{6}_[A-Za-z0-9]{29}'
    pattern: '_mmk'
    examples:
      fail: ['«alnum:6»_«alnum:29»_mmk']
      pass: ['«alnum:6»_«xs:29»_mmk']
  - id: grafana-api-key
    title: Grafana API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it, and use a service account.
    keywords: [eyjrijoi]
    pattern: 'eyJrIjoi[A-Za-z0-9]{60,400}={0,2}'
    examples:
      fail: ['eyJrIjoi«alnum:68»']
      pass: ['eyJrIjoi«xs:68»']
  - id: grafana-service-token
    title: Grafana service account token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete the token from its service account.
    keywords: [glsa_]
    pattern: 'glsa_[A-Za-z0-9]{32}_[0-9a-f]{8}'
    check: crc32-grafana
    examples:
      fail: ['«crcle:glsa_«alnum:32»»']
      pass: ['glsa_«xs:32»_«hex:8»']
  - id: grafana-cloud-token
    title: Grafana Cloud access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete the token from its access policy.
    keywords: [glc_eyj]
    pattern: 'glc_eyJ[A-Za-z0-9+/]{40,400}={0,2}'
    examples:
      fail: ['glc_eyJ«b64:48»']
      pass: ['glc_eyJ«xs:48»']
  - id: sentry-user-token
    title: Sentry user token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it under Personal Tokens.
    keywords: [sntryu_, sntrya_]
    pattern: '(?:sntryu_|sntrya_)[0-9a-f]{64}'
    examples:
      fail: ['sntryu_«hex:64»']
      pass: ['sntryu_«zeros:64»']
  - id: sentry-org-token
    title: Sentry organization token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it under Organization Tokens.
    keywords: [sntrys_eyj]
    pattern: 'sntrys_eyJ[A-Za-z0-9+/]{40,400}={0,2}_[A-Za-z0-9+/]{43}'
    examples:
      fail: ['sntrys_eyJ«b64:48»_«b64:43»']
      pass: ['sntrys_eyJ«b64:48»_«xs:43»']
  - id: new-relic-user-key
    title: New Relic user key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it on the API keys page.
    keywords: [nrak-]
    pattern: 'NRAK-[A-Z0-9]{27}'
    examples:
      fail: ['NRAK-«upper:27»']
      pass: ['NRAK-«XS:27»']
  - id: new-relic-license-key
    title: New Relic licence key
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Create a new ingest key, and delete this one.
    keywords: [nral]
    lead: '[A-Za-z0-9]{36}'
    pattern: 'NRAL'
    examples:
      fail: ['«alnum:36»NRAL']
      pass: ['«xs:36»NRAL']
  - id: new-relic-insights-key
    title: New Relic Insights key
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Delete it from the Insights keys.
    keywords: [nrii-, nriq-]
    pattern: '(?:NRII-|NRIQ-)[\w-]{32}'
    examples:
      fail: ['NRII-«url:32»']
      pass: ['NRII-«xs:32»']
  - id: dynatrace-token
    title: Dynatrace token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it under Access tokens.
    keywords: [dt0c01., dt0s01., dt0s02., dt0s16.]
    pattern: '(?:dt0c01\.|dt0s01\.|dt0s02\.|dt0s16\.)[A-Z0-9]{8,24}\.[A-Z0-9]{64}'
    examples:
      fail: ['dt0c01.«upper:16».«upper:64»']
      pass: ['dt0c01.«upper:16».«XS:64»']
  - id: honeycomb-key
    title: Honeycomb ingest key
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Disable it in the environment's settings.
    keywords: [hcaik_, hcxik_, hcbik_]
    pattern: '(?:hcaik_|hcxik_|hcbik_)[a-z0-9]{58}'
    examples:
      fail: ['hcaik_«lower:58»']
      pass: ['hcaik_«xs:58»']
  - id: axiom-token
    title: Axiom token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it under API tokens.
    keywords: [xaat-, xapt-]
    pattern: '(?:xaat-|xapt-)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['xaat-«uuid»']
      pass: ['xaat-00000000-0000-0000-0000-000000000000']
  - id: posthog-personal-key
    title: PostHog personal API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it under Personal API keys.
    keywords: [phx_]
    pattern: 'phx_[A-Za-z0-9]{40,50}'
    examples:
      fail: ['phx_«alnum:48»']
      pass: ['phx_«xs:48»']
  - id: segment-token
    title: Segment Public API token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Remove it under Access Management.
    keywords: [sgp_]
    pattern: 'sgp_[A-Za-z0-9]{64}'
    examples:
      fail: ['sgp_«alnum:64»']
      pass: ['sgp_«xs:64»']
  - id: launchdarkly-key
    title: LaunchDarkly access token or SDK key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Reset it in the account's or the environment's settings.
    assigned:
      provider: 'launch_?darkly|ld'
      value: '(?:api-|sdk-)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['LAUNCHDARKLY_API_KEY=api-«uuid»']
      pass: ['LAUNCHDARKLY_API_KEY=api-00000000-0000-0000-0000-000000000000']
  - id: nightfall-key
    title: Nightfall API key
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Delete it in the dashboard.
    keywords: [nf-]
    pattern: 'NF-[A-Za-z0-9]{32}'
    examples:
      fail: ['NF-«alnum:32»']
      pass: ['NF-«xs:32»']
  - id: ubidots-token
    title: Ubidots token
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Delete it under API Credentials.
    keywords: [bbff-, bbus-]
    pattern: '(?:BBFF-|BBUS-)[A-Za-z0-9]{30}'
    examples:
      fail: ['BBFF-«alnum:30»']
      pass: ['BBFF-«xs:30»']
  - id: adafruit-io-key
    title: Adafruit IO key
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Regenerate it under My Key.
    keywords: [aio_]
    pattern: 'aio_[A-Za-z0-9]{28}'
    check: mixed-case
    examples:
      fail: ['aio_«alnum:28»']
      pass: ['aio_«xs:28»']
