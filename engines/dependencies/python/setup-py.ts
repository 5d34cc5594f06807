import { refuseConflicts, type Source } from '../../core/formats/shape.js';
import { lineFinder } from '../../core/text.js';
import { addRequirement, type Manifest } from './manifest.js';
import { isRequirementsFile } from './requirements-set.js';

interface Token {
  /** A string's content, or the code itself. */
  text: string;
  isString: boolean;
  offset: number;
}

const CLOSING = new Map([
  ['[', ']'],
  ['(', ')'],
]);

function endOfString(text: string, start: number, quote: string): number {
  let at = start;
  while (at < text.length && !text.startsWith(quote, at)) at += text[at] === '\\' ? 2 : 1;
  return at;
}

function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  const next = /#.*|"""|'''|\w+|[=!<>+]=|\S/g;
  for (let match = next.exec(text); match; match = next.exec(text)) {
    const [code] = match;
    if (/^["']/.test(code)) {
      const end = endOfString(text, next.lastIndex, code);
      tokens.push({ text: text.slice(next.lastIndex, end), isString: true, offset: match.index });
      next.lastIndex = end + code.length;
    } else if (!code.startsWith('#')) tokens.push({ text: code, isString: false, offset: match.index });
  }
  return tokens;
}

/** The strings of the list that opens at `start`, if it holds nothing else and nothing is added to it. */
function literalList(tokens: Token[], start: number): Token[] | undefined {
  const closing = CLOSING.get(tokens[start]?.text ?? '');
  if (closing === undefined) return undefined;
  const strings: Token[] = [];
  let follows: Token | undefined;
  for (let at = start + 1; at < tokens.length; at += 1) {
    const token = tokens[at];
    if (token?.isString) {
      // Python joins strings that stand side by side.
      if (follows) follows.text += token.text;
      else {
        follows = { ...token };
        strings.push(follows);
      }
    } else if (token?.text === ',') follows = undefined;
    else return token?.text === closing && tokens[at + 1]?.text !== '+' ? strings : undefined;
  }
  return undefined;
}

/** Where a value follows `name =` or `"name":`. */
function valuesOf(tokens: Token[], name: string): number[] {
  return tokens.flatMap(({ text, isString }, at) => {
    return text === name && tokens[at + 1]?.text === (isString ? ':' : '=') ? [at + 2] : [];
  });
}

function isChanged(tokens: Token[], name: string): boolean {
  return tokens.some(({ text }, at) => text === name && /^(?:\+=|\.)$/.test(tokens[at + 1]?.text ?? ''));
}

/** Reads `install_requires` where it is a literal list, or a variable that holds one. The file is never run. */
export function parseSetupPy(source: Source): Manifest {
  refuseConflicts(source);
  const manifest: Manifest = { requests: [], unread: [] };
  const tokens = tokenize(source.text);
  const lineAt = lineFinder(source.text);
  const stated = valuesOf(tokens, 'install_requires');
  const variable = stated.map((at) => tokens[at]?.text ?? '').findLast((text) => /^\w+$/.test(text));
  const values = new Set([...stated, ...(variable === undefined ? [] : valuesOf(tokens, variable))]);
  const lists = [...values]
    .filter((at) => tokens[at]?.text !== variable || !/^[,)}]$/.test(tokens[at + 1]?.text ?? ''))
    .map((at) => literalList(tokens, at));

  for (const { text, offset } of lists.flatMap((list) => list ?? [])) {
    addRequirement(manifest, text, { path: source.path, line: lineAt(offset), dev: false });
  }
  const isLiteral =
    lists.length > 0 && !lists.includes(undefined) && !isChanged(tokens, variable ?? 'install_requires');
  const readsRequirements = tokens.some(({ text, isString }) => isString && isRequirementsFile(text));
  if (stated.length > 0 && !isLiteral && !readsRequirements) {
    const reason =
      'install_requires is computed by code, which is never run; write it as a list, or read it from requirements.txt';
    manifest.unread.push({ reason });
  }
  return manifest;
}
