import { settle, withOtherFiles } from './doubts.js';
import type { Argument, Run, Value } from './state.js';
import { rulesOf } from './taint.js';
import { appendText, fixesHost, TAINTED_TEXT, UNKNOWN_TEXT } from './text.js';
import { altered, cleaned, constant, derived, isTainted } from './value.js';

const MAX_CONSTANT = 2000;
const PLACEHOLDER =
  /\{\{|\}\}|%%|%(?:\((\w+)\)|[<{](\w+)[>}]|(\d+)\$|\[(\d+)\])?[-+# \d.]*([a-zA-Z]?)|\{(\w*)(?:[:!,][^{}]*)?\}/g;
const NUMERIC_VERBS = 'dfeEgi';

function textOf(run: Run, value: Value, isNeeded: boolean): string {
  const known = isNeeded && value.pending ? withOtherFiles(run, () => settle(run, value)) : value;
  if (known.text !== undefined) return known.text;
  if (isTainted(value)) return TAINTED_TEXT;
  return typeof known.constant === 'number' ? String(known.constant) : UNKNOWN_TEXT;
}

/** Strings joined end to end. For rules about addresses, what follows a settled host is harmless. */
export function concatenate(run: Run, parts: readonly Value[]): Value {
  const { safeAfterHost, assignmentsOnly } = run.set;
  const isAddress = parts.some((part) => (rulesOf(part.taints) & safeAfterHost) !== 0n);
  let text = '';
  const kept = parts.map((part) => {
    const isHarmless = isAddress && isTainted(part) && fixesHost(text);
    text = appendText(text, textOf(run, part, isAddress && !text.endsWith(TAINTED_TEXT)));
    return isHarmless ? cleaned(part, safeAfterHost) : part;
  });
  const result = derived(kept, assignmentsOnly);
  if (!isTainted(result) && parts.every((part) => typeof part.constant === 'string')) {
    const whole = parts.map((part) => part.constant).join('');
    if (whole.length <= MAX_CONSTANT) return constant(whole);
  }
  return altered(result, { text, isLiteral: parts.every((part) => part.isLiteral) });
}

/** `printf`, `format` and their kin, in any of the languages' notations. */
export function format(
  run: Run,
  template: Value,
  args: readonly (Pick<Argument, 'value' | 'keyword'> & Partial<Argument>)[],
): Value {
  const pattern = template.isLiteral ? template.text : undefined;
  const values = args.map(({ value }) => value);
  if (pattern === undefined || !values.some(isTainted))
    return altered(derived([template, ...values]), { text: pattern?.split(/[%{]/)[0]?.concat(UNKNOWN_TEXT) });
  const parts: Value[] = [];
  const unused = new Set(values);
  let [end, next] = [0, 0];
  for (const hit of pattern.matchAll(PLACEHOLDER)) {
    const [whole, keyed, angled, dollar, bracketed, verb = '', braced] = hit;
    if (whole === '{{' || whole === '}}' || whole === '%%' || /^%[\d ]*[n]?$|^%\d[A-F]/.test(whole)) continue;
    const label = keyed ?? angled ?? braced ?? '';
    const ordinal = dollar ?? bracketed;
    let value = args.find(({ keyword, node }) => label !== '' && (keyword ?? node?.text) === label)?.value;
    if (ordinal !== undefined) value = values[Number(ordinal) - 1];
    else if (/^\d+$/.test(label)) value = values[Number(label)];
    else if (label === '') value = values[next++];
    parts.push(constant(pattern.slice(end, hit.index)));
    end = hit.index + whole.length;
    // What cannot be placed is taken to stand here.
    const placed = value ? [value] : [...unused];
    for (const each of placed) unused.delete(each);
    const isNumeric = value && verb !== '' && NUMERIC_VERBS.includes(verb);
    parts.push(derived(placed, isNumeric ? run.set.safeNumbers : 0n));
    if (value?.text !== undefined && !isNumeric) parts[parts.length - 1] = value;
  }
  return concatenate(run, [...parts, constant(pattern.slice(end)), ...unused]);
}
