import type { ResourceMapping, Source } from '../model/mapping.js';
import { fixed, isSet, read, valueAt } from '../model/sources.js';
import { decoded, isWrittenOut } from '../model/plaintext.js';
import { policy } from './statements.js';

const CATALOG = 'data_catalog_encryption_settings';
const TEMPLATE_CATALOG = 'DataCatalogEncryptionSettings';

function emrSetting(configuration: string, name: string): Source {
  return (subject) => valueAt(read(decoded(configuration), subject), `EncryptionConfiguration/${name}`);
}

export const ANALYTICS: ResourceMapping[] = [
  {
    type: 'aws.athena.workgroup',
    from: ['aws_athena_workgroup', 'AWS::Athena::WorkGroup'],
    fields: {
      results_encrypted: [
        isSet('configuration/result_configuration/encryption_configuration'),
        isSet('WorkGroupConfiguration/ResultConfiguration/EncryptionConfiguration'),
        false,
      ],
      enforces_settings: [
        ['configuration/enforce_workgroup_configuration', fixed(true)],
        'WorkGroupConfiguration/EnforceWorkGroupConfiguration',
        false,
      ],
    },
  },
  {
    type: 'aws.athena.database',
    from: ['aws_athena_database'],
    fields: { results_encrypted: [isSet('encryption_configuration'), null, false] },
  },
  {
    type: 'aws.glue.catalog',
    from: ['aws_glue_data_catalog_encryption_settings', 'AWS::Glue::DataCatalogEncryptionSettings'],
    fields: {
      encryption: [
        `${CATALOG}/encryption_at_rest/catalog_encryption_mode`,
        `${TEMPLATE_CATALOG}/EncryptionAtRest/CatalogEncryptionMode`,
        'DISABLED',
      ],
      passwords_encrypted: [
        `${CATALOG}/connection_password_encryption/return_connection_password_encrypted`,
        `${TEMPLATE_CATALOG}/ConnectionPasswordEncryption/ReturnConnectionPasswordEncrypted`,
        false,
      ],
    },
  },
  {
    type: 'aws.glue.catalog_policy',
    from: ['aws_glue_resource_policy'],
    fields: { policy: [policy('policy'), null] },
  },
  {
    type: 'aws.glue.connection',
    from: ['aws_glue_connection', 'AWS::Glue::Connection'],
    fields: {
      jdbc_url: [
        'connection_properties/JDBC_CONNECTION_URL',
        'ConnectionInput/ConnectionProperties/JDBC_CONNECTION_URL',
      ],
      enforces_tls: [
        'connection_properties/JDBC_ENFORCE_SSL',
        'ConnectionInput/ConnectionProperties/JDBC_ENFORCE_SSL',
        false,
      ],
      password_written_out: [
        isWrittenOut('connection_properties/PASSWORD'),
        isWrittenOut('ConnectionInput/ConnectionProperties/PASSWORD'),
      ],
    },
  },
  {
    type: 'aws.emr.cluster',
    from: ['aws_emr_cluster', 'AWS::EMR::Cluster'],
    fields: {
      has_security_configuration: [isSet('security_configuration'), isSet('SecurityConfiguration'), false],
    },
  },
  {
    type: 'aws.emr.security_configuration',
    from: ['aws_emr_security_configuration', 'AWS::EMR::SecurityConfiguration'],
    fields: {
      encrypted: [
        emrSetting('configuration', 'EnableAtRestEncryption'),
        emrSetting('SecurityConfiguration', 'EnableAtRestEncryption'),
        false,
      ],
      transit_encryption: [
        emrSetting('configuration', 'EnableInTransitEncryption'),
        emrSetting('SecurityConfiguration', 'EnableInTransitEncryption'),
        false,
      ],
    },
  },
  {
    type: 'aws.emr.account_settings',
    from: ['aws_emr_block_public_access_configuration'],
    fields: { blocks_public_access: ['block_public_security_group_rules', null, true] },
  },
  {
    type: 'aws.sagemaker.notebook',
    from: ['aws_sagemaker_notebook_instance', 'AWS::SageMaker::NotebookInstance'],
    fields: {
      internet_access: ['direct_internet_access', 'DirectInternetAccess', 'Enabled'],
      root_access: ['root_access', 'RootAccess', 'Enabled'],
    },
  },
  {
    type: 'aws.sagemaker.domain',
    from: ['aws_sagemaker_domain', 'AWS::SageMaker::Domain'],
    fields: { network_access: ['app_network_access_type', 'AppNetworkAccessType', 'PublicInternetOnly'] },
  },
  {
    type: 'aws.mwaa.environment',
    from: ['aws_mwaa_environment', 'AWS::MWAA::Environment'],
    fields: { web_access: ['webserver_access_mode', 'WebserverAccessMode', 'PRIVATE_ONLY'] },
  },
];
