/** A `${{ }}` in a text. */
export interface Expression {
  code: string;
  start: number;
  end: number;
}

const TOKEN = /'(?:[^']|'')*'|[\w-]+|&&|\|\||[=!<>]=|\S/g;
const COMPARISONS = new Set(['==', '!=', '<', '>', '<=', '>=']);
/** Functions whose result holds text from their arguments. The others give a boolean or a hash. */
const PASSING_FUNCTIONS = new Set(['format', 'join', 'tojson', 'fromjson', 'case']);
const MAX_NESTING = 50;
/** GitHub refuses a longer expression. */
const MAX_LENGTH = 21_000;

export function expressionsIn(text: string): Expression[] {
  const expressions: Expression[] = [];
  for (let start = text.indexOf('${{'); start !== -1;) {
    let [at, isQuoted] = [start + 3, false];
    for (; at < text.length && (isQuoted || !text.startsWith('}}', at)); at += 1)
      if (text[at] === "'") isQuoted = !isQuoted;
    expressions.push({ code: text.slice(start + 3, at), start, end: at + 2 });
    start = text.indexOf('${{', at);
  }
  return expressions;
}

/**
 * The contexts whose text an expression can evaluate to, in lower case with dots: `github.event.issue.title`.
 * One that is only compared or tested is left out. An index that is not a literal is `*`.
 */
export function printedContexts(code: string): string[] {
  const tokens = code.slice(0, MAX_LENGTH).toLowerCase().match(TOKEN) ?? [];
  let at = 0;

  function accept(token: string): boolean {
    if (tokens[at] !== token) return false;
    at += 1;
    return true;
  }
  function accessors(depth: number): string {
    let path = '';
    for (;;) {
      if (accept('.')) path += `.${tokens[at++] ?? ''}`;
      else if (accept('[')) {
        const index = tokens[at] ?? '';
        alternatives(depth + 1);
        accept(']');
        path += index.startsWith("'") ? `.${index.slice(1, -1)}` : '.*';
      } else return path;
    }
  }
  function list(depth: number): string[] {
    const contexts: string[] = [];
    while (at < tokens.length && !accept(')')) if (!accept(',')) contexts.push(...alternatives(depth + 1));
    return contexts;
  }
  function operand(depth: number): string[] {
    let isNegated = false;
    while (accept('!')) isNegated = true;
    const token = tokens[at++] ?? '';
    if (depth > MAX_NESTING) return [];
    const isCall = token !== '(' && accept('(');
    let contexts = /^[a-z_]/.test(token) ? [token] : [];
    if (token === '(' || isCall) contexts = list(depth);
    const path = accessors(depth);
    if (isNegated || (isCall && !PASSING_FUNCTIONS.has(token))) return [];
    return isCall ? contexts : contexts.map((context) => `${context}${path}`);
  }
  function comparison(depth: number): string[] {
    let contexts = operand(depth);
    while (COMPARISONS.has(tokens[at] ?? '')) {
      at += 1;
      operand(depth);
      contexts = [];
    }
    return contexts;
  }
  function alternatives(depth: number): string[] {
    const contexts: string[] = [];
    do {
      // The left of `&&` comes out only when it is empty.
      let last = comparison(depth);
      while (accept('&&')) last = comparison(depth);
      contexts.push(...last);
    } while (accept('||'));
    return contexts;
  }

  return [...new Set(alternatives(0))];
}
