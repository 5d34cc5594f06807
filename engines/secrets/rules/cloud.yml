# Clouds, hosting and networks.
rules:
  - id: aws-access-key-id
    title: AWS access key id
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Deactivate the key in IAM, and review its use in CloudTrail.
    keywords: [akia, abia, acca]
    pattern: '(?:AKIA|ABIA|ACCA)[A-Z0-9]{16}'
    check: aws-key-id
    examples:
      fail: ['AKIA«b32:16»']
      pass: ['AKIA«XS:16»']
  - id: aws-temporary-key-id
    title: AWS temporary access key id
    kind: token
    severity: LOW
    cwe: CWE-798
    advice: It lapses by itself; revoke the role's sessions in IAM if it is recent.
    keywords: [asia]
    pattern: 'ASIA[A-Z0-9]{16}'
    check: aws-key-id
    examples:
      fail: ['ASIA«b32:16»']
      pass: ['ASIA«XS:16»']
  - id: aws-session-token
    title: AWS session token
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Revoke the role's active sessions in IAM.
    keywords: [iqojb3jpz2lu, fwogzxivyxdz, fqogzxivyxdz]
    pattern: '(?:IQoJb3JpZ2lu|FwoGZXIvYXdz|FQoGZXIvYXdz)[A-Za-z0-9+/]{100,2400}={0,2}'
    examples:
      fail: ['IQoJb3JpZ2lu«b64:108»']
      pass: ['IQoJb3JpZ2lu«xs:108»']
  - id: aws-bedrock-api-key
    title: Amazon Bedrock API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete the key on the API keys page of the Bedrock console.
    keywords: [abskqmvkcm9ja0fqsutles]
    pattern: 'ABSKQmVkcm9ja0FQSUtleS[A-Za-z0-9+/]{80,260}={0,2}'
    examples:
      fail: ['ABSKQmVkcm9ja0FQSUtleS«b64:88»']
      pass: ['ABSKQmVkcm9ja0FQSUtleS«xs:88»']
  - id: aws-appsync-api-key
    title: AWS AppSync API key
    kind: token
    severity: LOW
    cwe: CWE-798
    advice: Delete the key in the API's settings, unless the API is meant to be public.
    keywords: [da2-]
    pattern: 'da2-[a-z0-9]{26}'
    examples:
      fail: ['da2-«lower:26»']
      pass: ['da2-«xs:26»']
  - id: amazon-mws-token
    title: Amazon Marketplace Web Service token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Withdraw the authorization in Seller Central.
    keywords: [amzn.mws.]
    pattern: 'amzn\.mws\.[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['amzn.mws.«uuid»']
      pass: ['amzn.mws.00000000-0000-0000-0000-000000000000']
  - id: amazon-oauth-secret
    title: Login with Amazon client secret
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Reset the secret in the application's security profile.
    keywords: [amzn1.oa2-cs.v1.]
    pattern: 'amzn1\.oa2-cs\.v1\.[0-9a-f]{64}'
    examples:
      fail: ['amzn1.oa2-cs.v1.«hex:64»']
      pass: ['amzn1.oa2-cs.v1.«zeros:64»']
  - id: alibaba-access-key-id
    title: Alibaba Cloud access key id
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Disable the AccessKey in the RAM console.
    keywords: [ltai]
    pattern: 'LTAI[A-Za-z0-9]{12,22}'
    examples:
      fail: ['LTAI«alnum:20»']
      pass: ['LTAI«xs:20»']
  - id: tencent-secret-id
    title: Tencent Cloud secret id
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Disable the key in Cloud Access Management.
    keywords: [akid]
    pattern: 'AKID[A-Za-z0-9]{32}'
    examples:
      fail: ['AKID«alnum:32»']
      pass: ['AKID«xs:32»']
  - id: google-api-key
    title: Google API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate the key under APIs & Services, and restrict it to the APIs that need it.
    keywords: [aiza]
    pattern: 'AIza[\w-]{35}'
    check: google-api-key
    examples:
      fail: ['AIza«url:35»']
      pass: ['AIza«xs:35»']
  - id: google-oauth-client-secret
    title: Google OAuth client secret
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Add a new secret to the OAuth client, and delete this one.
    keywords: [gocspx-]
    pattern: 'GOCSPX-[\w-]{28}'
    examples:
      fail: ['GOCSPX-«url:28»']
      pass: ['GOCSPX-«xs:28»']
  - id: google-oauth-access-token
    title: Google OAuth access token
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: It lapses within hours; revoke the grant if it is recent.
    keywords: [ya29.]
    pattern: 'ya29\.[\w.-]{50,2000}'
    examples:
      fail: ['ya29.«alnum:58»']
      pass: ['ya29.«xs:58»']
  - id: google-oauth-refresh-token
    title: Google OAuth refresh token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Remove the application's access from the Google account.
    keywords: ['1//0']
    pattern: '1//0[\w-]{40,200}'
    check: mixed-case
    examples:
      fail: ['1//0«url:48»']
      pass: ['1//0«xs:48»']
  - id: firebase-server-key
    title: Firebase Cloud Messaging server key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete the key in the project's Cloud Messaging settings.
    keywords: [':apa91b']
    lead: 'AAAA[\w-]{7}'
    pattern: ':APA91b[\w-]{130,180}'
    examples:
      fail: ['AAAA«url:7»:APA91b«url:138»']
      pass: ['AAAA«url:7»:APA91b«xs:138»']
  - id: azure-client-secret
    title: Microsoft Entra client secret
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete the secret under the app registration's Certificates & secrets.
    keywords: ['q~']
    lead: '[\w~.-]{3}\d'
    pattern: 'Q~[\w~.-]{31,34}'
    examples:
      fail: ['«alnum:3»«digit:1»Q~«alnum:34»']
      pass: ['«alnum:3»«digit:1»Q~«xs:34»']
  - id: azure-devops-token
    title: Azure DevOps personal access token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it under Personal access tokens in the user's settings.
    keywords: [jqqj99]
    lead: '[A-Za-z0-9]{52}'
    pattern: 'JQQJ99[A-Za-z0-9]{18}AZDO[A-Za-z0-9]{4}'
    examples:
      fail: ['«alnum:52»JQQJ99«alnum:18»AZDO«alnum:4»']
      pass: ['«xs:52»JQQJ99«alnum:18»AZDO«alnum:4»']
  - id: azure-ai-key
    title: Azure AI services key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate the key under the resource's Keys and Endpoint.
    keywords: [jqqj99]
    lead: '[A-Za-z0-9]{52}'
    pattern: 'JQQJ99[A-Za-z0-9]{14}AAA[A-Za-z0-9]ACOG[A-Za-z0-9]{4}'
    examples:
      fail: ['«alnum:52»JQQJ99«alnum:14»AAA«alnum:1»ACOG«alnum:4»']
      pass: ['«xs:52»JQQJ99«alnum:14»AAA«alnum:1»ACOG«alnum:4»']
  - id: azure-function-key
    title: Azure Functions key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Renew the key under the function app's App keys.
    keywords: [azfu]
    lead: '[\w-]{44}'
    pattern: 'AzFu[\w-]{6}={0,2}'
    examples:
      fail: ['«url:44»AzFu«url:6»']
      pass: ['«xs:44»AzFu«url:6»']
  - id: azure-container-registry-password
    title: Azure Container Registry password
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Regenerate the password under the registry's Access keys.
    keywords: ['+acr']
    lead: '[A-Za-z0-9+/]{42}'
    pattern: '\+ACR[A-Za-z0-9+/]{6}'
    examples:
      fail: ['«b64:42»+ACR«b64:6»']
      pass: ['«xs:42»+ACR«b64:6»']
  - id: azure-search-key
    title: Azure AI Search key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate the key under the search service's Keys.
    keywords: [azse]
    lead: '[A-Za-z0-9]{42}'
    pattern: 'AzSe[A-Za-z0-9]{6}'
    examples:
      fail: ['«alnum:42»AzSe«alnum:6»']
      pass: ['«xs:42»AzSe«alnum:6»']
  - id: azure-redis-key
    title: Azure Cache for Redis key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate the key under the cache's Authentication.
    keywords: [azca]
    lead: '[A-Za-z0-9]{33}'
    pattern: 'AzCa[A-Za-z0-9]{6}={0,2}'
    examples:
      fail: ['«alnum:33»AzCa«alnum:6»']
      pass: ['«xs:33»AzCa«alnum:6»']
  - id: azure-cosmos-key
    title: Azure Cosmos DB key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Regenerate the key under the account's Keys.
    keywords: [acdb]
    lead: '[A-Za-z0-9+/]{76}'
    pattern: 'ACDb[A-Za-z0-9+/]{6}={0,2}'
    examples:
      fail: ['«b64:76»ACDb«b64:6»']
      pass: ['«xs:76»ACDb«b64:6»']
  - id: azure-iot-key
    title: Azure IoT key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate the key of its shared access policy or device.
    keywords: [aiot]
    lead: '[A-Za-z0-9+/]{33}'
    pattern: 'AIoT[A-Za-z0-9+/]{6}='
    examples:
      fail: ['«b64:33»AIoT«b64:6»=']
      pass: ['«xs:33»AIoT«b64:6»=']
  - id: azure-batch-key
    title: Azure Batch key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate the key under the Batch account's Keys.
    keywords: ['+aba']
    lead: '[A-Za-z0-9+/]{76}'
    pattern: '\+ABa[A-Za-z0-9+/]{6}={0,2}'
    examples:
      fail: ['«b64:76»+ABa«b64:6»']
      pass: ['«xs:76»+ABa«b64:6»']
  - id: digitalocean-token
    title: DigitalOcean personal access token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it on the API page of the control panel.
    keywords: [dop_v1_]
    pattern: 'dop_v1_[0-9a-f]{64}'
    examples:
      fail: ['dop_v1_«hex:64»']
      pass: ['dop_v1_«zeros:64»']
  - id: digitalocean-oauth-token
    title: DigitalOcean OAuth token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke the application's authorization in the control panel.
    keywords: [doo_v1_, dor_v1_]
    pattern: '(?:doo_v1_|dor_v1_)[0-9a-f]{64}'
    examples:
      fail: ['doo_v1_«hex:64»']
      pass: ['doo_v1_«zeros:64»']
  - id: heroku-token
    title: Heroku API token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it with `heroku authorizations:revoke`.
    keywords: [hrku-]
    pattern: 'HRKU-[\w-]{36,70}'
    examples:
      fail: ['HRKU-«url:44»']
      pass: ['HRKU-«xs:44»']
  - id: fly-token
    title: Fly.io access token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it with `fly tokens revoke`.
    keywords: [fm1a_, fm1r_, fm2_]
    pattern: '(?:fm1a_|fm1r_|fm2_)[A-Za-z0-9+/]{100,2000}={0,2}'
    examples:
      fail: ['fm1a_«b64:108»']
      pass: ['fm1a_«xs:108»']
  - id: fly-personal-token
    title: Fly.io personal token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it under the account's access tokens.
    keywords: [fo1_]
    pattern: 'fo1_[\w-]{43}'
    examples:
      fail: ['fo1_«url:43»']
      pass: ['fo1_«xs:43»']
  - id: netlify-token
    title: Netlify access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it under Applications in the user's settings.
    keywords: [nfp_, nfc_, nfo_, nfu_]
    pattern: '(?:nfp_|nfc_|nfo_|nfu_)[A-Za-z0-9]{36}'
    examples:
      fail: ['nfp_«alnum:36»']
      pass: ['nfp_«xs:36»']
  - id: vercel-token
    title: Vercel access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it on the account's Tokens page.
    keywords: [vcp_, vci_, vca_, vcr_, vck_]
    pattern: '(?:vcp_|vci_|vca_|vcr_|vck_)[A-Za-z0-9]{50,60}'
    examples:
      fail: ['vcp_«alnum:58»']
      pass: ['vcp_«xs:58»']
  - id: vercel-blob-token
    title: Vercel Blob read-write token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Rotate the token in the store's settings.
    keywords: [vercel_blob_rw_]
    pattern: 'vercel_blob_rw_[A-Za-z0-9]{16}_[A-Za-z0-9]{30,32}'
    examples:
      fail: ['vercel_blob_rw_«alnum:16»_«alnum:32»']
      pass: ['vercel_blob_rw_«alnum:16»_«xs:32»']
  - id: render-api-key
    title: Render API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it in the account's settings.
    keywords: [rnd_]
    pattern: 'rnd_[A-Za-z0-9]{28}'
    check: mixed-case
    examples:
      fail: ['rnd_«alnum:28»']
      pass: ['rnd_«xs:28»']
  - id: deno-deploy-token
    title: Deno Deploy token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it under the account's access tokens.
    keywords: [ddp_, ddo_, ddw_]
    pattern: '(?:ddp_|ddo_|ddw_)[A-Za-z0-9]{36}'
    examples:
      fail: ['ddp_«alnum:36»']
      pass: ['ddp_«xs:36»']
  - id: cloudflare-origin-ca-key
    title: Cloudflare Origin CA key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Change the key on the profile's API Tokens page.
    keywords: [v1.0-]
    pattern: 'v1\.0-[0-9a-f]{24}-[0-9a-f]{146}'
    examples:
      fail: ['v1.0-«hex:24»-«hex:146»']
      pass: ['v1.0-«hex:24»-«zeros:146»']
  - id: yandex-cloud-api-key
    title: Yandex Cloud API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete the key from its service account.
    keywords: [aqvn]
    pattern: 'AQVN[\w-]{35,38}'
    examples:
      fail: ['AQVN«url:38»']
      pass: ['AQVN«xs:38»']
  - id: openshift-token
    title: OpenShift access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete the user's OAuth access token with `oc delete useroauthaccesstokens`.
    keywords: ['sha256~']
    pattern: 'sha256~[\w-]{43}'
    examples:
      fail: ['sha256~«url:43»']
      pass: ['sha256~«xs:43»']
  - id: rancher-token
    title: Rancher API token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it under Account & API Keys.
    keywords: [kubeconfig-u-, kubeconfig-user-]
    pattern: '(?:kubeconfig-u-|kubeconfig-user-)[a-z0-9]{5,20}:[a-z0-9]{54}'
    examples:
      fail: ['kubeconfig-u-«lower:13»:«lower:54»']
      pass: ['kubeconfig-u-«lower:13»:«xs:54»']
  - id: k3s-token
    title: K3s cluster token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Replace it with `k3s token rotate`.
    keywords: [k10]
    pattern: 'K10[0-9a-f]{64}::server:[A-Za-z0-9]{16,64}'
    examples:
      fail: ['K10«hex:64»::server:«alnum:24»']
      pass: ['K10«zeros:64»::server:«alnum:24»']
  - id: docker-swarm-token
    title: Docker Swarm join token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Replace it with `docker swarm join-token --rotate`.
    keywords: [swmtkn-1-]
    pattern: 'SWMTKN-1-[a-z0-9]{49,50}-[a-z0-9]{25}'
    examples:
      fail: ['SWMTKN-1-«lower:50»-«lower:25»']
      pass: ['SWMTKN-1-«xs:50»-«lower:25»']
  - id: tailscale-key
    title: Tailscale key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it on the Keys page of the admin console.
    keywords: [tskey-auth-, tskey-api-, tskey-client-, tskey-scim-, tskey-webhook-]
    pattern: '(?:tskey-auth-|tskey-api-|tskey-client-|tskey-scim-|tskey-webhook-)[A-Za-z0-9]{8,24}-[A-Za-z0-9]{20,64}'
    examples:
      fail: ['tskey-auth-«alnum:16»-«alnum:28»']
      pass: ['tskey-auth-«alnum:16»-«xs:28»']
  - id: defined-networking-key
    title: Defined Networking API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete the key in the admin panel.
    keywords: [dnkey-]
    pattern: 'dnkey-[A-Za-z0-9]{26}-[A-Za-z0-9]{52}'
    examples:
      fail: ['dnkey-«alnum:26»-«alnum:52»']
      pass: ['dnkey-«alnum:26»-«xs:52»']
  - id: terraform-cloud-token
    title: HCP Terraform token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it from the tokens of its user, team or organization.
    keywords: ['.atlasv1.']
    lead: '[A-Za-z0-9]{14}'
    pattern: '\.atlasv1\.[\w-]{60,90}'
    examples:
      fail: ['«alnum:14».atlasv1.«url:68»']
      pass: ['«alnum:14».atlasv1.«xs:68»']
  - id: pulumi-token
    title: Pulumi access token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it under Access tokens in Pulumi Cloud.
    keywords: [pul-]
    pattern: 'pul-[0-9a-f]{40}'
    examples:
      fail: ['pul-«hex:40»']
      pass: ['pul-«zeros:40»']
  - id: infracost-key
    title: Infracost API key
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Rotate the key in the organization's settings.
    keywords: [ico-]
    pattern: 'ico-[A-Za-z0-9]{32}'
    examples:
      fail: ['ico-«alnum:32»']
      pass: ['ico-«xs:32»']
  - id: zuplo-key
    title: Zuplo API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Roll the key of its consumer.
    keywords: [zpka_]
    pattern: 'zpka_[A-Za-z0-9]{32}_[0-9a-f]{8}'
    examples:
      fail: ['zpka_«alnum:32»_«hex:8»']
      pass: ['zpka_«xs:32»_«hex:8»']
  - id: kong-konnect-token
    title: Kong Konnect access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it under the account's access tokens.
    keywords: [kpat_, spat_]
    pattern: '(?:kpat_|spat_)[A-Za-z0-9]{48,52}'
    examples:
      fail: ['kpat_«alnum:52»']
      pass: ['kpat_«xs:52»']
