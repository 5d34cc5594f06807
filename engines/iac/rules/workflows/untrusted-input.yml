rules:
  - id: workflow-script-injection-with-secrets
    title: Anyone can inject code into a script that runs with the repository's secrets
    resource_type: workflow.step
    severity: CRITICAL
    cwe: CWE-78
    remediation: Pass the value through `env` and use it as a quoted variable, such as "$TITLE". `${{ }}` is pasted into the script before it runs.
    once: true
    detect:
      op: and
      rules:
        - *privileged
        - { op: is, path: event/job/isGated, value: false }
        - { op: scope, path: event/printed, rule: *untrusted }
    supersedes: [workflow-script-injection, workflow-input-in-script]
    examples:
      workflow:
        template: *on-issue
        fail:
          - 'run: echo "${{ github.event.issue.title }} ${{ github.event.issue.body }}"'
          - 'run: echo "${{ format(''{0}'', GitHub.event[''comment''].body) }}"'
          - "env: { TITLE: '${{ github.event.issue.title }}' }\nrun: echo ${{ env.TITLE }}"
          - "uses: actions/github-script@v7\nwith: { script: 'console.log(`${{ github.event.comment.body }}`)' }"
        pass:
          - "env: { TITLE: '${{ github.event.issue.title }}' }\nrun: echo \"$TITLE\""
          - 'run: echo ${{ github.event.issue.number }}'
          - "run: echo ${{ contains(github.event.issue.title, 'bug') }}"
          - "run: echo ${{ github.event.issue.body && 'full' || 'empty' }}"
          - 'run: echo ${{ github.head_ref }}'

  - id: workflow-script-injection
    title: Text that an outsider chooses is pasted into a script
    resource_type: workflow.step
    severity: HIGH
    cwe: CWE-78
    remediation: Pass the value through `env` and use it as a quoted variable. Branch names, titles and commit messages can all hold shell syntax.
    once: true
    detect: { op: scope, path: event/printed, rule: *untrusted }
    supersedes: [workflow-input-in-script]
    examples:
      workflow:
        template: *on-pull-request
        fail:
          [
            'run: git push origin ${{ github.head_ref || github.ref_name }}',
            "run: echo '${{ toJSON(github.event) }}'",
          ]
        pass:
          [
            'run: echo ${{ github.event.pull_request.head.sha }}',
            "run: echo ${{ github.head_ref == 'main' }}",
          ]
      action:
        template: *composite
        fail: 'run: echo "${{ github.event.pull_request.title }}"'
        pass: 'run: echo "${{ github.sha }}"'

  - id: workflow-input-in-script
    title: Free-text input is pasted into a script
    resource_type: workflow.step
    severity: INFO
    cwe: CWE-78
    remediation: Pass the input through `env` and use it as a quoted variable. Whoever supplies it can otherwise run code with the job's secrets.
    once: true
    detect: { op: matches, path: event/printed/name, value: '^inputs\.|^github\.event\.client_payload\b' }
    examples:
      workflow:
        template: |
          on:
            workflow_dispatch:
              inputs:
                version: { type: <?> }
          jobs:
            release:
              steps:
                - run: ./release ${{ github.event.inputs.version }}
        fail: string
        pass: [choice, boolean]
      action:
        template: *composite
        fail: 'run: ./release ${{ inputs.version }}'
        pass: "env: { VERSION: '${{ inputs.version }}' }\nrun: ./release \"$VERSION\""

  - id: workflow-runs-pull-request-with-secrets
    title: Code from a pull request runs with the repository's secrets
    resource_type: workflow.step
    severity: CRITICAL
    cwe: CWE-829
    remediation: Build pull requests under `pull_request`, which gets no secrets, and hand only their results to a second workflow that has them.
    detect:
      op: and
      rules:
        - *privileged
        - { op: is, path: event/job/isGated, value: false }
        - { op: is, path: event/pullRequestCheckout/isGated, value: false }
        - { op: is, path: event/pullRequestCheckout/isRun, value: true }
    supersedes: [workflow-checks-out-pull-request]
    examples:
      workflow:
        template: *target-job
        fail:
          - |
            steps:
              - uses: actions/checkout@v4
                with: { ref: '${{ github.event.pull_request.head.sha }}' }
              - run: npm ci
          - |
            steps:
              - run: gh pr checkout "$NUMBER" && make
        pass:
          - |
            steps:
              - uses: actions/checkout@v4
                with: { ref: '${{ github.event.pull_request.head.sha }}' }
              - run: docker build .
          - |
            steps:
              - uses: actions/checkout@v4
              - run: npm ci
          - |
            if: github.event.pull_request.head.repo.full_name == github.repository
            steps:
              - uses: actions/checkout@v4
                with: { ref: '${{ github.event.pull_request.head.sha }}' }
              - run: npm ci

  - id: workflow-checks-out-pull-request
    title: Job with secrets checks out a pull request
    resource_type: workflow.step
    severity: MEDIUM
    cwe: CWE-829
    remediation: Make sure that no step runs or loads configuration from the checkout, and that any approval covers the very commit. Prefer the `pull_request` trigger.
    detect: { op: and, rules: [*privileged, { op: exists, path: event/pullRequestCheckout }] }
    examples:
      workflow:
        template: *target-job
        fail: "steps: [{ uses: actions/checkout@v4, with: { ref: 'refs/pull/${{ github.event.number }}/merge' } }]"
        pass: "steps: [{ uses: actions/checkout@v4, with: { ref: '${{ github.event.pull_request.base.sha }}' } }]"

  - id: workflow-environment-injection
    title: Untrusted text is written to GITHUB_ENV or GITHUB_PATH
    resource_type: workflow.step
    severity: HIGH
    cwe: CWE-74
    remediation: Pass the value to each step that needs it through `env`. A line break in it can set any variable, and `BASH_ENV` or `LD_PRELOAD` runs code.
    once: true
    detect:
      op: scope
      path: event/exported
      rule:
        op: or
        rules:
          - op: and
            rules:
              - *untrusted
              # These hold no line break.
              - { op: matches, path: event/name, value: '(?:ref|branch|label|title)$', not: true }
          - op: and
            rules:
              - { op: is, path: root/job/triggers, value: workflow_run }
              - { op: is, path: root/followsDownload, value: true }
              - { op: is, path: event/name, value: file }
    examples:
      workflow:
        template: |
          on: [issue_comment, workflow_run]
          jobs:
            report:
              steps:
                - { uses: actions/download-artifact@v4, with: { path: /tmp/result } }
                - env: { BODY: '${{ github.event.comment.body }}', ID: '${{ github.event.comment.id }}' }
                  run: <?>
        fail: ['echo "TEXT=$BODY" >> "$GITHUB_ENV"', 'echo "PR=$(cat /tmp/result/number)" >> $GITHUB_ENV']
        pass: ['echo "COMMENT=$ID" >> "$GITHUB_ENV"', 'echo "$BODY" > comment.txt']

  - id: workflow-artifact-over-workspace
    title: Artifact of another run is unpacked over the checked-out code
    resource_type: workflow.step
    severity: MEDIUM
    cwe: CWE-829
    remediation: Set `path` to a folder under `runner.temp`. A pull request decides what its artifacts hold, and they can replace this job's scripts.
    detect:
      op: and
      rules:
        - { op: is, path: event/job/triggers, value: workflow_run }
        - { op: is, path: event/job/isGated, value: false }
        - { op: is, path: event/followsCheckout, value: true }
        - { op: matches, path: event/with/path, value: '^(?!\./?$).', not: true }
        - { op: matches, path: event/uses/action, value: '/(?:action-)?download-artifact$' }
    examples:
      workflow:
        template: |
          on: workflow_run
          jobs:
            publish:
              steps:
                - uses: actions/checkout@v4
                - uses: actions/download-artifact@v4
                  with: { run-id: '${{ github.event.workflow_run.id }}', <?> }
        fail: 'name: site'
        pass: "path: '${{ runner.temp }}/site'"

  - id: workflow-unsecure-commands
    title: Workflow lets printed text set variables
    resource_type: [workflow, workflow.job, workflow.step]
    severity: HIGH
    cwe: CWE-74
    remediation: Remove `ACTIONS_ALLOW_UNSECURE_COMMANDS` and write to `$GITHUB_ENV`. With it, any line in the log can change the environment and the PATH.
    detect:
      op: scope
      path: event/env
      rule:
        op: and
        rules:
          - { op: is, path: event/name, value: ACTIONS_ALLOW_UNSECURE_COMMANDS }
          - { op: is, path: event/value, value: true }
    examples:
      workflow:
        template: *job
        fail: 'env: { ACTIONS_ALLOW_UNSECURE_COMMANDS: true }'
        pass: 'env: { ACTIONS_ALLOW_UNSECURE_COMMANDS: false }'

  - id: workflow-self-hosted-runner-for-pull-requests
    title: Pull requests run on a self-hosted runner
    resource_type: workflow.job
    severity: MEDIUM
    cwe: CWE-829
    remediation: If outsiders can open pull requests, use a hosted runner or one that is destroyed after each job. Their code can otherwise stay on the machine.
    detect:
      op: and
      rules:
        - { op: is, path: event/job/triggers, value: [pull_request, pull_request_target] }
        - { op: is, path: event/job/isGated, value: false }
        - { op: is, path: event/runners, value: self-hosted, case sensitive: false }
    examples:
      workflow:
        template: *job
        fail:
          - 'runs-on: [self-hosted, linux]'
          - "runs-on: ${{ matrix.os }}\nstrategy: { matrix: { os: [ubuntu-latest, self-hosted] } }"
        pass: 'runs-on: ubuntu-latest'

  - id: workflow-trusts-bot-actor
    title: Condition trusts the last actor to be a bot
    resource_type: [workflow.job, workflow.step]
    severity: MEDIUM
    cwe: CWE-290
    remediation: Test `github.event.pull_request.user.login`. An outsider can make a bot the actor by having it update their pull request.
    detect:
      op: and
      rules:
        - *privileged
        - { op: contains, path: event/if/text, value: user.login, not: true }
        - {
            op: matches,
            path: event/if/text,
            value: "github\\.(?:triggering_)?actor\\s*==\\s*'[\\w-]+\\[bot\\]'",
          }
    examples:
      workflow:
        template: *target-job
        fail: "if: github.actor == 'dependabot[bot]'"
        pass:
          [
            "if: github.event.pull_request.user.login == 'dependabot[bot]'",
            "if: github.actor != 'dependabot[bot]'",
          ]

  - id: workflow-condition-always-true
    title: Condition is always true because it has text around its expression
    resource_type: [workflow.job, workflow.step]
    severity: MEDIUM
    cwe: CWE-571
    remediation: Drop the `${{ }}`, or put all of the condition inside one. Anything outside, even the last line break of a block, makes it a text.
    detect: { op: is, path: event/if/isText, value: true }
    examples:
      workflow:
        template: *job
        fail:
          ["if: ${{ github.ref }} == 'refs/heads/main'", "if: |\n  ${{ github.ref == 'refs/heads/main' }}"]
        pass: ["if: ${{ github.ref == 'refs/heads/main' }}", "if: |\n  github.ref == 'refs/heads/main'"]

  - id: workflow-condition-matches-substring
    title: Condition accepts any part of a listed name
    resource_type: [workflow.job, workflow.step]
    severity: MEDIUM
    cwe: CWE-187
    remediation: Give `contains` a list, as in `fromJSON('["main", "next"]')`. With a text, a user or branch named after any piece of it passes.
    detect:
      op: matches
      path: event/if/text
      value: "contains\\(\\s*'[^']*'\\s*,\\s*github\\.(?:(?:triggering_)?actor|(?:head_)?ref(?:_name)?|event\\.[\\w.]+\\.login)\\s*\\)"
    examples:
      workflow:
        template: *job
        fail: "if: contains('maria,noor', github.actor)"
        pass: 'if: contains(fromJSON(''["maria", "noor"]''), github.actor)'
