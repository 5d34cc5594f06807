import { leaf, make } from '../lower/build.js';
import { EMPTY, type Kind, type Language, type Node, part } from '../node.js';

// Identifiers that every grammar accepts, standing for what only patterns can say.
export const ELLIPSIS = 'ellipsis__';
export const METAVARIABLE = 'meta__';
export const DEEP = 'deep__';
export const TYPED = 'typed__';
/** Completes a partial pattern, and is then taken out again. */
export const ABSENT = 'absent__';

const PLACEHOLDER = /^(ellipsis|[mM]eta)__(\w*)!?$/;
/** An ellipsis has to be spelled as one of these in some places. */
const CARRIERS = new Set<Kind>(['declare', 'parameter', 'pair', 'keyword']);

/** The code that was parsed in place of a pattern. */
export interface Spelled {
  text: string;
  language: Language;
  /** Those of its typed metavariables. */
  types: string[];
}

function typeFrom(written: string, at: Node): Node {
  const bare = written.replace(/<.*>|[*&?]|\b(mut|dyn|final)\s/g, '').trim();
  if (/^\[\]|\[\]$/.test(bare)) return make('index', at, [typeFrom(bare.replace('[]', ''), at), EMPTY]);
  const segments = bare
    .split(/\.|::/)
    .map((text) => leaf(text.startsWith('$') ? 'metavariable' : 'name', at, text));
  return segments.reduce((object, segment) => make('member', at, [object, segment]));
}

/** Placeholders inside a module's name or the text of an element. */
function asWritten(text: string): string {
  return text.replaceAll(METAVARIABLE, '$').replaceAll(ELLIPSIS, '...');
}

function restoreLeaf(node: Node): Node {
  if (node.text === ABSENT) return EMPTY;
  const [, kind, label] = PLACEHOLDER.exec(node.text) ?? [];
  if (kind === undefined) return leaf(node.kind, node, asWritten(node.text));
  if (kind === 'ellipsis') return leaf('ellipsis', node, label ? `$...${label}` : '');
  return leaf('metavariable', node, `$${label}`);
}

function restoreString(node: Node, { text, language }: Spelled): Node {
  const written = text.slice(node.start, node.end);
  // The backslashes of a regular expression are its own.
  if (/^["'`]=~\//.test(written)) return leaf('string', node, written.slice(1, -1));
  const isTemplate = language === 'go' ? false : /^(`|@?\$@?"|r?fr?["'])/i.test(written);
  if (written.startsWith(':')) return leaf('string', node, asWritten(node.text));
  const string = restoreLeaf(node);
  return isTemplate && node.parent?.kind !== 'template' ? make('template', node, [string]) : string;
}

function isEllipsis(node: Node): boolean {
  return node.kind === 'ellipsis';
}

/** Turns the placeholders of a lowered pattern into pattern nodes. */
export function restore(node: Node, spelled: Spelled): Node {
  if (node.kind === 'string') return restoreString(node, spelled);
  if (node.children.length === 0) return restoreLeaf(node);
  const [written, values] = [part(node, 0), part(node, 1)];
  if (node.kind === 'call' && written.text === `${ELLIPSIS}!`) return leaf('ellipsis', node, '');
  if (node.kind === 'call' && written.text === DEEP)
    return make('deep', node, [restore(part(values, 0), spelled)]);
  if (node.kind === 'member' && written.text.startsWith(TYPED)) {
    const type = typeFrom(spelled.types[Number(written.text.slice(TYPED.length))] ?? '', node);
    return make('typed', node, [type, restore(values, spelled)]);
  }
  const children = node.children.map((child) => restore(child, spelled));
  const [head = EMPTY, second = EMPTY] = children;
  if (CARRIERS.has(node.kind) && isEllipsis(head)) return head;
  if (node.kind === 'parameter' && head === EMPTY && isEllipsis(second)) return second;
  // Go reads a lone parameter as a type.
  if (node.kind === 'parameter' && head === EMPTY && second.kind === 'metavariable') {
    return make('parameter', node, [second, EMPTY, ...children.slice(2)]);
  }
  if (node.kind === 'declare' && written.text === ABSENT) return EMPTY;
  if (node.kind === 'assign' && (head === EMPTY || second === EMPTY)) return head === EMPTY ? second : head;
  // Ruby reads every link of a chain as a call.
  const isSkippedLink = head.kind === 'member' && isEllipsis(part(head, 1)) && second.children.length === 0;
  if (node.kind === 'call' && isSkippedLink && spelled.language === 'ruby') return head;
  if (node.kind === 'import' && isEllipsis(second)) return EMPTY;
  if (node.kind === 'case' && isEllipsis(part(head, 0))) return part(head, 0);
  if (node.kind === 'return' && isEllipsis(head) && node.start === written.start) return head;
  if (node.kind !== 'list' && node.kind !== 'block') return make(node.kind, node, children, node.text);
  const present = children.filter((child) => child !== EMPTY);
  return present.length === 0 ? EMPTY : make(node.kind, node, present, node.text);
}
