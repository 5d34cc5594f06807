# Tokens with no mark of their own.
# The provider must be named in the variable, on its line, or by the block around it.
rules:
  - id: aws-secret-access-key
    title: AWS secret access key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Deactivate the key in IAM, and review its use in CloudTrail.
    assigned:
      provider: 'aws|s3|amazon|secret_access'
      name: 'secret'
      value: '[A-Za-z0-9+/]{40}'
    examples:
      fail: ['AWS_SECRET=«b64:40»']
      pass: ['AWS_SECRET=«xs:40»']
  - id: alibaba-secret-key
    title: Alibaba Cloud access key secret
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Disable the AccessKey in the RAM console.
    assigned:
      provider: 'alibaba|aliyun|alicloud|oss|access_key_secret'
      name: 'secret'
      value: '[A-Za-z0-9]{30}'
    examples:
      fail: ['ALIBABA_SECRET=«alnum:30»']
      pass: ['ALIBABA_SECRET=«xs:30»']
  - id: tencent-secret-key
    title: Tencent Cloud secret key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Disable the key in Cloud Access Management.
    assigned:
      provider: 'tencent|tencentcloud|qcloud'
      name: 'secret'
      value: '[A-Za-z0-9]{32}'
    examples:
      fail: ['TENCENT_SECRET=«alnum:32»']
      pass: ['TENCENT_SECRET=«xs:32»']
  - id: ibm-cloud-key
    title: IBM Cloud API key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it under API keys in IAM.
    assigned:
      provider: 'ibm|ibmcloud|watson'
      value: '[\w-]{44}'
    examples:
      fail: ['IBM_API_KEY=«url:44»']
      pass: ['IBM_API_KEY=«xs:44»']
  - id: cloudflare-api-token
    title: Cloudflare API token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Roll it on the profile's API Tokens page.
    assigned:
      provider: 'cloudflare|cf'
      value: '[\w-]{40}'
    examples:
      fail: ['CLOUDFLARE_API_KEY=«url:40»']
      pass: ['CLOUDFLARE_API_KEY=«xs:40»']
  - id: cloudflare-global-key
    title: Cloudflare global API key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Change it on the profile's API Tokens page, and use a scoped token.
    assigned:
      provider: 'cloudflare|cf'
      value: '[0-9a-f]{37}'
    examples:
      fail: ['CLOUDFLARE_API_KEY=«hex:37»']
      pass: ['CLOUDFLARE_API_KEY=«zeros:37»']
  - id: heroku-legacy-key
    title: Heroku API key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Regenerate it in the account's settings.
    assigned:
      provider: 'heroku'
      value: '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['HEROKU_API_KEY=«uuid»']
      pass: ['HEROKU_API_KEY=00000000-0000-0000-0000-000000000000']
  - id: hetzner-token
    title: Hetzner Cloud API token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it in the project's Security settings.
    assigned:
      provider: 'hetzner|hcloud'
      value: '[A-Za-z0-9]{64}'
    examples:
      fail: ['HETZNER_API_KEY=«alnum:64»']
      pass: ['HETZNER_API_KEY=«xs:64»']
  - id: linode-token
    title: Linode API token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it on the profile's API Tokens page.
    assigned:
      provider: 'linode'
      value: '[0-9a-f]{64}'
    examples:
      fail: ['LINODE_API_KEY=«hex:64»']
      pass: ['LINODE_API_KEY=«zeros:64»']
  - id: vultr-key
    title: Vultr API key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Regenerate it in the account's API settings.
    assigned:
      provider: 'vultr'
      value: '[A-Z0-9]{36}'
    examples:
      fail: ['VULTR_API_KEY=«upper:36»']
      pass: ['VULTR_API_KEY=«XS:36»']
  - id: scaleway-key
    title: Scaleway secret key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete the API key in IAM.
    assigned:
      provider: 'scaleway|scw'
      name: 'secret'
      value: '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['SCALEWAY_SECRET=«uuid»']
      pass: ['SCALEWAY_SECRET=00000000-0000-0000-0000-000000000000']
  - id: fastly-token
    title: Fastly API token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it under API tokens.
    assigned:
      provider: 'fastly'
      value: '[\w-]{32}'
    examples:
      fail: ['FASTLY_API_KEY=«url:32»']
      pass: ['FASTLY_API_KEY=«xs:32»']
  - id: ngrok-token
    title: ngrok authtoken
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Reset it in the dashboard.
    assigned:
      provider: 'ngrok'
      value: '[A-Za-z0-9]{24,28}_[A-Za-z0-9]{20,22}'
    examples:
      fail: ['NGROK_API_KEY=«alnum:28»_«alnum:22»']
      pass: ['NGROK_API_KEY=«xs:28»_«alnum:22»']
  - id: github-client-secret
    title: GitHub client secret or classic token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Replace it under Developer settings.
    assigned:
      provider: 'github|gh'
      name: 'secret|token'
      value: '[0-9a-f]{40}'
    examples:
      fail: ['GITHUB_SECRET=«hex:40»']
      pass: ['GITHUB_SECRET=«zeros:40»']
  - id: gitea-token
    title: Gitea or Forgejo access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it under Applications in the user's settings.
    assigned:
      provider: 'gitea|forgejo|codeberg'
      name: 'token'
      value: '[0-9a-f]{40}'
    examples:
      fail: ['GITEA_TOKEN=«hex:40»']
      pass: ['GITEA_TOKEN=«zeros:40»']
  - id: jenkins-token
    title: Jenkins API token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it in the user's security settings.
    assigned:
      provider: 'jenkins'
      value: '11[0-9a-f]{32}'
    examples:
      fail: ['JENKINS_API_KEY=11«hex:32»']
      pass: ['JENKINS_API_KEY=11«zeros:32»']
  - id: travis-token
    title: Travis CI token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate it in the account's settings.
    assigned:
      provider: 'travis'
      name: 'token'
      value: '[\w-]{22}'
    examples:
      fail: ['TRAVIS_TOKEN=«url:22»']
      pass: ['TRAVIS_TOKEN=«xs:22»']
  - id: codecov-token
    title: Codecov upload token
    kind: token
    severity: LOW
    cwe: CWE-798
    advice: Regenerate it in the repository's configuration.
    assigned:
      provider: 'codecov'
      value: '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['CODECOV_API_KEY=«uuid»']
      pass: ['CODECOV_API_KEY=00000000-0000-0000-0000-000000000000']
  - id: coveralls-token
    title: Coveralls repository token
    kind: token
    severity: LOW
    cwe: CWE-798
    advice: Regenerate it in the repository's settings.
    assigned:
      provider: 'coveralls'
      value: '[A-Za-z0-9]{32,37}'
    examples:
      fail: ['COVERALLS_API_KEY=«alnum:37»']
      pass: ['COVERALLS_API_KEY=«xs:37»']
  - id: snyk-token
    title: Snyk API token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it in the account's settings.
    assigned:
      provider: 'snyk'
      value: '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['SNYK_API_KEY=«uuid»']
      pass: ['SNYK_API_KEY=00000000-0000-0000-0000-000000000000']
  - id: sonarcloud-token
    title: SonarQube Cloud token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it on the Security tab of the account.
    assigned:
      provider: 'sonar|sonarcloud|sonarqube'
      name: 'token'
      value: '[0-9a-f]{40}'
    examples:
      fail: ['SONAR_TOKEN=«hex:40»']
      pass: ['SONAR_TOKEN=«zeros:40»']
  - id: browserstack-key
    title: BrowserStack access key
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Reset it in the account's settings.
    assigned:
      provider: 'browser_?stack'
      value: '[A-Za-z0-9]{20}'
    examples:
      fail: ['BROWSERSTACK_API_KEY=«alnum:20»']
      pass: ['BROWSERSTACK_API_KEY=«xs:20»']
  - id: saucelabs-key
    title: Sauce Labs access key
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Regenerate it in the user's settings.
    assigned:
      provider: 'sauce|saucelabs'
      value: '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['SAUCE_API_KEY=«uuid»']
      pass: ['SAUCE_API_KEY=00000000-0000-0000-0000-000000000000']
  - id: okta-token
    title: Okta API token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it under Security, API, Tokens.
    assigned:
      provider: 'okta'
      value: '00[\w-]{40}'
    examples:
      fail: ['OKTA_API_KEY=00«url:40»']
      pass: ['OKTA_API_KEY=00«xs:40»']
  - id: auth0-client-secret
    title: Auth0 client secret
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Rotate it in the application's settings.
    assigned:
      provider: 'auth_0'
      name: 'secret'
      value: '[\w-]{64}'
    examples:
      fail: ['AUTH0_SECRET=«url:64»']
      pass: ['AUTH0_SECRET=«xs:64»']
  - id: vault-legacy-token
    title: Vault token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it with `vault token revoke`.
    assigned:
      provider: 'vault'
      name: 'token'
      value: 's\.[A-Za-z0-9]{24}'
    examples:
      fail: ['VAULT_TOKEN=s.«alnum:24»']
      pass: ['VAULT_TOKEN=s.«xs:24»']
  - id: consul-token
    title: Consul or Nomad ACL token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete the token from the ACL system.
    assigned:
      provider: 'consul|nomad'
      name: 'token'
      value: '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['CONSUL_TOKEN=«uuid»']
      pass: ['CONSUL_TOKEN=00000000-0000-0000-0000-000000000000']
  - id: datadog-api-key
    title: Datadog API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it under API Keys in the organization's settings.
    assigned:
      provider: 'datadog|data_dog|dd'
      name: 'api'
      value: '[0-9a-f]{32}'
    examples:
      fail: ['DATADOG_API_KEY=«hex:32»']
      pass: ['DATADOG_API_KEY=«zeros:32»']
  - id: datadog-app-key
    title: Datadog application key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it under Application Keys in the organization's settings.
    assigned:
      provider: 'datadog|data_dog|dd'
      name: 'app'
      value: '[0-9a-f]{40}'
    examples:
      fail: ['DATADOG_APP_KEY=«hex:40»']
      pass: ['DATADOG_APP_KEY=«zeros:40»']
  - id: pagerduty-key
    title: PagerDuty API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Remove it under API Access Keys.
    assigned:
      provider: 'pager_?duty'
      value: '[\w+-]{20}'
    examples:
      fail: ['PAGERDUTY_API_KEY=«alnum:20»']
      pass: ['PAGERDUTY_API_KEY=«xs:20»']
  - id: opsgenie-key
    title: Opsgenie API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate the key of its integration.
    assigned:
      provider: 'ops_?genie'
      value: '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['OPSGENIE_API_KEY=«uuid»']
      pass: ['OPSGENIE_API_KEY=00000000-0000-0000-0000-000000000000']
  - id: splunk-hec-token
    title: Splunk HTTP Event Collector token
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Delete it from the collector's tokens.
    assigned:
      provider: 'splunk|hec'
      name: 'token|authorization'
      value: '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['SPLUNK_TOKEN=«uuid»']
      pass: ['SPLUNK_TOKEN=00000000-0000-0000-0000-000000000000']
  - id: elastic-api-key
    title: Elasticsearch API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Invalidate it under API keys.
    assigned:
      provider: 'elastic|elasticsearch|es'
      name: 'api'
      value: '[A-Za-z0-9]{58}={0,2}'
    examples:
      fail: ['ELASTIC_API_KEY=«alnum:58»']
      pass: ['ELASTIC_API_KEY=«xs:58»']
  - id: algolia-admin-key
    title: Algolia admin API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate it on the API Keys page.
    assigned:
      provider: 'algolia'
      name: 'admin|write|secret'
      value: '[0-9a-f]{32}'
    examples:
      fail: ['ALGOLIA_ADMIN_KEY=«hex:32»']
      pass: ['ALGOLIA_ADMIN_KEY=«zeros:32»']
  - id: twilio-auth-token
    title: Twilio auth token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Create a secondary token and promote it.
    assigned:
      provider: 'twilio'
      name: 'token|secret|key'
      value: '[A-Za-z0-9]{32}'
    examples:
      fail: ['TWILIO_TOKEN=«alnum:32»']
      pass: ['TWILIO_TOKEN=«xs:32»']
  - id: vonage-secret
    title: Vonage API secret
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Create a new secret in the API settings, and revoke this one.
    assigned:
      provider: 'vonage|nexmo'
      name: 'secret'
      value: '[A-Za-z0-9]{16}'
    examples:
      fail: ['VONAGE_SECRET=«alnum:16»']
      pass: ['VONAGE_SECRET=«xs:16»']
  - id: mailgun-api-key
    title: Mailgun API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it under API Security.
    assigned:
      provider: 'mailgun'
      value: '[0-9a-f]{32}-[0-9a-f]{8}-[0-9a-f]{8}'
    examples:
      fail: ['MAILGUN_API_KEY=«hex:32»-«hex:8»-«hex:8»']
      pass: ['MAILGUN_API_KEY=«zeros:32»-«hex:8»-«hex:8»']
  - id: postmark-token
    title: Postmark server token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it on the server's API Tokens tab.
    assigned:
      provider: 'postmark'
      value: '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['POSTMARK_API_KEY=«uuid»']
      pass: ['POSTMARK_API_KEY=00000000-0000-0000-0000-000000000000']
  - id: mailjet-secret
    title: Mailjet secret key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Reset it under API Key Management.
    assigned:
      provider: 'mailjet|mj'
      name: 'secret|private'
      value: '[0-9a-f]{32}'
    examples:
      fail: ['MAILJET_SECRET=«hex:32»']
      pass: ['MAILJET_SECRET=«zeros:32»']
  - id: slack-signing-secret
    title: Slack client or signing secret
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate it on the app's Basic Information page.
    assigned:
      provider: 'slack'
      name: 'secret'
      value: '[0-9a-f]{32}'
    examples:
      fail: ['SLACK_SECRET=«hex:32»']
      pass: ['SLACK_SECRET=«zeros:32»']
  - id: discord-client-secret
    title: Discord client secret
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Reset it on the application's OAuth2 page.
    assigned:
      provider: 'discord'
      name: 'secret'
      value: '[\w-]{32}'
    examples:
      fail: ['DISCORD_SECRET=«url:32»']
      pass: ['DISCORD_SECRET=«xs:32»']
  - id: facebook-app-secret
    title: Facebook app secret
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Reset it in the app's basic settings.
    assigned:
      provider: 'facebook|fb|instagram'
      name: 'secret'
      value: '[0-9a-f]{32}'
    examples:
      fail: ['FACEBOOK_SECRET=«hex:32»']
      pass: ['FACEBOOK_SECRET=«zeros:32»']
  - id: twitter-secret
    title: X (Twitter) API or access secret
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate the keys in the developer portal.
    assigned:
      provider: 'twitter'
      name: 'secret'
      value: '[A-Za-z0-9]{40,50}'
    examples:
      fail: ['TWITTER_SECRET=«alnum:48»']
      pass: ['TWITTER_SECRET=«xs:48»']
  - id: twitch-secret
    title: Twitch client secret or token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Generate a new secret in the developer console.
    assigned:
      provider: 'twitch'
      name: 'secret|token'
      value: '[a-z0-9]{30}'
    examples:
      fail: ['TWITCH_SECRET=«lower:30»']
      pass: ['TWITCH_SECRET=«xs:30»']
  - id: spotify-secret
    title: Spotify client secret
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Rotate it in the app's settings.
    assigned:
      provider: 'spotify'
      name: 'secret'
      value: '[0-9a-f]{32}'
    examples:
      fail: ['SPOTIFY_SECRET=«hex:32»']
      pass: ['SPOTIFY_SECRET=«zeros:32»']
  - id: wechat-app-secret
    title: WeChat app secret
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Reset the AppSecret in the platform's development settings.
    assigned:
      provider: 'wechat|weixin|wx'
      name: 'secret'
      value: '[0-9a-f]{32}'
    examples:
      fail: ['WECHAT_SECRET=«hex:32»']
      pass: ['WECHAT_SECRET=«zeros:32»']
  - id: zendesk-token
    title: Zendesk API token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it in the Admin Center.
    assigned:
      provider: 'zendesk'
      value: '[A-Za-z0-9]{40}'
    examples:
      fail: ['ZENDESK_API_KEY=«alnum:40»']
      pass: ['ZENDESK_API_KEY=«xs:40»']
  - id: paypal-secret
    title: PayPal client secret
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Generate a new secret for the app, and delete this one.
    assigned:
      provider: 'paypal|pay_pal'
      name: 'secret'
      value: 'E[\w-]{79}'
    examples:
      fail: ['PAYPAL_SECRET=E«url:79»']
      pass: ['PAYPAL_SECRET=E«xs:79»']
  - id: razorpay-secret
    title: Razorpay key secret
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Regenerate the key in the dashboard.
    assigned:
      provider: 'razorpay'
      name: 'secret'
      value: '[A-Za-z0-9]{24}'
    examples:
      fail: ['RAZORPAY_SECRET=«alnum:24»']
      pass: ['RAZORPAY_SECRET=«xs:24»']
  - id: plaid-secret
    title: Plaid secret
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Rotate it on the dashboard's Keys page.
    assigned:
      provider: 'plaid'
      name: 'secret'
      value: '[0-9a-f]{30}'
    examples:
      fail: ['PLAID_SECRET=«hex:30»']
      pass: ['PLAID_SECRET=«zeros:30»']
  - id: binance-secret
    title: Binance API secret
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete the key under API Management.
    assigned:
      provider: 'binance'
      value: '[A-Za-z0-9]{64}'
    examples:
      fail: ['BINANCE_API_KEY=«alnum:64»']
      pass: ['BINANCE_API_KEY=«xs:64»']
  - id: cohere-key
    title: Cohere API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it on the API Keys page.
    assigned:
      provider: 'cohere'
      value: '[A-Za-z0-9]{40}'
    examples:
      fail: ['COHERE_API_KEY=«alnum:40»']
      pass: ['COHERE_API_KEY=«xs:40»']
  - id: mistral-key
    title: Mistral API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it in the console.
    assigned:
      provider: 'mistral'
      value: '[A-Za-z0-9]{32}'
    examples:
      fail: ['MISTRAL_API_KEY=«alnum:32»']
      pass: ['MISTRAL_API_KEY=«xs:32»']
  - id: deepseek-key
    title: DeepSeek API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it on the API keys page.
    assigned:
      provider: 'deep_?seek'
      value: 'sk-[0-9a-f]{32}'
    examples:
      fail: ['DEEPSEEK_API_KEY=sk-«hex:32»']
      pass: ['DEEPSEEK_API_KEY=sk-«zeros:32»']
  - id: deepl-key
    title: DeepL API key
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Deactivate it under API Keys.
    assigned:
      provider: 'deepl|deep_l'
      value: '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?::fx)?'
    examples:
      fail: ['DEEPL_API_KEY=«uuid»:fx']
      pass: ['DEEPL_API_KEY=00000000-0000-0000-0000-000000000000:fx']
