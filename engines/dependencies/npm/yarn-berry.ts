import { z } from 'zod';
import { broken, conform, type Source } from '../../core/formats/shape.js';
import { parseYaml } from '../../core/formats/yaml.js';
import { mapOf } from '../locking/map-of.js';
import { isLocal, splitName } from './specifier.js';
import type { YarnBlock, YarnLockfile } from './yarn-block.js';

const NEWEST_FORMAT = 10;

const header = z.object({ __metadata: z.object({ version: z.string() }) });
const schema = mapOf(
  z.object({
    version: z.string().optional(),
    resolution: z.string().optional(),
    linkType: z.string().optional(),
    dependencies: mapOf(z.string()),
  }),
);

/** A patched package is listed beside its original, and whichever of the two is asked for brings in both. */
function mergePatches(blocks: YarnBlock[]): YarnBlock[] {
  const merged = new Map<string, YarnBlock>();
  for (const block of blocks) {
    const isPatch = block.descriptors.some((descriptor) => descriptor.includes('@patch:'));
    const release = `${block.name}@${block.version}`;
    const original = merged.get(release);
    if (!original || !isPatch) merged.set(original ? `${release} ${merged.size}` : release, block);
    else {
      for (const descriptor of block.descriptors) original.descriptors.push(descriptor);
      for (const [alias, specifier] of block.dependencies) original.dependencies.set(alias, specifier);
    }
  }
  return [...merged.values()];
}

/** Reads the YAML format of Yarn 2 and later. */
export function parseBerry(source: Source): YarnLockfile {
  const [document] = parseYaml(source, 1);
  const format = Number(conform(source, header, document?.data).__metadata.version);
  if (!(format <= NEWEST_FORMAT)) throw broken(source, `its format is newer than version ${NEWEST_FORMAT}`);
  const entries = conform(source, schema, document?.data);
  entries.delete('__metadata');
  if (entries.size === 0) throw broken(source, 'the file ends after its header');

  const blocks = [...entries].map(([key, { version, resolution, dependencies }]) => {
    const line = document?.lineOf(key) ?? 1;
    if (resolution === undefined) throw broken(source, `the entry at line ${line} is cut short`);
    const [name, reference] = splitName(resolution);
    const [location = ''] = reference.split(/#|::/, 1);
    const folder = /^workspace:(.*)/.exec(location)?.[1]?.replace(/^\.$/, '');
    const descriptors = key.split(',').map((descriptor) => descriptor.trim());
    return { descriptors, name, version, line, own: isLocal(location), folder, dependencies };
  });
  // Yarn writes the link type last, so where it is written at all it marks an entry's end.
  const linkTypes = [...entries.values()].map(({ linkType }) => linkType);
  const marksEnds = linkTypes.some((linkType) => linkType !== undefined);
  const unended = marksEnds
    ? blocks.find((_, index) => !/^(?:hard|soft)$/i.test(linkTypes[index] ?? ''))
    : undefined;
  return { blocks: mergePatches(blocks), cut: unended && `the entry at line ${unended.line} is cut short` };
}
