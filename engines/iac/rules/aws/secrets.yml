rules:
  - id: aws-kms-public-policy
    title: KMS key policy allows every AWS account
    resource_type: aws.kms.key
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Strangers could use the key or take it over. Name the accounts or roles in `Principal`, or add a
      condition such as `aws:PrincipalOrgID` or `aws:SourceArn`.
    once: true
    detect: *public-policy
    examples:
      terraform:
        template: |
          resource "aws_kms_key" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "kms:*", <?> }] })
          }
        fail: *tf-anyone
        pass: *tf-someone
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::KMS::Key
              Properties:
                KeyPolicy: { Statement: [{ Effect: Allow, Action: 'kms:*', <?> }] }
        fail: *cf-anyone
        pass: *cf-someone

  - id: aws-kms-no-rotation
    title: KMS key is never rotated
    resource_type: aws.kms.key
    severity: LOW
    cwe: CWE-324
    remediation: Turn automatic rotation on. Data that is already encrypted stays readable.
    detect:
      op: and
      rules:
        - { op: is, path: event/spec, value: SYMMETRIC_DEFAULT }
        - { op: is, path: event/origin, value: AWS_KMS }
        - { op: is, path: event/rotation, value: false }
    examples:
      terraform:
        type: aws_kms_key
        fail: ''
        pass: ['enable_key_rotation = true', 'customer_master_key_spec = "RSA_4096"']
      cloudformation:
        type: AWS::KMS::Key
        fail: ['{}', 'EnableKeyRotation: false']
        pass: 'EnableKeyRotation: true'

  - id: aws-secret-public-policy
    title: Secrets Manager policy allows every AWS account
    resource_type: aws.secretsmanager.secret
    severity: CRITICAL
    cwe: CWE-284
    remediation: >-
      Only the policy of its KMS key then keeps strangers from the secret. Name the accounts or roles in
      `Principal`, or add a condition such as `aws:PrincipalOrgID` or `aws:SourceArn`.
    once: true
    detect: *public-policy
    examples:
      terraform:
        template: |
          resource "aws_secretsmanager_secret" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "secretsmanager:Get*", <?> }] })
          }
        fail: *tf-anyone
        pass: *tf-someone
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::SecretsManager::ResourcePolicy
              Properties:
                ResourcePolicy: { Statement: [{ Effect: Allow, Action: 'secretsmanager:Get*', <?> }] }
        fail: *cf-anyone
        pass: *cf-someone

  - id: aws-secret-no-recovery
    title: Secret is destroyed at once when it is deleted
    resource_type: aws.secretsmanager.secret
    severity: INFO
    remediation: Keep a recovery window of at least 7 days outside test environments.
    detect: { op: is, path: event/recovery_days, value: 0 }
    examples:
      terraform: { type: aws_secretsmanager_secret, fail: 'recovery_window_in_days = 0', pass: '' }

  - id: aws-ssm-plain-secret
    title: Parameter Store keeps a credential as a plain string
    resource_type: aws.ssm.parameter
    severity: MEDIUM
    cwe: CWE-312
    remediation: >-
      Make it a `SecureString`, or move it to Secrets Manager. CloudFormation can create only the latter.
    detect:
      op: and
      rules:
        - {
            op: matches,
            path: event/name,
            value: '(?:passw(?:or)?d|secret|token|(?:api|secret|private)[_-]?key)$',
            case sensitive: false,
          }
        - { op: is, path: event/kind, value: String }
    examples:
      terraform:
        template: |
          resource "aws_ssm_parameter" "example" {
            name = "/shop/db-password"
            type = "<?>"
          }
        fail: String
        pass: SecureString
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::SSM::Parameter
              Properties:
                { Name: /shop/<?>, Type: String }
        fail: api_key
        pass: token-lifetime

  - id: aws-ssm-document-public
    title: Systems Manager document is shared with every AWS account
    resource_type: aws.ssm.document
    severity: HIGH
    cwe: CWE-200
    remediation: Anyone can read its scripts and parameters. Share it with named accounts.
    detect: { op: is, path: event/shared_accounts, value: All, case sensitive: false }
    examples:
      terraform:
        template: |
          resource "aws_ssm_document" "example" {
            permissions = { type = "Share", account_ids = "<?>" }
          }
        fail: All
        pass: '111122223333'

  - id: aws-password-in-template
    title: Password of a database, broker or user is written in the template
    resource_type:
      [
        aws.rds.instance,
        aws.rds.cluster,
        aws.docdb.cluster,
        aws.redshift.cluster,
        aws.dms.endpoint,
        aws.opensearch.domain,
        aws.elasticache.replication_group,
        aws.mq.broker,
        aws.glue.connection,
        aws.iam.user,
      ]
    severity: HIGH
    cwe: CWE-798
    remediation: >-
      Change the password. Then let the service manage it in Secrets Manager, or pass it in when you deploy.
    detect: { op: is, path: event/password_written_out, value: true }
    examples:
      terraform:
        type: aws_db_instance
        fail: 'password = "correct-horse-9"'
        pass: 'manage_master_user_password = true'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::RDS::DBCluster
              Properties:
                MasterUserPassword: '<?>'
        fail: correct-horse-9
        pass: '{{resolve:secretsmanager:db}}'
