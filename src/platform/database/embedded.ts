import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import type { DatabaseServer } from './server.js';
import { EmbeddedSession } from './embedded-bridge.js';
import { lockFolder } from './folder-lock.js';

/** Built under another name, so that a kill during the first start leaves no half-made database. */
async function create(folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  await rm(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished)).close();
  await rename(unfinished, folder);
}

export async function startEmbedded(dataFolder: string): Promise<DatabaseServer> {
  const unlock = await lockFolder(dataFolder);
  const folder = join(dataFolder, 'database');
  if (!existsSync(folder)) await create(folder);
  const pglite = await PGlite.create(folder);
  const session = new EmbeddedSession(pglite);
  return {
    embedded: true,
    // Explicit values keep the driver from reading PGSSLMODE and the like.
    connection: (schema) => ({ user: 'postgres', ssl: false, stream: () => session.connect(schema) }),
    async stop() {
      await session.take('public');
      await pglite.close();
      await unlock();
    },
  };
}
