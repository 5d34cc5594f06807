/** MSBuild properties by lower-case name. A name that is absent may still be set by the SDK or the caller. */
export type Properties = Map<string, string>;

/** True, false, or undefined when only the build itself could tell. */
export type Truth = boolean | undefined;

const MAX_LENGTH = 2000;
const REFERENCE = /\$\(([\w-]+)\)/g;
const COMPARISON = /^('[^']*'|[^\s'=!]+)\s*(==|!=)\s*('[^']*'|[^\s']+)$/;

/** A value that no expansion will ever resolve. */
export const UNKNOWN = '$(?)';

export function isKnown(text: string): boolean {
  return !/[$@%]\(/.test(text);
}

/** Replaces `$(Name)`. Unknown names and property functions stay as written. */
export function expand(text: string, properties: Properties): string {
  if (text.length > MAX_LENGTH) return UNKNOWN;
  const expanded = text.replace(
    REFERENCE,
    (whole, name: string) => properties.get(name.toLowerCase()) ?? whole,
  );
  return expanded.length > MAX_LENGTH ? UNKNOWN : expanded.trim();
}

export function allOf(truths: Truth[]): Truth {
  if (truths.includes(false)) return false;
  return truths.includes(undefined) ? undefined : true;
}

function not(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}

function compare(comparison: string, properties: Properties): Truth {
  const [, left, operator, right] = COMPARISON.exec(comparison.trim()) ?? [];
  if (left === undefined || right === undefined) return undefined;
  const [a = '', b = ''] = [left, right].map((side) =>
    expand(side.replaceAll("'", ''), properties).toLowerCase(),
  );
  // `'$(Name)' == ''` is how a file gives a default, which holds when nothing else sets the name.
  if (b === '' && /^\$\([\w-]+\)$/.test(a)) return operator === '==' ? true : undefined;
  if (!isKnown(a) || !isKnown(b)) return undefined;
  return (a === b) === (operator === '==');
}

/** Evaluates comparisons joined by `and` and `or`. Functions and brackets give undefined. */
export function holds(condition: string | undefined, properties: Properties): Truth {
  if (condition === undefined || condition.trim() === '') return true;
  if (condition.length > MAX_LENGTH || /[()]/.test(condition.replace(REFERENCE, ''))) return undefined;
  const alternatives = condition
    .split(/\sor\s/i)
    .map((alternative) => allOf(alternative.split(/\sand\s/i).map((each) => compare(each, properties))));
  return not(allOf(alternatives.map(not)));
}
