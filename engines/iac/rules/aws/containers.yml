rules:
  - id: aws-eks-public-endpoint
    title: EKS API server is open to the whole internet
    resource_type: aws.eks.cluster
    severity: HIGH
    cwe: CWE-668
    remediation: >-
      Turn public access off and private access on, or list your own ranges in the public access CIDRs.
    supersedes: [aws-eks-limited-public-endpoint]
    detect:
      op: and
      rules:
        - { op: is, path: event/public_endpoint, value: true }
        - { op: is, path: event/public_cidrs, value: ['0.0.0.0/0', '::/0'] }
    examples:
      terraform:
        template: |
          resource "aws_eks_cluster" "example" {
            vpc_config { <?> }
          }
        fail: ['endpoint_public_access = true', 'public_access_cidrs = ["0.0.0.0/0"]']
        pass: ['endpoint_public_access = false', 'public_access_cidrs = ["203.0.113.0/24"]']
      cloudformation:
        type: AWS::EKS::Cluster
        fail: 'ResourcesVpcConfig: {}'
        pass: 'ResourcesVpcConfig: { EndpointPublicAccess: false }'

  - id: aws-eks-limited-public-endpoint
    title: EKS API server has a public endpoint for some addresses
    resource_type: aws.eks.cluster
    severity: INFO
    cwe: CWE-668
    remediation: Turn public access off once administrators and pipelines can reach the VPC.
    detect: { op: is, path: event/public_endpoint, value: true }
    examples:
      terraform:
        template: |
          resource "aws_eks_cluster" "example" {
            vpc_config { <?> }
          }
        fail: 'public_access_cidrs = ["203.0.113.0/24"]'
        pass: 'endpoint_public_access = false'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::EKS::Cluster
              Properties:
                ResourcesVpcConfig: { <?> }
        fail: 'PublicAccessCidrs: [203.0.113.0/24]'
        pass: 'EndpointPublicAccess: false'

  - id: aws-eks-no-audit-log
    title: EKS cluster keeps no audit log
    resource_type: aws.eks.cluster
    severity: LOW
    cwe: CWE-778
    remediation: Enable at least the `audit` and `authenticator` control plane logs.
    detect: { op: is, path: event/log_types, value: audit, not: true }
    examples:
      terraform:
        type: aws_eks_cluster
        fail: ''
        pass: 'enabled_cluster_log_types = ["audit", "authenticator"]'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::EKS::Cluster
              Properties:
                Logging: { ClusterLogging: { EnabledTypes: [{ Type: <?> }] } }
        fail: api
        pass: audit

  - id: aws-eks-no-customer-key
    title: EKS secrets are encrypted with a key that AWS owns
    resource_type: aws.eks.cluster
    severity: INFO
    remediation: >-
      EKS encrypts all API data since Kubernetes 1.28. Name a KMS key of your own if you must control and
      audit its use.
    detect: *no-customer-key
    examples:
      terraform: { type: aws_eks_cluster, fail: '', pass: 'encryption_config { resources = ["secrets"] }' }
      cloudformation:
        type: AWS::EKS::Cluster
        fail: '{}'
        pass: 'EncryptionConfig: [{ Resources: [secrets] }]'

  - id: aws-eks-nodes-open-ssh
    title: EKS node group opens SSH to the internet
    resource_type: aws.eks.node_group
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Given a key and no source security groups, EKS opens port 22 to every address. Name the source groups,
      or drop remote access.
    detect:
      op: and
      rules:
        - { op: is, path: event/ssh_sources, value: false }
        - { op: is, path: event/ssh_key, value: true }
    examples:
      terraform:
        template: |
          resource "aws_eks_node_group" "example" {
            remote_access {
              ec2_ssh_key = "ops"
              <?>
            }
          }
        fail: ''
        pass: 'source_security_group_ids = ["sg-0a1b"]'
      cloudformation:
        type: AWS::EKS::Nodegroup
        fail: 'RemoteAccess: { Ec2SshKey: ops }'
        pass: 'RemoteAccess: { Ec2SshKey: ops, SourceSecurityGroups: [sg-0a1b] }'

  - id: aws-ecs-privileged
    title: ECS container is privileged
    resource_type: aws.ecs.task_definition
    severity: HIGH
    cwe: CWE-250
    remediation: >-
      It has root on its host and the credentials of every task there. Drop `privileged`, and add only the
      capabilities that it needs.
    supersedes: [aws-ecs-dangerous-capability, aws-ecs-root-user]
    detect:
      op: scope
      path: event/containers
      rule: { op: is, path: event/privileged, value: true }
    examples:
      terraform:
        template: |
          resource "aws_ecs_task_definition" "example" {
            container_definitions = jsonencode([{ name = "app", <?> }])
          }
        fail: 'privileged = true'
        pass: 'privileged = false'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::ECS::TaskDefinition
              Properties:
                ContainerDefinitions: [{ Name: app, <?> }]
        fail: 'Privileged: true'
        pass: 'Privileged: false'

  - id: aws-ecs-dangerous-capability
    title: ECS container gets a capability that breaks isolation
    resource_type: aws.ecs.task_definition
    severity: HIGH
    cwe: CWE-250
    remediation: Remove the capability, or replace it with a narrower one.
    detect:
      op: scope
      path: event/containers
      rule:
        {
          op: is,
          path: event/added_capabilities,
          value: [ALL, SYS_ADMIN, SYS_MODULE, SYS_RAWIO, DAC_READ_SEARCH],
        }
    examples:
      terraform:
        template: |
          resource "aws_ecs_task_definition" "example" {
            container_definitions = jsonencode([{ name = "app", <?> }])
          }
        fail: 'linuxParameters = { capabilities = { add = ["SYS_ADMIN"] } }'
        pass: 'linuxParameters = { capabilities = { drop = ["ALL"] } }'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::ECS::TaskDefinition
              Properties:
                ContainerDefinitions: [{ Name: app, <?> }]
        fail: 'LinuxParameters: { Capabilities: { Add: [ALL] } }'
        pass: 'LinuxParameters: { Capabilities: { Add: [CHOWN] } }'

  - id: aws-ecs-root-user
    title: ECS container is told to run as root
    resource_type: aws.ecs.task_definition
    severity: LOW
    cwe: CWE-250
    remediation: Run it as an unprivileged user, so that a break-in does not start with root.
    detect:
      op: scope
      path: event/containers
      rule: { op: matches, path: event/user, value: '^(?:root|0)(?::|$)' }
    examples:
      terraform:
        template: |
          resource "aws_ecs_task_definition" "example" {
            container_definitions = jsonencode([{ name = "app", <?> }])
          }
        fail: 'user = "root"'
        pass: 'user = "1000"'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::ECS::TaskDefinition
              Properties:
                ContainerDefinitions: [{ Name: app, <?> }]
        fail: "User: '0:0'"
        pass: 'User: app'

  - id: aws-ecs-host-namespace
    title: ECS task shares its host's processes, memory or network
    resource_type: aws.ecs.task_definition
    severity: MEDIUM
    cwe: CWE-653
    remediation: Use the `awsvpc` network mode, and leave the PID and IPC modes unset or set to `task`.
    detect:
      op: or
      rules:
        - { op: is, path: event/pid_mode, value: host }
        - { op: is, path: event/ipc_mode, value: host }
        - { op: is, path: event/network_mode, value: host }
    examples:
      terraform:
        type: aws_ecs_task_definition
        fail: 'pid_mode = "host"'
        pass: 'network_mode = "awsvpc"'
      cloudformation: { type: AWS::ECS::TaskDefinition, fail: 'NetworkMode: host', pass: 'PidMode: task' }

  - id: aws-ecs-host-control-mount
    title: ECS task mounts its host's root or container socket
    resource_type: aws.ecs.task_definition
    severity: HIGH
    cwe: CWE-668
    remediation: Either one gives the task control of the host. Mount only the folder that it needs.
    detect: { op: matches, path: event/host_paths, value: '^/$|/(?:docker|containerd)\.sock$' }
    examples:
      terraform:
        template: |
          resource "aws_ecs_task_definition" "example" {
            volume { host_path = "<?>" }
          }
        fail: '/var/run/docker.sock'
        pass: '/srv/cache'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::ECS::TaskDefinition
              Properties:
                Volumes: [{ Host: { SourcePath: <?> } }]
        fail: '/'
        pass: '/srv/cache'

  - id: aws-ecs-efs-plain-transit
    title: ECS task mounts EFS without TLS
    resource_type: aws.ecs.task_definition
    severity: LOW
    cwe: CWE-319
    remediation: Set transit encryption to `ENABLED` on the volume.
    detect: { op: is, path: event/efs_transit_encryption, value: DISABLED }
    examples:
      terraform:
        template: |
          resource "aws_ecs_task_definition" "example" {
            volume {
              efs_volume_configuration { <?> }
            }
          }
        fail: 'file_system_id = "fs-0a1b"'
        pass: 'transit_encryption = "ENABLED"'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::ECS::TaskDefinition
              Properties:
                Volumes: [{ EFSVolumeConfiguration: { TransitEncryption: <?> } }]
        fail: DISABLED
        pass: ENABLED

  - id: aws-ecs-no-logs
    title: ECS container sends its output nowhere
    resource_type: aws.ecs.task_definition
    severity: INFO
    cwe: CWE-778
    remediation: Give the container a log configuration, so that its output outlives the task.
    detect:
      op: scope
      path: event/containers
      rule: { op: is, path: event/logging, value: false }
    examples:
      terraform:
        template: |
          resource "aws_ecs_task_definition" "example" {
            container_definitions = jsonencode([{ name = "app", <?> }])
          }
        fail: 'image = "app"'
        pass: 'logConfiguration = { logDriver = "awslogs" }'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::ECS::TaskDefinition
              Properties:
                ContainerDefinitions: [{ Name: app, <?> }]
        fail: 'Image: app'
        pass: 'LogConfiguration: { LogDriver: awslogs }'

  - id: aws-ecs-public-ip
    title: ECS service gives its tasks public addresses
    resource_type: aws.ecs.service
    severity: LOW
    cwe: CWE-668
    remediation: Run the tasks in private subnets behind a load balancer.
    detect: { op: is, path: event/public_ip, value: true }
    examples:
      terraform:
        type: aws_ecs_service
        fail: 'network_configuration { assign_public_ip = true }'
        pass: ''
      cloudformation:
        type: AWS::ECS::Service
        fail: 'NetworkConfiguration: { AwsvpcConfiguration: { AssignPublicIp: ENABLED } }'
        pass: '{}'
