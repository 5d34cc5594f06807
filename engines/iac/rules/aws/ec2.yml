rules:
  - id: aws-ec2-imdsv1
    title: Instance does not require version 2 of the metadata service
    resource_type: [aws.ec2.instance, aws.ec2.launch_template]
    severity: MEDIUM
    cwe: CWE-918
    remediation: >-
      Set `http_tokens` to `required`. With version 1, one request forgery in an application yields the
      credentials of the instance's role. Left out, the setting follows the image and the account.
    detect:
      op: and
      rules:
        - { op: is, path: event/metadata_endpoint, value: enabled }
        - { op: is, path: event/metadata_tokens, value: optional }
    examples:
      terraform:
        type: aws_instance
        fail: ['', 'metadata_options { http_tokens = "optional" }']
        pass:
          - 'metadata_options { http_tokens = "required" }'
          - 'metadata_options { http_endpoint = "disabled" }'
          - 'launch_template { name = "web" }'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::EC2::LaunchTemplate
              Properties:
                LaunchTemplateData: { MetadataOptions: { HttpTokens: <?> } }
        fail: optional
        pass: required

  - id: aws-ec2-disk-unencrypted
    title: Instance has a disk that is not encrypted
    resource_type: [aws.ec2.instance, aws.ec2.launch_template]
    severity: LOW
    cwe: CWE-311
    remediation: >-
      Set `encrypted` to true on each block device, the root one included, or turn on EBS encryption by
      default for the region.
    detect: { op: is, path: event/disks/encrypted, value: false }
    examples:
      terraform:
        type: aws_instance
        fail:
          - ''
          - |
            root_block_device { encrypted = true }
            ebs_block_device { volume_size = 40 }
        pass: 'root_block_device { encrypted = true }'
      cloudformation:
        type: AWS::EC2::Instance
        fail:
          - '{}'
          - 'BlockDeviceMappings: [{ Ebs: { VolumeSize: 40 } }]'
          - 'BlockDeviceMappings: [{ VirtualName: ephemeral0 }]'
        pass: 'BlockDeviceMappings: [{ Ebs: { Encrypted: true } }, { VirtualName: ephemeral0 }]'

  - id: aws-ec2-public-ip
    title: Instance gets a public address
    resource_type: [aws.ec2.instance, aws.ec2.launch_template]
    severity: LOW
    cwe: CWE-668
    remediation: >-
      Put it in a private subnet behind a load balancer, and administer it through Session Manager.
    detect: { op: is, path: event/public_ip, value: true }
    examples:
      terraform: { type: aws_instance, fail: 'associate_public_ip_address = true', pass: '' }
      cloudformation:
        type: AWS::AutoScaling::LaunchConfiguration
        fail: 'AssociatePublicIpAddress: true'
        pass: '{}'

  - id: aws-ec2-user-data-credential
    title: User data holds a credential
    resource_type: [aws.ec2.instance, aws.ec2.launch_template]
    severity: HIGH
    cwe: CWE-798
    remediation: >-
      Every process on the instance, and anyone who may describe it, can read user data. Rotate the
      credential, then use an instance role or fetch it from Secrets Manager at boot.
    detect: { op: is, path: event/user_data_holds_credential, value: true }
    examples:
      terraform:
        template: |
          resource "aws_instance" "example" {
            user_data = "export DB_PASSWORD=<?>"
          }
        fail: correct-horse-9
        pass: '$(get-secret db)'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::EC2::Instance
              Properties:
                UserData: { Fn::Base64: 'export API_TOKEN=<?>' }
        fail: correct-horse-9
        pass: '$TOKEN'

  - id: aws-ebs-volume-unencrypted
    title: EBS volume is not encrypted
    resource_type: aws.ec2.volume
    severity: MEDIUM
    cwe: CWE-311
    remediation: Set `encrypted` to true. An existing volume has to be copied through a snapshot.
    detect: *unencrypted
    examples:
      terraform: { type: aws_ebs_volume, fail: '', pass: ['encrypted = true', 'snapshot_id = "snap-0a1b"'] }
      cloudformation: { type: AWS::EC2::Volume, fail: ['{}', 'Encrypted: false'], pass: 'Encrypted: true' }

  - id: aws-ebs-default-encryption-off
    title: EBS encryption by default is turned off
    resource_type: aws.ec2.ebs_settings
    severity: MEDIUM
    cwe: CWE-311
    remediation: Turn it on, so that every new volume in the region is encrypted.
    detect: { op: is, path: event/encryption_by_default, value: false }
    examples:
      terraform: { type: aws_ebs_encryption_by_default, fail: 'enabled = false', pass: '' }

  - id: aws-ami-public
    title: Machine image is shared with every AWS account
    resource_type: aws.ec2.image
    severity: HIGH
    cwe: CWE-200
    remediation: >-
      Anyone can launch it and read its disks. Share it with named accounts or with your organization.
    detect: { op: is, path: event/is_public, value: true }
    examples:
      terraform:
        type: aws_ami_launch_permission
        fail: 'group = "all"'
        pass: 'account_id = "111122223333"'

  - id: aws-workspaces-unencrypted
    title: WorkSpace has a volume that is not encrypted
    resource_type: aws.workspaces.workspace
    severity: MEDIUM
    cwe: CWE-311
    remediation: >-
      Encrypt both the root and the user volume. This can be chosen only when the WorkSpace is created.
    detect:
      op: or
      rules:
        - { op: is, path: event/root_volume_encrypted, value: false }
        - { op: is, path: event/user_volume_encrypted, value: false }
    examples:
      terraform:
        template: |
          resource "aws_workspaces_workspace" "example" {
            root_volume_encryption_enabled = true
            user_volume_encryption_enabled = <?>
          }
        fail: 'false'
        pass: 'true'
      cloudformation:
        type: AWS::WorkSpaces::Workspace
        fail: '{}'
        pass: '{ RootVolumeEncryptionEnabled: true, UserVolumeEncryptionEnabled: true }'
