import { MAX_STEPS } from '../limits.js';
import type { MatchOptions } from '../rule.js';
import { type Node, part, type SourceFile } from '../syntax/node.js';
import { type Env, NONE } from './bindings.js';
import { OutOfSteps } from './match.js';

export interface Budget {
  steps: number;
}

export function newBudget(): Budget {
  return { steps: MAX_STEPS };
}

export function spend(budget: Budget, steps = 1): void {
  budget.steps -= steps;
  if (budget.steps < 0) throw new OutOfSteps();
}

/** Every way in which a pattern matches some code, each as the bindings that it leaves. */
export type Matcher = (pattern: Node, code: Node, env: Env, matching: Matching) => readonly Env[];

/** One pattern being matched against one file. */
export interface Matching extends Budget {
  file: SourceFile;
  options: MatchOptions;
  match: Matcher;
}

/** Continues each of the ways to match so far. */
export function andThen(envs: readonly Env[], next: (env: Env) => readonly Env[]): readonly Env[] {
  if (envs.length === 0) return NONE;
  return envs.length === 1 ? next(envs[0] ?? null) : envs.flatMap(next);
}

export function orElse(envs: readonly Env[], other: () => readonly Env[]): readonly Env[] {
  return envs.length > 0 ? envs : other();
}

/** Ways that bind nothing new are all alike, and would multiply the work after them. */
export function distinct(envs: readonly Env[]): readonly Env[] {
  return envs.length > 1 ? [...new Set(envs)] : envs;
}

/** Less is more: a part that the pattern leaves out may be anything. */
export const matchOptional: Matcher = (pattern, code, env, matching) =>
  pattern.kind === 'empty' ? [env] : matching.match(pattern, code, env, matching);

/** The `...` or `$...NAME` that an item of a pattern's list stands for, if it is one. */
export function ellipsisIn(item: Node): Node | undefined {
  if (item.kind === 'ellipsis') return item;
  const first = item.children[0];
  return item.kind === 'parameter' && first?.kind === 'ellipsis' ? first : undefined;
}

export function isNamedEllipsis(ellipsis: Node): boolean {
  return ellipsis.text.startsWith('$');
}

export function isScript({ language }: SourceFile): boolean {
  return language === 'javascript' || language === 'typescript';
}

/** Matches the children at each position in its own way. */
export function byParts(...matchers: Matcher[]): Matcher {
  return (pattern, code, env, matching) => {
    if (pattern.kind !== code.kind) return NONE;
    let envs: readonly Env[] = [env];
    for (const [position, matcher] of matchers.entries()) {
      if (envs.length === 0) break;
      envs = andThen(envs, (each) => matcher(part(pattern, position), part(code, position), each, matching));
    }
    return envs;
  };
}

export const matchRequired: Matcher = (pattern, code, env, matching) =>
  matching.match(pattern, code, env, matching);

export const matchAnything: Matcher = (_pattern, _code, env) => [env];
