import type { Place } from '../../core/observation.js';
import { textOf } from '../containers/fields.js';
import type { List, Mapping, Value } from '../value.js';

/** The lists that Kubernetes merges item by item, and the keys that may tell their items apart. */
const MERGE_KEYS = new Map([
  ...[
    'containers',
    'initContainers',
    'ephemeralContainers',
    'env',
    'volumes',
    'imagePullSecrets',
    'webhooks',
  ].map((list): [string, string[]] => [list, ['name']]),
  ['ports', ['containerPort', 'port']],
  ['volumeMounts', ['mountPath']],
  ['volumeDevices', ['devicePath']],
  ['hostAliases', ['ip']],
]);

/** Stands for a setting that a patch took out, so that a finding about its absence points at the patch. */
export function removedAt(at: Place): Value {
  return { kind: 'scalar', value: null, at };
}

export function directiveOf(patch: Value): string | undefined {
  return textOf(patch, '$patch');
}

/** As in kustomize, the items that the patch names come first. */
function mergeItems(base: List, patch: List, keys: string[]): List {
  const idOf = (item: Value): string | undefined => keys.map((key) => textOf(item, key)).find(Boolean);
  const listDirective = patch.items.find((item) => directiveOf(item) && idOf(item) === undefined);
  if (listDirective && directiveOf(listDirective) === 'delete') return { ...patch, items: [] };
  const kept = listDirective && directiveOf(listDirective) === 'replace' ? [] : base.items;
  const byId = new Map(kept.map((item) => [idOf(item), item]));
  const patches = patch.items.filter((item) => item !== listDirective);
  const named = new Set(patches.map(idOf));
  const merged = patches.flatMap((item) => strategicMerge(byId.get(idOf(item)), item, true) ?? []);
  return { ...base, items: [...merged, ...kept.filter((item) => !named.has(idOf(item)))] };
}

function mergeEntries(base: Mapping, patch: Mapping, hasSchema: boolean): Mapping {
  const entries = new Map(base.entries);
  for (const [key, change] of patch.entries) {
    if (/^\$(?:patch|retainKeys|setElementOrder|deleteFromPrimitiveList)/.test(key)) continue;
    const [before, keys] = [entries.get(key), hasSchema ? MERGE_KEYS.get(key) : undefined];
    const after =
      keys && change.kind === 'list'
        ? mergeItems(before?.kind === 'list' ? before : { ...change, items: [] }, change, keys)
        : strategicMerge(before, change, hasSchema);
    entries.set(key, after ?? removedAt(change.at));
  }
  return { ...base, entries };
}

/**
 * Undefined when the patch deletes the value. Without a schema, as for a custom resource, every list is replaced.
 * What the patch sets has the patch's lines.
 */
export function strategicMerge(base: Value | undefined, patch: Value, hasSchema: boolean): Value | undefined {
  if (patch.kind === 'scalar' && patch.value === null) return undefined;
  if (patch.kind !== 'mapping') return patch;
  const directive = directiveOf(patch);
  if (directive === 'delete') return undefined;
  const isFresh = base?.kind !== 'mapping' || directive === 'replace';
  return mergeEntries(isFresh ? { ...patch, entries: new Map() } : base, patch, hasSchema);
}
