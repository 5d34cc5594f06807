rules:
  - id: js-sql-injection
    languages: [javascript, typescript]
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
          - pattern: $DB.escape(...)
          - pattern: $DB.escapeId(...)
          - pattern: $DB.escapeLiteral(...)
          - pattern: $DB.escapeIdentifier(...)
          - pattern: mysql.format(...)
          - pattern: SqlString.format(...)
          - pattern: sql`...`
          - pattern: SQL`...`
          - pattern: Prisma.sql`...`
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $DB.whereRaw($SINK, ...)
              - pattern: $DB.orWhereRaw($SINK, ...)
              - pattern: $DB.andWhereRaw($SINK, ...)
              - pattern: $DB.havingRaw($SINK, ...)
              - pattern: $DB.orderByRaw($SINK, ...)
              - pattern: $DB.groupByRaw($SINK, ...)
              - pattern: $DB.joinRaw($SINK, ...)
              - pattern: $DB.$queryRawUnsafe($SINK, ...)
              - pattern: $DB.$executeRawUnsafe($SINK, ...)
              - pattern: $DB.executeSql($SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.query($SINK, ...)
              - pattern: $DB.execute($SINK, ...)
              - pattern: $DB.raw($SINK, ...)
              - pattern: $DB.literal($SINK, ...)
              - pattern: $DB.unsafe($SINK, ...)
              - pattern: $DB.prepare($SINK, ...)
              - pattern: $DB.all($SINK, ...)
              - pattern: $DB.get($SINK, ...)
              - pattern: $DB.run($SINK, ...)
              - pattern: $DB.each($SINK, ...)
              - pattern: $DB.exec($SINK, ...)
              - pattern: $DB.any($SINK, ...)
              - pattern: $DB.one($SINK, ...)
              - pattern: $DB.many($SINK, ...)
              - pattern: $DB.none($SINK, ...)
              - pattern: $DB.oneOrNone($SINK, ...)
          - metavariable-regex:
              metavariable: $DB
              regex: (?i)(.*\.)?(\w*(db|database|pool|conn|connection|sequelize|knex|sqlite|dataSource|queryRunner|entityManager)|pg|mysql|sql|trx|tx|con|prisma)(\(.*\))?$
          - metavariable-regex:
              metavariable: $DB
              regex: (?s)(?![\w.]*[a-z]By[A-Z]\w*$)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?![{\[])
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.query($SINK, ...)
              - pattern: $DB.execute($SINK, ...)
              - pattern: $DB.raw($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?![{\[])
          - metavariable-regex:
              metavariable: $DB
              regex: (?i)(.*\.)?(\w*(client|manager|repository|repo)|request\(\))$
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.query($SINK, ...)
              - pattern: $DB.execute($SINK, ...)
              - pattern: $DB.raw($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?is)(['"`]\s*(select|insert|update|delete|with|call)\s|\w*(sql|query)\w*$)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.query($SINK, ...)
              - pattern: $DB.execute($SINK, ...)
              - pattern: $DB.raw($SINK, ...)
              - pattern: $DB.all($SINK, ...)
              - pattern: $DB.get($SINK, ...)
              - pattern: $DB.run($SINK, ...)
              - pattern: $DB.prepare($SINK, ...)
              - pattern: $DB.exec($SINK, ...)
          - pattern-inside: |
              $SINK = $BUILT;
              ...
          - metavariable-regex:
              metavariable: $BUILT
              regex: (?is)['"`]\s*(select|insert|update|delete|with|call)\s
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: '$DB.query({ text: $SINK })'
              - pattern: '$DB.query({ sql: $SINK })'
              - pattern: '$DB.execute({ text: $SINK })'
              - pattern: '$DB.execute({ sql: $SINK })'
              - pattern: literal($SINK)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $BUILDER.where($SINK, ...)
              - pattern: $BUILDER.andWhere($SINK, ...)
              - pattern: $BUILDER.orWhere($SINK, ...)
              - pattern: $BUILDER.having($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: '[''"`]'
          - focus-metavariable: $SINK
    metadata:
      title: SQL injection
      cwe: [CWE-89]
      confidence: HIGH
      remediation: >-
        Keep the query text constant and pass values as bound parameters. Choose column names and sort
        orders from a fixed list.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              db.query("SELECT * FROM users WHERE name = '" + req.body.name + "'");
            });
          - |
            app.post('/items', async (req, res) => {
              await prisma.$queryRawUnsafe(`SELECT * FROM users WHERE id = ${req.params.id}`);
            });
          - |
            app.post('/items', async (req, res) => {
              const { query } = req;
              db.run(`DELETE FROM notes WHERE id = ${query.id}`);
            });
          - |
            app.post('/items', async (req, res) => {
              await knex('users').whereRaw('name = ' + req.query.name);
            });
          - |
            app.post('/items', async (req, res) => {
              await repository.createQueryBuilder('u').where(`u.name = '${req.query.name}'`).getMany();
            });
          - |
            router.get('/items', (incoming, outgoing) => {
              const { name } = incoming.query;
              models.sequelize.query(`SELECT * FROM items WHERE name = '${name}'`);
            });
          - |
            router.get('/items', async (ctx) => {
              await pool.query({ text: 'SELECT * FROM items WHERE id = ' + ctx.params.id });
            });
          - |
            class Items {
              @Get()
              find(@Query('name') name: string) {
                return this.dataSource.query(`SELECT * FROM items WHERE name = '${name}'`);
              }
            }
        passing:
          - |
            app.get('/items', (req, res) => {
              const owner = ownerByDatabase.get(req.query.name);
            });
          - |
            app.post('/items', async (req, res) => {
              await pool.query('SELECT * FROM users WHERE name = $1', [req.body.name]);
            });
          - |
            app.post('/items', async (req, res) => {
              await pool.query({ text: 'SELECT * FROM users WHERE name = $1', values: [req.body.name] });
            });
          - |
            app.post('/items', async (req, res) => {
              db.query('SELECT * FROM users WHERE id = ' + parseInt(req.params.id, 10));
            });

  - id: js-nosql-injection
    languages: [javascript, typescript]
    severity: HIGH
    message: >-
      A value from the body or query string goes into a MongoDB filter as it is. A client can send an object
      such as {"$ne":null} and match every document.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - patterns:
          - pattern-either:
              - pattern: $REQUEST.body
              - pattern: $REQUEST.query
          - metavariable-regex:
              metavariable: $REQUEST
              regex: (req|request|ctx|ctx\.request)$
      - patterns:
          - pattern-either:
              - pattern: $REQUEST.body
              - pattern: $REQUEST.query
          - pattern-either:
              - pattern-inside: $APP.get($PATH, ..., function ($REQUEST, ...) { ... })
              - pattern-inside: $APP.post($PATH, ..., function ($REQUEST, ...) { ... })
              - pattern-inside: $APP.put($PATH, ..., function ($REQUEST, ...) { ... })
              - pattern-inside: $APP.patch($PATH, ..., function ($REQUEST, ...) { ... })
              - pattern-inside: $APP.delete($PATH, ..., function ($REQUEST, ...) { ... })
              - pattern-inside: $APP.all($PATH, ..., function ($REQUEST, ...) { ... })
              - pattern-inside: $APP.use($PATH, ..., function ($REQUEST, ...) { ... })
          - metavariable-regex:
              metavariable: $PATH
              regex: '[''"`][/*]'
    pattern-sanitizers:
      - *harmless
      - pattern-either:
          - pattern: $MODEL.findById(...)
          - pattern: $MODEL.findByPk(...)
      - patterns:
          - pattern: $CONVERT(...)
          - metavariable-regex:
              metavariable: $CONVERT
              regex: (?i)(.*\.)?(String|ObjectId|toString|trim|toLowerCase|\w*sanitize\w*|\w*escape\w*|\w*hash\w*)$
      - pattern-either:
          - pattern: new ObjectId(...)
          - pattern: new RegExp(...)
          - pattern: new $TYPES.ObjectId(...)
          - pattern: '`...${$VALUE}...`'
      - patterns:
          - pattern: '({ $OPERATOR: $VALUE })'
          - metavariable-regex:
              metavariable: $OPERATOR
              regex: (\$eq|where)$
      - patterns:
          - pattern-either:
              - pattern: typeof $CHECKED === 'string'
              - pattern: typeof $CHECKED !== 'string'
          - focus-metavariable: $CHECKED
        by-side-effect: true
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: $COLLECTION.find($SINK, ...)
              - pattern: $COLLECTION.findOne($SINK, ...)
              - pattern: $COLLECTION.findOneAndUpdate($SINK, ...)
              - pattern: $COLLECTION.findOneAndDelete($SINK, ...)
              - pattern: $COLLECTION.findOneAndReplace($SINK, ...)
              - pattern: $COLLECTION.updateOne($SINK, ...)
              - pattern: $COLLECTION.updateMany($SINK, ...)
              - pattern: $COLLECTION.deleteOne($SINK, ...)
              - pattern: $COLLECTION.deleteMany($SINK, ...)
              - pattern: $COLLECTION.countDocuments($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: (?s)(?!(function|async|\(|\w+\s*=>|.*\bwhere\b))
          - metavariable-regex:
              metavariable: $COLLECTION
              regex: (?is)(?!.*(service|repository)$)
          # A module of the repository's own that is called db is no collection.
          - pattern-not-inside:
              patterns:
                - pattern: db.$LOOKUP($VALUE)
                - pattern-inside: |
                    db = require("=~/^[.]/");
                    ...
                - metavariable-regex:
                    metavariable: $VALUE
                    regex: \w+$
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DB.$COLLECTION.update($SINK, ...)
              - pattern: $DB.$COLLECTION.remove($SINK, ...)
          - metavariable-regex:
              metavariable: $DB
              regex: db$
          - focus-metavariable: $SINK
    metadata:
      title: NoSQL operator injection
      cwe: [CWE-943]
      confidence: MEDIUM
      remediation: >-
        Convert the value with String(), wrap it in { $eq: value }, or validate the request against a
        schema.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              await User.findOne({ name: req.body.name, password: req.body.password });
            });
          - |
            app.post('/items', async (req, res) => {
              await db.collection('items').find(req.query).toArray();
            });
        passing:
          - |
            app.post('/notes', async (req, res) => {
              const saved = await db.notes.insertOne(req.body);
              await db.notes.findOne({ _id: saved.insertedId });
            });
          - |
            const db = require('./storage');
            app.post('/items', async (req, res) => {
              const { title } = req.body;
              await db.find(title);
            });
          - |
            app.post('/items', async (req, res) => {
              await User.findOne({ name: String(req.body.name) });
            });
          - |
            app.post('/items', async (req, res) => {
              await User.findOne({ name: { $eq: req.body.name } });
            });
          - |
            app.post('/items', async (req, res) => {
              await User.findOne({ where: { name: req.body.name } });
            });
          - |
            app.post('/items', async (req, res) => {
              items.find((item) => item.id === req.query.id);
            });

  - id: js-mongo-where-injection
    languages: [javascript, typescript]
    severity: CRITICAL
    message: Request data becomes JavaScript that the database runs.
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
              - pattern: '({ $KEY: $SINK })'
              - pattern: $QUERY.$KEY($SINK)
          - metavariable-regex:
              metavariable: $KEY
              regex: '[''"]?\$where'
          - focus-metavariable: $SINK
    metadata:
      title: Request data in a MongoDB $where clause
      cwe: [CWE-943, CWE-94]
      confidence: HIGH
      remediation: Express the condition with query operators instead of $where.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              await users.find({ $where: `this.name === '${req.params.name}'` });
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              await users.find({ name: req.params.name });
            });

  - id: js-command-injection
    languages: [javascript, typescript]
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
      - patterns:
          - pattern: $QUOTE(...)
          - metavariable-regex:
              metavariable: $QUOTE
              regex: (?i)(.*\.)?(quote|shellescape|shellQuote|escapeShell\w*)$
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: child_process.exec($SINK, ...)
              - pattern: child_process.execSync($SINK, ...)
              - pattern: child_process.spawn($SINK, ...)
              - pattern: child_process.spawnSync($SINK, ...)
              - pattern: child_process.execFile($SINK, ...)
              - pattern: child_process.execFileSync($SINK, ...)
              - pattern: child_process.fork($SINK, ...)
              - pattern: require('child_process').exec($SINK, ...)
              - pattern: require('child_process').execSync($SINK, ...)
              - pattern: require('child_process').spawn($SINK, ...)
              - pattern: require('child_process').spawnSync($SINK, ...)
              - pattern: require('child_process').execFile($SINK, ...)
              - pattern: require('child_process').execFileSync($SINK, ...)
              - pattern: require('child_process').fork($SINK, ...)
              - pattern: require('node:child_process').exec($SINK, ...)
              - pattern: require('node:child_process').execSync($SINK, ...)
              - pattern: require('node:child_process').spawn($SINK, ...)
              - pattern: require('node:child_process').spawnSync($SINK, ...)
              - pattern: require('node:child_process').execFile($SINK, ...)
              - pattern: require('node:child_process').execFileSync($SINK, ...)
              - pattern: require('node:child_process').fork($SINK, ...)
              - pattern: cp.exec($SINK, ...)
              - pattern: cp.execSync($SINK, ...)
              - pattern: cp.spawn($SINK, ...)
              - pattern: cp.spawnSync($SINK, ...)
              - pattern: cp.execFile($SINK, ...)
              - pattern: cp.execFileSync($SINK, ...)
              - pattern: cp.fork($SINK, ...)
              - pattern: childProcess.exec($SINK, ...)
              - pattern: childProcess.execSync($SINK, ...)
              - pattern: childProcess.spawn($SINK, ...)
              - pattern: childProcess.spawnSync($SINK, ...)
              - pattern: childProcess.execFile($SINK, ...)
              - pattern: childProcess.execFileSync($SINK, ...)
              - pattern: childProcess.fork($SINK, ...)
              - pattern: exec($SINK, ...)
              - pattern: execSync($SINK, ...)
              - pattern: spawn($SINK, ...)
              - pattern: spawnSync($SINK, ...)
              - pattern: execFile($SINK, ...)
              - pattern: execAsync($SINK, ...)
              - pattern: execPromise($SINK, ...)
              - pattern: execaCommand($SINK, ...)
              - pattern: execaCommandSync($SINK, ...)
              - pattern: shell.exec($SINK, ...)
              - pattern: shelljs.exec($SINK, ...)
              - pattern: $PROCESS.execSync($SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern: $RUN($SINK, ...)
          - pattern-either:
              - pattern-inside: |
                  $RUN = $WRAPPED;
                  ...
              - pattern-inside: |
                  const $RUN = $WRAPPED;
                  ...
          - metavariable-regex:
              metavariable: $WRAPPED
              regex: '[\w.]*promisify\(.*\bexec\)'
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: '$SPAWN($PROGRAM, $SINK, { shell: true }, ...)'
              - pattern: $SPAWN($PROGRAM, ['-c', $SINK], ...)
          - metavariable-regex:
              metavariable: $SPAWN
              regex: (.*\.)?(spawn|execFile|execa)(Sync)?$
          - focus-metavariable: $SINK
    metadata:
      title: Command injection
      cwe: [CWE-78]
      confidence: HIGH
      remediation: >-
        Call execFile or spawn with a fixed program and an array of arguments, without the shell option.
      examples:
        failing:
          - |
            const { exec } = require('child_process');
            app.post('/items', async (req, res) => {
              exec('ping -c 1 ' + req.query.host);
            });
          - |
            import * as processes from 'child_process';
            app.post('/items', async (req, res) => {
              processes.execSync(`git clone ${req.body.url}`);
            });
          - |
            import { exec } from 'node:child_process';
            app.post('/items', async (req, res) => {
              const shell = promisify(exec);
              await shell(`ls ${req.query.folder}`);
            });
          - |
            const shell = util.promisify(child_process.exec);
            export default async function list(req, res) {
              await shell(`ls ${req.query.folder}`);
            }
          - |
            app.post('/items', async (req, res) => {
              spawn('ls', [req.query.folder], { shell: true });
            });
          - |
            export default async function handler(incoming: NextApiRequest, outgoing: NextApiResponse) {
              execSync(`ls ${incoming.query.folder}`);
            }
          - |
            function list(incoming, outgoing) {
              outgoing.send(execSync('ls ' + incoming.query.folder));
            }
          - |
            app.post('/items', async (req, res) => {
              spawn('sh', ['-c', req.query.command]);
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              execFile('ping', ['-c', '1', req.query.host]);
            });
          - |
            app.post('/items', async (req, res) => {
              /^\d+$/.exec(req.query.id);
            });

  - id: js-code-injection
    languages: [javascript, typescript]
    severity: CRITICAL
    message: Data from a request or the page's URL is run as JavaScript.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
      - *page-input
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: eval($SINK, ...)
              - pattern: window.eval($SINK, ...)
              - pattern: global.eval($SINK, ...)
              - pattern: globalThis.eval($SINK, ...)
              - pattern: safeEval($SINK, ...)
              - pattern: mathjs.eval($SINK, ...)
              - pattern: new Function(..., $SINK)
              - pattern: Function(..., $SINK)
              - pattern: vm.runInNewContext($SINK, ...)
              - pattern: vm.runInThisContext($SINK, ...)
              - pattern: vm.runInContext($SINK, ...)
              - pattern: vm.compileFunction($SINK, ...)
              - pattern: runInNewContext($SINK, ...)
              - pattern: runInThisContext($SINK, ...)
              - pattern: runInContext($SINK, ...)
              - pattern: compileFunction($SINK, ...)
              - pattern: new vm.Script($SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: setTimeout($SINK, ...)
              - pattern: setInterval($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: '[''"`]|(req|location)\b'
          - focus-metavariable: $SINK
    metadata:
      title: Code injection
      cwe: [CWE-95]
      confidence: HIGH
      remediation: >-
        Parse data with JSON.parse, and choose behaviour from a table of functions. The vm module is not a
        sandbox.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              res.json(eval(req.body.expression));
            });
          - |
            app.post('/items', async (req, res) => {
              new Function('return ' + req.query.formula)();
            });
          - |
            app.post('/items', async (req, res) => {
              vm.runInNewContext(req.body.code, {});
            });
          - |
            setTimeout('show("' + location.hash + '")', 10);
        passing:
          - |
            app.post('/items', async (req, res) => {
              setTimeout(() => show(req.query.name), 10);
            });
          - |
            app.post('/items', async (req, res) => {
              JSON.parse(req.body.expression);
            });

  - id: js-dynamic-code
    languages: [javascript, typescript]
    severity: MEDIUM
    message: >-
      A string that is built at run time is evaluated as JavaScript. That is safe only if no outsider can
      influence it.
    patterns:
      - pattern: eval($CODE)
      - pattern-not: eval("...")
    metadata:
      title: Text is run as code
      cwe: [CWE-95]
      confidence: LOW
      remediation: Replace the evaluation with JSON.parse or a table of functions.
      examples:
        failing:
          - |
            async function run(input) {
              return eval('(' + input + ')');
            }
        passing:
          - |
            async function run(input) {
              return eval('1 + 1');
            }

  - id: js-dynamic-command
    languages: [javascript, typescript]
    severity: MEDIUM
    message: Values are pasted into a shell command. That is safe only if no outsider can influence them.
    patterns:
      - pattern-either:
          - pattern: child_process.exec(`...${$VALUE}...`, ...)
          - pattern: child_process.exec($TEXT + $VALUE, ...)
          - pattern: child_process.execSync(`...${$VALUE}...`, ...)
          - pattern: child_process.execSync($TEXT + $VALUE, ...)
          - pattern: exec(`...${$VALUE}...`, ...)
          - pattern: exec($TEXT + $VALUE, ...)
          - pattern: execSync(`...${$VALUE}...`, ...)
          - pattern: execSync($TEXT + $VALUE, ...)
      - pattern-not: $RUN("...", ...)
    metadata:
      title: Shell command is built from variables
      cwe: [CWE-78]
      confidence: LOW
      remediation: Call execFile with a fixed program and an array of arguments.
      examples:
        failing:
          - |
            async function run(input) {
              execSync(`tar xf ${input}`);
            }
        passing:
          - |
            async function run(input) {
              execFileSync('tar', ['xf', input]);
            }

  - id: js-module-injection
    languages: [javascript, typescript]
    severity: HIGH
    message: A client names the module to load, and so can run any script on the server's disk.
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
              - pattern: require($SINK)
              - pattern: import($SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Module chosen by the request
      cwe: [CWE-829]
      confidence: HIGH
      remediation: Map the request's value to a fixed set of modules.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              require('./plugins/' + req.query.name);
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              require('./plugins/report').run(req.query.name);
            });

  - id: js-template-injection
    languages: [javascript, typescript]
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
              - pattern: ejs.compile($SINK, ...)
              - pattern: ejs.render($SINK, ...)
              - pattern: pug.compile($SINK, ...)
              - pattern: pug.render($SINK, ...)
              - pattern: jade.compile($SINK, ...)
              - pattern: jade.render($SINK, ...)
              - pattern: Handlebars.compile($SINK, ...)
              - pattern: Handlebars.render($SINK, ...)
              - pattern: handlebars.compile($SINK, ...)
              - pattern: handlebars.render($SINK, ...)
              - pattern: hbs.compile($SINK, ...)
              - pattern: hbs.render($SINK, ...)
              - pattern: Mustache.compile($SINK, ...)
              - pattern: Mustache.render($SINK, ...)
              - pattern: mustache.compile($SINK, ...)
              - pattern: mustache.render($SINK, ...)
              - pattern: nunjucks.compile($SINK, ...)
              - pattern: nunjucks.render($SINK, ...)
              - pattern: swig.compile($SINK, ...)
              - pattern: swig.render($SINK, ...)
              - pattern: eta.compile($SINK, ...)
              - pattern: eta.render($SINK, ...)
          - pattern-not: nunjucks.render(...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $ENGINE.renderString($SINK, ...)
              - pattern: $ENGINE.parseAndRender($SINK, ...)
              - pattern: _.template($SINK, ...)
              - pattern: lodash.template($SINK, ...)
              - pattern: doT.template($SINK, ...)
              - pattern: dot.template($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Server-side template injection
      cwe: [CWE-1336]
      confidence: HIGH
      remediation: Load templates from files that you ship, and pass request data as variables.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              res.send(ejs.render('<p>' + req.query.name + '</p>'));
            });
          - |
            app.post('/items', async (req, res) => {
              nunjucks.renderString(req.body.template, {});
            });
          - |
            app.post('/items', async (req, res) => {
              _.template(req.body.template)({});
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              ejs.render('<p><%= name %></p>', { name: req.query.name });
            });

  - id: js-view-options-injection
    languages: [javascript, typescript]
    severity: HIGH
    message: >-
      The view's name, or the whole object of its variables, comes from the request. View engines read
      options such as layout from it, which exposes files or runs code.
    pattern-either:
      - pattern: $RESPONSE.render($VIEW, req.body, ...)
      - pattern: $RESPONSE.render($VIEW, req.query, ...)
      - pattern: $RESPONSE.render($VIEW, request.body, ...)
      - pattern: $RESPONSE.render($VIEW, request.query, ...)
      - pattern: $RESPONSE.render($VIEW, { ...req.body }, ...)
      - pattern: $RESPONSE.render($VIEW, { ...req.query }, ...)
      - pattern: $RESPONSE.render(req.body.$FIELD, ...)
      - pattern: $RESPONSE.render(req.query.$FIELD, ...)
      - pattern: $RESPONSE.render(req.params.$FIELD, ...)
      - pattern: $RESPONSE.render(request.body.$FIELD, ...)
      - pattern: $RESPONSE.render(request.query.$FIELD, ...)
      - pattern: $RESPONSE.render(request.params.$FIELD, ...)
    metadata:
      title: Request chooses the view or its options
      cwe: [CWE-73]
      confidence: MEDIUM
      remediation: Name a fixed view and pass it only the fields that it needs.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              res.render('profile', req.query);
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              res.render('profile', { name: req.query.name });
            });

  - id: js-ldap-injection
    languages: [javascript, typescript]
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
              regex: (?i).*escape
      - pattern-either:
          - pattern: new EqualityFilter(...)
          - pattern: new $LDAP.EqualityFilter(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern: '$CLIENT.search($BASE, { filter: $SINK }, ...)'
          - focus-metavariable: $SINK
      - patterns:
          - pattern: '({ filter: $SINK })'
          - metavariable-regex:
              metavariable: $SINK
              regex: '[''"`]\([&|(]*\w+='
          - focus-metavariable: $SINK
    metadata:
      title: LDAP injection
      cwe: [CWE-90]
      confidence: HIGH
      remediation: Build the filter with EqualityFilter, or escape the value as RFC 4515 requires.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              client.search('ou=people', { filter: `(uid=${req.body.name})` }, done);
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              client.search('ou=people', { filter: new EqualityFilter({ attribute: 'uid', value: req.body.name }) }, done);
            });

  - id: js-xpath-injection
    languages: [javascript, typescript]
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
              - pattern: xpath.select($SINK, ...)
              - pattern: xpath.select1($SINK, ...)
              - pattern: xpath.evaluate($SINK, ...)
              - pattern: xpath.parse($SINK, ...)
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: $DOCUMENT.get($SINK, ...)
              - pattern: $DOCUMENT.find($SINK, ...)
              - pattern: $DOCUMENT.evaluate($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: '[''"`]//\w+\['
          - focus-metavariable: $SINK
    metadata:
      title: XPath injection
      cwe: [CWE-643]
      confidence: HIGH
      remediation: Keep the expression constant and pass values as XPath variables.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              xpath.select(`//user[@name='${req.query.name}']`, document);
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              xpath.parse('//user[@name=$name]').select({ node: document, variables: { name: req.query.name } });
            });

  - id: js-regex-injection
    languages: [javascript, typescript]
    severity: MEDIUM
    message: >-
      A client supplies a regular expression, and one that backtracks blocks the event loop for everyone.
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
              regex: (?i).*(escape|quote)
      - pattern-either:
          - pattern: $TEXT.replace(...)
          - pattern: $TEXT.replaceAll(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: new RegExp($SINK, ...)
              - pattern: RegExp($SINK, ...)
          - focus-metavariable: $SINK
    metadata:
      title: Regular expression built from the request
      cwe: [CWE-1333]
      confidence: MEDIUM
      remediation: Escape the value first, or use includes or startsWith.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              new RegExp(req.query.search, 'i').test(title);
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              new RegExp(escapeRegExp(req.query.search), 'i').test(title);
            });

  - id: js-prototype-pollution
    languages: [javascript, typescript]
    severity: HIGH
    message: >-
      A client chooses the keys of a nested write, and a key of __proto__ changes every object in the
      process.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
    pattern-sanitizers:
      - patterns:
          - pattern-either:
              - pattern: $CHECKED === '__proto__'
              - pattern: $CHECKED !== '__proto__'
              - pattern: Object.hasOwn($OBJECT, $CHECKED)
              - pattern: $OBJECT.hasOwnProperty($CHECKED)
          - focus-metavariable: $CHECKED
        by-side-effect: true
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern: $OBJECT[$SINK][$KEY] = $VALUE
          - metavariable-regex:
              metavariable: $KEY
              regex: (?s)(?!['"\d])
          - pattern-not-inside: |
              $OBJECT = Object.create(null);
              ...
          - focus-metavariable: $SINK
      - patterns:
          - pattern-either:
              - pattern: _.merge($TARGET, ..., $SINK, ...)
              - pattern: _.mergeWith($TARGET, ..., $SINK, ...)
              - pattern: _.defaultsDeep($TARGET, ..., $SINK, ...)
              - pattern: lodash.merge($TARGET, ..., $SINK, ...)
              - pattern: lodash.mergeWith($TARGET, ..., $SINK, ...)
              - pattern: lodash.defaultsDeep($TARGET, ..., $SINK, ...)
              - pattern: _.set($TARGET, $SINK, ...)
              - pattern: _.setWith($TARGET, $SINK, ...)
              - pattern: lodash.set($TARGET, $SINK, ...)
              - pattern: lodash.setWith($TARGET, $SINK, ...)
              - pattern: objectPath.set($TARGET, $SINK, ...)
              - pattern: objectPath.setWith($TARGET, $SINK, ...)
              - pattern: merge($TARGET, $SINK)
              - pattern: deepMerge($TARGET, $SINK)
              - pattern: mergeDeep($TARGET, $SINK)
              - pattern: deepExtend($TARGET, $SINK)
              - pattern: $LIBRARY.extend(true, $TARGET, $SINK)
          - focus-metavariable: $SINK
    metadata:
      title: Prototype pollution
      cwe: [CWE-1321]
      confidence: MEDIUM
      remediation: Refuse the keys __proto__, constructor and prototype, or keep the data in a Map.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              settings[req.body.section][req.body.key] = req.body.value;
            });
          - |
            app.post('/items', async (req, res) => {
              _.merge(settings, req.body);
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              _.set(settings, 'theme', req.body.theme);
            });

  - id: js-mass-assignment
    languages: [javascript, typescript]
    severity: MEDIUM
    message: >-
      Every field that the client sends is stored, including ones such as role or ownerId that the form
      never showed.
    patterns:
      - pattern-either:
          - pattern: $MODEL.create(req.body)
          - pattern: $MODEL.create(request.body)
          - pattern: $MODEL.create(ctx.request.body)
          - pattern: $MODEL.build(req.body)
          - pattern: $MODEL.build(request.body)
          - pattern: $MODEL.build(ctx.request.body)
          - pattern: $MODEL.insertOne(req.body)
          - pattern: $MODEL.insertOne(request.body)
          - pattern: $MODEL.insertOne(ctx.request.body)
          - pattern: new $MODEL(req.body)
          - pattern: new $MODEL(request.body)
          - pattern: new $MODEL(ctx.request.body)
          - pattern: $MODEL.findByIdAndUpdate($FILTER, req.body, ...)
          - pattern: $MODEL.findByIdAndUpdate($FILTER, request.body, ...)
          - pattern: $MODEL.findByIdAndUpdate($FILTER, ctx.request.body, ...)
          - pattern: $MODEL.findOneAndUpdate($FILTER, req.body, ...)
          - pattern: $MODEL.findOneAndUpdate($FILTER, request.body, ...)
          - pattern: $MODEL.findOneAndUpdate($FILTER, ctx.request.body, ...)
          - pattern: $MODEL.updateOne($FILTER, req.body, ...)
          - pattern: $MODEL.updateOne($FILTER, request.body, ...)
          - pattern: $MODEL.updateOne($FILTER, ctx.request.body, ...)
          - pattern: $MODEL.update(req.body, ...)
          - pattern: Object.assign($MODEL, req.body)
          - pattern: '$MODEL.create({ data: req.body })'
          - pattern: '$MODEL.update({ data: req.body })'
      - metavariable-regex:
          metavariable: $MODEL
          regex: (?i)(.*\.)?\w*(user|account|member|profile|customer|admin)s?(model)?$
    metadata:
      title: The whole request body is saved to a model
      cwe: [CWE-915]
      confidence: MEDIUM
      remediation: Copy only the expected fields, or parse the body with a strict schema first.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              await User.create(req.body);
            });
          - |
            app.post('/items', async (req, res) => {
              await prisma.user.update({ where: { id }, data: req.body });
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              await User.create({ name: req.body.name });
            });

  - id: js-dynamic-method-call
    languages: [javascript, typescript]
    severity: MEDIUM
    message: A request or the page's URL names the global function to call, which can be eval.
    mode: taint
    options:
      taint_assume_safe_numbers: true
      taint_assume_safe_booleans: true
    pattern-sources:
      - *request
      - *page-input
    pattern-sanitizers:
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: global[$SINK](...)
              - pattern: globalThis[$SINK](...)
              - pattern: window[$SINK](...)
          - focus-metavariable: $SINK
    metadata:
      title: Global function chosen by the request
      cwe: [CWE-470]
      confidence: MEDIUM
      remediation: Look the name up in a Map of the permitted functions.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              global[req.query.action](req.query.argument);
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              actions.get(req.query.action)();
            });

  - id: js-log-injection
    languages: [javascript, typescript]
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
          - pattern: JSON.stringify(...)
          - pattern: encodeURIComponent(...)
      - *harmless
      - *stored
    pattern-sinks:
      - patterns:
          - pattern-either:
              - pattern: console.log($SINK, ...)
              - pattern: console.info($SINK, ...)
              - pattern: console.warn($SINK, ...)
              - pattern: console.error($SINK, ...)
              - pattern: logger.log($SINK, ...)
              - pattern: logger.info($SINK, ...)
              - pattern: logger.warn($SINK, ...)
              - pattern: logger.error($SINK, ...)
              - pattern: log.log($SINK, ...)
              - pattern: log.info($SINK, ...)
              - pattern: log.warn($SINK, ...)
              - pattern: log.error($SINK, ...)
          - metavariable-regex:
              metavariable: $SINK
              regex: '[''"`]'
          - focus-metavariable: $SINK
    metadata:
      title: Request data is logged with its line breaks
      cwe: [CWE-117]
      confidence: LOW
      remediation: Replace carriage returns and line feeds first, or log in a structured format.
      examples:
        failing:
          - |
            app.post('/items', async (req, res) => {
              console.log('Login failed for ' + req.body.name);
            });
        passing:
          - |
            app.post('/items', async (req, res) => {
              console.log('Login failed for ' + JSON.stringify(req.body.name));
            });
