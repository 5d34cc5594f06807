import type { Engine, Gap } from '../../../engines/core/gap.js';
import { MINUTE, SECOND } from '../../platform/duration.js';
import { Failure } from '../../platform/errors.js';
import type { Supervision } from '../../platform/jobs/kind.js';
import type { Crew, Ending } from './crew.js';
import type { Delivery, Opening, Order } from './messages.js';

/** The specification's share of a scan for analysis. */
const ANALYSIS_LIMIT = 20 * MINUTE;
const MAX_BATCH = 256;
/** An engine that loses its process on this many files is at fault itself. */
const MAX_LOSSES = 5;
/** A further process pays for its start-up with this many units, or once the first has worked this long. */
const UNITS_FOR_A_SEAT = 300;
const DELAY_FOR_A_SEAT_MS = 400;

/** What is timed, and stopped, as one. */
export type LaneName = Engine | 'history';

/** The units that one analyzer has yet to do, and where their results go. */
export interface Workload {
  lane: LaneName;
  units: string[];
  /** Its units may be silent for as long as the engine may run. */
  isLengthy?: boolean;
  orderFor(units: string[]): Order;
  accept(delivery: Delivery): void;
  giveUp(unit: string, problem: Pick<Gap, 'code' | 'reason'>): void;
}

interface Lane {
  name: LaneName;
  workloads: Workload[];
  /** Units of a batch that lost its process. Each is tried alone, to find the one at fault. */
  suspects: [Workload, string][];
  analysts: number;
  losses: number;
  stop: AbortController;
  timer?: NodeJS.Timeout;
}

function remaining({ workloads, suspects, stop }: Lane): number {
  return stop.signal.aborted
    ? 0
    : workloads.reduce((total, { units }) => total + units.length, suspects.length);
}

function seconds(ms: number): string {
  return `${ms / SECOND} seconds`;
}

class Dispatch {
  readonly refusals = new Map<LaneName, string>();
  readonly #lanes: Lane[];
  readonly #total: number;
  readonly #deadline = Date.now() + ANALYSIS_LIMIT;
  #done = 0;

  constructor(
    private readonly crew: Crew,
    private readonly opening: Opening,
    workloads: Workload[],
    private readonly supervision: Supervision,
  ) {
    this.#lanes = [...new Set(workloads.map(({ lane }) => lane))].map((name) => ({
      name,
      workloads: workloads.filter(({ lane }) => lane === name),
      suspects: [],
      analysts: 0,
      losses: 0,
      stop: new AbortController(),
    }));
    this.#total = this.#remaining();
  }

  async run(): Promise<void> {
    let lateStart: NodeJS.Timeout | undefined;
    const seats: Promise<void>[] = [];
    const fillSeats = (wanted: number): void => {
      while (seats.length < Math.min(wanted, this.crew.limits.size)) seats.push(this.#work(seats.length));
    };
    try {
      fillSeats(Math.ceil(this.#total / UNITS_FOR_A_SEAT));
      lateStart = setTimeout(() => fillSeats(seats.length + this.#remaining()), DELAY_FOR_A_SEAT_MS);
      for (const seat of seats) await seat.catch(() => {});
      await Promise.all(seats);
    } finally {
      clearTimeout(lateStart);
      for (const { timer } of this.#lanes) clearTimeout(timer);
    }
  }

  #remaining(): number {
    return this.#lanes.reduce((total, lane) => total + remaining(lane), 0);
  }

  /** A process stays with its engine, then takes one that nobody has, so that few load the same code. */
  #laneAfter(last: Lane | undefined): Lane | undefined {
    const open = this.#lanes.filter((lane) => remaining(lane) > 0);
    return open.find((lane) => lane === last) ?? open.find(({ analysts }) => analysts === 0) ?? open.at(-1);
  }

  async #work(seat: number): Promise<void> {
    for (let lane = this.#laneAfter(undefined); lane; lane = this.#laneAfter(lane)) {
      this.#startClock(lane);
      lane.analysts += 1;
      try {
        await this.#workOn(lane, seat);
      } catch (error) {
        for (const { stop } of this.#lanes) stop.abort();
        throw error;
      }
      lane.analysts -= 1;
      if (lane.analysts === 0 && remaining(lane) === 0) clearTimeout(lane.timer);
    }
  }

  #startClock(lane: Lane): void {
    const limit = Math.min(this.crew.limits.engineTimeoutMs, this.#deadline - Date.now());
    const isOwnLimit = limit === this.crew.limits.engineTimeoutMs;
    const cause = isOwnLimit
      ? `ran past ${seconds(limit)}`
      : 'was still running after 20 minutes of analysis';
    lane.timer ??= setTimeout(() => this.#refuse(lane, cause), Math.max(0, limit));
  }

  #refuse({ name, stop }: Lane, cause: string): void {
    if (!stop.signal.aborted) this.refusals.set(name, cause);
    stop.abort();
  }

  async #workOn(lane: Lane, seat: number): Promise<void> {
    const suspect = lane.suspects.shift();
    const workload = suspect?.[0] ?? lane.workloads.find(({ units }) => units.length > 0);
    if (!workload) return;
    const { size, fileTimeoutMs, engineTimeoutMs } = this.crew.limits;
    const share = Math.min(MAX_BATCH, Math.ceil(remaining(lane) / (size * 2)));
    const units = suspect ? [suspect[1]] : workload.units.splice(0, share);
    const silenceMs = units.length === 1 ? fileTimeoutMs : fileTimeoutMs / 4;
    const { signal, report } = this.supervision;
    signal.throwIfAborted();
    const ending = await this.crew.analyst(seat).perform(this.opening, workload.orderFor([...units]), {
      silenceMs: workload.isLengthy ? engineTimeoutMs + SECOND : silenceMs,
      signal: AbortSignal.any([signal, lane.stop.signal]),
      onDelivery: (delivery) => {
        workload.accept(delivery);
        this.#done += units.splice(0, delivery.count).length;
        report({ phase: 'analyzing', done: this.#done, total: this.#total });
      },
    });
    signal.throwIfAborted();
    if (ending.type === 'failure') throw new Failure(ending.code, ending.message, ending);
    if (ending.type === 'broken') this.#refuse(lane, `failed (${ending.cause})`);
    if (lane.stop.signal.aborted) return;
    const isGuilty = suspect !== undefined || (ending.type === 'hung' && silenceMs === fileTimeoutMs);
    for (const unit of units) {
      if (isGuilty) this.#giveUp(lane, workload, unit, ending);
      else lane.suspects.push([workload, unit]);
    }
  }

  #giveUp(lane: Lane, workload: Workload, unit: string, { type }: Ending): void {
    const hung = `reading it took more than ${seconds(this.crew.limits.fileTimeoutMs)}`;
    workload.giveUp(
      unit,
      type === 'hung'
        ? { code: 'file_timeout', reason: hung }
        : { code: 'analysis_crashed', reason: 'reading it ran out of memory or crashed, twice' },
    );
    this.#done += 1;
    lane.losses += 1;
    if (lane.losses >= MAX_LOSSES) this.#refuse(lane, `hung or crashed on ${MAX_LOSSES} files`);
  }
}

/**
 * Has the crew do the workloads. A unit that hangs or crashes is given up, and the others go on. Gives the
 * lanes that had to be stopped, each with the cause.
 */
export async function dispatch(
  crew: Crew,
  opening: Opening,
  workloads: Workload[],
  supervision: Supervision,
): Promise<Map<LaneName, string>> {
  const work = new Dispatch(crew, opening, workloads, supervision);
  await work.run();
  return work.refusals;
}
