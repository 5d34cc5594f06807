rules:
  - id: python-xss
    languages: [python]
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
      - patterns:
          - pattern: $ESCAPE(...)
          - metavariable-regex:
              metavariable: $ESCAPE
              regex: (?i)([\w.]*\.)?(escape\w*|\w*_escape|format_html\w*|clean|\w*sanitiz\w*|render_\w+|jsonify|dumps|quote\w*|urlencode|url_for|reverse|redirect|send_file|send_from_directory|strip_tags)$
      - pattern-either:
          - pattern: html.escape(...)
          - pattern: markupsafe.escape(...)
          - pattern: django.utils.html.escape(...)
          - pattern: $TEMPLATE.render(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: django.http.HttpResponse($SINK)
              - pattern: django.http.HttpResponse($SINK, status=$STATUS)
              - pattern: django.http.HttpResponseBadRequest($SINK)
              - pattern: django.http.HttpResponseBadRequest($SINK, status=$STATUS)
              - pattern: django.http.HttpResponseNotFound($SINK)
              - pattern: django.http.HttpResponseNotFound($SINK, status=$STATUS)
              - pattern: django.http.HttpResponseForbidden($SINK)
              - pattern: django.http.HttpResponseForbidden($SINK, status=$STATUS)
              - pattern: HttpResponse($SINK)
              - pattern: HttpResponse($SINK, status=$STATUS)
              - pattern: HttpResponseBadRequest($SINK)
              - pattern: HttpResponseBadRequest($SINK, status=$STATUS)
              - pattern: HttpResponseNotFound($SINK)
              - pattern: HttpResponseNotFound($SINK, status=$STATUS)
              - pattern: HttpResponseForbidden($SINK)
              - pattern: HttpResponseForbidden($SINK, status=$STATUS)
              - pattern: django.utils.safestring.mark_safe($SINK, ...)
              - pattern: django.utils.safestring.mark_safe(content=$SINK, ...)
              - pattern: mark_safe($SINK, ...)
              - pattern: mark_safe(content=$SINK, ...)
              - pattern: markupsafe.Markup($SINK, ...)
              - pattern: markupsafe.Markup(content=$SINK, ...)
              - pattern: Markup($SINK, ...)
              - pattern: Markup(content=$SINK, ...)
              - pattern: HTMLResponse($SINK, ...)
              - pattern: HTMLResponse(content=$SINK, ...)
              - pattern: fastapi.responses.HTMLResponse($SINK, ...)
              - pattern: fastapi.responses.HTMLResponse(content=$SINK, ...)
          - pattern-not-inside: Markup(...).unescape()
          - pattern-not-inside: Markup(...).striptags()
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: flask.make_response($SINK)
              - pattern: make_response($SINK)
              - pattern: flask.Response($SINK)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?![{\[])
          - pattern-not-inside: |
              $RESPONSE = $MAKE(...)
              ...
              $RESPONSE.mimetype = "=~/(?!text.html).*/"
          - pattern-not-inside: |
              $RESPONSE = $MAKE(...)
              ...
              $RESPONSE.content_type = "=~/(?!text.html).*/"
          - pattern-not-inside: |
              $RESPONSE = $MAKE(...)
              ...
              $RESPONSE.headers["Content-Type"] = "=~/(?!text.html).*/"
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE($SINK, ..., content_type="=~/text.html.*/", ...)
              - pattern: $RESPONSE($SINK, ..., mimetype="=~/text.html.*/", ...)
              - pattern: $RESPONSE($SINK, ..., media_type="=~/text.html.*/", ...)
              - pattern: $RESPONSE(text=$SINK, ..., content_type="=~/text.html.*/", ...)
              - pattern: $RESPONSE(text=$SINK, ..., mimetype="=~/text.html.*/", ...)
              - pattern: $RESPONSE(text=$SINK, ..., media_type="=~/text.html.*/", ...)
              - pattern: $RESPONSE(content=$SINK, ..., content_type="=~/text.html.*/", ...)
              - pattern: $RESPONSE(content=$SINK, ..., mimetype="=~/text.html.*/", ...)
              - pattern: $RESPONSE(content=$SINK, ..., media_type="=~/text.html.*/", ...)
              - pattern: $RESPONSE(body=$SINK, ..., content_type="=~/text.html.*/", ...)
              - pattern: $RESPONSE(body=$SINK, ..., mimetype="=~/text.html.*/", ...)
              - pattern: $RESPONSE(body=$SINK, ..., media_type="=~/text.html.*/", ...)
          - metavariable-regex:
              metavariable: $RESPONSE
              regex: (?i)[\w.]*response\w*$
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: self.write($SINK)
              - pattern: self.finish($SINK)
          - metavariable-regex:
              metavariable: $SINK
              regex: (f?['"]|self\.get_)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: return $SINK
              - pattern: return $SINK, $STATUS
          - pattern-inside: |
              @$APP.route(...)
              def $VIEW(...):
                  ...
          - metavariable-regex:
              metavariable: $SINK
              regex: (f?['"]|request\.(args|form|values|cookies|headers)\b|\w+ [+%] |(html|page|name|message|content|output|text)$|\w*(html|page|greet)\w*\()
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!.*['"], \d+$)
          - focus-metavariable: $SINK
      - patterns:
          - pattern: return $SINK
          - pattern-inside: |
              @$APP.route(...)
              def $VIEW(...):
                  ...
          - pattern-inside: |
              $SINK = $BUILT
              ...
          - metavariable-regex:
              metavariable: $BUILT
              regex: (f?['"]|request\.(args|form|values)\b)
          - focus-metavariable: $SINK
      - patterns:
          - pattern: self.wfile.write($SINK)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s).*</?[a-zA-Z]
          - focus-metavariable: $SINK
      - patterns:
          - pattern: return $SINK
          - pattern-either:
              - pattern-inside: |
                  @$APP.get(..., response_class=HTMLResponse, ...)
                  def $VIEW(...):
                      ...
              - pattern-inside: |
                  @$APP.post(..., response_class=HTMLResponse, ...)
                  def $VIEW(...):
                      ...
          - focus-metavariable: $SINK
      - patterns:
          - pattern: return $SINK
          - pattern-either:
              - pattern-inside: |
                  @$APP.get(...)
                  def $VIEW(...):
                      ...
              - pattern-inside: |
                  @$APP.post(...)
                  def $VIEW(...):
                      ...
          - pattern-either:
              - pattern-inside: |
                  import flask
                  ...
              - pattern-inside: |
                  from flask import $NAME
                  ...
          - metavariable-regex:
              metavariable: $SINK
              regex: f?['"]
          - focus-metavariable: $SINK
    metadata:
      title: Cross-site scripting
      cwe: [CWE-79]
      confidence: HIGH
      remediation: Render it through a template that escapes, or wrap it in escape() or format_html().
      examples:
        failing:
          - |
            from flask import request

            @app.route("/items")
            def items():
                return "<h1>Hello " + request.args["name"] + "</h1>"
          - |
            def items(request):
                return HttpResponse(f"<p>{request.GET['q']}</p>")
          - |
            def items(request):
                return render(request, "page.html", {"q": mark_safe(request.GET["q"])})
          - |
            @router.get("/items")
            async def items(name: str):
                return HTMLResponse(f"<p>{name}</p>")
          - |
            async def hello(request):
                return web.Response(text="<p>" + request.query["name"], content_type="text/html")
          - |
            class Hello(RequestHandler):
                def get(self):
                    self.write("<p>" + self.get_argument("name"))
        passing:
          - |
            def show():
                return with_headers(request.args["page"], content_type="text/html")
          - |
            def save():
                note.text = Markup(request.form["text"]).striptags()
          - |
            def fetch():
                return make_response(send_from_directory(SHELF, request.args["name"]))
          - |
            import html
            from flask import request

            @app.route("/items")
            def items():
                return "<h1>Hello " + html.escape(request.args["name"]) + "</h1>"
          - |
            from flask import request

            @app.route("/items")
            def items():
                response = make_response(request.args["name"])
                response.mimetype = "text/plain"
                return response
          - |
            from flask import request

            @app.route("/items")
            def items():
                return {"name": request.args["name"]}
          - |
            def items(request):
                item = ItemForm(request.POST).save()
                return HttpResponse(f"<a href='{item.get_absolute_url()}'>Saved</a>")
          - |
            def items(request):
                return HttpResponse(request.GET["q"], content_type="text/plain")
          - |
            @router.get("/items")
            async def items(name: str):
                return f"Hello {name}"

  - id: python-template-escaping-disabled
    languages: [python]
    severity: MEDIUM
    message: Jinja writes variables as raw HTML, so any value from a user can carry script.
    pattern-either:
      - pattern: jinja2.Environment(..., autoescape=False, ...)
      - pattern: jinja2.Template(..., autoescape=False, ...)
      - pattern: Jinja2Templates(..., autoescape=False, ...)
      - pattern: $APP.jinja_env.autoescape = False
    metadata:
      title: Template escaping is switched off
      cwe: [CWE-79]
      confidence: MEDIUM
      remediation: Pass autoescape=True or select_autoescape() for templates that produce HTML.
      examples:
        failing:
          - |
            import jinja2

            environment = jinja2.Environment(loader=loader, autoescape=False)
        passing:
          - |
            import jinja2

            environment = jinja2.Environment(loader=loader, autoescape=True)

  - id: python-open-redirect
    languages: [python]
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
          - pattern: url_for(...)
          - pattern: flask.url_for(...)
          - pattern: reverse(...)
          - pattern: reverse_lazy(...)
          - pattern: django.urls.reverse(...)
          - pattern: $OBJECT.get_absolute_url(...)
          - pattern: $QUERY.urlencode(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: redirect($SINK, ...)
              - pattern: redirect(url=$SINK, ...)
              - pattern: redirect(location=$SINK, ...)
              - pattern: flask.redirect($SINK, ...)
              - pattern: flask.redirect(url=$SINK, ...)
              - pattern: flask.redirect(location=$SINK, ...)
              - pattern: django.shortcuts.redirect($SINK, ...)
              - pattern: django.shortcuts.redirect(url=$SINK, ...)
              - pattern: django.shortcuts.redirect(location=$SINK, ...)
              - pattern: HttpResponseRedirect($SINK, ...)
              - pattern: HttpResponseRedirect(url=$SINK, ...)
              - pattern: HttpResponseRedirect(location=$SINK, ...)
              - pattern: django.http.HttpResponseRedirect($SINK, ...)
              - pattern: django.http.HttpResponseRedirect(url=$SINK, ...)
              - pattern: django.http.HttpResponseRedirect(location=$SINK, ...)
              - pattern: HttpResponsePermanentRedirect($SINK, ...)
              - pattern: HttpResponsePermanentRedirect(url=$SINK, ...)
              - pattern: HttpResponsePermanentRedirect(location=$SINK, ...)
              - pattern: RedirectResponse($SINK, ...)
              - pattern: RedirectResponse(url=$SINK, ...)
              - pattern: RedirectResponse(location=$SINK, ...)
              - pattern: fastapi.responses.RedirectResponse($SINK, ...)
              - pattern: fastapi.responses.RedirectResponse(url=$SINK, ...)
              - pattern: fastapi.responses.RedirectResponse(location=$SINK, ...)
              - pattern: self.redirect($SINK, ...)
              - pattern: self.redirect(url=$SINK, ...)
              - pattern: self.redirect(location=$SINK, ...)
              - pattern: web.HTTPFound($SINK, ...)
              - pattern: web.HTTPFound(url=$SINK, ...)
              - pattern: web.HTTPFound(location=$SINK, ...)
              - pattern: HTTPFound($SINK, ...)
              - pattern: HTTPFound(url=$SINK, ...)
              - pattern: HTTPFound(location=$SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!\w+=)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE["Location"] = $SINK
              - pattern: $RESPONSE.headers["Location"] = $SINK
          - focus-metavariable: $SINK
    metadata:
      title: Open redirect
      cwe: [CWE-601]
      confidence: HIGH
      safe-after-fixed-host: true
      remediation: >-
        Redirect only to paths of this site, or check the target with url_has_allowed_host_and_scheme or an
        allow-list.
      examples:
        failing:
          - |
            from flask import request

            @app.route("/items")
            def items():
                return redirect(request.args.get("next"))
          - |
            def items(request):
                return HttpResponseRedirect(request.GET["next"])
          - |
            @router.get("/items")
            async def items(name: str):
                return RedirectResponse(url=name)
        passing:
          - |
            from flask import request

            @app.route("/items")
            def items():
                if request.args.get("next") and is_safe_url(request.args.get("next")):
                    return redirect(request.args.get("next"))
          - |
            def items(request):
                target = request.GET.get("next")
                if target and is_safe_url(target):
                    return redirect(target)
          - |
            from flask import request

            @app.route("/items")
            def items():
                return redirect(url_for("search", q=request.args["q"]))
          - |
            def items(request):
                target = request.GET["next"]
                if url_has_allowed_host_and_scheme(target, allowed_hosts=None):
                    return redirect(target)

  - id: python-ssrf
    languages: [python]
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
              - pattern: requests.get($SINK, ...)
              - pattern: requests.get(url=$SINK, ...)
              - pattern: requests.post($SINK, ...)
              - pattern: requests.post(url=$SINK, ...)
              - pattern: requests.put($SINK, ...)
              - pattern: requests.put(url=$SINK, ...)
              - pattern: requests.patch($SINK, ...)
              - pattern: requests.patch(url=$SINK, ...)
              - pattern: requests.delete($SINK, ...)
              - pattern: requests.delete(url=$SINK, ...)
              - pattern: requests.head($SINK, ...)
              - pattern: requests.head(url=$SINK, ...)
              - pattern: httpx.get($SINK, ...)
              - pattern: httpx.get(url=$SINK, ...)
              - pattern: httpx.post($SINK, ...)
              - pattern: httpx.post(url=$SINK, ...)
              - pattern: httpx.put($SINK, ...)
              - pattern: httpx.put(url=$SINK, ...)
              - pattern: httpx.patch($SINK, ...)
              - pattern: httpx.patch(url=$SINK, ...)
              - pattern: httpx.delete($SINK, ...)
              - pattern: httpx.delete(url=$SINK, ...)
              - pattern: httpx.head($SINK, ...)
              - pattern: httpx.head(url=$SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!\w+=)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: requests.request($METHOD, $SINK, ...)
              - pattern: httpx.request($METHOD, $SINK, ...)
              - pattern: urllib3.request($METHOD, $SINK, ...)
              - pattern: aiohttp.request($METHOD, $SINK, ...)
              - pattern: http.request($METHOD, $SINK, ...)
              - pattern: pool.request($METHOD, $SINK, ...)
              - pattern: urllib.request.urlopen($SINK, ...)
              - pattern: urllib.request.urlretrieve($SINK, ...)
              - pattern: urllib2.urlopen($SINK, ...)
              - pattern: urlopen($SINK, ...)
              - pattern: http.client.HTTPConnection($SINK, ...)
              - pattern: http.client.HTTPSConnection($SINK, ...)
              - pattern: socket.create_connection($SINK, ...)
              - pattern: AsyncHTTPClient().fetch($SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $CLIENT.get($SINK, ...)
              - pattern: $CLIENT.post($SINK, ...)
              - pattern: $CLIENT.put($SINK, ...)
              - pattern: $CLIENT.patch($SINK, ...)
              - pattern: $CLIENT.delete($SINK, ...)
              - pattern: $CLIENT.head($SINK, ...)
          - pattern-either:
              - pattern-inside: |
                  $CLIENT = requests.Session(...)
                  ...
              - pattern-inside: |
                  $CLIENT = httpx.Client(...)
                  ...
              - pattern-inside: |
                  $CLIENT = httpx.AsyncClient(...)
                  ...
              - pattern-inside: |
                  $CLIENT = aiohttp.ClientSession(...)
                  ...
              - pattern-inside: |
                  with requests.Session(...) as $CLIENT:
                      ...
              - pattern-inside: |
                  with httpx.Client(...) as $CLIENT:
                      ...
              - pattern-inside: |
                  with httpx.AsyncClient(...) as $CLIENT:
                      ...
              - pattern-inside: |
                  with aiohttp.ClientSession(...) as $CLIENT:
                      ...
              - pattern-inside: |
                  async with requests.Session(...) as $CLIENT:
                      ...
              - pattern-inside: |
                  async with httpx.Client(...) as $CLIENT:
                      ...
              - pattern-inside: |
                  async with httpx.AsyncClient(...) as $CLIENT:
                      ...
              - pattern-inside: |
                  async with aiohttp.ClientSession(...) as $CLIENT:
                      ...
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
            import requests
            def preview(request):
                address = request.GET["address"]
                if urlparse(address).hostname == "localhost":
                    raise ValueError(address)
                return requests.get(address)
          - |
            import requests
            from flask import request

            @app.route("/items")
            def items():
                requests.get(request.args["url"], timeout=5)
          - |
            from urllib.request import urlopen

            def items(request):
                urlopen(request.POST["url"])
          - |
            import httpx

            @router.get("/items")
            async def items(name: str):
                async with httpx.AsyncClient() as client:
                    await client.get(name)
        passing:
          - |
            import requests
            from flask import request

            @app.route("/items")
            def items():
                requests.get("https://api.example.com/search", params={"q": request.args["q"]})

  - id: python-header-injection
    languages: [python]
    severity: LOW
    message: >-
      A client chooses a header's name, or a value that http.server writes with its line breaks, and can add
      headers of their own.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *url-encoded
      - pattern: $TEXT.replace(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: response.headers[$SINK] = $VALUE
              - pattern: self.send_header(..., $SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Request data in a raw response header
      cwe: [CWE-113]
      confidence: MEDIUM
      remediation: Use fixed header names, and remove line breaks from values.
      examples:
        failing:
          - |
            from flask import request

            @app.route("/items")
            def items():
                response.headers[request.args["name"]] = request.args["value"]
        passing:
          - |
            from flask import request

            @app.route("/items")
            def items():
                response.headers["X-Language"] = "en"

  - id: python-session-trust-boundary
    languages: [python]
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
          - pattern-either:
              - pattern: session["$KEY"] = $SINK
              - pattern: flask.session["$KEY"] = $SINK
              - pattern: request.session["$KEY"] = $SINK
          - metavariable-regex:
              metavariable: $KEY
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
            def items(request):
                request.session["role"] = request.POST["role"]
        passing:
          - |
            def items(request):
                request.session["language"] = request.POST["language"]

  - id: python-cookie-not-secure
    languages: [python]
    severity: MEDIUM
    message: This cookie is also sent over plain HTTP, where anyone on the network can read it.
    paths:
      exclude:
        - dev.py
        - development.py
        - local.py
        - test*.py
    pattern-either:
      - pattern: $RESPONSE.set_cookie(..., secure=False, ...)
      - patterns:
          - pattern: $RESPONSE.set_cookie($NAME, ...)
          - metavariable-regex:
              metavariable: $NAME
              regex: (?i).*(sess(?!ions)|sid|auth|token|jwt|remember)
          - pattern-not: $RESPONSE.set_cookie(..., secure=$FLAG, ...)
          - pattern-not: $RESPONSE.set_cookie(..., **$OPTIONS)
          - pattern-not: $RESPONSE.set_cookie($NAME, None, ...)
          - pattern-not: $RESPONSE.set_cookie($NAME, "", ...)
      - pattern: SESSION_COOKIE_SECURE = False
      - pattern: CSRF_COOKIE_SECURE = False
      - pattern: $APP.config["SESSION_COOKIE_SECURE"] = False
    metadata:
      title: Cookie without the Secure flag
      cwe: [CWE-614]
      confidence: HIGH
      remediation: Pass secure=True, or set SESSION_COOKIE_SECURE = True.
      examples:
        failing:
          - |
            def run(value):
                response.set_cookie("session", value, httponly=True)
          - |
            SESSION_COOKIE_SECURE = False
        passing:
          - |
            def run(value):
                response.set_cookie("session", value, secure=True)

  - id: python-cookie-not-http-only
    languages: [python]
    severity: LOW
    message: Scripts on the page can read this cookie, so any cross-site scripting flaw can steal it.
    pattern-either:
      - patterns:
          - pattern: $RESPONSE.set_cookie($NAME, ...)
          - metavariable-regex:
              metavariable: $NAME
              regex: (?i)(?!.*[cx]srf).*(sess(?!ions)|sid|auth|token|jwt|remember)
          - pattern-not: $RESPONSE.set_cookie(..., httponly=$FLAG, ...)
          - pattern-not: $RESPONSE.set_cookie(..., **$OPTIONS)
          - pattern-not: $RESPONSE.set_cookie($NAME, None, ...)
          - pattern-not: $RESPONSE.set_cookie($NAME, "", ...)
      - patterns:
          - pattern: $RESPONSE.set_cookie($NAME, ..., httponly=False, ...)
          - metavariable-regex:
              metavariable: $NAME
              regex: (?i)(?!.*[cx]srf).*(sess(?!ions)|sid|auth|token|jwt|remember)
      - pattern: SESSION_COOKIE_HTTPONLY = False
      - pattern: $APP.config["SESSION_COOKIE_HTTPONLY"] = False
    metadata:
      title: Session cookie readable by scripts
      cwe: [CWE-1004]
      confidence: MEDIUM
      remediation: Pass httponly=True.
      examples:
        failing:
          - |
            def run(value):
                response.set_cookie("token", value, secure=True)
        passing:
          - |
            def run(value):
                response.set_cookie("token", value, secure=True, httponly=True)
          - |
            def run(value):
                response.set_cookie("token", value, httponly=is_http_only)

  - id: python-cors-any-origin-with-credentials
    languages: [python]
    severity: HIGH
    message: >-
      Every origin may send credentialed requests, so any site can act and read as a signed-in visitor.
    pattern-either:
      - pattern: $APP.add_middleware(..., allow_origins=["*"], allow_credentials=True, ...)
      - pattern: CORS(..., origins="*", supports_credentials=True, ...)
      - pattern: flask_cors.CORS(..., origins="*", supports_credentials=True, ...)
      - pattern: cross_origin(..., origins="*", supports_credentials=True, ...)
      - pattern: CORS($APP, supports_credentials=True)
      - pattern: flask_cors.CORS($APP, supports_credentials=True)
      - patterns:
          - pattern-either:
              - pattern: CORS_ALLOW_ALL_ORIGINS = True
              - pattern: CORS_ORIGIN_ALLOW_ALL = True
          - pattern-either:
              - pattern-inside: |
                  CORS_ALLOW_CREDENTIALS = True
                  ...
              - pattern-inside: |
                  ...
                  CORS_ALLOW_CREDENTIALS = True
    metadata:
      title: CORS allows any origin with credentials
      cwe: [CWE-942]
      confidence: MEDIUM
      remediation: List the origins that may call with credentials.
      examples:
        failing:
          - |
            app.add_middleware(CORSMiddleware, allow_origins=["*"], allow_credentials=True)
          - |
            CORS(app, supports_credentials=True)
          - |
            CORS_ALLOW_ALL_ORIGINS = True
            CORS_ALLOW_CREDENTIALS = True
        passing:
          - |
            CORS(app, origins=["https://app.example.com"], supports_credentials=True)

  - id: python-cors-reflected-origin
    languages: [python]
    severity: HIGH
    message: The request's own origin is sent back as the allowed one, so any site can read this response.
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
              - pattern: $HEADERS["Access-Control-Allow-Origin"] = $SINK
              - pattern: $HEADERS.add("Access-Control-Allow-Origin", $SINK)
              - pattern: $HEADERS.set("Access-Control-Allow-Origin", $SINK)
              - pattern: $HEADERS.set_header("Access-Control-Allow-Origin", $SINK)
          - focus-metavariable: $SINK
    metadata:
      title: CORS allows whichever origin asks
      cwe: [CWE-942]
      confidence: HIGH
      remediation: Compare the origin with a fixed list before allowing it.
      examples:
        failing:
          - |
            from flask import request

            @app.route("/items")
            def items():
                response.headers["Access-Control-Allow-Origin"] = request.headers["Origin"]
        passing:
          - |
            from flask import request

            @app.route("/items")
            def items():
                response.headers["Access-Control-Allow-Origin"] = "https://app.example.com"

  - id: python-csrf-disabled
    languages: [python]
    severity: MEDIUM
    message: The CSRF check is off here, so another site can submit requests with a visitor's cookies.
    paths:
      exclude:
        - api
        - api.py
        - '*hook*'
        - test*.py
        - conftest.py
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: |
                  @csrf_exempt
                  def $VIEW(...):
                      ...
              - pattern: |
                  @django.views.decorators.csrf.csrf_exempt
                  def $VIEW(...):
                      ...
              - pattern: |
                  @csrf.exempt
                  def $VIEW(...):
                      ...
          - metavariable-regex:
              metavariable: $VIEW
              regex: (?is)(?!.*(hook|callback|api|saml|oauth|health|token|notif|bot$|unsubscribe|search|dispatch|ping))
          - pattern-not-inside: |
              def $VIEW(..., token, ...):
                  ...
          - pattern-not-inside: |
              def $VIEW(..., signed_token, ...):
                  ...
          - pattern-not-inside: |
              def $VIEW(..., signature, ...):
                  ...
          - pattern-not-inside: |
              def $VIEW(..., api_key, ...):
                  ...
          - pattern-not-inside: |
              @webhook_view(...)
              def $VIEW(...):
                  ...
          - pattern-not-inside: |
              @api_view(...)
              def $VIEW(...):
                  ...
          - focus-metavariable: $VIEW
      - patterns:
          - pattern-either:
              - pattern: WTF_CSRF_ENABLED = False
              - pattern: $APP.config["WTF_CSRF_ENABLED"] = False
          - pattern-not-inside: |
              class $CONFIG(...):
                  ...
                  TESTING = True
                  ...
      - pattern: $APPLICATION(..., xsrf_cookies=False, ...)
    metadata:
      title: CSRF protection is switched off
      cwe: [CWE-352]
      confidence: MEDIUM
      remediation: >-
        Leave the check on. Exempt only endpoints that authenticate without cookies, such as signed
        webhooks.
      examples:
        failing:
          - |
            @csrf_exempt
            def change_email(request):
                request.user.save()
          - |
            app.config["WTF_CSRF_ENABLED"] = False
        passing:
          - |
            @csrf_exempt
            def confirm(request, token):
                Subscription.confirm(token)
          - |
            @csrf_exempt
            def payment_webhook(request):
                verify_signature(request)

  - id: python-debug-mode
    languages: [python]
    severity: HIGH
    message: >-
      Debug pages show source code and settings, and Flask's debugger also runs code for whoever reaches it.
    paths:
      exclude:
        - dev*.py
        - local*.py
        - test*.py
        - '*_dev.py'
        - '*_test*.py'
    pattern-either:
      - patterns:
          - pattern: $APP.run(..., debug=True, ...)
          - metavariable-regex:
              metavariable: $APP
              regex: (?s)(?!asyncio)
          - pattern-not: $APP.run(..., host="=~/(127.0.0.1|localhost)/", ...)
      - pattern: app.debug = True
      - pattern: $APP.config["DEBUG"] = True
      - pattern: FastAPI(..., debug=True, ...)
      - pattern: fastapi.FastAPI(..., debug=True, ...)
      - pattern: tornado.web.Application(..., debug=True, ...)
      - patterns:
          - pattern: DEBUG = True
          - pattern-either:
              - pattern-inside: |
                  ...
                  INSTALLED_APPS = ...
              - pattern-inside: |
                  ...
                  ALLOWED_HOSTS = ...
              - pattern-inside: |
                  SECRET_KEY = ...
                  ...
              - pattern-inside: |
                  ALLOWED_HOSTS = ...
                  ...
          - pattern-not-inside: |
              if $CONDITION:
                  ...
          - pattern-not-inside: |
              class $CONFIG:
                  ...
    metadata:
      title: Debug mode is on
      cwe: [CWE-489]
      confidence: MEDIUM
      remediation: Read the flag from the environment and leave it off by default.
      examples:
        failing:
          - |
            app.run(host="0.0.0.0", debug=True)
          - |
            DEBUG = True
            ALLOWED_HOSTS = ["shop.example.com"]
        passing:
          - |
            app.run(host="127.0.0.1", debug=True)
          - |
            class TestingConfig(Config):
                SECRET_KEY = generate()
                DEBUG = True
          - |
            import os

            app.run(debug=os.environ.get("DEBUG") == "1")

  - id: python-any-host-allowed
    languages: [python]
    severity: LOW
    message: A client chooses the host that Django puts in absolute URLs, such as password-reset links.
    paths:
      exclude:
        - dev*.py
        - local*.py
        - '*test*.py'
    pattern: ALLOWED_HOSTS = [..., "*", ...]
    metadata:
      title: Django accepts any Host header
      cwe: [CWE-644]
      confidence: MEDIUM
      remediation: List the site's host names in ALLOWED_HOSTS.
      examples:
        failing:
          - |
            ALLOWED_HOSTS = ["*"]
        passing:
          - |
            ALLOWED_HOSTS = ["shop.example.com"]

  - id: python-hardcoded-session-secret
    languages: [python]
    severity: HIGH
    message: Anyone who can read the code can sign sessions with this secret.
    paths:
      exclude:
        - dev*.py
        - local*.py
        - '*test*.py'
    pattern-either:
      - pattern: app.secret_key = "=~/.+/"
      - pattern: $APP.config["SECRET_KEY"] = "=~/.+/"
      - pattern: $APP.config["JWT_SECRET_KEY"] = "=~/.+/"
      - pattern: $APP.add_middleware(..., secret_key="...", ...)
      - pattern: $APPLICATION(..., cookie_secret="...", ...)
      - patterns:
          - pattern: SECRET_KEY = "=~/.+/"
          - pattern-inside: |
              ...
              INSTALLED_APPS = ...
    metadata:
      title: Session secret is written in the code
      cwe: [CWE-798]
      confidence: HIGH
      remediation: Load the secret from the environment or a secret store, and replace this one.
      examples:
        failing:
          - |
            app.secret_key = "change-me"
        passing:
          - |
            import os

            app.secret_key = os.environ["SECRET_KEY"]

  - id: python-stack-trace-in-response
    languages: [python]
    severity: LOW
    message: A stack trace in the response shows file paths, library versions and sometimes data.
    pattern-either:
      - pattern: HttpResponse(<... traceback.format_exc() ...>, ...)
      - pattern: HttpResponseServerError(<... traceback.format_exc() ...>, ...)
      - pattern: JsonResponse(<... traceback.format_exc() ...>, ...)
      - pattern: jsonify(<... traceback.format_exc() ...>, ...)
      - pattern: make_response(<... traceback.format_exc() ...>, ...)
      - patterns:
          - pattern: return <... traceback.format_exc() ...>
          - pattern-either:
              - pattern-inside: |
                  @$APP.route(...)
                  def $VIEW(...):
                      ...
              - pattern-inside: |
                  @$APP.errorhandler(...)
                  def $VIEW(...):
                      ...
    metadata:
      title: Stack trace is sent to the client
      cwe: [CWE-209]
      confidence: HIGH
      remediation: Log the exception and answer with a general message.
      examples:
        failing:
          - |
            def items(request):
                return HttpResponse(traceback.format_exc(), status=500)
        passing:
          - |
            def items(request):
                logger.error(traceback.format_exc())

  - id: python-jwt-not-verified
    languages: [python]
    severity: HIGH
    message: The token's claims are read without checking its signature, so anyone can write them.
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: jwt.decode(..., verify=False, ...)
              - pattern: 'jwt.decode(..., options={..., "verify_signature": False, ...}, ...)'
              - pattern: jwt.decode(..., algorithms=[..., "none", ...], ...)
              - pattern: jose.jwt.decode(..., verify=False, ...)
              - pattern: 'jose.jwt.decode(..., options={..., "verify_signature": False, ...}, ...)'
              - pattern: jose.jwt.decode(..., algorithms=[..., "none", ...], ...)
          - pattern-not-inside: |
              ...
              $CLAIMS = jwt.decode($TOKEN, $KEY, algorithms=["=~/[A-Z].*/", ...], ...)
      - pattern: jwt.encode(..., algorithm="none", ...)
    metadata:
      title: JWT signature is not checked
      cwe: [CWE-347]
      confidence: MEDIUM
      remediation: Call jwt.decode with the key and a list of the algorithms that you sign with.
      examples:
        failing:
          - |
            import jwt

            def run(value):
                return jwt.decode(value, options={"verify_signature": False})
        passing:
          - |
            import jwt

            def run(value):
                return jwt.decode(value, key, algorithms=["HS256"])

  - id: python-jwt-hardcoded-key
    languages: [python]
    severity: HIGH
    message: Anyone who can read the code can sign tokens with this key.
    pattern-either:
      - pattern: jwt.encode($TOKEN, "=~/.+/", ...)
      - pattern: jwt.encode($TOKEN, key="=~/.+/", ...)
      - pattern: jwt.decode($TOKEN, "=~/.+/", ...)
      - pattern: jwt.decode($TOKEN, key="=~/.+/", ...)
      - pattern: jose.jwt.encode($TOKEN, "=~/.+/", ...)
      - pattern: jose.jwt.encode($TOKEN, key="=~/.+/", ...)
      - pattern: jose.jwt.decode($TOKEN, "=~/.+/", ...)
      - pattern: jose.jwt.decode($TOKEN, key="=~/.+/", ...)
    metadata:
      title: JWT key is written in the code
      cwe: [CWE-798]
      confidence: HIGH
      remediation: Load the key from the environment or a secret store, and replace this one.
      examples:
        failing:
          - |
            import jwt

            def run(value):
                jwt.encode({"id": value}, "change-me", algorithm="HS256")
        passing:
          - |
            import os
            import jwt

            def run(value):
                jwt.encode({"id": value}, os.environ["JWT_KEY"], algorithm="HS256")
