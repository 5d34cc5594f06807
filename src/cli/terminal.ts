import type { Progress, Supervision } from '../platform/jobs/kind.js';

export const EXIT = { ok: 0, findings: 1, error: 2, partial: 3 } as const;

const REDRAW_MS = 80;
const CLEAR_LINE = '\r\u001b[K';

/** Names and paths come from repositories, and must not move the cursor or reorder the line. */
export function printable(text: string): string {
  return text.replace(/[\p{Control}\p{Bidi_Control}\u2028\u2029]/gu, '\ufffd');
}

export function print(text: string): void {
  process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

export function warn(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? CLEAR_LINE : ''}warning: ${printable(text)}\n`);
}

/** Runs a step with one line of progress on standard error, if that is a terminal. Ctrl-C aborts the step. */
export async function withProgress<Result>(
  step: (supervision: Supervision) => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  let last = { phase: '', at: 0 };
  function report({ phase, done, total }: Progress): void {
    if (!stderr.isTTY || (phase === last.phase && Date.now() - last.at < REDRAW_MS)) return;
    last = { phase, at: Date.now() };
    const count = [done, total].flatMap((number) => number?.toLocaleString('en') ?? []).join('/');
    stderr.write(CLEAR_LINE + printable(`${phase} ${count}`).slice(0, (stderr.columns || 80) - 1));
  }

  const interruption = new AbortController();
  let received: NodeJS.Signals | undefined;
  function interrupt(signal: NodeJS.Signals): void {
    received = signal;
    interruption.abort();
  }
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    return await step({ signal: interruption.signal, report });
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    if (last.phase) stderr.write(CLEAR_LINE);
    // Children and temporary files are gone now, so the signal may take its usual course.
    if (received) process.kill(process.pid, received);
  }
}
