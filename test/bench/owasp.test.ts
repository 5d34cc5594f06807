import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { scoreOwasp } from '../../bench/owasp.js';

function checkoutWith(name, text) {
  const folder = mkdtempSync(join(tmpdir(), 'scorecard-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), text);
  return folder;
}

it('averages over categories, and counts only the right weakness above INFO', () => {
  const rows = [
    '# name',
    'A,sql,true,89',
    'B,sql,true,89',
    'C,sql,false,89',
    'D,xss,true,79',
    'E,xss,false,79',
  ];
  const { score, categories } = scoreOwasp(checkoutWith('expectedresults-1.csv', rows.join('\r\n')), [
    { path: 'src/A.java', cwe: ['CWE-89: SQL injection'], severity: 'HIGH' },
    { path: 'src/B.java', cwe: ['CWE-89'], severity: 'INFO' },
    { path: 'src/C.java', cwe: ['CWE-79'], severity: 'HIGH' },
    { path: 'src/D.java', cwe: 'CWE-79', severity: 'LOW' },
    { path: 'src/E.java', cwe: 79, severity: 'LOW' },
  ]);
  expect(score).toBe(25);
  expect(categories).toMatchObject([
    { category: 'sql', score: 50, missed: ['B'], mistaken: [] },
    { category: 'xss', score: 0, missed: [], mistaken: ['E'] },
  ]);
});

it('refuses a folder that is not the benchmark', () => {
  expect(() => scoreOwasp(checkoutWith('README', ''), [])).toThrow('expectedresults');
});
