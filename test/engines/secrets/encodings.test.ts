import { generateKeyPairSync } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { keywordSearch } from '../../../engines/secrets/find/keywords.js';
import { expand } from './notation.js';
import { analyze, reportedIn, sightingsIn } from './scan.js';

const TOKEN = expand('ghp_«crc62:«alnum:30»»');
const base64 = (text, encoding) => Buffer.from(text, encoding).toString('base64');

describe('a file gives the same sightings when saved', () => {
  const text = `# café\n\nTOKEN=${TOKEN}\npassword: Grüße-2031!x\n`;
  const utf16 = (content) => Buffer.from(content, 'utf16le');

  test.each([
    ['with a byte-order mark', `\ufeff${text}`],
    ['with CRLF', text.replaceAll('\n', '\r\n')],
    ['with CR', text.replaceAll('\n', '\r')],
    ['without a last line end', text.trimEnd()],
    ['with a no-break space after the key', text.replace(': ', ':\u00a0')],
    ['as Latin-1', Buffer.from(text, 'latin1')],
    ['as UTF-16LE', utf16(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
    ['as UTF-16BE', utf16(`\ufeff${text}`).swap16()],
    ['as UTF-16 without a mark', utf16(text)],
    ['with a stray zero', text.replace('café', 'caf\0')],
  ])('%s', async (_, content) => {
    const clean = await sightingsIn(text);
    expect(clean.map(({ line }) => line)).toEqual([3, 4]);
    expect(await sightingsIn(content)).toMatchObject(clean);
  });

  test('with UTF-16 appended to UTF-8', async () => {
    const content = Buffer.concat([Buffer.from('# settings\n'), utf16(`TOKEN=${TOKEN}\r\n`)]);
    expect(await sightingsIn(content)).toMatchObject([{ rule: 'github-pat', line: 2 }]);
  });
});

describe('a token is found in base64', () => {
  const script = `#!/bin/sh\nset -eu\necho "starting the deployment"\nexport GH=${TOKEN}\necho done\n`;

  test.each([
    ['by itself', `data: ${base64(TOKEN)}`],
    ['within other text', `data: "${base64(script)}"`],
    [
      'over several lines',
      `data: |\n  ${base64(script)
        .match(/.{1,64}/g)
        .join('\n  ')}\nnext: 1`,
    ],
    [
      'with escaped line ends',
      JSON.stringify(
        base64(script)
          .match(/.{1,60}/g)
          .join('\n'),
      ),
    ],
    ['in the URL alphabet, after a path', `https://corp.net/a/${Buffer.from(script).toString('base64url')}`],
    ['twice over', base64(base64(TOKEN))],
    ['of UTF-16', `powershell -EncodedCommand ${base64(script, 'utf16le')}`],
    ['as the password of a header', `Authorization: Basic ${base64(`ci:${TOKEN}`)}`],
    ['in a Kubernetes Secret', `kind: Secret\ndata:\n  token: ${base64(`${TOKEN}\n`)}`],
  ])('%s', async (_, text) => {
    const [{ hash }] = await sightingsIn(TOKEN);
    expect(await sightingsIn(text)).toMatchObject([{ rule: 'github-pat', hash, encoding: 'base64' }]);
  });

  test('beside another in the same run', async () => {
    const text = base64(expand(`A=${TOKEN}\nB=glpat-«alnum:20»\n`));
    expect(await reportedIn(text)).toEqual(['github-pat', 'gitlab-pat']);
  });
});

describe('Kubernetes data', () => {
  const data = expand('data:\n  username: «base64:shop-service»\n  db-pass: «base64:«password»»');
  const item = (kind) => `- ${data.replaceAll('\n', '\n  ')}\n  kind: ${kind}`;

  test('counts in a Secret, wherever its kind is written', async () => {
    const text = `kind: Service\n---\napiVersion: v1\n${data}\nkind: Secret\n`;
    expect(await sightingsIn(text)).toMatchObject([{ rule: 'kubernetes-secret', line: 6, name: 'db-pass' }]);
  });

  test('belongs to its own object in a list', async () => {
    const text = `kind: List\nitems:\n${item('ConfigMap')}\n${item('Secret')}\n`;
    expect(await reportedIn(text)).toEqual(['generic-password', 'kubernetes-secret']);
  });

  test('gives one finding for a Docker configuration', async () => {
    const config = '«base64:{"auths":{"r.corp.net":{"auth":"«base64:ci:«password»»"}}}»';
    const text = expand(`kind: Secret\ndata:\n  .dockerconfigjson: ${config}`);
    expect(await reportedIn(text)).toEqual(['docker-registry-auth']);
  });
});

describe.each([
  ['rsa', { modulusLength: 1024 }, 'pkcs1'],
  ['rsa', { modulusLength: 2048 }, 'pkcs8'],
  ['ec', { namedCurve: 'P-256' }, 'sec1'],
  ['ed25519', {}, 'pkcs8'],
])('a real %s key (%j, %s)', (algorithm, options, type) => {
  const { privateKey } = generateKeyPairSync(algorithm, options);
  const pem = privateKey.export({ type, format: 'pem' });
  const lines = pem.trim().split('\n');

  test.each([
    ['in JSON', JSON.stringify({ key: pem })],
    ['in JSON within JSON', JSON.stringify(JSON.stringify({ key: pem }).replaceAll('/', '\\/'))],
    ['concatenated', `String key = ${lines.map((line) => `"${line}\\n"`).join(' +\n    ')};`],
    ['appended', lines.map((line) => `text.append("${line}");`).join('\n')],
    ['indented', `key: |\n  ${lines.join('\n  ')}`],
    ['commented out', `# ${lines.join('\n# ')}`],
    ['on one line', `KEY="${lines.join(' ')}"`],
    ['in base64', `tls.key: ${base64(pem)}`],
  ])('is the same finding %s', async (_, text) => {
    const [{ hash }] = await sightingsIn(pem);
    expect(await sightingsIn(text)).toMatchObject([{ rule: 'private-key', confidence: 'high', hash }]);
  });

  test('is graded lower when encrypted', async () => {
    const encrypted = privateKey.export({ type, format: 'pem', cipher: 'aes-128-cbc', passphrase: 'dummy' });
    expect(await reportedIn(encrypted)).toEqual(['private-key-encrypted']);
  });

  test('is no finding when cut short with dots', async () => {
    expect(await sightingsIn(`${lines[0]}\n${lines[1].slice(0, 50)}...\n${lines.at(-1)}`)).toEqual([]);
  });
});

test('the header of a key does not hide a token after it', async () => {
  const text = `const header = "-----BEGIN PRIVATE KEY-----";\nconst token = "${TOKEN}";`;
  expect(await reportedIn(text, 'app.js')).toEqual(['github-pat']);
});

test('a binary file is neither searched nor a gap', async () => {
  const bytes = Buffer.concat([Buffer.from(Array.from({ length: 2000 }, (_, at) => at)), Buffer.from(TOKEN)]);
  expect(await analyze({ 'logo.png': bytes })).toEqual({ facts: [], gaps: [] });
});

test('the keyword search finds what a plain search finds', () => {
  const word = (characters, size) => fc.string({ unit: fc.constantFrom(...characters), ...size });
  const keywords = fc.array(word('ab_', { minLength: 1, maxLength: 5 }), { minLength: 1, maxLength: 8 });
  const property = fc.property(keywords, word('abAB_é', { maxLength: 60, size: 'max' }), (words, text) => {
    const found = [];
    keywordSearch(words)(Buffer.from(text, 'latin1'), (index, at) => found.push(`${index} ${at}`));
    const expected = words.flatMap((each, index) =>
      text.split('').flatMap((_, at) => (text.toLowerCase().startsWith(each, at) ? [`${index} ${at}`] : [])),
    );
    expect([found.length, new Set(found)]).toEqual([expected.length, new Set(expected)]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
