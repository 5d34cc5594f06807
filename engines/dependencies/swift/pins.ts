import { z } from 'zod';
import { jsonLines, parseJson } from '../../core/formats/json.js';
import { broken, type Source } from '../../core/formats/shape.js';
import { folderOf } from '../../core/paths.js';
import { remembered } from '../related-file.js';
import { isLocal, packageName, releaseVersion } from './location.js';

const NEWEST_VERSION = 3;
const DEPTH = 5;

const pinSchema = z.object({
  identity: z.string().optional(),
  location: z.string().optional(),
  repositoryURL: z.string().optional(),
  state: z.object({ version: z.string().nullish() }).optional(),
});
const pinsSchema = z.object({ pins: z.array(pinSchema) });
const firstSchema = z.object({ object: pinsSchema });
const versionSchema = z.object({ version: z.number().optional(), object: z.unknown().optional() });

export interface Pin {
  /** Undefined when the location is not a repository URL. */
  name: string | undefined;
  version: string | undefined;
  line: number;
}

export const parsePins = remembered((path, text): Pin[] => {
  const source: Source = { path, text, advice: 'regenerate it with swift package resolve' };
  const header = parseJson(source, versionSchema);
  const version = header.version ?? (header.object === undefined ? NEWEST_VERSION : 1);
  if (version > NEWEST_VERSION) {
    throw broken(
      { ...source, advice: 'update scanfarm' },
      `Package.resolved version ${version} is not known`,
    );
  }
  const { pins } = version === 1 ? parseJson(source, firstSchema).object : parseJson(source, pinsSchema);
  const prefix = version === 1 ? ['object', 'pins'] : ['pins'];
  const lineAt = jsonLines(text, DEPTH);
  return pins.flatMap((pin, index) => {
    // A package from a registry has an identity and no location.
    const location = pin.location || pin.repositoryURL || pin.identity || '';
    if (isLocal(location)) return [];
    return {
      name: packageName(location),
      version: releaseVersion(pin.state?.version),
      line: lineAt(...prefix, index),
    };
  });
});

/** The folder that holds the package, or the Xcode project or workspace, that a resolved file belongs to. */
export function projectFolderOf(resolved: string): string {
  const bundle = /\.(?:xcodeproj|xcworkspace)\//i.exec(resolved);
  return folderOf(resolved.slice(0, bundle?.index));
}
