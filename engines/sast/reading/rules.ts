import { SEVERITIES, type Severity } from '../../core/observation.js';
import type { Rule, RuleHead } from '../rule.js';
import { type Language, LANGUAGES } from '../syntax/node.js';
import { type Fields, fieldsOf, listOf, quoted, Refusal, refuseOtherKeys, textOf } from './fields.js';
import { FORMULA_KEYS, type FormulaPool, readFormula } from './formulas.js';
import { languagesNamed } from './languages.js';
import { readOptions } from './options.js';
import { readPaths } from './paths.js';
import type { RegexCompiler } from './regex.js';
import { readTaint, TAINT_KEYS } from './taint.js';

const HEAD_KEYS = ['id', 'message', 'severity', 'languages', 'mode', 'metadata', 'options', 'paths'];
/** These change nothing about what a rule finds. */
const IGNORED_KEYS = ['fix', 'fix-regex', 'min-version', 'max-version', 'version'];
const OLD_SEVERITIES = new Map<string, Severity>([
  ['ERROR', 'HIGH'],
  ['WARNING', 'MEDIUM'],
  ['INFO', 'LOW'],
  ['INVENTORY', 'INFO'],
  ['EXPERIMENT', 'INFO'],
]);
const CONFIDENCES = ['HIGH', 'MEDIUM', 'LOW'] as const;
export const RULE_ID = /^[\w.-]{1,256}$/;

function upperCased(value: unknown): string {
  return typeof value === 'string' ? value.toUpperCase() : '';
}

function severityOf(rule: Fields, metadata: Fields): Severity {
  const written = upperCased(rule.severity);
  const severity = OLD_SEVERITIES.get(written) ?? SEVERITIES.find((each) => each === written);
  if (!severity) throw new Refusal('severity must be CRITICAL, HIGH, MEDIUM, LOW, ERROR, WARNING or INFO');
  return SEVERITIES.find((each) => each === upperCased(metadata.severity)) ?? severity;
}

function languagesOf(rule: Fields): Language[] {
  const languages = listOf(rule.languages, 'languages').flatMap((each) => {
    const name = textOf(each, 'each language');
    const named = languagesNamed(name);
    if (named.length === 0)
      throw new Refusal(`the language ${quoted(name)} is not supported; use ${LANGUAGES.join(', ')}`);
    return named;
  });
  return [...new Set(languages)];
}

/** Takes `89`, `CWE-89` and `CWE-89: Improper Neutralization…`, alone or in a list. */
function cwesOf(value: unknown): string[] {
  const numbers = [value].flat().flatMap((each) => {
    const text = typeof each === 'number' ? String(each) : upperCased(each);
    return /^\s*(?:CWE[- ]?)?0*(\d{1,5})\b/.exec(text)?.[1] ?? [];
  });
  return [...new Set(numbers)].map((number) => `CWE-${number}`);
}

function sentence(value: unknown): string {
  return typeof value === 'string' ? value.trim().replace(/\s+/g, ' ') : '';
}

function readHead(
  rule: Fields,
  metadata: Fields,
  isDefault: boolean,
  regexOf: RegexCompiler,
): Omit<RuleHead, 'embeddedLanguages'> {
  const id = textOf(rule.id, 'id');
  if (!RULE_ID.test(id))
    throw new Refusal('id must be up to 256 letters, digits, dots, dashes and underscores');
  const message = sentence(textOf(rule.message, 'message'));
  return {
    id,
    isDefault,
    languages: languagesOf(rule),
    message,
    title: sentence(metadata.title) || message.replace(/\.(?: .*)?$/, ''),
    remediation: sentence(metadata.remediation) || message,
    severity: severityOf(rule, metadata),
    confidence: CONFIDENCES.find((each) => each === upperCased(metadata.confidence)) ?? 'MEDIUM',
    cwe: cwesOf(metadata.cwe),
    appliesTo: readPaths(rule.paths, regexOf),
  };
}

function modeOf(rule: Fields): Rule['mode'] {
  const mode = textOf(rule.mode ?? 'search', 'mode');
  if (mode !== 'search' && mode !== 'taint') throw new Refusal(`the mode ${quoted(mode)} is not supported`);
  if (mode === 'search' && TAINT_KEYS.some((key) => key in rule))
    throw new Refusal('sources, sinks, sanitizers and propagators need mode: taint');
  const ownKeys = mode === 'taint' ? TAINT_KEYS : FORMULA_KEYS;
  refuseOtherKeys(rule, [...HEAD_KEYS, ...IGNORED_KEYS, ...ownKeys], `a ${mode} rule`);
  return mode;
}

/** Gives a function that compiles one rule in Semgrep's syntax, or throws a `Refusal`. Patterns are not parsed yet. */
export function ruleReader(isDefault: boolean, regexOf: RegexCompiler): (value: unknown) => Rule {
  const pool: FormulaPool = { isDefault, regexOf, byKey: new Map(), numbers: new Map() };
  return (value) => {
    const rule = fieldsOf(value, 'a rule');
    const mode = modeOf(rule);
    const metadata = fieldsOf(rule.metadata ?? {}, 'metadata');
    const head = readHead(rule, metadata, isDefault, regexOf);
    const { match, taint } = readOptions(rule.options, metadata, regexOf);
    const optionsKey = Object.values(match)
      .map((setting) => Number(setting === true))
      .join('');
    const context = { pool, options: match, optionsKey, embeddedLanguages: new Set<Language>() };
    const body =
      mode === 'taint'
        ? { mode, taint: readTaint(rule, taint, context) }
        : { mode, formula: readFormula(rule, 'a search rule', context) };
    return { ...head, ...body, embeddedLanguages: [...context.embeddedLanguages] };
  };
}
