import { type Concrete, textOf } from '../concrete.js';
import type { Node } from '../node.js';
import { leaf, make, type Span } from './build.js';

const ESCAPE =
  /\\(?:u\{([\da-fA-F]{1,6})\}|u([\da-fA-F]{4})|U([\da-fA-F]{8})|x([\da-fA-F]{2})|([0-7]{1,3})|([^]))/g;
const CONTROLS = new Map(Object.entries({ n: '\n', r: '\r', t: '\t', f: '\f', v: '\v', '\n': '' }));
const SELF_ESCAPES = '\\\'"`$#/';

/** An escape that no language here agrees on, such as `\d`, keeps its backslash. */
export function unescaped(text: string): string {
  if (!text.includes('\\')) return text;
  return text.replace(
    ESCAPE,
    (whole, braced?: string, short?: string, long?: string, byte?: string, octal?: string) => {
      const hex = braced ?? short ?? long ?? byte;
      if (hex !== undefined) return String.fromCodePoint(Math.min(parseInt(hex, 16), 0x10ffff));
      if (octal !== undefined) return String.fromCharCode(parseInt(octal, 8));
      const letter = whole.slice(1);
      return SELF_ESCAPES.includes(letter) ? letter : (CONTROLS.get(letter) ?? whole);
    },
  );
}

/** A literal between single-character quotes. */
export function quoted(node: Concrete): Node {
  return leaf('string', node, unescaped(textOf(node).slice(1, -1)));
}

export function number(node: Concrete): Node {
  const written = textOf(node).replaceAll('_', '').toLowerCase();
  const digits = /^(0x[\da-f]+|0b[01]+|0o[0-7]+|\d*\.?\d*(e[+-]?\d+)?)/.exec(written)?.[0] ?? written;
  const value = /^0[0-7]+$/.test(digits) ? parseInt(digits, 8) : Number(digits);
  return leaf('number', node, Number.isNaN(value) ? written : String(value));
}

/** A template of the pieces with neighbouring texts joined, or a plain string where all of them are text. */
export function interpolated(at: Span, pieces: Node[]): Node {
  const joined: Node[] = [];
  for (const piece of pieces) {
    const previous = joined.at(-1);
    if (piece.kind === 'string' && previous?.kind === 'string') {
      previous.text += piece.text;
      previous.end = piece.end;
    } else if (piece.kind !== 'empty') joined.push(piece);
  }
  if (joined.every((piece) => piece.kind === 'string')) return leaf('string', at, joined[0]?.text ?? '');
  return make('template', at, joined);
}

/** Literals that stand side by side, as one. */
export function concatenated(at: Span, literals: Node[]): Node {
  return interpolated(
    at,
    literals.flatMap((literal) => (literal.kind === 'template' ? literal.children : [literal])),
  );
}

export function textPiece(node: Concrete): Node {
  return leaf('string', node, unescaped(textOf(node)));
}
