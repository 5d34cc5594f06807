import { OutOfSteps } from '../match/match.js';
import { EMPTY, type Language, type Node, part, type SourceFile } from '../syntax/node.js';
import { newEnvironment } from './environment.js';
import { marksOf } from './marks.js';
import { hasModifier } from './modules/outline.js';
import type { Activation, Frame, Run, Value } from './state.js';
import { altered } from './value.js';

/** For one unit, restarts included: a few seconds' worth. */
const MAX_STEPS = 2_000_000;

/** The variable that holds the receiver, whatever the language calls it. */
export const SELF = 'this';
/** Stands for a receiver that the code leaves out. */
export const SELF_NODE: Node = { ...EMPTY, kind: 'name', text: SELF };

export function spend(run: Run, steps: number): void {
  run.steps += steps;
  if (run.steps > MAX_STEPS) throw new OutOfSteps();
}

function newActivation(): Activation {
  return {
    environment: newEnvironment(),
    uncalled: new Set(),
    closuresMade: 0,
    runs: new Map(),
    globals: new Set(),
    relayed: new Map(),
    sideEffects: [],
    sanitized: [],
  };
}

export function newFrame(run: Run, file: SourceFile, node: Node, activation = newActivation()): Frame {
  const marks = marksOf(run.set, file);
  return {
    run,
    file,
    marks,
    node,
    activation,
    exits: [],
    enclosures: [],
    attempt: undefined,
    thrown: undefined,
  };
}

export function identified(run: Run, value: Value): Value {
  if (value.identity !== 0 || value.constant !== undefined) return value;
  run.identities += 1;
  return altered(value, { identity: run.identities });
}

export function enclosing(node: Node, kind: 'function' | 'class'): Node | undefined {
  let outer = node.parent;
  while (outer && outer.kind !== kind) outer = outer.parent;
  return outer;
}

/** The class that a function or field is a direct member of. */
export function ownerOf(member: Node): Node | undefined {
  const owner = member.parent?.parent;
  return member.parent?.kind === 'block' && owner?.kind === 'class' ? owner : undefined;
}

/** The parameter through which Go, Rust and Python give a method its receiver. */
export function receiverOf(definition: Node, language: Language): Node | undefined {
  if (language !== 'python') return part(definition, 5) === EMPTY ? undefined : part(definition, 5);
  const isBound = ownerOf(definition) && !hasModifier(definition, 'staticmethod');
  return isBound ? part(definition, 1).children[0] : undefined;
}

export function isScript(language: Language): boolean {
  return language === 'javascript' || language === 'typescript';
}

/** Whether a bare name can mean a member of the receiver. */
export function hasImplicitSelf(language: Language): boolean {
  return language === 'java' || language === 'csharp' || language === 'ruby';
}
