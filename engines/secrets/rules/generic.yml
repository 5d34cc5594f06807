# Values of no known format, found by the name that they are given (find/named-values.ts, find/kubernetes.ts).
rules:
  - id: generic-password
    title: Hard-coded password
    kind: password
    generic: true
    severity: MEDIUM
    cwe: CWE-259
    advice: Change the password wherever it is used.
    examples:
      fail: ['db_password = "«password»"']
      pass: ['db_password = "${DB_PASSWORD}"', 'password: "Enter your password"']
  - id: generic-token
    title: Hard-coded token or secret key
    kind: opaque
    generic: true
    severity: MEDIUM
    cwe: CWE-798
    advice: Have whoever issued it revoke it, or generate a new one if it is your own.
    examples:
      fail: ['SESSION_SECRET=«alnum:40»']
      pass: ['nextPageToken = "«alnum:40»"', 'API_KEY=your-api-key-here']
  - id: connection-string-password
    title: Password in a connection string
    kind: password
    severity: HIGH
    cwe: CWE-259
    advice: Change the password of that database account.
    examples:
      fail: ['"Server=db.corp.net;Database=shop;User Id=shop;Password=«password»;"']
      pass: ['"Server=db.corp.net;Database=shop;User Id=shop;Password={0};"']
  - id: kubernetes-secret
    title: Value of a Kubernetes Secret
    kind: password
    severity: HIGH
    cwe: CWE-798
    advice: Base64 hides nothing, so change the credential; commit only sealed or encrypted Secrets.
    examples:
      fail: ["kind: Secret\ndata:\n  password: «base64:«password»»"]
      pass: ["kind: Secret\ndata:\n  username: «base64:billing-service»"]
