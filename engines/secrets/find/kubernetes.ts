import { gradeInContext } from '../grade/context.js';
import { holdingOf } from '../grade/names.js';
import { unwrapLine } from './base64.js';
import { type Candidate, type Finder, lineBefore, MAX_CANDIDATES, type Source } from './candidate.js';

const RULE = 'kubernetes-secret';
const KIND = /^ {0,40}(?:- )?"?kind"?: {0,4}["']?Secret["']?,?[ \t]{0,40}(?:#.{0,200})?$/;
const SECTION = /^( {0,40}(?:- )?)"?(data|stringData)"?: {0,4}\{?[ \t]{0,40}(?:#.{0,200})?$/;
const ENTRY =
  /^( {1,60}["']?([\w.-]{1,253})["']?: {1,40}["']?)([^\s"']{1,4096})["']?,?(?: {1,40}#.{0,200}| {0,40})$/;
const ANY_KIND = /^ {0,40}(?:- )?"?kind"?:/;
/** Secrets often carry the rest of a connection beside its credential. */
const NOT_A_CREDENTIAL =
  /(?:user(?:name)?|login|host(?:name)?|port|name|id|url|uri|server|endpoint|database|db|region|bucket|type|namespace|project|email|crt|cert|pub|hash|mtime)$/i;

const MAX_KIND_DISTANCE = 300;

function entryOf(source: Source, line: string, offset: number, isEncoded: boolean): Candidate | undefined {
  const [, lead = '', name = '', written] = ENTRY.exec(line) ?? [];
  if (written === undefined || NOT_A_CREDENTIAL.test(name)) return undefined;
  const plain = isEncoded ? unwrapLine(written) : undefined;
  const value = plain ?? written;
  const holding = holdingOf(name);
  const isChosen = holding !== undefined && (plain !== undefined || !isEncoded);
  const grade = gradeInContext({ kind: isChosen ? 'password' : 'opaque', value, start: offset }, source);
  if (!grade || (plain === undefined && isEncoded && !holding)) return undefined;
  const start = offset + lead.length;
  const end = start + written.length;
  return { rule: RULE, start, end, value, grade, name, isWrapped: plain !== undefined };
}

/** In a list of objects, the nearest `kind` at the section's own depth says whose section it is. */
function belongsToSecret(lines: string[], section: number, depth: number): boolean {
  for (const step of [-1, 1]) {
    for (
      let at = step === 1 ? section + 1 : section;
      Math.abs(at - section) < MAX_KIND_DISTANCE;
      at += step
    ) {
      const line = lines[at]?.slice(0, 300);
      // A second section belongs to another object. Stopping there keeps the work linear.
      if (line === undefined || (at !== section && line === lines[section])) break;
      const indent = line.search(/[^ -]|$/);
      const startsItem = line.search(/\S|$/) < depth && line.trim() !== '';
      if (startsItem && step === 1) break;
      if (indent === depth && ANY_KIND.test(line)) return KIND.test(line);
      if (startsItem) break;
    }
  }
  return false;
}

function readDocument(source: Source, document: string, start: number, found: Candidate[]): void {
  const lines = document.split('\n');
  let section: { depth: number; isEncoded: boolean } | undefined;
  let offset = start;
  for (const [index, line] of lines.entries()) {
    if (section && !/^\s*(?:#|$)/.test(line) && line.search(/\S/) <= section.depth) section = undefined;
    const candidate = section && entryOf(source, line, offset, section.isEncoded);
    if (candidate && found.push(candidate) >= MAX_CANDIDATES) return;
    const [, indent, field] = (section ? undefined : SECTION.exec(line)) ?? [];
    if (indent !== undefined && belongsToSecret(lines, index, indent.length))
      section = { depth: indent.length, isEncoded: field === 'data' };
    offset += line.length + 1;
  }
}

/** Read by indentation and not parsed, so that Helm templates and manifests inside other files count too. */
export const kubernetesFinder: Finder = {
  keywords: ['kind: secret', 'kind: "secret', "kind: 'secret", 'kind": "secret'],
  find(source, at, found) {
    const { text, seen } = source;
    const line = lineBefore(text, at, 50) + text.slice(at, at + 300).replace(/\n.*/s, '');
    if (at < (seen.matchEnds[RULE] ?? 0) || !KIND.test(line)) return;
    const start = text.lastIndexOf('\n---', at) + 1;
    const next = text.indexOf('\n---', at);
    const end = next === -1 ? text.length : next;
    seen.matchEnds[RULE] = end;
    readDocument(source, text.slice(start, end), start, found);
  },
};
