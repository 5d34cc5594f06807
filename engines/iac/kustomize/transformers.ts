import {
  entriesOf,
  field,
  itemsOf,
  mapValues,
  record,
  scalar,
  textOf,
  textsOf,
  withField,
} from '../containers/fields.js';
import type { Value } from '../value.js';
import { type Built, selectorOf } from './targets.js';

const CLUSTER_WIDE = /^(?:Cluster\w+|Namespace|PersistentVolume|APIService|PodSecurityPolicy)$/;
const NEVER_RENAMED = /^(?:Namespace|APIService)$/;
const PATH_STEP = /\[[^\]]*\]|[^.]+/g;

/** The namespace, the prefix and suffix of names, and the labels and annotations that a kustomization sets. */
export function withMetadata(built: Built, kustomization: Value): Built {
  let { object, names, namespaces } = built;
  const kind = textOf(object, 'kind') ?? '';
  const namespace = field(kustomization, 'namespace');
  if (namespace && !CLUSTER_WIDE.test(kind)) {
    object = withField(object, ['metadata', 'namespace'], namespace);
    namespaces = [...namespaces, textOf(namespace) ?? ''];
  }
  const [prefix = '', suffix = ''] = [
    textOf(kustomization, 'namePrefix'),
    textOf(kustomization, 'nameSuffix'),
  ];
  const name = field(object, 'metadata', 'name');
  if (name && prefix + suffix !== '' && !NEVER_RENAMED.test(kind)) {
    const renamed = `${prefix}${textOf(name)}${suffix}`;
    object = withField(object, ['metadata', 'name'], scalar(renamed, name.at));
    names = [...names, renamed];
  }
  const pairs = itemsOf(kustomization, 'labels').flatMap((labels) => entriesOf(labels, 'pairs'));
  const added = {
    labels: [...entriesOf(kustomization, 'commonLabels'), ...pairs],
    annotations: entriesOf(kustomization, 'commonAnnotations'),
  };
  for (const [key, entries] of Object.entries(added)) {
    if (entries.length === 0) continue;
    const before = field(object, 'metadata', key);
    object = withField(
      object,
      ['metadata', key],
      record((before ?? object).at, Object.fromEntries(entries), before),
    );
  }
  return { ...built, object, names, namespaces };
}

function changedImage(image: Value, changes: Value[]): Value {
  let current = image;
  for (const change of changes) {
    const [, name, version = ''] = /^((?:[^@]*\/)?[^:@]*)(.*)$/.exec(textOf(current) ?? '') ?? [];
    if (name !== textOf(change, 'name')) continue;
    const [tag, digest] = [textOf(change, 'newTag'), textOf(change, 'digest')];
    const newVersion = `${tag ? `:${tag}` : ''}${digest ? `@${digest}` : ''}`;
    const { at } = field(change, 'newTag') ?? current;
    current = scalar(`${textOf(change, 'newName') ?? name}${newVersion || version}`, at);
  }
  return current;
}

export function withImages(built: Built, changes: Value[]): Built {
  if (changes.length === 0) return built;
  const object = mapValues(built.object, (value) => {
    const image = field(value, 'image');
    return image?.kind === 'scalar' ? withField(value, ['image'], changedImage(image, changes)) : value;
  });
  return { ...built, object };
}

function stepsOf(fieldPath: string): string[] {
  return (fieldPath.slice(0, 500).match(PATH_STEP) ?? []).map((step) => step.replace(/^\[|\]$/g, ''));
}

/** A step into a list is a position, `*`, or `key=value`. */
function isChosen(item: Value, index: number, step: string): boolean {
  const [key = '', wanted] = step.split('=');
  return wanted === undefined ? step === '*' || step === String(index) : textOf(item, key) === wanted;
}

function valueAt(value: Value | undefined, step: string): Value | undefined {
  return value?.kind === 'list'
    ? value.items.find((item, index) => isChosen(item, index, step))
    : field(value, step);
}

function replacedAt(value: Value | undefined, [step, ...below]: string[], replacement: Value): Value {
  if (step === undefined) return replacement;
  if (value?.kind !== 'list')
    return withField(value, [step], replacedAt(field(value, step), below, replacement));
  const items = value.items.map((item, index) =>
    isChosen(item, index, step) ? replacedAt(item, below, replacement) : item,
  );
  return { ...value, items };
}

/** One of `replacements`. A value that is not a plain copy of a known scalar makes its targets unknown. */
export async function withReplacement(objects: Built[], replacement: Value): Promise<Built[]> {
  const source = field(replacement, 'source');
  const origin = source && objects.find(await selectorOf(source));
  const copied = stepsOf(textOf(source, 'fieldPath') ?? 'metadata.name').reduce(valueAt, origin?.object);
  let replaced = objects;
  for (const target of itemsOf(replacement, 'targets')) {
    const isPartial = field(source, 'options', 'delimiter') ?? field(target, 'options', 'delimiter');
    const value: Value =
      copied?.kind === 'scalar' && !isPartial ? copied : { kind: 'unknown', at: target.at };
    const selects = await selectorOf(field(target, 'select') ?? record(target.at, {}));
    const rejections = await Promise.all(itemsOf(target, 'reject').map(selectorOf));
    const paths = textsOf(target, 'fieldPaths').map(stepsOf);
    replaced = replaced.map((built) => {
      if (!selects(built) || rejections.some((rejects) => rejects(built))) return built;
      return {
        ...built,
        object: paths.reduce((object, steps) => replacedAt(object, steps, value), built.object),
      };
    });
  }
  return replaced;
}
