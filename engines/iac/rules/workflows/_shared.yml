conditions:
  # Text that someone without write access chooses.
  - &untrusted
    op: matches
    path: event/name
    value:
      - '^github(?:\.head_ref|\.event(?:\.(?:issue|pull_request|comment|review|discussion|head_commit|commits|workflow_run))?)?$'
      - '^github\.event\.(?:issue|pull_request|discussion)\.(?:title|body)$'
      - '^github\.event\.(?:comment|review|review_comment|answer)\.(?:body|path|diff_hunk)$'
      - '^github\.event\.changes\.(?:title|body)\.from$'
      - '^github\.event\.pull_request\.head\.(?:ref|label|repo\.(?:default_branch|description|homepage))$'
      - '^github\.event\.(?:workflow_run\.)?(?:head_commit|commits\.[^.]+)\.(?:message|(?:author|committer)\.(?:name|email))$'
      - '^github\.event\.workflow_run\.(?:head_branch|display_title|head_repository\.description|pull_requests\.[^.]+\.head\.ref)$'
      - '^github\.event\.pages\.[^.]+\.(?:page_name|title)$'
      - '^outputs of tj-actions/branch-names\.(?:current_branch|head_ref_branch)$'
  # Events that an outsider can cause and that run with the repository's secrets.
  - &privileged
    op: is
    path: root/job/triggers
    value: [pull_request_target, workflow_run, issues, issue_comment, discussion, discussion_comment]
  - &third-party { op: matches, path: event/uses/action, value: '^(?!(?:actions|github)/)' }
templates:
  - &on-issue |
    on: [issues, issue_comment]
    jobs:
      triage:
        runs-on: ubuntu-latest
        steps:
          - name: Work
            <?>
  - &on-pull-request |
    on: pull_request
    jobs:
      test:
        runs-on: ubuntu-latest
        steps:
          - name: Work
            <?>
  - &target-job |
    on:
      pull_request_target:
    jobs:
      test:
        <?>
  - &job |
    on: [push, pull_request]
    jobs:
      test:
        <?>
  - &composite |
    runs:
      using: composite
      steps:
        - shell: bash
          <?>
