import { negated, tlsVersion, wherever } from '../model/derived.js';
import type { Field, ResourceMapping, Source } from '../model/mapping.js';
import { across, attached, isOneOf } from '../model/sources.js';
import { PUBLIC_NETWORK_ACCESS } from './spelling.js';

const SITES = ['Microsoft.Web/sites', 'Microsoft.Web/sites/slots'];
const APPS = [
  'app_service',
  'function_app',
  'linux_web_app',
  'windows_web_app',
  'linux_function_app',
  'windows_function_app',
];

/** ARM has these in the site, or in its `web` configuration resource. */
function siteSetting(terraform: string | string[], arm: string): [Source, Source] {
  const names = [terraform].flat();
  const separate = SITES.map((site) => attached(`${site}/config`, `properties/${arm}`));
  return [names.map((name) => `site_config/${name}`), wherever(`properties/siteConfig/${arm}`, ...separate)];
}

const [TERRAFORM_TLS, ARM_TLS] = siteSetting(['minimum_tls_version', 'min_tls_version'], 'minTlsVersion');

const LOCAL_KEYS: Field = [
  ['local_auth_enabled', 'local_authentication_enabled'],
  negated('properties/disableLocalAuth'),
  true,
];

export const SERVICES: ResourceMapping[] = [
  {
    type: 'azure.appservice.site',
    from: [
      ...APPS.flatMap((app) => [`azurerm_${app}`, `azurerm_${app}_slot`]),
      'azurerm_function_app_flex_consumption',
      'azurerm_logic_app_standard',
      ...SITES,
    ],
    companions: { 'Microsoft.Web/sites/config': 'parent', 'Microsoft.Web/sites/slots/config': 'parent' },
    fields: {
      https_only: ['https_only', 'properties/httpsOnly', false],
      minimum_tls: [tlsVersion(TERRAFORM_TLS), tlsVersion(ARM_TLS), 1.2],
      ftp: siteSetting('ftps_state', 'ftpsState'),
      remote_debugging: siteSetting('remote_debugging_enabled', 'remoteDebuggingEnabled'),
      cors_origins: siteSetting('cors/allowed_origins', 'cors/allowedOrigins'),
    },
  },
  {
    type: 'azure.messaging.namespace',
    from: [
      'azurerm_servicebus_namespace',
      'azurerm_eventhub_namespace',
      'Microsoft.ServiceBus/namespaces',
      'Microsoft.EventHub/namespaces',
    ],
    fields: {
      minimum_tls: [tlsVersion('minimum_tls_version'), tlsVersion('properties/minimumTlsVersion'), 1.2],
      local_keys: LOCAL_KEYS,
    },
  },
  {
    type: 'azure.messaging.namespace_rule',
    from: [
      'azurerm_servicebus_namespace_authorization_rule',
      'azurerm_eventhub_namespace_authorization_rule',
      'Microsoft.ServiceBus/namespaces/authorizationRules',
      'Microsoft.EventHub/namespaces/authorizationRules',
    ],
    fields: { name: ['name', 'name'], manages: ['manage', isOneOf('properties/rights', 'Manage'), false] },
  },
  {
    type: 'azure.cognitive.account',
    from: ['azurerm_cognitive_account', 'Microsoft.CognitiveServices/accounts'],
    fields: {
      public_network_access: PUBLIC_NETWORK_ACCESS,
      network_default_action: [
        'network_acls/default_action',
        'properties/networkAcls/defaultAction',
        'Allow',
      ],
      local_keys: LOCAL_KEYS,
    },
  },
  {
    type: 'azure.search.service',
    from: ['azurerm_search_service', 'Microsoft.Search/searchServices'],
    fields: {
      public_network_access: PUBLIC_NETWORK_ACCESS,
      ip_rules: ['allowed_ips', across('properties/networkRuleSet/ipRules', 'value')],
      local_keys: LOCAL_KEYS,
    },
  },
  {
    type: 'azure.datafactory.factory',
    from: ['azurerm_data_factory', 'Microsoft.DataFactory/factories'],
    fields: { public_network_access: PUBLIC_NETWORK_ACCESS },
  },
  {
    type: 'azure.databricks.workspace',
    from: ['azurerm_databricks_workspace', 'Microsoft.Databricks/workspaces'],
    fields: {
      node_public_ips: [
        negated('custom_parameters/no_public_ip'),
        negated('properties/parameters/enableNoPublicIp/value'),
      ],
    },
  },
  {
    type: 'azure.automation.variable',
    from: [
      ...['string', 'object'].map((kind) => `azurerm_automation_variable_${kind}`),
      'Microsoft.Automation/automationAccounts/variables',
    ],
    fields: { name: ['name', 'name'], encrypted: ['encrypted', 'properties/isEncrypted', false] },
  },
  {
    type: 'azure.backup.vault',
    from: [
      'azurerm_recovery_services_vault',
      'azurerm_data_protection_backup_vault',
      'Microsoft.RecoveryServices/vaults',
      'Microsoft.DataProtection/backupVaults',
    ],
    fields: {
      soft_delete: [
        ['soft_delete_enabled', isOneOf('soft_delete', 'On', 'AlwaysOn')],
        isOneOf(
          ['softDeleteState', 'state'].map((key) => `properties/securitySettings/softDeleteSettings/${key}`),
          'Enabled',
          'On',
          'AlwaysOn',
        ),
        true,
      ],
    },
  },
];
