import type { Place } from '../../core/observation.js';
import type { Budget } from '../evaluation/budget.js';
import { memo } from '../evaluation/memo.js';
import { booleanOf, itemsOf, scalar, textOf, unknown } from '../evaluation/values.js';
import type { Value } from '../value.js';
import type { Context } from './context.js';
import { fieldOf } from './document.js';
import { evaluate, evaluateCopy } from './evaluate.js';

/** The value that a parameter file or an enclosing deployment gives to a parameter. */
export type Inputs = (name: string, isNaming: boolean) => Value | undefined;

/** The value of a parameter's entry in a parameter file or a deployment: `{"value": …}` or a Key Vault reference. */
export function inputOf(entry: Value | undefined): Value | undefined {
  return entry && (fieldOf(entry, 'value') ?? unknown(entry.at));
}

/** Each parameter and variable is worked out once, when first used. */
export function contextOf(template: Value, inputs: Inputs, budget: Budget): Context {
  const values = memo<Value>();

  function parameter(name: string, isNaming: boolean, at: Place): Value {
    const declared = fieldOf(template, 'parameters', name);
    const fallback = fieldOf(declared, 'defaultValue');
    // A secure value stays out of every address and finding.
    const isSecure = /^secure/i.test(textOf(fieldOf(declared, 'type')) ?? '');
    let value = isSecure ? undefined : inputs(name, isNaming);
    if (!isSecure) value ??= fallback && evaluate(fallback, { ...context, isNaming });
    if (!value && !isSecure && booleanOf(fieldOf(declared, 'nullable'))) return scalar(null, at);
    if (value && !(isNaming && value.kind === 'unknown')) return value;
    return isNaming ? scalar(`{${name}}`, at) : unknown(declared?.at ?? at);
  }
  function variable(name: string, isNaming: boolean, at: Place): Value {
    const written = fieldOf(template, 'variables', name);
    if (written) return evaluate(written, { ...context, isNaming });
    const copies = itemsOf(fieldOf(template, 'variables', 'copy')) ?? [];
    const copy = copies.find((each) => textOf(fieldOf(each, 'name'))?.toLowerCase() === name.toLowerCase());
    return copy ? evaluateCopy(copy, { ...context, isNaming }) : unknown(at);
  }
  function remembered(kind: string, find: Context['parameter']): Context['parameter'] {
    return (name, isNaming, at) =>
      values(
        `${kind} ${isNaming} ${name.toLowerCase()}`,
        () => find(name, isNaming, at),
        () => unknown(at),
      );
  }

  const context: Context = {
    budget,
    template,
    isNaming: false,
    isAboveGroups: /(?:subscription|managementGroup|tenant)DeploymentTemplate/i.test(
      textOf(fieldOf(template, '$schema')) ?? '',
    ),
    parameter: remembered('parameter', parameter),
    variable: remembered('variable', variable),
    loops: new Map(),
    lambdaVariables: new Map(),
  };
  return context;
}
