import type { Gap } from '../../engines/core/gap.js';
import type { Workload } from './analysts/dispatch.js';
import type { Delivery, Order } from './analysts/messages.js';
import type { HistoryState } from './history/index.js';

/** Where history is to be read, or why it cannot be. An empty repository has no tip. */
export type HistorySource = { gitDir: string; tip: string | undefined } | { problem: string };

function historyGap(code: string, reason: string): Gap {
  return { engine: 'secrets', path: '', code, reason, holds: [{ item: 'history' }] };
}

/** The secrets engine's pass over a repository's history, as a workload of one unit. */
export class HistoryWork implements Workload {
  readonly lane = 'history';
  readonly isLengthy = true;
  readonly units: string[];
  gaps: Gap[] = [];

  constructor(
    private readonly source: HistorySource,
    public state: HistoryState | undefined,
    private readonly excludes: string[][],
  ) {
    this.units = 'tip' in source && source.tip ? [source.tip] : [];
    if ('problem' in source) this.gaps = [historyGap('history_unavailable', source.problem)];
    if (this.units.length === 0) this.state = undefined;
  }

  orderFor([tip = '']: string[]): Order {
    const gitDir = 'gitDir' in this.source ? this.source.gitDir : '';
    return { type: 'history', gitDir, tip, previous: this.state, excludes: this.excludes };
  }

  accept({ json }: Delivery): void {
    const outcome: { state: HistoryState; gaps: Gap[] } = JSON.parse(json);
    [this.state, this.gaps] = [outcome.state, outcome.gaps];
  }

  stopped(cause: string): void {
    this.gaps = [historyGap('history_unfinished', `reading the history ${cause}`)];
  }

  giveUp(): void {
    this.stopped('ran out of memory or crashed, twice');
  }
}
