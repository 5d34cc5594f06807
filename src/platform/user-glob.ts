import { z } from 'zod';
import { globMatcher, globProblem } from './globs.js';

/** Stands in for a slash where that separates nothing. Requests cannot hold it. */
const SLASH = '\0';

export const userGlob = z.string().superRefine((text, context) => {
  const problem = globProblem(text);
  if (problem) context.addIssue(problem);
});

/** Vetoes alone, or no globs, leave all the rest in. */
function withWanted(globs: string[]): string[] {
  return globs.some((glob) => !glob.startsWith('!')) ? globs : ['**', ...globs];
}

/** For `owner/name`. `*` alone means every repository, though their names hold a slash. */
export function repoMatcher(globs: string[]): (repo: string) => boolean {
  return globMatcher(withWanted(globs), (glob) => (glob === '*' ? '**' : glob));
}

/** For names that are not paths. Of a thing's names, one must be wanted and none vetoed. */
export function nameMatcher(globs: string[]): (names: string[]) => boolean {
  const flat = (text: string): string => text.replaceAll('/', SLASH);
  const all = withWanted(globs).map(flat);
  const isWanted = globMatcher(all.filter((glob) => !glob.startsWith('!')));
  const isVetoed = globMatcher(all.flatMap((glob) => (glob.startsWith('!') ? glob.slice(1) : [])));
  return (names) => names.map(flat).some(isWanted) && !names.map(flat).some(isVetoed);
}
