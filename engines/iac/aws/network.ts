import type { Field, ResourceMapping, Source } from '../model/mapping.js';
import {
  across,
  allAttached,
  attached,
  each,
  fixed,
  isOneOf,
  isSet,
  joined,
  read,
  setting,
  through,
} from '../model/sources.js';
import { where } from '../model/conditional.js';
import { firewallRule } from './firewall.js';

const PORTS = { from: 'from_port', to: 'to_port' };
const groupRule = firewallRule({
  ...PORTS,
  protocol: 'protocol',
  cidrs: ['cidr_blocks', 'ipv6_cidr_blocks'],
});
const vpcRule = firewallRule({ ...PORTS, protocol: 'ip_protocol', cidrs: ['cidr_ipv4', 'cidr_ipv6'] });
const templateRule = firewallRule({
  protocol: 'IpProtocol',
  from: 'FromPort',
  to: 'ToPort',
  cidrs: ['CidrIp', 'CidrIpv6'],
});
const aclRule = firewallRule({
  ...PORTS,
  protocol: 'protocol',
  cidrs: ['cidr_block', 'ipv6_cidr_block'],
  action: ['action', 'rule_action'],
});
const templateAclRule = firewallRule({
  protocol: 'Protocol',
  from: 'PortRange/From',
  to: 'PortRange/To',
  cidrs: ['CidrBlock', 'Ipv6CidrBlock'],
  action: 'RuleAction',
});

function groupRules(direction: 'Ingress' | 'Egress'): Field {
  const word = direction.toLowerCase();
  return [
    joined(
      across(word, groupRule),
      allAttached('aws_security_group_rule', where('type', word, groupRule)),
      allAttached(`aws_vpc_security_group_${word}_rule`, vpcRule),
    ),
    joined(
      across(`SecurityGroup${direction}`, templateRule),
      allAttached(`AWS::EC2::SecurityGroup${direction}`, templateRule),
    ),
  ];
}

function balancerAttribute(name: string): Source {
  return setting('LoadBalancerAttributes', name, ['Key', 'Value']);
}

const NETWORKS: ResourceMapping[] = [
  {
    type: 'aws.ec2.security_group',
    from: ['aws_security_group', 'aws_default_security_group', 'AWS::EC2::SecurityGroup'],
    companions: {
      aws_security_group_rule: 'security_group_id',
      aws_vpc_security_group_ingress_rule: 'security_group_id',
      aws_vpc_security_group_egress_rule: 'security_group_id',
      'AWS::EC2::SecurityGroupIngress': ['GroupId', 'GroupName'],
      'AWS::EC2::SecurityGroupEgress': 'GroupId',
    },
    fields: {
      is_default: [
        (subject) => read(fixed(subject.declaration.type === 'aws_default_security_group'), subject),
        null,
        false,
      ],
      ingress: groupRules('Ingress'),
      egress: groupRules('Egress'),
    },
  },
  {
    type: 'aws.ec2.network_acl',
    from: ['aws_network_acl', 'aws_default_network_acl', 'AWS::EC2::NetworkAcl'],
    companions: { aws_network_acl_rule: 'network_acl_id', 'AWS::EC2::NetworkAclEntry': 'NetworkAclId' },
    fields: {
      ingress: [
        joined(
          across('ingress', aclRule),
          allAttached('aws_network_acl_rule', where(['egress', fixed(false)], 'false', aclRule)),
        ),
        allAttached('AWS::EC2::NetworkAclEntry', where(['Egress', fixed(false)], 'false', templateAclRule)),
      ],
    },
  },
  {
    type: 'aws.ec2.vpc',
    from: ['aws_vpc', 'AWS::EC2::VPC'],
    companions: { aws_flow_log: 'vpc_id', 'AWS::EC2::FlowLog': 'ResourceId' },
    fields: {
      flow_logs: [attached('aws_flow_log', fixed(true)), attached('AWS::EC2::FlowLog', fixed(true)), false],
    },
  },
  { type: 'aws.ec2.vpc', from: ['aws_default_vpc'], fields: { is_default: [null, null, true] } },
  {
    type: 'aws.ec2.subnet',
    from: ['aws_subnet', 'AWS::EC2::Subnet'],
    fields: { assigns_public_ip: ['map_public_ip_on_launch', 'MapPublicIpOnLaunch', false] },
  },
  {
    type: 'aws.ec2.transit_gateway',
    from: ['aws_ec2_transit_gateway', 'AWS::EC2::TransitGateway'],
    fields: { auto_accept: ['auto_accept_shared_attachments', 'AutoAcceptSharedAttachments', 'disable'] },
  },
  {
    type: 'aws.ec2.client_vpn_endpoint',
    from: ['aws_ec2_client_vpn_endpoint', 'AWS::EC2::ClientVpnEndpoint'],
    fields: { connection_logging: ['connection_log_options/enabled', 'ConnectionLogOptions/Enabled', false] },
  },
];

const BALANCERS: ResourceMapping[] = [
  {
    type: 'aws.elb.load_balancer',
    from: ['aws_lb', 'aws_alb', 'AWS::ElasticLoadBalancingV2::LoadBalancer'],
    fields: {
      kind: ['load_balancer_type', 'Type', 'application'],
      internal: ['internal', isOneOf('Scheme', 'internal'), false],
      access_logging: ['access_logs/enabled', balancerAttribute('access_logs.s3.enabled'), false],
      drops_invalid_headers: [
        'drop_invalid_header_fields',
        balancerAttribute('routing.http.drop_invalid_header_fields.enabled'),
        false,
      ],
      desync_mitigation: [
        'desync_mitigation_mode',
        balancerAttribute('routing.http.desync_mitigation_mode'),
        'defensive',
      ],
    },
  },
  {
    type: 'aws.elb.listener',
    from: ['aws_lb_listener', 'aws_alb_listener', 'AWS::ElasticLoadBalancingV2::Listener'],
    fields: {
      protocol: ['protocol', 'Protocol'],
      tls_policy: ['ssl_policy', 'SslPolicy', 'ELBSecurityPolicy-2016-08'],
      internal: [
        through('load_balancer_arn', 'internal'),
        through('LoadBalancerArn', isOneOf('Scheme', 'internal')),
        false,
      ],
      default_actions: [
        each('default_action', { type: ['type', null], redirect_protocol: ['redirect/protocol', null] }),
        each('DefaultActions', {
          type: [null, 'Type'],
          redirect_protocol: [null, 'RedirectConfig/Protocol'],
        }),
      ],
    },
  },
  {
    type: 'aws.elb.classic_load_balancer',
    from: ['aws_elb', 'AWS::ElasticLoadBalancing::LoadBalancer'],
    fields: {
      internal: ['internal', isOneOf('Scheme', 'internal'), false],
      access_logging: [['access_logs/enabled', isSet('access_logs')], 'AccessLoggingPolicy/Enabled', false],
      desync_mitigation: ['desync_mitigation_mode', null, 'defensive'],
      protocols: [across('listener', 'lb_protocol'), across('Listeners', 'Protocol')],
    },
  },
];

export const NETWORK = [...NETWORKS, ...BALANCERS];
