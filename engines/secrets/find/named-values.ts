import { gradeInContext } from '../grade/context.js';
import { type Holding, holdingOf, NAME_KEYWORDS } from '../grade/names.js';
import { isRandom } from '../grade/randomness.js';
import { MIN_TOKEN } from '../grade/strength.js';
import { gradeToken } from '../grade/tokens.js';
import type { Rule } from '../rule.js';
import { type Assignment, assignmentTo, nameAround } from './assignments.js';
import { type Candidate, type Finder, lineBefore, type Source } from './candidate.js';
import { providerLookup } from './providers.js';

const SCHEME = /^(?:Bearer|Token|Basic|Bot|ApiKey|SSWS|Splunk) (?=\S+$)/i;
const CONNECTION_FIELD =
  /(?:^|[;"'=>])\s?(?:server|data source|host|user id|uid|database|initial catalog) ?=|jdbc:/i;
const CONNECTION_HOST = /(?:(?:server|data source|host) ?= ?(?:tcp:)?|:\/\/)([\w.-]+)/i;
const KEY_VALUE = /^(?:[\da-f]{32}|(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[\w+/=-]{24,200})$/;
/** A signed link or a badge shows its token to everyone that it is made for. */
const SHARED_LINK =
  /(?:\/badges?\b|[/#?&]share[-_/]|shields\.io|\.(?:svg|png|jpe?g|gif|webp)\?)[^\s)]*$|X-(?:Amz|Goog)-Credential=$/;
/** A user's record holds a hash of the password, whereas `DB_PASSWORD` may well be random hexadecimal digits. */
const ACCOUNT_FIELD = /^(?:user[._]?)?(?:pass(?:word|wd)?|pwd)$/i;
const DIGEST = /^(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{128})$/i;
const SIGNING_SECRET = /jwt|session|signing|cookie|secret_?key$/i;

/** The line around a password, if that is a connection string. */
function connectionString(text: string, { nameStart, nameEnd, start }: Assignment): string | undefined {
  if (!text.slice(nameEnd, start).includes('=')) return undefined;
  const [after = ''] = text.slice(start, start + 200).split('\n', 1);
  const line = lineBefore(text, nameStart, 300) + after;
  const isJoined = /[;&?]\s?$/.test(lineBefore(text, nameStart, 2)) || /^[^\s"']+;\w/.test(after);
  return isJoined && CONNECTION_FIELD.test(line) ? line : undefined;
}

function ruleOf(holding: Holding, value: string): 'generic-password' | 'generic-token' | undefined {
  if (holding === 'password') return 'generic-password';
  if (holding === 'secret')
    return value.length >= MIN_TOKEN && isRandom(value) ? 'generic-token' : 'generic-password';
  return holding === 'token' || (holding === 'key' && KEY_VALUE.test(value)) ? 'generic-token' : undefined;
}

function genericOf(source: Source, assignment: Assignment, holding: Holding): Candidate | undefined {
  const { name, value, start } = assignment;
  const rule = ruleOf(holding, value);
  if (!rule) return undefined;
  const connection = holding === 'password' ? connectionString(source.text, assignment) : undefined;
  const kind = rule === 'generic-password' ? 'password' : 'opaque';
  const host = connection && CONNECTION_HOST.exec(connection)?.[1];
  const mayBeName = holding === 'secret' && !SIGNING_SECRET.test(name);
  const grade = gradeInContext({ kind, value, start, host, mayBeName }, source);
  if (!grade) return undefined;
  const isShared = grade !== 'quiet' && SHARED_LINK.test(lineBefore(source.text, start, 200));
  const isStoredHash = !connection && ACCOUNT_FIELD.test(name) && DIGEST.test(value);
  return {
    rule: connection ? 'connection-string-password' : rule,
    start,
    end: start + value.length,
    value,
    grade: isShared || isStoredHash ? 'quiet' : grade,
    name,
  };
}

function withoutScheme(assignment: Assignment): Assignment {
  const length = SCHEME.exec(assignment.value)?.[0].length ?? 0;
  return { ...assignment, value: assignment.value.slice(length), start: assignment.start + length };
}

/** Finds values by the name that they are given: a provider's if the name and the shape agree, else generic. */
export function namedValueFinder(rules: Rule[]): Finder {
  const providerOf = providerLookup(rules);

  function candidateOf(source: Source, assignment: Assignment, holding: Holding): Candidate | undefined {
    const { name, value, start } = assignment;
    const rule = providerOf(source.text, assignment);
    if (!rule) return genericOf(source, assignment, holding);
    const grade = gradeToken(rule, value, source, start);
    return { rule: rule.id, start, end: start + value.length, value, grade, name };
  }

  return {
    keywords: NAME_KEYWORDS,
    find(source, at, found) {
      const { text, seen } = source;
      // A value may hold settings of its own, but following `a=b=c=…` further would read it over and over.
      if (at < seen.nameEnd || (at < seen.valueEnds[0] && at < seen.valueEnds[1])) return;
      const name = nameAround(text, at);
      seen.nameEnd = name.nameEnd;
      const holding = holdingOf(name.name);
      const assignment = holding && assignmentTo(source, name);
      if (!assignment) return;
      seen.valueEnds = [Math.max(...seen.valueEnds), assignment.start + assignment.value.length];
      const candidate = candidateOf(source, withoutScheme(assignment), holding);
      if (candidate) found.push(candidate);
    },
  };
}
