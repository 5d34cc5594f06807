rules:
  - id: workflow-action-follows-branch
    title: Action from another repository follows a branch
    resource_type: [workflow.job, workflow.step]
    severity: MEDIUM
    cwe: CWE-829
    remediation: Pin it to a full commit hash. Every push to that branch now runs in this job, with its token and secrets.
    detect:
      op: and
      rules:
        [
          *third-party,
          { op: matches, path: event/uses/ref, value: '^(?:main|master|dev|develop|trunk|latest|HEAD)$' },
        ]
    supersedes: [workflow-secret-to-unpinned-action]
    examples:
      workflow:
        template: *on-pull-request
        fail: 'uses: example/setup-tool@main'
        pass: 'uses: example/setup-tool@v2'

  - id: workflow-secret-to-unpinned-action
    title: Secret is handed to a third-party action that is not pinned to a commit
    resource_type: [workflow.job, workflow.step]
    severity: LOW
    cwe: CWE-829
    remediation: Pin it to a full commit hash, with the version in a comment. Whoever can move its tag can take the secret.
    detect:
      op: and
      rules:
        - *third-party
        # Its verifier works only when the generator is named by its tag.
        - &not-by-tag {
            op: is,
            path: event/uses/action,
            value: slsa-framework/slsa-github-generator,
            not: true,
          }
        - &movable { op: matches, path: event/uses/ref, value: '^(?![0-9a-fA-F]{40}$)' }
        - { op: is, path: event/uses/getsSecret, value: true }
    supersedes: [workflow-action-not-pinned]
    examples:
      workflow:
        template: *on-pull-request
        fail: "uses: example/publish@v2\nwith:\n  token: ${{ secrets.REGISTRY_TOKEN }}"
        pass:
          - "uses: example/publish@v2\nwith:\n  token: ${{ secrets.GITHUB_TOKEN }}"
          - "uses: example/publish@0a1b2c3d4e5f60718293a4b5c6d7e8f901234567\nenv:\n  TOKEN: ${{ secrets.REGISTRY_TOKEN }}"

  - id: workflow-action-not-pinned
    title: Third-party action is not pinned to a commit
    resource_type: [workflow.job, workflow.step]
    severity: INFO
    cwe: CWE-829
    remediation: Pin it to a full commit hash, with the version in a comment. Whoever controls the action can move a tag.
    detect:
      op: and
      rules:
        - *third-party
        - *not-by-tag
        - *movable
    examples:
      workflow:
        template: *on-pull-request
        fail: ['uses: example/setup-tool@v2', 'uses: example/tools/lint@0a1b2c3']
        pass:
          - 'uses: example/setup-tool@0a1b2c3d4e5f60718293a4b5c6d7e8f901234567 # v2'
          - 'uses: actions/checkout@v4'
          - 'uses: ./.github/actions/setup'

  - id: workflow-image-not-pinned
    title: Job runs whichever image is latest
    resource_type: [workflow.job, workflow.step]
    severity: INFO
    cwe: CWE-1357
    remediation: Name a version or a digest of the image.
    detect:
      op: or
      rules:
        - { op: is, path: event/uses/image/floats, value: true }
        - { op: scope, path: event/containers, rule: { op: is, path: event/image/floats, value: true } }
    examples:
      workflow:
        template: *job
        fail:
          [
            'container: node',
            'services: { db: { image: "postgres:latest" } }',
            'steps: [{ uses: "docker://example.com/lint" }]',
          ]
        pass: ['container: node:22', 'container: ${{ matrix.image }}']

  - id: workflow-download-run-as-script
    title: Step runs a downloaded script without checking it
    resource_type: workflow.step
    severity: MEDIUM
    cwe: CWE-494
    remediation: Download a fixed version to a file and compare its checksum before running it, or use an action that is pinned to a commit.
    detect:
      op: scope
      path: event/commands
      rule:
        op: and
        rules:
          - { op: is, path: event/program, value: [curl, wget, iwr, irm] }
          - { op: is, path: event/isLoopbackOnly, value: false }
          - { op: is, path: event/outputIsRun, value: true }
    examples:
      workflow:
        template: *on-pull-request
        fail:
          [
            'run: curl -sSf https://example.com/install | sh',
            'run: bash <(curl -s https://example.com/upload)',
          ]
        pass: 'run: curl -s https://example.com/status | jq .'

  - id: workflow-certificate-check-off
    title: Step downloads without verifying the certificate
    resource_type: workflow.step
    severity: MEDIUM
    cwe: CWE-295
    remediation: Remove the option, and pass your own certificate authority with `--cacert` if the server needs it.
    detect:
      op: scope
      path: event/commands
      rule:
        op: and
        rules:
          - { op: is, path: event/program, value: [curl, wget] }
          - { op: is, path: event/isLoopbackOnly, value: false }
          - {
              op: matches,
              path: event/text,
              value: '--no-check-certificate|\bcurl (?:.* )?(?:--insecure|-[sSLfOJv]*k[a-zA-Z]*)(?: |$)',
            }
    examples:
      workflow:
        template: *on-pull-request
        fail: 'run: curl -skL https://example.com/tool -o tool'
        pass: ['run: curl -k https://localhost:8443/ready', 'run: wget -k https://example.com/']
