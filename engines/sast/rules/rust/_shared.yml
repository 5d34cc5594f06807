# Formulas that the rule files of this folder share.
shared:
  # What a client controls: the extractors of Actix Web, Axum and Poem, Rocket's route parameters, Warp's
  # filters, and raw requests.
  request: &request
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: 'fn $HANDLER(..., $SOURCE: $TYPE, ...) { ... }'
              - pattern: 'fn $HANDLER(..., $EXTRACTOR($SOURCE): $TYPE, ...) { ... }'
          - metavariable-regex:
              metavariable: $TYPE
              regex: (Option<)?(\w+::)*(Query|Path|Json|Form|TypedHeader|MultipartForm)<(?!\(?([iu](8|16|32|64|128|size)|f32|f64|bool|Uuid|[, ])+\)?>)
          - focus-metavariable: $SOURCE
      - patterns:
          - pattern: 'fn $HANDLER(..., $SOURCE: $TYPE, ...) { ... }'
          - metavariable-regex:
              metavariable: $TYPE
              regex: (\w+::)*(Multipart|RawQuery|RawForm)$
          - focus-metavariable: $SOURCE
      - patterns:
          - pattern-either:
              - pattern: |
                  #[get(...)]
                  fn $HANDLER(..., $SOURCE: $TYPE, ...) { ... }
              - pattern: |
                  #[post(...)]
                  fn $HANDLER(..., $SOURCE: $TYPE, ...) { ... }
              - pattern: |
                  #[put(...)]
                  fn $HANDLER(..., $SOURCE: $TYPE, ...) { ... }
              - pattern: |
                  #[patch(...)]
                  fn $HANDLER(..., $SOURCE: $TYPE, ...) { ... }
              - pattern: |
                  #[delete(...)]
                  fn $HANDLER(..., $SOURCE: $TYPE, ...) { ... }
          - metavariable-regex:
              metavariable: $TYPE
              regex: (Option<|Vec<)?(&('\w+ )?str|String|(web::)?Bytes)\b
          - focus-metavariable: $SOURCE
      - patterns:
          - pattern-either:
              - pattern: '|$EXTRACTOR($SOURCE): $TYPE| $BODY'
              - pattern: '|$SOURCE: $TYPE| $BODY'
              - pattern: '|$STATE: $HOLDER, $EXTRACTOR($SOURCE): $TYPE| $BODY'
          - metavariable-regex:
              metavariable: $TYPE
              regex: (Option<)?(\w+::)*(Query|Path|Json|Form|TypedHeader|MultipartForm)<(?!\(?([iu](8|16|32|64|128|size)|f32|f64|bool|Uuid|[, ])+\)?>)
          - focus-metavariable: $SOURCE
      - patterns:
          - pattern-either:
              - pattern: 'fn $HANDLER(..., $SOURCE: String) -> $RESPONSE { ... }'
              - pattern: 'fn $HANDLER(..., $SOURCE: Bytes) -> $RESPONSE { ... }'
          - metavariable-regex:
              metavariable: $SOURCE
              regex: (body|payload)$
          - metavariable-regex:
              metavariable: $RESPONSE
              regex: (\w*Result<)?\(?(impl (IntoResponse|Responder)|Html<|Json<|HttpResponse|StatusCode|Redirect)
          - focus-metavariable: $SOURCE
      - patterns:
          - pattern: 'fn $HANDLER(..., $SOURCE: $TYPE, ...) { ... }'
          - metavariable-regex:
              metavariable: $TYPE
              regex: (axum::body::Bytes|(actix_web::)?web::(Bytes|Payload))$
          - focus-metavariable: $SOURCE
      - patterns:
          - pattern-either:
              - pattern: $REQUEST.match_info(...)
              - pattern: $REQUEST.query_string(...)
              - pattern: $REQUEST.headers(...)
              - pattern: $REQUEST.cookie(...)
              - pattern: $REQUEST.uri(...)
              - pattern: $REQUEST.param(...)
              - pattern: $REQUEST.query(...)
              - pattern: $REQUEST.body_string(...)
              - pattern: $REQUEST.body_json(...)
              - pattern: $REQUEST.into_body(...)
          - pattern-inside: 'fn $HANDLER(..., $REQUEST: $TYPE, ...) { ... }'
          - metavariable-regex:
              metavariable: $TYPE
              regex: '&?(mut )?(\w+::)*(HttpRequest|ServiceRequest|Request)\b'
      - patterns:
          - pattern: $HEADERS.get(...)
          - pattern-inside: 'fn $HANDLER(..., $HEADERS: $TYPE, ...) { ... }'
          - metavariable-regex:
              metavariable: $TYPE
              regex: '&?(\w+::)*(HeaderMap|CookieJar|Cookies)\b'
      - patterns:
          - pattern-either:
              - pattern: '$FILTER.$THEN(|$SOURCE: $TYPE| $BODY)'
              - pattern: '$FILTER.$THEN(|$SOURCE: $TYPE, $OTHER: $SECOND| $BODY)'
              - pattern: '$FILTER.$THEN(|$OTHER: $FIRST, $SOURCE: $TYPE| $BODY)'
          - metavariable-regex:
              metavariable: $FILTER
              regex: (?s)warp::.*(path!|param|query|body::|header|cookie)
          - metavariable-regex:
              metavariable: $THEN
              regex: (map|then|and_then)$
          - metavariable-regex:
              metavariable: $TYPE
              regex: (?!(\w+::)*(Arc|\w*(Pool|Db|State|Store|Config|Client))\b)
          - focus-metavariable: $SOURCE

  # Results that cannot carry an attacker's text, whatever went in.
  harmless: &harmless
    pattern-either:
      - pattern: Uuid::parse_str(...)
      - pattern: hex::encode(...)
      - pattern: ObjectId::parse_str(...)
      - patterns:
          - pattern: $TEXT.chars().filter($TEST)
          - metavariable-regex:
              metavariable: $TEST
              regex: (\|&?\w+\| \w+\.|char::)is_(ascii_)?(alpha|digit|hexdigit|numeric)\w*(\(\))?( \|\| \*?\w+ == '[_-]')*$
      - patterns:
          - pattern: $PARSE(...)
          - metavariable-regex:
              metavariable: $PARSE
              regex: (?s).*\.parse::<([iu](8|16|32|64|128|size)|f32|f64|bool|Uuid|IpAddr|Ipv4Addr)>$

  # A record that was only looked up by request data is not itself request data.
  stored: &stored
    patterns:
      - pattern: $LOOKUP(...)
      - metavariable-regex:
          metavariable: $LOOKUP
          regex: ((\w+::)*[A-Z]\w*::(find|load|get_by)|[\w.]*(repository|repo|store|cache|db)\s*\.(find|get|list|load|entry))(_\w+)?$
    exact: true

  # A URL that went through a check whose name or constant says where it may lead.
  checked-address: &checked-address
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $CHECK($CHECKED, ...)
              - pattern: $CHECK(&$CHECKED, ...)
          - metavariable-regex:
              metavariable: $CHECK
              regex: (.*(::|\.))?((is|check|validate|verify|ensure|should_block)\w*(safe|valid|local|relative|internal|allowed|trusted|redirect|url|host|domain|address)|\w*(policy|guard|validator|allow_?list)\.(validate|check|verify|allow|permit))\w*$
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern: $CHECKED.starts_with("$PREFIX")
          - metavariable-regex:
              metavariable: $PREFIX
              regex: (//$|https?://[^/]+/|/\w)
          - focus-metavariable: $CHECKED
    by-side-effect: true

  # The request's own path and query, which cannot name another host until the query is taken apart.
  own-address: &own-address
    patterns:
      - pattern: $REQUEST.uri()
      - pattern-inside:
          patterns:
            - pattern: fn $FUNCTION(...) { ... }
            - pattern-not-regex: _urlencoded::|serde_qs::|from_query\(|split\(.&

  # Code whose names say that a digest only tells contents apart.
  checksum-context: &checksum-context
    patterns:
      - pattern-either:
          - pattern-inside: fn $LABEL(...) { ... }
          - pattern-inside: let $LABEL = ...;
      - metavariable-regex:
          metavariable: $LABEL
          regex: (?i).*(checksum|etag|cache|hash_?(file|content|name)|avatar|fingerprint|thumbprint|dedup|content_?(md5|hash)|file_?(hash|md5|name)|websocket|accept_?key|shard|bucket|colou?r|uuid|md5sum|blob|object_?id|lock)

  safe-path: &safe-path
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $PATH.file_name()
              - pattern: $PATH.file_stem()
              - pattern: $PATH.extension()
          - metavariable-regex:
              metavariable: $PATH
              regex: (?s)(?!(field|part|file|upload)$)
          # An upload's name is text, and comes from the client.
          - pattern-not-inside: $PATH.file_name().unwrap().to_string()
          - pattern-not-inside: $PATH.file_name().unwrap_or("...")
          - pattern-not-inside: while let Some($PATH) = $NEXT { ... }
      - pattern: sanitize_filename::sanitize(...)
      - pattern: sanitize(...)
      - pattern: sanitise(...)
      - pattern: $NAME.map(..., sanitize_filename::sanitize)
      - pattern: $NAME.map_or(..., sanitize_filename::sanitize)
      - pattern: $NAME.map_or_else(..., sanitize_filename::sanitize)

  # A path that was compared with its base folder, or searched for "..".
  contained-path: &contained-path
    pattern-either:
      - patterns:
          - pattern: $CHECKED.starts_with($BASE)
          - metavariable-regex:
              metavariable: $BASE
              regex: (?s)(?!["'])|"\.?/\w|"\w+/
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern-either:
              - pattern: $CHECKED.contains("..")
              - pattern: $CHECKED.contains("../")
              - pattern: $CHECKED.contains('/')
              - pattern: $CHECKED.components().any(...)
              - pattern: $CHECKED.components().all(...)
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern-either:
              - pattern: $CHECK($CHECKED, ...)
              - pattern: $CHECK(&$CHECKED, ...)
          - metavariable-regex:
              metavariable: $CHECK
              regex: (.*(::|\.))?(is|check|validate|verify|ensure)\w*(safe|within|inside|path|name)\w*$
          - focus-metavariable: $CHECKED
    by-side-effect: true

  escaped: &escaped
    pattern-either:
      - pattern: html_escape::$ENCODE(...)
      - pattern: ammonia::clean(...)
      - pattern: ammonia::clean_text(...)
      - pattern: htmlescape::encode_minimal(...)
      - pattern: urlencoding::encode(...)
      - pattern: serde_json::to_string(...)
      - pattern: $TEMPLATE.render(...)
      - pattern: $TEMPLATE.render_once(...)
      - pattern: $TEMPLATE.render_template(...)
      - pattern: $TEXT.replace('<', ...)
      - pattern: $TEXT.replace("<", ...)
      - patterns:
          - pattern: $ESCAPE(...)
          - metavariable-regex:
              metavariable: $ESCAPE
              regex: (\w+::)*(escape|escape_html|html_escape|encode_text)$

  test-code: &test-code
    pattern-either:
      - pattern-inside: |
          #[test]
          fn $TEST() { ... }
      - pattern-inside: mod tests { ... }

  secret-name: &secret-name (?i).*(token|secret|passw|passcode|nonce|salt|otp|session_?(id|key)|api_?key|csrf|(reset|auth|verification|invite)_?(code|key)|(generate|new|random|private)_(key|pin|iv)\b)
