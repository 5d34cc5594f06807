import { findFile, nameOf, resolveFrom } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { readSource } from '../locking/neighbours.js';
import { incomplete } from '../incomplete.js';
import type { Unread } from '../reader.js';
import { orUnread } from '../related-file.js';
import { nameKey } from './requirement.js';
import { parseRequirementsFile, type RequirementLine, type RequirementsFile } from './requirements-syntax.js';

export interface Listed extends RequirementLine {
  path: string;
}

const REQUIREMENTS_NAME = /(?:^|[-_.])requirements|requirements\.\w+$/i;
const OTHER_NAME = /^(?:readme|license|changelog|manifest)\b|constraints?\b/i;
const LINES_SHOWN = 5;

export function isRequirementsFile(path: string): boolean {
  const name = nameOf(path);
  if (OTHER_NAME.test(name) || !/\.(?:txt|in|lock|pip)$/i.test(name)) return false;
  return REQUIREMENTS_NAME.test(name) || (/(?:^|\/)requirements\//i.test(path) && !/\.lock$/i.test(name));
}

export function requirementsFiles(tree: Tree): string[] {
  return tree.list('**/*.{txt,in,lock,pip}').filter(isRequirementsFile);
}

async function readFile(tree: Tree, path: string, unread: Unread): Promise<RequirementsFile | undefined> {
  const source = await readSource(tree, path, 'correct or recompile the file');
  if (!source) return undefined;
  const file = parseRequirementsFile(source);
  unread.push(...incomplete(source, file.cut).map((part) => ({ ...part, path })));
  if (file.unknown.length > 0) {
    const lines = file.unknown.slice(0, LINES_SHOWN).join(', ');
    unread.push({
      path,
      reason: `no package can be told from line ${lines}; write name==version, or name @ URL`,
    });
  }
  return file;
}

/** Gives each requirement without a version the one that another line or a constraint pins. */
function applyPins(listed: Listed[], constraints: Listed[]): Listed[] {
  const pinnedBy = (lines: Listed[]): Map<string, Listed> =>
    new Map(lines.filter(({ version }) => version !== undefined).map((each) => [nameKey(each.name), each]));
  const [pins, constrained] = [pinnedBy(listed), pinnedBy(constraints)];
  return listed.map((each) => {
    const pin = pins.get(nameKey(each.name)) ?? constrained.get(nameKey(each.name));
    if (each.version !== undefined || !pin) return each;
    return { ...each, version: pin.version, path: pin.path, line: pin.line };
  });
}

/** Everything that `pip install -r` would take from a file, its includes and its constraints. */
export async function readRequirementsSet(tree: Tree, first: string, unread: Unread): Promise<Listed[]> {
  const [listed, constraints]: [Listed[], Listed[]] = [[], []];
  const queue = new Map([[`false ${first}`, { path: first, isConstraint: false }]]);
  for (const { path, isConstraint } of queue.values()) {
    const read = (): ReturnType<typeof readFile> => readFile(tree, path, unread);
    const file = await (path === first ? read() : orUnread(unread, read));
    for (const requirement of file?.requirements ?? [])
      (isConstraint ? constraints : listed).push({ ...requirement, path });
    for (const include of file?.includes ?? []) {
      const wanted = resolveFrom(path, include.target);
      const found = wanted ? findFile(tree, wanted) : undefined;
      if (found !== undefined) {
        const next = { path: found, isConstraint: isConstraint || include.isConstraint };
        queue.set(`${next.isConstraint} ${found}`, next);
      } else if (!isConstraint && !include.isConstraint) {
        // A missing constraint hides no package: what it would pin stays a gap of its own.
        unread.push({
          path,
          reason: `line ${include.line} includes a file that is not in the repository; commit it`,
        });
      }
    }
  }
  return applyPins(listed, constraints);
}
