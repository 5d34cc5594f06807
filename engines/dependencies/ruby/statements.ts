/** One statement of Ruby, without its comment. Gemfiles are programs, and they are never run. */
export interface Statement {
  code: string;
  line: number;
}

/** Longer statements are not calls that anyone wrote by hand. */
const MAX_LENGTH = 2000;
const STRING_OR_MARK = /"[^"]*"|'[^']*'|[#;]/g;

function splitLine(line: string): string[] {
  const parts = [];
  let start = 0;
  for (const { 0: token, index } of line.matchAll(STRING_OR_MARK)) {
    if (token.length > 1) continue;
    parts.push(line.slice(start, index));
    if (token === '#') return parts;
    start = index + 1;
  }
  return [...parts, line.slice(start)];
}

export function statementsOf(text: string): Statement[] {
  const statements: Statement[] = [];
  let [inComment, continues] = [false, false];
  for (const [index, line] of text.split('\n').entries()) {
    if (line === '__END__') break;
    if (/^=(?:begin|end)\b/.test(line)) inComment = line.startsWith('=begin');
    if (inComment || line.startsWith('=')) continue;
    for (const part of splitLine(line.trim().slice(0, MAX_LENGTH))) {
      const code = part.trim();
      const last = statements.at(-1);
      if (code === '') continue;
      if (continues && last && last.code.length < MAX_LENGTH) last.code += ` ${code}`;
      else statements.push({ code, line: index + 1 });
      continues = /[,\\([]$/.test(code);
    }
  }
  return statements;
}

/** The literal strings that open a list of arguments: a gem's name, then its requirements. */
export function leadingStrings(args: string): string[] {
  const literals = args.matchAll(/[\s,([\\]*(?:"([^"#]*)"|'([^']*)'|%q<([^>]*)>)(?:\.freeze)?(?!:| ?=>)/gy);
  return [...literals].map(([, double, single, percent]) => double ?? single ?? percent ?? '');
}

export function pinnedVersion(requirements: string[]): string | undefined {
  const pins = requirements.map((requirement) => /^(?:= ?)?(\d[\w.-]*)$/.exec(requirement.trim())?.[1]);
  return pins.find((pin) => pin !== undefined);
}
