export type Expression =
  | { kind: 'literal'; value: string | number }
  /** `name` is in lower case, with its namespace if it has one. */
  | { kind: 'call'; name: string; args: Expression[] }
  | { kind: 'element'; source: Expression; key: Expression };

const TOKEN = /'[^']*(?:''[^']*)*'|-?\d+|[\p{L}_$][\p{L}\d_$]*|\S/gu;
const MAX_DEPTH = 200;
const INVALID = new Error('not an expression');

/** Parses what is between the brackets of `"[…]"`. Undefined if it is not a valid expression. */
export function parseExpression(text: string): Expression | undefined {
  const tokens = text.match(TOKEN) ?? [];
  let position = 0;

  function take(token: string): boolean {
    if (tokens[position] !== token) return false;
    position += 1;
    return true;
  }
  function expect(token: string): void {
    if (!take(token)) throw INVALID;
  }
  function next(): string {
    position += 1;
    return tokens[position - 1] ?? '';
  }
  function term(depth: number): Expression {
    const token = next();
    if (token.length > 1 && token.startsWith("'"))
      return { kind: 'literal', value: token.slice(1, -1).replaceAll("''", "'") };
    if (/^-?\d/.test(token)) return { kind: 'literal', value: Number(token) };
    const name = (take('.') ? `${token}.${next()}` : token).toLowerCase();
    const args: Expression[] = [];
    expect('(');
    while (!take(')')) {
      if (args.length > 0) expect(',');
      args.push(expression(depth + 1));
    }
    return { kind: 'call', name, args };
  }
  function expression(depth: number): Expression {
    if (depth > MAX_DEPTH) throw INVALID;
    let source = term(depth);
    for (;;) {
      if (take('.')) source = { kind: 'element', source, key: { kind: 'literal', value: next() } };
      else if (take('[')) {
        source = { kind: 'element', source, key: expression(depth + 1) };
        expect(']');
      } else return source;
    }
  }

  try {
    const parsed = expression(0);
    return position === tokens.length ? parsed : undefined;
  } catch (error) {
    if (error === INVALID) return undefined;
    throw error;
  }
}
