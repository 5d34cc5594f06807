import type { Tree } from '../core/tree.js';
import type { Hit } from './findings/observe.js';
import { isSidePath } from './findings/side-code.js';
import { findFlows, mayHaveFlows, type Project } from './flow/index.js';
import { matchFormula } from './match/formula.js';
import { OutOfSteps } from './match/match.js';
import { mayMatch } from './match/prefilter.js';
import { projectOf } from './project.js';
import type { Formula, TaintRule } from './rule.js';
import type { SourceFile } from './syntax/node.js';

/** Taint rules to run on a file together. With `isAlone`, flows are not followed into other files. */
interface Pass {
  rules: TaintRule[];
  isAlone: boolean;
}

const NO_OTHER_FILES: Project = { list: () => [], text: async () => undefined, open: async () => undefined };

function hasBothEnds(rules: TaintRule[], holds: (formula: Formula) => boolean): boolean {
  return rules.some(
    ({ taint }) =>
      taint.sources.some(({ formula }) => holds(formula)) &&
      taint.sinks.some(({ formula }) => holds(formula)),
  );
}

/**
 * Gives the passes that a file needs; none if it need not be parsed. What our own rules find in tests and examples is
 * only INFO, and such files call into everything, so there they look for flows within the file.
 */
export function planTracing(rules: TaintRule[]): (path: string, text: string) => Pass[] {
  const ours = rules.filter(({ isDefault }) => isDefault);
  const theirs = rules.filter(({ isDefault }) => !isDefault);
  return (path, text) => {
    const isAside = isSidePath(path);
    const whole = isAside ? theirs : rules;
    const passes =
      whole.length > 0 && mayHaveFlows(whole, path, text) ? [{ rules: whole, isAlone: false }] : [];
    if (isAside && hasBothEnds(ours, (formula) => mayMatch(formula, text)))
      passes.push({ rules: ours, isAlone: true });
    return passes;
  };
}

export async function trace(
  passes: Pass[],
  file: SourceFile,
  tree: Tree,
): Promise<{ hits: Hit[]; isCutShort: boolean }> {
  const hits: Hit[] = [];
  let isCutShort = false;
  for (const { rules, isAlone } of passes) {
    try {
      if (isAlone && !hasBothEnds(rules, (formula) => matchFormula(formula, file).length > 0)) continue;
      const flows = await findFlows(
        rules,
        file,
        isAlone ? NO_OTHER_FILES : projectOf(tree),
        () => (isCutShort = true),
      );
      for (const { rule, sink, steps, bindings } of flows)
        hits.push({ rule, ...sink, steps, sourceBindings: bindings });
    } catch (error) {
      if (!(error instanceof OutOfSteps)) throw error;
      isCutShort = true;
    }
  }
  return { hits, isCutShort };
}
