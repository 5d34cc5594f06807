# Payments, banking, shops and shipping.
rules:
  - id: stripe-secret-key
    title: Stripe live secret key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Roll it on the API keys page, and review its requests in the logs.
    keywords: [sk_live_]
    pattern: 'sk_live_[A-Za-z0-9]{24,247}'
    examples:
      fail: ['sk_live_«alnum:32»']
      pass: ['sk_live_«xs:32»']
  - id: stripe-restricted-key
    title: Stripe restricted key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Roll it on the API keys page.
    keywords: [rk_live_]
    pattern: 'rk_live_[A-Za-z0-9]{24,247}'
    examples:
      fail: ['rk_live_«alnum:32»']
      pass: ['rk_live_«xs:32»']
  - id: stripe-test-key
    title: Stripe test-mode key
    kind: token
    severity: LOW
    cwe: CWE-798
    advice: "It moves no money, but it opens the account's test data: roll it on the API keys page."
    keywords: [sk_test_, rk_test_]
    pattern: '(?:sk_test_|rk_test_)[A-Za-z0-9]{24,247}'
    examples:
      fail: ['sk_test_«alnum:32»']
      pass: ['sk_test_«xs:32»']
  - id: webhook-signing-secret
    title: Webhook signing secret (Stripe or Svix)
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Roll the secret of the endpoint, since it lets anyone forge events.
    keywords: [whsec_]
    pattern: 'whsec_[A-Za-z0-9+/]{32,64}={0,2}'
    examples:
      fail: ['whsec_«b64:40»']
      pass: ['whsec_«xs:40»']
  - id: square-access-token
    title: Square access token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Replace it in the Developer Console.
    keywords: [sq0atp-]
    pattern: 'sq0atp-[\w-]{22}'
    examples:
      fail: ['sq0atp-«url:22»']
      pass: ['sq0atp-«xs:22»']
  - id: square-api-token
    title: Square API token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Replace it in the Developer Console.
    keywords: [eaaa]
    pattern: 'EAAA[\w-]{60}'
    check: stands-alone
    examples:
      fail: ['EAAA«url:60»']
      pass: ['EAAA«xs:60»']
  - id: square-oauth-secret
    title: Square OAuth secret
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Replace the application secret in the Developer Console.
    keywords: [sq0csp-]
    pattern: 'sq0csp-[\w-]{43}'
    examples:
      fail: ['sq0csp-«url:43»']
      pass: ['sq0csp-«xs:43»']
  - id: braintree-access-token
    title: Braintree access token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it in the control panel.
    keywords: ['access_token$production$']
    pattern: 'access_token\$production\$[a-z0-9]{16}\$[0-9a-f]{32}'
    examples:
      fail: ['access_token$production$«lower:16»$«hex:32»']
      pass: ['access_token$production$«lower:16»$«zeros:32»']
  - id: flutterwave-key
    title: Flutterwave secret key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Generate new keys in the dashboard's settings.
    keywords: [flwseck-]
    pattern: 'FLWSECK-[0-9a-f]{32}-[a-z0-9-]{0,16}X'
    examples:
      fail: ['FLWSECK-«hex:32»-«lower:8»X']
      pass: ['FLWSECK-«zeros:32»-«lower:8»X']
  - id: mercadopago-token
    title: Mercado Pago access token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Renew the application's production credentials.
    keywords: [app_usr-]
    pattern: 'APP_USR-\d{10,18}-\d{6}-[0-9a-f]{32}-\d{6,12}'
    examples:
      fail: ['APP_USR-«digit:18»-«digit:6»-«hex:32»-«digit:12»']
      pass: ['APP_USR-«digit:18»-«digit:6»-«zeros:32»-«digit:12»']
  - id: pagarme-key
    title: Pagar.me API key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Generate a new key in the dashboard.
    keywords: [ak_live_]
    pattern: 'ak_live_[A-Za-z0-9]{30}'
    examples:
      fail: ['ak_live_«alnum:30»']
      pass: ['ak_live_«xs:30»']
  - id: xendit-key
    title: Xendit secret key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it under API Keys.
    keywords: [xnd_production_]
    pattern: 'xnd_production_[A-Za-z0-9+/]{40,90}'
    examples:
      fail: ['xnd_production_«b64:48»']
      pass: ['xnd_production_«xs:48»']
  - id: midtrans-key
    title: Midtrans server key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Have the key replaced under Access Keys.
    keywords: [mid-server-]
    pattern: 'Mid-server-[\w-]{24}'
    examples:
      fail: ['Mid-server-«url:24»']
      pass: ['Mid-server-«xs:24»']
  - id: paddle-key
    title: Paddle API key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it under Authentication in the developer tools.
    keywords: [pdl_live_apikey_]
    pattern: 'pdl_live_apikey_[a-z0-9]{26}_[A-Za-z0-9]{22}_[A-Za-z0-9]{3}'
    examples:
      fail: ['pdl_live_apikey_«lower:26»_«alnum:22»_«alnum:3»']
      pass: ['pdl_live_apikey_«xs:26»_«alnum:22»_«alnum:3»']
  - id: polar-token
    title: Polar access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it in the organization's settings.
    keywords: [polar_oat_, polar_pat_]
    pattern: '(?:polar_oat_|polar_pat_)[A-Za-z0-9]{43}'
    examples:
      fail: ['polar_oat_«alnum:43»']
      pass: ['polar_oat_«xs:43»']
  - id: plaid-access-token
    title: Plaid access token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Rotate it with the `/item/access_token/invalidate` endpoint.
    keywords: [access-production-, access-development-]
    pattern: '(?:access-production-|access-development-)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['access-production-«uuid»']
      pass: ['access-production-00000000-0000-0000-0000-000000000000']
  - id: mercury-token
    title: Mercury API token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it under API Tokens.
    keywords: [mercury_production_]
    pattern: 'mercury_production_[A-Za-z]{3}_[A-Za-z0-9]{40,50}_yrucrem'
    examples:
      fail: ['mercury_production_«letters:3»_«alnum:48»_yrucrem']
      pass: ['mercury_production_«letters:3»_«xs:48»_yrucrem']
  - id: shopify-admin-token
    title: Shopify Admin API token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Uninstall and reinstall the app to replace its token.
    keywords: [shpat_]
    pattern: 'shpat_[0-9a-fA-F]{32}'
    examples:
      fail: ['shpat_«hex:32»']
      pass: ['shpat_«zeros:32»']
  - id: shopify-custom-app-token
    title: Shopify custom or private app token
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete the app's credentials in the store's admin.
    keywords: [shpca_, shppa_]
    pattern: '(?:shpca_|shppa_)[0-9a-fA-F]{32}'
    examples:
      fail: ['shpca_«hex:32»']
      pass: ['shpca_«zeros:32»']
  - id: shopify-app-secret
    title: Shopify app secret
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Rotate the client secret of the app.
    keywords: [shpss_]
    pattern: 'shpss_[0-9a-fA-F]{32}'
    examples:
      fail: ['shpss_«hex:32»']
      pass: ['shpss_«zeros:32»']
  - id: woocommerce-secret
    title: WooCommerce consumer secret
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke the key in the store's REST API settings.
    keywords: [cs_]
    pattern: 'cs_[0-9a-f]{40}'
    examples:
      fail: ['cs_«hex:40»']
      pass: ['cs_«zeros:40»']
  - id: easypost-key
    title: EasyPost API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Disable it under API Keys.
    keywords: [ezak]
    pattern: 'EZAK[A-Za-z0-9]{54}'
    examples:
      fail: ['EZAK«alnum:54»']
      pass: ['EZAK«xs:54»']
  - id: shippo-token
    title: Shippo API token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it on the API page of the settings.
    keywords: [shippo_live_]
    pattern: 'shippo_live_[0-9a-fA-F]{40}'
    examples:
      fail: ['shippo_live_«hex:40»']
      pass: ['shippo_live_«zeros:40»']
  - id: duffel-token
    title: Duffel access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it under Access tokens.
    keywords: [duffel_live_]
    pattern: 'duffel_live_[\w-]{43}'
    examples:
      fail: ['duffel_live_«url:43»']
      pass: ['duffel_live_«xs:43»']
