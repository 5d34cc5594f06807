const MAX_GLOB_LENGTH = 512;
const MAX_ALTERNATIVES = 64;
const INNERMOST_CHOICE = /\{([^{}]*)\}/;
const TOKEN = /\\.|\[[!^]?[^/][^\]/]*\]|./gsu;

/** A test of one element, or undefined for any number of them. */
type Step = ((element: string) => boolean) | undefined;

function alternativesOf(glob: string): string[] | undefined {
  const finished: string[] = [];
  for (const pending = [glob]; pending.length > 0;) {
    const each = pending.pop() ?? '';
    const choice = INNERMOST_CHOICE.exec(each);
    if (!choice) finished.push(each);
    for (const option of choice?.[1]?.split(',') ?? [])
      pending.push(each.replace(INNERMOST_CHOICE, () => option));
    if (finished.length + pending.length > MAX_ALTERNATIVES) return undefined;
  }
  return finished;
}

/** Why a glob cannot be used, if it cannot. Such a glob matches nothing. */
export function globProblem(glob: string): string | undefined {
  if (glob.length > MAX_GLOB_LENGTH) return `a glob is longer than ${MAX_GLOB_LENGTH} characters`;
  return alternativesOf(glob) ? undefined : `a glob has more than ${MAX_ALTERNATIVES} alternatives`;
}

/** Goes back only to the last wildcard, so no glob can take long, as its regular expression could. */
function follows(steps: Step[], elements: string[]): boolean {
  let [step, at, wildcard, resumeAt] = [0, 0, -1, 0];
  while (at < elements.length) {
    if (step < steps.length && steps[step] === undefined) [wildcard, resumeAt, step] = [step, at, step + 1];
    else if (steps[step]?.(elements[at] ?? '')) [step, at] = [step + 1, at + 1];
    else if (wildcard === -1) return false;
    else [step, at, resumeAt] = [wildcard + 1, resumeAt + 1, resumeAt + 1];
  }
  return steps.slice(step).every((each) => each === undefined);
}

function characterStep(token: string): Step {
  if (token === '*') return undefined;
  if (token === '?') return () => true;
  if (!token.startsWith('[') || token.length === 1) return (each) => each === token.replace(/^\\(?=.)/, '');
  const isNegated = /^\[[!^]./.test(token) && token.length > 3;
  const ranges = [...token.slice(isNegated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gsu)];
  return (each) => ranges.some(([, low = '', high = low]) => low <= each && each <= high) !== isNegated;
}

function segmentStep(segment: string): Step {
  if (segment === '**') return undefined;
  if (!/[\\*?[]/.test(segment)) return (name) => name === segment;
  const steps = (segment.match(TOKEN) ?? []).map(characterStep);
  return (name) => follows(steps, Array.from(name));
}

/**
 * Globs that users write: `*`, `**`, `?`, classes and `{a,b}`, in any case. One with a leading `!` vetoes the
 * others. `spell` may rewrite each alternative.
 */
export function globMatcher(
  globs: string[],
  spell: (glob: string) => string = (glob) => glob,
): (text: string) => boolean {
  const compile = (glob: string): Step[][] =>
    (alternativesOf(glob.toLowerCase()) ?? []).map((each) => spell(each).split('/').map(segmentStep));
  const wanted = globs.filter((glob) => !glob.startsWith('!')).flatMap(compile);
  const vetoed = globs.filter((glob) => glob.startsWith('!')).flatMap((glob) => compile(glob.slice(1)));
  return (text) => {
    const segments = text.toLowerCase().split('/');
    const matches = (steps: Step[]): boolean => follows(steps, segments);
    return wanted.some(matches) && !vetoed.some(matches);
  };
}
