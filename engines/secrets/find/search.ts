import type { FileKind } from '../file-kind.js';
import { type Rule, secretRules } from '../rule.js';
import { wrappedTexts } from './base64.js';
import { type Candidate, type Finder, MAX_CANDIDATES, type Source } from './candidate.js';
import { keywordSearch } from './keywords.js';
import { kubernetesFinder } from './kubernetes.js';
import { namedValueFinder } from './named-values.js';
import { mostSpecific } from './overlaps.js';
import { patternFinder } from './patterns.js';
import { PRIVATE_KEY_FINDERS } from './private-keys.js';

type Purpose = 'report' | 'mask';

export interface Search {
  rules: Map<string, Rule>;
  /** Every candidate, in no order. Several may cover one value. */
  candidates(bytes: Buffer, kind: FileKind, purpose: Purpose): Candidate[];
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
  } while (start > 0 && found.length < MAX_CANDIDATES);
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
  function unwrapped(bytes: Buffer, kind: FileKind, purpose: Purpose, wrappings: number): Candidate[] {
    const all = candidates(bytes, { ...kind, syntax: 'config', name: '' }, purpose, wrappings);
    const reported = mostSpecific(all, rules);
    if (reported.length > 0 || purpose === 'report') return reported;
    return all.slice(0, 1).map((each) => ({ ...each, grade: 'quiet' }));
  }

  function candidates(bytes: Buffer, kind: FileKind, purpose: Purpose, wrappings = 0): Candidate[] {
    const text = bytes.toString('latin1');
    const source: Source = { text, kind, seen: { nameEnd: 0, valueEnds: [0, 0], matchEnds: {} } };
    const found: Candidate[] = [];
    findKeywords(bytes, (keyword, at) => {
      const count = found.length;
      if (count < MAX_CANDIDATES) owners[keyword]?.find(source, at, found);
      // A quiet generic value overrules nothing, and a file of labels has thousands.
      const added = found.length === count + 1 ? found[count] : undefined;
      if (added?.grade === 'quiet' && purpose === 'report' && rules.get(added.rule)?.generic) found.pop();
    });
    for (const { files, finder } of byFileName) {
      if (files.includes(kind.name)) findOnEachLine(finder, source, found);
    }
    if (wrappings === MAX_WRAPPINGS) return found;
    for (const { start, end, bytes: inner } of wrappedTexts(bytes, text)) {
      if (found.length >= MAX_CANDIDATES) break;
      for (const candidate of unwrapped(inner, kind, purpose, wrappings + 1))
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
