import { endOf, endOfQuoted, type Uses, usesFrom } from './uses.js';

const MAX_USE_DEPTH = 32;
const OWN_ROOTS = new Set(['crate', 'self', 'super', 'std', 'core', 'alloc']);

function endOfComment(text: string, from: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = from;
  for (let depth = 1; depth > 0;) {
    const mark = marks.exec(text);
    if (!mark) return text.length;
    depth += mark[0] === '/*' ? 1 : -1;
  }
  return marks.lastIndex;
}

function endOfLiteral(text: string, from: number, opener: string): number {
  if (opener === '//') return endOf(text, from, '\n');
  if (opener === '/*') return endOfComment(text, from);
  if (opener === '"') return endOfQuoted(text, from, '"', false);
  return opener.startsWith("'") ? from : endOf(text, from, `"${opener.replace(/[^#]/g, '')}`);
}

/** Words, `::` and single marks, without comments and literals. */
function tokensOf(text: string): string[] {
  const pattern = /(\/\/|\/\*|"|[bc]?r#{0,255}"|'\\?.')|\w+|::|[.{}(,;*<]/g;
  const tokens: string[] = [];
  for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
    if (found[1] === undefined) tokens.push(found[0]);
    else pattern.lastIndex = endOfLiteral(text, pattern.lastIndex, found[1]);
  }
  return tokens;
}

function isWord(token: string | undefined): token is string {
  return token !== undefined && /^[A-Za-z_]/.test(token);
}

/** Reads the tree of a `use` or `extern crate` into `paths` and `aliases`, and gives the position of its end. */
function readUse(tokens: string[], from: number, paths: string[][], aliases: Map<string, string[]>): number {
  const prefixes: string[][] = [];
  let path: string[] = [];
  let alias: string | undefined;
  let isOpen = false;
  for (let at = from; at < tokens.length; at += 1) {
    const token = tokens[at] ?? '';
    if (token === '{') prefixes.push(path);
    else if (token === 'as') alias = tokens[(at += 1)];
    else if (isWord(token) || token === '*') {
      if (token !== 'self' || path.length === 0) path = [...path.slice(0, MAX_USE_DEPTH), token];
      isOpen = true;
    } else if (token !== '::') {
      if (isOpen) paths.push(path);
      if (isOpen) aliases.set(alias ?? path.at(-1) ?? '', path);
      if (token === '}') prefixes.pop();
      else if (token !== ',') return at;
      [path, alias, isOpen] = [prefixes.at(-1) ?? [], undefined, false];
    }
  }
  return tokens.length;
}

/** Reads paths and method calls with no grammar, since it runs on every Rust file. Macros are read as code. */
export function rustUses(text: string): Uses {
  const tokens = tokensOf(text);
  const paths: string[][] = [];
  const aliases = new Map<string, string[]>();
  const methods = new Set<string>();
  for (let at = 0; at < tokens.length; at += 1) {
    const [token, next] = [tokens[at], tokens[at + 1]];
    if (token === 'use') at = readUse(tokens, at + 1, paths, aliases);
    else if (token === 'extern' && next === 'crate') at = readUse(tokens, at + 2, paths, aliases);
    else if (token === '.' && isWord(next) && /^(\(|::)$/.test(tokens[at + 2] ?? '')) {
      methods.add(next);
      at += 1;
    } else if (isWord(token) && next === '::') {
      const path = [token];
      for (; tokens[at + 1] === '::' && isWord(tokens[at + 2]); at += 2) path.push(tokens[at + 2] ?? '');
      paths.push(path);
      // An associated function, whose type may have come in through `*` or be spelled with arguments.
      if (path.length > 1 && /^[A-Z]/.test(path.at(-2) ?? '') && tokens[at + 1] === '(')
        methods.add(path.at(-1) ?? '');
    }
  }

  const imports = new Map<string, Set<string>>();
  const note = ([root = '', ...names]: string[]): void => {
    if (OWN_ROOTS.has(root) || !/^[a-z_]/.test(root)) return;
    const used = imports.get(root) ?? new Set();
    for (const name of names) used.add(name);
    imports.set(root, used);
  };
  for (const [head = '', ...rest] of paths) note([...(aliases.get(head) ?? [head]), ...rest]);
  // An imported item may have the name of a crate, as in `use anyhow::anyhow`.
  for (const path of aliases.values()) note(path);
  return usesFrom(imports, methods);
}

/** Dependencies that code knows under another name: `json = { package = "serde_json" }`. */
export function cargoRenames(text: string): Uses | undefined {
  const renames: [string, string][] = [];
  let table = '';
  for (const line of text.includes('package') ? text.split('\n') : []) {
    if (line.startsWith('[')) table = /dependencies\.([\w-]+)\]/.exec(line)?.[1] ?? '';
    const crate = /\bpackage\s*=\s*["']([\w-]+)["']/.exec(line)?.[1];
    const key = /^\s*([\w-]+)/.exec(line)?.[1];
    const local = key === 'package' ? table : key;
    if (crate && local) renames.push([local.replaceAll('-', '_'), crate]);
  }
  return renames.length > 0 ? { imports: {}, methods: '', renames: Object.fromEntries(renames) } : undefined;
}
