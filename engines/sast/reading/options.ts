import type { MatchOptions, TaintOptions } from '../rule.js';
import { type Fields, fieldsOf, flagOf, quoted, Refusal } from './fields.js';
import type { RegexCompiler } from './regex.js';

/** Options that are accepted only with the value that describes what we do anyway. */
const FIXED = new Map([
  ['ac_matching', true],
  ['arrow_is_function', true],
  ['attr_expr', true],
  ['let_is_var', true],
  ['vardef_assign', true],
  ['xml_singleton_loose_matching', true],
  ['xml_attrs_implicit_ellipsis', true],
  ['implicit_ellipsis', true],
  ['go_deeper_expr', true],
  ['go_deeper_stmt', true],
  ['decorators_order_matters', false],
  ['flddef_assign', false],
  ['commutative_compop', false],
]);
/** Flows always cross functions and files here. */
const NEEDLESS = ['interfile', 'taint_intrafile'];

/** Reads a rule's `options`, and refuses those that we lack. */
export function readOptions(
  value: unknown,
  metadata: Fields,
  regexOf: RegexCompiler,
): { match: MatchOptions; taint: TaintOptions } {
  const fields = fieldsOf(value ?? {}, 'options');
  const known = new Set(NEEDLESS);
  function flag(key: string, fallback = false): boolean {
    known.add(key);
    return flagOf(fields, key, fallback);
  }
  const match: MatchOptions = {
    constantPropagation: flag('constant_propagation', true),
    symbolicPropagation: flag('symbolic_propagation'),
    commutativeBoolop: flag('commutative_boolop'),
    symmetricEq: flag('symmetric_eq'),
    implicitReturn: flag('implicit_return', true),
    implicitDeepStatement: flag('implicit_deep_exprstmt', true),
    regexOf,
  };
  const taint: TaintOptions = {
    assumeSafeBooleans: flag('taint_assume_safe_booleans'),
    assumeSafeNumbers: flag('taint_assume_safe_numbers'),
    assumeSafeFunctions: flag('taint_assume_safe_functions'),
    assumeSafeIndexes: flag('taint_assume_safe_indexes'),
    assumeSafeComparisons: flag('taint_assume_safe_comparisons'),
    onlyPropagateThroughAssignments: flag('taint_only_propagate_through_assignments'),
    unifyMetavariables: flag('taint_unify_mvars'),
    safeAfterHost: metadata['safe-after-fixed-host'] === true,
  };
  for (const [key, setting] of Object.entries(fields)) {
    if (known.has(key) || FIXED.get(key) === setting) continue;
    const limit = FIXED.has(key) ? `is only supported as ${FIXED.get(key)}` : 'is not supported';
    throw new Refusal(`the option ${quoted(key)} ${limit}`);
  }
  return { match, taint };
}
