import type { FileKind } from '../file-kind.js';
import { type Rule, secretRules } from '../rule.js';
import { wrappedTexts } from './base64.js';
import type { Candidate, Finder, Source } from './candidate.js';
import { keywordSearch } from './keywords.js';
import { findKubernetesSecrets, KUBERNETES_KEYWORDS } from './kubernetes.js';
import { namedValueFinder } from './named-values.js';
import { mostSpecific } from './overlaps.js';
import { patternFinder } from './patterns.js';
import { PRIVATE_KEY_FINDERS } from './private-keys.js';

export interface Search {
  rules: Map<string, Rule>;
  /** Every candidate, in no order. Several may cover one value. */
  candidates(bytes: Buffer, kind: FileKind): Candidate[];
}

/** As in a Kubernetes Secret that holds a Docker configuration that holds a token. */
const MAX_WRAPPINGS = 3;

/** Rust keeps a module's tests at the end of its own file. */
const RUST_TESTS = '#[cfg(test)]\nmod tests {';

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
  const keywords = [...finders.flatMap((finder) => finder.keywords), ...KUBERNETES_KEYWORDS, RUST_TESTS];
  const findKeywords = keywordSearch(keywords);

  function candidates(bytes: Buffer, kind: FileKind, wrappings = 0): Candidate[] {
    const source: Source = {
      text: bytes.toString('latin1'),
      kind,
      seen: { nameEnd: 0, valueEnds: [0, 0], matchEnds: {} },
    };
    const found: Candidate[] = [];
    let isManifest = false;
    findKeywords(bytes, (keyword, at) => {
      const finder = owners[keyword];
      if (finder) finder.find(source, at, found);
      else if (keywords[keyword] === RUST_TESTS) source.kind = { ...kind, role: 'test' };
      else isManifest = true;
    });
    if (isManifest) findKubernetesSecrets(source, found);
    for (const { rule, finder } of byFileName) {
      if (rule.files?.includes(kind.name)) findOnEachLine(finder, source, found);
    }
    if (wrappings === MAX_WRAPPINGS) return found;
    for (const { start, end, bytes: inner } of wrappedTexts(bytes, source.text)) {
      const within = candidates(inner, { ...kind, syntax: 'config', name: '' }, wrappings + 1);
      const quiet = within.filter(({ grade }) => grade === 'quiet');
      for (const candidate of [...mostSpecific(within, byId), ...quiet.slice(0, 1)])
        found.push({ ...candidate, start, end, isWrapped: true, isPart: true });
    }
    return found;
  }

  const byId = new Map(rules.map((rule) => [rule.id, rule]));
  return { rules: byId, candidates };
}

let search: Promise<Search> | undefined;

export function secretSearch(): Promise<Search> {
  return (search ??= secretRules().then(searchWith));
}
