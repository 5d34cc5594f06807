import { holdsCredential, isWrittenOut } from '../model/plaintext.js';
import { admitsEveryone, isPresent, negated, tlsVersion } from '../model/derived.js';
import type { ResourceMapping, Source } from '../model/mapping.js';
import { across, fixed, isOneOf, joined, read, record, setting } from '../model/sources.js';
import { memberKinds } from './access.js';
import { hasPublicSource, reaches } from './firewall.js';
import { fromTerraform } from './terraform-only.js';

/** A project's metadata may also be set one item at a time. */
function metadata(key: string): Source {
  const item = setting(({ body }) => body, key, ['key', 'value']);
  return (subject) => read(subject.declaration.type.endsWith('_item') ? item : `metadata/${key}`, subject);
}

function metadataFlag(key: string): Source {
  return isOneOf(metadata(key), 'true', 'yes', 'y', '1');
}

const METADATA = fromTerraform({
  serial_port: [metadataFlag('serial-port-enable'), false],
  os_login: [metadataFlag('enable-oslogin')],
});

const POLICY_RULES = ['firewall_policy', 'network_firewall_policy', 'region_network_firewall_policy'];

export const COMPUTE: ResourceMapping[] = [
  {
    type: 'gcp.compute.instance',
    from: [
      'google_compute_instance',
      'google_compute_instance_template',
      'google_compute_region_instance_template',
    ],
    fields: {
      ...METADATA,
      ...fromTerraform({
        public_addresses: [across('network_interface', isPresent(['access_config', 'ipv6_access_config']))],
        ip_forwarding: ['can_ip_forward', false],
        // Without the block, Terraform attaches no account at all.
        service_account: [
          across('service_account', [memberKinds('email'), fixed('default service account')]),
        ],
        scopes: ['service_account/scopes'],
        blocks_project_keys: [metadataFlag('block-project-ssh-keys'), false],
        vtpm: ['shielded_instance_config/enable_vtpm', true],
        integrity_monitoring: ['shielded_instance_config/enable_integrity_monitoring', true],
        key_in_template: [
          joined(
            across('boot_disk', isWrittenOut('disk_encryption_key_raw')),
            across('attached_disk', isWrittenOut('disk_encryption_key_raw')),
          ),
        ],
        credential_in_startup_script: [
          holdsCredential(['metadata_startup_script', 'metadata/startup-script', 'metadata/user-data']),
        ],
      }),
    },
  },
  {
    type: 'gcp.compute.project_metadata',
    from: ['google_compute_project_metadata', 'google_compute_project_metadata_item'],
    fields: METADATA,
  },
  {
    type: 'gcp.compute.disk',
    from: ['google_compute_disk', 'google_compute_region_disk', 'google_compute_snapshot'],
    fields: fromTerraform({
      key_in_template: [
        joined(isWrittenOut(['disk_encryption_key/raw_key', 'snapshot_encryption_key/raw_key'])),
      ],
    }),
  },
  {
    type: 'gcp.compute.firewall',
    from: ['google_compute_firewall'],
    fields: fromTerraform({
      direction: ['direction', 'INGRESS'],
      disabled: ['disabled', false],
      allows: [isPresent('allow'), false],
      reaches: [reaches('allow')],
      is_public: [hasPublicSource],
      leads_anywhere: [admitsEveryone('destination_ranges'), true],
    }),
  },
  {
    type: 'gcp.compute.firewall',
    from: POLICY_RULES.map((policy) => `google_compute_${policy}_rule`),
    fields: fromTerraform({
      direction: ['direction'],
      disabled: ['disabled', false],
      allows: [isOneOf('action', 'allow')],
      reaches: [reaches('match/layer4_configs')],
      is_public: [admitsEveryone('match/src_ip_ranges'), false],
      leads_anywhere: [admitsEveryone('match/dest_ip_ranges'), false],
    }),
  },
  {
    type: 'gcp.compute.subnetwork',
    from: ['google_compute_subnetwork'],
    fields: fromTerraform({
      purpose: ['purpose', 'PRIVATE'],
      flow_logs: [['enable_flow_logs', isPresent('log_config')], false],
    }),
  },
  {
    type: 'gcp.compute.ssl_policy',
    from: ['google_compute_ssl_policy', 'google_compute_region_ssl_policy'],
    fields: fromTerraform({
      minimum_tls: [tlsVersion('min_tls_version'), 1],
      profile: ['profile', 'COMPATIBLE'],
      ciphers: ['custom_features'],
    }),
  },
  {
    type: 'gcp.compute.tls_proxy',
    from: [
      'google_compute_target_https_proxy',
      'google_compute_region_target_https_proxy',
      'google_compute_target_ssl_proxy',
    ],
    fields: fromTerraform({ has_ssl_policy: [isPresent('ssl_policy'), false] }),
  },
  {
    type: 'gcp.compute.security_policy',
    from: ['google_compute_security_policy'],
    fields: fromTerraform({
      rules: [
        across(
          'rule',
          record(fromTerraform({ name: ['priority'], action: ['action'], preview: ['preview', false] })),
        ),
      ],
    }),
  },
  {
    type: 'gcp.compute.vpn_tunnel',
    from: ['google_compute_vpn_tunnel'],
    fields: fromTerraform({
      ike_version: ['ike_version', 2],
      password_in_template: [isWrittenOut('shared_secret')],
    }),
  },
  {
    type: 'gcp.dns.zone',
    from: ['google_dns_managed_zone'],
    fields: fromTerraform({
      visibility: ['visibility', 'public'],
      dnssec: ['dnssec_config/state', 'off'],
      algorithms: [across('dnssec_config/default_key_specs', 'algorithm')],
    }),
  },
  {
    type: 'gcp.notebooks.instance',
    from: ['google_notebooks_instance', 'google_workbench_instance'],
    fields: fromTerraform({ public_ip: [negated(['no_public_ip', 'gce_setup/disable_public_ip']), true] }),
  },
  {
    type: 'gcp.dataflow.job',
    from: ['google_dataflow_job', 'google_dataflow_flex_template_job'],
    fields: fromTerraform({ public_ip: [negated(isOneOf('ip_configuration', 'WORKER_IP_PRIVATE')), true] }),
  },
  {
    type: 'gcp.dataproc.cluster',
    from: ['google_dataproc_cluster'],
    // No default: it depends on the image version.
    fields: fromTerraform({ public_ip: [negated('cluster_config/gce_cluster_config/internal_ip_only')] }),
  },
];
