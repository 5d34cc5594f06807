import { createReadStream } from 'node:fs';
import { decodeText } from '../../engines/core/text.js';
import { errorCode, Failure } from '../platform/errors.js';

/** The API takes no larger body. */
const MAX_BYTES = 4 * 2 ** 20;

/** The text of a file, or with `-` of standard input. Errors say `what`, not the path, which may be a token by mistake. */
export async function readInput(path: string, what: string, code: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > MAX_BYTES) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw new Failure(code, `${what} cannot be read (${errorCode(error) ?? 'unknown error'})`);
  }
  if (size > MAX_BYTES) throw new Failure(code, `${what} is larger than 4 MiB`);
  const text = decodeText(Buffer.concat(chunks));
  if (!text?.trim()) throw new Failure(code, `${what} is empty, or is not text`);
  return text;
}
