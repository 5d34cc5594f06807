import type { Environment, Run, Value, Variable } from './state.js';
import { altered, join, loosened, withParts } from './value.js';

export function newEnvironment(): Environment {
  return { values: new Map(), isShared: false, isDead: false };
}

export function fork(environment: Environment): Environment {
  environment.isShared = true;
  return { ...environment };
}

export function store(run: Run, environment: Environment, variable: Variable, value: Value): void {
  if (environment.isShared) {
    run.steps += environment.values.size >> 3;
    environment.values = new Map(environment.values);
    environment.isShared = false;
  }
  environment.values.set(variable, value);
}

function unvetted(value: Value): Value {
  const inner = withParts(value, unvetted);
  return inner.vetted === 0n ? inner : altered(inner, { vetted: 0n });
}

/** A variable that only one path sets or checks holds something else on the other. */
function oneSided(value: Value): Value {
  return unvetted(loosened(value));
}

/** Where two paths meet. The result shares `a.values` when `b` adds nothing. */
export function joinEnvironments(run: Run, a: Environment, b: Environment): Environment {
  if (a.isDead) return fork(b);
  const joined = fork(a);
  if (b.isDead || a.values === b.values) return joined;
  run.steps += (a.values.size + b.values.size) >> 4;
  let common = 0;
  for (const [variable, value] of b.values) {
    const known = a.values.get(variable);
    if (known) common += 1;
    const either = known ? join(known, value) : oneSided(value);
    if (either !== known) store(run, joined, variable, either);
  }
  if (common === a.values.size) return joined;
  for (const [variable, value] of a.values) {
    const either = b.values.has(variable) ? value : oneSided(value);
    if (either !== value) store(run, joined, variable, either);
  }
  return joined;
}

export function joinPaths(run: Run, paths: readonly Environment[]): Environment {
  const none = { ...newEnvironment(), isDead: true };
  const [first = none, ...others] = paths;
  return others.reduce((joined, path) => joinEnvironments(run, joined, path), fork(first));
}
