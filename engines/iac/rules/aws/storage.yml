rules:
  - id: aws-efs-unencrypted
    title: EFS file system is not encrypted
    resource_type: aws.efs.file_system
    severity: MEDIUM
    cwe: CWE-311
    remediation: >-
      Set `encrypted` to true. It cannot be changed later, so existing data has to be copied to a new file
      system.
    detect: *unencrypted
    examples:
      terraform: { type: aws_efs_file_system, fail: ['', 'encrypted = false'], pass: 'encrypted = true' }
      cloudformation:
        type: AWS::EFS::FileSystem
        fail: ['{}', 'Encrypted: false']
        pass: 'Encrypted: true'

  - id: aws-efs-public-policy
    title: EFS policy lets any client mount the file system
    resource_type: aws.efs.file_system
    severity: LOW
    cwe: CWE-284
    remediation: >-
      Only security groups then keep clients out. Name the accounts or roles in `Principal`, or add a
      condition such as `aws:PrincipalOrgID` or `aws:SourceArn`.
    once: true
    detect: *public-policy
    examples:
      terraform:
        template: |
          resource "aws_efs_file_system_policy" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "elasticfilesystem:Client*", <?> }] })
          }
        fail: *tf-anyone
        pass: *tf-someone
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::EFS::FileSystem
              Properties:
                FileSystemPolicy: { Statement: [{ Effect: Allow, Action: 'elasticfilesystem:Client*', <?> }] }
        fail: *cf-anyone
        pass: *cf-someone

  - id: aws-backup-vault-public
    title: Backup vault policy allows every AWS account
    resource_type: aws.backup.vault
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Strangers could copy backups in or tamper with the vault. Name the accounts or roles in `Principal`,
      or add a condition such as `aws:PrincipalOrgID` or `aws:SourceArn`.
    once: true
    detect: *public-policy
    examples:
      terraform:
        template: |
          resource "aws_backup_vault_policy" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "backup:*", <?> }] })
          }
        fail: *tf-anyone
        pass: *tf-someone
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::Backup::BackupVault
              Properties:
                AccessPolicy: { Statement: [{ Effect: Allow, Action: 'backup:*', <?> }] }
        fail: *cf-anyone
        pass: *cf-someone

  - id: aws-glacier-vault-public
    title: Glacier vault policy allows every AWS account
    resource_type: aws.glacier.vault
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Strangers could fetch or delete the archives. Name the accounts or roles in `Principal`, or add a
      condition such as `aws:PrincipalOrgID` or `aws:SourceArn`.
    once: true
    detect: *public-policy
    examples:
      terraform:
        template: |
          resource "aws_glacier_vault" "example" {
            access_policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "glacier:*", <?> }] })
          }
        fail: *tf-anyone
        pass: *tf-someone

  - id: aws-ecr-public-policy
    title: ECR repository policy allows every AWS account
    resource_type: aws.ecr.repository
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Strangers could pull the images, or push their own. Name the accounts or roles in `Principal`, or add
      a condition such as `aws:PrincipalOrgID` or `aws:SourceArn`.
    once: true
    detect: *public-policy
    examples:
      terraform:
        template: |
          resource "aws_ecr_repository_policy" "example" {
            policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "ecr:BatchGetImage", <?> }] })
          }
        fail: *tf-anyone
        pass: *tf-someone
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::ECR::Repository
              Properties:
                RepositoryPolicyText: { Statement: [{ Effect: Allow, Action: 'ecr:BatchGetImage', <?> }] }
        fail: *cf-anyone
        pass: *cf-someone

  - id: aws-ecr-mutable-tags
    title: ECR repository lets tags be overwritten
    resource_type: aws.ecr.repository
    severity: LOW
    cwe: CWE-494
    remediation: >-
      Make tags immutable, so that a tag that was reviewed always means the same image. Exclusion filters
      can exempt `latest`.
    detect: { op: is, path: event/tag_mutability, value: MUTABLE }
    examples:
      terraform:
        type: aws_ecr_repository
        fail: ['', 'image_tag_mutability = "MUTABLE"']
        pass: 'image_tag_mutability = "IMMUTABLE"'
      cloudformation: { type: AWS::ECR::Repository, fail: '{}', pass: 'ImageTagMutability: IMMUTABLE' }

  - id: aws-ecr-no-scanning
    title: ECR repository does not scan pushed images
    resource_type: aws.ecr.repository
    severity: INFO
    cwe: CWE-1104
    remediation: >-
      Turn on scanning on push, here or for the whole registry, unless images are scanned before they
      arrive.
    detect: { op: is, path: event/scan_on_push, value: false }
    examples:
      terraform:
        type: aws_ecr_repository
        fail: ['', 'image_scanning_configuration { scan_on_push = false }']
        pass: 'image_scanning_configuration { scan_on_push = true }'
      cloudformation:
        type: AWS::ECR::Repository
        fail: ['{}', 'ImageScanningConfiguration: { ScanOnPush: false }']
        pass: 'ImageScanningConfiguration: { ScanOnPush: true }'

  - id: aws-transfer-plain-ftp
    title: Transfer Family server accepts plain FTP
    resource_type: aws.transfer.server
    severity: MEDIUM
    cwe: CWE-319
    remediation: FTP sends passwords and files in the clear. Offer only SFTP or FTPS.
    detect: { op: is, path: event/protocols, value: FTP }
    examples:
      terraform:
        type: aws_transfer_server
        fail: 'protocols = ["FTP", "SFTP"]'
        pass: 'protocols = ["FTPS"]'
      cloudformation: { type: AWS::Transfer::Server, fail: 'Protocols: [FTP]', pass: 'Protocols: [SFTP]' }
