import { ruleText, scanCode } from './code-scan.js';

/** For each language, the file that holds a body of statements, and how to write it. */
export const PROGRAMS = {
  javascript: ['main.js', (top, body) => `${top}\nasync function main() {\n${body}\n}\n`],
  typescript: ['main.ts', (top, body) => `${top}\nasync function main() {\n${body}\n}\n`],
  python: ['main.py', (top, body) => `${top}\ndef main():\n${body.replace(/^/gm, '    ')}\n`],
  go: ['main.go', (top, body) => `package main\n${top}\nfunc main() {\n${body}\n}\n`],
  java: ['Main.java', (top, body) => `class Main {\n${top}\nvoid main() {\n${body}\n}\n}\n`],
  csharp: ['Main.cs', (top, body) => `class Main {\n${top}\nasync Task Run() {\n${body}\n}\n}\n`],
  ruby: ['main.rb', (top, body) => `${top}\ndef main\n${body}\nend\n`],
  rust: ['main.rs', (top, body) => `${top}\nfn main() {\n${body}\n}\n`],
};

const argumentOf = (pattern) => ({ patterns: [{ pattern }, { 'focus-metavariable': '$X' }] });

/** From `source()` to the argument of `sink` or `safe`; to that of `sinkUrl` or `safeUrl` as an address. */
export function probeRules(language) {
  const shared = {
    mode: 'taint',
    options: { taint_assume_safe_numbers: true, taint_assume_safe_booleans: true },
    'pattern-sources': [{ pattern: 'source()' }],
    'pattern-sanitizers': [{ pattern: 'clean(...)' }, { ...argumentOf('vouch($X)'), 'by-side-effect': true }],
  };
  const address = {
    id: 'address',
    metadata: { 'safe-after-fixed-host': true },
    'pattern-sinks': [argumentOf('sinkUrl($X)'), argumentOf('safeUrl($X)')],
  };
  return [
    ruleText(language, { ...shared, 'pattern-sinks': [argumentOf('sink($X)'), argumentOf('safe($X)')] }),
    ruleText(language, { ...shared, ...address }),
  ];
}

/** Puts each call of a sink on a line of its own, where a finding can tell it from the others. */
function onOwnLines(text) {
  return text.replace(/\b(?:sink|safe)(?:Url)?\(/g, '$&\n');
}

/** Every `sink(…)` that is not reported and every other line that is. Both are empty when all is well. */
export async function mistakesIn(files, settings) {
  const spread = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, onOwnLines(text)]));
  const { findings, gaps } = await scanCode(spread, settings);
  const reported = new Set(findings.map(({ location }) => `${location.path}:${location.line}`));
  const mistakes = gaps.map((gap) => JSON.stringify(gap));
  for (const [path, text] of Object.entries(spread)) {
    const lines = text.split('\n');
    for (const [at, line] of lines.entries()) {
      const isWanted = /\bsink(?:Url)?\($/.test(lines[at - 1] ?? '');
      if (isWanted === reported.has(`${path}:${at + 1}`)) continue;
      mistakes.push(`${isWanted ? 'missed' : 'false'} in ${path}: ` + lines[at - 1]?.slice(-40) + line);
    }
  }
  return mistakes;
}

/** A case is a body of statements; or declarations, `-- body`, the body, and `-- path` before each other file. */
export function filesOf(language, text) {
  const [first, ...sections] = text.split(/^-- (.+)\n/m);
  const files = {};
  for (let at = 0; at < sections.length; at += 2) files[sections[at]] = sections[at + 1];
  const { body, ...others } = files;
  const [path, write] = PROGRAMS[language];
  return { [path]: body === undefined ? write('', first) : write(first, body), ...others };
}
