rules:
  - id: go-sql-injection
    languages: [go]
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
      - *bound-request
    pattern-sanitizers:
      - pattern-either:
          - pattern: pq.QuoteIdentifier(...)
          - pattern: pq.QuoteLiteral(...)
          - pattern: $IDENTIFIER.Sanitize()
          - pattern: strings.Repeat(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $DB.Query($SINK, ...)
              - pattern: $DB.QueryRow($SINK, ...)
              - pattern: $DB.Exec($SINK, ...)
              - pattern: $DB.Prepare($SINK, ...)
              - pattern: $DB.Queryx($SINK, ...)
              - pattern: $DB.QueryRowx($SINK, ...)
              - pattern: $DB.MustExec($SINK, ...)
              - pattern: $DB.NamedExec($SINK, ...)
              - pattern: $DB.NamedQuery($SINK, ...)
              - pattern: $DB.Preparex($SINK, ...)
          - metavariable-regex:
              metavariable: $DB
              regex: (?i).*(db|database|tx|conn|connection|pool|sql|sqlx|session|pg)\w?(\(.*\))?$
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: '($DB : *sql.DB).Query($SINK, ...)'
              - pattern: '($DB : *sql.DB).QueryRow($SINK, ...)'
              - pattern: '($DB : *sql.DB).Exec($SINK, ...)'
              - pattern: '($DB : *sql.DB).Prepare($SINK, ...)'
              - pattern: '($DB : *sql.Tx).Query($SINK, ...)'
              - pattern: '($DB : *sql.Tx).QueryRow($SINK, ...)'
              - pattern: '($DB : *sql.Tx).Exec($SINK, ...)'
              - pattern: '($DB : *sql.Tx).Prepare($SINK, ...)'
              - pattern: '($DB : *sqlx.DB).Query($SINK, ...)'
              - pattern: '($DB : *sqlx.DB).QueryRow($SINK, ...)'
              - pattern: '($DB : *sqlx.DB).Exec($SINK, ...)'
              - pattern: '($DB : *sqlx.DB).Prepare($SINK, ...)'
              - pattern: '($DB : *sqlx.Tx).Query($SINK, ...)'
              - pattern: '($DB : *sqlx.Tx).QueryRow($SINK, ...)'
              - pattern: '($DB : *sqlx.Tx).Exec($SINK, ...)'
              - pattern: '($DB : *sqlx.Tx).Prepare($SINK, ...)'
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.Query($SINK, ...)
              - pattern: $DB.QueryRow($SINK, ...)
              - pattern: $DB.Exec($SINK, ...)
              - pattern: $DB.Prepare($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?i)((fmt\.Sprintf\()?["`]\s*(select|insert|update|delete|with|drop|create)\s|\w*sql\w*$)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.Query($SINK, ...)
              - pattern: $DB.QueryRow($SINK, ...)
              - pattern: $DB.Exec($SINK, ...)
              - pattern: $DB.Prepare($SINK, ...)
          - pattern-either:
              - pattern-inside: |
                  $DB, $ERROR := sql.Open(...)
                  ...
              - pattern-inside: |
                  $DB, $ERROR := sqlx.Open(...)
                  ...
              - pattern-inside: |
                  $DB, $ERROR := sqlx.Connect(...)
                  ...
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.QueryContext($CONTEXT, $SINK, ...)
              - pattern: $DB.QueryRowContext($CONTEXT, $SINK, ...)
              - pattern: $DB.ExecContext($CONTEXT, $SINK, ...)
              - pattern: $DB.PrepareContext($CONTEXT, $SINK, ...)
              - pattern: $DB.QueryxContext($CONTEXT, $SINK, ...)
              - pattern: $DB.QueryRowxContext($CONTEXT, $SINK, ...)
              - pattern: $DB.NamedExecContext($CONTEXT, $SINK, ...)
          - metavariable-regex:
              metavariable: $DB
              regex: (?is)(?!.*(stmt|statement)$)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.Query($CONTEXT, $SINK, ...)
              - pattern: $DB.QueryRow($CONTEXT, $SINK, ...)
              - pattern: $DB.Exec($CONTEXT, $SINK, ...)
          - metavariable-regex:
              metavariable: $CONTEXT
              regex: (ctx|c|context\.\w+\(\)|.*\.Context\(\))$
          - metavariable-regex:
              metavariable: $DB
              regex: (?i).*(db|database|tx|conn|connection|pool|pg)$
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.Get(&$RESULT, $SINK, ...)
              - pattern: $DB.Select(&$RESULT, $SINK, ...)
              - pattern: $DB.GetContext($CONTEXT, &$RESULT, $SINK, ...)
              - pattern: $DB.SelectContext($CONTEXT, &$RESULT, $SINK, ...)
          # A prepared statement has the same methods, and takes only values.
          - metavariable-regex:
              metavariable: $DB
              regex: (?i)(.*(db|dbx|database|tx|conn|connection|pool|sql|sqlx|pg|store|master|replica)\w?(\(.*\))?|\w)$
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.Get(&$RESULT, $SINK, ...)
              - pattern: $DB.Select(&$RESULT, $SINK, ...)
              - pattern: $DB.GetContext($CONTEXT, &$RESULT, $SINK, ...)
              - pattern: $DB.SelectContext($CONTEXT, &$RESULT, $SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?i)((fmt\.Sprintf\()?["`]\s*(select|insert|update|delete|with)\s|\w*(sql|query|stmt)\b)
          - focus-metavariable: $SINK
    metadata:
      title: SQL injection
      cwe: [CWE-89]
      confidence: HIGH
      remediation: >-
        Keep the query text constant and pass values as arguments for ? or $1. Choose column names and sort
        orders from a fixed list.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              db.Query("SELECT * FROM users WHERE name = '" + r.FormValue("name") + "'")
            }
          - |
            package app

            func handle(c *gin.Context) {
              query := fmt.Sprintf("DELETE FROM notes WHERE id = %s", c.Param("id"))
              store.ExecContext(c, query)
            }
          - |
            package app

            func handle(c echo.Context) {
              pool.Query(ctx, "SELECT * FROM items ORDER BY "+c.QueryParam("sort"))
            }
          - |
            package app

            func handle(c *gin.Context) {
              var form Search
              c.ShouldBindJSON(&form)
              db.Select(&items, "SELECT * FROM items WHERE name = '"+form.Name+"'")
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              handle.Exec("DELETE FROM items WHERE id = " + r.PathValue("id"))
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              db.QueryRow("SELECT * FROM items WHERE id = " + mux.Vars(r)["id"])
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              var form Search
              decoder.Decode(&form, r.PostForm)
              db.Query("SELECT * FROM users WHERE name = " + form.Name)
            }
        passing:
          - |
            package app

            func handle(c *gin.Context) {
              statements.FindShelf.Get(&shelf, c.Query("name"))
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              db.Query("SELECT * FROM users WHERE name = ?", r.FormValue("name"))
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              id, _ := strconv.Atoi(chi.URLParam(r, "id"))
              db.Query(fmt.Sprintf("SELECT * FROM users WHERE id = %d", id))
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              stmt, _ := db.Prepare("SELECT * FROM users WHERE name = ?")
              stmt.Query(r.FormValue("name"))
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              pool.Exec(r.Context(), "DELETE FROM users WHERE name = $1", r.FormValue("name"))
            }

  - id: go-orm-injection
    languages: [go]
    severity: CRITICAL
    message: >-
      Request data is passed where GORM, XORM, Bun, Beego or Squirrel expects SQL text, so a client can
      change the query.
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
              - pattern: $DB.Raw($SINK, ...)
              - pattern: $DB.Order($SINK, ...)
              - pattern: $DB.OrderBy($SINK, ...)
              - pattern: $DB.OrderExpr($SINK, ...)
              - pattern: $DB.Having($SINK, ...)
              - pattern: $DB.Joins($SINK, ...)
              - pattern: $DB.GroupBy($SINK, ...)
              - pattern: $DB.ColumnExpr($SINK, ...)
              - pattern: $DB.NewRaw($SINK, ...)
              - pattern: $DB.SQL($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!(&|clause\.|map\[|[\w.]+\{))
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.Group($SINK, ...)
              - pattern: $DB.Table($SINK, ...)
              - pattern: $DB.Select($SINK, ...)
              - pattern: $DB.Distinct($SINK, ...)
              - pattern: $DB.Pluck($SINK, ...)
          - metavariable-regex:
              metavariable: $DB
              regex: (?is).*(db|tx|query|orm)\b
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!(&|clause\.))
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.Where($LEFT + $SINK, ...)
              - pattern: $DB.Where($SINK + $RIGHT, ...)
              - pattern: $DB.Where(fmt.Sprintf(..., $SINK, ...), ...)
              - pattern: $DB.Or($LEFT + $SINK, ...)
              - pattern: $DB.Or($SINK + $RIGHT, ...)
              - pattern: $DB.Or(fmt.Sprintf(..., $SINK, ...), ...)
              - pattern: $DB.Not($LEFT + $SINK, ...)
              - pattern: $DB.Not($SINK + $RIGHT, ...)
              - pattern: $DB.Not(fmt.Sprintf(..., $SINK, ...), ...)
              - pattern: '$DB.Where(($SINK : string), ...)'
              - pattern: '$DB.Or(($SINK : string), ...)'
              - pattern: '$DB.Not(($SINK : string), ...)'
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.Where($SINK, ...)
              - pattern: $DB.Or($SINK, ...)
              - pattern: $DB.Not($SINK, ...)
          - pattern-either:
              - pattern-inside: |
                  $SINK := fmt.Sprintf(...)
                  ...
              - pattern-inside: |
                  $SINK := $CONTEXT.Query(...)
                  ...
              - pattern-inside: |
                  $SINK := $REQUEST.FormValue(...)
                  ...
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: gorm.Expr($SINK, ...)
              - pattern: sq.Expr($SINK, ...)
              - pattern: squirrel.Expr($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: SQL injection through a query builder
      cwe: [CWE-89]
      confidence: MEDIUM
      remediation: >-
        Write conditions with placeholders, as in Where("name = ?", name). Choose sort orders and column
        names from a fixed list.
      examples:
        failing:
          - |
            package app

            func handle(c *gin.Context) {
              db.Where("name = '" + c.Query("name") + "'").Find(&users)
            }
          - |
            package app

            func handle(c *gin.Context) {
              db.Order(c.Query("sort")).Find(&users)
            }
          - |
            package app

            func handle(c *fiber.Ctx) {
              db.Raw(fmt.Sprintf("SELECT * FROM users WHERE id = %s", c.Params("id"))).Scan(&user)
            }
          - |
            package app

            func handle(c *gin.Context) {
              condition := fmt.Sprintf("name = '%s'", c.Query("name"))
              db.Where(condition).Find(&users)
            }
        passing:
          - |
            package app

            func handle(c *gin.Context) {
              db.Where("name = ?", c.Query("name")).Find(&users)
            }
          - |
            package app

            func handle(c *gin.Context) {
              db.Where(&User{Name: c.Query("name")}).Find(&users)
            }

  - id: go-gorm-inline-condition
    languages: [go]
    severity: HIGH
    message: >-
      GORM reads a string that is not a number as a SQL condition, so a client can send one in place of an
      id.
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
              - pattern: $DB.First(&$RESULT, $SINK)
              - pattern: $DB.Last(&$RESULT, $SINK)
              - pattern: $DB.Take(&$RESULT, $SINK)
              - pattern: $DB.Find(&$RESULT, $SINK)
              - pattern: $DB.Delete(&$RESULT, $SINK)
          - metavariable-regex:
              metavariable: $DB
              regex: (?is).*(db|tx|orm)\b
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!(&|map\[|[\w.]+\{|\w+\.(ID|Id)$))
          - focus-metavariable: $SINK
    metadata:
      title: Request text as a GORM primary key
      cwe: [CWE-89]
      confidence: MEDIUM
      remediation: Convert the id to a number first, or write First(&item, "id = ?", id).
      examples:
        failing:
          - |
            package app

            func handle(c *gin.Context) {
              db.First(&user, c.Param("id"))
            }
        passing:
          - |
            package app

            func handle(c *gin.Context) {
              db.First(&shelf, cast.ToUint64(c.Param("id")))
            }
          - |
            package app

            func handle(c *gin.Context) {
              db.First(&user, "id = ?", c.Param("id"))
            }

  - id: go-nosql-injection
    languages: [go]
    severity: HIGH
    message: >-
      Request data is parsed as a MongoDB query or run as $where JavaScript, so a client can add operators
      of their own.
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
          - pattern: 'bson.M{..., "$OPERATOR": $SINK, ...}'
          - metavariable-regex:
              metavariable: $OPERATOR
              regex: '\$(where|function|accumulator)$'
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: bson.UnmarshalExtJSON($SINK, ...)
              - pattern: bson.UnmarshalJSON($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: NoSQL injection
      cwe: [CWE-943]
      confidence: HIGH
      remediation: Build the filter with bson.M or bson.D and pass request data only as values.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              users.Find(ctx, bson.M{"$where": "this.name == '" + r.FormValue("name") + "'"})
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              bson.UnmarshalExtJSON([]byte(r.FormValue("filter")), true, &filter)
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              users.Find(ctx, bson.M{"name": r.FormValue("name")})
            }

  - id: go-command-injection
    languages: [go]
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
      - *bound-request
    pattern-sanitizers:
      - pattern-either:
          - pattern: shellescape.Quote(...)
          - pattern: shellquote.Join(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: exec.Command($SINK, ...)
              - pattern: syscall.Exec($SINK, ...)
              - pattern: syscall.ForkExec($SINK, ...)
              - pattern: os.StartProcess($SINK, ...)
              - pattern: exec.CommandContext($CONTEXT, $SINK, ...)
              - pattern: 'exec.Cmd{..., Path: $SINK, ...}'
              - pattern: '($SESSION : *ssh.Session).Run($SINK)'
              - pattern: '($SESSION : *ssh.Session).Start($SINK)'
              - pattern: '($SESSION : *ssh.Session).Output($SINK)'
              - pattern: '($SESSION : *ssh.Session).CombinedOutput($SINK)'
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: exec.Command($SHELL, ..., "-c", $SINK, ...)
              - pattern: exec.Command($SHELL, ..., "/C", $SINK, ...)
              - pattern: exec.Command($SHELL, ..., "/c", $SINK, ...)
              - pattern: exec.Command($SHELL, ..., "-Command", $SINK, ...)
              - pattern: exec.Command($SHELL, ..., "-e", $SINK, ...)
              - pattern: exec.Command($SHELL, ..., "-lc", $SINK, ...)
              - pattern: exec.CommandContext($CONTEXT, $SHELL, ..., "-c", $SINK, ...)
              - pattern: exec.CommandContext($CONTEXT, $SHELL, ..., "/C", $SINK, ...)
              - pattern: exec.CommandContext($CONTEXT, $SHELL, ..., "/c", $SINK, ...)
              - pattern: exec.CommandContext($CONTEXT, $SHELL, ..., "-Command", $SINK, ...)
              - pattern: exec.CommandContext($CONTEXT, $SHELL, ..., "-e", $SINK, ...)
              - pattern: exec.CommandContext($CONTEXT, $SHELL, ..., "-lc", $SINK, ...)
          - metavariable-regex:
              metavariable: $SHELL
              regex: (?s)(?!"(git|grep|sed|ping|tar|gzip|wc|head|tail|curl|ssh|docker|kubectl|ffmpeg)"$)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: exec.Command("$SHELL", $SINK...)
              - pattern: exec.CommandContext($CONTEXT, "$SHELL", $SINK...)
          - metavariable-regex:
              metavariable: $SHELL
              regex: (.*/)?(sh|bash|zsh|cmd|powershell|pwsh)(\.exe)?$
          - focus-metavariable: $SINK
    metadata:
      title: Command injection
      cwe: [CWE-78]
      confidence: HIGH
      remediation: Run a fixed program without a shell, and pass each value as its own argument.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              arguments := []string{"-c", "ls " + r.FormValue("folder")}
              exec.Command("sh", arguments...).Run()
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              exec.Command("sh", "-c", "ping -c 1 "+r.URL.Query().Get("host")).Run()
            }
          - |
            package app

            func handle(c *gin.Context) {
              exec.CommandContext(c, c.PostForm("tool")).Output()
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              exec.Command("ping", "-c", r.FormValue("count"), "example.com").Run()
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              exec.Command("sh", "-c", "uptime").Run()
            }

  - id: go-argument-injection
    languages: [go]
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
      - *bound-request
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: exec.Command("$PROGRAM", ..., $SINK, ...)
              - pattern: exec.CommandContext($CONTEXT, "$PROGRAM", ..., $SINK, ...)
          - metavariable-regex:
              metavariable: $PROGRAM
              regex: (.*/)?(git|hg|ssh|scp|rsync|curl|wget|tar|zip|find|sed|awk|env|xargs|sudo)$
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!("|fmt\.Sprintf|filepath\.Join))
          - pattern-not: exec.Command(..., "--", ..., $SINK, ...)
          - pattern-not: exec.CommandContext(..., "--", ..., $SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Request data as an option of a program
      cwe: [CWE-88]
      confidence: MEDIUM
      remediation: Put "--" before the value, or refuse values that start with a hyphen.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              exec.Command("git", "clone", r.FormValue("url")).Run()
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              exec.Command("git", "clone", "--", r.FormValue("url")).Run()
            }

  - id: go-script-injection
    languages: [go]
    severity: CRITICAL
    message: >-
      Request data is evaluated by an embedded interpreter or loaded as a plugin, so a client can run code
      in the server.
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
              - pattern: $VM.RunString($SINK)
              - pattern: $VM.DoString($SINK)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $VM.Run($SINK)
              - pattern: $VM.Eval($SINK)
          - pattern-either:
              - pattern-inside: |
                  $VM := otto.New(...)
                  ...
              - pattern-inside: |
                  $VM := interp.New(...)
                  ...
          - focus-metavariable: $SINK
      - patterns:
          - pattern: plugin.Open($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Request data is run as code
      cwe: [CWE-94]
      confidence: HIGH
      remediation: Keep scripts constant and hand them request data as variables.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              vm := otto.New()
              vm.Run(r.FormValue("script"))
            }
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              state.DoString("return " + r.FormValue("sum"))
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              vm := goja.New()
              vm.Set("name", r.FormValue("name"))
              vm.RunString("greet(name)")
            }

  - id: go-template-injection
    languages: [go]
    severity: HIGH
    message: >-
      Request data is parsed as a template, so a client can read whatever the template is given and call its
      methods.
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
              - pattern: template.New(...). ... .Parse($SINK)
              - pattern: '($TEMPLATE : *template.Template).Parse($SINK)'
              - pattern: pongo2.FromString($SINK, ...)
              - pattern: raymond.Render($SINK, ...)
              - pattern: raymond.Parse($SINK, ...)
              - pattern: mustache.Render($SINK, ...)
              - pattern: plush.Render($SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern: $TEMPLATE.Parse($SINK)
          - pattern-inside: |
              $TEMPLATE := template.New(...)
              ...
          - focus-metavariable: $SINK
    metadata:
      title: Template injection
      cwe: [CWE-1336]
      confidence: HIGH
      remediation: Parse constant templates, and pass request data to Execute.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              page, _ := template.New("page").Parse("<p>" + r.FormValue("name") + "</p>")
              page.Execute(w, user)
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              page, _ := template.New("page").Parse("<p>{{.}}</p>")
              page.Execute(w, r.FormValue("name"))
            }

  - id: go-ldap-injection
    languages: [go]
    severity: HIGH
    message: >-
      Request data becomes part of an LDAP filter, so a client can match other entries or skip a check.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
      - *bound-request
    pattern-sanitizers:
      - pattern-either:
          - pattern: ldap.EscapeFilter(...)
          - pattern: ldap.EscapeDN(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: ldap.NewSearchRequest($BASE, $SCOPE, $ALIASES, $SIZE, $TIME, $TYPES, $SINK, ...)
              - pattern: 'ldap.SearchRequest{..., Filter: $SINK, ...}'
          - focus-metavariable: $SINK
    metadata:
      title: LDAP injection
      cwe: [CWE-90]
      confidence: HIGH
      remediation: Pass each value through ldap.EscapeFilter.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              ldap.NewSearchRequest(base, 2, 0, 0, 0, false, "(uid="+r.FormValue("user")+")", nil, nil)
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              ldap.NewSearchRequest(base, 2, 0, 0, 0, false, "(uid="+ldap.EscapeFilter(r.FormValue("user"))+")", nil, nil)
            }

  - id: go-xpath-injection
    languages: [go]
    severity: HIGH
    message: >-
      Request data becomes part of an XPath expression, so a client can select any node of the document.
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
              - pattern: xmlquery.Find($DOCUMENT, $SINK)
              - pattern: xmlquery.FindOne($DOCUMENT, $SINK)
              - pattern: xmlquery.Query($DOCUMENT, $SINK)
              - pattern: xmlquery.QueryAll($DOCUMENT, $SINK)
              - pattern: htmlquery.Find($DOCUMENT, $SINK)
              - pattern: htmlquery.FindOne($DOCUMENT, $SINK)
              - pattern: htmlquery.Query($DOCUMENT, $SINK)
              - pattern: htmlquery.QueryAll($DOCUMENT, $SINK)
              - pattern: jsonquery.Find($DOCUMENT, $SINK)
              - pattern: jsonquery.FindOne($DOCUMENT, $SINK)
              - pattern: jsonquery.Query($DOCUMENT, $SINK)
              - pattern: jsonquery.QueryAll($DOCUMENT, $SINK)
              - pattern: xpath.Compile($SINK)
              - pattern: xpath.MustCompile($SINK)
              - pattern: xmlpath.Compile($SINK)
              - pattern: xmlpath.MustCompile($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: XPath injection
      cwe: [CWE-643]
      confidence: HIGH
      remediation: Select nodes with a constant expression and compare their values in Go.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              xmlquery.FindOne(doc, "//user[name='"+r.FormValue("name")+"']")
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              xmlquery.Find(doc, "//user")
            }

  - id: go-mail-header-injection
    languages: [go]
    severity: MEDIUM
    message: >-
      Request data is written into a header of a mail message, so a line break in it adds recipients or
      replaces the body.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
      - *bound-request
    pattern-sanitizers:
      - pattern-either:
          - pattern: mail.ParseAddress(...)
          - pattern: mime.$ENCODING.Encode(...)
          - pattern: strings.ReplaceAll(...)
          - pattern: strings.Replace(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: '"$HEADER" + $SINK'
              - pattern: fmt.Sprintf("$HEADER", $SINK, ...)
          - metavariable-regex:
              metavariable: $HEADER
              regex: '(To|From|Cc|Subject|Reply-To): *(%[sv]|$)'
          - pattern-inside: |
              func $FUNCTION(...) {
                ...
                smtp.SendMail(...)
                ...
              }
          - focus-metavariable: $SINK
    metadata:
      title: Mail header injection
      cwe: [CWE-93]
      confidence: MEDIUM
      remediation: >-
        Refuse line breaks, parse addresses with mail.ParseAddress, and encode subjects with mime.QEncoding.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              message := "Subject: " + r.FormValue("subject") + "\r\n\r\nHello"
              smtp.SendMail(server, auth, from, to, []byte(message))
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              message := "Subject: Welcome\r\n\r\n" + r.FormValue("text")
              smtp.SendMail(server, auth, from, to, []byte(message))
            }

  - id: go-log-injection
    languages: [go]
    severity: LOW
    message: Request data is logged as it came, so a line break in it can forge log entries.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
      - *bound-request
    pattern-sanitizers:
      - pattern-either:
          - pattern: strings.ReplaceAll(...)
          - pattern: strings.Replace(...)
          - pattern: strconv.Quote(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: log.Print(..., $SINK, ...)
              - pattern: log.Println(..., $SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern: log.Printf("$FORMAT", ..., $SINK, ...)
          - metavariable-regex:
              metavariable: $FORMAT
              regex: (?s)(?!.*%q)
          - focus-metavariable: $SINK
    metadata:
      title: Request data in a log line
      cwe: [CWE-117]
      confidence: LOW
      remediation: Log it with %q, or as a field of a structured logger.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              log.Printf("login failed for %s", r.FormValue("user"))
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              log.Printf("login failed for %q", r.FormValue("user"))
            }

  - id: go-unbounded-allocation
    languages: [go]
    severity: MEDIUM
    message: >-
      A number from the request is the size of a new slice, so one request can exhaust the server's memory.
    mode: taint
    pattern-sources:
      - *request
      - *bound-request
    pattern-sanitizers:
      - pattern-either:
          - pattern: len(...)
          - pattern: min(...)
          - pattern: cap(...)
      - patterns:
          - pattern-either:
              - pattern: $CHECKED > $LIMIT
              - pattern: $CHECKED >= $LIMIT
              - pattern: $CHECKED <= $LIMIT
              - pattern: $CHECKED < $LIMIT
              - pattern: $LIMIT < $CHECKED
          - metavariable-regex:
              metavariable: $LIMIT
              regex: (?s)(?![01i]$)
          - focus-metavariable: $CHECKED
        by-side-effect: true
    pattern-sinks:
      - patterns:
          - pattern: make([]$TYPE, ..., $SINK, ...)
          - pattern-inside: |
              $SINK, $ERROR := strconv.$PARSE(...)
              ...
          - focus-metavariable: $SINK
    metadata:
      title: Request data sets the size of an allocation
      cwe: [CWE-789]
      confidence: MEDIUM
      remediation: Compare the number with a limit before allocating.
      examples:
        failing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              size, _ := strconv.Atoi(r.FormValue("size"))
              buffer := make([]byte, size)
            }
        passing:
          - |
            package app

            func handle(w http.ResponseWriter, r *http.Request) {
              size, _ := strconv.Atoi(r.FormValue("size"))
              if size > 4096 {
                return
              }
              buffer := make([]byte, size)
            }
