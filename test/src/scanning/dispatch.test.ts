import path from 'node:path';
import { expect, test } from 'vitest';
import { Crew } from '../../../src/scanning/analysts/crew.js';
import { dispatch } from '../../../src/scanning/analysts/dispatch.js';
import { writeFiles } from '../../support/scratch.js';

/** An analyst that does to each unit what its name says. */
const PROGRAM = `process.on('message', ({ type, units }) => {
  if (type === 'open') return;
  if (units.includes('broken')) return process.send({ type: 'broken', cause: 'TypeError' });
  if (units.some((unit) => unit.startsWith('crash'))) process.kill(process.pid, 'SIGKILL');
  while (units.includes('hang'));
  process.send({ type: 'delivery', count: units.length, json: JSON.stringify(units), files: [] });
  process.send({ type: 'done' });
});`;
const program = path.join(writeFiles({ 'analyst.cjs': PROGRAM }), 'analyst.cjs');
const fine = (count) => Array.from({ length: count }, (_, at) => `fine-${at}`);

async function run(lanes, limits, signal = new AbortController().signal) {
  const crew = new Crew(
    { size: 2, memoryMb: 64, fileTimeoutMs: 60_000, engineTimeoutMs: 60_000, ...limits },
    program,
  );
  const [done, lost] = [[], []];
  const workloads = Object.entries(lanes).map(([lane, units]) => ({
    lane,
    units,
    orderFor: (batch) => ({ type: 'units', units: batch }),
    accept: ({ json }) => done.push(...JSON.parse(json).map((unit) => `${lane} ${unit}`)),
    giveUp: (unit, { code }) => lost.push(`${unit} ${code}`),
  }));
  const refusals = await dispatch(crew, { type: 'open' }, workloads, { signal, report() {} }).finally(() =>
    crew.close(),
  );
  return { done, lost: lost.sort((a, b) => a.localeCompare(b)), refusals: Object.fromEntries(refusals) };
}

test('a file that hangs or crashes is given up alone, and every other is done once', async () => {
  const { done, lost, refusals } = await run(
    { sast: [...fine(400), 'crash', 'hang'].sort(), iac: fine(9) },
    { fileTimeoutMs: 4000 },
  );
  expect(lost).toEqual(['crash analysis_crashed', 'hang file_timeout']);
  expect([done.length, new Set(done).size, refusals]).toEqual([409, 409, {}]);
});

test.each([
  ['runs out of time', ['hang'], { engineTimeoutMs: 4000 }, 'ran past 4 seconds'],
  ['cannot be loaded', ['broken'], {}, 'failed (TypeError)'],
  ['keeps crashing', fine(9).map((unit) => `crash-${unit}`), {}, 'hung or crashed on 5 files'],
])('an engine that %s is stopped, and the next goes on', async (_name, units, limits, cause) => {
  const { done, refusals } = await run({ sast: units, iac: fine(2) }, { size: 1, ...limits });
  expect([done, refusals]).toEqual([['iac fine-0', 'iac fine-1'], { sast: cause }]);
});

test('a cancelled scan ends though its analyst hangs', async () => {
  await expect(run({ sast: ['hang'] }, {}, AbortSignal.timeout(300))).rejects.toThrow(/abort/);
});
