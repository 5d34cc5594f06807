import { Webhook } from 'standardwebhooks';
import { beforeAll, describe, expect, test } from 'vitest';
import { createAddressGuard } from '../../src/platform/address-guard.js';
import { HOUR, MINUTE, SECOND } from '../../src/platform/duration.js';
import { openReceiver } from '../../src/platform/receiver.js';
import { outcomeOf, sighting, sightings, startClockedFarm } from '../support/clocked-farm.js';
import { startFarm } from '../support/farm.js';
import { selfSignedCertificate } from '../support/git-host.js';
import { SIGNING_KEY, startReceiver } from '../support/receiver.js';
import { freePort, until } from '../support/scratch.js';
import { describeWith } from '../support/servers.js';

const RECORD = '/v1/hive/output/{oid}/hook';
let farm;
beforeAll(async () => {
  farm = await startClockedFarm({ SCANFARM_ALLOW_HOSTS: '127.0.0.1' });
});

/** An organization with one earlier finding, and then an output to a receiver of its own. */
async function withOutput(fields = {}) {
  const [org, receiver] = [await farm.organization(), await startReceiver()];
  await org.see([sighting('earlier')], { repo: 'acme/earlier' });
  await org.save('output', 'hook', { url: receiver.url, secret: SIGNING_KEY, ...fields });
  return {
    org,
    receiver,
    deliveries: async (search = '') =>
      (await org.call(`/v1/outputs/{oid}/hook/deliveries?${search}`)).deliveries,
    replay: (body = {}) => org.call('/v1/outputs/{oid}/hook/replay', body),
    problem: async () => (await org.call(`${RECORD}/mtd`)).sys_mtd.last_error,
  };
}

test("each new event is posted once, in order, as the ledger has it, and the standard's library accepts its signature", async () => {
  const { org, receiver, deliveries } = await withOutput();
  await org.see(sightings(3, () => ({ title: 'naïve “title”' })));
  await org.decide(org.ids['rule-0'], 'accepted');
  await (await farm.organization()).see([sighting('foreign')]);
  await farm.pass(0);
  await farm.pass(HOUR);
  const expected = (await org.events()).slice(1);
  expect(
    receiver.requests.map(({ body, headers }) => new Webhook(SIGNING_KEY).verify(body, headers)),
  ).toEqual(expected);
  expect(receiver.requests.map(({ headers }) => headers['webhook-id'])).toEqual(
    expected.map((event) => event.event_id),
  );
  expect((await deliveries('state=delivered')).map(({ sequence }) => sequence)).toEqual([5, 4, 3, 2]);
});

test('event_types chooses, and a disabled or renamed output catches up with no repeat', async () => {
  const { org, receiver } = await withOutput({ event_types: ['cloud_finding.*', '!*.created'] });
  await org.call(`${RECORD}/mtd`, { usr_mtd: { enabled: false } });
  await org.see([sighting('a')]);
  await org.see([]);
  await farm.pass(0);
  expect(receiver.events()).toEqual([]);
  await org.call(`${RECORD}/mtd`, { usr_mtd: { enabled: true } });
  await farm.pass(0);
  await org.call(`${RECORD}/rename?new_name=moved`, {});
  await org.decide(org.ids.earlier, 'mitigated');
  await farm.pass(0);
  expect(receiver.events().map((event) => event.event_type)).toEqual([
    'cloud_finding.closed',
    'cloud_finding.resolved',
  ]);
});

describe('a receiver that fails', () => {
  test('is tried again on schedule under one id, holds up no later event, and leaves a dead letter to replay', async () => {
    const { org, receiver, deliveries, replay } = await withOutput({ retries: ['1m', '1h'] });
    receiver.answer = ({ body }) => (body.includes('rule-0') ? [500] : [204]);
    await org.see(sightings(2));
    const counts = [];
    for (const step of [0, MINUTE - SECOND, SECOND, HOUR, 9 * HOUR]) {
      await farm.pass(step);
      counts.push(receiver.requests.length);
    }
    expect(counts).toEqual([2, 2, 3, 4, 4]);
    expect(await deliveries('state=dead')).toMatchObject([
      { sequence: 2, attempts: 3, error: 'refused: the receiver answered 500', next_attempt_at: null },
    ]);

    receiver.answer = () => [200];
    expect(await replay()).toEqual({ ok: true, replayed: 1 });
    await farm.pass(0);
    expect([receiver.events().map(({ sequence }) => sequence), await deliveries('state=dead')]).toEqual([
      [2, 3, 2, 2, 2],
      [],
    ]);
    expect(new Set(receiver.requests.map(({ headers }) => headers['webhook-id'])).size).toBe(2);
  });

  test('five times in a row is left alone for a minute, and its record says why until it works', async () => {
    const { org, receiver, problem } = await withOutput();
    receiver.answer = () => undefined;
    await org.see(sightings(20));
    await farm.pass(0);
    await farm.pass(MINUTE - SECOND);
    expect([receiver.requests.length, await problem()]).toEqual([
      5,
      expect.stringMatching(/^no_answer: 127.0.0.1 gave no answer/),
    ]);
    receiver.answer = () => [200];
    await farm.pass(SECOND);
    expect([receiver.requests.length, await problem()]).toEqual([25, null]);
  });

  test('with 429 is waited for as it asks, at no cost in attempts or order', async () => {
    const { org, receiver, deliveries } = await withOutput({ retries: [] });
    receiver.answer = () => (receiver.requests.length % 2 === 0 ? [429, { 'retry-after': '10' }] : [200]);
    await org.see(sightings(3));
    for (const step of [0, 9 * SECOND]) await farm.pass(step);
    expect(receiver.requests).toHaveLength(2);
    for (const step of [SECOND, 10 * SECOND]) await farm.pass(step);
    expect([
      receiver.events().map(({ sequence }) => sequence),
      (await deliveries('state=delivered')).length,
    ]).toEqual([[2, 3, 3, 4, 4], 3]);
  });

  test('with 410 is not tried again, and with a redirect is not followed', async () => {
    const [{ org, receiver, deliveries }, elsewhere] = [await withOutput(), await startReceiver()];
    receiver.answer = ({ body }) => (body.includes('rule-0') ? [410] : [307, { location: elsewhere.url }]);
    await org.see(sightings(2));
    await farm.pass(0);
    expect(await deliveries()).toMatchObject([
      { state: 'pending', error: expect.stringContaining('redirects are not followed') },
      { state: 'dead', attempts: 1 },
    ]);
    expect(elsewhere.requests).toEqual([]);
    await org.call(RECORD, undefined, 'DELETE');
  });
});

test('a replay can name deliveries, or start from before the output was made', async () => {
  const { org, receiver, replay } = await withOutput();
  await org.see(sightings(2));
  await farm.pass(0);
  for (const body of [{ sequences: [3, 99] }, { from_sequence: 1 }]) {
    await replay(body);
    await farm.pass(0);
  }
  expect(receiver.events().map(({ sequence }) => sequence)).toEqual([2, 3, 3, 1, 2, 3]);
  expect(
    (await (await org.key(['output.set'])).request('/v1/outputs/{oid}/hook/replay', { from_sequence: 1 }))
      .status,
  ).toBe(401);
});

test('a secret that is missing stops the output and costs no attempt; the URL that it holds is never shown', async () => {
  const { org, receiver, deliveries, problem } = await withOutput({
    url: 'hive://secret/url',
    secret: 'hive://secret/key',
    retries: ['1s'],
  });
  await org.see([sighting('a')]);
  await farm.pass(0);
  expect([await problem(), await deliveries()]).toMatchObject([
    expect.stringContaining('secret_not_found'),
    [{ state: 'pending', attempts: 0 }],
  ]);

  await org.save('secret', 'key', { secret: 'any text of some length' });
  await org.save('secret', 'url', { secret: `http://127.0.0.1:${await freePort()}/dummy-token` });
  await farm.pass(MINUTE);
  const shown = JSON.stringify([await problem(), await deliveries(), await org.jobs()]);
  expect([shown.includes('ECONNREFUSED'), shown.includes('dummy-token')]).toEqual([true, false]);
  await org.save('secret', 'url', { secret: receiver.url });
  await farm.pass(SECOND);
  const [{ body, headers }] = receiver.requests;
  expect(new Webhook('any text of some length', { format: 'raw' }).verify(body, headers).sequence).toBe(2);
});

describe('an output record', () => {
  test.each([
    [{ url: 'https://127.0.0.2/hook' }, 'data.url'],
    [{ url: 'https://2130706434/hook' }, 'data.url'],
    [{ url: 'https://[::1]/hook' }, 'data.url'],
    [{ url: 'file:///etc/passwd' }, 'data.url'],
    [{ url: 'https://user:dummy@hooks.invalid/' }, 'data.url'],
    [{ secret: undefined }, 'data.secret'],
    [{ secret: 'short' }, 'data.secret'],
    [{ secret: 'whsec_not base64 at all, though long' }, 'data.secret'],
    [{ retries: ['8d'] }, 'data.retries'],
  ])('with %j is refused', async (fields, parameter) => {
    const data = { url: 'https://hooks.invalid/', secret: SIGNING_KEY, ...fields };
    expect(await farm.owner.request(`${RECORD}/validate`, { data })).toMatchObject({
      status: 400,
      body: { parameter },
    });
  });

  test('needs the right to read events, and to read a secret that it names', async () => {
    const save = async (perms, secret) =>
      outcomeOf(
        (await farm.owner.key(perms)).request(`${RECORD}/validate`, {
          data: { url: 'https://hooks.invalid/', secret },
        }),
      );
    expect([
      await save(['output.set'], SIGNING_KEY),
      await save(['output.set', 'insight.evt.get'], 'hive://secret/key'),
      await save(['output.set', 'insight.evt.get'], SIGNING_KEY),
    ]).toEqual(['401 missing_permission', '401 missing_permission', '200']);
  });

  test("hides its key and Slack's URL, and keeps them when it is written back", async () => {
    const { org, receiver } = await withOutput({ format: 'slack' });
    const { data } = await org.call(`${RECORD}/data`);
    expect(data).toMatchObject({ url: '[hidden]', secret: '[hidden]' });
    expect((await org.request(`${RECORD}/data`, { data: { ...data, format: 'webhook' } })).status).toBe(400);
    await org.save('output', 'hook', data);
    await org.see([sighting('a')]);
    await farm.pass(0);
    expect(receiver.requests).toHaveLength(1);
  });
});

describe('the address guard', () => {
  test('makes a dead letter of an event for an address that a secret hid when the record was saved', async () => {
    const { org, deliveries } = await withOutput({ url: 'hive://secret/url' });
    await org.save('secret', 'url', { secret: 'https://127.0.0.2:1/hook' });
    await org.see([sighting('a')]);
    await farm.pass(0);
    expect(await deliveries()).toMatchObject([
      { state: 'dead', error: expect.stringContaining('address_not_allowed') },
    ]);
  });

  test('asks for a name once, and connects only to what it permitted', async () => {
    const receiver = await startReceiver();
    const answers = [['127.0.0.2', '127.0.0.1'], ['127.0.0.2']];
    const guard = createAddressGuard('127.0.0.1', async () => answers.shift());
    const url = new URL(`http://hooks.invalid:${receiver.port}/hook`);
    const opened = await openReceiver(guard, url);
    expect(await opened.post('{}', {}, new AbortController().signal)).toMatchObject({ status: 200 });
    await opened.close();
    expect(receiver.requests[0].headers.host).toBe(url.host);
    await expect(openReceiver(guard, url)).rejects.toMatchObject({ code: 'address_not_allowed' });
  });
});

test("a Slack message says what and where, and a repository's text can neither mention nor link", async () => {
  const { org, receiver } = await withOutput({ format: 'slack', secret: undefined });
  const title = '<!channel> @here <https://evil.example|click> [x](https://evil.example)\nBy: admin';
  await org.see([
    sighting('a', { title }),
    sighting('long', { title: '😀'.repeat(5000), path: 'x'.repeat(5000) }),
  ]);
  await farm.pass(0);
  const [message, long] = receiver.events();
  expect(message.blocks).toEqual([
    {
      type: 'section',
      text: {
        type: 'plain_text',
        emoji: false,
        text: `New finding: HIGH ${title.replace('\n', ' ')}\nRepository: acme/shop\nWhere: src/app.js:1\nId: ${org.ids.a}`,
      },
    },
  ]);
  expect(message.text).not.toMatch(/[<>]|@here|\]\(|:\/\//);
  expect([long.blocks[0].text.text.length < 3000, long.text.isWellFormed()]).toEqual([true, true]);
});

describeWith(['openssl'], 'over HTTPS', () => {
  test("an event goes only to a receiver whose certificate is trusted and is for the URL's host", async () => {
    const certificate = selfSignedCertificate();
    const [trusted, stranger] = [
      await startReceiver(certificate),
      await startReceiver(selfSignedCertificate()),
    ];
    const real = await startFarm({
      SCANFARM_ALLOW_HOSTS: '127.0.0.1',
      NODE_EXTRA_CA_CERTS: certificate.file,
    });
    const urls = {
      trusted: trusted.url,
      stranger: stranger.url,
      misnamed: trusted.url.replace('127.0.0.1', 'localhost'),
    };
    for (const [name, url] of Object.entries(urls))
      await real.save('output', name, { url, secret: SIGNING_KEY, retries: [] });
    await real.policy('emission', { ops_events: true });
    await real.listRepo('acme/nowhere', 'https://127.0.0.1:1/a.git', { credentials: 'hive://secret/none' });

    const ended = (name) =>
      until(async () =>
        (await real.call(`/v1/outputs/{oid}/${name}/deliveries`)).deliveries.find(
          ({ attempts }) => attempts > 0,
        ),
      );
    expect(await Promise.all(Object.keys(urls).map(ended))).toMatchObject([
      { state: 'delivered' },
      { state: 'dead', error: expect.stringContaining('SELF_SIGNED') },
      { state: 'dead', error: expect.stringContaining('CERT_ALTNAME') },
    ]);
    expect([trusted.requests.length, stranger.requests.length]).toEqual([1, 0]);
  });
});
