import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import type { Answer, Delivery, Opening, Order } from './messages.js';

export interface CrewLimits {
  /** The most processes that one scan uses. */
  size: number;
  memoryMb: number;
  fileTimeoutMs: number;
  engineTimeoutMs: number;
}

export type Ending = Exclude<Answer, Delivery> | { type: 'hung' | 'crashed' };

interface Watch {
  /** How long it may say nothing. */
  silenceMs: number;
  signal: AbortSignal;
  onDelivery: (delivery: Delivery) => void;
}

/** What parses hostile files gets no database address and no master key. */
export function analysisEnvironment(): NodeJS.ProcessEnv {
  const { PATH, TMPDIR, SCANFARM_HELM } = process.env;
  return { PATH, TMPDIR, SCANFARM_HELM };
}

/** One process that parses hostile files. It can be killed on time and memory. */
export class Analyst {
  readonly #child: ChildProcess;
  #opening: Opening | undefined;
  #isLost = false;

  constructor(program: string, memoryMb: number) {
    this.#child = fork(program, {
      execArgv: [`--max-old-space-size=${memoryMb}`],
      env: analysisEnvironment(),
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      // In a group of its own, it hears no Ctrl-C, and what it has started can be ended with it.
      detached: true,
    });
    this.#child.on('error', () => this.dismiss()).on('exit', () => this.dismiss());
  }

  get isLost(): boolean {
    return this.#isLost;
  }

  async perform(opening: Opening, order: Order, { silenceMs, signal, onDelivery }: Watch): Promise<Ending> {
    let end = (_ending: Ending): void => {};
    const timer = setTimeout(() => end({ type: 'hung' }), silenceMs);
    const onLoss = (): void => end({ type: 'crashed' });
    const onAnswer = (answer: Answer): void => {
      if (answer.type !== 'delivery') return end(answer);
      timer.refresh();
      onDelivery(answer);
    };
    const ending = await new Promise<Ending>((resolve) => {
      end = resolve;
      this.#child.on('message', onAnswer).on('exit', onLoss).on('error', onLoss);
      signal.addEventListener('abort', onLoss);
      if (this.#opening !== opening) this.#child.send(opening);
      this.#opening = opening;
      this.#child.send(order);
    });
    clearTimeout(timer);
    this.#child.off('message', onAnswer).off('exit', onLoss).off('error', onLoss);
    signal.removeEventListener('abort', onLoss);
    if (ending.type !== 'done') this.dismiss();
    return ending;
  }

  dismiss(): void {
    if (this.#isLost) return;
    this.#isLost = true;
    try {
      if (this.#child.pid) process.kill(-this.#child.pid, 'SIGKILL');
    } catch {
      // It has already ended.
    }
    // Nobody need wait while the system takes its memory back.
    this.#child.unref();
    this.#child.channel?.unref();
  }
}

/** The analysts of one scan at a time. They stay for the next, with their grammars loaded. */
export class Crew {
  readonly #analysts: Analyst[] = [];

  constructor(
    readonly limits: CrewLimits,
    private readonly program: string = createRequire(import.meta.url).resolve('#analyst-process'),
  ) {}

  /** Starts the process for this seat, unless it is running. */
  analyst(seat: number): Analyst {
    const seated = this.#analysts[seat];
    const analyst = seated && !seated.isLost ? seated : new Analyst(this.program, this.limits.memoryMb);
    this.#analysts[seat] = analyst;
    return analyst;
  }

  close(): void {
    for (const analyst of this.#analysts.splice(0)) analyst?.dismiss();
  }
}
