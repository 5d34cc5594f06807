import { crc32, deflateRawSync } from 'node:zlib';

/** Little-endian fields, each given as [bytes, value]. */
function fields(...list) {
  const bytes = Buffer.alloc(list.reduce((total, [size]) => total + size, 0));
  let at = 0;
  for (const [size, value] of list) {
    bytes.writeUIntLE(value, at, Math.min(size, 6));
    at += size;
  }
  return bytes;
}

/** A zip64 archive of [name, text] files. yazl takes quadratic time, which at this many entries is minutes. */
export function zipOf(files) {
  const [body, directory] = [[], []];
  let offset = 0;
  for (const [name, text] of files) {
    const data = deflateRawSync(text);
    // Version, flags, method, time, date, checksum, both sizes, and the lengths of the name and the extra field.
    const described = fields(
      [2, 20],
      [2, 0],
      [2, 8],
      [2, 0],
      [2, 33],
      [4, crc32(text)],
      [4, data.length],
      [4, Buffer.byteLength(text)],
      [2, name.length],
      [2, 0],
    );
    const entry = Buffer.concat([fields([4, 0x04034b50]), described, Buffer.from(name), data]);
    directory.push(
      Buffer.concat([
        fields([4, 0x02014b50], [2, 20]),
        described,
        fields([10, 0], [4, offset]),
        Buffer.from(name),
      ]),
    );
    body.push(entry);
    offset += entry.length;
  }
  const [central, count] = [Buffer.concat(directory), directory.length];
  const end64 = fields(
    [4, 0x06064b50],
    [8, 44],
    [2, 45],
    [2, 45],
    [8, 0],
    [8, count],
    [8, count],
    [8, central.length],
    [8, offset],
  );
  const locator = fields([4, 0x07064b50], [4, 0], [8, offset + central.length], [4, 1]);
  const end = fields(
    [4, 0x06054b50],
    [4, 0],
    [2, 0xffff],
    [2, 0xffff],
    [4, 0xffffffff],
    [4, 0xffffffff],
    [2, 0],
  );
  return Buffer.concat([...body, central, end64, locator, end]);
}
