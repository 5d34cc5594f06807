import { createHash } from 'node:crypto';
import type { Place } from '../../core/observation.js';
import {
  booleanOf,
  either,
  isKnown,
  itemsOf,
  jsonOf,
  list,
  mapping,
  numberOf,
  referenceTo,
  scalar,
  textOf,
  unknown,
} from '../evaluation/values.js';
import type { Mapping, Value } from '../value.js';
import { addressIn, addressOf } from './addresses.js';
import type { Context } from './context.js';
import { fieldOf } from './document.js';
import { type Expression, parseExpression } from './expression.js';
import { FUNCTIONS } from './functions.js';

type Call = Extract<Expression, { kind: 'call' }>;

const ID_FUNCTION = /^(?:subscription|tenant|managementgroup)?resourceid$/;
const RESOURCE_TYPE = /^\w+(?:\.\w+)+\/\w/;
const SCOPE_IDS = new Map([
  ['resourcegroup', '/subscriptions/\ufffd/resourceGroups/\ufffd'],
  ['subscription', '/subscriptions/\ufffd'],
  ['managementgroup', '/providers/Microsoft.Management/managementGroups/\ufffd'],
]);
const parsed = new WeakMap<Value, Expression | undefined>();

/** Undefined where there is certainly no such element. */
function elementOf(source: Value, key: Value, context: Context, at: Place): Value | undefined {
  const name = textOf(key);
  if (source.kind === 'unknown' || name === undefined) return unknown(at, [source]);
  if (source.kind === 'scalar') {
    const isStandIn = context.isNaming && textOf(source)?.endsWith('}');
    return isStandIn ? scalar(`${textOf(source)?.slice(0, -1)}.${name}}`, at) : undefined;
  }
  if (source.kind === 'list') return source.isOpen ? unknown(at, [source]) : source.items[Number(name)];
  return fieldOf(source, name) ?? (source.isOpen ? unknown(at) : undefined);
}

function standIn(name: string, args: Value[], at: Place): Value {
  if (args.length === 0) return scalar(`{${name}}`, at);
  const digest = createHash('sha256').update(args.map(jsonOf).join()).digest('hex');
  return scalar(`{${name}-${digest.slice(0, 6)}}`, at);
}

function resourceId({ args }: Call, context: Context, at: Place): Value {
  const naming = { ...context, isNaming: true };
  const texts = args.map((argument) => textOf(evaluateExpression(argument, naming, at)) ?? '?');
  const position = texts.findIndex((text) => RESOURCE_TYPE.test(text));
  if (position === -1) return unknown(at);
  const address = addressOf(texts[position] ?? '', texts.slice(position + 1).join('/'));
  return context.isNaming ? scalar(`/providers/${address}`, at) : referenceTo(address, at);
}

/** `reference()` and `listKeys()`: something about the resource with this id or symbolic name. */
function runtimeState(target: Expression, context: Context, at: Place): Value {
  const naming = { ...context, isNaming: true };
  const id = textOf(evaluateExpression(target, naming, at)) ?? '';
  const resource = fieldOf(context.template, 'resources', id);
  const [type, name] = [fieldOf(resource, 'type'), fieldOf(resource, 'name')];
  if (type && name)
    return referenceTo(addressOf(textOf(type) ?? '', textOf(evaluate(name, naming)) ?? '?'), at);
  return id.includes('/') ? referenceTo(addressIn(id), at) : unknown(at);
}

function overItems(
  { name, args: [collection, lambda] }: Call,
  context: Context,
  at: Place,
): Value | undefined {
  const items = collection && itemsOf(evaluateExpression(collection, context, at));
  const [names, body] = lambda?.kind === 'call' ? [lambda.args.slice(0, -1), lambda.args.at(-1)] : [];
  if (!items || !names || !body) return undefined;
  const results = items.map((item, index) => {
    const given = names.map((each, position): [string, Value] => [
      each.kind === 'literal' ? String(each.value) : '',
      position === 0 ? item : scalar(index, at),
    ]);
    const lambdaVariables = new Map([...context.lambdaVariables, ...given]);
    return evaluateExpression(body, { ...context, lambdaVariables }, at);
  });
  if (name === 'map') return list(results, at);
  return list(
    items.filter((_, index) => booleanOf(results[index])),
    at,
    !results.every(isKnown),
  );
}

function userFunction(name: string, args: Value[], context: Context): Value | undefined {
  const [namespace, member = ''] = name.split('.');
  const libraries = itemsOf(fieldOf(context.template, 'functions')) ?? [];
  const library = libraries.find((each) => textOf(fieldOf(each, 'namespace'))?.toLowerCase() === namespace);
  const definition = fieldOf(library, 'members', member);
  const names = (itemsOf(fieldOf(definition, 'parameters')) ?? []).map((each) =>
    textOf(fieldOf(each, 'name')),
  );
  const parameter: Context['parameter'] = (wanted, _, at) =>
    args[names.findIndex((each) => each?.toLowerCase() === wanted.toLowerCase())] ?? unknown(at);
  const output = fieldOf(definition, 'output', 'value');
  return output && evaluate(output, { ...context, parameter });
}

function copyIndex(args: Value[], context: Context, at: Place): Value | undefined {
  const isNamed = args[0]?.kind === 'scalar' && typeof args[0].value === 'string';
  const index = numberOf(context.loops.get(isNamed ? (textOf(args[0])?.toLowerCase() ?? '') : ''));
  const offset = args[Number(isNamed)] ? numberOf(args[Number(isNamed)]) : 0;
  return index === undefined || offset === undefined ? undefined : scalar(index + offset, at);
}

function applyFunction(name: string, args: Value[], context: Context, at: Place): Value | undefined {
  const [first, ...rest] = args;
  const text = textOf(first) ?? '';
  if (name === 'parameters') return context.parameter(text, context.isNaming, at);
  if (name === 'variables') return context.variable(text, context.isNaming, at);
  if (name === 'lambdavariables') return context.lambdaVariables.get(text);
  if (name === 'copyindex') return copyIndex(args, context, at);
  if (name === 'tryget' && first)
    return rest.reduce((source, key) => elementOf(source, key, context, at) ?? scalar(null, at), first);
  const pattern = context.isNaming ? undefined : SCOPE_IDS.get(name);
  if (pattern) return mapping([['id', { kind: 'unknown', pattern, at }]], at, true);
  if (name.includes('.')) return userFunction(name, args, context);
  context.budget.spendOn(name === 'length' ? [] : args);
  return FUNCTIONS.get(name)?.(args, at, context.budget);
}

function evaluateCall(call: Call, context: Context, at: Place): Value {
  const { name, args } = call;
  const valueOf = (argument: Expression): Value => evaluateExpression(argument, context, at);
  const [first, whenTrue, whenFalse] = args;
  if (name === 'if' && first && whenTrue && whenFalse) {
    const isTrue = booleanOf(valueOf(first)) ?? (context.isNaming || undefined);
    if (isTrue !== undefined) return valueOf(isTrue ? whenTrue : whenFalse);
    const chosen = valueOf(whenTrue);
    context.budget.spendOn([chosen]);
    return either(chosen, valueOf(whenFalse), at);
  }
  if (ID_FUNCTION.test(name)) return resourceId(call, context, at);
  if (name === 'map' || name === 'filter') return overItems(call, context, at) ?? unknown(at);
  if (first && !context.isNaming && /^(?:reference$|list)/.test(name))
    return runtimeState(first, context, at);
  const values = args.map(valueOf);
  const result = applyFunction(name, values, context, at);
  return result ?? (context.isNaming ? standIn(name, values, at) : unknown(at, values));
}

function evaluateExpression(expression: Expression, context: Context, at: Place): Value {
  return context.budget.step(at, () => {
    if (expression.kind === 'literal') return scalar(expression.value, at);
    if (expression.kind === 'call') return evaluateCall(expression, context, at);
    const source = evaluateExpression(expression.source, context, at);
    return elementOf(source, evaluateExpression(expression.key, context, at), context, at) ?? unknown(at);
  });
}

/** One context for each turn of a `copy` loop. An unknown count gives one, with an unknown index. */
export function turnsOf(
  copy: Value,
  context: Context,
  isResource: boolean,
): { turns: Context[]; isOpen: boolean } {
  const written = fieldOf(copy, 'count');
  const count = written && numberOf(evaluate(written, { ...context, isNaming: false }));
  const name = textOf(fieldOf(copy, 'name'))?.toLowerCase() ?? '';
  const turns = Array.from({ length: context.budget.instances(count ?? 1, copy.at) }, (_, position) => {
    context.budget.spend(4 + context.loops.size);
    const index = count === undefined ? unknown(copy.at) : scalar(position, copy.at);
    const loops = new Map(context.loops).set(name, index);
    return { ...context, loops: isResource || !loops.has('') ? loops.set('', index) : loops };
  });
  return { turns, isOpen: count === undefined };
}

/** The list that a property's or a variable's `copy` loop makes. */
export function evaluateCopy(copy: Value, context: Context): Value {
  const input = fieldOf(copy, 'input') ?? unknown(copy.at);
  const { turns, isOpen } = turnsOf(copy, context, false);
  return context.budget.step(copy.at, () =>
    list(
      turns.map((turn) => evaluate(input, turn)),
      copy.at,
      isOpen,
    ),
  );
}

function evaluateMapping(written: Mapping, context: Context): Value {
  const made = mapping([], written.at);
  for (const [key, child] of written.entries) {
    const copies = key.toLowerCase() === 'copy' ? itemsOf(child) : undefined;
    for (const copy of copies ?? [])
      made.entries.set(textOf(fieldOf(copy, 'name')) ?? '', evaluateCopy(copy, context));
    if (copies) continue;
    const name = key.startsWith('[') ? textOf(evaluate(scalar(key, child.at), context)) : key;
    if (name === undefined) made.isOpen = true;
    else made.entries.set(name, evaluate(child, context));
  }
  return made;
}

/** A part of a template with its expressions and loops worked out. */
export function evaluate(written: Value, context: Context): Value {
  const { at } = written;
  return context.budget.step(at, () => {
    if (written.kind === 'mapping') return evaluateMapping(written, context);
    if (written.kind === 'list')
      return list(
        written.items.map((item) => evaluate(item, context)),
        at,
      );
    const text = textOf(written) ?? '';
    if (!text.startsWith('[') || !text.endsWith(']')) return written;
    if (text.startsWith('[[')) return scalar(text.slice(1), at);
    if (!parsed.has(written)) parsed.set(written, parseExpression(text.slice(1, -1)));
    const expression = parsed.get(written);
    return expression ? evaluateExpression(expression, context, at) : unknown(at);
  });
}
