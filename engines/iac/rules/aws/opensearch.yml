rules:
  - id: aws-opensearch-public
    title: OpenSearch domain is open to anyone on the internet
    resource_type: aws.opensearch.domain
    severity: CRITICAL
    cwe: CWE-284
    remediation: >-
      It is outside a VPC and has no fine-grained access control, so nothing else guards the data. Name the
      accounts or roles in `Principal`, or add a condition such as `aws:PrincipalOrgID` or `aws:SourceArn`.
    once: true
    supersedes: [aws-opensearch-outside-vpc]
    detect:
      op: and
      rules:
        - { op: is, path: event/in_vpc, value: false }
        - { op: is, path: event/fine_grained_access, value: false }
        - *public-policy
    examples:
      terraform:
        template: |
          resource "aws_opensearch_domain" "example" {
            access_policies = jsonencode({ Statement = [{ Effect = "Allow", Action = "es:*", <?> }] })
          }
        fail: *tf-anyone
        pass: *tf-someone
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::OpenSearchService::Domain
              Properties:
                AccessPolicies: { Statement: [{ Effect: Allow, Action: 'es:*', <?> }] }
        fail: *cf-anyone
        pass: *cf-someone

  - id: aws-opensearch-outside-vpc
    title: OpenSearch domain has a public endpoint
    resource_type: aws.opensearch.domain
    severity: LOW
    cwe: CWE-668
    remediation: Place the domain in a VPC, so that one mistake in its policy does not expose it.
    detect: { op: is, path: event/in_vpc, value: false }
    examples:
      terraform:
        type: aws_opensearch_domain
        fail: ''
        pass: 'vpc_options { subnet_ids = ["subnet-0a1b"] }'
      cloudformation:
        type: AWS::OpenSearchService::Domain
        fail: '{}'
        pass: 'VPCOptions: { SubnetIds: [subnet-0a1b] }'

  - id: aws-opensearch-anonymous
    title: OpenSearch domain admits anonymous users
    resource_type: aws.opensearch.domain
    severity: HIGH
    cwe: CWE-306
    remediation: Anonymous authentication is meant for a migration. Turn it off once roles are mapped.
    detect: { op: is, path: event/anonymous_access, value: true }
    examples:
      terraform:
        type: aws_opensearch_domain
        fail: 'advanced_security_options { anonymous_auth_enabled = true }'
        pass: ''
      cloudformation:
        type: AWS::OpenSearchService::Domain
        fail: 'AdvancedSecurityOptions: { AnonymousAuthEnabled: true }'
        pass: '{}'

  - id: aws-opensearch-unencrypted
    title: OpenSearch domain is not encrypted at rest
    resource_type: aws.opensearch.domain
    severity: MEDIUM
    cwe: CWE-311
    remediation: Turn encryption at rest on, which covers indexes, logs and snapshots.
    detect: *unencrypted
    examples:
      terraform:
        type: aws_elasticsearch_domain
        fail: ['', 'encrypt_at_rest { enabled = false }']
        pass: 'encrypt_at_rest { enabled = true }'
      cloudformation:
        type: AWS::OpenSearchService::Domain
        fail: ['{}', 'EncryptionAtRestOptions: { Enabled: false }']
        pass: 'EncryptionAtRestOptions: { Enabled: true }'

  - id: aws-opensearch-plain-nodes
    title: OpenSearch nodes talk to each other without TLS
    resource_type: aws.opensearch.domain
    severity: LOW
    cwe: CWE-319
    remediation: Turn node-to-node encryption on.
    detect: { op: is, path: event/node_encryption, value: false }
    examples:
      terraform:
        type: aws_opensearch_domain
        fail: ['', 'node_to_node_encryption { enabled = false }']
        pass: 'node_to_node_encryption { enabled = true }'
      cloudformation:
        type: AWS::OpenSearchService::Domain
        fail: ['{}', 'NodeToNodeEncryptionOptions: { Enabled: false }']
        pass: 'NodeToNodeEncryptionOptions: { Enabled: true }'

  - id: aws-opensearch-plain-http
    title: OpenSearch domain accepts plain HTTP
    resource_type: aws.opensearch.domain
    severity: MEDIUM
    cwe: CWE-319
    remediation: Enforce HTTPS in the endpoint options of the domain.
    detect: { op: is, path: event/enforces_https, value: false }
    examples:
      terraform:
        type: aws_opensearch_domain
        fail: ['', 'domain_endpoint_options { enforce_https = false }']
        pass: 'domain_endpoint_options { enforce_https = true }'
      cloudformation:
        type: AWS::OpenSearchService::Domain
        fail: ['{}', 'DomainEndpointOptions: { EnforceHTTPS: false }']
        pass: 'DomainEndpointOptions: { EnforceHTTPS: true }'

  - id: aws-opensearch-old-tls
    title: OpenSearch domain accepts TLS 1.0
    resource_type: aws.opensearch.domain
    severity: MEDIUM
    cwe: CWE-326
    remediation: Set the TLS security policy to `Policy-Min-TLS-1-2-2019-07` or later.
    detect: { op: contains, path: event/tls_policy, value: TLS-1-0 }
    examples:
      terraform:
        template: |
          resource "aws_opensearch_domain" "example" {
            domain_endpoint_options { tls_security_policy = "Policy-Min-TLS-<?>-2019-07" }
          }
        fail: '1-0'
        pass: '1-2'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::OpenSearchService::Domain
              Properties:
                DomainEndpointOptions: { TLSSecurityPolicy: Policy-Min-TLS-<?>-2019-07 }
        fail: '1-0'
        pass: '1-2'

  - id: aws-opensearch-no-audit-log
    title: OpenSearch domain keeps no audit log
    resource_type: aws.opensearch.domain
    severity: INFO
    cwe: CWE-778
    remediation: Publish `AUDIT_LOGS` to CloudWatch. This needs fine-grained access control.
    detect: { op: is, path: event/audit_logging, value: false }
    examples:
      terraform:
        template: |
          resource "aws_opensearch_domain" "example" {
            log_publishing_options { log_type = "<?>" }
          }
        fail: INDEX_SLOW_LOGS
        pass: AUDIT_LOGS
      cloudformation:
        type: AWS::OpenSearchService::Domain
        fail: ['{}', 'LogPublishingOptions: { AUDIT_LOGS: { Enabled: false } }']
        pass: 'LogPublishingOptions: { AUDIT_LOGS: { Enabled: true } }'
