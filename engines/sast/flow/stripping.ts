import type { Language } from '../syntax/node.js';
import { regexOf } from './guards.js';
import { judgeRegex } from './regex-guard.js';
import type { Call, Frame, Value } from './state.js';
import { derived, isTainted } from './value.js';

/** The calls that replace every match of a regular expression. */
const REPLACING: Partial<Record<Language, string>> = {
  python: 'sub',
  ruby: 'gsub',
  java: 'replaceAll',
  csharp: 'Replace',
  go: 'ReplaceAllString',
  rust: 'replace_all',
};
const ALL_BUT = /^(?:\[\^(.+)\]|\\([WD]))\+?$/;

/** `gsub(/[^a-z0-9]/, "")` leaves only the characters that it names. Undefined for any other call. */
export function stripped(frame: Frame, { name, receiver, args }: Call): Value | undefined {
  const { language } = frame.file;
  if (REPLACING[language] !== name) return undefined;
  const values = [...(receiver ? [receiver] : []), ...args].map(({ value }) => value);
  const takesText = language === 'python' || language === 'java' || receiver?.node.text === 'Regex';
  const sources = values.map((value) => (takesText ? regexOf(value) : value.regex));
  const [, kept, shorthand] = sources.map((source) => ALL_BUT.exec(source ?? '')).find(Boolean) ?? [];
  const hasPlainReplacement = values.some(
    ({ constant }) => typeof constant === 'string' && /^[\w-]*$/.test(constant),
  );
  if (!(kept ?? shorthand) || !hasPlainReplacement || values.filter(isTainted).length !== 1) return undefined;
  const verdict = shorthand ? 'plain' : judgeRegex(`[${kept}]`, 'whole', false);
  const { defaults, locations } = frame.run.set;
  return verdict && derived(values, verdict === 'plain' ? defaults : defaults & ~locations);
}
