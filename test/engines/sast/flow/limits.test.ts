import { describe, expect, it } from 'vitest';
import { scanCode } from '../../../support/code-scan.js';
import { probeRules } from '../../../support/flows.js';

const lines = (count, write) => Array.from({ length: count }, (_, at) => write(at)).join('\n');

async function outcomeOf(code) {
  const { findings, gaps } = await scanCode({ 'a.js': code }, { custom: probeRules('javascript') });
  return { findings: findings.length, gaps: gaps.map((gap) => gap.code) };
}

describe('data flow through awkward code', () => {
  it.each([
    [
      'calls that double at each level',
      `${lines(25, (at) => `function f${at}(v) { return f${at + 1}(v) + f${at + 1}(v); }`)}
      function f25(v) { return v; } sink(f0(source()));`,
    ],
    [
      'loops within loops',
      `let a = 'x'; ${'while (flip()) { '.repeat(30)} sink(a); a = source(); ${'}'.repeat(30)}`,
    ],
    [
      'an object that holds itself',
      'let a = { v: source() }; while (flip()) { a = { a, b: [a] }; a.self = a; } sink(a.a.a.a.a.a.a.v);',
    ],
    [
      'a wide object that is copied into itself',
      `let a = source(); ${lines(12, () => `a = { ${lines(40, (at) => `k${at}: a,`)} };`)} sink(a);`,
    ],
    ['a large table', `const t = { ${lines(3000, (at) => `k${at}: 'x',`)} last: source() }; sink(t.last);`],
    ['a long concatenation', `sink(source()\n${lines(150, () => "+ 'x'")});`],
    [
      'a thousand branches',
      `let a = 'x'; ${lines(1000, (at) => `let v${at} = f(); if (flip()) a = v${at} + source();`)} sink(a);`,
    ],
  ])('ends on %s', async (_name, code) => {
    expect(await outcomeOf(code)).toEqual({ findings: 1, gaps: [] });
  });

  it.each([
    ['small', '', 6],
    ['large', `/* ${'words\n'.repeat(6000)} */`, 3],
  ])('follows a chain of %s files as far as the horizon', async (_size, padding, reached) => {
    const link = (at) =>
      `import * as next from './f${at + 1}';\nexport function go(v) { sink(v); next.go(v); }\n${padding}`;
    const files = Object.fromEntries([1, 2, 3, 4, 5, 6].map((at) => [`f${at}.js`, link(at)]));
    files['a.js'] = "import { go } from './f1'; go(source());";
    const { findings } = await scanCode(files, { custom: probeRules('javascript') });
    expect(findings.length).toEqual(reached);
  });

  it('reports taint that goes deeper than it follows, and keeps what it found', async () => {
    const chain = lines(60, (at) => `function f${at}(v) { f${at + 1}(v); }`);
    expect(await outcomeOf(`sink(source()); f0(source());\n${chain}`)).toEqual({
      findings: 1,
      gaps: ['sast_too_complex'],
    });
  });
});
