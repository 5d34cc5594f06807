import { admitsEveryone, isPresent, tlsVersion, wherever } from '../model/derived.js';
import type { Fields, ResourceMapping, Source } from '../model/mapping.js';
import { across, allAttached, attached, fixed, read, record, scalar, textOf } from '../model/sources.js';
import { isEnabled, partsOf, PUBLIC_NETWORK_ACCESS } from './spelling.js';

const NETWORK_RULES = 'azurerm_storage_account_network_rules';
const CONTAINER = 'azurerm_storage_container';
const BLOB_SERVICE = 'Microsoft.Storage/storageAccounts/blobServices';
const CONTAINER_FIELDS: Fields = {
  name: ['name', 'name'],
  anonymous_access: ['container_access_type', 'properties/publicAccess', 'None'],
};
const TERRAFORM_ANONYMOUS = ['allow_nested_items_to_be_public', 'allow_blob_public_access'];
const ARM_ANONYMOUS = 'properties/allowBlobPublicAccess';

/** Older versions of the API leave HTTP on. */
const httpsByDefault: Source = (subject) => {
  const version = textOf(read('apiVersion', subject));
  return version === undefined ? undefined : read(fixed(version >= '2019-04-01'), subject);
};

/** A container that asks to be public is taken at its word when its account is declared somewhere else. */
function unlessElsewhere(source: Source): Source {
  return (subject) => (subject.body.kind === 'unknown' ? scalar(true, subject.at) : read(source, subject));
}

export const STORAGE: ResourceMapping[] = [
  {
    type: 'azure.storage.account',
    from: ['azurerm_storage_account', 'Microsoft.Storage/storageAccounts'],
    name: 'name',
    companions: partsOf(
      {
        [NETWORK_RULES]: ['storage_account_id', 'storage_account_name'],
        [CONTAINER]: ['storage_account_id', 'storage_account_name'],
      },
      BLOB_SERVICE,
      `${BLOB_SERVICE}/containers`,
    ),
    fields: {
      https_only: [
        ['https_traffic_only_enabled', 'enable_https_traffic_only'],
        ['properties/supportsHttpsTrafficOnly', httpsByDefault],
        true,
      ],
      minimum_tls: [tlsVersion('min_tls_version'), tlsVersion('properties/minimumTlsVersion'), 1.2],
      // No default: it changed between versions of both the provider and the API.
      allows_anonymous_access: [TERRAFORM_ANONYMOUS, ARM_ANONYMOUS],
      honours_container_access: [unlessElsewhere(TERRAFORM_ANONYMOUS), unlessElsewhere(ARM_ANONYMOUS), true],
      containers: [
        allAttached(CONTAINER, record(CONTAINER_FIELDS)),
        allAttached(`${BLOB_SERVICE}/containers`, record(CONTAINER_FIELDS)),
      ],
      allows_shared_key: ['shared_access_key_enabled', 'properties/allowSharedKeyAccess', true],
      allows_cross_tenant_replication: [
        'cross_tenant_replication_enabled',
        'properties/allowCrossTenantReplication',
        false,
      ],
      public_network_access: PUBLIC_NETWORK_ACCESS,
      network_default_action: [
        wherever('network_rules/default_action', attached(NETWORK_RULES, 'default_action')),
        'properties/networkAcls/defaultAction',
        'Allow',
      ],
      ip_rules_admit_everyone: [
        admitsEveryone(wherever('network_rules/ip_rules', attached(NETWORK_RULES, 'ip_rules'))),
        admitsEveryone(across('properties/networkAcls/ipRules', 'value')),
        false,
      ],
      cors_origins: [
        across('blob_properties/cors_rule', 'allowed_origins'),
        allAttached(BLOB_SERVICE, across('properties/cors/corsRules', 'allowedOrigins')),
      ],
    },
  },
  {
    type: 'azure.storage.data_lake_store',
    from: ['azurerm_data_lake_store', 'Microsoft.DataLakeStore/accounts'],
    fields: { encrypted: [isEnabled('encryption_state'), isEnabled('properties/encryptionState'), true] },
  },
  {
    type: 'azure.keyvault.vault',
    from: ['azurerm_key_vault', 'Microsoft.KeyVault/vaults'],
    fields: {
      purge_protection: ['purge_protection_enabled', 'properties/enablePurgeProtection', false],
      public_network_access: PUBLIC_NETWORK_ACCESS,
      network_default_action: [
        'network_acls/default_action',
        'properties/networkAcls/defaultAction',
        'Allow',
      ],
      ip_rules_admit_everyone: [
        admitsEveryone('network_acls/ip_rules'),
        admitsEveryone(across('properties/networkAcls/ipRules', 'value')),
        false,
      ],
    },
  },
  {
    type: 'azure.keyvault.key',
    from: ['azurerm_key_vault_key', 'Microsoft.KeyVault/vaults/keys'],
    fields: {
      expires: [isPresent('expiration_date'), isPresent('properties/attributes/exp'), false],
      rotates: [isPresent('rotation_policy'), isPresent('properties/rotationPolicy'), false],
    },
  },
  {
    type: 'azure.keyvault.secret',
    from: ['azurerm_key_vault_secret', 'Microsoft.KeyVault/vaults/secrets'],
    fields: { expires: [isPresent('expiration_date'), isPresent('properties/attributes/exp'), false] },
  },
];
