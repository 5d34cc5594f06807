# Formulas that the rule files of this folder share.
shared:
  # What a client controls: Express, Koa, Fastify, Hapi, Hono, NestJS, Next.js, node:http and Lambda.
  request: &request
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $REQUEST.query
              - pattern: $REQUEST.body
              - pattern: $REQUEST.params
              - pattern: $REQUEST.headers
              - pattern: $REQUEST.cookies
              - pattern: $REQUEST.payload
              - pattern: $REQUEST.files
              - pattern: $REQUEST.url
              - pattern: $REQUEST.originalUrl
              - pattern: $REQUEST.path
              - pattern: $REQUEST.querystring
              - pattern: $REQUEST.nextUrl
              - pattern: $REQUEST.rawBody
              - pattern: $REQUEST.file.originalname
              - pattern: $REQUEST.header(...)
              - pattern: $REQUEST.param(...)
              - pattern: $REQUEST.json(...)
              - pattern: $REQUEST.text(...)
              - pattern: $REQUEST.formData(...)
          - metavariable-regex:
              metavariable: $REQUEST
              regex: (this\.)?(_?req|request|(ctx|context|c)\.(req|request))$
      # An HTTP client is often named `request` too, and its `get` takes an address.
      - patterns:
          - pattern: $REQUEST.get($HEADER)
          - metavariable-regex:
              metavariable: $REQUEST
              regex: (this\.)?(_?req|request|(ctx|context|c)\.(req|request))$
          - metavariable-regex:
              metavariable: $HEADER
              regex: (?i)(['"`]?[\w-]+['"`]|[\w.]*(header|name)\w*)$
      - patterns:
          - pattern-either:
              - pattern: req.on('data', function ($SOURCE) { ... })
              - pattern: request.on('data', function ($SOURCE) { ... })
          - focus-metavariable: $SOURCE
      - pattern: ctx.query
      - pattern: ctx.params
      - pattern: ctx.headers
      - pattern: ctx.querystring
      - pattern: ctx.path
      - pattern: ctx.url
      - pattern: ctx.get(...)
      - pattern: ctx.cookies.get(...)
      - pattern: context.query
      - pattern: context.params
      - patterns:
          - pattern-either:
              - pattern: $REQUEST.query
              - pattern: $REQUEST.body
              - pattern: $REQUEST.params
              - pattern: $REQUEST.headers
              - pattern: $REQUEST.cookies
              - pattern: $REQUEST.url
          - pattern-either:
              - pattern-inside: $APP.get($PATH, ..., function ($REQUEST, ...) { ... })
              - pattern-inside: $APP.post($PATH, ..., function ($REQUEST, ...) { ... })
              - pattern-inside: $APP.put($PATH, ..., function ($REQUEST, ...) { ... })
              - pattern-inside: $APP.patch($PATH, ..., function ($REQUEST, ...) { ... })
              - pattern-inside: $APP.delete($PATH, ..., function ($REQUEST, ...) { ... })
              - pattern-inside: $APP.all($PATH, ..., function ($REQUEST, ...) { ... })
              - pattern-inside: $APP.use($PATH, ..., function ($REQUEST, ...) { ... })
          - metavariable-regex:
              metavariable: $PATH
              regex: '[''"`][/*]'
      - patterns:
          - pattern-either:
              - pattern: $REQUEST.query
              - pattern: $REQUEST.body
              - pattern: $REQUEST.params
              - pattern: $REQUEST.headers
              - pattern: $REQUEST.cookies
              - pattern: $REQUEST.url
              - pattern: $REQUEST.payload
          - pattern-either:
              - pattern-inside: createServer(..., function ($REQUEST, ...) { ... })
              - pattern-inside: $HTTP.createServer(..., function ($REQUEST, ...) { ... })
              - pattern-inside: $APP.route(...). ... .$VERB(..., function ($REQUEST, ...) { ... })
              - pattern-inside: '$APP.route({ handler: function ($REQUEST, ...) { ... } })'
              - pattern-inside: function $HANDLER(..., @Req() $REQUEST, ...) { ... }
              - pattern-inside: function $HANDLER(..., @Request() $REQUEST, ...) { ... }
      - patterns:
          - pattern-either:
              - pattern: $REQUEST.query
              - pattern: $REQUEST.body
              - pattern: $REQUEST.params
              - pattern: $REQUEST.headers
              - pattern: $REQUEST.cookies
              - pattern: $REQUEST.url
              - pattern: $REQUEST.nextUrl
              - pattern: $REQUEST.json()
              - pattern: $REQUEST.text()
              - pattern: $REQUEST.formData()
          - pattern-either:
              - pattern-inside: 'function ($REQUEST: $TYPE, ...) { ... }'
              - pattern-inside: 'function $HANDLER($REQUEST: $TYPE, ...) { ... }'
          - metavariable-regex:
              metavariable: $TYPE
              regex: ((express\.|NextApi|Next|Fastify|Express)?Request|IncomingMessage)\b
      - patterns:
          - pattern-either:
              - pattern: $REQUEST.url
              - pattern: $REQUEST.nextUrl
              - pattern: $REQUEST.headers
              - pattern: $REQUEST.json()
              - pattern: $REQUEST.text()
              - pattern: $REQUEST.formData()
          - pattern-either:
              - pattern-inside: function GET($REQUEST, ...) { ... }
              - pattern-inside: function POST($REQUEST, ...) { ... }
              - pattern-inside: function PUT($REQUEST, ...) { ... }
              - pattern-inside: function PATCH($REQUEST, ...) { ... }
              - pattern-inside: function DELETE($REQUEST, ...) { ... }
      - patterns:
          - pattern: params
          - pattern-either:
              - pattern-inside: function GET($REQUEST, $CONTEXT) { ... }
              - pattern-inside: function POST($REQUEST, $CONTEXT) { ... }
              - pattern-inside: function PUT($REQUEST, $CONTEXT) { ... }
              - pattern-inside: function PATCH($REQUEST, $CONTEXT) { ... }
              - pattern-inside: function DELETE($REQUEST, $CONTEXT) { ... }
      - patterns:
          - pattern-either:
              - pattern: $REQUEST.query
              - pattern: $REQUEST.body
              - pattern: $REQUEST.params
              - pattern: $REQUEST.cookies
          - pattern-either:
              - pattern-inside: function ($REQUEST, $RESPONSE, ...) { ... $RESPONSE.send(...); ... }
              - pattern-inside: function ($REQUEST, $RESPONSE, ...) { ... $RESPONSE.json(...); ... }
              - pattern-inside: function ($REQUEST, $RESPONSE, ...) { ... $RESPONSE.render(...); ... }
              - pattern-inside: function ($REQUEST, $RESPONSE, ...) { ... $RESPONSE.redirect(...); ... }
              - pattern-inside: function ($REQUEST, $RESPONSE, ...) { ... $RESPONSE.end(...); ... }
              - pattern-inside: function ($REQUEST, $RESPONSE, ...) { ... $RESPONSE.sendFile(...); ... }
              - pattern-inside: function ($REQUEST, $RESPONSE, ...) { ... $RESPONSE.status(...); ... }
              - pattern-inside: function $HANDLER($REQUEST, $RESPONSE, ...) { ... $RESPONSE.send(...); ... }
              - pattern-inside: function $HANDLER($REQUEST, $RESPONSE, ...) { ... $RESPONSE.json(...); ... }
              - pattern-inside: function $HANDLER($REQUEST, $RESPONSE, ...) { ... $RESPONSE.render(...); ... }
              - pattern-inside: function $HANDLER($REQUEST, $RESPONSE, ...) { ... $RESPONSE.redirect(...); ... }
              - pattern-inside: function $HANDLER($REQUEST, $RESPONSE, ...) { ... $RESPONSE.end(...); ... }
              - pattern-inside: function $HANDLER($REQUEST, $RESPONSE, ...) { ... $RESPONSE.sendFile(...); ... }
              - pattern-inside: function $HANDLER($REQUEST, $RESPONSE, ...) { ... $RESPONSE.status(...); ... }
      - patterns:
          - pattern: query
          - pattern-either:
              - pattern-inside: function ({ query }, $RESPONSE, ...) { ... }
              - pattern-inside: 'function ({ query }: $TYPE, $RESPONSE, ...) { ... }'
              - pattern-inside: function $HANDLER({ query }, $RESPONSE, ...) { ... }
              - pattern-inside: 'function $HANDLER({ query }: $TYPE, $RESPONSE, ...) { ... }'
          - metavariable-regex:
              metavariable: $RESPONSE
              regex: (this\.)?_?(res|resp|response|reply|rep)\b
      - patterns:
          - pattern: body
          - pattern-either:
              - pattern-inside: function ({ body }, $RESPONSE, ...) { ... }
              - pattern-inside: 'function ({ body }: $TYPE, $RESPONSE, ...) { ... }'
              - pattern-inside: function $HANDLER({ body }, $RESPONSE, ...) { ... }
              - pattern-inside: 'function $HANDLER({ body }: $TYPE, $RESPONSE, ...) { ... }'
          - metavariable-regex:
              metavariable: $RESPONSE
              regex: (this\.)?_?(res|resp|response|reply|rep)\b
      - patterns:
          - pattern: params
          - pattern-either:
              - pattern-inside: function ({ params }, $RESPONSE, ...) { ... }
              - pattern-inside: 'function ({ params }: $TYPE, $RESPONSE, ...) { ... }'
              - pattern-inside: function $HANDLER({ params }, $RESPONSE, ...) { ... }
              - pattern-inside: 'function $HANDLER({ params }: $TYPE, $RESPONSE, ...) { ... }'
          - metavariable-regex:
              metavariable: $RESPONSE
              regex: (this\.)?_?(res|resp|response|reply|rep)\b
      - patterns:
          - pattern: query
          - pattern-either:
              - pattern-inside: |
                  const { query } = req;
                  ...
              - pattern-inside: |
                  const { query } = request;
                  ...
              - pattern-inside: |
                  const { query } = ctx.request;
                  ...
      - patterns:
          - pattern: body
          - pattern-either:
              - pattern-inside: |
                  const { body } = req;
                  ...
              - pattern-inside: |
                  const { body } = request;
                  ...
              - pattern-inside: |
                  const { body } = ctx.request;
                  ...
      - patterns:
          - pattern: params
          - pattern-either:
              - pattern-inside: |
                  const { params } = req;
                  ...
              - pattern-inside: |
                  const { params } = request;
                  ...
              - pattern-inside: |
                  const { params } = ctx.request;
                  ...
      - patterns:
          - pattern-either:
              - pattern: 'function $METHOD(..., @Query(...) $SOURCE: $TYPE, ...) { ... }'
              - pattern: 'function $METHOD(..., @Body(...) $SOURCE: $TYPE, ...) { ... }'
              - pattern: 'function $METHOD(..., @Param(...) $SOURCE: $TYPE, ...) { ... }'
              - pattern: 'function $METHOD(..., @Headers(...) $SOURCE: $TYPE, ...) { ... }'
          - focus-metavariable: $SOURCE
      - pattern: event.queryStringParameters
      - pattern: event.pathParameters
      - pattern: event.multiValueQueryStringParameters
      - pattern: getQuery(event, ...)
      - pattern: readBody(event, ...)
      - pattern: getRouterParam(event, ...)

  # What the author of a link, or another window, controls in the browser.
  page-input: &page-input
    pattern-either:
      - pattern: location.search
      - pattern: location.hash
      - pattern: location.href
      - pattern: window.location.search
      - pattern: window.location.hash
      - pattern: window.location.href
      - pattern: document.location.search
      - pattern: document.location.hash
      - pattern: document.location.href
      - pattern: document.URL
      - pattern: document.documentURI
      - pattern: document.referrer
      - pattern: window.name
      - pattern: useSearchParams()
      - pattern: useParams()
      - pattern: new URL(location)
      - pattern: new URL(window.location)
      - pattern: new URL(document.location)
      - pattern: $ROUTE.snapshot.queryParams
      - pattern: $ROUTE.snapshot.queryParamMap
      - pattern: $ROUTE.snapshot.params
      - pattern: $ROUTE.snapshot.paramMap
      - pattern: $ROUTE.snapshot.fragment
      - pattern: router.query
      - pattern: useRouter().query
      - pattern: route.query
      - patterns:
          - pattern: $EVENT.data
          - pattern-inside: $TARGET.addEventListener('message', function ($EVENT) { ... })
          - metavariable-regex:
              metavariable: $TARGET
              regex: (window|self)$
          - pattern-not-inside: function ($EVENT) { ... if (<... $EVENT.origin ...>) { ... } ... }
          - pattern-not-inside: function $HANDLER($EVENT) { ... if (<... $EVENT.origin ...>) { ... } ... }

  # Results that cannot carry an attacker's text, whatever went in.
  harmless: &harmless
    pattern-either:
      - pattern: $RESULT.insertedId
      - pattern: Number(...)
      - pattern: parseInt(...)
      - pattern: parseFloat(...)
      - pattern: Number.parseInt(...)
      - pattern: Number.parseFloat(...)
      - pattern: Boolean(...)
      - pattern: BigInt(...)
      - pattern: new Date(...)
      - pattern: $HASH.digest(...)
      - patterns:
          - pattern-either:
              - pattern: $TEXT.replace($OTHERS, "=~/^[\w-]?$/")
              - pattern: $TEXT.replaceAll($OTHERS, "=~/^[\w-]?$/")
          - metavariable-regex:
              metavariable: $OTHERS
              regex: /(\[\^[\w\\. -]+\]|\\[WD])\+?/\w*g

  # A record that was only looked up by request data is not itself request data.
  stored: &stored
    pattern-either:
      - pattern: $MODEL.findOne(...)
      - pattern: $MODEL.findById(...)
      - pattern: $MODEL.findByPk(...)
      - pattern: $MODEL.findAll(...)
      - pattern: $MODEL.findUnique(...)
      - pattern: $MODEL.findFirst(...)
      - pattern: $MODEL.findMany(...)
      - pattern: $MODEL.findOneBy(...)
      - pattern: $MODEL.findOneOrFail(...)
      - pattern: $MODEL.findAndCountAll(...)
      - pattern: $MODEL.findOrCreate(...)
    exact: true

  html-escaped: &html-escaped
    pattern-either:
      - patterns:
          - pattern: $ESCAPE(...)
          - metavariable-regex:
              metavariable: $ESCAPE
              regex: (?i)([\w.$]*\.)?(\w*(escape|sanitiz|sanitis|purify|encodeHtml|htmlEncode|encodeForHtml|encodeURI|stripTags)\w*|xss|filterXSS|encode|esc)$
          - metavariable-regex:
              metavariable: $ESCAPE
              regex: (?is)(?!.*unescape)
      - patterns:
          - pattern-either:
              - pattern: $TEXT.replace($MARKUP, ...)
              - pattern: $TEXT.replaceAll($MARKUP, ...)
          - metavariable-regex:
              metavariable: $MARKUP
              regex: (/<\/g|['"]<['"]|/\[[^\]]*[<^].*/\w*g)

  safe-path: &safe-path
    pattern-either:
      - pattern: path.parse(...).name
      - pattern: path.normalize(...).replace(...)
      - pattern: path.basename(...)
      - pattern: basename(...)
      - pattern: path.extname(...)
      - pattern: sanitize(...)
      - pattern: sanitizeFilename(...)
      - pattern: filenamify(...)

  # A path that was compared with its base folder, or searched for "..".
  contained-path: &contained-path
    pattern-either:
      - patterns:
          - pattern: $CHECKED.startsWith($BASE)
          - metavariable-regex:
              metavariable: $BASE
              regex: (?s)(?!['"]/?['"])
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern-either:
              - pattern: $CHECKED.includes('..')
              - pattern: $CHECKED.indexOf('..')
              - pattern: path.relative($BASE, $CHECKED)
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern: $CHECK(..., $CHECKED, ...)
          - metavariable-regex:
              metavariable: $CHECK
              regex: (?i)([\w.]*\.)?_?(check|assert|validate|ensure|verify|is)\w*(traversal|safe_?path|path_?safe|valid_?(path|file_?name)|inside|within|sub_?path|child)
          - focus-metavariable: $CHECKED
    by-side-effect: true

  file-access: &file-access
    patterns:
      - pattern-either:
          - pattern: $FS.readFile($SINK, ...)
          - pattern: $FS.readFileSync($SINK, ...)
          - pattern: $FS.createReadStream($SINK, ...)
          - pattern: $FS.createWriteStream($SINK, ...)
          - pattern: $FS.writeFile($SINK, ...)
          - pattern: $FS.writeFileSync($SINK, ...)
          - pattern: $FS.appendFile($SINK, ...)
          - pattern: $FS.appendFileSync($SINK, ...)
          - pattern: $FS.unlink($SINK, ...)
          - pattern: $FS.unlinkSync($SINK, ...)
          - pattern: $FS.rmSync($SINK, ...)
          - pattern: $FS.rmdir($SINK, ...)
          - pattern: $FS.rmdirSync($SINK, ...)
          - pattern: $FS.readdir($SINK, ...)
          - pattern: $FS.readdirSync($SINK, ...)
          - pattern: $FS.mkdir($SINK, ...)
          - pattern: $FS.mkdirSync($SINK, ...)
          - pattern: $FS.openSync($SINK, ...)
          - pattern: $FS.outputFile($SINK, ...)
          - pattern: $FS.readJson($SINK, ...)
          - pattern: readFile($SINK, ...)
          - pattern: readFileSync($SINK, ...)
          - pattern: createReadStream($SINK, ...)
          - pattern: createWriteStream($SINK, ...)
          - pattern: writeFile($SINK, ...)
          - pattern: writeFileSync($SINK, ...)
          - pattern: unlink($SINK, ...)
          - pattern: unlinkSync($SINK, ...)
          - pattern: readdir($SINK, ...)
          - pattern: fs.rm($SINK, ...)
          - pattern: fs.open($SINK, ...)
          - pattern: fs.remove($SINK, ...)
          - pattern: fs.rename($SINK, ...)
          - pattern: fs.renameSync($SINK, ...)
          - pattern: fs.copyFile($SINK, ...)
          - pattern: fs.copyFileSync($SINK, ...)
          - pattern: fs.promises.rm($SINK, ...)
          - pattern: fs.promises.open($SINK, ...)
          - pattern: fs.promises.remove($SINK, ...)
          - pattern: fs.promises.rename($SINK, ...)
          - pattern: fs.promises.renameSync($SINK, ...)
          - pattern: fs.promises.copyFile($SINK, ...)
          - pattern: fs.promises.copyFileSync($SINK, ...)
          - pattern: fs.rename($FROM, $SINK, ...)
          - pattern: fs.renameSync($FROM, $SINK, ...)
          - pattern: fs.copyFile($FROM, $SINK, ...)
          - pattern: fs.copyFileSync($FROM, $SINK, ...)
          - pattern: fs.promises.rename($FROM, $SINK, ...)
          - pattern: fs.promises.renameSync($FROM, $SINK, ...)
          - pattern: fs.promises.copyFile($FROM, $SINK, ...)
          - pattern: fs.promises.copyFileSync($FROM, $SINK, ...)
      - focus-metavariable: $SINK

  # A URL that passed a check of its host.
  url-check: &url-check
    pattern-either:
      - patterns:
          - pattern: $CHECK($CHECKED, ...)
          - metavariable-regex:
              metavariable: $CHECK
              regex: (?i)([\w.]*\.)?(is|validate|check|assert|ensure)\w*(safe|allowed|local|trusted|redirect|relative|internal|public)
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern-either:
              - pattern: $ALLOWED.includes($CHECKED.hostname)
              - pattern: $ALLOWED.includes($CHECKED.host)
              - pattern: $ALLOWED.includes($CHECKED.origin)
              - pattern: $ALLOWED.includes(new URL($CHECKED).hostname)
              - pattern: $ALLOWED.includes(new URL($CHECKED).host)
              - pattern: $ALLOWED.includes(new URL($CHECKED).origin)
              - pattern: $ALLOWED.has($CHECKED.hostname)
              - pattern: $ALLOWED.has($CHECKED.host)
              - pattern: $ALLOWED.has($CHECKED.origin)
              - pattern: $ALLOWED.has(new URL($CHECKED).hostname)
              - pattern: $ALLOWED.has(new URL($CHECKED).host)
              - pattern: $ALLOWED.has(new URL($CHECKED).origin)
              - pattern: $CHECKED.hostname === $EXPECTED
              - pattern: $CHECKED.hostname !== $EXPECTED
              - pattern: $CHECKED.host === $EXPECTED
              - pattern: $CHECKED.host !== $EXPECTED
              - pattern: $CHECKED.origin === $EXPECTED
              - pattern: $CHECKED.origin !== $EXPECTED
              - pattern: new URL($CHECKED).hostname === $EXPECTED
              - pattern: new URL($CHECKED).hostname !== $EXPECTED
              - pattern: new URL($CHECKED).host === $EXPECTED
              - pattern: new URL($CHECKED).host !== $EXPECTED
              - pattern: new URL($CHECKED).origin === $EXPECTED
              - pattern: new URL($CHECKED).origin !== $EXPECTED
              - pattern: $CHECKED.startsWith("=~/https?:..[^\/]+\/.*/")
              - pattern: $CHECKED.startsWith('//')
          - pattern-not-inside: $HOST === 'localhost'
          - pattern-not-inside: $HOST === '127.0.0.1'
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern: const $PARSED = new URL($CHECKED, ...);
          - pattern-either:
              - pattern-inside: |
                  const $PARSED = new URL($CHECKED, ...);
                  ...
                  if (<... $PARSED.hostname ...>) ...
              - pattern-inside: |
                  const $PARSED = new URL($CHECKED, ...);
                  ...
                  if (<... $PARSED.host ...>) ...
              - pattern-inside: |
                  const $PARSED = new URL($CHECKED, ...);
                  ...
                  if (<... $PARSED.origin ...>) ...
          - pattern-not-inside: |
              const $PARSED = new URL($CHECKED, ...);
              ...
              if (<... $PARSED.hostname === 'localhost' ...>) ...
          - focus-metavariable: $CHECKED
    by-side-effect: true

  # A value that can only end up in a query string, or that was vetted by name.
  url-encoded: &url-encoded
    pattern-either:
      - pattern: encodeURIComponent(...)
      - pattern: new URLSearchParams(...)
      - pattern: querystring.stringify(...)
      - patterns:
          - pattern-either:
              - pattern: $URL.searchParams.set($KEY, $VALUE)
              - pattern: $URL.searchParams.append($KEY, $VALUE)
          - focus-metavariable: $VALUE
      - patterns:
          - pattern: $VET(...)
          - metavariable-regex:
              metavariable: $VET
              regex: ([\w.]*\.)?(get|to)?([sS]afe|[sS]anitize|[vV]alidated)\w*$

  predictable-random: &predictable-random
    pattern-either:
      - pattern: Math.random()
      - pattern: $CRYPTO.pseudoRandomBytes(...)

  # Code whose names show that it makes a credential.
  security-context: &security-context
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern-inside: function $LABEL(...) { ... }
              - pattern-inside: $LABEL = $ASSIGNED
              - pattern-inside: $LABEL($ARGUMENT)
              - pattern-inside: |
                  $DRAWN = <... Math.random() ...>;
                  ...
                  $LABEL = <... $DRAWN ...>;
              - pattern-inside: '({ $LABEL: <... Math.random() ...> })'
          - metavariable-regex:
              metavariable: $LABEL
              regex: (?i).*(token|secret|passw|passcode|nonce|salt|otp(?![a-z]*ut)|session_?(id|key)|api_?key|csrf|xsrf|remember_?me|captcha|(verif[a-z]*|reset|auth|activation|confirm[a-z]*|security|sms|invite|access)_?(code|key)|(generate|create|encryption|private|aes)_?(key|pin|iv)(?-i:(?![a-z])))
      - pattern-inside: $RESPONSE.cookie(...)

  # Code whose names show that a digest only identifies content.
  checksum-context: &checksum-context
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern-inside: function $LABEL(...) { ... }
              - pattern-inside: $LABEL = $ASSIGNED
              - pattern-inside: class $LABEL { ... }
          - metavariable-regex:
              metavariable: $LABEL
              regex: (?i).*(checksum|etag|cache|hash_?(file|content)|unique_?key|gravatar|avatar|fingerprint|thumbprint|dedup|content_?(md5|hash)|file_?(hash|md5|name)|websocket|shard|bucket|colou?r|uuid|integrity|revision)
          - metavariable-regex:
              metavariable: $LABEL
              regex: (?is)(?!.*(passw|secret|token(?!_?bucket)))
      - patterns:
          - pattern-inside: $TARGET.$SETTER($LABEL, ...)
          - metavariable-regex:
              metavariable: $LABEL
              regex: '[''"](ETag|Content-MD5)'
      - patterns:
          - pattern-inside: |
              $CONTENT = $LOADED;
              ...
          - metavariable-regex:
              metavariable: $LOADED
              regex: (await )?[\w.]*(readFile|createReadStream)
      - patterns:
          - pattern-inside: $HASH.update($CONTENT)
          - metavariable-regex:
              metavariable: $CONTENT
              regex: (?i)(?!.*(passw|secret|token)).*(file|mtime)
      - patterns:
          - pattern-inside: |
              $DIGEST = $HASH.digest(...);
              ...
              $LABEL.$USE(..., <... $DIGEST ...>, ...);
          - metavariable-regex:
              metavariable: $LABEL
              regex: (?i).*(checksum|etag|cache|hash_?(file|content)|unique_?key|gravatar|avatar|fingerprint|thumbprint|dedup|content_?(md5|hash)|file_?(hash|md5|name)|websocket|shard|bucket|colou?r|uuid|integrity|revision)

  # A branch that runs only where the operator has asked for no verification.
  opted-out: &opted-out
    patterns:
      - pattern-either:
          - pattern-inside: if ($SETTING) { ... }
          - pattern-inside: '$SETTING ? $CHOSEN : $OTHERWISE'
          - pattern-inside: $SETTING && $CHOSEN
      - metavariable-regex:
          metavariable: $SETTING
          regex: (?is).*(verif|insecure|ignore|skip|trust|self.?signed|unauthorized|unsafe|invalid|validat|strict|check.?cert)
