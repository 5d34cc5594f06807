rules:
  - id: js-dom-xss
    languages: [javascript, typescript]
    severity: HIGH
    message: >-
      Data from the page's URL or from another window is inserted as HTML, so a crafted link can run script
      in the page.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *page-input
    pattern-sanitizers:
      - *harmless
      - *html-escaped
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $ELEMENT.innerHTML = $SINK
              - pattern: $ELEMENT.innerHTML += $SINK
              - pattern: $ELEMENT.outerHTML = $SINK
              - pattern: $ELEMENT.outerHTML += $SINK
              - pattern: $ELEMENT.srcdoc = $SINK
              - pattern: $ELEMENT.srcdoc += $SINK
              - pattern: document.write(..., $SINK, ...)
              - pattern: document.writeln(..., $SINK, ...)
              - pattern: $ELEMENT.insertAdjacentHTML($POSITION, $SINK)
              - pattern: $RANGE.createContextualFragment($SINK)
              - pattern: $ELEMENT.html($SINK)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $JQUERY(...).append($SINK)
              - pattern: $JQUERY(...).prepend($SINK)
              - pattern: $JQUERY(...).after($SINK)
              - pattern: $JQUERY(...).before($SINK)
              - pattern: $JQUERY(...).replaceWith($SINK)
          - metavariable-regex:
              metavariable: $JQUERY
              regex: (\$|jQuery)$
          - focus-metavariable: $SINK
    metadata:
      title: DOM cross-site scripting
      cwe: [CWE-79]
      confidence: HIGH
      remediation: Assign it to textContent, or clean it with DOMPurify first.
      examples:
        failing:
          - |
            document.getElementById('greeting').innerHTML = new URLSearchParams(location.search).get('name');
          - |
            document.write('<p>' + document.referrer + '</p>');
          - |
            $('#result').html(window.location.hash.slice(1));
          - |
            window.addEventListener('message', (event) => {
              panel.insertAdjacentHTML('beforeend', event.data);
            });
        passing:
          - |
            panel.textContent = location.hash;
          - |
            panel.innerHTML = DOMPurify.sanitize(location.hash);

  - id: js-react-xss
    languages: [javascript, typescript]
    severity: HIGH
    message: >-
      Data from the URL or the request is rendered as raw HTML, so a crafted link can run script in the
      page.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
      - *page-input
      - patterns:
          - pattern: function $PAGE({ $SOURCE }) { ... }
          - metavariable-regex:
              metavariable: $SOURCE
              regex: searchParams$
          - focus-metavariable: $SOURCE
    pattern-sanitizers:
      - *html-escaped
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern: '({ __html: $SINK })'
          - focus-metavariable: $SINK
    metadata:
      title: Untrusted data in dangerouslySetInnerHTML
      cwe: [CWE-79]
      confidence: HIGH
      remediation: Render it as a child, which React escapes, or clean it with DOMPurify first.
      examples:
        failing:
          - |
            function Results() {
              const query = new URLSearchParams(window.location.search).get('q');
              return <p dangerouslySetInnerHTML={{ __html: query }} />;
            }
        passing:
          - |
            function Results() {
              const query = new URLSearchParams(window.location.search).get('q');
              return <p>{query}</p>;
            }

  - id: js-react-raw-property
    languages: [javascript, typescript]
    severity: MEDIUM
    message: >-
      A property named for what users write is rendered as HTML without being cleaned, so the component runs
      script from whatever its callers pass.
    pattern-either:
      - patterns:
          - pattern: '<$TAG dangerouslySetInnerHTML={{ __html: $HTML }} />'
          - metavariable-regex:
              metavariable: $HTML
              regex: (?i)(this\.)?props\.[\w.]*(comment|bio|user|input|message|review)[\w.]*$
          - metavariable-regex:
              metavariable: $TAG
              regex: (?s)(?!(style|script))
          - focus-metavariable: $HTML
      - patterns:
          - pattern: '<$TAG dangerouslySetInnerHTML={{ __html: $HTML }} />'
          - pattern-either:
              - pattern-inside: function ({ $HTML }) { ... }
              - pattern-inside: function $HANDLER({ $HTML }) { ... }
          - metavariable-regex:
              metavariable: $HTML
              regex: (?i)(?!.*(safe|sanitiz|clean)).*(comment|bio|user|input|message|review)
          - metavariable-regex:
              metavariable: $TAG
              regex: (?s)(?!(style|script))
    metadata:
      title: Component renders a user's text as raw HTML
      cwe: [CWE-79]
      confidence: MEDIUM
      remediation: Clean the value with DOMPurify where it is rendered.
      examples:
        failing:
          - |
            function Profile({ bio }) {
              return <p dangerouslySetInnerHTML={{ __html: bio }} />;
            }
          - |
            function Comment(props) {
              return <div dangerouslySetInnerHTML={{ __html: props.comment }} />;
            }
        passing:
          - |
            function Comment(props) {
              return <div dangerouslySetInnerHTML={{ __html: DOMPurify.sanitize(props.comment) }} />;
            }

  - id: js-angular-xss
    languages: [javascript, typescript]
    severity: HIGH
    message: Data from the URL is marked as trusted, so a crafted link can run script in the page.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *page-input
      - patterns:
          - pattern-either:
              - pattern: $ROUTE.queryParams.subscribe(($SOURCE) => { ... })
              - pattern: $ROUTE.queryParamMap.subscribe(($SOURCE) => { ... })
              - pattern: $ROUTE.params.subscribe(($SOURCE) => { ... })
              - pattern: $ROUTE.paramMap.subscribe(($SOURCE) => { ... })
          - focus-metavariable: $SOURCE
    pattern-sanitizers:
      - *html-escaped
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $SANITIZER.bypassSecurityTrustHtml($SINK)
              - pattern: $SANITIZER.bypassSecurityTrustScript($SINK)
              - pattern: $SANITIZER.bypassSecurityTrustUrl($SINK)
              - pattern: $SANITIZER.bypassSecurityTrustResourceUrl($SINK)
              - pattern: $SANITIZER.trustAsHtml($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Untrusted data bypasses Angular's sanitizer
      cwe: [CWE-79]
      confidence: HIGH
      remediation: Bind the plain value and let Angular sanitize it.
      examples:
        failing:
          - |
            class Search {
              ngOnInit() {
                this.term = this.sanitizer.bypassSecurityTrustHtml(this.route.snapshot.queryParams.q);
              }
            }
        passing:
          - |
            class Search {
              ngOnInit() {
                this.term = this.route.snapshot.queryParams.q;
              }
            }

  - id: js-raw-html
    languages: [javascript, typescript]
    severity: MEDIUM
    message: >-
      A value that is not constant is inserted as HTML. That is safe only if it never holds a user's text.
    patterns:
      - pattern-either:
          - pattern: $ELEMENT.innerHTML = $HTML
          - pattern: $ELEMENT.outerHTML = $HTML
          - pattern: $SANITIZER.bypassSecurityTrustHtml($HTML)
          - pattern: $SANITIZER.bypassSecurityTrustScript($HTML)
          - pattern: '({ __html: $HTML })'
      - metavariable-regex:
          metavariable: $HTML
          regex: (?is)(?!(.*(sanitiz|escape|purify|safe|svg|icon)|'[^']*'$|"[^"]*"$|`[^$]*`$))
    metadata:
      title: Value is inserted as raw HTML
      cwe: [CWE-79]
      confidence: LOW
      remediation: Insert it as text, or clean it with DOMPurify first.
      examples:
        failing:
          - |
            async function run(input) {
              panel.innerHTML = `<b>${input}</b>`;
            }
          - |
            async function run(input) {
              return sanitizer.bypassSecurityTrustHtml(input);
            }
        passing:
          - |
            async function run(input) {
              panel.innerHTML = '';
            }

  - id: js-dom-open-redirect
    languages: [javascript, typescript]
    severity: MEDIUM
    message: "A link's author chooses where the page goes, which can be another site or a javascript: URL."
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - pattern-either:
          - pattern: location.hash
          - pattern: window.location.hash
          - pattern: document.location.hash
          - pattern: new URLSearchParams(<... $WINDOW.search ...>).get(...)
          - pattern: new URL(<... $WINDOW.href ...>).searchParams.get(...)
          - pattern: searchParams.get(...)
      - patterns:
          - pattern: $PARAMETERS.get(...)
          - pattern-inside: |
              $PARAMETERS = new URLSearchParams($WINDOW.search);
              ...
      - pattern-either:
          - pattern: router.query
          - pattern: $ROUTE.snapshot.queryParams
    pattern-sanitizers:
      - *url-check
      - pattern: encodeURIComponent(...)
      # What a server answers is not what was sent to it.
      - pattern: $ANSWER.json()
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: window.location = $SINK
              - pattern: document.location = $SINK
              - pattern: location.href = $SINK
              - pattern: window.location.href = $SINK
              - pattern: document.location.href = $SINK
              - pattern: location.assign($SINK)
              - pattern: location.replace($SINK)
              - pattern: window.location.assign($SINK)
              - pattern: window.location.replace($SINK)
              - pattern: window.open($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Page navigates to an address from its URL
      cwe: [CWE-601]
      confidence: HIGH
      safe-after-fixed-host: true
      remediation: Parse the target and go there only if its origin is this site's.
      examples:
        failing:
          - |
            window.location.href = new URLSearchParams(window.location.search).get('next');
        passing:
          - |
            async function signIn() {
              const answer = await send('/session', new URLSearchParams(window.location.search).get('next'));
              const outcome = await answer.json();
              window.location.href = outcome.landing;
            }
          - |
            window.location.href = '/search?q=' + encodeURIComponent(location.hash);

  - id: js-post-message-any-origin
    languages: [javascript, typescript]
    severity: MEDIUM
    message: >-
      A message that holds a credential is sent with the target origin "*", so whichever site owns that
      window receives it.
    patterns:
      - pattern: $WINDOW.postMessage($MESSAGE, '*')
      - metavariable-regex:
          metavariable: $MESSAGE
          regex: (?is).*(token|secret|password|session|cookie|credential|jwt)
    metadata:
      title: Credential is posted to any origin
      cwe: [CWE-201]
      confidence: MEDIUM
      remediation: Name the origin that should receive the message.
      examples:
        failing:
          - |
            window.opener.postMessage({ token }, '*');
        passing:
          - |
            window.parent.postMessage({ height }, '*');

  - id: js-electron-node-in-renderer
    languages: [javascript, typescript]
    severity: HIGH
    message: >-
      With this setting, a cross-site scripting flaw in the window can run programs or read any origin.
    pattern-either:
      - pattern: '({ webPreferences: { nodeIntegration: true } })'
      - pattern: '({ webPreferences: { contextIsolation: false } })'
      - pattern: '({ webPreferences: { webSecurity: false } })'
    metadata:
      title: Electron window gives pages access to Node.js
      cwe: [CWE-829]
      confidence: MEDIUM
      remediation: Keep the defaults and expose only what the page needs through contextBridge.
      examples:
        failing:
          - |
            new BrowserWindow({ webPreferences: { nodeIntegration: true } });
        passing:
          - |
            new BrowserWindow({ webPreferences: { preload, contextIsolation: true } });
