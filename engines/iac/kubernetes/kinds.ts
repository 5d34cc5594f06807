const RBAC = /^rbac\.authorization\.k8s\.io\/|^authorization\.openshift\.io\//;
const CORE = /^v1$/;
const NETWORKING = /^(?:networking\.k8s\.io|extensions)\//;

/** The resource type of each kind. Other products reuse the names of kinds, so the API version must fit too. */
export const CHECKED_KINDS = new Map<string, { type: string; apiVersion: RegExp }>([
  ['Role', { type: 'kubernetes.role', apiVersion: RBAC }],
  ['ClusterRole', { type: 'kubernetes.role', apiVersion: RBAC }],
  ['RoleBinding', { type: 'kubernetes.binding', apiVersion: RBAC }],
  ['ClusterRoleBinding', { type: 'kubernetes.binding', apiVersion: RBAC }],
  ['Service', { type: 'kubernetes.service', apiVersion: CORE }],
  ['ConfigMap', { type: 'kubernetes.config_map', apiVersion: CORE }],
  ['Secret', { type: 'kubernetes.secret', apiVersion: CORE }],
  ['Namespace', { type: 'kubernetes.namespace', apiVersion: CORE }],
  ['PersistentVolume', { type: 'kubernetes.persistent_volume', apiVersion: CORE }],
  ['Ingress', { type: 'kubernetes.ingress', apiVersion: NETWORKING }],
  ['NetworkPolicy', { type: 'kubernetes.network_policy', apiVersion: NETWORKING }],
  ['APIService', { type: 'kubernetes.api_service', apiVersion: /^apiregistration\.k8s\.io\// }],
  ['KubeletConfiguration', { type: 'kubernetes.kubelet', apiVersion: /^kubelet\.config\.k8s\.io\// }],
  ['PodSecurityPolicy', { type: 'kubernetes.pod_security_policy', apiVersion: /^(?:policy|extensions)\// }],
  ['PeerAuthentication', { type: 'kubernetes.peer_authentication', apiVersion: /^security\.istio\.io\// }],
]);

/**
 * Kinds whose pods run as their template says. The operator of any other kind may fill in what its template
 * leaves out, so there only what is written is judged.
 */
export const WORKLOAD_KINDS = new Set([
  'Pod',
  'PodTemplate',
  'ReplicationController',
  'ReplicaSet',
  'Deployment',
  'StatefulSet',
  'DaemonSet',
  'Job',
  'CronJob',
  'DeploymentConfig',
  'Rollout',
  'CloneSet',
  'BroadcastJob',
  'AdvancedCronJob',
  'ScaledJob',
  'JobSet',
  'LeaderWorkerSet',
]);
