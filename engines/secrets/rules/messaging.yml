# Chat, mail, telephony and social networks.
rules:
  - id: slack-bot-token
    title: Slack bot token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it with `auth.revoke`, or reinstall the app.
    keywords: [xoxb-]
    pattern: 'xoxb-\d{8,14}-[A-Za-z0-9-]{18,60}'
    examples:
      fail: ['xoxb-«digit:12»-«digit:13»-«alnum:24»']
      pass: ['xoxb-«digit:14»-«xs:26»']
  - id: slack-user-token
    title: Slack user token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it with `auth.revoke`.
    keywords: [xoxp-, xoxs-, xoxo-, xoxc-]
    pattern: '(?:xoxp-|xoxs-|xoxo-|xoxc-)\d{8,14}-\d{8,14}-[A-Za-z0-9-]{20,90}'
    examples:
      fail: ['xoxp-«digit:12»-«digit:12»-«digit:13»-«hex:32»']
      pass: ['xoxp-«digit:14»-«digit:14»-«xs:28»']
  - id: slack-app-token
    title: Slack app-level token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it on the app's Basic Information page.
    keywords: [xapp-]
    pattern: 'xapp-\d-[A-Z0-9]{9,13}-\d{10,14}-[A-Za-z0-9]{32,64}'
    examples:
      fail: ['xapp-«digit:1»-«upper:13»-«digit:14»-«alnum:40»']
      pass: ['xapp-«digit:1»-«upper:13»-«digit:14»-«xs:40»']
  - id: slack-rotating-token
    title: Slack configuration or refresh token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it with `auth.revoke`.
    keywords: [xoxe.xoxp-, xoxe.xoxb-, xoxe-]
    pattern: '(?:xoxe\.xoxp-|xoxe\.xoxb-|xoxe-)\d-[A-Za-z0-9]{140,200}'
    examples:
      fail: ['xoxe.xoxp-«digit:1»-«alnum:148»']
      pass: ['xoxe.xoxp-«digit:1»-«xs:148»']
  - id: slack-workspace-token
    title: Slack legacy workspace token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it with `auth.revoke`.
    keywords: [xoxa-, xoxr-]
    pattern: '(?:xoxa-|xoxr-)\d{1,13}-[A-Za-z0-9-]{20,120}'
    examples:
      fail: ['xoxa-«digit:9»-«alnum:28»']
      pass: ['xoxa-«digit:9»-«xs:28»']
  - id: slack-webhook
    title: Slack incoming webhook
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Remove the webhook from its app, since anyone can post through it.
    keywords: [hooks.slack.com/services]
    pattern: 'hooks\.slack\.com/services/T[A-Za-z0-9]{8,12}/B[A-Za-z0-9]{8,12}/[A-Za-z0-9]{23,26}'
    examples:
      fail: ['hooks.slack.com/services/T«alnum:12»/B«alnum:12»/«alnum:26»']
      pass: ['hooks.slack.com/services/T«alnum:12»/B«alnum:12»/«xs:26»']
  - id: slack-workflow-webhook
    title: Slack workflow webhook
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Replace the workflow's trigger.
    keywords: [hooks.slack.com/workflow, hooks.slack.com/triggers]
    pattern: '(?:hooks\.slack\.com/workflows/|hooks\.slack\.com/triggers/)[A-Z0-9]{9,13}/[A-Za-z0-9/]{30,80}'
    examples:
      fail: ['hooks.slack.com/workflows/«upper:13»/«alnum:38»']
      pass: ['hooks.slack.com/workflows/«upper:13»/«xs:38»']
  - id: discord-bot-token
    title: Discord bot token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Reset the token on the application's Bot page.
    keywords: [mta, mte, mti, mtm, mtq, mtu]
    pattern: '(?:MTA|MTE|MTI|MTM|MTQ|MTU)[\w-]{21,25}\.[\w-]{6}\.[\w-]{27,40}'
    check: discord-id
    examples:
      fail: ['«base64url:12«digit:17»».«alnum:6».«alnum:38»']
      pass: ['MTA«url:25».«url:6».«xs:35»']
  - id: discord-webhook
    title: Discord webhook
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Delete the webhook in the channel's integrations.
    keywords: [discord.com/api/webhooks, discordapp.com/api/webho]
    pattern: '(?:discord\.com/api/webhooks/|discordapp\.com/api/webhooks/)\d{17,20}/[\w-]{60,80}'
    examples:
      fail: ['discord.com/api/webhooks/«digit:20»/«url:68»']
      pass: ['discord.com/api/webhooks/«digit:20»/«xs:68»']
  - id: teams-webhook
    title: Microsoft Teams webhook
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Remove the connector from its channel.
    keywords: [webhook.office.com/webho]
    pattern: 'webhook\.office\.com/webhookb2/[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}@[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/IncomingWebhook/[0-9a-f]{32}/[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['webhook.office.com/webhookb2/«uuid»@«uuid»/IncomingWebhook/«hex:32»/«uuid»']
      pass:
        [
          'webhook.office.com/webhookb2/00000000-0000-0000-0000-000000000000@00000000-0000-0000-0000-000000000000/IncomingWebhook/«hex:32»/00000000-0000-0000-0000-000000000000',
        ]
  - id: google-chat-webhook
    title: Google Chat webhook
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Delete the webhook from its space.
    keywords: [chat.googleapis.com/v1/s]
    pattern: 'chat\.googleapis\.com/v1/spaces/[\w-]{11}/messages\?key=[\w-]{39}&token=[\w%=-]{40,70}'
    examples:
      fail: ['chat.googleapis.com/v1/spaces/«url:11»/messages?key=«url:39»&token=«alnum:48»']
      pass: ['chat.googleapis.com/v1/spaces/«url:11»/messages?key=«url:39»&token=«xs:48»']
  - id: feishu-webhook
    title: Feishu or Lark bot webhook
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Remove the bot from its group.
    keywords: [feishu.cn/open-apis/bot/, larksuite.com/open-apis/]
    pattern: '(?:feishu\.cn/open-apis/bot/v2/hook/|larksuite\.com/open-apis/bot/v2/hook/)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['feishu.cn/open-apis/bot/v2/hook/«uuid»']
      pass: ['feishu.cn/open-apis/bot/v2/hook/00000000-0000-0000-0000-000000000000']
  - id: dingtalk-webhook
    title: DingTalk robot webhook
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Reset the robot's webhook.
    keywords: ['dingtalk.com/robot/send?']
    pattern: 'dingtalk\.com/robot/send\?access_token=[0-9a-f]{64}'
    examples:
      fail: ['dingtalk.com/robot/send?access_token=«hex:64»']
      pass: ['dingtalk.com/robot/send?access_token=«zeros:64»']
  - id: wecom-webhook
    title: WeCom robot webhook
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Remove the robot from its group.
    keywords: [weixin.qq.com/cgi-bin/we]
    pattern: 'weixin\.qq\.com/cgi-bin/webhook/send\?key=[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['weixin.qq.com/cgi-bin/webhook/send?key=«uuid»']
      pass: ['weixin.qq.com/cgi-bin/webhook/send?key=00000000-0000-0000-0000-000000000000']
  - id: zapier-webhook
    title: Zapier webhook
    kind: token
    severity: LOW
    cwe: CWE-798
    advice: Replace the Zap's trigger.
    keywords: [hooks.zapier.com/hooks/c]
    pattern: 'hooks\.zapier\.com/hooks/catch/\d{5,9}/[a-z0-9]{6,8}'
    examples:
      fail: ['hooks.zapier.com/hooks/catch/«digit:9»/«lower:8»']
      pass: ['hooks.zapier.com/hooks/catch/«digit:9»/«xs:8»']
  - id: telegram-bot-token
    title: Telegram bot token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it with BotFather's `/revoke`.
    keywords: [':aa']
    lead: '\d{8,10}'
    pattern: ':AA[\w-]{32,33}'
    examples:
      fail: ['«digit:10»:AA«url:33»']
      pass: ['«digit:10»:AA«xs:33»']
  - id: matrix-access-token
    title: Matrix access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Sign out the session that it belongs to.
    keywords: [syt_]
    pattern: 'syt_[A-Za-z0-9]{2,100}_[A-Za-z]{20}_[A-Za-z0-9]{6}'
    examples:
      fail: ['syt_«alnum:10»_«letters:20»_«alnum:6»']
      pass: ['syt_«alnum:10»_«xs:20»_«alnum:6»']
  - id: twilio-api-key
    title: Twilio API key
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Delete the key in the Console; its secret is usually kept beside it.
    keywords: [sk]
    pattern: 'SK[0-9a-f]{32}'
    examples:
      fail: ['SK«hex:32»']
      pass: ['SK«zeros:32»']
  - id: telnyx-key
    title: Telnyx API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it in the portal.
    keywords: [key0]
    pattern: 'KEY0[0-9A-F]{31}_[A-Za-z0-9]{22}'
    examples:
      fail: ['KEY0«HEX:31»_«alnum:22»']
      pass: ['KEY0«zeros:31»_«alnum:22»']
  - id: sendgrid-key
    title: SendGrid API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it under API Keys, and check what was sent with it.
    keywords: [sg.]
    pattern: 'SG\.[\w-]{20,24}\.[\w-]{39,50}'
    examples:
      fail: ['SG.«url:24».«url:47»']
      pass: ['SG.«url:24».«xs:47»']
  - id: mailgun-key
    title: Mailgun private API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it under API Security.
    keywords: [key-]
    pattern: 'key-[0-9a-f]{32}'
    check: stands-alone
    examples:
      fail: ['key-«hex:32»']
      pass: ['key-«zeros:32»']
  - id: mailchimp-key
    title: Mailchimp API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it on the account's API keys page.
    keywords: ['-us']
    lead: '[0-9a-f]{32}'
    pattern: '-us\d{1,2}'
    examples:
      fail: ['«hex:32»-us«digit:2»']
      pass: ['«zeros:32»-us«digit:2»']
  - id: brevo-api-key
    title: Brevo API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it under SMTP & API.
    keywords: [xkeysib-]
    pattern: 'xkeysib-[0-9a-f]{64}-[A-Za-z0-9]{16}'
    examples:
      fail: ['xkeysib-«hex:64»-«alnum:16»']
      pass: ['xkeysib-«zeros:64»-«alnum:16»']
  - id: brevo-smtp-key
    title: Brevo SMTP key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it under SMTP & API.
    keywords: [xsmtpsib-]
    pattern: 'xsmtpsib-[0-9a-f]{64}-[A-Za-z0-9]{16}'
    examples:
      fail: ['xsmtpsib-«hex:64»-«alnum:16»']
      pass: ['xsmtpsib-«zeros:64»-«alnum:16»']
  - id: resend-key
    title: Resend API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Remove it on the API Keys page.
    keywords: [re_]
    pattern: 're_[A-Za-z0-9]{8}_[A-Za-z0-9]{24}'
    check: mixed-case
    examples:
      fail: ['re_«alnum:8»_«alnum:24»']
      pass: ['re_«alnum:8»_«xs:24»']
  - id: mailersend-token
    title: MailerSend API token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it under API tokens.
    keywords: [mlsn.]
    pattern: 'mlsn\.[0-9a-f]{64}'
    examples:
      fail: ['mlsn.«hex:64»']
      pass: ['mlsn.«zeros:64»']
  - id: onesignal-key
    title: OneSignal API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Rotate it under Keys & IDs.
    keywords: [os_v2_app_, os_v2_org_]
    pattern: '(?:os_v2_app_|os_v2_org_)[a-z0-9]{90,110}'
    examples:
      fail: ['os_v2_app_«lower:98»']
      pass: ['os_v2_app_«xs:98»']
  - id: facebook-access-token
    title: Facebook access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Remove the app's authorization, or reset its secret.
    keywords: [eaa]
    pattern: 'EAA[A-Za-z0-9]{90,400}'
    check: stands-alone
    examples:
      fail: ['EAA«alnum:98»']
      pass: ['EAA«xs:98»']
  - id: twitter-bearer-token
    title: X (Twitter) bearer token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate it in the developer portal.
    keywords: [aaaaaaaaaaaaaaaaaaaaa]
    pattern: 'AAAAAAAAAAAAAAAAAAAAA[\w%=-]{70,110}'
    check: stands-alone
    examples:
      fail: ['AAAAAAAAAAAAAAAAAAAAA«alnum:78»']
      pass: ['AAAAAAAAAAAAAAAAAAAAA«xs:78»']
  - id: linkedin-client-secret
    title: LinkedIn client secret
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Generate a new secret on the app's Auth tab.
    keywords: [wpl_ap1.]
    pattern: 'WPL_AP1\.[A-Za-z0-9]{16}\.[A-Za-z0-9+/]{6}={0,2}'
    examples:
      fail: ['WPL_AP1.«alnum:16».«b64:6»']
      pass: ['WPL_AP1.«xs:16».«b64:6»']
