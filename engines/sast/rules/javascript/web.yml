rules:
  - id: js-xss
    languages: [javascript, typescript]
    severity: HIGH
    message: >-
      Request data is sent back as HTML without escaping, so a crafted link can run script in a visitor's
      browser.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *html-escaped
      - pattern-either:
          - pattern: JSON.stringify(...)
          - pattern: $ENGINE.render(...)
          - pattern: $ENGINE.renderFile(...)
          - pattern: $ENGINE.renderToString(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.send($SINK, ...)
              - pattern: $RESPONSE.write($SINK, ...)
              - pattern: $RESPONSE.end($SINK, ...)
              - pattern: $RESPONSE.status(...).send($SINK, ...)
              - pattern: $RESPONSE.status(...).end($SINK, ...)
              - pattern: $RESPONSE.code(...).send($SINK, ...)
              - pattern: $RESPONSE.code(...).end($SINK, ...)
              - pattern: $RESPONSE.type(...).send($SINK, ...)
              - pattern: $RESPONSE.type(...).end($SINK, ...)
              - pattern: $RESPONSE.set(...).send($SINK, ...)
              - pattern: $RESPONSE.set(...).end($SINK, ...)
              - pattern: $RESPONSE.header(...).send($SINK, ...)
              - pattern: $RESPONSE.header(...).end($SINK, ...)
              - pattern: $RESPONSE.writeHead(...).send($SINK, ...)
              - pattern: $RESPONSE.writeHead(...).end($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(['"`]|.*\+\s*['"`]|\w*([hH]tml|[pP]age|[mM]arkup)\w*$)
          - metavariable-regex:
              metavariable: $RESPONSE
              regex: (?is)(?!.*(socket|ws|stream|stdout|stderr|channel|file|client)$)
          - pattern-not-inside: |
              $RESPONSE.type(..., "=~/.*(json|plain|^text$|event-stream).*/");
              ...
          - pattern-not-inside: |
              $RESPONSE.contentType(..., "=~/.*(json|plain|^text$|event-stream).*/");
              ...
          - pattern-not-inside: |
              $RESPONSE.setHeader(..., "=~/.*(json|plain|^text$|event-stream).*/");
              ...
          - pattern-not-inside: |
              $RESPONSE.set(..., "=~/.*(json|plain|^text$|event-stream).*/");
              ...
          - pattern-not-inside: |
              $RESPONSE.header(..., "=~/.*(json|plain|^text$|event-stream).*/");
              ...
          - pattern-not: $RESPONSE.type("=~/.*(json|plain|^text$).*/").send(...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.send($SINK, ...)
              - pattern: $RESPONSE.write($SINK, ...)
              - pattern: $RESPONSE.end($SINK, ...)
              - pattern: $RESPONSE.status(...).send($SINK)
          - metavariable-regex:
              metavariable: $RESPONSE
              regex: (res|resp|response)$
          - metavariable-regex:
              metavariable: $SINK
              regex: (\w+\.(query|params|body|headers|cookies)\.\w+|(?!(data|result|body|user|item|row|json|doc|record|payload|err|buffer|chunk))\w+)$
          - pattern-not-inside: |
              $RESPONSE.type(..., "=~/.*(json|plain|^text$|event-stream).*/");
              ...
          - pattern-not-inside: |
              $RESPONSE.contentType(..., "=~/.*(json|plain|^text$|event-stream).*/");
              ...
          - pattern-not-inside: |
              $RESPONSE.setHeader(..., "=~/.*(json|plain|^text$|event-stream).*/");
              ...
          - pattern-not-inside: |
              $RESPONSE.set(..., "=~/.*(json|plain|^text$|event-stream).*/");
              ...
          - pattern-not-inside: |
              $RESPONSE.header(..., "=~/.*(json|plain|^text$|event-stream).*/");
              ...
          - pattern-not-inside: |
              $SINK = await $CALL;
              ...
          - pattern-not-inside: |
              $SINK = { ... };
              ...
          - pattern-not-inside: |
              $SINK = [...];
              ...
          - pattern-not-inside: |
              $SINK = $OWNER.$LOOKUP(...);
              ...
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.send($SINK, ...)
              - pattern: $RESPONSE.write($SINK, ...)
              - pattern: $RESPONSE.end($SINK, ...)
              - pattern: $RESPONSE.status(...).send($SINK)
              - pattern: $RESPONSE.type(...).send($SINK)
              - pattern: ctx.body = $SINK
              - pattern: new Response($SINK, ...)
          - pattern-inside: |
              $SINK = $BUILT;
              ...
          - metavariable-regex:
              metavariable: $BUILT
              regex: (?s)['"`].*</?[a-zA-Z!]
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.send($SINK, ...)
              - pattern: $RESPONSE.write($SINK, ...)
              - pattern: $RESPONSE.end($SINK, ...)
          - metavariable-regex:
              metavariable: $RESPONSE
              regex: (res|resp|response)(\.status\(\d+\))?$
          - pattern-inside: |
              $SINK = $BUILT;
              ...
          - metavariable-regex:
              metavariable: $BUILT
              regex: (decodeURIComponent\(|String\()?\w+\.(query|params|body|headers|cookies)\.\w+
          - focus-metavariable: $SINK
      - patterns:
          - pattern: $RESPONSE.send($SINK)
          - metavariable-regex:
              metavariable: $RESPONSE
              regex: (res|resp|response)$
          - metavariable-regex:
              metavariable: $SINK
              regex: '\w+\(\w+\.(query|params)\.'
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: ctx.body = $SINK
              - pattern: h.response($SINK)
              - pattern: new Response($SINK, ...)
              - pattern: new NextResponse($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s).*['"`][^'"`]*</?[a-zA-Z]
          - focus-metavariable: $SINK
      - patterns:
          - pattern: c.html($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Reflected cross-site scripting
      cwe: [CWE-79]
      confidence: HIGH
      remediation: Escape the value, render it through a template that escapes, or answer with JSON.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              res.send('<h1>Hello ' + req.query.name + '</h1>');
            });
          - |
            app.post('/items', async (req, res) => {
              const name = req.query.name;
              res.send(name);
            });
          - |
            app.post('/items', async (req, res) => {
              const user = decodeURIComponent(req.query.user);
              res.send(user);
            });
          - |
            app.post('/items', async (req, res) => {
              res.status(404).send(`No item ${req.params.id}`);
            });
          - |
            router.get('/hello', (ctx) => {
              ctx.body = `<p>${ctx.query.name}</p>`;
            });
          - |
            export async function GET(request) {
              return new Response(`<p>${request.nextUrl.searchParams.get('q')}</p>`, { headers });
            }
        passing:
          - |
            app.post('/items', async (req, res) => {
              res.send('<h1>Hello ' + escapeHtml(req.query.name) + '</h1>');
            });
          - |
            app.post('/items', async (req, res) => {
              res.send({ name: req.query.name });
            });
          - |
            app.post('/items', async (req, res) => {
              res.type('text/plain');
              res.send('Hello ' + req.query.name);
            });

  - id: js-open-redirect
    languages: [javascript, typescript]
    severity: MEDIUM
    message: A client chooses where the response redirects, so a link to this site can lead to any other.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *url-check
      - *url-encoded
      - pattern-either:
          - pattern: req.url
          - pattern: req.originalUrl
          - pattern: req.path
          - pattern: req.querystring
          - pattern: request.url
          - pattern: request.originalUrl
          - pattern: request.path
          - pattern: request.querystring
          - pattern: ctx.url
          - pattern: ctx.originalUrl
          - pattern: ctx.path
          - pattern: ctx.querystring
          - pattern: $REQUEST.nextUrl.clone()
          - pattern: $REQUEST.nextUrl.origin
          - pattern: $REQUEST.nextUrl.pathname
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern: $RESPONSE.redirect($SINK)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.redirect($STATUS, $SINK)
              - pattern: $RESPONSE.redirect($SINK, $STATUS)
          - metavariable-regex:
              metavariable: $STATUS
              regex: '\d'
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: redirect($SINK)
              - pattern: res.location($SINK)
              - pattern: $RESPONSE.setHeader("=~/^[Ll]ocation$/", $SINK)
              - pattern: $RESPONSE.set("=~/^[Ll]ocation$/", $SINK)
              - pattern: $RESPONSE.header("=~/^[Ll]ocation$/", $SINK)
              - pattern: '$RESPONSE.writeHead($STATUS, { Location: $SINK })'
          - focus-metavariable: $SINK
    metadata:
      title: Open redirect
      cwe: [CWE-601]
      confidence: HIGH
      safe-after-fixed-host: true
      remediation: Redirect only to paths of this site, or check the target's host against an allow-list.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              res.redirect(req.query.url);
            });
          - |
            app.post('/items', async (req, res) => {
              res.writeHead(302, { Location: req.query.next });
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              const target = new URL(settings.logoutUrl);
              target.searchParams.set('hint', req.cookies.hint);
              res.redirect(target.toString());
            });
          - |
            app.post('/items', async (req, res) => {
              res.redirect('/search?q=' + encodeURIComponent(req.query.q));
            });

  - id: js-ssrf
    languages: [javascript, typescript]
    severity: HIGH
    message: >-
      A client chooses the address that the server connects to, and so can reach internal services and cloud
      metadata.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *url-check
      - *url-encoded
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: fetch($SINK, ...)
              - pattern: axios($SINK, ...)
              - pattern: got($SINK, ...)
              - pattern: needle($SINK, ...)
              - pattern: request($SINK, ...)
              - pattern: ky($SINK, ...)
              - pattern: superagent($SINK, ...)
              - pattern: undici.request($SINK, ...)
              - pattern: new WebSocket($SINK, ...)
              - pattern: axios.get($SINK, ...)
              - pattern: axios.post($SINK, ...)
              - pattern: axios.put($SINK, ...)
              - pattern: axios.patch($SINK, ...)
              - pattern: axios.delete($SINK, ...)
              - pattern: axios.head($SINK, ...)
              - pattern: axios.request($SINK, ...)
              - pattern: axios.stream($SINK, ...)
              - pattern: got.get($SINK, ...)
              - pattern: got.post($SINK, ...)
              - pattern: got.put($SINK, ...)
              - pattern: got.patch($SINK, ...)
              - pattern: got.delete($SINK, ...)
              - pattern: got.head($SINK, ...)
              - pattern: got.request($SINK, ...)
              - pattern: got.stream($SINK, ...)
              - pattern: needle.get($SINK, ...)
              - pattern: needle.post($SINK, ...)
              - pattern: needle.put($SINK, ...)
              - pattern: needle.patch($SINK, ...)
              - pattern: needle.delete($SINK, ...)
              - pattern: needle.head($SINK, ...)
              - pattern: needle.request($SINK, ...)
              - pattern: needle.stream($SINK, ...)
              - pattern: request.get($SINK, ...)
              - pattern: request.post($SINK, ...)
              - pattern: request.put($SINK, ...)
              - pattern: request.patch($SINK, ...)
              - pattern: request.delete($SINK, ...)
              - pattern: request.head($SINK, ...)
              - pattern: request.request($SINK, ...)
              - pattern: request.stream($SINK, ...)
              - pattern: superagent.get($SINK, ...)
              - pattern: superagent.post($SINK, ...)
              - pattern: superagent.put($SINK, ...)
              - pattern: superagent.patch($SINK, ...)
              - pattern: superagent.delete($SINK, ...)
              - pattern: superagent.head($SINK, ...)
              - pattern: superagent.request($SINK, ...)
              - pattern: superagent.stream($SINK, ...)
              - pattern: ky.get($SINK, ...)
              - pattern: ky.post($SINK, ...)
              - pattern: ky.put($SINK, ...)
              - pattern: ky.patch($SINK, ...)
              - pattern: ky.delete($SINK, ...)
              - pattern: ky.head($SINK, ...)
              - pattern: ky.request($SINK, ...)
              - pattern: ky.stream($SINK, ...)
              - pattern: http.get($SINK, ...)
              - pattern: http.post($SINK, ...)
              - pattern: http.put($SINK, ...)
              - pattern: http.patch($SINK, ...)
              - pattern: http.delete($SINK, ...)
              - pattern: http.head($SINK, ...)
              - pattern: http.request($SINK, ...)
              - pattern: http.stream($SINK, ...)
              - pattern: https.get($SINK, ...)
              - pattern: https.post($SINK, ...)
              - pattern: https.put($SINK, ...)
              - pattern: https.patch($SINK, ...)
              - pattern: https.delete($SINK, ...)
              - pattern: https.head($SINK, ...)
              - pattern: https.request($SINK, ...)
              - pattern: https.stream($SINK, ...)
              - pattern: $SELF.httpService.get($SINK, ...)
              - pattern: $SELF.httpService.post($SINK, ...)
              - pattern: $SELF.httpService.put($SINK, ...)
              - pattern: $SELF.httpService.patch($SINK, ...)
              - pattern: $SELF.httpService.delete($SINK, ...)
              - pattern: $SELF.httpService.head($SINK, ...)
              - pattern: $SELF.httpService.request($SINK, ...)
              - pattern: $SELF.httpService.stream($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!\{)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: 'axios({ url: $SINK }, ...)'
              - pattern: 'axios({ uri: $SINK }, ...)'
              - pattern: 'axios({ baseURL: $SINK }, ...)'
              - pattern: 'axios({ host: $SINK }, ...)'
              - pattern: 'axios({ hostname: $SINK }, ...)'
              - pattern: 'axios.request({ url: $SINK }, ...)'
              - pattern: 'axios.request({ uri: $SINK }, ...)'
              - pattern: 'axios.request({ baseURL: $SINK }, ...)'
              - pattern: 'axios.request({ host: $SINK }, ...)'
              - pattern: 'axios.request({ hostname: $SINK }, ...)'
              - pattern: 'request({ url: $SINK }, ...)'
              - pattern: 'request({ uri: $SINK }, ...)'
              - pattern: 'request({ baseURL: $SINK }, ...)'
              - pattern: 'request({ host: $SINK }, ...)'
              - pattern: 'request({ hostname: $SINK }, ...)'
              - pattern: 'request.get({ url: $SINK }, ...)'
              - pattern: 'request.get({ uri: $SINK }, ...)'
              - pattern: 'request.get({ baseURL: $SINK }, ...)'
              - pattern: 'request.get({ host: $SINK }, ...)'
              - pattern: 'request.get({ hostname: $SINK }, ...)'
              - pattern: 'request.post({ url: $SINK }, ...)'
              - pattern: 'request.post({ uri: $SINK }, ...)'
              - pattern: 'request.post({ baseURL: $SINK }, ...)'
              - pattern: 'request.post({ host: $SINK }, ...)'
              - pattern: 'request.post({ hostname: $SINK }, ...)'
              - pattern: 'got({ url: $SINK }, ...)'
              - pattern: 'got({ uri: $SINK }, ...)'
              - pattern: 'got({ baseURL: $SINK }, ...)'
              - pattern: 'got({ host: $SINK }, ...)'
              - pattern: 'got({ hostname: $SINK }, ...)'
              - pattern: 'http.request({ url: $SINK }, ...)'
              - pattern: 'http.request({ uri: $SINK }, ...)'
              - pattern: 'http.request({ baseURL: $SINK }, ...)'
              - pattern: 'http.request({ host: $SINK }, ...)'
              - pattern: 'http.request({ hostname: $SINK }, ...)'
              - pattern: 'https.request({ url: $SINK }, ...)'
              - pattern: 'https.request({ uri: $SINK }, ...)'
              - pattern: 'https.request({ baseURL: $SINK }, ...)'
              - pattern: 'https.request({ host: $SINK }, ...)'
              - pattern: 'https.request({ hostname: $SINK }, ...)'
              - pattern: 'http.get({ url: $SINK }, ...)'
              - pattern: 'http.get({ uri: $SINK }, ...)'
              - pattern: 'http.get({ baseURL: $SINK }, ...)'
              - pattern: 'http.get({ host: $SINK }, ...)'
              - pattern: 'http.get({ hostname: $SINK }, ...)'
              - pattern: 'https.get({ url: $SINK }, ...)'
              - pattern: 'https.get({ uri: $SINK }, ...)'
              - pattern: 'https.get({ baseURL: $SINK }, ...)'
              - pattern: 'https.get({ host: $SINK }, ...)'
              - pattern: 'https.get({ hostname: $SINK }, ...)'
              - pattern: 'net.connect({ url: $SINK }, ...)'
              - pattern: 'net.connect({ uri: $SINK }, ...)'
              - pattern: 'net.connect({ baseURL: $SINK }, ...)'
              - pattern: 'net.connect({ host: $SINK }, ...)'
              - pattern: 'net.connect({ hostname: $SINK }, ...)'
              - pattern: page.goto($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Server-side request forgery
      cwe: [CWE-918]
      confidence: HIGH
      safe-after-fixed-host: true
      remediation: >-
        Keep the scheme and host constant, or check the parsed host against an allow-list and do not follow
        redirects.
      examples:
        failing:
          - |
            app.get('/preview', async (req, res) => {
              const address = new URL(req.query.address);
              if (address.hostname === 'localhost') return res.sendStatus(400);
              await fetch(address);
            });
          - |
            app.post('/items', async (req, res) => {
              await fetch(req.query.url);
            });
          - |
            export async function GET(incoming: NextRequest, { params }: Context) {
              return fetch(params.address);
            }
          - |
            app.post('/items', async (req, res) => {
              await axios({ method: 'get', url: req.body.url });
            });
          - |
            app.post('/items', async (req, res) => {
              https.get(`https://${req.query.host}/status`);
            });
          - |
            app.post('/items', async (req, res) => {
              await page.goto(req.query.url);
            });
        passing:
          - |
            export const loadShelf = (address) => request.get(address);
          - |
            app.post('/items', async (req, res) => {
              await axios.post('https://api.example.com/items', req.body);
            });

  - id: js-header-injection
    languages: [javascript, typescript]
    severity: LOW
    message: >-
      A client chooses which response header is set, and can set cookies or lift the page's security policy.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.setHeader($SINK, $VALUE)
              - pattern: $RESPONSE.set($SINK, $VALUE)
              - pattern: $RESPONSE.header($SINK, $VALUE)
              - pattern: $RESPONSE.append($SINK, $VALUE)
          - metavariable-regex:
              metavariable: $RESPONSE
              regex: (res|response|reply)$
          - focus-metavariable: $SINK
    metadata:
      title: Response header named by the request
      cwe: [CWE-113]
      confidence: MEDIUM
      remediation: Set only headers with fixed names.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              res.setHeader(req.query.name, req.query.value);
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              res.setHeader('X-Request-Id', req.query.id);
            });

  - id: js-session-trust-boundary
    languages: [javascript, typescript]
    severity: MEDIUM
    message: >-
      A role or permission is copied from the request into the session, where later code will trust it.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern: $REQUEST.session.$FIELD = $SINK
          - metavariable-regex:
              metavariable: $FIELD
              regex: (?i).*(role|admin|permission|privilege)
          - focus-metavariable: $SINK
    metadata:
      title: Privilege in the session comes from the request
      cwe: [CWE-501]
      confidence: MEDIUM
      remediation: Read privileges from the server's own record of the user.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              req.session.role = req.body.role;
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              req.session.language = req.body.language;
            });

  - id: js-cookie-not-secure
    languages: [javascript, typescript]
    severity: MEDIUM
    message: This cookie is also sent over plain HTTP, where anyone on the network can read it.
    pattern-either:
      - pattern: '$RESPONSE.cookie($NAME, $VALUE, { secure: false })'
      - pattern: '$RESPONSE.setCookie($NAME, $VALUE, { secure: false })'
      - pattern: '$RESPONSE.cookies.set($NAME, $VALUE, { secure: false })'
      - pattern: '$SESSION({ cookie: { secure: false } })'
      - pattern: 'cookieSession({ secure: false })'
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.cookie($NAME, $VALUE)
              - pattern: $RESPONSE.setCookie($NAME, $VALUE)
              - pattern: $RESPONSE.cookie($NAME, $VALUE, { ... })
              - pattern: $RESPONSE.setCookie($NAME, $VALUE, { ... })
          - metavariable-regex:
              metavariable: $NAME
              regex: (?i).*(sess(?!ions)|sid|auth|token|jwt|remember)
          - pattern-not: '$RESPONSE.$SET($NAME, $VALUE, { secure: $FLAG })'
          - pattern-not: $RESPONSE.$SET($NAME, $VALUE, { ...$DEFAULTS })
          - metavariable-regex:
              metavariable: $VALUE
              regex: (?s)(?!['"]{2})
    metadata:
      title: Cookie without the Secure flag
      cwe: [CWE-614]
      confidence: HIGH
      remediation: 'Set secure: true.'
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              res.cookie('session', id, { httpOnly: true });
            });
          - |
            app.use(session({ secret, cookie: { secure: false } }));
        passing:
          - |
            app.post('/items', async (req, res) => {
              res.cookie('session', id, { httpOnly: true, secure: true });
            });

  - id: js-cookie-not-http-only
    languages: [javascript, typescript]
    severity: LOW
    message: Scripts on the page can read this cookie, so any cross-site scripting flaw can steal it.
    pattern-either:
      - pattern: '$SESSION({ cookie: { httpOnly: false } })'
      - pattern: 'cookieSession({ httpOnly: false })'
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.cookie($NAME, $VALUE)
              - pattern: $RESPONSE.setCookie($NAME, $VALUE)
              - pattern: '$RESPONSE.cookie($NAME, $VALUE, { httpOnly: false })'
              - pattern: '$RESPONSE.setCookie($NAME, $VALUE, { httpOnly: false })'
              - pattern: '$RESPONSE.cookies.set($NAME, $VALUE, { httpOnly: false })'
          - metavariable-regex:
              metavariable: $NAME
              regex: (?i).*(sess(?!ions)|sid|auth|token|jwt|remember)
          - metavariable-regex:
              metavariable: $NAME
              regex: (?is)(?!.*[cx]srf)
    metadata:
      title: Session cookie readable by scripts
      cwe: [CWE-1004]
      confidence: MEDIUM
      remediation: 'Set httpOnly: true.'
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              res.cookie('token', token, { secure: true, httpOnly: false });
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              res.cookie('theme', 'dark', { httpOnly: false });
            });
          - |
            app.post('/items', async (req, res) => {
              res.cookie('sessions', teamNames, { httpOnly: false });
            });

  - id: js-hardcoded-session-secret
    languages: [javascript, typescript]
    severity: HIGH
    message: Anyone who can read the code can sign cookies with this secret.
    pattern-either:
      - pattern: 'session({ secret: "..." })'
      - pattern: 'expressSession({ secret: "..." })'
      - pattern: 'cookieSession({ secret: "..." })'
      - pattern: 'cookieSession({ keys: ["...", ...] })'
      - pattern: cookieParser("...")
      - pattern: app.keys = ["...", ...]
    metadata:
      title: Session secret is written in the code
      cwe: [CWE-798]
      confidence: HIGH
      remediation: Load the secret from the environment or a secret store, and replace this one.
      examples:
        failing:
          - |
            app.use(session({ secret: 'change-me' }));
        passing:
          - |
            app.use(session({ secret: process.env.SESSION_SECRET }));

  - id: js-cors-reflected-origin
    languages: [javascript, typescript]
    severity: HIGH
    message: The request's own origin is sent back as the allowed one, so any site can read this response.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *url-check
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.setHeader("=~/^[Aa]ccess-[Cc]ontrol-[Aa]llow-[Oo]rigin$/", $SINK)
              - pattern: $RESPONSE.set("=~/^[Aa]ccess-[Cc]ontrol-[Aa]llow-[Oo]rigin$/", $SINK)
              - pattern: $RESPONSE.header("=~/^[Aa]ccess-[Cc]ontrol-[Aa]llow-[Oo]rigin$/", $SINK)
          - focus-metavariable: $SINK
    metadata:
      title: CORS allows whichever origin asks
      cwe: [CWE-942]
      confidence: HIGH
      remediation: Compare the origin with a fixed list before allowing it.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              res.setHeader('Access-Control-Allow-Origin', req.headers.origin);
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              res.setHeader('Access-Control-Allow-Origin', 'https://app.example.com');
            });

  - id: js-cors-any-origin-with-credentials
    languages: [javascript, typescript]
    severity: HIGH
    message: >-
      Every origin may send credentialed requests, so any site can act and read as a signed-in visitor.
    pattern-either:
      - pattern: '({ origin: true, credentials: true })'
      - pattern: "({ origin: '*', credentials: true })"
    metadata:
      title: CORS allows any origin with credentials
      cwe: [CWE-942]
      confidence: MEDIUM
      remediation: List the origins that may call with credentials.
      examples:
        failing:
          - |
            app.use(cors({ origin: true, credentials: true }));
        passing:
          - |
            app.use(cors({ origin: ['https://app.example.com'], credentials: true }));

  - id: js-csrf-disabled
    languages: [javascript, typescript]
    severity: MEDIUM
    message: >-
      The framework's check of a request's origin is off, so another site can submit forms with a visitor's
      cookies.
    pattern-either:
      - pattern: '({ csrf: { checkOrigin: false } })'
      - pattern: '({ security: { checkOrigin: false } })'
      - pattern: 'lusca({ csrf: false })'
      - pattern: 'lusca({ csrfPrevention: false })'
      - pattern: 'new ApolloServer({ csrf: false })'
      - pattern: 'new ApolloServer({ csrfPrevention: false })'
      - pattern: "$CSRF({ ignoreMethods: [..., 'POST', ...] })"
    metadata:
      title: CSRF protection is switched off
      cwe: [CWE-352]
      confidence: MEDIUM
      remediation: Leave the check on, and exempt only routes that do not rely on cookies.
      examples:
        failing:
          - |
            app.use(csurf({ ignoreMethods: ['GET', 'POST'] }));
          - |
            export default { kit: { csrf: { checkOrigin: false } } };
        passing:
          - |
            app.use(csurf({ ignoreMethods: ['GET', 'HEAD'] }));

  - id: js-template-escaping-disabled
    languages: [javascript, typescript]
    severity: MEDIUM
    message: The template engine writes variables as raw HTML, so any value from a user can carry script.
    pattern-either:
      - pattern: '$ENGINE.configure(..., { autoescape: false })'
      - pattern: '$ENGINE.setDefaults(..., { autoescape: false })'
      - pattern: 'new $ENGINE.Environment(..., { autoescape: false })'
      - pattern: '$ENGINE.compile($TEMPLATE, { noEscape: true })'
    metadata:
      title: Template escaping is switched off
      cwe: [CWE-79]
      confidence: HIGH
      remediation: Leave automatic escaping on and mark only trusted fragments as safe.
      examples:
        failing:
          - |
            nunjucks.configure('views', { autoescape: false });
        passing:
          - |
            nunjucks.configure('views', { autoescape: true });

  - id: js-stack-trace-in-response
    languages: [javascript, typescript]
    severity: LOW
    message: A stack trace in the response shows file paths, library versions and sometimes data.
    patterns:
      - pattern-either:
          - pattern: res.send($ERROR.stack)
          - pattern: 'res.send({ $KEY: $ERROR.stack })'
          - pattern: res.json($ERROR.stack)
          - pattern: 'res.json({ $KEY: $ERROR.stack })'
          - pattern: res.end($ERROR.stack)
          - pattern: 'res.end({ $KEY: $ERROR.stack })'
          - pattern: reply.send($ERROR.stack)
          - pattern: 'reply.send({ $KEY: $ERROR.stack })'
          - pattern: reply.json($ERROR.stack)
          - pattern: 'reply.json({ $KEY: $ERROR.stack })'
          - pattern: reply.end($ERROR.stack)
          - pattern: 'reply.end({ $KEY: $ERROR.stack })'
          - pattern: res.status(...).send($ERROR.stack)
          - pattern: 'res.status(...).send({ $KEY: $ERROR.stack })'
          - pattern: res.status(...).json($ERROR.stack)
          - pattern: 'res.status(...).json({ $KEY: $ERROR.stack })'
          - pattern: res.status(...).end($ERROR.stack)
          - pattern: 'res.status(...).end({ $KEY: $ERROR.stack })'
      - pattern-not-inside: if (<... $SETTINGS.NODE_ENV ...>) { ... }
    metadata:
      title: Stack trace is sent to the client
      cwe: [CWE-209]
      confidence: HIGH
      remediation: Log the error and answer with a general message.
      examples:
        failing:
          - |
            app.use((error, req, res, next) => res.status(500).send(error.stack));
        passing:
          - |
            app.use((error, req, res, next) => res.status(500).send('Something went wrong'));

  - id: js-jwt-not-verified
    languages: [javascript, typescript]
    severity: HIGH
    message: The none algorithm is allowed, so anyone can write a token's claims.
    pattern-either:
      - pattern: "$JWT.verify($TOKEN, $KEY, { algorithms: [..., 'none', ...] }, ...)"
      - pattern: "$JWT.sign($CLAIMS, $KEY, { algorithm: 'none' }, ...)"
      - pattern: jwt.decode($TOKEN, $KEY, true, ...)
      - pattern: jwtSimple.decode($TOKEN, $KEY, true, ...)
      - pattern: UnsecuredJWT.decode(...)
    metadata:
      title: JWT without a signature is accepted
      cwe: [CWE-347]
      confidence: HIGH
      remediation: List only the algorithm that you sign with.
      examples:
        failing:
          - |
            async function run(input) {
              jwt.verify(input, key, { algorithms: ['HS256', 'none'] });
            }
        passing:
          - |
            async function run(input) {
              jwt.verify(input, key, { algorithms: ['HS256'] });
            }

  - id: js-jwt-decoded-only
    languages: [javascript, typescript]
    severity: HIGH
    message: >-
      Decoding reads a token's claims without checking its signature, so a client can claim to be anyone.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: jwt.decode($SINK)
              - pattern: jsonwebtoken.decode($SINK)
              - pattern: jwtDecode($SINK)
              - pattern: decodeJwt($SINK)
          - pattern-either:
              - pattern-inside: function ($REQUEST, ...) { ... }
              - pattern-inside: function $HANDLER($REQUEST, ...) { ... }
          - metavariable-regex:
              metavariable: $REQUEST
              regex: (req|request|ctx)$
          - pattern-not-inside: function (...) { ... $JWT.verify(...); ... }
          - pattern-not-inside: function $HANDLER(...) { ... $JWT.verify(...); ... }
          - focus-metavariable: $SINK
    metadata:
      title: JWT from the request is decoded but not verified
      cwe: [CWE-347]
      confidence: MEDIUM
      remediation: Call verify with the key and use the claims that it returns.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              req.user = jwt.decode(req.headers.authorization);
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              req.user = jwt.verify(req.headers.authorization, key);
            });

  - id: js-jwt-hardcoded-key
    languages: [javascript, typescript]
    severity: HIGH
    message: Anyone who can read the code can sign tokens with this key.
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: jwt.sign($TOKEN, "$KEY", ...)
              - pattern: jwt.verify($TOKEN, "$KEY", ...)
              - pattern: JWT.sign($TOKEN, "$KEY", ...)
              - pattern: JWT.verify($TOKEN, "$KEY", ...)
              - pattern: jsonwebtoken.sign($TOKEN, "$KEY", ...)
              - pattern: jsonwebtoken.verify($TOKEN, "$KEY", ...)
          - metavariable-regex:
              metavariable: $KEY
              regex: (?!-+BEGIN (PUBLIC|CERT)).
      - pattern: 'expressjwt({ secret: "..." })'
      - pattern: 'expressJwt({ secret: "..." })'
      - pattern: 'JwtModule.register({ secret: "..." })'
      - pattern: '({ secretOrKey: "..." })'
    metadata:
      title: JWT key is written in the code
      cwe: [CWE-798]
      confidence: HIGH
      remediation: Load the key from the environment or a secret store, and replace this one.
      examples:
        failing:
          - |
            async function run(input) {
              jwt.sign({ id: input }, 'change-me');
            }
        passing:
          - |
            async function run(input) {
              jwt.sign({ id: input }, process.env.JWT_KEY);
            }
