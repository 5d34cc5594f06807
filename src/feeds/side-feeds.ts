import { z } from 'zod';
import { parseCycles } from '../../engines/eol/cycles.js';
import { messageOf } from '../platform/errors.js';
import { badFeed, feedJson, feedShape, feedText } from './feed-text.js';
import type { Entry } from './keyed-file.js';

const kevCatalog = z.object({ vulnerabilities: z.array(z.object({ cveID: z.string() })).min(1) });

function entry(id: string, value: unknown): Entry<unknown> {
  return { id, modified: 0, keys: [id], value };
}

export function kevEntries(name: string, bytes: Uint8Array): Entry<unknown>[] {
  const { vulnerabilities } = feedShape(name, kevCatalog, feedJson(name, bytes));
  return vulnerabilities.map(({ cveID }) => entry(cveID.trim().toUpperCase(), true));
}

/** FIRST's daily file. A spreadsheet may have reordered the columns or changed the separator. */
export function* epssEntries(name: string, bytes: Uint8Array): Iterable<Entry<unknown>> {
  const lines = feedText(name, bytes).replaceAll('"', '').split('\n');
  const headerAt = lines.findIndex((line) => /\bcve\b/i.test(line) && /\bpercentile\b/i.test(line));
  const separator = /[,;\t|]/.exec(lines[headerAt] ?? '')?.[0] ?? ',';
  const cellsOf = (line: string = ''): string[] =>
    line.split(separator).map((cell) => cell.trim().toUpperCase());
  const header = cellsOf(lines[headerAt]);
  const columns = ['CVE', 'EPSS', 'PERCENTILE'].map((column) => header.indexOf(column));
  if (columns.includes(-1)) throw badFeed(name, 'no line names the columns cve, epss and percentile');
  if (!lines.some((line) => /CVE-/i.test(line))) throw badFeed(name, 'it has no scores');

  for (let at = headerAt + 1; at < lines.length; at += 1) {
    const cells = cellsOf(lines[at]);
    if (cells.every((cell) => cell === '') || cells[0]?.startsWith('#')) continue;
    const [cve = '', ...numbers] = columns.map((column) => cells[column] ?? '');
    const [score = NaN, percentile = NaN] = numbers.map((text) => Number(text.replace(',', '.') || NaN));
    const isRow = /^CVE-\d+-\d+$/.test(cve) && [score, percentile].every((share) => share >= 0 && share <= 1);
    if (!isRow || cells.slice(header.length).some(Boolean)) {
      throw badFeed(name, `line ${at + 1} is not a CVE with two numbers from 0 to 1`);
    }
    yield entry(cve, { score, percentile });
  }
}

export function eolEntry(name: string, product: string, bytes: Uint8Array): Entry<unknown> {
  const data = feedJson(name, bytes);
  try {
    return entry(product, parseCycles(data));
  } catch (error) {
    throw badFeed(name, messageOf(error));
  }
}
