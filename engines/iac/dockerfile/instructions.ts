import { broken, type Source } from '../../core/formats/shape.js';

/** One instruction, with its continuation lines joined. */
export interface Instruction {
  keyword: string;
  line: number;
  /** Leading flags such as `--from=build`, by name. */
  flags: Map<string, string>;
  /** What follows the flags. It keeps a `\` and a line break for each line of the file, so offsets give lines. */
  body: string;
  heredocs: { text: string; line: number }[];
}

const HEREDOC = /(?<![<\w])<<-?(["']?)([A-Za-z_][\w.-]*)\1/g;
const FLAG = /(?:\s|\\\n)*--([\w-]+)(?:=((?:[^\s\\]|\\(?!\n))*))?/y;

function escapeCharacterOf(lines: string[]): string {
  for (const line of lines) {
    const [, name, value] = /^\s*#\s*(\w+)\s*=\s*(\S+)\s*$/.exec(line.slice(0, 500)) ?? [];
    if (name === undefined) break;
    if (name.toLowerCase() === 'escape' && value === '`') return value;
  }
  return '\\';
}

function instructionOf(text: string, line: number): Instruction {
  const keyword = /^\s*(\w*)/.exec(text)?.[1] ?? '';
  const flags = new Map<string, string>();
  let end = text.indexOf(keyword) + keyword.length;
  FLAG.lastIndex = end;
  for (let flag = FLAG.exec(text); flag; flag = FLAG.exec(text)) {
    flags.set(flag[1]?.toLowerCase() ?? '', flag[2] ?? '');
    end = FLAG.lastIndex;
  }
  const breaks = '\\\n'.repeat(text.slice(0, end).split('\n').length - 1);
  return { keyword: keyword.toUpperCase(), line, flags, body: `${breaks}${text.slice(end)}`, heredocs: [] };
}

/**
 * Splits a Dockerfile in one pass. dockerfile-ast is not used: its time grows faster than its input, and it
 * does not say on which line of an instruction a command stands.
 */
export function parseInstructions(source: Source): Instruction[] {
  const lines = source.text.split('\n');
  const escape = escapeCharacterOf(lines);
  const isBlank = (line: string): boolean => /^\s*(?:#|$)/.test(line);
  const instructions: Instruction[] = [];
  for (let index = 0; index < lines.length; index += 1) {
    if (isBlank(lines[index] ?? '')) continue;
    const first = index;
    const parts: string[] = [];
    for (; index < lines.length; index += 1) {
      const line = (lines[index] ?? '').trimEnd();
      const goesOn = isBlank(line) || line.endsWith(escape);
      const content = isBlank(line) ? '' : line.slice(0, goesOn ? -1 : undefined);
      parts.push(escape === '`' ? content.replaceAll('\\', '/') : content);
      if (!goesOn) break;
    }
    const instruction = instructionOf(parts.join('\\\n'), first + 1);
    const unquoted = instruction.body.replace(/(?<!<<-?)(?:"[^"]*"|'[^']*')|(<<-?["']\w+["'])/g, '$1');
    const markers = /^(?:RUN|COPY|ADD)$/.test(instruction.keyword) ? unquoted.matchAll(HEREDOC) : [];
    for (const [, , delimiter] of markers) {
      const start = index + 1;
      for (index = start; index < lines.length && lines[index]?.trim() !== delimiter;) index += 1;
      if (index >= lines.length) throw broken(source, `the heredoc at line ${first + 1} never ends`);
      instruction.heredocs.push({ text: lines.slice(start, index).join('\n'), line: start + 1 });
    }
    instructions.push(instruction);
  }
  return instructions;
}

/** The words of the JSON form of an instruction. */
export function execForm({ body }: Instruction): string[] | undefined {
  const text = body.replaceAll('\\\n', '').trim();
  if (!text.startsWith('[')) return undefined;
  try {
    const words: unknown = JSON.parse(text);
    return Array.isArray(words) && words.every((word) => typeof word === 'string') ? words : undefined;
  } catch {
    return undefined;
  }
}

/** The words of an instruction without their quotes, each with its line. */
export function wordsOf(instruction: Instruction): { text: string; line: number }[] {
  const words = execForm(instruction)?.map((text) => ({ text, line: instruction.line }));
  if (words) return words;
  const found: { text: string; line: number }[] = [];
  let { line } = instruction;
  let isJoined = false;
  for (const [token] of instruction.body.matchAll(/"[^"]*"|'[^']*'|\\[^]|\s+|[^\s"'\\]+|["']/g)) {
    const last = found.at(-1);
    const text = token
      .replaceAll('\\\n', '')
      .replace(/^(["'])([^]*)\1$/, '$2')
      .replace(/^\\/, '');
    if (/^\s/.test(token)) isJoined = false;
    else if (isJoined && last) last.text += text;
    else if (token !== '\\\n') {
      found.push({ text, line });
      isJoined = true;
    }
    line += token.split('\n').length - 1;
  }
  return found;
}
