import type { Fields, ResourceMapping } from '../model/mapping.js';
import { across, attached, each, fixed, isSet, joined, through } from '../model/sources.js';
import { accountDefault, isUnset } from '../model/conditional.js';

const CONFIG = 'DistributionConfig';
const ORIGIN: Fields = {
  name: ['origin_id', 'Id'],
  domain: ['domain_name', 'DomainName'],
  protocol_policy: ['custom_origin_config/origin_protocol_policy', 'CustomOriginConfig/OriginProtocolPolicy'],
  tls_versions: ['custom_origin_config/origin_ssl_protocols', 'CustomOriginConfig/OriginSSLProtocols'],
};
const METHOD_SETTINGS: Fields = {
  caching: ['caching_enabled', 'CachingEnabled', false],
  cache_encrypted: ['cache_data_encrypted', 'CacheDataEncrypted', false],
  data_trace: ['data_trace_enabled', 'DataTraceEnabled', false],
};

export const EDGE: ResourceMapping[] = [
  {
    type: 'aws.cloudfront.distribution',
    from: ['aws_cloudfront_distribution', 'AWS::CloudFront::Distribution'],
    companions: {
      aws_cloudwatch_log_delivery_source: 'resource_arn',
      'AWS::Logs::DeliverySource': 'ResourceArn',
    },
    fields: {
      viewer_protocol_policies: [
        across(joined('default_cache_behavior', 'ordered_cache_behavior'), 'viewer_protocol_policy'),
        across(joined(`${CONFIG}/DefaultCacheBehavior`, `${CONFIG}/CacheBehaviors`), 'ViewerProtocolPolicy'),
      ],
      default_certificate: [
        ['viewer_certificate/cloudfront_default_certificate', isUnset('viewer_certificate')],
        [`${CONFIG}/ViewerCertificate/CloudFrontDefaultCertificate`, isUnset(`${CONFIG}/ViewerCertificate`)],
        true,
      ],
      minimum_tls: [
        'viewer_certificate/minimum_protocol_version',
        `${CONFIG}/ViewerCertificate/MinimumProtocolVersion`,
        'TLSv1',
      ],
      web_acl: [isSet('web_acl_id'), isSet(`${CONFIG}/WebACLId`), false],
      access_logging: [
        [isSet('logging_config'), attached('aws_cloudwatch_log_delivery_source', fixed(true))],
        [isSet(`${CONFIG}/Logging`), attached('AWS::Logs::DeliverySource', fixed(true))],
        false,
      ],
      origins: [each('origin', ORIGIN), each(`${CONFIG}/Origins`, ORIGIN)],
    },
  },
  {
    type: 'aws.apigateway.method',
    from: ['aws_api_gateway_method', 'AWS::ApiGateway::Method'],
    fields: {
      route: ['http_method', 'HttpMethod'],
      authorization: ['authorization', 'AuthorizationType', 'NONE'],
      api_key_required: ['api_key_required', 'ApiKeyRequired', false],
      has_resource_policy: [
        through('rest_api_id', [isSet('policy'), accountDefault('aws_api_gateway_rest_api_policy')]),
        through('RestApiId', isSet('Policy')),
        false,
      ],
    },
  },
  {
    type: 'aws.apigateway.route',
    from: ['aws_apigatewayv2_route', 'AWS::ApiGatewayV2::Route'],
    fields: {
      route: ['route_key', 'RouteKey'],
      authorization: ['authorization_type', 'AuthorizationType', 'NONE'],
      api_key_required: ['api_key_required', 'ApiKeyRequired', false],
    },
  },
  {
    type: 'aws.apigateway.stage',
    from: [
      'aws_api_gateway_stage',
      'aws_apigatewayv2_stage',
      'AWS::ApiGateway::Stage',
      'AWS::ApiGatewayV2::Stage',
    ],
    fields: {
      access_logging: [isSet('access_log_settings'), isSet(['AccessLogSetting', 'AccessLogSettings']), false],
    },
  },
  {
    type: 'aws.apigateway.method_settings',
    from: [
      'aws_api_gateway_method_settings',
      'aws_apigatewayv2_stage',
      'AWS::ApiGateway::Stage',
      'AWS::ApiGatewayV2::Stage',
      'AWS::Serverless::Api',
    ],
    fields: {
      settings: [
        each(joined('settings', 'default_route_settings', 'route_settings'), METHOD_SETTINGS),
        each(joined('MethodSettings', 'DefaultRouteSettings'), METHOD_SETTINGS),
      ],
    },
  },
  {
    type: 'aws.apigateway.domain',
    from: ['aws_api_gateway_domain_name', 'AWS::ApiGateway::DomainName'],
    fields: { tls_policy: ['security_policy', 'SecurityPolicy'] },
  },
  {
    type: 'aws.appsync.api',
    from: ['aws_appsync_graphql_api', 'AWS::AppSync::GraphQLApi'],
    fields: { authentication: ['authentication_type', 'AuthenticationType'] },
  },
];
