import type { MatchOptions, Regex } from '../rule.js';
import type { Constant, Node, SourceFile } from '../syntax/node.js';
import { bind, isDetached, NONE, textNode } from './bindings.js';
import { constantAt, definitionAt, isAlwaysString } from './constants.js';
import { matchInOrder } from './lists.js';
import type { Matcher, Matching } from './matching.js';

const REGEX_IN_STRING = /^=~\/(.*)\/([ims]*)$/s;
const METAVARIABLE = /^\$(?:\.\.\.)?[A-Z_][A-Z_0-9]*$/;
const regexes = new WeakMap<MatchOptions['regexOf'], Map<string, Regex>>();

/** The expression of a pattern's `"=~/…/"`. */
export function regexIn(pattern: Node, { regexOf }: MatchOptions): Regex | undefined {
  if (!pattern.text.startsWith('=~/')) return undefined;
  const known = regexes.get(regexOf) ?? new Map<string, Regex>();
  regexes.set(regexOf, known);
  const [, body, flags] = REGEX_IN_STRING.exec(pattern.text) ?? [];
  if (body === undefined) return undefined;
  const regex = known.get(pattern.text) ?? regexOf(flags ? `(?${flags})${body}` : body);
  known.set(pattern.text, regex);
  return regex;
}

function valueOf(code: Node, { file, options }: Matching): Constant | undefined {
  if (code.kind === 'string') return code.text;
  if (code.kind === 'number') return Number(code.text);
  if (code.kind === 'boolean') return code.text === 'true';
  if (code.kind === 'null') return null;
  const isSigned = code.kind === 'unary' && code.children[0]?.kind === 'number';
  return (options.constantPropagation || isSigned) && !isDetached(code) ? constantAt(code, file) : undefined;
}

/** A string's content as a binding, placed between its quotes where it is written out. */
export function contentOf(code: Node, value: string, text: string): Node {
  const written = code.kind === 'string' || code.kind === 'regex' ? text.slice(code.start, code.end) : '';
  const opening = /^[\w@$#]*("""|'''|["'`/])(?=[^]*\1\w*#*$)/.exec(written);
  if (!opening) return textNode(value, code, code.start, code.end);
  return textNode(
    value,
    code,
    code.start + opening[0].length,
    code.start + written.lastIndexOf(opening[1] ?? ''),
  );
}

/** A constant's content is where it was written out, not where its variable is used. */
function literalBehind(code: Node, file: SourceFile): Node {
  const definition = code.kind === 'name' ? definitionAt(code, file) : undefined;
  return definition?.kind === 'string' ? definition : code;
}

export const matchString: Matcher = (pattern, code, env, matching) => {
  const value = valueOf(code, matching);
  const { file, options } = matching;
  if (pattern.text === '...' && value === undefined)
    return options.constantPropagation && !isDetached(code) && isAlwaysString(code, file) ? [env] : NONE;
  if (typeof value !== 'string') return NONE;
  if (pattern.text === '...' || pattern.text === value) return [env];
  if (METAVARIABLE.test(pattern.text))
    return bind(pattern.text, contentOf(literalBehind(code, file), value, file.text), env, file);
  return regexIn(pattern, options)?.test(value) ? [env] : NONE;
};

/** Numbers, Booleans and null, also where the code only evaluates to them. */
export const matchScalar: Matcher = (pattern, code, env, matching) => {
  if (pattern.kind === code.kind && pattern.text === code.text) return [env];
  const value = valueOf(code, matching);
  if (pattern.kind === 'null') return value === null ? [env] : NONE;
  if (pattern.kind === 'boolean') return value === (pattern.text === 'true') ? [env] : NONE;
  const sign = pattern.kind === 'unary' ? -1 : 1;
  return value === sign * Number((pattern.children[0] ?? pattern).text) ? [env] : NONE;
};

export const matchRegexLiteral: Matcher = (pattern, code, env, { file }) => {
  if (code.kind !== 'regex') return code.text === 'regex' && pattern.text === '/.../' ? [env] : NONE;
  const [wanted = '', body = ''] = [pattern.text, code.text].map(
    (text) => /^\/(.*)\/\w*$/s.exec(text)?.[1] ?? text,
  );
  if (METAVARIABLE.test(wanted)) return bind(wanted, contentOf(code, body, file.text), env, file);
  const [wantedFlags = '', flags = ''] = [pattern, code].map(({ text }) => /\w*$/.exec(text)?.[0]);
  return (wanted === '...' || wanted === body) && (wantedFlags === '' || wantedFlags === flags)
    ? [env]
    : NONE;
};

/** Within an interpolated string, the text `...` stands for any number of parts. */
export const matchTemplate: Matcher = (pattern, code, env, matching) => {
  const isPlain =
    code.kind === 'string' &&
    /^(?:`|[$@]*\$|r?f)/i.test(matching.file.text.slice(code.start, code.start + 2));
  const isWritten = isPlain && code.end - code.start > code.text.length && pattern.text === '';
  if (!isWritten && (code.kind !== 'template' || code.text !== pattern.text)) return NONE;
  const parts = pattern.children.map((each): Node =>
    each.kind === 'string' && each.text === '...' ? { ...each, kind: 'ellipsis' } : each,
  );
  if (isWritten)
    return pattern.children.every(({ kind, text }) => kind === 'string' && text === '...') ? [env] : NONE;
  // A metavariable between the interpolation's brackets takes an expression, never the text around it.

  const inner: Matcher = (wanted, item, each, context) =>
    wanted.kind === 'metavariable' && item.kind === 'string' && item.parent === code
      ? NONE
      : matching.match(wanted, item, each, context);
  return matchInOrder(parts, code.children, code, env, matching, inner);
};
