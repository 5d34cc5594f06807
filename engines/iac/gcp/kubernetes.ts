import { where } from '../model/conditional.js';
import { admitsEveryone, isPresent, negated } from '../model/derived.js';
import type { ResourceMapping, Source } from '../model/mapping.js';
import { across, fixed, isOneOf, joined, read, record } from '../model/sources.js';
import { memberKinds } from './access.js';
import { fromTerraform } from './terraform-only.js';

const NODE_POOL = record(
  fromTerraform({
    name: ['name'],
    service_account: [memberKinds('node_config/service_account'), 'default service account'],
    metadata_mode: [
      ['node_config/workload_metadata_config/mode', 'node_config/workload_metadata_config/node_metadata'],
    ],
    legacy_metadata: [negated('node_config/metadata/disable-legacy-endpoints'), false],
    kubelet_readonly_port: [
      isOneOf('node_config/kubelet_config/insecure_kubelet_readonly_port_enabled', 'true'),
      false,
    ],
    auto_upgrade: ['management/auto_upgrade', true],
  }),
);

/** A cluster's own node settings make a pool, unless that is removed, replaced or left to Autopilot. */
const defaultPool: Source = (subject) => {
  if (read('node_pool', subject)) return undefined;
  const isOff = (flag: string, source: Source): Source => where([flag, fixed(false)], 'false', source);
  return read(isOff('remove_default_node_pool', isOff('enable_autopilot', NODE_POOL)), subject);
};

/** An empty block of authorized networks admits nobody. */
const admitsEveryoneToApi: Source = [
  admitsEveryone(across('master_authorized_networks_config/cidr_blocks', 'cidr_block')),
  negated(isPresent('master_authorized_networks_config')),
];

export const KUBERNETES: ResourceMapping[] = [
  {
    type: 'gcp.gke.cluster',
    from: ['google_container_cluster'],
    fields: fromTerraform({
      autopilot: ['enable_autopilot', false],
      private_endpoint: ['private_cluster_config/enable_private_endpoint', false],
      ip_endpoints: ['control_plane_endpoints_config/ip_endpoints_config/enabled', true],
      api_admits_everyone: [admitsEveryoneToApi, true],
      private_nodes: ['private_cluster_config/enable_private_nodes', false],
      legacy_abac: ['enable_legacy_abac', false],
      basic_authentication: [isPresent('master_auth/username'), false],
      client_certificate: ['master_auth/client_certificate_config/issue_client_certificate', false],
      shielded_nodes: ['enable_shielded_nodes', true],
      workload_identity: [isPresent('workload_identity_config'), false],
      network_policy: ['network_policy/enabled', false],
      datapath: ['datapath_provider', 'LEGACY_DATAPATH'],
      logging_service: ['logging_service'],
      dashboard: [negated('addons_config/kubernetes_dashboard/disabled'), false],
      alpha_features: ['enable_kubernetes_alpha', false],
      node_pools: [joined(defaultPool, across('node_pool', NODE_POOL))],
    }),
  },
  {
    type: 'gcp.gke.node_pool',
    from: ['google_container_node_pool'],
    fields: fromTerraform({ node_pools: [joined(NODE_POOL)] }),
  },
];
