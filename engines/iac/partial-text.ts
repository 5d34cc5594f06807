import type { Place } from '../core/observation.js';
import { MAX_TEXT_LENGTH } from './evaluation/budget.js';
import { isKnown, jsonOf, list, mapping, scalar, textOf, unknown } from './evaluation/values.js';
import type { Value } from './value.js';

/** Stands for an unknown part in `Unknown.pattern`. */
const HOLE = '\ufffd';
const NUMBERED_HOLE = /\ufffd(\d+)\ufffd/;
const JSON_TOKEN = /\\.|"|\ufffd\d+\ufffd/gs;
const MAX_JSON_DEPTH = 64;

type Part = string | Value;

function knownText(part: Part): string | undefined {
  if (typeof part === 'string') return part;
  // A collection in a string is the result of encoding it as JSON.
  return part.kind !== 'scalar' && isKnown(part) ? jsonOf(part) : textOf(part);
}

function fromJson(data: unknown, at: Place, holes: Value[], depth: number): Value {
  if (depth > MAX_JSON_DEPTH) return unknown(at);
  if (typeof data === 'string') {
    const pieces = data.split(NUMBERED_HOLE);
    const parts = pieces.map((piece, index) => (index % 2 === 0 ? piece : (holes[Number(piece)] ?? '')));
    const [only, ...others] = parts.filter((part) => part !== '');
    return typeof only === 'object' && others.length === 0 ? only : joinPlainText(parts, at);
  }
  if (typeof data === 'number' || typeof data === 'boolean') return scalar(data, at);
  if (typeof data !== 'object' || data === null) return scalar(null, at);
  const convert = (child: unknown): Value => fromJson(child, at, holes, depth + 1);
  if (Array.isArray(data)) return list(data.map(convert), at);
  const fields = Object.entries(data);
  const named = fields.filter(([key]) => !NUMBERED_HOLE.test(key));
  return mapping(
    named.map(([key, child]) => [key, convert(child)]),
    at,
    named.length < fields.length,
  );
}

function parseWithHoles(text: string, at: Place, holes: Value[]): Value | undefined {
  try {
    return fromJson(JSON.parse(text), at, holes, 0);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** The value that a JSON string holds, all of it placed at `at`. Undefined if it is not JSON. */
export function parseJsonText(text: string, at: Place): Value | undefined {
  return parseWithHoles(text, at, []);
}

function partialJson(parts: Part[], at: Place): Value | undefined {
  const holes: Value[] = [];
  const numbered = parts.map((part) =>
    typeof part === 'string' ? part : (knownText(part) ?? `${HOLE}${holes.push(part) - 1}${HOLE}`),
  );
  let isInString = false;
  const quoted = numbered.join('').replace(JSON_TOKEN, (token) => {
    if (token === '"') isInString = !isInString;
    return token.startsWith(HOLE) && !isInString ? `"${token}"` : token;
  });
  return parseWithHoles(quoted, at, holes);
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
 * if the whole reads as JSON, that structure with unknown leaves.
 */
export function joinText(parts: Part[], at: Place): Value {
  const joined = joinPlainText(parts, at);
  if (joined.kind !== 'unknown' || !/^\s*[[{]/.test(joined.pattern ?? '')) return joined;
  return partialJson(parts, at) ?? joined;
}

/** The items with a separator between them. */
export function joinItems(items: Value[], separator: Part, at: Place): Value {
  return joinText(
    items.flatMap((item, index) => (index === 0 ? [item] : [separator, item])),
    at,
  );
}
