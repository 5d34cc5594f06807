import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { judgeSecrets } from '../../../engines/secrets/index.js';
import { BlobReader } from '../../../src/scanning/git/blob-reader.js';
import { scanHistory } from '../../../src/scanning/history/index.js';
import { expand } from '../../engines/secrets/notation.js';
import { KEY, sightingsIn } from '../../engines/secrets/scan.js';
import { commit, git, scratchFolder, writeFiles } from '../../support/scratch.js';

const token = (seed) => expand('ghp_«crc62:«alnum:30»»', seed);
const head = (folder) => git(folder, 'rev-parse', 'HEAD');

/** The state goes through JSON, as it does when it is stored. */
async function scan(folder, options = {}) {
  const request = { gitDir: path.join(folder, '.git'), tip: head(folder), key: KEY, isExcluded: () => false };
  return JSON.parse(JSON.stringify(await scanHistory({ ...request, ...options })));
}

async function blobsReadBy(work) {
  const read = vi.spyOn(BlobReader.prototype, 'read');
  await work();
  const blobs = read.mock.calls.map(([id]) => id);
  read.mockRestore();
  return blobs;
}

function cloneOf(folder, ...flags) {
  const clone = scratchFolder();
  git(folder, 'config', 'uploadpack.allowFilter', 'true');
  git(clone, 'clone', '-q', '--no-checkout', ...flags, `file://${folder}`, '.');
  return clone;
}

test('a secret that was moved and then deleted is traced to the commit that brought it in', async () => {
  const folder = commit({ 'readme.txt': 'hello' });
  const first = head(commit({ 'z "é"\n.env': `\nTOKEN=${token(1)}\n` }, folder));
  commit({ 'z "é"\n.env': `\n\nTOKEN=${token(1)}\n` }, folder);
  commit({ 'z "é"\n.env': null, 'a.env': `TOKEN=${token(1)}` }, folder);
  commit({ 'a.env': null }, folder);
  const { state, gaps } = await scan(folder);
  expect(gaps).toEqual([]);
  expect(JSON.stringify(state)).not.toContain(token(1).slice(4, 12));
  expect(await judgeSecrets([], state.sightings)).toMatchObject([
    {
      ruleId: 'github-pat',
      items: ['history'],
      location: { path: 'z "é"\n.env', line: 2 },
      evidence: { introduced_commit: first, at_tip: false },
    },
  ]);
});

test('a secret that exists only in the resolution of a merge is found', async () => {
  const folder = commit({ 'a.txt': 'base' });
  git(folder, 'checkout', '-q', '-b', 'side');
  const side = head(commit({ 'a.txt': 'side', 'b.txt': token(2) }, folder));
  git(folder, 'checkout', '-q', 'main');
  commit({ 'a.txt': 'main' }, folder);
  git(folder, 'merge', '-q', '--no-commit', '-X', 'ours', 'side');
  const merge = head(commit({ 'a.txt': token(1) }, folder));
  commit({ 'a.txt': 'clean' }, folder);
  expect((await scan(folder)).state.sightings).toMatchObject([
    { commit: side, path: 'b.txt' },
    { commit: merge, path: 'a.txt' },
  ]);
});

test('each blob is read once, and a later scan reads only what is new', async () => {
  const folder = commit({ 'a.txt': token(1), 'copy.txt': token(1) });
  commit({ 'a.txt': 'clean' }, folder);
  commit({ 'a.txt': token(1) }, folder);
  expect(await blobsReadBy(() => scan(folder))).toHaveLength(2);
  const { state: previous } = await scan(folder);
  commit({ 'b.txt': 'new' }, folder);
  expect(await blobsReadBy(() => scan(folder, { previous }))).toEqual([
    git(folder, 'rev-parse', 'HEAD:b.txt'),
  ]);
});

test('after a force-push that removed the old tip, what is left is not read again', async () => {
  const folder = commit({ 'a.txt': token(1) });
  commit({ 'b.txt': token(2) }, folder);
  const { state: previous } = await scan(folder);
  git(folder, 'reset', '-q', '--hard', 'HEAD~');
  const clone = cloneOf(commit({ 'c.txt': token(3) }, folder));
  const { state } = await scan(clone, { previous });
  expect(state.sightings.map((each) => each.path)).toEqual(['a.txt', 'c.txt']);
  expect(await blobsReadBy(() => scan(clone, { previous }))).toHaveLength(1);
});

test('a change of the key or of the excludes leaves nothing stale', async () => {
  const folder = commit({ 'a.txt': token(1), 'data/b.txt': token(2) });
  const { state: previous } = await scan(folder, { isExcluded: (each) => each.startsWith('data/') });
  expect(previous.sightings).toMatchObject([{ path: 'a.txt' }]);
  expect(await scan(folder, { previous })).toEqual(await scan(folder));
  const key = Buffer.from('a new key');
  expect(await scan(folder, { previous, key })).toEqual(await scan(folder, { key }));
});

test('a sighting says which rules a comment ignored, and not why', async () => {
  const folder = commit({ 'a.sh': `T=${token(1)} # scanfarm:ignore github-pat revoked in May` });
  commit({ 'a.sh': `T=${token(1)}` }, folder);
  const { state } = await scan(folder);
  expect(state.sightings.map(({ ignoredRules }) => ignoredRules)).toEqual([['github-pat'], []]);
  expect(JSON.stringify(state)).not.toContain('revoked');
});

test('a shallow clone is a gap, until it is deepened', async () => {
  const clone = cloneOf(commit({ 'a.txt': 'clean' }, commit({ 'a.txt': token(1) })), '--depth=1');
  const { state: previous, gaps } = await scan(clone);
  expect(gaps).toMatchObject([{ code: 'history_shallow', holds: [{ item: 'history' }] }]);
  git(clone, 'fetch', '-q', '--unshallow');
  expect(await scan(clone, { previous })).toMatchObject({
    state: { sightings: [{ path: 'a.txt' }] },
    gaps: [],
  });
});

test.each(['HEAD~:a.txt', 'HEAD~^{tree}', 'HEAD~'])(
  'losing %s is a gap, until it is back',
  async (object) => {
    const folder = commit({ 'a.txt': 'clean' }, commit({ 'a.txt': token(1) }));
    const id = git(folder, 'rev-parse', object);
    const file = path.join(folder, '.git/objects', id.slice(0, 2), id.slice(2));
    fs.renameSync(file, `${folder}/lost`);
    const { state: previous, gaps } = await scan(folder);
    expect(gaps).toMatchObject([{ code: 'history_incomplete' }]);
    fs.renameSync(`${folder}/lost`, file);
    expect(await scan(folder, { previous })).toMatchObject({
      state: { sightings: [{ path: 'a.txt' }] },
      gaps: [],
    });
  },
);

test('a partial clone is a gap, and nothing is fetched', async () => {
  const clone = cloneOf(commit({ 'a.txt': token(1) }), '--filter=blob:none');
  expect(await scan(clone)).toMatchObject({
    state: { sightings: [] },
    gaps: [{ code: 'history_incomplete' }],
  });
});

test("the repository's configuration runs nothing and hides nothing", async () => {
  const folder = commit({ '.gitattributes': '* diff=x filter=x\n*.txt -diff', 'a.txt': token(1) });
  const first = head(folder);
  commit({ 'a.txt': 'clean' }, folder);
  git(folder, 'replace', '--graft', 'HEAD');
  writeFiles({ '.git/info/grafts': `${head(folder)}\n` }, folder);
  const tip = head(folder);
  const programs = [
    'diff.x.textconv',
    'diff.x.command',
    'diff.external',
    'filter.x.smudge',
    'core.fsmonitor',
  ];
  for (const name of [...programs, 'core.pager', 'gpg.program'])
    git(folder, 'config', name, `touch ${folder}/ran`);
  git(folder, 'config', 'log.showSignature', 'true');
  git(folder, 'config', 'log.showRoot', 'false');
  expect((await scan(folder, { tip })).state.sightings).toMatchObject([{ commit: first }]);
  expect(fs.existsSync(`${folder}/ran`)).toBe(false);
});

test('a cancelled scan gives no result', async () => {
  const signal = AbortSignal.abort(new Error('cancelled'));
  await expect(scan(commit({ 'a.txt': 'clean' }), { signal })).rejects.toThrow('cancelled');
});

const FILES = ['a.env', 'b.py', 'test/c.py'];
const CONTENTS = ['clean', token(1), token(2), `${token(1)}\n${token(3)}`, expand('password = "«password»"')];

/** Writes commits with the given parents and files, and gives their ids. Dates do not follow ancestry. */
function importHistory(commits) {
  const folder = scratchFolder();
  git(folder, 'init', '-q');
  const script = commits.flatMap(({ parents, time, edits }, index) => [
    `commit refs/heads/c${index}\ncommitter T <t@example.com> ${1_700_000_000 + time} +0000\ndata <<E\n${index}\nE`,
    ...[...new Set(index === 0 ? [] : parents.map((each) => each % index))].map(
      (parent, nth) => `${nth === 0 ? 'from' : 'merge'} refs/heads/c${Number(parent)}`,
    ),
    ...edits.map(([file, content]) =>
      content ? `M 644 inline ${file}\ndata <<E\n${content}\nE` : `D ${file}`,
    ),
  ]);
  const environment = { PATH: process.env.PATH };
  execFileSync('git', ['-C', folder, 'fast-import', '--quiet'], {
    input: `${script.join('\n')}\n`,
    env: environment,
  });
  git(folder, 'symbolic-ref', 'HEAD', 'refs/heads/c0');
  return [folder, git(folder, 'rev-parse', ...commits.map((_, index) => `c${index}`)).split('\n')];
}

/** The hash of every secret in every file of every commit, found the slow way. */
async function everySecret(folder, tip) {
  const commits = git(folder, 'rev-list', tip).split('\n');
  const lines = git(folder, 'grep', '-h', '', ...commits, '--', ...FILES, 'always');
  return new Set((await sightingsIn(lines)).map(({ hash }) => hash));
}

test('after any pushes and force-pushes, a continued scan equals a cold one and misses nothing', async () => {
  const edit = fc.tuple(fc.constantFrom(...FILES), fc.option(fc.constantFrom(...CONTENTS)));
  const oneCommit = fc.record({
    parents: fc.array(fc.nat(), { minLength: 1, maxLength: 3 }),
    time: fc.nat(3),
    edits: fc.array(edit, { maxLength: 3 }),
  });
  const history = fc.array(oneCommit, { minLength: 6, maxLength: 14 });
  const pushes = fc.array(fc.nat(), { minLength: 3, maxLength: 3 });
  const property = fc.asyncProperty(history, pushes, async (commits, picks) => {
    const [folder, ids] = importHistory([{ parents: [], time: 0, edits: [['always', 'here']] }, ...commits]);
    let previous;
    for (const tip of [...picks.map((pick) => ids[pick % ids.length]), ids.at(-1)]) {
      const continued = await scan(folder, { tip, previous });
      expect(continued).toEqual(await scan(folder, { tip }));
      previous = continued.state;
      expect(new Set(previous.sightings.map(({ hash }) => hash))).toEqual(await everySecret(folder, tip));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 12 });
});
