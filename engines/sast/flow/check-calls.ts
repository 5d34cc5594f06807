import { codeOf, part } from '../syntax/node.js';
import { mayThrow } from './control.js';
import {
  assume,
  equalityProofs,
  membershipProofs,
  negated,
  type Operand,
  proofOf,
  proving,
  regexProofs,
} from './guards.js';
import type { Behaviour } from './library/behaviour.js';
import type { Anchoring } from './regex-guard.js';
import type { Call, Frame, Proof, Value } from './state.js';
import { harmlessFor } from './types.js';
import { altered, derived, isTainted, listOf, UNKNOWN } from './value.js';

const ANCHORINGS = new Map<Behaviour, Anchoring>([
  ['search', 'none'],
  ['searchStart', 'start'],
  ['searchWhole', 'whole'],
  ['isSearchedBy', 'none'],
  ['isMatchedBy', 'whole'],
]);
/** Searches that answer yes or no, and not with what they found. */
const YES_OR_NO = /^(?:test|match\?|matches|is_match|IsMatch|MatchString)$/;

const IS_EMPTY = /^(?:is_?(?:empty|blank)|IsNullOr\w+|(?:empty|blank|nil)\?)$/i;

function searchProofs(
  frame: Frame,
  behaviour: Behaviour,
  call: Call,
  receiver: Operand,
  other: Operand,
): Proof[] {
  const isReversed =
    behaviour.startsWith('is') || (other.value.regex !== undefined && receiver.value.regex === undefined);
  const [pattern, subject] = isReversed ? [other, receiver] : [receiver, other];
  // Java's matcher is anchored only if it is then asked whether it `matches`.
  const following = call.node.parent?.kind === 'member' ? part(call.node.parent, 1).text : '';
  const isLoose =
    call.name === 'matcher' &&
    following !== 'matches' &&
    !codeOf(frame.file, frame.node).includes('.matches()');
  const isMultiline = /MULTILINE|Multiline|\bre\.M\b/.test(codeOf(frame.file, call.node));
  return isMultiline
    ? []
    : regexProofs(frame, pattern.value, subject, isLoose ? 'none' : (ANCHORINGS.get(behaviour) ?? 'none'));
}

/** Library calls that test a value. Undefined for any other. */
export function check(
  frame: Frame,
  behaviour: Behaviour,
  call: Call,
  receiver: Operand,
  args: Operand[],
): Value | undefined {
  const { run, file } = frame;
  const { all, safeBooleans, safeNumbers } = run.set;
  const [other = { value: UNKNOWN, node: call.node }] = args;
  const values = [receiver.value, ...args.map(({ value }) => value)];
  const answer = altered(derived(values, safeBooleans), { doubts: undefined });
  switch (behaviour) {
    case 'boolean':
      if (IS_EMPTY.test(call.name)) return proving(answer, proofOf(receiver, run.set.defaults));
      if (call.name === 'present?') return proving(answer, [], proofOf(receiver, run.set.defaults));
      return call.name === 'isinstance'
        ? proving(answer, proofOf(receiver, harmlessFor(run, file, other.node)))
        : answer;
    case 'isFailure':
      return altered(answer, { proofs: negated(receiver.value.proofs) });
    case 'demand':
      mayThrow(frame);
      assume(frame, receiver.value, true);
      return UNKNOWN;
    case 'equals':
      return proving(answer, equalityProofs(frame, receiver, other));
    case 'contains':
      return proving(answer, membershipProofs(frame, receiver, other));
    case 'position':
      return proving(derived(values, safeNumbers), membershipProofs(frame, receiver, other));
    case 'isIn':
      return proving(
        call.name === 'presence_in' ? derived([other.value]) : answer,
        membershipProofs(frame, other, receiver),
      );
    case 'isPlain':
      return proving(answer, proofOf(receiver, all));
    case 'isNotPlain':
      return proving(answer, [], proofOf(receiver, all));
    case 'numberOrError':
      return listOf([derived(values, safeNumbers), proving(UNKNOWN, [], proofOf(receiver, safeNumbers))]);
    default: {
      if (!ANCHORINGS.has(behaviour)) return undefined;
      // `matcher.matches()` tells what the matcher has been found to prove.
      if (args.length === 0) return altered(answer, { proofs: receiver.value.proofs });
      const proofs = values.some(isTainted) ? searchProofs(frame, behaviour, call, receiver, other) : [];
      return proving(YES_OR_NO.test(call.name) ? answer : derived(values, proofs[0]?.rules), proofs);
    }
  }
}
