rules:
  - id: python-sql-injection
    languages: [python]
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
      - pattern-either:
          - pattern: $SQL.Identifier(...)
          - pattern: $SQL.Literal(...)
          - pattern: $SQL.quote_name(...)
          - pattern: $SQL.escape_string(...)
          - pattern: $SQL.bindparams(...)
          - pattern: $SQL.params(...)
          - pattern: select(...). ... .$CLAUSE(...)
          - pattern: insert(...). ... .$CLAUSE(...)
          - pattern: update(...). ... .$CLAUSE(...)
          - pattern: delete(...). ... .$CLAUSE(...)
          - pattern: sqlalchemy.select(...). ... .$CLAUSE(...)
          - pattern: sqlalchemy.insert(...). ... .$CLAUSE(...)
          - pattern: sqlalchemy.update(...). ... .$CLAUSE(...)
          - pattern: sqlalchemy.delete(...). ... .$CLAUSE(...)
        exact: true
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $DB.execute($SINK, ...)
              - pattern: $DB.executemany($SINK, ...)
              - pattern: $DB.executescript($SINK, ...)
              - pattern: $DB.exec_driver_sql($SINK, ...)
              - pattern: $DB.execute_sql($SINK, ...)
              - pattern: $DB.mogrify($SINK, ...)
              - pattern: $DB.fetchrow($SINK, ...)
              - pattern: $DB.fetchval($SINK, ...)
              - pattern: $DB.fetch_all($SINK, ...)
              - pattern: $DB.fetch_one($SINK, ...)
              - pattern: $DB.read_sql($SINK, ...)
              - pattern: $DB.read_sql_query($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!([\w.]*\.)?(text|select|insert|update|delete)\()
          - metavariable-regex:
              metavariable: $DB
              regex: (?is)(?!.*(command|schema|task|job|runner|executor|service|action|tool)$)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: conn.fetch($SINK, ...)
              - pattern: connection.fetch($SINK, ...)
              - pattern: pool.fetch($SINK, ...)
              - pattern: sqlalchemy.text($SINK, ...)
              - pattern: sqlalchemy.sql.text($SINK, ...)
              - pattern: text($SINK, ...)
              - pattern: db.text($SINK, ...)
              - pattern: sa.text($SINK, ...)
              - pattern: literal_column($SINK, ...)
              - pattern: RawSQL($SINK, ...)
              - pattern: django.db.models.expressions.RawSQL($SINK, ...)
              - pattern: $MODEL.objects. ... .raw($SINK, ...)
              - pattern: $QUERY.extra(..., where=$SINK, ...)
              - pattern: $QUERY.extra(..., select=$SINK, ...)
              - pattern: $QUERY.extra(..., tables=$SINK, ...)
              - pattern: $QUERY.extra(..., order_by=$SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: SQL injection
      cwe: [CWE-89]
      confidence: HIGH
      remediation: >-
        Keep the query text constant and pass values as parameters. Choose column names and sort orders from
        a fixed list.
      examples:
        failing:
          - |
            from flask import request

            @app.route("/items")
            def items():
                cursor.execute("SELECT * FROM users WHERE name = '%s'" % request.args["name"])
          - |
            def items(request):
                User.objects.raw(f"SELECT * FROM users WHERE name = '{request.GET['name']}'")
          - |
            def items(request):
                User.objects.extra(where=["name = " + request.POST.get("name")])
          - |
            from sqlalchemy import text

            @router.get("/items")
            async def items(name: str):
                session.execute(text(f"SELECT * FROM items WHERE name = '{name}'"))
          - |
            class Items(RequestHandler):
                def get(self):
                    self.db.execute("SELECT * FROM items WHERE id = {}".format(self.get_argument("id")))
          - |
            async def items(incoming):
                await conn.fetch("SELECT * FROM items WHERE id = " + incoming.match_info["id"])
        passing:
          - |
            from flask import request

            @app.route("/items")
            def items():
                cursor.execute("SELECT * FROM users WHERE name = %s", (request.args["name"],))
          - |
            @router.get("/items")
            async def items(name: str):
                session.execute(select(Item).where(Item.name == name))
          - |
            def items(request):
                cursor.execute(f"SELECT * FROM users LIMIT {int(request.GET['limit'])}")

  - id: python-nosql-injection
    languages: [python]
    severity: HIGH
    message: >-
      Parsed JSON from the request goes into a MongoDB filter as it is, or request data into $where, so a
      client can add operators of their own.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - pattern-either:
          - pattern: request.json
          - pattern: request.get_json(...)
          - pattern: request.data
          - pattern: flask.request.json
          - pattern: flask.request.get_json(...)
          - pattern: flask.request.data
          - pattern: json.loads(<... request ...>)
        label: JSON
      - pattern-either:
          - pattern: request.args
          - pattern: request.form
          - pattern: request.values
          - pattern: request.GET
          - pattern: request.POST
          - pattern: flask.request.args
          - pattern: flask.request.form
          - pattern: flask.request.values
          - pattern: flask.request.GET
          - pattern: flask.request.POST
        label: TEXT
    pattern-sanitizers:
      - pattern-either:
          - pattern: str(...)
          - pattern: int(...)
          - pattern: ObjectId(...)
          - pattern: bson.ObjectId(...)
          - pattern: '{"$eq": $VALUE}'
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $COLLECTION.find_one($SINK, ...)
              - pattern: $COLLECTION.find_one_and_update($SINK, ...)
              - pattern: $COLLECTION.find_one_and_delete($SINK, ...)
              - pattern: $COLLECTION.update_one($SINK, ...)
              - pattern: $COLLECTION.update_many($SINK, ...)
              - pattern: $COLLECTION.delete_one($SINK, ...)
              - pattern: $COLLECTION.delete_many($SINK, ...)
              - pattern: $COLLECTION.count_documents($SINK, ...)
          - focus-metavariable: $SINK
        requires: JSON
      - patterns:
          - pattern: $COLLECTION.find($SINK, ...)
          - metavariable-regex:
              metavariable: $COLLECTION
              regex: (?i).*(db|mongo|coll|users)
          - focus-metavariable: $SINK
        requires: JSON
      - patterns:
          - pattern: '{..., "$KEY": $SINK, ...}'
          - metavariable-regex:
              metavariable: $KEY
              regex: '\$where$'
          - focus-metavariable: $SINK
        requires: JSON or TEXT
    metadata:
      title: NoSQL injection
      cwe: [CWE-943]
      confidence: MEDIUM
      remediation: Convert each value with str(), and express conditions with operators instead of $where.
      examples:
        failing:
          - |
            from flask import request

            @app.route("/items")
            def items():
                db.users.find_one({"name": request.json["name"], "password": request.json["password"]})
          - |
            from flask import request

            @app.route("/items")
            def items():
                db.users.find({"$where": "this.name == '" + request.args["name"] + "'"})
        passing:
          - |
            from flask import request

            @app.route("/items")
            def items():
                db.users.find_one({"name": str(request.json["name"])})
          - |
            from flask import request

            @app.route("/items")
            def items():
                db.users.find_one({"name": request.args["name"]})

  - id: python-command-injection
    languages: [python]
    severity: CRITICAL
    message: >-
      Request data reaches a shell command or names the program to run, so a client can run programs on the
      server.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern-either:
          - pattern: shlex.quote(...)
          - pattern: shlex.join(...)
          - pattern: pipes.quote(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: os.system($SINK, ...)
              - pattern: os.popen($SINK, ...)
              - pattern: os.execv($SINK, ...)
              - pattern: os.execl($SINK, ...)
              - pattern: os.execvp($SINK, ...)
              - pattern: subprocess.getoutput($SINK, ...)
              - pattern: subprocess.getstatusoutput($SINK, ...)
              - pattern: commands.getoutput($SINK, ...)
              - pattern: asyncio.create_subprocess_shell($SINK, ...)
              - pattern: asyncio.create_subprocess_exec($SINK, ...)
              - pattern: pexpect.run($SINK, ...)
              - pattern: pexpect.spawn($SINK, ...)
              - pattern: $SSH.exec_command($SINK, ...)
              - pattern: subprocess.run($SINK, ..., shell=True, ...)
              - pattern: subprocess.run(args=$SINK, ..., shell=True, ...)
              - pattern: subprocess.call($SINK, ..., shell=True, ...)
              - pattern: subprocess.call(args=$SINK, ..., shell=True, ...)
              - pattern: subprocess.check_call($SINK, ..., shell=True, ...)
              - pattern: subprocess.check_call(args=$SINK, ..., shell=True, ...)
              - pattern: subprocess.check_output($SINK, ..., shell=True, ...)
              - pattern: subprocess.check_output(args=$SINK, ..., shell=True, ...)
              - pattern: subprocess.Popen($SINK, ..., shell=True, ...)
              - pattern: subprocess.Popen(args=$SINK, ..., shell=True, ...)
              - pattern: subprocess.run([$SINK, ...], ...)
              - pattern: subprocess.call([$SINK, ...], ...)
              - pattern: subprocess.check_call([$SINK, ...], ...)
              - pattern: subprocess.check_output([$SINK, ...], ...)
              - pattern: subprocess.Popen([$SINK, ...], ...)
              - pattern: subprocess.run(["=~/.*(sh|python3?)$/", "-c", $SINK, ...], ...)
              - pattern: subprocess.call(["=~/.*(sh|python3?)$/", "-c", $SINK, ...], ...)
              - pattern: subprocess.check_call(["=~/.*(sh|python3?)$/", "-c", $SINK, ...], ...)
              - pattern: subprocess.check_output(["=~/.*(sh|python3?)$/", "-c", $SINK, ...], ...)
              - pattern: subprocess.Popen(["=~/.*(sh|python3?)$/", "-c", $SINK, ...], ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: subprocess.run($SINK, ...)
              - pattern: subprocess.call($SINK, ...)
              - pattern: subprocess.check_call($SINK, ...)
              - pattern: subprocess.check_output($SINK, ...)
              - pattern: subprocess.Popen($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!([\[(]|shlex\.split\(f?['"]\w|.*\.split\(\)$))
          - pattern-not-inside: |
              $SINK = [...]
              ...
          - focus-metavariable: $SINK
    metadata:
      title: Command injection
      cwe: [CWE-78]
      confidence: HIGH
      remediation: >-
        Pass subprocess a list with a fixed program and no shell=True. Where a shell is needed, wrap each
        value in shlex.quote.
      examples:
        failing:
          - |
            import os
            from flask import request

            @app.route("/items")
            def items():
                os.system("ping -c 1 " + request.args["host"])
          - |
            from subprocess import check_output as output

            def items(request):
                output(f"nslookup {request.GET['host']}", shell=True)
          - |
            import subprocess

            @router.get("/items")
            async def items(name: str):
                subprocess.run(["bash", "-c", name])
        passing:
          - |
            import subprocess
            from flask import request

            @app.route("/items")
            def items():
                subprocess.run(["ping", "-c", "1", request.args["host"]])
          - |
            import subprocess
            from flask import request

            @app.route("/items")
            def items():
                command = ["ping", request.args["host"]]
                subprocess.run(command)
          - |
            import os
            import shlex
            from flask import request

            @app.route("/items")
            def items():
                os.system("ping -c 1 " + shlex.quote(request.args["host"]))

  - id: python-dynamic-command
    languages: [python]
    severity: MEDIUM
    message: Values are pasted into a shell command. That is safe only if no outsider can influence them.
    patterns:
      - pattern-either:
          - pattern: os.system($COMMAND, ...)
          - pattern: os.popen($COMMAND, ...)
          - pattern: subprocess.run($COMMAND, ..., shell=True, ...)
          - pattern: subprocess.call($COMMAND, ..., shell=True, ...)
          - pattern: subprocess.check_call($COMMAND, ..., shell=True, ...)
          - pattern: subprocess.check_output($COMMAND, ..., shell=True, ...)
          - pattern: subprocess.Popen($COMMAND, ..., shell=True, ...)
      - pattern-not: $RUN("...", ...)
      - metavariable-regex:
          metavariable: $COMMAND
          regex: (?s)(?!.*quote\()
    metadata:
      title: Shell command is built from variables
      cwe: [CWE-78]
      confidence: LOW
      remediation: Pass subprocess a list of arguments and no shell=True.
      examples:
        failing:
          - |
            import subprocess

            def run(value):
                subprocess.run(f"tar xf {value}", shell=True)
        passing:
          - |
            import subprocess

            def run(value):
                subprocess.run("make clean", shell=True)

  - id: python-code-injection
    languages: [python]
    severity: CRITICAL
    message: Request data is run as Python, so a client can execute code on the server.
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
              - pattern: eval($SINK, ...)
              - pattern: exec($SINK, ...)
              - pattern: builtins.eval($SINK, ...)
              - pattern: builtins.exec($SINK, ...)
              - pattern: pandas.eval($SINK, ...)
              - pattern: PIL.ImageMath.eval($SINK, ...)
              - pattern: sympy.sympify($SINK, ...)
              - pattern: runpy.run_path($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Code injection
      cwe: [CWE-95]
      confidence: HIGH
      remediation: >-
        Parse data with json.loads or ast.literal_eval, and choose behaviour from a dictionary of functions.
      examples:
        failing:
          - |
            from flask import request

            @app.route("/items")
            def items():
                return str(eval(request.form["expression"]))
        passing:
          - |
            import ast
            from flask import request

            @app.route("/items")
            def items():
                return str(ast.literal_eval(request.form["expression"]))

  - id: python-dynamic-code
    languages: [python]
    severity: MEDIUM
    message: >-
      A string that is built at run time is evaluated as Python. That is safe only if no outsider can
      influence it.
    patterns:
      - pattern-either:
          - pattern: eval($CODE, ...)
          - pattern: exec($CODE, ...)
      - pattern-not: $RUN("...", ...)
    metadata:
      title: Text is run as code
      cwe: [CWE-95]
      confidence: LOW
      remediation: Use ast.literal_eval for data, or a dictionary of functions for behaviour.
      examples:
        failing:
          - |
            def run(value):
                return eval(value)
        passing:
          - |
            def run(value):
                return eval("1 + 1")

  - id: python-unsafe-reflection
    languages: [python]
    severity: HIGH
    message: >-
      A client names the module to import or the function to call, and so can reach code that was never
      meant to be exposed.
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
              - pattern: importlib.import_module($SINK, ...)
              - pattern: __import__($SINK, ...)
              - pattern: django.utils.module_loading.import_string($SINK, ...)
              - pattern: pydoc.locate($SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern: getattr($OBJECT, $SINK, ...)(...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!f?['"])
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: globals()[$SINK]
              - pattern: globals().get($SINK)
              - pattern: locals()[$SINK]
              - pattern: locals().get($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Module or function chosen by the request
      cwe: [CWE-470]
      confidence: MEDIUM
      remediation: Map the request's value to a fixed set of functions.
      examples:
        failing:
          - |
            import importlib
            from flask import request

            @app.route("/items")
            def items():
                importlib.import_module(request.args["plugin"])
          - |
            from flask import request

            @app.route("/items")
            def items():
                getattr(os, request.args["action"])()
        passing:
          - |
            from flask import request

            @app.route("/items")
            def items():
                getattr(report, "render")(request.args["title"])

  - id: python-template-injection
    languages: [python]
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
              - pattern: flask.render_template_string($SINK, ...)
              - pattern: render_template_string($SINK, ...)
              - pattern: jinja2.Template($SINK, ...)
              - pattern: mako.template.Template($SINK, ...)
              - pattern: django.template.Template($SINK, ...)
              - pattern: tornado.template.Template($SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern: $ENVIRONMENT.from_string($SINK, ...)
          - metavariable-regex:
              metavariable: $ENVIRONMENT
              regex: (?i)(?!.*sandbox).*(env|engine|jinja)
          - pattern-not-inside: |
              $ENVIRONMENT = jinja2.sandbox.SandboxedEnvironment(...)
              ...
          - pattern-not-inside: |
              $ENVIRONMENT = jinja2.sandbox.ImmutableSandboxedEnvironment(...)
              ...
          - focus-metavariable: $SINK
    metadata:
      title: Server-side template injection
      cwe: [CWE-1336]
      confidence: HIGH
      remediation: Keep templates constant and pass request data as variables.
      examples:
        failing:
          - |
            from flask import request
            from flask import render_template_string

            @app.route("/items")
            def items():
                return render_template_string("<p>Hello " + request.args["name"] + "</p>")
          - |
            from jinja2 import Template

            def items(request):
                Template(request.POST["template"]).render()
          - |
            from jinja2 import Environment

            def items(request):
                env = Environment()
                env.from_string(request.POST["template"]).render()
        passing:
          - |
            from jinja2.sandbox import SandboxedEnvironment

            def items(request):
                env = SandboxedEnvironment()
                env.from_string(request.POST["template"]).render()
          - |
            from flask import request
            from flask import render_template_string

            @app.route("/items")
            def items():
                return render_template_string("<p>Hello {{ name }}</p>", name=request.args["name"])

  - id: python-format-string-injection
    languages: [python]
    severity: MEDIUM
    message: >-
      A client controls a format string, and fields such as {0.__class__} let them read attributes and
      globals.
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
              - pattern: $SINK.format($ARGUMENT, ...)
              - pattern: $SINK.format_map($ARGUMENT, ...)
              - pattern: $SINK.format(..., $KEY=$ARGUMENT, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Format string comes from the request
      cwe: [CWE-134]
      confidence: MEDIUM
      remediation: Keep the format constant, or use string.Template.
      examples:
        failing:
          - |
            from flask import request

            @app.route("/items")
            def items():
                request.args["greeting"].format(user)
        passing:
          - |
            from flask import request

            @app.route("/items")
            def items():
                "Hello {}".format(request.args["name"])

  - id: python-ldap-injection
    languages: [python]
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
          - pattern: $LDAP.escape_filter_chars(...)
          - pattern: $LDAP.filter_format(...)
          - pattern: $LDAP.escape_rdn(...)
          - pattern: escape_filter_chars(...)
          - pattern: filter_format(...)
          - pattern: escape_rdn(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $CONNECTION.search_s($BASE, $SCOPE, $SINK, ...)
              - pattern: $CONNECTION.search_st($BASE, $SCOPE, $SINK, ...)
              - pattern: $CONNECTION.search_ext_s($BASE, $SCOPE, $SINK, ...)
              - pattern: $CONNECTION.$SEARCH(..., search_filter=$SINK, ...)
              - pattern: $CONNECTION.$SEARCH(..., filterstr=$SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern: $CONNECTION.search($BASE, $SINK, ...)
          - metavariable-regex:
              metavariable: $CONNECTION
              regex: (?i).*(conn|ldap)
          - focus-metavariable: $SINK
    metadata:
      title: LDAP injection
      cwe: [CWE-90]
      confidence: HIGH
      remediation: Pass each value through escape_filter_chars.
      examples:
        failing:
          - |
            import ldap
            from flask import request

            @app.route("/items")
            def items():
                connection.search_s("ou=people", ldap.SCOPE_SUBTREE, "(uid=" + request.args["name"] + ")")
          - |
            @router.get("/items")
            async def items(name: str):
                conn.search("ou=people", f"(uid={name})")
        passing:
          - |
            @router.get("/items")
            async def items(name: str):
                conn.search("ou=people", f"(uid={escape_filter_chars(name)})")

  - id: python-xpath-injection
    languages: [python]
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
              - pattern: $TREE.xpath($SINK, ...)
              - pattern: $ETREE.XPath($SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $TREE.find($SINK)
              - pattern: $TREE.findall($SINK)
              - pattern: $TREE.findtext($SINK)
              - pattern: $TREE.iterfind($SINK)
          - metavariable-regex:
              metavariable: $SINK
              regex: f?['"]\.?/
          - focus-metavariable: $SINK
    metadata:
      title: XPath injection
      cwe: [CWE-643]
      confidence: HIGH
      remediation: Keep the expression constant and pass values as XPath variables.
      examples:
        failing:
          - |
            @router.get("/items")
            async def items(name: str):
                tree.xpath(f"//user[@name='{name}']")
        passing:
          - |
            @router.get("/items")
            async def items(name: str):
                tree.xpath("//user[@name=$name]", name=name)

  - id: python-regex-injection
    languages: [python]
    severity: MEDIUM
    message: >-
      A client supplies a regular expression, and one that backtracks can hold a worker for minutes.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - pattern: re.escape(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: re.compile($SINK, ...)
              - pattern: re.search($SINK, ...)
              - pattern: re.match($SINK, ...)
              - pattern: re.fullmatch($SINK, ...)
              - pattern: re.findall($SINK, ...)
              - pattern: re.finditer($SINK, ...)
              - pattern: re.sub($SINK, ...)
              - pattern: re.split($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Regular expression built from the request
      cwe: [CWE-1333]
      confidence: MEDIUM
      remediation: Wrap the value in re.escape, or use a plain string search.
      examples:
        failing:
          - |
            import re
            from flask import request

            @app.route("/items")
            def items():
                re.search(request.args["pattern"], text)
        passing:
          - |
            import re
            from flask import request

            @app.route("/items")
            def items():
                re.search(re.escape(request.args["pattern"]), text)

  - id: python-log-injection
    languages: [python]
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
          - pattern: $TEXT.replace(...)
          - pattern: repr(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: logging.info($SINK, ...)
              - pattern: logging.warning($SINK, ...)
              - pattern: logging.error($SINK, ...)
              - pattern: logging.critical($SINK, ...)
              - pattern: logger.info($SINK, ...)
              - pattern: logger.warning($SINK, ...)
              - pattern: logger.error($SINK, ...)
              - pattern: logger.critical($SINK, ...)
              - pattern: log.info($SINK, ...)
              - pattern: log.warning($SINK, ...)
              - pattern: log.error($SINK, ...)
              - pattern: log.critical($SINK, ...)
              - pattern: $APP.logger.info($SINK, ...)
              - pattern: $APP.logger.warning($SINK, ...)
              - pattern: $APP.logger.error($SINK, ...)
              - pattern: $APP.logger.critical($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Request data is logged with its line breaks
      cwe: [CWE-117]
      confidence: LOW
      remediation: Log it with %r, or use a structured format.
      examples:
        failing:
          - |
            import logging
            from flask import request

            @app.route("/items")
            def items():
                logging.info("Login failed for " + request.form["name"])
        passing:
          - |
            import logging
            from flask import request

            @app.route("/items")
            def items():
                logging.info("Login failed for %r", request.form["name"])

  - id: python-mass-assignment
    languages: [python]
    severity: MEDIUM
    message: >-
      Every field that the client sends is stored, including ones such as is_staff that the form never
      showed.
    pattern-either:
      - pattern: $MODEL.create(**request.data)
      - pattern: $MODEL.create(**request.json)
      - pattern: $MODEL.create(**request.POST)
      - pattern: $MODEL.create(**request.POST.dict())
      - pattern: $MODEL.create(**request.get_json())
      - pattern: $MODEL.create(**request.form)
      - pattern: $MODEL.update(**request.data)
      - pattern: $MODEL.update(**request.json)
      - pattern: $MODEL.update(**request.POST)
      - pattern: $MODEL.update(**request.POST.dict())
      - pattern: $MODEL.update(**request.get_json())
      - pattern: $MODEL.update(**request.form)
      - pattern: $MODEL.create_user(**request.data)
      - pattern: $MODEL.create_user(**request.json)
      - pattern: $MODEL.create_user(**request.POST)
      - pattern: $MODEL.create_user(**request.POST.dict())
      - pattern: $MODEL.create_user(**request.get_json())
      - pattern: $MODEL.create_user(**request.form)
      - patterns:
          - pattern-either:
              - pattern: $MODEL(**request.data)
              - pattern: $MODEL(**request.json)
              - pattern: $MODEL(**request.POST.dict())
              - pattern: $MODEL(**request.get_json())
              - pattern: $MODEL(**request.form)
          - metavariable-regex:
              metavariable: $MODEL
              regex: '\w*(User|Account|Profile|Member)$'
      - pattern: |
          for $KEY, $VALUE in request.data.items():
              setattr($MODEL, $KEY, $VALUE)
      - pattern: |
          for $KEY, $VALUE in request.json.items():
              setattr($MODEL, $KEY, $VALUE)
      - pattern: |
          for $KEY, $VALUE in request.POST.items():
              setattr($MODEL, $KEY, $VALUE)
      - pattern: |
          for $KEY, $VALUE in request.form.items():
              setattr($MODEL, $KEY, $VALUE)
      - pattern: |
          for $KEY, $VALUE in request.get_json().items():
              setattr($MODEL, $KEY, $VALUE)
    metadata:
      title: The whole request is saved to a model
      cwe: [CWE-915]
      confidence: MEDIUM
      remediation: >-
        Copy only the expected fields, or pass the data through a form or serializer that lists them.
      examples:
        failing:
          - |
            def items(request):
                User.objects.create(**request.data)
          - |
            from flask import request

            @app.route("/items")
            def items():
                for key, value in request.json.items():
                    setattr(user, key, value)
        passing:
          - |
            def items(request):
                User.objects.create(name=request.data["name"])
