import type { Bindings, Match } from '../match/match.js';
import type { TaintRule } from '../rule.js';
import type { Node, SourceFile } from '../syntax/node.js';

export interface Step {
  kind: 'source' | 'step' | 'sink';
  file: SourceFile;
  node: Node;
}

export interface Flow {
  rule: TaintRule;
  /** The file need not be the one that was analysed. */
  sink: { file: SourceFile; match: Match };
  steps: Step[];
  /** What the source's metavariables stood for. */
  bindings?: Bindings;
}

export interface Project {
  list(glob: string): string[];
  text(path: string): Promise<string | undefined>;
  open(path: string): Promise<SourceFile | undefined>;
}

export async function findFlows(
  _rules: TaintRule[],
  _file: SourceFile,
  _project: Project,
  _onOutOfSteps: () => void,
): Promise<Flow[]> {
  return [];
}

export function mayHaveFlows(rules: TaintRule[], _path: string, _text: string): boolean {
  return rules.length > 0;
}
