import type { Reader, Reading } from '../reader.js';

const PLAIN_NAME = /^@?[\w.~!*'()$+-]{1,214}(?:\/[\w.~!*'()$+-]{1,214})?$/;
const PLAIN_VERSION = /^\w[\w.+!/-]{0,255}$/;

function screen(reading: Reading): Reading {
  const named = reading.declarations.filter(({ name }) => PLAIN_NAME.test(name));
  const declarations = named.map((declaration) => {
    return PLAIN_VERSION.test(declaration.version ?? '')
      ? declaration
      : { ...declaration, version: undefined };
  });
  const odd = reading.declarations.find(({ name }) => !PLAIN_NAME.test(name));
  if (!odd) return { ...reading, declarations };
  const reason = `the package at line ${odd.line} has no valid name; correct or regenerate the file`;
  const unread = [...(reading.unread ?? []), { ...(odd.path !== undefined && { path: odd.path }), reason }];
  return { ...reading, declarations, unread };
}

/** Lets through only plain names and versions. A URL in their place may carry a token. */
export function screened(reader: Reader): Reader {
  return { ...reader, read: async (unit, text, tree) => screen(await reader.read(unit, text, tree)) };
}
