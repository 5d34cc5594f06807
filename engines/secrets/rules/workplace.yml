# Documents, design, content and customer tools.
rules:
  - id: notion-token
    title: Notion integration token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Refresh the secret on the integration's page.
    keywords: [ntn_]
    pattern: 'ntn_\d{11}[A-Za-z0-9]{35}'
    examples:
      fail: ['ntn_«digit:11»«alnum:35»']
      pass: ['ntn_«digit:11»«xs:35»']
  - id: notion-legacy-token
    title: Notion legacy integration token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Refresh the secret on the integration's page.
    keywords: [secret_]
    pattern: 'secret_[A-Za-z0-9]{43}'
    check: mixed-case
    examples:
      fail: ['secret_«alnum:43»']
      pass: ['secret_«xs:43»']
  - id: linear-key
    title: Linear API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it under Security & access.
    keywords: [lin_api_]
    pattern: 'lin_api_[A-Za-z0-9]{40}'
    examples:
      fail: ['lin_api_«alnum:40»']
      pass: ['lin_api_«xs:40»']
  - id: linear-oauth-token
    title: Linear OAuth token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke the application's access to the workspace.
    keywords: [lin_oauth_]
    pattern: 'lin_oauth_[A-Za-z0-9]{40,64}'
    examples:
      fail: ['lin_oauth_«alnum:48»']
      pass: ['lin_oauth_«xs:48»']
  - id: airtable-token
    title: Airtable personal access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it in the builder hub.
    keywords: [pat]
    pattern: 'pat[A-Za-z0-9]{14}\.[0-9a-f]{64}'
    examples:
      fail: ['pat«alnum:14».«hex:64»']
      pass: ['pat«alnum:14».«zeros:64»']
  - id: clickup-token
    title: ClickUp personal token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate it under Apps in the user's settings.
    keywords: [pk_]
    pattern: 'pk_\d{6,10}_[A-Z0-9]{32}'
    examples:
      fail: ['pk_«digit:10»_«upper:32»']
      pass: ['pk_«digit:10»_«XS:32»']
  - id: trello-token
    title: Trello token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it under Applications in the account's settings.
    keywords: [atta]
    pattern: 'ATTA[0-9a-f]{64}[0-9A-F]{8}'
    examples:
      fail: ['ATTA«hex:64»«HEX:8»']
      pass: ['ATTA«zeros:64»«HEX:8»']
  - id: figma-token
    title: Figma personal access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it on the Security tab of the account.
    keywords: [figd_]
    pattern: 'figd_[\w-]{40}'
    examples:
      fail: ['figd_«url:40»']
      pass: ['figd_«xs:40»']
  - id: frameio-token
    title: Frame.io token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it on the developer site.
    keywords: [fio-u-]
    pattern: 'fio-u-[\w-]{64}'
    examples:
      fail: ['fio-u-«url:64»']
      pass: ['fio-u-«xs:64»']
  - id: dropbox-token
    title: Dropbox access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Disconnect the app from the account.
    keywords: [sl.]
    pattern: '(?:sl\.u\.|sl\.)[\w-]{130,1600}'
    examples:
      fail: ['sl.u.«url:138»']
      pass: ['sl.u.«xs:138»']
  - id: hubspot-token
    title: HubSpot private app token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Rotate it on the app's Auth tab.
    keywords: [pat-na1-, pat-na2-, pat-eu1-]
    pattern: '(?:pat-na1-|pat-na2-|pat-eu1-)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['pat-na1-«uuid»']
      pass: ['pat-na1-00000000-0000-0000-0000-000000000000']
  - id: intercom-token
    title: Intercom access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate it in the Developer Hub.
    keywords: [dg9ro]
    pattern: 'dG9rO[A-Za-z0-9]{54}='
    examples:
      fail: ['dG9rO«alnum:54»=']
      pass: ['dG9rO«xs:54»=']
  - id: contentful-token
    title: Contentful personal access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it under CMA tokens.
    keywords: [cfpat-]
    pattern: 'CFPAT-[\w-]{43}'
    examples:
      fail: ['CFPAT-«url:43»']
      pass: ['CFPAT-«xs:43»']
  - id: typeform-token
    title: Typeform personal access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate it under Personal tokens.
    keywords: [tfp_]
    pattern: 'tfp_\w{40,62}'
    examples:
      fail: ['tfp_«alnum:48»']
      pass: ['tfp_«xs:48»']
  - id: wakatime-key
    title: WakaTime API key
    kind: token
    severity: LOW
    cwe: CWE-798
    advice: Regenerate it in the account's settings.
    keywords: [waka_]
    pattern: 'waka_[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['waka_«uuid»']
      pass: ['waka_00000000-0000-0000-0000-000000000000']
  - id: ionic-token
    title: Ionic personal access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it in the personal settings.
    keywords: [ion_]
    pattern: 'ion_[A-Za-z0-9]{42}'
    check: mixed-case
    examples:
      fail: ['ion_«alnum:42»']
      pass: ['ion_«xs:42»']
