import type { PatternFormula } from '../rule.js';

import type { Language, Node, SourceFile } from '../syntax/node.js';
import { bindingsOf, runOf } from './bindings.js';
import { candidatesFor, canStandFor, kindsFor } from './candidates.js';
import { indexOf, subtreeOf } from './file-index.js';
import { type Budget, isNamedEllipsis, type Matching, spend } from './matching.js';
import { matchNode } from './nodes.js';
import { parsersOf } from './parsers.js';
import { type Range, tidied } from './ranges.js';
import { isStatementKind, matchStatements } from './statements.js';

/** What keeping one match costs, in steps. It bounds memory too. */
const STEPS_PER_MATCH = 10;

/** One node to look for anywhere, or consecutive statements. */
type Pattern = { node: Node } | { statements: Node[] };

const compiled = new WeakMap<PatternFormula, Partial<Record<Language, Pattern>>>();

function compile(source: string, language: Language): Pattern {
  const root = parsersOf(language).pattern(source);
  // A lone `{...}` is an object where it can be one.
  if (/^\s*\{\s*\.\.\.\s*\}\s*$/.test(source) && root.kind === 'block')
    return { node: language.endsWith('script') ? { ...root, kind: 'object' } : root };
  const statements = root.kind === 'block' ? root.children : [root];
  const [node, second] = statements;
  if (!node || second || (node.kind === 'ellipsis' && isNamedEllipsis(node))) return { statements };
  // With its semicolon, an expression is a statement.
  return !isStatementKind(node) && node.kind !== 'function' && /;\s*$/.test(source)
    ? { statements }
    : { node };
}

/** Throws when the pattern does not parse. */
export function patternOf(formula: PatternFormula, language: Language): Pattern {
  const known = compiled.get(formula) ?? {};
  compiled.set(formula, known);
  return (known[language] ??= compile(formula.source, language));
}

function findNode(pattern: Node, matching: Matching, within: Node | undefined): Range[] {
  const { file, options } = matching;
  const kinds = within && kindsFor(pattern, file, options.symbolicPropagation);
  const candidates = within ? subtreeOf(within) : candidatesFor(pattern, file, options.symbolicPropagation);
  spend(matching, candidates.length);
  const ranges: Range[] = [];
  for (const node of candidates) {
    const isWhole = node === within && (node.kind !== 'list' || pattern.kind === 'ellipsis');
    if (!isWhole && (kinds?.includes(node.kind) === false || !canStandFor(pattern, node))) continue;
    for (const env of matchNode(pattern, node, null, matching)) {
      spend(matching, STEPS_PER_MATCH);
      ranges.push({ node, start: node.start, end: node.end, bindings: bindingsOf(env), origin: 'pattern' });
    }
  }
  return ranges;
}

function findStatements(patterns: Node[], matching: Matching, within: Node | undefined): Range[] {
  const { statements, spans } = indexOf(matching.file);
  const starts = within ? subtreeOf(within).filter(({ parent }) => parent?.kind === 'block') : statements;
  const ranges: Range[] = [];
  for (const first of starts) {
    const block = first.parent;
    const position = spans.get(first)?.first;
    if (!block || position === undefined) continue;
    // A leading ellipsis would give the same match again from every later statement.
    if (patterns[0]?.kind === 'ellipsis' && block.children[0] !== first) continue;
    for (const { env, last = first } of matchStatements(patterns, block, position, true, null, matching)) {
      spend(matching, STEPS_PER_MATCH);
      const node = last.end <= first.end ? first : runOf([first, last], block);
      ranges.push({ node, start: node.start, end: node.end, bindings: bindingsOf(env), origin: 'pattern' });
    }
  }
  return ranges;
}

/** The matches of one `pattern` in a file, or in one part of it. */
export function findPattern(
  formula: PatternFormula,
  file: SourceFile,
  budget: Budget,
  within?: Node,
): Range[] {
  const pattern = patternOf(formula, file.language);
  const matching: Matching = { file, options: formula.options, match: matchNode, steps: budget.steps };
  const ranges =
    'node' in pattern
      ? findNode(pattern.node, matching, within)
      : findStatements(pattern.statements, matching, within);
  budget.steps = matching.steps;
  return tidied(ranges, budget);
}
