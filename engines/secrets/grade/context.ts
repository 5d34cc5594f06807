import { decoded } from '../content.js';
import type { FileKind } from '../file-kind.js';
import { type Grade, lineBefore, type Source, textBefore } from '../find/candidate.js';
import { isDocumentedExample } from './documented.js';
import { isHarmless, isPlaceholder, isPlainReference, isReference } from './harmless.js';
import { passwordStrength, type Strength, tokenStrength } from './strength.js';

/** A value of no known format, and what stands around it. */
export interface Suspect {
  kind: 'password' | 'opaque';
  value: string;
  start: number;
  /** From a connection string or a command. */
  user?: string | undefined;
  host?: string | undefined;
  /** Its name could as well be given to the name of a secret, so a mere word is not worth a mention. */
  mayBeName?: boolean;
}

const THIS_MACHINE =
  /^(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\]|host\.docker\.internal|host(?:name)?|server|(?:my|your|some)[\w-]*)$/i;
const REAL_HOST = /^(?!.*example)[\w-]+(?:\.[\w-]+)+$/i;
const DOC_COMMENT = /^\s*(?:\* |\/\/[/!] |>>> |\.\.\. )/;
const DOCSTRING = /(?:^|:)\n\s*r?"""(?![\s\S]*""")/;
const MAX_HEAD = 320;
const MAX_DOCSTRING = 4000;

/** Manuals also live in the comments of source code. */
function roleAt({ text, kind }: Source, start: number): FileKind['role'] {
  if (kind.syntax !== 'code' || kind.role !== 'product') return kind.role;
  if (DOC_COMMENT.test(lineBefore(text, start, 200))) return 'docs';
  const before = textBefore(text, start, MAX_DOCSTRING);
  const quotes = before.lastIndexOf('"""');
  return quotes !== -1 && DOCSTRING.test(before.slice(Math.max(0, quotes - 40), quotes + 3))
    ? 'docs'
    : 'product';
}

function strengthOf({ kind, user, host = '' }: Suspect, value: string): Strength {
  const strength = kind === 'password' ? passwordStrength(value) : tokenStrength(value);
  if (strength !== 'weak' && strength !== 'chosen') return strength;
  if (value === user || THIS_MACHINE.test(host)) return 'default';
  return REAL_HOST.test(host) ? 'chosen' : strength;
}

/** Undefined for a plain reference, which need not even be masked. */
export function gradeInContext(suspect: Suspect, source: Source): Grade | undefined {
  const value = decoded(suspect.value);
  // The start of a long value tells what it is, and some of these patterns are slow on kilobytes.
  const head = value.slice(0, MAX_HEAD);
  if (isReference(head)) return isPlainReference(head) ? undefined : 'quiet';
  const strength = strengthOf(suspect, value);
  if (strength === 'none' || isPlaceholder(head) || isHarmless(head) || isDocumentedExample(value))
    return 'quiet';
  const role = roleAt(source, suspect.start);
  if (strength === 'default' || strength === 'weak')
    return role === 'product' && !suspect.mayBeName ? 'low' : 'quiet';
  if (role === 'product' || role === 'sample') return 'medium';
  return role === 'translation' && strength === 'chosen' ? 'quiet' : 'low';
}
