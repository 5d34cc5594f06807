import { compareParts, compareReleases, compareText, isNumeral, isZero } from '../version-parts.js';

/** A stretch of a version. One starts at each hyphen, at each word and at the number that touches a word. */
interface Section {
  qualifier?: string;
  followsDot?: boolean;
  numbers: string[];
}

/** Oldest first; '' is the release itself. Then come other words after a dot, other words, and numbers. */
const QUALIFIERS = ['alpha', 'beta', 'milestone', 'rc', 'snapshot', '', 'sp'];
const ALIASES = new Map(Object.entries({ cr: 'rc', ga: '', final: '', release: '' }));
const BEFORE_A_NUMBER = new Map(Object.entries({ a: 'alpha', b: 'beta', m: 'milestone' }));
const RELEASE: Section = { qualifier: '', numbers: [] };

function qualifierOf(word: string, next: string): string {
  const spelledOut = isNumeral(next) ? BEFORE_A_NUMBER.get(word) : undefined;
  return spelledOut ?? ALIASES.get(word) ?? word;
}

function parse(version: string): { release: string[]; sections: Section[] } {
  const spelled = version.trim().toLowerCase();
  const tokens: string[] = spelled.match(/\d+|[.-]|[^\d.-]+/g) ?? [];
  const release: string[] = [];
  const sections: Section[] = [];
  for (const [at, token] of tokens.entries()) {
    const previous = tokens[at - 1] ?? '.';
    const followsSeparator = previous === '.' || previous === '-';
    const numbers = sections.at(-1)?.numbers ?? release;
    if (token === '.' || token === '-') {
      if (followsSeparator) numbers.push('0');
      if (token === '-') sections.push({ numbers: [] });
    } else if (!isNumeral(token)) {
      const qualifier = qualifierOf(token, tokens[at + 1] ?? '');
      sections.push({ qualifier, followsDot: previous === '.', numbers: [] });
    } else if (followsSeparator) {
      numbers.push(token);
    } else {
      sections.push({ numbers: [token] });
    }
  }
  return {
    release,
    sections: sections.filter(({ qualifier, numbers }) => qualifier || !numbers.every(isZero)),
  };
}

function rankOf({ qualifier, followsDot }: Section): number {
  if (qualifier === undefined) return QUALIFIERS.length + 2;
  if (QUALIFIERS.includes(qualifier)) return QUALIFIERS.indexOf(qualifier);
  return followsDot ? QUALIFIERS.length : QUALIFIERS.length + 1;
}

function compareSections(a: Section, b: Section): number {
  return (
    Math.sign(rankOf(a) - rankOf(b)) ||
    compareText(a.qualifier ?? '', b.qualifier ?? '') ||
    compareReleases(a.numbers, b.numbers)
  );
}

/** Maven's version order. Zeros before a word never count, which keeps the order transitive. */
export function compareMaven(a: string, b: string): number {
  const [left, right] = [parse(a), parse(b)];
  return (
    compareReleases(left.release, right.release) ||
    compareParts(left.sections, right.sections, compareSections, RELEASE)
  );
}
