import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readRuleSources } from '../../../engines/core/shipped/rule-sources.js';
import { judgeSecrets, maskSecrets, secretAnalyzer } from '../../../engines/secrets/index.js';
import { expand } from './notation.js';
import { analyze, findingsIn, KEY, sightingsIn } from './scan.js';

const TOKEN = expand('ghp_«crc62:«alnum:30»»');
const PASSWORD = expand('«password»');
const OTHER_KEY = Buffer.from('another installation');

test('one value is one finding, named by its most specific rule', async () => {
  const secret = expand('«b64:40»');
  const findings = await findingsIn({
    'b.env': `AWS_SECRET_ACCESS_KEY=${secret}`,
    'a.py': `\ntoken = "${secret}"`,
  });
  expect(findings).toMatchObject([
    {
      ruleId: 'aws-secret-access-key',
      findingClass: 'secret',
      severity: 'CRITICAL',
      cwe: ['CWE-798'],
      location: { path: 'a.py', line: 2 },
      paths: ['a.py', 'b.env'],
      items: [],
      evidence: { places: 2, other_places: ['b.env:1'] },
    },
  ]);
});

test('the list of other places is capped, but every file is in `paths`', async () => {
  const [finding] = await findingsIn(
    Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`f${at}`, TOKEN])),
  );
  expect([finding.paths.length, finding.evidence.other_places.length]).toEqual([50, 20]);
});

test('a finding stands at the place that earns its severity', async () => {
  const line = `password = "${PASSWORD}"`;
  expect(await findingsIn({ 'a_test.py': line, 'b.py': line })).toMatchObject([
    { severity: 'MEDIUM', location: { path: 'b.py' }, evidence: { other_places: ['a_test.py:1'] } },
  ]);
});

test('a private key that only tests hold is INFO', async () => {
  const pem = expand('«pem:PRIVATE KEY»');
  expect(await findingsIn({ 'testdata/a.pem': pem })).toMatchObject([{ severity: 'INFO' }]);
  expect(await findingsIn({ 'testdata/a.pem': pem, 'examples/a.pem': pem })).toMatchObject([
    { severity: 'HIGH' },
  ]);
});

describe('identity', () => {
  const identities = async (files, key) => (await findingsIn(files, key)).map(({ identity }) => identity);
  const before = { 'a.py': `token = "${TOKEN}"\npassword = "${PASSWORD}"` };
  const after = { 'src/b.py': `import os\n\ntoken='${TOKEN}'\n\npassword = \t'${PASSWORD}'\n` };

  test('survives moving, reformatting and renaming', async () => {
    expect(await identities(after)).toEqual(await identities(before));
  });

  test('has a portable key that needs no shared key', async () => {
    const [ours, theirs] = [await identities(before), await identities(after, OTHER_KEY)];
    expect(theirs.map(({ portableKey }) => portableKey)).toEqual(ours.map(({ portableKey }) => portableKey));
    expect(theirs[0].keys).not.toEqual(ours[0].keys);
    expect(secretAnalyzer(OTHER_KEY).digest).not.toBe(secretAnalyzer(KEY).digest);
  });

  test('does not depend on the value of a password, which could be guessed from it', async () => {
    const [one] = await identities({ 'a.py': 'password = "Winter2031!"' });
    const [other] = await identities({ 'a.py': 'password = "Autumn2032!"' });
    expect(one.portableKey).toBe(other.portableKey);
  });

  test('tells apart two passwords of one name', async () => {
    const both = await identities({ 'a.py': 'password = "Winter2031!"', 'b.py': 'password = "Autumn2032!"' });
    expect(new Set(both.map(({ portableKey }) => portableKey)).size).toBe(2);
  });
});

test('the evidence names the commit that first held the value', async () => {
  const [sighting] = await sightingsIn(TOKEN, 'now.txt');
  const history = [
    { ...sighting, commit: 'b', committedAt: '2031-01-01T00:00:00Z', order: 1, ignoredRules: [] },
    {
      ...sighting,
      path: 'then.txt',
      commit: 'a',
      committedAt: '2031-01-01T00:00:00Z',
      order: 0,
      ignoredRules: [],
    },
  ];
  const origin = {
    introduced_commit: 'a',
    introduced_at: '2031-01-01T00:00:00Z',
    introduced_path: 'then.txt',
  };
  const [[present], [gone]] = [await judgeSecrets([sighting], history), await judgeSecrets([], history)];
  expect(present).toMatchObject({
    items: [],
    location: { path: 'now.txt' },
    evidence: { ...origin, at_tip: true },
  });
  expect(gone).toMatchObject({
    items: ['history'],
    location: { path: 'then.txt' },
    evidence: { at_tip: false },
  });
  expect(gone.identity).toEqual(present.identity);
});

test('a name that gives the value away is left out', async () => {
  const [sighting] = await sightingsIn('MARMALADE_PASSWORD=marmalade');
  expect(sighting).toMatchObject({ rule: 'generic-password' });
  expect(sighting).not.toHaveProperty('name');
});

test('no random part of any example reaches a sighting, a finding or a masked text', async () => {
  for (const { id, examples } of readRuleSources('secrets/rules')) {
    const path = examples.path ?? 'settings';
    const [text, variant] = [expand(examples.fail[0], 'one'), expand(examples.fail[0], 'other')];
    const { facts } = await analyze({ [path]: text });
    const masked = await maskSecrets(path, text);
    const shown = JSON.stringify([facts, await judgeSecrets(facts)]);
    const random = (text.match(/[\w+/]{10}/g) ?? []).filter((piece) => !variant.includes(piece));
    expect(
      random.filter((piece) => shown.includes(piece)),
      id,
    ).toEqual([]);
    expect(masked, id).toContain('*'.repeat(12));
    expect(await sightingsIn(masked, path), id).toEqual([]);
  }
});

describe('masking', () => {
  const stars = (value) => '*'.repeat(value.length);
  const wrapped = Buffer.from(`token=${TOKEN}`).toString('base64');

  test.each([
    ['a token', 'call("%")', TOKEN],
    ['a token after wide characters and CRLF', '// 密码 🔑\r\nx = "%"\r\n', TOKEN],
    ['a token with a wrong checksum', 'call("%")', expand('ghp_«alnum:36»')],
    ['a password that is only a word', 'password = "%"', 'Marmalade'],
    ['a password that looks like a template', 'password = "%"', '<qx;zk{w'],
    ['a password with spaces', 'password = "%"', 'open the pod bay 2'],
    ['a password in a URL', 'connect("mysql://shop:%@localhost/shop")', 'shop'],
    ['a value where it stands again', 'password = "%"\nlogin(user, "%")', PASSWORD],
    ['a random string without a name', 'new SecretKeySpec("%".getBytes())', expand('«hex:32»')],
    ['base64 that holds a token', 'decode("%")', wrapped],
  ])('hides %s', async (_, template, value) => {
    const masked = await maskSecrets('test/app.py', template.replaceAll('%', value));
    expect(masked).toBe(template.replaceAll('%', stars(value)));
  });

  test('hides a key, and keeps its lines', async () => {
    const pem = expand('«pem:PRIVATE KEY»');
    const lines = (await maskSecrets('a.pem', pem)).split('\n');
    expect(lines.slice(1, -1)).toEqual(pem.split('\n').slice(1, -1).map(stars));
  });

  test('leaves code alone', async () => {
    const code =
      'const password = request.body.password;\nquery(`WHERE token = ${token} AND key = "${key}"`);';
    expect(await maskSecrets('app.js', code)).toBe(code);
  });

  test('changes characters only into stars', async () => {
    const piece = fc.constantFrom(
      'password',
      '=',
      ': ',
      '"',
      "'",
      '\n',
      '\r\n',
      ' ',
      'é',
      '🔑',
      TOKEN,
      PASSWORD,
      wrapped,
    );
    const property = fc.asyncProperty(fc.array(piece, { maxLength: 20 }), async (pieces) => {
      const text = pieces.join('');
      const masked = await maskSecrets('settings', text);
      expect(
        masked
          .split('')
          .map((each, at) => (each === '*' ? text[at] : each))
          .join(''),
      ).toBe(text);
      expect(masked.split('\n').length).toBe(text.split('\n').length);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
