// Scores a scanner's findings on a checkout of the OWASP Benchmark for Java, as its own scorecard does.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

/** Weaknesses that are a narrower or a wider name for the one that a category is filed under. */
const ALSO_COUNTS = { 22: [23, 35, 36, 73], 78: [77], 79: [80], 89: [564], 327: [326], 330: [338] };

function expectedResults(checkout) {
  const name = readdirSync(checkout).find((each) => /^expectedresults-.*\.csv$/.test(each));
  if (!name)
    throw new Error(
      `${checkout} has no expectedresults-*.csv; name a checkout of the OWASP Benchmark for Java`,
    );
  const lines = readFileSync(join(checkout, name), 'utf8').split(/\r?\n/);
  return lines
    .filter((line) => line.trim() !== '' && !line.startsWith('#'))
    .map((line) => line.split(',').map((field) => field.trim()))
    .map(([test, category, isReal, cwe]) => ({
      test,
      category,
      isReal: isReal === 'true',
      cwe: Number(cwe),
    }));
}

function share(part, whole) {
  return whole === 0 ? 0 : (100 * part) / whole;
}

function scoreCategory(category, cases) {
  const [real, harmless] = [true, false].map((isReal) => cases.filter((each) => each.isReal === isReal));
  const missed = real.filter((each) => !each.isReported).map((each) => each.test);
  const mistaken = harmless.filter((each) => each.isReported).map((each) => each.test);
  const truePositiveRate = share(real.length - missed.length, real.length);
  const falsePositiveRate = share(mistaken.length, harmless.length);
  const score = truePositiveRate - falsePositiveRate;
  return { category, cases: cases.length, truePositiveRate, falsePositiveRate, score, missed, mistaken };
}

/**
 * A finding is `{ path, cwe, severity }`, where `cwe` is one or several of `89`, `CWE-89` and `CWE-89: title`.
 * INFO is left out. Rates are percentages, and `score` is the mean of their difference over the categories.
 */
export function scoreOwasp(checkout, findings) {
  const reported = new Set();
  for (const { path, cwe, severity } of findings) {
    if (severity === 'INFO') continue;
    for (const each of [cwe ?? []].flat())
      reported.add(`${basename(path, '.java')} ${/\d+/.exec(each)?.[0]}`);
  }
  const cases = expectedResults(checkout).map((each) => ({
    ...each,
    isReported: [each.cwe, ...(ALSO_COUNTS[each.cwe] ?? [])].some((cwe) =>
      reported.has(`${each.test} ${cwe}`),
    ),
  }));
  const names = [...new Set(cases.map((each) => each.category))].sort((a, b) => a.localeCompare(b));
  const categories = names.map((name) =>
    scoreCategory(
      name,
      cases.filter((each) => each.category === name),
    ),
  );
  return { score: categories.reduce((sum, each) => sum + each.score, 0) / categories.length, categories };
}
