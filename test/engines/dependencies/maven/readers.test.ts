import { expect, test } from 'vitest';
import { mavenReaders } from '../../../../engines/dependencies/maven/readers.js';
import { memoryTree, readPackages } from '../../../support/tree.js';
import { testCases, testRefusals, testSturdiness } from '../../../support/reader-cases.js';

function gav(coordinates: string): string {
  const values = coordinates.split(':');
  const tags = ['groupId', 'artifactId', 'version', 'scope', 'type'];
  return tags.map((tag, at) => (values[at] ? `<${tag}>${values[at]}</${tag}>` : '')).join('');
}
const pom = (coordinates: string, ...parts: string[]): string =>
  `<project>\n${gav(coordinates)}\n${parts.join('\n')}\n</project>`;
const needs = (...all: string[]): string =>
  `<dependencies>${all.map((each) => `<dependency>${gav(each)}</dependency>`).join('\n')}</dependencies>`;
const manages = (...all: string[]): string => `<dependencyManagement>${needs(...all)}</dependencyManagement>`;
const parent = (coordinates: string, more = ''): string => `<parent>${gav(coordinates)}${more}</parent>`;
const property = (name: string, value: string): string =>
  `<properties><${name}>${value}</${name}></properties>`;
const profile = (...parts: string[]): string => `<profiles><profile>${parts.join('')}</profile></profiles>`;
const app = (...parts: string[]): Record<string, string> => ({ 'pom.xml': pom('my:app:1', ...parts) });

const root = pom('my:root:1', property('v', '2.0'), manages('x:log:${v}', 'x:check:3:test'));
const family = {
  'pom.xml': root,
  'web/pom.xml': pom(':web', parent('my:root:1'), needs('x:log', 'x:check')),
};
const open = ['no_lockfile'];
const unpinned = ['no_lockfile', 'unpinned_dependencies'];

testCases(mavenReaders, [
  ['takes versions and scopes from a parent', family, ['x:log@2.0', 'x:check@3 dev'], open],
  [
    'expands nested and project properties',
    app(property('a', '${b}.${project.version}'), property('b', '4'), needs('x:log:${a}')),
    ['x:log@4.1'],
    open,
  ],
  [
    "lets a child override its parent's property",
    {
      'pom.xml': root,
      'web/pom.xml': pom(':web', parent('my:root:1'), property('v', '2.5'), needs('x:log')),
    },
    ['x:log@2.5'],
    open,
  ],
  [
    'finds a parent by its coordinates',
    {
      'poms/base/pom.xml': root,
      'web/pom.xml': pom(':web', parent('my:root:1', '<relativePath/>'), needs('x:log')),
    },
    ['x:log@2.0'],
    open,
  ],
  [
    'does not take the pom above for an outside parent',
    { 'pom.xml': root, 'web/pom.xml': pom('my:web:1', parent('other:base:7'), needs('x:log')) },
    ['x:log@?'],
    unpinned,
  ],
  [
    "imports a BOM with the BOM's own properties",
    { 'bom/pom.xml': root, ...app(property('v', '9'), manages('my:root:1:import:pom'), needs('x:log')) },
    ['x:log@2.0'],
    open,
  ],
  [
    'prefers its own management to an import',
    { 'bom/pom.xml': root, ...app(manages('my:root:1:import:pom', 'x:log:5'), needs('x:log')) },
    ['x:log@5'],
    open,
  ],
  [
    'leaves out the modules of the repository',
    { 'a/pom.xml': pom('my:core:1'), ...app(needs('my:core:${project.version}')) },
    [],
  ],
  [
    'declares an earlier release of a module',
    { 'a/pom.xml': pom('my:core:1'), ...app(needs('my:core:0.9')) },
    ['my:core@0.9'],
    open,
  ],
  [
    'repeats an inherited dependency only where its version changes',
    {
      ...app(property('v', '1.1'), needs('x:log:${v}')),
      'a/pom.xml': pom(':a', parent('my:app:1')),
      'b/pom.xml': pom(':b', parent('my:app:1'), property('v', '1.2')),
    },
    ['x:log@1.1', 'x:log@1.2'],
    [...open, ...open],
  ],
  [
    'reads a profile with its own properties',
    app(property('v', '2'), needs('x:a:${v}'), profile(property('v', '3'), needs('x:b:${v}'))),
    ['x:a@2', 'x:b@3'],
    open,
  ],
  [
    'applies a profile that is active by default',
    app(
      needs('x:a:${v}'),
      profile('<activation><activeByDefault>true</activeByDefault></activation>', property('v', '3')),
    ),
    ['x:a@3'],
    open,
  ],
  [
    'knows no version for a range',
    app(needs('x:a:[1,2)', 'x:b:[1.5]', 'x:c:LATEST')),
    ['x:a@?', 'x:b@1.5', 'x:c@?'],
    unpinned,
  ],
  ['stops at a property that grows', app(property('v', '${v}${v}'), needs('x:a:${v}')), ['x:a@?'], unpinned],
  ['reports a name that it cannot expand', app(needs('x:a_${scala}:1')), [], ['partly_read_file']],
  [
    'reports a cycle of parents',
    app(parent('my:app:1', '<relativePath>pom.xml</relativePath>')),
    [],
    ['partly_read_file'],
  ],
  [
    'keeps its own pins when the parent is broken',
    { 'pom.xml': '<project>', 'a/pom.xml': pom(':a', parent('my:root:1'), needs('x:a:2')) },
    ['x:a@2'],
    ['no_lockfile', 'partly_read_file', 'unreadable_file'],
  ],
]);

testRefusals(mavenReaders, 'pom.xml', [
  ['is cut short', '<project>\n<dependencies>', /XML is invalid/],
  ['is some other XML', '<settings/>', /not <project>/],
]);

test('sees a change to a parent that it has parsed before', async () => {
  await readPackages(mavenReaders, family);
  const { packages } = await readPackages(mavenReaders, { ...family, 'pom.xml': root.replace('2.0', '2.1') });
  expect(packages).toContainEqual(expect.objectContaining({ version: '2.1', path: 'web/pom.xml', line: 4 }));
});

test('reads only a few of a thousand poms for one module', async () => {
  const modules = Array.from({ length: 1000 }, (_, at) => [
    `m${at}/pom.xml`,
    pom(`:m${at}`, parent('my:root:1')),
  ]);
  const tree = memoryTree({ ...Object.fromEntries(modules), 'pom.xml': root });
  const seen = new Set<string>();
  function read(path: string): Promise<Uint8Array | undefined> {
    seen.add(path);
    return tree.read(path);
  }
  const text = pom(':web', parent('my:root:1'), needs('my:m731:1', 'my:outside:4'));
  const reading = await mavenReaders[0]?.read('web/pom.xml', text, { list: tree.list, read });
  expect(reading?.declarations.map(({ name }) => name)).toEqual(['my:outside']);
  expect(seen.size).toBeLessThan(60);
});

testSturdiness(mavenReaders, family);
