import { z } from 'zod';
import { jsonLines, parseJson } from '../../core/formats/json.js';
import type { Source } from '../../core/formats/shape.js';
import { mapOf } from '../locking/map-of.js';
import type { Request } from '../locking/requests.js';
import { exactVersion, withoutAlias } from './specifier.js';

export interface NpmRequest extends Request {
  /** The name that it is installed under, and the specifier as written. */
  alias: string;
  specifier: string;
}

export interface Manifest {
  name: string | undefined;
  requests: NpmRequest[];
  workspaces: string[];
  /** Words of its overrides: the packages whose range may have been set aside. */
  overridden: string[];
}

export const MANIFEST_ADVICE = 'correct the file';

const specifiers = mapOf(z.string());
const patterns = z.array(z.string());
const schema = z.object({
  name: z.string().optional().catch(undefined),
  dependencies: specifiers,
  optionalDependencies: specifiers,
  devDependencies: specifiers,
  peerDependencies: specifiers,
  workspaces: z
    .union([patterns, z.object({ packages: patterns }).transform(({ packages }) => packages)])
    .catch([]),
  overrides: z.unknown().optional(),
  resolutions: z.unknown().optional(),
  pnpm: z.object({ overrides: z.unknown() }).optional().catch(undefined),
});

const SECTIONS = ['optionalDependencies', 'dependencies', 'devDependencies', 'peerDependencies'] as const;

export function namesIn(overrides: unknown): string[] {
  return JSON.stringify([overrides]).match(/(?:@[\w.-]+\/)?[\w.-]+/g) ?? [];
}

export function parseManifest(source: Source): Manifest {
  const manifest = parseJson(source, schema);
  const lineOf = jsonLines(source.text, 2);
  const requests = new Map<string, NpmRequest>();
  for (const section of SECTIONS) {
    for (const [alias, specifier] of manifest[section]) {
      // A key of slashes is the customary comment.
      if (requests.has(alias) || alias.startsWith('//')) continue;
      const [name, range] = withoutAlias(alias, specifier);
      requests.set(alias, {
        name,
        alias,
        specifier,
        version: exactVersion(range),
        dev: section === 'devDependencies',
        conditional: section === 'peerDependencies',
        path: source.path,
        line: lineOf(section, alias),
      });
    }
  }
  return {
    name: manifest.name,
    requests: [...requests.values()],
    workspaces: manifest.workspaces,
    overridden: namesIn([manifest.overrides, manifest.resolutions, manifest.pnpm?.overrides]),
  };
}
