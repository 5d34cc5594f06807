# Formulas that the rule files of this folder share.
shared:
  # What a client controls: net/http, Gin, Echo, Fiber, fasthttp, chi, Gorilla, httprouter, Beego and
  # Lambda.
  request: &request
    pattern-either:
      - pattern: '($REQUEST : *http.Request).FormValue(...)'
      - pattern: '($REQUEST : *http.Request).PostFormValue(...)'
      - pattern: '($REQUEST : *http.Request).FormFile(...)'
      - pattern: '($REQUEST : *http.Request).PathValue(...)'
      - pattern: '($REQUEST : *http.Request).Cookie(...)'
      - pattern: '($REQUEST : *http.Request).Cookies(...)'
      - pattern: '($REQUEST : *http.Request).Referer(...)'
      - pattern: '($REQUEST : *http.Request).UserAgent(...)'
      - pattern: '($REQUEST : *http.Request).BasicAuth(...)'
      - pattern: '($REQUEST : *http.Request).MultipartReader(...)'
      - pattern: '($REQUEST : *http.Request).Form'
      - pattern: '($REQUEST : *http.Request).PostForm'
      - pattern: '($REQUEST : *http.Request).MultipartForm'
      - pattern: '($REQUEST : *http.Request).Header'
      - pattern: '($REQUEST : *http.Request).Body'
      - pattern: '($REQUEST : *http.Request).RequestURI'
      - pattern: '($REQUEST : *http.Request).URL.Path'
      - pattern: '($REQUEST : *http.Request).URL.RawPath'
      - pattern: '($REQUEST : *http.Request).URL.RawQuery'
      - pattern: '($REQUEST : *http.Request).URL.Fragment'
      - pattern: '($REQUEST : *http.Request).URL.Query()'
      - pattern: '($REQUEST : *http.Request).URL.String()'
      - pattern: '($REQUEST : *http.Request).URL.RequestURI()'
      - pattern: '($REQUEST : *http.Request).URL.EscapedPath()'
      - pattern: $CONTEXT.Request.FormValue(...)
      - pattern: $CONTEXT.Request.PostFormValue(...)
      - pattern: $CONTEXT.Request.FormFile(...)
      - pattern: $CONTEXT.Request.Referer(...)
      - pattern: $CONTEXT.Request.UserAgent(...)
      - pattern: $CONTEXT.Request.URL.Query(...)
      - pattern: $CONTEXT.Request.Header.Get(...)
      - pattern: $CONTEXT.Request().FormValue(...)
      - pattern: $CONTEXT.Request().PostFormValue(...)
      - pattern: $CONTEXT.Request().FormFile(...)
      - pattern: $CONTEXT.Request().Referer(...)
      - pattern: $CONTEXT.Request().UserAgent(...)
      - pattern: $CONTEXT.Request().URL.Query(...)
      - pattern: $CONTEXT.Request().Header.Get(...)
      - pattern: $CONTEXT.Request.Cookie(...)
      - pattern: $CONTEXT.Request.Form
      - pattern: $CONTEXT.Request.PostForm
      - pattern: $CONTEXT.Request.RequestURI
      - pattern: $CONTEXT.Request.Body
      - pattern: $CONTEXT.Request.URL.Path
      - pattern: $CONTEXT.Request.URL.RawQuery
      - pattern: $CONTEXT.Request().Body
      - pattern: $CONTEXT.Request().URL.Path
      - pattern: $CONTEXT.Request().URL.RawQuery
      - pattern: '($CONTEXT : *gin.Context).Query(...)'
      - pattern: '($CONTEXT : *gin.Context).DefaultQuery(...)'
      - pattern: '($CONTEXT : *gin.Context).GetQuery(...)'
      - pattern: '($CONTEXT : *gin.Context).QueryArray(...)'
      - pattern: '($CONTEXT : *gin.Context).QueryMap(...)'
      - pattern: '($CONTEXT : *gin.Context).Param(...)'
      - pattern: '($CONTEXT : *gin.Context).Params'
      - pattern: '($CONTEXT : *gin.Context).PostForm(...)'
      - pattern: '($CONTEXT : *gin.Context).DefaultPostForm(...)'
      - pattern: '($CONTEXT : *gin.Context).GetPostForm(...)'
      - pattern: '($CONTEXT : *gin.Context).PostFormArray(...)'
      - pattern: '($CONTEXT : *gin.Context).PostFormMap(...)'
      - pattern: '($CONTEXT : *gin.Context).FormFile(...)'
      - pattern: '($CONTEXT : *gin.Context).MultipartForm(...)'
      - pattern: '($CONTEXT : *gin.Context).GetHeader(...)'
      - pattern: '($CONTEXT : *gin.Context).Cookie(...)'
      - pattern: '($CONTEXT : *gin.Context).GetRawData(...)'
      - pattern: '($CONTEXT : echo.Context).QueryParam(...)'
      - pattern: '($CONTEXT : echo.Context).QueryParams(...)'
      - pattern: '($CONTEXT : echo.Context).QueryString(...)'
      - pattern: '($CONTEXT : echo.Context).Param(...)'
      - pattern: '($CONTEXT : echo.Context).FormValue(...)'
      - pattern: '($CONTEXT : echo.Context).FormParams(...)'
      - pattern: '($CONTEXT : echo.Context).FormFile(...)'
      - pattern: '($CONTEXT : echo.Context).MultipartForm(...)'
      - pattern: '($CONTEXT : echo.Context).Cookie(...)'
      - pattern: '($CONTEXT : *fiber.Ctx).Query(...)'
      - pattern: '($CONTEXT : *fiber.Ctx).Queries(...)'
      - pattern: '($CONTEXT : *fiber.Ctx).Params(...)'
      - pattern: '($CONTEXT : *fiber.Ctx).FormValue(...)'
      - pattern: '($CONTEXT : *fiber.Ctx).FormFile(...)'
      - pattern: '($CONTEXT : *fiber.Ctx).Cookies(...)'
      - pattern: '($CONTEXT : *fiber.Ctx).Get(...)'
      - pattern: '($CONTEXT : *fiber.Ctx).Body(...)'
      - pattern: '($CONTEXT : *fiber.Ctx).OriginalURL(...)'
      - pattern: '($CONTEXT : fiber.Ctx).Query(...)'
      - pattern: '($CONTEXT : fiber.Ctx).Queries(...)'
      - pattern: '($CONTEXT : fiber.Ctx).Params(...)'
      - pattern: '($CONTEXT : fiber.Ctx).FormValue(...)'
      - pattern: '($CONTEXT : fiber.Ctx).FormFile(...)'
      - pattern: '($CONTEXT : fiber.Ctx).Cookies(...)'
      - pattern: '($CONTEXT : fiber.Ctx).Get(...)'
      - pattern: '($CONTEXT : fiber.Ctx).Body(...)'
      - pattern: '($CONTEXT : fiber.Ctx).OriginalURL(...)'
      - pattern: '($CONTEXT : *fasthttp.RequestCtx).QueryArgs(...)'
      - pattern: '($CONTEXT : *fasthttp.RequestCtx).PostArgs(...)'
      - pattern: '($CONTEXT : *fasthttp.RequestCtx).FormValue(...)'
      - pattern: '($CONTEXT : *fasthttp.RequestCtx).PostBody(...)'
      - pattern: '($CONTEXT : *fasthttp.RequestCtx).UserValue(...)'
      - pattern: mux.Vars(...)
      - pattern: chi.URLParam(...)
      - pattern: chi.URLParamFromCtx(...)
      - pattern: '($PARAMETERS : httprouter.Params).ByName(...)'
      - pattern: $CONTROLLER.Ctx.Input.Query(...)
      - pattern: $CONTROLLER.Ctx.Input.Param(...)
      - pattern: $CONTROLLER.Ctx.Input.Header(...)
      - pattern: $CONTROLLER.Ctx.Input.Cookie(...)
      - pattern: $CONTROLLER.Ctx.Input.RequestBody
      - pattern: '($EVENT : events.APIGatewayProxyRequest).QueryStringParameters'
      - pattern: '($EVENT : events.APIGatewayProxyRequest).PathParameters'
      - pattern: '($EVENT : events.APIGatewayProxyRequest).Headers'
      - pattern: '($EVENT : events.APIGatewayProxyRequest).Body'
      - patterns:
          - pattern-either:
              - pattern: $CONTROLLER.GetString(...)
              - pattern: $CONTROLLER.GetStrings(...)
          - pattern-inside: |
              func ($CONTROLLER *$TYPE) $METHOD() {
                ...
              }
          - metavariable-regex:
              metavariable: $TYPE
              regex: '\*?\w*Controller$'

  # A struct that a framework fills from the request.
  bound-request: &bound-request
    patterns:
      - pattern-either:
          - pattern: $CONTEXT.BindJSON(&$CHECKED)
          - pattern: $CONTEXT.BindJSON($CHECKED)
          - pattern: $CONTEXT.BindQuery(&$CHECKED)
          - pattern: $CONTEXT.BindQuery($CHECKED)
          - pattern: $CONTEXT.BindUri(&$CHECKED)
          - pattern: $CONTEXT.BindUri($CHECKED)
          - pattern: $CONTEXT.ShouldBind(&$CHECKED)
          - pattern: $CONTEXT.ShouldBind($CHECKED)
          - pattern: $CONTEXT.ShouldBindJSON(&$CHECKED)
          - pattern: $CONTEXT.ShouldBindJSON($CHECKED)
          - pattern: $CONTEXT.ShouldBindQuery(&$CHECKED)
          - pattern: $CONTEXT.ShouldBindQuery($CHECKED)
          - pattern: $CONTEXT.ShouldBindUri(&$CHECKED)
          - pattern: $CONTEXT.ShouldBindUri($CHECKED)
          - pattern: $CONTEXT.ShouldBindXML(&$CHECKED)
          - pattern: $CONTEXT.ShouldBindXML($CHECKED)
          - pattern: $CONTEXT.BodyParser(&$CHECKED)
          - pattern: $CONTEXT.BodyParser($CHECKED)
          - pattern: $CONTEXT.QueryParser(&$CHECKED)
          - pattern: $CONTEXT.QueryParser($CHECKED)
          - pattern: $CONTEXT.ParamsParser(&$CHECKED)
          - pattern: $CONTEXT.ParamsParser($CHECKED)
          - pattern: '($CONTEXT : *gin.Context).Bind(&$CHECKED)'
          - pattern: '($CONTEXT : *gin.Context).Bind($CHECKED)'
          - pattern: '($CONTEXT : echo.Context).Bind(&$CHECKED)'
          - pattern: '($CONTEXT : echo.Context).Bind($CHECKED)'
          - pattern: $DECODER.Decode(&$CHECKED, $REQUEST.PostForm)
          - pattern: $DECODER.Decode(&$CHECKED, $REQUEST.Form)
          - pattern: $DECODER.Decode(&$CHECKED, $REQUEST.URL.Query())
          - pattern: render.Bind($REQUEST, &$CHECKED)
          - pattern: render.Bind($REQUEST, $CHECKED)
          - pattern: render.DecodeJSON($REQUEST.Body, &$CHECKED)
          - pattern: $CONTEXT.Bind().Body(&$CHECKED)
          - pattern: $CONTEXT.Bind().Body($CHECKED)
      - focus-metavariable: $CHECKED
    by-side-effect: true

  # Results that cannot carry an attacker's text, whatever went in.
  harmless: &harmless
    pattern-either:
      - pattern: strconv.Atoi(...)
      - pattern: strconv.ParseInt(...)
      - pattern: strconv.ParseUint(...)
      - pattern: strconv.ParseFloat(...)
      - pattern: strconv.ParseBool(...)
      - pattern: uuid.Parse(...)
      - pattern: uuid.MustParse(...)
      - pattern: time.Parse(...)
      - pattern: hex.EncodeToString(...)
      - pattern: primitive.ObjectIDFromHex(...)
      - pattern: http.StatusText(...)
      - pattern: http.DetectContentType(...)

  lookup: &lookup
    pattern-either:
      - patterns:
          - pattern: $STORE.$LOOKUP(...)
          - metavariable-regex:
              metavariable: $STORE
              regex: (?i)[\w.]*(repository|repo|dao|store|mgr|manager|ctl|cache|lister|db)$
          - metavariable-regex:
              metavariable: $LOOKUP
              regex: (Find|Get|List|Count|Load|Exist)
      - patterns:
          - pattern-either:
              - pattern: $CLIENT.Get($CONTEXT, $KEY, ...)
              - pattern: $CLIENT.List($CONTEXT, $KEY, ...)
              - pattern: $CLIENT.Exchange($CONTEXT, $KEY, ...)
          - metavariable-regex:
              metavariable: $CONTEXT
              regex: (ctx|context\.\w+\(\)|.*\.Context\(\))$

  # A record that was only looked up by request data is not itself request data.
  stored: &stored
    patterns:
      - *lookup
    exact: true

  # The request's own path and query, which cannot name another host.
  own-address: &own-address
    pattern-either:
      - pattern: $REQUEST.URL.Path
      - pattern: $REQUEST.URL.RawPath
      - pattern: $REQUEST.URL.RawQuery
      - pattern: $REQUEST.URL.String()
      - pattern: $REQUEST.URL.RequestURI()
      - pattern: $REQUEST.URL.EscapedPath()
      - pattern: $REQUEST.RequestURI
      - pattern: url.QueryEscape(...)
      - pattern: url.PathEscape(...)
      - pattern: $VALUES.Encode()

  # The parts of a URL that follow its host.
  after-host: &after-host
    patterns:
      - pattern-either:
          - pattern: 'url.URL{..., Path: $PART, ...}'
          - pattern: 'url.URL{..., RawQuery: $PART, ...}'
          - pattern: $URL.RawQuery = $PART
          - pattern: $URL.Fragment = $PART
          - pattern: url.JoinPath($BASE, ..., $PART, ...)
      - pattern-not: 'url.URL{Path: $PATH}'
      - focus-metavariable: $PART

  # Code whose names say that a digest only tells contents apart.
  checksum-context: &checksum-context
    patterns:
      - pattern-either:
          - pattern-inside: |
              func $LABEL(...) {
                ...
              }
          - pattern-inside: |
              func ($RECEIVER $TYPE) $LABEL(...) {
                ...
              }
          - pattern-inside: $LABEL := ...
      - metavariable-regex:
          metavariable: $LABEL
          regex: (?i).*(checksum|etag|cache|hash_?(file|content|name)|avatar|fingerprint|thumbprint|dedup|content_?(md5|hash)|file_?(hash|md5|name)|websocket|accept_?key|shard|bucket|colou?r|uuid|md5sum|blob|object_?id|lock)

  # A URL that went through a check whose name or constant says where it may lead.
  checked-address: &checked-address
    pattern-either:
      - patterns:
          - pattern: $CHECK(..., $CHECKED, ...)
          - metavariable-regex:
              metavariable: $CHECK
              regex: (?i)(.*\.)?((is|check|validate|verify|ensure)\w*(safe|valid|local|relative|internal|allowed|trusted|redirect|url|host|origin)|\w*(policy|guard|validator|allow_?list)\.(validate|check|verify|allow|permit))\w*$
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern: strings.HasPrefix($CHECKED, "$PREFIX")
          - metavariable-regex:
              metavariable: $PREFIX
              regex: (//$|https?://[^/]+/|/\w)
          - focus-metavariable: $CHECKED
    by-side-effect: true

  safe-path: &safe-path
    pattern-either:
      - pattern: filepath.Base(...)
      - pattern: filepath.Ext(...)
      - pattern: path.Base(...)
      - pattern: path.Ext(...)
      - pattern: filepath.Clean("/" + $PATH)
      - pattern: path.Clean("/" + $PATH)
      - pattern: filepath.Join("/", ...)
      - pattern: path.Join("/", ...)
      - pattern: securejoin.SecureJoin(...)
      - patterns:
          - pattern: $TEMPORARY.Name()
          - pattern-inside: |
              $TEMPORARY, $ERROR := os.CreateTemp(...)
              ...

  # A path that was compared with its base folder, or searched for "..".
  contained-path: &contained-path
    pattern-either:
      - patterns:
          - pattern: strings.HasPrefix($CHECKED, $BASE)
          - metavariable-regex:
              metavariable: $BASE
              regex: (?s)(?!"[^/]*"$)
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern-either:
              - pattern: strings.HasPrefix(filepath.Clean($CHECKED), ...)
              - pattern: strings.HasPrefix(path.Clean($CHECKED), ...)
              - pattern: strings.Contains($CHECKED, "..")
              - pattern: strings.Contains($CHECKED, "../")
              - pattern: strings.Contains($CHECKED, "/")
              - pattern: filepath.IsLocal($CHECKED)
              - pattern: fs.ValidPath($CHECKED)
              - pattern: filepath.Rel($BASE, $CHECKED)
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern: $CHECK(..., $CHECKED, ...)
          - metavariable-regex:
              metavariable: $CHECK
              regex: (?i)(.*\.)?(inbound|(is|check|validate|verify|ensure)\w*(safe|within|inside|path|under|traversal)\w*)$
          - focus-metavariable: $CHECKED
    by-side-effect: true

  file-access: &file-access
    patterns:
      - pattern-either:
          - pattern: os.Open($SINK, ...)
          - pattern: os.OpenFile($SINK, ...)
          - pattern: os.Create($SINK, ...)
          - pattern: os.ReadFile($SINK, ...)
          - pattern: os.WriteFile($SINK, ...)
          - pattern: os.Remove($SINK, ...)
          - pattern: os.RemoveAll($SINK, ...)
          - pattern: os.Mkdir($SINK, ...)
          - pattern: os.MkdirAll($SINK, ...)
          - pattern: os.ReadDir($SINK, ...)
          - pattern: os.Chmod($SINK, ...)
          - pattern: os.Chown($SINK, ...)
          - pattern: os.Truncate($SINK, ...)
          - pattern: os.Rename($SINK, ...)
          - pattern: os.Symlink($SINK, ...)
          - pattern: os.Link($SINK, ...)
          - pattern: os.Rename($FROM, $SINK)
          - pattern: os.Symlink($FROM, $SINK)
          - pattern: os.Link($FROM, $SINK)
          - pattern: ioutil.ReadFile($SINK, ...)
          - pattern: ioutil.WriteFile($SINK, ...)
          - pattern: ioutil.ReadDir($SINK, ...)
      - focus-metavariable: $SINK

  escaped: &escaped
    pattern-either:
      - pattern: html.EscapeString(...)
      - pattern: template.HTMLEscapeString(...)
      - pattern: template.HTMLEscaper(...)
      - pattern: template.JSEscapeString(...)
      - pattern: url.QueryEscape(...)
      - pattern: url.PathEscape(...)
      - pattern: $VALUES.Encode()
      - pattern: json.Marshal(...)
      - pattern: json.MarshalIndent(...)
      - pattern: $POLICY.Sanitize(...)
      - pattern: $POLICY.SanitizeBytes(...)
      - pattern: base64.$ENCODING.EncodeToString(...)

  predictable-random: &predictable-random
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: rand.Int(...)
              - pattern: rand.Intn(...)
              - pattern: rand.IntN(...)
              - pattern: rand.Int31(...)
              - pattern: rand.Int31n(...)
              - pattern: rand.Int63(...)
              - pattern: rand.Int63n(...)
              - pattern: rand.Int32(...)
              - pattern: rand.Int32N(...)
              - pattern: rand.Int64(...)
              - pattern: rand.Int64N(...)
              - pattern: rand.Uint32(...)
              - pattern: rand.Uint64(...)
              - pattern: rand.Float64(...)
              - pattern: rand.Perm(...)
          - pattern-not: rand.Int($READER, $LIMIT)
      - patterns:
          - pattern: rand.Read(...)
          - pattern-not-inside: |
              import "crypto/rand"
              ...
      - pattern: '($GENERATOR : *rand.Rand).$NEXT(...)'
      - pattern: rand.New(...).$NEXT(...)
      - patterns:
          - pattern: $GENERATOR.$NEXT(...)
          - pattern-inside: |
              $GENERATOR := rand.New(...)
              ...

  # A function that writes into no buffer.
  fills-nothing: &fills-nothing
    patterns:
      - pattern: |
          func $FUNCTION(...) {
            ...
          }
      - pattern-not-regex: 'Read(Full)?\(|copy\(|PutUint|\] [|^]?= '

  # Code that runs only where a setting or a name asks for no verification.
  opted-out: &opted-out
    pattern-either:
      - patterns:
          - pattern-inside: |
              if <... $SETTING ...> {
                ...
              }
          - metavariable-regex:
              metavariable: $SETTING
              regex: (?i)[\w.]*(insecure|skip|verify|unsafe|selfsigned|strict)
      - patterns:
          - pattern-either:
              - pattern-inside: |
                  func $NAME(...) {
                    ...
                  }
              - pattern-inside: var $NAME = ...
              - pattern-inside: $NAME := ...
          - metavariable-regex:
              metavariable: $NAME
              regex: (?i)(test|probe|.*(insecure|skipverify|unsafe))
