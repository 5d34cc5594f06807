import type { Duplex } from 'node:stream';
import { SECOND } from '../duration.js';

/** Settings for the `pg` driver, which knex and BullMQ both use. */
type DriverSettings =
  | { connectionString: string; connectionTimeoutMillis: number; keepAlive: boolean; options: string }
  | { user: string; ssl: false; stream: () => Duplex };

export interface DatabaseServer {
  embedded: boolean;
  connection(schema: string): DriverSettings;
  stop(): Promise<void>;
}

/** Postgres ends a transaction that idles for `idleLimitMs`, so a paused process cannot keep its locks. */
export function remoteServer(url: string, idleLimitMs: number): DatabaseServer {
  return {
    embedded: false,
    connection: (schema) => ({
      connectionString: url,
      connectionTimeoutMillis: 10 * SECOND,
      keepAlive: true,
      options: `-c idle_in_transaction_session_timeout=${idleLimitMs}${schema === 'public' ? '' : ` -c search_path=${schema}`}`,
    }),
    stop: async () => {},
  };
}
