rules:
  - id: rust-sql-injection
    languages: [rust]
    severity: CRITICAL
    message: >-
      Request data becomes part of the text of a SQL query, so a client can change what the query reads or
      writes.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: sqlx::query($SINK, ...)
              - pattern: sqlx::query_as($SINK, ...)
              - pattern: sqlx::query_scalar($SINK, ...)
              - pattern: sqlx::query_with($SINK, ...)
              - pattern: sqlx::query_as_with($SINK, ...)
              - pattern: sqlx::raw_sql($SINK, ...)
              - pattern: diesel::sql_query($SINK)
              - pattern: sql_query($SINK)
              - pattern: diesel::dsl::sql($SINK)
              - pattern: QueryBuilder::new($SINK)
              - pattern: Statement::from_string($BACKEND, $SINK, ...)
              - pattern: Statement::from_sql_and_values($BACKEND, $SINK, ...)
              - pattern: $DB.execute_batch($SINK, ...)
              - pattern: $DB.batch_execute($SINK, ...)
              - pattern: $DB.simple_query($SINK, ...)
              - pattern: $DB.query_row($SINK, ...)
              - pattern: $DB.query_one($SINK, ...)
              - pattern: $DB.query_opt($SINK, ...)
              - pattern: $DB.query_drop($SINK, ...)
              - pattern: $DB.query_first($SINK, ...)
              - pattern: $DB.exec_drop($SINK, ...)
              - pattern: $DB.prepare($SINK, ...)
              - pattern: $DB.prepare_cached($SINK, ...)
              - pattern: $DB.execute_unprepared($SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.execute($SINK, ...)
              - pattern: $DB.query($SINK, ...)
              - pattern: $DB.exec($SINK, ...)
              - pattern: $DB.query_map($SINK, ...)
          - metavariable-regex:
              metavariable: $DB
              regex: (?is)(.*(conn|connection|db|tx|transaction|pool)|client)(\.lock\(\).*)?$
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!(&?\[|params!|\())
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.execute($SINK, $VALUES)
              - pattern: $DB.query($SINK, $VALUES)
              - pattern: $DB.exec($SINK, $VALUES)
          - metavariable-regex:
              metavariable: $SINK
              regex: '&?((\w+_)?query(_str\w*)?|q|stmt|statement)(\.as_str\(\))?$'
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.execute($SINK, ...)
              - pattern: $DB.query($SINK, ...)
              - pattern: $DB.exec($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?i)&?(format!\(\s*(r#*)?"\s*(select|insert|update|delete|with|drop|create)\s|\w*sql\w*(\.as_str\(\))?$)
          - focus-metavariable: $SINK
      - patterns:
          - pattern: $BUILDER.push($SINK)
          - pattern-inside: |
              let mut $BUILDER = QueryBuilder::new(...);
              ...
          - focus-metavariable: $SINK
    metadata:
      title: SQL injection
      cwe: [CWE-89]
      confidence: HIGH
      remediation: >-
        Keep the query text constant and bind values, with .bind or params!. Choose column names and sort
        orders from a fixed list.
      examples:
        failing:
          - |
            async fn handle(query: web::Query<Search>) -> HttpResponse {
              sqlx::query(&format!("SELECT * FROM users WHERE name = '{}'", query.name)).fetch_all(&pool).await
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              let sql = format!("DELETE FROM notes WHERE name = '{name}'");
              conn.execute(&sql, [])
            }
          - |
            #[get("/items/<name>")]
            fn handle(name: &str) -> String {
              diesel::sql_query("SELECT * FROM items WHERE name = ".to_owned() + name).load(conn)
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              handle.execute(&format!("DELETE FROM notes WHERE name = {}", name), [])
            }
          - |
            async fn handle(jar: CookieJar) {
              let query = "SELECT * FROM visits WHERE id = ".to_owned() + jar.get("id").unwrap().value();
              postgres.query(&query, &[]);
            }
        passing:
          - |
            async fn handle(query: web::Query<Search>) -> HttpResponse {
              sqlx::query("SELECT * FROM users WHERE name = $1").bind(&query.name).fetch_all(&pool).await
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              conn.execute("DELETE FROM notes WHERE name = ?1", params![name])
            }
          - |
            async fn handle(id: web::Path<u32>) {
              sqlx::query(&format!("SELECT * FROM users WHERE id = {}", id));
            }

  - id: rust-nosql-injection
    languages: [rust]
    severity: HIGH
    message: >-
      Request data becomes a whole MongoDB filter or a Redis script, so a client can add operators or
      commands of their own.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: redis::Script::new($SINK)
              - pattern: redis::cmd($SINK)
              - pattern: redis::cmd("EVAL").arg($SINK)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $COLLECTION.find($SINK, ...)
              - pattern: $COLLECTION.find_one($SINK, ...)
              - pattern: $COLLECTION.delete_many($SINK, ...)
              - pattern: $COLLECTION.delete_one($SINK, ...)
              - pattern: $COLLECTION.update_many($SINK, ...)
          - pattern-either:
              - pattern-inside: |
                  let $SINK = <... bson::to_document(...) ...>;
                  ...
              - pattern-inside: |
                  let $SINK = <... serde_json::from_str(...) ...>;
                  ...
          - focus-metavariable: $SINK
    metadata:
      title: NoSQL injection
      cwe: [CWE-943]
      confidence: MEDIUM
      remediation: >-
        Build the filter with doc! and pass request data only as values. Give scripts their data through
        arg.
      examples:
        failing:
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              let filter = serde_json::from_str(&name).unwrap();
              users.find(filter).await
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              redis::cmd("EVAL").arg(&name).arg(0).query(&mut con)
            }
        passing:
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              users.find(doc! { "name": name }).await
            }

  - id: rust-command-injection
    languages: [rust]
    severity: CRITICAL
    message: >-
      Request data names the program to run or reaches a shell's command line, so a client can run programs
      on the server.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern-either:
          - pattern: shell_escape::escape(...)
          - pattern: shlex::try_quote(...)
          - pattern: shell_words::quote(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: Command::new($SHELL).args($SINK)
              - pattern: Command::new($SHELL).arg("=~/^(-[a-z]+c|.c)$/").arg($SINK)
          - metavariable-regex:
              metavariable: $SHELL
              regex: '"([\w/]*/)?((ba|z|da)?sh|cmd|powershell|pwsh)(\.exe)?"$'
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!&?(vec!)?\[\s*"(?![-/][a-zA-Z]*[cC](ommand)?"))
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: Command::new($SINK)
              - pattern: process::Command::new($SINK)
              - pattern: std::process::Command::new($SINK)
              - pattern: tokio::process::Command::new($SINK)
              - pattern: Exec::shell($SINK)
              - pattern: libc::system($SINK)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $COMMAND.arg("-c").arg($SINK)
              - pattern: $COMMAND.arg("/C").arg($SINK)
              - pattern: $COMMAND.arg("-Command").arg($SINK)
              - pattern: $COMMAND.args(["-c", $SINK, ...])
              - pattern: $COMMAND.args(["/C", $SINK, ...])
              - pattern: $COMMAND.args(["-Command", $SINK, ...])
              - pattern: $COMMAND.args(&["-c", $SINK, ...])
              - pattern: $COMMAND.args(&["/C", $SINK, ...])
              - pattern: $COMMAND.args(&["-Command", $SINK, ...])
          - metavariable-regex:
              metavariable: $COMMAND
              regex: (?s)(?!.*new\("(git|grep|ping|tar|gzip|wc|head|tail|curl)"\))
          - focus-metavariable: $SINK
      - patterns:
          - pattern: $COMMAND.arg($SINK)
          - pattern-either:
              - pattern-inside: |
                  let mut $COMMAND = Command::new("sh");
                  ...
              - pattern-inside: |
                  let mut $COMMAND = Command::new("bash");
                  ...
              - pattern-inside: |
                  let mut $COMMAND = Command::new("/bin/sh");
                  ...
              - pattern-inside: |
                  let mut $COMMAND = Command::new("/bin/bash");
                  ...
              - pattern-inside: |
                  let mut $COMMAND = Command::new("cmd");
                  ...
              - pattern-inside: |
                  let mut $COMMAND = Command::new("powershell");
                  ...
          - focus-metavariable: $SINK
    metadata:
      title: Command injection
      cwe: [CWE-78]
      confidence: HIGH
      remediation: Run a fixed program without a shell, and pass each value as its own argument.
      examples:
        failing:
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              let mut command = Command::new("sh");
              command.arg("-c");
              command.arg(&name);
            }
          - |
            async fn handle(query: web::Query<Search>) -> HttpResponse {
              Command::new("sh").arg("-c").arg(format!("ping -c 1 {}", query.host)).output()
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              Command::new("bash").args(["-c", &name]).output()
            }
          - |
            #[get("/items/<name>")]
            fn handle(name: &str) -> String {
              std::process::Command::new(name).spawn()
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              let words = ["-c".to_string(), name];
              Command::new("sh").args(words).output()
            }
        passing:
          - |
            async fn handle(query: web::Query<Search>) -> HttpResponse {
              Command::new("ping").arg("-c").arg(&query.count).arg("example.com").output()
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              Command::new("sh").args(["backup.sh", &name]).output()
            }

  - id: rust-argument-injection
    languages: [rust]
    severity: MEDIUM
    message: >-
      Request data is a whole argument of a program whose options can run commands or write files, so a
      value that starts with - can do that.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern: $COMMAND.arg($SINK)
          - metavariable-regex:
              metavariable: $COMMAND
              regex: (?s)(?!.*"--")(\w+::)*Command::new\("(git|hg|ssh|scp|rsync|curl|wget|tar|zip|find|sed|awk|env|xargs|sudo)"\)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!&?format!)
          - focus-metavariable: $SINK
    metadata:
      title: Request data as an option of a program
      cwe: [CWE-88]
      confidence: MEDIUM
      remediation: Put "--" before the value, or refuse values that start with a hyphen.
      examples:
        failing:
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              Command::new("git").arg("clone").arg(&name).status()
            }
        passing:
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              Command::new("git").arg("clone").arg("--").arg(&name).status()
            }

  - id: rust-script-injection
    languages: [rust]
    severity: CRITICAL
    message: >-
      Request data is evaluated by an embedded interpreter or loaded as a library, so a client can run code
      in the server.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern: $ENGINE.$RUN($SINK)
          - pattern-either:
              - pattern-inside: |
                  let $ENGINE = Engine::new();
                  ...
              - pattern-inside: |
                  let $ENGINE = Lua::new();
                  ...
          - metavariable-regex:
              metavariable: $RUN
              regex: (eval|run|load|compile)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: Engine::new().eval($SINK)
              - pattern: Lua::new().load($SINK)
              - pattern: $CONTEXT.eval(Source::from_bytes($SINK))
              - pattern: $ENGINE.eval_with_scope($SCOPE, $SINK)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $ENGINE.eval($SINK, ...)
              - pattern: $ENGINE.run($SINK, ...)
              - pattern: $ENGINE.load($SINK, ...)
              - pattern: $ENGINE.eval_expression($SINK, ...)
          - metavariable-regex:
              metavariable: $ENGINE
              regex: (\w+\.)*(engine|lua|py|rhai|js|js_context)$
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $RUNTIME.execute_script($NAME, $SINK)
              - pattern: libloading::Library::new($SINK)
              - pattern: Library::new($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Request data is run as code
      cwe: [CWE-94]
      confidence: MEDIUM
      remediation: Keep scripts constant and hand them request data as variables.
      examples:
        failing:
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              lua.load(&name).exec()
            }
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              let calculator = Engine::new();
              calculator.eval(&name)
            }
        passing:
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              lua.globals().set("name", name);
              lua.load("greet(name)").exec()
            }

  - id: rust-template-injection
    languages: [rust]
    severity: HIGH
    message: >-
      Request data is parsed as a template, so a client can read the template's context and call its
      functions.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: Tera::one_off($SINK, ...)
              - pattern: $ENGINE.render_str($SINK, ...)
              - pattern: $ENGINE.render_template($SINK, ...)
              - pattern: $ENGINE.template_from_str($SINK, ...)
              - pattern: $ENGINE.add_raw_template($NAME, $SINK)
              - pattern: $ENGINE.register_template_string($NAME, $SINK)
              - pattern: $ENGINE.add_template($NAME, $SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Template injection
      cwe: [CWE-1336]
      confidence: HIGH
      remediation: Render constant templates, and pass request data in the context.
      examples:
        failing:
          - |
            async fn handle(query: web::Query<Search>) -> HttpResponse {
              Tera::one_off(&query.text, &context, true)
            }
        passing:
          - |
            async fn handle(query: web::Query<Search>) -> HttpResponse {
              context.insert("text", &query.text);
              tera.render("page.html", &context)
            }

  - id: rust-ldap-injection
    languages: [rust]
    severity: HIGH
    message: >-
      Request data becomes part of an LDAP filter, so a client can match other entries or skip a check.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern-either:
          - pattern: ldap_escape(...)
          - pattern: ldap3::ldap_escape(...)
          - pattern: dn_escape(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $LDAP.search($BASE, Scope::$DEPTH, $SINK, ...)
              - pattern: $LDAP.streaming_search($BASE, Scope::$DEPTH, $SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: LDAP injection
      cwe: [CWE-90]
      confidence: HIGH
      remediation: Pass each value through ldap3::ldap_escape.
      examples:
        failing:
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              ldap.search(base, Scope::Subtree, &format!("(uid={})", name), vec!["cn"])
            }
        passing:
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              ldap.search(base, Scope::Subtree, &format!("(uid={})", ldap_escape(name)), vec!["cn"])
            }

  - id: rust-xpath-injection
    languages: [rust]
    severity: HIGH
    message: >-
      Request data becomes part of an XPath expression, so a client can select any node of the document.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: evaluate_xpath($DOCUMENT, $SINK)
              - pattern: sxd_xpath::evaluate_xpath($DOCUMENT, $SINK)
              - pattern: $CONTEXT.findnodes($SINK, ...)
              - pattern: $CONTEXT.findvalue($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: XPath injection
      cwe: [CWE-643]
      confidence: HIGH
      remediation: Keep the expression constant and pass values as XPath variables.
      examples:
        failing:
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              evaluate_xpath(&document, &format!("//user[name='{}']", name))
            }
        passing:
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              evaluate_xpath(&document, "//user")
            }

  - id: rust-regex-injection
    languages: [rust]
    severity: MEDIUM
    message: >-
      This engine backtracks, so a pattern from the request can keep a thread busy for a very long time.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern-either:
          - pattern: regex::escape(...)
          - pattern: fancy_regex::escape(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: fancy_regex::Regex::new($SINK)
              - pattern: onig::Regex::new($SINK)
              - pattern: pcre2::bytes::Regex::new($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Request data as a backtracking regular expression
      cwe: [CWE-1333]
      confidence: MEDIUM
      remediation: Escape the text, or use the regex crate, which runs in linear time.
      examples:
        failing:
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              fancy_regex::Regex::new(&name)
            }
        passing:
          - |
            async fn handle(Path(name): Path<String>) -> Response {
              regex::Regex::new(&name)
            }

  - id: rust-unbounded-allocation
    languages: [rust]
    severity: MEDIUM
    message: >-
      A number from the request is the size of a new buffer, so one request can abort the process for lack
      of memory.
    mode: taint
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern-either:
          - pattern: $VALUE.len(...)
          - pattern: $VALUE.min(...)
          - pattern: $VALUE.clamp(...)
          - pattern: $VALUE.count(...)
          # Only 8-bit and 16-bit numbers convert this way.
          - pattern: usize::from(...)
      - patterns:
          - pattern-either:
              - pattern: $CHECKED > $LIMIT
              - pattern: $CHECKED >= $LIMIT
              - pattern: $CHECKED <= $LIMIT
              - pattern: $CHECKED < $LIMIT
          - metavariable-regex:
              metavariable: $LIMIT
              regex: (?s)(?![01]$)
          - focus-metavariable: $CHECKED
        by-side-effect: true
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: Vec::with_capacity($SINK)
              - pattern: String::with_capacity($SINK)
              - pattern: BytesMut::with_capacity($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Request data sets the size of an allocation
      cwe: [CWE-789]
      confidence: MEDIUM
      remediation: Compare the number with a limit before allocating.
      examples:
        failing:
          - |
            async fn handle(query: web::Query<Search>) -> HttpResponse {
              let buffer: Vec<u8> = Vec::with_capacity(query.size);
            }
        passing:
          - |
            async fn handle(query: web::Query<Search>) -> HttpResponse {
              let buffer: Vec<u8> = Vec::with_capacity(query.size.min(4096));
            }
          - |
            async fn handle(query: web::Query<Search>) -> HttpResponse {
              let buffer: Vec<u8> = Vec::with_capacity(usize::from(query.size));
            }
