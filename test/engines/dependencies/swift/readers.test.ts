import { expect, test } from 'vitest';
import { swiftReaders } from '../../../../engines/dependencies/swift/readers.js';
import { readPackages } from '../../../support/tree.js';
import { testCases, testRefusals, testSturdiness } from '../../../support/reader-cases.js';

const url = (name: string): string => `https://git.example/org/${name}.git`;
const pin = (name: string, version?: string): object => ({
  identity: name,
  location: url(name),
  state: { version, revision: 'abc' },
});
const resolved = (...pins: object[]): string => JSON.stringify({ pins, version: 3 }, null, 2);
const manifest = (dependencies: string, after = ''): string => `import PackageDescription
let package = Package(
  name: "App",
  dependencies: [${dependencies}],
  targets: [
    .target(name: "App", dependencies: [.product(name: "Web", package: "web")]),
    .testTarget(name: "AppTests", dependencies: [.product(name: "Probe", package: "probe")]),
  ]
)
${after}`;
const asks = (name: string, rule = 'from: "1.0.0"'): string => `.package(url: "${url(name)}", ${rule}),\n`;
const pins = resolved(pin('probe', '2.0.0'), pin('web', '1.2.0'), pin('wire', '0.5.0'));
const app = { 'Package.resolved': pins, 'Package.swift': manifest(asks('web') + asks('probe')) };
const [web, probe, wire] = ['web@1.2.0', 'probe@2.0.0', 'wire@0.5.0'].map(
  (each) => `git.example/org/${each}`,
);
const locked = [`${web}`, `${probe} dev`, `${wire} transitive`];

testCases(swiftReaders, [
  ['takes direct and dev from the manifest', app, locked],
  [
    'reads the first format and drops credentials',
    {
      'Package.resolved': JSON.stringify({
        version: 1,
        object: {
          pins: [
            {
              repositoryURL: 'https://me:key@git.example/org/web.git?token=key',
              state: { version: '1.2.0' },
            },
          ],
        },
      }),
    },
    [`${web} transitive`],
  ],
  [
    'knows no version for a branch, and skips a local pin',
    { 'Package.resolved': resolved(pin('web'), { location: '/src/part' }) },
    ['git.example/org/web@? transitive'],
    ['unpinned_dependencies'],
  ],
  [
    'reports what the manifest asks for and the pins lack',
    { ...app, 'Package.swift': manifest(asks('web') + asks('probe') + asks('new')) },
    [...locked, 'git.example/org/new@?'],
    ['unpinned_dependencies'],
  ],
  [
    'expects no pin for a conditional dependency',
    {
      ...app,
      'Package.swift': manifest(
        asks('web') + asks('probe'),
        `#if os(Linux)\npackage.dependencies += [${asks('new')}]\n#endif`,
      ),
    },
    locked,
  ],
  [
    'reads an Xcode project with its local packages',
    {
      'App.xcodeproj/project.xcworkspace/xcshareddata/swiftpm/Package.resolved': pins,
      'App.xcodeproj/project.pbxproj': `repositoryURL = "${url('web')}";`,
      'Parts/Package.swift': manifest(asks('probe')),
    },
    locked,
  ],
  [
    'keeps the pins when the manifest is broken',
    {
      'Package.resolved': resolved(pin('web', '1.2.0')),
      'Package.swift': 'import PackageDescription\nPackage(',
    },
    [`${web} transitive`],
    ['partly_read_file'],
  ],
  [
    'gives only exact versions without pins',
    {
      'Package.swift': manifest(
        `${asks('web', 'exact: "1.2.0"')}${asks('probe', '.exact("2.0.0")')}${asks('wire')}// ${asks('old')}.package(path: "../part")`,
      ),
    },
    [`${web}`, `${probe} dev`, 'git.example/org/wire@?'],
    ['no_lockfile', 'unpinned_dependencies'],
  ],
  [
    'reports a computed URL',
    { 'Package.swift': manifest('.package(url: base + "web", from: "1.0.0")') },
    [],
    ['partly_read_file'],
  ],
  ['gives no gap without dependencies', { 'Package.swift': manifest('') }, []],
]);

testRefusals(swiftReaders, 'Package.resolved', [
  ['is empty', '', /empty/],
  ['is cut short', pins.slice(0, 60), /ends early/],
  ['is of a later version', '{"version": 4}', /version 4 is not known/],
]);

test('gives each pin its line', async () => {
  const { packages } = await readPackages(swiftReaders, app);
  expect(packages.map(({ line }) => line)).toEqual([3, 11, 19]);
});

testSturdiness(swiftReaders, app);
