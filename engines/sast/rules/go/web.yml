rules:
  - id: go-xss
    languages: [go]
    severity: HIGH
    message: >-
      Request data is written to an HTML response without escaping, so a link can run script in a visitor's
      browser.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
      - *bound-request
    pattern-sanitizers:
      - *escaped
      - pattern: $ERROR.Error()
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: '($WRITER : http.ResponseWriter).Write($SINK)'
              - pattern: 'fmt.Fprint(($WRITER : http.ResponseWriter), ..., $SINK, ...)'
              - pattern: 'fmt.Fprintf(($WRITER : http.ResponseWriter), ..., $SINK, ...)'
              - pattern: 'fmt.Fprintln(($WRITER : http.ResponseWriter), ..., $SINK, ...)'
              - pattern: 'io.WriteString(($WRITER : http.ResponseWriter), $SINK)'
          - pattern-not-inside: |
              $WRITER.Header().Set("=~/(?i)content-type/", "=~/^(?!text.html|image.svg|application.xhtml)/")
              ...
          - pattern-not-inside: |
              $WRITER.Header().Add("=~/(?i)content-type/", "=~/^(?!text.html|image.svg|application.xhtml)/")
              ...
          - pattern-not-inside: |
              $WRITER.Header().Set("=~/(?i)content-disposition/", ...)
              ...
          - pattern-not-inside: |
              $WRITER.Header().Add("=~/(?i)content-disposition/", ...)
              ...
          # A wrapper around the writer passes on bytes of any type, which its callers declare.
          - pattern-not:
              patterns:
                - pattern: $WRAPPER.$FIELD.Write($BYTES)
                - metavariable-regex:
                    metavariable: $BYTES
                    regex: \w+$
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: '($CONTEXT : *gin.Context).Writer.Write($SINK)'
              - pattern: '($CONTEXT : *gin.Context).Writer.WriteString($SINK)'
              - pattern: 'fmt.Fprint(($CONTEXT : *gin.Context).Writer, ..., $SINK, ...)'
              - pattern: 'fmt.Fprintf(($CONTEXT : *gin.Context).Writer, ..., $SINK, ...)'
          - pattern-not-inside: |
              $CONTEXT.Header("=~/(?i)content-type/", "=~/^(?!text.html)/")
              ...
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $CONTEXT.Data($STATUS, "=~/^text.html/", $SINK)
              - pattern: $CONTEXT.Blob($STATUS, "=~/^text.html/", $SINK)
              - pattern: '($CONTEXT : echo.Context).HTML($STATUS, $SINK)'
              - pattern: '($CONTEXT : echo.Context).HTMLBlob($STATUS, $SINK)'
              - pattern: $CONTEXT.Type("html").Send($SINK)
              - pattern: $CONTEXT.Type("html").SendString($SINK)
              - pattern: $CONTEXT.Ctx.WriteString($SINK)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $CONTEXT.Send($SINK)
              - pattern: $CONTEXT.SendString($SINK)
              - pattern: $CONTEXT.String($STATUS, ..., $SINK, ...)
          - pattern-either:
              - pattern-inside: |
                  $CONTEXT.Set($NAME, "=~/^text.html/")
                  ...
              - pattern-inside: |
                  $CONTEXT.Header($NAME, "=~/^text.html/")
                  ...
              - pattern-inside: |
                  $CONTEXT.Type("html")
                  ...
          - focus-metavariable: $SINK
    metadata:
      title: Cross-site scripting
      cwe: [CWE-79]
      confidence: MEDIUM
      remediation: >-
        Render with html/template or escape with html.EscapeString. For data, set a Content-Type such as
        application/json or text/plain.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              fmt.Fprintf(w, "<h1>Hello %s</h1>", r.URL.Query().Get("name"))
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              w.Write([]byte("<p>" + r.FormValue("text") + "</p>"))
            }
          - |
            package app

            func handle(c echo.Context) {
              c.HTML(200, "<b>"+c.QueryParam("name")+"</b>")
            }
          - |
            package app

            func handle(c *gin.Context) {
              c.Data(200, "text/html; charset=utf-8", []byte(c.Query("name")))
            }
          - |
            package app

            func handle(c *fiber.Ctx) {
              c.Type("html").SendString(c.Query("name"))
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              fmt.Fprintf(w, "<h1>Hello %s</h1>", html.EscapeString(r.FormValue("name")))
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              w.Header().Set("Content-Type", "text/plain")
              w.Write([]byte(r.FormValue("text")))
            }
          - |
            package app

            func handle(c *gin.Context) {
              c.String(200, "Hello %s", c.Query("name"))
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              app, err := cluster.Apps(r.FormValue("space")).Get(r.Context(), "web")
              w.Write([]byte(app.Status))
            }
          - |
            package app

            type Response struct {
              writer http.ResponseWriter
            }

            func (response *Response) send(data []byte) {
              response.writer.Write(data)
            }

            func handle(response *Response, r *http.Request) {
              response.send([]byte(r.PathValue("id")))
            }

  - id: go-template-escape-bypass
    languages: [go]
    severity: HIGH
    message: >-
      Request data is converted to a type that html/template does not escape, so a client can inject script.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
      - *bound-request
    pattern-sanitizers:
      - *escaped
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: template.HTML($SINK)
              - pattern: template.JS($SINK)
              - pattern: template.JSStr($SINK)
              - pattern: template.HTMLAttr($SINK)
              - pattern: template.CSS($SINK)
              - pattern: template.URL($SINK)
              - pattern: template.Srcset($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Request data marked as safe for a template
      cwe: [CWE-79]
      confidence: HIGH
      remediation: >-
        Pass the plain string to the template. Clean markup that must be kept with a sanitizer such as
        bluemonday.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              page.Execute(w, template.HTML(r.FormValue("bio")))
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              page.Execute(w, template.HTML(policy.Sanitize(r.FormValue("bio"))))
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              page.Execute(w, template.URL("/next?" + r.URL.Query().Encode()))
            }

  - id: go-text-template-response
    languages: [go]
    severity: HIGH
    message: >-
      text/template escapes nothing, so request data that it renders into a response can carry script.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
      - *bound-request
    pattern-sanitizers:
      - *escaped
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: '$TEMPLATE.Execute(($WRITER : http.ResponseWriter), ..., $SINK)'
              - pattern: '$TEMPLATE.ExecuteTemplate(($WRITER : http.ResponseWriter), ..., $SINK)'
          - pattern-inside: |
              import "text/template"
              ...
          - pattern-not-inside: |
              import "html/template"
              ...
          - pattern-not-inside: |
              $WRITER.Header().Set("=~/(?i)content-type/", "=~/^(?!text.html)/")
              ...
          - focus-metavariable: $SINK
    metadata:
      title: Response rendered with text/template
      cwe: [CWE-79]
      confidence: MEDIUM
      remediation: Import html/template, which has the same interface.
      examples:
        failing:
          - |
            package app

            import "text/template"

            func handle(w http.ResponseWriter, r *http.Request) {
              page.Execute(w, r.FormValue("name"))
            }
        passing:
          - |
            package app

            import "html/template"

            func handle(w http.ResponseWriter, r *http.Request) {
              page.Execute(w, r.FormValue("name"))
            }

  - id: go-open-redirect
    languages: [go]
    severity: MEDIUM
    message: >-
      Request data decides where a redirect leads, so a link to this site can send visitors to any other.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
      - *bound-request
    pattern-sanitizers:
      - *own-address
      - *checked-address
      - pattern-either:
          - pattern: $CONFIG.AuthCodeURL(...)
          - pattern: $AEAD.Open($TARGET, $NONCE, $SEALED, $EXTRA)
      - patterns:
          - pattern: $PLACEHOLDER.ReplaceAllString($TEMPLATE, $VALUE)
          - focus-metavariable: $VALUE
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: http.Redirect($WRITER, $REQUEST, $SINK, ...)
              - pattern: '($CONTEXT : *gin.Context).Redirect($STATUS, $SINK)'
              - pattern: '($CONTEXT : echo.Context).Redirect($STATUS, $SINK)'
              - pattern: '($CONTEXT : *fiber.Ctx).Redirect($SINK, ...)'
              - pattern: '($CONTEXT : fiber.Ctx).Redirect($SINK, ...)'
              - pattern: $CONTEXT.Redirect().To($SINK)
              - pattern: $CONTROLLER.Ctx.Redirect($STATUS, $SINK)
              - pattern: $WRITER.Header().Set("Location", $SINK)
              - pattern: $WRITER.Header().Add("Location", $SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Open redirect
      cwe: [CWE-601]
      confidence: HIGH
      safe-after-fixed-host: true
      remediation: >-
        Redirect only to paths or hosts from a fixed list. A check for a leading slash must also refuse //
        and /\.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              http.Redirect(w, r, r.URL.Query().Get("next"), http.StatusFound)
            }
          - |
            package app

            func handle(c *gin.Context) {
              c.Redirect(302, c.Query("next"))
            }
          - |
            package app

            func handle(c *fiber.Ctx) {
              c.Redirect(c.Query("next"))
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              http.Redirect(w, r, "/login?next="+url.QueryEscape(r.FormValue("next")), http.StatusFound)
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              next := r.FormValue("next")
              if !isLocalURL(next) {
                return
              }
              http.Redirect(w, r, next, http.StatusFound)
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              next, err := aead.Open(nil, nonce, []byte(r.FormValue("state")), nil)
              http.Redirect(w, r, string(next), http.StatusFound)
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              http.Redirect(w, r, slot.ReplaceAllString(settings.LogoutURL, r.FormValue("hint")), http.StatusFound)
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              http.Redirect(w, r, r.URL.Path+"/", http.StatusMovedPermanently)
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              next := r.FormValue("next")
              if links.IsRelativePath(next) {
                http.Redirect(w, r, next, http.StatusFound)
              }
            }

  - id: go-ssrf
    languages: [go]
    severity: HIGH
    message: >-
      Request data decides which host the server connects to, so a client can reach internal services and
      cloud metadata.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
      - *bound-request
    pattern-sanitizers:
      - *own-address
      - *after-host
      - *checked-address
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: http.Get($SINK, ...)
              - pattern: http.Head($SINK, ...)
              - pattern: http.Post($SINK, ...)
              - pattern: http.PostForm($SINK, ...)
              - pattern: http.NewRequest($METHOD, $SINK, ...)
              - pattern: http.NewRequestWithContext($CONTEXT, $METHOD, $SINK, ...)
              - pattern: '($CLIENT : *http.Client).Get($SINK, ...)'
              - pattern: '($CLIENT : *http.Client).Head($SINK, ...)'
              - pattern: '($CLIENT : *http.Client).Post($SINK, ...)'
              - pattern: '($CLIENT : *http.Client).PostForm($SINK, ...)'
              - pattern: '($CLIENT : http.Client).Get($SINK, ...)'
              - pattern: '($CLIENT : http.Client).Head($SINK, ...)'
              - pattern: '($CLIENT : http.Client).Post($SINK, ...)'
              - pattern: '($CLIENT : http.Client).PostForm($SINK, ...)'
              - pattern: http.DefaultClient.Get($SINK, ...)
              - pattern: http.DefaultClient.Head($SINK, ...)
              - pattern: http.DefaultClient.Post($SINK, ...)
              - pattern: http.DefaultClient.PostForm($SINK, ...)
              - pattern: $CLIENT.R().Get($SINK, ...)
              - pattern: $CLIENT.R().Head($SINK, ...)
              - pattern: $CLIENT.R().Post($SINK, ...)
              - pattern: $CLIENT.R().PostForm($SINK, ...)
              - pattern: net.Dial($NETWORK, $SINK, ...)
              - pattern: net.DialTimeout($NETWORK, $SINK, ...)
              - pattern: tls.Dial($NETWORK, $SINK, ...)
              - pattern: httputil.NewSingleHostReverseProxy($SINK, ...)
              - pattern: websocket.DefaultDialer.Dial($SINK, ...)
              - pattern: fasthttp.Get($BUFFER, $SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Server-side request forgery
      cwe: [CWE-918]
      confidence: HIGH
      safe-after-fixed-host: true
      remediation: >-
        Keep the scheme and host constant, or check the host against an allow-list and refuse private
        addresses when dialling.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              http.Get(r.URL.Query().Get("url"))
            }
          - |
            package app

            func handle(c *gin.Context) {
              request, _ := http.NewRequest("GET", "http://"+c.Query("host")+"/status", nil)
            }
          - |
            package app

            func handle(c echo.Context) {
              net.Dial("tcp", c.FormValue("address"))
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              http.Get("https://api.example.com/users/" + r.FormValue("id"))
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              http.NewRequest(r.Method, backend+r.URL.Path, r.Body)
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              target := url.URL{Scheme: "https", Host: backend, Path: r.FormValue("page")}
              http.Get(target.String())
            }

  - id: go-cors-reflected-origin
    languages: [go]
    severity: HIGH
    message: >-
      Cross-origin requests with cookies are allowed from whatever origin asks, so any site can read a
      visitor's responses.
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $WRITER.Header().Set("Access-Control-Allow-Origin", $ORIGIN)
              - pattern: $WRITER.Header().Add("Access-Control-Allow-Origin", $ORIGIN)
              - pattern: $WRITER.Header("Access-Control-Allow-Origin", $ORIGIN)
          - metavariable-regex:
              metavariable: $ORIGIN
              regex: '.*(Get|GetHeader)\("[Oo]rigin"\)$'
          - pattern-either:
              - pattern-inside: |
                  func $FUNCTION(...) {
                    ...
                    $WRITER.Header().Set("Access-Control-Allow-Credentials", "true")
                    ...
                  }
              - pattern-inside: |
                  func $FUNCTION(...) {
                    ...
                    $WRITER.Header().Add("Access-Control-Allow-Credentials", "true")
                    ...
                  }
              - pattern-inside: |
                  func $FUNCTION(...) {
                    ...
                    $WRITER.Header("Access-Control-Allow-Credentials", "true")
                    ...
                  }
          - pattern-not-inside: |
              if <... $CHECK(...) ...> {
                ...
              }
      - patterns:
          - pattern-either:
              - pattern: $WRITER.Header().Set("Access-Control-Allow-Origin", $ORIGIN)
              - pattern: $WRITER.Header().Add("Access-Control-Allow-Origin", $ORIGIN)
              - pattern: $WRITER.Header("Access-Control-Allow-Origin", $ORIGIN)
          - pattern-either:
              - pattern-inside: |
                  $ORIGIN := $REQUEST.Header.Get("Origin")
                  ...
              - pattern-inside: |
                  $ORIGIN := $REQUEST.GetHeader("Origin")
                  ...
          - pattern-either:
              - pattern-inside: |
                  func $FUNCTION(...) {
                    ...
                    $WRITER.Header().Set("Access-Control-Allow-Credentials", "true")
                    ...
                  }
              - pattern-inside: |
                  func $FUNCTION(...) {
                    ...
                    $WRITER.Header().Add("Access-Control-Allow-Credentials", "true")
                    ...
                  }
              - pattern-inside: |
                  func $FUNCTION(...) {
                    ...
                    $WRITER.Header("Access-Control-Allow-Credentials", "true")
                    ...
                  }
          - pattern-not-inside: |
              if <... $CHECK(..., $ORIGIN, ...) ...> {
                ...
              }
          - pattern-not-inside: |
              if <... $ALLOWED[$ORIGIN] ...> {
                ...
              }
          - pattern-not-inside: |
              if <... $ORIGIN == $ALLOWED ...> {
                ...
              }
          - pattern-not-inside: |
              if <... $CHECK(..., $ORIGIN, ...) ...> {
                ...
              }
              ...
          - pattern-not-inside: |
              if <... $ALLOWED[$ORIGIN] ...> {
                ...
              }
              ...
          - pattern-not-inside: |
              for ... {
                ...
              }
          - pattern-not-inside: |
              switch $ORIGIN {
              case $ALLOWED:
                ...
              }
      - patterns:
          - pattern-either:
              - pattern: 'cors.Config{..., AllowOriginFunc: func($ORIGIN string) bool { return true }, ...}'
              - pattern: 'cors.Options{..., AllowOriginFunc: func($ORIGIN string) bool { return true }, ...}'
          - pattern-either:
              - pattern: 'cors.Config{..., AllowCredentials: true, ...}'
              - pattern: 'cors.Options{..., AllowCredentials: true, ...}'
    metadata:
      title: Any origin may make credentialed requests
      cwe: [CWE-942]
      confidence: MEDIUM
      remediation: Allow only origins from a fixed list.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              w.Header().Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
              w.Header().Set("Access-Control-Allow-Credentials", "true")
            }
          - |
            package app

            func run() {
              cors.New(cors.Config{AllowCredentials: true, AllowOriginFunc: func(origin string) bool { return true }})
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              origin := r.Header.Get("Origin")
              if allowed[origin] {
                w.Header().Set("Access-Control-Allow-Origin", origin)
                w.Header().Set("Access-Control-Allow-Credentials", "true")
              }
            }

  - id: go-websocket-any-origin
    languages: [go]
    severity: MEDIUM
    message: The origin check is turned off, so any site can open this WebSocket with a visitor's cookies.
    pattern-either:
      - pattern: 'websocket.Upgrader{..., CheckOrigin: func($REQUEST *http.Request) bool { return true }, ...}'
      - pattern: $UPGRADER.CheckOrigin = func($REQUEST *http.Request) bool { return true }
      - pattern: 'websocket.AcceptOptions{..., InsecureSkipVerify: true, ...}'
    metadata:
      title: WebSocket accepts any origin
      cwe: [CWE-1385]
      confidence: MEDIUM
      remediation: >-
        Remove the override to get the same-origin check, or compare the Origin header with a fixed list.
      examples:
        failing:
          - |
            package app

            var upgrader = websocket.Upgrader{CheckOrigin: func(r *http.Request) bool { return true }}
        passing:
          - |
            package app

            var upgrader = websocket.Upgrader{CheckOrigin: func(r *http.Request) bool { return allowed[r.Host] }}

  - id: go-cookie-not-secure
    languages: [go]
    severity: MEDIUM
    message: The cookie is also sent over plain HTTP, where anyone on the network can read it.
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: 'http.Cookie{..., Name: $NAME, ...}'
              - pattern: 'fiber.Cookie{..., Name: $NAME, ...}'
          - pattern-not: 'http.Cookie{..., Secure: $SECURE, ...}'
          - pattern-not: 'fiber.Cookie{..., Secure: $SECURE, ...}'
          - pattern-not: 'http.Cookie{..., MaxAge: -1, ...}'
          - pattern-not: 'http.Cookie{..., Value: "", ...}'
          - pattern-not: 'fiber.Cookie{..., MaxAge: -1, ...}'
          - pattern-not: 'fiber.Cookie{..., Value: "", ...}'
          - metavariable-regex:
              metavariable: $NAME
              regex: (?i).*(sess|token|auth|jwt|sid|login|remember|user|uid)
          - pattern-not-inside: $REQUEST.AddCookie(...)
          - pattern-not-inside: client.SetCookie(...)
          - pattern-not-inside: |
              $COOKIE := &http.Cookie{...}
              ...
              $COOKIE.Secure = $SECURE
          - pattern-not-inside: |
              $COOKIE := &http.Cookie{...}
              ...
              $REQUEST.AddCookie($COOKIE)
          - pattern-not-inside: |
              $COOKIE := http.Cookie{...}
              ...
              $COOKIE.Secure = $SECURE
          - pattern-not-inside: |
              $COOKIE := http.Cookie{...}
              ...
              $REQUEST.AddCookie($COOKIE)
      - patterns:
          - pattern-either:
              - pattern: 'http.Cookie{..., Secure: false, ...}'
              - pattern: 'fiber.Cookie{..., Secure: false, ...}'
              - pattern: 'sessions.Options{..., Secure: false, ...}'
          - pattern-not: 'http.Cookie{..., MaxAge: -1, ...}'
          - pattern-not: 'http.Cookie{..., Value: "", ...}'
      - patterns:
          - pattern: $CONTEXT.SetCookie($NAME, $VALUE, $AGE, $PATH, $DOMAIN, false, $SCRIPTLESS)
          - pattern-not: $CONTEXT.SetCookie($NAME, "", ...)
    metadata:
      title: Cookie without Secure
      cwe: [CWE-614]
      confidence: MEDIUM
      remediation: Set Secure to true.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              http.SetCookie(w, &http.Cookie{Name: "session", Value: id, HttpOnly: true})
            }
          - |
            package app

            func handle(c *gin.Context) {
              c.SetCookie("session", id, 3600, "/", "", false, true)
            }
        passing:
          - |
            package app

            func connect(token string) {
              client.SetCookie(&http.Cookie{Name: "token", Value: token})
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              http.SetCookie(w, &http.Cookie{Name: "session", Value: id, Secure: true})
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              http.SetCookie(w, &http.Cookie{Name: "session", Value: "", MaxAge: -1})
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              http.SetCookie(w, &http.Cookie{Name: "theme", Value: "dark"})
            }
          - |
            package app

            func run() {
              request.AddCookie(&http.Cookie{Name: "session", Value: id})
            }

  - id: go-cookie-not-http-only
    languages: [go]
    severity: LOW
    message: The cookie lacks HttpOnly, so injected script can steal it.
    pattern-either:
      - patterns:
          - pattern: 'http.Cookie{..., Name: $NAME, ...}'
          - pattern-not: 'http.Cookie{..., HttpOnly: $SCRIPTLESS, ...}'
          - pattern-not: 'http.Cookie{..., MaxAge: -1, ...}'
          - pattern-not: 'http.Cookie{..., Value: "", ...}'
          - metavariable-regex:
              metavariable: $NAME
              regex: (?i)(?!.*[cx]srf).*(sess|token|auth|jwt|sid|login|remember)
          - pattern-not-inside: $REQUEST.AddCookie(...)
          - pattern-not-inside: client.SetCookie(...)
          - pattern-not-inside: |
              $COOKIE := &http.Cookie{...}
              ...
              $COOKIE.HttpOnly = $SCRIPTLESS
          - pattern-not-inside: |
              $COOKIE := &http.Cookie{...}
              ...
              $REQUEST.AddCookie($COOKIE)
          - pattern-not-inside: |
              $COOKIE := http.Cookie{...}
              ...
              $COOKIE.HttpOnly = $SCRIPTLESS
          - pattern-not-inside: |
              $COOKIE := http.Cookie{...}
              ...
              $REQUEST.AddCookie($COOKIE)
      - patterns:
          - pattern-either:
              - pattern: 'http.Cookie{..., Name: $NAME, ..., HttpOnly: false, ...}'
              - pattern: $CONTEXT.SetCookie($NAME, $VALUE, $AGE, $PATH, $DOMAIN, $SECURE, false)
          - metavariable-regex:
              metavariable: $NAME
              regex: (?i)(?!.*[cx]srf).*(sess|token|auth|jwt|sid|login|remember)
      - pattern: 'sessions.Options{..., HttpOnly: false, ...}'
    metadata:
      title: Session cookie that scripts can read
      cwe: [CWE-1004]
      confidence: MEDIUM
      remediation: Set HttpOnly to true.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              http.SetCookie(w, &http.Cookie{Name: "session", Value: id, Secure: true})
            }
          - |
            package app

            func run() {
              store.Options = &sessions.Options{Path: "/", HttpOnly: false}
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              http.SetCookie(w, &http.Cookie{Name: "csrf_token", Value: id, Secure: true})
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              http.SetCookie(w, &http.Cookie{Name: "session", Value: id, HttpOnly: true})
            }

  - id: go-jwt-not-verified
    languages: [go]
    severity: HIGH
    message: >-
      A token from the request is decoded without checking its signature, so a client can write any claims
      into it.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
      - *bound-request
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $PARSER.ParseUnverified($SINK, ...)
              - pattern: jwt.ParseInsecure($SINK, ...)
          - pattern-not-inside: |
              func $FUNCTION(...) {
                ...
                $VERIFIER.Verify(...)
                ...
              }
          - pattern-not-inside: |
              func $FUNCTION(...) {
                ...
                $VERIFIER.VerifyToken(...)
                ...
              }
          - pattern-not-inside: |
              func $FUNCTION(...) {
                ...
                $VERIFIER.Parse(...)
                ...
              }
          - pattern-not-inside: |
              func $FUNCTION(...) {
                ...
                $VERIFIER.ParseWithClaims(...)
                ...
              }
          - focus-metavariable: $SINK
    metadata:
      title: JWT from a request is not verified
      cwe: [CWE-347]
      confidence: MEDIUM
      remediation: Use jwt.Parse with a key function and jwt.WithValidMethods before trusting a claim.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              token, _, _ := new(jwt.Parser).ParseUnverified(r.Header.Get("Authorization"), jwt.MapClaims{})
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              issued, err := provider.Exchange(ctx, r.FormValue("code"))
              parser.ParseUnverified(issued.AccessToken, claims)
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              token, err := jwt.Parse(r.Header.Get("Authorization"), keyOf)
            }

  - id: go-jwt-none-algorithm
    languages: [go]
    severity: HIGH
    message: The none algorithm has no signature, so anyone can make a token that passes.
    pattern: jwt.UnsafeAllowNoneSignatureType
    metadata:
      title: Unsigned JWTs are allowed
      cwe: [CWE-347]
      confidence: HIGH
      remediation: Sign with HS256, RS256 or EdDSA, and accept only that algorithm.
      examples:
        failing:
          - |
            package app

            func run() {
              token.SignedString(jwt.UnsafeAllowNoneSignatureType)
            }
        passing:
          - |
            package app

            func run() {
              token.SignedString(key)
            }

  - id: go-hardcoded-signing-key
    languages: [go]
    severity: HIGH
    message: >-
      Tokens or session cookies are signed with a key that is written in the code, so anyone who reads it
      can forge them.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - patterns:
          - pattern: '[]byte("...")'
          - pattern-not: '[]byte("")'
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $TOKEN.SignedString($SINK)
              - pattern: sessions.NewCookieStore($SINK, ...)
              - pattern: cookie.NewStore($SINK, ...)
              - pattern: securecookie.New($SINK, ...)
              - pattern: csrf.Protect($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Token or session key in the source
      cwe: [CWE-798]
      confidence: HIGH
      remediation: >-
        Read the key from the environment or a secret store, and replace the one that was committed.
      examples:
        failing:
          - |
            package app

            func run() {
              token.SignedString([]byte("change-me"))
            }
          - |
            package app

            var store = sessions.NewCookieStore([]byte("change-me"))
          - |
            package app

            var key = []byte("change-me")

            func sign(token *jwt.Token) {
              token.SignedString(key)
            }
        passing:
          - |
            package app

            func run() {
              token.SignedString([]byte(os.Getenv("JWT_KEY")))
            }

  - id: go-profiler-exposed
    languages: [go]
    severity: LOW
    message: >-
      Importing net/http/pprof adds /debug/pprof to the default mux, which this server offers on every
      interface.
    patterns:
      - pattern: http.ListenAndServe("=~/^(0.0.0.0)?:/", nil)
      - pattern-inside: |
          import _ "net/http/pprof"
          ...
    metadata:
      title: Profiler on a public listener
      cwe: [CWE-489]
      confidence: MEDIUM
      remediation: Serve the profiler on localhost, and give the public server a mux of its own.
      examples:
        failing:
          - |
            package app

            import _ "net/http/pprof"

            func run() {
              http.ListenAndServe(":8080", nil)
            }
        passing:
          - |
            package app

            import _ "net/http/pprof"

            func run() {
              http.ListenAndServe("localhost:6060", nil)
            }

  - id: go-root-folder-served
    languages: [go]
    severity: HIGH
    message: >-
      The file server's root is the root of the file system, so a client can download any file that the
      process can read.
    pattern-either:
      - pattern: http.FileServer(http.Dir("/"))
      - pattern: $ROUTER.Static($PREFIX, "/")
    metadata:
      title: The whole file system is served
      cwe: [CWE-552]
      confidence: HIGH
      remediation: Serve a folder that holds only public files.
      examples:
        failing:
          - |
            package app

            func run() {
              http.Handle("/files/", http.FileServer(http.Dir("/")))
            }
        passing:
          - |
            package app

            func run() {
              http.Handle("/files/", http.FileServer(http.Dir("./public")))
            }
