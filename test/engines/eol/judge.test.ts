import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseCycles } from '../../../engines/eol/index.js';
import { scan } from './scan.js';

const RUNS = { seed: 20_250_901, numRuns: 200 };

test('a finding names the release, its last day and where to move', async () => {
  const { observations } = await scan({ 'web/.nvmrc': 'v12.22.1' });
  expect(observations).toEqual([
    {
      engine: 'eol',
      identity: { anchor: 'web/.nvmrc', keys: ['nodejs'] },
      paths: ['web/.nvmrc'],
      items: ['nodejs'],
      ruleId: 'eol-nodejs',
      findingClass: 'scan_finding',
      severity: 'HIGH',
      title: 'Node.js 12 reached end of life on 2022-04-30',
      location: { path: 'web/.nvmrc', line: 1 },
      cwe: ['CWE-1104'],
      evidence: { product: 'nodejs', releases: ['12'], declared: ['v12.22.1'], end_of_life: '2022-04-30' },
      remediation: expect.stringMatching(/2022-04-30\. Move to a supported release such as Node\.js \d+/),
    },
  ]);
});

test('a bump from one dead release to another keeps the identity', async () => {
  const before = await scan({ Dockerfile: 'FROM node:12' });
  const after = await scan({ Dockerfile: '# web\nFROM node:16' });
  expect(after.observations[0]?.identity).toEqual(before.observations[0]?.identity);
});

test.each([
  ['2025-04-29', undefined],
  ['2025-04-30', 'LOW'],
  ['2025-11-01', 'MEDIUM'],
  ['2027-05-01', 'HIGH'],
])('on %s Node.js 18 is %s', async (today, severity) => {
  const { observations } = await scan({ '.nvmrc': '18' }, today);
  expect(observations[0]?.severity).toBe(severity);
});

test('a minimum stays LOW however old it is', async () => {
  const { observations } = await scan({ 'go.mod': 'module shop\ngo 1.11' });
  expect(observations[0]?.severity).toBe('LOW');
});

test('a version that cannot be worked out holds the finding of its file and product', async () => {
  const { gaps } = await scan({ Dockerfile: 'ARG V\nFROM python:$V' });
  expect(gaps).toMatchObject([{ engine: 'eol', holds: [{ path: 'Dockerfile', item: 'python' }] }]);
});

test('refreshed cycles win, and the built-in table fills what they lack', async () => {
  const nodejs = [
    { name: '12', end: '2040-01-01' },
    { name: '90', codename: 'thorium', end: true },
  ];
  const files = { 'a/.nvmrc': 'lts/erbium', 'b/.nvmrc': 'lts/thorium', 'c/.nvmrc': '14' };
  const { observations } = await scan(files, '2025-09-01', { nodejs });
  expect(observations.map(({ title }) => title)).toEqual([
    'Node.js 90 is past its end of life',
    'Node.js 14 reached end of life on 2023-04-30',
  ]);
});

test('titles and evidence are the same on every day', async () => {
  const files = { Dockerfile: 'FROM python:3.7-buster\nFROM python:2.7\nFROM nginx:1.13' };
  async function wording(today?: string) {
    const { observations } = await scan(files, today);
    return observations.map(({ title, evidence }) => ({ title, evidence }));
  }
  const expected = await wording();
  const days = fc.date({ min: new Date('2024-01-01'), max: new Date('2060-01-01'), noInvalidDate: true });
  const property = fc.asyncProperty(days, async (day) => {
    expect(await wording(day.toISOString())).toEqual(expected);
  });
  await fc.assert(property, RUNS);
});

test('a range is a finding exactly when each release in it is one', async () => {
  const isDead = async (range: string) => (await scan({ '.nvmrc': range })).observations.length > 0;
  const property = fc.asyncProperty(fc.integer({ min: 4, max: 30 }), fc.nat(5), async (low, more) => {
    const each = await Promise.all(Array.from({ length: more + 1 }, (_, at) => isDead(`${low + at}`)));
    expect(await isDead(`>=${low} <=${low + more}`)).toBe(each.every(Boolean));
  });
  await fc.assert(property, RUNS);
});

describe('parseCycles', () => {
  const cycles = [
    { name: '40.04', end: false },
    { name: '38.04', codename: 'mellow', end: '2043-05-31' },
  ];

  test('reads the answer for a product', () => {
    const releases = [
      { name: '40.04', codename: null, isEol: false, eolFrom: null, latest: null },
      { name: '38.04', codename: 'Mellow Marmot', isEol: false, eolFrom: '2043-05-31' },
    ];
    expect(parseCycles({ result: { name: 'ubuntu', releases } })).toEqual(cycles);
  });

  test('reads the older array', () => {
    const answer = [
      { cycle: '40.04', eol: false },
      { cycle: 38.04, codename: 'Mellow Marmot', eol: '2043-05-31' },
    ];
    expect(parseCycles(answer)).toEqual(cycles);
  });

  test.each([
    ['<html>', /the top level/],
    [{ message: 'not found' }, /result/],
    [[], /no releases/],
    [[{ cycle: '1', eol: '2020-02-31' }], /0\.eol/],
  ])('refuses %j and names the cause', (answer, cause) => {
    expect(() => parseCycles(answer)).toThrow(cause);
  });
});
