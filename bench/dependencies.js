import { relative } from 'node:path';
import { medians, printRow } from './measure.js';
import { toolsOn } from './osv-scanner.js';

const SHOWN = 40;

/** One spelling for a package in a file, whichever tool reported it. */
function keyOf(path, name, version = '') {
  return `${path} ${name.toLowerCase().replace(/[-_.:/]+/g, '-')}@${version.replace(/^v/, '')}`;
}

function keyOfPurl(path, purl) {
  const [name, version] = purl
    .replace(/^pkg:\w+\//, '')
    .split('@')
    .map(decodeURIComponent);
  return keyOf(path, name, version);
}

function ourResults({ packages, findings }) {
  const vulns = findings.flatMap(({ location, vulns: each }) =>
    each.map(({ purl, id, aliases }) => ({ key: keyOfPurl(location.path, purl), ids: [id, ...aliases] })),
  );
  return {
    packages: new Set(
      packages.filter(({ purl }) => purl.includes('@')).map(({ path, purl }) => keyOfPurl(path, purl)),
    ),
    vulns,
  };
}

function peerResults({ results }, folder) {
  const all = results.flatMap(({ source, packages }) =>
    packages.map((each) => ({
      ...each,
      key: keyOf(relative(folder, source.path), each.package.name, each.package.version),
    })),
  );
  const vulns = all.flatMap(({ key, groups = [] }) => groups.map(({ ids }) => ({ key, ids })));
  return { packages: new Set(all.map(({ key }) => key)), vulns };
}

function printOnly(who, mine, other) {
  const isShared = ({ key, ids }) =>
    other.vulns.some((vuln) => vuln.key === key && vuln.ids.some((id) => ids.includes(id)));
  const packages = [...mine.packages].filter((key) => !other.packages.has(key));
  const vulns = mine.vulns.filter((vuln) => !isShared(vuln)).map(({ key, ids }) => `${key} ${ids[0]}`);
  console.log(
    `  ${who}: ${mine.packages.size} packages, ${mine.vulns.length} vulnerabilities; only there: ${packages.length} and ${vulns.length}`,
  );
  for (const line of [...packages.slice(0, SHOWN), ...vulns.slice(0, SHOWN)]) console.log(`    ${line}`);
}

export async function compareDependencies(folder, advisories, scratch) {
  const { scanfarm, peer } = toolsOn(advisories, scratch);
  // The first run builds the advisory index.
  await scanfarm(folder);
  const [theirs, cold, warm] = await medians(
    () => peer(folder),
    () => scanfarm(folder, '--no-cache'),
    () => scanfarm(folder),
  );
  printRow('OSV-Scanner', theirs);
  printRow('scanfarm, dependencies, cold', cold, theirs);
  printRow('scanfarm, dependencies, nothing changed', warm, theirs);
  const [ours, peers] = [ourResults(cold.report), peerResults(theirs.report, folder)];
  printOnly('scanfarm', ours, peers);
  printOnly('OSV-Scanner', peers, ours);
}
