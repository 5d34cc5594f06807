import type { ResourceMapping } from '../model/mapping.js';
import { fixed, isSet } from '../model/sources.js';

export const AUDITING: ResourceMapping[] = [
  {
    type: 'aws.cloudtrail.trail',
    from: ['aws_cloudtrail', 'AWS::CloudTrail::Trail'],
    fields: {
      logging: ['enable_logging', 'IsLogging', true],
      multi_region: ['is_multi_region_trail', 'IsMultiRegionTrail', false],
      global_events: [['include_global_service_events', fixed(true)], 'IncludeGlobalServiceEvents'],
      log_validation: ['enable_log_file_validation', 'EnableLogFileValidation', false],
      customer_key: [isSet('kms_key_id'), isSet('KMSKeyId'), false],
    },
  },
  {
    type: 'aws.config.recorder',
    from: ['aws_config_configuration_recorder_status'],
    fields: { recording: ['is_enabled', null, true] },
  },
  {
    type: 'aws.config.aggregator',
    from: ['aws_config_configuration_aggregator', 'AWS::Config::ConfigurationAggregator'],
    fields: {
      all_regions: [
        ['account_aggregation_source/all_regions', 'organization_aggregation_source/all_regions'],
        ['AccountAggregationSources/AllAwsRegions', 'OrganizationAggregationSource/AllAwsRegions'],
        false,
      ],
    },
  },
  {
    type: 'aws.guardduty.detector',
    from: ['aws_guardduty_detector', 'AWS::GuardDuty::Detector'],
    fields: { enabled: ['enable', 'Enable', true] },
  },
];
