import { stringify } from 'csv-stringify/sync';

export type Cell = string | number | boolean | Date | undefined;

// A spreadsheet that splits at semicolons or tabs ignores our quotes, so a cell may start after any of those.
const FORMULA_START = /(^|[;\t\r\n])(?=[ "\u00a0]{0,64}[=+\-@＝＋－＠])/g;

function asText(text: string): string {
  return text.trimStart().replace(FORMULA_START, "$1'");
}

/** RFC 4180 lines in which no text can be taken for a formula. */
export function csvLines(rows: Cell[][]): string {
  const cast = { string: asText, boolean: String, date: (date: Date) => date.toISOString() };
  return stringify(rows, { cast, record_delimiter: 'windows', quoted_match: /[\r\n;\t]|^#/ });
}
