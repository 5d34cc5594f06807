import type { Severity } from '../core/observation.js';
import type { Language } from './syntax/node.js';

/** Offsets of one match of a regular expression, and of its named groups. */
export interface RegexHit {
  start: number;
  end: number;
  groups: { name: string; start: number; end: number }[];
}

/** A regular expression that is compiled when first used. */
export interface Regex {
  source: string;
  test(text: string): boolean;
  /** True when a match begins at the first character. */
  testStart(text: string): boolean;
  hits(text: string): RegexHit[];
}

/** A rule's `options`, as far as they change what a pattern matches. */
export interface MatchOptions {
  constantPropagation: boolean;
  symbolicPropagation: boolean;
  commutativeBoolop: boolean;
  symmetricEq: boolean;
  implicitReturn: boolean;
  implicitDeepStatement: boolean;
  /** Compiles the expression in a pattern's `"=~/…/"`. */
  regexOf: (source: string) => Regex;
}

/** The Python-like expression of `metavariable-comparison`. */
export type Comparison =
  | { op: 'value'; value: string | number | boolean }
  | { op: 'metavariable'; name: string }
  | { op: 'search'; regex: Regex; subject: Comparison }
  | { op: 'apply'; operator: string; operands: Comparison[] };

export type Condition =
  | { op: 'regex'; metavariable: string; regex: Regex; foldsConstants: boolean; ignoresLayout: boolean }
  /** With a `language`, the metavariable's text, or its string's content, is read anew as that. */
  | { op: 'pattern'; metavariable: string; formula: Formula; language: Language | 'regex' | undefined }
  | { op: 'type'; metavariable: string; types: string[] }
  | { op: 'comparison'; comparison: Comparison; strips: boolean; base: number | undefined };

export interface PatternFormula {
  op: 'pattern';
  source: string;
  options: MatchOptions;
}

/** Semgrep's `patterns`. */
export interface AllFormula {
  op: 'all';
  positives: Formula[];
  negatives: Formula[];
  conditions: Condition[];
  /** Each entry is one `focus-metavariable`: entries intersect, and the names within one are united. */
  focus: string[][];
}

/** Equal formulas are one object, in whichever rule they stand. */
export type Formula =
  | PatternFormula
  | AllFormula
  | { op: 'regex'; regex: Regex }
  | { op: 'either'; formulas: Formula[] }
  | { op: 'inside'; formula: Formula };

/** A Boolean expression over taint labels. */
export type Requirement =
  | { op: 'label'; label: string }
  | { op: 'not'; operand: Requirement }
  | { op: 'and' | 'or'; operands: Requirement[] };

/** The label of a source that names none, and what a sink requires unless it says otherwise. */
export const DEFAULT_LABEL = '__SOURCE__';

export interface TaintSource {
  formula: Formula;
  /** `only` taints the variable from there on, but not the matched occurrence. */
  bySideEffect: boolean | 'only';
  /** False by default: expressions within the match are sources too. */
  exact: boolean;
  label: string;
  requires: Requirement | undefined;
}

export interface TaintSink {
  formula: Formula;
  /** True by default. When false, expressions within the match are sinks too. */
  exact: boolean;
  requires: Requirement;
}

export interface TaintSanitizer {
  formula: Formula;
  bySideEffect: boolean;
  /** False by default: expressions within the match are clean too. */
  exact: boolean;
  /** Does not apply where a source or a sink matches the very same code. */
  notConflicting: boolean;
}

export interface TaintPropagator {
  formula: Formula;
  /** Metavariables of the formula, with their `$`. */
  from: string;
  to: string;
  /** True by default. */
  bySideEffect: boolean;
  requires: Requirement | undefined;
  /** The label that the taint takes on. */
  label: string | undefined;
}

/** Semgrep's `taint_*` options; all are false by default. */
export interface TaintOptions {
  assumeSafeBooleans: boolean;
  assumeSafeNumbers: boolean;
  assumeSafeFunctions: boolean;
  assumeSafeIndexes: boolean;
  assumeSafeComparisons: boolean;
  onlyPropagateThroughAssignments: boolean;
  /** A source and a sink must agree on the metavariables that they share. */
  unifyMetavariables: boolean;
  /** From `safe-after-fixed-host` in `metadata`: taint after a constant URL prefix that fixes the host is harmless. */
  safeAfterHost: boolean;
}

export interface TaintSpec {
  sources: TaintSource[];
  sinks: TaintSink[];
  sanitizers: TaintSanitizer[];
  propagators: TaintPropagator[];
  options: TaintOptions;
}

export interface RuleHead {
  id: string;
  /** One of ours, not the user's. */
  isDefault: boolean;
  languages: Language[];
  /** Those that its `metavariable-pattern`s read text as. */
  embeddedLanguages: Language[];
  message: string;
  title: string;
  remediation: string;
  severity: Severity;
  confidence: 'HIGH' | 'MEDIUM' | 'LOW';
  /** As `CWE-89`. */
  cwe: string[];
  /** From the rule's `paths`. */
  appliesTo(path: string): boolean;
}

export interface SearchRule extends RuleHead {
  mode: 'search';
  formula: Formula;
}

export interface TaintRule extends RuleHead {
  mode: 'taint';
  taint: TaintSpec;
}

export type Rule = SearchRule | TaintRule;
