import path from 'node:path';
import { expect, test } from 'vitest';
import { compareOnExamples, runSemgrep, writeFiles } from '../../../bench/semgrep-agreement.js';
import { indexPaths } from '../../../engines/core/path-index.js';
import { readRuleSources } from '../../../engines/core/shipped/rule-sources.js';
import { sastAnalyzers } from '../../../engines/sast/index.js';
import { distinctLines, PATTERN_CASES } from '../../support/pattern-cases.js';
import { scratchFolder } from '../../support/scratch.js';
import { describeWith } from '../../support/servers.js';

/** Our data flow goes further than Semgrep's, so taint rules need only mostly agree. */
const MIN_TAINT_AGREEMENT = 0.95;

describeWith(['semgrep'], 'Semgrep', () => {
  test('reports the lines that the pattern cases expect', () => {
    const folder = scratchFolder();
    const rules = PATTERN_CASES.map(({ rule, path }) => ({ ...rule, paths: { include: [path] } }));
    const files = Object.fromEntries(PATTERN_CASES.map(({ path, code }) => [path, code]));
    writeFiles(folder, { ...files, 'rules.json': JSON.stringify({ rules }) });
    const { findings } = runSemgrep(path.join(folder, 'rules.json'), folder);
    const linesOf = ({ id }) =>
      distinctLines(findings.filter(({ rule }) => rule === id).map(({ line }) => line));
    expect(PATTERN_CASES.map(({ title, rule }) => [title, linesOf(rule)])).toEqual(
      PATTERN_CASES.map(({ title, lines }) => [title, lines]),
    );
  });

  test("agrees with us on the default rules' examples", { timeout: 300_000 }, async () => {
    const { search, taint } = await compareOnExamples(scratchFolder(), {
      indexPaths,
      readRuleSources,
      sastAnalyzers,
    });
    expect(search.onlySemgrep).toEqual([]);
    // We also follow a function through `promisify`.
    expect(search.onlyOurs.filter((key) => !key.startsWith('js-dynamic-command '))).toEqual([]);
    expect(search.both).toBeGreaterThan(200);
    const seen = taint.both + taint.onlyOurs.length + taint.onlySemgrep.length;
    expect(taint.both / seen, JSON.stringify(taint)).toBeGreaterThan(MIN_TAINT_AGREEMENT);
  });
});
