rules:
  - id: go-path-traversal
    languages: [go]
    severity: HIGH
    message: >-
      Request data is part of a file's path, so ../ lets a client read, write or delete files outside the
      intended folder.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
      - *bound-request
    pattern-sanitizers:
      - *safe-path
      - *contained-path
      - patterns:
          - pattern: $UPLOAD.Filename
          - pattern-either:
              - pattern-inside: |
                  $FILE, $UPLOAD, $ERROR := $REQUEST.FormFile(...)
                  ...
              - pattern-inside: |
                  $UPLOAD, $ERROR := $REQUEST.FormFile(...)
                  ...
              - pattern-inside: |
                  for $INDEX, $UPLOAD := range $FILES {
                    ...
                  }
      - *harmless
      - *stored
    pattern-sinks:
      - *file-access
      - patterns:
          - pattern-either:
              - pattern: '($CONTEXT : *gin.Context).File($SINK, ...)'
              - pattern: '($CONTEXT : *gin.Context).FileAttachment($SINK, ...)'
              - pattern: '($CONTEXT : *gin.Context).Attachment($SINK, ...)'
              - pattern: '($CONTEXT : *gin.Context).Inline($SINK, ...)'
              - pattern: '($CONTEXT : echo.Context).File($SINK, ...)'
              - pattern: '($CONTEXT : echo.Context).FileAttachment($SINK, ...)'
              - pattern: '($CONTEXT : echo.Context).Attachment($SINK, ...)'
              - pattern: '($CONTEXT : echo.Context).Inline($SINK, ...)'
              - pattern: '($CONTEXT : *fiber.Ctx).SendFile($SINK, ...)'
              - pattern: '($CONTEXT : *fiber.Ctx).Download($SINK, ...)'
              - pattern: '($CONTEXT : fiber.Ctx).SendFile($SINK, ...)'
              - pattern: '($CONTEXT : fiber.Ctx).Download($SINK, ...)'
              - pattern: $CONTEXT.SaveUploadedFile($UPLOAD, $SINK)
              - pattern: $CONTEXT.SaveFile($UPLOAD, $SINK)
              - pattern: template.ParseFiles(..., $SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern: http.ServeFile($WRITER, $REQUEST, $SINK)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!.*URL\.Path)
          - focus-metavariable: $SINK
    metadata:
      title: Path traversal
      cwe: [CWE-22]
      confidence: HIGH
      remediation: >-
        Open files through os.Root, or check filepath.IsLocal first. filepath.Join and filepath.Clean do not
        keep a path inside a folder.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              os.ReadFile(filepath.Join("/srv/files", r.URL.Query().Get("name")))
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              http.ServeFile(w, r, "uploads/"+r.FormValue("name"))
            }
          - |
            package app

            func handle(c *gin.Context) {
              c.File("./reports/" + c.Query("name"))
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              os.Remove(filepath.Clean(r.FormValue("name")))
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              spool, err := os.CreateTemp("", "upload")
              io.Copy(spool, r.Body)
              os.Remove(spool.Name())
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              os.ReadFile(filepath.Join("/srv/files", filepath.Base(r.FormValue("name"))))
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              name := r.FormValue("name")
              if !filepath.IsLocal(name) {
                return
              }
              os.Open(filepath.Join("/srv/files", name))
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              _, upload, _ := r.FormFile("file")
              os.Create(filepath.Join("uploads", upload.Filename))
            }

  - id: go-zip-slip
    languages: [go]
    severity: HIGH
    message: >-
      The name of an archive entry is used as a path, so an entry named ../x overwrites files outside the
      target folder.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - pattern-either:
          - pattern: '($ENTRY : *zip.File).Name'
          - pattern: '($ENTRY : *tar.Header).Name'
      - patterns:
          - pattern: $ENTRY.Name
          - pattern-either:
              - pattern-inside: |
                  for $INDEX, $ENTRY := range $ARCHIVE.File {
                    ...
                  }
              - pattern-inside: |
                  $ENTRY, $ERROR := $ARCHIVE.Next()
                  ...
          - pattern-either:
              - pattern-inside: |
                  import "archive/zip"
                  ...
              - pattern-inside: |
                  import "archive/tar"
                  ...
    pattern-sanitizers:
      - *safe-path
      - *contained-path
      - patterns:
          - pattern: $ENTRY.Name
          - pattern-either:
              - pattern-inside: |
                  if <... strings.Contains($ENTRY.Name, ...) ...> {
                    ...
                  }
                  ...
              - pattern-inside: |
                  if <... filepath.IsLocal($ENTRY.Name) ...> {
                    ...
                  }
                  ...
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: os.Create($SINK, ...)
              - pattern: os.OpenFile($SINK, ...)
              - pattern: os.WriteFile($SINK, ...)
              - pattern: ioutil.WriteFile($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Archive entry is written outside its folder
      cwe: [CWE-22]
      confidence: HIGH
      remediation: Check each name with filepath.IsLocal, or create files through os.Root.
      examples:
        failing:
          - |
            package app

            import "archive/zip"

            func run() {
              for _, entry := range archive.File {
                os.Create(filepath.Join(target, entry.Name))
              }
            }
          - |
            package app

            import "archive/tar"

            func run() {
              header, err := archive.Next()
              os.OpenFile(filepath.Join(target, header.Name), os.O_CREATE, 0o600)
            }
        passing:
          - |
            package app

            import "archive/zip"

            func run() {
              for _, entry := range archive.File {
                name := filepath.Join(target, entry.Name)
                if !strings.HasPrefix(name, target+"/") {
                  continue
                }
                os.Create(name)
              }
            }

  - id: go-decompression-bomb
    languages: [go]
    severity: MEDIUM
    message: >-
      Compressed request data is read to its end, so a few kilobytes can fill the server's memory or disk.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
      - *bound-request
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: io.ReadAll($SINK)
              - pattern: ioutil.ReadAll($SINK)
              - pattern: io.Copy($TARGET, $SINK)
          - pattern-either:
              - pattern-inside: |
                  $SINK, $ERROR := gzip.NewReader(...)
                  ...
              - pattern-inside: |
                  $SINK, $ERROR := zlib.NewReader(...)
                  ...
              - pattern-inside: |
                  $SINK, $ERROR := zstd.NewReader(...)
                  ...
          - focus-metavariable: $SINK
    metadata:
      title: Request body is decompressed without a limit
      cwe: [CWE-409]
      confidence: MEDIUM
      remediation: Wrap the decompressing reader in io.LimitReader.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              reader, err := gzip.NewReader(r.Body)
              io.ReadAll(reader)
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              reader, err := gzip.NewReader(r.Body)
              io.ReadAll(io.LimitReader(reader, 1<<20))
            }

  - id: go-world-writable-file
    languages: [go]
    severity: MEDIUM
    message: Chmod ignores the umask, so every user of the machine can change this file.
    patterns:
      - pattern-either:
          - pattern: os.Chmod($PATH, $MODE)
          - pattern: $FILE.Chmod($MODE)
      - metavariable-regex:
          metavariable: $MODE
          regex: (0o?[0-7][0-7][2367]|(os|fs)\.ModePerm)$
    metadata:
      title: File that every user can write
      cwe: [CWE-732]
      confidence: HIGH
      remediation: Use 0o600 or 0o644 for files, and 0o700 or 0o755 for folders.
      examples:
        failing:
          - |
            package app

            func run() {
              os.Chmod(path, 0777)
            }
        passing:
          - |
            package app

            func run() {
              os.Chmod(path, 0o644)
            }

  - id: go-predictable-temporary-file
    languages: [go]
    severity: LOW
    message: >-
      Another user can put a link at this name in the shared temporary folder and redirect the write.
    pattern-either:
      - pattern: os.Create("=~/^.(var.)?tmp.[^.]/", ...)
      - pattern: os.WriteFile("=~/^.(var.)?tmp.[^.]/", ...)
      - pattern: ioutil.WriteFile("=~/^.(var.)?tmp.[^.]/", ...)
    metadata:
      title: Temporary file with a fixed name
      cwe: [CWE-377]
      confidence: LOW
      remediation: Use os.CreateTemp.
      examples:
        failing:
          - |
            package app

            func run() {
              os.WriteFile("/tmp/report.csv", data, 0o600)
            }
        passing:
          - |
            package app

            func run() {
              os.CreateTemp("", "report-*.csv")
            }
