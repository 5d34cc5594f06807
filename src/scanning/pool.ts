import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import { MINUTE, SECOND } from '../platform/duration.js';
import { Failure } from '../platform/errors.js';
import type { Supervision } from '../platform/jobs/kind.js';
import type { Settings } from '../platform/settings.js';
import type { InventoryOutcome, InventoryTask, JudgeOutcome, JudgeTask, Reply, Request } from './tasks.js';

/** The specification's share of a scan for analysis. */
const ANALYSIS_LIMIT = 20 * MINUTE;
const IDLE_LIFETIME = 2 * MINUTE;

/** The process was lost, during the unit with this key if there is one. */
type Ending = Reply | { type: 'hung' | 'crashed'; key: string | undefined };

function failureOf(ending: Ending): Error {
  if (ending.type === 'failure') return new Failure(ending.code, ending.message, ending);
  if (ending.type === 'bug') return new Error(`analysis failed: ${ending.stack}`);
  const cause =
    'the analysis process ended early; if it ran out of memory, raise SCANFARM_ANALYSIS_MEMORY_MB';
  return new Failure('analysis_crashed', cause, { passing: true });
}

/** Runs analysis in child processes, which can be killed on time and memory and never block job locks. */
export class AnalysisPool {
  readonly #idle = new Map<ChildProcess, NodeJS.Timeout>();

  constructor(private readonly settings: Settings) {}

  /** A file that hangs or crashes its reader becomes a gap, and the scan starts over without it. */
  async takeInventory(
    task: InventoryTask,
    { signal: outer, report }: Supervision,
  ): Promise<InventoryOutcome> {
    const limit = new AbortController();
    const timer = setTimeout(
      () => limit.abort(new Failure('job_timeout', 'analysis ran past 20 minutes')),
      ANALYSIS_LIMIT,
    );
    const signal = AbortSignal.any([outer, limit.signal]);
    const abandoned: Record<string, { code: string; reason: string }> = {};
    const crashedOnce = new Set<string>();
    try {
      for (;;) {
        const ending = await this.#run({ type: 'inventory', ...task, abandoned }, { signal, report });
        if (ending.type === 'inventory') return ending.outcome;
        if ((ending.type !== 'hung' && ending.type !== 'crashed') || !ending.key) throw failureOf(ending);
        if (ending.type === 'hung') {
          const seconds = this.settings.SCANFARM_FILE_TIMEOUT / SECOND;
          abandoned[ending.key] = {
            code: 'file_timeout',
            reason: `reading it took more than ${seconds} seconds`,
          };
        } else if (crashedOnce.has(ending.key)) {
          abandoned[ending.key] = {
            code: 'analysis_crashed',
            reason: 'reading it ran out of memory or crashed, twice',
          };
        }
        crashedOnce.add(ending.key);
      }
    } finally {
      clearTimeout(timer);
    }
  }

  async judge(task: JudgeTask, supervision: Supervision): Promise<JudgeOutcome> {
    supervision.report({ phase: 'matching' });
    const ending = await this.#run({ type: 'judge', ...task }, supervision);
    if (ending.type !== 'judge') throw failureOf(ending);
    return ending.outcome;
  }

  /** Starts a process ahead of need, so that its start-up overlaps the caller's. */
  warm(): void {
    if (this.#idle.size === 0) this.#park(this.#spawn());
  }

  close(): void {
    for (const child of this.#idle.keys()) this.#retire(child);
  }

  #spawn(): ChildProcess {
    const child = fork(createRequire(import.meta.url).resolve('#analysis-process'), {
      execArgv: [`--max-old-space-size=${this.settings.SCANFARM_ANALYSIS_MEMORY_MB}`],
      // It parses hostile files, so it gets no database address and no key.
      env: { PATH: process.env.PATH },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    return child.on('error', () => this.#retire(child)).on('exit', () => this.#retire(child));
  }

  #park(child: ChildProcess): void {
    this.#idle.set(child, setTimeout(() => this.#retire(child), IDLE_LIFETIME).unref());
  }

  #unpark(child: ChildProcess): ChildProcess {
    clearTimeout(this.#idle.get(child));
    this.#idle.delete(child);
    return child;
  }

  #retire(child: ChildProcess): void {
    this.#unpark(child).kill('SIGKILL');
  }

  async #run(request: Request, { signal, report }: Supervision): Promise<Ending> {
    signal.throwIfAborted();
    const child = this.#unpark([...this.#idle.keys()].at(-1) ?? this.#spawn());
    let key: string | undefined;
    let timer: NodeJS.Timeout | undefined;
    let end = (_ending: Ending): void => {};
    const onLoss = (): void => end({ type: 'crashed', key });
    const onReply = (reply: Reply): void => {
      clearTimeout(timer);
      key = reply.type === 'unit' ? reply.key : undefined;
      if (reply.type === 'unit') {
        report({ phase: 'analyzing', done: reply.done, total: reply.total });
        timer = setTimeout(() => end({ type: 'hung', key }), this.settings.SCANFARM_FILE_TIMEOUT);
      } else if (reply.type !== 'units done') end(reply);
    };

    const ending = await new Promise<Ending>((resolve) => {
      end = resolve;
      child.on('message', onReply).on('exit', onLoss).on('error', onLoss).send(request);
      signal.addEventListener('abort', onLoss);
    });
    clearTimeout(timer);
    child.off('message', onReply).off('exit', onLoss).off('error', onLoss);
    signal.removeEventListener('abort', onLoss);
    if (ending.type === request.type) this.#park(child);
    else this.#retire(child);
    signal.throwIfAborted();
    return ending;
  }
}
