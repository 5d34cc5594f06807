import {
  DEFAULT_LABEL,
  type Requirement,
  type TaintOptions,
  type TaintPropagator,
  type TaintSanitizer,
  type TaintSink,
  type TaintSource,
  type TaintSpec,
} from '../rule.js';
import {
  type Fields,
  fieldsOf,
  flagOf,
  listOf,
  metavariableOf,
  quoted,
  Refusal,
  refuseOtherKeys,
  textOf,
} from './fields.js';
import { FORMULA_KEYS, type FormulaContext, readFormula } from './formulas.js';

export const TAINT_KEYS = ['pattern-sources', 'pattern-sinks', 'pattern-sanitizers', 'pattern-propagators'];
const MAX_REQUIREMENT_TOKENS = 200;

function readRequirement(value: unknown): Requirement | undefined {
  if (value === undefined) return undefined;
  if (Array.isArray(value)) throw new Refusal('requires with a list of metavariables is not supported');
  const source = textOf(value, 'requires');
  const tokens: string[] = source.match(/\w+|\S/g) ?? [];
  const refusal = new Refusal(`requires must join labels with and, or and not; ${quoted(source)} does not`);

  function operand(): Requirement {
    const token = tokens.shift() ?? '';
    if (token === 'not') return { op: 'not', operand: operand() };
    if (/^(?!and$|or$)\w+$/.test(token)) return { op: 'label', label: token };
    if (token !== '(') throw refusal;
    const inner = joined('or');
    if (tokens.shift() !== ')') throw refusal;
    return inner;
  }

  function joined(op: 'and' | 'or'): Requirement {
    const next = op === 'or' ? (): Requirement => joined('and') : operand;
    const first = next();
    const operands = [first];
    while (tokens[0] === op && tokens.shift()) operands.push(next());
    return operands.length === 1 ? first : { op, operands };
  }

  if (tokens.length > MAX_REQUIREMENT_TOKENS) throw refusal;
  const requirement = joined('or');
  if (tokens.length > 0) throw refusal;
  return requirement;
}

function labelOf(fields: Fields): string | undefined {
  return fields.label === undefined ? undefined : textOf(fields.label, 'label');
}

function itemsOf(rule: Fields, key: string, ownKeys: string[]): Fields[] {
  return listOf(rule[key], key).map((item) => {
    const fields = fieldsOf(item, `each item of ${key}`);
    refuseOtherKeys(fields, [...FORMULA_KEYS, ...ownKeys], key);
    return fields;
  });
}

function optionalItemsOf(rule: Fields, key: string, ownKeys: string[]): Fields[] {
  const value = rule[key] ?? [];
  return Array.isArray(value) && value.length === 0 ? [] : itemsOf(rule, key, ownKeys);
}

function readSources(rule: Fields, context: FormulaContext): TaintSource[] {
  return itemsOf(rule, 'pattern-sources', ['by-side-effect', 'exact', 'label', 'requires']).map((fields) => ({
    formula: readFormula(fields, 'a source', context),
    bySideEffect: fields['by-side-effect'] === 'only' ? 'only' : flagOf(fields, 'by-side-effect', false),
    exact: flagOf(fields, 'exact', false),
    label: labelOf(fields) ?? DEFAULT_LABEL,
    requires: readRequirement(fields.requires),
  }));
}

function readSinks(rule: Fields, context: FormulaContext): TaintSink[] {
  return itemsOf(rule, 'pattern-sinks', ['exact', 'requires']).map((fields) => ({
    formula: readFormula(fields, 'a sink', context),
    exact: flagOf(fields, 'exact', true),
    requires: readRequirement(fields.requires) ?? { op: 'label', label: DEFAULT_LABEL },
  }));
}

function readSanitizers(rule: Fields, context: FormulaContext): TaintSanitizer[] {
  const keys = ['by-side-effect', 'exact', 'not_conflicting', 'not-conflicting'];
  return optionalItemsOf(rule, 'pattern-sanitizers', keys).map((fields) => ({
    formula: readFormula(fields, 'a sanitizer', context),
    bySideEffect: flagOf(fields, 'by-side-effect', false),
    exact: flagOf(fields, 'exact', false),
    notConflicting: flagOf(fields, 'not_conflicting', false) || flagOf(fields, 'not-conflicting', false),
  }));
}

function readPropagators(rule: Fields, context: FormulaContext): TaintPropagator[] {
  const keys = ['from', 'to', 'by-side-effect', 'requires', 'label'];
  return optionalItemsOf(rule, 'pattern-propagators', keys).map((fields) => ({
    formula: readFormula(fields, 'a propagator', context),
    from: metavariableOf(fields.from, "a propagator's from"),
    to: metavariableOf(fields.to, "a propagator's to"),
    bySideEffect: flagOf(fields, 'by-side-effect', true),
    requires: readRequirement(fields.requires),
    label: labelOf(fields),
  }));
}

export function readTaint(rule: Fields, options: TaintOptions, context: FormulaContext): TaintSpec {
  return {
    sources: readSources(rule, context),
    sinks: readSinks(rule, context),
    sanitizers: readSanitizers(rule, context),
    propagators: readPropagators(rule, context),
    options,
  };
}
