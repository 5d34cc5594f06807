import type { Constant, Language } from '../syntax/node.js';

const MAX_FOLDED_TEXT = 2000;

type Arithmetic = (a: number, b: number) => Constant;
const ON_NUMBERS = new Map<string, Arithmetic>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => a / b],
  ['//', (a, b) => Math.floor(a / b)],
  ['**', (a, b) => a ** b],
  ['<', (a, b) => a < b],
  ['<=', (a, b) => a <= b],
  ['>', (a, b) => a > b],
  ['>=', (a, b) => a >= b],
]);

/** Languages disagree on these for negative and large numbers. */
const ON_SMALL_NATURALS = new Map<string, Arithmetic>([
  ['%', (a, b) => a % b],
  ['&', (a, b) => a & b],
  ['|', (a, b) => a | b],
  ['^', (a, b) => a ^ b],
  ['>>', (a, b) => a >> b],
  ['<<', (a, b) => a * 2 ** b],
]);

export const EQUALITIES = new Set(['==', '===', 'is']);
export const INEQUALITIES = new Set(['!=', '!==', 'is not', '<>']);

export function truthOf(value: Constant | undefined, language: Language): boolean | undefined {
  if (value === undefined) return undefined;
  return language === 'ruby' ? value !== null && value !== false : Boolean(value);
}

/** Undefined where a language might convert one into the other. */
export function areEqual(a: Constant | undefined, b: Constant | undefined): boolean | undefined {
  if (a === undefined || b === undefined) return undefined;
  return typeof a === typeof b || a === null || b === null ? a === b : undefined;
}

function isSmallNatural(value: number): boolean {
  return Number.isInteger(value) && value >= 0 && value < 2 ** 31;
}

function foldNumbers(operator: string, a: number, b: number, dividesWhole: boolean): Constant | undefined {
  const natural = isSmallNatural(a) && isSmallNatural(b) ? ON_SMALL_NATURALS.get(operator) : undefined;
  const result = (ON_NUMBERS.get(operator) ?? natural)?.(a, b);
  if (typeof result !== 'number') return result;
  // Past this, fixed-width integers overflow.
  if (!(Math.abs(result) < 2 ** 31)) return undefined;
  if (operator !== '/' || !dividesWhole || !Number.isInteger(a) || !Number.isInteger(b)) return result;
  return result >= 0 || Number.isInteger(result) ? Math.trunc(result) : undefined;
}

export function foldBinary(
  operator: string,
  a: Constant,
  b: Constant,
  dividesWhole: boolean,
): Constant | undefined {
  if (EQUALITIES.has(operator)) return areEqual(a, b);
  if (INEQUALITIES.has(operator)) return areEqual(a, b) === undefined ? undefined : a !== b;
  if (typeof a === 'number' && typeof b === 'number') return foldNumbers(operator, a, b, dividesWhole);
  if (typeof a !== 'string' || typeof b !== 'string') return undefined;
  if (operator === 'in') return b.includes(a);
  if (operator === 'not in') return !b.includes(a);
  return operator === '+' && a.length + b.length <= MAX_FOLDED_TEXT ? a + b : undefined;
}

type StringMethod = (text: string, args: Constant[]) => Constant | undefined;

const bare =
  (fold: (text: string) => Constant): StringMethod =>
  (text, args) =>
    args.length === 0 ? fold(text) : undefined;
const withText =
  (fold: (text: string, other: string) => Constant): StringMethod =>
  (text, [other, ...more]) =>
    typeof other === 'string' && more.length === 0 ? fold(text, other) : undefined;
const withRange =
  (fold: (text: string, from: number, to: number | undefined) => Constant | undefined): StringMethod =>
  (text, [from, to]) => {
    if (typeof from !== 'number' || from < 0) return undefined;
    return to === undefined || (typeof to === 'number' && to >= 0) ? fold(text, from, to) : undefined;
  };

const STRING_METHODS: [names: string, fold: StringMethod][] = [
  ['length Length size len', bare((text) => text.length)],
  ['isEmpty empty? is_empty', bare((text) => text === '')],
  ['toUpperCase upper upcase ToUpper ToUpperInvariant to_uppercase', bare((text) => text.toUpperCase())],
  ['toLowerCase lower downcase ToLower ToLowerInvariant to_lowercase', bare((text) => text.toLowerCase())],
  ['trim strip Trim TrimSpace', bare((text) => text.trim())],
  ['toString ToString to_s to_sym str String string valueOf chars', bare((text) => text)],
  ['equals Equals eql? eq', withText((text, other) => text === other)],
  ['equalsIgnoreCase EqualFold', withText((text, other) => text.toLowerCase() === other.toLowerCase())],
  ['startsWith startswith StartsWith start_with? starts_with HasPrefix', withText((a, b) => a.startsWith(b))],
  ['endsWith endswith EndsWith end_with? ends_with HasSuffix', withText((a, b) => a.endsWith(b))],
  ['contains Contains includes include?', withText((text, other) => text.includes(other))],
  ['indexOf IndexOf Index', withText((text, other) => text.indexOf(other))],
  ['charAt at nth', withRange((text, from) => text[from])],
  ['substring', withRange((text, from, to) => text.substring(from, to))],
  ['Substring substr', withRange((text, from, count) => text.slice(from, from + (count ?? text.length)))],
];

let stringMethods: Map<string, StringMethod> | undefined;

/** A method that has no effects, on a constant string, under the name that any of the languages gives it. */
export function foldStringMethod(name: string, text: string, args: Constant[]): Constant | undefined {
  stringMethods ??= new Map(
    STRING_METHODS.flatMap(([names, fold]) => names.split(' ').map((each) => [each, fold])),
  );
  return stringMethods.get(name)?.(text, args);
}
