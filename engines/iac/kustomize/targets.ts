import { field, textOf } from '../containers/fields.js';
import { groupOf } from '../kubernetes/objects.js';
import type { Value } from '../value.js';

/** An object on its way through the overlays. */
export interface Built {
  object: Value;
  /** Its address as written. */
  block: string;
  /** Every name and namespace that it has had: a patch may use any. */
  names: string[];
  namespaces: string[];
}

const REQUIREMENT = /^(!?)([\w./-]+)\s*(?:(==?|!=)\s*(.*)|\s(in|notin)\s*\((.*)\))?$/;
const MAX_SELECTOR = 1000;

/** A target's fields are regular expressions from the repository, so they get a linear-time engine. */
async function matcherOf(pattern: string | undefined): Promise<(text: string) => boolean> {
  if (!pattern) return () => true;
  if (/^[\w.:-]+$/.test(pattern)) return (text) => text === pattern;
  const { RE2JS } = await import('re2js');
  try {
    const compiled = RE2JS.compile(pattern.slice(0, MAX_SELECTOR));
    return (text) => compiled.matches(text);
  } catch {
    return () => false;
  }
}

function meets(requirement: string, labels: Value | undefined): boolean {
  const [, negation, key = '', operator, wanted, setOperator, set] =
    REQUIREMENT.exec(requirement.trim()) ?? [];
  const actual = textOf(labels, key);
  if (operator) return (actual === wanted) === (operator !== '!=');
  if (setOperator)
    return (set ?? '').split(',').some((each) => each.trim() === actual) === (setOperator === 'in');
  return (actual === undefined) === (negation === '!');
}

function isSelected(selector: string | undefined, labels: Value | undefined): boolean {
  const requirements = selector?.slice(0, MAX_SELECTOR).match(/(?:[^,(]|\([^)]*\))+/g) ?? [];
  return requirements.every((requirement) => meets(requirement, labels));
}

/** Tells which objects a patch's `target` selects. */
export async function selectorOf(target: Value): Promise<(built: Built) => boolean> {
  const patterns = ['group', 'version', 'kind', 'name', 'namespace'].map((key) => textOf(target, key));
  const matchers = await Promise.all(patterns.map(matcherOf));
  return ({ object, names, namespaces }) => {
    const version = textOf(object, 'apiVersion')?.split('/').at(-1) ?? '';
    const spellings = [[groupOf(object)], [version], [textOf(object, 'kind') ?? ''], names, namespaces];
    return (
      matchers.every((matches, index) => spellings[index]?.some(matches)) &&
      isSelected(textOf(target, 'labelSelector'), field(object, 'metadata', 'labels')) &&
      isSelected(textOf(target, 'annotationSelector'), field(object, 'metadata', 'annotations'))
    );
  };
}

/** True of the object that a patch without a target names. */
export function isNamedBy(patch: Value, { object, names, namespaces }: Built): boolean {
  const namespace = textOf(patch, 'metadata', 'namespace');
  return (
    textOf(patch, 'kind') === textOf(object, 'kind') &&
    names.includes(textOf(patch, 'metadata', 'name') ?? '') &&
    (namespace === undefined || namespaces.includes(namespace))
  );
}
