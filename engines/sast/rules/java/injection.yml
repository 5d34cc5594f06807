rules:
  - id: java-sql-injection
    languages: [java]
    severity: CRITICAL
    message: >-
      Request data becomes part of the text of a SQL, JPQL or HQL query, so a client can change what the
      query reads or writes.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern-either:
          - pattern: $ENCODER.encodeForSQL(...)
          - pattern: $ENCODER.enquoteLiteral(...)
          - pattern: $ENCODER.enquoteIdentifier(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $DB.executeQuery($SINK, ...)
              - pattern: $DB.executeUpdate($SINK, ...)
              - pattern: $DB.executeLargeUpdate($SINK, ...)
              - pattern: $DB.addBatch($SINK, ...)
              - pattern: $DB.prepareStatement($SINK, ...)
              - pattern: $DB.prepareCall($SINK, ...)
              - pattern: $DB.nativeSQL($SINK, ...)
              - pattern: $DB.createNativeQuery($SINK, ...)
              - pattern: $DB.createSQLQuery($SINK, ...)
              - pattern: $DB.createSelectionQuery($SINK, ...)
              - pattern: $DB.createMutationQuery($SINK, ...)
              - pattern: $DB.queryForObject($SINK, ...)
              - pattern: $DB.queryForList($SINK, ...)
              - pattern: $DB.queryForMap($SINK, ...)
              - pattern: $DB.queryForRowSet($SINK, ...)
              - pattern: $DB.queryForStream($SINK, ...)
              - pattern: $DB.queryForInt($SINK, ...)
              - pattern: $DB.queryForLong($SINK, ...)
              - pattern: $DB.batchUpdate($SINK, ...)
              - pattern: $DB.rawQuery($SINK, ...)
              - pattern: $DB.execSQL($SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern: $DB.createQuery($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?is)(?!.*(criteria|cq$))
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.execute($SINK, ...)
              - pattern: $DB.query($SINK, ...)
              - pattern: $DB.update($SINK, ...)
              - pattern: $DB.sql($SINK, ...)
          - metavariable-type:
              metavariable: $DB
              types:
                - Statement
                - java.sql.Statement
                - JdbcTemplate
                - JdbcOperations
                - NamedParameterJdbcTemplate
                - JdbcClient
                - DatabaseClient
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.execute($SINK, ...)
              - pattern: $DB.query($SINK, ...)
              - pattern: $DB.update($SINK, ...)
              - pattern: $DB.sql($SINK, ...)
              - pattern: $DB.fetch($SINK, ...)
              - pattern: $DB.resultQuery($SINK, ...)
          - metavariable-regex:
              metavariable: $DB
              regex: (?i)(.*(jdbc\w*|stmt|statement|databaseClient)|st|dsl|queryRunner)(\(\))?$
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: DSL.condition($SINK, ...)
              - pattern: DSL.field($SINK, ...)
              - pattern: Restrictions.sqlRestriction($SINK, ...)
              - pattern: JpaSort.unsafe($SINK, ...)
              - pattern: new PreparedStatementCreatorFactory($SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $WRAPPER.apply($SINK, ...)
              - pattern: $WRAPPER.last($SINK, ...)
              - pattern: $WRAPPER.inSql($SINK, ...)
          - metavariable-type:
              metavariable: $WRAPPER
              types: [QueryWrapper, LambdaQueryWrapper, UpdateWrapper]
          - focus-metavariable: $SINK
    metadata:
      title: SQL injection
      cwe: [CWE-89]
      confidence: HIGH
      remediation: >-
        Keep the query text constant and bind values with ? or named parameters. Choose column names and
        sort orders from a fixed list.
      examples:
        failing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                Statement s = connection.createStatement();
                s.execute("DELETE FROM notes WHERE id = " + request.getParameter("id"));
              }
            }
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                connection.prepareStatement("SELECT * FROM users WHERE name = '" + request.getHeader("X-User") + "'");
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                jdbcTemplate.query("SELECT * FROM items WHERE name = '" + input + "'", mapper);
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                entityManager.createQuery(String.format("from Item where name = '%s'", input));
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                dsl.selectFrom(ITEMS).where(DSL.condition("name = " + input));
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                QueryWrapper wrapper = new QueryWrapper();
                wrapper.last("limit " + input);
              }
            }
          - |
            class Service {
              @GET
              public void find(@QueryParam("name") String name) {
                session.createNativeQuery("SELECT * FROM items WHERE name = " + name);
              }
            }
          - |
            class Service {
              void find(ServerRequest incoming) {
                databaseClient.sql("SELECT * FROM items WHERE name = " + incoming.pathVariable("name"));
              }
            }
        passing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                jdbcTemplate.queryForList("SELECT * FROM items WHERE name = ?", input);
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                statement.executeQuery("SELECT * FROM items WHERE id = " + Integer.parseInt(input));
              }
            }

  - id: java-mybatis-text-substitution
    languages: [java]
    severity: HIGH
    message: >-
      MyBatis replaces ${...} with the parameter's raw text, so a caller's string can change the statement.
    patterns:
      - pattern-either:
          - pattern: '@Select($QUERY) $RETURN $METHOD(..., String $PARAMETER, ...);'
          - pattern: '@Update($QUERY) $RETURN $METHOD(..., String $PARAMETER, ...);'
          - pattern: '@Delete($QUERY) $RETURN $METHOD(..., String $PARAMETER, ...);'
          - pattern: '@Insert($QUERY) $RETURN $METHOD(..., String $PARAMETER, ...);'
      - metavariable-regex:
          metavariable: $QUERY
          regex: (?s).*\$\{
      - focus-metavariable: $QUERY
    metadata:
      title: MyBatis query pastes a parameter into its text
      cwe: [CWE-89]
      confidence: MEDIUM
      remediation: >-
        Write #{name}, which binds the value. Where an identifier must vary, choose it from a fixed list.
      examples:
        failing:
          - |
            interface Users {
              @Select("SELECT * FROM users WHERE name = '${name}'")
              User find(String name);
            }
        passing:
          - |
            interface Users {
              @Select("SELECT * FROM users WHERE name = #{name}")
              User find(String name);
            }

  - id: java-nosql-injection
    languages: [java]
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
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: Document.parse($SINK)
              - pattern: BasicDBObject.parse($SINK)
              - pattern: BsonDocument.parse($SINK)
              - pattern: new BasicQuery($SINK, ...)
              - pattern: Filters.where($SINK)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: new Document("$OPERATOR", $SINK)
              - pattern: new BasicDBObject("$OPERATOR", $SINK)
              - pattern: $QUERY.put("$OPERATOR", $SINK)
              - pattern: $QUERY.append("$OPERATOR", $SINK)
          - metavariable-regex:
              metavariable: $OPERATOR
              regex: '\$where$'
          - focus-metavariable: $SINK
    metadata:
      title: NoSQL injection
      cwe: [CWE-943]
      confidence: HIGH
      remediation: Build the filter with Filters or Criteria and pass request data only as values.
      examples:
        failing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                users.find(Document.parse("{name: '" + input + "'}"));
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                users.find(new BasicDBObject("$where", "this.name == '" + input + "'"));
              }
            }
        passing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                users.find(Filters.eq("name", input));
              }
            }

  - id: java-command-injection
    languages: [java]
    severity: CRITICAL
    message: >-
      Request data reaches the command line or environment of a new process, so a client can run programs on
      the server.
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
              - pattern: Runtime.getRuntime().exec($SINK, ...)
              - pattern: java.lang.Runtime.getRuntime().exec($SINK, ...)
              - pattern: (Runtime $RUNTIME).exec($SINK, ...)
              - pattern: (java.lang.Runtime $RUNTIME).exec($SINK, ...)
              - pattern: Runtime.getRuntime().exec($COMMAND, $SINK, ...)
              - pattern: java.lang.Runtime.getRuntime().exec($COMMAND, $SINK, ...)
              - pattern: (Runtime $RUNTIME).exec($COMMAND, $SINK, ...)
              - pattern: (java.lang.Runtime $RUNTIME).exec($COMMAND, $SINK, ...)
              - pattern: new ProcessBuilder($SINK, ...)
              - pattern: new java.lang.ProcessBuilder($SINK, ...)
              - pattern: (ProcessBuilder $BUILDER).command($SINK, ...)
              - pattern: (java.lang.ProcessBuilder $BUILDER).command($SINK, ...)
              - pattern: new ProcessBuilder().command($SINK, ...)
              - pattern: new java.lang.ProcessBuilder().command($SINK, ...)
              - pattern: CommandLine.parse($SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: new ProcessBuilder(..., "$FLAG", ..., $SINK, ...)
              - pattern: new java.lang.ProcessBuilder(..., "$FLAG", ..., $SINK, ...)
              - pattern: $BUILDER.command(..., "$FLAG", ..., $SINK, ...)
          - metavariable-regex:
              metavariable: $FLAG
              regex: (?i)(-c|/c|-command)$
          - pattern-not-inside: new ProcessBuilder("ping", ...)
          - pattern-not-inside: new java.lang.ProcessBuilder("ping", ...)
          - focus-metavariable: $SINK
    metadata:
      title: Command injection
      cwe: [CWE-78]
      confidence: HIGH
      remediation: >-
        Run a fixed program without a shell, pass each value as its own argument, and check it against an
        allow-list.
      examples:
        failing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                Runtime.getRuntime().exec("nslookup " + request.getParameter("host"));
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                new ProcessBuilder("sh", "-c", "ls " + input).start();
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                executor.execute(CommandLine.parse("convert " + input));
              }
            }
        passing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                new ProcessBuilder("nslookup", input).start();
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                new ProcessBuilder("ping", "-c", "1", input).start();
              }
            }

  - id: java-script-injection
    languages: [java]
    severity: CRITICAL
    message: Request data is run as a script, so a client can execute code inside the JVM.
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
              - pattern: $ENGINE.eval($SINK, ...)
              - pattern: $ENGINE.evaluate($SINK, ...)
              - pattern: $ENGINE.parse($SINK, ...)
              - pattern: $ENGINE.parseClass($SINK, ...)
              - pattern: $ENGINE.exec($SINK, ...)
          - metavariable-type:
              metavariable: $ENGINE
              types:
                - ScriptEngine
                - javax.script.ScriptEngine
                - GroovyShell
                - GroovyClassLoader
                - Interpreter
                - PythonInterpreter
                - JShell
          - focus-metavariable: $SINK
      - patterns:
          - pattern: $ENGINE.eval($SINK, ...)
          - metavariable-regex:
              metavariable: $ENGINE
              regex: (?i).*engine
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: new GroovyShell(...).evaluate($SINK, ...)
              - pattern: new GroovyShell(...).parse($SINK, ...)
              - pattern: Eval.me($SINK)
              - pattern: $CONTEXT.evaluateString($SCOPE, $SINK, ...)
              - pattern: $CONTEXT.eval("js", $SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Code injection into a script engine
      cwe: [CWE-94]
      confidence: HIGH
      remediation: Keep scripts constant and hand them request data through bindings.
      examples:
        failing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                new ScriptEngineManager().getEngineByName("js").eval(input);
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                new GroovyShell().evaluate(input);
              }
            }
        passing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                engine.put("name", input);
                engine.eval("greet(name)");
              }
            }

  - id: java-expression-injection
    languages: [java]
    severity: CRITICAL
    message: >-
      Request data is evaluated as a SpEL, EL, OGNL, MVEL or JEXL expression, which can call any Java
      method.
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
              - pattern: $PARSER.parseExpression($SINK, ...)
              - pattern: $PARSER.parseRaw($SINK, ...)
              - pattern: $PARSER.buildConstraintViolationWithTemplate($SINK, ...)
              - pattern: $FACTORY.createValueExpression($CONTEXT, $SINK, ...)
              - pattern: $FACTORY.createMethodExpression($CONTEXT, $SINK, ...)
              - pattern: Ognl.getValue($SINK, ...)
              - pattern: MVEL.eval($SINK, ...)
              - pattern: MVEL.evalToString($SINK, ...)
              - pattern: MVEL.compileExpression($SINK, ...)
              - pattern: (ELProcessor $PROCESSOR).eval($SINK, ...)
              - pattern: (ELProcessor $PROCESSOR).getValue($SINK, ...)
              - pattern: (JexlEngine $JEXL).createExpression($SINK, ...)
              - pattern: (JexlEngine $JEXL).createScript($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Expression language injection
      cwe: [CWE-917]
      confidence: HIGH
      remediation: Keep expressions constant and pass request data as variables.
      examples:
        failing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                new SpelExpressionParser().parseExpression(input).getValue();
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                factory.createValueExpression(context, "${" + input + "}", Object.class);
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                Ognl.getValue(input, root);
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                MVEL.eval(input);
              }
            }
        passing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                context.setVariable("name", input);
                parser.parseExpression("#name").getValue(context);
              }
            }

  - id: java-template-injection
    languages: [java]
    severity: CRITICAL
    message: Request data is compiled as a template, so a client can run template code on the server.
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
              - pattern: Velocity.evaluate($CONTEXT, $WRITER, $TAG, $SINK)
              - pattern: (VelocityEngine $ENGINE).evaluate($CONTEXT, $WRITER, $TAG, $SINK)
              - pattern: new Template($NAME, $SINK, ...)
              - pattern: $ENGINE.compileInline($SINK)
              - pattern: $ENGINE.getLiteralTemplate($SINK)
              - pattern: $LOADER.putTemplate($NAME, $SINK)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $ENGINE.process($SINK, ...)
              - pattern: $ENGINE.render($SINK, ...)
          - metavariable-type:
              metavariable: $ENGINE
              types: [TemplateEngine, SpringTemplateEngine, Jinjava]
          - focus-metavariable: $SINK
    metadata:
      title: Server-side template injection
      cwe: [CWE-1336]
      confidence: HIGH
      remediation: Load templates from files that you ship, and pass request data in the model.
      examples:
        failing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                Velocity.evaluate(context, writer, "page", "Hello " + input);
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                new Template("page", new StringReader(input), configuration);
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                handlebars.compileInline(input);
              }
            }
        passing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                context.put("name", input);
                Velocity.evaluate(context, writer, "page", "Hello $name");
              }
            }

  - id: java-ldap-injection
    languages: [java]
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
      - pattern-either:
          - pattern: $ENCODER.encodeForLDAP(...)
          - pattern: $ENCODER.encodeForDN(...)
          - pattern: $ENCODER.filterEncode(...)
          - pattern: $ENCODER.nameEncode(...)
          - pattern: $ENCODER.escapeValue(...)
          - pattern: $ENCODER.encodeValue(...)
          - pattern: new EqualsFilter(...)
          - pattern: new LikeFilter(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern: $DIRECTORY.search($BASE, $SINK, ...)
          - metavariable-type:
              metavariable: $DIRECTORY
              types:
                - DirContext
                - javax.naming.directory.DirContext
                - InitialDirContext
                - javax.naming.directory.InitialDirContext
                - LdapContext
                - javax.naming.ldap.LdapContext
                - InitialLdapContext
                - javax.naming.ldap.InitialLdapContext
                - LdapTemplate
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DIRECTORY.search($BASE, $SINK, ...)
              - pattern: $DIRECTORY.authenticate($BASE, $SINK, ...)
              - pattern: $DIRECTORY.searchForObject($BASE, $SINK, ...)
          - metavariable-regex:
              metavariable: $DIRECTORY
              regex: (?i)(.*ldap\w*|ctx|dirContext)$
          - focus-metavariable: $SINK
      - patterns:
          - pattern: LdapQueryBuilder.query(). ... .filter($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: LDAP injection
      cwe: [CWE-90]
      confidence: HIGH
      remediation: >-
        Use a constant filter with {0} placeholders and pass the values as filter arguments, or escape them
        with LdapEncoder.filterEncode.
      examples:
        failing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                DirContext directory = new InitialDirContext(env);
                directory.search("ou=people", "(uid=" + request.getParameter("u") + ")", controls);
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                ldapTemplate.search("", "(cn=" + input + ")", mapper);
              }
            }
        passing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                ctx.search("ou=people", "(uid={0})", new Object[] {input}, controls);
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                ldapTemplate.search("", "(cn=" + LdapEncoder.filterEncode(input) + ")", mapper);
              }
            }

  - id: java-xpath-injection
    languages: [java]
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
      - pattern: $ENCODER.encodeForXPath(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: (XPath $XPATH).evaluate($SINK, ...)
              - pattern: (javax.xml.xpath.XPath $XPATH).evaluate($SINK, ...)
              - pattern: (XPath $XPATH).compile($SINK, ...)
              - pattern: (javax.xml.xpath.XPath $XPATH).compile($SINK, ...)
              - pattern: (XPath $XPATH).evaluateExpression($SINK, ...)
              - pattern: (javax.xml.xpath.XPath $XPATH).evaluateExpression($SINK, ...)
              - pattern: $FACTORY.newXPath().evaluate($SINK, ...)
              - pattern: $FACTORY.newXPath().compile($SINK, ...)
              - pattern: $NODE.selectNodes($SINK)
              - pattern: $NODE.selectSingleNode($SINK)
              - pattern: $NODE.createXPath($SINK)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $XPATH.evaluate($SINK, ...)
              - pattern: $XPATH.compile($SINK, ...)
          - metavariable-regex:
              metavariable: $XPATH
              regex: (?i)xpath$
          - focus-metavariable: $SINK
    metadata:
      title: XPath injection
      cwe: [CWE-643]
      confidence: HIGH
      remediation: Keep the expression constant and supply values through an XPathVariableResolver.
      examples:
        failing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                XPath finder = XPathFactory.newInstance().newXPath();
                finder.evaluate("//user[@name='" + input + "']", document);
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                document.selectNodes("//user[@name='" + input + "']");
              }
            }
        passing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                xpath.setXPathVariableResolver(name -> input);
                xpath.evaluate("//user[@name=$name]", document);
              }
            }

  - id: java-jndi-injection
    languages: [java]
    severity: CRITICAL
    message: >-
      A client chooses a JNDI name, and an ldap or rmi URL there makes the JVM load objects from their
      server.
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
              - pattern: $CONTEXT.lookup($SINK, ...)
              - pattern: $CONTEXT.lookupLink($SINK, ...)
          - metavariable-type:
              metavariable: $CONTEXT
              types:
                - Context
                - javax.naming.Context
                - InitialContext
                - javax.naming.InitialContext
                - DirContext
                - javax.naming.directory.DirContext
                - InitialDirContext
                - javax.naming.directory.InitialDirContext
                - LdapContext
                - javax.naming.ldap.LdapContext
                - JndiTemplate
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: new InitialContext(...).lookup($SINK)
              - pattern: new javax.naming.InitialContext(...).lookup($SINK)
              - pattern: InitialContext.doLookup($SINK)
              - pattern: javax.naming.InitialContext.doLookup($SINK)
              - pattern: Naming.lookup($SINK)
              - pattern: new JMXServiceURL($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: JNDI lookup of a name from the request
      cwe: [CWE-74]
      confidence: HIGH
      remediation: Look up only constant names, or map the request's value to one of a fixed set.
      examples:
        failing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                new InitialContext().lookup(input);
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                Context naming = new InitialContext();
                naming.lookup(input);
              }
            }
        passing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                new InitialContext().lookup("java:comp/env/jdbc/main");
              }
            }

  - id: java-jdbc-url-injection
    languages: [java]
    severity: HIGH
    message: A client controls a JDBC URL. Driver options in it can read local files or run code.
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
              - pattern: DriverManager.getConnection($SINK, ...)
              - pattern: java.sql.DriverManager.getConnection($SINK, ...)
              - pattern: $POOL.setJdbcUrl($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Database address comes from the request
      cwe: [CWE-99]
      confidence: HIGH
      remediation: >-
        Take connection URLs from configuration, and let the request choose only among named ones.
      examples:
        failing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                DriverManager.getConnection("jdbc:mysql://" + input + "/shop");
              }
            }
        passing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                DriverManager.getConnection(url, input, password);
              }
            }

  - id: java-unsafe-reflection
    languages: [java]
    severity: HIGH
    message: >-
      A client names the class to load or the method to call, and so can reach code that was never meant to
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
              - pattern: Class.forName($SINK, ...)
              - pattern: $LOADER.loadClass($SINK)
              - pattern: $TYPE.getMethod($SINK, ...)
              - pattern: $TYPE.getDeclaredMethod($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Class or method chosen by the request
      cwe: [CWE-470]
      confidence: MEDIUM
      remediation: Map the request's value to a fixed set of classes or actions.
      examples:
        failing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                Class.forName(input).getConstructor().newInstance();
              }
            }
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                service.getClass().getMethod(input).invoke(service);
              }
            }
        passing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                Class.forName("com.shop.Report").getMethod("print", String.class).invoke(null, input);
              }
            }

  - id: java-regex-injection
    languages: [java]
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
      - pattern-either:
          - pattern: Pattern.quote(...)
          - pattern: java.util.regex.Pattern.quote(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: Pattern.compile($SINK, ...)
              - pattern: java.util.regex.Pattern.compile($SINK, ...)
              - pattern: Pattern.matches($SINK, ...)
              - pattern: java.util.regex.Pattern.matches($SINK, ...)
          - pattern-not-inside: Pattern.compile($TEXT, Pattern.LITERAL)
          - pattern-not-inside: java.util.regex.Pattern.compile($TEXT, java.util.regex.Pattern.LITERAL)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: (String $TEXT).matches($SINK, ...)
              - pattern: (String $TEXT).replaceAll($SINK, ...)
              - pattern: (String $TEXT).replaceFirst($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Regular expression built from the request
      cwe: [CWE-1333]
      confidence: MEDIUM
      remediation: Wrap the value in Pattern.quote, or use a plain string search.
      examples:
        failing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                Pattern.compile(input).matcher(text).find();
              }
            }
        passing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                Pattern.compile("^" + Pattern.quote(input));
              }
            }

  - id: java-log-injection
    languages: [java]
    severity: LOW
    message: >-
      Request data is concatenated into a log message, so a client can forge entries in a plain-text log.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern-either:
          - pattern: $TEXT.replace(...)
          - pattern: $TEXT.replaceAll(...)
          - pattern: $ENCODER.forJava(...)
          - pattern: $ENCODER.escapeJava(...)
          - pattern: $ENCODER.encode(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $LOG.info($SINK, ...)
              - pattern: $LOG.warn($SINK, ...)
              - pattern: $LOG.warning($SINK, ...)
              - pattern: $LOG.error($SINK, ...)
              - pattern: $LOG.severe($SINK, ...)
          - metavariable-regex:
              metavariable: $LOG
              regex: (?i)(this\.)?log(ger)?$
          - focus-metavariable: $SINK
    metadata:
      title: Request data is logged with its line breaks
      cwe: [CWE-117]
      confidence: LOW
      remediation: Replace carriage returns and line feeds first, or log in a structured format.
      examples:
        failing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                logger.info("Search for " + input);
              }
            }
        passing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                logger.info("Search for " + input.replaceAll("[\r\n]", "_"));
              }
            }

  - id: java-format-string-injection
    languages: [java]
    severity: LOW
    message: A client controls a format string, and can print the other arguments or make the call throw.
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
              - pattern: String.format((String $SINK), $ARGUMENT, ...)
              - pattern: System.out.printf((String $SINK), $ARGUMENT, ...)
              - pattern: System.out.format((String $SINK), $ARGUMENT, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Format string comes from the request
      cwe: [CWE-134]
      confidence: MEDIUM
      remediation: Use a constant format and pass request data as an argument.
      examples:
        failing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                String line = String.format(input, account);
              }
            }
        passing:
          - |
            @RestController
            class Api {
              @GetMapping("/items")
              public void find(@RequestParam("q") String input) throws Exception {
                String line = String.format("%s for %s", input, account);
              }
            }

  - id: java-bean-mass-assignment
    languages: [java]
    severity: HIGH
    message: The client chooses which properties are set, including nested ones such as class.classLoader.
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
              - pattern: BeanUtils.populate($BEAN, $SINK)
              - pattern: BeanUtils.setProperty($BEAN, $SINK, $VALUE)
              - pattern: PropertyUtils.setProperty($BEAN, $SINK, $VALUE)
          - focus-metavariable: $SINK
    metadata:
      title: Request parameters set arbitrary bean properties
      cwe: [CWE-915]
      confidence: MEDIUM
      remediation: Bind the request to a small transfer object and copy the allowed fields one by one.
      examples:
        failing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                BeanUtils.populate(user, request.getParameterMap());
              }
            }
        passing:
          - |
            class Handler extends HttpServlet {
              protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                BeanUtils.setProperty(user, "name", request.getParameter("name"));
              }
            }
