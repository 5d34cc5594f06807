import { broken, refuseConflicts, type Source } from '../../core/formats/shape.js';
import { foldersAbove } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { artifactName } from '../maven/coordinates.js';
import { requested } from '../declaration.js';
import { incomplete } from '../incomplete.js';
import { readRelated } from '../related-file.js';
import type { Declaration, Reader, Reading, Unread } from '../reader.js';
import { listLockfiles, type LockfilePlace, placeOf } from './locking.js';
import { buildScriptIn, requestsOf, type ResolvedRequest } from './project.js';
import { isBuildClasspath, isTestName } from './script.js';

const ENTRY = /^([^:=]+):([^:=]+):([\w.+~-]+)(?:=(.+))?$/;
const NO_ENDING = 'the closing empty= line is missing, so the file is cut short';

interface Entry {
  name: string;
  version: string;
  configurations: string[];
  line: number;
}

function parseEntries(
  source: Source,
  { legacyConfiguration }: LockfilePlace,
): { entries: Entry[]; unread: Unread } {
  refuseConflicts(source);
  if (source.text.trim() === '') throw broken(source, 'the file is empty');
  const lines = source.text.split('\n').map((line) => line.trim());
  const entries = lines.flatMap((text, index) => {
    if (text === '' || text.startsWith('#') || text.startsWith('empty=')) return [];
    const [, group, artifact, version, configurations = legacyConfiguration] = ENTRY.exec(text) ?? [];
    const name = artifactName(group, artifact);
    if (name === undefined || version === undefined || configurations === undefined) {
      throw broken(source, `line ${index + 1} is cut short or is not a locked dependency`);
    }
    return { name, version, configurations: configurations.split(','), line: index + 1 };
  });
  // Gradle opens the file with a comment and always ends it with `empty=`. Other tools write neither.
  const isFromGradle = legacyConfiguration === undefined && source.text.trimStart().startsWith('#');
  const isCut = isFromGradle && !lines.some((line) => line.startsWith('empty='));
  if (isCut && entries.length === 0) throw broken(source, NO_ENDING);
  return { entries, unread: incomplete(source, isCut ? NO_ENDING : undefined) };
}

/** What the project's script declares, and what the scripts above it declare for their subprojects. */
async function projectRequests({ project, forBuild }: LockfilePlace, tree: Tree): Promise<ResolvedRequest[]> {
  const requests: ResolvedRequest[][] = [];
  for (const folder of foldersAbove(`${project}/`)) {
    const script = buildScriptIn(folder, tree);
    // A broken script is reported by its own unit.
    const declared = script === undefined ? [] : await requestsOf(script, tree);
    requests.push(declared.filter(({ blocks }) => folder === project || blocks[0] !== 'dependencies'));
  }
  return requests.flat().filter((request) => isBuildClasspath(request) === forBuild);
}

/** Locking is by configuration, so only an unconditional compile dependency is sure to belong in the file. */
async function missingFromLock(
  { project }: LockfilePlace,
  entries: Entry[],
  requests: ResolvedRequest[],
  tree: Tree,
): Promise<Declaration[]> {
  if (!entries.some(({ configurations }) => configurations.includes('compileClasspath'))) return [];
  const path = buildScriptIn(project, tree);
  const isRewritten = await readRelated(tree, path, (_path, text) =>
    /substitute|replacedBy|useTarget/.test(text),
  );
  const locked = new Set(entries.map(({ name }) => name));
  return requests.flatMap(({ wanted, configuration, blocks, line }) => {
    const isCertain = /^(?:api|implementation)$/.test(configuration) && blocks.join() === 'dependencies';
    if (isRewritten || !isCertain || wanted.kind !== 'module' || locked.has(wanted.name)) return [];
    return requested({ name: wanted.name, version: undefined, path, line, dev: false });
  });
}

async function read(unit: string, text: string, tree: Tree): Promise<Reading> {
  const place = placeOf(unit);
  const advice = 'regenerate it with gradle dependencies --write-locks';
  const { entries, unread } = parseEntries({ path: unit, text, advice }, place);
  const requests = await projectRequests(place, tree);
  const direct = new Set(requests.flatMap(({ wanted }) => (wanted.kind === 'module' ? wanted.name : [])));
  const declarations = entries.map(({ name, version, configurations, line }): Declaration => {
    const dev = configurations.every(isTestName);
    return { id: String(line), name, version, line, direct: direct.has(name), dev, requires: [] };
  });
  return {
    declarations: [...declarations, ...(await missingFromLock(place, entries, requests, tree))],
    unread,
  };
}

export const gradleLockfile: Reader = {
  id: 'gradle-lockfile',
  ecosystem: 'Maven',
  units: (tree) => listLockfiles(tree).map(({ path }) => path),
  read,
};
