import type { Formula } from '../rule.js';
import type { SourceFile } from '../syntax/node.js';
import type { Match } from './match.js';

/** Remembered for each file and formula. Throws `OutOfSteps`. */
export function matchFormula(formula: Formula, file: SourceFile): Match[] {
  throw new Error(`the matcher is not built yet (${formula.op}, ${file.language})`);
}
