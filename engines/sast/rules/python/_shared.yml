# Formulas that the rule files of this folder share.
shared:
  # What a framework passes to a view from the URL, the query string or the body.
  view-parameter: &view-parameter
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: |
                  @$APP.get("=~/^(\/.*)?$/", ...)
                  def $VIEW(..., $SOURCE, ...):
                      ...
              - pattern: |
                  @$APP.post("=~/^(\/.*)?$/", ...)
                  def $VIEW(..., $SOURCE, ...):
                      ...
              - pattern: |
                  @$APP.put("=~/^(\/.*)?$/", ...)
                  def $VIEW(..., $SOURCE, ...):
                      ...
              - pattern: |
                  @$APP.patch("=~/^(\/.*)?$/", ...)
                  def $VIEW(..., $SOURCE, ...):
                      ...
              - pattern: |
                  @$APP.delete("=~/^(\/.*)?$/", ...)
                  def $VIEW(..., $SOURCE, ...):
                      ...
              - pattern: |
                  @$APP.route("=~/^(\/.*)?$/", ...)
                  def $VIEW(..., $SOURCE, ...):
                      ...
              - pattern: |
                  @$APP.api_route("=~/^(\/.*)?$/", ...)
                  def $VIEW(..., $SOURCE, ...):
                      ...
              - pattern: |
                  @$APP.websocket("=~/^(\/.*)?$/", ...)
                  def $VIEW(..., $SOURCE, ...):
                      ...
          - pattern-not-inside: |
              @$APP.$VERB("=~/^[^<]*(<(int|float|uuid):\w+>[^<]*)+$/", ...)
              def $VIEW(...):
                  ...
          - metavariable-regex:
              metavariable: $SOURCE
              regex: (?s)(?!(self|cls|request|req|response|db|session|conn|current_user|background_tasks|settings)$)
          - pattern-not-inside: |
              def $VIEW(..., $SOURCE = Depends(...), ...):
                  ...
          - pattern-not-inside: |
              def $VIEW(..., $SOURCE = fastapi.Depends(...), ...):
                  ...
          - pattern-not-inside: |
              def $VIEW(..., $SOURCE = Security(...), ...):
                  ...
          - focus-metavariable: $SOURCE
      - patterns:
          - pattern-either:
              - pattern: |
                  def $VIEW(request, ..., $SOURCE, ...):
                      ...
              - pattern: |
                  def $VIEW(self, request, ..., $SOURCE, ...):
                      ...
          - metavariable-regex:
              metavariable: $VIEW
              regex: (?!_|has_|get_|process_|save_|log_|render|handle_|dispatch)
          - metavariable-regex:
              metavariable: $SOURCE
              regex: (\w*(name|slug|path|file|url|query|term|id)|q|cmd|host)$
          - focus-metavariable: $SOURCE

  # What a client controls: Django, Django REST framework, Flask, FastAPI, aiohttp, Tornado, Bottle, Pyramid
  # and Lambda.
  request-object: &request-object
    pattern-either:
      - pattern: request.args
      - pattern: request.form
      - pattern: request.values
      - pattern: request.json
      - pattern: request.data
      - pattern: request.files
      - pattern: request.cookies
      - pattern: request.headers
      - pattern: request.GET
      - pattern: request.POST
      - pattern: request.FILES
      - pattern: request.COOKIES
      - pattern: request.META
      - pattern: request.body
      - pattern: request.query_params
      - pattern: request.path_params
      - pattern: request.query
      - pattern: request.match_info
      - pattern: request.rel_url
      - pattern: request.params
      - pattern: request.forms
      - pattern: request.matchdict
      - pattern: request.query_string
      - pattern: request.view_args
      - pattern: request.arguments
      - pattern: request.stream
      - pattern: flask.request.args
      - pattern: flask.request.form
      - pattern: flask.request.values
      - pattern: flask.request.json
      - pattern: flask.request.data
      - pattern: flask.request.files
      - pattern: flask.request.cookies
      - pattern: flask.request.headers
      - pattern: flask.request.GET
      - pattern: flask.request.POST
      - pattern: flask.request.FILES
      - pattern: flask.request.COOKIES
      - pattern: flask.request.META
      - pattern: flask.request.body
      - pattern: flask.request.query_params
      - pattern: flask.request.path_params
      - pattern: flask.request.query
      - pattern: flask.request.match_info
      - pattern: flask.request.rel_url
      - pattern: flask.request.params
      - pattern: flask.request.forms
      - pattern: flask.request.matchdict
      - pattern: flask.request.query_string
      - pattern: flask.request.view_args
      - pattern: flask.request.arguments
      - pattern: flask.request.stream
      - pattern: req.args
      - pattern: req.form
      - pattern: req.values
      - pattern: req.json
      - pattern: req.data
      - pattern: req.files
      - pattern: req.cookies
      - pattern: req.headers
      - pattern: req.GET
      - pattern: req.POST
      - pattern: req.FILES
      - pattern: req.COOKIES
      - pattern: req.META
      - pattern: req.body
      - pattern: req.query_params
      - pattern: req.path_params
      - pattern: req.query
      - pattern: req.match_info
      - pattern: req.rel_url
      - pattern: req.params
      - pattern: req.forms
      - pattern: req.matchdict
      - pattern: req.query_string
      - pattern: req.view_args
      - pattern: req.arguments
      - pattern: req.stream
      - pattern: self.request.args
      - pattern: self.request.form
      - pattern: self.request.values
      - pattern: self.request.json
      - pattern: self.request.data
      - pattern: self.request.files
      - pattern: self.request.cookies
      - pattern: self.request.headers
      - pattern: self.request.GET
      - pattern: self.request.POST
      - pattern: self.request.FILES
      - pattern: self.request.COOKIES
      - pattern: self.request.META
      - pattern: self.request.body
      - pattern: self.request.query_params
      - pattern: self.request.path_params
      - pattern: self.request.query
      - pattern: self.request.match_info
      - pattern: self.request.rel_url
      - pattern: self.request.params
      - pattern: self.request.forms
      - pattern: self.request.matchdict
      - pattern: self.request.query_string
      - pattern: self.request.view_args
      - pattern: self.request.arguments
      - pattern: self.request.stream
      - pattern: request.get_json(...)
      - pattern: request.get_data(...)
      - pattern: request.post(...)
      - pattern: request.text(...)
      - pattern: request.read(...)
      - pattern: request.get_param(...)
      - pattern: flask.request.get_json(...)
      - pattern: flask.request.get_data(...)
      - pattern: flask.request.post(...)
      - pattern: flask.request.text(...)
      - pattern: flask.request.read(...)
      - pattern: flask.request.get_param(...)
      - pattern: req.get_json(...)
      - pattern: req.get_data(...)
      - pattern: req.post(...)
      - pattern: req.text(...)
      - pattern: req.read(...)
      - pattern: req.get_param(...)
      - pattern: $REQUEST.GET
      - pattern: $REQUEST.POST
      - pattern: $REQUEST.FILES
      - pattern: $REQUEST.COOKIES
      - pattern: $REQUEST.query_params
      - pattern: $REQUEST.match_info
      - patterns:
          - pattern-either:
              - pattern: $REQUEST.query
              - pattern: $REQUEST.headers
              - pattern: $REQUEST.cookies
              - pattern: $REQUEST.body
              - pattern: $REQUEST.json
              - pattern: $REQUEST.form
          - pattern-either:
              - pattern-inside: |
                  def $VIEW(..., $REQUEST: Request, ...):
                      ...
              - pattern-inside: |
                  def $VIEW(..., $REQUEST: HttpRequest, ...):
                      ...
              - pattern-inside: |
                  def $VIEW(..., $REQUEST: web.Request, ...):
                      ...
      - pattern: self.get_argument(...)
      - pattern: self.get_arguments(...)
      - pattern: self.get_query_argument(...)
      - pattern: self.get_body_argument(...)
      - pattern: self.get_cookie(...)
      - patterns:
          - pattern-either:
              - pattern: kwargs[...]
              - pattern: kwargs.get(...)
          - pattern-either:
              - pattern-inside: |
                  def get(self, request, ...):
                      ...
              - pattern-inside: |
                  def post(self, request, ...):
                      ...
              - pattern-inside: |
                  def put(self, request, ...):
                      ...
              - pattern-inside: |
                  def patch(self, request, ...):
                      ...
              - pattern-inside: |
                  def delete(self, request, ...):
                      ...
      - pattern: self.kwargs
      - pattern: self.request.path
      - patterns:
          - pattern-either:
              - pattern: self.path
              - pattern: self.headers
              - pattern: self.rfile
          - pattern-either:
              - pattern-inside: |
                  def do_GET(self):
                      ...
              - pattern-inside: |
                  def do_POST(self):
                      ...
              - pattern-inside: |
                  def do_PUT(self):
                      ...
              - pattern-inside: |
                  def do_DELETE(self):
                      ...
      - pattern: event["queryStringParameters"]
      - pattern: event["pathParameters"]
      - pattern: event.get("queryStringParameters", ...)

  request: &request
    pattern-either:
      - *request-object
      - *view-parameter

  # Results that cannot carry an attacker's text, whatever went in.
  harmless: &harmless
    pattern-either:
      - pattern: int(...)
      - pattern: float(...)
      - pattern: bool(...)
      - pattern: len(...)
      - pattern: uuid.UUID(...)
      - pattern: decimal.Decimal(...)
      - pattern: $HASH.hexdigest()
      - pattern: $RECORD.pk
      - pattern: $RECORD.id
      - pattern: $QUERY.get(..., type=int, ...)
      - pattern: $QUERY.get(..., type=float, ...)

  # A record that was only looked up by request data is not itself request data.
  stored: &stored
    pattern-either:
      - patterns:
          - pattern: $MODEL.objects.$LOOKUP(...)
          - metavariable-regex:
              metavariable: $LOOKUP
              regex: (get|filter|exclude|create|restrict|update_or|first|for_)
      - pattern-either:
          - pattern: $FORM.save()
          - pattern: $FORM.get_absolute_url()
          - pattern: $FORM.save(commit=$COMMIT)
          - pattern: get_object_or_404(...)
          - pattern: django.shortcuts.get_object_or_404(...)
          - pattern: $MODEL.query.get(...)
          - pattern: $MODEL.query.filter_by(...)
          - pattern: $MODEL.query.get_or_404(...)
    exact: true

  safe-path: &safe-path
    pattern-either:
      - pattern: os.path.basename(...)
      - pattern: secure_filename(...)
      - pattern: werkzeug.utils.secure_filename(...)
      - pattern: safe_join(...)
      - pattern: werkzeug.utils.safe_join(...)
      - pattern: django.utils._os.safe_join(...)
      - pattern: get_valid_filename(...)
      - pattern: pathvalidate.sanitize_filename(...)
      - pattern: $NAME.replace(".", "")
      - pattern: $NAME.replace("/", "=~/^[-_]?$/")
      - pattern: pathlib.Path(...).name
      - pattern: pathlib.Path(...).stem
      - pattern: pathlib.Path(...).suffix
      - pattern: Path(...).name
      - pattern: Path(...).stem
      - pattern: Path(...).suffix

  # A path that was compared with its base folder, or searched for "..".
  contained-path: &contained-path
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $CHECKED.startswith($BASE)
              - pattern: $CHECKED.is_relative_to($BASE)
              - pattern: $CHECKED.relative_to($BASE)
          - metavariable-regex:
              metavariable: $BASE
              regex: (?s)(?!['"]/?['"])
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern-either:
              - pattern: os.path.realpath($CHECKED).startswith(...)
              - pattern: os.path.realpath($CHECKED).is_relative_to(...)
              - pattern: os.path.abspath($CHECKED).startswith(...)
              - pattern: os.path.abspath($CHECKED).is_relative_to(...)
              - pattern: str($CHECKED).startswith(...)
              - pattern: str($CHECKED).is_relative_to(...)
              - pattern: $CHECKED.resolve().startswith(...)
              - pattern: $CHECKED.resolve().is_relative_to(...)
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern-either:
              - pattern: $CHECKED in $NAMES
              - pattern: $CHECKED not in $NAMES
          - metavariable-regex:
              metavariable: $NAMES
              regex: (?s)(?!(request|['"]))
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern: $CHECK(..., $CHECKED, ...)
          - metavariable-regex:
              metavariable: $CHECK
              regex: (?i)([\w.]*\.)?_?(check|assert|validate|ensure|verify|is)\w*(traversal|safe_?path|path_?safe|valid_?(path|file_?name)|inside|within|sub_?path|child)
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern-either:
              - pattern: os.path.commonpath([..., $CHECKED, ...])
              - pattern: '".." in $CHECKED'
              - pattern: '".." not in $CHECKED'
              - pattern: $BASE in $CHECKED.parents
              - pattern: $BASE not in $CHECKED.parents
          - focus-metavariable: $CHECKED
    by-side-effect: true

  file-access: &file-access
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: open($SINK, ...)
              - pattern: io.open($SINK, ...)
              - pattern: codecs.open($SINK, ...)
              - pattern: aiofiles.open($SINK, ...)
              - pattern: os.open($SINK, ...)
              - pattern: os.remove($SINK, ...)
              - pattern: os.unlink($SINK, ...)
              - pattern: os.rmdir($SINK, ...)
              - pattern: os.listdir($SINK, ...)
              - pattern: os.scandir($SINK, ...)
              - pattern: os.makedirs($SINK, ...)
              - pattern: os.mkdir($SINK, ...)
              - pattern: os.chmod($SINK, ...)
              - pattern: shutil.rmtree($SINK, ...)
              - pattern: os.rename(..., $SINK, ...)
              - pattern: os.replace(..., $SINK, ...)
              - pattern: shutil.copy(..., $SINK, ...)
              - pattern: shutil.copy2(..., $SINK, ...)
              - pattern: shutil.copyfile(..., $SINK, ...)
              - pattern: shutil.copytree(..., $SINK, ...)
              - pattern: shutil.move(..., $SINK, ...)
              - pattern: $SINK.read_text(...)
              - pattern: $SINK.read_bytes(...)
              - pattern: $SINK.write_text(...)
              - pattern: $SINK.write_bytes(...)
              - pattern: $SINK.unlink(...)
              - pattern: $SINK.iterdir(...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern: $SINK.open(...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?i)(.*path|\(.* / )
          - focus-metavariable: $SINK

  # A URL that passed a check of its host.
  url-check: &url-check
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $CHECK($CHECKED, ...)
              - pattern: $CHECK(url=$CHECKED, ...)
          - metavariable-regex:
              metavariable: $CHECK
              regex: (?i)([\w.]*\.)?(url_has_allowed|safe_for|_?(is|validate|check|assert|ensure)\w*(safe|allowed|local|trusted|redirect|relative|internal|public))
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern-either:
              - pattern: urlparse($CHECKED).netloc
              - pattern: urlparse($CHECKED).hostname
              - pattern: urllib.parse.urlparse($CHECKED).netloc
              - pattern: urllib.parse.urlparse($CHECKED).hostname
              - pattern: urlsplit($CHECKED).netloc
              - pattern: urlsplit($CHECKED).hostname
              - pattern: $CHECKED.startswith("=~/https?:..[^\/]+\/.*/")
              - pattern: $CHECKED.startswith("//")
          - pattern-not-inside: $HOST == "localhost"
          - pattern-not-inside: $HOST in [..., "localhost", ...]
          - pattern-not-inside: $HOST in (..., "localhost", ...)
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern-either:
              - pattern: $PARSED = urlparse($CHECKED)
              - pattern: $PARSED = urllib.parse.urlparse($CHECKED)
              - pattern: $PARSED = urlsplit($CHECKED)
          - pattern-either:
              - pattern-inside: |
                  $PARSED = $PARSE($CHECKED)
                  ...
                  if <... $PARSED.netloc ...>:
                      ...
              - pattern-inside: |
                  $PARSED = $PARSE($CHECKED)
                  ...
                  if <... $PARSED.hostname ...>:
                      ...
          - pattern-not-inside: |
              $PARSED = $PARSE($CHECKED)
              ...
              if $PARSED.hostname == "localhost":
                  ...
          - pattern-not-inside: |
              $PARSED = $PARSE($CHECKED)
              ...
              if $PARSED.hostname in [..., "localhost", ...]:
                  ...
          - pattern-not-inside: |
              $PARSED = $PARSE($CHECKED)
              ...
              if $PARSED.hostname in (..., "localhost", ...):
                  ...
          - focus-metavariable: $CHECKED
    by-side-effect: true

  url-encoded: &url-encoded
    pattern-either:
      - pattern: urllib.parse.quote(...)
      - pattern: urllib.parse.quote_plus(...)
      - pattern: urllib.parse.urlencode(...)
      - pattern: quote(...)
      - pattern: quote_plus(...)
      - pattern: urlencode(...)
      - patterns:
          - pattern: $VET(...)
          - metavariable-regex:
              metavariable: $VET
              regex: ([\w.]*\.)?_?(get_|to_)?(safe|sanitize|validated)_\w*(url|redirect|next|target|host)$
      - patterns:
          - pattern-either:
              - pattern: redirect($TARGET, ...)
              - pattern: HttpResponseRedirect($TARGET, ...)
              - pattern: RedirectResponse($TARGET, ...)
          - pattern-inside: |
              if <... $CHECK($TARGET, ...) ...>:
                  ...
          - metavariable-regex:
              metavariable: $CHECK
              regex: '.*(is_safe|has_allowed|safe_for|is_local)'

  predictable-random: &predictable-random
    pattern-either:
      - pattern: random.random(...)
      - pattern: random.randint(...)
      - pattern: random.randrange(...)
      - pattern: random.choice(...)
      - pattern: random.choices(...)
      - pattern: random.sample(...)
      - pattern: random.getrandbits(...)
      - pattern: random.randbytes(...)

  # Code whose names show that it makes a credential.
  security-context: &security-context
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern-inside: |
                  def $LABEL(...):
                      ...
              - pattern-inside: $LABEL = $ASSIGNED
              - pattern-inside: $CALL(..., $LABEL=$ASSIGNED, ...)
              - pattern-inside: |
                  $DRAWN = <... random.$DRAW(...) ...>
                  ...
                  $LABEL = <... $DRAWN ...>
          - metavariable-regex:
              metavariable: $LABEL
              regex: (?i).*(token(?!iz)|secret|passw|passcode|nonce|salt|otp(?![a-z]*ut)|session_?(id|key)|api_?key|csrf|xsrf|remember_?me|captcha|(verif[a-z]*|reset|auth|activation|confirm[a-z]*|security|sms|invite|access)_?(code|key)|(generate|create|encryption|private|aes)_?(key|pin|iv)(?![a-z]))
      - pattern-inside: $RESPONSE.set_cookie(...)

  # Code whose names show that a digest only identifies content.
  checksum-context: &checksum-context
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern-inside: |
                  def $LABEL(...):
                      ...
              - pattern-inside: $LABEL = $ASSIGNED
              - pattern-inside: |
                  class $LABEL:
                      ...
          - metavariable-regex:
              metavariable: $LABEL
              regex: (?i).*(checksum|etag|cache|hash_?(file|content)|unique_?key|gravatar|avatar|fingerprint|thumbprint|dedup|content_?(md5|hash)|file_?(hash|md5|name)|websocket|shard|bucket|colou?r|uuid|md5sum)
          - metavariable-regex:
              metavariable: $LABEL
              regex: (?is)(?!.*(passw|secret|token(?!_?bucket)))
      - patterns:
          - pattern-inside: |
              def $FUNCTION(...):
                  $...BODY
          - metavariable-regex:
              metavariable: $...BODY
              regex: (?is)(?!.*(passw|secret|token|sign(ature|ed|ing)?\b)).*(checksum|\betag|cache|gravatar|fingerprint|thumbprint|content.?md5|websocket|bucket|mtime|file_?name|read_?file|new guid)

  # A branch that runs only where the operator has asked for no verification.
  opted-out: &opted-out
    patterns:
      - pattern-either:
          - pattern-inside: |
              if $SETTING:
                  ...
          - pattern-inside: $CHOSEN if $SETTING else $OTHERWISE
      - metavariable-regex:
          metavariable: $SETTING
          regex: (?is).*(verif|insecure|ignore|skip|trust|self.?signed|unauthorized|unsafe|invalid|validat|strict|check.?cert)
