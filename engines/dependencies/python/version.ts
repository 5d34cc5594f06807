import {
  compareNumerals,
  compareParts,
  compareReleases,
  compareWordsFirst,
  dropTrailingZeros,
  isNumeral,
} from '../version-parts.js';

const PEP_440 = new RegExp(
  [
    /^v?(?:(?<epoch>\d+)!)?(?<release>\d+(?:\.\d+)*)/,
    /(?:[-_.]?(?<phase>alpha|a|beta|b|preview|pre|c|rc)[-_.]?(?<pre>\d*))?/,
    /(?:-(?<barePost>\d+)|[-_.]?(?:post|rev|r)[-_.]?(?<post>\d*))?/,
    /(?:[-_.]?dev[-_.]?(?<dev>\d*))?/,
    /(?:\+(?<local>[a-z\d]+(?:[-_.][a-z\d]+)*))?$/,
  ]
    .map(({ source }) => source)
    .join(''),
);
/** No index accepts a longer version, and the pattern's stack grows with its input. */
const MAX_LENGTH = 4096;

const PHASES = { development: '0', alpha: '1', beta: '2', candidate: '3', final: '4' };
const LEGACY_WORDS = new Map(Object.entries({ pre: 'c', preview: 'c', rc: 'c', dev: '@', '-': 'final-' }));

interface Pep440 {
  /** The epoch, then the release's numbers. */
  release: string[];
  /** The pre-, post- and development release, as numbers that sort in that order. */
  stage: string[];
  local: string[];
}

function phaseOf(word: string | undefined, isDevelopmentOnly: boolean): string {
  if (word === undefined) return isDevelopmentOnly ? PHASES.development : PHASES.final;
  if (word.startsWith('a')) return PHASES.alpha;
  return word.startsWith('b') ? PHASES.beta : PHASES.candidate;
}

function parse(version: string): Pep440 | undefined {
  const groups = version.length > MAX_LENGTH ? undefined : PEP_440.exec(version)?.groups;
  if (!groups) return undefined;
  const { epoch = '0', release = '', phase, pre = '0', barePost, post = barePost, dev, local } = groups;
  return {
    release: [epoch, ...release.split('.')],
    stage: [
      phaseOf(phase, post === undefined && dev !== undefined),
      pre,
      ...(post === undefined ? ['0', '0'] : ['1', post]),
      ...(dev === undefined ? ['1', '0'] : ['0', dev]),
    ],
    local: local?.split(/[-_.]/) ?? [],
  };
}

/** The parts by which setuptools ordered versions before PEP 440. Old advisories still list such versions. */
function legacyParts(version: string): string[] {
  const parts: string[] = [];
  for (const token of [...(version.match(/\d+|[a-z]+|-|[^\da-z.-]+/g) ?? []), 'final']) {
    const part = LEGACY_WORDS.get(token) ?? token;
    if (!isNumeral(part)) {
      while (part < 'final' && parts.at(-1) === 'final-') parts.pop();
      dropTrailingZeros(parts);
    }
    parts.push(part);
  }
  return parts;
}

/** PEP 440. What is not a valid version comes before everything that is, as it did in pip. */
export function comparePython(a: string, b: string): number {
  const [leftText, rightText] = [a.trim().toLowerCase(), b.trim().toLowerCase()];
  const [left, right] = [parse(leftText), parse(rightText)];
  if (!left && !right) return compareParts(legacyParts(leftText), legacyParts(rightText), compareWordsFirst);
  if (!left) return -1;
  if (!right) return 1;
  return (
    compareReleases(left.release, right.release) ||
    compareParts(left.stage, right.stage, compareNumerals) ||
    compareParts(left.local, right.local, compareWordsFirst)
  );
}
