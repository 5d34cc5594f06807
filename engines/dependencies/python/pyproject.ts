import { z } from 'zod';
import type { Source } from '../../core/formats/shape.js';
import { parseToml } from '../../core/formats/toml.js';
import type { Tree } from '../../core/tree.js';
import { mapOf } from '../locking/map-of.js';
import { readSource } from '../locking/neighbours.js';
import { namesDevelopment, type Request } from '../locking/requests.js';
import { dependencyTable, isLocalSource, tableRequests } from './dependency-table.js';
import {
  addFileReferences,
  addRequirement,
  isDevelopmentGroup,
  type Manifest,
  MANIFEST_ADVICE,
} from './manifest.js';
import { nameKey } from './requirement.js';
import { tomlLines } from './toml-lines.js';

function optionalTable<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  return z.unknown().default({}).pipe(z.object(shape));
}

// A group may also hold `{ include-group = … }`, which adds no package of its own.
const list = z.array(z.unknown()).default([]);
const name = z.string().default('');
const uvSource = z.looseObject({ workspace: z.unknown().optional() });
const poetry = optionalTable({
  name,
  dependencies: dependencyTable,
  'dev-dependencies': dependencyTable,
  group: mapOf(z.object({ dependencies: dependencyTable })),
});
const dynamic = z.object({ dependencies: z.object({ file: z.union([z.string(), z.array(z.string())]) }) });
const schema = z.object({
  project: optionalTable({ name, dependencies: list, 'optional-dependencies': mapOf(list) }),
  'dependency-groups': mapOf(list),
  tool: optionalTable({
    poetry,
    uv: optionalTable({ 'dev-dependencies': list, sources: mapOf(z.union([z.array(uvSource), uvSource])) }),
    pdm: optionalTable({ 'dev-dependencies': mapOf(list) }),
    setuptools: z.object({ dynamic }).optional().catch(undefined),
  }),
});

type Pyproject = z.infer<typeof schema>;
type LineOf = ReturnType<typeof tomlLines>;

function poetryRequests({ tool }: Pyproject, path: string, lineOf: LineOf): Request[] {
  const tables = [
    { key: 'dependencies', table: tool.poetry.dependencies, dev: false },
    { key: 'dev-dependencies', table: tool.poetry['dev-dependencies'], dev: true },
    ...[...tool.poetry.group].map(([group, { dependencies }]) => {
      return { key: `group.${group}.dependencies`, table: dependencies, dev: isDevelopmentGroup(group) };
    }),
  ];
  return tables.flatMap(({ key, table, dev }) =>
    tableRequests(table, { path, dev }, (dependency) => lineOf(`tool.poetry.${key}`, dependency)),
  );
}

/** The project, and the packages that it takes from its own folders. */
function ownNames({ project, tool }: Pyproject): Set<string> {
  const local = [...tool.uv.sources, ...tool.poetry.dependencies]
    .filter(([, sources]) => [sources].flat().some((source) => source.workspace || isLocalSource(source)))
    .map(([dependency]) => dependency);
  return new Set([project.name, tool.poetry.name, ...local].map(nameKey));
}

function parsePyproject(source: Source): Manifest {
  const pyproject = parseToml(source, schema);
  const { project, tool } = pyproject;
  const { path } = source;
  const lineOf = tomlLines(source.text);
  const manifest: Manifest = { requests: poetryRequests(pyproject, path, lineOf), unread: [] };

  function addLists(
    table: string,
    lists: Iterable<[string, unknown[]]>,
    isDev: (key: string) => boolean,
  ): void {
    for (const [key, items] of lists) {
      for (const item of items.filter((each) => typeof each === 'string')) {
        addRequirement(manifest, item.replace(/^-e /, ''), {
          path,
          line: lineOf(table, key, item),
          dev: isDev(key),
        });
      }
    }
  }
  addLists('project', [['dependencies', project.dependencies]], () => false);
  addLists('project.optional-dependencies', project['optional-dependencies'], namesDevelopment);
  addLists('dependency-groups', pyproject['dependency-groups'], isDevelopmentGroup);
  addLists('tool.uv', [['dev-dependencies', tool.uv['dev-dependencies']]], () => true);
  addLists('tool.pdm.dev-dependencies', tool.pdm['dev-dependencies'], () => true);
  addFileReferences(manifest, path, [tool.setuptools?.dynamic.dependencies.file ?? []].flat());

  const own = ownNames(pyproject);
  return { ...manifest, requests: manifest.requests.filter((request) => !own.has(nameKey(request.name))) };
}

export async function readPyproject(tree: Tree, path: string): Promise<Manifest | undefined> {
  const source = await readSource(tree, path, MANIFEST_ADVICE);
  return source && parsePyproject(source);
}
