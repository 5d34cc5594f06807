import { isWrittenOut } from '../model/plaintext.js';
import { admitsEveryone, isPresent } from '../model/derived.js';
import type { ResourceMapping, Source } from '../model/mapping.js';
import { across, converted, each, isOneOf, setting } from '../model/sources.js';
import { memberKinds } from './access.js';
import { fromTerraform } from './terraform-only.js';

const SECONDS_PER_DAY = 86_400;
const NETWORK = 'settings/ip_configuration';

function flag(name: string): Source {
  return setting('settings/database_flags', name, ['name', 'value']);
}

export const DATA: ResourceMapping[] = [
  {
    type: 'gcp.storage.bucket',
    from: ['google_storage_bucket'],
    fields: fromTerraform({
      uniform_access: [['uniform_bucket_level_access', 'bucket_policy_only'], false],
      versioning: ['versioning/enabled', false],
      soft_delete_seconds: ['soft_delete_policy/retention_duration_seconds', 7 * SECONDS_PER_DAY],
      cors: [each('cors', fromTerraform({ origins: ['origin'], methods: ['method'] }))],
    }),
  },
  {
    type: 'gcp.sql.instance',
    from: ['google_sql_database_instance'],
    fields: fromTerraform({
      version: ['database_version'],
      is_replica: [isPresent(['master_instance_name', 'clone']), false],
      public_ip: [`${NETWORK}/ipv4_enabled`, true],
      admits_everyone: [admitsEveryone(across(`${NETWORK}/authorized_networks`, 'value')), false],
      requires_tls: [
        [
          isOneOf(`${NETWORK}/ssl_mode`, 'ENCRYPTED_ONLY', 'TRUSTED_CLIENT_CERTIFICATE_REQUIRED'),
          `${NETWORK}/require_ssl`,
        ],
        false,
      ],
      connector_enforcement: ['settings/connector_enforcement', 'NOT_REQUIRED'],
      backups: ['settings/backup_configuration/enabled', false],
      password_in_template: [isWrittenOut('root_password')],
      local_infile: [flag('local_infile')],
      log_connections: [flag('log_connections'), 'off'],
      log_statement: [flag('log_statement')],
      log_min_duration_statement: [flag('log_min_duration_statement')],
      cross_db_ownership_chaining: [flag('cross db ownership chaining'), 'off'],
      contained_database_authentication: [flag('contained database authentication'), 'off'],
      external_scripts: [flag('external scripts enabled'), 'off'],
    }),
  },
  {
    type: 'gcp.sql.user',
    from: ['google_sql_user'],
    fields: fromTerraform({ password_in_template: [isWrittenOut('password')] }),
  },
  {
    type: 'gcp.alloydb.instance',
    from: ['google_alloydb_instance'],
    fields: fromTerraform({
      public_ip: ['network_config/enable_public_ip', false],
      admits_everyone: [
        admitsEveryone(across('network_config/authorized_external_networks', 'cidr_range')),
        false,
      ],
      requires_tls: [isOneOf('client_connection_config/ssl_config/ssl_mode', 'ENCRYPTED_ONLY'), true],
    }),
  },
  {
    type: 'gcp.redis.instance',
    from: ['google_redis_instance', 'google_redis_cluster'],
    fields: fromTerraform({
      requires_authentication: [['auth_enabled', isOneOf('authorization_mode', 'AUTH_MODE_IAM_AUTH')], false],
      requires_tls: [
        isOneOf(
          'transit_encryption_mode',
          'SERVER_AUTHENTICATION',
          'TRANSIT_ENCRYPTION_MODE_SERVER_AUTHENTICATION',
        ),
        false,
      ],
    }),
  },
  {
    type: 'gcp.kms.key',
    from: ['google_kms_crypto_key'],
    fields: fromTerraform({
      purpose: ['purpose', 'ENCRYPT_DECRYPT'],
      is_imported: ['import_only', false],
      rotation_days: [converted('rotation_period', (period) => parseFloat(period) / SECONDS_PER_DAY)],
    }),
  },
  {
    type: 'gcp.run.service',
    from: [
      'google_cloud_run_v2_service',
      'google_cloud_run_service',
      'google_cloudfunctions_function',
      'google_cloudfunctions2_function',
    ],
    fields: fromTerraform({
      skips_invoker_check: ['invoker_iam_disabled', false],
      http_security: ['https_trigger_security_level'],
      service_account: [
        memberKinds([
          'template/service_account',
          'template/spec/service_account_name',
          'service_account_email',
          'service_config/service_account_email',
        ]),
        'default service account',
      ],
    }),
  },
];
