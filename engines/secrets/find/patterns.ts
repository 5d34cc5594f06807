import { gradeInContext } from '../grade/context.js';
import { gradeToken } from '../grade/tokens.js';
import type { Rule } from '../rule.js';
import { unwrapLine } from './base64.js';
import { type Candidate, type Finder, type Grade, matchAt, type Source } from './candidate.js';

/** An escape such as `\n` or `%3D` ends in a letter or digit, yet a token may follow it. */
const WORD_START = String.raw`(?<=^|[^A-Za-z0-9]|\\[nrt]|%[0-9A-F]{2}|\\u00[0-9a-f]{2})`;

function compile({ pattern = '', lead, ignoreCase, kind }: Rule): RegExp {
  const start = lead ? `(?<=${WORD_START}(?<lead>${lead}))` : WORD_START;
  const end = kind === 'token' ? '(?![A-Za-z0-9])' : '';
  return new RegExp(`${start}(?:${pattern})${end}`, ignoreCase ? 'diy' : 'dy');
}

function spanOf(match: RegExpExecArray): [number, number] {
  const { secret, quoted, lead } = match.indices?.groups ?? {};
  return secret ?? quoted ?? [lead?.[0] ?? match.index, match.index + match[0].length];
}

/** Gives the user too, where the value names one. */
function unwrap({ encoded }: Rule, written: string): { value: string; user?: string } | undefined {
  if (!encoded) return { value: written };
  const value = unwrapLine(written);
  if (value === undefined) return undefined;
  if (encoded === 'base64') return { value };
  const colon = value.indexOf(':');
  if (colon === -1) return undefined;
  const [user, password] = [value.slice(0, colon), value.slice(colon + 1)];
  // Many APIs take their key as the user, with an empty or one-letter password.
  return password.length > 1 ? { value: password, user } : { value: user };
}

function candidateOf(rule: Rule, source: Source, match: RegExpExecArray): Candidate | undefined {
  const [start, end] = spanOf(match);
  const unwrapped = unwrap(rule, source.text.slice(start, end));
  if (!unwrapped) return undefined;
  const { value, user = match.groups?.user } = unwrapped;
  const grade: Grade | undefined =
    rule.kind === 'password' || rule.kind === 'opaque'
      ? gradeInContext({ kind: rule.kind, value, start, user, host: match.groups?.host }, source)
      : gradeToken(rule, value, source, start);
  return grade && { rule: rule.id, start, end, value, grade, isWrapped: rule.encoded !== undefined };
}

/** The pattern is compiled when its first keyword is met, and tried only there. */
export function patternFinder(rule: Rule): Finder {
  let pattern: RegExp | undefined;
  return {
    keywords: rule.keywords ?? [],
    find(source, at, found) {
      const match = matchAt((pattern ??= compile(rule)), source.text, at);
      if (!match || at < (source.seen.matchEnds[rule.id] ?? 0)) return;
      source.seen.matchEnds[rule.id] = at + match[0].length;
      const candidate = candidateOf(rule, source, match);
      if (candidate) found.push(candidate);
    },
  };
}
