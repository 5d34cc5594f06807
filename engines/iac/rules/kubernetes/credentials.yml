rules:
  - id: kubernetes-credential-in-environment
    title: Container gets a credential that is written in its manifest
    resource_type: kubernetes.container
    severity: MEDIUM
    cwe: CWE-798
    remediation: Move the value to a Secret, refer to it with `valueFrom.secretKeyRef`, and change it. Anyone who may view pods can read it here.
    detect: { op: scope, path: event/env, rule: { op: is, path: event/holdsCredential, value: true } }
    examples:
      kubernetes:
        template: *container
        fail:
          - 'env: [{ name: DB_PASSWORD, value: tangerine }]'
          - 'env: [{ name: DATABASE_URL, value: "postgres://app:tangerine@db/app" }]'
        pass:
          - 'env: [{ name: DB_PASSWORD, valueFrom: { secretKeyRef: { name: db, key: password } } }]'
          - 'env: [{ name: DB_PASSWORD, value: $(ADMIN_PASSWORD) }]'
          - 'env: [{ name: DB_PASSWORD_FILE, value: /run/secrets/db }]'
          - 'env: [{ name: WEBHOOK_SECRET, value: webhook-certs }]'
          - 'env: [{ name: ALLOW_EMPTY_PASSWORD, value: "yes" }]'

  - id: kubernetes-credential-in-config-map
    title: ConfigMap holds a credential
    resource_type: kubernetes.config_map
    severity: MEDIUM
    cwe: CWE-312
    remediation: Move the value to a Secret and change it. The `view` role can read ConfigMaps, and they are seldom encrypted at rest.
    detect: { op: scope, path: event/settings, rule: { op: is, path: event/holdsCredential, value: true } }
    examples:
      kubernetes:
        template: |
          apiVersion: v1
          kind: ConfigMap
          metadata: { name: settings }
          data:
            <?>
        fail: ['smtp.password: tangerine', "app.ini: |\n  user = app\n  password = tangerine"]
        pass: ['password.min.length: "12"', "dex.yaml: |\n  id: github\n  clientSecret: $dex.github.secret"]

  - id: kubernetes-long-lived-account-token
    title: Service account has a token that never expires
    resource_type: kubernetes.secret
    severity: LOW
    cwe: CWE-613
    remediation: Use a projected token or `kubectl create token`, which expire. This one is valid until the Secret is deleted.
    detect: { op: is, path: event/type, value: kubernetes.io/service-account-token }
    examples:
      kubernetes:
        template: |
          apiVersion: v1
          kind: Secret
          metadata: { name: deployer }
          type: <?>
        fail: kubernetes.io/service-account-token
        pass: Opaque
