import { packageName } from '../syntax/go-packages.js';
import { endOf, endOfQuoted, type Uses, usesFrom } from './uses.js';

/** Imports come before the first of these. */
const DECLARATION = /\b(?:func|var|const|type)\b/;
const WORD = /\w/;

/** The text without comments. Past the imports, strings go too. */
function split(text: string): { head: string; body: string } {
  const openers = /\/\/|\/\*|["'`]/g;
  const [head, body]: [string[], string[]] = [[], []];
  let isInHead = true;
  for (let at = 0; at < text.length;) {
    openers.lastIndex = at;
    const found = openers.exec(text);
    const [opener = ''] = found ?? [];
    const start = found?.index ?? text.length;
    const code = text.slice(at, start);
    isInHead &&= !DECLARATION.test(code);
    (isInHead ? head : body).push(code);
    if (opener === '//') at = Math.max(endOf(text, start, '\n') - 1, start + 2);
    else if (opener === '/*') at = endOf(text, start + 2, '*/');
    else {
      at = opener === '`' ? endOf(text, start + 1, '`') : endOfQuoted(text, start + 1, opener, true);
      if (isInHead) head.push(text.slice(start, at));
      else body.push('""');
    }
  }
  return { head: head.join(' '), body: body.join(' ') };
}

function wordBefore(text: string, end: number): string {
  let start = end;
  while (start > 0 && end - start < 100 && WORD.test(text[start - 1] ?? '')) start -= 1;
  return text[start - 1] === '.' ? '' : text.slice(start, end);
}

/** Reads imports and selectors with no grammar, since it runs on every Go file. */
export function goUses(text: string): Uses {
  const { head, body } = split(text);
  const imports = new Map<string, Set<string>>();
  const byLocalName = new Map<string, Set<string>>();
  const guessed: Set<string>[] = [];
  for (const [, alias = 'import', path = ''] of head.matchAll(
    /(?:(\b\w{1,100}|\.)[ \t]{0,9})?["`]([^"`\s]{1,500})["`]/g,
  )) {
    const names = imports.get(path) ?? new Set(alias === '.' ? ['*'] : []);
    imports.set(path, names);
    if (alias === 'import') {
      guessed.push(names);
      const lastSegment = path.slice(path.lastIndexOf('/') + 1);
      for (const local of [packageName(path), lastSegment])
        if (!byLocalName.has(local)) byLocalName.set(local, names);
    } else byLocalName.set(alias, names);
  }

  const methods = new Set<string>();
  for (const { 1: name = '', 2: call, index } of body.matchAll(/\.\s{0,200}([A-Z]\w*)(\()?/g)) {
    const names = byLocalName.get(wordBefore(body, index));
    if (names) names.add(name);
    else if (call) methods.add(name);
  }
  // Go refuses an unused import, so such a package has a name that its path does not tell.
  for (const names of guessed) if (names.size === 0) names.add('*');
  return usesFrom(imports, methods);
}
