import { open, rm } from 'node:fs/promises';
import { type Credentials, credentialsText } from '../platform/credentials-file.js';
import { errorCode, Failure } from '../platform/errors.js';
import { print, printable } from './terminal.js';

/** Prints a new key as a key file, or saves it as one. The file is made first: a secret is given only once. */
export async function handOverKey(
  path: string | undefined,
  create: () => Promise<Credentials>,
): Promise<void> {
  if (path === undefined) return print(credentialsText(await create()));
  const file = await open(path, 'wx', 0o600).catch((error: unknown) => {
    const cause =
      errorCode(error) === 'EEXIST' ? 'exists already' : `cannot be written (${errorCode(error)})`;
    throw new Failure('cannot_save_key', `${path} ${cause}; no key was made`);
  });
  try {
    await file.writeFile(credentialsText(await create()));
  } catch (error) {
    await rm(path);
    throw error;
  } finally {
    await file.close();
  }
  print(printable(`The key is in ${path}; use it with --key-file.`));
}
