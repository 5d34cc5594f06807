import knexFactory, { type Knex } from 'knex';
import { SECOND } from '../duration.js';
import { Failure, messageOf } from '../errors.js';
import type { Log } from '../log.js';
import type { Settings } from '../settings.js';
import { migrate } from './migrate.js';
import { type DatabaseServer, remoteServer } from './server.js';

/** A connection pool or a transaction. Inside a transaction use only that: the embedded database has one session. */
export type Sql = Knex;
export type Transaction = Knex.Transaction;

export interface Database {
  sql: Sql;
  server: DatabaseServer;
  close(): Promise<void>;
}

/** Connects to DATABASE_URL, or starts the embedded database, and brings the schema up to date. */
export async function openDatabase(settings: Settings, log: Log): Promise<Database> {
  const server = settings.DATABASE_URL
    ? remoteServer(settings.DATABASE_URL, settings.SCANFARM_JOB_LOCK)
    : await (await import('./embedded.js')).startEmbedded(settings.SCANFARM_DATA_DIR);
  const note = (message: unknown): void => log.debug(messageOf(message));
  const sql = knexFactory({
    client: 'pg',
    connection: () => server.connection('public'),
    pool: { min: 0, max: 10 + 2 * settings.SCANFARM_CONCURRENCY },
    acquireConnectionTimeout: 20 * SECOND,
    // Otherwise an error's message repeats the values of its query.
    compileSqlOnError: false,
    log: { warn: note, error: note, debug: note, deprecate: note },
  });
  async function close(): Promise<void> {
    await sql.destroy();
    await server.stop();
  }

  try {
    await sql.raw('select 1').catch((error: unknown) => {
      throw new Failure(
        'database_unreachable',
        `the database cannot be reached (${messageOf(error)}); check DATABASE_URL`,
      );
    });
    await migrate(sql);
  } catch (error) {
    await close();
    throw error;
  }
  return { sql, server, close };
}
