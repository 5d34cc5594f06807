# Formulas that the rule files of this folder share.
shared:
  # What a client controls: Servlet, Spring MVC and WebFlux, JAX-RS, Micronaut, Vert.x, Javalin and Spark.
  request: &request
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $REQUEST.getParameter(...)
              - pattern: $REQUEST.getParameterValues(...)
              - pattern: $REQUEST.getParameterMap(...)
              - pattern: $REQUEST.getParameterNames(...)
              - pattern: $REQUEST.getHeader(...)
              - pattern: $REQUEST.getHeaders(...)
              - pattern: $REQUEST.getHeaderNames(...)
              - pattern: $REQUEST.getCookies(...)
              - pattern: $REQUEST.getQueryString(...)
              - pattern: $REQUEST.getRequestURI(...)
              - pattern: $REQUEST.getRequestURL(...)
              - pattern: $REQUEST.getPathInfo(...)
              - pattern: $REQUEST.getInputStream(...)
              - pattern: $REQUEST.getReader(...)
              - pattern: $REQUEST.getPart(...)
              - pattern: $REQUEST.getParts(...)
          - metavariable-type:
              metavariable: $REQUEST
              types:
                - HttpServletRequest
                - javax.servlet.http.HttpServletRequest
                - jakarta.servlet.http.HttpServletRequest
                - ServletRequest
                - javax.servlet.ServletRequest
                - jakarta.servlet.ServletRequest
                - HttpServletRequestWrapper
                - MultipartHttpServletRequest
                - WebRequest
                - NativeWebRequest
      - patterns:
          - pattern-either:
              - pattern: $REQUEST.getParameter(...)
              - pattern: $REQUEST.getParameterValues(...)
              - pattern: $REQUEST.getParameterMap(...)
              - pattern: $REQUEST.getParameterNames(...)
              - pattern: $REQUEST.getHeader(...)
              - pattern: $REQUEST.getCookies(...)
              - pattern: $REQUEST.getQueryString(...)
              - pattern: $REQUEST.getPathInfo(...)
              - pattern: $REQUEST.getInputStream(...)
              - pattern: $REQUEST.getReader(...)
              - pattern: $REQUEST.getParam(...)
              - pattern: $REQUEST.queryParams(...)
              - pattern: $REQUEST.params(...)
              - pattern: $REQUEST.body(...)
          - metavariable-regex:
              metavariable: $REQUEST
              regex: (this\.)?(req|request|httpRequest|servletRequest|httpServletRequest|.*\.getRequest\(\)|.*\.request\(\))$
      - patterns:
          - pattern-either:
              - pattern: $REQUEST.queryParam(...)
              - pattern: $REQUEST.queryParams(...)
              - pattern: $REQUEST.pathVariable(...)
              - pattern: $REQUEST.pathVariables(...)
              - pattern: $REQUEST.bodyToMono(...)
              - pattern: $REQUEST.bodyToFlux(...)
              - pattern: $REQUEST.formData(...)
              - pattern: $REQUEST.getQueryParams(...)
              - pattern: $REQUEST.getQueryParameters(...)
              - pattern: $REQUEST.getPathParameters(...)
              - pattern: $REQUEST.getRequestHeader(...)
              - pattern: $REQUEST.getHeaderString(...)
          - metavariable-type:
              metavariable: $REQUEST
              types:
                - ServerRequest
                - ServerHttpRequest
                - UriInfo
                - HttpHeaders
                - ContainerRequestContext
      - patterns:
          - pattern-either:
              - pattern: $CONTEXT.queryParam(...)
              - pattern: $CONTEXT.pathParam(...)
              - pattern: $CONTEXT.formParam(...)
              - pattern: $CONTEXT.getBodyAsString(...)
          - metavariable-type:
              metavariable: $CONTEXT
              types: [Context, javax.naming.Context, RoutingContext]
      - pattern: $EXCHANGE.getRequest().getQueryParams()
      - pattern: $UPLOAD.getOriginalFilename()
      - pattern: $UPLOAD.getSubmittedFileName()
      - pattern: $CONTEXT.getRequestParameterMap()
      - patterns:
          - pattern-either:
              - pattern: $RETURN $METHOD(..., @RequestParam(...) $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., @PathVariable(...) $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., @RequestHeader(...) $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., @RequestBody(...) $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., @RequestPart(...) $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., @CookieValue(...) $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., @ModelAttribute(...) $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., @MatrixVariable(...) $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., @QueryParam(...) $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., @PathParam(...) $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., @FormParam(...) $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., @HeaderParam(...) $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., @CookieParam(...) $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., @MatrixParam(...) $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., @BeanParam(...) $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., @QueryValue(...) $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., @RestQuery(...) $TYPE $SOURCE, ...) { ... }
              - pattern: $RETURN $METHOD(..., @RestPath(...) $TYPE $SOURCE, ...) { ... }
          - focus-metavariable: $SOURCE
      - patterns:
          - pattern-either:
              - pattern: '@RequestMapping(...) $RETURN $METHOD(..., String $SOURCE, ...) { ... }'
              - pattern: '@GetMapping(...) $RETURN $METHOD(..., String $SOURCE, ...) { ... }'
              - pattern: '@PostMapping(...) $RETURN $METHOD(..., String $SOURCE, ...) { ... }'
              - pattern: '@PutMapping(...) $RETURN $METHOD(..., String $SOURCE, ...) { ... }'
              - pattern: '@DeleteMapping(...) $RETURN $METHOD(..., String $SOURCE, ...) { ... }'
              - pattern: '@PatchMapping(...) $RETURN $METHOD(..., String $SOURCE, ...) { ... }'
          - pattern-not: $RETURN $METHOD(..., @AuthenticationPrincipal(...) String $SOURCE, ...) { ... }
          - pattern-not: $RETURN $METHOD(..., @SessionAttribute(...) String $SOURCE, ...) { ... }
          - pattern-not: $RETURN $METHOD(..., @RequestAttribute(...) String $SOURCE, ...) { ... }
          - pattern-not: $RETURN $METHOD(..., @Value(...) String $SOURCE, ...) { ... }
          - pattern-not: $RETURN $METHOD(..., @CurrentUser(...) String $SOURCE, ...) { ... }
          - pattern-not: $RETURN $METHOD(..., @CurrentUsername(...) String $SOURCE, ...) { ... }
          - focus-metavariable: $SOURCE
      - patterns:
          - pattern-either:
              - pattern: '@RequestMapping(...) $RETURN $METHOD(..., $TYPE $SOURCE, ...) { ... }'
              - pattern: '@GetMapping(...) $RETURN $METHOD(..., $TYPE $SOURCE, ...) { ... }'
              - pattern: '@PostMapping(...) $RETURN $METHOD(..., $TYPE $SOURCE, ...) { ... }'
              - pattern: '@PutMapping(...) $RETURN $METHOD(..., $TYPE $SOURCE, ...) { ... }'
              - pattern: '@DeleteMapping(...) $RETURN $METHOD(..., $TYPE $SOURCE, ...) { ... }'
              - pattern: '@PatchMapping(...) $RETURN $METHOD(..., $TYPE $SOURCE, ...) { ... }'
          - metavariable-regex:
              metavariable: $TYPE
              regex: (?!Http|Server|Web|Native|Servlet|Page)\w*(Form|Dto|DTO|Request|Params?|Command|Query|Input|VO)$
          - focus-metavariable: $SOURCE
      - patterns:
          - pattern-either:
              - pattern: '@POST $RETURN $METHOD(..., String $SOURCE, ...) { ... }'
              - pattern: '@POST $RETURN $METHOD(..., InputStream $SOURCE, ...) { ... }'
              - pattern: '@PUT $RETURN $METHOD(..., String $SOURCE, ...) { ... }'
              - pattern: '@PUT $RETURN $METHOD(..., InputStream $SOURCE, ...) { ... }'
          - focus-metavariable: $SOURCE

  # Results that cannot carry an attacker's text, whatever went in.
  harmless: &harmless
    pattern-either:
      - pattern: Integer.parseInt(...)
      - pattern: Integer.valueOf(...)
      - pattern: Long.parseLong(...)
      - pattern: Long.valueOf(...)
      - pattern: Double.parseDouble(...)
      - pattern: Boolean.parseBoolean(...)
      - pattern: UUID.fromString(...)
      - pattern: LocalDate.parse(...)
      - pattern: DigestUtils.$DIGEST(...)

  # A record that was only looked up by request data is not itself request data.
  stored: &stored
    patterns:
      - pattern: $REPOSITORY.$LOOKUP(...)
      - metavariable-regex:
          metavariable: $REPOSITORY
          regex: (?![A-Z])[\w.]*(?i:repository|repo|dao|manager|registry)$
      - metavariable-regex:
          metavariable: $LOOKUP
          regex: (find|get|count|exists)
    exact: true

  # A value that can only end up in a query string, or that was vetted by name.
  url-encoded: &url-encoded
    pattern-either:
      - pattern: URLEncoder.encode(...)
      - pattern: UriUtils.encode(...)
      - patterns:
          - pattern-either:
              - pattern: $BUILDER.queryParam(..., $VALUE)
              - pattern: $BUILDER.queryParams(..., $VALUE)
              - pattern: $BUILDER.addParameter(..., $VALUE)
              - pattern: $BUILDER.addQueryParameter(..., $VALUE)
          - focus-metavariable: $VALUE
      - patterns:
          - pattern-either:
              - pattern: $VET(...)
              - pattern: $OWNER.$VET(...)
          - metavariable-regex:
              metavariable: $VET
              regex: (get|to)?([sS]afe|[sS]anitize|[vV]alidated)

  safe-path: &safe-path
    pattern-either:
      - pattern: FilenameUtils.getName(...)
      - pattern: FilenameUtils.getBaseName(...)
      - pattern: FilenameUtils.getExtension(...)
      - pattern: StringUtils.getFilename(...)
      - pattern: StringUtils.getFilenameExtension(...)
      - pattern: $PATH.getFileName()
      - pattern: new File(...).getName()
      - pattern: new java.io.File(...).getName()
      - pattern: (File $FILE).getName()
      - pattern: (java.io.File $FILE).getName()

  # A path that was compared with its base folder, or searched for "..".
  contained-path: &contained-path
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern: $CHECKED.getCanonicalPath().startsWith(...)
              - pattern: $CHECKED.normalize().startsWith(...)
              - pattern: $CHECKED.toRealPath().startsWith(...)
              - pattern: $CHECKED.getCanonicalFile().toPath().startsWith(...)
              - pattern: $CHECKED.toPath().normalize().startsWith(...)
              - pattern: $CHECKED.toAbsolutePath().normalize().startsWith(...)
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern: $CHECKED.startsWith(...)
          - pattern-either:
              - pattern-inside: |
                  $CHECKED = $PATH.normalize();
                  ...
              - pattern-inside: |
                  $CHECKED = $PATH.toRealPath();
                  ...
              - pattern-inside: |
                  $CHECKED = $PATH.getCanonicalPath();
                  ...
              - pattern-inside: |
                  $CHECKED = $PATH.normalize().toAbsolutePath();
                  ...
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern: $CHECKED.contains("..")
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern-either:
              - pattern: $CHECK(..., $CHECKED, ...)
              - pattern: $OWNER.$CHECK(..., $CHECKED, ...)
          - metavariable-regex:
              metavariable: $CHECK
              regex: (?i)([\w.]*\.)?_?(check|assert|validate|ensure|verify|is)\w*(traversal|safe_?path|path_?safe|valid_?(path|file_?name)|inside|within|sub_?path|child)
          - focus-metavariable: $CHECKED
      - patterns:
          - pattern: $TYPE $CANONICAL = $CHECKED.getCanonicalPath();
          - pattern-inside: |
              $TYPE $CANONICAL = $CHECKED.getCanonicalPath();
              ...
              if (<... $CANONICAL.startsWith(...) ...>) ...
          - focus-metavariable: $CHECKED
    by-side-effect: true

  file-access: &file-access
    patterns:
      - pattern-either:
          - pattern: new FileInputStream($SINK, ...)
          - pattern: new java.io.FileInputStream($SINK, ...)
          - pattern: new FileOutputStream($SINK, ...)
          - pattern: new java.io.FileOutputStream($SINK, ...)
          - pattern: new FileReader($SINK, ...)
          - pattern: new java.io.FileReader($SINK, ...)
          - pattern: new FileWriter($SINK, ...)
          - pattern: new java.io.FileWriter($SINK, ...)
          - pattern: new RandomAccessFile($SINK, ...)
          - pattern: new java.io.RandomAccessFile($SINK, ...)
          - pattern: new FileSystemResource($SINK, ...)
          - pattern: new PathResource($SINK, ...)
          - pattern: new ClassPathResource($SINK, ...)
          - pattern: new ZipFile($SINK, ...)
          - pattern: new java.util.zip.ZipFile($SINK, ...)
          - pattern: Files.readAllBytes($SINK, ...)
          - pattern: java.nio.file.Files.readAllBytes($SINK, ...)
          - pattern: Files.readString($SINK, ...)
          - pattern: java.nio.file.Files.readString($SINK, ...)
          - pattern: Files.readAllLines($SINK, ...)
          - pattern: java.nio.file.Files.readAllLines($SINK, ...)
          - pattern: Files.lines($SINK, ...)
          - pattern: java.nio.file.Files.lines($SINK, ...)
          - pattern: Files.newInputStream($SINK, ...)
          - pattern: java.nio.file.Files.newInputStream($SINK, ...)
          - pattern: Files.newOutputStream($SINK, ...)
          - pattern: java.nio.file.Files.newOutputStream($SINK, ...)
          - pattern: Files.newBufferedReader($SINK, ...)
          - pattern: java.nio.file.Files.newBufferedReader($SINK, ...)
          - pattern: Files.newBufferedWriter($SINK, ...)
          - pattern: java.nio.file.Files.newBufferedWriter($SINK, ...)
          - pattern: Files.newByteChannel($SINK, ...)
          - pattern: java.nio.file.Files.newByteChannel($SINK, ...)
          - pattern: Files.write($SINK, ...)
          - pattern: java.nio.file.Files.write($SINK, ...)
          - pattern: Files.writeString($SINK, ...)
          - pattern: java.nio.file.Files.writeString($SINK, ...)
          - pattern: Files.delete($SINK, ...)
          - pattern: java.nio.file.Files.delete($SINK, ...)
          - pattern: Files.deleteIfExists($SINK, ...)
          - pattern: java.nio.file.Files.deleteIfExists($SINK, ...)
          - pattern: Files.createFile($SINK, ...)
          - pattern: java.nio.file.Files.createFile($SINK, ...)
          - pattern: Files.createDirectory($SINK, ...)
          - pattern: java.nio.file.Files.createDirectory($SINK, ...)
          - pattern: Files.createDirectories($SINK, ...)
          - pattern: java.nio.file.Files.createDirectories($SINK, ...)
          - pattern: Files.list($SINK, ...)
          - pattern: java.nio.file.Files.list($SINK, ...)
          - pattern: Files.walk($SINK, ...)
          - pattern: java.nio.file.Files.walk($SINK, ...)
          - pattern: Files.move($SINK, ...)
          - pattern: java.nio.file.Files.move($SINK, ...)
          - pattern: Files.copy($FROM, $SINK, ...)
          - pattern: java.nio.file.Files.copy($FROM, $SINK, ...)
          - pattern: Files.move($FROM, $SINK, ...)
          - pattern: java.nio.file.Files.move($FROM, $SINK, ...)
          - pattern: Files.copy((Path $SINK), ...)
          - pattern: java.nio.file.Files.copy((java.nio.file.Path $SINK), ...)
          - pattern: Files.copy($SINK, $RESPONSE.getOutputStream())
          - pattern: java.nio.file.Files.copy($SINK, $RESPONSE.getOutputStream())
          - pattern: FileUtils.readFileToString($SINK, ...)
          - pattern: FileUtils.readFileToByteArray($SINK, ...)
          - pattern: FileUtils.readLines($SINK, ...)
          - pattern: FileUtils.openInputStream($SINK, ...)
          - pattern: FileUtils.openOutputStream($SINK, ...)
          - pattern: FileUtils.writeStringToFile($SINK, ...)
          - pattern: FileUtils.writeByteArrayToFile($SINK, ...)
          - pattern: FileUtils.deleteDirectory($SINK, ...)
          - pattern: FileUtils.deleteQuietly($SINK, ...)
          - pattern: FileUtils.forceDelete($SINK, ...)
          - pattern: FileUtils.copyFile($SINK, ...)
          - pattern: FileUtils.copyInputStreamToFile($FROM, $SINK, ...)
          - pattern: FileUtils.copyFile($FROM, $SINK, ...)
      - focus-metavariable: $SINK

  predictable-random: &predictable-random
    pattern-either:
      - pattern: Math.random()
      - pattern: java.lang.Math.random()
      - pattern: new Random(...).$NEXT(...)
      - pattern: new java.util.Random(...).$NEXT(...)
      - pattern: new SplittableRandom(...).$NEXT(...)
      - pattern: new java.util.SplittableRandom(...).$NEXT(...)
      - pattern: ThreadLocalRandom.current().$NEXT(...)
      - pattern: java.util.concurrent.ThreadLocalRandom.current().$NEXT(...)
      - patterns:
          - pattern: RandomStringUtils.random(...)
          - pattern-not: RandomStringUtils.random(..., new SecureRandom())
          - pattern-not: RandomStringUtils.random(..., (SecureRandom $SECURE))
      - pattern: RandomStringUtils.randomAlphanumeric(...)
      - pattern: RandomStringUtils.randomAlphabetic(...)
      - pattern: RandomStringUtils.randomNumeric(...)
      - pattern: RandomStringUtils.randomAscii(...)
      - pattern: RandomUtils.nextInt(...)
      - pattern: RandomUtils.nextLong(...)
      - pattern: RandomUtils.nextBytes(...)
      - patterns:
          - pattern: $GENERATOR.$NEXT(...)
          - metavariable-type:
              metavariable: $GENERATOR
              types:
                - Random
                - java.util.Random
                - SplittableRandom
                - java.util.SplittableRandom
                - ThreadLocalRandom
                - java.util.concurrent.ThreadLocalRandom
          - metavariable-regex:
              metavariable: $NEXT
              regex: (next|ints|longs)
          - pattern-not-inside: $RETURN $METHOD(..., $TYPE $GENERATOR, ...) { ... }
          - pattern-not-inside: |
              $TYPE $GENERATOR = new SecureRandom(...);
              ...
          - pattern-not-inside: |
              $TYPE $GENERATOR = new java.security.SecureRandom(...);
              ...
          - pattern-not-inside: |
              $TYPE $GENERATOR = SecureRandom.$FACTORY(...);
              ...
          - pattern-not-inside: |
              $TYPE $GENERATOR = java.security.SecureRandom.$FACTORY(...);
              ...
          - pattern-not-inside: |
              class $CLASS {
                ...
                $TYPE $GENERATOR = new SecureRandom(...);
                ...
              }

  # Code whose names, or whose cookies, show that it makes a credential.
  security-context: &security-context
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern-inside: $RETURN $LABEL(...) { ... }
              - pattern-inside: $TYPE $LABEL = $ASSIGNED;
              - pattern-inside: $LABEL = $ASSIGNED;
              - pattern-inside: |
                  $TYPE $DRAWN = $ASSIGNED;
                  ...
                  $OTHER $LABEL = <... $DRAWN ...>;
              - pattern-inside: |
                  $RANDOM.nextBytes($DRAWN);
                  ...
                  $OTHER $LABEL = <... $DRAWN ...>;
          - metavariable-regex:
              metavariable: $LABEL
              regex: (?i).*(token|secret|passw|passcode|nonce|salt|otp(?![a-z]*ut)|session_?(id|key)|api_?key|csrf|xsrf|remember_?me|captcha|(verif[a-z]*|reset|auth|activation|confirm[a-z]*|security|sms|invite|access)_?(code|key)|(generate|create|new|random|encryption|private|aes)_?(key|pin|iv)(?-i:(?![a-z])))
      - patterns:
          - pattern-inside: $RANDOM.nextBytes($LABEL);
          - metavariable-regex:
              metavariable: $LABEL
              regex: (?i)(iv|.*(key|salt|nonce|token|secret))
      - patterns:
          - pattern-inside: $TARGET.$LABEL(...)
          - metavariable-regex:
              metavariable: $LABEL
              regex: (?i).*(token|secret|passw|passcode|nonce|salt|otp(?![a-z]*ut)|session_?(id|key)|api_?key|csrf|xsrf|remember_?me|captcha|(verif[a-z]*|reset|auth|activation|confirm[a-z]*|security|sms|invite|access)_?(code|key)|(generate|create|new|random|encryption|private|aes)_?(key|pin|iv)(?-i:(?![a-z])))
      - pattern-inside: new Cookie(...)
      - pattern-inside: new javax.servlet.http.Cookie(...)
      - pattern-inside: new jakarta.servlet.http.Cookie(...)

  # Code whose names show that a digest only identifies content.
  checksum-context: &checksum-context
    pattern-either:
      - patterns:
          - pattern-either:
              - pattern-inside: $RETURN $LABEL(...) { ... }
              - pattern-inside: $TYPE $LABEL = $ASSIGNED;
              - pattern-inside: class $LABEL { ... }
          - metavariable-regex:
              metavariable: $LABEL
              regex: (?i).*(checksum|etag|cache|hash_?(file|content)|unique_?key|gravatar|avatar|fingerprint|thumbprint|dedup|content_?(md5|hash)|file_?(hash|md5|name)|websocket|shard|bucket|colou?r|uuid)
          - metavariable-regex:
              metavariable: $LABEL
              regex: (?is)(?!.*(passw|secret|token(?!_?bucket)))
      - patterns:
          - pattern-inside: $RETURN $FUNCTION(...) { $...BODY }
          - metavariable-regex:
              metavariable: $...BODY
              regex: (?is)(?!.*(passw|secret|token|sign(ature|ed|ing)?\b)).*(checksum|\betag|cache|gravatar|fingerprint|thumbprint|content.?md5|websocket|bucket|mtime|file_?name|read_?file|new guid)

  # A branch that runs only where the operator has asked for no verification.
  opted-out: &opted-out
    patterns:
      - pattern-inside: if ($SETTING) { ... }
      - metavariable-regex:
          metavariable: $SETTING
          regex: (?is).*(verif|insecure|ignore|skip|trust|self.?signed|unauthorized|unsafe|invalid|validat|strict|check.?cert)
