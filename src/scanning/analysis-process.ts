/** The entry point of the pool's child processes. */
import { Failure } from '../platform/errors.js';
import type { Progress } from '../platform/jobs/kind.js';
import { cleanJson } from '../platform/text.js';
import { Crew, type CrewLimits } from './analysts/crew.js';
import { packInventory, unpackInventory } from './inventory.js';
import { feedsFor } from './needed-feeds.js';
import { type JudgeOutcome, review, survey } from './steps.js';
import type { InventoryOutcome, InventoryTask, JudgeTask, Reply, Request } from './tasks.js';
import { vanishedFiles } from './vanished-files.js';

let crew: Crew | undefined;

function send(reply: Reply): void {
  process.send?.(reply, () => {});
}

async function runInventory(
  { previous: packed, ...task }: InventoryTask,
  limits: CrewLimits,
): Promise<InventoryOutcome> {
  crew ??= new Crew(limits);
  const previous = unpackInventory(packed);
  const report = (progress: Progress): void => send({ type: 'progress', progress });
  // The pool ends this process to stop it.
  const { signal } = new AbortController();
  const { inventory, stats } = await survey(task, previous, crew, { signal, report });
  const vanished = vanishedFiles(previous, inventory);
  return { packed: packInventory(inventory), feeds: feedsFor(inventory), stats, vanished };
}

async function runJudge({ packed, ...task }: JudgeTask): Promise<JudgeOutcome> {
  const inventory = unpackInventory(packed);
  if (!inventory)
    throw new Failure('inventory_unreadable', 'the stored inventory is damaged; scan the repository again');
  const outcome = await review(inventory, task);
  // Text from advisories and files has not been cleaned for the database yet.
  return { ...outcome, seen: JSON.parse(cleanJson(outcome.seen)) };
}

async function answer(request: Request): Promise<Reply> {
  try {
    if (request.type === 'judge') return { type: 'judge', outcome: await runJudge(request.task) };
    if (request.type === 'inventory')
      return { type: 'inventory', outcome: await runInventory(request.task, request.limits) };
    const { checkRules } = await import('../../engines/sast/index.js');
    return { type: 'check rules', outcome: await checkRules(request.text) };
  } catch (error) {
    if (error instanceof Failure)
      return { type: 'failure', code: error.code, message: error.message, passing: error.passing };
    return { type: 'bug', stack: error instanceof Error ? String(error.stack) : String(error) };
  }
}

process.on('message', (request: Request) => void answer(request).then(send));
process.on('disconnect', () => {
  crew?.close();
  process.exit();
});
// A signal to the whole process group must not end analysis that the parent is draining.
process.on('SIGTERM', () => {}).on('SIGINT', () => {});
