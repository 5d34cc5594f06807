rules:
  - id: aws-security-group-open-to-all
    title: Security group opens every port to the internet
    resource_type: aws.ec2.security_group
    severity: CRITICAL
    cwe: CWE-284
    remediation: >-
      Open only the ports that the service needs, and only to the addresses or security groups that need
      them.
    detect:
      op: scope
      path: event/ingress
      rule:
        op: and
        rules:
          - { op: is, path: event/reaches, value: every port }
          - { op: is, path: event/is_public, value: true }
    examples:
      terraform:
        template: |
          resource "aws_security_group" "example" {
            ingress { <?> }
          }
        fail:
          - |
            protocol    = "-1"
            from_port   = 0
            to_port     = 0
            cidr_blocks = ["0.0.0.0/0"]
          - |
            protocol    = "tcp"
            from_port   = 0
            to_port     = 65535
            cidr_blocks = ["0.0.0.0/0"]
        pass: |
          protocol    = "-1"
          from_port   = 0
          to_port     = 0
          cidr_blocks = ["10.0.0.0/8"]
      cloudformation:
        type: AWS::EC2::SecurityGroup
        fail: "SecurityGroupIngress: [{ IpProtocol: -1, CidrIpv6: '::/0' }]"
        pass: 'SecurityGroupIngress: [{ IpProtocol: icmp, FromPort: -1, ToPort: -1, CidrIp: 0.0.0.0/0 }]'

  - id: aws-security-group-open-administration
    title: Security group opens SSH, RDP or another administration port to the internet
    resource_type: aws.ec2.security_group
    severity: HIGH
    cwe: CWE-284
    remediation: >-
      Limit the rule to your own address ranges, or close the port and connect through Session Manager or an
      EC2 Instance Connect endpoint.
    detect:
      op: scope
      path: event/ingress
      rule:
        op: and
        rules:
          - { op: is, path: event/reaches, value: administration }
          - { op: is, path: event/is_public, value: true }
    examples:
      terraform:
        template: |
          resource "aws_security_group" "example" {
            ingress { <?> }
          }
        fail:
          - |
            protocol    = "tcp"
            from_port   = 22
            to_port     = 22
            cidr_blocks = ["0.0.0.0/0"]
          - |
            protocol    = "6"
            from_port   = 3000
            to_port     = 4000
            cidr_blocks = ["0.0.0.0/0"]
        pass:
          - |
            protocol    = "tcp"
            from_port   = 22
            to_port     = 22
            cidr_blocks = ["203.0.113.0/24"]
          - |
            protocol    = "tcp"
            from_port   = 443
            to_port     = 443
            cidr_blocks = ["0.0.0.0/0"]
      cloudformation:
        type: AWS::EC2::SecurityGroup
        fail: 'SecurityGroupIngress: [{ IpProtocol: tcp, FromPort: 3389, ToPort: 3389, CidrIp: 0.0.0.0/0 }]'
        pass: 'SecurityGroupIngress: [{ IpProtocol: tcp, FromPort: 22, ToPort: 22, SourceSecurityGroupId: sg-0a1b }]'

  - id: aws-security-group-open-data-store
    title: Security group opens a database, cache or broker port to the internet
    resource_type: aws.ec2.security_group
    severity: HIGH
    cwe: CWE-284
    remediation: Allow the security group of the application in place of an address range.
    detect:
      op: scope
      path: event/ingress
      rule:
        op: and
        rules:
          - { op: is, path: event/reaches, value: data store }
          - { op: is, path: event/is_public, value: true }
    examples:
      terraform:
        template: |
          resource "aws_vpc_security_group_ingress_rule" "example" {
            ip_protocol = "tcp"
            from_port   = 5432
            to_port     = 5432
            cidr_ipv4   = "<?>"
          }
        fail: '0.0.0.0/0'
        pass: '10.1.0.0/16'
      cloudformation:
        type: AWS::EC2::SecurityGroup
        fail: 'SecurityGroupIngress: [{ IpProtocol: tcp, FromPort: 6379, ToPort: 6379, CidrIp: 0.0.0.0/0 }]'
        pass: 'SecurityGroupIngress: [{ IpProtocol: tcp, FromPort: 6379, ToPort: 6379, CidrIp: 10.0.0.0/16 }]'

  - id: aws-security-group-open-port
    title: Security group opens an unusual port to the internet
    resource_type: aws.ec2.security_group
    severity: LOW
    cwe: CWE-284
    remediation: >-
      If the port is not meant for the public, limit the rule to the addresses or security groups that need
      it.
    detect:
      op: scope
      path: event/ingress
      rule:
        op: and
        rules:
          - { op: is, path: event/reaches, value: other }
          - { op: is, path: event/is_public, value: true }
    examples:
      terraform:
        template: |
          resource "aws_security_group" "example" {
            ingress { <?> }
          }
        fail: |
          protocol    = "tcp"
          from_port   = 9090
          to_port     = 9090
          cidr_blocks = ["0.0.0.0/0"]
        pass:
          - |
            protocol    = "tcp"
            from_port   = 80
            to_port     = 80
            cidr_blocks = ["0.0.0.0/0"]
          - |
            protocol    = "udp"
            from_port   = 51820
            to_port     = 51820
            cidr_blocks = ["0.0.0.0/0"]
      cloudformation:
        type: AWS::EC2::SecurityGroup
        fail: 'SecurityGroupIngress: [{ IpProtocol: tcp, FromPort: 8000, ToPort: 8010, CidrIp: 0.0.0.0/0 }]'
        pass: 'SecurityGroupIngress: [{ IpProtocol: tcp, FromPort: 443, ToPort: 443, CidrIp: 0.0.0.0/0 }]'

  - id: aws-security-group-open-egress
    title: Security group lets traffic out to any address
    resource_type: aws.ec2.security_group
    severity: INFO
    cwe: CWE-284
    remediation: >-
      This is how AWS creates every group. Around sensitive data, limit the destinations, so that an
      intruder cannot send it anywhere.
    detect: { op: is, path: event/egress/is_public, value: true }
    examples:
      terraform:
        template: |
          resource "aws_security_group_rule" "example" {
            type        = "egress"
            protocol    = "-1"
            cidr_blocks = ["<?>"]
          }
        fail: '0.0.0.0/0'
        pass: '10.0.0.0/8'
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::EC2::SecurityGroup
              Properties:
                SecurityGroupEgress: [{ IpProtocol: -1, CidrIp: <?> }]
        fail: '0.0.0.0/0'
        pass: '127.0.0.1/32'

  - id: aws-default-security-group-in-use
    title: Default security group admits traffic
    resource_type: aws.ec2.security_group
    severity: LOW
    cwe: CWE-284
    remediation: >-
      Whatever is launched without a group lands in this one. Leave it with no rules, and give each workload
      its own.
    detect:
      op: and
      rules:
        - { op: is, path: event/is_default, value: true }
        - { op: is, path: event/ingress/is_public, value: false }
    examples:
      terraform:
        type: aws_default_security_group
        fail: |
          ingress {
            protocol = "-1"
            self     = true
          }
        pass: ''

  - id: aws-network-acl-open-administration
    title: Network ACL singles out an administration port for the whole internet
    resource_type: aws.ec2.network_acl
    severity: LOW
    cwe: CWE-284
    remediation: >-
      Limit the entry to your own address ranges, so that a mistake in a security group does not expose the
      port.
    detect:
      op: scope
      path: event/ingress
      rule:
        op: and
        rules:
          - { op: is, path: event/action, value: allow, case sensitive: false }
          - { op: is, path: event/reaches, value: administration }
          - { op: is lower than, path: event/to_port, value: 32768 }
          - { op: is, path: event/is_public, value: true }
    examples:
      terraform:
        template: |
          resource "aws_network_acl_rule" "example" {
            rule_action = "<?>"
            protocol    = "tcp"
            from_port   = 22
            to_port     = 22
            cidr_block  = "0.0.0.0/0"
          }
        fail: allow
        pass: deny
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::EC2::NetworkAclEntry
              Properties:
                RuleAction: allow
                Protocol: 6
                CidrBlock: 0.0.0.0/0
                PortRange: <?>
        fail: '{ From: 3389, To: 3389 }'
        pass: '{ From: 1024, To: 65535 }'

  - id: aws-network-acl-allows-all
    title: Network ACL admits every port
    resource_type: aws.ec2.network_acl
    severity: INFO
    cwe: CWE-284
    remediation: >-
      It filters nothing, so security groups are the only barrier. List the ports that the subnet serves if
      you want a second one.
    once: true
    detect:
      op: scope
      path: event/ingress
      rule:
        op: and
        rules:
          - { op: is, path: event/action, value: allow, case sensitive: false }
          - { op: is, path: event/reaches, value: every port }
    examples:
      terraform:
        template: |
          resource "aws_network_acl" "example" {
            ingress {
              action     = "allow"
              protocol   = "<?>"
              cidr_block = "0.0.0.0/0"
            }
          }
        fail: '-1'
        pass: icmp
      cloudformation:
        template: |
          Resources:
            Example:
              Type: AWS::EC2::NetworkAclEntry
              Properties:
                { RuleAction: allow, Protocol: -1, CidrBlock: 0.0.0.0/0, Egress: <?> }
        fail: 'false'
        pass: 'true'

  - id: aws-vpc-no-flow-logs
    title: VPC records no flow logs
    resource_type: aws.ec2.vpc
    severity: INFO
    cwe: CWE-778
    remediation: >-
      Add a flow log for the VPC. Without one, nobody can tell afterwards which hosts an intruder reached.
    detect: { op: is, path: event/flow_logs, value: false }
    examples:
      terraform:
        template: |
          resource "aws_vpc" "main" {}
          <?>
        fail: ''
        pass: 'resource "aws_flow_log" "main" { vpc_id = aws_vpc.main.id }'
      cloudformation:
        template: |
          Resources:
            Main: { Type: AWS::EC2::VPC }
            <?>
        fail: ''
        pass: 'Log: { Type: AWS::EC2::FlowLog, Properties: { ResourceId: !Ref Main } }'

  - id: aws-default-vpc-in-use
    title: Default VPC is in use
    resource_type: aws.ec2.vpc
    severity: LOW
    cwe: CWE-1188
    remediation: All of its subnets are public. Create a VPC with private subnets for the workloads.
    detect: { op: is, path: event/is_default, value: true }
    examples:
      terraform:
        template: |
          resource "<?>" "main" {}
        fail: aws_default_vpc
        pass: aws_vpc

  - id: aws-subnet-assigns-public-ips
    title: Subnet gives every instance a public address
    resource_type: aws.ec2.subnet
    severity: INFO
    cwe: CWE-668
    remediation: >-
      Turn the setting off, and give a public address only to what needs one. Load balancers and NAT
      gateways do not depend on it.
    detect: { op: is, path: event/assigns_public_ip, value: true }
    examples:
      terraform: { type: aws_subnet, fail: 'map_public_ip_on_launch = true', pass: '' }
      cloudformation: { type: AWS::EC2::Subnet, fail: 'MapPublicIpOnLaunch: true', pass: '{}' }

  - id: aws-transit-gateway-auto-accept
    title: Transit gateway accepts attachments without approval
    resource_type: aws.ec2.transit_gateway
    severity: LOW
    cwe: CWE-284
    remediation: Any account that it is shared with can join the network. Turn automatic acceptance off.
    detect: { op: is, path: event/auto_accept, value: enable }
    examples:
      terraform:
        type: aws_ec2_transit_gateway
        fail: 'auto_accept_shared_attachments = "enable"'
        pass: ''
      cloudformation:
        type: AWS::EC2::TransitGateway
        fail: 'AutoAcceptSharedAttachments: enable'
        pass: '{}'

  - id: aws-client-vpn-no-logs
    title: Client VPN endpoint does not log connections
    resource_type: aws.ec2.client_vpn_endpoint
    severity: LOW
    cwe: CWE-778
    remediation: Turn connection logging on, so that there is a record of who entered the network.
    detect: { op: is, path: event/connection_logging, value: false }
    examples:
      terraform:
        type: aws_ec2_client_vpn_endpoint
        fail: ['', 'connection_log_options { enabled = false }']
        pass: 'connection_log_options { enabled = true }'
      cloudformation:
        type: AWS::EC2::ClientVpnEndpoint
        fail: ['{}', 'ConnectionLogOptions: { Enabled: false }']
        pass: 'ConnectionLogOptions: { Enabled: true }'
