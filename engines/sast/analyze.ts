import type { Analysis } from '../core/analyzer.js';
import type { Gap } from '../core/gap.js';
import type { Observation, SecretMask } from '../core/observation.js';
import { type Tree, Unreadable } from '../core/tree.js';
import { fileMasker } from './findings/masking.js';
import { type Hit, observe } from './findings/observe.js';

import { MAX_EXHAUSTED_RULES, MAX_FINDINGS } from './limits.js';
import { matchFormula } from './match/formula.js';
import { OutOfSteps } from './match/match.js';
import { loadParsers } from './match/parsers.js';
import { mayMatch } from './match/prefilter.js';
import { parseSource, projectOf, readSource } from './project.js';
import type { Rule, SearchRule } from './rule.js';
import type { SourceFile } from './syntax/node.js';
import { planTracing, trace } from './tracing.js';

/** The share of a file that the grammar may fail to follow before the file is a gap. */
const MAX_BROKEN_SHARE = 0.25;

type Shortfall = Pick<Gap, 'code' | 'reason'>;

function gapOn(path: string, { code, reason }: Shortfall): Gap {
  return { engine: 'sast', path, code, reason, holds: [{ path }] };
}

function tooComplex(what: string): Shortfall {
  return { code: 'sast_too_complex', reason: `${what} took too many steps; split the file, or exclude it` };
}

function syntaxShortfalls(file: SourceFile): Shortfall[] {
  const broken = file.errors.reduce((length, { start, end }) => length + end - start, 0);
  if (broken <= file.text.length * MAX_BROKEN_SHARE) return [];
  const line = file.lineAt(file.errors[0]?.start ?? 0);
  const reason = `much of it does not parse as ${file.language}, from line ${line} on; fix the syntax, or exclude the file`;
  return [{ code: 'sast_syntax_error', reason }];
}

function search(rules: SearchRule[], file: SourceFile, shortfalls: Shortfall[]): Hit[] {
  const hits: Hit[] = [];
  let exhausted = 0;
  for (const rule of rules) {
    try {
      const matches = matchFormula(rule.formula, file).filter(
        (match, position, all) =>
          all[position - 1]?.start !== match.start || all[position - 1]?.end !== match.end,
      );
      hits.push(...matches.slice(0, MAX_FINDINGS).map((match) => ({ rule, file, match })));
      if (matches.length <= MAX_FINDINGS) continue;
      const reason = `the rule ${rule.id} matches over ${MAX_FINDINGS} times, and only those are reported; narrow the rule, or exclude the file`;
      shortfalls.push({ code: 'sast_too_many_findings', reason });
    } catch (error) {
      if (!(error instanceof OutOfSteps)) throw error;
      shortfalls.push(tooComplex(`the rule ${rule.id}`));
      exhausted += 1;
      if (exhausted === MAX_EXHAUSTED_RULES) break;
    }
  }
  return hits;
}

/** `known` also has the rules that are turned off: those about credentials still say what to hide. */
export function fileAnalyzer(
  rules: Rule[],
  known: Rule[],
  mask: SecretMask,
): (path: string, tree: Tree) => Promise<Analysis<Observation>> {
  const searchRules = rules.filter((rule) => rule.mode === 'search');
  const tracingFor = planTracing(rules.filter((rule) => rule.mode === 'taint'));
  const masker = fileMasker(mask, known);
  const embedded = new Set([...rules, ...known].flatMap(({ embeddedLanguages }) => embeddedLanguages));

  async function analyzeText(path: string, text: string, tree: Tree): Promise<Analysis<Observation>> {
    const likely = searchRules.filter((rule) => rule.appliesTo(path) && mayMatch(rule.formula, text));
    const plan = tracingFor(path, text);
    const file = likely.length > 0 || plan.length > 0 ? await parseSource(path, text) : undefined;
    if (!file) return { facts: [], gaps: [] };
    for (const language of embedded) await loadParsers(language);
    const shortfalls = syntaxShortfalls(file);
    const found = search(likely, file, shortfalls);
    const traced = await trace(plan, file, tree);
    if (traced.isCutShort) shortfalls.push(tooComplex('following its data flow'));
    const facts: Observation[] = [];
    for (const hit of [...found, ...traced.hits]) facts.push(await observe(hit, masker, projectOf(tree)));
    return { facts, gaps: shortfalls.map((shortfall) => gapOn(path, shortfall)) };
  }

  return async (path, tree) => {
    try {
      const text = rules.length > 0 ? await readSource(tree, path) : undefined;
      return text === undefined ? { facts: [], gaps: [] } : await analyzeText(path, text, tree);
    } catch (error) {
      const isSkipped = error instanceof Unreadable && error.code.startsWith('sast_');
      if (isSkipped) return { facts: [], gaps: [gapOn(path, error)] };
      if (error instanceof RangeError && error.message.includes('call stack'))
        return { facts: [], gaps: [gapOn(path, tooComplex('its nesting'))] };
      throw error;
    }
  };
}
