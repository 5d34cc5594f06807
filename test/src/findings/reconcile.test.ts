import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { reconcile } from '../../../src/findings/reconcile.js';

const subject = { urn: 'lcrn:1:o:git:Repository:a/b', type: 'Repository', name: 'a/b', account: 'a' };

function seen(keys, path = 'lock', fields = {}) {
  return {
    engine: 'dependencies',
    identity: { anchor: path, keys: [keys].flat() },
    paths: [path],
    items: ['npm', 'npm:lib'],
    ruleId: 'rule',
    findingClass: 'vulnerability',
    severity: 'HIGH',
    title: 'A flaw',
    location: { path, line: 1 },
    cwe: [],
    evidence: {},
    remediation: '',
    ...fields,
  };
}
const many = (count, from = 0) => Array.from({ length: count }, (_, at) => seen(`key-${from + at}`));
const gap = (hold, engine = 'dependencies') => ({ engine, path: '', code: 'any', reason: '', holds: [hold] });

/** Keeps states as the store does. */
function worklist() {
  const states = new Map();
  let runs = 0;
  const list = {
    states,
    open: () => [...states.values()].filter((state) => !state.isClosed),
    claim(observations, fields = {}) {
      runs += 1;
      const base = { subject, source: 'hosted', generation: runs, runId: `run-${runs}`, isFresh: true };
      const claim = {
        ...base,
        checked: ['dependencies'],
        gaps: [],
        seen: observations,
        renames: new Map(),
        removed: new Set(),
        ...fields,
      };
      const changes = reconcile([...states.values()], claim, new Date(runs * 1000));
      for (const state of [
        ...changes.moved,
        ...[...changes.opened, ...changes.updated].map((each) => each.state),
      ]) {
        states.set(state.id, state);
      }
      for (const id of changes.closed)
        states.set(id, { ...states.get(id), isClosed: true, heldBy: undefined });
      for (const id of changes.held) states.set(id, { ...states.get(id), heldBy: claim.runId });
      return changes;
    },
  };
  return list;
}

describe('a finding keeps its id', () => {
  test.each([
    [
      'when its line and severity move',
      seen('A', 'lock', { location: { path: 'lock', line: 9 }, severity: 'LOW' }),
      {},
    ],
    ['when an alias arrives late', seen(['CVE-1', 'A']), {}],
    ['when its file is renamed', seen('A', 'moved/lock'), { renames: new Map([['lock', 'moved/lock']]) }],
  ])('%s', (_name, later, fields) => {
    const list = worklist();
    const [{ state }] = list.claim([seen('A')]).opened;
    expect(list.claim([later], fields)).toMatchObject({
      opened: [],
      closed: [],
      updated: [{ state: { id: state.id, firstSeen: state.firstSeen } }],
    });
  });

  test('when it comes back, with a new first_seen', () => {
    const list = worklist();
    const [{ state }] = list.claim([seen('A')]).opened;
    expect(list.claim([]).closed).toEqual([state.id]);
    expect(list.claim([seen('A')]).opened).toMatchObject([
      { state: { id: state.id, firstSeen: new Date(3000) } },
    ]);
  });

  test('when a late alias joins it to a younger finding, which closes', () => {
    const list = worklist();
    const [older] = list.claim([seen('B')]).opened;
    const [younger] = list.claim([seen('B'), seen('A')]).opened;
    expect(list.claim([seen(['A', 'B'])])).toMatchObject({
      updated: [{ state: { id: older.state.id } }],
      closed: [younger.state.id],
    });
  });

  test('when a new file takes the name that its own used to have', () => {
    const list = worklist();
    const [{ state }] = list.claim([seen('A')]).opened;
    list.claim([seen('A', 'moved')], { renames: new Map([['lock', 'moved']]) });
    const changes = list.claim([seen('A'), seen('A', 'moved')]);
    expect(changes.unchanged).toEqual([state.id]);
    expect(changes.opened[0].state.id).not.toBe(state.id);
  });
});

describe('a finding that is not seen', () => {
  test.each([
    ['stays open in a gap on its file', { gaps: [gap({ path: 'api/lock' })] }, 1],
    ['stays open in a gap on a folder above', { gaps: [gap({ path: 'api' })] }, 1],
    ['stays open in a gap on its ecosystem', { gaps: [gap({ item: 'npm' })] }, 1],
    ['stays open in a gap on its package', { gaps: [gap({ path: 'api/lock', item: 'npm:lib' })] }, 1],
    ['stays open in a gap on the whole engine', { gaps: [gap({})] }, 1],
    ['stays open when its engine did not run', { checked: ['eol'] }, 1],
    [
      'stays open when its file moved and broke',
      { renames: new Map([['api/lock', 'b']]), gaps: [gap({ path: 'b' })] },
      1,
    ],
    ['closes despite a gap on another package', { gaps: [gap({ path: 'api/lock', item: 'npm:other' })] }, 0],
    ['closes despite a gap on a folder of a like name', { gaps: [gap({ path: 'ap' })] }, 0],
    ['closes despite a gap in another engine', { gaps: [gap({}, 'eol')] }, 0],
  ])('%s', (_name, fields, open) => {
    const list = worklist();
    list.claim([seen('A', 'api/lock')]);
    list.claim([], fields);
    expect(list.open()).toHaveLength(open);
  });
});

describe('the closure hold', () => {
  test.each([
    [19, 19, 0],
    [20, 20, 20],
    [40, 20, 0],
    [39, 20, 20],
  ])('of %i open findings, losing %i holds %i', (open, lost, held) => {
    const list = worklist();
    list.claim(many(open));
    const changes = list.claim(many(open - lost));
    expect([changes.held.length, changes.closed.length]).toEqual([held, lost - held]);
  });

  test('is ended by a second scan, but not by a retry or a re-match', () => {
    const list = worklist();
    list.claim(many(30));
    list.claim([], { runId: 'run-2' });
    expect(list.claim([], { runId: 'run-2' }).closed).toEqual([]);
    expect(list.claim([], { runId: 'run-1' }).closed).toEqual([]);
    expect(list.claim([], { isFresh: false }).closed).toEqual([]);
    expect(list.claim([]).closed).toHaveLength(30);
  });

  test('starts anew for findings that were seen again meanwhile', () => {
    const list = worklist();
    list.claim(many(30));
    list.claim([]);
    list.claim(many(30));
    expect(list.claim([])).toMatchObject({ closed: [], held: expect.objectContaining({ length: 30 }) });
  });
});

test('whatever is claimed, all that is seen is open once, nothing in a gap closes, and a repeat changes nothing', () => {
  const paths = ['a', 'b', 'c'];
  const observations = fc
    .uniqueArray(fc.tuple(fc.constantFrom(...paths), fc.nat(14)), {
      maxLength: 45,
      size: 'max',
      selector: String,
    })
    .map((pairs) => pairs.map(([path, key]) => seen(`key-${key}`, path)));
  const step = fc.record({ observations, gapPaths: fc.subarray(paths), isFresh: fc.boolean() });
  const property = fc.property(fc.array(step, { maxLength: 8 }), (steps) => {
    const list = worklist();
    for (const [at, { observations: now, gapPaths, isFresh }] of steps.entries()) {
      const fields = { runId: `step-${at}`, isFresh, gaps: gapPaths.map((path) => gap({ path })) };
      const { closed } = list.claim(now, fields);
      const open = list.open().map(({ trace }) => `${trace.anchor} ${trace.keys[0]}`);
      expect(new Set(open).size).toBe(open.length);
      expect(open).toEqual(
        expect.arrayContaining(now.map(({ identity }) => `${identity.anchor} ${identity.keys[0]}`)),
      );
      expect(closed.filter((id) => gapPaths.includes(list.states.get(id).trace.anchor))).toEqual([]);
      expect(list.claim(now, fields)).toMatchObject({ opened: [], updated: [], closed: [], held: [] });
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
