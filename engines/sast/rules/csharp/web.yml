rules:
  - id: csharp-xss
    languages: [csharp]
    severity: HIGH
    message: >-
      Request data is sent back as HTML without encoding, so a crafted link can run script in a visitor's
      browser.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - patterns:
          - pattern: $ENCODE(...)
          - metavariable-regex:
              metavariable: $ENCODE
              regex: '[\w.]*(Encode|Sanitize|Escape|Serialize)\w*$'
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.Write($SINK, ...)
              - pattern: $RESPONSE.WriteAsync($SINK, ...)
          - metavariable-regex:
              metavariable: $RESPONSE
              regex: (.*\.)?[Rr]esponse$
          - pattern-not-inside: |
              $RESPONSE.ContentType = "=~/.*(json|plain).*/";
              ...
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: Html.Raw($SINK)
              - pattern: new HtmlString($SINK)
              - pattern: new MvcHtmlString($SINK)
              - pattern: MvcHtmlString.Create($SINK)
              - pattern: new MarkupString($SINK)
              - pattern: new LiteralControl($SINK)
              - pattern: Content($SINK, "=~/text.html.*/", ...)
              - pattern: Results.Content($SINK, "=~/text.html.*/", ...)
              - pattern: Results.Text($SINK, "=~/text.html.*/", ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern: new ContentResult { ..., Content = $SINK, ... }
          - pattern: new ContentResult { ..., ContentType = "=~/text.html.*/", ... }
          - focus-metavariable: $SINK
      - patterns:
          - pattern: $CONTROL.InnerHtml = $SINK
          - focus-metavariable: $SINK
      - patterns:
          - pattern: $CONTROL.Text = $SINK
          - metavariable-regex:
              metavariable: $CONTROL
              regex: (?i)(lbl|lit|label|literal)|\w+(label|literal)$
          - focus-metavariable: $SINK
    metadata:
      title: Cross-site scripting
      cwe: [CWE-79]
      confidence: HIGH
      remediation: Let Razor encode the value, or wrap it in HtmlEncoder.Default.Encode.
      examples:
        failing:
          - |
            public class Search : Page
            {
                protected void Page_Load(object sender, EventArgs e)
                {
                    Response.Write("<p>" + Request.QueryString["name"] + "</p>");
                }
            }
          - |
            public class Search : Page
            {
                protected void Page_Load(object sender, EventArgs e)
                {
                    lblGreeting.Text = Request.Form["name"];
                }
            }
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Content("<h1>" + input + "</h1>", "text/html");
                }
            }
        passing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Content("<h1>" + WebUtility.HtmlEncode(input) + "</h1>", "text/html");
                }
            }
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Content(input);
                }
            }

  - id: csharp-open-redirect
    languages: [csharp]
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
      - pattern-either:
          - pattern: Url.Action(...)
          - pattern: Url.Page(...)
          - pattern: Url.RouteUrl(...)
          - pattern: Uri.EscapeDataString(...)
          - pattern: $OWNER.UrlEncode(...)
      - patterns:
          - pattern-either:
              - pattern: $REQUEST.Path
              - pattern: $REQUEST.RawUrl
          - metavariable-regex:
              metavariable: $REQUEST
              regex: '.*Request$'
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: Redirect($SINK, ...)
              - pattern: RedirectPermanent($SINK, ...)
              - pattern: $RESPONSE.Redirect($SINK, ...)
              - pattern: new RedirectResult($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Open redirect
      cwe: [CWE-601]
      confidence: HIGH
      safe-after-fixed-host: true
      remediation: Use LocalRedirect, or check the target with Url.IsLocalUrl.
      examples:
        failing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Redirect(input);
                }
            }
          - |
            public class Search : Page
            {
                protected void Page_Load(object sender, EventArgs e)
                {
                    Response.Redirect(Request.QueryString["next"]);
                }
            }
        passing:
          - |
            public class SignInController : Controller
            {
                public async Task<IActionResult> Finish(string back)
                {
                    var asked = await interaction.GetAuthorizationContextAsync(back);
                    if (asked == null) return BadRequest();
                    return Redirect(back);
                }
            }
          - |
            public class SignInController : Controller
            {
                public IActionResult Finish(SignInForm form)
                {
                    if (!Url.IsLocalUrl(form.Back)) return BadRequest();
                    return Redirect(form.Back);
                }
            }
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return LocalRedirect(input);
                }
            }
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    if (Url.IsLocalUrl(input)) return Redirect(input);
                    return Redirect("/");
                }
            }

  - id: csharp-ssrf
    languages: [csharp]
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
      - pattern-either:
          - pattern: Uri.EscapeDataString(...)
          - pattern: $OWNER.UrlEncode(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $CLIENT.GetAsync($SINK, ...)
              - pattern: $CLIENT.PostAsync($SINK, ...)
              - pattern: $CLIENT.PutAsync($SINK, ...)
              - pattern: $CLIENT.DeleteAsync($SINK, ...)
              - pattern: $CLIENT.GetStringAsync($SINK, ...)
              - pattern: $CLIENT.GetStreamAsync($SINK, ...)
              - pattern: $CLIENT.GetByteArrayAsync($SINK, ...)
              - pattern: $CLIENT.PostAsJsonAsync($SINK, ...)
              - pattern: $CLIENT.GetFromJsonAsync<$BODY>($SINK, ...)
          - metavariable-regex:
              metavariable: $CLIENT
              regex: (?i).*(client|http)(\(.*\))?$
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $CLIENT.GetAsync($SINK, ...)
              - pattern: $CLIENT.PostAsync($SINK, ...)
              - pattern: $CLIENT.GetStringAsync($SINK, ...)
              - pattern: $CLIENT.GetStreamAsync($SINK, ...)
              - pattern: $CLIENT.GetByteArrayAsync($SINK, ...)
          - pattern-inside: |
              var $CLIENT = $FACTORY.CreateClient();
              ...
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: (HttpClient $CLIENT).GetAsync($SINK, ...)
              - pattern: (HttpClient $CLIENT).PostAsync($SINK, ...)
              - pattern: (HttpClient $CLIENT).PutAsync($SINK, ...)
              - pattern: (HttpClient $CLIENT).DeleteAsync($SINK, ...)
              - pattern: (HttpClient $CLIENT).GetStringAsync($SINK, ...)
              - pattern: (HttpClient $CLIENT).GetStreamAsync($SINK, ...)
              - pattern: (HttpClient $CLIENT).GetByteArrayAsync($SINK, ...)
              - pattern: $CLIENT.DownloadString($SINK, ...)
              - pattern: $CLIENT.DownloadData($SINK, ...)
              - pattern: $CLIENT.DownloadFile($SINK, ...)
              - pattern: $CLIENT.UploadString($SINK, ...)
              - pattern: $CLIENT.DownloadStringTaskAsync($SINK, ...)
              - pattern: WebRequest.Create($SINK)
              - pattern: WebRequest.CreateHttp($SINK)
              - pattern: HttpWebRequest.Create($SINK)
              - pattern: new RestClient($SINK)
              - pattern: new HttpRequestMessage($METHOD, $SINK)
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
            public class PreviewController : Controller
            {
                [HttpGet]
                public async Task Load(string address)
                {
                    var web = factory.CreateClient();
                    await web.GetAsync(address);
                }
            }
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Ok(httpClient.GetStringAsync(input).Result);
                }
            }
          - |
            public class Search : Page
            {
                protected void Page_Load(object sender, EventArgs e)
                {
                    WebRequest.Create(Request["url"]).GetResponse();
                }
            }
        passing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Ok(httpClient.GetStringAsync("https://api.example.com/?q=" + Uri.EscapeDataString(input)).Result);
                }
            }

  - id: csharp-header-injection
    languages: [csharp]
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
              - pattern: Response.Headers.Add($SINK, $VALUE)
              - pattern: Response.Headers.Append($SINK, $VALUE)
              - pattern: Response.AddHeader($SINK, $VALUE)
              - pattern: Response.AppendHeader($SINK, $VALUE)
              - pattern: $CONTEXT.Response.Headers.Add($SINK, $VALUE)
              - pattern: $CONTEXT.Response.Headers.Append($SINK, $VALUE)
              - pattern: $CONTEXT.Response.AddHeader($SINK, $VALUE)
              - pattern: $CONTEXT.Response.AppendHeader($SINK, $VALUE)
          - focus-metavariable: $SINK
    metadata:
      title: Response header named by the request
      cwe: [CWE-113]
      confidence: MEDIUM
      remediation: Set only headers with fixed names.
      examples:
        failing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    Response.Headers.Add(input, "1");
                }
            }
        passing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    Response.Headers.Add("X-Request-Id", input);
                }
            }

  - id: csharp-session-trust-boundary
    languages: [csharp]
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
              - pattern: Session["$KEY"] = $SINK
              - pattern: $SESSION.SetString("$KEY", $SINK)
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
            public class Search : Page
            {
                protected void Page_Load(object sender, EventArgs e)
                {
                    Session["role"] = Request.Form["role"];
                }
            }
        passing:
          - |
            public class Search : Page
            {
                protected void Page_Load(object sender, EventArgs e)
                {
                    Session["language"] = Request.Form["language"];
                }
            }

  - id: csharp-cookie-not-secure
    languages: [csharp]
    severity: MEDIUM
    message: This cookie is also sent over plain HTTP, where anyone on the network can read it.
    pattern-either:
      - pattern: new CookieOptions(...) { ..., Secure = false, ... }
      - pattern: new HttpCookie(...) { ..., Secure = false, ... }
      - patterns:
          - pattern: $COOKIE.Secure = false
          - metavariable-regex:
              metavariable: $COOKIE
              regex: (?i).*(cookie|options)
      - pattern: $COOKIE.SecurePolicy = CookieSecurePolicy.None
      - patterns:
          - pattern: $RESPONSE.Cookies.Append($NAME, $VALUE, $OPTIONS)
          - metavariable-regex:
              metavariable: $OPTIONS
              regex: (?s)new (?!.*Secure)
          - metavariable-regex:
              metavariable: $NAME
              regex: (?i).*(sess(?!ions)|sid|auth|token|jwt|remember)
      - patterns:
          - pattern: $RESPONSE.Cookies.Append($NAME, $VALUE)
          - metavariable-regex:
              metavariable: $NAME
              regex: (?i).*(sess(?!ions)|sid|auth|token|jwt|remember)
    metadata:
      title: Cookie without the Secure flag
      cwe: [CWE-614]
      confidence: HIGH
      remediation: Set Secure = true, or SecurePolicy = CookieSecurePolicy.Always.
      examples:
        failing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    Response.Cookies.Append("theme", "dark", new CookieOptions { Secure = false });
                }
            }
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    Response.Cookies.Append("session", id);
                }
            }
        passing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    Response.Cookies.Append("session", id, new CookieOptions { Secure = true, HttpOnly = true });
                }
            }

  - id: csharp-cookie-not-http-only
    languages: [csharp]
    severity: LOW
    message: Scripts on the page can read this cookie, so any cross-site scripting flaw can steal it.
    patterns:
      - pattern-either:
          - pattern: new CookieOptions(...) { ..., HttpOnly = false, ... }
          - pattern: new HttpCookie(...) { ..., HttpOnly = false, ... }
          - pattern: $COOKIE.HttpOnly = false
      - pattern-not-inside: $COOKIES.Append("=~/.*(XSRF|CSRF).*/", ...)
    metadata:
      title: Cookie readable by scripts
      cwe: [CWE-1004]
      confidence: MEDIUM
      remediation: Set HttpOnly = true unless the browser's own code needs the value.
      examples:
        failing:
          - |
            class Service
            {
                void Run()
                {
                    options.Cookie.HttpOnly = false;
                }
            }
        passing:
          - |
            class Service
            {
                void Run()
                {
                    options.Cookie.HttpOnly = true;
                }
            }

  - id: csharp-cors-any-origin-with-credentials
    languages: [csharp]
    severity: HIGH
    message: >-
      Every origin may send credentialed requests, so any site can act and read as a signed-in visitor.
    pattern-either:
      - pattern: $POLICY.SetIsOriginAllowed($ORIGIN => true). ... .AllowCredentials()
      - pattern: $POLICY.AllowAnyOrigin(). ... .AllowCredentials()
      - pattern: $POLICY.AllowCredentials(). ... .SetIsOriginAllowed($ORIGIN => true)
      - pattern: $POLICY.AllowCredentials(). ... .AllowAnyOrigin()
    metadata:
      title: CORS allows any origin with credentials
      cwe: [CWE-942]
      confidence: MEDIUM
      remediation: List the origins in WithOrigins.
      examples:
        failing:
          - |
            class Service
            {
                void Run()
                {
                    policy.SetIsOriginAllowed(origin => true).AllowAnyHeader().AllowCredentials();
                }
            }
        passing:
          - |
            class Service
            {
                void Run()
                {
                    policy.WithOrigins("https://app.example.com").AllowCredentials();
                }
            }

  - id: csharp-csrf-disabled
    languages: [csharp]
    severity: MEDIUM
    message: >-
      The antiforgery check is off here, so another site can submit requests with a visitor's cookies.
    pattern-either:
      - patterns:
          - pattern: '[IgnoreAntiforgeryToken] $RETURN $METHOD(...) { ... }'
          - metavariable-regex:
              metavariable: $METHOD
              regex: (?s)(?!.*(hook|Hook|Callback|Token|Exchange))
          - focus-metavariable: $METHOD
      - pattern: $ENDPOINT.DisableAntiforgery()
      - pattern: $FILTERS.Add(new IgnoreAntiforgeryTokenAttribute())
    metadata:
      title: Antiforgery check is switched off
      cwe: [CWE-352]
      confidence: MEDIUM
      remediation: Leave the check on. Skip it only for endpoints that authenticate without cookies.
      examples:
        failing:
          - |
            class ProfileController
            {
                [HttpPost]
                [IgnoreAntiforgeryToken]
                public void ChangeEmail(string email) { }
            }
        passing:
          - |
            class ProfileController
            {
                [HttpPost]
                [ValidateAntiForgeryToken]
                public void ChangeEmail(string email) { }
            }

  - id: csharp-request-validation-disabled
    languages: [csharp]
    severity: LOW
    message: ASP.NET no longer refuses markup in any field of this action.
    patterns:
      - pattern: '[ValidateInput(false)] $RETURN $METHOD(...) { ... }'
      - focus-metavariable: $METHOD
    metadata:
      title: Request validation is switched off
      cwe: [CWE-20]
      confidence: MEDIUM
      remediation: Put [AllowHtml] on the one property that needs markup, and sanitize it.
      examples:
        failing:
          - |
            class PostsController
            {
                [ValidateInput(false)]
                public void Save(Post post) { }
            }
        passing:
          - |
            class PostsController
            {
                [HttpPost]
                public void Save(Post post) { }
            }

  - id: csharp-debug-mode
    languages: [csharp]
    severity: MEDIUM
    message: Every visitor sees stack traces, source code and request details when an error occurs.
    patterns:
      - pattern: $APP.UseDeveloperExceptionPage()
      - pattern-not-inside: if ($CONDITION) { ... }
    metadata:
      title: Developer exception page in every environment
      cwe: [CWE-489]
      confidence: MEDIUM
      remediation: Call it only inside if (app.Environment.IsDevelopment()).
      examples:
        failing:
          - |
            class Service
            {
                void Run()
                {
                    app.UseDeveloperExceptionPage();
                }
            }
        passing:
          - |
            class Service
            {
                void Run()
                {
                    if (app.Environment.IsDevelopment()) { app.UseDeveloperExceptionPage(); }
                }
            }

  - id: csharp-jwt-not-verified
    languages: [csharp]
    severity: HIGH
    message: Unsigned or expired tokens are accepted.
    pattern-either:
      - pattern: new TokenValidationParameters { ..., RequireSignedTokens = false, ... }
      - pattern: new TokenValidationParameters { ..., ValidateLifetime = false, ... }
      - pattern: $PARAMETERS.RequireSignedTokens = false
      - pattern: $PARAMETERS.ValidateLifetime = false
      - pattern: new TokenValidationParameters { ..., SignatureValidator = ($TOKEN, $PARAMETERS) => new $JWT($TOKEN), ... }
      - pattern: '$DECODER.Decode(..., verify: false)'
    metadata:
      title: JWT signature or expiry is not checked
      cwe: [CWE-347]
      confidence: HIGH
      remediation: >-
        Keep RequireSignedTokens and ValidateLifetime at true, and remove any SignatureValidator that only
        parses.
      examples:
        failing:
          - |
            class Service
            {
                void Run()
                {
                    var parameters = new TokenValidationParameters { ValidateIssuer = true, RequireSignedTokens = false };
                }
            }
        passing:
          - |
            class Service
            {
                void Run()
                {
                    var parameters = new TokenValidationParameters { ValidateIssuer = true, IssuerSigningKey = key };
                }
            }
