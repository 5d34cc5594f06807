import type { Place } from '../core/observation.js';
import { Unreadable } from '../core/tree.js';
import { parseJsonDocument } from './documents.js';
import { MAX_TEXT_LENGTH } from './evaluation/budget.js';
import { isKnown, jsonOf, list, mapping, scalar, textOf, unknown } from './evaluation/values.js';
import type { Scalar, Value } from './value.js';

/** Stands for an unknown part in `Unknown.pattern`. */
const HOLE = '\ufffd';
const NUMBERED_HOLE = /\ufffd(\d+)\ufffd/;
const JSON_TOKEN = /\\.|"|\ufffd\d+\ufffd/gs;
const JSON_START = /^\s*[[{]/;

type Part = string | Value;

/** A heredoc or a file's content, which knows the line on which its text starts. */
interface LocatedText extends Scalar {
  textAt: Place;
}

function knownText(part: Part): string | undefined {
  if (typeof part === 'string') return part;
  // A collection in a string is the result of encoding it as JSON.
  return part.kind !== 'scalar' && isKnown(part) ? jsonOf(part) : textOf(part);
}

function withHolesFilled(parsed: Value, holes: Value[], placeOf: (at: Place) => Place): Value {
  const at = placeOf(parsed.at);
  const convert = (child: Value): Value => withHolesFilled(child, holes, placeOf);
  if (parsed.kind === 'list') return list(parsed.items.map(convert), at);
  if (parsed.kind === 'mapping') {
    const named = [...parsed.entries].filter(([key]) => !NUMBERED_HOLE.test(key));
    return mapping(
      named.map(([key, child]) => [key, convert(child)]),
      at,
      named.length < parsed.entries.size,
    );
  }
  if (parsed.kind !== 'scalar' || typeof parsed.value !== 'string') return { ...parsed, at };
  const pieces = parsed.value.split(NUMBERED_HOLE);
  const parts = pieces.map((piece, index) => (index % 2 === 0 ? piece : (holes[Number(piece)] ?? '')));
  const [only, ...others] = parts.filter((part) => part !== '');
  return typeof only === 'object' && others.length === 0 ? only : joinPlainText(parts, at);
}

/** Each part is placed on its own line where `textAt` is given, and otherwise at `at`. */
function parseWithHoles(text: string, holes: Value[], at: Place, textAt?: Place): Value | undefined {
  const placeOf = ({ line }: Place): Place =>
    textAt ? { path: textAt.path, line: textAt.line + line - 1 } : at;
  try {
    return withHolesFilled(parseJsonDocument({ path: at.path, text, advice: '' }), holes, placeOf);
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

/** The value that a JSON string holds, all of it placed at `at`. Undefined if it is not JSON. */
export function parseJsonText(text: string, at: Place): Value | undefined {
  return parseWithHoles(text, [], at);
}

export function locatedText(text: string, at: Place, textAt: Place): LocatedText {
  return { ...scalar(text, at), textAt };
}

export function isLocatedText(value: Value): value is LocatedText {
  return 'textAt' in value;
}

/** A heredoc or a file that holds a JSON object or array, as that structure. Any other value stays as it is. */
export function withJsonOpened(value: Value): Value {
  const text = textOf(value) ?? '';
  if (!isLocatedText(value) || !JSON_START.test(text)) return value;
  return parseWithHoles(text, [], value.at, value.textAt) ?? value;
}

function partialJson(parts: Part[], at: Place, textAt: Place | undefined): Value | undefined {
  const holes: Value[] = [];
  const numbered = parts.map((part) =>
    typeof part === 'string' ? part : (knownText(part) ?? `${HOLE}${holes.push(part) - 1}${HOLE}`),
  );
  let isInString = false;
  const quoted = numbered.join('').replace(JSON_TOKEN, (token) => {
    if (token === '"') isInString = !isInString;
    return token.startsWith(HOLE) && !isInString ? `"${token}"` : token;
  });
  return parseWithHoles(quoted, holes, at, textAt);
}

function joinPlainText(parts: Part[], at: Place): Value {
  const missing: Value[] = [];
  let joined = '';
  for (const part of parts) {
    const text = knownText(part);
    if (text !== undefined) joined += text;
    else if (typeof part !== 'string') {
      missing.push(part);
      joined += (part.kind === 'unknown' ? part.pattern : undefined) ?? HOLE;
    }
    // One character too many, so that the budget refuses it.
    if (joined.length > MAX_TEXT_LENGTH) return scalar(joined.slice(0, MAX_TEXT_LENGTH + 1), at);
  }
  if (missing.length === 0) return scalar(joined, at);
  const made = unknown(at, missing);
  return /[^\ufffd]/.test(joined) ? { ...made, pattern: joined } : made;
}

/**
 * Joins texts and values. Where some are unknown, the result is an Unknown with a pattern or,
 * if the whole reads as JSON, that structure with unknown leaves. `textAt` is where the texts start, if their
 * lines are those of a file.
 */
export function joinText(parts: Part[], at: Place, textAt?: Place): Value {
  const joined = joinPlainText(parts, at);
  const addsLines = (part: Part): boolean =>
    typeof part !== 'string' && textOf(part)?.includes('\n') === true;
  const start = textAt && !parts.some(addsLines) ? textAt : undefined;
  if (joined.kind !== 'unknown') return start ? locatedText(textOf(joined) ?? '', at, start) : joined;
  return (JSON_START.test(joined.pattern ?? '') ? partialJson(parts, at, start) : undefined) ?? joined;
}

/** The items with a separator between them. */
export function joinItems(items: Value[], separator: Part, at: Place): Value {
  return joinText(
    items.flatMap((item, index) => (index === 0 ? [item] : [separator, item])),
    at,
  );
}
