import type { Field, Fields, ResourceMapping, Source } from '../model/mapping.js';
import {
  allAttached,
  attached,
  each,
  fixed,
  isOneOf,
  isSet,
  joined,
  read,
  record,
  scalar,
  within,
} from '../model/sources.js';
import { accountDefault } from '../model/conditional.js';
import { policy } from './statements.js';

const ACCESS_BLOCK: Fields = {
  block_public_acls: ['block_public_acls', 'BlockPublicAcls', false],
  ignore_public_acls: ['ignore_public_acls', 'IgnorePublicAcls', false],
  block_public_policy: ['block_public_policy', 'BlockPublicPolicy', false],
  restrict_public_buckets: ['restrict_public_buckets', 'RestrictPublicBuckets', false],
};
const accountBlock = accountDefault('aws_s3_account_public_access_block');
const ENCRYPTION = 'rule/apply_server_side_encryption_by_default';
const TEMPLATE_ENCRYPTION =
  'BucketEncryption/ServerSideEncryptionConfiguration/ServerSideEncryptionByDefault';

/** False of a bucket that is declared elsewhere, so that a public policy for it is still reported. */
function ifDeclared(source: Source): Source {
  return (subject) => (subject.body.kind === 'unknown' ? scalar(false, subject.at) : read(source, subject));
}

function blocks(terraform: string, template: string): Field {
  const own = attached('aws_s3_bucket_public_access_block', terraform);
  return [ifDeclared([own, accountBlock]), ifDeclared(`PublicAccessBlockConfiguration/${template}`), false];
}

const bucket: ResourceMapping = {
  type: 'aws.s3.bucket',
  from: ['aws_s3_bucket', 'AWS::S3::Bucket'],
  name: ['bucket', 'BucketName'],
  companions: {
    aws_s3_bucket_acl: 'bucket',
    aws_s3_bucket_logging: 'bucket',
    aws_s3_bucket_policy: 'bucket',
    aws_s3_bucket_public_access_block: 'bucket',
    aws_s3_bucket_server_side_encryption_configuration: 'bucket',
    aws_s3_bucket_versioning: 'bucket',
    aws_s3_bucket_website_configuration: 'bucket',
    'AWS::S3::BucketPolicy': 'Bucket',
  },
  fields: {
    acl: [[attached('aws_s3_bucket_acl', 'acl'), 'acl'], 'AccessControl', 'private'],
    grants: [
      joined(
        each('grant', { grantee: ['uri', null], permissions: ['permissions', null] }),
        allAttached(
          'aws_s3_bucket_acl',
          each('access_control_policy/grant', {
            grantee: ['grantee/uri', null],
            permissions: ['permission', null],
          }),
        ),
      ),
      null,
    ],
    policy: [
      joined(policy('policy'), allAttached('aws_s3_bucket_policy', policy('policy'))),
      allAttached('AWS::S3::BucketPolicy', policy('PolicyDocument')),
    ],
    public_access_block: [
      [attached('aws_s3_bucket_public_access_block', record(ACCESS_BLOCK)), accountBlock],
      within('PublicAccessBlockConfiguration', record(ACCESS_BLOCK)),
    ],
    restricts_public_policy: blocks('restrict_public_buckets', 'RestrictPublicBuckets'),
    ignores_public_acls: blocks('ignore_public_acls', 'IgnorePublicAcls'),
    versioning: [
      [
        isOneOf(attached('aws_s3_bucket_versioning', 'versioning_configuration/status'), 'Enabled'),
        'versioning/enabled',
      ],
      isOneOf('VersioningConfiguration/Status', 'Enabled'),
      false,
    ],
    access_logging: [
      [attached('aws_s3_bucket_logging', fixed(true)), isSet('logging')],
      isSet('LoggingConfiguration'),
      false,
    ],
    is_website: [
      ifDeclared([attached('aws_s3_bucket_website_configuration', fixed(true)), isSet('website')]),
      ifDeclared(isSet('WebsiteConfiguration')),
      false,
    ],
    customer_key: [
      isSet([
        attached('aws_s3_bucket_server_side_encryption_configuration', `${ENCRYPTION}/kms_master_key_id`),
        `server_side_encryption_configuration/${ENCRYPTION}/kms_master_key_id`,
      ]),
      isSet(`${TEMPLATE_ENCRYPTION}/KMSMasterKeyID`),
      false,
    ],
  },
};

export const STORAGE: ResourceMapping[] = [
  bucket,
  {
    type: 'aws.s3.account_settings',
    from: ['aws_s3_account_public_access_block'],
    fields: { public_access_block: [record(ACCESS_BLOCK), null] },
  },
  {
    type: 'aws.s3.object',
    from: ['aws_s3_object', 'aws_s3_bucket_object'],
    fields: { acl: ['acl', null, 'private'] },
  },
  {
    type: 'aws.efs.file_system',
    from: ['aws_efs_file_system', 'AWS::EFS::FileSystem'],
    companions: { aws_efs_file_system_policy: 'file_system_id' },
    fields: {
      encrypted: ['encrypted', 'Encrypted', false],
      policy: [allAttached('aws_efs_file_system_policy', policy('policy')), policy('FileSystemPolicy')],
    },
  },
  {
    type: 'aws.backup.vault',
    from: ['aws_backup_vault', 'AWS::Backup::BackupVault'],
    name: 'name',
    companions: { aws_backup_vault_policy: 'backup_vault_name' },
    fields: { policy: [allAttached('aws_backup_vault_policy', policy('policy')), policy('AccessPolicy')] },
  },
  {
    type: 'aws.glacier.vault',
    from: ['aws_glacier_vault'],
    fields: { policy: [policy('access_policy'), null] },
  },
  {
    type: 'aws.ecr.repository',
    from: ['aws_ecr_repository', 'AWS::ECR::Repository'],
    name: 'name',
    companions: { aws_ecr_repository_policy: 'repository' },
    fields: {
      tag_mutability: ['image_tag_mutability', 'ImageTagMutability', 'MUTABLE'],
      scan_on_push: [
        [
          accountDefault('aws_ecr_registry_scanning_configuration'),
          'image_scanning_configuration/scan_on_push',
        ],
        [accountDefault('AWS::ECR::RegistryScanningConfiguration'), 'ImageScanningConfiguration/ScanOnPush'],
        false,
      ],
      policy: [allAttached('aws_ecr_repository_policy', policy('policy')), policy('RepositoryPolicyText')],
    },
  },
  {
    type: 'aws.transfer.server',
    from: ['aws_transfer_server', 'AWS::Transfer::Server'],
    fields: { protocols: ['protocols', 'Protocols'] },
  },
];
