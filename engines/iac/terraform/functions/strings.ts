import { posix } from 'node:path';
import { RE2JS, RE2JSException } from 're2js';
import type { Place } from '../../../core/observation.js';
import {
  isKnown,
  itemsOf,
  jsonOf,
  list,
  mapping,
  numberOf,
  scalar,
  textOf,
} from '../../evaluation/values.js';
import { joinItems, joinText } from '../../partial-text.js';
import type { Value } from '../../value.js';
import { fail, type Scope } from '../scope.js';
import { type Builtin, ofTexts } from './builtin.js';

const VERB = /%([-+# 0]{0,5})(\d{0,3})(?:\.(\d{1,2}))?(?:\[(\d{1,3})\])?([a-zA-Z%])/g;
const MAX_PATTERN_LENGTH = 1000;

function formatted(value: Value, [, flags = '', width, precision, , verb]: RegExpExecArray): string | Value {
  if (!isKnown(value)) return value;
  let text = textOf(value) ?? jsonOf(value);
  if (verb === 'q' || flags.includes('#')) text = jsonOf(value);
  else if (verb === 'f') text = (numberOf(value) ?? fail()).toFixed(Number(precision ?? 6));
  else if (verb === 'x') text = (numberOf(value) ?? fail()).toString(16);
  else if (precision !== undefined) text = text.slice(0, Number(precision));
  if (flags.includes('-')) return text.padEnd(Number(width));
  return text.padStart(Number(width), flags.includes('0') ? '0' : ' ');
}

function format([first, ...args]: Value[], at: Place, { budget }: Scope): Value | undefined {
  const layout = textOf(first);
  if (layout === undefined) return undefined;
  const parts: (string | Value)[] = [];
  let [offset, next] = [0, 0];
  for (const verb of layout.matchAll(VERB)) {
    parts.push(layout.slice(offset, verb.index));
    offset = verb.index + verb[0].length;
    if (verb[5] === '%') {
      parts.push('%');
      continue;
    }
    next = verb[4] === undefined ? next + 1 : Number(verb[4]);
    const argument = args[next - 1] ?? fail();
    budget.spendOn([argument]);
    parts.push(formatted(argument, verb));
  }
  return joinText([...parts, layout.slice(offset)], at);
}

function formatList(args: Value[], at: Place, scope: Scope): Value | undefined {
  const lists = args.filter((argument) => argument.kind === 'list');
  if (lists.some(({ isOpen }) => isOpen) || (lists.length === 0 && !args.every(isKnown))) return undefined;
  const rows = Array.from({ length: lists[0]?.items.length ?? 1 }, (_, index) => {
    const row = args.map((each) => (each.kind === 'list' ? (each.items[index] ?? fail()) : each));
    scope.budget.spendOn(row);
    return format(row, at, scope) ?? fail();
  });
  return list(rows, at);
}

/** Patterns come from the repository, so they run on an engine that takes linear time. */
function withPattern<Result>(
  pattern: string,
  text: string,
  scope: Scope,
  use: (compiled: RE2JS) => Result,
): Result {
  if (pattern.length > MAX_PATTERN_LENGTH) fail();
  try {
    const compiled = RE2JS.compile(pattern);
    // Each search may read all the rest of the text, so each is paid for before `use` repeats them.
    const cost = (compiled.programSize() * (text.length + 8)) / 2;
    scope.budget.spend(100 + cost);
    for (const matcher = compiled.matcher(text); matcher.find();) scope.budget.spend(cost);
    return use(compiled);
  } catch (error) {
    if (error instanceof RE2JSException) fail();
    throw error;
  }
}

function matchesOf(args: Value[], at: Place, scope: Scope): Value[] | undefined {
  const [pattern, text] = args.map(textOf);
  if (pattern === undefined || text === undefined) return undefined;
  return withPattern(pattern, text, scope, (compiled) => {
    const matcher = compiled.matcher(text);
    const group = (key: string | number): Value => scalar(matcher.group(key), at);
    const names = Object.keys(compiled.namedGroups());
    const matches: Value[] = [];
    while (matcher.find()) {
      const groups = Array.from({ length: compiled.groupCount() }, (_, index) => group(index + 1));
      if (names.length > 0)
        matches.push(
          mapping(
            names.map((name) => [name, group(name)]),
            at,
          ),
        );
      else matches.push(groups.length > 0 ? list(groups, at) : group(0));
    }
    return matches;
  });
}

function replace([text = '', old = '', replacement = '']: string[], scope: Scope): string {
  if (old.length < 2 || !old.startsWith('/') || !old.endsWith('/')) {
    const pieces = text.split(old);
    scope.budget.spend((pieces.length * replacement.length) / 8);
    return pieces.join(replacement);
  }
  scope.budget.spend((text.length * replacement.length) / 8);
  const spelled = replacement.replace(/\$\{(\d+)\}/g, '$$$1').replace(/\$\{(\w+)\}/g, '$$<$1>');
  return withPattern(old.slice(1, -1), text, scope, (compiled) => compiled.matcher(text).replaceAll(spelled));
}

function trim([text = '', cut = '']: string[]): string {
  const [characters, unwanted] = [Array.from(text), new Set(cut)];
  const isKept = (character: string): boolean => !unwanted.has(character);
  return characters.slice(characters.findIndex(isKept), characters.findLastIndex(isKept) + 1).join('');
}

export const STRING_FUNCTIONS: Record<string, Builtin> = {
  basename: ofTexts(([path = '']) => posix.basename(path)),
  chomp: ofTexts(([text = '']) => text.replace(/(?<!\n)\n+$/, '')),
  dirname: ofTexts(([path = '']) => posix.dirname(path)),
  endswith: ofTexts(([text = '', end = '']) => text.endsWith(end)),
  format,
  formatlist: formatList,
  indent: ofTexts(([width, text = ''], { budget }) => {
    const [lines, spaces] = [text.split('\n'), Math.max(0, Number(width) || 0)];
    budget.spend((lines.length * spaces) / 8);
    return lines.join(`\n${' '.repeat(spaces)}`);
  }),
  join: ([separator = fail(), ...lists], at) => {
    if (!lists.every(itemsOf)) return undefined;
    return joinItems(
      lists.flatMap((each) => itemsOf(each) ?? []),
      separator,
      at,
    );
  },
  lower: ofTexts(([text = '']) => text.toLowerCase()),
  regex: (args, at, scope) => {
    const matches = matchesOf(args, at, scope);
    return matches && (matches[0] ?? fail());
  },
  regexall: (args, at, scope) => {
    const matches = matchesOf(args, at, scope);
    return matches && list(matches, at);
  },
  replace: ofTexts(replace),
  split: ([separator, value], at) => {
    const [cut, text] = [textOf(separator), textOf(value)];
    if (cut === undefined || text === undefined) return undefined;
    return list(
      text.split(cut).map((piece) => scalar(piece, value?.at ?? at)),
      at,
    );
  },
  startswith: ofTexts(([text = '', start = '']) => text.startsWith(start)),
  strcontains: ofTexts(([text = '', part = '']) => text.includes(part)),
  strrev: ofTexts(([text = '']) => Array.from(text).reverse().join('')),
  substr: ofTexts(([text = '', offset, length]) => {
    const rest = Array.from(text).slice(Number(offset));
    return (Number(length) < 0 ? rest : rest.slice(0, Number(length))).join('');
  }),
  title: ofTexts(([text = '']) => text.replace(/\b[a-z]/g, (letter) => letter.toUpperCase())),
  trim: ofTexts(trim),
  trimprefix: ofTexts(([text = '', start = '']) =>
    text.startsWith(start) ? text.slice(start.length) : text,
  ),
  trimspace: (args, at, scope) =>
    args[0]?.kind === 'scalar' ? ofTexts(([text = '']) => text.trim())(args, at, scope) : args[0],
  trimsuffix: ofTexts(([text = '', end = '']) =>
    text.endsWith(end) ? text.slice(0, text.length - end.length) : text,
  ),
  upper: ofTexts(([text = '']) => text.toUpperCase()),
};
