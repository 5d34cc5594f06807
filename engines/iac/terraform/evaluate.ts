import type { Place } from '../../core/observation.js';
import { Unreadable } from '../../core/tree.js';
import {
  either,
  entriesOf,
  isKnown,
  isNull,
  list,
  mapping,
  scalar,
  textOf,
  unknown,
} from '../evaluation/values.js';
import { joinText } from '../partial-text.js';
import type { Value } from '../value.js';
import { findElement, pairsOf } from './collections.js';
import { callFunction } from './functions/index.js';
import { parseTemplate } from './hcl/parse.js';
import type { Expression, ForExpression, Loop, Step, TemplatePart } from './hcl/syntax.js';
import { applyBinary, applyUnary, conditionOf } from './operators.js';
import { attempt, fail, type Scope, withNames } from './scope.js';

/** In steps, so that templates that include each other run out early. */
const PARSING_COST = 100;

type Of<Kind> = Extract<Expression, { kind: Kind }>;

function traverse(source: Value, steps: Step[], scope: Scope, at: Place): Value {
  let value = source;
  for (const step of steps) {
    scope.budget.spend(1);
    if (step.kind !== 'splat') {
      const key = step.kind === 'index' ? evaluate(step.key, scope) : scalar(step.name, at);
      value = findElement(value, key, at) ?? fail();
    } else if (value.kind !== 'unknown') {
      const items = value.kind === 'list' ? value.items : [value].filter((each) => !isNull(each));
      const isOpen = value.kind === 'list' && value.isOpen;
      scope.budget.spend(items.length);
      value = list(
        items.map((item) => traverse(item, step.each, scope, at)),
        at,
        isOpen,
      );
    }
  }
  return value;
}

function lookUp(name: string, steps: Step[], scope: Scope, at: Place): Value {
  const named = scope.names.get(name);
  const [value, used] = named ? [named, 0] : scope.resolve(name, steps, at);
  return traverse(value, steps.slice(used), scope, at);
}

function turnsOf(loop: Loop, scope: Scope): { inner: Scope; isCertain: boolean }[] {
  return pairsOf(evaluate(loop.collection, scope)).map(({ key, value, isCertain }) => {
    scope.budget.spend(4 + scope.names.size);
    const names = new Map([[loop.valueName, value]]);
    if (loop.keyName !== undefined) names.set(loop.keyName, key);
    return { inner: withNames(scope, names), isCertain };
  });
}

function evaluateFor(expression: ForExpression, scope: Scope, at: Place): Value {
  const groups = new Map<string, Value[]>();
  const [items, doubtful]: [Value[], Value[]] = [[], []];
  for (const { inner, isCertain } of turnsOf(expression.loop, scope)) {
    const isKept = expression.condition ? conditionOf(evaluate(expression.condition, inner)) : true;
    if (isKept === false) continue;
    const key = expression.key ? textOf(evaluateOrUnknown(expression.key, inner)) : '';
    if (!isKept || !isCertain || key === undefined) {
      doubtful.push(evaluateOrUnknown(expression.value, inner));
      continue;
    }
    const value = evaluate(expression.value, inner);
    items.push(value);
    if (!groups.get(key)?.push(value)) groups.set(key, [value]);
  }
  const isOpen = doubtful.length > 0;
  if (isOpen && items.length === 0) return unknown(at, doubtful);
  if (!expression.key) return list(items, at, isOpen);
  const entries = [...groups].map(([key, group]): [string, Value] => [
    key,
    expression.isGrouped ? list(group, at, isOpen) : (group[0] ?? fail()),
  ]);
  return mapping(entries, at, isOpen);
}

function renderBranch(parts: TemplatePart[], scope: Scope, at: Place): (string | Value)[] {
  return scope.budget.deeper(at, () => render(parts, scope, at)) ?? [unknown(at)];
}

function render(parts: TemplatePart[], scope: Scope, at: Place): (string | Value)[] {
  return parts.flatMap((part) => {
    if (typeof part === 'string') {
      scope.budget.spend(1 + part.length / 8);
      return part;
    }
    if (part.kind === 'for-directive')
      return turnsOf(part.loop, scope).flatMap(({ inner, isCertain }) =>
        isCertain ? renderBranch(part.body, inner, at) : unknown(at),
      );
    if (part.kind === 'if-directive') {
      const isTrue = conditionOf(evaluate(part.condition, scope));
      return isTrue === undefined
        ? unknown(at)
        : renderBranch(isTrue ? part.whenTrue : part.whenFalse, scope, at);
    }
    const value = evaluate(part, scope);
    scope.budget.spendOn([value]);
    return isNull(value) ? fail() : value;
  });
}

function isSwitch(condition: Expression): boolean {
  return condition.kind === 'traversal' || (condition.kind === 'unary' && isSwitch(condition.operand));
}

function evaluateConditional(expression: Of<'conditional'>, scope: Scope): Value {
  const condition = evaluate(expression.condition, scope);
  const isTrue = conditionOf(condition);
  if (isTrue === undefined) {
    const whenTrue = evaluateOrUnknown(expression.whenTrue, scope);
    const whenFalse = evaluateOrUnknown(expression.whenFalse, scope);
    scope.budget.spendOn([whenTrue]);
    return either(whenTrue, whenFalse, expression.at);
  }
  const branch = isTrue ? expression.whenTrue : expression.whenFalse;
  const value = evaluate(branch, scope);
  // In `var.versioned ? "Enabled" : "Suspended"`, the line to edit is the one that sets the variable.
  return branch.kind === 'literal' && isSwitch(expression.condition) ? { ...value, at: condition.at } : value;
}

function evaluateBinary({ operator, left, right, at }: Of<'binary'>, scope: Scope): Value {
  const first = evaluate(left, scope);
  if (operator !== '&&' && operator !== '||') {
    const second = evaluate(right, scope);
    if (first.kind === second.kind) scope.budget.spendOn([second]);
    return applyBinary(operator, first, second, at);
  }
  const deciding = operator === '||';
  if (conditionOf(first) === deciding) return scalar(deciding, first.at);
  if (first.kind !== 'unknown') return evaluate(right, scope);
  const second = evaluateOrUnknown(right, scope);
  return conditionOf(second) === deciding ? scalar(deciding, second.at) : unknown(at);
}

function evaluateObject({ fields, at }: Of<'object'>, scope: Scope): Value {
  const made = mapping([], at);
  for (const field of fields) {
    const key = textOf(evaluate(field.key, scope));
    if (key === undefined) made.isOpen = true;
    else made.entries.set(key, evaluate(field.value, scope));
  }
  return made;
}

/** `templatefile` and `templatestring`. */
function renderTemplate(name: string, [source, variables]: Value[], scope: Scope, at: Place): Value {
  const given = textOf(source);
  if (given === undefined) return unknown(at, variables && [variables]);
  const isFile = name === 'templatefile';
  const file = isFile ? scope.file(given) : { path: at.path, text: given };
  if (!file || !variables) return unknown(at, variables && [variables]);
  scope.budget.spend(PARSING_COST + file.text.length / 2);
  let template: Expression;
  try {
    template = parseTemplate(
      { ...file, advice: 'check it with terraform validate' },
      isFile ? undefined : at.line,
    );
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    scope.budget.report(at, error.code, `a template could not be read: ${error.reason}`);
    return unknown(at);
  }
  const names = new Map(entriesOf(variables));
  const value = evaluate(template, { ...scope, names, resolve: () => [unknown(at), 0] });
  return { ...value, at };
}

function evaluateCall({ name, args, isExpanded, at }: Of<'call'>, scope: Scope): Value {
  if (name === 'try' || name === 'can') {
    for (const argument of args) {
      const value = attempt(() => evaluate(argument, scope));
      if (value && name === 'try') return value;
      if (!value) continue;
      scope.budget.spendOn([value]);
      return isKnown(value) ? scalar(true, at) : unknown(at);
    }
    return name === 'try' ? fail() : scalar(false, at);
  }
  let values = args.map((argument) => evaluate(argument, scope));
  if (isExpanded) {
    const last = values.at(-1);
    if (last?.kind !== 'list' || last.isOpen) return unknown(at, values);
    values = [...values.slice(0, -1), ...last.items];
  }
  if (name === 'templatefile' || name === 'templatestring') return renderTemplate(name, values, scope, at);
  return callFunction(name, values, at, scope);
}

function evaluateCompound(expression: Exclude<Expression, Of<'literal'>>, scope: Scope): Value {
  const { at } = expression;
  switch (expression.kind) {
    case 'name':
      return lookUp(expression.name, [], scope, at);
    case 'traversal':
      if (expression.source.kind === 'name')
        return lookUp(expression.source.name, expression.steps, scope, at);
      return traverse(evaluate(expression.source, scope), expression.steps, scope, at);
    case 'tuple':
      return list(
        expression.items.map((item) => evaluate(item, scope)),
        at,
      );
    case 'object':
      return evaluateObject(expression, scope);
    case 'template':
      return joinText(render(expression.parts, scope, at), at, expression.textAt);
    case 'call':
      return evaluateCall(expression, scope);
    case 'unary':
      return applyUnary(expression.operator, evaluate(expression.operand, scope), at);
    case 'binary':
      return evaluateBinary(expression, scope);
    case 'conditional':
      return evaluateConditional(expression, scope);
    case 'for':
      return evaluateFor(expression, scope, at);
  }
}

function evaluate(expression: Expression, scope: Scope): Value {
  if (expression.kind !== 'literal')
    return scope.budget.step(expression.at, () => evaluateCompound(expression, scope));
  scope.budget.spend(1);
  return expression.value;
}

/** An expression that Terraform would refuse is unknown: the fault may lie in an input that we cannot see. */
export function evaluateOrUnknown(expression: Expression, scope: Scope): Value {
  return attempt(() => evaluate(expression, scope)) ?? unknown(expression.at);
}
