import type { Place } from '../../core/observation.js';
import type { Budget } from '../evaluation/budget.js';
import { unknown } from '../evaluation/values.js';
import type { Value } from '../value.js';
import type { Step } from './hcl/syntax.js';

/** What an expression can see. */
export interface Scope {
  budget: Budget;
  /** Loop variables, `count`, `each`, a template's variables. */
  names: ReadonlyMap<string, Value>;
  /** The value of any other name, and how many of the steps after it went into finding that. */
  resolve(name: string, steps: Step[], at: Place): [Value, number];
  /** A file of the repository, by its path from the root module's folder. */
  file(path: string): { path: string; text: string } | undefined;
  /** The files that match a glob, by their paths from `folder`. Undefined where that cannot be told. */
  files(folder: string, glob: string): string[] | undefined;
}

export function withNames(scope: Scope, names: Iterable<readonly [string, Value]>): Scope {
  return { ...scope, names: new Map([...scope.names, ...names]) };
}

/** A scope with nothing in it, for defaults and variable files. */
export function emptyScope(budget: Budget): Scope {
  return {
    budget,
    names: new Map(),
    resolve: (_name, _steps, at) => [unknown(at), 0],
    file: () => undefined,
    files: () => undefined,
  };
}

/** `try` makes failures common, so they share one error and its stack trace. */
const FAILURE = new Error('Terraform would refuse this expression');

export function fail(): never {
  throw FAILURE;
}

/** Undefined where Terraform would refuse the expression. */
export function attempt(evaluate: () => Value): Value | undefined {
  try {
    return evaluate();
  } catch (error) {
    if (error === FAILURE) return undefined;
    throw error;
  }
}
