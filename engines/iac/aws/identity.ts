import { blockOf } from '../model/estate.js';
import type { ResourceMapping, Source } from '../model/mapping.js';
import { across, allAttached, converted, isSet, joined, read, scalar, textOf } from '../model/sources.js';
import { where } from '../model/conditional.js';
import { isWrittenOut } from '../model/plaintext.js';
import { textsIn } from './policy-document.js';
import { policy } from './statements.js';

const INLINE_POLICIES = across('Policies', policy('PolicyDocument'));

const BOUNDED = {
  aws_iam_role: 'permissions_boundary',
  aws_iam_user: 'permissions_boundary',
  'AWS::IAM::Role': 'PermissionsBoundary',
  'AWS::IAM::User': 'PermissionsBoundary',
};

/** A boundary grants nothing: it caps what other policies grant. One that is used elsewhere goes by its name. */
const isBoundary: Source = (subject) => {
  const isUsed = Object.keys(BOUNDED).some((type) => subject.companions(type).subjects.length > 0);
  const name = textOf(read(['name', 'ManagedPolicyName'], subject)) ?? '';
  const isManaged = /^aws_iam_policy$|ManagedPolicy$/.test(subject.declaration.type);
  const isNamedSo = [name, blockOf(subject.declaration)].some((text) =>
    /boundary(?:[_-]?policy)?$/i.test(text),
  );
  return scalar(isUsed || (isManaged && isNamedSo), subject.at);
};

/** The ARNs of managed policies. The partition is often a variable, which leaves the name to tell. */
function managed(source: Source): Source {
  return (subject) => textsIn(read(source, subject), subject.at);
}

const PRINCIPALS: ResourceMapping[] = [
  {
    type: 'aws.iam.policy',
    from: [
      'aws_iam_policy',
      'aws_iam_role_policy',
      'aws_iam_user_policy',
      'aws_iam_group_policy',
      'aws_ssoadmin_permission_set_inline_policy',
      'AWS::IAM::ManagedPolicy',
      'AWS::IAM::Policy',
      'AWS::IAM::RolePolicy',
      'AWS::IAM::UserPolicy',
      'AWS::IAM::GroupPolicy',
    ],
    companions: BOUNDED,
    when: ({ body }) => body.kind !== 'unknown',
    fields: {
      is_boundary: [isBoundary, isBoundary],
      statements: [policy(['policy', 'inline_policy']), policy('PolicyDocument')],
    },
  },
  {
    type: 'aws.iam.role',
    from: ['aws_iam_role', 'AWS::IAM::Role'],
    name: 'name',
    companions: { aws_iam_role_policy_attachment: 'role', aws_iam_policy_attachment: 'roles' },
    fields: {
      trust: [policy('assume_role_policy'), policy('AssumeRolePolicyDocument')],
      statements: [across('inline_policy', policy('policy')), INLINE_POLICIES],
      managed_policies: [
        joined(
          managed('managed_policy_arns'),
          allAttached('aws_iam_role_policy_attachment', managed('policy_arn')),
          allAttached('aws_iam_policy_attachment', managed('policy_arn')),
        ),
        managed('ManagedPolicyArns'),
      ],
    },
  },
  {
    type: 'aws.iam.user',
    from: ['aws_iam_user', 'AWS::IAM::User'],
    name: 'name',
    companions: { aws_iam_user_policy_attachment: 'user' },
    fields: {
      statements: [null, INLINE_POLICIES],
      managed_policies: [
        allAttached('aws_iam_user_policy_attachment', managed('policy_arn')),
        managed('ManagedPolicyArns'),
      ],
      password_written_out: [null, isWrittenOut('LoginProfile/Password')],
    },
  },
  {
    type: 'aws.iam.group',
    from: ['aws_iam_group', 'AWS::IAM::Group'],
    name: 'name',
    companions: { aws_iam_group_policy_attachment: 'group' },
    fields: {
      statements: [null, INLINE_POLICIES],
      managed_policies: [
        allAttached('aws_iam_group_policy_attachment', managed('policy_arn')),
        managed('ManagedPolicyArns'),
      ],
    },
  },
  {
    type: 'aws.iam.role',
    from: ['AWS::Serverless::Function', 'AWS::Serverless::StateMachine'],
    fields: {
      statements: [null, across('Policies', where(isSet('Statement'), 'true', policy('')))],
      managed_policies: [null, managed('Policies')],
    },
  },
  {
    type: 'aws.iam.access_key',
    from: ['aws_iam_access_key', 'AWS::IAM::AccessKey'],
    fields: { user: ['user', 'UserName'], status: ['status', 'Status', 'Active'] },
  },
  {
    type: 'aws.iam.password_policy',
    from: ['aws_iam_account_password_policy'],
    fields: {
      minimum_length: ['minimum_password_length', null, 6],
      remembered_passwords: ['password_reuse_prevention', null, 0],
    },
  },
];

const COGNITO: ResourceMapping[] = [
  {
    type: 'aws.cognito.user_pool',
    from: ['aws_cognito_user_pool', 'AWS::Cognito::UserPool'],
    fields: {
      mfa: ['mfa_configuration', 'MfaConfiguration', 'OFF'],
      minimum_length: ['password_policy/minimum_length', 'Policies/PasswordPolicy/MinimumLength', 8],
    },
  },
  {
    type: 'aws.cognito.user_pool_client',
    from: ['aws_cognito_user_pool_client', 'AWS::Cognito::UserPoolClient'],
    fields: {
      oauth_flows: ['allowed_oauth_flows', 'AllowedOAuthFlows'],
      token_revocation: ['enable_token_revocation', 'EnableTokenRevocation', true],
    },
  },
  {
    type: 'aws.cognito.identity_pool',
    from: ['aws_cognito_identity_pool', 'AWS::Cognito::IdentityPool'],
    fields: { allows_guests: ['allow_unauthenticated_identities', 'AllowUnauthenticatedIdentities', false] },
  },
];

const SECRETS: ResourceMapping[] = [
  {
    type: 'aws.kms.key',
    from: ['aws_kms_key', 'AWS::KMS::Key'],
    companions: { aws_kms_key_policy: 'key_id' },
    fields: {
      spec: ['customer_master_key_spec', 'KeySpec', 'SYMMETRIC_DEFAULT'],
      origin: [converted('custom_key_store_id', () => 'AWS_CLOUDHSM'), 'Origin', 'AWS_KMS'],
      rotation: ['enable_key_rotation', 'EnableKeyRotation', false],
      policy: [
        joined(policy('policy'), allAttached('aws_kms_key_policy', policy('policy'))),
        policy('KeyPolicy'),
      ],
    },
  },
  {
    type: 'aws.secretsmanager.secret',
    from: ['aws_secretsmanager_secret', 'AWS::SecretsManager::Secret'],
    companions: {
      aws_secretsmanager_secret_policy: 'secret_arn',
      'AWS::SecretsManager::ResourcePolicy': 'SecretId',
    },
    fields: {
      recovery_days: ['recovery_window_in_days', null, 30],
      policy: [
        joined(policy('policy'), allAttached('aws_secretsmanager_secret_policy', policy('policy'))),
        allAttached('AWS::SecretsManager::ResourcePolicy', policy('ResourcePolicy')),
      ],
    },
  },
  {
    type: 'aws.ssm.parameter',
    from: ['aws_ssm_parameter', 'AWS::SSM::Parameter'],
    fields: { name: ['name', 'Name'], kind: ['type', 'Type'] },
  },
  {
    type: 'aws.ssm.document',
    from: ['aws_ssm_document'],
    fields: { shared_accounts: ['permissions/account_ids', null] },
  },
];

export const IDENTITY = [...PRINCIPALS, ...COGNITO, ...SECRETS];
