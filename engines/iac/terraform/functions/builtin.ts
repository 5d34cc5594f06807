import type { Place } from '../../../core/observation.js';
import { list, numberOf, scalar, textOf } from '../../evaluation/values.js';
import type { Scalar, Value } from '../../value.js';
import { fail, type Scope } from '../scope.js';

/** Gives undefined when the result is unknown, and calls `fail` where Terraform would refuse the call. */
export type Builtin = (args: Value[], at: Place, scope: Scope) => Value | undefined;

type Plain = Scalar['value'] | string[] | undefined;

function valueOf(plain: Plain, at: Place): Value | undefined {
  if (plain === undefined) return undefined;
  return Array.isArray(plain)
    ? list(
        plain.map((text) => scalar(text, at)),
        at,
      )
    : scalar(plain, at);
}

/** A function of known strings. With one argument, the result is placed where that argument is set. */
export function ofTexts(compute: (texts: string[], scope: Scope) => Plain): Builtin {
  return (args, at, scope) => {
    if (args.some(({ kind }) => kind !== 'scalar')) return undefined;
    const texts = args.map((argument) => textOf(argument) ?? fail());
    return valueOf(compute(texts, scope), args.length === 1 ? (args[0]?.at ?? at) : at);
  };
}

export function ofNumbers(compute: (numbers: number[]) => number): Builtin {
  return (args, at) => {
    if (args.some(({ kind }) => kind === 'unknown')) return undefined;
    const result = compute(args.map((argument) => numberOf(argument) ?? fail()));
    return Number.isFinite(result) ? scalar(result, at) : fail();
  };
}
