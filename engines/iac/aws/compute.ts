import type { Fields, ResourceMapping, Source } from '../model/mapping.js';
import {
  across,
  each,
  fixed,
  isOneOf,
  isSet,
  joined,
  listOf,
  mappingOf,
  read,
  textOf,
  through,
  valueAt,
} from '../model/sources.js';
import { accountDefault, inherited, where } from '../model/conditional.js';
import { decoded, holdsCredential, isWrittenOut, pairs } from '../model/plaintext.js';

const DATA = 'LaunchTemplateData';
const encryptedByDefault = accountDefault('aws_ebs_encryption_by_default');
const metadataDefault = accountDefault('aws_ec2_instance_metadata_defaults');
const userData = holdsCredential(['user_data', 'user_data_base64']);
const fromTemplate = inherited('launch_template', 'LaunchTemplate');

/** Amazon Linux 2023 and Ubuntu 24.04 images require tokens unless an instance says otherwise. */
const STRICT_IMAGE = /al2023|amazon-linux-2023|ubuntu-noble|ubuntu\/server\/(?:noble|24\.04)/i;

function imageDefault(image: string): Source {
  const names = joined(image, through(image, joined('name', 'name_regex', across('filter', 'values'))));
  return (subject) => {
    const { items } = listOf(read(names, subject), subject.at);
    return items.some((name) => STRICT_IMAGE.test(textOf(name) ?? ''))
      ? read(fixed('required'), subject)
      : undefined;
  };
}

/** A disk made from an encrypted snapshot is encrypted whatever it says. */
const diskEncrypted: Source = [
  encryptedByDefault,
  ['encrypted', 'Encrypted'],
  inherited('snapshot_id', 'SnapshotId', 'SourceVolumeId'),
];
const DISK: Fields = { encrypted: [diskEncrypted, diskEncrypted, false] };
const VARIABLE: Fields = {
  name: ['name', ['name', 'Name']],
  is_written_out: [isWrittenOut('value'), isWrittenOut(['value', 'Value'])],
  value: ['value', ['value', 'Value']],
  kind: ['type', 'Type', 'PLAINTEXT'],
};

/** A machine that describes no root disk still has one. */
const impliedDisk: Source = ({ at }) => mappingOf({}, at);
const terraformDisks = each(
  joined(['root_block_device', fromTemplate, impliedDisk], 'ebs_block_device'),
  DISK,
);
const mappedDisks = across('BlockDeviceMappings', 'Ebs');
const templateDisks = each([where(isSet(mappedDisks), 'true', mappedDisks), fromTemplate, impliedDisk], DISK);

/** ECS takes the keys of a container definition in either case. */
function inAnyCase(path: string): Source {
  return ({ body }) => valueAt(body, path, true);
}

const CONTAINER: Fields = {
  name: [inAnyCase('name'), 'Name'],
  privileged: [inAnyCase('privileged'), 'Privileged', false],
  user: [inAnyCase('user'), 'User'],
  added_capabilities: [inAnyCase('linuxParameters/capabilities/add'), 'LinuxParameters/Capabilities/Add'],
  logging: [isSet(inAnyCase('logConfiguration')), isSet('LogConfiguration'), false],
};
const containers = decoded('container_definitions');

const MACHINES: ResourceMapping[] = [
  {
    type: 'aws.ec2.instance',
    from: ['aws_instance', 'aws_spot_instance_request', 'AWS::EC2::Instance'],
    fields: {
      metadata_tokens: [
        ['metadata_options/http_tokens', fromTemplate, metadataDefault, imageDefault('ami')],
        ['MetadataOptions/HttpTokens', fromTemplate, imageDefault('ImageId')],
        'optional',
      ],
      metadata_endpoint: ['metadata_options/http_endpoint', 'MetadataOptions/HttpEndpoint', 'enabled'],
      public_ip: ['associate_public_ip_address', across('NetworkInterfaces', 'AssociatePublicIpAddress')],
      disks: [terraformDisks, templateDisks],
      user_data_holds_credential: [userData, holdsCredential('UserData')],
    },
  },
  {
    type: 'aws.ec2.launch_template',
    from: ['aws_launch_template', 'AWS::EC2::LaunchTemplate'],
    fields: {
      metadata_tokens: [
        ['metadata_options/http_tokens', metadataDefault, imageDefault('image_id')],
        [`${DATA}/MetadataOptions/HttpTokens`, imageDefault(`${DATA}/ImageId`)],
        'optional',
      ],
      metadata_endpoint: [
        'metadata_options/http_endpoint',
        `${DATA}/MetadataOptions/HttpEndpoint`,
        'enabled',
      ],
      public_ip: [
        across('network_interfaces', 'associate_public_ip_address'),
        across(`${DATA}/NetworkInterfaces`, 'AssociatePublicIpAddress'),
      ],
      disks: [
        each(across('block_device_mappings', 'ebs'), DISK),
        each(across(`${DATA}/BlockDeviceMappings`, 'Ebs'), DISK),
      ],
      user_data_holds_credential: [userData, holdsCredential(`${DATA}/UserData`)],
    },
  },
  {
    type: 'aws.ec2.launch_template',
    from: ['aws_launch_configuration', 'AWS::AutoScaling::LaunchConfiguration'],
    fields: {
      metadata_tokens: [
        ['metadata_options/http_tokens', metadataDefault, imageDefault('image_id')],
        ['MetadataOptions/HttpTokens', imageDefault('ImageId')],
        'optional',
      ],
      metadata_endpoint: ['metadata_options/http_endpoint', 'MetadataOptions/HttpEndpoint', 'enabled'],
      public_ip: ['associate_public_ip_address', 'AssociatePublicIpAddress'],
      disks: [terraformDisks, templateDisks],
      user_data_holds_credential: [userData, holdsCredential('UserData')],
    },
  },
  { type: 'aws.ec2.volume', from: ['aws_ebs_volume', 'AWS::EC2::Volume'], fields: DISK },
  {
    type: 'aws.ec2.ebs_settings',
    from: ['aws_ebs_encryption_by_default'],
    fields: { encryption_by_default: ['enabled', null, true] },
  },
  {
    type: 'aws.ec2.image',
    from: ['aws_ami_launch_permission'],
    fields: { is_public: [isOneOf('group', 'all'), null, false] },
  },
  {
    type: 'aws.workspaces.workspace',
    from: ['aws_workspaces_workspace', 'AWS::WorkSpaces::Workspace'],
    fields: {
      root_volume_encrypted: ['root_volume_encryption_enabled', 'RootVolumeEncryptionEnabled', false],
      user_volume_encrypted: ['user_volume_encryption_enabled', 'UserVolumeEncryptionEnabled', false],
    },
  },
];

const CLUSTERS: ResourceMapping[] = [
  {
    type: 'aws.eks.cluster',
    from: ['aws_eks_cluster', 'AWS::EKS::Cluster'],
    fields: {
      public_endpoint: ['vpc_config/endpoint_public_access', 'ResourcesVpcConfig/EndpointPublicAccess', true],
      public_cidrs: ['vpc_config/public_access_cidrs', 'ResourcesVpcConfig/PublicAccessCidrs', '0.0.0.0/0'],
      log_types: ['enabled_cluster_log_types', across('Logging/ClusterLogging/EnabledTypes', 'Type')],
      customer_key: [isSet('encryption_config'), isSet('EncryptionConfig'), false],
    },
  },
  {
    type: 'aws.eks.node_group',
    from: ['aws_eks_node_group', 'AWS::EKS::Nodegroup'],
    fields: {
      ssh_key: [isSet('remote_access/ec2_ssh_key'), isSet('RemoteAccess/Ec2SshKey'), false],
      ssh_sources: [
        isSet('remote_access/source_security_group_ids'),
        isSet('RemoteAccess/SourceSecurityGroups'),
        false,
      ],
    },
  },
  {
    type: 'aws.ecs.task_definition',
    from: ['aws_ecs_task_definition', 'AWS::ECS::TaskDefinition'],
    fields: {
      network_mode: ['network_mode', 'NetworkMode', 'bridge'],
      pid_mode: ['pid_mode', 'PidMode'],
      ipc_mode: ['ipc_mode', 'IpcMode'],
      containers: [each(containers, CONTAINER), each('ContainerDefinitions', CONTAINER)],
      environment: [
        each(across(containers, inAnyCase('environment')), VARIABLE),
        each(across('ContainerDefinitions', 'Environment'), VARIABLE),
      ],
      host_paths: [across('volume', 'host_path'), across('Volumes', 'Host/SourcePath')],
      efs_transit_encryption: [
        across(across('volume', 'efs_volume_configuration'), ['transit_encryption', fixed('DISABLED')]),
        across(across('Volumes', 'EFSVolumeConfiguration'), ['TransitEncryption', fixed('DISABLED')]),
      ],
    },
  },
  {
    type: 'aws.ecs.service',
    from: ['aws_ecs_service', 'AWS::ECS::Service'],
    fields: {
      public_ip: [
        'network_configuration/assign_public_ip',
        isOneOf('NetworkConfiguration/AwsvpcConfiguration/AssignPublicIp', 'ENABLED'),
        false,
      ],
    },
  },
];

const FUNCTIONS: ResourceMapping[] = [
  {
    type: 'aws.lambda.function',
    from: ['aws_lambda_function', 'AWS::Lambda::Function', 'AWS::Serverless::Function'],
    fields: {
      runtime: ['runtime', 'Runtime'],
      environment: [
        each(pairs('environment/variables'), VARIABLE),
        each(pairs('Environment/Variables'), VARIABLE),
      ],
    },
  },
  {
    type: 'aws.lambda.function_url',
    from: ['aws_lambda_function_url', 'AWS::Lambda::Url', 'AWS::Serverless::Function'],
    fields: { authorization: ['authorization_type', ['AuthType', 'FunctionUrlConfig/AuthType']] },
  },
  {
    type: 'aws.lambda.permission',
    from: ['aws_lambda_permission', 'AWS::Lambda::Permission'],
    fields: {
      principal: ['principal', 'Principal'],
      action: ['action', 'Action'],
      is_for_url: ['invoked_via_function_url', 'InvokedViaFunctionUrl', false],
      has_source: [
        isSet(['source_arn', 'source_account', 'principal_org_id', 'event_source_token']),
        isSet(['SourceArn', 'SourceAccount', 'PrincipalOrgID', 'EventSourceToken']),
        false,
      ],
    },
  },
  {
    type: 'aws.lambda.layer_permission',
    from: ['aws_lambda_layer_version_permission', 'AWS::Lambda::LayerVersionPermission'],
    fields: {
      principal: ['principal', 'Principal'],
      has_organization: [isSet('organization_id'), isSet('OrganizationId'), false],
    },
  },
  {
    type: 'aws.codebuild.project',
    from: ['aws_codebuild_project', 'AWS::CodeBuild::Project'],
    fields: {
      privileged: ['environment/privileged_mode', 'Environment/PrivilegedMode', false],
      visibility: ['project_visibility', 'Visibility', 'PRIVATE'],
      environment: [
        each('environment/environment_variable', VARIABLE),
        each('Environment/EnvironmentVariables', VARIABLE),
      ],
      encryption_disabled: [
        across(joined('artifacts', 'secondary_artifacts', 'logs_config/s3_logs'), 'encryption_disabled'),
        across(joined('Artifacts', 'SecondaryArtifacts', 'LogsConfig/S3Logs'), 'EncryptionDisabled'),
      ],
      insecure_tls: [
        across(joined('source', 'secondary_sources'), 'insecure_ssl'),
        across(joined('Source', 'SecondarySources'), 'InsecureSsl'),
      ],
    },
  },
];

export const COMPUTE = [...MACHINES, ...CLUSTERS, ...FUNCTIONS];
