import { broken, type Source } from '../../core/formats/shape.js';
import { findFile, folderOf, inFolder, resolveFrom } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { incomplete } from '../incomplete.js';
import type { Declaration, Reader, Reading } from '../reader.js';
import { compareSemver } from '../semver.js';
import { type Directive, parseDirectives } from './directives.js';

const MODULE_PATH = /^[\w~][\w.~+/-]*$/;
const LOCAL_FOLDER = /^(?:\.\.?(?:[/\\]|$)|[/\\]|[a-z]:[/\\])/i;
const EXACT_VERSION = /^v\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$/;
const WORD_COUNTS = new Map([
  ['module', 1],
  ['go', 1],
  ['toolchain', 1],
  ['require', 2],
  ['exclude', 2],
]);
const OTHER_VERBS = new Set(['godebug', 'retract', 'tool', 'ignore']);
const FIRST_MINOR_WITH_WHOLE_GRAPH = 17;
const NO_MODULE = 'there is no module line';

function replacementOf({ words }: Directive): { old: string[]; target: string[] } {
  const arrow = words.indexOf('=>');
  return { old: words.slice(0, Math.max(0, arrow)), target: words.slice(arrow + 1) };
}

function isWellFormed(directive: Directive): boolean {
  const { verb, words } = directive;
  if (verb === 'replace') {
    const { old, target } = replacementOf(directive);
    const [path = ''] = target;
    if (old.length !== 1 && old.length !== 2) return false;
    return LOCAL_FOLDER.test(path) ? target.length === 1 : target.length === 2 && MODULE_PATH.test(path);
  }
  if (verb === 'require' && !MODULE_PATH.test(words[0] ?? '')) return false;
  return OTHER_VERBS.has(verb) || WORD_COUNTS.get(verb) === words.length;
}

/** Go builds with the highest version when a module is required twice. */
function highestRequirements(requirements: Directive[]): Directive[] {
  const highest = new Map<string, Directive>();
  for (const requirement of requirements) {
    const [name = '', version = ''] = requirement.words;
    const kept = highest.get(name)?.words[1];
    if (kept === undefined || compareSemver(version, kept) > 0) highest.set(name, requirement);
  }
  return [...highest.values()];
}

function declaration(name: string, version: string | undefined, line: number, direct: boolean): Declaration {
  const exact = version !== undefined && EXACT_VERSION.test(version) ? version : undefined;
  return { id: `${name}:${line}`, name, version: exact, line, direct, dev: false, requires: [] };
}

function requiredModules(unit: string, directives: Directive[]): Declaration[] {
  const withVerb = (wanted: string): Directive[] => directives.filter(({ verb }) => verb === wanted);
  const excluded = new Set(withVerb('exclude').map(({ words }) => words.join('@')));
  const replacements = new Map(withVerb('replace').map((each) => [replacementOf(each).old.join('@'), each]));

  return highestRequirements(withVerb('require')).flatMap(({ words, comment, line }) => {
    const [name = '', version] = words;
    const direct = !/^indirect(?:;|$)/.test(comment);
    const replacement = replacements.get(words.join('@')) ?? replacements.get(name);
    if (!replacement) {
      // In place of an excluded version Go takes a later one, which only the module's origin knows.
      return declaration(name, excluded.has(words.join('@')) ? undefined : version, line, direct);
    }
    const [target = '', targetVersion] = replacementOf(replacement).target;
    if (!LOCAL_FOLDER.test(target)) return declaration(target, targetVersion, replacement.line, direct);
    const isInRepository = resolveFrom(unit, target) !== undefined;
    return isInRepository ? [] : declaration(name, undefined, replacement.line, direct);
  });
}

/** `go 1.21` names a language version, which says nothing about the patch release that builds the module. */
function standardLibrary(directives: Directive[]): Declaration[] {
  const toolchain = directives.find(({ verb, words }) => verb === 'toolchain' && words[0] !== 'default');
  const stated = toolchain ?? directives.find(({ verb }) => verb === 'go');
  const release = /^(?:go)?(\d+\.\d+\.\d+)(?:$|[-+])/.exec(stated?.words[0] ?? '')?.[1];
  return stated && release ? [declaration('stdlib', `v${release}`, stated.line, true)] : [];
}

function listsWholeGraph(directives: Directive[]): boolean {
  const version = directives.find(({ verb }) => verb === 'go')?.words[0] ?? '';
  const [major = 0, minor = 0] = version.split('.').map((part) => Number.parseInt(part, 10));
  return major > 1 || minor >= FIRST_MINOR_WITH_WHOLE_GRAPH;
}

function read(unit: string, text: string, tree: Tree): Reading {
  const source: Source = { path: unit, text, advice: 'restore the file and run go mod tidy' };
  if (text.trim() === '') throw broken(source, 'the file is empty');
  const directives = parseDirectives(source);
  const invalid = directives.find((directive) => !isWellFormed(directive));
  if (invalid) throw broken(source, `line ${invalid.line} is cut short or is not a go.mod directive`);
  const modules = requiredModules(unit, directives);
  // A go.mod of comments alone is the usual way to keep a folder out of the module above it.
  const isMarker = directives.length === 0 && !findFile(tree, inFolder(folderOf(unit), 'go.sum'));
  const isNameless = !isMarker && !directives.some(({ verb }) => verb === 'module');
  if (isNameless && modules.length === 0) throw broken(source, NO_MODULE);
  const unread = incomplete(source, isNameless ? NO_MODULE : undefined);

  const declarations = [...modules, ...standardLibrary(directives)];
  if (modules.length === 0 || listsWholeGraph(directives)) return { declarations, unread };
  const reason = 'before Go 1.17, go.mod leaves out transitive modules; run go mod tidy -go=1.17 or later';
  return { declarations, unread, unlocked: { reason, lockfiles: [] } };
}

export const goMod: Reader = {
  id: 'go-mod',
  ecosystem: 'Go',
  units: (tree) => tree.list('**/go.mod').filter((path) => !/(?:^|\/)vendor\/[^/.]+\.[^/]+\//.test(path)),
  read,
};
