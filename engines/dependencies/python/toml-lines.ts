const HEADER = /^\[{1,2}([^[\]=,]+)\]{1,2}\s*(?:#.*)?$/;
const KEY = /^(["']?)([\w.-]+)\1\s*=/;
const STRING = /"([^"]*)"|'([^']*)'/g;

/** Finds the line of a key, or of a string in the array under a key. The TOML parser keeps no positions. */
export function tomlLines(text: string): (table: string, key: string, item?: string) => number {
  const lines = new Map<string, number>();
  let [table, key] = ['', ''];
  for (const [index, raw] of text.split('\n').entries()) {
    const line = raw.trim();
    const header = HEADER.exec(line)?.[1];
    if (header !== undefined) [table, key] = [header.replace(/["'\s]/g, '').slice(0, 200), ''];
    else key = KEY.exec(line)?.[2]?.slice(0, 200) ?? key;
    const place = key === '' ? table : `${table}.${key}`;
    if (!lines.has(place)) lines.set(place, index + 1);
    for (const [, basic, literal] of line.matchAll(STRING))
      lines.set(`${place}\0${basic ?? literal}`, index + 1);
  }
  return (inTable, name, item) =>
    lines.get(`${inTable}.${name}\0${item}`) ?? lines.get(`${inTable}.${name}`) ?? 1;
}
