import type { Gap } from '../../core/gap.js';
import type { Place } from '../../core/observation.js';
import { Unreadable } from '../../core/tree.js';
import { templateGap } from '../reading.js';
import type { Value } from '../value.js';
import { childrenOf, unknown } from './values.js';

const MAX_STEPS = 10_000_000;
const MAX_EVALUATION_DEPTH = 250;
const MAX_VALUE_SIZE = 500_000;
const MAX_VALUE_DEPTH = 100;
/** Quicker to measure again than to remember. */
const SMALL_SIZE = 24;
const CHARACTERS_PER_STEP = 8;
const MAX_DECLARATIONS = 20_000;
export const MAX_TEXT_LENGTH = MAX_VALUE_SIZE * CHARACTERS_PER_STEP;
export const MAX_INSTANCES = 1000;
export const MAX_VARIANTS = 64;
export const LIMIT_CODE = 'iac_evaluation_limit';

interface Extent {
  size: number;
  depth: number;
}

/** Values share their parts, so a small program can describe a huge one. Each part is measured once. */
const extents = new WeakMap<Value, Extent>();

function extentOf(value: Value): Extent {
  if (value.kind === 'scalar' || value.kind === 'unknown') {
    const text = value.kind === 'scalar' ? value.value : value.pattern;
    return { size: 1 + (typeof text === 'string' ? text.length / CHARACTERS_PER_STEP : 0), depth: 0 };
  }
  const measured = extents.get(value);
  if (measured) return measured;
  const extent = { size: 1, depth: 1 };
  for (const child of childrenOf(value)) {
    const { size, depth } = extentOf(child);
    extent.size += size;
    extent.depth = Math.max(extent.depth, depth + 1);
  }
  if (value.kind === 'mapping')
    for (const key of value.entries.keys()) extent.size += key.length / CHARACTERS_PER_STEP;
  if (extent.size > SMALL_SIZE) extents.set(value, extent);
  return extent;
}

/** Bounds the work of one deployment, and collects what was left out. */
export class Budget {
  readonly gaps: Gap[] = [];
  #steps = 0;
  #depth = 0;
  #declarations = 0;
  readonly #reported = new Set<string>();

  /** `held` is the file or folder whose findings depend on this deployment. */
  constructor(
    readonly unit: string,
    readonly held: string = unit,
  ) {}

  /** `problem` finishes the sentence that starts with the line. */
  report(at: Place, code: string, problem: string, held = [this.held, at.path]): void {
    const key = `${at.path}\0${at.line}\0${problem}`;
    if (this.#reported.has(key)) return;
    this.#reported.add(key);
    this.gaps.push(templateGap(at.path, code, `at line ${at.line}, ${problem}`, [...new Set(held)]));
  }

  #refuse(cause: string): never {
    throw new Unreadable(this.unit, `${cause}; split it into smaller deployments`, LIMIT_CODE);
  }

  spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > MAX_STEPS) this.#refuse(`working out its values takes more than ${MAX_STEPS} steps`);
  }

  /** For an operation that visits every part of these values. */
  spendOn(values: Value[], stepsEach = 1): void {
    for (const value of values) this.spend(extentOf(value).size * stepsEach);
  }

  /** Whoever checks a declaration visits all of it. */
  countDeclaration(body: Value): void {
    this.spendOn([body]);
    this.#declarations += 1;
    if (this.#declarations > MAX_DECLARATIONS) this.#refuse(`it has more than ${MAX_DECLARATIONS} resources`);
  }

  /** One level further down the stack. Undefined where that is too deep. */
  deeper<Result>(at: Place, evaluate: () => Result): Result | undefined {
    this.spend(1);
    if (this.#depth >= MAX_EVALUATION_DEPTH) {
      this.report(
        at,
        LIMIT_CODE,
        `values depend on each other more than ${MAX_EVALUATION_DEPTH} deep; simplify them`,
      );
      return undefined;
    }
    this.#depth += 1;
    try {
      return evaluate();
    } finally {
      this.#depth -= 1;
    }
  }

  /** One step of evaluation. The result is unknown where it is too deep or too large. */
  step(at: Place, evaluate: () => Value): Value {
    const value = this.deeper(at, evaluate) ?? unknown(at);
    const { size, depth } = extentOf(value);
    if (size <= MAX_VALUE_SIZE && depth <= MAX_VALUE_DEPTH) return value;
    this.report(at, LIMIT_CODE, 'a value is too large or too deeply nested to check; make it smaller');
    return unknown(at);
  }

  /** How many of a loop's instances to make. */
  instances(count: number, at: Place): number {
    if (count > MAX_INSTANCES)
      this.report(
        at,
        LIMIT_CODE,
        `only the first ${MAX_INSTANCES} instances of a loop were checked; split it`,
      );
    return Math.max(0, Math.min(Math.floor(count), MAX_INSTANCES));
  }
}
