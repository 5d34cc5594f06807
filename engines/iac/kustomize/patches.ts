import { Unreadable } from '../../core/tree.js';
import { field, record, textOf } from '../containers/fields.js';
import { addressOf, groupOf } from '../kubernetes/objects.js';
import type { Value } from '../value.js';
import { applyJsonPatch } from './json-patch.js';
import { directiveOf, strategicMerge } from './strategic-merge.js';
import { type Built, isNamedBy, selectorOf } from './targets.js';

export interface Patching {
  objects: Built[];
  /** Patches of objects that are not here, such as those of a remote base. What they set is still judged. */
  strays: Value[];
  problems: Unreadable[];
}

export function builtFrom(object: Value): Built {
  const metadata = field(object, 'metadata');
  return {
    object,
    block: addressOf(object),
    names: [textOf(metadata, 'name') ?? ''],
    namespaces: [textOf(metadata, 'namespace') ?? 'default'],
  };
}

/** The patch's own kind and name only say what it applies to. */
function changesOf(patch: Value): Value {
  const written = field(patch, 'metadata');
  const metadata = written && record(written.at, { name: undefined, namespace: undefined }, written);
  return record(patch.at, { apiVersion: undefined, kind: undefined, metadata }, patch);
}

function withObject(built: Built, object: Value): Built {
  const name = textOf(object, 'metadata', 'name') ?? '';
  return { ...built, object, names: built.names.includes(name) ? built.names : [...built.names, name] };
}

/** Applies one document: a list of JSON operations, or a strategic merge patch. */
export async function applyPatch(
  state: Patching,
  patch: Value,
  target: Value | undefined,
  hasOwnSchemas: boolean,
): Promise<void> {
  const selects = target ? await selectorOf(target) : (built: Built): boolean => isNamedBy(patch, built);
  const changes = changesOf(patch);
  let isUsed = false;
  state.objects = state.objects.flatMap((built) => {
    if (!selects(built)) return built;
    isUsed = true;
    if (patch.kind !== 'list') {
      const hasSchema = hasOwnSchemas || /^[^.]*$|\.k8s\.io$/.test(groupOf(built.object));
      const merged = strategicMerge(built.object, changes, hasSchema);
      if (directiveOf(patch) === 'replace') return { ...built, object: patch };
      return merged ? { ...built, object: merged } : [];
    }
    const patched = applyJsonPatch(built.object, patch.items);
    if (patched) return withObject(built, patched);
    const reason = `the JSON patch at line ${patch.at.line} does not fit its target; fix it so that kustomize can build`;
    state.problems.push(new Unreadable(patch.at.path, reason, 'kustomize_failed'));
    return built;
  });
  if (!isUsed && !directiveOf(patch)) state.strays.push(patch);
}
