import { z } from 'zod';
import { mapOf } from '../locking/map-of.js';
import type { Request } from '../locking/requests.js';
import { isLocalFolder, parseRequirement, pinIn } from './requirement.js';

const detailed = z.looseObject({ version: z.string().optional(), path: z.string().optional() });
const constraint = z.union([
  z.string().transform((version): z.infer<typeof detailed> => ({ version })),
  detailed,
]);

/** A table of `name = constraint`, as Poetry and Pipenv write it. Poetry also takes a list of constraints. */
export const dependencyTable = mapOf(z.union([z.array(constraint), constraint.transform((one) => [one])]));

const CONDITIONS = [
  'markers',
  'python',
  'platform',
  'sys_platform',
  'platform_system',
  'os_name',
  'python_version',
];

function versionOf(
  name: string,
  { version = '', path, url, file }: z.infer<typeof detailed>,
): string | undefined {
  const location = path ?? url ?? file;
  if (typeof location === 'string') {
    const requirement = parseRequirement(`${name} @ ${location}`);
    return typeof requirement === 'object' ? requirement.version : undefined;
  }
  return pinIn(/^\d/.test(version) ? `==${version}` : version.replace(/^=(?!=)/, '==')) ?? undefined;
}

export function isLocalSource({ path, file }: Record<string, unknown>): boolean {
  if (typeof path === 'string') return isLocalFolder(`./${path}`);
  return typeof file === 'string' && isLocalFolder(file);
}

export function tableRequests(
  table: z.infer<typeof dependencyTable>,
  where: Pick<Request, 'path' | 'dev'>,
  lineOf: (name: string) => number,
): Request[] {
  return [...table].flatMap(([name, constraints]) =>
    constraints
      .filter((each) => name.toLowerCase() !== 'python' && !isLocalSource(each))
      .map((each) => {
        const conditional = CONDITIONS.some((key) => key in each);
        return { ...where, name, version: versionOf(name, each), line: lineOf(name), conditional };
      }),
  );
}
