import { regexTokens } from '../reading/regex.js';

/**
 * A lower-case part of a word that a text must hold, or a combination of such.
 * A space before or after the part says that the word starts or ends there.
 */
export type WordNeed = string | { op: 'all' | 'any'; needs: WordNeed[] };

export const NO_NEED: WordNeed = { op: 'all', needs: [] };

/** A regular expression, as far as its words go. An `edge` is something that no word runs across. */
type Item =
  | { sort: 'letters'; text: string }
  | { sort: 'edge' | 'unknown' }
  | { sort: 'group'; branches: Item[][]; isOptional: boolean; repeats: boolean };

const MIN_PART_LENGTH = 3;
const MAX_GROUPS = 200;
/** Syntax whose letters are not text to match. */
const OPAQUE = /\\[xpPuQkgcN0]|\(\?[a-z]*[x#(|]/;
const EDGE = /^(?:[$^ "'`/:=,<>@#!-]|\\[\WAbszZ]|\[(?:["'`]|\\["'`])+\])$/;

/** Consumes a quantifier, if there is one. */
function quantifier(tokens: string[]): { isOptional: boolean; repeats: boolean } {
  const written = /^(?:[?*+]|\{[\d,]+\})[?+]?/.exec(tokens.slice(0, 16).join(''))?.[0] ?? '';
  tokens.splice(0, written.length);
  return { isOptional: /^(?:[?*]|\{[0,])/.test(written), repeats: /^[*+{]/.test(written) };
}

function readGroup(tokens: string[]): Item[] {
  const opening = /^\?(?:<?[=!]|P?<\w+>|[a-zA-Z-]*[:)])/.exec(tokens.slice(0, 80).join(''))?.[0] ?? '';
  tokens.splice(0, opening.length);
  if (opening.endsWith(')')) return [];
  const branches = readBranches(tokens);
  const counts = quantifier(tokens);
  return /[=!]$/.test(opening) ? [] : [{ sort: 'group', branches, ...counts }];
}

/** Consumes tokens up to and including the `)` that closes the current group. */
function readBranches(tokens: string[]): Item[][] {
  let items: Item[] = [];
  const branches = [items];
  for (let token = tokens.shift(); token !== undefined && token !== ')'; token = tokens.shift()) {
    if (token === '|') branches.push((items = []));
    else if (token === '(') items.push(...readGroup(tokens));
    else {
      const { isOptional, repeats } = quantifier(tokens);
      const last = items.at(-1);
      const isLetter = !isOptional && !repeats && /^\w$/.test(token);
      if (isLetter && last?.sort === 'letters') last.text += token.toLowerCase();
      // A word never starts with a digit.
      else if (isLetter && !/\d/.test(token)) items.push({ sort: 'letters', text: token.toLowerCase() });
      else items.push({ sort: !isOptional && EDGE.test(token) ? 'edge' : 'unknown' });
    }
  }
  return branches;
}

/** Whether an edge is sure to come first in these items. `beyond` answers for what comes after them all. */
function opensWithEdge(items: Item[], beyond: boolean, isBackwards: boolean): boolean {
  const [first, ...rest] = items;
  if (!first) return beyond;
  if (first.sort !== 'group') return first.sort === 'edge';
  const afterGroup = opensWithEdge(rest, beyond, isBackwards);
  if (first.isOptional && !afterGroup) return false;
  return first.branches.every((branch) =>
    opensWithEdge(isBackwards ? branch.toReversed() : branch, afterGroup && !first.repeats, isBackwards),
  );
}

function needOf(branches: Item[][], startsAtEdge: boolean, endsAtEdge: boolean): WordNeed {
  function needAt(item: Item, position: number, items: Item[]): WordNeed[] {
    if (item.sort !== 'letters' && item.sort !== 'group') return [];
    const before = opensWithEdge(items.slice(0, position).reverse(), startsAtEdge, true);
    const after = opensWithEdge(items.slice(position + 1), endsAtEdge, false);
    if (item.sort === 'group')
      return item.isOptional ? [] : [needOf(item.branches, before && !item.repeats, after && !item.repeats)];
    const need = `${before ? ' ' : ''}${item.text}${after ? ' ' : ''}`;
    return need.length >= MIN_PART_LENGTH ? [need] : [];
  }
  return { op: 'any', needs: branches.map((items) => ({ op: 'all', needs: items.flatMap(needAt) })) };
}

/** What any text with a match of the expression holds. `startsAtEdge` says that a match starts where a token does. */
export function regexNeed(source: string, startsAtEdge: boolean): WordNeed {
  const tokens = regexTokens(source);
  if (OPAQUE.test(source) || tokens.filter((token) => token === '(').length > MAX_GROUPS) return NO_NEED;
  return needOf(readBranches(tokens), startsAtEdge, false);
}
