import type { CodeUse } from '../../core/code-use.js';

export type Uses = Pick<CodeUse, 'imports' | 'methods' | 'renames'>;

function joined(names: Set<string>): string {
  return [...names].sort().join(' ');
}

export function usesFrom(imports: Map<string, Set<string>>, methods: Set<string>): Uses {
  const entries = [...imports].map(([path, names]) => [path, joined(names)]);
  return { imports: Object.fromEntries(entries), methods: joined(methods) };
}

/** The offset after the quote that closes a literal whose content starts at `from`. */
export function endOfQuoted(text: string, from: number, quote: string, stopsAtLine: boolean): number {
  for (let at = from; at < text.length; at += 1) {
    const character = text[at];
    if (character === '\\') at += 1;
    else if (character === quote || (stopsAtLine && character === '\n')) return at + 1;
  }
  return text.length;
}

export function endOf(text: string, from: number, closer: string): number {
  const at = text.indexOf(closer, from);
  return at === -1 ? text.length : at + closer.length;
}
