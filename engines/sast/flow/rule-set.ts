import type { Formula, Requirement, TaintOptions, TaintRule } from '../rule.js';
import type { Mask } from './taint.js';

/** A source as several rules share it. */
export interface SharedSource {
  formula: Formula;
  bySideEffect: boolean | 'only';
  exact: boolean;
  label: string;
  requires: Requirement | undefined;
  rules: Mask;
}

/** All rules of one language, arranged to run in one pass. Each mask names the rules that an assumption holds for. */
export interface RuleSet {
  rules: { rule: TaintRule; bit: Mask }[];
  sources: SharedSource[];
  all: Mask;
  /** Our own rules, which also trust what frameworks are known to do. */
  defaults: Mask;
  safeNumbers: Mask;
  safeBooleans: Mask;
  safeComparisons: Mask;
  safeFunctions: Mask;
  safeIndexes: Mask;
  safeAfterHost: Mask;
  assignmentsOnly: Mask;
  /** Rules about file paths and addresses, where dots and slashes are enough for an attack. */
  locations: Mask;
}

const LOCATION_WEAKNESSES = new Set(['CWE-22', 'CWE-23', 'CWE-36', 'CWE-73', 'CWE-601', 'CWE-918']);
const arranged = new WeakMap<TaintRule, RuleSet[]>();

function shareSources(rules: RuleSet['rules']): SharedSource[] {
  const shared: SharedSource[] = [];
  for (const { rule, bit } of rules) {
    for (const source of rule.taint.sources) {
      const twin = shared.find(
        (other) =>
          other.formula === source.formula &&
          other.label === source.label &&
          other.exact === source.exact &&
          other.bySideEffect === source.bySideEffect &&
          other.requires === source.requires,
      );
      if (twin) twin.rules |= bit;
      else shared.push({ ...source, rules: bit });
    }
  }
  // A source that requires labels must see those that the same code gives.
  return shared.sort((a, b) => Number(a.requires !== undefined) - Number(b.requires !== undefined));
}

function arrange(list: TaintRule[]): RuleSet {
  const rules = list.map((rule, position) => ({ rule, bit: 1n << BigInt(position) }));
  const where = (holds: (rule: TaintRule) => boolean): Mask =>
    rules.reduce((mask, { rule, bit }) => (holds(rule) ? mask | bit : mask), 0n);
  const opting = (option: keyof TaintOptions): Mask => where((rule) => rule.taint.options[option]);
  const assignmentsOnly = opting('onlyPropagateThroughAssignments');
  return {
    rules,
    sources: shareSources(rules),
    all: where(() => true),
    defaults: where((rule) => rule.isDefault),
    safeNumbers: opting('assumeSafeNumbers'),
    safeBooleans: opting('assumeSafeBooleans'),
    safeComparisons: opting('assumeSafeComparisons') | opting('assumeSafeBooleans') | assignmentsOnly,
    safeFunctions: opting('assumeSafeFunctions') | assignmentsOnly,
    safeIndexes: opting('assumeSafeIndexes') | assignmentsOnly | where((rule) => rule.isDefault),
    safeAfterHost: opting('safeAfterHost'),
    assignmentsOnly,
    locations: where((rule) => rule.cwe.some((cwe) => LOCATION_WEAKNESSES.has(cwe))),
  };
}

/** The same object for the same rules, so that what is worked out for a file serves every unit. */
export function ruleSetOf(rules: TaintRule[]): RuleSet {
  const [first] = rules;
  if (!first) return arrange(rules);
  const known = arranged.get(first) ?? [];
  const same = known.find(
    (set) => set.rules.length === rules.length && set.rules.every(({ rule }, at) => rule === rules[at]),
  );
  if (same) return same;
  const set = arrange(rules);
  arranged.set(first, [set, ...known.slice(0, 15)]);
  return set;
}
