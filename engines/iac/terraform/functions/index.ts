import type { Place } from '../../../core/observation.js';
import { hostOf, subnetOf, subnetsOf } from '../../evaluation/subnets.js';
import { unknown } from '../../evaluation/values.js';
import type { Value } from '../../value.js';
import { fail, type Scope } from '../scope.js';
import { type Builtin, ofNumbers, ofTexts } from './builtin.js';
import { COLLECTION_FUNCTIONS } from './collections.js';
import { CONVERSION_FUNCTIONS } from './conversions.js';
import { STRING_FUNCTIONS } from './strings.js';

const NUMBER_FUNCTIONS: Record<string, Builtin> = {
  abs: ofNumbers(([number = NaN]) => Math.abs(number)),
  ceil: ofNumbers(([number = NaN]) => Math.ceil(number)),
  cidrhost: ofTexts(([cidr = '', index]) => hostOf(cidr, Number(index)) ?? fail()),
  cidrsubnet: ofTexts(([cidr = '', bits, index]) => subnetOf(cidr, Number(bits), Number(index)) ?? fail()),
  cidrsubnets: ofTexts(([cidr = '', ...bits]) =>
    subnetsOf(cidr, bits.map(Number)).map((each) => each ?? fail()),
  ),
  floor: ofNumbers(([number = NaN]) => Math.floor(number)),
  log: ofNumbers(([number = NaN, base = NaN]) => Math.log(number) / Math.log(base)),
  max: ofNumbers((numbers) => numbers.reduce((a, b) => Math.max(a, b), -Infinity)),
  min: ofNumbers((numbers) => numbers.reduce((a, b) => Math.min(a, b), Infinity)),
  pow: ofNumbers(([base = NaN, exponent = NaN]) => base ** exponent),
  signum: ofNumbers(([number = NaN]) => Math.sign(number)),
};

const FUNCTIONS = new Map(
  Object.entries({
    ...COLLECTION_FUNCTIONS,
    ...CONVERSION_FUNCTIONS,
    ...NUMBER_FUNCTIONS,
    ...STRING_FUNCTIONS,
  }),
);
/** These do not visit the parts of a collection. */
const CONSTANT_TIME = new Set(['lookup', 'element', 'length', 'coalesce', 'coalescelist', 'one']);

/** A function that we do not know gives an unknown value. */
export function callFunction(name: string, args: Value[], at: Place, scope: Scope): Value {
  scope.budget.spendOn(CONSTANT_TIME.has(name) ? args.filter(({ kind }) => kind === 'scalar') : args);
  return FUNCTIONS.get(name.replace(/^core::/, ''))?.(args, at, scope) ?? unknown(at, args);
}
