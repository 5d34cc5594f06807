import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { Failure } from '../../platform/errors.js';
import { spawnGit } from './run.js';

interface Request {
  resolve(content: Buffer): void;
  reject(error: Error): void;
}

/** Reads blobs through one long-lived `git cat-file --batch`, which answers in the order asked. */
export class BlobReader {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #waiting: Request[] = [];
  #chunks: Buffer[] = [];
  #buffered = 0;
  /** The size of the blob whose header has been read. */
  #size: number | undefined;
  #isBroken = false;

  constructor(gitDir: string) {
    this.#child = spawnGit([`--git-dir=${gitDir}`, 'cat-file', '--batch']);
    this.#child.stdout.on('data', (chunk: Buffer) => this.#receive(chunk));
    this.#child.stderr.resume();
    this.#child.stdin.on('error', () => this.close());
    this.#child.on('error', () => this.close()).on('close', () => this.close());
  }

  read(id: string): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      if (this.#isBroken) this.close();
      else this.#child.stdin.write(`${id}\n`);
    });
  }

  close(): void {
    this.#isBroken = true;
    this.#child.kill();
    const failure = new Failure('fetch_failed', 'the local copy of the repository is incomplete', {
      passing: true,
    });
    for (const request of this.#waiting.splice(0)) request.reject(failure);
  }

  #receive(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#buffered += chunk.length;
    if (this.#size !== undefined && this.#buffered <= this.#size) return;
    let bytes = Buffer.concat(this.#chunks);
    for (;;) {
      if (this.#size === undefined) {
        const end = bytes.indexOf('\n');
        if (end === -1) break;
        const [, type, size] = bytes.toString('latin1', 0, end).split(' ');
        if (type !== 'blob') return this.close();
        this.#size = Number(size);
        bytes = bytes.subarray(end + 1);
      }
      // A line end follows the content.
      if (bytes.length <= this.#size) break;
      this.#waiting.shift()?.resolve(bytes.subarray(0, this.#size));
      bytes = bytes.subarray(this.#size + 1);
      this.#size = undefined;
    }
    this.#chunks = [bytes];
    this.#buffered = bytes.length;
  }
}
