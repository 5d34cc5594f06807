import { isGroup, isMark, isString, type Node, splitAt } from '../../core/formats/outline.js';

/** Stands for a part of a string that is not known. Decoded text never holds it. */
export const UNKNOWN = '\0';

export type Value = string | Value[] | Map<string, Value>;
export type Variables = Map<string, Value>;

const MAX_LENGTH = 512;
const INTERPOLATION = /\$\{([^${}]*)\}|\$([a-z_][\w.]*)/gi;
const LEADING_WORDS = new Set(
  `rootProject project parent gradle ext extra properties property
   findProperty getProperty providers gradleProperty get`.split(/\s+/),
);
const TRAILING_WORDS = new Set(
  'get getOrNull orNull asProvider toString trim requiredVersion as String'.split(' '),
);

/** The many ways to reach a property all name the same thing once the words around it are taken off. */
function variableName(segments: string[]): string {
  const start = segments.findIndex((segment) => !LEADING_WORDS.has(segment));
  const end = segments.findLastIndex((segment) => !TRAILING_WORDS.has(segment));
  return segments.slice(start, end + 1).join('.');
}

/** The name in `a.b`, `a['b']` or `property("a.b")`. Undefined for any other expression. */
export function referenceIn(nodes: Node[]): string | undefined {
  const segments: string[] = [];
  for (const node of nodes) {
    const [key, ...more] = node.children;
    if (node.kind === 'word' || (isString(node) && segments.length > 0)) segments.push(node.text);
    else if (key && isString(key) && more.length === 0 && segments.length > 0) segments.push(key.text);
    else if (!isMark(node, '.') && !isMark(node, '!') && !(isGroup(node, '(') && !key)) return undefined;
  }
  return variableName(segments);
}

function lookUp(name: string, variables: Variables): Value | undefined {
  if (name.length > MAX_LENGTH) return undefined;
  const whole = variables.get(name);
  const dot = name.lastIndexOf('.');
  if (whole !== undefined || dot === -1) return whole;
  const owner = lookUp(name.slice(0, dot), variables);
  return owner instanceof Map ? owner.get(name.slice(dot + 1)) : undefined;
}

export function textOf(value: Value | undefined): string {
  return typeof value === 'string' && value.length <= MAX_LENGTH ? value : UNKNOWN;
}

function interpolate(template: string, variables: Variables): string {
  if (template.length > MAX_LENGTH) return UNKNOWN;
  const text = template.replace(INTERPOLATION, (_whole, braced?: string, bare?: string) => {
    if (braced !== undefined) {
      const segments = braced.match(/[\w-]+/g) ?? [];
      const isReference = /^[\w\s.'"()[\]!-]*$/.test(braced);
      return isReference ? textOf(lookUp(variableName(segments), variables)) : UNKNOWN;
    }
    const segments = (bare ?? '').split('.');
    // In Kotlin `$minor.RELEASE` is a variable and then text; in Groovy it is one reference.
    const value = lookUp(variableName(segments), variables);
    if (value !== undefined) return textOf(value);
    return [textOf(variables.get(segments[0] ?? '')), ...segments.slice(1)].join('.');
  });
  return textOf(text);
}

/** `key: value` in Groovy; `key = value` or `"key" to value` in Kotlin. */
function isEntry([, separator]: Node[]): boolean {
  return isMark(separator, ':') || isMark(separator, '=') || separator?.text === 'to';
}

/** Arguments or the items of a collection: a map when they are named, else a list. */
export function evaluateItems(nodes: Node[], variables: Variables): Value[] | Map<string, Value> {
  const items = splitAt(nodes, ',');
  if (items.length === 0 || !items.every(isEntry)) return items.map((item) => evaluate(item, variables));
  return new Map(items.map(([key, , ...value]) => [key?.text ?? '', evaluate(value, variables)]));
}

function evaluateTerm(nodes: Node[], variables: Variables): Value {
  const [first, second] = nodes;
  if (!first) return UNKNOWN;
  if (nodes.length === 1) {
    if (first.kind === 'string') return first.text;
    if (first.kind === 'template') return interpolate(first.text, variables);
    if (isGroup(first, '[')) return evaluateItems(first.children, variables);
    if (isGroup(first, '(')) return evaluate(first.children, variables);
  }
  if (second && nodes.length === 2 && /^(?:list|set|array|map)Of$/.test(first.text)) {
    return evaluateItems(second.children, variables);
  }
  const name = referenceIn(nodes);
  if (name === undefined) return UNKNOWN;
  return /^\d[\d.]*$/.test(name) ? name : (lookUp(name, variables) ?? UNKNOWN);
}

/** Evaluates strings, sums of strings, collections and variables. Anything else is `UNKNOWN`. */
export function evaluate(nodes: Node[], variables: Variables): Value {
  const elvis = nodes.findIndex((node, at) => isMark(node, '?') && isMark(nodes[at + 1], ':'));
  const sum = (part: Node[]): Value => {
    const terms = splitAt(part, '+').map((term) => evaluateTerm(term, variables));
    return terms.length > 1 ? textOf(terms.map(textOf).join('')) : (terms[0] ?? UNKNOWN);
  };
  if (elvis === -1) return sum(nodes);
  const preferred = sum(nodes.slice(0, elvis));
  return preferred === UNKNOWN ? sum(nodes.slice(elvis + 2)) : preferred;
}
