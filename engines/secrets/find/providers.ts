import { isHarmless } from '../grade/harmless.js';
import { wordsOf } from '../grade/names.js';
import { isRandom } from '../grade/randomness.js';
import type { Rule } from '../rule.js';
import type { Assignment } from './assignments.js';
import { textBefore } from './candidate.js';

interface Provider {
  rule: Rule;
  provider: RegExp;
  name: RegExp;
  value: RegExp;
}

const ISSUED_VALUE = /^[\w+/=.:~-]{16,200}$/;
const MAX_PARENT_DISTANCE = 400;

function compile(rule: Rule): Provider[] {
  if (!rule.assigned) return [];
  const { provider, name = '', value } = rule.assigned;
  const asWord = new RegExp(`(?:^|_)(?:${provider})(?:_|$|api|key|token|secret)`);
  return [{ rule, provider: asWord, name: new RegExp(name), value: new RegExp(`^(?:${value})$`) }];
}

function indentOf(line: string): number {
  return line.search(/\S|$/);
}

/** What qualifies a name: the call or object before it, and the line that opens its block or section. */
function qualifierOf(text: string, nameStart: number): string {
  const lines = textBefore(text, nameStart, MAX_PARENT_DISTANCE).split('\n');
  const own = lines.pop() ?? '';
  const parent = lines.findLast(
    (line) => line.startsWith('[') || (line.trim() !== '' && indentOf(line) < indentOf(own)),
  );
  const caller = own.includes('://') ? '' : own.slice(-40);
  return wordsOf(`${parent?.slice(-60) ?? ''} ${caller}`).join('_');
}

/** Gives the rule whose provider is named at an assignment, if the value has the shape that it issues. */
export function providerLookup(rules: Rule[]): (text: string, assignment: Assignment) => Rule | undefined {
  let providers: Provider[] | undefined;
  return (text, { name, nameStart, value }) => {
    if (!ISSUED_VALUE.test(value) || !isRandom(value) || isHarmless(value)) return undefined;
    const words = wordsOf(name).join('_');
    providers ??= rules.flatMap(compile);
    const fitting = providers.filter((each) => each.value.test(value) && each.name.test(words));
    const named = fitting.find(({ provider }) => provider.test(words));
    if (named || fitting.length === 0) return named?.rule;
    const qualifier = qualifierOf(text, nameStart);
    return fitting.find(({ provider }) => provider.test(qualifier))?.rule;
  };
}
