import { expect, test } from 'vitest';
import { readRuleSources } from '../../../engines/core/shipped/rule-sources.js';
import { maskSecrets } from '../../../engines/secrets/index.js';
import { expand } from './notation.js';
import { analyze, reportedIn } from './scan.js';

const TOKEN = expand('ghp_«crc62:«alnum:30»»');
const fill = (piece, size) => piece.repeat(Math.ceil(size / piece.length));

// At these sizes, work that grew with the square of the input would not end.
test.each([
  'a',
  ' ',
  '\n',
  '"',
  '\\',
  'QUFB',
  'key',
  'password=',
  'password = "',
  'password: \n',
  'token:a ',
  'eyJ',
  'eyJhbGciOiJ9.',
  'postgres://a:',
  '-----BEGIN PRIVATE KEY-----',
  'Private-Lines: 1\n',
  'kind: Secret\ndata:\n',
  'curl -u ',
  '<password>',
])('a token is still found after a megabyte of %j', async (piece) => {
  const text = `${fill(piece, 1_000_000)}\n\n${TOKEN}\n`;
  expect(await reportedIn(text)).toContain('github-pat');
});

test('no keyword stalls the search, repeated or before a long run', async () => {
  const keywords = readRuleSources('secrets/rules').flatMap((rule) => rule.keywords ?? []);
  const text = keywords
    .map((keyword) => `${fill(`${keyword} `, 2000)}${keyword}${fill('a1', 5000)}`)
    .join('\n');
  expect(await reportedIn(`${text}\n${TOKEN}`)).toContain('github-pat');
});

test('a token is found and masked in the middle of a huge line', async () => {
  const code = fill('function a(e){return e.key===t.token?n("password"):e.auth}', 2_000_000);
  const text = `${code};x="${TOKEN}";${code}`;
  expect(await reportedIn(text, 'app.min.js')).toEqual(['github-pat']);
  expect((await maskSecrets('app.min.js', text)).includes(TOKEN)).toBe(false);
});

test('a flood of weak passwords ends the search with a gap, and is masked whole', async () => {
  const text = `${'password=admin\n'.repeat(51_000)}${TOKEN}`;
  expect((await analyze({ dump: text })).gaps).toMatchObject([{ code: 'too_many_secrets' }]);
  expect((await maskSecrets('dump', text)).includes(TOKEN)).toBe(false);
});

test('a file with too many secrets to list is a gap', async () => {
  const lines = Array.from({ length: 2100 }, (_, at) => expand('glpat-«alnum:20»', at));
  const { facts, gaps } = await analyze({ 'dump.txt': lines.join('\n') });
  expect(facts).toHaveLength(2000);
  expect(gaps).toMatchObject([{ path: 'dump.txt', code: 'too_many_secrets' }]);
});
