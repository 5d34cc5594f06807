import type { RE2JS } from 're2js';
import type { Regex, RegexHit } from '../rule.js';
import { quoted, Refusal } from './fields.js';

/** `atStart` says that only `testStart` will be called. */
export type RegexCompiler = (source: string, atStart?: boolean) => Regex;

const MAX_REGEX_LENGTH = 4096;
/** Matching costs the program's size for each character. */
const MAX_PROGRAM_SIZE = 20_000;
/** Those who ask for more than this get a gap. */
export const MAX_HITS = 20_000;

const LEADING_FLAGS = /^(\^?)\(\?([ims]+)\)/;
/** An escape, a character class, or any other one character. */
const REGEX_TOKEN = /\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\\\]])*\]|./gs;
const V8_SPELLINGS = new Map([
  ['\\A', '(?<![^])'],
  ['\\z', '(?![^])'],
  ['\\Z', '(?=\\n?(?![^]))'],
]);
const RE2_SPELLINGS = new Map([
  ['\\Z', '(?:\\n?\\z)'],
  ['\\h', '[ \\t]'],
]);
const LACKING: [RegExp, string][] = [
  [/\(\?[=!]/, 'a lookahead (other than at the start of a metavariable-regex)'],
  [/\\[1-9kg]|\(\?P=/, 'a backreference'],
  [/\(\?>/, 'an atomic group'],
  [/[*+?}]\+/, 'a possessive quantifier'],
  [/\(\?[a-z]*x/, 'the x flag'],
];

export function regexTokens(source: string): string[] {
  return source.match(REGEX_TOKEN) ?? [];
}

function respelled(source: string, spellings: Map<string, string>): string {
  return source.replace(REGEX_TOKEN, (token) => spellings.get(token) ?? token);
}

function inEitherCase(token: string): string {
  if (/^[a-z]$/i.test(token)) return `[${token.toLowerCase()}${token.toUpperCase()}]`;
  if (!token.startsWith('[')) return token;
  return token.replace(/\\.|([a-z](?:-[a-z])?)/gi, (each, letters?: string) =>
    letters ? letters.toLowerCase() + letters.toUpperCase() : each,
  );
}

/** Spells out what `(?i)`, `(?-i:…)` and `(?s:…)` mean, since Node 20 has no flags for part of an expression. */
function withoutFlags(source: string): string {
  const outer: string[] = [];
  let flags = '';
  const token = new RegExp(`\\(\\?([ims]*)(?:-([ims]+))?([:)])|\\(\\?<\\w+>|${REGEX_TOKEN.source}`, 'gs');
  return source.replace(token, (each, on?: string, off?: string, end?: string) => {
    if (each.startsWith('(') && end !== ')') outer.push(flags);
    if (each === ')') flags = outer.pop() ?? '';
    if (end) flags = (flags + (on ?? '')).replace(/./g, (flag) => (off?.includes(flag) ? '' : flag));
    if (end) return end === ':' ? '(?:' : '';
    if (each === '.' && flags.includes('s')) return '[^]';
    return flags.includes('i') ? inEitherCase(each) : each;
  });
}

/** Our own expressions run on V8, and are compiled when first used. */
export function trustedRegex(source: string): Regex {
  let anywhere: RegExp | undefined;
  let sticky: RegExp | undefined;
  function compile(mode: string): RegExp {
    const spelled = respelled(source, V8_SPELLINGS).replaceAll('(?P<', '(?<');
    const body = spelled.replace(LEADING_FLAGS, '$1');
    if (/\(\?[ims-]+[:)]/.test(body)) return new RegExp(withoutFlags(spelled), `${mode}m`);
    return new RegExp(body, `${mode}m${LEADING_FLAGS.exec(source)?.[2]?.replace('m', '') ?? ''}`);
  }
  return {
    source,
    test: (text) => text.search((anywhere ??= compile('dg'))) !== -1,
    testStart: (text) => text.search((sticky ??= compile('y'))) === 0,
    hits(text) {
      const hits: RegexHit[] = [];
      for (const hit of text.matchAll((anywhere ??= compile('dg')))) {
        const groups = Object.entries(hit.indices?.groups ?? {}).flatMap(([name, span]) =>
          span ? [{ name, start: span[0], end: span[1] }] : [],
        );
        if (hits.push({ start: hit.index, end: hit.index + hit[0].length, groups }) > MAX_HITS) break;
      }
      return hits;
    },
  };
}

interface Guard {
  source: string;
  isWanted: boolean;
}

/** Where the group that opens at the first token closes, or the first `|` outside all groups. */
function firstAtTopLevel(tokens: string[], wanted: ')' | '|'): number {
  let depth = 0;
  return tokens.findIndex((token) => {
    if (token === '(') depth += 1;
    if (token === ')') depth -= 1;
    return depth === 0 && token === wanted;
  });
}

/** Lookaheads at the start of an anchored expression are separate tests there, which keeps time linear. */
function splitGuards(source: string): { guards: Guard[]; rest: string } {
  const flags = LEADING_FLAGS.exec(source)?.[2];
  const prefix = flags ? `(?${flags})` : '';
  const guards: Guard[] = [];
  let tokens = regexTokens(source.replace(LEADING_FLAGS, '$1').replace(/^(?:\^|\\A)/, ''));
  if (firstAtTopLevel(tokens, '|') !== -1) return { guards, rest: source };
  while (/^\(\?[=!]/.test(tokens.slice(0, 3).join(''))) {
    const close = firstAtTopLevel(tokens, ')');
    if (close === -1) break;
    guards.push({ source: prefix + tokens.slice(3, close).join(''), isWanted: tokens[2] === '=' });
    tokens = tokens.slice(close + 1);
  }
  return { guards, rest: guards.length > 0 ? prefix + tokens.join('') : source };
}

function linearHits(program: RE2JS, text: string): RegexHit[] {
  const hits: RegexHit[] = [];
  const names = Object.keys(program.namedGroups());
  const matcher = program.matcher(text);
  while (hits.length <= MAX_HITS && matcher.find()) {
    const groups = names.map((name) => ({ name, start: matcher.start(name), end: matcher.end(name) }));
    hits.push({
      start: matcher.start(),
      end: matcher.end(),
      groups: groups.filter(({ start }) => start >= 0),
    });
  }
  return hits;
}

/** Users' expressions run on RE2, in linear time. They are compiled at once, so that a bad one is refused. */
export async function linearRegexCompiler(): Promise<RegexCompiler> {
  const { RE2JS: engine } = await import('re2js');

  function compile(part: string, source: string): RE2JS {
    let program: RE2JS;
    try {
      const flags = engine.MULTILINE | (/\(\?<[=!]/.test(part) ? engine.LOOKBEHINDS : 0);
      program = engine.compile(respelled(part, RE2_SPELLINGS), flags);
    } catch (error) {
      const lacking = LACKING.find(([sign]) => sign.test(part))?.[1];
      const cause = error instanceof Error ? error.message.replace(/^error parsing regexp: /, '') : '';
      const fault = lacking
        ? `uses ${lacking}, which is not supported`
        : `is invalid: ${cause.slice(0, 120)}`;
      throw new Refusal(`the regular expression ${quoted(source)} ${fault}`);
    }
    if (program.programSize() > MAX_PROGRAM_SIZE)
      throw new Refusal(`the regular expression ${quoted(source)} repeats too much; lower its counts`);
    return program;
  }

  return (source, atStart = false) => {
    if (source.length > MAX_REGEX_LENGTH)
      throw new Refusal(`the regular expression ${quoted(source)} is over ${MAX_REGEX_LENGTH} characters`);
    const { guards, rest } = atStart ? splitGuards(source) : { guards: [], rest: source };
    const program = compile(rest, source);
    const tests = guards.map((guard) => ({ ...guard, program: compile(guard.source, source) }));
    return {
      source,
      test: (text) => program.test(text),
      testStart: (text) =>
        tests.every((guard) => guard.program.matcher(text).lookingAt() === guard.isWanted) &&
        program.matcher(text).lookingAt(),
      hits: (text) => linearHits(program, text),
    };
  };
}
