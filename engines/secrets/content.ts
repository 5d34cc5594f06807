import { isUtf8 } from 'node:buffer';

/** Text as bytes of an ASCII-compatible encoding, with `\n` line ends. */
export interface Content {
  bytes: Buffer;
  isUtf16: boolean;
}

const SAMPLE_BYTES = 4096;
const MAX_CONTROL_SHARE = 0.02;
const [TAB, LF, CR, ESCAPE, SPACE] = [9, 10, 13, 27, 32];

function isBinary(bytes: Buffer): boolean {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (!sample.includes(0)) return false;
  let [controls, others] = [0, 0];
  for (const byte of sample) {
    if (byte >= SPACE || byte === ESCAPE || (byte >= TAB && byte <= CR)) others += 1;
    else if (byte !== 0) controls += 1;
  }
  return controls > others * MAX_CONTROL_SHARE;
}

function utf16Order(bytes: Buffer): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  if (bytes.length < 8 || (bytes[0] !== 0 && bytes[1] !== 0)) return undefined;
  // Without a mark, UTF-16 shows as a zero beside each ASCII character.
  const sample = bytes.subarray(0, 8);
  const hasZerosAt = (parity: number): boolean =>
    sample.every((byte, index) => (index % 2 === parity ? byte === 0 : byte >= TAB));
  if (hasZerosAt(1)) return 'utf-16le';
  return hasZerosAt(0) ? 'utf-16be' : undefined;
}

/** Zeros go too: a shell that appends UTF-16 to a UTF-8 file leaves one beside each character. */
function withPlainLineEnds(bytes: Buffer): Buffer {
  if (!bytes.includes(CR) && !bytes.includes(0)) return bytes;
  const plain = Buffer.allocUnsafe(bytes.length + 2);
  let [length, returns] = [0, 0];
  for (let at = 0; at < bytes.length; at += 1) {
    const byte = bytes[at] ?? 0;
    if (byte === CR) returns += 1;
    else if (byte !== 0) {
      // As in `decodeText`, up to two returns belong to the line feed after them.
      if (byte === LF) returns -= 2;
      for (; returns > 0; returns -= 1) plain[length++] = LF;
      returns = 0;
      plain[length++] = byte;
    }
  }
  return plain.subarray(0, length);
}

/** Undefined for binary data. Most files are used as they are, without a copy. */
export function contentOf(data: Uint8Array): Content | undefined {
  const given = Buffer.from(data.buffer, data.byteOffset, data.length);
  const order = utf16Order(given);
  let bytes = order ? Buffer.from(new TextDecoder(order).decode(given)) : given;
  if (isBinary(bytes)) return undefined;
  while (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) bytes = bytes.subarray(3);
  return { bytes: withPlainLineEnds(bytes), isUtf16: order !== undefined };
}

/** The characters that a piece of content stands for, given one character for each byte. */
export function decoded(raw: string): string {
  if (!/[\x80-\xff]/.test(raw)) return raw;
  const bytes = Buffer.from(raw, 'latin1');
  return isUtf8(bytes) ? bytes.toString() : raw;
}
