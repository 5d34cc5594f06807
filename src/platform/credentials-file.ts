import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { decodeText } from '../../engines/core/text.js';
import { Failure } from './errors.js';
import { ifMissing, writeAtomically } from './files.js';

const credentials = z.object({ url: z.url(), oid: z.string(), secret: z.string() });
export type Credentials = z.infer<typeof credentials>;

export function credentialsPath(dataFolder: string): string {
  return join(dataFolder, 'credentials.json');
}

export async function readCredentials(dataFolder: string): Promise<Credentials | undefined> {
  const path = credentialsPath(dataFolder);
  const bytes = await readFile(path).catch(ifMissing);
  if (!bytes) return undefined;
  try {
    return credentials.parse(JSON.parse(decodeText(bytes) ?? ''));
  } catch {
    throw new Failure('invalid_credentials_file', `${path} must be JSON with "url", "oid" and "secret"`);
  }
}

export function writeCredentials(dataFolder: string, content: Credentials): Promise<void> {
  return writeAtomically(credentialsPath(dataFolder), `${JSON.stringify(content, null, 2)}\n`);
}
