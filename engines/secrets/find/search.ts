import type { FileKind } from '../file-kind.js';
import { rankOf, type Rule, secretRules } from '../rule.js';
import { wrappedTexts } from './base64.js';
import type { Candidate, Finder, Source } from './candidate.js';
import { keywordSearch } from './keywords.js';
import { findKubernetesSecrets, KUBERNETES_KEYWORDS } from './kubernetes.js';
import { namedValueFinder } from './named-values.js';
import { patternFinder } from './patterns.js';
import { PRIVATE_KEY_FINDERS } from './private-keys.js';

export interface Search {
  rules: Map<string, Rule>;
  /** Every candidate, in no order. Several may cover one value. */
  candidates(bytes: Buffer, kind: FileKind): Candidate[];
}

/** As in a Kubernetes Secret that holds a Docker configuration that holds a token. */
const MAX_WRAPPINGS = 3;

function findOnEachLine(finder: Finder, source: Source, found: Candidate[]): void {
  let start = 0;
  do {
    finder.find(source, start, found);
    start = source.text.indexOf('\n', start) + 1;
  } while (start > 0);
}

function searchWith(rules: Rule[]): Search {
  const byPattern = rules
    .filter((rule) => rule.pattern)
    .map((rule) => ({ rule, finder: patternFinder(rule) }));
  const byFileName = byPattern.filter(({ rule }) => rule.files);
  const finders = [...byPattern.map(({ finder }) => finder), ...PRIVATE_KEY_FINDERS, namedValueFinder(rules)];
  const owners = finders.flatMap((finder) => finder.keywords.map(() => finder));
  const findKeywords = keywordSearch([
    ...finders.flatMap(({ keywords }) => keywords),
    ...KUBERNETES_KEYWORDS,
  ]);

  function candidates(bytes: Buffer, kind: FileKind, wrappings = 0): Candidate[] {
    const source = { text: bytes.toString('latin1'), kind };
    const found: Candidate[] = [];
    let isManifest = false;
    findKeywords(bytes, (keyword, at) => {
      const finder = owners[keyword];
      if (finder) finder.find(source, at, found);
      else isManifest = true;
    });
    if (isManifest) findKubernetesSecrets(source, found);
    for (const { rule, finder } of byFileName) {
      if (rule.files?.includes(kind.name)) findOnEachLine(finder, source, found);
    }
    if (wrappings === MAX_WRAPPINGS) return found;
    for (const { start, end, bytes: inner } of wrappedTexts(bytes, source.text)) {
      const within = candidates(inner, { ...kind, syntax: 'config', name: '' }, wrappings + 1);
      for (const candidate of mostSpecific(within, byId))
        found.push({ ...candidate, start, end, isWrapped: true });
    }
    return found;
  }

  const byId = new Map(rules.map((rule) => [rule.id, rule]));
  return { rules: byId, candidates };
}

/** Of candidates that overlap, those with the most specific rule. One run of base64 may hold several. */
export function mostSpecific(candidates: Candidate[], rules: Map<string, Rule>): Candidate[] {
  const rank = ({ rule }: Candidate): number => {
    const known = rules.get(rule);
    return known ? rankOf(known) : Infinity;
  };
  const kept: Candidate[] = [];
  for (const candidate of candidates.toSorted(
    (a, b) => a.start - b.start || b.end - a.end || rank(a) - rank(b),
  )) {
    const last = kept.at(-1);
    const isSibling = last?.isWrapped && candidate.isWrapped && last.value !== candidate.value;
    if (!last || candidate.start >= last.end || isSibling) kept.push(candidate);
    else if (rank(candidate) < rank(last)) kept[kept.length - 1] = { name: last.name, ...candidate };
    else if (!last.name && candidate.name) kept[kept.length - 1] = { ...last, name: candidate.name };
  }
  return kept;
}

let search: Promise<Search> | undefined;

export function secretSearch(): Promise<Search> {
  return (search ??= secretRules().then(searchWith));
}
