rules:
  - id: aws-iam-full-access
    title: IAM policy allows every action on every resource
    resource_type: [aws.iam.policy, aws.iam.role, aws.iam.user, aws.iam.group]
    severity: HIGH
    cwe: CWE-269
    remediation: >-
      List the actions and resources that the workload uses. IAM Access Analyzer can draft them from
      CloudTrail.
    supersedes: [aws-iam-allow-not-action]
    detect:
      op: and
      rules:
        - { op: is, path: event/is_boundary, value: true, not: true }
        - op: scope
          path: event/statements
          rule:
            op: and
            rules:
              - *allows
              - *unrestricted
              - { op: is, path: event/resources, value: '*' }
              - { op: is, path: event/actions, value: ['*', '*:*'] }
    examples:
      terraform:
        template: |
          resource "aws_iam_policy" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", <?> }] })
          }
        fail: 'Action = "*", Resource = "*"'
        pass: ['Action = "*", Resource = "arn:aws:sqs:eu-west-1:111122223333:jobs"']
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::IAM::ManagedPolicy
              Properties:
                PolicyDocument: { Statement: [{ Effect: Allow, <?> }] }
        fail: "Action: '*', Resource: '*'"
        pass: "Action: '*', Resource: 'arn:aws:sqs:eu-west-1:111122223333:jobs'"

  - id: aws-iam-allow-not-action
    title: IAM policy allows everything but a few actions
    resource_type: [aws.iam.policy, aws.iam.role, aws.iam.user, aws.iam.group]
    severity: HIGH
    cwe: CWE-269
    remediation: >-
      `NotAction` with `Allow` also grants each service that AWS adds later. List the actions to allow
      instead.
    supersedes: [aws-iam-privilege-escalation]
    detect:
      op: and
      rules:
        - { op: is, path: event/is_boundary, value: true, not: true }
        - op: scope
          path: event/statements
          rule:
            op: and
            rules:
              - *allows
              - *unrestricted
              - { op: is, path: event/resources, value: '*' }
              - { op: exists, path: event/not_actions }
    examples:
      terraform:
        template: |
          resource "aws_iam_policy" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", <?> }] })
          }
        fail: 'NotAction = "iam:*", Resource = "*"'
        pass: 'Action = "ec2:Describe*", Resource = "*"'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::IAM::Policy
              Properties:
                PolicyDocument: { Statement: [{ Effect: <?>, NotAction: 's3:*', Resource: '*' }] }
        fail: Allow
        pass: Deny

  - id: aws-iam-privilege-escalation
    title: IAM policy lets its holder become an administrator
    resource_type: [aws.iam.policy, aws.iam.role, aws.iam.user, aws.iam.group]
    severity: HIGH
    cwe: CWE-269
    remediation: >-
      These actions change permissions or credentials, here for any identity. Limit them to named roles,
      users or policies, or require a permissions boundary with `iam:PermissionsBoundary`.
    supersedes: [aws-iam-pass-any-role]
    detect:
      op: and
      rules:
        - { op: is, path: event/is_boundary, value: true, not: true }
        - op: scope
          path: event/statements
          rule:
            op: and
            rules:
              - *allows
              - *unrestricted
              - {
                  op: matches,
                  path: event/resources,
                  value: '^(?:\*|arn:[^:]+:iam::[^:]*:(?:(?:role|user|group|policy)/?)?\*)$',
                }
              - { op: matches, path: event/grants, value: '^iam:(?!PassRole$)' }
    examples:
      terraform:
        template: |
          resource "aws_iam_policy" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", <?> }] })
          }
        fail: 'Action = "iam:Attach*", Resource = "*"'
        pass:
          - 'Action = "iam:Attach*", Resource = "arn:aws:iam::111122223333:role/worker"'
          - 'Action = "iam:CreateAccessKey", Resource = "arn:aws:iam::*:user/$${aws:username}"'
          - 'Action = "iam:Get*", Resource = "*"'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::IAM::ManagedPolicy
              Properties:
                PolicyDocument: { Statement: [{ Effect: Allow, <?> }] }
        fail: "Action: 'iam:Attach*', Resource: '*'"
        pass: "Action: 'iam:Attach*', Resource: 'arn:aws:iam::111122223333:role/worker'"

  - id: aws-iam-pass-any-role
    title: IAM policy can pass any role to a service
    resource_type: [aws.iam.policy, aws.iam.role, aws.iam.user, aws.iam.group]
    severity: HIGH
    cwe: CWE-269
    remediation: >-
      Its holder can start a function or an instance under the most powerful role in the account. List the
      roles that may be passed.
    supersedes: [aws-iam-whole-service]
    detect:
      op: and
      rules:
        - { op: is, path: event/is_boundary, value: true, not: true }
        - op: scope
          path: event/statements
          rule:
            op: and
            rules:
              - *allows
              - *unrestricted
              - {
                  op: matches,
                  path: event/resources,
                  value: '^(?:\*|arn:[^:]+:iam::[^:]*:(?:(?:role|user|group|policy)/?)?\*)$',
                }
              - { op: is, path: event/grants, value: 'iam:PassRole' }
    examples:
      terraform:
        template: |
          resource "aws_iam_policy" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", <?> }] })
          }
        fail: 'Action = "iam:PassRole", Resource = "*"'
        pass: ['Action = "iam:PassRole", Resource = "arn:aws:iam::111122223333:role/worker"']
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::IAM::ManagedPolicy
              Properties:
                PolicyDocument: { Statement: [{ Effect: Allow, <?> }] }
        fail: "Action: 'iam:PassRole', Resource: '*'"
        pass: "Action: 'iam:PassRole', Resource: 'arn:aws:iam::111122223333:role/worker'"

  - id: aws-iam-assume-any-role
    title: IAM policy can assume any role
    resource_type: [aws.iam.policy, aws.iam.role, aws.iam.user, aws.iam.group]
    severity: MEDIUM
    cwe: CWE-269
    remediation: >-
      Every role that trusts this account is open to its holder. List the roles that may be assumed.
    supersedes: [aws-iam-run-code-anywhere]
    detect:
      op: and
      rules:
        - { op: is, path: event/is_boundary, value: true, not: true }
        - op: scope
          path: event/statements
          rule:
            op: and
            rules:
              - *allows
              - *unrestricted
              - {
                  op: matches,
                  path: event/resources,
                  value: '^(?:\*|arn:[^:]+:iam::[^:]*:(?:(?:role|user|group|policy)/?)?\*)$',
                }
              - { op: is, path: event/grants, value: 'sts:AssumeRole' }
    examples:
      terraform:
        template: |
          resource "aws_iam_policy" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", <?> }] })
          }
        fail: 'Action = "sts:AssumeRole", Resource = "*"'
        pass: ['Action = "sts:AssumeRole", Resource = "arn:aws:iam::111122223333:role/worker"']
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::IAM::ManagedPolicy
              Properties:
                PolicyDocument: { Statement: [{ Effect: Allow, <?> }] }
        fail: "Action: 'sts:AssumeRole', Resource: '*'"
        pass: "Action: 'sts:AssumeRole', Resource: 'arn:aws:iam::111122223333:role/worker'"

  - id: aws-iam-run-code-anywhere
    title: IAM policy can run code on any instance or in any function
    resource_type: [aws.iam.policy, aws.iam.role, aws.iam.user, aws.iam.group]
    severity: MEDIUM
    cwe: CWE-269
    remediation: >-
      Its holder gains the role of whichever one it picks. List the instances or functions, or match them by
      tag.
    supersedes: [aws-iam-read-all-secrets]
    detect:
      op: and
      rules:
        - { op: is, path: event/is_boundary, value: true, not: true }
        - op: scope
          path: event/statements
          rule:
            op: and
            rules:
              - *allows
              - *unrestricted
              - { op: is, path: event/resources, value: '*' }
              - {
                  op: is,
                  path: event/grants,
                  value: ['ssm:SendCommand', 'ssm:StartSession', 'lambda:UpdateFunctionCode'],
                }
    examples:
      terraform:
        template: |
          resource "aws_iam_policy" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", <?> }] })
          }
        fail: 'Action = "lambda:UpdateFunctionCode", Resource = "*"'
        pass:
          - 'Action = "lambda:UpdateFunctionCode", Resource = "arn:aws:lambda:*:*:function:web"'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::IAM::ManagedPolicy
              Properties:
                PolicyDocument: { Statement: [{ Effect: Allow, <?> }] }
        fail: "Action: 'lambda:UpdateFunctionCode', Resource: '*'"
        pass: "Action: 'lambda:UpdateFunctionCode', Resource: 'arn:aws:lambda:*:*:function:web'"

  - id: aws-iam-read-all-secrets
    title: IAM policy can read every secret or parameter
    resource_type: [aws.iam.policy, aws.iam.role, aws.iam.user, aws.iam.group]
    severity: MEDIUM
    cwe: CWE-732
    remediation: List the secrets, or the parameter path, that the workload needs.
    supersedes: [aws-iam-stop-auditing]
    detect:
      op: and
      rules:
        - { op: is, path: event/is_boundary, value: true, not: true }
        - op: scope
          path: event/statements
          rule:
            op: and
            rules:
              - *allows
              - *unrestricted
              - {
                  op: matches,
                  path: event/resources,
                  value: '^(?:\*|arn:[^:]+:(?:secretsmanager|ssm):[^:]*:[^:]*:(?:secret:|parameter/?)?\*)$',
                }
              - {
                  op: matches,
                  path: event/grants,
                  value: '^(?:secretsmanager:GetSecretValue|ssm:GetParameter)',
                }
    examples:
      terraform:
        template: |
          resource "aws_iam_policy" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", <?> }] })
          }
        fail: 'Action = "secretsmanager:GetSecretValue", Resource = "*"'
        pass:
          - 'Action = "secretsmanager:GetSecretValue", Resource = "arn:aws:secretsmanager:*:*:secret:web-*"'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::IAM::ManagedPolicy
              Properties:
                PolicyDocument: { Statement: [{ Effect: Allow, <?> }] }
        fail: "Action: 'secretsmanager:GetSecretValue', Resource: '*'"
        pass: "Action: 'secretsmanager:GetSecretValue', Resource: 'arn:aws:secretsmanager:*:*:secret:web-*'"

  - id: aws-iam-stop-auditing
    title: IAM policy can switch off auditing
    resource_type: [aws.iam.policy, aws.iam.role, aws.iam.user, aws.iam.group]
    severity: MEDIUM
    cwe: CWE-778
    remediation: >-
      An intruder with this policy can hide their tracks. Leave out the actions that stop or delete
      CloudTrail, Config and GuardDuty.
    supersedes: [aws-iam-all-buckets]
    detect:
      op: and
      rules:
        - { op: is, path: event/is_boundary, value: true, not: true }
        - op: scope
          path: event/statements
          rule:
            op: and
            rules:
              - *allows
              - *unrestricted
              - { op: is, path: event/resources, value: '*' }
              - { op: matches, path: event/grants, value: '^(?:cloudtrail|config|guardduty):' }
    examples:
      terraform:
        template: |
          resource "aws_iam_policy" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", <?> }] })
          }
        fail: 'Action = "cloudtrail:Stop*", Resource = "*"'
        pass: 'Action = "cloudtrail:LookupEvents", Resource = "*"'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::IAM::ManagedPolicy
              Properties:
                PolicyDocument: { Statement: [{ Effect: Allow, <?> }] }
        fail: "Action: 'guardduty:Delete*', Resource: '*'"
        pass: "Action: 'guardduty:List*', Resource: '*'"

  - id: aws-iam-all-buckets
    title: IAM policy reaches the objects of every bucket
    resource_type: [aws.iam.policy, aws.iam.role, aws.iam.user, aws.iam.group]
    severity: MEDIUM
    cwe: CWE-732
    remediation: List the buckets and prefixes that the workload uses.
    supersedes: [aws-iam-decrypt-any-key]
    detect:
      op: and
      rules:
        - { op: is, path: event/is_boundary, value: true, not: true }
        - op: scope
          path: event/statements
          rule:
            op: and
            rules:
              - *allows
              - *unrestricted
              - { op: matches, path: event/resources, value: '^(?:\*|arn:[^:]+:s3:::\*(?:/\*)?)$' }
              - { op: starts with, path: event/grants, value: 's3:' }
    examples:
      terraform:
        template: |
          resource "aws_iam_policy" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", <?> }] })
          }
        fail: 'Action = "s3:GetObject", Resource = "*"'
        pass:
          - 'Action = "s3:GetObject", Resource = "arn:aws:s3:::reports/*"'
          - 'Action = "s3:ListAllMyBuckets", Resource = "*"'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::IAM::ManagedPolicy
              Properties:
                PolicyDocument: { Statement: [{ Effect: Allow, <?> }] }
        fail: "Action: 's3:GetObject', Resource: '*'"
        pass: "Action: 's3:GetObject', Resource: 'arn:aws:s3:::reports/*'"

  - id: aws-iam-decrypt-any-key
    title: IAM policy can decrypt with any KMS key
    resource_type: [aws.iam.policy, aws.iam.role, aws.iam.user, aws.iam.group]
    severity: MEDIUM
    cwe: CWE-732
    remediation: List the keys, or add a `kms:ViaService` or `kms:ResourceAliases` condition.
    supersedes: [aws-iam-every-action]
    detect:
      op: and
      rules:
        - { op: is, path: event/is_boundary, value: true, not: true }
        - op: scope
          path: event/statements
          rule:
            op: and
            rules:
              - *allows
              - *unrestricted
              - { op: is, path: event/resources, value: '*' }
              - { op: is, path: event/grants, value: 'kms:Decrypt' }
    examples:
      terraform:
        template: |
          resource "aws_iam_policy" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", <?> }] })
          }
        fail: 'Action = "kms:Decrypt", Resource = "*"'
        pass: ['Action = "kms:Decrypt", Resource = "arn:aws:kms:eu-west-1:111122223333:key/web"']
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::IAM::ManagedPolicy
              Properties:
                PolicyDocument: { Statement: [{ Effect: Allow, <?> }] }
        fail: "Action: 'kms:Decrypt', Resource: '*'"
        pass: "Action: 'kms:Decrypt', Resource: 'arn:aws:kms:eu-west-1:111122223333:key/web'"

  - id: aws-iam-whole-service
    title: IAM policy allows every action of a core service on every resource
    resource_type: [aws.iam.policy, aws.iam.role, aws.iam.user, aws.iam.group]
    severity: MEDIUM
    cwe: CWE-269
    remediation: List the actions that the workload calls, and the resources that it calls them on.
    supersedes: [aws-iam-assume-any-role]
    detect:
      op: and
      rules:
        - { op: is, path: event/is_boundary, value: true, not: true }
        - op: scope
          path: event/statements
          rule:
            op: and
            rules:
              - *allows
              - *unrestricted
              - { op: is, path: event/resources, value: '*' }
              - {
                  op: matches,
                  path: event/actions,
                  value:
                    [
                      '^(?:s3|dynamodb|rds|redshift|es|elasticache|elasticfilesystem|backup|athena|glue|logs):\*$',
                      '^(?:ec2|ecs|eks|ecr|lambda|cloudformation|codebuild|sagemaker|states|ssm|iot):\*$',
                      '^(?:kms|secretsmanager|sts|sso|organizations|cognito-idp|acm-pca|cloudtrail|guardduty):\*$',
                      '^(?:sqs|sns|ses|kinesis|events|route53|cloudfront|apigateway|elasticloadbalancing):\*$',
                    ],
                }
    examples:
      terraform:
        template: |
          resource "aws_iam_policy" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", <?> }] })
          }
        fail: 'Action = "dynamodb:*", Resource = "*"'
        pass: ['Action = "dynamodb:*", Resource = "arn:aws:dynamodb:*:*:table/orders"']
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::IAM::ManagedPolicy
              Properties:
                PolicyDocument: { Statement: [{ Effect: Allow, <?> }] }
        fail: "Action: 'dynamodb:*', Resource: '*'"
        pass: "Action: 'dynamodb:*', Resource: 'arn:aws:dynamodb:*:*:table/orders'"

  - id: aws-iam-every-action
    title: IAM policy allows every action of a service
    resource_type: [aws.iam.policy, aws.iam.role, aws.iam.user, aws.iam.group]
    severity: LOW
    cwe: CWE-269
    remediation: >-
      The wildcard includes changing who has access, and deletion. List the actions that the workload calls.
    detect:
      op: and
      rules:
        - { op: is, path: event/is_boundary, value: true, not: true }
        - op: scope
          path: event/statements
          rule:
            op: and
            rules:
              - *allows
              - op: or
                rules:
                  - {
                      op: is,
                      path: event/actions,
                      value: ['*', 's3:*', 'iam:*', 'kms:*'],
                      case sensitive: false,
                    }
                  - op: and
                    rules:
                      - *unrestricted
                      - { op: is, path: event/resources, value: '*' }
                      - {
                          op: matches,
                          path: event/actions,
                          value: '^(?!(?:ec2messages|ssmmessages|ssm-guiconnect|xray|support|health):)[\w-]+:\*$',
                        }
    examples:
      terraform:
        template: |
          resource "aws_iam_policy" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", <?> }] })
          }
        fail:
          - 'Action = "s3:*", Resource = "arn:aws:s3:::reports"'
          - 'Action = "bedrock:*", Resource = "*"'
        pass:
          - 'Action = "s3:ListBucket", Resource = "arn:aws:s3:::reports"'
          - 'Action = "ssmmessages:*", Resource = "*"'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::IAM::ManagedPolicy
              Properties:
                PolicyDocument: { Statement: [{ Effect: Allow, <?> }] }
        fail: "Action: '*', Resource: 'arn:aws:sns:*:*:alerts'"
        pass: "Action: 'sns:Publish', Resource: 'arn:aws:sns:*:*:alerts'"

  - id: aws-iam-administrator-workload
    title: Workload role is an administrator
    resource_type: aws.iam.role
    severity: HIGH
    cwe: CWE-269
    remediation: >-
      Whoever breaks into the workload owns the account. Attach a policy with only the actions that it
      calls.
    supersedes: [aws-iam-administrator-attached]
    detect:
      op: and
      rules:
        - {
            op: starts with,
            path: event/trust/services,
            value:
              ['ec2.', 'lambda.', 'ecs-tasks.', 'pods.eks.', 'codebuild.', 'sagemaker.', 'glue.', 'states.'],
          }
        - {
            op: matches,
            path: event/managed_policies,
            value: '(?:^|:aws:policy/)(?:AdministratorAccess|IAMFullAccess)$',
          }
    examples:
      terraform:
        template: |
          resource "aws_iam_role" "example" {
            assume_role_policy = jsonencode({
              Statement = [{ Effect = "Allow", Principal = { Service = "ec2.amazonaws.com" } }]
            })
          }
          resource "aws_iam_role_policy_attachment" "example" {
            role       = aws_iam_role.example.name
            policy_arn = "arn:aws:iam::aws:policy/<?>"
          }
        fail: AdministratorAccess
        pass: AmazonSSMManagedInstanceCore
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::IAM::Role
              Properties:
                AssumeRolePolicyDocument: { Statement: { Effect: Allow, Principal: { Service: lambda.amazonaws.com } } }
                ManagedPolicyArns: [!Sub 'arn:${AWS::Partition}:iam::aws:policy/<?>']
        fail: IAMFullAccess
        pass: AWSXrayWriteOnlyAccess

  - id: aws-iam-administrator-attached
    title: Administrator policy is attached to a role or group
    resource_type: [aws.iam.role, aws.iam.group]
    severity: LOW
    cwe: CWE-269
    remediation: >-
      Keep it to the few people and pipelines that administer the account, and give the rest narrower
      policies.
    detect:
      {
        op: matches,
        path: event/managed_policies,
        value: '(?:^|:aws:policy/)(?:AdministratorAccess|IAMFullAccess)$',
      }
    examples:
      terraform:
        template: |
          resource "aws_iam_group_policy_attachment" "example" {
            policy_arn = "arn:aws:iam::aws:policy/<?>"
          }
        fail: AdministratorAccess
        pass: ViewOnlyAccess
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::IAM::Role
              Properties:
                ManagedPolicyArns: ['arn:aws:iam::aws:policy/<?>']
        fail: AdministratorAccess
        pass: ViewOnlyAccess

  - id: aws-iam-administrator-user
    title: IAM user is an administrator
    resource_type: aws.iam.user
    severity: HIGH
    cwe: CWE-269
    remediation: >-
      Its password or key never expires and controls the account. Let it assume an administrator role with
      MFA, or use Identity Center.
    detect:
      {
        op: matches,
        path: event/managed_policies,
        value: '(?:^|:aws:policy/)(?:AdministratorAccess|IAMFullAccess)$',
      }
    examples:
      terraform:
        template: |
          resource "aws_iam_user_policy_attachment" "example" {
            policy_arn = "arn:aws:iam::aws:policy/<?>"
          }
        fail: AdministratorAccess
        pass: IAMUserChangePassword
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::IAM::User
              Properties:
                ManagedPolicyArns: ['arn:aws:iam::aws:policy/<?>']
        fail: AdministratorAccess
        pass: ViewOnlyAccess

  - id: aws-iam-role-trusts-anyone
    title: IAM role can be assumed from any AWS account
    resource_type: aws.iam.role
    severity: CRITICAL
    cwe: CWE-284
    remediation: Name the accounts or roles that may assume it, or add an `aws:PrincipalOrgID` condition.
    detect:
      op: scope
      path: event/trust
      rule: *public-statement
    examples:
      terraform:
        template: |
          resource "aws_iam_role" "example" {
            assume_role_policy = jsonencode({
              Statement = [{
                Effect = "Allow"
                Principal = { AWS = "<?>" }
              }]
            })
          }
        fail: '*'
        pass: 'arn:aws:iam::111122223333:root'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::IAM::Role
              Properties:
                AssumeRolePolicyDocument:
                  Statement:
                    - Effect: Allow
                      Principal: { <?> }
        fail: "AWS: '*'"
        pass: 'Service: ec2.amazonaws.com'

  - id: aws-iam-oidc-any-project
    title: IAM role can be assumed from any project of a public CI service
    resource_type: aws.iam.role
    severity: CRITICAL
    cwe: CWE-284
    remediation: >-
      Every customer of the service gets tokens from the same issuer. Add a condition on its `sub` claim
      that names your organization and repository.
    supersedes: [aws-iam-oidc-any-subject]
    detect:
      op: scope
      path: event/trust
      rule:
        op: and
        rules:
          - *allows
          - { op: is, path: event/grants, value: 'sts:AssumeRoleWithWebIdentity' }
          - op: scope
            not: true
            path: event/conditions
            rule:
              op: and
              rules:
                - { op: matches, path: event/key, value: ':(?:aud|iss)$', not: true }
                - {
                    op: matches,
                    path: event/values,
                    value: '^(?:(?:repo|project_path|organization):)?\*',
                    not: true,
                  }
          - op: or
            rules:
              - {
                  op: matches,
                  path: event/conditions/key,
                  value: '^(?:token\.actions\.githubusercontent\.com|gitlab\.com|app\.terraform\.io|agent\.buildkite\.com):',
                }
              - {
                  op: matches,
                  path: event/providers,
                  value: '(?:^|/)(?:token\.actions\.githubusercontent\.com|gitlab\.com|app\.terraform\.io|agent\.buildkite\.com)$',
                }
    examples:
      terraform:
        template: |
          resource "aws_iam_role" "example" {
            assume_role_policy = jsonencode({
              Statement = [{
                Effect = "Allow"
                Action = "sts:AssumeRoleWithWebIdentity"
                Principal = { Federated = "arn:aws:iam::111122223333:oidc-provider/token.actions.githubusercontent.com" }
                Condition = { StringLike = { "token.actions.githubusercontent.com:<?> } }
              }]
            })
          }
        fail: ['aud" = "sts.amazonaws.com"', 'sub" = "repo:*"']
        pass: 'sub" = "repo:acme/shop:*"'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::IAM::Role
              Properties:
                AssumeRolePolicyDocument:
                  Statement:
                    - Effect: Allow
                      Action: sts:AssumeRoleWithWebIdentity
                      Principal: { Federated: !Sub 'arn:aws:iam::${AWS::AccountId}:oidc-provider/gitlab.com' }
                      <?>
        fail: ''
        pass: "Condition: { StringLike: { 'gitlab.com:sub': 'project_path:acme/shop:*' } }"

  - id: aws-iam-oidc-any-subject
    title: IAM role trusts every token of an identity provider
    resource_type: aws.iam.role
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Add a condition on the `sub` claim, or on `aud` for Cognito and Google. On EKS, every pod of the
      cluster can otherwise assume the role.
    detect:
      op: scope
      path: event/trust
      rule:
        op: and
        rules:
          - *allows
          - { op: is, path: event/grants, value: 'sts:AssumeRoleWithWebIdentity' }
          - { op: exists, path: event/conditions, not: true }
    examples:
      terraform:
        template: |
          resource "aws_iam_role" "example" {
            assume_role_policy = jsonencode({
              Statement = [{
                Effect = "Allow"
                Action = "sts:AssumeRoleWithWebIdentity"
                Principal = { Federated = "cognito-identity.amazonaws.com" }
                <?>
              }]
            })
          }
        fail: ''
        pass: 'Condition = { StringEquals = { "cognito-identity.amazonaws.com:aud" = "eu-west-1:pool" } }'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::IAM::Role
              Properties:
                AssumeRolePolicyDocument:
                  Statement:
                    - Effect: Allow
                      Action: sts:AssumeRoleWithWebIdentity
                      Principal: { Federated: accounts.google.com }
                      <?>
        fail: ''
        pass: "Condition: { StringEquals: { 'accounts.google.com:aud': shop } }"

  - id: aws-iam-oidc-any-repository
    title: IAM role can be assumed from every repository of a GitHub organization
    resource_type: aws.iam.role
    severity: MEDIUM
    cwe: CWE-284
    remediation: >-
      Anyone who can push a workflow to any of them gets the role. Name the repository, and the branch or
      environment, in the `sub` condition.
    detect:
      op: scope
      path: event/trust
      rule:
        op: and
        rules:
          - *allows
          - op: scope
            path: event/conditions
            rule:
              op: and
              rules:
                - { op: is, path: event/key, value: 'token.actions.githubusercontent.com:sub' }
                - { op: matches, path: event/values, value: '^repo:[^/*]+/\*' }
    examples:
      terraform:
        template: |
          resource "aws_iam_role" "example" {
            assume_role_policy = jsonencode({
              Statement = [{
                Effect = "Allow"
                Condition = { StringLike = { "token.actions.githubusercontent.com:sub" = "repo:acme/<?>" } }
              }]
            })
          }
        fail: '*'
        pass: 'shop:environment:live'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::IAM::Role
              Properties:
                AssumeRolePolicyDocument:
                  Statement:
                    - Effect: Allow
                      Condition: { StringLike: { 'token.actions.githubusercontent.com:sub': 'repo:acme/<?>' } }
        fail: '*:*'
        pass: 'shop:*'

  - id: aws-iam-root-access-key
    title: Access key is made for the root user
    resource_type: aws.iam.access_key
    severity: CRITICAL
    cwe: CWE-250
    remediation: Nothing can limit what the root user does. Delete the key and use a role.
    supersedes: [aws-iam-long-lived-key]
    detect: { op: is, path: event/user, value: root }
    examples:
      terraform:
        template: |
          resource "aws_iam_access_key" "example" {
            user = "<?>"
          }
        fail: root
        pass: deploy
      cloudformation: { type: AWS::IAM::AccessKey, fail: 'UserName: root', pass: 'UserName: deploy' }

  - id: aws-iam-long-lived-key
    title: IAM user gets a long-lived access key
    resource_type: aws.iam.access_key
    severity: INFO
    cwe: CWE-522
    remediation: >-
      The key never expires, and Terraform keeps it in its state. Prefer a role, assumed through OIDC from
      outside AWS.
    detect: { op: is, path: event/status, value: Active }
    examples:
      terraform: { type: aws_iam_access_key, fail: 'user = "deploy"', pass: 'status = "Inactive"' }
      cloudformation: { type: AWS::IAM::AccessKey, fail: 'UserName: deploy', pass: 'Status: Inactive' }

  - id: aws-iam-short-passwords
    title: Account allows short console passwords
    resource_type: aws.iam.password_policy
    severity: MEDIUM
    cwe: CWE-521
    remediation: Require at least 14 characters.
    detect: { op: is lower than, path: event/minimum_length, value: 14 }
    examples:
      terraform:
        type: aws_iam_account_password_policy
        fail: ['', 'minimum_password_length = 8']
        pass: 'minimum_password_length = 14'

  - id: aws-iam-password-reuse
    title: Account lets users go back to an earlier password
    resource_type: aws.iam.password_policy
    severity: LOW
    cwe: CWE-521
    remediation: Set `password_reuse_prevention`, so that a leaked password cannot return.
    detect: { op: is lower than, path: event/remembered_passwords, value: 1 }
    examples:
      terraform: { type: aws_iam_account_password_policy, fail: '', pass: 'password_reuse_prevention = 24' }
