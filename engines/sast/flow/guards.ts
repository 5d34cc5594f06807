import { lastName, type Node, part } from '../syntax/node.js';
import { settle, withOtherFiles } from './doubts.js';
import { fork } from './environment.js';
import { truthOf } from './folding.js';
import { mutatePlace, placeOf } from './places.js';
import { type Anchoring, judgeRegex } from './regex-guard.js';
import type { Environment, Frame, Proof, Proofs, Value } from './state.js';
import type { Mask } from './taint.js';
import { altered, cleaned, isTainted, partsOf } from './value.js';

/** A value and the code that gave it. */
export interface Operand {
  value: Value;
  node: Node;
}

/** These change a text so little that a check on the result holds for the text. */
const NORMALIZING =
  /^(?:to_?(?:lower|upper)_?(?:case|invariant)?|lower|upper|(?:down|up)case|casefold|trim(?:space)?|strip|to_?s(?:tring|ym)?|as_(?:str|ref|bytes)|clone|str|string)$/i;
const ALLOW_LIST = /(?<!dis|in|un)(?:allow|white_?list|valid|permitted|safe|known|supported|trusted)/i;
const HOST = /^(?:get)?(?:host(?:name|_str)?|netloc|origin)$/i;
const URL_PARSER = /^(?:ur[il](?:parse|split)?|parse(?:RequestURI)?|create)$/i;
const CONSTANT_NAME = /^[A-Z][A-Z\d_]+$/;

function subjectOf(node: Node): Node {
  if (node.kind === 'cast') return subjectOf(part(node, 1));
  if (node.kind === 'unary' && (node.text === '&' || node.text === '*')) return subjectOf(part(node, 0));
  const callee = part(node, 0);
  if (node.kind !== 'call' || !NORMALIZING.test(lastName(callee))) return node;
  const [argument] = part(node, 1).children;
  const isMethod = callee.kind === 'member' && part(callee, 0).text !== 'strings';
  return subjectOf(isMethod ? part(callee, 0) : (argument ?? callee));
}

export function proofOf({ value, node }: Operand, rules: Mask): Proof[] {
  return isTainted(value) && rules !== 0n ? [{ place: subjectOf(node), seen: value.taints, rules }] : [];
}

export function proving(value: Value, whenTrue: readonly Proof[], whenFalse: readonly Proof[] = []): Value {
  const proofs = whenTrue.length + whenFalse.length > 0 ? { whenTrue, whenFalse } : undefined;
  return proofs || value.proofs ? altered(value, { proofs }) : value;
}

/** A text that counts as false is empty, and so harmless. */
export function asCondition(frame: Frame, operand: Operand): Value {
  const { value, node } = operand;
  if (!isTainted(value) || value.proofs || !['name', 'member', 'index'].includes(node.kind)) return value;
  return proving(value, [], proofOf(operand, frame.run.set.defaults));
}

export function negated(proofs: Proofs | undefined): Proofs | undefined {
  return proofs && { whenTrue: proofs.whenFalse, whenFalse: proofs.whenTrue };
}

/** Makes a place harmless to some rules, from here on. */
export function vet(frame: Frame, place: Node, rules: Mask, seen?: Proof['seen']): void {
  // Of an element at an unknown position, nothing is learnt about the others.
  if (placeOf(frame, place)?.keys.includes(undefined)) return;
  mutatePlace(frame, place, (old) => {
    const isSame = !seen || old.taints.every((taint) => seen.some((other) => other.trace === taint.trace));
    return isSame ? altered(cleaned(old, rules), { vetted: old.vetted | rules }) : old;
  });
}

/** Narrows the current path to the one on which a value is true, or false. */
export function assume(frame: Frame, value: Value, truth: boolean): void {
  const { environment } = frame.activation;
  if (truthOf(value.constant, frame.file.language) === !truth) environment.isDead = true;
  if (environment.isDead) return;
  for (const proof of (truth ? value.proofs?.whenTrue : value.proofs?.whenFalse) ?? [])
    vet(frame, proof.place, proof.rules, proof.seen);
}

/** Goes on along the path where a value is as given, and hands back the other path. */
export function branch(frame: Frame, value: Value, truth: boolean): Environment {
  const { activation } = frame;
  const taken = fork(activation.environment);
  assume(frame, value, !truth);
  const other = activation.environment;
  activation.environment = taken;
  assume(frame, value, truth);
  return other;
}

function settled(frame: Frame, value: Value): Value {
  return value.pending ? withOtherFiles(frame.run, () => settle(frame.run, value)) : value;
}

/** A literal, or a name that by its spelling is a constant or a member of an enumeration. */
export function isFixed(frame: Frame, { value, node }: Operand): boolean {
  if (isTainted(value)) return false;
  // The alternatives in Rust's `matches!(text, "a" | "b")`.
  if (node.kind === 'binary' && node.text === '|' && part(node, 1).kind === 'string') return true;
  return value.isLiteral || CONSTANT_NAME.test(lastName(subjectOf(node))) || settled(frame, value).isLiteral;
}

/** `text` of `url.Parse(text)` or `new URL(text)`, written out or held in a variable. */
function parsedText(frame: Frame, address: Node): Node | undefined {
  const declaration = address.kind === 'name' ? frame.file.names.declarationOf(address) : undefined;
  // Go declares the URL together with an error.
  const owner = declaration?.parent?.kind === 'array' ? declaration.parent.parent : undefined;
  const held = owner?.kind === 'declare' ? part(owner, 2) : frame.file.names.definitionOf(address);
  const parsing = held ?? address;
  const [text, ...others] = part(parsing, 1).children;
  const isCall = parsing.kind === 'call' || parsing.kind === 'new';
  return isCall && others.length === 0 && URL_PARSER.test(lastName(part(parsing, 0))) ? text : undefined;
}

/** A value that is one of the program's own is harmless; so is a URL whose host is. */
function choiceProofs(frame: Frame, subject: Operand): Proof[] {
  const { all, safeAfterHost } = frame.run.set;
  const node = subjectOf(subject.node);
  const accessor = node.kind === 'call' ? part(node, 0) : node;
  const isHost = accessor.kind === 'member' && HOST.test(lastName(accessor));
  const address = isHost ? proofOf({ value: subject.value, node: part(accessor, 0) }, safeAfterHost) : [];
  const text = isHost ? parsedText(frame, part(accessor, 0)) : undefined;
  const original = text ? [{ place: subjectOf(text), rules: safeAfterHost }] : [];
  return [...address, ...original, ...proofOf(subject, all)];
}

export function equalityProofs(frame: Frame, a: Operand, b: Operand): Proof[] {
  const [subject, other] = isTainted(a.value) ? [a, b] : [b, a];
  return isTainted(subject.value) && isFixed(frame, other) ? choiceProofs(frame, subject) : [];
}

function isAllowList(frame: Frame, { value, node }: Operand): boolean {
  if (isTainted(value)) return false;
  const holder = node.kind === 'call' && part(node, 0).kind === 'member' ? part(part(node, 0), 0) : node;
  const name = lastName(subjectOf(holder));
  if (CONSTANT_NAME.test(name) || ALLOW_LIST.test(name)) return true;
  const list = settled(frame, value);
  return (
    list.collection !== undefined && partsOf(list).length > 0 && (list.isLiteral || list.collection === 'map')
  );
}

export function membershipProofs(frame: Frame, container: Operand, element: Operand): Proof[] {
  return isTainted(element.value) && isAllowList(frame, container) ? choiceProofs(frame, element) : [];
}

export function regexOf(value: Value): string | undefined {
  return value.regex ?? (value.isLiteral ? value.text : undefined);
}

export function regexProofs(frame: Frame, pattern: Value, subject: Operand, anchoring: Anchoring): Proof[] {
  const source =
    isTainted(subject.value) && !isTainted(pattern) ? regexOf(settled(frame, pattern)) : undefined;
  const verdict =
    source === undefined ? undefined : judgeRegex(source, anchoring, frame.file.language === 'ruby');
  const { all, locations } = frame.run.set;
  return verdict ? proofOf(subject, verdict === 'plain' ? all : all & ~locations) : [];
}
