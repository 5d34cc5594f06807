import { decoded } from '../model/plaintext.js';
import { isPresent } from '../model/derived.js';
import type { ResourceMapping, Source } from '../model/mapping.js';
import {
  across,
  converted,
  each,
  joined,
  listOf,
  read,
  record,
  scalar,
  textOf,
  through,
} from '../model/sources.js';
import type { Value } from '../value.js';
import { fromTerraform } from './terraform-only.js';

/** The kinds of resource that have an IAM policy of their own, by what a grant on them exposes. */
const TARGETS = {
  hierarchy: ['project', 'folder', 'organization'],
  bucket: ['storage_bucket', 'storage_managed_folder'],
  data: [
    'bigquery_dataset',
    'bigquery_table',
    'bigtable_instance',
    'bigtable_table',
    'spanner_instance',
    'spanner_database',
    'healthcare_dataset',
    'compute_image',
    'compute_snapshot',
    'compute_disk',
  ],
  key: ['kms_crypto_key', 'kms_key_ring', 'secret_manager_secret'],
  messaging: ['pubsub_topic', 'pubsub_subscription', 'cloud_tasks_queue'],
  registry: ['artifact_registry_repository', 'sourcerepo_repository'],
  service: [
    'cloud_run_service',
    'cloud_run_v2_service',
    'cloudfunctions_function',
    'cloudfunctions2_function',
  ],
  identity: ['service_account'],
  compute: [
    'compute_instance',
    'dataproc_cluster',
    'dataproc_job',
    'iap_tunnel',
    'iap_tunnel_instance',
    'cloud_run_v2_job',
  ],
};
const DEFAULT_ACCOUNT = /^default$|-compute@developer\.gserviceaccount\.com$|@appspot\.gserviceaccount\.com$/;
const ACCOUNT_TYPES = new Map([
  ['google_service_account', 'service account'],
  ['data.google_service_account', 'service account'],
  ['data.google_compute_default_service_account', 'default service account'],
  ['data.google_app_engine_default_service_account', 'default service account'],
]);

function kindOfText(member: string): string | undefined {
  if (member === 'allUsers' || member === 'allAuthenticatedUsers') return 'everyone';
  if (DEFAULT_ACCOUNT.test(member)) return 'default service account';
  if (/^user:.*@(?:gmail|googlemail)\.com$/i.test(member)) return 'personal account';
  if (/^principalSet:.*\/workloadIdentityPools\/[^/]+\/\*$/.test(member)) return 'whole identity pool';
  if (member.startsWith('serviceAccount:') || member.endsWith('.gserviceaccount.com'))
    return 'service account';
  return member.startsWith('\ufffd') || member === '' ? undefined : 'named';
}

/** What kind of principal each member is. Its start or its end often tells, even where the rest is unknown. */
export function memberKinds(source: Source): Source {
  return (subject) => {
    const kindOf = (member: Value): Value => {
      const types = subject.referenced(member).map(({ declaration }) => declaration.type);
      const referred = types.map((type) => ACCOUNT_TYPES.get(type)).find(Boolean);
      const written = kindOfText((member.kind === 'unknown' ? member.pattern : textOf(member)) ?? '');
      const kind = written === undefined || written === 'service account' ? (referred ?? written) : written;
      return kind ? scalar(kind, member.at) : member;
    };
    const value = read(source, subject);
    if (!value) return undefined;
    const members =
      value.kind === 'unknown' ? { ...listOf(undefined, value.at), items: [value] } : listOf(value, value.at);
    return { ...members, items: members.items.map(kindOf) };
  };
}

const BINDING = fromTerraform({
  name: ['role'],
  role: ['role'],
  members: [memberKinds(['member', 'members'])],
  is_conditional: [isPresent('condition'), false],
});

/** A member or a binding is one grant. A policy is a data source's blocks, or JSON. */
const bindings: Source = (subject) => {
  if (!subject.declaration.type.endsWith('_policy')) return read(joined(record(BINDING)), subject);
  const isReference = read('policy_data', subject)?.kind === 'unknown';
  const written = isReference
    ? through('policy_data', 'binding')
    : across(decoded('policy_data'), 'bindings');
  return read(each(written, BINDING), subject);
};

/** The older access lists of buckets and datasets, as grants. */
function accessList(entities: Source): Source {
  const members = memberKinds(
    converted(entities, (entity) => entity.replace(/^(?:READER|WRITER|OWNER):/, '')),
  );
  return joined(record(fromTerraform({ role: ['role'], members: [members] })));
}

const DATASET_GRANT = fromTerraform({
  role: ['role'],
  members: [memberKinds(['special_group', 'iam_member'])],
});
const PREDEFINED_ACLS = new Map([
  ['publicRead', 'allUsers'],
  ['publicReadWrite', 'allUsers'],
  ['authenticatedRead', 'allAuthenticatedUsers'],
]);

export const ACCESS: ResourceMapping[] = [
  ...Object.entries(TARGETS).map(([target, kinds]) => ({
    type: `gcp.iam.${target}_policy`,
    from: kinds.flatMap((kind) =>
      ['member', 'binding', 'policy'].map((form) => `google_${kind}_iam_${form}`),
    ),
    fields: fromTerraform({ bindings: [bindings] }),
  })),
  {
    type: 'gcp.iam.bucket_policy',
    from: ['bucket', 'default_object', 'object'].flatMap((kind) => [
      `google_storage_${kind}_acl`,
      `google_storage_${kind}_access_control`,
    ]),
    fields: fromTerraform({
      bindings: [
        accessList(['entity', 'role_entity', converted('predefined_acl', (acl) => PREDEFINED_ACLS.get(acl))]),
      ],
    }),
  },
  {
    type: 'gcp.iam.data_policy',
    from: ['google_bigquery_dataset', 'google_bigquery_dataset_access'],
    fields: fromTerraform({ bindings: [joined(each('access', DATASET_GRANT), record(DATASET_GRANT))] }),
  },
  {
    type: 'gcp.iam.custom_role',
    from: ['google_project_iam_custom_role', 'google_organization_iam_custom_role'],
    fields: fromTerraform({ permissions: ['permissions'] }),
  },
  {
    type: 'gcp.iam.service_account_key',
    from: ['google_service_account_key'],
    fields: fromTerraform({ is_uploaded: [isPresent('public_key_data'), false] }),
  },
  {
    type: 'gcp.iam.identity_provider',
    from: ['google_iam_workload_identity_pool_provider'],
    fields: fromTerraform({
      issuer: ['oidc/issuer_uri'],
      has_condition: [isPresent('attribute_condition'), false],
    }),
  },
  {
    type: 'gcp.iam.audit_config',
    from: ['project', 'folder', 'organization'].map((level) => `google_${level}_iam_audit_config`),
    fields: fromTerraform({ exempted_members: [across('audit_log_config', 'exempted_members')] }),
  },
  {
    type: 'gcp.project',
    from: ['google_project'],
    fields: fromTerraform({ default_network: ['auto_create_network', true] }),
  },
  {
    type: 'gcp.apikeys.key',
    from: ['google_apikeys_key'],
    fields: fromTerraform({ is_restricted: [isPresent('restrictions'), false] }),
  },
];
