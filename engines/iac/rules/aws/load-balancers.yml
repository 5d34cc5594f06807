rules:
  - id: aws-elb-plain-http
    title: Load balancer serves plain HTTP to the internet
    resource_type: aws.elb.listener
    severity: MEDIUM
    cwe: CWE-319
    remediation: Add an HTTPS listener with a certificate, and make this one redirect to it.
    supersedes: [aws-elb-plain-http-listener]
    detect:
      op: and
      rules:
        - { op: is, path: event/internal, value: false }
        - op: scope
          not: true
          path: event/default_actions
          rule:
            op: or
            rules:
              - { op: is, path: event/type, value: fixed-response }
              - op: and
                rules:
                  - { op: is, path: event/type, value: redirect }
                  - { op: is, path: event/redirect_protocol, value: HTTPS }
        - { op: is, path: event/protocol, value: HTTP }
    examples:
      terraform:
        template: |
          resource "aws_lb" "web" {}
          resource "aws_lb_listener" "example" {
            load_balancer_arn = aws_lb.web.arn
            protocol          = "HTTP"
            default_action { <?> }
            
          }
        fail: 'type = "forward"'
        pass: |
          type = "redirect"
          redirect { protocol = "HTTPS" }
      cloudformation:
        template: |
          Resources:
            Web: { Type: AWS::ElasticLoadBalancingV2::LoadBalancer }
            Listener:
              Type: AWS::ElasticLoadBalancingV2::Listener
              Properties: { LoadBalancerArn: !Ref Web, Protocol: <?>, DefaultActions: [{ Type: forward }] }
        fail: HTTP
        pass: HTTPS

  - id: aws-elb-plain-http-listener
    title: Load balancer listener forwards plain HTTP
    resource_type: aws.elb.listener
    severity: LOW
    cwe: CWE-319
    remediation: Use HTTPS inside the network too, so that a host on the path cannot read or alter requests.
    detect:
      op: and
      rules:
        - op: scope
          not: true
          path: event/default_actions
          rule:
            op: or
            rules:
              - { op: is, path: event/type, value: fixed-response }
              - op: and
                rules:
                  - { op: is, path: event/type, value: redirect }
                  - { op: is, path: event/redirect_protocol, value: HTTPS }
        - { op: is, path: event/protocol, value: HTTP }
    examples:
      terraform:
        template: |
          resource "aws_lb" "api" { internal = true }
          resource "aws_lb_listener" "example" {
            load_balancer_arn = aws_lb.api.arn
            protocol          = "<?>"
          }
        fail: HTTP
        pass: HTTPS
      cloudformation:
        type: AWS::ElasticLoadBalancingV2::Listener
        fail: '{ Protocol: HTTP, LoadBalancerArn: !ImportValue api }'
        pass: '{ Protocol: HTTP, DefaultActions: [{ Type: fixed-response }] }'

  - id: aws-elb-old-tls
    title: Load balancer listener accepts TLS 1.0 or 1.1
    resource_type: aws.elb.listener
    severity: MEDIUM
    cwe: CWE-326
    remediation: >-
      Name a policy such as `ELBSecurityPolicy-TLS13-1-2-2021-06`. The one that the API chooses by default
      accepts TLS 1.0.
    detect:
      op: and
      rules:
        - { op: is, path: event/protocol, value: [HTTPS, TLS] }
        - {
            op: matches,
            path: event/tls_policy,
            value: '^ELBSecurityPolicy-(?:201\d-|FS-2018-|(?:TLS|TLS13|FS)-1-[01]-)',
          }
    examples:
      terraform:
        template: |
          resource "aws_lb_listener" "example" {
            protocol = "HTTPS"
            <?>
          }
        fail: ['', 'ssl_policy = "ELBSecurityPolicy-TLS-1-1-2017-01"']
        pass: 'ssl_policy = "ELBSecurityPolicy-TLS13-1-2-2021-06"'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::ElasticLoadBalancingV2::Listener
              Properties:
                { Protocol: TLS, SslPolicy: ELBSecurityPolicy-<?> }
        fail: '2016-08'
        pass: FS-1-2-Res-2020-10

  - id: aws-elb-classic-plain-http
    title: Classic load balancer offers only plain HTTP
    resource_type: aws.elb.classic_load_balancer
    severity: MEDIUM
    cwe: CWE-319
    remediation: Add an HTTPS listener with a certificate.
    detect:
      op: and
      rules:
        - { op: is, path: event/protocols, value: [HTTPS, SSL], case sensitive: false, not: true }
        - { op: is, path: event/protocols, value: HTTP, case sensitive: false }
    examples:
      terraform:
        template: |
          resource "aws_elb" "example" {
            listener { lb_protocol = "<?>" }
          }
        fail: http
        pass: https
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::ElasticLoadBalancing::LoadBalancer
              Properties:
                Listeners: [{ Protocol: <?> }]
        fail: HTTP
        pass: HTTPS

  - id: aws-elb-keeps-invalid-headers
    title: Load balancer passes on malformed headers
    resource_type: aws.elb.load_balancer
    severity: LOW
    cwe: CWE-444
    remediation: Have it drop invalid header fields, which request smuggling relies on.
    detect:
      op: and
      rules:
        - { op: is, path: event/kind, value: application }
        - { op: is, path: event/drops_invalid_headers, value: false }
    examples:
      terraform:
        type: aws_lb
        fail: ''
        pass: ['drop_invalid_header_fields = true', 'load_balancer_type = "network"']
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::ElasticLoadBalancingV2::LoadBalancer
              Properties:
                LoadBalancerAttributes: [{ Key: routing.http.drop_invalid_header_fields.enabled, Value: <?> }]
        fail: "'false'"
        pass: "'true'"

  - id: aws-elb-desync-monitor-only
    title: Load balancer only monitors request smuggling
    resource_type: [aws.elb.load_balancer, aws.elb.classic_load_balancer]
    severity: MEDIUM
    cwe: CWE-444
    remediation: Set the desync mitigation mode to `defensive` or `strictest`.
    detect: { op: is, path: event/desync_mitigation, value: monitor }
    examples:
      terraform: { type: aws_lb, fail: 'desync_mitigation_mode = "monitor"', pass: '' }
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::ElasticLoadBalancingV2::LoadBalancer
              Properties:
                LoadBalancerAttributes: [{ Key: routing.http.desync_mitigation_mode, Value: <?> }]
        fail: monitor
        pass: strictest

  - id: aws-elb-no-access-logs
    title: Load balancer does not log requests
    resource_type: [aws.elb.load_balancer, aws.elb.classic_load_balancer]
    severity: INFO
    cwe: CWE-778
    remediation: Send access logs to an S3 bucket, so that an attack can be traced afterwards.
    detect:
      op: and
      rules:
        - { op: is, path: event/kind, value: [gateway, network], not: true }
        - *unlogged
    examples:
      terraform:
        type: aws_lb
        fail: ['', 'access_logs { enabled = false }']
        pass: 'access_logs { enabled = true }'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::ElasticLoadBalancingV2::LoadBalancer
              Properties:
                LoadBalancerAttributes: [{ Key: access_logs.s3.enabled, Value: <?> }]
        fail: "'false'"
        pass: "'true'"

  - id: aws-elb-internet-facing
    title: Load balancer faces the internet
    resource_type: [aws.elb.load_balancer, aws.elb.classic_load_balancer]
    severity: INFO
    cwe: CWE-668
    remediation: This is the default. If only your own systems call it, make it internal.
    detect:
      op: and
      rules:
        - { op: is, path: event/kind, value: gateway, not: true }
        - { op: is, path: event/internal, value: false }
    examples:
      terraform: { type: aws_lb, fail: ['', 'internal = false'], pass: 'internal = true' }
      cloudformation:
        type: AWS::ElasticLoadBalancingV2::LoadBalancer
        fail: 'Scheme: internet-facing'
        pass: 'Scheme: internal'
