import type { Resource } from '../checks/check.js';
import { holdsCredential, variableFacts } from '../containers/credentials.js';
import { entriesOf, field, itemsOf, opened, record, textOf, textsOf } from '../containers/fields.js';
import { hostReach } from '../containers/host.js';
import type { Mapping, Value } from '../value.js';
import { CHECKED_KINDS } from './kinds.js';
import { addressOf } from './objects.js';
import { podResources } from './pods.js';

/** A setting in a file that a ConfigMap holds: YAML, properties, INI or JSON. */
const SETTING =
  /^[ \t]*(?:- |export )?["']?([\w.-]{1,100})["']?[ \t]*[:=][ \t]*["']?([^\s"',;]{1,500})["']?[,;]?[ \t]*$/gm;
const CODE = /\.(?:py|js|ts|lua|rb|go|java|php|sh|html|tpl|tmpl)$/;

/** A rule has no name, so it is known by what it is about. */
function roleFacts(role: Value): Mapping {
  const rules = itemsOf(role, 'rules').map((rule) => {
    const subjects = [...textsOf(rule, 'resources'), ...textsOf(rule, 'nonResourceURLs')];
    return record(rule.at, { name: subjects.sort().join(',') }, rule);
  });
  return record(role.at, { rules }, role);
}

function configMapFacts(configMap: Value): Mapping {
  const settings = entriesOf(configMap, 'data').map(([name, value]) => {
    const text = textOf(value) ?? '';
    if (!text.trim().includes('\n')) return variableFacts(name, value, value.at);
    const inner = CODE.test(name) ? [] : [...text.matchAll(SETTING)];
    const isSecret = inner.some(
      ([, key = '', content = '']) => !/^[|>[{&*!]|\(/.test(content) && holdsCredential(key, content),
    );
    return record(value.at, {
      name,
      holdsCredential: isSecret || /^-----BEGIN [A-Z ]*PRIVATE KEY/m.test(text),
    });
  });
  return record(configMap.at, { settings }, configMap);
}

function volumeFacts(volume: Value): Mapping {
  const path = field(volume, 'spec', 'hostPath', 'path');
  return record(volume.at, { reach: path && hostReach(path) }, volume);
}

/** Paths of checks cannot spell a key that has a slash, so labels and annotations become `{name, value}` lists. */
function withMetadataLists(object: Mapping): Mapping {
  const listed = (key: string): Value[] =>
    entriesOf(object, 'metadata', key).map(([name, value]) => record(value.at, { name, value }));
  return record(object.at, { labels: listed('labels'), annotations: listed('annotations') }, object);
}

const FACTS: Record<string, (object: Value) => Mapping> = {
  'kubernetes.role': roleFacts,
  'kubernetes.config_map': configMapFacts,
  'kubernetes.persistent_volume': volumeFacts,
};

/**
 * What checks read of an object. `block` is its address as written, before any overlay renamed it.
 * Of a patch, only what it sets is judged.
 */
export function resourcesOf(object: Value, block = addressOf(object), isPatch = false): Resource[] {
  const address = addressOf(object);
  const checked = CHECKED_KINDS.get(textOf(object, 'kind') ?? '');
  if (!checked?.apiVersion.test(textOf(object, 'apiVersion') ?? ''))
    return podResources(object, address, block, isPatch);
  const fields = withMetadataLists(FACTS[checked.type]?.(object) ?? record(object.at, {}, object));
  return [{ type: checked.type, address, block, at: object.at, fields: isPatch ? opened(fields) : fields }];
}
