rules:
  - id: aws-ebs-volume-unencrypted
    title: EBS volume is not encrypted
    resource_type: aws.ec2.volume
    severity: MEDIUM
    cwe: CWE-311
    remediation: Set `encrypted` to true. An existing volume has to be copied through a snapshot.
    detect: { op: is, path: event/encrypted, value: false }
    examples:
      terraform:
        fail: |
          resource "aws_ebs_volume" "data" {
            size = 40
          }
        pass: |
          resource "aws_ebs_volume" "data" {
            encrypted = true
          }
      cloudformation:
        template: |
          Resources:
            Data: { Type: AWS::EC2::Volume, Properties: { Encrypted: <?> } }
        fail: 'false'
        pass: 'true'
