import type { Place } from '../../core/observation.js';
import type { Budget } from '../evaluation/budget.js';
import { memo } from '../evaluation/memo.js';
import {
  booleanOf,
  either,
  entriesOf,
  entryOf,
  isNull,
  itemsOf,
  list,
  mapping,
  referenceTo,
  scalar,
  textOf,
  unknown,
} from '../evaluation/values.js';
import type { Mapping, Value } from '../value.js';
import { INTRINSICS, type Stack } from './intrinsics.js';
import { unrolled } from './loops.js';

/** Taken as the usual ones in a property, so that an ARN is known, but as unknown in a condition. */
const USUAL = new Map([
  ['AWS::Partition', 'aws'],
  ['AWS::URLSuffix', 'amazonaws.com'],
]);

function parameterValue(parameter: Value): Value {
  const [type = '', given] = [textOf(entryOf(parameter, 'Type')), entryOf(parameter, 'Default')];
  const isHidden = booleanOf(entryOf(parameter, 'NoEcho')) === true;
  // The default of such a type is the name of a stored parameter, not its value.
  if (given?.kind !== 'scalar' || isHidden || type.startsWith('AWS::SSM::Parameter::'))
    return unknown(parameter.at);
  const text = textOf(given) ?? '';
  if (text.includes('{{resolve:')) return unknown(given.at);
  if (type !== 'CommaDelimitedList' && !type.startsWith('List<')) return scalar(given.value ?? '', given.at);
  return list(
    text.split(',').map((item) => scalar(item.trim(), given.at)),
    given.at,
  );
}

/** Works out the functions of one template, with each parameter at its default. */
export class Resolver implements Stack {
  readonly mappings: Value | undefined;
  readonly #values = memo<Value>();
  #conditions: Map<string, Value> | undefined;
  #openConditions = 0;

  constructor(
    readonly template: Mapping,
    readonly budget: Budget,
  ) {
    this.mappings = entryOf(template, 'Mappings');
  }

  reference(name: string, at: Place): Value {
    const parameter = entryOf(entryOf(this.template, 'Parameters'), name);
    if (parameter)
      return this.#values(
        name,
        () => parameterValue(parameter),
        () => unknown(at),
      );
    if (name === 'AWS::NoValue') return scalar(null, at);
    const usual = this.#openConditions === 0 ? USUAL.get(name) : undefined;
    if (usual) return scalar(usual, at);
    return name === '' || name.startsWith('AWS::')
      ? unknown(at)
      : referenceTo(name.split('.')[0] ?? name, at);
  }

  /** Undefined when only a deployment would tell. */
  condition(name: string | undefined): boolean | undefined {
    if (!this.#conditions) {
      this.#conditions = new Map();
      this.#conditions = new Map(this.entries(entryOf(this.template, 'Conditions')));
    }
    const written = this.#conditions.get(name ?? '');
    if (!written) return undefined;
    this.#openConditions += 1;
    const value = this.#values(
      `condition ${name}`,
      () => this.resolve(written),
      () => unknown(written.at),
    );
    this.#openConditions -= 1;
    return booleanOf(value);
  }

  entries(written: Value | undefined): [string, Value][] {
    return written?.kind === 'mapping' ? unrolled(written, (value) => this.resolve(value), this.budget) : [];
  }

  /** `AWS::NoValue` is null here, and is left out of the collection that holds it. */
  resolve(value: Value): Value {
    return this.budget.step(value.at, () => {
      if (value.kind === 'mapping') return this.#call(value) ?? this.#resolveMapping(value);
      if (value.kind === 'list')
        return list(
          value.items.map((item) => this.resolve(item)).filter((item) => !isNull(item)),
          value.at,
        );
      return textOf(value)?.includes('{{resolve:') ? unknown(value.at) : value;
    });
  }

  #resolveMapping(written: Mapping): Mapping {
    const made = mapping([], written.at);
    for (const [key, child] of this.entries(written)) {
      const value = this.resolve(child);
      // A macro may add any entry.
      if (key === 'Fn::Transform') made.isOpen = true;
      else if (!isNull(value)) made.entries.set(key, value);
    }
    return made;
  }

  #choose([name, whenTrue, whenFalse]: Value[], at: Place): Value {
    if (!whenTrue || !whenFalse) return unknown(at);
    const isTrue = this.condition(textOf(name));
    if (isTrue !== undefined) return this.resolve(isTrue ? whenTrue : whenFalse);
    const first = this.resolve(whenTrue);
    this.budget.spendOn([first]);
    return either(first, this.resolve(whenFalse), at);
  }

  /** Undefined where the mapping is not a function. */
  #call(written: Mapping): Value | undefined {
    const [[name, operand] = []] = written.entries.size === 1 ? entriesOf(written) : [];
    const { at } = written;
    if (name === undefined || !operand || name.startsWith('Fn::ForEach')) return undefined;
    if (name === 'Condition' && this.#openConditions > 0) {
      const isTrue = this.condition(textOf(operand));
      return isTrue === undefined ? unknown(at) : scalar(isTrue, at);
    }
    if (name !== 'Ref' && !name.startsWith('Fn::')) return undefined;
    if (name === 'Fn::If') return this.#choose(itemsOf(operand) ?? [], at);
    if (name === 'Fn::ToJsonString') return this.resolve(operand);
    if (name === 'Fn::Length') {
      const items = itemsOf(this.resolve(operand));
      return items ? scalar(items.length, at) : unknown(at);
    }
    const args = (itemsOf(operand) ?? [operand]).map((argument) => this.resolve(argument));
    this.budget.spendOn(args);
    return INTRINSICS.get(name)?.(args, at, this) ?? unknown(at, args);
  }
}
