import { isAtLeast, type Observation, SEVERITIES } from '../../core/observation.js';

const CONFIDENCES = ['HIGH', 'MEDIUM', 'LOW'];

function isCustom(observation: Observation): boolean {
  return observation.evidence.custom_rule === true;
}

function rankOf(observation: Observation): number[] {
  const { flow, confidence } = observation.evidence;
  return [
    SEVERITIES.indexOf(observation.severity),
    Number(!isCustom(observation)),
    CONFIDENCES.findIndex((each) => each === confidence),
    Array.isArray(flow) ? flow.length : Number.MAX_SAFE_INTEGER,
    observation.location.line,
  ];
}

/** The one worth showing comes first. The order never depends on which unit was analysed first. */
function byWorth(a: Observation, b: Observation): number {
  const others = rankOf(b);
  const difference = rankOf(a).map((rank, position) => rank - (others[position] ?? 0));
  const [first, second] = [a, b].map(({ ruleId, evidence }) => JSON.stringify([ruleId, evidence]));
  return (
    difference.find((each) => each !== 0) ??
    Number((first ?? '') > (second ?? '')) - Number((first ?? '') < (second ?? ''))
  );
}

/** A user's rule always shows under its own id; one of ours yields to any rule that says the same. */
function repeats(other: Observation, kept: Observation): boolean {
  if (other.ruleId === kept.ruleId) return other.identity.keys[0] === kept.identity.keys[0];
  const sharesCwe = other.cwe.some((cwe) => kept.cwe.includes(cwe));
  return sharesCwe && !isCustom(other) && isAtLeast(kept.severity, other.severity);
}

function merged(kept: Observation, other: Observation): Observation {
  // An ignore comment at one source must not hide what other sources reach.
  const alsoAt = kept.alsoAt?.filter(({ path, line }) =>
    other.alsoAt?.some((place) => place.path === path && place.line === line),
  );
  return {
    ...kept,
    identity: { ...kept.identity, keys: [...new Set([...kept.identity.keys, ...other.identity.keys])] },
    paths: [...new Set([...kept.paths, ...other.paths])],
    alsoAt: other.ruleId === kept.ruleId ? alsoAt : kept.alsoAt,
  };
}

/** One finding for each place and weakness, however many units, sources and rules saw it. */
export function judgeCode(observations: Observation[]): Observation[] {
  const bySite = new Map<string, Observation[]>();
  for (const observation of observations.toSorted(byWorth)) {
    const { anchor, keys } = observation.identity;
    // A key is the rule, the call or statement, and after `#` the part of it that matched.
    const site = `${anchor}\0${keys[0]?.slice(observation.ruleId.length).replace(/#[\d.-]*$/, '')}`;
    const kept = bySite.get(site) ?? [];
    const position = kept.findIndex((each) => repeats(observation, each));
    const earlier = kept[position];
    bySite.set(site, earlier ? kept.with(position, merged(earlier, observation)) : [...kept, observation]);
  }
  return [...bySite].sort(([a], [b]) => (a < b ? -1 : 1)).flatMap(([, kept]) => kept);
}
