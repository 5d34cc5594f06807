rules:
  - id: aws-cognito-no-mfa
    title: Cognito user pool offers no second factor
    resource_type: aws.cognito.user_pool
    severity: LOW
    cwe: CWE-308
    remediation: Set MFA to optional or required, so that a stolen password is not enough.
    detect: { op: is, path: event/mfa, value: 'OFF' }
    examples:
      terraform: { type: aws_cognito_user_pool, fail: '', pass: 'mfa_configuration = "ON"' }
      cloudformation:
        type: AWS::Cognito::UserPool
        fail: "MfaConfiguration: 'OFF'"
        pass: 'MfaConfiguration: OPTIONAL'

  - id: aws-cognito-short-passwords
    title: Cognito user pool allows short passwords
    resource_type: aws.cognito.user_pool
    severity: MEDIUM
    cwe: CWE-521
    remediation: Require at least 8 characters.
    detect: { op: is lower than, path: event/minimum_length, value: 8 }
    examples:
      terraform: { type: aws_cognito_user_pool, fail: 'password_policy { minimum_length = 6 }', pass: '' }
      cloudformation:
        type: AWS::Cognito::UserPool
        fail: 'Policies: { PasswordPolicy: { MinimumLength: 6 } }'
        pass: '{}'

  - id: aws-cognito-implicit-flow
    title: Cognito client allows the implicit OAuth flow
    resource_type: aws.cognito.user_pool_client
    severity: LOW
    cwe: CWE-598
    remediation: It puts tokens in the URL. Use the authorization code flow with PKCE.
    detect: { op: is, path: event/oauth_flows, value: implicit }
    examples:
      terraform:
        template: |
          resource "aws_cognito_user_pool_client" "example" {
            allowed_oauth_flows = ["<?>"]
          }
        fail: implicit
        pass: code
      cloudformation:
        type: AWS::Cognito::UserPoolClient
        fail: 'AllowedOAuthFlows: [code, implicit]'
        pass: 'AllowedOAuthFlows: [code]'

  - id: aws-cognito-no-revocation
    title: Cognito client cannot revoke its tokens
    resource_type: aws.cognito.user_pool_client
    severity: LOW
    cwe: CWE-613
    remediation: Turn token revocation on, so that signing out ends a stolen session.
    detect: { op: is, path: event/token_revocation, value: false }
    examples:
      terraform: { type: aws_cognito_user_pool_client, fail: 'enable_token_revocation = false', pass: '' }
      cloudformation:
        type: AWS::Cognito::UserPoolClient
        fail: 'EnableTokenRevocation: false'
        pass: '{}'

  - id: aws-cognito-guest-access
    title: Cognito identity pool hands AWS credentials to guests
    resource_type: aws.cognito.identity_pool
    severity: MEDIUM
    cwe: CWE-306
    remediation: Turn unauthenticated identities off, or treat all that the guest role allows as public.
    detect: { op: is, path: event/allows_guests, value: true }
    examples:
      terraform:
        type: aws_cognito_identity_pool
        fail: 'allow_unauthenticated_identities = true'
        pass: ''
      cloudformation:
        type: AWS::Cognito::IdentityPool
        fail: 'AllowUnauthenticatedIdentities: true'
        pass: '{}'
