import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { SEVERITIES } from '../../../engines/core/observation.js';
import { DAY, HOUR } from '../../../src/platform/duration.js';
import { outcomeOf, sighting, sightings, startClockedFarm } from '../../support/clocked-farm.js';
import { idsOf, rulesOf } from '../../support/farm.js';

let farm, org, all;

/** Findings that differ along every filter, with many ties in every sort. */
beforeAll(async () => {
  farm = await startClockedFarm();
  org = await farm.organization();
  await org.policy('sla', { default_due_days: { CRITICAL: 2, HIGH: 4, MEDIUM: 40 } });
  for (const [index, repo] of ['acme/shop', 'acme/blog', 'beta/app', 'beta/pushed'].entries()) {
    const seen = sightings(30, (at) => ({
      severity: SEVERITIES[at % 5],
      path: `src/${at % 4}.js`,
      reachable: at % 3 === 0 || undefined,
      inKev: at % 7 === 0,
      ...(at % 4 === 1 && { engine: 'iac', findingClass: 'misconfig' }),
    }));
    const source = index === 3 ? 'ingest' : 'hosted';
    await org.see(seen, { repo, source });
    await org.see(seen.slice(3), { repo, source });
    farm.jump(DAY);
  }
  for (const [at, { finding_id: id }] of (await org.findings()).entries()) {
    if (at % 6 === 0)
      await org.decide(id, ['accepted', 'mitigated', 'false_positive'][(at / 6) % 3], {
        expires_at: farm.secondsIn(at % 36 ? DAY : HOUR),
      });
    if (at % 5 === 0) await org.call(`C/findings/${id}/owner`, { owner: at % 2 ? 'ana' : 'bo' });
  }
  await farm.pass(2 * HOUR);
  all = await org.findings('status=open&status=resolved&status=closed');
});

async function walk(api, search, afterPage = async () => {}) {
  const found = [];
  for (let cursor = ''; ; await afterPage()) {
    const page = await api.call(`C/findings?${search}&cursor=${cursor}`);
    found.push(...page.findings);
    cursor = page.next_cursor;
    if (!cursor) return found;
  }
}

/** For each filter: values to try, and a finding's own. */
const FILTERS = {
  severity: [SEVERITIES, (finding) => finding.severity],
  finding_class: [['misconfig', 'scan_finding', 'secret'], (finding) => finding.finding_class],
  engine: [['iac', 'sast'], (finding) => finding.engine],
  status: [['open', 'resolved', 'closed'], (finding) => finding.status],
  account: [['acme', 'beta'], (finding) => finding.account],
  owner: [['', 'ana', 'bo'], (finding) => finding.owner],
  sla: [['breached', 'due_soon', 'on_track', 'exempt', 'none'], (finding) => finding.sla_state],
  repo: [['acme/shop', 'acme/blog', 'beta/app'], (finding) => finding.repo],
  source: [['hosted', 'ingest', 'other'], (finding) => finding.source],
  reachable: [['true', 'false'], (finding) => String(finding.reachable ?? false)],
  kev: [['true', 'false'], (finding) => String(finding.in_kev)],
};
const SINGLE = new Set(['source', 'reachable', 'kev']);

function matching(filter) {
  const chosen = Object.entries({ status: ['open', 'resolved'], ...filter });
  return all.filter((finding) => chosen.every(([key, values]) => values.includes(FILTERS[key][1](finding))));
}

test('any mix of filters lists, counts and groups exactly the findings that show those values', async () => {
  expect(new Set(all.map((finding) => finding.sla_state)).size).toBe(5);
  const filters = fc
    .subarray(Object.keys(FILTERS), { maxLength: 3 })
    .chain((keys) =>
      fc.record(
        Object.fromEntries(
          keys.map((key) => [
            key,
            fc.subarray([...FILTERS[key][0]], { minLength: 1, maxLength: SINGLE.has(key) ? 1 : 2 }),
          ]),
        ),
      ),
    );
  const property = fc.asyncProperty(filters, async (filter) => {
    const search = new URLSearchParams(
      Object.entries(filter).flatMap(([key, values]) => values.map((value) => [key, value])),
    ).toString();
    const expected = matching(filter);
    expect(idsOf(await org.findings(search))).toEqual(idsOf(expected));

    const { facets } = await org.call(`C/findings/facets?${search}`);
    expect(facets.total).toBe(expected.length);
    for (const [key, [values]] of Object.entries(FILTERS)) {
      for (const value of values)
        expect(facets[key][value] ?? 0, `${key}=${value}`).toBe(
          matching({ ...filter, [key]: [value] }).length,
        );
    }
    const { causes, distinct } = await org.call(`C/findings/causes?${search}`);
    const urns = expected.map(({ cause }) => cause.urn);
    expect([distinct, ...causes.map(({ count }) => count)]).toEqual([
      new Set(urns).size,
      ...causes.map(({ urn }) => urns.filter((each) => each === urn).length),
    ]);
  });
  await fc.assert(property, { seed: 4, numRuns: 60 });
});

test('q is taken literally, `both` is no filter, and a cause lists its findings', async () => {
  expect(new Set(rulesOf(await org.findings('q=RULE-29')))).toEqual(new Set(['rule-29']));
  expect([await org.findings('q=rule_29'), await org.findings('q=%25')]).toEqual([[], []]);
  expect(await org.findings('source=both')).toEqual(await org.findings());
  const [cause] = (await org.call('C/findings/causes')).causes;
  expect(await org.findings(`cause=${encodeURIComponent(cause.key)}`)).toHaveLength(cause.count);
});

test('a filter takes its first 100 values, and one that is unknown or malformed is refused', async () => {
  const padded = (count) => `${'repo=none&'.repeat(count)}repo=acme/shop`;
  expect([(await org.findings(padded(99))).length, await org.findings(padded(100))]).toEqual([27, []]);
  for (const search of ['severity=grave', 'colour=red', 'kev=maybe', 'limit=0', 'sort=title'])
    expect(await outcomeOf(org.request(`C/findings?${search}`)), search).toBe('400 invalid_request');
});

test('the classes are the eleven of the picker', async () => {
  const { classes } = await org.call('C/findings/classes');
  expect([
    classes.length,
    classes.includes('device_posture'),
    classes.includes('workload_coverage_gap'),
  ]).toEqual([11, true, false]);
});

describe('paging', () => {
  const KEYS = {
    lc_risk: (finding) => finding.lc_risk,
    severity: (finding) => -SEVERITIES.indexOf(finding.severity),
    first_seen: (finding) => Date.parse(finding.first_seen),
    due_at: (finding) => Date.parse(finding.due_at),
  };

  test.each(
    Object.keys(KEYS).flatMap((sort) => [
      [sort, 'asc'],
      [sort, 'desc'],
    ]),
  )('by %s %s gives each finding once, in order, undated last', async (sort, order) => {
    const found = await walk(org, `sort=${sort}&order=${order}&limit=7`);
    expect(idsOf(found)).toEqual(idsOf(matching({})));
    const keys = found.map(KEYS[sort]);
    const dated = keys.filter((key) => !Number.isNaN(key)).sort((a, b) => (order === 'asc' ? a - b : b - a));
    expect(keys).toEqual([...dated, ...keys.filter(Number.isNaN)]);
  });

  test('is riskiest first by default, and soonest first by due_at', async () => {
    expect(await org.findings()).toEqual(await org.findings('sort=lc_risk&order=desc'));
    expect(await org.findings('sort=due_at')).toEqual(await org.findings('sort=due_at&order=asc'));
  });

  test('neither skips nor repeats while findings arrive and are resolved', async () => {
    const busy = await farm.organization(sightings(40));
    const before = idsOf(await busy.findings());
    let round = 0;
    const found = await walk(busy, 'status=open&limit=6', async () => {
      await busy.decide((await busy.findings('status=open&severity=HIGH'))[0].finding_id, 'accepted');
      await busy.see([sighting('new', { severity: 'CRITICAL' })], { repo: `acme/new-${round++}` });
    });
    expect(idsOf(found)).toEqual(before);
  });

  test('refuses a cursor of another sort, and a made-up one', async () => {
    const { next_cursor: cursor } = await org.call('C/findings?limit=1');
    const overlong = Buffer.from(
      `["first_seen desc",["2020-01-01T00:00:00.${'0'.repeat(300)}Z","a"]]`,
    ).toString('base64url');
    for (const search of [
      `sort=first_seen&cursor=${overlong}`,
      `sort=first_seen&cursor=${cursor}`,
      `order=asc&cursor=${cursor}`,
      'cursor=abc',
    ])
      expect(await outcomeOf(org.request(`C/findings?${search}`))).toBe('400 invalid_cursor');
  });
});

test('pages, causes, changes and samples have their defaults and their caps', async () => {
  const big = await farm.organization(sightings(1100, (at) => ({ path: `${at}.js` })));
  const lengths = (route, field) =>
    Promise.all(['', '?limit=5000'].map(async (search) => (await big.call(route + search))[field].length));
  expect(await lengths('C/findings', 'findings')).toEqual([100, 1000]);
  expect(await lengths('C/findings/causes', 'causes')).toEqual([20, 200]);
  expect(await lengths('C/changes', 'changes')).toEqual([50, 1000]);
  const sampled = async (body) => (await big.call('C/simulate/findings', body)).sample.length;
  expect([await sampled({}), await sampled({ sample_limit: 500 })]).toEqual([25, 100]);
  expect(parse(await (await big.send('C/findings?format=csv')).text())).toHaveLength(1101);
});

describe('CSV', () => {
  test('is an attachment of the filtered findings, in order', async () => {
    const response = await org.send('C/findings?format=csv&severity=HIGH&limit=2');
    expect([response.headers.get('content-type'), response.headers.get('content-disposition')]).toEqual([
      'text/csv; charset=utf-8',
      'attachment; filename="findings.csv"',
    ]);
    const expected = (await org.findings('severity=HIGH')).map(
      ({ finding_id, status, sla_state, due_at }) => ({ finding_id, status, sla_state, due_at }),
    );
    expect(parse(await response.text(), { columns: true })).toMatchObject(expected);
  });

  test('holds no cell that a spreadsheet would run, whichever separator it splits at', async () => {
    const titles = [
      '=1+1',
      '+1',
      '-1',
      '@SUM(A1)',
      '\t=1',
      ' =1',
      '\r=1',
      'a;=1',
      'a\n=1',
      'a",=1',
      '＝1',
      '# not a comment',
    ];
    const hostile = await farm.organization(
      titles.map((title, at) => sighting(`rule-${at}`, { title, path: '=cmd.js' })),
    );
    const text = await (await hostile.send('C/findings?format=csv')).text();
    const rows = parse(text, { comment: '#', comment_no_infix: true });
    const cells = [...rows.flat(), ...text.split(/[;\t\r\n]/)];
    expect([rows.length, cells.filter((cell) => /^[\s"]*[=+\-@＝]/.test(cell))]).toEqual([
      titles.length + 1,
      [],
    ]);
  });

  test('says in a comment where it was cut, and how to go on', async () => {
    const first = await (await org.send('C/findings?format=csv&max_rows=100')).text();
    const [, cursor] = /\r\n# truncated at 100 rows\r\n# next_cursor=(.+)\r\n$/.exec(first);
    const rest = await (await org.send(`C/findings?format=csv&cursor=${cursor}`)).text();
    const rows = [first, rest].flatMap((text) =>
      parse(text, { columns: true, comment: '#', comment_no_infix: true }),
    );
    expect(idsOf(rows)).toEqual(idsOf(matching({})));
  });

  test('is refused on the other reads', async () => {
    for (const route of ['findings/facets', 'findings/causes', 'changes', 'overview'])
      expect((await org.request(`C/${route}?format=csv`)).status).toBe(400);
  });
});

test('the overview counts open findings, and the changes are newest first', async () => {
  const open = matching({ status: ['open'] });
  const count = (filter) => matching({ status: ['open'], ...filter }).length;
  const overview = await org.call('C/overview');
  expect(overview).toMatchObject({
    open_count: open.length,
    severity_counts: { CRITICAL: count({ severity: ['CRITICAL'] }), INFO: count({ severity: ['INFO'] }) },
    reachable_open: count({ reachable: ['true'] }),
    reachable_criticals: count({ reachable: ['true'], severity: ['CRITICAL'] }),
    breached_count: count({ sla: ['breached'] }),
    top_issue: open[0],
  });
  const { changes } = await org.call('C/changes?limit=1000');
  expect([changes[0].change, changes.at(-1).change, overview.recent_changes]).toEqual([
    'reopened',
    'created',
    changes.slice(0, 10),
  ]);
  const empty = await (await farm.organization()).call('C/overview');
  expect([empty.score, empty.open_count, 'top_issue' in empty]).toEqual([0, 0, false]);
});

test('a simulation counts apart what is above the ceiling, and leaves out what a person has decided', async () => {
  const open = matching({ status: ['open'], account: ['acme'] });
  const critical = open.filter(({ severity }) => severity === 'CRITICAL');
  const answer = await org.call('C/simulate/findings', { match: { account: 'acme' } });
  expect(answer).toMatchObject({
    evaluated: matching({ status: ['open'] }).length,
    matched: open.length - critical.length,
    partial: critical.length,
    indeterminate: 0,
    truncated: false,
  });
  expect(idsOf(answer.partial_sample)).toEqual(idsOf(critical));
});

test('a simulation by repository counts apart what is in none', async () => {
  const own = await farm.organization([sighting('in a repository')]);
  const urn = `lcrn:1:${own.oid}:git:Account:acme`;
  await own.see([sighting('in none')], { subject: { urn, type: 'Account', name: 'acme', account: 'acme' } });
  const answer = await own.call('C/simulate/findings', { match: { repo: ['acme/*'] } });
  expect([answer.matched, answer.indeterminate, rulesOf(answer.indeterminate_sample)]).toEqual([
    1,
    1,
    ['in none'],
  ]);
});

test('the owner facet says that it is cut at 50, and keeps a pinned owner', async () => {
  const own = await farm.organization(sightings(52));
  for (const [at, { finding_id: id }] of (await own.findings()).entries())
    await own.call(`C/findings/${id}/owner`, { owner: `owner-${100 + at}` });
  const ownersOf = async (search) => {
    const { facets } = await own.call(`C/findings/facets?${search}`);
    return [Object.keys(facets.owner).length, facets.owner_truncated, facets.owner['owner-151']];
  };
  expect(await ownersOf('')).toEqual([50, true, undefined]);
  expect(await ownersOf('owner_pin=owner-151')).toEqual([50, true, 1]);
  expect((await ownersOf('q=rule-51')).slice(0, 2)).toEqual([2, false]);
});
