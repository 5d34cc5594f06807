import { closeSync, fstatSync, openSync } from 'node:fs';
import { crc32, inflateRawSync } from 'node:zlib';
import yauzl from 'yauzl';
import { Failure, messageOf } from '../platform/errors.js';
import { badFeed } from './feed-text.js';
import { readAt } from './keyed-file.js';

const MAX_RECORD = 32 * 1024 * 1024;
const LOCAL_HEADER = 30;
const DEFLATED = 8;

/** Reads without the thread pool: a trip there for each of 250,000 small entries takes most of the time. */
class DirectReader extends yauzl.RandomAccessReader {
  constructor(private readonly fd: number) {
    super();
  }

  override read(
    into: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null) => void,
  ): void {
    const copied = readAt(this.fd, position, length).copy(into, offset);
    queueMicrotask(() => done(copied === length ? null : new Error('the archive is cut short')));
  }
}

function contentOf(fd: number, entry: yauzl.Entry): Buffer {
  if (Math.max(entry.uncompressedSize, entry.compressedSize) > MAX_RECORD) {
    throw new Error(`${entry.fileName} is larger than 32 MiB`);
  }
  const header = readAt(fd, entry.relativeOffsetOfLocalHeader, LOCAL_HEADER);
  const start =
    entry.relativeOffsetOfLocalHeader + LOCAL_HEADER + header.readUInt16LE(26) + header.readUInt16LE(28);
  const stored = readAt(fd, start, entry.compressedSize);
  const options = { maxOutputLength: MAX_RECORD, chunkSize: entry.uncompressedSize + 64 };
  const content = entry.compressionMethod === DEFLATED ? inflateRawSync(stored, options) : stored;
  if (crc32(content) !== entry.crc32) throw new Error(`${entry.fileName} is damaged`);
  return content;
}

/** The JSON files of an archive, found through its central directory. `name` is for messages. */
export async function* jsonFilesIn(
  path: string,
  name: string,
): AsyncIterable<{ name: string; bytes: Buffer }> {
  const fd = openSync(path, 'r');
  try {
    const archive = await yauzl.fromRandomAccessReaderPromise(new DirectReader(fd), fstatSync(fd).size, {
      autoClose: false,
    });
    for await (const entry of archive.eachEntry()) {
      if (!/\.json$/i.test(entry.fileName) || /(?:^|\/)\._/.test(entry.fileName)) continue;
      yield { name: `${name} (${entry.fileName})`, bytes: contentOf(fd, entry) };
    }
  } catch (error) {
    throw error instanceof Failure
      ? error
      : badFeed(name, `it is not a whole zip archive (${messageOf(error)})`);
  } finally {
    closeSync(fd);
  }
}
