import { gradeInContext } from '../grade/context.js';
import { isHarmless } from '../grade/harmless.js';
import { type Holding, holdingOf, NAME_KEYWORDS, wordsOf } from '../grade/names.js';
import { isRandom } from '../grade/randomness.js';
import { gradeToken } from '../grade/tokens.js';
import type { Rule } from '../rule.js';
import { type Assignment, assignmentTo, nameAround } from './assignments.js';
import { type Candidate, type Finder, lineBefore, type Source, textBefore } from './candidate.js';

interface Provider {
  rule: Rule;
  provider: RegExp;
  name: RegExp;
  value: RegExp;
}

const MIN_PROVIDER_VALUE = 16;
const MAX_PARENT_DISTANCE = 400;
const SCHEME = /^(?:Bearer|Token|Basic|Bot|ApiKey|SSWS|OAuth) /i;
const CONNECTION_STRING =
  /(?:^|[;"'])\s*(?:server|data source|host|user id|uid|database|initial catalog)\s*=[^;\n]*;/i;

function compile(rule: Rule): Provider[] {
  if (!rule.assigned) return [];
  const { provider, name = '', value } = rule.assigned;
  return [
    {
      rule,
      provider: new RegExp(`(?:^|_)(?:${provider})(?:_|$|api|key|token|secret)`),
      name: new RegExp(name),
      value: new RegExp(`^(?:${value})$`),
    },
  ];
}

function indentOf(line: string): number {
  return line.search(/\S|$/);
}

/** The name with what qualifies it: the start of its line, and the line that opens its block or section. */
function qualifiedName(text: string, { name, nameStart }: Assignment): string {
  const lines = textBefore(text, nameStart, MAX_PARENT_DISTANCE).split('\n');
  const own = lines.pop() ?? '';
  const parent = lines.findLast(
    (line) => line.startsWith('[') || (line.trim() !== '' && indentOf(line) < indentOf(own)),
  );
  return wordsOf(`${parent?.slice(-80) ?? ''} ${own.slice(-60)} ${name}`).join('_');
}

function providerOf(providers: Provider[], text: string, assignment: Assignment): Rule | undefined {
  const name = wordsOf(assignment.name).join('_');
  const fitting = providers.filter((each) => each.value.test(assignment.value) && each.name.test(name));
  if (fitting.length === 0) return undefined;
  const qualified = qualifiedName(text, assignment);
  const named = fitting.find(({ provider }) => provider.test(name));
  return (named ?? fitting.find(({ provider }) => provider.test(qualified)))?.rule;
}

function isInConnectionString(text: string, { nameStart, start }: Assignment): boolean {
  const after = text.slice(start, start + 200).split('\n', 1)[0] ?? '';
  return CONNECTION_STRING.test(lineBefore(text, nameStart, 300)) || CONNECTION_STRING.test(after);
}

function genericOf(source: Source, assignment: Assignment, holding: Holding): Candidate | undefined {
  const { name, value, start } = assignment;
  // `PAYMENTS_KEY` is a credential more often than `cacheKey` is.
  const isSetting =
    /^[A-Z\d]+(?:_[A-Z\d]+)*_KEY$/.test(name) && !/CACHE|GPG|PGP|STORAGE|PROJECT|HOST/.test(name);
  if (holding === 'bare key' && !(isSetting && value.length >= 24 && isRandom(value))) return undefined;
  const isChosen =
    holding === 'password' || (holding === 'secret' && !(value.length >= 16 && isRandom(value)));
  const grade = gradeInContext(isChosen ? 'password' : 'opaque', value, source.kind);
  if (!grade) return undefined;
  let rule = isChosen ? 'generic-password' : 'generic-token';
  if (holding === 'password' && isInConnectionString(source.text, assignment))
    rule = 'connection-string-password';
  // A `secret` that is only a word is nearly always the name of one.
  const isName = holding === 'secret' && isChosen && grade === 'low' && /^[a-z]+$/.test(value);
  return { rule, start, end: start + value.length, value, grade: isName ? 'quiet' : grade, name };
}

function withoutScheme(assignment: Assignment): Assignment {
  const length = SCHEME.exec(assignment.value)?.[0].length ?? 0;
  return { ...assignment, value: assignment.value.slice(length), start: assignment.start + length };
}

/** Finds values by the name that they are given: a provider's if the name and the shape agree, else generic. */
export function namedValueFinder(rules: Rule[]): Finder {
  let providers: Provider[] | undefined;

  function candidateOf(source: Source, assignment: Assignment, holding: Holding): Candidate | undefined {
    const { name, value, start } = assignment;
    const mayBeIssued = value.length >= MIN_PROVIDER_VALUE && /^[\w+/=.:~-]+$/.test(value) && isRandom(value);
    const rule =
      mayBeIssued &&
      !isHarmless(value) &&
      providerOf((providers ??= rules.flatMap(compile)), source.text, assignment);
    if (!rule) return genericOf(source, assignment, holding);
    const grade = gradeToken(rule, value, source, start);
    return { rule: rule.id, start, end: start + value.length, value, grade, name };
  }

  return {
    keywords: NAME_KEYWORDS,
    find(source, at, found) {
      const bounds = nameAround(source.text, at);
      const holding = bounds && holdingOf(source.text.slice(...bounds));
      const assignment = holding && assignmentTo(source, ...bounds);

      if (!assignment) return;
      const candidate = candidateOf(source, withoutScheme(assignment), holding);
      if (candidate) found.push(candidate);
    },
  };
}
