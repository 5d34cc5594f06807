import type { Place } from '../../../core/observation.js';
import { scalar } from '../../evaluation/values.js';
import { locatedText } from '../../partial-text.js';
import type { Scanner } from './scanner.js';
import { type Expression, literal, type Loop, type TemplatePart } from './syntax.js';

/** What templates need from the expression parser, which in turn needs them. */
export interface Grammar {
  expression(scanner: Scanner): Expression;
  loop(scanner: Scanner): Loop;
}

type Marker =
  | { kind: 'value' | 'if'; expression: Expression }
  | { kind: 'for'; loop: Loop }
  | { kind: 'else' | 'endif' | 'endfor' };

/** Texts and markers in turn: there is one more text than markers. */
interface Pieces {
  texts: string[];
  markers: (Marker & { stripsBefore: boolean; stripsAfter: boolean })[];
}

/** A quote, a heredoc's last line, or the end of the text. */
type Ending = { kind: 'quote' | 'text' } | { kind: 'heredoc'; word: string };

const PLAIN = /[^"\\$%\n]+/y;
const ESCAPED_OPENING = /\$\$\{|%%\{/y;
const OPENING = /[$%]\{~?/y;
const ESCAPE = /\\(?:u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}|[^\n])/y;
const LINE = /[^\n]*/y;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

function unescaped(escape: string): string {
  if (escape.length > 2) return String.fromCodePoint(parseInt(escape.slice(2), 16));
  return ESCAPES[escape.slice(1)] ?? escape.slice(1);
}

function markerAfter(opening: string, scanner: Scanner, grammar: Grammar): Marker {
  if (opening.startsWith('$')) return { kind: 'value', expression: grammar.expression(scanner) };
  const word = scanner.name();
  if (word === 'if') return { kind: 'if', expression: grammar.expression(scanner) };
  if (word === 'for') return { kind: 'for', loop: grammar.loop(scanner) };
  if (word === 'else' || word === 'endif' || word === 'endfor') return { kind: word };
  return scanner.fail('a template directive is unknown');
}

function takeEnding(scanner: Scanner, ending: Ending): boolean {
  const start = scanner.offset;
  if (ending.kind === 'heredoc') {
    if (scanner.text[start - 1] === '\n' && scanner.matchHere(LINE)?.trim() === ending.word) return true;
    scanner.offset = start;
    return false;
  }
  if (ending.kind === 'text') return start >= scanner.text.length;
  if (scanner.text[start] !== '"') return false;
  scanner.offset += 1;
  return true;
}

function takeText(scanner: Scanner, ending: Ending, at: Place): string {
  const plain = scanner.matchHere(PLAIN) ?? scanner.matchHere(ESCAPED_OPENING)?.slice(1);
  if (plain !== undefined) return plain;
  const escape = ending.kind === 'quote' ? scanner.matchHere(ESCAPE) : undefined;
  if (escape) return unescaped(escape);
  const next = scanner.text.charAt(scanner.offset);
  if (next === '' || (next === '\n' && ending.kind === 'quote')) scanner.fail('a string is not closed', at);
  scanner.offset += 1;
  return next;
}

function readPieces(scanner: Scanner, grammar: Grammar, ending: Ending, at: Place): Pieces {
  const pieces: Pieces = { texts: [], markers: [] };
  let text = '';
  while (!takeEnding(scanner, ending)) {
    const opening = scanner.matchHere(OPENING);
    if (!opening) {
      text += takeText(scanner, ending, at);
      continue;
    }
    pieces.texts.push(text);
    text = '';
    scanner.nested(() => {
      const marker = markerAfter(opening, scanner, grammar);
      pieces.markers.push({ ...marker, stripsBefore: opening.endsWith('~'), stripsAfter: scanner.take('~') });
      scanner.expect('}');
    }, true);
  }
  pieces.texts.push(text);
  return pieces;
}

/** Removes the indentation that all lines of a `<<-` heredoc share. */
function unindented(texts: string[]): string[] {
  const indent = texts
    .join('.')
    .split('\n')
    .reduce((least, line) => (line.trim() === '' ? least : Math.min(least, line.search(/\S/))), Infinity);
  const trimmed = (line: string): string =>
    line.slice(Math.min(indent, line.length - line.trimStart().length));
  return texts.map((text, position) =>
    text
      .split('\n')
      .map((line, index) => (index === 0 && position > 0 ? line : trimmed(line)))
      .join('\n'),
  );
}

function nest({ texts, markers }: Pieces, scanner: Scanner, at: Place): TemplatePart[] {
  let position = 0;
  /** The parts up to one of the closing markers, and which one that was. */
  function partsUntil(...closers: string[]): [TemplatePart[], string] {
    const parts: TemplatePart[] = [];
    for (;;) {
      const marker = markers[position];
      let text = texts[position] ?? '';
      if (markers[position - 1]?.stripsAfter) text = text.trimStart();
      if (marker?.stripsBefore) text = text.trimEnd();
      if (text !== '') parts.push(text);
      position += 1;
      if (closers.includes(marker?.kind ?? 'end')) return [parts, marker?.kind ?? 'end'];
      if (marker?.kind === 'value') parts.push(marker.expression);
      else if (marker?.kind === 'for') {
        const [body] = scanner.nested(() => partsUntil('endfor'));
        parts.push({ kind: 'for-directive', loop: marker.loop, body });
      } else if (marker?.kind === 'if') {
        const [whenTrue, closer] = scanner.nested(() => partsUntil('else', 'endif'));
        const [whenFalse] = closer === 'else' ? scanner.nested(() => partsUntil('endif')) : [[]];
        parts.push({ kind: 'if-directive', condition: marker.expression, whenTrue, whenFalse });
      } else scanner.fail('the directives of a template do not match', at);
    }
  }
  return partsUntil('end')[0];
}

/** Reads from just after the opening quote or the heredoc's first line. */
export function readTemplate(
  scanner: Scanner,
  grammar: Grammar,
  ending: Ending,
  at: Place,
  isIndented = false,
): Expression {
  const textAt = ending.kind === 'quote' || scanner.isInOneLine ? undefined : scanner.place();
  const pieces = readPieces(scanner, grammar, ending, at);
  if (isIndented) pieces.texts = unindented(pieces.texts);
  const [marker, ...others] = pieces.markers;
  const text = pieces.texts.join('');
  if (!marker) return literal(textAt ? locatedText(text, at, textAt) : scalar(text, at));
  // A lone interpolation keeps its value's type.
  if (marker.kind === 'value' && others.length === 0 && text === '') return marker.expression;
  const keepsLines = pieces.markers.every(
    (each) => each.kind === 'value' && !each.stripsBefore && !each.stripsAfter,
  );
  return { kind: 'template', parts: nest(pieces, scanner, at), textAt: keepsLines ? textAt : undefined, at };
}
