rules:
  - id: rust-path-traversal
    languages: [rust]
    severity: HIGH
    message: >-
      Request data is part of a file's path, so ../ or an absolute path lets a client read, write or delete
      files outside the intended folder.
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
      - patterns:
          - pattern-either:
              - pattern: fs::read($SINK, ...)
              - pattern: fs::read_to_string($SINK, ...)
              - pattern: fs::write($SINK, ...)
              - pattern: fs::remove_file($SINK, ...)
              - pattern: fs::remove_dir_all($SINK, ...)
              - pattern: fs::create_dir_all($SINK, ...)
              - pattern: fs::read_dir($SINK, ...)
              - pattern: fs::copy($SINK, ...)
              - pattern: fs::rename($SINK, ...)
              - pattern: std::fs::read($SINK, ...)
              - pattern: std::fs::read_to_string($SINK, ...)
              - pattern: std::fs::write($SINK, ...)
              - pattern: std::fs::remove_file($SINK, ...)
              - pattern: std::fs::remove_dir_all($SINK, ...)
              - pattern: std::fs::create_dir_all($SINK, ...)
              - pattern: std::fs::read_dir($SINK, ...)
              - pattern: std::fs::copy($SINK, ...)
              - pattern: std::fs::rename($SINK, ...)
              - pattern: tokio::fs::read($SINK, ...)
              - pattern: tokio::fs::read_to_string($SINK, ...)
              - pattern: tokio::fs::write($SINK, ...)
              - pattern: tokio::fs::remove_file($SINK, ...)
              - pattern: tokio::fs::remove_dir_all($SINK, ...)
              - pattern: tokio::fs::create_dir_all($SINK, ...)
              - pattern: tokio::fs::read_dir($SINK, ...)
              - pattern: tokio::fs::copy($SINK, ...)
              - pattern: tokio::fs::rename($SINK, ...)
              - pattern: fs::copy($FROM, $SINK)
              - pattern: fs::rename($FROM, $SINK)
              - pattern: std::fs::copy($FROM, $SINK)
              - pattern: std::fs::rename($FROM, $SINK)
              - pattern: tokio::fs::copy($FROM, $SINK)
              - pattern: tokio::fs::rename($FROM, $SINK)
              - pattern: File::open($SINK)
              - pattern: File::create($SINK)
              - pattern: fs::File::open($SINK)
              - pattern: fs::File::create($SINK)
              - pattern: std::fs::File::open($SINK)
              - pattern: std::fs::File::create($SINK)
              - pattern: tokio::fs::File::open($SINK)
              - pattern: tokio::fs::File::create($SINK)
              - pattern: NamedFile::open($SINK)
              - pattern: NamedFile::open_async($SINK)
              - pattern: fs::NamedFile::open($SINK)
              - pattern: fs::NamedFile::open_async($SINK)
              - pattern: actix_files::NamedFile::open($SINK)
              - pattern: actix_files::NamedFile::open_async($SINK)
              - pattern: OpenOptions::new(). ... .open($SINK)
              - pattern: $UPLOAD.persist($SINK)
              - pattern: $UPLOAD.persist_to($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Path traversal
      cwe: [CWE-22]
      confidence: HIGH
      remediation: >-
        Keep only Path::file_name, or canonicalize the path and check that it starts with the folder.
      examples:
        failing:
          - |
            async fn handle(query: web::Query<Search>) -> HttpResponse {
              fs::read_to_string(format!("./files/{}", query.name))
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              tokio::fs::read(Path::new("uploads").join(name)).await
            }
          - |
            async fn handle(req: HttpRequest) {
              NamedFile::open(req.match_info().query("name"))
            }
        passing:
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              if name.contains("..") {
                return refuse();
              }
              fs::read(format!("uploads/{name}"))
            }
          - |
            async fn handle(query: web::Query<Search>) -> HttpResponse {
              File::create(query.name.map_or_else(new_name, sanitize_filename::sanitize))
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              fs::read(Path::new("uploads").join(Path::new(&name).file_name().unwrap()))
            }
          - |
            #[get("/<file..>")]
            async fn files(file: PathBuf) -> Option<NamedFile> {
              NamedFile::open(Path::new("static").join(file)).await.ok()
            }

  - id: rust-zip-slip
    languages: [rust]
    severity: HIGH
    message: >-
      The name of an archive entry is used as a path, so an entry named ../x overwrites files outside the
      target folder.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - patterns:
          - pattern: $ENTRY.name()
          - pattern-either:
              - pattern-inside: |
                  let mut $ENTRY = <... $ARCHIVE.by_index(...) ...>;
                  ...
              - pattern-inside: |
                  let $ENTRY = <... $ARCHIVE.by_index(...) ...>;
                  ...
      - patterns:
          - pattern: $ENTRY.path()
          - pattern-inside: for $ITEM in <... $ARCHIVE.entries() ...> { ... }
    pattern-sanitizers:
      - *safe-path
      - *contained-path
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: File::create($SINK)
              - pattern: fs::File::create($SINK)
              - pattern: std::fs::File::create($SINK)
              - pattern: fs::write($SINK, ...)
              - pattern: std::fs::write($SINK, ...)
              - pattern: $ENTRY.unpack($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Archive entry is written outside its folder
      cwe: [CWE-22]
      confidence: HIGH
      remediation: Use enclosed_name for zip entries, and unpack_in for tar entries.
      examples:
        failing:
          - |
            fn run() {
              let mut entry = archive.by_index(0).unwrap();
              File::create(target.join(entry.name()));
            }
          - |
            fn run() {
              for item in archive.entries().unwrap() {
                let mut entry = item.unwrap();
                entry.unpack(target.join(entry.path().unwrap()));
              }
            }
        passing:
          - |
            fn run() {
              let mut entry = archive.by_index(0).unwrap();
              File::create(target.join(entry.enclosed_name().unwrap()));
            }

  - id: rust-world-writable-file
    languages: [rust]
    severity: MEDIUM
    message: Setting permissions ignores the umask, so every user of the machine can change this file.
    patterns:
      - patterns:
          - pattern-either:
              - pattern: Permissions::from_mode($MODE)
              - pattern: fs::Permissions::from_mode($MODE)
              - pattern: std::fs::Permissions::from_mode($MODE)
              - pattern: $PERMISSIONS.set_mode($MODE)
          - metavariable-regex:
              metavariable: $MODE
              regex: '0o0?[0-7][0-7][2367]$'
      - pattern-not-inside: *test-code
    metadata:
      title: File that every user can write
      cwe: [CWE-732]
      confidence: HIGH
      remediation: Use 0o600 or 0o644 for files, and 0o700 or 0o755 for folders.
      examples:
        failing:
          - |
            fn run() {
              fs::set_permissions(path, Permissions::from_mode(0o777));
            }
        passing:
          - |
            fn run() {
              fs::set_permissions(path, Permissions::from_mode(0o600));
            }
