import { crc32 } from 'node:zlib';
import { type Grade, type Source, textBefore } from '../find/candidate.js';
import { gradeJwt } from './jwt.js';

type Check = (value: string, source: Source, start: number) => Grade;

const BASE62 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';

function fromBase62(digits: string): number {
  return digits.split('').reduce((sum, digit) => sum * 62 + BASE62.indexOf(digit), 0);
}

function decode(base64: string): string {
  return Buffer.from(base64, 'base64').toString('latin1');
}

/** A value that fails may still be a credential: mistyped, cut short, or of a format that has changed. */
function supportedIf(holds: boolean): Grade {
  return holds ? 'high' : 'medium';
}

function isBech32(value: string): boolean {
  const [prefix, data] = [value.slice(0, value.lastIndexOf('1')), value.slice(value.lastIndexOf('1') + 1)];
  const codes = [...Buffer.from(prefix)];
  const digits = data.split('').map((digit) => 'qpzry9x8gf2tvdw0s3jn54khce6mua7l'.indexOf(digit));
  const generators = [0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3];
  let sum = 1;
  for (const digit of [...codes.map((code) => code >> 5), 0, ...codes.map((code) => code & 31), ...digits]) {
    const top = sum >> 25;
    sum = ((sum & 0x1ffffff) << 5) ^ digit;
    for (const [bit, generator] of generators.entries()) if ((top >> bit) & 1) sum ^= generator;
  }
  return sum === 1;
}

/** A version 2 macaroon: location, identifier, caveats, and a 32-byte signature as its last field. */
function isMacaroon(bytes: string): boolean {
  return bytes.startsWith('\x02\x01') && bytes.slice(-35, -32) === '\x00\x06\x20';
}

function gradeAwsKeyId(value: string, { text }: Source, start: number): Grade {
  // A signed URL or an affiliate link shows the id of its key to whoever gets it.
  if (/(?:Credential|AWSAccessKeyId|SubscriptionId)(?:=|%3D)$/.test(textBefore(text, start, 20)))
    return 'quiet';
  return supportedIf(/^[A-Z2-7]+$/.test(value));
}

/** Firebase and Maps keys are sent to every browser and phone, by design. */
function gradeGoogleKey(_: string, { text, kind }: Source, start: number): Grade {
  // A page that a test saved from the web holds that site's browser key.
  if (kind.role === 'test' && /<!doctype html|<html/i.test(text.slice(0, 1000))) return 'low';
  const around = text.slice(Math.max(0, start - 300), start + 300);
  return /authDomain|firebaseapp\.com|"current_key"|GCM_SENDER_ID|messagingSenderId|maps\/api\/js/.test(
    around,
  )
    ? 'low'
    : 'high';
}

function isMixed(value: string): boolean {
  return /[a-z]/.test(value) && /[A-Z]/.test(value);
}

export const CHECKS = {
  /** GitHub and npm: the last six digits are the CRC-32 of the thirty before them. */
  'crc32-base62': (value) => supportedIf(crc32(value.slice(-36, -6)) === fromBase62(value.slice(-6))),
  'crc32-hex': (value) => supportedIf(crc32(value.slice(0, -8)) === parseInt(value.slice(-8), 16)),
  'crc32-grafana': (value) =>
    supportedIf(crc32(value.slice(0, -9)) === Buffer.from(value.slice(-8), 'hex').readUInt32LE()),
  /** Only GitLab's newer tokens, which have a dot, end in a checksum. */
  'crc32-gitlab': (value) =>
    supportedIf(!value.includes('.') || crc32(value.slice(0, -7)) === parseInt(value.slice(-7), 36)),
  bech32: (value) => supportedIf(isBech32(value.toLowerCase())),
  macaroon: (value) => supportedIf(isMacaroon(decode(value.slice('pypi-'.length)))),
  'aws-key-id': gradeAwsKeyId,
  'google-api-key': gradeGoogleKey,
  /** The first part is the bot's numeric id. */
  'discord-id': (value) =>
    /^\d{17,20}$/.test(decode(value.slice(0, value.indexOf('.')))) ? 'high' : 'quiet',
  /** For short prefixes, which also begin identifiers and hashes. */
  'mixed-case': (value) => (isMixed(value.slice(4)) ? 'medium' : 'quiet'),
  /** For prefixes that also turn up inside base64, file names and cache keys. */
  'stands-alone': (value, { text }, start) =>
    /[\w+/.-]/.test(text.charAt(start - 1)) || /[\w+/=-]/.test(text.charAt(start + value.length))
      ? 'quiet'
      : 'medium',
  /** `OpenAI` in base64. Other providers copied the prefix and the length. */
  'openai-mark': (value) => supportedIf(value.includes('T3BlbkFJ')),
  'in-jwk': (_, { text }, start) =>
    text.slice(Math.max(0, start - 3000), start + 3000).includes('"kty"') ? 'high' : 'quiet',
  jwt: gradeJwt,
} satisfies Record<string, Check>;

export type CheckName = keyof typeof CHECKS;
