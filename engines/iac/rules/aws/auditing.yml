rules:
  - id: aws-cloudtrail-stopped
    title: CloudTrail trail is not logging
    resource_type: aws.cloudtrail.trail
    severity: HIGH
    cwe: CWE-778
    remediation: Turn logging on. A stopped trail looks configured and records nothing.
    detect: { op: is, path: event/logging, value: false }
    examples:
      terraform: { type: aws_cloudtrail, fail: 'enable_logging = false', pass: '' }
      cloudformation: { type: AWS::CloudTrail::Trail, fail: 'IsLogging: false', pass: 'IsLogging: true' }

  - id: aws-cloudtrail-one-region
    title: CloudTrail trail covers one region
    resource_type: aws.cloudtrail.trail
    severity: LOW
    cwe: CWE-778
    remediation: >-
      Make it a multi-region trail, unless another one is. Intruders favour regions that nobody watches.
    detect: { op: is, path: event/multi_region, value: false }
    examples:
      terraform:
        type: aws_cloudtrail
        fail: ['', 'is_multi_region_trail = false']
        pass: 'is_multi_region_trail = true'
      cloudformation:
        type: AWS::CloudTrail::Trail
        fail: ['{}', 'IsMultiRegionTrail: false']
        pass: 'IsMultiRegionTrail: true'

  - id: aws-cloudtrail-no-global-events
    title: CloudTrail trail leaves out IAM and other global services
    resource_type: aws.cloudtrail.trail
    severity: LOW
    cwe: CWE-778
    remediation: Include global service events, unless another trail does.
    detect: { op: is, path: event/global_events, value: false }
    examples:
      terraform: { type: aws_cloudtrail, fail: 'include_global_service_events = false', pass: '' }
      cloudformation:
        type: AWS::CloudTrail::Trail
        fail: 'IncludeGlobalServiceEvents: false'
        pass: 'IncludeGlobalServiceEvents: true'

  - id: aws-cloudtrail-no-validation
    title: CloudTrail logs can be altered unnoticed
    resource_type: aws.cloudtrail.trail
    severity: MEDIUM
    cwe: CWE-354
    remediation: Turn log file validation on, so that signed digests show any change or deletion.
    detect: { op: is, path: event/log_validation, value: false }
    examples:
      terraform:
        type: aws_cloudtrail
        fail: ['', 'enable_log_file_validation = false']
        pass: 'enable_log_file_validation = true'
      cloudformation:
        type: AWS::CloudTrail::Trail
        fail: ['{}', 'EnableLogFileValidation: false']
        pass: 'EnableLogFileValidation: true'

  - id: aws-cloudtrail-no-customer-key
    title: CloudTrail logs are encrypted with a key that AWS manages
    resource_type: aws.cloudtrail.trail
    severity: INFO
    remediation: Name a KMS key of your own, so that access to the bucket is not enough to read them.
    detect: *no-customer-key
    examples:
      terraform: { type: aws_cloudtrail, fail: '', pass: 'kms_key_id = "alias/trail"' }
      cloudformation: { type: AWS::CloudTrail::Trail, fail: '{}', pass: 'KMSKeyId: alias/trail' }

  - id: aws-config-recorder-stopped
    title: AWS Config recorder is turned off
    resource_type: aws.config.recorder
    severity: MEDIUM
    cwe: CWE-778
    remediation: Enable the recorder. Config rules and the history of resources depend on it.
    detect: { op: is, path: event/recording, value: false }
    examples:
      terraform:
        template: |
          resource "aws_config_configuration_recorder_status" "example" {
            is_enabled = <?>
          }
        fail: 'false'
        pass: 'true'

  - id: aws-config-some-regions
    title: AWS Config aggregator leaves out regions
    resource_type: aws.config.aggregator
    severity: LOW
    cwe: CWE-778
    remediation: Aggregate all regions, so that resources in unused ones are seen too.
    detect: { op: is, path: event/all_regions, value: false }
    examples:
      terraform:
        type: aws_config_configuration_aggregator
        fail: ['', 'organization_aggregation_source { all_regions = false }']
        pass: 'organization_aggregation_source { all_regions = true }'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::Config::ConfigurationAggregator
              Properties:
                AccountAggregationSources: [{ AllAwsRegions: <?> }]
        fail: 'false'
        pass: 'true'

  - id: aws-guardduty-suspended
    title: GuardDuty detector is suspended
    resource_type: aws.guardduty.detector
    severity: MEDIUM
    cwe: CWE-778
    remediation: Enable the detector. While it is suspended it reports no threats.
    detect: { op: is, path: event/enabled, value: false }
    examples:
      terraform: { type: aws_guardduty_detector, fail: 'enable = false', pass: '' }
      cloudformation: { type: AWS::GuardDuty::Detector, fail: 'Enable: false', pass: 'Enable: true' }
