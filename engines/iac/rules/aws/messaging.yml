rules:
  - id: aws-sns-public-policy
    title: SNS topic policy allows every AWS account
    resource_type: aws.sns.topic
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Strangers could publish to the topic or subscribe to it. Name the accounts or roles in `Principal`, or
      add a condition such as `aws:PrincipalOrgID` or `aws:SourceArn`.
    once: true
    detect: *public-policy
    examples:
      terraform:
        template: |
          resource "aws_sns_topic" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "sns:Publish", <?> }] })
          }
        fail: *tf-anyone
        pass: *tf-someone
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::SNS::TopicPolicy
              Properties:
                PolicyDocument: { Statement: [{ Effect: Allow, Action: 'sns:Publish', <?> }] }
        fail: *cf-anyone
        pass: *cf-someone

  - id: aws-sns-unencrypted
    title: SNS topic has no KMS key
    resource_type: aws.sns.topic
    severity: INFO
    cwe: CWE-311
    remediation: >-
      Name a KMS key if the messages are sensitive. Services such as CloudWatch can publish only through a
      key of your own.
    detect: { op: is, path: event/encrypted, value: false }
    examples:
      terraform: { type: aws_sns_topic, fail: '', pass: 'kms_master_key_id = "alias/alerts"' }
      cloudformation: { type: AWS::SNS::Topic, fail: '{}', pass: 'KmsMasterKeyId: alias/alerts' }

  - id: aws-sns-plain-http
    title: SNS subscription delivers over plain HTTP
    resource_type: aws.sns.subscription
    severity: MEDIUM
    cwe: CWE-319
    remediation: Subscribe an HTTPS endpoint instead.
    detect: { op: is, path: event/protocol, value: http }
    examples:
      terraform:
        template: |
          resource "aws_sns_topic_subscription" "example" {
            protocol = "<?>"
          }
        fail: http
        pass: https
      cloudformation: { type: AWS::SNS::Subscription, fail: 'Protocol: http', pass: 'Protocol: https' }

  - id: aws-sqs-public-policy
    title: SQS queue policy allows anyone
    resource_type: aws.sqs.queue
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Strangers could send, read or delete messages. Name the accounts or roles in `Principal`, or add a
      condition such as `aws:PrincipalOrgID` or `aws:SourceArn`.
    once: true
    detect: *public-policy
    examples:
      terraform:
        template: |
          resource "aws_sqs_queue" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "sqs:SendMessage", <?> }] })
          }
        fail: *tf-anyone
        pass: *tf-someone
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::SQS::QueuePolicy
              Properties:
                PolicyDocument: { Statement: [{ Effect: Allow, Action: 'sqs:SendMessage', <?> }] }
        fail: *cf-anyone
        pass: *cf-someone

  - id: aws-messaging-any-source
    title: Queue or topic trusts a service on anyone's behalf
    resource_type: [aws.sqs.queue, aws.sns.topic]
    severity: MEDIUM
    cwe: CWE-441
    remediation: >-
      Add an `aws:SourceArn` or `aws:SourceAccount` condition. Without one, the service also delivers for
      other people's accounts.
    detect:
      op: scope
      path: event/policy
      rule:
        op: and
        rules:
          - *allows
          - *unrestricted
          - { op: starts with, path: event/services, value: ['s3.', 'sns.', 'cloudwatch.', 'ses.'] }
    examples:
      terraform:
        template: |
          resource "aws_sns_topic" "example" {
            policy = jsonencode({
              Statement = [{
                Effect    = "Allow"
                Principal = { Service = "s3.amazonaws.com" }
                <?>
              }]
            })
          }
        fail: ''
        pass: 'Condition = { StringEquals = { "aws:SourceAccount" = "111122223333" } }'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::SQS::QueuePolicy
              Properties:
                PolicyDocument: { Statement: [{ Effect: Allow, Principal: { <?> } }] }
        fail: 'Service: sns.amazonaws.com'
        pass: "AWS: '111122223333'"

  - id: aws-sqs-unencrypted
    title: SQS queue turns encryption off
    resource_type: aws.sqs.queue
    severity: MEDIUM
    cwe: CWE-311
    remediation: Leave managed encryption on, which costs nothing, or name a KMS key.
    detect:
      op: and
      rules:
        - { op: exists, path: event/key, not: true }
        - { op: is, path: event/managed_encryption, value: false }
    examples:
      terraform: { type: aws_sqs_queue, fail: 'sqs_managed_sse_enabled = false', pass: '' }
      cloudformation:
        type: AWS::SQS::Queue
        fail: 'SqsManagedSseEnabled: false'
        pass: ['{}', '{ SqsManagedSseEnabled: false, KmsMasterKeyId: alias/jobs }']

  - id: aws-event-bus-public
    title: EventBridge bus takes events from every AWS account
    resource_type: aws.events.bus
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Strangers could trigger its rules. Name the accounts or roles in `Principal`, or add a condition such
      as `aws:PrincipalOrgID` or `aws:SourceArn`.
    once: true
    detect: *public-policy
    examples:
      terraform:
        template: |
          resource "aws_cloudwatch_event_bus_policy" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "events:PutEvents", <?> }] })
          }
        fail: *tf-anyone
        pass: *tf-someone
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::Events::EventBus
              Properties:
                Policy: { Statement: [{ Effect: Allow, Action: 'events:PutEvents', <?> }] }
        fail: *cf-anyone
        pass: *cf-someone

  - id: aws-kinesis-unencrypted
    title: Kinesis stream is not encrypted
    resource_type: aws.kinesis.stream
    severity: MEDIUM
    cwe: CWE-311
    remediation: Set the encryption type to `KMS`. The key `alias/aws/kinesis` needs no set-up.
    detect: { op: is, path: event/encryption, value: NONE }
    examples:
      terraform: { type: aws_kinesis_stream, fail: '', pass: 'encryption_type = "KMS"' }
      cloudformation:
        type: AWS::Kinesis::Stream
        fail: '{}'
        pass: 'StreamEncryption: { EncryptionType: KMS }'

  - id: aws-firehose-unencrypted
    title: Firehose stream buffers records unencrypted
    resource_type: aws.kinesis.delivery_stream
    severity: LOW
    cwe: CWE-311
    remediation: Turn server-side encryption on for the stream.
    detect:
      op: and
      rules:
        - { op: is, path: event/has_source_stream, value: false }
        - *unencrypted
    examples:
      terraform:
        type: aws_kinesis_firehose_delivery_stream
        fail: ['', 'server_side_encryption { enabled = false }']
        pass: 'server_side_encryption { enabled = true }'
      cloudformation:
        type: AWS::KinesisFirehose::DeliveryStream
        fail: '{}'
        pass: 'DeliveryStreamEncryptionConfigurationInput: { KeyType: AWS_OWNED_CMK }'

  - id: aws-msk-plain-transit
    title: MSK cluster allows traffic without TLS
    resource_type: aws.msk.cluster
    severity: MEDIUM
    cwe: CWE-319
    remediation: Require `TLS` from clients, and leave encryption inside the cluster on.
    detect:
      op: or
      rules:
        - { op: contains, path: event/client_encryption, value: PLAINTEXT }
        - { op: is, path: event/broker_encryption, value: false }
    examples:
      terraform:
        template: |
          resource "aws_msk_cluster" "example" {
            encryption_info {
              encryption_in_transit { client_broker = "<?>" }
            }
          }
        fail: TLS_PLAINTEXT
        pass: TLS
      cloudformation:
        type: AWS::MSK::Cluster
        fail: 'EncryptionInfo: { EncryptionInTransit: { InCluster: false } }'
        pass: '{}'

  - id: aws-msk-no-authentication
    title: MSK cluster does not authenticate clients
    resource_type: aws.msk.cluster
    severity: HIGH
    cwe: CWE-306
    remediation: >-
      Whoever reaches a broker can read and write every topic. Use IAM, SCRAM or mutual TLS, and turn
      unauthenticated access off.
    detect: { op: is, path: event/allows_anonymous, value: true }
    examples:
      terraform:
        type: aws_msk_cluster
        fail: ['', 'client_authentication { unauthenticated = true }']
        pass: |
          client_authentication {
            sasl { iam = true }
          }
      cloudformation:
        type: AWS::MSK::Cluster
        fail: '{}'
        pass: 'ClientAuthentication: { Sasl: { Iam: { Enabled: true } } }'

  - id: aws-msk-public
    title: MSK brokers have public addresses
    resource_type: aws.msk.cluster
    severity: MEDIUM
    cwe: CWE-668
    remediation: Turn public access off, and connect other networks through multi-VPC private connectivity.
    detect: { op: is, path: event/public_access, value: SERVICE_PROVIDED_EIPS }
    examples:
      terraform:
        template: |
          resource "aws_msk_cluster" "example" {
            broker_node_group_info {
              connectivity_info {
                public_access { type = "<?>" }
              }
            }
          }
        fail: SERVICE_PROVIDED_EIPS
        pass: DISABLED
      cloudformation:
        type: AWS::MSK::Cluster
        fail: 'BrokerNodeGroupInfo: { ConnectivityInfo: { PublicAccess: { Type: SERVICE_PROVIDED_EIPS } } }'
        pass: '{}'

  - id: aws-msk-no-logs
    title: MSK cluster keeps no broker logs
    resource_type: aws.msk.cluster
    severity: INFO
    cwe: CWE-778
    remediation: Send broker logs to CloudWatch, S3 or Firehose.
    detect: { op: is, path: event/broker_logs, value: true, not: true }
    examples:
      terraform:
        type: aws_msk_cluster
        fail: ''
        pass: |
          logging_info {
            broker_logs {
              s3 { enabled = true }
            }
          }
      cloudformation:
        type: AWS::MSK::Cluster
        fail: ['{}', 'LoggingInfo: { BrokerLogs: { S3: { Enabled: false } } }']
        pass: 'LoggingInfo: { BrokerLogs: { S3: { Enabled: true } } }'

  - id: aws-mq-public
    title: Amazon MQ broker has a public address
    resource_type: aws.mq.broker
    severity: HIGH
    cwe: CWE-668
    remediation: >-
      Turn public access off and keep it in private subnets. Reach it through a VPN or Session Manager.
    detect: *publicly-accessible
    examples:
      terraform:
        template: |
          resource "aws_mq_broker" "example" {
            publicly_accessible = <?>
          }
        fail: 'true'
        pass: 'false'
      cloudformation:
        type: AWS::AmazonMQ::Broker
        fail: 'PubliclyAccessible: true'
        pass: 'PubliclyAccessible: false'

  - id: aws-mq-no-audit-log
    title: ActiveMQ broker keeps no audit log
    resource_type: aws.mq.broker
    severity: LOW
    cwe: CWE-778
    remediation: Turn the audit log on, so that management actions are recorded.
    detect:
      op: and
      rules:
        - { op: is, path: event/engine, value: ActiveMQ, case sensitive: false }
        - { op: is, path: event/audit_logging, value: false }
    examples:
      terraform:
        template: |
          resource "aws_mq_broker" "example" {
            engine_type = "ActiveMQ"
            <?>
          }
        fail: ''
        pass: 'logs { audit = true }'
      cloudformation:
        type: AWS::AmazonMQ::Broker
        fail: 'EngineType: ACTIVEMQ'
        pass: 'EngineType: RABBITMQ'
