/** The entry point of the pool's child processes. */
import { buildSbom } from '../../engines/dependencies/sbom.js';
import { Mirror } from '../feeds/index.js';
import { Failure } from '../platform/errors.js';
import { hashOf } from '../platform/hash.js';
import { cleanJson } from '../platform/text.js';
import { feedsFor } from './engines.js';
import { openFolder } from './folder-snapshot.js';
import { openCommit } from './git/commit-snapshot.js';
import { packInventory, unpackInventory } from './inventory.js';
import { judge } from './judge.js';
import { takeInventory } from './take-inventory.js';
import type { InventoryOutcome, JudgeOutcome, JudgeTask, Reply, Request } from './tasks.js';
import { vanishedFiles } from './vanished-files.js';

function send(reply: Reply): Promise<void> {
  return new Promise((resolve) => process.send?.(reply, () => resolve()));
}

async function runInventory(request: Extract<Request, { type: 'inventory' }>): Promise<InventoryOutcome> {
  const { source, engines, abandoned } = request;
  const previous = unpackInventory(request.previous);
  const snapshot =
    'folder' in source ? openFolder(source.folder) : await openCommit(source.gitDir, source.commit);
  try {
    const starting = (key: string, done: number, total: number): Promise<void> =>
      send({ type: 'unit', key, done, total });
    const { inventory, stats } = await takeInventory(snapshot, { engines, previous, abandoned, starting });
    await send({ type: 'units done' });
    const vanished = vanishedFiles(previous, inventory, snapshot);
    return { packed: packInventory(inventory), feeds: feedsFor(inventory), stats, vanished };
  } finally {
    snapshot.close();
  }
}

async function runJudge({
  packed,
  mirrorFolder,
  now,
  maxAgeMs,
  sbom: subject,
}: JudgeTask): Promise<JudgeOutcome> {
  const inventory = unpackInventory(packed);
  if (!inventory)
    throw new Failure('inventory_unreadable', 'the stored inventory is damaged; scan the repository again');
  const judgement = await judge(inventory, new Mirror(mirrorFolder), now, maxAgeMs);
  // Advisories' text has not been cleaned for the database yet.
  const outcome: JudgeOutcome = {
    ...judgement,
    seen: JSON.parse(cleanJson(judgement.seen)),
    hasManifests: inventory.dependencies.length > 0,
  };
  if (!subject) return outcome;
  // The bill is as complete as the inventory, whatever the mirror lacks.
  const gaps = [...inventory.gaps, ...inventory.dependencies.flatMap((unit) => unit.gaps)].filter(
    ({ engine }) => engine === 'dependencies',
  );
  const json = JSON.stringify(buildSbom(judgement.packages, gaps, subject), null, 2);
  return {
    ...outcome,
    sbom: { json, digest: hashOf(judgement.packages, gaps, { ...subject, time: undefined }) },
  };
}

async function answer(request: Request): Promise<Reply> {
  try {
    if (request.type === 'inventory') return { type: 'inventory', outcome: await runInventory(request) };
    return { type: 'judge', outcome: await runJudge(request) };
  } catch (error) {
    if (error instanceof Failure)
      return { type: 'failure', code: error.code, message: error.message, passing: error.passing };
    return { type: 'bug', stack: error instanceof Error ? String(error.stack) : String(error) };
  }
}

process.on('message', (request: Request) => void answer(request).then(send));
process.on('disconnect', () => process.exit());
// A signal to the whole process group must not end analysis that the parent is draining.
process.on('SIGTERM', () => {}).on('SIGINT', () => {});
