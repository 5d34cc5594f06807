/** An inline `scanfarm:ignore <rule> <reason>` comment. Its reason is not kept, since it may hold anything. */
export interface Ignore {
  /** Rule ids, advisory ids or package names, in lower case. */
  rules: string[];
  /** The lines that it covers. */
  from: number;
  to: number;
}

export const IGNORE_MARK = 'scanfarm:ignore';

const MAX_COMMENT = 1000;
/** A comment on a line of its own reaches past this many further comment lines, down to the code. */
const MAX_REACH = 10;
const DIRECTIVE = /^[ \t]+([\w@][\w.:/@-]*(?:, ?[\w@][\w.:/@-]*)*)(.*)/;
const COMMENT_START = /^\s*(?:\{\{-? ?|\{)?(?:#|\/\/|\/\*|\*|--|;|<!--|<%[#-]|@\*|'|%|::|rem\s)/i;
const ONLY_COMMENT_MARKS = /^(?:[\s#/*;'%<!{@:-]|rem\s)*$/i;

function rulesNamedAt(line: string, at: number): string[] {
  const after = line.slice(at + IGNORE_MARK.length, at + MAX_COMMENT);
  const [, names = '', reason = ''] = DIRECTIVE.exec(after) ?? [];
  if (!/[\p{L}\p{N}]/u.test(reason)) return [];
  return names.split(',').map((name) => name.trim().replace(/:$/, '').toLowerCase());
}

/**
 * A comment after code covers its own line. One on a line of its own also covers the next line of code.
 * One that gives no reason covers nothing.
 */
export function findIgnores(text: string): Ignore[] {
  if (!text.includes(IGNORE_MARK)) return [];
  const lines = text.split('\n');
  return lines.flatMap((line, index) => {
    const at = line.indexOf(IGNORE_MARK);
    const rules = at === -1 ? [] : rulesNamedAt(line, at);
    if (rules.length === 0) return [];
    const standsAlone = at < MAX_COMMENT && ONLY_COMMENT_MARKS.test(line.slice(0, at));
    if (!standsAlone) return [{ rules, from: index + 1, to: index + 1 }];
    const below = lines.slice(index + 1, index + 1 + MAX_REACH);
    const code = below.findIndex((each) => !COMMENT_START.test(each.slice(0, MAX_COMMENT)));
    return [{ rules, from: index + 1, to: index + 2 + (code === -1 ? 0 : code) }];
  });
}

export function rulesIgnoredOn(ignores: Ignore[], line: number): string[] {
  return ignores.filter(({ from, to }) => from <= line && line <= to).flatMap(({ rules }) => rules);
}

/** The rules, in lower case, that comments switch off on one line of a text with `\n` line ends. */
export function ignoredRulesAt(text: string, line: number): string[] {
  return rulesIgnoredOn(findIgnores(text), line);
}
