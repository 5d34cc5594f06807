/**
 * Expands «name:argument» in examples, innermost first, so that no file of ours holds anything like a live token.
 */
import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';

const DIGITS = '0123456789';
const UPPER = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const LOWER = UPPER.toLowerCase();
const BASE62 = DIGITS + UPPER + LOWER;
const ALPHABETS = {
  alnum: BASE62,
  b32: `${UPPER}234567`,
  b64: `${BASE62}+/`,
  digit: DIGITS,
  hex: `${DIGITS}abcdef`,
  HEX: `${DIGITS}ABCDEF`,
  letters: UPPER + LOWER,
  lower: DIGITS + LOWER,
  upper: DIGITS + UPPER,
  url: `${BASE62}_-`,
  xs: 'x',
  XS: 'X',
  zeros: '0',
};

function randomBytes(seed) {
  let count = 0;
  return (length) => createHash('shake256', { outputLength: length }).update(`${seed}/${count++}`).digest();
}

function base62(number) {
  let digits = '';
  for (let rest = number; digits.length < 6; rest = Math.floor(rest / 62))
    digits = BASE62[rest % 62] + digits;
  return digits;
}

function armored(label, bytes) {
  const lines = bytes.toString('base64').match(/.{1,64}/g);
  return [`-----BEGIN ${label}-----`, ...lines, `-----END ${label}-----`].join('\n');
}

function bech32(prefix, digits) {
  const codes = [...Buffer.from(prefix)];
  const values = [...codes.map((code) => code >> 5), 0, ...codes.map((code) => code & 31), ...digits];
  const sum = [...values, 0, 0, 0, 0, 0, 0].reduce(
    (state, value) =>
      [0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3]
        .filter((_, bit) => (state >> (25 + bit)) & 1)
        .reduce((mixed, generator) => mixed ^ generator, ((state & 0x1ffffff) << 5) ^ value),
    1,
  );
  const check = [25, 20, 15, 10, 5, 0].map((shift) => ((sum ^ 1) >> shift) & 31);
  const data = [...digits, ...check].map((digit) => 'qpzry9x8gf2tvdw0s3jn54khce6mua7l'[digit]);
  return `${prefix}1${data.join('')}`.toUpperCase();
}

function generators(bytes) {
  const run = (alphabet, length) =>
    [...bytes(length)].map((byte) => alphabet[byte % alphabet.length]).join('');
  const hex = (length) => run(ALPHABETS.hex, length);
  const url = (text) => Buffer.from(text, 'latin1').toString('base64url');
  const uuid = () => [8, 4, 4, 4, 12].map(hex).join('-');
  const runs = Object.entries(ALPHABETS).map(([name, letters]) => [
    name,
    (size) => run(letters, Number(size)),
  ]);
  return {
    ...Object.fromEntries(runs),
    uuid,
    password: () => `${run(UPPER, 1)}${run(DIGITS, 1)}${run(BASE62, 6)}!${run(BASE62, 6)}${run(LOWER, 1)}`,
    base64: (text) => Buffer.from(text).toString('base64'),
    base64url: url,
    json: (text) => JSON.stringify(text),
    crc62: (text) => text + base62(crc32(text)),
    crchex: (text) => text + crc32(text).toString(16).padStart(8, '0').toUpperCase(),
    crcle: (text) => `${text}_${Buffer.from(Uint32Array.of(crc32(text)).buffer).toString('hex')}`,
    bech32: (prefix) =>
      bech32(
        prefix,
        [...bytes(52)].map((byte) => byte % 32),
      ),
    jwt: (claims) =>
      `${url('{"alg":"HS256","typ":"JWT"}')}.${url(claims)}.${bytes(32).toString('base64url')}`,
    macaroon: (host) =>
      url(
        `\x02\x01${String.fromCharCode(host.length)}${host}\x02\x24${uuid()}\0\0\x06\x20${bytes(32).toString('latin1')}`,
      ),
    pem: (label) => armored(label, Buffer.concat([Buffer.of(0x30, 0x82, 0x02, 0x5d), bytes(0x25d)])),
    openssh: (cipher) => {
      const head = `openssh-key-v1\0\0\0\0${String.fromCharCode(cipher.length)}${cipher}`;
      return armored('OPENSSH PRIVATE KEY', Buffer.concat([Buffer.from(head), bytes(240)]));
    },
  };
}

export function expand(text, seed = text) {
  const known = generators(randomBytes(seed));
  let expanded = text;
  while (expanded.includes('«'))
    expanded = expanded.replace(/«(\w+):?([^«»]*)»/, (_, name, argument) => known[name](argument));
  return expanded;
}
