rules:
  - id: aws-environment-credential
    title: Environment variable holds a credential in plain text
    resource_type: [aws.lambda.function, aws.ecs.task_definition, aws.codebuild.project]
    severity: HIGH
    cwe: CWE-798
    remediation: >-
      Anyone who may view the configuration can read it. Rotate it, keep it in Secrets Manager or Parameter
      Store, and refer to it there.
    detect:
      op: scope
      path: event/environment
      rule:
        op: and
        rules:
          - { op: is, path: event/kind, value: PLAINTEXT }
          - {
              op: matches,
              path: event/name,
              value: '(?:passw(?:or)?d|secret|token|(?:api|secret|private|access)_?key)$',
              case sensitive: false,
            }
          - {
              op: matches,
              path: event/name,
              value: '(?:^|_)(?:ssm|parameter|param|path|use|enable|require|allow|public)_',
              case sensitive: false,
              not: true,
            }
          - { op: matches, path: event/value, value: '^(?!true$|false$)\S{6,}$', case sensitive: false }
          - { op: is, path: event/is_written_out, value: true }
    examples:
      terraform:
        template: |
          resource "aws_lambda_function" "example" {
            environment {
              variables = { <?> }
            }
          }
        fail: 'DB_PASSWORD = "correct-horse-9"'
        pass:
          - 'DB_PASSWORD = "/app/db/password"'
          - 'TOKEN_URL = "tokens.internal"'
          - 'CHECK_TOKEN = "true"'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::CodeBuild::Project
              Properties:
                Environment: { EnvironmentVariables: [{ Name: NPM_TOKEN, Value: npm-publish, Type: <?> }] }
        fail: PLAINTEXT
        pass: SECRETS_MANAGER

  - id: aws-lambda-retired-runtime
    title: Lambda function uses a runtime that gets no more patches
    resource_type: aws.lambda.function
    severity: MEDIUM
    cwe: CWE-1104
    remediation: Move the function to a runtime that Lambda still supports.
    detect:
      {
        op: matches,
        path: event/runtime,
        value:
          [
            '^nodejs(?:$|[468]\.|1[02468]\.x|20\.x)',
            '^python(?:2\.7|3\.(?:[6-9]|10))$',
            '^ruby(?:2\.|3\.2)',
            '^dotnet(?:core|[5-9])',
            '^(?:java8|go1\.x|provided(?:\.al2)?)$',
          ],
      }
    examples:
      terraform:
        template: |
          resource "aws_lambda_function" "example" {
            runtime = "<?>"
          }
        fail: [nodejs16.x, python3.8]
        pass: [python3.13, provided.al2023]
      cloudformation: { type: AWS::Lambda::Function, fail: 'Runtime: go1.x', pass: 'Runtime: java21' }

  - id: aws-lambda-url-no-authorization
    title: Lambda function URL needs no credentials
    resource_type: aws.lambda.function_url
    severity: HIGH
    cwe: CWE-306
    remediation: >-
      Anyone who finds the URL can run the function. Use `AWS_IAM`, unless the function checks every caller
      itself.
    detect: { op: is, path: event/authorization, value: NONE }
    examples:
      terraform:
        template: |
          resource "aws_lambda_function_url" "example" {
            authorization_type = "<?>"
          }
        fail: NONE
        pass: AWS_IAM
      cloudformation: { type: AWS::Lambda::Url, fail: 'AuthType: NONE', pass: 'AuthType: AWS_IAM' }

  - id: aws-lambda-public-invoke
    title: Lambda function can be invoked by every AWS account
    resource_type: aws.lambda.permission
    severity: HIGH
    cwe: CWE-284
    remediation: Name the account or service as the principal, or limit the permission to your organization.
    detect:
      op: and
      rules:
        - { op: is, path: event/action, value: 'lambda:InvokeFunctionUrl', not: true }
        - { op: is, path: event/is_for_url, value: false }
        - { op: is, path: event/has_source, value: false }
        - { op: is, path: event/principal, value: '*' }
    examples:
      terraform:
        template: |
          resource "aws_lambda_permission" "example" {
            principal = "*"
            <?>
          }
        fail: 'action = "lambda:InvokeFunction"'
        pass: 'principal_org_id = "o-a1b2c3d4e5"'
      cloudformation:
        type: AWS::Lambda::Permission
        fail: "Principal: '*'"
        pass: "Principal: '111122223333'"

  - id: aws-lambda-permission-any-source
    title: Lambda permission trusts a service on anyone's behalf
    resource_type: aws.lambda.permission
    severity: MEDIUM
    cwe: CWE-441
    remediation: >-
      Add the source ARN or source account. Without one, a bucket, topic or API in any account can trigger
      the function.
    detect:
      op: and
      rules:
        - { op: ends with, path: event/principal, value: '.amazonaws.com' }
        - {
            op: starts with,
            path: event/principal,
            value: ['cloudformation.', 'edgelambda.', 'replicator.lambda.'],
            not: true,
          }
        - { op: is, path: event/has_source, value: false }
    examples:
      terraform:
        template: |
          resource "aws_lambda_permission" "example" {
            principal = "s3.amazonaws.com"
            <?>
          }
        fail: ''
        pass: 'source_account = "111122223333"'
      cloudformation:
        type: AWS::Lambda::Permission
        fail: 'Principal: sns.amazonaws.com'
        pass:
          - "{ Principal: sns.amazonaws.com, SourceAccount: '111122223333' }"
          - 'Principal: cloudformation.amazonaws.com'

  - id: aws-lambda-layer-public
    title: Lambda layer is shared with every AWS account
    resource_type: aws.lambda.layer_permission
    severity: MEDIUM
    cwe: CWE-200
    remediation: Anyone can download its code. Name an account, or add your organization id.
    detect:
      op: and
      rules:
        - { op: is, path: event/has_organization, value: false }
        - { op: is, path: event/principal, value: '*' }
    examples:
      terraform:
        template: |
          resource "aws_lambda_layer_version_permission" "example" {
            principal = "<?>"
          }
        fail: '*'
        pass: '111122223333'
      cloudformation:
        type: AWS::Lambda::LayerVersionPermission
        fail: "Principal: '*'"
        pass: "{ Principal: '*', OrganizationId: o-a1b2c3d4e5 }"

  - id: aws-codebuild-public
    title: CodeBuild project shows its logs and artifacts to the public
    resource_type: aws.codebuild.project
    severity: MEDIUM
    cwe: CWE-200
    remediation: Make the project private. Public builds also reveal their environment variables.
    detect: { op: is, path: event/visibility, value: PUBLIC_READ }
    examples:
      terraform: { type: aws_codebuild_project, fail: 'project_visibility = "PUBLIC_READ"', pass: '' }
      cloudformation: { type: AWS::CodeBuild::Project, fail: 'Visibility: PUBLIC_READ', pass: '{}' }

  - id: aws-codebuild-privileged
    title: CodeBuild project runs privileged
    resource_type: aws.codebuild.project
    severity: INFO
    cwe: CWE-250
    remediation: Only builds that run Docker need this. Turn it off for the others.
    detect: { op: is, path: event/privileged, value: true }
    examples:
      terraform: { type: aws_codebuild_project, fail: 'environment { privileged_mode = true }', pass: '' }
      cloudformation:
        type: AWS::CodeBuild::Project
        fail: 'Environment: { PrivilegedMode: true }'
        pass: '{}'

  - id: aws-codebuild-encryption-off
    title: CodeBuild project turns off encryption of its output
    resource_type: aws.codebuild.project
    severity: LOW
    cwe: CWE-311
    remediation: Remove the setting, so that artifacts and logs are encrypted with the key of the project.
    detect: { op: is, path: event/encryption_disabled, value: true }
    examples:
      terraform: { type: aws_codebuild_project, fail: 'artifacts { encryption_disabled = true }', pass: '' }
      cloudformation:
        type: AWS::CodeBuild::Project
        fail: 'Artifacts: { EncryptionDisabled: true }'
        pass: '{}'

  - id: aws-codebuild-insecure-source
    title: CodeBuild project does not verify the certificate of its source
    resource_type: aws.codebuild.project
    severity: HIGH
    cwe: CWE-295
    remediation: >-
      A host on the path could swap the code that is built. Remove the setting, and give the project your
      certificate authority if it is private.
    detect: { op: is, path: event/insecure_tls, value: true }
    examples:
      terraform: { type: aws_codebuild_project, fail: 'source { insecure_ssl = true }', pass: '' }
      cloudformation: { type: AWS::CodeBuild::Project, fail: 'Source: { InsecureSsl: true }', pass: '{}' }
