import { refuseConflicts, type Source } from '../../core/formats/shape.js';
import { parseRequirement, type Requirement } from './requirement.js';

export interface RequirementLine extends Requirement {
  line: number;
  /** What a compiler's `# via` comment names: packages, `-r file`, or `project (pyproject.toml)`. */
  via: string[];
}

export interface RequirementsFile {
  requirements: RequirementLine[];
  includes: { target: string; isConstraint: boolean; line: number }[];
  /** Lines that are neither a requirement nor an option. */
  unknown: number[];
  /** Set when the last line is continued, as it is when a list of hashes is cut. */
  cut: string | undefined;
}

interface LogicalLine {
  code: string;
  comment: string;
  line: number;
}

const INCLUDE = /^(?:-([rc])|--([rc])(?:equirement|onstraint)\b)[\s=]*(.+)/;
const EDITABLE = /^(?:-e|--editable\b)[\s=]*/;

function logicalLines(source: Source): { lines: LogicalLine[]; cut: string | undefined } {
  const lines: LogicalLine[] = [];
  let open: LogicalLine | undefined;
  for (const [index, raw] of source.text.trimEnd().split('\n').entries()) {
    const hash = raw.search(/(?:^|\s)#/);
    const code = (hash === -1 ? raw : raw.slice(0, hash)).trimEnd();
    const current = open ?? { code: '', comment: '', line: index + 1 };
    if (!open) lines.push(current);
    open = code.endsWith('\\') ? current : undefined;
    current.code += open ? code.slice(0, -1) : code;
    if (hash !== -1) current.comment = raw.slice(raw.indexOf('#', hash) + 1);
  }
  return { lines, cut: open && `the file ends inside the requirement at line ${open.line}` };
}

function unquoted(text: string): string {
  return text.trim().replace(/^["']|["']$/g, '');
}

function parseLine(code: string): ReturnType<typeof parseRequirement> {
  const [text = ''] = code.replace(EDITABLE, '').split(/\s--?[a-z]/i, 1);
  // `-e name` is a folder, since an editable install never comes from an index.
  if (EDITABLE.test(code) && !/[:@]/.test(text)) return 'own';
  return parseRequirement(/^["']/.test(text) ? unquoted(text) : text);
}

export function parseRequirementsFile(source: Source): RequirementsFile {
  refuseConflicts(source);
  const { lines, cut } = logicalLines(source);
  const file: RequirementsFile = { requirements: [], includes: [], unknown: [], cut };
  let last: RequirementLine | undefined;
  let inViaList = false;

  for (const { code: spaced, comment, line } of lines) {
    const code = spaced.trim();
    if (code !== '') [last, inViaList] = [undefined, false];
    const [, short, long, target] = INCLUDE.exec(code) ?? [];
    if (target !== undefined)
      file.includes.push({ target: unquoted(target), isConstraint: (short ?? long) === 'c', line });
    else if (EDITABLE.test(code) || !/^(?:$|--[a-z]|-[if])/.test(code)) {
      const requirement = parseLine(code);
      if (requirement === undefined) file.unknown.push(line);
      else if (requirement !== 'own') {
        last = { ...requirement, line, via: [] };
        file.requirements.push(last);
      }
    }

    const note = comment.trim();
    if (inViaList && /^\s{2}/.test(comment)) last?.via.push(note);
    else inViaList = note === 'via';
    if (last && note.startsWith('via '))
      last.via = note
        .slice('via '.length)
        .split(',')
        .map((each) => each.trim());
  }
  return file;
}
