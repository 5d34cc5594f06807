import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { medians, printRow } from './measure.js';
import { toolsOn } from './osv-scanner.js';
import { zipOf } from './zip-writer.js';

const PACKAGES = 100;

/** About the size of a real record, each for a package of its own, as npm's malware reports are. */
function record(number) {
  const ranges = [{ type: 'SEMVER', events: [{ introduced: '0' }, { fixed: '2.0.0' }] }];
  return {
    id: `BENCH-${number}`,
    modified: '2026-01-01T00:00:00Z',
    summary: `A made-up flaw in package-${number}`,
    details: `Made-up details of record ${number}. `.repeat(25),
    affected: [{ package: { ecosystem: 'npm', name: `package-${number}` }, ranges }],
  };
}

function* recordFiles(count) {
  for (let number = 0; number < count; number += 1)
    yield [`BENCH-${number}.json`, JSON.stringify(record(number))];
}

function writeExport(folder, count) {
  mkdirSync(join(folder, 'npm'), { recursive: true });
  writeFileSync(join(folder, 'npm', 'all.zip'), zipOf(recordFiles(count)));
}

/** One package in ten is vulnerable. */
function writeProject(folder) {
  const versions = Array.from({ length: PACKAGES }, (_, at) => [
    `package-${at}`,
    at % 10 === 0 ? '1.0.0' : '2.0.0',
  ]);
  const installed = versions.map(([name, version]) => [`node_modules/${name}`, { version }]);
  const packages = { '': { dependencies: Object.fromEntries(versions) }, ...Object.fromEntries(installed) };
  mkdirSync(folder);
  writeFileSync(join(folder, 'package-lock.json'), JSON.stringify({ lockfileVersion: 3, packages }, null, 2));
}

export async function compareLargeMirror(records, scratch) {
  const project = join(scratch, 'project');
  writeProject(project);
  for (const count of [PACKAGES, records]) {
    const folder = join(scratch, String(count));
    writeExport(join(folder, 'export'), count);
    const { scanfarm, peer } = toolsOn(join(folder, 'export'), folder);
    const [theirs, first] = [await peer(project), await scanfarm(project)];
    const [later] = await medians(() => scanfarm(project, '--no-cache'));
    console.log(`${count} advisories, ${PACKAGES} packages, ${later.report.findings.length} findings`);
    printRow('OSV-Scanner', theirs);
    printRow('scanfarm, building its index', first, theirs);
    printRow('scanfarm, with the index', later, theirs);
  }
}
