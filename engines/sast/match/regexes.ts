import { MAX_HITS } from '../reading/regex.js';
import type { Condition, Regex, RegexHit } from '../rule.js';
import type { Kind, Node } from '../syntax/node.js';
import { isDetached, NO_BINDINGS, textNode, textOf } from './bindings.js';
import { constantAt } from './constants.js';
import { nodeInTree } from './file-index.js';
import { type Bindings, OutOfSteps } from './match.js';
import { spend } from './matching.js';
import { type Range, type Search, smallestAround, type Span, withBindings } from './ranges.js';

const CHAINS: Kind[] = ['member', 'call', 'new', 'index', 'binary'];

/** Text that is not written at its node's place, such as a constant's value, is all placed at that node. */
export function placeOf(span: Span, place: Node, length: number): Span {
  if (length !== place.end - place.start) return { start: place.start, end: place.end };
  return { start: place.start + span.start, end: place.start + span.end };
}

export function hasNamedGroups({ source }: Regex): boolean {
  return /\(\?P?<\w/.test(source);
}

function groupBindings(hit: RegexHit, text: string, place: Node, around: Node): Bindings {
  if (hit.groups.length === 0) return NO_BINDINGS;
  return new Map(
    hit.groups.map((group) => {
      const { start, end } = placeOf(group, place, text.length);
      return [`$${group.name}`, textNode(text.slice(group.start, group.end), around, start, end)];
    }),
  );
}

export function findRegex(regex: Regex, { file, budget, within }: Search): Range[] {
  const text = within ? textOf(within, file) : file.text;
  const place = within ?? { ...file.root, start: 0, end: text.length };
  if (within) spend(budget, text.length >> 2);
  const hits = regex.hits(text);
  if (hits.length > MAX_HITS) throw new OutOfSteps();
  return hits.map((hit) => {
    const span = placeOf(hit, place, text.length);
    const node = smallestAround(within ? nodeInTree(within) : file.root, span, budget);
    return { node, ...span, bindings: groupBindings(hit, text, place, node), origin: 'regex' };
  });
}

/** As a formatter would write it with room to spare, so that wrapping a line neither makes nor ends a finding. */
function onOneLine(code: string): string {
  return code.replace(/\s+/g, ' ').replace(/,? (?=[)\]])| (?=[?&]?\.\w)|(?<=[([.]) /g, '');
}

export function regexHolds(
  { regex, foldsConstants, ignoresLayout }: Extract<Condition, { op: 'regex' }>,
  range: Range,
  bound: Node,
  { file, budget }: Search,
): Range[] {
  const constant = foldsConstants && !isDetached(bound) ? constantAt(bound, file) : undefined;
  const written = constant === undefined ? textOf(bound, file) : String(constant);
  spend(budget, written.length >> 4);
  const isWrapped = ignoresLayout && CHAINS.includes(bound.kind) && written.includes('\n');
  const text = isWrapped ? onOneLine(written) : written;
  if (!regex.testStart(text)) return [];
  const hit = hasNamedGroups(regex) ? regex.hits(text)[0] : undefined;
  return [hit ? withBindings(range, groupBindings(hit, text, bound, bound)) : range];
}
