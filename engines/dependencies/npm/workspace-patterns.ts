const MAX_PATTERN_LENGTH = 512;
const MAX_ALTERNATIVES = 64;

/** Matches by backtracking only to the last star, so no pattern takes exponential time as a regex could. */
function matchesWithStars(
  pattern: string[],
  items: string[],
  star: string,
  same: (wanted: string, item: string) => boolean,
): boolean {
  let [at, next, lastStar, resumeAt] = [0, 0, -1, 0];
  while (next < items.length) {
    const wanted = pattern[at];
    if (wanted === star) {
      [lastStar, resumeAt] = [at, next];
      at += 1;
    } else if (wanted !== undefined && same(wanted, items[next] ?? '')) {
      at += 1;
      next += 1;
    } else if (lastStar === -1) return false;
    else {
      resumeAt += 1;
      [at, next] = [lastStar + 1, resumeAt];
    }
  }
  return pattern.slice(at).every((wanted) => wanted === star);
}

function matchesSegment(pattern: string, segment: string): boolean {
  if (!/[*?]/.test(pattern)) return pattern === segment;
  return matchesWithStars(pattern.split(''), segment.split(''), '*', (a, b) => a === '?' || a === b);
}

function expandBraces(pattern: string): string[] {
  let expanded = [''];
  for (const [index, part] of pattern.split(/\{([^{}]*)\}/).entries()) {
    const choices = index % 2 === 1 ? part.split(',') : [part];
    expanded = expanded
      .flatMap((start) => choices.map((choice) => start + choice))
      .slice(0, MAX_ALTERNATIVES);
  }
  return expanded;
}

function compile(patterns: string[]): (segments: string[]) => boolean {
  const compiled = patterns
    .filter((pattern) => pattern.length <= MAX_PATTERN_LENGTH)
    .flatMap(expandBraces)
    .map((pattern) => pattern.split(/[/\\]/).filter((segment) => segment !== '' && segment !== '.'));
  return (segments) => compiled.some((pattern) => matchesWithStars(pattern, segments, '**', matchesSegment));
}

/** Tells whether a folder, given from the workspace root, is a member. */
export function workspaceMatcher(patterns: string[]): (folder: string) => boolean {
  const included = compile(patterns.filter((pattern) => !pattern.startsWith('!')));
  const excluded = compile(
    patterns.filter((pattern) => pattern.startsWith('!')).map((each) => each.slice(1)),
  );
  return (folder) => included(folder.split('/')) && !excluded(folder.split('/'));
}
