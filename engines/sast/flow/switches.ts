import { EMPTY, type Node, part } from '../syntax/node.js';
import { bind } from './binding.js';
import { converge, follow, type Path } from './control.js';
import { fork, joinEnvironments } from './environment.js';
import { areEqual, truthOf } from './folding.js';
import { branch, isFixed, type Operand, proofOf, proving, regexProofs } from './guards.js';
import type { Enclosure, Environment, Frame, Proof, Value } from './state.js';
import { commonProofs, constant, isTainted, UNKNOWN } from './value.js';

/** Whether a label applies, as a value that can be branched on. */
function testLabel(frame: Frame, subject: Operand, label: Node): Value {
  const { run, file } = frame;
  if (label.kind === 'declare') {
    bind(frame, label, subject.value);
    const isTotal = part(label, 0).kind === 'name' && part(label, 1) === EMPTY;
    const isSuccess = /^(?:Some|Ok)\b/.test(file.text.slice(label.start, label.start + 5));
    return isTotal ? constant(true) : proving(UNKNOWN, (isSuccess && subject.value.proofs?.whenTrue) || []);
  }
  const value = run.evaluate(frame, label);
  if (subject.node === EMPTY) return value;
  const isEqual = areEqual(subject.value.constant, value.constant);
  if (isEqual !== undefined) return constant(isEqual);
  if (subject.value.constant === true) return value;
  if (typeof value.constant === 'boolean' && subject.value.proofs) {
    const { whenTrue, whenFalse } = subject.value.proofs;
    return value.constant ? proving(UNKNOWN, whenTrue, whenFalse) : proving(UNKNOWN, whenFalse, whenTrue);
  }
  if (!isTainted(subject.value)) return UNKNOWN;
  if (value.regex !== undefined) return proving(UNKNOWN, regexProofs(frame, value, subject, 'none'));
  return proving(UNKNOWN, isFixed(frame, { value, node: label }) ? proofOf(subject, run.set.all) : []);
}

function testLabels(frame: Frame, subject: Operand, labels: Node[]): Value {
  const tests = labels.map((label) => testLabel(frame, subject, label));
  const truths = tests.map((test) => truthOf(test.constant, frame.file.language));
  if (truths.includes(true) || truths.every((truth) => truth === false))
    return constant(truths.includes(true));
  const proofs = tests.map((test): readonly Proof[] => test.proofs?.whenTrue ?? []);
  return proving(
    UNKNOWN,
    proofs.reduce(commonProofs),
    tests.flatMap((test) => test.proofs?.whenFalse ?? []),
  );
}

/** The path into each case, and last the one on which no case applies. */
function entrances(frame: Frame, subject: Operand, cases: Node[]): Environment[] {
  const { run, activation } = frame;
  const isDefault = (each: Node): boolean => part(each, 0).children.length === 0 && part(each, 1) === EMPTY;
  const found = cases.map((each) => {
    if (isDefault(each) || activation.environment.isDead) return undefined;
    const labels = part(each, 0).children;
    let passed = branch(frame, labels.length > 0 ? testLabels(frame, subject, labels) : constant(true), true);
    if (part(each, 1) !== EMPTY)
      passed = joinEnvironments(run, passed, branch(frame, follow(frame, part(each, 1)).value, true));
    const entrance = activation.environment;
    activation.environment = passed;
    return entrance;
  });
  const unmatched = activation.environment;
  const never = (): Environment => ({ ...fork(unmatched), isDead: true });
  const paths = cases.map((each, at) => found[at] ?? (isDefault(each) ? fork(unmatched) : never()));
  const isTotal = cases.some(isDefault) || frame.file.language === 'rust';
  return [...paths, isTotal ? never() : unmatched];
}

export function evaluateSwitch(frame: Frame, node: Node): Value {
  const { run, activation, enclosures } = frame;
  const cases = part(node, 1).children;
  const subject = { value: run.evaluate(frame, part(node, 0)), node: part(node, 0) };
  const ways = entrances(frame, subject, cases);
  const enclosure: Enclosure = { node, broken: [], continued: [] };
  const paths: Path[] = ways.slice(-1).map((environment) => ({ environment, value: UNKNOWN }));
  const yielded: Path[] = [];
  let previous: Environment | undefined;
  enclosures.push(enclosure);
  for (const [at, each] of cases.entries()) {
    const entrance = ways[at] ?? activation.environment;
    activation.environment = previous ? joinEnvironments(run, entrance, previous) : entrance;
    const body = part(each, 2);
    const path = follow(frame, body);
    const runsOn = node.text === 'fallthrough' || body.children.at(-1)?.text === 'fallthrough_statement';
    previous = runsOn && at < cases.length - 1 ? path.environment : undefined;
    // Java's `yield` leaves no node, so a case that seems to run on may be giving the value of the switch.
    if (previous && node.parent?.kind !== 'block') yielded.push({ ...path, environment: fork(previous) });
    if (!previous) paths.push(path);
  }
  enclosures.pop();
  return converge(frame, [
    ...paths,
    ...yielded,
    ...enclosure.broken.map((environment) => ({ environment, value: UNKNOWN })),
  ]);
}
