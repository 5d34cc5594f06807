import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { matchPackages } from '../../../engines/dependencies/advisories/match.js';
import { advisoryFrom, osvRecord } from '../../../engines/dependencies/advisories/osv.js';
import { resolvePackages } from '../../../engines/dependencies/packages.js';
import { advisory } from '../../support/advisories.js';

function match(records, versions, { ecosystem = 'npm', name = 'lib', kev = [], epss = {} } = {}) {
  const declarations = [versions].flat().map((version, at) => {
    return { id: String(at), name, version, line: at + 1, direct: true, dev: false, requires: [] };
  });
  return matchPackages(resolvePackages(ecosystem, 'lock', declarations), {
    advisories: () => records.flatMap((record) => advisoryFrom(osvRecord.parse(record), ecosystem) ?? []),
    isKnownExploited: (cve) => kev.includes(cve),
    epss: (cve) => epss[cve],
  });
}

const fixOf = (...args) => match(...args).map(({ vulns }) => vulns[0].fix_version);
const ranged = (...events) => advisory('A-1', 'lib', undefined, { events });

describe('ranges', () => {
  const twoLines = ranged(
    { introduced: '0' },
    { fixed: '1.4.7' },
    { introduced: '2.0.0' },
    { fixed: '2.10.0' },
  );

  test.each([
    ['1.4.6', ['1.4.7']],
    ['1.4.7-rc.1', ['1.4.7']],
    ['1.4.7', []],
    ['1.9.0', []],
    ['2.9.0', ['2.10.0']],
    ['2.10.0', []],
  ])('%s gets the fix on its own release line: %j', (version, fixes) => {
    expect(fixOf([twoLines], version)).toEqual(fixes);
  });

  test('last_affected is inclusive and names no fix', () => {
    const record = ranged({ introduced: '1.0.0' }, { last_affected: '1.2.0' });
    expect(['0.9.0', '1.2.0', '1.2.1'].map((version) => fixOf([record], version))).toEqual([
      [],
      [undefined],
      [],
    ]);
  });

  test("a listed version matches in the ecosystem's own spelling", () => {
    const record = {
      id: 'A-1',
      affected: [{ package: { ecosystem: 'PyPI', name: 'My_Lib' }, versions: ['3.2'] }],
    };
    expect(match([record], ['3.2.0', '3.2.1'], { ecosystem: 'PyPI', name: 'my-lib' })[0].vulns).toMatchObject(
      [{ package_version: '3.2.0' }],
    );
  });

  test('a fix that is itself affected is passed over', () => {
    const record = ranged({ introduced: '0' }, { fixed: '1.1.0' });
    record.affected.push(
      advisory('', 'lib', undefined, { events: [{ introduced: '1.0.5' }, { fixed: '1.3.0' }] }).affected[0],
    );
    expect(fixOf([record], '1.0.0')).toEqual(['1.3.0']);
  });

  test('a Go fix has the v that Go needs', () => {
    expect(
      fixOf([advisory('GO-1', 'lib', '1.2.0', { ecosystem: 'Go' })], 'v1.1.0', { ecosystem: 'Go' }),
    ).toEqual(['v1.2.0']);
  });

  test('events give the same answer in any order, and the fix is the end of the interval', () => {
    const bounds = fc
      .uniqueArray(fc.integer({ min: 1, max: 30 }), { minLength: 1 })
      .map((all) => all.toSorted((a, b) => a - b));
    const property = fc.property(
      bounds,
      fc.integer({ min: 0, max: 31 }),
      fc.boolean(),
      (sorted, installed, reverse) => {
        const events = sorted.map((minor, at) => ({
          [at % 2 === 0 ? 'introduced' : 'fixed']: `1.${minor}.0`,
        }));
        const passed = sorted.filter((minor) => minor <= installed).length;
        const expected = passed % 2 === 1 ? [events[passed]?.fixed] : [];
        expect(fixOf([ranged(...(reverse ? events.toReversed() : events))], `1.${installed}.0`)).toEqual(
          expected,
        );
      },
    );
    fc.assert(property, { seed: 1 });
  });
});

describe('findings', () => {
  test('a withdrawn record, an unpinned package and a branch match nothing', () => {
    const ecosystem = 'Packagist';
    expect(match([advisory('A-1', 'lib', '2.0.0', { ecosystem })], 'dev-main', { ecosystem })).toEqual([]);
    expect(match([advisory('A-1', 'lib', '2.0.0', { withdrawn: '2026-02-01T00:00:00Z' })], '1.0.0')).toEqual(
      [],
    );
    expect(match([advisory('A-1', 'lib', '2.0.0')], [undefined])).toEqual([]);
  });

  test('records linked through an alias are one finding, with the fix that satisfies all', () => {
    const records = [
      advisory('OTHER-1', 'lib', '1.5.0', { aliases: ['CVE-2026-1'] }),
      advisory('GHSA-1', 'lib', '1.4.0', { aliases: ['CVE-2026-1'] }),
      advisory('UNREVIEWED-1', 'lib', undefined, { aliases: ['OTHER-1'] }),
      advisory('SEPARATE-1', 'lib', '1.1.0'),
    ];
    expect(match(records, '1.0.0').map(({ vulns }) => vulns)).toMatchObject([
      [
        {
          id: 'GHSA-1',
          cve: 'CVE-2026-1',
          aliases: ['CVE-2026-1', 'OTHER-1', 'UNREVIEWED-1'],
          fix_version: '1.5.0',
        },
      ],
      [{ id: 'SEPARATE-1', aliases: [] }],
    ]);
  });

  test('two affected versions in one file share a finding, whose identity holds no version', () => {
    const record = advisory('A-1', 'lib', '2.0.0');
    const [both] = match([record], ['1.10.0', '1.9.0', '2.0.0']);
    expect(both.vulns.map((vuln) => vuln.package_version)).toEqual(['1.9.0', '1.10.0']);
    expect(both.identity).toEqual(match([record], '0.1.0')[0].identity);
  });

  test('KEV and EPSS are looked up under every CVE of the group', () => {
    const record = advisory('A-1', 'lib', '2.0.0', { aliases: ['CVE-2026-1', 'CVE-2026-2'] });
    const epss = {
      'CVE-2026-1': { score: 0.1, percentile: 0.5 },
      'CVE-2026-2': { score: 0.7, percentile: 0.9 },
    };
    expect(match([record], '1.0.0', { kev: ['CVE-2026-2'], epss })).toMatchObject([
      { inKev: true, epss: { score: 0.7 } },
    ]);
  });

  const cvss = (score) => ({ severity: [{ type: 'CVSS_V3', score }], database_specific: {} });
  test.each([
    ["the publisher's rating", { database_specific: { severity: 'MODERATE' } }, 'MEDIUM', undefined],
    ['CVSS 3', cvss('CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H'), 'CRITICAL', 9.8],
    ['CVSS 4', cvss('CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:N/VI:N/VA:H/SC:N/SI:N/SA:N'), 'HIGH', 8.7],
    ['nothing but a broken vector', cvss('CVSS:3.1/nonsense'), 'MEDIUM', undefined],
    ['an informational notice', { database_specific: { informational: 'unmaintained' } }, 'INFO', undefined],
  ])('severity comes from %s', (_name, fields, severity, score) => {
    const [finding] = match([{ ...advisory('A-1', 'lib', '2.0.0'), ...fields }], '1.0.0');
    expect([finding.severity, finding.vulns[0].cvss_score]).toEqual([severity, score]);
  });

  test('a MAL record is critical malware', () => {
    expect(match([advisory('MAL-2026-1', 'lib')], '1.0.0')).toMatchObject([
      { findingClass: 'malware', severity: 'CRITICAL' },
    ]);
  });
});

test('chains are shortest, and only what development alone brings in is dev', () => {
  const declare = (name, requires, root) => ({
    id: name,
    name,
    version: '1',
    line: 1,
    requires,
    direct: false,
    dev: undefined,
    ...root,
  });
  const packages = resolvePackages('npm', 'lock', [
    declare('app', ['mid'], { direct: true, dev: false }),
    declare('tool', ['shared', 'own'], { direct: true, dev: true }),
    declare('mid', ['shared', 'app']),
    declare('shared', []),
    declare('own', []),
  ]);
  expect(packages.map(({ chain, dev }) => [chain.join(' '), dev])).toEqual([
    ['app@1', false],
    ['app@1 mid@1', false],
    ['tool@1 own@1', true],
    ['app@1 mid@1 shared@1', false],
    ['tool@1', true],
  ]);
});
