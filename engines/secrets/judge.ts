import type { Observation, Severity } from '../core/observation.js';
import { kindOf } from './file-kind.js';
import { rankOf, type Rule, secretRules } from './rule.js';
import {
  type Confidence,
  CONFIDENCES,
  HISTORY_ITEM,
  type HistorySighting,
  type Sighting,
} from './sighting.js';

/** Every sighting of one value. */
interface Secret {
  /** Those that matched it, most specific first. */
  rules: [Rule, ...Rule[]];
  /** By path, then line. */
  atTip: Sighting[];
  /** Oldest first. */
  past: HistorySighting[];
  /** The first place, passing over those that alone would be INFO. */
  first: Sighting;
}

const MAX_OTHER_PLACES = 20;
const STILL_THERE =
  'Then read it from the environment or a secret store. Deleting the line is not enough: git keeps it.';
const ONLY_IN_HISTORY = 'It is gone from the files, but every clone still has it in its history.';

function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

function byPlace(a: Sighting, b: Sighting): number {
  return compare(a.path, b.path) || a.line - b.line;
}

function byHash<Each extends Sighting>(sightings: Each[]): Map<string, Each[]> {
  const groups = new Map<string, Each[]>();
  for (const sighting of sightings) {
    const group = groups.get(sighting.hash) ?? [];
    groups.set(sighting.hash, group);
    group.push(sighting);
  }
  return groups;
}

/** Most specific first, but a guess in a test does not name a value that is certain elsewhere. */
function rulesOf(sightings: Sighting[], rules: Map<string, Rule>): Rule[] {
  const certain = new Set(sightings.filter(({ confidence }) => confidence !== 'low').map(({ rule }) => rule));
  const doubt = ({ id }: Rule): number => Number(!certain.has(id));
  return [...new Set(sightings.flatMap(({ rule }) => rules.get(rule) ?? []))].sort(
    (a, b) => doubt(a) - doubt(b) || rankOf(a) - rankOf(b) || compare(a.id, b.id),
  );
}

function secretsOf(sightings: Sighting[], history: HistorySighting[], rules: Map<string, Rule>): Secret[] {
  const present = byHash(sightings.toSorted(byPlace));
  const earlier = byHash(history.toSorted((a, b) => a.order - b.order || byPlace(a, b)));
  return [...new Set([...present.keys(), ...earlier.keys()])].flatMap((hash): Secret[] => {
    const [atTip, past] = [present.get(hash) ?? [], earlier.get(hash) ?? []];
    // While the value is at the tip, scanning the history too does not change what it is called.
    const deciding = atTip.length > 0 ? atTip : past;
    const [best, ...others] = rulesOf(deciding, rules);
    const first = deciding.find(({ confidence }) => confidence !== 'low') ?? deciding[0];
    return best && first ? [{ rules: [best, ...others], atTip, past, first }] : [];
  });
}

function placesOf({ atTip, past }: Secret): Sighting[] {
  return atTip.length > 0 ? atTip : past;
}

function severityOf(rule: Rule, confidence: Confidence, places: Sighting[]): Severity {
  if (confidence === 'low') return 'INFO';
  const isOnlyInTests = rule.severityInTests && places.every(({ path }) => kindOf(path).role === 'test');
  return (isOnlyInTests && rule.severityInTests) || rule.severity;
}

/** A guessable value is named after its variable, because a hash without a key would give it away. */
function portableName(secret: Secret): string {
  const places = placesOf(secret);
  const fingerprint = places.find((place) => place.fingerprint)?.fingerprint;
  const [name = ''] = places.flatMap((place) => place.name ?? []).sort();
  return `${secret.rules[0].id}:${fingerprint ?? `name:${name}`}`;
}

function evidenceOf(secret: Secret, confidence: Confidence, hasHistory: boolean): Observation['evidence'] {
  const { atTip, past, first } = secret;
  const places = [...new Set([first, ...placesOf(secret)].map(({ path, line }) => `${path}:${line}`))];
  const [origin] = past;
  return {
    confidence,
    ...(first.name && { variable: first.name }),
    ...(first.encoding && { encoding: first.encoding }),
    ...(places.length > 1 && { places: places.length, other_places: places.slice(1, 1 + MAX_OTHER_PLACES) }),
    ...(origin && {
      introduced_commit: origin.commit,
      introduced_at: origin.committedAt,
      introduced_path: origin.path,
    }),
    ...(hasHistory && { at_tip: atTip.length > 0 }),
  };
}

function observationOf(secret: Secret, portableKey: string, hasHistory: boolean): Observation {
  const { rules, atTip, first } = secret;
  const [rule] = rules;
  const places = placesOf(secret);
  const confidence = CONFIDENCES.find((each) => places.some((place) => place.confidence === each)) ?? 'low';
  const isAtTip = atTip.length > 0;
  return {
    engine: 'secrets',
    identity: { anchor: '', keys: rules.map(({ id }) => `${id}:${first.hash}`), portableKey },
    paths: [...new Set(places.map(({ path }) => path))].sort(),
    items: isAtTip ? [] : [HISTORY_ITEM],
    ruleId: rule.id,
    findingClass: 'secret',
    severity: severityOf(rule, confidence, places),
    title: isAtTip ? rule.title : `${rule.title} in git history`,
    location: { path: first.path, line: first.line },
    cwe: [rule.cwe],
    evidence: evidenceOf(secret, confidence, hasHistory),
    remediation: `${rule.advice} ${isAtTip ? STILL_THERE : ONLY_IN_HISTORY}`,
  };
}

export async function judge(sightings: Sighting[], history?: HistorySighting[]): Promise<Observation[]> {
  const rules = new Map((await secretRules()).map((rule) => [rule.id, rule]));
  const taken = new Map<string, number>();
  return secretsOf(sightings, history ?? [], rules).map((secret) => {
    // Different passwords under one name are told apart by their order.
    const name = portableName(secret);
    const ordinal = (taken.get(name) ?? 0) + 1;
    taken.set(name, ordinal);
    return observationOf(secret, ordinal === 1 ? name : `${name}#${ordinal}`, history !== undefined);
  });
}
