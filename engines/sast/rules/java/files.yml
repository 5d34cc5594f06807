rules:
  - id: java-path-traversal
    languages: [java]
    severity: HIGH
    message: >-
      Request data becomes part of a file path, so a client can use ../ to reach files outside the intended
      folder.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *safe-path
      - *contained-path
      - *harmless
      - *stored
    pattern-sinks:
      - *file-access
      - patterns:
          - pattern-either:
              - pattern: $SINK.exists(...)
              - pattern: $SINK.delete(...)
              - pattern: $SINK.createNewFile(...)
              - pattern: $SINK.mkdir(...)
              - pattern: $SINK.mkdirs(...)
              - pattern: $SINK.listFiles(...)
              - pattern: $SINK.list(...)
              - pattern: $SINK.renameTo(...)
          - metavariable-type:
              metavariable: $SINK
              types: [File, java.io.File]
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: new File(..., $SINK, ...).exists(...)
              - pattern: new java.io.File(..., $SINK, ...).exists(...)
              - pattern: new File(..., $SINK, ...).delete(...)
              - pattern: new java.io.File(..., $SINK, ...).delete(...)
              - pattern: new File(..., $SINK, ...).createNewFile(...)
              - pattern: new java.io.File(..., $SINK, ...).createNewFile(...)
              - pattern: new File(..., $SINK, ...).mkdir(...)
              - pattern: new java.io.File(..., $SINK, ...).mkdir(...)
              - pattern: new File(..., $SINK, ...).mkdirs(...)
              - pattern: new java.io.File(..., $SINK, ...).mkdirs(...)
              - pattern: new File(..., $SINK, ...).listFiles(...)
              - pattern: new java.io.File(..., $SINK, ...).listFiles(...)
              - pattern: new File(..., $SINK, ...).list(...)
              - pattern: new java.io.File(..., $SINK, ...).list(...)
              - pattern: $UPLOAD.transferTo($SINK)
              - pattern: new UrlResource($SINK)
              - pattern: $CONTEXT.getResourceAsStream($SINK)
              - pattern: new Scanner((File $SINK), ...)
              - pattern: new Scanner((java.io.File $SINK), ...)
              - pattern: new PrintWriter((File $SINK), ...)
              - pattern: new java.io.PrintWriter((java.io.File $SINK), ...)
              - pattern: new PrintStream((File $SINK), ...)
              - pattern: new PrintStream((java.io.File $SINK), ...)
              - pattern: new Scanner(new File(..., $SINK, ...), ...)
              - pattern: new Scanner(new java.io.File(..., $SINK, ...), ...)
              - pattern: new PrintWriter(new File(..., $SINK, ...), ...)
              - pattern: new java.io.PrintWriter(new java.io.File(..., $SINK, ...), ...)
              - pattern: new PrintStream(new File(..., $SINK, ...), ...)
              - pattern: new PrintStream(new java.io.File(..., $SINK, ...), ...)
          - focus-metavariable: $SINK
    metadata:
      title: Path traversal
      cwe: [CWE-22]
      confidence: HIGH
      remediation: >-
        Keep only the file name, or normalize the path and check that it still starts with the base folder.
      examples:
        failing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                new FileInputStream("/srv/files/" + request.getParameter("name"));
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                Files.readAllBytes(Paths.get("/srv/files", input));
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                File file = new File(folder, input);
                file.delete();
              }
            }
          - |
            class Service {
              void store(MultipartFile upload) throws Exception {
                upload.transferTo(new File(folder, upload.getOriginalFilename()));
              }
            }
        passing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                Path path = base.resolve(input);
                checkDirectoryTraversal(base, path);
                Files.readString(path);
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                Files.readAllBytes(pluginManager.getPlugin(input).getPluginPath());
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                Files.readAllBytes(Paths.get("/srv/files", FilenameUtils.getName(input)));
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                Path path = base.resolve(input).normalize();
                if (!path.startsWith(base)) throw new SecurityException();
                Files.readString(path);
              }
            }

  - id: java-zip-slip
    languages: [java]
    severity: HIGH
    message: >-
      An entry's name becomes a file path unchecked, so an archive with ../ in a name can overwrite files
      outside the target folder.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - patterns:
          - pattern: $ENTRY.getName()
          - metavariable-type:
              metavariable: $ENTRY
              types:
                - ZipEntry
                - java.util.zip.ZipEntry
                - JarEntry
                - java.util.jar.JarEntry
                - ArchiveEntry
                - TarArchiveEntry
                - ZipArchiveEntry
    pattern-sanitizers:
      - *safe-path
      - *contained-path
    pattern-sinks:
      - *file-access
    metadata:
      title: Archive entry is written where its name says
      cwe: [CWE-22]
      confidence: HIGH
      remediation: >-
        Normalize the destination and check that it starts with the target folder before writing.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                ZipEntry entry = zip.getNextEntry();
                Files.copy(zip, target.resolve(entry.getName()));
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                ZipEntry entry = zip.getNextEntry();
                Path path = target.resolve(entry.getName()).normalize();
                if (!path.startsWith(target)) throw new IOException("outside");
                Files.copy(zip, path);
              }
            }

  - id: java-world-writable-file
    languages: [java]
    severity: MEDIUM
    message: Any local user can change this file.
    pattern-either:
      - pattern: $FILE.setWritable(true, false)
      - patterns:
          - pattern: PosixFilePermissions.fromString("$MODE")
          - metavariable-regex:
              metavariable: $MODE
              regex: '.{7}w'
    metadata:
      title: File that every user can write
      cwe: [CWE-732]
      confidence: HIGH
      remediation: Give write permission to the owner only.
      examples:
        failing:
          - |
            class Service {
              void run() throws Exception {
                Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxrwxrwx"));
              }
            }
        passing:
          - |
            class Service {
              void run() throws Exception {
                Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-r-----"));
              }
            }
