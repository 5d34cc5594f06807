rules:
  - id: aws-cloudfront-plain-http
    title: CloudFront serves viewers over plain HTTP
    resource_type: aws.cloudfront.distribution
    severity: MEDIUM
    cwe: CWE-319
    remediation: >-
      Set the viewer protocol policy to `redirect-to-https` or `https-only` in every cache behavior.
    detect: { op: is, path: event/viewer_protocol_policies, value: allow-all }
    examples:
      terraform:
        template: |
          resource "aws_cloudfront_distribution" "example" {
            ordered_cache_behavior { viewer_protocol_policy = "<?>" }
          }
        fail: allow-all
        pass: redirect-to-https
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::CloudFront::Distribution
              Properties:
                DistributionConfig: { DefaultCacheBehavior: { ViewerProtocolPolicy: <?> } }
        fail: allow-all
        pass: https-only

  - id: aws-cloudfront-old-tls
    title: CloudFront accepts TLS 1.0 or 1.1 from viewers
    resource_type: aws.cloudfront.distribution
    severity: MEDIUM
    cwe: CWE-326
    remediation: Set the minimum protocol version to `TLSv1.2_2021` or later.
    detect:
      op: and
      rules:
        - { op: is, path: event/default_certificate, value: false }
        - { op: is, path: event/minimum_tls, value: [SSLv3, TLSv1, TLSv1_2016, TLSv1.1_2016] }
    examples:
      terraform:
        template: |
          resource "aws_cloudfront_distribution" "example" {
            viewer_certificate {
              acm_certificate_arn = data.aws_acm_certificate.site.arn
              <?>
            }
          }
        fail: ['', 'minimum_protocol_version = "TLSv1.1_2016"']
        pass: 'minimum_protocol_version = "TLSv1.2_2021"'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::CloudFront::Distribution
              Properties:
                DistributionConfig: { ViewerCertificate: { IamCertificateId: site, MinimumProtocolVersion: <?> } }
        fail: TLSv1
        pass: TLSv1.2_2021

  - id: aws-cloudfront-default-certificate
    title: CloudFront uses its default certificate, which allows TLS 1.0
    resource_type: aws.cloudfront.distribution
    severity: INFO
    cwe: CWE-326
    remediation: A minimum TLS version takes effect only with a domain and a certificate of your own.
    detect: { op: is, path: event/default_certificate, value: true }
    examples:
      terraform:
        template: |
          resource "aws_cloudfront_distribution" "example" {
            viewer_certificate { <?> }
          }
        fail: 'cloudfront_default_certificate = true'
        pass: 'iam_certificate_id = "site"'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::CloudFront::Distribution
              Properties:
                DistributionConfig: { ViewerCertificate: { <?> } }
        fail: 'CloudFrontDefaultCertificate: true'
        pass: 'IamCertificateId: site'

  - id: aws-cloudfront-plain-origin
    title: CloudFront reaches its origin over plain HTTP
    resource_type: aws.cloudfront.distribution
    severity: MEDIUM
    cwe: CWE-319
    remediation: Give the origin a certificate and set its protocol policy to `https-only`.
    detect:
      op: scope
      path: event/origins
      rule:
        op: and
        rules:
          - { op: contains, path: event/domain, value: s3-website, not: true }
          - { op: is, path: event/protocol_policy, value: http-only }
    examples:
      terraform:
        template: |
          resource "aws_cloudfront_distribution" "example" {
            origin {
              domain_name = "app.example.com"
              custom_origin_config { origin_protocol_policy = "<?>" }
            }
          }
        fail: http-only
        pass: https-only
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::CloudFront::Distribution
              Properties:
                DistributionConfig:
                  Origins: [{ DomainName: <?>, CustomOriginConfig: { OriginProtocolPolicy: http-only } }]
        fail: app.example.com
        pass: site.s3-website-us-east-1.amazonaws.com

  - id: aws-cloudfront-origin-old-tls
    title: CloudFront may reach its origin over an old TLS version
    resource_type: aws.cloudfront.distribution
    severity: LOW
    cwe: CWE-326
    remediation: List only `TLSv1.2` among the protocols of the origin.
    detect:
      op: scope
      path: event/origins
      rule:
        op: and
        rules:
          - { op: is, path: event/protocol_policy, value: http-only, not: true }
          - { op: is, path: event/tls_versions, value: [SSLv3, TLSv1, TLSv1.1] }
    examples:
      terraform:
        template: |
          resource "aws_cloudfront_distribution" "example" {
            origin {
              custom_origin_config { origin_ssl_protocols = ["<?>"] }
            }
          }
        fail: TLSv1
        pass: TLSv1.2
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::CloudFront::Distribution
              Properties:
                DistributionConfig: { Origins: [{ CustomOriginConfig: { OriginSSLProtocols: [<?>] } }] }
        fail: SSLv3
        pass: TLSv1.2

  - id: aws-cloudfront-no-waf
    title: CloudFront distribution has no web application firewall
    resource_type: aws.cloudfront.distribution
    severity: INFO
    cwe: CWE-693
    remediation: Attach a WAF web ACL if the origin is an application rather than static files.
    detect: { op: is, path: event/web_acl, value: false }
    examples:
      terraform: { type: aws_cloudfront_distribution, fail: '', pass: 'web_acl_id = "site"' }
      cloudformation:
        type: AWS::CloudFront::Distribution
        fail: 'DistributionConfig: {}'
        pass: 'DistributionConfig: { WebACLId: site }'

  - id: aws-cloudfront-no-access-logs
    title: CloudFront distribution does not log requests
    resource_type: aws.cloudfront.distribution
    severity: INFO
    cwe: CWE-778
    remediation: Turn standard logging on, so that an attack can be traced afterwards.
    detect: *unlogged
    examples:
      terraform: { type: aws_cloudfront_distribution, fail: '', pass: 'logging_config { bucket = "logs" }' }
      cloudformation:
        type: AWS::CloudFront::Distribution
        fail: 'DistributionConfig: {}'
        pass: 'DistributionConfig: { Logging: { Bucket: logs } }'

  - id: aws-api-gateway-no-authorization
    title: API Gateway route needs no credentials
    resource_type: [aws.apigateway.method, aws.apigateway.route]
    severity: LOW
    cwe: CWE-306
    remediation: >-
      Anyone can call it. Unless it is public by design or the backend checks callers itself, add an IAM,
      JWT, Cognito or Lambda authorizer.
    detect:
      op: and
      rules:
        - { op: matches, path: event/route, value: '^(?:OPTIONS\b|\$disconnect)', not: true }
        - { op: is, path: event/api_key_required, value: false }
        - { op: is, path: event/has_resource_policy, value: true, not: true }
        - { op: is, path: event/authorization, value: NONE }
    examples:
      terraform:
        template: |
          resource "aws_api_gateway_method" "example" {
            authorization = "NONE"
            http_method   = "<?>"
          }
        fail: POST
        pass: OPTIONS
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::ApiGatewayV2::Route
              Properties:
                { RouteKey: POST /orders, AuthorizationType: <?> }
        fail: NONE
        pass: JWT

  - id: aws-api-gateway-no-access-logs
    title: API Gateway stage does not log requests
    resource_type: aws.apigateway.stage
    severity: INFO
    cwe: CWE-778
    remediation: Send access logs to a CloudWatch log group, so that callers can be traced.
    detect: *unlogged
    examples:
      terraform:
        type: aws_apigatewayv2_stage
        fail: ''
        pass: 'access_log_settings { format = "$context.requestId" }'
      cloudformation:
        type: AWS::ApiGateway::Stage
        fail: '{}'
        pass: 'AccessLogSetting: { Format: $context.requestId }'

  - id: aws-api-gateway-cache-unencrypted
    title: API Gateway caches responses unencrypted
    resource_type: aws.apigateway.method_settings
    severity: LOW
    cwe: CWE-311
    remediation: Turn on cache encryption wherever caching is on.
    detect:
      op: scope
      path: event/settings
      rule:
        op: and
        rules:
          - { op: is, path: event/caching, value: true }
          - { op: is, path: event/cache_encrypted, value: false }
    examples:
      terraform:
        template: |
          resource "aws_api_gateway_method_settings" "example" {
            settings {
              caching_enabled      = true
              cache_data_encrypted = <?>
            }
          }
        fail: 'false'
        pass: 'true'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::ApiGateway::Stage
              Properties:
                MethodSettings: [{ CachingEnabled: <?> }]
        fail: 'true'
        pass: 'false'

  - id: aws-api-gateway-logs-bodies
    title: API Gateway writes whole requests and responses to its logs
    resource_type: aws.apigateway.method_settings
    severity: MEDIUM
    cwe: CWE-532
    remediation: >-
      Turn data tracing off. Bodies hold passwords and personal data, which every reader of the logs then
      sees.
    detect: { op: is, path: event/settings/data_trace, value: true }
    examples:
      terraform:
        type: aws_api_gateway_method_settings
        fail: 'settings { data_trace_enabled = true }'
        pass: ''
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::ApiGateway::Stage
              Properties:
                MethodSettings: [{ DataTraceEnabled: <?> }]
        fail: 'true'
        pass: 'false'

  - id: aws-api-gateway-old-tls
    title: API Gateway domain accepts TLS 1.0
    resource_type: aws.apigateway.domain
    severity: MEDIUM
    cwe: CWE-326
    remediation: Set the security policy to `TLS_1_2` or later.
    detect: { op: is, path: event/tls_policy, value: TLS_1_0 }
    examples:
      terraform:
        template: |
          resource "aws_api_gateway_domain_name" "example" {
            security_policy = "<?>"
          }
        fail: TLS_1_0
        pass: TLS_1_2
      cloudformation:
        type: AWS::ApiGateway::DomainName
        fail: 'SecurityPolicy: TLS_1_0'
        pass: 'SecurityPolicy: TLS_1_2'

  - id: aws-appsync-api-key-only
    title: AppSync API is guarded by an API key
    resource_type: aws.appsync.api
    severity: LOW
    cwe: CWE-306
    remediation: >-
      Every client carries the key, so it tells no caller from another. Make IAM, Cognito, OIDC or a Lambda
      authorizer the default.
    detect: { op: is, path: event/authentication, value: API_KEY }
    examples:
      terraform:
        template: |
          resource "aws_appsync_graphql_api" "example" {
            authentication_type = "<?>"
          }
        fail: API_KEY
        pass: AWS_IAM
      cloudformation:
        type: AWS::AppSync::GraphQLApi
        fail: 'AuthenticationType: API_KEY'
        pass: 'AuthenticationType: AWS_IAM'
