import { expect, test } from 'vitest';
import { cocoapodsReaders } from '../../../../engines/dependencies/cocoapods/readers.js';
import { readPackages } from '../../../support/tree.js';
import { testCases, testRefusals, testSturdiness } from '../../../support/reader-cases.js';

const lock = `PODS:
  - Bridge (0.7.0)
  - Mine (0.1.0):
    - Store (~> 3.0)
  - "Probe+Extras (2.10)"
  - Store (3.1.0)
  - Web/Core (1.2.0)
  - Web/Images (1.2.0):
    - Web/Core (= 1.2.0)

DEPENDENCIES:
  - Bridge (from \`../node_modules/bridge\`)
  - Mine (from \`../\`)
  - "Probe+Extras"
  - Web/Images (~> 1.0)

EXTERNAL SOURCES:
  Bridge:
    :path: "../node_modules/bridge"
  Mine:
    :path: "../"

COCOAPODS: 1.15.2
`;
const podfile = (more = ''): string => `target 'App' do
  pod 'Web', '~> 1.0',
    :subspecs => ['Images']
  pod 'Mine', :path => '../'
  # pod 'Old'
  target 'AppTests' do
    pod "Probe+Extras", '2.10'
  end
  ${more}
end
`;
const app = { 'Podfile.lock': lock, Podfile: podfile() };
const locked = [
  'Bridge@0.7.0',
  'Probe+Extras@2.10 dev',
  'Store@3.1.0',
  'Web/Core@1.2.0 transitive',
  'Web/Images@1.2.0',
];

testCases(cocoapodsReaders, [
  ['reads subspecs and installed pods, and leaves out its own', app, locked],
  [
    'reports a pod that the lock lacks',
    { ...app, Podfile: podfile("pod 'New'") },
    [...locked, 'New@?'],
    ['unpinned_dependencies'],
  ],
  [
    'expects no conditional pod in the lock',
    { ...app, Podfile: podfile("if ENV['X']\npod 'New'\nend\npod 'Other' if old") },
    locked,
  ],
  [
    'gives only exact versions without a lock',
    { Podfile: podfile() },
    ['Probe+Extras@2.10 dev', 'Web/Images@?'],
    ['no_lockfile', 'unpinned_dependencies'],
  ],
  [
    'reports pods that only Ruby could name',
    { Podfile: 'names.each { |name| pod name }' },
    [],
    ['partly_read_file'],
  ],
  ['gives no gap without pods', { Podfile: "target 'App' do\nend" }, []],
  ['accepts a lock without pods', { 'Podfile.lock': 'PODFILE CHECKSUM: abc\n\nCOCOAPODS: 1.15.2\n' }, []],
]);

testRefusals(cocoapodsReaders, 'Podfile.lock', [
  ['is empty', '', /empty/],
  ['ends inside a version', 'PODS:\n  - Web (1.2', /cut short/],
  ['has a conflict', `<<<<<<< ours\n${lock}`, /merge conflict/],
]);

test('gives the line and the chain of a subspec', async () => {
  const { packages } = await readPackages(cocoapodsReaders, app);
  expect(packages).toContainEqual(
    expect.objectContaining({ line: 7, chain: ['Web/Images@1.2.0', 'Web/Core@1.2.0'] }),
  );
});

testSturdiness(cocoapodsReaders, app);
