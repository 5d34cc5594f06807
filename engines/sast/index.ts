import { createHash } from 'node:crypto';
import type { Analyzer } from '../core/analyzer.js';
import type { Observation, SecretMask } from '../core/observation.js';
import { isInstalledCopy } from '../core/paths.js';
import { engineDigest } from '../core/shipped/digest.js';
import type { RuleCheck } from './check.js';
import type { Rule } from './rule.js';
import { languageOf } from './syntax/languages.js';
import { type Language, LANGUAGES } from './syntax/node.js';

export type { RuleCheck } from './check.js';
export { judgeCode } from './findings/merge.js';
export { MAX_SOURCE_BYTES } from './limits.js';

export interface SastSettings {
  /** Whether our own rules run. */
  defaults: boolean;
  /** Texts in Semgrep's YAML or JSON that have passed `checkRules`. A rule replaces one of ours with its id. */
  custom: string[];
  /** Ids of our own rules that do not run. */
  disabled?: string[];
  mask: SecretMask;
  /** Changes with what `mask` hides. */
  maskDigest: string;
}

type Analyze = Analyzer<Observation>['analyze'];

const EXTENSIONS: Record<Language, string> = {
  javascript: '{js,jsx,mjs,cjs}',
  typescript: '{ts,tsx,mts,cts}',
  python: '{py,pyw}',
  go: 'go',
  java: 'java',
  csharp: 'cs',
  ruby: '{rb,rake,ru}',
  rust: 'rs',
};
const TYPE_DECLARATIONS = /\.d\.[cm]?ts$/i;

/** One analyzer for each language, whose units are files. Rules and grammars load when a file needs them. */
export function sastAnalyzers(settings: SastSettings): Analyzer<Observation>[] {
  const disabled = new Set(settings.disabled);
  let custom: Promise<Rule[]> | undefined;
  let digest: string | undefined;

  async function prepare(language: Language): Promise<Analyze> {
    const [{ customRules, defaultRules }, { fileAnalyzer }] = await Promise.all([
      import('./rule-set.js'),
      import('./analyze.js'),
    ]);
    const theirs = (await (custom ??= customRules(settings.custom))).filter(({ languages }) =>
      languages.includes(language),
    );
    const ours = settings.defaults || theirs.length > 0 ? await defaultRules(language) : [];
    const replaced = new Set((await custom).map(({ id }) => id));
    const kept = ours.filter(({ id }) => settings.defaults && !disabled.has(id) && !replaced.has(id));
    return fileAnalyzer([...kept, ...theirs], [...ours, ...theirs], settings.mask);
  }

  function digestSettings(): string {
    const parts = [
      engineDigest('sast'),
      settings.maskDigest,
      settings.defaults,
      settings.custom,
      [...disabled].sort(),
    ];
    return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 24);
  }

  return LANGUAGES.map((language) => {
    let prepared: Promise<Analyze> | undefined;
    return {
      id: `sast-${language}`,
      engine: 'sast',
      get digest() {
        return (digest ??= digestSettings());
      },
      units: (tree) =>
        tree
          .list(`**/*.${EXTENSIONS[language]}`)
          .filter(
            (path) =>
              languageOf(path) === language && !isInstalledCopy(path) && !TYPE_DECLARATIONS.test(path),
          ),
      analyze: async (unit, tree) => (await (prepared ??= prepare(language)))(unit, tree),
    };
  });
}

/** Says which of a user's rules can be run, and what stands in the way of the others. */
export async function checkRules(source: string | object): Promise<RuleCheck> {
  return (await import('./check.js')).checkRules(source);
}
