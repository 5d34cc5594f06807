rules:
  - id: aws-s3-public-write
    title: S3 bucket policy lets anyone write or delete
    resource_type: aws.s3.bucket
    severity: CRITICAL
    cwe: CWE-732
    remediation: >-
      Anyone on the internet can replace or destroy what the bucket holds. Name the principals that may
      write, and hand out presigned URLs for uploads.
    once: true
    supersedes:
      - aws-s3-public-policy
      - aws-s3-public-website
      - aws-s3-public-access-block-off
      - aws-s3-public-access-block-missing
    detect:
      op: and
      rules:
        - { op: is, path: event/restricts_public_policy, value: false }
        - op: scope
          path: event/policy
          rule:
            op: and
            rules:
              - {
                  op: is,
                  path: event/grants,
                  value:
                    [
                      's3:PutObject',
                      's3:PutObjectAcl',
                      's3:DeleteObject',
                      's3:DeleteBucket',
                      's3:PutBucketPolicy',
                      's3:PutBucketAcl',
                    ],
                }
              - *public-statement
    examples:
      terraform:
        template: |
          resource "aws_s3_bucket" "files" {}
          resource "aws_s3_bucket_policy" "example" {
            bucket = aws_s3_bucket.files.id
            policy = jsonencode({ Statement = [{ Effect = "Allow", <?> }] })
          }
        fail:
          - 'Principal = "*", Action = "s3:Put*"'
          - 'Principal = { AWS = ["*"] }, Action = "s3:*"'
        pass:
          - 'Principal = "*", Action = "s3:GetObject"'
          - 'Principal = { AWS = "111122223333" }, Action = "s3:*"'
      cloudformation:
        template: |
          Resources:
            Files: { Type: AWS::S3::Bucket }
            Policy:
              Type: AWS::S3::BucketPolicy
              Properties:
                Bucket: !Ref Files
                PolicyDocument: { Statement: [{ Effect: Allow, <?> }] }
        fail: "Principal: '*', Action: 's3:DeleteObject'"
        pass: "Principal: { Service: logging.s3.amazonaws.com }, Action: 's3:PutObject'"

  - id: aws-s3-public-policy
    title: S3 bucket policy lets anyone read
    resource_type: aws.s3.bucket
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Name the principals that may read. To publish files, keep the bucket private and serve it through
      CloudFront with an origin access control.
    once: true
    supersedes: [aws-s3-public-access-block-off, aws-s3-public-access-block-missing]
    detect:
      op: and
      rules:
        - { op: is, path: event/restricts_public_policy, value: false }
        - { op: is, path: event/is_website, value: false }
        - *public-policy
    examples:
      terraform:
        template: |
          resource "aws_s3_bucket" "files" {}
          resource "aws_s3_bucket_policy" "example" {
            bucket = aws_s3_bucket.files.id
            policy = jsonencode({ Statement = [{ Effect = "Allow", <?> }] })
          }
        fail:
          - 'Principal = "*", Action = "s3:GetObject"'
          - 'Principal = "*", Action = "s3:List*", Condition = { Bool = { "aws:SecureTransport" = true } }'
        pass: 'Principal = "*", Action = "s3:GetObject", Condition = { StringEquals = { "aws:SourceVpce" = "vpce-1a2b3c4d" } }'
      cloudformation:
        template: |
          Resources:
            Files: { Type: AWS::S3::Bucket }
            Policy:
              Type: AWS::S3::BucketPolicy
              Properties:
                Bucket: !Ref Files
                PolicyDocument: { Statement: [{ Effect: Allow, <?> }] }
        fail: *cf-anyone
        pass: *cf-someone

  - id: aws-s3-public-acl-write
    title: S3 bucket ACL lets anyone write
    resource_type: aws.s3.bucket
    severity: CRITICAL
    cwe: CWE-732
    remediation: Make the ACL private, or turn ACLs off with the `BucketOwnerEnforced` ownership setting.
    once: true
    supersedes:
      - aws-s3-public-acl
      - aws-s3-public-website
      - aws-s3-public-access-block-off
      - aws-s3-public-access-block-missing
    detect:
      op: and
      rules:
        - { op: is, path: event/ignores_public_acls, value: false }
        - op: or
          rules:
            - { op: is, path: event/acl, value: [public-read-write, PublicReadWrite] }
            - op: scope
              path: event/grants
              rule:
                op: and
                rules:
                  - { op: is, path: event/permissions, value: [WRITE, WRITE_ACP, FULL_CONTROL] }
                  - { op: ends with, path: event/grantee, value: ['/AllUsers', '/AuthenticatedUsers'] }
    examples:
      terraform:
        type: aws_s3_bucket
        fail:
          - 'acl = "public-read-write"'
          - |
            grant {
              uri = "http://acs.amazonaws.com/groups/global/AllUsers"
              permissions = ["WRITE"]
            }
        pass: 'acl = "private"'
      cloudformation:
        type: AWS::S3::Bucket
        fail: 'AccessControl: PublicReadWrite'
        pass: 'AccessControl: Private'

  - id: aws-s3-public-acl
    title: S3 bucket ACL lets anyone list its objects
    resource_type: aws.s3.bucket
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Make the ACL private, or turn ACLs off with the `BucketOwnerEnforced` ownership setting.
      `authenticated-read` means every AWS customer.
    supersedes: [aws-s3-public-access-block-off, aws-s3-public-access-block-missing]
    detect:
      op: and
      rules:
        - { op: is, path: event/ignores_public_acls, value: false }
        - { op: is, path: event/is_website, value: false }
        - op: or
          rules:
            - {
                op: matches,
                path: event/acl,
                value: '^(?:public-?read|authenticated-?read)$',
                case sensitive: false,
              }
            - { op: ends with, path: event/grants/grantee, value: ['/AllUsers', '/AuthenticatedUsers'] }
    examples:
      terraform:
        template: |
          resource "aws_s3_bucket" "files" {}
          resource "aws_s3_bucket_acl" "example" {
            bucket = aws_s3_bucket.files.id
            acl    = "<?>"
          }
        fail: [public-read, authenticated-read]
        pass: [private, log-delivery-write]
      cloudformation: { type: AWS::S3::Bucket, fail: 'AccessControl: PublicRead', pass: '{}' }

  - id: aws-s3-public-website
    title: S3 bucket is published as a website
    resource_type: aws.s3.bucket
    severity: LOW
    cwe: CWE-284
    remediation: >-
      Every object in it is public, and the website endpoint has no TLS. Keep the bucket private and serve
      it through CloudFront with an origin access control.
    once: true
    supersedes: [aws-s3-public-access-block-off, aws-s3-public-access-block-missing]
    detect:
      op: and
      rules:
        - { op: is, path: event/is_website, value: true }
        - op: or
          rules:
            - op: and
              rules:
                - { op: is, path: event/restricts_public_policy, value: false }
                - *public-policy
            - op: and
              rules:
                - { op: is, path: event/ignores_public_acls, value: false }
                - {
                    op: matches,
                    path: event/acl,
                    value: '^(?:public-?read|authenticated-?read)$',
                    case sensitive: false,
                  }
    examples:
      terraform:
        template: |
          resource "aws_s3_bucket" "example" {
            acl = "<?>"
            website { index_document = "index.html" }
          }
        fail: public-read
        pass: private
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::S3::Bucket
              Properties:
                AccessControl: <?>
                WebsiteConfiguration: { IndexDocument: index.html }
        fail: PublicRead
        pass: Private

  - id: aws-s3-public-access-block-off
    title: S3 bucket turns off part of Block Public Access
    resource_type: aws.s3.bucket
    severity: MEDIUM
    cwe: CWE-284
    remediation: >-
      Set all four settings to true, so that no later policy or ACL can make the bucket public. One that is
      left out of the block is off.
    detect: { op: is, path: event/public_access_block/*, value: false }
    examples:
      terraform:
        template: |
          resource "aws_s3_bucket" "files" {}
          resource "aws_s3_bucket_public_access_block" "example" {
            bucket                  = aws_s3_bucket.files.id
            block_public_acls       = true
            ignore_public_acls      = true
            block_public_policy     = <?>
            restrict_public_buckets = <?>
          }
        fail: 'false'
        pass: 'true'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::S3::Bucket
              Properties:
                PublicAccessBlockConfiguration:
                  BlockPublicAcls: true
                  IgnorePublicAcls: true
                  BlockPublicPolicy: true
                  RestrictPublicBuckets: <?>
        fail: 'false'
        pass: 'true'

  - id: aws-s3-public-access-block-missing
    title: S3 bucket does not declare Block Public Access
    resource_type: aws.s3.bucket
    severity: INFO
    cwe: CWE-284
    remediation: >-
      AWS turns it on for buckets made since April 2023. Declare all four settings, so that an older bucket
      gets them and a change by hand shows as drift.
    detect: { op: exists, path: event/public_access_block, not: true }
    examples:
      terraform:
        template: |
          resource "aws_s3_bucket" "files" {}
          <?>
        fail: ''
        pass:
          - |
            resource "aws_s3_bucket_public_access_block" "example" {
              bucket = aws_s3_bucket.files.id
            }
          - |
            resource "aws_s3_account_public_access_block" "example" {
              block_public_acls = true
            }
      cloudformation:
        type: AWS::S3::Bucket
        fail: '{}'
        pass: 'PublicAccessBlockConfiguration: { BlockPublicAcls: true }'

  - id: aws-s3-account-public-access-block-off
    title: Account turns off part of S3 Block Public Access
    resource_type: aws.s3.account_settings
    severity: MEDIUM
    cwe: CWE-284
    remediation: >-
      Set all four settings to true, and keep buckets that must be public in an account of their own.
    detect: { op: is, path: event/public_access_block/*, value: false }
    examples:
      terraform:
        template: |
          resource "aws_s3_account_public_access_block" "example" {
            block_public_acls       = true
            ignore_public_acls      = true
            block_public_policy     = <?>
            restrict_public_buckets = <?>
          }
        fail: 'false'
        pass: 'true'

  - id: aws-s3-object-public
    title: S3 object is public through its ACL
    resource_type: aws.s3.object
    severity: MEDIUM
    cwe: CWE-284
    remediation: Remove the ACL, and share the object through CloudFront or a presigned URL.
    detect: { op: starts with, path: event/acl, value: [public-read, authenticated-read] }
    examples:
      terraform: { type: aws_s3_object, fail: 'acl = "public-read"', pass: '' }

  - id: aws-s3-no-versioning
    title: S3 bucket keeps no earlier versions
    resource_type: aws.s3.bucket
    severity: INFO
    cwe: CWE-693
    remediation: >-
      Turn versioning on if the data cannot be made again, so that an overwrite or a deletion can be undone.
    detect: { op: is, path: event/versioning, value: false }
    examples:
      terraform:
        template: |
          resource "aws_s3_bucket" "files" {}
          resource "aws_s3_bucket_versioning" "example" {
            bucket = aws_s3_bucket.files.id
            versioning_configuration { status = "<?>" }
          }
        fail: Suspended
        pass: Enabled
      cloudformation:
        type: AWS::S3::Bucket
        fail: '{}'
        pass: 'VersioningConfiguration: { Status: Enabled }'

  - id: aws-s3-no-customer-key
    title: S3 bucket is encrypted with a key that AWS manages
    resource_type: aws.s3.bucket
    severity: INFO
    remediation: >-
      S3 encrypts every object. For sensitive data, name a KMS key of your own, whose policy then also has
      to allow each read.
    detect: *no-customer-key
    examples:
      terraform:
        template: |
          resource "aws_s3_bucket" "files" {}
          <?>
        fail: ''
        pass: |
          resource "aws_s3_bucket_server_side_encryption_configuration" "example" {
            bucket = aws_s3_bucket.files.id
            rule {
              apply_server_side_encryption_by_default { kms_master_key_id = "alias/files" }
            }
          }
      cloudformation:
        type: AWS::S3::Bucket
        fail: '{}'
        pass: |
          BucketEncryption:
            ServerSideEncryptionConfiguration:
              - ServerSideEncryptionByDefault: { SSEAlgorithm: aws:kms, KMSMasterKeyID: alias/files }

  - id: aws-s3-no-access-logs
    title: S3 bucket does not log requests
    resource_type: aws.s3.bucket
    severity: INFO
    cwe: CWE-778
    remediation: Turn on server access logging, unless CloudTrail records the data events of this bucket.
    detect:
      op: and
      rules:
        - { op: is, path: event/acl, value: [log-delivery-write, LogDeliveryWrite], not: true }
        - { op: is, path: event/policy/services, value: [logging.s3.amazonaws.com], not: true }
        - *unlogged
    examples:
      terraform:
        template: |
          resource "aws_s3_bucket" "files" {}
          <?>
        fail: ''
        pass: |
          resource "aws_s3_bucket_logging" "example" {
            bucket = aws_s3_bucket.files.id
          }
      cloudformation:
        type: AWS::S3::Bucket
        fail: '{}'
        pass: 'LoggingConfiguration: { DestinationBucketName: logs }'
