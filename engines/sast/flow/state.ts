import type { Bindings, Match } from '../match/match.js';
import type { TaintRule } from '../rule.js';
import type { Constant, Node, SourceFile } from '../syntax/node.js';
import type { Collection, Library } from './library/behaviour.js';
import type { Marks, Relay } from './marks.js';
import type { Definition, Module } from './modules/definition.js';
import type { Shelf } from './modules/shelf.js';
import type { RuleSet } from './rule-set.js';
import type { Mask, Taint, Taints } from './taint.js';

export interface Step {
  kind: 'source' | 'step' | 'sink';
  file: SourceFile;
  node: Node;
}

export interface Flow {
  rule: TaintRule;
  /** The file need not be the one that was analysed. */
  sink: { file: SourceFile; match: Match };
  steps: Step[];
  /** What the source's metavariables stood for. */
  bindings?: Bindings;
}

/** A function, class or module as a value. */
export interface Referent {
  definition: Definition | Module;
  /** The receiver that a method is bound to. */
  self?: Value;
  /** The call whose variables a closure shares. */
  home?: Activation;
}

/** A class, as a file names it or once it is found. `isExact` rules out subclasses. */
export interface TypeHint {
  file: SourceFile;
  node: Node;
  isExact: boolean;
}

/** How much a call looks as if it fetched input: `strong` by its name or arguments, `weak` if it could use a global. */
export type Suspicion = 'none' | 'weak' | 'strong';

/** Code in another file that was not followed, because it had no taint to work on. It may still return some. */
export interface Doubt {
  node: Node;
  settle(): Value;
  suspicion: Suspicion;
}

/** That a variable or one of its fields is harmless to some rules. It lapses when the place is given other taint. */
export interface Proof {
  place: Node;
  seen?: Taints;
  rules: Mask;
}

export interface Proofs {
  whenTrue: readonly Proof[];
  whenFalse: readonly Proof[];
}

/** What is known of a value at one point. Never changed: a write makes a copy. */
export interface Value {
  /** On the value as a whole, and so on every field that is not listed. */
  own: Taints;
  /** `own` and that of everything inside. */
  taints: Taints;
  constant: Constant | undefined;
  /** Built only from literals, though which one may be unknown. */
  isLiteral: boolean;
  /** How a string begins, with `UNKNOWN_TEXT` and `TAINTED_TEXT` for the parts that are not constant. */
  text: string | undefined;
  regex: string | undefined;
  collection: Collection | undefined;
  fields: ReadonlyMap<string, Value> | undefined;
  /** The elements, while their number and order are known. */
  items: readonly Value[] | undefined;
  /** Stands for all elements whose key or position is unknown. */
  rest: Value | undefined;
  depth: number;
  /** How many values it is made of, itself included. */
  size: number;
  /** Equal for values that are one object, so that a write through one name shows through the others. */
  identity: number;
  type: TypeHint | undefined;
  referents: readonly Referent[] | undefined;
  /** The value is just what this gives. */
  pending: Doubt | undefined;
  /** The value is made from what these give. */
  doubts: readonly Doubt[] | undefined;
  /** What follows from the value being true or false. */
  proofs: Proofs | undefined;
  /** Rules for which it has passed a check, so that reading it from its source again does not taint it. */
  vetted: Mask;
}

/** A declaration, or the name of something that has none. */
export type Variable = Node | string;

/** The variables at one point of one path. Forks share `values` until one of them writes. */
export interface Environment {
  values: Map<Variable, Value>;
  isShared: boolean;
  isDead: boolean;
}

/** One call of a function, with the closures made in it. */
export interface Activation {
  environment: Environment;
  /** Closures that have not been called yet. They are run at the end, as someone may call them later. */
  uncalled: Set<Node>;
  closuresMade: number;
  /** How often each closure has been run, with taint and without. */
  runs: Map<Node, { idle: number; busy: number }>;
  /** Variables declared outside any function that hold taint. They go into and come out of every call. */
  globals: Set<Variable>;
  /** Taint that a propagator sends to code that is still to come. */
  relayed: Map<Node, Taints>;
  sideEffects: { relay: Relay; taints: Taints }[];
  /** What sanitizers have cleaned by side effect, in order. */
  sanitized: Proof[];
}

export interface Exit {
  environment: Environment;
  value: Value;
  /** Undefined at the end of the body. */
  node: Node | undefined;
}

/** A loop or switch, and the paths that leave it early. */
export interface Enclosure {
  node: Node;
  broken: Environment[];
  continued: Environment[];
}

/** The paths on which an exception leaves a `try` block. */
export interface Attempt {
  environment: Environment;
  thrown: Value;
}

/** The body of one function or closure while it is interpreted. */
export interface Frame {
  run: Run;
  file: SourceFile;
  marks: Marks;
  /** The function, or the root of the file. */
  node: Node;
  activation: Activation;
  exits: Exit[];
  enclosures: Enclosure[];
  attempt: Attempt | undefined;
  /** What it throws to its caller. */
  thrown: Value | undefined;
}

export interface Argument {
  value: Value;
  node: Node;
  keyword: string | undefined;
  isSpread: boolean;
}

export interface Call {
  /** The call itself; for an operator or a property that acts as one, that node. */
  node: Node;
  name: string;
  receiver: { value: Value; node: Node } | undefined;
  args: Argument[];
}

/** What became of one argument, or of the receiver. */
export interface Outcome {
  /** Undefined when the function left it as it was. */
  value: Value | undefined;
  /** Rules for which the function has checked it, when it returns true and when it returns false. */
  checked: { whenTrue: Mask; whenFalse: Mask };
}

/** The effect of a function on arguments of one shape. */
export interface Summary {
  /** The taints that went in, in the order in which the arguments are walked. */
  inputs: Taint[];
  result: Value;
  thrown: Value | undefined;
  returns: boolean;
  returnsSelf: boolean;
  self: Value | undefined;
  outcomes: (Outcome | undefined)[];
  globals: Map<Variable, Value>;
}

/** The analysis of one unit. */
export interface Run {
  set: RuleSet;
  unit: SourceFile;
  library: Library;
  shelf: Shelf;
  /** These two are here so that modules can recurse without importing one another. */
  evaluate(frame: Frame, node: Node): Value;
  readMember(object: Value, name: string): Value | undefined;
  flows: Map<TaintRule, Map<Node, Flow>>;
  summaries: Map<Node, Map<string, Summary>>;
  /** For each mention of a type, its members by name. */
  members: Map<Node, Map<string, Definition[]>>;
  /** Values of fields and outer variables, worked out from their initializers. */
  initial: Map<Node, Value>;
  /** Calls and imports that turned out to give taint, and are followed from now on. */
  followed: Set<Node>;
  /** Taint that one entry leaves in a global, or in the instances of a class, for others to find. */
  leftovers: Map<Variable, Value>;
  stack: Definition[];
  /** How many of the calls on the stack were given no taint. */
  idleCalls: number;
  nesting: number;
  steps: number;
  identities: number;
  isCutShort: boolean;
}
