import { holdsCredential, isWrittenOut } from '../model/plaintext.js';
import { admitsEveryone, isPresent, negated } from '../model/derived.js';
import type { ResourceMapping, Source } from '../model/mapping.js';
import { across, fixed, joined } from '../model/sources.js';

/** A scale set keeps a machine's settings one level further in. */
function machine(path: string): Source {
  return [`properties/${path}`, `properties/virtualMachineProfile/${path}`];
}

const NODE_PUBLIC_IP = ['node_public_ip_enabled', 'enable_node_public_ip'];

export const COMPUTE: ResourceMapping[] = [
  {
    type: 'azure.compute.machine',
    from: [
      ...['', 'linux_', 'windows_'].flatMap((os) => [
        `azurerm_${os}virtual_machine`,
        `azurerm_${os}virtual_machine_scale_set`,
      ]),
      'Microsoft.Compute/virtualMachines',
      'Microsoft.Compute/virtualMachineScaleSets',
    ],
    fields: {
      ssh_password_login: [
        negated([
          'disable_password_authentication',
          'os_profile_linux_config/disable_password_authentication',
        ]),
        negated(machine('osProfile/linuxConfiguration/disablePasswordAuthentication')),
      ],
      password_in_template: [
        isWrittenOut(['admin_password', 'os_profile/admin_password']),
        isWrittenOut(machine('osProfile/adminPassword')),
      ],
      credential_in_custom_data: [
        holdsCredential(['custom_data', 'user_data', 'os_profile/custom_data']),
        holdsCredential([machine('osProfile/customData'), machine('userData')]),
      ],
      automatic_updates: [
        [
          'automatic_updates_enabled',
          'enable_automatic_updates',
          'os_profile_windows_config/enable_automatic_upgrades',
        ],
        machine('osProfile/windowsConfiguration/enableAutomaticUpdates'),
      ],
      patch_mode: ['patch_mode', machine('osProfile/windowsConfiguration/patchSettings/patchMode')],
      winrm_protocols: [
        across(['winrm_listener', 'os_profile_windows_config/winrm'], 'protocol'),
        across(machine('osProfile/windowsConfiguration/winRM/listeners'), 'protocol'),
      ],
      secure_boot: ['secure_boot_enabled', machine('securityProfile/uefiSettings/secureBootEnabled')],
    },
  },
  {
    type: 'azure.compute.disk',
    from: [
      'azurerm_managed_disk',
      'azurerm_snapshot',
      'Microsoft.Compute/disks',
      'Microsoft.Compute/snapshots',
    ],
    fields: {
      guest_encryption: [
        'encryption_settings/enabled',
        ['properties/encryptionSettingsCollection/enabled', 'properties/encryptionSettings/enabled'],
      ],
    },
  },
  {
    type: 'azure.aks.cluster',
    from: ['azurerm_kubernetes_cluster', 'Microsoft.ContainerService/managedClusters'],
    fields: {
      private: [
        ['private_cluster_enabled', 'private_link_enabled'],
        'properties/apiServerAccessProfile/enablePrivateCluster',
        false,
      ],
      api_admits_everyone: [
        admitsEveryone(['api_server_access_profile/authorized_ip_ranges', 'api_server_authorized_ip_ranges']),
        admitsEveryone([
          'properties/apiServerAccessProfile/authorizedIPRanges',
          'properties/apiServerAuthorizedIPRanges',
        ]),
        true,
      ],
      rbac: [
        ['role_based_access_control_enabled', 'role_based_access_control/enabled'],
        'properties/enableRBAC',
        true,
      ],
      network_policy: ['network_profile/network_policy', 'properties/networkProfile/networkPolicy', 'none'],
      local_accounts: [negated('local_account_disabled'), negated('properties/disableLocalAccounts'), true],
      log_collection: [
        ['addon_profile/oms_agent/enabled', isPresent('oms_agent')],
        [
          'properties/addonProfiles/omsagent/enabled',
          'properties/azureMonitorProfile/containerInsights/enabled',
        ],
        false,
      ],
      dashboard: [
        'addon_profile/kube_dashboard/enabled',
        'properties/addonProfiles/kubeDashboard/enabled',
        false,
      ],
      node_public_ips: [
        across('default_node_pool', NODE_PUBLIC_IP),
        across('properties/agentPoolProfiles', 'enableNodePublicIP'),
      ],
      password_in_template: [
        isWrittenOut('service_principal/client_secret'),
        isWrittenOut('properties/servicePrincipalProfile/secret'),
      ],
    },
  },
  {
    type: 'azure.aks.node_pool',
    from: ['azurerm_kubernetes_cluster_node_pool', 'Microsoft.ContainerService/managedClusters/agentPools'],
    fields: { node_public_ips: [joined(NODE_PUBLIC_IP), joined('properties/enableNodePublicIP')] },
  },
  {
    type: 'azure.container.registry',
    from: ['azurerm_container_registry', 'Microsoft.ContainerRegistry/registries'],
    fields: {
      admin_user: ['admin_enabled', 'properties/adminUserEnabled', false],
      anonymous_pull: ['anonymous_pull_enabled', 'properties/anonymousPullEnabled', false],
    },
  },
  {
    type: 'azure.container.group',
    from: ['azurerm_container_group', 'Microsoft.ContainerInstance/containerGroups'],
    fields: { address_type: [['ip_address_type', fixed('Public')], 'properties/ipAddress/type'] },
  },
  {
    type: 'azure.container.app',
    from: ['azurerm_container_app', 'Microsoft.App/containerApps'],
    fields: {
      external: ['ingress/external_enabled', 'properties/configuration/ingress/external', false],
      allows_http: [
        'ingress/allow_insecure_connections',
        'properties/configuration/ingress/allowInsecure',
        false,
      ],
    },
  },
  {
    type: 'azure.servicefabric.cluster',
    from: ['azurerm_service_fabric_cluster', 'Microsoft.ServiceFabric/clusters'],
    fields: {
      certificate: [
        isPresent(['certificate', 'certificate_common_names']),
        isPresent(['properties/certificate', 'properties/certificateCommonNames']),
        false,
      ],
    },
  },
];
