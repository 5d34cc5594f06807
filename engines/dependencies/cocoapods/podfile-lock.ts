import { z } from 'zod';
import { broken, conform, type Source } from '../../core/formats/shape.js';
import { parseYaml } from '../../core/formats/yaml.js';
import { findFile, folderOf, inFolder } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { requested } from '../declaration.js';
import { incomplete } from '../incomplete.js';
import { readRelated } from '../related-file.js';
import type { Declaration, Reader, Reading, Unread } from '../reader.js';
import { isOwnPath, POD_NAME, POD_VERSION, rootOf } from './pod.js';
import { parsePodfile, type PodLine } from './pod-lines.js';

const NO_ENDING = 'the closing COCOAPODS line is missing, so the file is cut short';

const endingSchema = z.object({ COCOAPODS: z.string().min(1) });
const lockSchema = z.object({
  PODS: z.array(z.union([z.string(), z.record(z.string(), z.array(z.string()))])).default([]),
  DEPENDENCIES: z.array(z.string()).default([]),
  'EXTERNAL SOURCES': z.record(z.string(), z.record(z.string(), z.unknown()).catch({})).default({}),
});

interface LockedPod {
  name: string;
  version: string | undefined;
  line: number;
  own: boolean;
  requires: string[];
}

/** `Name (detail)`, where the detail is a version, a requirement or an origin. */
function splitEntry(entry: string): { name: string; detail: string } {
  const bracket = entry.indexOf(' (');
  return bracket === -1
    ? { name: entry, detail: '' }
    : { name: entry.slice(0, bracket), detail: entry.slice(bracket + 2, -1) };
}

function parseLock(source: Source): { pods: LockedPod[]; asked: string[]; unread: Unread } {
  const [document] = parseYaml(source, 2);
  const isEnded = endingSchema.safeParse(document?.data).success;
  if (!document || !(isEnded || lockSchema.safeParse(document.data).success)) throw broken(source, NO_ENDING);
  const lock = conform(source, lockSchema, document.data);
  const origins = new Map(Object.entries(lock['EXTERNAL SOURCES']));
  const pods = lock.PODS.flatMap((item, index) => {
    const line = document.lineOf('PODS', index);
    return Object.entries<string[]>(typeof item === 'string' ? { [item]: [] } : item).map(
      ([entry, needs]) => {
        const { name, detail } = splitEntry(entry);
        if (!POD_NAME.test(name)) throw broken(source, `line ${line} does not name a pod`);
        if (!isEnded && !entry.endsWith(')')) throw broken(source, NO_ENDING);
        const origin = origins.get(rootOf(name));
        const path = origin?.[':path'] ?? origin?.[':local'];
        const version = POD_VERSION.test(detail) ? detail : undefined;
        const own = typeof path === 'string' && isOwnPath(path);
        return { name, version, line, own, requires: needs.map((each) => splitEntry(each).name) };
      },
    );
  });
  if (!isEnded && pods.length === 0) throw broken(source, NO_ENDING);
  const asked = lock.DEPENDENCIES.map((each) => splitEntry(each).name);
  return { pods, asked, unread: incomplete(source, isEnded ? undefined : NO_ENDING) };
}

function developmentOnly(written: PodLine[]): Set<string> {
  const shipped = new Set(written.filter(({ dev }) => !dev).map(({ name }) => name));
  return new Set(written.map(({ name }) => name).filter((name) => !shipped.has(name)));
}

async function read(unit: string, text: string, tree: Tree): Promise<Reading> {
  const { pods, asked, unread } = parseLock({ path: unit, text, advice: 'regenerate it with pod install' });
  const path = findFile(tree, inFolder(folderOf(unit), 'Podfile'));
  const written = (await readRelated(tree, path, parsePodfile, unread))?.pods ?? [];
  const devNames = developmentOnly(written);

  const direct = new Map(asked.map((name) => [name, devNames.has(name)]));
  for (const pod of pods.filter(({ own }) => own)) {
    for (const name of pod.requires) direct.set(name, devNames.has(pod.name) && (direct.get(name) ?? true));
  }
  const declarations = pods
    .filter(({ own }) => !own)
    .map(({ name, version, line, requires }): Declaration => {
      return { id: name, name, version, line, direct: direct.has(name), dev: direct.get(name), requires };
    });

  const locked = new Set(pods.map(({ name }) => rootOf(name)));
  const missing = written
    .filter(({ name, own, certain }) => certain && !own && !locked.has(rootOf(name)))
    .map((pod) => requested({ ...pod, path, version: undefined }));
  return { declarations: [...declarations, ...missing], unread };
}

export const podfileLock: Reader = {
  id: 'podfile-lock',
  ecosystem: 'CocoaPods',
  units: (tree) => tree.list('**/Podfile.lock'),
  read,
};
