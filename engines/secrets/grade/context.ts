import { decoded } from '../content.js';
import type { Grade, Source } from '../find/candidate.js';
import { isDocumentedExample } from './documented.js';
import { isHarmless, isPlaceholder, isPlainReference, isReference } from './harmless.js';
import { roleAt } from './role.js';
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
/** Names that are reserved for tests and manuals, or that their authors make up. */
const MADE_UP_HOST =
  /(?:^|[.-])(?:test|invalid|local(?:host)?|foo|bar|acme|domain|host|(?:my|your|some)\w*)(?:$|[.-])/i;
const MAX_HEAD = 320;

function strengthOf({ kind, user, host = '' }: Suspect, value: string): Strength {
  const strength = kind === 'password' ? passwordStrength(value) : tokenStrength(value);
  if (strength !== 'weak' && strength !== 'chosen') return strength;
  if (value === user || THIS_MACHINE.test(host)) return 'default';
  return REAL_HOST.test(host) ? 'chosen' : strength;
}

/** A generated password for a named server is no sample, even in a test or a manual. */
function opensRealServer({ host = '' }: Suspect, strength: Strength): boolean {
  return (
    strength === 'random' && REAL_HOST.test(host) && !THIS_MACHINE.test(host) && !MADE_UP_HOST.test(host)
  );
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
  if (role === 'product' || role === 'sample' || opensRealServer(suspect, strength)) return 'medium';
  return role === 'translation' && strength === 'chosen' ? 'quiet' : 'low';
}
