import { type Logger, pino } from 'pino';
import { errorCode, messageOf } from './errors.js';

export type Log = Logger;

/** Only these fields of an error are logged: clients attach their commands and passwords to the rest. */
function describe(error: unknown): object {
  return {
    message: messageOf(error),
    code: errorCode(error),
    stack: error instanceof Error ? error.stack : undefined,
  };
}

/** JSON lines on standard error. */
export function createLog(level: string): Log {
  const options = { level, timestamp: pino.stdTimeFunctions.isoTime, serializers: { err: describe } };
  return pino(options, pino.destination({ fd: 2, sync: true }));
}
