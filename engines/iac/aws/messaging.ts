import type { ResourceMapping } from '../model/mapping.js';
import { across, allAttached, isSet, joined } from '../model/sources.js';
import { isUnset } from '../model/conditional.js';
import { isWrittenOut } from '../model/plaintext.js';
import { policy } from './statements.js';

const TRANSIT = 'encryption_info/encryption_in_transit';
const BROKER_LOGS = 'logging_info/broker_logs';
const TEMPLATE_BROKER_LOGS = 'LoggingInfo/BrokerLogs';

export const MESSAGING: ResourceMapping[] = [
  {
    type: 'aws.sns.topic',
    from: ['aws_sns_topic', 'AWS::SNS::Topic'],
    companions: {
      aws_sns_topic_policy: 'arn',
      'AWS::SNS::TopicPolicy': 'Topics',
      'AWS::SNS::TopicInlinePolicy': 'TopicArn',
    },
    fields: {
      encrypted: [isSet('kms_master_key_id'), isSet('KmsMasterKeyId'), false],
      key: ['kms_master_key_id', 'KmsMasterKeyId'],
      policy: [
        joined(policy('policy'), allAttached('aws_sns_topic_policy', policy('policy'))),
        joined(
          allAttached('AWS::SNS::TopicPolicy', policy('PolicyDocument')),
          allAttached('AWS::SNS::TopicInlinePolicy', policy('PolicyDocument')),
        ),
      ],
    },
  },
  {
    type: 'aws.sns.subscription',
    from: ['aws_sns_topic_subscription', 'AWS::SNS::Subscription'],
    fields: { protocol: ['protocol', 'Protocol'] },
  },
  {
    type: 'aws.sqs.queue',
    from: ['aws_sqs_queue', 'AWS::SQS::Queue'],
    companions: {
      aws_sqs_queue_policy: 'queue_url',
      'AWS::SQS::QueuePolicy': 'Queues',
      'AWS::SQS::QueueInlinePolicy': 'Queue',
    },
    fields: {
      managed_encryption: ['sqs_managed_sse_enabled', 'SqsManagedSseEnabled', true],
      key: ['kms_master_key_id', 'KmsMasterKeyId'],
      policy: [
        joined(policy('policy'), allAttached('aws_sqs_queue_policy', policy('policy'))),
        joined(
          allAttached('AWS::SQS::QueuePolicy', policy('PolicyDocument')),
          allAttached('AWS::SQS::QueueInlinePolicy', policy('PolicyDocument')),
        ),
      ],
    },
  },
  {
    type: 'aws.events.bus',
    from: ['aws_cloudwatch_event_bus_policy', 'AWS::Events::EventBus'],
    fields: { policy: [policy('policy'), policy('Policy')] },
  },
  {
    type: 'aws.kinesis.stream',
    from: ['aws_kinesis_stream', 'AWS::Kinesis::Stream'],
    fields: { encryption: ['encryption_type', 'StreamEncryption/EncryptionType', 'NONE'] },
  },
  {
    type: 'aws.kinesis.delivery_stream',
    from: ['aws_kinesis_firehose_delivery_stream', 'AWS::KinesisFirehose::DeliveryStream'],
    fields: {
      has_source_stream: [
        isSet(['kinesis_source_configuration', 'msk_source_configuration']),
        isSet(['KinesisStreamSourceConfiguration', 'MSKSourceConfiguration']),
        false,
      ],
      encrypted: [
        'server_side_encryption/enabled',
        isSet('DeliveryStreamEncryptionConfigurationInput'),
        false,
      ],
    },
  },
  {
    type: 'aws.msk.cluster',
    from: ['aws_msk_cluster', 'AWS::MSK::Cluster'],
    fields: {
      client_encryption: [
        `${TRANSIT}/client_broker`,
        'EncryptionInfo/EncryptionInTransit/ClientBroker',
        'TLS',
      ],
      broker_encryption: [`${TRANSIT}/in_cluster`, 'EncryptionInfo/EncryptionInTransit/InCluster', true],
      // With no way to authenticate, a cluster takes every client.
      allows_anonymous: [
        ['client_authentication/unauthenticated', isUnset('client_authentication')],
        ['ClientAuthentication/Unauthenticated/Enabled', isUnset('ClientAuthentication')],
        true,
      ],
      public_access: [
        'broker_node_group_info/connectivity_info/public_access/type',
        'BrokerNodeGroupInfo/ConnectivityInfo/PublicAccess/Type',
        'DISABLED',
      ],
      broker_logs: [
        joined(...['cloudwatch_logs', 'firehose', 's3'].map((sink) => `${BROKER_LOGS}/${sink}/enabled`)),
        joined(
          ...['CloudWatchLogs', 'Firehose', 'S3'].map((sink) => `${TEMPLATE_BROKER_LOGS}/${sink}/Enabled`),
        ),
      ],
    },
  },
  {
    type: 'aws.mq.broker',
    from: ['aws_mq_broker', 'AWS::AmazonMQ::Broker'],
    fields: {
      engine: ['engine_type', 'EngineType'],
      publicly_accessible: ['publicly_accessible', 'PubliclyAccessible', false],
      audit_logging: ['logs/audit', 'Logs/Audit', false],
      password_written_out: [
        across('user', isWrittenOut('password')),
        across('Users', isWrittenOut('Password')),
      ],
    },
  },
];
