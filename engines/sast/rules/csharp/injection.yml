rules:
  - id: csharp-sql-injection
    languages: [csharp]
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
              - pattern: new SqlCommand($SINK, ...)
              - pattern: new SqlDataAdapter($SINK, ...)
              - pattern: new MySqlCommand($SINK, ...)
              - pattern: new MySqlDataAdapter($SINK, ...)
              - pattern: new NpgsqlCommand($SINK, ...)
              - pattern: new SqliteCommand($SINK, ...)
              - pattern: new SQLiteCommand($SINK, ...)
              - pattern: new SqliteDataAdapter($SINK, ...)
              - pattern: new OracleCommand($SINK, ...)
              - pattern: new OleDbCommand($SINK, ...)
              - pattern: new OleDbDataAdapter($SINK, ...)
              - pattern: new OdbcCommand($SINK, ...)
              - pattern: new System.Data.SqlClient.SqlCommand($SINK, ...)
              - pattern: new Microsoft.Data.SqlClient.SqlCommand($SINK, ...)
              - pattern: SqlCommand $COMMAND = new($SINK, ...);
              - pattern: NpgsqlCommand $COMMAND = new($SINK, ...);
              - pattern: MySqlCommand $COMMAND = new($SINK, ...);
              - pattern: SqliteCommand $COMMAND = new($SINK, ...);
              - pattern: $COMMAND.CommandText = $SINK
              - pattern: $COMMAND.SelectCommand = $SINK
              - pattern: new $COMMAND(...) { ..., CommandText = $SINK, ... }
              - pattern: $DB.FromSqlRaw($SINK, ...)
              - pattern: $DB.ExecuteSqlRaw($SINK, ...)
              - pattern: $DB.ExecuteSqlRawAsync($SINK, ...)
              - pattern: $DB.SqlQueryRaw<$ROW>($SINK, ...)
              - pattern: $DB.ExecuteSqlCommand($SINK, ...)
              - pattern: $DB.CreateSQLQuery($SINK, ...)
              - pattern: $DB.CreateQuery($SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.Query($SINK, ...)
              - pattern: $DB.Query<$ROW>($SINK, ...)
              - pattern: $DB.QueryAsync($SINK, ...)
              - pattern: $DB.QueryAsync<$ROW>($SINK, ...)
              - pattern: $DB.QueryFirst($SINK, ...)
              - pattern: $DB.QueryFirst<$ROW>($SINK, ...)
              - pattern: $DB.QueryFirstAsync($SINK, ...)
              - pattern: $DB.QueryFirstAsync<$ROW>($SINK, ...)
              - pattern: $DB.QueryFirstOrDefault($SINK, ...)
              - pattern: $DB.QueryFirstOrDefault<$ROW>($SINK, ...)
              - pattern: $DB.QueryFirstOrDefaultAsync($SINK, ...)
              - pattern: $DB.QueryFirstOrDefaultAsync<$ROW>($SINK, ...)
              - pattern: $DB.QuerySingle($SINK, ...)
              - pattern: $DB.QuerySingle<$ROW>($SINK, ...)
              - pattern: $DB.QuerySingleOrDefault($SINK, ...)
              - pattern: $DB.QuerySingleOrDefault<$ROW>($SINK, ...)
              - pattern: $DB.QueryMultiple($SINK, ...)
              - pattern: $DB.QueryMultiple<$ROW>($SINK, ...)
              - pattern: $DB.Execute($SINK, ...)
              - pattern: $DB.Execute<$ROW>($SINK, ...)
              - pattern: $DB.ExecuteAsync($SINK, ...)
              - pattern: $DB.ExecuteAsync<$ROW>($SINK, ...)
              - pattern: $DB.ExecuteScalar($SINK, ...)
              - pattern: $DB.ExecuteScalar<$ROW>($SINK, ...)
              - pattern: $DB.ExecuteReader($SINK, ...)
              - pattern: $DB.ExecuteReader<$ROW>($SINK, ...)
          - metavariable-regex:
              metavariable: $DB
              regex: (?i).*(conn|connection|db|cnn|con)$
          - focus-metavariable: $SINK
    metadata:
      title: SQL injection
      cwe: [CWE-89]
      confidence: HIGH
      remediation: >-
        Keep the query text constant and add values as parameters. In Entity Framework use FromSql or
        FromSqlInterpolated.
      examples:
        failing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    var command = new SqlCommand("SELECT * FROM Users WHERE Name = '" + input + "'", connection);
                }
            }
          - |
            public class Search : Page
            {
                protected void Page_Load(object sender, EventArgs e)
                {
                    command.CommandText = "DELETE FROM Notes WHERE Id = " + Request.QueryString["id"];
                }
            }
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Ok(db.Users.FromSqlRaw($"SELECT * FROM Users WHERE Name = '{input}'"));
                }
            }
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Ok(connection.Query<User>($"SELECT * FROM Users WHERE Name = '{input}'"));
                }
            }
          - |
            app.MapGet("/users", (string name, Shop db) => db.Users.FromSqlRaw("SELECT * FROM Users WHERE Name = " + name));
        passing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Ok(connection.Query<User>("SELECT * FROM Users WHERE Name = @input", new { input }));
                }
            }
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Ok(db.Users.FromSqlInterpolated($"SELECT * FROM Users WHERE Name = {input}"));
                }
            }

  - id: csharp-nosql-injection
    languages: [csharp]
    severity: HIGH
    message: >-
      Request data is parsed as a MongoDB or Cosmos DB query, so a client can add conditions of their own.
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
              - pattern: BsonDocument.Parse($SINK, ...)
              - pattern: new BsonJavaScript($SINK, ...)
              - pattern: new QueryDefinition($SINK, ...)
              - pattern: new JsonFilterDefinition<$ROW>($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: NoSQL injection
      cwe: [CWE-943]
      confidence: HIGH
      remediation: Build the filter with Builders<T>.Filter or query parameters.
      examples:
        failing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Ok(users.Find(BsonDocument.Parse("{name: '" + input + "'}")));
                }
            }
        passing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Ok(users.Find(Builders<User>.Filter.Eq("name", input)));
                }
            }

  - id: csharp-command-injection
    languages: [csharp]
    severity: CRITICAL
    message: >-
      Request data names the program to run or becomes part of its command line, so a client can run
      programs on the server.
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
              - pattern: Process.Start(..., $SINK, ...)
              - pattern: System.Diagnostics.Process.Start(..., $SINK, ...)
              - pattern: new ProcessStartInfo(..., $SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?is)(?!(new |\w*(info|psi)$))
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $START.FileName = $SINK
              - pattern: $START.Arguments = $SINK
          - metavariable-regex:
              metavariable: $START
              regex: (?i).*(info|psi|start)$
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: new ProcessStartInfo(...) { ..., FileName = $SINK, ... }
              - pattern: new ProcessStartInfo(...) { ..., Arguments = $SINK, ... }
              - pattern: $SHELL.AddScript($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Command injection
      cwe: [CWE-78]
      confidence: HIGH
      remediation: Run a fixed program without a shell, and add each value to ArgumentList.
      examples:
        failing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    Process.Start("cmd.exe", "/c ping " + input);
                }
            }
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    var start = new ProcessStartInfo { FileName = "sh", Arguments = "-c " + input };
                }
            }
          - |
            public class Search : Page
            {
                protected void Page_Load(object sender, EventArgs e)
                {
                    process.StartInfo.Arguments = "/c dir " + Request["folder"];
                }
            }
        passing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    var info = new ProcessStartInfo("ping");
                    info.ArgumentList.Add(input);
                    Process.Start(info);
                }
            }

  - id: csharp-code-injection
    languages: [csharp]
    severity: CRITICAL
    message: Request data is compiled and run, so a client can execute code on the server.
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
              - pattern: CSharpScript.EvaluateAsync($SINK, ...)
              - pattern: CSharpScript.EvaluateAsync<$RESULT>($SINK, ...)
              - pattern: CSharpScript.RunAsync($SINK, ...)
              - pattern: CSharpScript.RunAsync<$RESULT>($SINK, ...)
              - pattern: CSharpScript.Create($SINK, ...)
              - pattern: CSharpScript.Create<$RESULT>($SINK, ...)
              - pattern: $PROVIDER.CompileAssemblyFromSource($OPTIONS, $SINK)
              - pattern: Assembly.Load($SINK, ...)
              - pattern: Assembly.LoadFrom($SINK, ...)
              - pattern: Assembly.LoadFile($SINK, ...)
          - focus-metavariable: $SINK
      # Parsing alone runs nothing.
      - patterns:
          - pattern: CSharpCompilation.Create($NAME, $SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern: $COMPILATION.AddSyntaxTrees($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Code injection
      cwe: [CWE-94]
      confidence: HIGH
      remediation: Keep scripts constant and pass request data as globals.
      examples:
        failing:
          - |
            public class FormulaController : Controller
            {
                public void Build(string formula)
                {
                    var tree = CSharpSyntaxTree.ParseText(formula);
                    CSharpCompilation.Create("formula", new[] { tree }).Emit(output);
                }
            }
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Ok(CSharpScript.EvaluateAsync(input).Result);
                }
            }
        passing:
          - |
            public class FormulaController : Controller
            {
                public void Check(string formula)
                {
                    var tree = CSharpSyntaxTree.ParseText(formula);
                }
            }
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Ok(CSharpScript.EvaluateAsync("Name.Length", globals: new Globals(input)).Result);
                }
            }

  - id: csharp-template-injection
    languages: [csharp]
    severity: CRITICAL
    message: Request data is compiled as a Razor template, which can hold any C#.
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
              - pattern: Razor.Parse($SINK, ...)
              - pattern: $ENGINE.RunCompile($SINK, ...)
              - pattern: $ENGINE.CompileRenderStringAsync($KEY, $SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Server-side template injection
      cwe: [CWE-1336]
      confidence: HIGH
      remediation: Load templates from files that you ship, and pass request data in the model.
      examples:
        failing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Content(Engine.Razor.RunCompile(input, "page", null, model));
                }
            }
        passing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Content(Engine.Razor.RunCompile("Hello @Model", "page", null, input));
                }
            }

  - id: csharp-unsafe-reflection
    languages: [csharp]
    severity: HIGH
    message: >-
      A client names the type to create or the method to call, and so can reach code that was never meant to
      be exposed.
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
              - pattern: Type.GetType($SINK, ...)
              - pattern: $TYPE.GetMethod($SINK, ...)
              - pattern: $TYPE.InvokeMember($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Type or method chosen by the request
      cwe: [CWE-470]
      confidence: MEDIUM
      remediation: Map the request's value to a fixed set of types or actions.
      examples:
        failing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Ok(Activator.CreateInstance(Type.GetType(input)));
                }
            }
        passing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Ok(Activator.CreateInstance(typeof(Report), input));
                }
            }

  - id: csharp-ldap-injection
    languages: [csharp]
    severity: HIGH
    message: >-
      Request data becomes part of an LDAP filter, so a client can widen the search or skip a login check.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - patterns:
          - pattern: $ESCAPE(...)
          - metavariable-regex:
              metavariable: $ESCAPE
              regex: '[\w.]*(Escape|Encode|Sanitize)'
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern: $SEARCHER.Filter = $SINK
          - metavariable-regex:
              metavariable: $SEARCHER
              regex: (?i).*(search|ds$)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: (DirectorySearcher $SEARCHER).Filter = $SINK
              - pattern: new DirectorySearcher(...) { ..., Filter = $SINK, ... }
              - pattern: new DirectorySearcher(..., $SINK, ...)
              - pattern: new SearchRequest($BASE, $SINK, $SCOPE, ...)
          - focus-metavariable: $SINK
    metadata:
      title: LDAP injection
      cwe: [CWE-90]
      confidence: HIGH
      remediation: Escape the value as RFC 4515 requires, or allow only letters and digits.
      examples:
        failing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    searcher.Filter = "(uid=" + input + ")";
                }
            }
        passing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    searcher.Filter = "(uid=" + Encoder.LdapFilterEncode(input) + ")";
                }
            }

  - id: csharp-xpath-injection
    languages: [csharp]
    severity: HIGH
    message: >-
      Request data becomes part of an XPath expression, so a client can select other parts of the document.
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
              - pattern: $NODE.SelectNodes($SINK, ...)
              - pattern: $NODE.SelectSingleNode($SINK, ...)
              - pattern: $NODE.XPathSelectElement($SINK, ...)
              - pattern: $NODE.XPathSelectElements($SINK, ...)
              - pattern: $NODE.XPathEvaluate($SINK, ...)
              - pattern: XPathExpression.Compile($SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $NAVIGATOR.Select($SINK)
              - pattern: $NAVIGATOR.Evaluate($SINK)
              - pattern: $NAVIGATOR.Compile($SINK)
          - metavariable-regex:
              metavariable: $NAVIGATOR
              regex: (?i).*nav(igator)?$
          - focus-metavariable: $SINK
    metadata:
      title: XPath injection
      cwe: [CWE-643]
      confidence: HIGH
      remediation: Select with LINQ to XML and compare the value in C#.
      examples:
        failing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Ok(document.SelectNodes("//user[@name='" + input + "']"));
                }
            }
        passing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Ok(document.SelectNodes("//user"));
                }
            }

  - id: csharp-regex-injection
    languages: [csharp]
    severity: MEDIUM
    message: >-
      A client supplies a regular expression, and one that backtracks can hold a thread for minutes.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern: Regex.Escape(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: new Regex($SINK)
              - pattern: new Regex($SINK, $OPTIONS)
              - pattern: Regex.IsMatch($TEXT, $SINK)
              - pattern: Regex.IsMatch($TEXT, $SINK, $OPTIONS)
              - pattern: Regex.Match($TEXT, $SINK)
              - pattern: Regex.Match($TEXT, $SINK, $OPTIONS)
              - pattern: Regex.Matches($TEXT, $SINK)
              - pattern: Regex.Matches($TEXT, $SINK, $OPTIONS)
              - pattern: Regex.Split($TEXT, $SINK)
              - pattern: Regex.Split($TEXT, $SINK, $OPTIONS)
              - pattern: Regex.Replace($TEXT, $SINK, $REPLACEMENT)
          - focus-metavariable: $SINK
    metadata:
      title: Regular expression built from the request
      cwe: [CWE-1333]
      confidence: MEDIUM
      remediation: Wrap the value in Regex.Escape, or give the match a timeout.
      examples:
        failing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Ok(Regex.IsMatch(title, input));
                }
            }
        passing:
          - |
            public class CardsController : Controller
            {
                public static bool Has(string field)
                {
                    return Regex.IsMatch(layout, field + "=[0-9]+");
                }
            }
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    return Ok(Regex.IsMatch(input, "^[a-z]+$"));
                }
            }

  - id: csharp-log-injection
    languages: [csharp]
    severity: LOW
    message: Request data is pasted into a log message, so a client can forge entries in a plain-text log.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern-either:
          - pattern: $TEXT.Replace(...)
          - pattern: $TEXT.ReplaceLineEndings(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $LOGGER.LogInformation($SINK, ...)
              - pattern: $LOGGER.LogWarning($SINK, ...)
              - pattern: $LOGGER.LogError($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: '\$?"'
          - focus-metavariable: $SINK
    metadata:
      title: Request data is logged with its line breaks
      cwe: [CWE-117]
      confidence: LOW
      remediation: Use a constant message template with placeholders.
      examples:
        failing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    logger.LogInformation("Search for " + input);
                }
            }
        passing:
          - |
            public class ItemsController : Controller
            {
                [HttpGet]
                public IActionResult Find(string input)
                {
                    logger.LogInformation("Search for {Term}", input);
                }
            }
