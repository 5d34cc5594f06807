import type { FileKind } from '../file-kind.js';
import { type Rule, secretRules } from '../rule.js';
import { wrappedTexts } from './base64.js';
import type { Candidate, Finder, Source } from './candidate.js';
import { keywordSearch } from './keywords.js';
import { kubernetesFinder } from './kubernetes.js';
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
const rustTests: Finder = {
  keywords: ['#[cfg(test)]\nmod tests {'],
  find(source) {
    source.kind = { ...source.kind, role: 'test' };
  },
};

function findOnEachLine(finder: Finder, source: Source, found: Candidate[]): void {
  let start = 0;
  do {
    finder.find(source, start, found);
    start = source.text.indexOf('\n', start) + 1;
  } while (start > 0);
}

function searchWith(list: Rule[]): Search {
  const rules = new Map(list.map((rule) => [rule.id, rule]));
  const byFileName = list.flatMap((rule) =>
    rule.files ? [{ files: rule.files, finder: patternFinder(rule) }] : [],
  );
  const finders = [
    ...list.filter((rule) => rule.keywords).map(patternFinder),
    ...PRIVATE_KEY_FINDERS,
    namedValueFinder(list),
    kubernetesFinder,
    rustTests,
  ];
  const owners = finders.flatMap((finder) => finder.keywords.map(() => finder));
  const findKeywords = keywordSearch(finders.flatMap(({ keywords }) => keywords));

  /** What a run of base64 holds. If that is all quiet, one candidate still has the run masked. */
  function unwrapped(bytes: Buffer, kind: FileKind, wrappings: number): Candidate[] {
    const all = candidates(bytes, { ...kind, syntax: 'config', name: '' }, wrappings);
    const reported = mostSpecific(all, rules);
    return reported.length > 0 ? reported : all.slice(0, 1).map((each) => ({ ...each, grade: 'quiet' }));
  }

  function candidates(bytes: Buffer, kind: FileKind, wrappings = 0): Candidate[] {
    const text = bytes.toString('latin1');
    const source: Source = { text, kind, seen: { nameEnd: 0, valueEnds: [0, 0], matchEnds: {} } };
    const found: Candidate[] = [];
    findKeywords(bytes, (keyword, at) => owners[keyword]?.find(source, at, found));
    for (const { files, finder } of byFileName) {
      if (files.includes(kind.name)) findOnEachLine(finder, source, found);
    }
    if (wrappings === MAX_WRAPPINGS) return found;
    for (const { start, end, bytes: inner } of wrappedTexts(bytes, text)) {
      for (const candidate of unwrapped(inner, kind, wrappings + 1))
        found.push({ ...candidate, start, end, isWrapped: true, isPart: true });
    }
    return found;
  }

  return { rules, candidates };
}

let search: Promise<Search> | undefined;

export function secretSearch(): Promise<Search> {
  return (search ??= secretRules().then(searchWith));
}
