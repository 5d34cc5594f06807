import { nameMatcher, repoMatcher } from '../../platform/user-glob.js';
import { type Projected, severityRank } from '../row.js';
import type { FindingMatch, ResourceMatcher } from './schemas.js';

const DEFAULT_CEILING = 'HIGH';

export type Matcher = (finding: Projected) => boolean;

/** Asks once for each distinct text: many findings share a rule, a repository or an owner. */
function on(
  textOf: (finding: Projected) => string | null | undefined,
  test: (text: string) => boolean,
): Matcher {
  const answers = new Map<string, boolean>();
  return (finding) => {
    const text = textOf(finding);
    if (text === null || text === undefined) return false;
    const answer = answers.get(text) ?? test(text);
    answers.set(text, answer);
    return answer;
  };
}

function globs(patterns: string[]): (text: string) => boolean {
  const matches = nameMatcher(patterns);
  return (text) => matches([text]);
}

function containsAny(parts: string[]): (text: string) => boolean {
  return (text) => parts.some((part) => text.toLowerCase().includes(part.toLowerCase()));
}

function isAny(values: string[]): (text: string) => boolean {
  return (text) => values.some((value) => value.toLowerCase() === text.toLowerCase());
}

function allOf(tests: (Matcher | undefined | false)[]): Matcher {
  const given = tests.flatMap((test) => test || []);
  return (finding) => given.every((test) => test(finding));
}

function ruleMatcher(patterns: string[]): Matcher {
  const matches = nameMatcher(patterns);
  return on(
    ({ rule_id: id, aliases }) => (aliases ? `${id}\n${aliases.replaceAll(' ', '\n')}` : id),
    (names) => matches(names.split('\n')),
  );
}

/** Keys are ANDed and values ORed. The severity ceiling is apart: see `underCeiling`. */
export function findingMatcher(match: FindingMatch): Matcher {
  const { finding_class: classes, severity, rule, account, owner, repo, urn_prefix: prefixes } = match;
  const ranks = severity?.map(severityRank);
  return allOf([
    classes && ((finding) => classes.includes(finding.finding_class)),
    ranks && ((finding) => ranks.includes(finding.severity_rank)),
    account && on((finding) => finding.account, globs(account)),
    owner && on((finding) => finding.owner, globs(owner)),
    repo && on((finding) => finding.repo, repoMatcher(repo)),
    prefixes &&
      on(
        (finding) => finding.subject,
        (urn) => prefixes.some((prefix) => urn.startsWith(prefix)),
      ),
    rule && ruleMatcher(rule),
  ]);
}

export function underCeiling({ max_severity: ceiling = DEFAULT_CEILING }: FindingMatch): Matcher {
  const rank = severityRank(ceiling);
  return (finding) => finding.severity_rank <= rank;
}

/** A key that asks for what the resource does not have, such as a repository's region, does not match. */
export function resourceMatcher(matcher: ResourceMatcher): Matcher {
  const {
    account_glob: accountGlobs,
    account_contains: accountParts,
    name_glob: nameGlobs,
    name_contains: nameParts,
  } = matcher;
  const { resource_type: types, provider, region, label } = matcher;
  return allOf([
    accountGlobs && on(({ account }) => account, globs(accountGlobs)),
    accountParts && on(({ account }) => account, containsAny(accountParts)),
    nameGlobs && on(({ resource }) => resource.name, globs(nameGlobs)),
    nameParts && on(({ resource }) => resource.name, containsAny(nameParts)),
    types && on(({ resource }) => resource.type, isAny(types)),
    provider && on(({ resource }) => resource.provider, isAny(provider)),
    region && on(({ resource }) => resource.region, isAny(region)),
    label &&
      (({ resource }) => Object.entries(label).every(([key, value]) => resource.labels?.[key] === value)),
    matcher.public !== undefined && (({ resource }) => resource.public === matcher.public),
  ]);
}
