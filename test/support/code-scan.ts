import { judgeCode, sastAnalyzers } from '../../engines/sast/index.js';
import { analyzeFiles } from './tree.js';

export const EXAMPLE_PATHS = {
  javascript: 'app.tsx',
  typescript: 'app.tsx',
  python: 'app.py',
  go: 'app.go',
  java: 'App.java',
  csharp: 'App.cs',
  ruby: 'app.rb',
  rust: 'app.rs',
};

/** Analyzers that mask nothing, with our own rules unless `custom` ones are given. */
export function codeAnalyzers(settings = {}) {
  const custom = settings.custom ?? [];
  const mask = async (_path, text) => text;
  return sastAnalyzers({ defaults: custom.length === 0, custom, mask, maskDigest: '', ...settings });
}

export async function scanCode(files, settings) {
  const { facts, gaps } = await analyzeFiles(codeAnalyzers(settings), files);
  return { findings: judgeCode(facts), gaps };
}

/** The text of a rule file with one rule, given what it has beyond the keys that every rule needs. */
export function ruleText(language, body) {
  const head = { id: 'probe', languages: [language], severity: 'WARNING', message: 'Found it.' };
  return JSON.stringify({ rules: [{ ...head, ...(typeof body === 'string' ? { pattern: body } : body) }] });
}
