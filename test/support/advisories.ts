import { createHash } from 'node:crypto';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import { listening, writeFiles } from './scratch.js';

/** An OSV record for everything below `fixed`, unless `events` says otherwise. */
export function advisory(id, name, fixed, { ecosystem = 'npm', events, severity = 'HIGH', ...rest } = {}) {
  const ranges = [
    { type: 'ECOSYSTEM', events: events ?? [{ introduced: '0' }, ...(fixed ? [{ fixed }] : [])] },
  ];
  return {
    id,
    modified: '2026-01-01T00:00:00Z',
    summary: `A flaw in ${name}`,
    affected: [{ package: { ecosystem, name }, ranges }],
    database_specific: { severity },
    ...rest,
  };
}

export function advisoryFolder(records, folder) {
  return writeFiles(Object.fromEntries(records.map((record) => [`${record.id}.json`, record])), folder);
}

export function zipOf(records) {
  const zip = new yazl.ZipFile();
  for (const record of records) zip.addBuffer(Buffer.from(JSON.stringify(record)), `${record.id}.json`);
  zip.end();
  return buffer(zip.outputStream);
}

/** A package-lock.json in which every package is a direct dependency. */
export function npmLock(versions) {
  const installed = Object.entries(versions).map(([name, version]) => [`node_modules/${name}`, { version }]);
  return {
    lockfileVersion: 3,
    packages: { '': { dependencies: versions }, ...Object.fromEntries(installed) },
  };
}

/**
 * A fake of the four public feeds, after their published layouts, with ETags.
 * `faults` holds a status for each of the next requests; `files` the bodies of KEV, EPSS and the dates.
 */
export async function startFeedHost(records: ReturnType<typeof advisory>[] = []) {
  const host = { records, files: {}, faults: [], requests: [] };

  async function bodyOf(url) {
    const [, ecosystem, name] = /^\/osv\/([^/]+)\/(.+)$/.exec(url) ?? [];
    if (!name) return host.files[url];
    const own = host.records.filter((record) =>
      record.affected.some((entry) => entry.package.ecosystem === ecosystem),
    );
    if (name === 'all.zip') return zipOf(own);
    const newestFirst = own.toSorted((a, b) => b.modified.localeCompare(a.modified));
    if (name === 'modified_id.csv')
      return newestFirst.map(({ modified, id }) => `${modified},${id}\n`).join('');
    return JSON.stringify(own.find(({ id }) => `${id}.json` === name));
  }

  async function answer(request, response) {
    host.requests.push(request.url);
    if (host.faults.length > 0)
      return response.writeHead(host.faults.shift(), { 'retry-after': '0.01' }).end();
    if (request.url === '/epss-current.csv.gz')
      return response.writeHead(302, { location: '/epss.csv.gz' }).end();
    const body = await bodyOf(request.url);
    if (body === undefined) return response.writeHead(404).end();
    const etag = `"${createHash('sha256').update(body).digest('hex')}"`;
    return request.headers['if-none-match'] === etag
      ? response.writeHead(304).end()
      : response.writeHead(200, { etag }).end(body);
  }

  const base = `http://127.0.0.1:${await listening(http.createServer((request, response) => void answer(request, response)))}`;
  host.env = {
    SCANFARM_OFFLINE: '0',
    SCANFARM_OSV_URL: `${base}/osv`,
    SCANFARM_KEV_URL: `${base}/kev.json`,
    SCANFARM_EPSS_URL: `${base}/epss-current.csv.gz`,
    SCANFARM_EOL_URL: `${base}/eol`,
  };
  return host;
}
