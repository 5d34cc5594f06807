import { broken, refuseConflicts, type Source } from '../../core/formats/shape.js';

/** One statement of go.mod. Each line of a block is a directive with the block's verb. */
export interface Directive {
  verb: string;
  words: string[];
  comment: string;
  line: number;
}

const TOKEN = /\/\/.*|"[^"]*"?|`[^`]*`?|=>|[()]|(?:(?!\/\/|=>)[^\s()"`]){1,2000}/gs;

function splitLine(text: string): { words: string[]; comment: string } {
  const tokens: string[] = text.match(TOKEN) ?? [];
  const comment = tokens.at(-1)?.startsWith('//') ? tokens.pop() : undefined;
  const words = tokens.map((token) => token.replace(/^(["`])(.*)\1$/s, '$2'));
  return { words, comment: comment?.slice(2).trim() ?? '' };
}

export function parseDirectives(source: Source): Directive[] {
  refuseConflicts(source);
  const directives: Directive[] = [];
  let block: { verb: string; line: number } | undefined;
  for (const [index, text] of source.text.split('\n').entries()) {
    const line = index + 1;
    const { words, comment } = splitLine(text);
    const [first, ...rest] = words;
    if (first === undefined) continue;
    if (block && first === ')') block = undefined;
    else if (block) directives.push({ verb: block.verb, words, comment, line });
    else if (rest.join('') === '(') block = { verb: first, line };
    else if (rest.join('') !== '()') directives.push({ verb: first, words: rest, comment, line });
  }
  if (block) throw broken(source, `the file ends inside the block that starts at line ${block.line}`);
  return directives;
}
