import { beforeAll, expect, test } from 'vitest';
import { simulate } from '../../../src/findings/reads/simulate.js';
import { SECOND } from '../../../src/platform/duration.js';
import { sighting, startClockedFarm } from '../../support/clocked-farm.js';
import { describeWith, startPostgres } from '../../support/servers.js';

const COPIES = `
  insert into findings
  select copy.*
  from findings, generate_series(1, 100000) as number,
    jsonb_populate_record(findings, jsonb_build_object('finding_id', 'fnd_' || number)) as copy
`;

describeWith(['postgres'], 'with 100,001 findings', () => {
  let farm, org;
  beforeAll(async () => {
    farm = await startClockedFarm(
      { DATABASE_URL: await (await startPostgres()).newDatabase() },
      { queues: null },
    );
    org = await farm.organization([sighting('a')]);
    await farm.platform.sql.raw(COPIES);
    await farm.platform.sql.raw('analyze findings');
  });

  test('CSV stops at 100,000 rows and says so', async () => {
    const lines = (await (await org.send('C/findings?format=csv&max_rows=999999')).text()).split('\r\n');
    expect([new Set(lines.filter((line) => line.startsWith('fnd_'))).size, lines.at(-3)]).toEqual([
      100_000,
      '# truncated at 100000 rows',
    ]);
  });

  test('a simulation stops at 50,000 rows, or after 15 seconds', async () => {
    expect(await org.call('C/simulate/findings', {})).toMatchObject({
      evaluated: 50_000,
      matched: 50_000,
      truncated: true,
    });
    const view = { sql: farm.platform.sql, scope: { oid: org.oid }, now: farm.now() };
    const slow = await simulate(view, { match: {}, sample_limit: 0 }, () => farm.jump(5 * SECOND));
    expect(slow).toMatchObject({ evaluated: 6000, truncated: true });
  });
});
