import { type Kind, type Node, part, type SourceFile } from '../syntax/node.js';
import { headOf, isReference, isTarget, nodesOfKind, nodesWithHead } from './file-index.js';

const COMPUTED: Kind[] = ['name', 'member', 'binary', 'unary', 'template', 'conditional', 'cast', 'call'];
const EXPRESSIONS: Kind[] = [
  ...COMPUTED,
  'string',
  'number',
  'boolean',
  'null',
  'regex',
  'index',
  'new',
  'element',
  'array',
  'object',
  'comprehension',
  'assign',
  'function',
  'other',
];

/** The kinds of code that a pattern's kind can match, where that is more than its own. */
const MATCHED_KINDS: Partial<Record<Kind, Kind[]>> = {
  metavariable: EXPRESSIONS,
  typed: EXPRESSIONS,
  deep: EXPRESSIONS,
  string: ['string', ...COMPUTED],
  number: ['number', ...COMPUTED],
  boolean: ['boolean', ...COMPUTED],
  name: ['name', 'member'],
  member: ['member', 'name'],
  ellipsis: [...EXPRESSIONS, 'block'],
  template: ['template', 'string'],
  regex: ['regex', 'template'],
  call: ['call', 'annotation'],
  array: ['array', 'comprehension'],
  object: ['object', 'array', 'comprehension'],
  pair: ['pair', 'keyword'],
  keyword: ['keyword', 'pair'],
  assign: ['assign', 'declare', 'keyword'],
  import: ['import', 'declare'],
  loop: ['loop', 'each'],
};

/** Positions, by the parent's kind, of what is being named or declared rather than evaluated. */
const NAMING_POSITIONS: Partial<Record<Kind, number>> = { function: 0, class: 0, parameter: 0, catch: 0 };
const TYPE_POSITIONS: Partial<Record<Kind, number>> = {
  declare: 1,
  parameter: 1,
  function: 3,
  cast: 0,
  catch: 1,
  new: 0,
  annotation: 0,
};
const MODIFIER_POSITIONS: Partial<Record<Kind, number>> = { declare: 3, function: 4, parameter: 3, class: 3 };

function standsAt(node: Node, positions: Partial<Record<Kind, number>>): boolean {
  const { parent } = node;
  return parent !== undefined && part(parent, positions[parent.kind] ?? -1) === node;
}

function isType(node: Node): boolean {
  return node.parent?.kind === 'member' ? isType(node.parent) : standsAt(node, TYPE_POSITIONS);
}

/** False where a node of an expression's kind is something else, such as a parameter's name or a modifier. */
export function canStandFor(pattern: Node, code: Node): boolean {
  const { parent } = code;
  if (!parent) return true;
  if (parent.kind === 'import' || standsAt(code, NAMING_POSITIONS)) return false;
  if (code.kind === 'name' && (!isReference(code) || standsAt(parent, MODIFIER_POSITIONS))) return false;
  switch (pattern.kind) {
    case 'ellipsis':
    case 'metavariable':
    case 'typed':
    case 'deep':
      return !isType(code) && (code.kind !== 'function' || code.text === 'lambda') && !isBareKey(code);
    case 'string':
    case 'number':
    case 'boolean':
      return !isTarget(code) && !isBareKey(code);
    default:
      return true;
  }
}

function isBareKey(code: Node): boolean {
  return code.kind === 'string' && standsAt(code, { pair: 0 }) && code.end - code.start === code.text.length;
}

/** Kinds beyond the table's, which depend on the language or on the rule's options. */
export function kindsFor(pattern: Node, file: SourceFile, isSymbolic: boolean): Kind[] {
  const hasImplicitReturn = file.language === 'ruby' || file.language === 'rust';
  if (pattern.kind === 'return' && hasImplicitReturn) return ['return', ...EXPRESSIONS];
  if (pattern.kind === 'member' && part(pattern, 1).kind === 'ellipsis') return EXPRESSIONS;
  const kinds = MATCHED_KINDS[pattern.kind] ?? [pattern.kind];
  const isBareCall = pattern.kind === 'call' && file.language === 'ruby';
  return (isSymbolic || isBareCall) && !kinds.includes('name') ? [...kinds, 'name'] : kinds;
}

/** The nodes of a file that are worth trying a pattern on. */
export function candidatesFor(pattern: Node, file: SourceFile, isSymbolic: boolean): Node[] {
  const head = headOf(pattern);
  const kinds = kindsFor(pattern, file, isSymbolic);
  if (head.kind !== 'name' || isSymbolic) return kinds.flatMap((kind) => nodesOfKind(file, kind));
  return kinds.flatMap((kind) => nodesWithHead(file, kind, head.text));
}
