# Credentials that their place gives away: URLs, headers, commands, calls and the files that tools keep them in.
rules:
  - id: database-url-password
    title: Password in a database or broker URL
    kind: password
    severity: HIGH
    cwe: CWE-259
    advice: Change the password of that account.
    keywords: ['://']
    lead: '(?:postgres(?:ql)?|postgis|mysql2?|mariadb|mssql|sqlserver|oracle|mongodb|rediss?|valkey|amqps?|mqtts?|nats|kafka|clickhouse|cockroachdb|redshift|snowflake|cassandra|neo4j|bolt|couchdb)(?:\+\w{1,16})?'
    pattern: '://(?<user>[^\s:/"''`<>]{0,100}):(?<secret>[^\s/"''`]{3,200})@(?<host>[\w.${}%[\]-]{1,200})'
    examples:
      fail:
        - 'postgres://shop:«password»@db.corp.net:5432/shop'
        - 'redis://:«alnum:24»@cache.corp.net'
        - 'mongodb+srv://app:«password»@cluster0.ab1cd.mongodb.net/app'
      pass:
        ['postgres://shop:${PASSWORD}@db/shop', 'mysql://user:password@localhost/db', 'redis://cache:6379/0']
  - id: url-password
    title: Password in a URL
    kind: password
    severity: HIGH
    cwe: CWE-259
    advice: Change the password or token of that account.
    keywords: ['://']
    lead: '[a-z][a-z0-9]{1,20}'
    pattern: '://(?<user>[^\s:/?#"''`<>,]{0,100}):(?<secret>[^\s/"''`,]{3,200})@(?!sha256:)(?<host>[\w.${}%[\]-]{1,200})'
    examples:
      fail:
        ['https://deploy:«password»@git.corp.net/app.git', 'smtp://mail@corp.net:«alnum:20»@smtp.corp.net']
      pass:
        [
          'https://git.corp.net:8443/@scope/app',
          'https://user:pass@proxy.corp.net',
          'docker://builder:release-2b@sha256:«hex:64»',
        ]
  - id: oracle-url-password
    title: Password in an Oracle JDBC URL
    kind: password
    severity: HIGH
    cwe: CWE-259
    advice: Change the password of that database account.
    keywords: ['jdbc:oracle:']
    pattern: 'jdbc:oracle:(?:thin|oci8?):(?<user>\w{1,60})/(?<secret>[^\s@"'']{3,100})@/{0,2}(?<host>[\w.-]{0,200})'
    examples:
      fail: ['jdbc:oracle:thin:shop/«password»@db.corp.net:1521:orcl']
      pass: ['jdbc:oracle:thin:@db.corp.net:1521:orcl']
  - id: mysql-dsn-password
    title: Password in a MySQL data source name
    kind: password
    severity: HIGH
    cwe: CWE-259
    advice: Change the password of that database account.
    keywords: ['@tcp(']
    lead: '(?<user>[\w.-]{1,60}):(?<secret>[^\s:"''`]{3,100})'
    pattern: '@tcp\((?<host>[\w.-]{0,200})'
    examples:
      fail: ['sql.Open("mysql", "shop:«password»@tcp(db.corp.net:3306)/shop")']
      pass: ['fmt.Sprintf("%s:%s@tcp(%s)/shop", user, password, host)']
  - id: azure-storage-key
    title: Azure Storage account key
    kind: token
    severity: CRITICAL
    cwe: CWE-798
    advice: Rotate the key under the account's Access keys, and prefer a managed identity.
    keywords: [accountkey=]
    pattern: 'AccountKey=(?<secret>[A-Za-z0-9+/]{86}==)'
    examples:
      fail: ['DefaultEndpointsProtocol=https;AccountName=shop;AccountKey=«b64:86»==']
      pass: ['AccountName=shop;AccountKey=${STORAGE_KEY}']
  - id: azure-shared-access-key
    title: Azure Service Bus, Event Hubs or IoT Hub key
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Regenerate the key of that shared access policy.
    keywords: [sharedaccesskey=]
    pattern: 'SharedAccessKey=(?<secret>[A-Za-z0-9+/]{43}=)'
    examples:
      fail: ['Endpoint=sb://shop.servicebus.windows.net/;SharedAccessKeyName=send;SharedAccessKey=«b64:43»=']
      pass: ['SharedAccessKeyName=send;SharedAccessKey=<key>']
  - id: azure-sas-token
    title: Azure shared access signature
    kind: token
    severity: MEDIUM
    severityInTests: INFO
    cwe: CWE-798
    advice: Revoke its stored access policy, or rotate the key that signed it.
    keywords: [sig=]
    pattern: '(?<=[?&;]sv=20\d\d-[^\s"'']{1,300}[&;])sig=(?<secret>[A-Za-z0-9%+/]{43,90}(?:%3[Dd]|=))'
    examples:
      fail: ['https://shop.blob.core.windows.net/logs?sv=2022-11-02&sp=rw&se=2031-01-01&sig=«alnum:43»%3D']
      pass: ['https://shop.blob.core.windows.net/logs?sv=2022-11-02&sig=<signature>']
  - id: aws-paired-secret-key
    title: AWS secret access key beside its key id
    kind: opaque
    severity: CRITICAL
    cwe: CWE-798
    advice: Deactivate the key in IAM, and review its use in CloudTrail.
    keywords: [akia]
    pattern: 'AKIA[A-Z0-9]{16}["'']?[,:\s]{1,60}["'']?(?<secret>[A-Za-z0-9+/]{40})(?![A-Za-z0-9+/=])'
    examples:
      fail: ['new BasicAWSCredentials("AKIA«b32:16»", "«b64:40»")']
      pass: ['new BasicAWSCredentials(keyId, secretKey)']
  - id: jwt
    title: JSON Web Token
    kind: token
    severity: MEDIUM
    cwe: CWE-798
    advice: Revoke it, or rotate the key that signed it if it has not expired.
    keywords: [eyj]
    pattern: '(?<![\w-])eyJ[\w-]{10,1000}\.e(?:y[JA]|w[o0])[\w-]{8,8000}\.[\w-]{16,1400}'
    check: jwt
    examples:
      fail: ['«jwt:{"sub":"billing","iat":1700000000}»']
      pass: ['«jwt:{"sub":"1234567890","name":"John Doe"}»', '«jwt:{"iss":"supabase","role":"anon"}»']
  - id: sonar-login
    title: SonarQube token in a scanner setting
    kind: token
    severity: HIGH
    cwe: CWE-798
    advice: Revoke it on the Security tab of the account.
    keywords: [sonar.login]
    pattern: 'sonar\.login["'']? ?[=:,>] ?["'']?(?<secret>[0-9a-f]{40})'
    lead: 'D?'
    examples:
      fail: ['mvn sonar:sonar -Dsonar.login=«hex:40»']
      pass: ['mvn sonar:sonar -Dsonar.login=$SONAR_TOKEN']
  - id: bearer-token
    title: Token in an Authorization header
    kind: opaque
    severity: HIGH
    cwe: CWE-798
    advice: Have whoever issued it revoke it.
    keywords: ['bearer ']
    ignoreCase: true
    pattern: 'bearer (?<secret>[\w.~+/|-]{16,2000}={0,2})(?![\w({$])'
    examples:
      fail: ['curl -H "Authorization: Bearer «alnum:40»" https://api.corp.net']
      pass: ['curl -H "Authorization: Bearer $TOKEN"', 'Uses bearer authentication-tokens for calls']
  - id: basic-auth-header
    title: Password in an Authorization header
    kind: password
    severity: HIGH
    cwe: CWE-259
    advice: Base64 hides nothing, so change the password of that account.
    keywords: ['basic ']
    pattern: 'Basic (?<secret>[A-Za-z0-9+/]{8,1000}={0,2})'
    encoded: basic
    examples:
      fail: ['Authorization: Basic «base64:deploy:«password»»']
      pass: ['Authorization: Basic «base64:user:password»', 'Basic authentication is off']
  - id: docker-registry-auth
    title: Registry password in a Docker configuration
    kind: password
    severity: HIGH
    cwe: CWE-259
    advice: Change the password or token at the registry, and use a credential helper.
    keywords: ['auth"', 'auth\"', 'auth: ']
    pattern: '(?<!\w)auth(?:\\?")?: {0,4}(?:\\?")?(?<secret>[A-Za-z0-9+/]{12,4000}={0,2})'
    encoded: basic
    examples:
      fail: ['{"auths": {"registry.corp.net": {"auth": "«base64:ci:«password»»"}}}']
      pass: ['{"auths": {"registry.corp.net": {}}, "credsStore": "desktop"}']
  - id: npmrc-token
    title: Registry token in an npm or Yarn configuration
    kind: opaque
    severity: HIGH
    cwe: CWE-798
    advice: Revoke the token at the registry.
    keywords: [_authtoken, npmauthtoken]
    pattern: '(?:(?<![\w])_authToken"? ?[= ]|npmAuthToken:) ?["'']?(?<secret>[\w.+/=-]{16,2000})'
    examples:
      fail: ['//npm.corp.net/:_authToken=«uuid»']
      pass: ['//npm.corp.net/:_authToken=${NPM_TOKEN}']
  - id: npmrc-auth
    title: Registry login in an npm configuration
    kind: password
    severity: HIGH
    cwe: CWE-259
    advice: Change the password at the registry, and use a token.
    keywords: [_auth=, '_auth =']
    pattern: '_auth ?= ?"?(?<secret>[A-Za-z0-9+/]{8,1000}={0,2})'
    encoded: basic
    examples:
      fail: ['_auth=«base64:ci:«password»»']
      pass: ['_auth=${NPM_AUTH}']
  - id: npmrc-password
    title: Registry password in an npm configuration
    kind: password
    severity: HIGH
    cwe: CWE-259
    advice: Change the password at the registry, and use a token.
    keywords: [':_password']
    pattern: ':_password ?= ?"?(?<secret>[A-Za-z0-9+/]{8,1000}={0,2})'
    encoded: base64
    examples:
      fail: ['//npm.corp.net/:_password=«base64:«password»»']
      pass: ['//npm.corp.net/:_password=${NPM_PASSWORD}']
  - id: netrc-password
    title: Password in a netrc file
    kind: password
    severity: HIGH
    cwe: CWE-259
    advice: Change the password or token of that account.
    keywords: ['machine ']
    pattern: 'machine (?<host>[\w.-]{1,200})\s{1,40}(?:login {1,8}(?<user>\S{1,100})\s{1,40}|(?<=\.[\w-]{1,60}\s{1,40}))(?:account \S{1,100}\s{1,40})?password {1,8}"?(?<secret>[^\s"''\\]{3,200})'
    examples:
      path: .netrc
      fail: ["machine git.corp.net\n  login deploy\n  password «password»"]
      pass: ['machine git.corp.net login deploy password $GIT_TOKEN']
  - id: pgpass-password
    title: Password in a PostgreSQL password file
    kind: password
    severity: HIGH
    cwe: CWE-259
    advice: Change the password of that database role.
    files: [pgpass, pgpass.conf]
    pattern: '(?<host>[^\s:#]{1,200}):(?:\d{1,5}|\*):[^\s:]{1,100}:(?<user>[^\s:]{1,100}):(?<secret>\S{3,200})'
    examples:
      path: .pgpass
      fail: ['db.corp.net:5432:*:shop:«password»']
      pass: ['# hostname:port:database:username:password']
  - id: pypirc-password
    title: Password in a PyPI configuration
    kind: password
    severity: HIGH
    cwe: CWE-259
    advice: Change the password at the index, and publish with a token or a trusted publisher.
    files: [pypirc]
    pattern: ' {0,8}password {0,8}[=:] {0,8}(?<secret>\S{3,200})'
    examples:
      path: .pypirc
      fail: ["[internal]\nusername = ci\npassword = «password»"]
      pass: ["[pypi]\nusername = __token__\npassword = <your token>"]
  - id: curl-password
    title: Password in a curl command
    kind: password
    severity: HIGH
    cwe: CWE-259
    advice: Change the password or token of that account.
    keywords: ['curl ']
    pattern: 'curl (?:(?:(?!curl )[^\n]|(?<=\\)\n){0,300}? )?(?:-[a-zA-Z]{0,4}u ?|--user[ =])["'']?(?<user>[^\s:"'']{1,100}):(?<secret>[^\s"''`]{3,200})'
    examples:
      fail: ['curl -sS -u deploy:«password» https://api.corp.net']
      pass: ['curl -u "$USER:$PASSWORD" https://api.corp.net']
  - id: command-password
    title: Password on a command line
    kind: password
    severity: HIGH
    cwe: CWE-259
    advice: Change the password of that account.
    keywords: [mysql, mariadb, 'sshpass ', ' login ', 'redis-cli ', 'sqlcmd ']
    lead: '(?:docker|podman|az|oc|registry)?'
    pattern: '(?:(?:mysql(?:dump|admin)?|mariadb) (?:[^\n|;&]{0,160}? )?-p|sshpass -p ?|(?<=[a-z]) login (?:[^\n|;&]{0,160}? )?-p |redis-cli (?:[^\n|;&]{0,160}? )?-a |sqlcmd (?:[^\n|;&]{0,160}? )?-P ?)["'']?(?<secret>[^\s"''`]{3,200})'
    examples:
      fail:
        - 'mysqldump -h db -u shop -p«password» shop'
        - 'sshpass -p «password» ssh deploy@web1'
        - 'docker login -u ci -p «password» registry.corp.net'
        - 'redis-cli -h cache -a «password» ping'
      pass: ['mysql -u shop -p shop_db2', 'docker login -u ci -p "$PASSWORD"', 'mysql -p"${DB_PASSWORD}"']
  - id: sql-password
    title: Password in an SQL statement
    kind: password
    severity: MEDIUM
    cwe: CWE-259
    advice: Change the password of that database account.
    keywords: ['identified ']
    ignoreCase: true
    pattern: 'identified (?:with \w{1,40} )?by ["''](?<secret>[^\s"'']{3,200})["'']'
    examples:
      fail: ["CREATE USER 'shop'@'%' IDENTIFIED BY '«password»';"]
      pass: ["CREATE USER 'shop'@'%' IDENTIFIED BY '${DB_PASSWORD}';"]
  - id: powershell-password
    title: Password in a PowerShell script
    kind: password
    severity: MEDIUM
    cwe: CWE-259
    advice: Change the password wherever it is used.
    keywords: [convertto-securestring]
    ignoreCase: true
    pattern: 'convertto-securestring (?:-(?:string|asplaintext|force) ){0,3}["''](?<secret>[^\s"'']{3,200})["'']'
    examples:
      fail: ['$secure = ConvertTo-SecureString "«password»" -AsPlainText -Force']
      pass: ['$secure = ConvertTo-SecureString "$env:PASSWORD" -AsPlainText -Force']
  - id: login-call-password
    title: Password given to a login call
    kind: password
    severity: MEDIUM
    cwe: CWE-259
    advice: Change the password of that account.
    keywords: [getconnection(, credential(, credentials(, authentication(, basicauth(, .login(, auth=(]
    lead: '(?:Network|UsernamePassword|Password|HTTP|Set|set|\w{1,40}(?=\.))?'
    pattern: '(?:getConnection\([^,()\n]{1,200}, ?|(?:Credentials?|(?<=Password)Authentication|[Bb]asicAuth|\.login)\(|auth=\()(?:["''](?<user>[^\s"'']{1,100})["'']|[\w.]{1,60}), ?["''](?<secret>[^\s"'']{3,200})["''](?=[,.)])'
    examples:
      path: src/Database.java
      fail:
        - 'DriverManager.getConnection(url, "shop", "«password»");'
        - 'new NetworkCredential("mailer", "«password»")'
        - 'smtp.login("mailer", "«password»")'
      pass: ['DriverManager.getConnection(url, user, password);', 'smtp.login("user", "password")']
  - id: connect-call-password
    title: Password passed to a database or mail client
    kind: password
    severity: MEDIUM
    cwe: CWE-259
    advice: Change the password of that account.
    keywords: [mysqli_connect(, mysql_connect(, mysqli(, pdo(, sequelize(, plainauth(]
    pattern: '(?:mysqli?_connect|mysqli|PDO|Sequelize|PlainAuth)\((?:[^,()\n]{1,200}, ?){2}["''](?<secret>[^\s"'']{3,200})["''](?=[,)])'
    examples:
      path: src/database.php
      fail:
        - 'mysqli_connect("db", "shop", "«password»", "shop");'
        - 'new Sequelize("shop", "shop", "«password»", options)'
        - 'smtp.PlainAuth("", sender, "«password»", host)'
      pass: ['new PDO($dsn, $user, $password);', 'new mysqli("db", "shop", "$password", "shop");']
  - id: jwt-signing-secret
    title: Secret passed to a call that signs or verifies JWTs
    kind: password
    severity: HIGH
    cwe: CWE-321
    advice: Generate a new secret, since whoever has this one can sign in as anyone.
    keywords: [jwt.sign(, jwt.verify(, jwt.encode(, jwt.decode(]
    ignoreCase: true
    pattern: 'jwt\.(?:sign|verify|encode|decode)\((?:[\w.]{1,60}|\{[^{}]{0,300}\}), ?["''](?<secret>[^\s"'']{3,200})["''](?=[,)])'
    examples:
      path: src/session.js
      fail:
        ['jwt.sign({ id: user.id }, "«alnum:32»")', 'jwt.decode(token, "«password»", algorithms=["HS256"])']
      pass: ['jwt.sign(claims, process.env.JWT_SECRET)']
