import { loadRules } from '../core/shipped/rules.js';
import { linearRegexCompiler, trustedRegex } from './reading/regex.js';
import { ruleReader } from './reading/rules.js';
import type { Rule } from './rule.js';
import type { Language } from './syntax/node.js';

const defaults = new Map<string, Promise<Rule[]>>();

async function readDefaults(folder: string): Promise<Rule[]> {
  const read = ruleReader(true, trustedRegex);
  return (await loadRules<unknown>(`sast/rules/${folder}`)).map(read);
}

export async function defaultRules(language: Language): Promise<Rule[]> {
  const folder = language === 'typescript' ? 'javascript' : language;
  const rules = defaults.get(folder) ?? readDefaults(folder);
  defaults.set(folder, rules);
  return (await rules).filter(({ languages }) => languages.includes(language));
}

/** The texts have passed `checkRules`; one that would not makes this throw. */
export async function customRules(texts: string[]): Promise<Rule[]> {
  if (texts.length === 0) return [];
  const { rulesOfDocument } = await import('./reading/document.js');
  const read = ruleReader(false, await linearRegexCompiler());
  return texts.flatMap(rulesOfDocument).map(read);
}
