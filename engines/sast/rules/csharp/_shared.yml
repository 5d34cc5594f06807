# Formulas that the rule files of this folder share.
shared:
  # What a client controls: ASP.NET Core MVC, Razor Pages, minimal APIs, MVC 5 and Web Forms.
  request: &request
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $REQUEST.Query
              - pattern: $REQUEST.QueryString
              - pattern: $REQUEST.Form
              - pattern: $REQUEST.Headers
              - pattern: $REQUEST.Cookies
              - pattern: $REQUEST.Params
              - pattern: $REQUEST.Body
              - pattern: $REQUEST.InputStream
              - pattern: $REQUEST.RouteValues
              - pattern: $REQUEST.Files
              - pattern: $REQUEST.RawUrl
              - pattern: $REQUEST.UserAgent
              - pattern: $REQUEST.Path
              - pattern: $REQUEST.Unvalidated
          - metavariable-regex:
              metavariable: $REQUEST
              regex: (.*\.)?Request$
      - pattern: (HttpRequest $REQUEST).Query
      - pattern: (HttpRequest $REQUEST).Form
      - pattern: (HttpRequest $REQUEST).Headers
      - pattern: (HttpRequest $REQUEST).Cookies
      - pattern: (HttpRequest $REQUEST).Body
      - pattern: (HttpRequest $REQUEST).RouteValues
      - pattern: request.Query
      - pattern: request.QueryString
      - pattern: request.Form
      - pattern: request.Cookies
      - pattern: request.Body
      - pattern: request.RouteValues
      - pattern: req.Query
      - pattern: req.QueryString
      - pattern: req.Form
      - pattern: req.Cookies
      - pattern: req.Body
      - pattern: req.RouteValues
      - pattern: Request[...]
      - patterns:
          - pattern-either:
              - pattern: $RETURN $METHOD(..., [FromQuery(...)] $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., [FromRoute(...)] $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., [FromBody(...)] $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., [FromForm(...)] $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., [FromHeader(...)] $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., [FromUri(...)] $TYPE $SOURCE, ...) { ... }
          - metavariable-regex:
              metavariable: $TYPE
              regex: (?s)(?!(int|long|short|uint|ulong|bool|double|float|decimal|Guid|DateTime\w*|CancellationToken|Http\w+|I[A-Z](?!ormFile)\w+|\w*(Context|Db|Service|Manager|Client|Connection|Repository|Generator|Factory|Provider))\b)
          - pattern-not: $RETURN $METHOD(..., [RegularExpression(...)] $TYPE $SOURCE, ...) { ... }
          - focus-metavariable: $SOURCE
      - patterns:
          - pattern: public $RETURN $METHOD(..., $TYPE $SOURCE, ...) { ... }
          - pattern-not: static $RETURN $METHOD(...) { ... }
          - pattern-not: '[NonAction] $RETURN $METHOD(...) { ... }'
          - pattern-inside: class $CONTROLLER { ... }
          - metavariable-regex:
              metavariable: $CONTROLLER
              regex: '\w+Controller$'
          - metavariable-regex:
              metavariable: $TYPE
              regex: (?s)(?!(int|long|short|uint|ulong|bool|double|float|decimal|Guid|DateTime\w*|CancellationToken|Http\w+|I[A-Z](?!ormFile)\w+|\w*(Context|Db|Service|Manager|Client|Connection|Repository|Generator|Factory|Provider))\b)
          - pattern-not: $RETURN $METHOD(..., [RegularExpression(...)] $TYPE $SOURCE, ...) { ... }
          - focus-metavariable: $SOURCE
      - patterns:
          - pattern-either:
              - pattern: '[HttpGet(...)] $RETURN $METHOD(..., $TYPE $SOURCE, ...) { ... }'
              - pattern: '[HttpPost(...)] $RETURN $METHOD(..., $TYPE $SOURCE, ...) { ... }'
              - pattern: '[HttpPut(...)] $RETURN $METHOD(..., $TYPE $SOURCE, ...) { ... }'
              - pattern: '[HttpPatch(...)] $RETURN $METHOD(..., $TYPE $SOURCE, ...) { ... }'
              - pattern: '[HttpDelete(...)] $RETURN $METHOD(..., $TYPE $SOURCE, ...) { ... }'
          - metavariable-regex:
              metavariable: $TYPE
              regex: (?s)(?!(int|long|short|uint|ulong|bool|double|float|decimal|Guid|DateTime\w*|CancellationToken|Http\w+|I[A-Z](?!ormFile)\w+|\w*(Context|Db|Service|Manager|Client|Connection|Repository|Generator|Factory|Provider))\b)
          - pattern-not: $RETURN $METHOD(..., [RegularExpression(...)] $TYPE $SOURCE, ...) { ... }
          - focus-metavariable: $SOURCE
      - patterns:
          - pattern: public $RETURN $METHOD(..., string $SOURCE, ...) { ... }
          - metavariable-regex:
              metavariable: $METHOD
              regex: On(Get|Post|Put|Delete)
          - focus-metavariable: $SOURCE
      - patterns:
          - pattern: (..., string $SOURCE, ...) => $BODY
          - pattern-either:
              - pattern-inside: $APP.MapGet(...)
              - pattern-inside: $APP.MapPost(...)
              - pattern-inside: $APP.MapPut(...)
              - pattern-inside: $APP.MapPatch(...)
              - pattern-inside: $APP.MapDelete(...)
          - focus-metavariable: $SOURCE
      - patterns:
          - pattern: (..., $TYPE $SOURCE, ...) => $BODY
          - pattern-either:
              - pattern-inside: $APP.MapPost(...)
              - pattern-inside: $APP.MapPut(...)
              - pattern-inside: $APP.MapPatch(...)
          - metavariable-regex:
              metavariable: $TYPE
              regex: (?!Http)\w*(Dto|DTO|Request|Input|Form|Payload|Command)$
          - focus-metavariable: $SOURCE
      - patterns:
          - pattern: $INPUT.Text
          - metavariable-regex:
              metavariable: $INPUT
              regex: (?i)(txt|tb|textbox)\w*$|\w+textbox$
          - pattern-either:
              - pattern-inside: 'class $PAGE : Page { ... }'
              - pattern-inside: 'class $PAGE : System.Web.UI.Page { ... }'
      - patterns:
          - pattern: (IFormFile $UPLOAD).FileName
          - pattern-not-inside: private $RETURN $METHOD(...) { ... }

  # Administrators choose paths by design, and an id only selects a record.
  not-a-path-risk: &not-a-path-risk
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: '[Authorize($RIGHTS)] $RESULT $ACTION(...) { ... }'
              - pattern: '[Authorize($RIGHTS)] class $OWNER { ... }'
              - pattern: '[Authorize(Policy = $RIGHTS)] $RESULT $ACTION(...) { ... }'
              - pattern: '[Authorize(Roles = $RIGHTS)] $RESULT $ACTION(...) { ... }'
              - pattern: '[Authorize(Policy = $RIGHTS)] class $OWNER { ... }'
              - pattern: '[Authorize(Roles = $RIGHTS)] class $OWNER { ... }'
          - metavariable-regex:
              metavariable: $RIGHTS
              regex: '.*(Admin|Elevat|ServerSettings|Super[Uu]ser)'
      - patterns:
          - pattern: $RESULT $ACTION(..., string $LABEL, ...) { ... }
          - metavariable-regex:
              metavariable: $LABEL
              regex: '\w+Id$'
          - focus-metavariable: $LABEL

  # Results that cannot carry an attacker's text, whatever went in.
  harmless: &harmless
    pattern-either:
      - pattern: int.Parse(...)
      - pattern: long.Parse(...)
      - pattern: double.Parse(...)
      - pattern: decimal.Parse(...)
      - pattern: bool.Parse(...)
      - pattern: Int32.Parse(...)
      - pattern: Int64.Parse(...)
      - pattern: Guid.Parse(...)
      - pattern: DateTime.Parse(...)
      - pattern: $RECORD.Id
      - pattern: Convert.ToInt32(...)
      - pattern: Convert.ToInt64(...)
      - pattern: Convert.ToBoolean(...)
      - pattern: Convert.ToDecimal(...)
      - pattern: Convert.ToHexString(...)

  # A record that was only looked up by request data is not itself request data.
  stored: &stored
    patterns:
      - pattern: $STORE.$LOOKUP(...)
      - metavariable-regex:
          metavariable: $STORE
          regex: (?i)[\w.]*(repository|manager|context\.\w+|db\.\w+)$
      - metavariable-regex:
          metavariable: $LOOKUP
          regex: (Find|Get|First|Single)
    exact: true

  safe-path: &safe-path
    pattern-either:
      - pattern: new FileInfo(...).Name
      - pattern: System.IO.Path.GetFileName(...)
      - pattern: System.IO.Path.GetFileNameWithoutExtension(...)
      - pattern: System.IO.Path.GetExtension(...)
      - pattern: Path.GetFileName(...)
      - pattern: Path.GetFileNameWithoutExtension(...)
      - pattern: Path.GetExtension(...)
      - pattern: $NAME.Replace(".", ...)
      - patterns:
          - pattern: $CLEAN(...)
          - metavariable-regex:
              metavariable: $CLEAN
              regex: (?i)[\w.]*(valid|safe|sanitize|clean)\w*(file_?name|path)$

  # A path that was compared with its base folder, or searched for "..".
  contained-path: &contained-path
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $CHECKED.StartsWith(...)
              - pattern: Path.GetFullPath($CHECKED).StartsWith(...)
              - pattern: $CHECKED.Contains("..", ...)
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern: $CHECK(..., $CHECKED, ...)
          - metavariable-regex:
              metavariable: $CHECK
              regex: (?i)([\w.]*\.)?_?(check|assert|validate|ensure|verify|is)\w*(traversal|safe_?path|path_?safe|valid_?(path|file_?name)|inside|within|sub_?path|child)
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern: $CHECKED.IndexOfAny(Path.GetInvalidFileNameChars())
          - focus-metavariable: $CHECKED
    by-side-effect: true

  file-access: &file-access
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: System.IO.File.ReadAllText($SINK, ...)
              - pattern: System.IO.File.ReadAllTextAsync($SINK, ...)
              - pattern: System.IO.File.ReadAllBytes($SINK, ...)
              - pattern: System.IO.File.ReadAllBytesAsync($SINK, ...)
              - pattern: System.IO.File.ReadAllLines($SINK, ...)
              - pattern: System.IO.File.ReadLines($SINK, ...)
              - pattern: System.IO.File.WriteAllText($SINK, ...)
              - pattern: System.IO.File.WriteAllTextAsync($SINK, ...)
              - pattern: System.IO.File.WriteAllBytes($SINK, ...)
              - pattern: System.IO.File.WriteAllBytesAsync($SINK, ...)
              - pattern: System.IO.File.AppendAllText($SINK, ...)
              - pattern: System.IO.File.Open($SINK, ...)
              - pattern: System.IO.File.OpenRead($SINK, ...)
              - pattern: System.IO.File.OpenWrite($SINK, ...)
              - pattern: System.IO.File.OpenText($SINK, ...)
              - pattern: System.IO.File.Create($SINK, ...)
              - pattern: System.IO.File.Delete($SINK, ...)
              - pattern: File.ReadAllText($SINK, ...)
              - pattern: File.ReadAllTextAsync($SINK, ...)
              - pattern: File.ReadAllBytes($SINK, ...)
              - pattern: File.ReadAllBytesAsync($SINK, ...)
              - pattern: File.ReadAllLines($SINK, ...)
              - pattern: File.ReadLines($SINK, ...)
              - pattern: File.WriteAllText($SINK, ...)
              - pattern: File.WriteAllTextAsync($SINK, ...)
              - pattern: File.WriteAllBytes($SINK, ...)
              - pattern: File.WriteAllBytesAsync($SINK, ...)
              - pattern: File.AppendAllText($SINK, ...)
              - pattern: File.Open($SINK, ...)
              - pattern: File.OpenRead($SINK, ...)
              - pattern: File.OpenWrite($SINK, ...)
              - pattern: File.OpenText($SINK, ...)
              - pattern: File.Create($SINK, ...)
              - pattern: File.Delete($SINK, ...)
              - pattern: System.IO.File.Copy(..., $SINK, ...)
              - pattern: System.IO.File.Move(..., $SINK, ...)
              - pattern: File.Copy(..., $SINK, ...)
              - pattern: File.Move(..., $SINK, ...)
              - pattern: Directory.Delete($SINK, ...)
              - pattern: Directory.GetFiles($SINK, ...)
              - pattern: Directory.EnumerateFiles($SINK, ...)
              - pattern: Directory.CreateDirectory($SINK, ...)
              - pattern: new FileStream($SINK, ...)
              - pattern: new System.IO.FileStream($SINK, ...)
          # The write that follows is the finding.
          - pattern-not-inside: Directory.CreateDirectory(Path.GetDirectoryName(...))
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: new StreamReader($SINK, ...)
              - pattern: new StreamWriter($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?is)(?!.*(stream|body|response)).*("|path|name|file)
          - focus-metavariable: $SINK

  # A URL that passed a check of its host.
  url-check: &url-check
    pattern-either:
      - patterns:
          - pattern: $CHECK($CHECKED)
          - metavariable-regex:
              metavariable: $CHECK
              regex: ([\w.]*\.)?((Is|Validate|Check|Ensure)\w*(Safe|Allowed|Local|Trusted|Redirect|Return|Relative|Public)|GetAuthorizationContext)
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern-either:
              - pattern: $ALLOWED.Contains($CHECKED.Host)
              - pattern: $CHECKED.Host == $EXPECTED
              - pattern: $CHECKED.Host != $EXPECTED
          - focus-metavariable: $CHECKED
    by-side-effect: true

  predictable-random: &predictable-random
    pattern-either:
      - pattern: new Random(...).Next(...)
      - pattern: new Random(...).NextDouble(...)
      - pattern: new Random(...).NextBytes(...)
      - pattern: new Random(...).NextInt64(...)
      - pattern: new System.Random(...).Next(...)
      - pattern: new System.Random(...).NextDouble(...)
      - pattern: new System.Random(...).NextBytes(...)
      - pattern: new System.Random(...).NextInt64(...)
      - pattern: Random.Shared.Next(...)
      - pattern: Random.Shared.NextDouble(...)
      - pattern: Random.Shared.NextBytes(...)
      - pattern: Random.Shared.NextInt64(...)
      - pattern: (Random $GENERATOR).Next(...)
      - pattern: (Random $GENERATOR).NextDouble(...)
      - pattern: (Random $GENERATOR).NextBytes(...)
      - pattern: (Random $GENERATOR).NextInt64(...)
      - patterns:
          - pattern-either:
              - pattern: $GENERATOR.Next(...)
              - pattern: $GENERATOR.NextDouble(...)
              - pattern: $GENERATOR.NextBytes(...)
              - pattern: $GENERATOR.NextInt64(...)
          - pattern-inside: |
              var $GENERATOR = new Random(...);
              ...

  # Code whose names show that it makes a credential.
  security-context: &security-context
    patterns:
      - pattern-either:
          - pattern-inside: $RETURN $LABEL(...) { ... }
          - pattern-inside: var $LABEL = $ASSIGNED;
          - pattern-inside: $LABEL = $ASSIGNED
          - pattern-inside: $RANDOM.NextBytes($LABEL)
      - metavariable-regex:
          metavariable: $LABEL
          regex: (?i).*(token(?!iz)|secret|passw|passcode|nonce|salt|otp(?![a-z]*ut)|session_?(id|key)|api_?key|csrf|xsrf|remember_?me|captcha|(verif[a-z]*|reset|auth|activation|confirm[a-z]*|security|sms|invite|access)_?(code|key)|(generate|create|encryption|private|aes)_?(key|pin|iv)(?-i:(?![a-z])))

  # Code whose names show that a digest only identifies content.
  checksum-context: &checksum-context
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern-inside: $RETURN $LABEL(...) { ... }
              - pattern-inside: var $LABEL = $ASSIGNED;
              - pattern-inside: class $LABEL { ... }
          - metavariable-regex:
              metavariable: $LABEL
              regex: (?i).*(checksum|etag|cache|hash_?(file|content)|unique_?key|gravatar|avatar|fingerprint|thumbprint|dedup|content_?(md5|hash)|file_?(hash|md5|name)|websocket|shard|bucket|colou?r|uuid|guid)
          - metavariable-regex:
              metavariable: $LABEL
              regex: (?is)(?!.*(passw|secret|token(?!_?bucket)))
      - pattern-inside: new Guid(...)
      - patterns:
          - pattern-either:
              - pattern-inside: $TARGET.$SETTER($LABEL, ...)
              - pattern-inside: $LABEL = $ASSIGNED
          - metavariable-regex:
              metavariable: $LABEL
              regex: (?i).*(checksum|etag|cache|hash_?(file|content)|unique_?key|gravatar|avatar|fingerprint|thumbprint|dedup|content_?(md5|hash)|file_?(hash|md5|name)|websocket|shard|bucket|colou?r|uuid|guid)

  # A branch that runs only where the operator has asked for no verification.
  opted-out: &opted-out
    patterns:
      - pattern-inside: if ($SETTING) { ... }
      - metavariable-regex:
          metavariable: $SETTING
          regex: (?is).*(verif|insecure|ignore|skip|trust|self.?signed|unauthorized|unsafe|invalid|validat|strict|check.?cert|disable.*cert)
