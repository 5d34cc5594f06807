import { expect, test } from 'vitest';
import { cargoReaders } from '../../../../engines/dependencies/cargo/readers.js';
import { readPackages } from '../../../support/tree.js';
import { testCases, testRefusals, testSturdiness } from '../../../support/reader-cases.js';

const SOURCE = 'registry+https://registry.example/index';
const own = (name: string, needs: string[] = [], version = '0.1.0'): string =>
  `[[package]]\nname = "${name}"\nversion = "${version}"\ndependencies = ${JSON.stringify(needs)}\n`;
const crate = (name: string, version: string, needs: string[] = []): string =>
  `${own(name, needs, version)}source = "${SOURCE}"\n`;
const manifest = (name: string, body: string): string => `[package]\nname = "${name}"\n${body}\n`;

const workspace = {
  'Cargo.toml':
    '[workspace]\nmembers = ["crates/*"]\n[workspace.dependencies]\ncheck = { package = "probe", version = "2" }\n',
  'crates/app/Cargo.toml': manifest(
    'app',
    '[dependencies]\nweb = "1"\n[dev-dependencies]\ncheck.workspace = true',
  ),
  'Cargo.lock': `version = 4\n${own('app', ['probe', 'web'])}${crate('diff', '0.3.0')}${crate('probe', '2.0.0', ['diff'])}${crate('web', '1.2.0', ['wire'])}${crate('wire', '0.5.0')}`,
};
const locked = ['diff@0.3.0 transitive dev', 'probe@2.0.0 dev', 'web@1.2.0', 'wire@0.5.0 transitive'];
const unlocked = ['no_lockfile', 'unpinned_dependencies'];

testCases(cargoReaders, [
  ['finds development crates through workspace renames', workspace, locked],
  [
    'tells two versions apart in the first format',
    {
      'Cargo.lock':
        own('app', [`log 0.4.0 (${SOURCE})`]) +
        crate('log', '0.3.0') +
        crate('log', '0.4.0', [`log 0.3.0 (${SOURCE})`]),
    },
    ['log@0.3.0 transitive', 'log@0.4.0'],
  ],
  [
    'reads the oldest files, which have a root table',
    { 'Cargo.lock': own('app', ['log']).replace('[[package]]', '[root]') + crate('log', '0.3.0') },
    ['log@0.3.0'],
  ],
  [
    'reports what a member asks for and the lock lacks',
    { ...workspace, 'crates/app/Cargo.toml': `${workspace['crates/app/Cargo.toml']}fresh = "1"` },
    [...locked, 'fresh@? dev'],
    ['unpinned_dependencies'],
  ],
  [
    'expects no development crates of a path dependency',
    {
      'Cargo.toml': manifest('app', ''),
      'Cargo.lock': own('app', ['part']) + own('part'),
      'part/Cargo.toml': manifest('part', '[dev-dependencies]\nprobe = "2"'),
    },
    [],
  ],
  [
    'does not take an excluded crate for locked',
    { ...workspace, 'fuzz/Cargo.toml': manifest('fuzz', '[dependencies]\nnoise = "=0.4.1"') },
    [...locked, 'noise@0.4.1'],
    ['no_lockfile'],
  ],
  [
    'keeps the locked crates when the manifest is broken',
    { 'Cargo.toml': '[package', 'Cargo.lock': own('app', ['web']) + crate('web', '1.2.0') },
    ['web@1.2.0'],
    ['partly_read_file'],
  ],
  [
    'pins only with an equals sign',
    {
      'Cargo.toml': manifest(
        'app',
        '[dependencies]\na = "1.2.3"\npart = { path = "part" }\n[target."cfg(unix)".dev-dependencies.b]\nversion = "= 2.0.0"',
      ),
    },
    ['a@?', 'b@2.0.0 dev'],
    unlocked,
  ],
  [
    'gives a gap for a lockfile that ends between crates',
    { 'Cargo.lock': own('app', ['web']) },
    [],
    ['partly_read_file'],
  ],
  [
    'keeps the crates of a lockfile that ends before the own crate, with a gap',
    { 'Cargo.lock': crate('web', '1.2.0') },
    ['web@1.2.0'],
    ['partly_read_file'],
  ],
  ['gives no gap without dependencies', { 'Cargo.toml': manifest('app', '') }, []],
  [
    'skips vendored crates',
    {
      'vendor/web/.cargo-checksum.json': '{}',
      'vendor/web/Cargo.toml': manifest('web', '[dependencies]\na = "1"'),
    },
    [],
  ],
]);

testRefusals(cargoReaders, 'Cargo.lock', [
  ['is empty', '\n', /empty/],
  ['ends before its first crate', 'version = 4\n', /cut short/],
  ['is of a later version', `version = 5\n${own('app')}`, /version 5 is not known/],
  ['has a conflict', `<<<<<<< ours\n${own('app')}`, /merge conflict/],
]);

test('gives the line and the chain of a transitive crate', async () => {
  const { packages } = await readPackages(cargoReaders, workspace);
  expect(packages[0]).toMatchObject({ name: 'diff', line: 6, chain: ['probe@2.0.0', 'diff@0.3.0'] });
});

testSturdiness(cargoReaders, workspace);
