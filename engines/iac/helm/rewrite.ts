import type { ChartFile } from './renderer.js';

/** Printed in place of a value that only an installation has. */
export const UNKNOWN_MARK = 'scanfarm-unknown-value';

/** The stand-in takes the arguments of the function that it replaces. */
type StandIn = [call: RegExp, standIn: string];

const CALL = '(?<=[{(|=-]\\s{0,8})';
const MESSAGE =
  '(?:"(?:[^"\\\\\\n]|\\\\.){0,1000}"|`[^`]{0,1000}`|\\(printf(?:[^()"]|"[^"]{0,1000}"){0,1000}\\))';
const GENERATORS: StandIn[] = [
  [
    new RegExp(`${CALL}(?:gen(?:CA|SignedCert|SelfSignedCert)(?:WithKey)?|buildCustomCert)(?=\\s)`, 'g'),
    `dict "Cert" "${UNKNOWN_MARK}" "Key" "${UNKNOWN_MARK}"`,
  ],
  [
    new RegExp(`${CALL}(?:genPrivateKey|htpasswd|bcrypt|derivePassword)(?= +["$.(]| *\\}\\}| +\\|)`, 'g'),
    `print "${UNKNOWN_MARK}"`,
  ],
];

const REQUIRED: StandIn = [new RegExp(`${CALL}required\\s+${MESSAGE}`, 'g'), `default "${UNKNOWN_MARK}"`];

function rewritten(file: ChartFile, standIns: StandIn[]): ChartFile {
  if (!/(?:^|\/)templates\//.test(file.path)) return file;
  const written = new TextDecoder().decode(file.content);
  const text = standIns.reduce((each, [call, standIn]) => each.replace(call, standIn), written);
  return text === written ? file : { ...file, content: new TextEncoder().encode(text) };
}

/** Keys and password hashes take seconds to make, and no check reads them. */
export function withoutKeyGeneration(file: ChartFile): ChartFile {
  return rewritten(file, GENERATORS);
}

/** A value that is `required` and not set comes out as unknown, and so does a false or a 0. */
export function withoutRequired(file: ChartFile): ChartFile {
  return rewritten(file, [REQUIRED]);
}
