rules:
  - id: java-xss
    languages: [java]
    severity: HIGH
    message: >-
      Request data is written to the response without HTML encoding, so a crafted link can run script in a
      visitor's browser.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - patterns:
          - pattern-either:
              - pattern: $ENCODER.$ENCODE(...)
              - pattern: $ENCODE(...)
          - metavariable-regex:
              metavariable: $ENCODE
              regex: (?i)(encodeFor(Html|JavaScript|Url|Css|Xml|Base64)|for(Html|JavaScript|Uri|Xml|Css)|escape(Html|Xml|Ecma|JavaScript|$)|html(Escape|Encode)|encodeHtml|sanitize|toJson|writeValueAsString)
      - pattern-either:
          - pattern: Jsoup.clean(...)
          - pattern: URLEncoder.encode(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.getWriter().print(..., $SINK, ...)
              - pattern: $RESPONSE.getWriter().println(..., $SINK, ...)
              - pattern: $RESPONSE.getWriter().write(..., $SINK, ...)
              - pattern: $RESPONSE.getWriter().append(..., $SINK, ...)
              - pattern: $RESPONSE.getWriter().printf(..., $SINK, ...)
              - pattern: $RESPONSE.getWriter().format(..., $SINK, ...)
              - pattern: $RESPONSE.getOutputStream().print(..., $SINK, ...)
              - pattern: $RESPONSE.getOutputStream().println(..., $SINK, ...)
              - pattern: $RESPONSE.getOutputStream().write(..., $SINK, ...)
              - pattern: $RESPONSE.getOutputStream().append(..., $SINK, ...)
              - pattern: $RESPONSE.getOutputStream().printf(..., $SINK, ...)
              - pattern: $RESPONSE.getOutputStream().format(..., $SINK, ...)
          - pattern-not-inside: |
              $RESPONSE.setContentType("=~/.*(json|plain|csv|octet).*/");
              ...
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $WRITER.print(..., $SINK, ...)
              - pattern: $WRITER.println(..., $SINK, ...)
              - pattern: $WRITER.write(..., $SINK, ...)
              - pattern: $WRITER.append(..., $SINK, ...)
              - pattern: $WRITER.printf(..., $SINK, ...)
              - pattern: $WRITER.format(..., $SINK, ...)
          - pattern-either:
              - pattern-inside: |
                  $WRITER = $RESPONSE.getWriter();
                  ...
              - pattern-inside: |
                  $WRITER = $RESPONSE.getOutputStream();
                  ...
              - pattern-inside: try ($TYPE $WRITER = $RESPONSE.getWriter()) { ... }
          - pattern-not-inside: |
              $RESPONSE.setContentType("=~/.*(json|plain|csv|octet).*/");
              ...
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: (PrintWriter $WRITER).print($SINK)
              - pattern: (java.io.PrintWriter $WRITER).print($SINK)
              - pattern: (PrintWriter $WRITER).println($SINK)
              - pattern: (java.io.PrintWriter $WRITER).println($SINK)
              - pattern: (PrintWriter $WRITER).write($SINK)
              - pattern: (java.io.PrintWriter $WRITER).write($SINK)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s).*"[^"]*</?(html|body|div|span|p|b|h\d|td|li|a)\b
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: (JspWriter $WRITER).print($SINK)
              - pattern: (JspWriter $WRITER).println($SINK)
              - pattern: (JspWriter $WRITER).write($SINK)
              - pattern: ResponseEntity. ... .contentType(MediaType.TEXT_HTML).body($SINK)
              - pattern: Response.ok($SINK, MediaType.TEXT_HTML)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: ResponseEntity.ok($SINK)
              - pattern: ResponseEntity.ok().body($SINK)
              - pattern: Response.ok($SINK)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s).*"[^"]*</?[a-zA-Z]
          - focus-metavariable: $SINK
      - patterns:
          - pattern: return $SINK;
          - pattern-either:
              - pattern-inside: '@RequestMapping(...) String $METHOD(...) { ... }'
              - pattern-inside: '@GetMapping(...) String $METHOD(...) { ... }'
              - pattern-inside: '@PostMapping(...) String $METHOD(...) { ... }'
              - pattern-inside: '@PutMapping(...) String $METHOD(...) { ... }'
              - pattern-inside: '@DeleteMapping(...) String $METHOD(...) { ... }'
              - pattern-inside: '@PatchMapping(...) String $METHOD(...) { ... }'
              - pattern-inside: '@GET String $METHOD(...) { ... }'
              - pattern-inside: '@POST String $METHOD(...) { ... }'
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s).*"[^"]*</?[a-zA-Z]
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: ResponseEntity.ok($SINK)
              - pattern: ResponseEntity.ok().body($SINK)
              - pattern: Response.ok($SINK)
              - pattern: return $SINK;
          - pattern-either:
              - pattern-inside: '@RequestMapping(...) $RETURN $METHOD(...) { ... }'
              - pattern-inside: '@GetMapping(...) $RETURN $METHOD(...) { ... }'
              - pattern-inside: '@PostMapping(...) $RETURN $METHOD(...) { ... }'
              - pattern-inside: '@PutMapping(...) $RETURN $METHOD(...) { ... }'
              - pattern-inside: '@DeleteMapping(...) $RETURN $METHOD(...) { ... }'
              - pattern-inside: '@PatchMapping(...) $RETURN $METHOD(...) { ... }'
              - pattern-inside: '@GET $RETURN $METHOD(...) { ... }'
              - pattern-inside: '@POST $RETURN $METHOD(...) { ... }'
          - pattern-inside: |
              String $SINK = $BUILT;
              ...
          - metavariable-regex:
              metavariable: $BUILT
              regex: (?s).*"[^"]*</?[a-zA-Z]
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: return $SINK.toString();
              - pattern: ResponseEntity.ok($SINK.toString())
          - pattern-either:
              - pattern-inside: '@RequestMapping(...) $RETURN $METHOD(...) { ... }'
              - pattern-inside: '@GetMapping(...) $RETURN $METHOD(...) { ... }'
              - pattern-inside: '@PostMapping(...) $RETURN $METHOD(...) { ... }'
              - pattern-inside: '@PutMapping(...) $RETURN $METHOD(...) { ... }'
              - pattern-inside: '@DeleteMapping(...) $RETURN $METHOD(...) { ... }'
              - pattern-inside: '@PatchMapping(...) $RETURN $METHOD(...) { ... }'
          - pattern-either:
              - pattern-inside: |
                  $SINK.append($BUILT);
                  ...
              - pattern-inside: |
                  $TYPE $SINK = new StringBuilder($BUILT);
                  ...
          - metavariable-regex:
              metavariable: $BUILT
              regex: (?s).*"[^"]*</?[a-zA-Z]
          - focus-metavariable: $SINK
      - patterns:
          - pattern: return $SINK;
          - pattern-either:
              - pattern-inside: '@$MAPPING(..., produces = $MEDIA, ...) String $METHOD(...) { ... }'
              - pattern-inside: '@Produces($MEDIA) String $METHOD(...) { ... }'
          - metavariable-regex:
              metavariable: $MEDIA
              regex: (?i).*html
          - focus-metavariable: $SINK
      - patterns:
          - pattern: return $SINK;
          - pattern-either:
              - pattern-inside: '@ResponseBody String $METHOD(...) { ... }'
              - pattern-inside: '@RestController class $CONTROLLER { ... }'
          - pattern-either:
              - pattern-inside: '@RequestMapping(...) String $METHOD(...) { ... }'
              - pattern-inside: '@GetMapping(...) String $METHOD(...) { ... }'
              - pattern-inside: '@PostMapping(...) String $METHOD(...) { ... }'
              - pattern-inside: '@PutMapping(...) String $METHOD(...) { ... }'
              - pattern-inside: '@DeleteMapping(...) String $METHOD(...) { ... }'
              - pattern-inside: '@PatchMapping(...) String $METHOD(...) { ... }'
          - metavariable-pattern:
              metavariable: $SINK
              pattern: $LEFT + $RIGHT
          - pattern-not-inside: '@$MAPPING(..., produces = $MEDIA, ...) String $METHOD(...) { ... }'
          - focus-metavariable: $SINK
    metadata:
      title: Cross-site scripting
      cwe: [CWE-79]
      confidence: HIGH
      remediation: >-
        Encode the value where it is written, for example with Encode.forHtml or HtmlUtils.htmlEscape, or
        render it through a template that escapes.
      examples:
        failing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                response.getWriter().println("<h1>" + request.getParameter("name") + "</h1>");
              }
            }
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                PrintWriter out = response.getWriter();
                out.print(request.getHeader("Referer"));
              }
            }
          - |
            @RestController
            class Greeter {
              @GetMapping("/hello")
              String hello(@RequestParam String name) {
                return "<p>Hello " + name + "</p>";
              }
            }
          - |
            class Service {
              @GET
              Response hello(@QueryParam("name") String name) {
                return Response.ok(name, MediaType.TEXT_HTML).build();
              }
            }
        passing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                response.getWriter().println(Encode.forHtml(request.getParameter("name")));
              }
            }
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                response.setContentType("application/json");
                response.getWriter().print(request.getParameter("name"));
              }
            }

  - id: java-open-redirect
    languages: [java]
    severity: MEDIUM
    message: A client chooses where the response redirects, so a link to this site can lead to any other.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *url-encoded
      - pattern-either:
          - pattern: $REQUEST.getRequestURI()
          - pattern: $REQUEST.getRequestURL()
      # What fills a path that begins with a fixed segment cannot lead to another site.
      - patterns:
          - pattern-either:
              - pattern: $BUILDER.build(...)
              - pattern: $BUILDER.buildAndExpand(...)
          - metavariable-regex:
              metavariable: $BUILDER
              regex: (?s)(?!.*\.(host|uri|replacePath)\()UriComponentsBuilder\s*\.fromPath\("/\w
      - patterns:
          - pattern-either:
              - pattern: $CHECK($CHECKED)
              - pattern: $OWNER.$CHECK($CHECKED)
          - metavariable-regex:
              metavariable: $CHECK
              regex: (?i)(is|validate|check|assert)\w*(safe|allowed|local|trusted|redirect|relative)
          - focus-metavariable: $CHECKED
        by-side-effect: true
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $RESPONSE.sendRedirect($SINK)
              - pattern: $RESPONSE.setHeader("Location", $SINK)
              - pattern: $RESPONSE.setHeader(HttpHeaders.LOCATION, $SINK)
              - pattern: $RESPONSE.addHeader("Location", $SINK)
              - pattern: $RESPONSE.addHeader(HttpHeaders.LOCATION, $SINK)
              - pattern: $RESPONSE.header("Location", $SINK)
              - pattern: $RESPONSE.header(HttpHeaders.LOCATION, $SINK)
              - pattern: new RedirectView($SINK, ...)
              - pattern: Response.seeOther($SINK, ...)
              - pattern: Response.temporaryRedirect($SINK, ...)
              - pattern: ServerResponse.temporaryRedirect($SINK, ...)
              - pattern: ServerResponse.seeOther($SINK, ...)
              - pattern: $HEADERS.setLocation($SINK)
              - pattern: ResponseEntity.status(...).location($SINK)
              - pattern: '"redirect:" + $SINK'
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
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                response.sendRedirect(request.getParameter("next"));
              }
            }
          - |
            class Service {
              @GetMapping("/go")
              String go(@RequestParam String url) {
                return "redirect:" + url;
              }
            }
          - |
            class Service {
              @GET
              Response go(@QueryParam("to") String to) {
                return Response.seeOther(URI.create(to)).build();
              }
            }
          - |
            class Service {
              @GetMapping("/go")
              String go(@RequestParam String to) {
                return "redirect:" + UriComponentsBuilder.fromPath("{to}").buildAndExpand(to).toUriString();
              }
            }
        passing:
          - |
            class Service {
              @GetMapping("/go")
              String go(@RequestParam String id) {
                return "redirect:" + UriComponentsBuilder.fromPath("/orders/{id}").buildAndExpand(id).toUriString();
              }
            }
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                response.sendRedirect("/search?q=" + URLEncoder.encode(request.getParameter("q"), "UTF-8"));
              }
            }

  - id: java-ssrf
    languages: [java]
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
      - *url-encoded
      - patterns:
          - pattern-either:
              - pattern: $ALLOWED.contains($CHECKED.getHost())
              - pattern: $ALLOWED.equals($CHECKED.getHost())
              - pattern: $ALLOWED.equalsIgnoreCase($CHECKED.getHost())
              - pattern: $CHECKED.getHost().equals(...)
              - pattern: $CHECKED.getHost().equalsIgnoreCase(...)
              - pattern: $CHECKED.getHost().endsWith(...)
          - focus-metavariable: $CHECKED
        by-side-effect: true
      - patterns:
          - pattern-either:
              - pattern: $CHECK($CHECKED)
              - pattern: $OWNER.$CHECK($CHECKED)
          - metavariable-regex:
              metavariable: $CHECK
              regex: (?i)(is|validate|check|assert)\w*(safe|allowed|trusted|url|host)
          - focus-metavariable: $CHECKED
        by-side-effect: true
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $SINK.openConnection(...)
              - pattern: $SINK.openStream(...)
              - pattern: new HttpGet($SINK, ...)
              - pattern: new HttpPost($SINK, ...)
              - pattern: new HttpPut($SINK, ...)
              - pattern: new HttpDelete($SINK, ...)
              - pattern: new HttpHead($SINK, ...)
              - pattern: new HttpPatch($SINK, ...)
              - pattern: new GetMethod($SINK, ...)
              - pattern: new PostMethod($SINK, ...)
              - pattern: new Socket($SINK, ...)
              - pattern: new java.net.Socket($SINK, ...)
              - pattern: HttpRequest.newBuilder($SINK, ...)
              - pattern: java.net.http.HttpRequest.newBuilder($SINK, ...)
              - pattern: java.net.http.HttpRequest.newBuilder(). ... .uri($SINK)
              - pattern: Jsoup.connect($SINK, ...)
              - pattern: WebClient.create($SINK, ...)
              - pattern: RestClient.create($SINK, ...)
              - pattern: FileUtils.copyURLToFile($SINK, ...)
              - pattern: HttpRequest.newBuilder(). ... .uri($SINK)
              - pattern: new Request.Builder(). ... .url($SINK)
              - pattern: $CLIENT.get().uri($SINK, ...)
              - pattern: $CLIENT.post().uri($SINK, ...)
              - pattern: $CLIENT.put().uri($SINK, ...)
              - pattern: $CLIENT.delete().uri($SINK, ...)
              - pattern: $CLIENT.patch().uri($SINK, ...)
              - pattern: $CLIENT.getForObject($SINK, ...)
              - pattern: $CLIENT.getForEntity($SINK, ...)
              - pattern: $CLIENT.postForObject($SINK, ...)
              - pattern: $CLIENT.postForEntity($SINK, ...)
              - pattern: $CLIENT.postForLocation($SINK, ...)
              - pattern: $CLIENT.patchForObject($SINK, ...)
              - pattern: $CLIENT.headForHeaders($SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $CLIENT.exchange($SINK, ...)
              - pattern: $CLIENT.execute($SINK, ...)
              - pattern: $CLIENT.put($SINK, ...)
              - pattern: $CLIENT.delete($SINK, ...)
          - metavariable-regex:
              metavariable: $CLIENT
              regex: (?i).*restTemplate
          - pattern-not: $CLIENT.$VERB($TARGET, "=~/.*[{].*/", ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: (RestTemplate $CLIENT).exchange($SINK, ...)
              - pattern: (RestTemplate $CLIENT).execute($SINK, ...)
              - pattern: (RestTemplate $CLIENT).put($SINK, ...)
              - pattern: (RestTemplate $CLIENT).delete($SINK, ...)
              - pattern: (Client $CLIENT).target($SINK)
              - pattern: ImageIO.read((URL $SINK))
              - pattern: ImageIO.read((java.net.URL $SINK))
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
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                URL url = new URL(request.getParameter("url"));
                url.openStream();
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                restTemplate.getForObject(input, String.class);
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                webClient.get().uri(input).retrieve();
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                HttpRequest.newBuilder().uri(URI.create(input)).build();
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                client.execute(new HttpGet(input));
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                new Request.Builder().url(input).build();
              }
            }
        passing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                restTemplate.getForObject(UriComponentsBuilder.fromUriString(base).queryParam("q", input).toUriString(), String.class);
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                restTemplate.getForObject("https://api.example.com/items/{id}", String.class, input);
              }
            }

  - id: java-header-injection
    languages: [java]
    severity: MEDIUM
    message: >-
      Request data is copied into a response header. On a container that lets line breaks through, a client
      can add headers or split the response.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern-either:
          - pattern: URLEncoder.encode(...)
          - pattern: $TEXT.replace(...)
          - pattern: $TEXT.replaceAll(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: (HttpServletResponse $RESPONSE).setHeader($NAME, $SINK)
              - pattern: (javax.servlet.http.HttpServletResponse $RESPONSE).setHeader($NAME, $SINK)
              - pattern: (jakarta.servlet.http.HttpServletResponse $RESPONSE).setHeader($NAME, $SINK)
              - pattern: (HttpServletResponse $RESPONSE).addHeader($NAME, $SINK)
              - pattern: (javax.servlet.http.HttpServletResponse $RESPONSE).addHeader($NAME, $SINK)
              - pattern: (jakarta.servlet.http.HttpServletResponse $RESPONSE).addHeader($NAME, $SINK)
          - metavariable-regex:
              metavariable: $NAME
              regex: (?is)(?!.*(location|allow.origin))
          - focus-metavariable: $SINK
    metadata:
      title: Request data in a response header
      cwe: [CWE-113]
      confidence: LOW
      remediation: Remove carriage returns and line feeds, or URL-encode the value.
      examples:
        failing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                response.setHeader("X-Language", request.getParameter("lang"));
              }
            }
        passing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                response.setHeader("X-Language", URLEncoder.encode(request.getParameter("lang"), "UTF-8"));
              }
            }

  - id: java-request-dispatch-injection
    languages: [java]
    severity: HIGH
    message: >-
      A client chooses the resource that the request is forwarded to, and can read WEB-INF or pass by access
      filters.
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
          - pattern: $REQUEST.getRequestDispatcher($SINK)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!"[^"]*\?)
          - focus-metavariable: $SINK
      - patterns:
          - pattern: '"forward:" + $SINK'
          - focus-metavariable: $SINK
    metadata:
      title: Forward to a path from the request
      cwe: [CWE-552]
      confidence: MEDIUM
      remediation: Map the request's value to one of a fixed set of views.
      examples:
        failing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                request.getRequestDispatcher(request.getParameter("page")).forward(request, response);
              }
            }
        passing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                request.getRequestDispatcher("/home.jsp").forward(request, response);
              }
            }

  - id: java-session-trust-boundary
    languages: [java]
    severity: LOW
    message: >-
      Request data is put into the session, where later code will take it for something that the server
      established.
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
              - pattern: $REQUEST.getSession(...).setAttribute(..., $SINK, ...)
              - pattern: $REQUEST.getSession(...).putValue(..., $SINK, ...)
              - pattern: (HttpSession $SESSION).setAttribute(..., $SINK, ...)
              - pattern: (javax.servlet.http.HttpSession $SESSION).setAttribute(..., $SINK, ...)
              - pattern: (jakarta.servlet.http.HttpSession $SESSION).setAttribute(..., $SINK, ...)
              - pattern: (HttpSession $SESSION).putValue(..., $SINK, ...)
              - pattern: (javax.servlet.http.HttpSession $SESSION).putValue(..., $SINK, ...)
              - pattern: (jakarta.servlet.http.HttpSession $SESSION).putValue(..., $SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Unchecked request data is stored in the session
      cwe: [CWE-501]
      confidence: MEDIUM
      remediation: >-
        Validate the value, or convert it to a typed one, before storing it. Never let the request choose
        the attribute's name.
      examples:
        failing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                request.getSession().setAttribute("role", request.getParameter("role"));
              }
            }
        passing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                request.getSession().setAttribute("page", Integer.parseInt(request.getParameter("page")));
              }
            }

  - id: java-cookie-not-secure
    languages: [java]
    severity: MEDIUM
    message: This cookie is also sent over plain HTTP, where anyone on the network can read it.
    pattern-either:
      - pattern: $COOKIE.setSecure(false)
      - pattern: $COOKIE.setUseSecureCookie(false)
      - pattern: ResponseCookie. ... .secure(false)
      - pattern: $RESPONSE.addCookie(new Cookie(...))
      - pattern: $RESPONSE.addCookie(new javax.servlet.http.Cookie(...))
      - pattern: $RESPONSE.addCookie(new jakarta.servlet.http.Cookie(...))
      - patterns:
          - pattern: $RESPONSE.addCookie($COOKIE);
          - pattern-either:
              - pattern-inside: |
                  $COOKIE = new Cookie(...);
                  ...
              - pattern-inside: |
                  $COOKIE = new javax.servlet.http.Cookie(...);
                  ...
              - pattern-inside: |
                  $COOKIE = new jakarta.servlet.http.Cookie(...);
                  ...
          - pattern-not-inside: |
              $COOKIE.setSecure(...);
              ...
          - pattern-not-inside: |
              $COOKIE.setMaxAge(0);
              ...
    metadata:
      title: Cookie without the Secure flag
      cwe: [CWE-614]
      confidence: HIGH
      remediation: Call setSecure(true) before adding the cookie to the response.
      examples:
        failing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                Cookie cookie = new Cookie("sid", id);
                cookie.setSecure(false);
                response.addCookie(cookie);
              }
            }
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                var cookie = new Cookie("sid", id);
                response.addCookie(cookie);
              }
            }
        passing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                Cookie cookie = new Cookie("sid", id);
                cookie.setSecure(true);
                response.addCookie(cookie);
              }
            }
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                Cookie cookie = new Cookie("sid", "");
                cookie.setMaxAge(0);
                response.addCookie(cookie);
              }
            }

  - id: java-cookie-not-http-only
    languages: [java]
    severity: LOW
    message: Scripts on the page can read this cookie, so any cross-site scripting flaw can steal it.
    pattern-either:
      - pattern: $COOKIE.setHttpOnly(false)
      - pattern: $COOKIE.setUseHttpOnlyCookie(false)
      - pattern: ResponseCookie. ... .httpOnly(false)
      - patterns:
          - pattern: $RESPONSE.addCookie($COOKIE);
          - pattern-either:
              - pattern-inside: |
                  $COOKIE = new Cookie($NAME, ...);
                  ...
              - pattern-inside: |
                  $COOKIE = new javax.servlet.http.Cookie($NAME, ...);
                  ...
              - pattern-inside: |
                  $COOKIE = new jakarta.servlet.http.Cookie($NAME, ...);
                  ...
          - metavariable-regex:
              metavariable: $NAME
              regex: (?i).*(sess(?!ions)|sid|auth|token|jwt|remember)
          - metavariable-regex:
              metavariable: $NAME
              regex: (?is)(?!.*[cx]srf)
          - pattern-not-inside: |
              $COOKIE.setHttpOnly(...);
              ...
          - pattern-not-inside: |
              $COOKIE.setMaxAge(0);
              ...
    metadata:
      title: Cookie readable by scripts
      cwe: [CWE-1004]
      confidence: MEDIUM
      remediation: Call setHttpOnly(true) unless the browser's own code needs the value.
      examples:
        failing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                Cookie cookie = new Cookie("session", id);
                response.addCookie(cookie);
              }
            }
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                cookie.setHttpOnly(false);
              }
            }
        passing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                Cookie cookie = new Cookie("theme", "dark");
                response.addCookie(cookie);
              }
            }

  - id: java-cors-reflected-origin
    languages: [java]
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
              - pattern: $RESPONSE.setHeader("Access-Control-Allow-Origin", $SINK)
              - pattern: $RESPONSE.setHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, $SINK)
              - pattern: $RESPONSE.addHeader("Access-Control-Allow-Origin", $SINK)
              - pattern: $RESPONSE.addHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, $SINK)
              - pattern: $RESPONSE.header("Access-Control-Allow-Origin", $SINK)
              - pattern: $RESPONSE.header(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, $SINK)
              - pattern: $RESPONSE.add("Access-Control-Allow-Origin", $SINK)
              - pattern: $RESPONSE.add(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, $SINK)
              - pattern: $RESPONSE.set("Access-Control-Allow-Origin", $SINK)
              - pattern: $RESPONSE.set(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, $SINK)
          - focus-metavariable: $SINK
    metadata:
      title: CORS allows whichever origin asks
      cwe: [CWE-942]
      confidence: HIGH
      remediation: Compare the origin with a fixed list before allowing it.
      examples:
        failing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                response.setHeader("Access-Control-Allow-Origin", request.getHeader("Origin"));
              }
            }
        passing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                response.setHeader("Access-Control-Allow-Origin", "https://app.example.com");
              }
            }

  - id: java-cors-any-origin-with-credentials
    languages: [java]
    severity: HIGH
    message: >-
      Every origin may send credentialed requests, so any site can act and read as a signed-in visitor.
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $CORS.addAllowedOriginPattern("*");
              - pattern: $CORS.addAllowedOrigin("*");
              - pattern: $CORS.setAllowedOriginPatterns($LISTS.$OF("*"));
              - pattern: $CORS.setAllowedOrigins($LISTS.$OF("*"));
          - pattern-either:
              - pattern-inside: |
                  $CORS.setAllowCredentials(true);
                  ...
              - pattern-inside: |
                  ...
                  $CORS.setAllowCredentials(true);
      - pattern: $CORS.allowedOriginPatterns("*"). ... .allowCredentials(true)
      - pattern: $CORS.allowedOrigins("*"). ... .allowCredentials(true)
      - pattern: $CORS.allowCredentials(true). ... .allowedOriginPatterns("*")
      - pattern: $CORS.allowCredentials(true). ... .allowedOrigins("*")
      - pattern: '@CrossOrigin(originPatterns = "*", allowCredentials = "true")'
      - pattern: '@CrossOrigin(origins = "*", allowCredentials = "true")'
    metadata:
      title: CORS allows any origin with credentials
      cwe: [CWE-942]
      confidence: MEDIUM
      remediation: List the origins that may call with credentials.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                cors.addAllowedOriginPattern("*");
                cors.setAllowCredentials(true);
              }
            }
          - |
            class Service {
              void run() throws Exception {
                registry.addMapping("/**").allowedOriginPatterns("*").allowCredentials(true);
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                registry.addMapping("/**").allowedOrigins("https://app.example.com").allowCredentials(true);
              }
            }

  - id: java-csrf-disabled
    languages: [java]
    severity: MEDIUM
    message: >-
      Spring Security's CSRF check is off for a chain that is not stateless, so another site can submit
      requests with a visitor's cookies.
    patterns:
      - pattern-either:
          - pattern: $HTTP.csrf().disable()
          - pattern: $HTTP.csrf($CSRF -> $CSRF.disable())
          - patterns:
              - pattern: $HTTP.csrf($CONFIGURER)
              - metavariable-regex:
                  metavariable: $CONFIGURER
                  regex: '[\w.]+::disable$'
      - pattern-not-inside: |
          $RETURN $METHOD(...) {
            ...
            $CHAIN.sessionCreationPolicy(SessionCreationPolicy.STATELESS);
            ...
          }
      - pattern-not-inside: |
          $RETURN $METHOD(...) {
            ...
            $CHAIN.oauth2ResourceServer(...);
            ...
          }
    metadata:
      title: CSRF protection is switched off
      cwe: [CWE-352]
      confidence: MEDIUM
      remediation: >-
        Leave CSRF protection on. Switch it off only for a stateless chain that authenticates with a header.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                http.csrf().disable().formLogin();
              }
            }
          - |
            class Service {
              void run() throws Exception {
                http.csrf(AbstractHttpConfigurer::disable);
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                http.csrf().disable();
                http.sessionManagement().sessionCreationPolicy(SessionCreationPolicy.STATELESS);
              }
            }

  - id: java-session-fixation
    languages: [java]
    severity: MEDIUM
    message: >-
      The session id does not change at login, so someone who planted it shares the signed-in session.
    pattern-either:
      - pattern: $SESSIONS.sessionFixation().none()
      - pattern: $SESSIONS.sessionFixation($FIXATION -> $FIXATION.none())
    metadata:
      title: Session id is kept across login
      cwe: [CWE-384]
      confidence: HIGH
      remediation: Use changeSessionId() or migrateSession(), the default.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                http.sessionManagement().sessionFixation().none();
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                http.sessionManagement().sessionFixation().changeSessionId();
              }
            }

  - id: java-security-debug-mode
    languages: [java]
    severity: LOW
    message: Debug mode writes every request's headers, cookies included, to the log.
    pattern: '@EnableWebSecurity(debug = true)'
    metadata:
      title: Spring Security debug mode
      cwe: [CWE-489]
      confidence: HIGH
      remediation: Remove debug = true before deploying.
      examples:
        failing:
          - |
            @EnableWebSecurity(debug = true)
            class Security {}
        passing:
          - |
            @EnableWebSecurity
            class Security {}

  - id: java-stack-trace-in-response
    languages: [java]
    severity: LOW
    message: A stack trace in the response shows class names, library versions and sometimes data.
    pattern-either:
      - pattern: $ERROR.printStackTrace($RESPONSE.getWriter())
      - pattern: $ERROR.printStackTrace(new PrintWriter($RESPONSE.getOutputStream()))
      - pattern: $ERROR.printStackTrace(new java.io.PrintWriter($RESPONSE.getOutputStream()))
    metadata:
      title: Stack trace is sent to the client
      cwe: [CWE-209]
      confidence: HIGH
      remediation: Log the exception and answer with a general message.
      examples:
        failing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                try { work(); } catch (Exception e) { e.printStackTrace(response.getWriter()); }
              }
            }
        passing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                try { work(); } catch (Exception e) { response.sendError(500); }
              }
            }

  - id: java-jwt-not-verified
    languages: [java]
    severity: HIGH
    message: This accepts or makes a token with no signature, so anyone can write its claims.
    pattern-either:
      - pattern: $PARSER.parseClaimsJwt(...)
      - pattern: $PARSER.parsePlaintextJwt(...)
      - pattern: $PARSER.parseUnsecuredClaims(...)
      - pattern: Jwts.parser(). ... .setSigningKey(...). ... .parse(...)
      - pattern: Jwts.parserBuilder(). ... .setSigningKey(...). ... .parse(...)
      - pattern: Algorithm.none()
      - pattern: $BUILDER.setSkipSignatureVerification()
      - pattern: $BUILDER.setDisableRequireSignature()
    metadata:
      title: JWT without a signature
      cwe: [CWE-347]
      confidence: HIGH
      remediation: >-
        Sign tokens, and read them with parseSignedClaims, parseClaimsJws or a verifier that holds the key.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                Jwts.parser().parseClaimsJwt(token);
              }
            }
          - |
            class Service {
              void run() throws Exception {
                JWT.require(Algorithm.none()).build().verify(token);
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                Jwts.parser().setSigningKey(key).parseClaimsJws(token);
              }
            }

  - id: java-jwt-hardcoded-key
    languages: [java]
    severity: HIGH
    message: Anyone who can read the code or the built artifact can sign tokens with this key.
    pattern-either:
      - pattern: Algorithm.HMAC256("...")
      - pattern: Algorithm.HMAC256("...".getBytes(...))
      - pattern: Algorithm.HMAC384("...")
      - pattern: Algorithm.HMAC384("...".getBytes(...))
      - pattern: Algorithm.HMAC512("...")
      - pattern: Algorithm.HMAC512("...".getBytes(...))
      - pattern: Keys.hmacShaKeyFor("...".getBytes(...))
      - pattern: $BUILDER.signWith($ALGORITHM, "...")
      - pattern: $BUILDER.signWith($ALGORITHM, "...".getBytes(...))
      - pattern: $PARSER.setSigningKey("...")
      - pattern: $PARSER.setSigningKey("...".getBytes(...))
    metadata:
      title: JWT key is written in the code
      cwe: [CWE-798]
      confidence: HIGH
      remediation: Load the key from a secret store or the environment, and replace this one.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                JWT.create().sign(Algorithm.HMAC256("change-me"));
              }
            }
          - |
            class Service {
              void run() throws Exception {
                Jwts.builder().signWith(SignatureAlgorithm.HS256, "change-me");
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                JWT.create().sign(Algorithm.HMAC256(System.getenv("JWT_KEY")));
              }
            }
