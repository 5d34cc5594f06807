import { describe, expect, test } from 'vitest';
import { expand } from './notation.js';
import { findingsIn, reportedIn, sightingsIn } from './scan.js';

describe('a password is found', () => {
  test.each([
    ['app.py', 'DB_PASSWORD = "«password»"'],
    ['app.py', 'password: str = b"«password»"'],
    ['app.py', 'connect(host=host, passwd="«password»")'],
    ['app.py', 'os.environ.get("DB_PASSWORD", "«password»")'],
    ['app.py', 'config["smtp_password"] = \'«password»\''],
    ['app.py', 'if password == "«password»":'],
    ['app.py', 'PASSWORD = "«password»" if live else None'],
    ['app.py', 'connect("host=db user=shop password=«password» dbname=shop")'],
    ['app.py', '# password=«password»'],
    ['app.ts', "const dbPass: string =\n  '«password»';"],
    ['app.ts', "const password = process.env.DB_PASSWORD ?? '«password»';"],
    ['app.ts', "const settings = { user: 'shop', password: `«password»` };"],
    ['app.min.js', 'a({user:"shop",password:"«password»",port:1})'],
    ['app.js', 'const body = "{\\"password\\":\\"«password»\\"}";'],
    ['app.js', "spawn('tool', ['--password', '«password»']);"],
    ['main.go', 'adminPassword := "«password»"'],
    ['main.go', 'var password string = "«password»"'],
    ['main.go', 'Password: aws.String("«password»"),'],
    ['main.rs', 'const DB_PASSWORD: &\'static str = "«password»";'],
    ['main.rs', 'let password = String::from("«password»");'],
    ['App.java', 'source.setPassword("«password»");'],
    ['App.java', 'properties.put("mail.password", "«password»");'],
    ['App.java', 'if (password.equals("«password»")) allow();'],
    ['App.java', '@Value("${db.password:«password»}")'],
    ['App.cs', 'public string Password { get; set; } = "«password»";'],
    ['app.rb', ":password => '«password»'"],
    ['app.rb', "ENV.fetch('DB_PASSWORD') { '«password»' }"],
    ['app.php', "define('DB_PASSWORD', '«password»');"],
    ['app.c', '#define WIFI_PASSWORD "«password»"'],
    ['app.c', 'char password[] = "«password»";'],
    ['build.gradle', '    storePassword "«password»"'],
    ['init.sql', "CREATE ROLE shop WITH LOGIN PASSWORD '«password»';"],
    ['main.tf', 'variable "db_password" {\n  type    = string\n  default = "«password»"\n}'],
    ['stack.yml', 'DBPassword:\n  Type: String\n  NoEcho: true\n  Default: «password»'],
    ['.env', 'DB_PASSWORD=«password»'],
    ['.env', 'export DB_PASSWORD_PROD="«password»" # rotated in May'],
    ['.env', 'REDIS_PASSWORD=«hex:64»'],
    ['.env.example', 'DB_PASSWORD=«password»'],
    ['examples/config.yml', 'password: «password»'],
    ['config.yml', 'db:\n  password: «password» # note'],
    ['config.yml', 'db: { user: shop, password: «password» }'],
    ['config.yml', 'password: >-\n  «password»'],
    ['config.yml', 'password: correct-mango-lantern-gravel'],
    ['pod.yml', '- name: DB_PASSWORD\n  value: «password»'],
    ['compose.yml', '  - DB_PASSWORD=«password»'],
    ['compose.yml', '  DB_PASSWORD: ${DB_PASSWORD:-«password»}'],
    ['config.json', '{"user": "shop", "password": "«password»"}'],
    ['task.json', '{"name": "DB_PASSWORD", "value": "«password»"}'],
    ['settings.xml', '<server><password>«password»</password></server>'],
    ['web.config', '<add key="SmtpPassword" value="«password»" />'],
    ['Info.plist', '<key>Password</key>\n<string>«password»</string>'],
    ['app.properties', 'spring.datasource.password=«password»'],
    ['app.ini', '[mail]\npass = «password»'],
    ['redis.conf', 'requirepass «password»'],
    ['Dockerfile', 'ENV DB_PASSWORD «password»'],
    ['run.sh', 'tool --user shop --password «password» --verbose'],
    ['run.sh', 'java -Ddb.password=«password» -jar app.jar'],
    ['run.sh', 'PGPASSWORD=«password» psql -h db'],
    ['app.py', 'password = "Winter2031!"'],
    ['app.py', 'password = "Winter!Lantern"'],
    ['app.py', 'password = "P@ssw0rd123!"'],
    ['app.py', 'password = """«password»"""'],
    ['app.py', 'example = Client(\n    password="«password»")'],
    ['app.yml', 'test:\n  user: ann\nproduction:\n  password: «password»'],
    ['main.tf', 'resource "aws_db_instance" "example" {\n  password = "«password»"'],
    ['app.py', 'password = "Grüße-2031!x"'],
  ])('in %s: %s', async (path, text) => {
    expect(await reportedIn(expand(text), path)).toEqual(['generic-password']);
  });
});

test.each([
  ['app.properties', 'payments.api.key=«alnum:32»'],
  ['app.js', "headers['X-Api-Key'] = '«hex:32»';"],
  ['app.js', "fetch('https://api.corp.net/v1?apikey=«alnum:32»&page=2');"],
  ['main.go', 'var jwtSecret = []byte("«b64:43»=")'],
  ['.env', 'NEXT_AUTH_SECRET=«b64:43»='],
  ['settings.py', "SECRET_KEY = '«lower:12»$(«lower:12»%(«lower:12»'"],
  ['.env', 'PAYMENTS_KEY=«alnum:40»'],
  ['config.yml', 'client_secret: «uuid»'],
  ['build.gradle', "buildConfigField 'String', 'API_KEY', '\"«hex:32»\"'"],
  ['call.http', 'Authorization: Token «hex:40»'],
])('a token is found in %s: %s', async (path, text) => {
  expect(await reportedIn(expand(text), path)).toEqual(['generic-token']);
});

test.each([
  ['in a parent key', 'datadog:\n  site: eu\n  api_key: «hex:32»', 'datadog-api-key'],
  ['in a section', '[twilio]\nauth_token = «hex:32»', 'twilio-auth-token'],
  ['in the object before it', 'cohere.Client(api_key="«alnum:40»")', 'cohere-key'],
])('a provider that is named %s gives its rule', async (_, text, rule) => {
  expect(await reportedIn(expand(text))).toEqual([rule]);
});

describe('nothing is reported for', () => {
  test.each([
    ['a shell variable', '.env', 'DB_PASSWORD=$POSTGRES_PASSWORD'],
    ['a template', 'values.yml', 'password: "{{ .Values.db.password | b64enc }}"'],
    ['a workflow secret', 'ci.yml', 'token: ${{ secrets.DEPLOY_TOKEN }}'],
    ['a build token', 'app.properties', 'password=@db.password2@'],
    ['a reference to a store', 'app.yml', 'password: vault:kv2/data/shop#db1'],
    ['an expression', 'app.py', 'password = settings.db2.password'],
    ['a keyword argument', 'app.py', 'connect(user=user,password=password2)'],
    ['an expression in a rare language', 'plugin.script', 'let passwd = hosts[host].passwd'],
    ['an ARM expression', 'deploy.json', `"adminPassword": "[parameters('adminPassword2')]"`],
    ['a variable after a scheme', 'run.sh', 'openssl pkcs12 -password pass:$phrase -out a.pfx'],
    [
      'minified code',
      'app.js',
      'a.credentials==="include"?o.withCredentials=!0:b=1;i.Credentials=r.Remote2},9',
    ],
    ['a label of a field', 'Form.tsx', '<Label htmlFor="password">{t("form.password2")}</Label>'],
    ['the text of a label', 'form.html', '<label for="password">Kennwort-2FA</label>'],
    ['an alternative of the shell', 'run.sh', 'case "${REPO_PASSWORD:+is-given}" in'],
    ['a call in a formatted string', 'keys.py', "print(f'JWT_PRIVATE_KEY={b64_jwk(priv_jwk)}')"],
    ['a Razor expression', 'Mail.cshtml', '<input type="password" value="@Model.Smtp.Password" />'],
    ['a variable in Starlark', 'Tiltfile', "env={'MODE': '1', 'DB_PASSWORD': made_up2}"],
    ['a name before the word "password"', 'Help.cs', '"server=http://xmppd:80/;password=xmppdxpassword"'],
    ['a link that is made to be shared', 'about.yml', 'plan: https://corp.net/p#share-token=«alnum:40»'],
    ['a route', 'routes.rb', 'post "/login/reset_password" => "login#reset_v2"'],
    ['a script that edits a setting', 'redact.sh', 'sed -e "s/API_SECRET=.*/API_SECRET=<REDACTED>/g"'],
    ['a joined statement', 'lesson.html', `"WHERE user='"+name+"' AND password='"+password+"'"`],
    [
      'a PowerShell variable',
      'user.ps1',
      'New-User -Password ($Password | Protect) -AdminPassword $login.Password',
    ],
    ['an escaped shell variable', 'write.sh', 'mysql -u\\$dbUser -p\\$dbPass'],
    ['text before a closing tag', 'mail.txt', '    Password Manager:</div>'],
    ['a marker for a generator', 'parameters.json', '"adminPassword": {"value": "GEN-UNIQUE-13"}'],
    ['the grammar of a URL', 'parse.ts', '// scheme://[user[:password]@]host[:port]'],
    ['a pattern under a short name', 'text.js', "const mark_pat = '[\\u0300-\\u036F\\u{b7}]';"],
    ['a variable of abbreviations', 'vm.ps1', 'Set-Vm -SqlSvcCreds $SqlSvcCreds -Password $login.GetPlain()'],
    ['an affiliate link', 'page.html', 'https://shop.corp.net/dp/1?SubscriptionId=AKIA«b32:16»&tag=a'],
    ['a variable that Compose escapes', 'compose.yml', 'command: redis-server --requirepass "$$CACHE_AUTH2"'],
    ['settings under the word "pass"', 'checks.yml', 'pass: TLSv1.2_2021\npass: 10.1.0.0/16'],
    ['a call in a sample', 'rule.yml', '  reset_token = rand(36**20).to_s(36)'],
    ['a script that gives the value', 'values.yml', 'credentials: ext:/scripts/login1.sh'],
    ['a part of a value', 'app.js', 'const password = "Prefix-2031" + suffix;'],
    ['a placeholder', '.env', 'API_KEY=<paste-your-key>\nDB_PASSWORD=changeme123\nSECRET=«xs:32»'],
    ['a bcrypt hash', 'users.yml', 'password: "$2b$12$«alnum:53»"'],
    ['a bare digest', 'users.json', '{"name": "ann", "password": "«hex:64»"}'],
    ['a hash that Compose escapes', 'compose.yml', 'command: --admin-password $$2y$$05$$«alnum:53»'],
    ['a Django hash', 'users.json', '"password": "pbkdf2_sha256$600000$«alnum:22»$«b64:43»="'],
    ['an integrity hash', 'package-lock.json', '"js-tokens": {"integrity": "sha512-«b64:86»=="}'],
    ['a module sum', 'go.sum', 'example.org/auth-token v1.2.0 h1:«b64:43»='],
    ['a named hash', 'app.py', 'password_hash = "«hex:64»"\ntoken_digest = "«hex:64»"'],
    ['a commit id', 'ci.yml', 'uses: corp/get-token@«hex:40»'],
    ['a version', 'package.json', '"next-auth": "^4.24.5", "zxcvbn-password": "1.0.0-beta1"'],
    ['SOPS ciphertext', 'secrets.yml', 'password: ENC[AES256_GCM,data:«b64:24»,iv:«b64:43»=,type:str]'],
    ['EJSON ciphertext', 'secrets.ejson', '"api_key": "EJ[1:«b64:43»=:«b64:32»:«b64:60»]"'],
    [
      'a translation',
      'locales/de.json',
      '{"password": "Passwort", "newPassword": "Neues Passwort (min. 8)"}',
    ],
    ['a translation outside a known folder', 'fi.yml', 'password: Salasana\nsecret: "Contraseña"'],
    ['a translation with numbers', 'zh.json', '{"PASSWORD": "密码长度在8到128之间且需包含数字"}'],
    ['a translation that starts like a scheme', 'de.json', '"OAuth secret": "OAuth Anwendungsgeheimnis"'],
    ['a label', 'form.tsx', '<Field password="Enter a password" token="auth.form.token" />'],
    [
      'the name of a field',
      'app.go',
      'const passwordKey = "db_password"\nconst Password = "ADMIN_PASSWORD2"',
    ],
    ['the name of a secret', 'values.yml', 'existingSecret: shop-db-v2\nsecret: oauth2-proxy-secret'],
    ['a product', 'brands.ts', "[Brand.OnePassword]: '1Password',"],
    ['a path', 'app.yml', 'private_key: /etc/ssl/private/shop-2031.key'],
    ['a struct tag', 'model.go', 'Credential *Credential `json:"credential2"`'],
    ['code after a prompt', 'app.js', 'ask("New password: "),n=read(a1,"x")'],
    ['code after a query', 'app.js', 'url="/login?password="+p1+"&next="+n'],
    ['prose', 'notes.txt', 'To skip the index, pass `show_index=0` or pass "depth=2".'],
    ['three arguments', 'api.ts', "assertGiven('changePassword', 'Name-2031', name)"],
    ['a pattern', 'grammar.py', 'token = r"[-!#$%&*+.^_|~0-9a-zA-Z]+"'],
    ['escaped bytes', 'codec.py', 'secret = b"\\xd1\\x91"'],
    ['a recorded attack', 'scan.xml', '<uri>https://shop/?password=A%27+OR+%271%27%3D%271</uri>'],
    ['numbered sample data', 'requests.xml', '<param name="someSecret" value="LoadTest00042" />'],
    ['a public key', 'app.js', 'const publicKey = "«b64:43»="; const stripeKey = "pk_live_«alnum:24»";'],
    ['a site key', '.env', 'RECAPTCHA_SITE_KEY=«alnum:40»'],
    [
      'a key for look-ups',
      'app.yml',
      'cache_key: «hex:32»\nkey: «alnum:32»\nGPG_KEY: «HEX:40»\nspreadsheet_key: «alnum:44»',
    ],
    ['a badge', 'README.txt', 'https://ci.corp.net/gh/shop.svg?style=flat&circle-token=«hex:40»'],
    ['a signed link', 'page.html', 'https://s3.amazonaws.com/a?X-Amz-Credential=AKIA«b32:16»%2F2031'],
    ['the example key of AWS', 'app.py', `key_id = "AKIA${'IOSFODNN7'}EXAMPLE"`],
    ['the key of an emulator', 'app.json', `AccountKey=${'Eby8vdM02xNO'}«b64:74»==`],
    ['a common password in a test', 'test_login.py', 'password = "password123"'],
    ['a token prefix inside an image', 'logo.svg', '«b64:400»/AKIA«b32:16»+«b64:400»'],
    ['an identifier with a token prefix', 'app.py', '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()'],
  ])('%s', async (_, path, text) => {
    expect(await sightingsIn(expand(text), path)).toEqual([]);
  });
});

test.each([
  ['a password in a test', 'src/login.test.ts', 'password: "«password»"'],
  ['a token in a manual', 'docs/api.md', 'api_key = "«alnum:32»"'],
  ['a token in a docstring', 'client.py', 'def call():\n    """Calls.\n\n    token="«alnum:32»"\n    """'],
  ['a token in a doc comment', 'client.js', '/**\n * connect({ token: "«alnum:32»" })\n */'],
  [
    'a password in the tests of a Rust file',
    'lib.rs',
    '#[cfg(test)]\nmod tests {\nlet password = "«password»";',
  ],
  ['a token in a vendored library', 'vendor/search/client.go', 'apiKey := "«hex:32»"'],
  ['a sample in an annotation', 'Api.java', '@ExampleObject(\n  value = "{\\"token\\": \\"«alnum:32»\\"}")'],
  ['a sample in a schema', 'dto.ts', "@ApiResponse({\n  schema: {\n    token: '«alnum:32»',"],
  ['a sample in an argument', 'api.py', 'Body(\n    examples=[\n        {"password": "«password»"},'],
  ['a sample in a description', 'api/v1.yml', 'login:\n  example:\n    user: ann\n    password: «password»'],
  ['a sample JWT', 'dto.ts', '@ApiProperty({ example: \'«jwt:{"sub":"ann"}»\' })'],
  ['a sample in a comment for a generator', 'api.go', '// @Success 200 {"token": "«alnum:32»"}'],
  ['a key of the development section', 'config/secrets.yml', 'development:\n  secret: «hex:64»'],
  ['a password among test files', 'db/test-files/dump.yml', 'password: «password»'],
  ['a made-up server in a test', 'test_db.py', 'postgres://shop:«alnum:20»@db.example.org/shop'],
  ['a prefix with a count', 'billing.py', 'webhook_password = "hook_123"'],
  ['a JWT that expired years ago', 'calls.http', '«jwt:{"sub":"ann","exp":1600000000}»'],
  ['the browser key of a saved page', 'tests/page.html', '<!DOCTYPE html><p data-id="AIza«url:35»">'],
  [
    'a private key that is named as a stand-in',
    'seed.rs',
    `const FAKE_KEY_1: &str = "-----BEGIN ${'PRIVATE'} KEY-----\n«b64:64»\n«b64:64»\n«b64:64»\n-----END PRIVATE KEY-----";`,
  ],
  ['a response that a comment shows', 'Invoice.cs', '//"token":"«alnum:40»"'],
  ['the settings of a test run', 'settings/ci.py', 'SECRET_KEY = "«alnum:50»"'],
  ['a default password', 'compose.yml', 'POSTGRES_PASSWORD: postgres'],
  ['a password for this machine', 'app.yml', 'url: postgres://shop:Winter2031@localhost/shop'],
  ['an id under a name that ends in "pass"', 'brands.ts', 'NordPass = "«uuid»",'],
  ['a token that was typed as a sequence', 'app.py', `sk_live_${'abcdefghijklmnop'}0123456789`],
  ['a JWT that lived for an hour', 'app.py', '«jwt:{"iat":1700000000,"exp":1700003600}»'],
  ['the key of a Firebase web app', 'app.js', '{ apiKey: "AIza«url:35»", authDomain: "shop.web.app" }'],
])('%s is INFO', async (_, path, text) => {
  const findings = await findingsIn({ [path]: expand(text) });
  expect(findings.map(({ severity }) => severity)).toEqual(['INFO']);
});

test.each(['examples/deploy.sh', 'test/fixtures/a.json', 'docs/setup.md', 'locales/de.yml', 'vendor/a/b.go'])(
  'a provider token keeps its severity in %s',
  async (path) => {
    const findings = await findingsIn({ [path]: expand('token = "ghp_«crc62:«alnum:30»»"') });
    expect(findings).toMatchObject([{ ruleId: 'github-pat', severity: 'CRITICAL' }]);
  },
);

test('a simple password counts when its host is a real one', async () => {
  expect(await reportedIn(`mongodb://shop:${'marmalade'}@db.corp.net/shop`)).toEqual([
    'database-url-password',
  ]);
});

test.each([
  'jdbc:postgresql://db.corp.net/shop?user=shop&password=«password»',
  'jdbc:sqlserver://db.corp.net;user=shop;password=«password»;encrypt=true',
  '<add connectionString="Data Source=db;Uid=shop;Pwd=«password»" />',
])('the password of %s is in a connection string', async (text) => {
  expect(await reportedIn(expand(text), 'App.java')).toEqual(['connection-string-password']);
});

test.each([
  ['a wrong checksum', 'ghp_«alnum:36»'],
  ['a letter outside its alphabet', 'AKIA«b32:12»0918'],
  ['a broken structure', 'pypi-AgEIcHlwaS5vcmc«url:80»'],
])('a random token with %s is reported with less confidence', async (_, text) => {
  const findings = await findingsIn({ 'tests/app.py': expand(text) });
  expect(findings).toMatchObject([{ evidence: { confidence: 'medium' } }]);
  expect(findings[0].severity).not.toBe('INFO');
});

test('a token counts when only its ids are in sequence', async () => {
  const text = expand(`xoxb-${'123456789012'}-1234567890123-«alnum:24»`);
  expect(await reportedIn(text)).toHaveLength(1);
});

test.each(['tests/test_db.py', 'docs/setup.md'])(
  'a generated password for a real server counts in %s',
  async (path) => {
    const text = expand('postgres://shop:«alnum:20»@db.corp.net/shop');
    expect(await reportedIn(text, path)).toEqual(['database-url-password']);
  },
);
