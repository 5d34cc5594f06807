/** The few pieces of Postgres's wire protocol that the embedded bridge reads or writes itself. */

export function message(type: string, body: string | Buffer): Buffer {
  const content = Buffer.from(body);
  const header = Buffer.alloc(5, type);
  header.writeUInt32BE(content.length + 4, 1);
  return Buffer.concat([header, content]);
}

const READY = message('Z', 'I');
export const ACCEPTED = Buffer.concat([message('R', Buffer.alloc(4)), READY]);

export function query(sql: string): Buffer {
  return message('Q', `${sql}\0`);
}

export function typeOf(each: Buffer): string {
  return String.fromCharCode(each[0] ?? 0);
}

/** The whole messages at the start of `bytes`, and what is left. */
export function splitMessages(bytes: Buffer): { messages: Buffer[]; rest: Buffer } {
  const messages: Buffer[] = [];
  let at = 0;
  while (at + 5 <= bytes.length && at + 1 + bytes.readUInt32BE(at + 1) <= bytes.length) {
    const end = at + 1 + bytes.readUInt32BE(at + 1);
    messages.push(bytes.subarray(at, end));
    at = end;
  }
  return { messages, rest: bytes.subarray(at) };
}
