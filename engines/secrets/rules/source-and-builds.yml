# Source hosts, package registries and build services.
rules:
  - id: github-pat
    title: GitHub personal access token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it under Developer settings, and review the account's security log.
    keywords: [ghp_]
    pattern: 'ghp_[A-Za-z0-9]{36}'
    check: crc32-base62
    examples:
      fail: ['ghp_«crc62:«alnum:30»»']
      pass: ['ghp_«xs:36»']
  - id: github-fine-grained-pat
    title: GitHub fine-grained access token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it under Developer settings, and review the account's security log.
    keywords: [github_pat_]
    pattern: 'github_pat_[A-Za-z0-9_]{82}'
    examples:
      fail: ['github_pat_«alnum:22»_«alnum:59»']
      pass: ['github_pat_«alnum:22»_«xs:59»']
  - id: github-oauth-token
    title: GitHub OAuth token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke the application's authorization in the account's settings.
    keywords: [gho_]
    pattern: 'gho_[A-Za-z0-9]{36}'
    check: crc32-base62
    examples:
      fail: ['gho_«crc62:«alnum:30»»']
      pass: ['gho_«xs:36»']
  - id: github-app-token
    title: GitHub App token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: It lapses within hours; revoke it through the API if it is recent.
    keywords: [ghu_, ghs_]
    pattern: '(?:ghu_|ghs_)[A-Za-z0-9]{36}'
    check: crc32-base62
    examples:
      fail: ['ghs_«crc62:«alnum:30»»']
      pass: ['ghu_«xs:36»']
  - id: github-refresh-token
    title: GitHub refresh token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke the app's authorization in the account's settings.
    keywords: [ghr_]
    pattern: 'ghr_[A-Za-z0-9]{36,76}'
    examples:
      fail: ['ghr_«alnum:44»']
      pass: ['ghr_«xs:44»']
  - id: gitlab-pat
    title: GitLab access token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it under Access tokens of its user, project or group.
    keywords: [glpat-]
    pattern: 'glpat-[\w-]{20,300}(?:(?:\.[0-9a-z]{2})?\.[0-9a-z]{9})?'
    check: crc32-gitlab
    examples:
      fail: ['glpat-«url:28»']
      pass: ['glpat-«xs:28»']
  - id: gitlab-deploy-token
    title: GitLab deploy token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it in the repository settings of its project or group.
    keywords: [gldt-]
    pattern: 'gldt-[\w-]{20,64}'
    examples:
      fail: ['gldt-«url:28»']
      pass: ['gldt-«xs:28»']
  - id: gitlab-runner-token
    title: GitLab runner authentication token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Reset the runner's token, or delete the runner.
    keywords: [glrt-, glrtr-]
    pattern: '(?:glrt-|glrtr-)[\w-]{20,300}(?:(?:\.[0-9a-z]{2})?\.[0-9a-z]{9})?'
    check: crc32-gitlab
    examples:
      fail: ['glrt-«url:28»']
      pass: ['glrt-«xs:28»']
  - id: gitlab-runner-registration-token
    title: GitLab runner registration token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Reset the registration token in the CI/CD settings.
    keywords: [gr1348941]
    pattern: 'GR1348941[\w-]{20}'
    examples:
      fail: ['GR1348941«url:20»']
      pass: ['GR1348941«xs:20»']
  - id: gitlab-trigger-token
    title: GitLab pipeline trigger token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it under Pipeline trigger tokens.
    keywords: [glptt-]
    pattern: 'glptt-[\w-]{20,40}'
    examples:
      fail: ['glptt-«url:28»']
      pass: ['glptt-«xs:28»']
  - id: gitlab-job-token
    title: GitLab CI job token
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: It ends with its job; cancel the job if it still runs.
    keywords: [glcbt-]
    pattern: 'glcbt-[A-Za-z0-9]{1,5}_[\w-]{20}'
    examples:
      fail: ['glcbt-«alnum:5»_«url:20»']
      pass: ['glcbt-«alnum:5»_«xs:20»']
  - id: gitlab-oauth-secret
    title: GitLab OAuth application secret
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Renew the secret on the application's page.
    keywords: [gloas-]
    pattern: 'gloas-[\w-]{64}'
    examples:
      fail: ['gloas-«url:64»']
      pass: ['gloas-«xs:64»']
  - id: gitlab-agent-token
    title: GitLab agent token for Kubernetes
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it on the agent's Access tokens tab.
    keywords: [glagent-]
    pattern: 'glagent-[\w-]{50,300}(?:(?:\.[0-9a-z]{2})?\.[0-9a-z]{9})?'
    examples:
      fail: ['glagent-«url:58»']
      pass: ['glagent-«xs:58»']
  - id: gitlab-feed-token
    title: GitLab feed token
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Reset the feed token in the user's settings.
    keywords: [glft-]
    pattern: 'glft-[\w-]{20,80}'
    examples:
      fail: ['glft-«url:28»']
      pass: ['glft-«xs:28»']
  - id: gitlab-mail-token
    title: GitLab incoming mail token
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Reset the incoming email token in the user's settings.
    keywords: [glimt-]
    pattern: 'glimt-[\w-]{25}'
    examples:
      fail: ['glimt-«url:25»']
      pass: ['glimt-«xs:25»']
  - id: gitlab-scim-token
    title: GitLab SCIM token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Reset it in the group's SAML SSO settings.
    keywords: [glsoat-]
    pattern: 'glsoat-[\w-]{20}'
    examples:
      fail: ['glsoat-«url:20»']
      pass: ['glsoat-«xs:20»']
  - id: bitbucket-app-password
    title: Bitbucket app password
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it under App passwords in the personal settings.
    keywords: [atbb]
    pattern: 'ATBB[A-Za-z0-9]{24,28}[0-9A-F]{8}'
    examples:
      fail: ['ATBB«alnum:28»«HEX:8»']
      pass: ['ATBB«xs:28»«HEX:8»']
  - id: bitbucket-server-token
    title: Bitbucket Data Center token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it under HTTP access tokens.
    keywords: [bbdc-]
    pattern: 'BBDC-[A-Za-z0-9+/]{40,50}'
    examples:
      fail: ['BBDC-«b64:48»']
      pass: ['BBDC-«xs:48»']
  - id: atlassian-api-token
    title: Atlassian API token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it in the security settings of the Atlassian account.
    keywords: [atatt3, atctt3]
    pattern: '(?:ATATT3|ATCTT3)[\w-]{100,250}=[0-9A-F]{8}'
    check: crc32-hex
    examples:
      fail: ['«crchex:ATATT3xFfGF0«url:171»=»']
      pass: ['ATATT3«xs:108»=«HEX:8»']
  - id: sourcegraph-token
    title: Sourcegraph access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it under Access tokens in the user's settings.
    keywords: [sgp_]
    pattern: 'sgp_[0-9a-flo_]{40,57}'
    examples:
      fail: ['sgp_«hex:16»_«hex:40»']
      pass: ['sgp_«zeros:48»']
  - id: npm-token
    title: npm access token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it with `npm token revoke`, and check what was published with it.
    keywords: [npm_]
    pattern: 'npm_[A-Za-z0-9]{36}'
    check: crc32-base62
    examples:
      fail: ['npm_«crc62:«alnum:30»»']
      pass: ['npm_«xs:36»']
  - id: pypi-token
    title: PyPI API token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Remove it in the account's settings, and check what was published with it.
    keywords: [pypi-ageichlwas5vcmc]
    pattern: 'pypi-AgEIcHlwaS5vcmc[\w-]{50,1000}'
    check: macaroon
    examples:
      fail: ['pypi-«macaroon:pypi.org»']
      pass: ['pypi-AgEIcHlwaS5vcmc«xs:58»']
  - id: test-pypi-token
    title: TestPyPI API token
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Remove it in the account's settings.
    keywords: [pypi-agendgvzdc5wexbplm9]
    pattern: 'pypi-AgENdGVzdC5weXBpLm9yZ[\w-]{50,1000}'
    check: macaroon
    examples:
      fail: ['pypi-«macaroon:test.pypi.org»']
      pass: ['pypi-AgENdGVzdC5weXBpLm9yZ«xs:58»']
  - id: rubygems-key
    title: RubyGems API key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it in the profile's API keys, and check what was pushed with it.
    keywords: [rubygems_]
    pattern: 'rubygems_[0-9a-f]{48}'
    examples:
      fail: ['rubygems_«hex:48»']
      pass: ['rubygems_«zeros:48»']
  - id: nuget-key
    title: NuGet API key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Regenerate it on the account's API Keys page.
    keywords: [oy2]
    pattern: 'oy2[a-z0-9]{43}'
    examples:
      fail: ['oy2«lower:43»']
      pass: ['oy2«xs:43»']
  - id: crates-token
    title: crates.io API token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it under API Tokens in the account's settings.
    keywords: [cio]
    pattern: 'cio[A-Za-z0-9]{32}'
    check: mixed-case
    examples:
      fail: ['cio«alnum:32»']
      pass: ['cio«xs:32»']
  - id: clojars-token
    title: Clojars deploy token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Disable it on the account's Deploy Tokens page.
    keywords: [clojars_]
    pattern: 'CLOJARS_[0-9a-f]{60}'
    examples:
      fail: ['CLOJARS_«hex:60»']
      pass: ['CLOJARS_«zeros:60»']
  - id: jsr-token
    title: JSR access token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it in the account's token settings.
    keywords: [jsrp_, jsrw_]
    pattern: '(?:jsrp_|jsrw_)[A-Za-z0-9]{35,41}'
    examples:
      fail: ['jsrp_«alnum:41»']
      pass: ['jsrp_«xs:41»']
  - id: docker-hub-token
    title: Docker Hub access token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it under Personal access tokens, and check what was pushed with it.
    keywords: [dckr_pat_, dckr_oat_]
    pattern: '(?:dckr_pat_|dckr_oat_)[\w-]{27,36}'
    examples:
      fail: ['dckr_pat_«url:35»']
      pass: ['dckr_pat_«xs:35»']
  - id: artifactory-api-key
    title: JFrog Artifactory API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it in the user's profile.
    keywords: [akcp]
    pattern: 'AKCp[A-Za-z0-9]{69}'
    examples:
      fail: ['AKCp«alnum:69»']
      pass: ['AKCp«xs:69»']
  - id: artifactory-reference-token
    title: JFrog reference token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it under Access Tokens in the platform's administration.
    keywords: [cmvmdgtuojax]
    pattern: 'cmVmdGtuOjAx[A-Za-z0-9]{52}'
    examples:
      fail: ['cmVmdGtuOjAx«alnum:52»']
      pass: ['cmVmdGtuOjAx«xs:52»']
  - id: circleci-token
    title: CircleCI API token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it from the API tokens of its user or project.
    keywords: [ccipat_, cciprj_]
    pattern: '(?:CCIPAT_|CCIPRJ_)[A-Za-z0-9]{21,22}_[0-9a-f]{40}'
    examples:
      fail: ['CCIPAT_«alnum:22»_«hex:40»']
      pass: ['CCIPAT_«alnum:22»_«zeros:40»']
  - id: buildkite-api-token
    title: Buildkite API token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it under API Access Tokens.
    keywords: [bkua_]
    pattern: 'bkua_[a-z0-9]{40}'
    examples:
      fail: ['bkua_«lower:40»']
      pass: ['bkua_«xs:40»']
  - id: buildkite-agent-token
    title: Buildkite agent token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it under the cluster's Agent Tokens.
    keywords: [bkct_, bkar_, bkaa_]
    pattern: '(?:bkct_|bkar_|bkaa_)[\w.-]{40,120}'
    examples:
      fail: ['bkct_«alnum:48»']
      pass: ['bkct_«xs:48»']
  - id: harness-token
    title: Harness API token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete the token from its API key.
    keywords: [pat., sat.]
    pattern: '(?:pat\.|sat\.)[\w-]{22}\.[0-9a-f]{24}\.[A-Za-z0-9]{20}'
    examples:
      fail: ['pat.«url:22».«hex:24».«alnum:20»']
      pass: ['pat.«url:22».«zeros:24».«alnum:20»']
  - id: octopus-api-key
    title: Octopus Deploy API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it under My API Keys in the user's profile.
    keywords: [api-]
    pattern: 'API-[A-Z0-9]{26,32}'
    examples:
      fail: ['API-«upper:32»']
      pass: ['API-«XS:32»']
  - id: sonarqube-token
    title: SonarQube token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it on the Security tab of the account.
    keywords: [squ_, sqp_, sqa_]
    pattern: '(?:squ_|sqp_|sqa_)[0-9a-f]{40}'
    examples:
      fail: ['squ_«hex:40»']
      pass: ['squ_«zeros:40»']
  - id: cypress-cloud-key
    title: Cypress Cloud record key
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Delete the record key in the project's settings.
    assigned:
      provider: 'cypress'
      name: 'record'
      value: '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['CYPRESS_RECORD_KEY=«uuid»']
      pass: ['CYPRESS_RECORD_KEY=00000000-0000-0000-0000-000000000000']
  - id: chromatic-token
    title: Chromatic project token
    kind: token
    severity: LOW
    cwe: CWE-798
    advice: Reset it on the project's Manage page.
    keywords: [chpt_]
    pattern: 'chpt_[0-9a-f]{15}'
    examples:
      fail: ['chpt_«hex:15»']
      pass: ['chpt_«zeros:15»']
  - id: postman-key
    title: Postman API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate it under API keys in the account's settings.
    keywords: [pmak-]
    pattern: 'PMAK-[0-9a-f]{24}-[0-9a-f]{34}'
    examples:
      fail: ['PMAK-«hex:24»-«hex:34»']
      pass: ['PMAK-«hex:24»-«zeros:34»']
  - id: postman-collection-key
    title: Postman collection access key
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Delete it from the collection's access keys.
    keywords: [pmat-]
    pattern: 'PMAT-[A-Z0-9]{26}'
    examples:
      fail: ['PMAT-«upper:26»']
      pass: ['PMAT-«XS:26»']
  - id: readme-key
    title: ReadMe API key
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Delete it in the project's API Keys.
    keywords: [rdme_]
    pattern: 'rdme_[a-z0-9]{70}'
    examples:
      fail: ['rdme_«lower:70»']
      pass: ['rdme_«xs:70»']
  - id: dependency-track-key
    title: Dependency-Track API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Remove the key from its team.
    keywords: [odt_]
    pattern: 'odt_[A-Za-z0-9]{8}_[A-Za-z0-9]{32}'
    examples:
      fail: ['odt_«alnum:8»_«alnum:32»']
      pass: ['odt_«alnum:8»_«xs:32»']
  - id: stackhawk-key
    title: StackHawk API key
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Delete it in the account's settings.
    keywords: [hawk.]
    pattern: 'hawk\.[\w-]{20}\.[\w-]{20}'
    examples:
      fail: ['hawk.«url:20».«url:20»']
      pass: ['hawk.«xs:20».«xs:20»']
  - id: prefect-key
    title: Prefect Cloud API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it from the keys of its user or service account.
    keywords: [pnu_, pnb_]
    pattern: '(?:pnu_|pnb_)[A-Za-z0-9]{36}'
    examples:
      fail: ['pnu_«alnum:36»']
      pass: ['pnu_«xs:36»']
  - id: trigger-dev-key
    title: Trigger.dev secret key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate it on the project's API keys page.
    keywords: [tr_prod_, tr_stg_, tr_pat_]
    pattern: '(?:tr_prod_|tr_stg_|tr_pat_)[A-Za-z0-9]{20,40}'
    examples:
      fail: ['tr_prod_«alnum:28»']
      pass: ['tr_prod_«xs:28»']
  - id: inngest-signing-key
    title: Inngest signing key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Rotate the signing key of the environment.
    keywords: [signkey-prod-]
    pattern: 'signkey-prod-[0-9a-f]{64}'
    examples:
      fail: ['signkey-prod-«hex:64»']
      pass: ['signkey-prod-«zeros:64»']
