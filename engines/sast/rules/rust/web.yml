rules:
  - id: rust-xss
    languages: [rust]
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
    pattern-sanitizers:
      - *escaped
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern: $RESPONSE.body($SINK)
          - pattern-inside: |
              $RESPONSE.content_type($TYPE);
              ...
          - metavariable-regex:
              metavariable: $TYPE
              regex: .*(text/html|ContentType::html|TEXT_HTML)
          - focus-metavariable: $SINK
      # Without a content type, a browser takes markup for HTML.
      - patterns:
          - pattern: HttpResponse::$STATUS().body($SINK)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)format!\(\s*(r#*)?"\s*<[a-zA-Z!]
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: ([($NAME, "=~/^text.html/")], $SINK)
              - pattern: ($STATUS, [($NAME, "=~/^text.html/")], $SINK)
              - pattern: (ContentType::HTML, $SINK)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: Html($SINK)
              - pattern: Html::new($SINK)
              - pattern: Html::from($SINK)
              - pattern: RawHtml($SINK)
              - pattern: content::RawHtml($SINK)
              - pattern: axum::response::Html($SINK)
              - pattern: warp::reply::html($SINK)
              - pattern: PreEscaped($SINK)
              - pattern: maud::PreEscaped($SINK)
          - focus-metavariable: $SINK
      - patterns:
          - pattern: $RESPONSE.body($SINK)
          - metavariable-regex:
              metavariable: $RESPONSE
              regex: (?s).*(text/html|ContentType::html|TEXT_HTML)
          - focus-metavariable: $SINK
    metadata:
      title: Cross-site scripting
      cwe: [CWE-79]
      confidence: HIGH
      remediation: >-
        Render with a template engine that escapes, such as Askama, Tera or Maud, or escape with
        html_escape::encode_text.
      examples:
        failing:
          - |
            async fn handle(query: web::Query<Search>) -> HttpResponse {
              HttpResponse::Ok().content_type("text/html").body(format!("<h1>{}</h1>", query.name))
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              Html(format!("<p>Hello {name}</p>"))
            }
          - |
            async fn echo(body: String) -> impl IntoResponse {
              Html(body)
            }
          - |
            #[get("/items/<name>")]
            fn handle(name: &str) -> String {
              RawHtml(format!("<p>{}</p>", name))
            }
          - |
            async fn handle(query: web::Query<Search>) -> HttpResponse {
              HttpResponse::Ok().body(format!("<h1>{}</h1>", query.name))
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              ([(header::CONTENT_TYPE, "text/html")], name)
            }
          - |
            fn routes() {
              warp::path!("hello" / String).map(|name: String| warp::reply::html(name));
            }
          - |
            async fn handle(incoming: HttpRequest) -> HttpResponse {
              let mut response = HttpResponse::Ok();
              response.content_type("text/html");
              response.body(incoming.query_string().to_owned())
            }
        passing:
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              Html(format!("<p>{}</p>", html_escape::encode_text(&name)))
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              Html(config.render_template("page", &json!({ "name": name }))?)
            }
          - |
            async fn handle(query: web::Query<Search>) -> HttpResponse {
              HttpResponse::Ok().content_type("text/plain").body(query.name.clone())
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              Html(page_cache.entry(name).or_default())
            }

  - id: rust-open-redirect
    languages: [rust]
    severity: MEDIUM
    message: >-
      Request data decides where a redirect leads, so a link to this site can send visitors to any other.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *checked-address
      - pattern-either:
          - pattern: uri!(...)
          - pattern: urlencoding::encode(...)
      - *own-address
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: '[($NAME, $SINK)]'
              - pattern: $HEADERS.insert($NAME, $SINK)
              - pattern: Header::new($NAME, $SINK)
          - metavariable-regex:
              metavariable: $NAME
              regex: ((\w+::)*LOCATION|"Location")$
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: Redirect::to($SINK)
              - pattern: Redirect::temporary($SINK)
              - pattern: Redirect::permanent($SINK)
              - pattern: Redirect::found($SINK)
              - pattern: Redirect::moved($SINK)
              - pattern: Redirect::see_other($SINK)
              - pattern: web::Redirect::to($SINK)
              - pattern: web::Redirect::temporary($SINK)
              - pattern: web::Redirect::permanent($SINK)
              - pattern: web::Redirect::found($SINK)
              - pattern: web::Redirect::moved($SINK)
              - pattern: web::Redirect::see_other($SINK)
              - pattern: $RESPONSE.append_header(("Location", $SINK))
              - pattern: $RESPONSE.append_header(("location", $SINK))
              - pattern: $RESPONSE.append_header((LOCATION, $SINK))
              - pattern: $RESPONSE.append_header((header::LOCATION, $SINK))
              - pattern: $RESPONSE.append_header((http::header::LOCATION, $SINK))
              - pattern: $RESPONSE.insert_header(("Location", $SINK))
              - pattern: $RESPONSE.insert_header(("location", $SINK))
              - pattern: $RESPONSE.insert_header((LOCATION, $SINK))
              - pattern: $RESPONSE.insert_header((header::LOCATION, $SINK))
              - pattern: $RESPONSE.insert_header((http::header::LOCATION, $SINK))
              - pattern: $RESPONSE.header("Location", $SINK)
              - pattern: $RESPONSE.header("location", $SINK)
              - pattern: $RESPONSE.header(LOCATION, $SINK)
              - pattern: $RESPONSE.header(header::LOCATION, $SINK)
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
            async fn handle(query: web::Query<Search>) -> HttpResponse {
              HttpResponse::Found().append_header(("Location", query.next.clone())).finish()
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              Redirect::to(&name)
            }
          - |
            fn run() {
              Router::new().route("/", get(|Query(search): Query<Search>| async move { Redirect::to(&search.next) }));
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              (StatusCode::FOUND, [(header::LOCATION, name)])
            }
        passing:
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              Redirect::to(&format!("/users/{}", name))
            }
          - |
            async fn handle(request: Request) -> Response {
              Redirect::to(&canonical(request.uri().path(), request.uri().query()))
            }

  - id: rust-ssrf
    languages: [rust]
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
    pattern-sanitizers:
      - *checked-address
      - pattern-either:
          - pattern: urlencoding::encode(...)
      - *own-address
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern: $CLIENT.$METHOD($SINK)
          - pattern-inside: $CLIENT.$METHOD($SINK). ... .send()
          - metavariable-regex:
              metavariable: $METHOD
              regex: (get|post|put|patch|delete|head)$
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: reqwest::get($SINK, ...)
              - pattern: reqwest::post($SINK, ...)
              - pattern: reqwest::blocking::get($SINK, ...)
              - pattern: reqwest::blocking::post($SINK, ...)
              - pattern: ureq::get($SINK, ...)
              - pattern: ureq::post($SINK, ...)
              - pattern: surf::get($SINK, ...)
              - pattern: surf::post($SINK, ...)
              - pattern: isahc::get($SINK, ...)
              - pattern: isahc::post($SINK, ...)
              - pattern: TcpStream::connect($SINK)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $CLIENT.get($SINK)
              - pattern: $CLIENT.post($SINK)
              - pattern: $CLIENT.put($SINK)
              - pattern: $CLIENT.delete($SINK)
              - pattern: $CLIENT.head($SINK)
          - metavariable-regex:
              metavariable: $CLIENT
              regex: (?i)((\w+\.)*(\w*client|http)|.*Client::(new|default)\(\))$
          - focus-metavariable: $SINK
      - patterns:
          - pattern: $CLIENT.request(Method::$METHOD, $SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Server-side request forgery
      cwe: [CWE-918]
      confidence: HIGH
      safe-after-fixed-host: true
      remediation: >-
        Keep the scheme and host constant, or check the host against an allow-list and refuse private
        addresses when connecting.
      examples:
        failing:
          - |
            async fn handle(query: web::Query<Search>) -> HttpResponse {
              reqwest::get(&query.url).await
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              client.get(format!("http://{}/status", name)).send().await
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              agent.get(Url::parse(&name)?).timeout(limit).send().await
            }
          - |
            async fn handle(request: Request<Body>) {
              let target: Target = serde_urlencoded::from_str(request.uri().query().unwrap())?;
              reqwest::get(target.url).await;
            }
        passing:
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              client.get(format!("https://api.example.com/users/{}", name)).send().await
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              let url = Url::parse(&name)?;
              state.policy.validate(&url)?;
              reqwest::get(url).await
            }

  - id: rust-cors-any-origin-with-credentials
    languages: [rust]
    severity: HIGH
    message: >-
      Cross-origin requests with cookies are allowed from whatever origin asks, so any site can read a
      visitor's responses.
    pattern-either:
      - pattern: Cors::permissive()
      - pattern: CorsLayer::very_permissive()
      - pattern: $CORS.allow_any_origin(). ... .supports_credentials()
      - pattern: $CORS.allow_any_origin(). ... .allow_credentials(true)
      - pattern: $CORS.supports_credentials(). ... .allow_any_origin()
      - pattern: $CORS.allow_credentials(true). ... .allow_any_origin()
      - pattern: $CORS.allow_origin(AllowOrigin::mirror_request()). ... .allow_credentials(true)
    metadata:
      title: Any origin may make credentialed requests
      cwe: [CWE-942]
      confidence: MEDIUM
      remediation: Allow only origins from a fixed list.
      examples:
        failing:
          - |
            fn run() {
              App::new().wrap(Cors::permissive());
            }
          - |
            fn run() {
              Cors::default().allow_any_origin().allow_any_method().supports_credentials();
            }
        passing:
          - |
            fn run() {
              Cors::default().allowed_origin("https://app.example.com").supports_credentials();
            }

  - id: rust-cookie-not-secure
    languages: [rust]
    severity: MEDIUM
    message: The cookie is also sent over plain HTTP, where anyone on the network can read it.
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $BUILDER.finish()
              - pattern: $BUILDER.build()
          - metavariable-regex:
              metavariable: $BUILDER
              regex: (?is)(\w+::)*Cookie::build\(+\s*[\w"-]*(sess|token|auth|jwt|sid|login|remember)[\w"-]*,(?!\s*"")(?!.*\.(secure|removal)\()
          - pattern-not-inside: |
              let mut $COOKIE = ...;
              ...
              $COOKIE.set_secure(...);
      - patterns:
          - pattern: Cookie::new($NAME, $VALUE)
          - pattern-not: Cookie::new($NAME, "")
          - metavariable-regex:
              metavariable: $NAME
              regex: (?i).*(sess|token|auth|jwt|sid|login|remember)
          - pattern-not-inside: $JAR.remove(...)
          - pattern-not-inside: $JAR.add_private(...)
          - pattern-not-inside: Cookie::build(...)
          - pattern-not-inside: |
              let mut $COOKIE = ...;
              ...
              $COOKIE.set_secure(...);
          - pattern-not-inside: *test-code
      - patterns:
          - pattern-either:
              - pattern: $BUILDER.cookie_secure($SECURE)
              - pattern: $BUILDER.with_secure($SECURE)
              - pattern: $BUILDER.set_secure($SECURE)
          - metavariable-regex:
              metavariable: $SECURE
              regex: false$
          - focus-metavariable: $SECURE
      - patterns:
          - pattern: $BUILDER.secure($SECURE)
          - metavariable-regex:
              metavariable: $SECURE
              regex: false$
          - metavariable-regex:
              metavariable: $BUILDER
              regex: (?s).*(Cookie|Session)
          - focus-metavariable: $SECURE
    metadata:
      title: Cookie without Secure
      cwe: [CWE-614]
      confidence: HIGH
      remediation: Set secure to true.
      examples:
        failing:
          - |
            fn run() {
              Cookie::build(("session", id)).secure(false);
            }
          - |
            fn run() {
              SessionMiddleware::builder(store, key).cookie_secure(false).build();
            }
          - |
            fn run() {
              Cookie::build("session", id).http_only(true).finish();
            }
          - |
            fn run() {
              jar.add(Cookie::new("auth_token", id));
            }
        passing:
          - |
            fn run() {
              Cookie::build(("session", id)).secure(true);
            }
          - |
            fn run() {
              Cookie::build("session", id).secure(true).finish();
            }
          - |
            fn run() {
              let mut cookie = Cookie::new("session", id);
              cookie.set_secure(true);
            }

  - id: rust-cookie-not-http-only
    languages: [rust]
    severity: LOW
    message: The cookie lacks HttpOnly, so injected script can steal it.
    patterns:
      - pattern-either:
          - pattern: $BUILDER.http_only(false)
          - pattern: $BUILDER.cookie_http_only(false)
          - pattern: $BUILDER.with_http_only(false)
          - pattern: $BUILDER.set_http_only(false)
      - metavariable-regex:
          metavariable: $BUILDER
          regex: (?is)(?!.*[cx]srf)
    metadata:
      title: Cookie that scripts can read
      cwe: [CWE-1004]
      confidence: MEDIUM
      remediation: Set http_only to true.
      examples:
        failing:
          - |
            fn run() {
              Cookie::build(("session", id)).http_only(false);
            }
        passing:
          - |
            fn run() {
              Cookie::build(("csrf", id)).http_only(false);
            }

  - id: rust-jwt-not-verified
    languages: [rust]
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
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: dangerous_insecure_decode($SINK)
              - pattern: insecure_decode($SINK)
              - pattern: jsonwebtoken::dangerous_insecure_decode($SINK)
              - pattern: jsonwebtoken::dangerous::insecure_decode($SINK)
              - pattern: Token::parse_unverified($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: JWT from a request is not verified
      cwe: [CWE-347]
      confidence: MEDIUM
      remediation: Use jsonwebtoken::decode with the issuer's key before trusting a claim.
      examples:
        failing:
          - |
            async fn handle(query: web::Query<Search>) -> HttpResponse {
              jsonwebtoken::dangerous::insecure_decode::<Claims>(&query.token)
            }
        passing:
          - |
            fn run() {
              jsonwebtoken::dangerous::insecure_decode::<Claims>(provider.exchange(code).access_token)
            }

  - id: rust-jwt-validation-disabled
    languages: [rust]
    severity: HIGH
    message: >-
      The token is decoded without checking its signature, so whoever supplies it can write any claims into
      it.
    patterns:
      - pattern: $VALIDATION.insecure_disable_signature_validation()
      - pattern-not-inside: *test-code
    metadata:
      title: JWT signature check is turned off
      cwe: [CWE-347]
      confidence: MEDIUM
      remediation: Use jsonwebtoken::decode with the issuer's key and the default validation.
      examples:
        failing:
          - |
            fn run() {
              validation.insecure_disable_signature_validation();
            }
        passing:
          - |
            fn run() {
              decode::<Claims>(token, &key, &Validation::default());
            }

  - id: rust-hardcoded-signing-key
    languages: [rust]
    severity: HIGH
    message: >-
      Tokens or session cookies are signed with a key that is written in the code, so anyone who reads it
      can forge them.
    patterns:
      - pattern-either:
          - patterns:
              - pattern-either:
                  - pattern: EncodingKey::from_secret(b"...")
                  - pattern: EncodingKey::from_secret("...".as_bytes())
                  - pattern: EncodingKey::from_secret("...".as_ref())
                  - pattern: EncodingKey::from_secret(b"...".as_ref())
                  - pattern: DecodingKey::from_secret(b"...")
                  - pattern: DecodingKey::from_secret("...".as_bytes())
                  - pattern: DecodingKey::from_secret("...".as_ref())
                  - pattern: DecodingKey::from_secret(b"...".as_ref())
              - pattern-not: $KEY::from_secret(b"")
          - patterns:
              - pattern-either:
                  - pattern: Key::from(b"...")
                  - pattern: Key::from("...".as_bytes())
                  - pattern: Key::from(&[0; 64])
                  - pattern: Key::derive_from(b"...")
                  - pattern: Key::derive_from("...".as_bytes())
                  - pattern: Key::derive_from(&[0; 64])
              - pattern-either:
                  - pattern-inside: |
                      use actix_web::cookie::Key;
                      ...
                  - pattern-inside: |
                      use cookie::Key;
                      ...
                  - pattern-inside: |
                      use axum_extra::extract::cookie::Key;
                      ...
                  - pattern-inside: |
                      use tower_cookies::Key;
                      ...
      - pattern-not-inside: *test-code
    metadata:
      title: Token or session key in the source
      cwe: [CWE-798]
      confidence: HIGH
      remediation: >-
        Read the key from the environment or a secret store, and replace the one that was committed.
      examples:
        failing:
          - |
            fn run() {
              encode(&header, &claims, &EncodingKey::from_secret("change-me".as_ref()));
            }
          - |
            use actix_web::cookie::Key;

            fn run() {
              let key = Key::from(&[0; 64]);
            }
        passing:
          - |
            fn run() {
              encode(&header, &claims, &EncodingKey::from_secret(secret.as_ref()));
            }
