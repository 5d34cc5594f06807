import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { ENGINES } from '../../../engines/core/gap.js';
import { Crew } from '../../../src/scanning/analysts/crew.js';
import { openFolder } from '../../../src/scanning/folder-snapshot.js';
import { openCommit } from '../../../src/scanning/git/commit-snapshot.js';
import { packInventory, unpackInventory } from '../../../src/scanning/inventory.js';
import { takeInventory } from '../../../src/scanning/take-inventory.js';
import { npmLock } from '../../support/advisories.js';
import { INJECTION, secretLine } from '../../support/flaws.js';
import { commit, git, scratchFolder, writeFiles } from '../../support/scratch.js';

const pom = (body) => `<project><modelVersion>4.0.0</modelVersion>${body}</project>`;
const parentPom = (version) =>
  pom(`<groupId>g</groupId><artifactId>parent</artifactId><version>1</version>
    <properties><lib.version>${version}</lib.version><maven.compiler.release>${version[0]}</maven.compiler.release></properties>`);
const childPom = pom(`<parent><groupId>g</groupId><artifactId>parent</artifactId><version>1</version></parent>
  <artifactId>child</artifactId>
  <dependencies><dependency><groupId>x</groupId><artifactId>lib</artifactId><version>\${lib.version}</version></dependency></dependencies>`);
const central = (version) =>
  `<Project><ItemGroup><PackageVersion Include="Lib" Version="${version}" /></ItemGroup></Project>`;
const crate = (section) => `[package]\nname = "app"\nversion = "0.1.0"\n[${section}]\nlib = "1"\n`;

const runner = (argument) => `exports.run = (command) => require('child_process').exec(${argument});\n`;
const moduleCall = (open) => `module "db" {\n source = "./db"\n open = ${open}\n}\n`;
const pod = (privileged) =>
  `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers: [{name: a, image: a, securityContext: {privileged: ${privileged}}}]\n`;

/** Files whose results depend on each other, and what each may hold. */
const CONTENTS = {
  'pom.xml': [parentPom('7.0'), parentPom('9.0')],
  'child/pom.xml': [childPom],
  'elsewhere/pom.xml': [parentPom('6.0')],
  'requirements.txt': ['-r deps/base.txt\nflask==1.0\n', '-c deps/base.txt\ndjango\n', 'flask==2.0\n'],
  'deps/base.txt': ['django==3.2\n', 'django==4.2\n-r ../requirements.txt\n'],
  'package.json': [
    { dependencies: { lib: '1.0.0' }, workspaces: ['web'] },
    { devDependencies: { lib: '^1' }, engines: { node: '12' } },
  ],
  'web/package.json': [{ name: 'web', dependencies: { other: '2.0.0' } }],
  'package-lock.json': [npmLock({ lib: '1.0.0' }), npmLock({ lib: '1.1.0', other: '2.0.0' })],
  'npm-shrinkwrap.json': [npmLock({ lib: '1.2.0' })],
  'yarn.lock': ['# yarn lockfile v1\n\nlib@1.0.0, lib@^1:\n  version "1.0.0"\n'],
  'Directory.Packages.props': [central('1.0.0'), central('2.0.0')],
  'app/Directory.Packages.props': [central('3.0.0')],
  'app/app.csproj': [
    '<Project Sdk="Microsoft.NET.Sdk"><ItemGroup><PackageReference Include="Lib" /></ItemGroup></Project>',
  ],
  'build.gradle': [
    'dependencies {\n implementation "x:lib:$libVersion"\n testImplementation libs.other\n}\n',
  ],
  'gradle.properties': ['libVersion=1.0\n', 'libVersion=2.0\n'],
  'gradle/libs.versions.toml': ['[libraries]\nother = "x:other:1.0"\n'],
  'gradle.lockfile': ['x:lib:1.0=runtimeClasspath\nempty=\n'],
  'Cargo.toml': [crate('dependencies'), crate('dev-dependencies')],
  'Cargo.lock': [
    'version = 3\n[[package]]\nname = "app"\nversion = "0.1.0"\ndependencies = ["lib"]\n' +
      '[[package]]\nname = "lib"\nversion = "1.0.0"\nsource = "registry+https://registry.example/"\n',
  ],
  '.nvmrc': ['12\n', '22\n'],
  'a.env': [
    secretLine(),
    `${secretLine()} # ${['scanfarm', 'ignore'].join(':')} any-rule a sample`,
    secretLine('two'),
  ],
  '.scanfarm.yml': ['exclude: []', 'exclude: [deps, "*.env"]', 'exclude: [infra/db]'],
  'web/app.js': [
    `${INJECTION.replace("exec('ping ' + host)", 'run(host)')}const { run } = require('./run');\n`,
    INJECTION,
  ],
  'web/run.js': [runner('command'), runner("'uptime'")],
  'web/run/index.js': [runner('command')],
  'infra/main.tf': [moduleCall('var.open'), moduleCall('false')],
  'infra/variables.tf': ['variable "open" {\n default = false\n}\n'],
  'infra/terraform.tfvars': ['open = true\n', 'open = false\n'],
  'infra/db/main.tf': [
    'variable "open" {}\nresource "aws_db_instance" "a" {\n publicly_accessible = var.open\n}\n',
  ],
  'k8s/pod.yaml': [pod(true), pod(false)],
  'k8s/kustomization.yaml': ['resources: [pod.yaml]\n', 'resources: [pod.yaml]\nnamePrefix: a-\n'],
};
const FIRST = Object.fromEntries(Object.entries(CONTENTS).map(([path, [content]]) => [path, content]));

const edit = fc
  .constantFrom(...Object.keys(CONTENTS))
  .chain((path) =>
    fc.constantFrom(...CONTENTS[path], null, '{ <broken').map((content) => ({ [path]: content })),
  );

const crew = new Crew({ size: 2, memoryMb: 2048, fileTimeoutMs: 100_000, engineTimeoutMs: 100_000 });
afterAll(() => crew.close());

/** As a worker does it, through the stored form. */
async function scan(snapshot, stored, engines = ENGINES) {
  const codeRules = { defaults: true, custom: [], disabled: [] };
  const options = {
    engines,
    secretKey: Buffer.from('dummy'),
    codeRules,
    excludePaths: [],
    previous: unpackInventory(stored),
  };
  const supervision = { signal: new AbortController().signal, report() {} };
  const { inventory, stats } = await takeInventory(snapshot, options, crew, supervision).finally(() =>
    snapshot.close(),
  );
  const packed = packInventory(inventory);
  return { packed, stats, inventory: unpackInventory(packed) };
}

/** A file's stamp may differ, and a file that no unit reads any more may still be known. */
function comparable({ states: _states, ignores, ...rest }) {
  return {
    ...rest,
    ignores: ignores.filter(([path]) => rest.outputs.secrets[0].results.some(({ unit }) => unit === path)),
  };
}

function atHead(folder) {
  return openCommit(`${folder}/.git`, git(folder, 'rev-parse', 'HEAD'));
}

test.each([
  ['a folder', 40, (files, folder) => openFolder(writeFiles(files, folder))],
  ['a git repository', 10, (files, folder) => atHead(commit(files, folder))],
])('after any edits to %s, an incremental scan equals a cold one', async (_name, numRuns, change) => {
  let [units, analyzed] = [0, 0];
  const start = fc.subarray(Object.entries(FIRST)).map(Object.fromEntries);
  const property = fc.asyncProperty(
    start,
    fc.array(edit, { minLength: 4, maxLength: 10 }),
    async (files, edits) => {
      const folder = scratchFolder();
      let { packed } = await scan(await change(files, folder));
      for (const each of edits) {
        const incremental = await scan(await change(each, folder), packed);
        expect(comparable(incremental.inventory)).toEqual(
          comparable((await scan(openFolder(folder))).inventory),
        );
        packed = incremental.packed;
        units += incremental.stats.units;
        analyzed += incremental.stats.analyzed;
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns });
  // The equality would be empty if the cache were never used.
  expect(analyzed).toBeLessThan(units / 3);
});

test('an edit analyses only the units that read the file', async () => {
  const folder = writeFiles(FIRST);
  const engines = ['dependencies', 'eol'];
  const { packed } = await scan(openFolder(folder), undefined, engines);
  expect(
    (await scan(openFolder(writeFiles({ 'README.md': 'new' }, folder)), packed, engines)).stats.analyzed,
  ).toBe(0);
  expect(
    (await scan(openFolder(writeFiles({ 'deps/base.txt': 'django==5.0\n' }, folder)), packed, engines)).stats
      .analyzed,
  ).toBe(1);
});

test('an edit that keeps the size and the modification time is seen, and a touch costs nothing', async () => {
  const folder = writeFiles({ 'a.env': secretLine() });
  fs.utimesSync(`${folder}/a.env`, 1000, 1000);
  await sleep(100);
  const { packed } = await scan(openFolder(folder));
  fs.utimesSync(`${folder}/a.env`, 2000, 2000);
  expect((await scan(openFolder(folder), packed)).stats.analyzed).toBe(0);
  fs.utimesSync(`${writeFiles({ 'a.env': secretLine('two') }, folder)}/a.env`, 1000, 1000);
  expect((await scan(openFolder(folder), packed)).stats.analyzed).toBe(1);
});

test("a result from another version of the analyzer's code is not used", async () => {
  const folder = writeFiles({ '.nvmrc': '12\n' });
  const { inventory } = await scan(openFolder(folder));
  inventory.outputs.eol[0].digest = 'older';
  inventory.signature = 'older';
  expect((await scan(openFolder(folder), packInventory(inventory))).stats.analyzed).toBe(1);
});

test('past the report limit, the largest unit becomes a gap and the others stay', async () => {
  const huge = npmLock(
    Object.fromEntries(Array.from({ length: 2000 }, (_, at) => [`lib-${at}`, `1.0.${at}`])),
  );
  const { inventory } = await scan(
    openFolder(writeFiles({ 'a/package-lock.json': huge, 'b/package-lock.json': npmLock({ lib: '1.0.0' }) })),
  );
  const packed = packInventory(inventory, 2000);
  expect(packed.length).toBeLessThanOrEqual(2000);
  expect(unpackInventory(packed).outputs.dependencies[0].results).toMatchObject([
    { unit: 'a/package-lock.json', facts: [], gaps: [{ code: 'report_too_large' }] },
    { unit: 'b/package-lock.json', facts: [{ name: 'lib' }], gaps: [] },
  ]);
});
