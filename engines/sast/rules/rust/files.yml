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
              - pattern: File::open($SINK)
              - pattern: File::create($SINK)
              - pattern: File::create_new($SINK)
              - pattern: fs::File::open($SINK)
              - pattern: fs::File::create($SINK)
              - pattern: std::fs::File::open($SINK)
              - pattern: std::fs::File::create($SINK)
              - pattern: NamedFile::open($SINK)
              - pattern: NamedFile::open_async($SINK)
              - pattern: ServeFile::new($SINK)
              - pattern: File::options(). ... .open($SINK)
              - pattern: $OPTIONS.append(true).open($SINK)
              - pattern: $OPTIONS.write(true).open($SINK)
              - pattern: $OPTIONS.read(true).open($SINK)
              - pattern: $OPTIONS.create(true).open($SINK)
              - pattern: fs::read($SINK, ...)
              - pattern: fs::read_to_string($SINK, ...)
              - pattern: fs::write($SINK, ...)
              - pattern: fs::remove_file($SINK, ...)
              - pattern: fs::remove_dir($SINK, ...)
              - pattern: fs::remove_dir_all($SINK, ...)
              - pattern: fs::create_dir($SINK, ...)
              - pattern: fs::create_dir_all($SINK, ...)
              - pattern: fs::read_dir($SINK, ...)
              - pattern: fs::copy($SINK, ...)
              - pattern: fs::rename($SINK, ...)
              - pattern: fs::copy($FROM, $SINK)
              - pattern: fs::rename($FROM, $SINK)
              - pattern: std::fs::read($SINK, ...)
              - pattern: std::fs::read_to_string($SINK, ...)
              - pattern: std::fs::write($SINK, ...)
              - pattern: std::fs::remove_file($SINK, ...)
              - pattern: std::fs::remove_dir($SINK, ...)
              - pattern: std::fs::remove_dir_all($SINK, ...)
              - pattern: std::fs::create_dir($SINK, ...)
              - pattern: std::fs::create_dir_all($SINK, ...)
              - pattern: std::fs::read_dir($SINK, ...)
              - pattern: std::fs::copy($SINK, ...)
              - pattern: std::fs::rename($SINK, ...)
              - pattern: std::fs::copy($FROM, $SINK)
              - pattern: std::fs::rename($FROM, $SINK)
              - pattern: tokio::fs::read($SINK, ...)
              - pattern: tokio::fs::read_to_string($SINK, ...)
              - pattern: tokio::fs::write($SINK, ...)
              - pattern: tokio::fs::remove_file($SINK, ...)
              - pattern: tokio::fs::remove_dir($SINK, ...)
              - pattern: tokio::fs::remove_dir_all($SINK, ...)
              - pattern: tokio::fs::create_dir($SINK, ...)
              - pattern: tokio::fs::create_dir_all($SINK, ...)
              - pattern: tokio::fs::read_dir($SINK, ...)
              - pattern: tokio::fs::copy($SINK, ...)
              - pattern: tokio::fs::rename($SINK, ...)
              - pattern: tokio::fs::copy($FROM, $SINK)
              - pattern: tokio::fs::rename($FROM, $SINK)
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
          - |
            async fn upload(mut form: Multipart) {
              while let Some(item) = form.next_field().await.unwrap() {
                let name = item.file_name().unwrap().to_string();
                fs::write(format!("uploads/{}", name), data);
              }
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
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              let real = base.join(name).canonicalize()?;
              if !real.starts_with("/srv/files") {
                return forbidden();
              }
              fs::read(real)
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              let plain: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
              fs::read(plain)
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
