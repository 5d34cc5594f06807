rules:
  - id: workflow-write-all-permissions
    title: Token can write to everything in the repository
    resource_type: [workflow, workflow.job]
    severity: HIGH
    cwe: CWE-250
    remediation: 'Replace `write-all` with `contents: read`, and give each job the scopes that it uses.'
    detect: { op: is, path: event/permissions, value: write-all }
    examples:
      workflow:
        template: *job
        fail: 'permissions: write-all'
        pass: ['permissions: read-all', 'permissions: { contents: write }']

  - id: workflow-default-permissions
    title: Workflow leaves its token's permissions to the repository's settings
    resource_type: workflow
    severity: INFO
    cwe: CWE-276
    remediation: 'Add `permissions: { contents: read }` at the top, and more to the jobs that need it. In older repositories the default is to write.'
    detect:
      op: and
      rules:
        - { op: is, path: event/isOnlyCalled, value: false }
        - { op: exists, path: event/permissions, not: true }
        - { op: is greater than, path: event/jobsWithoutPermissions/count, value: 0 }
    examples:
      workflow:
        template: *job
        fail: 'runs-on: ubuntu-latest'
        pass: 'permissions: {}'

  - id: workflow-shared-write-permissions
    title: Several jobs share a token that can push code or packages
    resource_type: workflow
    severity: INFO
    cwe: CWE-250
    remediation: Move the write permissions from the top of the workflow to the jobs that use them.
    detect:
      op: and
      rules:
        - { op: is greater than, path: event/jobsWithoutPermissions/count, value: 1 }
        - op: or
          rules:
            - { op: is, path: event/permissions/contents, value: write }
            - { op: is, path: event/permissions/packages, value: write }
            - { op: is, path: event/permissions/id-token, value: write }
    examples:
      workflow:
        template: |
          on: push
          permissions: { contents: <?> }
          jobs:
            test: { runs-on: ubuntu-latest }
            release: { runs-on: ubuntu-latest }
        fail: write
        pass: read

  - id: workflow-secrets-inherited
    title: Every secret is handed to a workflow in another repository
    resource_type: workflow.job
    severity: MEDIUM
    cwe: CWE-200
    remediation: List under `secrets` the ones that the called workflow needs.
    detect:
      op: and
      rules:
        - { op: is, path: event/uses/isLocal, value: false }
        - { op: is, path: event/secrets, value: inherit }
    examples:
      workflow:
        template: *job
        fail: "uses: example/shared/.github/workflows/build.yml@v1\nsecrets: inherit"
        pass: "uses: ./.github/workflows/build.yml\nsecrets: inherit"

  - id: workflow-all-secrets-exposed
    title: Every secret is serialized into one value
    resource_type: [workflow, workflow.job, workflow.step]
    severity: HIGH
    cwe: CWE-200
    remediation: Name the secrets that the step needs instead of `toJSON(secrets)`.
    once: true
    detect:
      op: or
      rules:
        - { op: is, path: event/printed/name, value: secrets }
        - {
            op: matches,
            path: event/env/value,
            value: &all-secrets 'toJSON\(\s*secrets\s*\)',
            case sensitive: false,
          }
        - { op: matches, path: event/with/*, value: *all-secrets, case sensitive: false }
    examples:
      workflow:
        template: *on-pull-request
        fail: ["run: echo '${{ toJSON(secrets) }}'", "env: { ALL: '${{ toJson(secrets) }}' }"]
        pass: "env: { TOKEN: '${{ secrets.TOKEN }}' }"

  - id: workflow-token-in-artifact
    title: Artifact holds the checkout with its stored token
    resource_type: workflow.step
    severity: HIGH
    cwe: CWE-538
    remediation: "Upload only the build's output, or check out with `persist-credentials: false`. The token is in .git/config."
    detect:
      op: and
      rules:
        - { op: is, path: event/hasStoredToken, value: true }
        - { op: is, path: event/uses/action, value: actions/upload-artifact }
        - op: or
          rules:
            - { op: matches, path: event/uses/ref, value: '^v(?:[12]\b|3\.[01]\b|4\.[0-3]\b)' }
            - { op: is, path: event/with/include-hidden-files, value: true }
        - { op: matches, path: event/with/path, value: '^(?:\.|\$\{\{\s*github\.workspace\s*\}\})/?\s*$' }
    examples:
      workflow:
        template: |
          on: push
          jobs:
            build:
              steps:
                - uses: actions/checkout@v4
                - uses: actions/upload-artifact@v4
                  with: { <?> }
        fail: 'path: ., include-hidden-files: true'
        pass: ['path: .', 'path: dist, include-hidden-files: true']

  - id: workflow-registry-password
    title: Registry password is written in the workflow
    resource_type: workflow.job
    severity: HIGH
    cwe: CWE-798
    remediation: Change the password, store it as a secret, and refer to it with `${{ secrets.NAME }}`.
    detect:
      { op: scope, path: event/containers, rule: { op: is, path: event/hasLiteralPassword, value: true } }
    examples:
      workflow:
        template: *job
        fail: "container: { image: 'example.com/ci:1', credentials: { username: ci, password: tangerine } }"
        pass: "container: { image: 'example.com/ci:1', credentials: { username: ci, password: '${{ secrets.REGISTRY }}' } }"

  - id: workflow-long-lived-cloud-key
    title: Job signs in to a cloud with a long-lived key
    resource_type: workflow.step
    severity: INFO
    cwe: CWE-522
    remediation: Let the cloud trust GitHub's OpenID Connect tokens and delete the key. A leaked token lasts minutes.
    detect:
      op: and
      rules:
        - {
            op: is,
            path: event/uses/action,
            value: [aws-actions/configure-aws-credentials, google-github-actions/auth],
          }
        - op: or
          rules:
            - { op: exists, path: event/with/aws-secret-access-key }
            - { op: exists, path: event/with/credentials_json }
    examples:
      workflow:
        template: *on-pull-request
        fail: "uses: aws-actions/configure-aws-credentials@v4\nwith: { aws-secret-access-key: '${{ secrets.KEY }}' }"
        pass: "uses: aws-actions/configure-aws-credentials@v4\nwith: { role-to-assume: deploy }"
