import { fieldsOf, quoted, Refusal, refuseOtherKeys, textsOf } from './fields.js';
import type { RegexCompiler } from './regex.js';

const GLOB_TOKEN = /\*\*\/|\/\*\*$|\*+|\[[!^]?[^\]\\[]+\]|\\?./gs;
const WILDCARDS = new Map([
  ['**/', '(?:.*/)?'],
  ['/**', ''],
  ['?', '[^/]'],
]);

function regexFor(token: string): string {
  const wildcard = WILDCARDS.get(token);
  if (wildcard !== undefined) return wildcard;
  if (token.startsWith('*')) return '[^/]*';
  if (token.length > 2) return token.replace(/^\[!/, '[^');
  return token.slice(-1).replace(/[$()*+.?[\\\]^{|}]/, '\\$&');
}

/** As in Semgrep, a glob matches a file or a folder above it, at any depth unless it starts with `/`. */
function globsRegex(value: unknown, key: string): string | undefined {
  if (value === undefined || (Array.isArray(value) && value.length === 0)) return undefined;
  const alternatives = textsOf(value, `paths.${key}`).map((glob) => {
    if (/\{.*,.*\}/s.test(glob))
      throw new Refusal(`braces in the path ${quoted(glob)} are not supported; list each`);
    const body = glob.replace(/^\.?\/|\/$/g, '').replace(GLOB_TOKEN, regexFor);
    return /^\.?\//.test(glob) ? body : `(?:.*/)?${body}`;
  });
  return `(?:${alternatives.join('|')})(?:/|$)`;
}

export function readPaths(value: unknown, regexOf: RegexCompiler): (path: string) => boolean {
  const fields = fieldsOf(value ?? {}, 'paths');
  refuseOtherKeys(fields, ['include', 'exclude'], 'paths');
  const [included, excluded] = ['include', 'exclude'].map((key) => {
    const source = globsRegex(fields[key], key);
    return source === undefined ? undefined : regexOf(source, true);
  });
  return (path) => (included?.testStart(path) ?? true) && !excluded?.testStart(path);
}
