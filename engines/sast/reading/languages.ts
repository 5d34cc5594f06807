import { type Language, LANGUAGES } from '../syntax/node.js';

/** As in Semgrep, a rule for JavaScript also runs on TypeScript. */
const ALIASES = new Map<string, Language[]>([
  ['javascript', ['javascript', 'typescript']],
  ['js', ['javascript', 'typescript']],
  ['ts', ['typescript']],
  ['py', ['python']],
  ['python2', ['python']],
  ['python3', ['python']],
  ['golang', ['go']],
  ['c#', ['csharp']],
]);

/** Empty for a language that we lack. */
export function languagesNamed(name: string): Language[] {
  const folded = name.toLowerCase();
  return ALIASES.get(folded) ?? LANGUAGES.filter((language) => language === folded);
}
