# Model providers and the services around them.
rules:
  - id: openai-api-key
    title: OpenAI API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it on the project's API keys page, and check its usage.
    keywords: [sk-proj-, sk-svcacct-, sk-none-]
    pattern: '(?:sk-proj-|sk-svcacct-|sk-None-)[\w-]{40,250}'
    examples:
      fail: ['sk-proj-«url:48»']
      pass: ['sk-proj-«xs:48»']
  - id: openai-admin-key
    title: OpenAI admin key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Revoke it under the organization's Admin keys.
    keywords: [sk-admin-]
    pattern: 'sk-admin-[\w-]{40,250}'
    examples:
      fail: ['sk-admin-«url:48»']
      pass: ['sk-admin-«xs:48»']
  - id: openai-legacy-key
    title: OpenAI user API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it on the API keys page, and check its usage.
    keywords: [sk-]
    pattern: 'sk-[A-Za-z0-9]{48}'
    check: openai-mark
    examples:
      fail: ['sk-«alnum:20»T3BlbkFJ«alnum:20»']
      pass: ['sk-«xs:48»']
  - id: anthropic-api-key
    title: Anthropic API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it in the Console, and check its usage.
    keywords: [sk-ant-api]
    pattern: 'sk-ant-api\d{2}-[\w-]{80,120}'
    examples:
      fail: ['sk-ant-api«digit:2»-«url:88»']
      pass: ['sk-ant-api«digit:2»-«xs:88»']
  - id: anthropic-admin-key
    title: Anthropic admin key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Delete it under Admin keys in the Console.
    keywords: [sk-ant-admin]
    pattern: 'sk-ant-admin\d{2}-[\w-]{80,120}'
    examples:
      fail: ['sk-ant-admin«digit:2»-«url:88»']
      pass: ['sk-ant-admin«digit:2»-«xs:88»']
  - id: anthropic-oauth-token
    title: Anthropic OAuth token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke the authorization in the account's settings.
    keywords: [sk-ant-oat, sk-ant-ort]
    pattern: '(?:sk-ant-oat|sk-ant-ort)\d{2}-[\w-]{80,120}'
    examples:
      fail: ['sk-ant-oat«digit:2»-«url:88»']
      pass: ['sk-ant-oat«digit:2»-«xs:88»']
  - id: openrouter-key
    title: OpenRouter API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it on the Keys page.
    keywords: [sk-or-v1-]
    pattern: 'sk-or-v1-[0-9a-f]{64}'
    examples:
      fail: ['sk-or-v1-«hex:64»']
      pass: ['sk-or-v1-«zeros:64»']
  - id: huggingface-token
    title: Hugging Face access token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Invalidate it under Access Tokens.
    keywords: [hf_]
    pattern: 'hf_[A-Za-z0-9]{34}'
    check: mixed-case
    examples:
      fail: ['hf_«alnum:34»']
      pass: ['hf_«xs:34»']
  - id: huggingface-org-token
    title: Hugging Face organization token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Have the organization's token replaced.
    keywords: [api_org_]
    pattern: 'api_org_[A-Za-z0-9]{34}'
    examples:
      fail: ['api_org_«alnum:34»']
      pass: ['api_org_«xs:34»']
  - id: replicate-token
    title: Replicate API token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Disable it on the API tokens page.
    keywords: [r8_]
    pattern: 'r8_[A-Za-z0-9]{37}'
    examples:
      fail: ['r8_«alnum:37»']
      pass: ['r8_«xs:37»']
  - id: groq-key
    title: Groq API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it in the console.
    keywords: [gsk_]
    pattern: 'gsk_[A-Za-z0-9]{52}'
    examples:
      fail: ['gsk_«alnum:52»']
      pass: ['gsk_«xs:52»']
  - id: xai-key
    title: xAI API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it in the console.
    keywords: [xai-]
    pattern: 'xai-[A-Za-z0-9]{80}'
    examples:
      fail: ['xai-«alnum:80»']
      pass: ['xai-«xs:80»']
  - id: perplexity-key
    title: Perplexity API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it in the API settings.
    keywords: [pplx-]
    pattern: 'pplx-[A-Za-z0-9]{48}'
    examples:
      fail: ['pplx-«alnum:48»']
      pass: ['pplx-«xs:48»']
  - id: nvidia-key
    title: NVIDIA API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it under API Keys in NGC.
    keywords: [nvapi-]
    pattern: 'nvapi-[\w-]{60,70}'
    examples:
      fail: ['nvapi-«url:68»']
      pass: ['nvapi-«xs:68»']
  - id: cerebras-key
    title: Cerebras API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it on the API Keys page.
    keywords: [csk-]
    pattern: 'csk-[a-z0-9]{48}'
    examples:
      fail: ['csk-«lower:48»']
      pass: ['csk-«xs:48»']
  - id: together-key
    title: Together AI API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it in the account's settings.
    keywords: [tgp_v1_]
    pattern: 'tgp_v1_[\w-]{43}'
    examples:
      fail: ['tgp_v1_«url:43»']
      pass: ['tgp_v1_«xs:43»']
  - id: fireworks-key
    title: Fireworks AI API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it in the account's settings.
    keywords: [fw_]
    pattern: 'fw_[A-Za-z0-9]{22,24}'
    check: mixed-case
    examples:
      fail: ['fw_«alnum:24»']
      pass: ['fw_«xs:24»']
  - id: elevenlabs-key
    title: ElevenLabs API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it on the API Keys page.
    keywords: [sk_]
    pattern: 'sk_[0-9a-f]{48}'
    examples:
      fail: ['sk_«hex:48»']
      pass: ['sk_«zeros:48»']
  - id: langsmith-key
    title: LangSmith API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it in the workspace's settings.
    keywords: [lsv2_pt_, lsv2_sk_]
    pattern: '(?:lsv2_pt_|lsv2_sk_)[0-9a-f]{32}_[0-9a-f]{10}'
    examples:
      fail: ['lsv2_pt_«hex:32»_«hex:10»']
      pass: ['lsv2_pt_«zeros:32»_«hex:10»']
  - id: langfuse-key
    title: Langfuse secret key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete the key pair in the project's settings.
    keywords: [sk-lf-]
    pattern: 'sk-lf-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'
    examples:
      fail: ['sk-lf-«uuid»']
      pass: ['sk-lf-00000000-0000-0000-0000-000000000000']
  - id: llamacloud-key
    title: LlamaCloud API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it on the API Keys page.
    keywords: [llx-]
    pattern: 'llx-[A-Za-z0-9]{48}'
    examples:
      fail: ['llx-«alnum:48»']
      pass: ['llx-«xs:48»']
  - id: pinecone-key
    title: Pinecone API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it from the project's API keys.
    keywords: [pcsk_]
    pattern: 'pcsk_[A-Za-z0-9]{5,7}_[A-Za-z0-9]{60,70}'
    examples:
      fail: ['pcsk_«alnum:7»_«alnum:68»']
      pass: ['pcsk_«alnum:7»_«xs:68»']
  - id: jina-key
    title: Jina AI API key
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Revoke it in the API dashboard.
    keywords: [jina_]
    pattern: 'jina_[0-9a-f]{32}[\w-]{28}'
    examples:
      fail: ['jina_«hex:32»«url:28»']
      pass: ['jina_«zeros:32»«url:28»']
  - id: tavily-key
    title: Tavily API key
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Delete it in the dashboard.
    keywords: [tvly-]
    pattern: '(?:tvly-dev-|tvly-prod-|tvly-)[A-Za-z0-9]{32,52}'
    examples:
      fail: ['tvly-dev-«alnum:40»']
      pass: ['tvly-dev-«xs:40»']
  - id: firecrawl-key
    title: Firecrawl API key
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Delete it in the dashboard.
    keywords: [fc-]
    pattern: 'fc-[0-9a-f]{32}'
    examples:
      fail: ['fc-«hex:32»']
      pass: ['fc-«zeros:32»']
  - id: runpod-key
    title: Runpod API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it in the user's settings, and check for pods that you did not start.
    keywords: [rpa_]
    pattern: 'rpa_[A-Za-z0-9]{40,48}'
    examples:
      fail: ['rpa_«alnum:48»']
      pass: ['rpa_«xs:48»']
  - id: e2b-key
    title: E2B API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it from the team's keys.
    keywords: [e2b_]
    pattern: 'e2b_[0-9a-f]{40}'
    examples:
      fail: ['e2b_«hex:40»']
      pass: ['e2b_«zeros:40»']
  - id: wandb-key
    title: Weights & Biases API key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Delete it in the user's settings.
    keywords: [wandb_v1_]
    pattern: 'wandb_v1_\w{77}'
    examples:
      fail: ['wandb_v1_«alnum:77»']
      pass: ['wandb_v1_«xs:77»']
  - id: apify-token
    title: Apify API token
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate it under API & Integrations.
    keywords: [apify_api_]
    pattern: 'apify_api_[A-Za-z0-9]{36}'
    examples:
      fail: ['apify_api_«alnum:36»']
      pass: ['apify_api_«xs:36»']
  - id: voiceflow-key
    title: Voiceflow API key
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Regenerate it in the project's settings.
    keywords: [vf.dm., vf.ws.]
    pattern: '(?:VF\.DM\.|VF\.WS\.)[0-9a-f]{24}\.[A-Za-z0-9]{16}'
    examples:
      fail: ['VF.DM.«hex:24».«alnum:16»']
      pass: ['VF.DM.«zeros:24».«alnum:16»']
