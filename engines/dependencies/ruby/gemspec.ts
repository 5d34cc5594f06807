import { escapeGlob, inFolder } from '../../core/paths.js';
import { readText } from '../../core/text.js';
import type { Tree } from '../../core/tree.js';
import type { Request } from '../locking/requests.js';
import { leadingStrings, pinnedVersion, statementsOf } from './statements.js';

/** The literal dependencies of the gemspecs in a folder. Any of them may stand under a condition. */
export async function readGemspecs(tree: Tree, folder: string): Promise<Request[]> {
  const requests: Request[] = [];
  for (const path of tree.list(inFolder(escapeGlob(folder), '*.gemspec'))) {
    for (const { code, line } of statementsOf((await readText(tree, path)) ?? '')) {
      const [, kind, args = ''] = /^\w+\.add_(development_|runtime_)?dependency\b(.*)/.exec(code) ?? [];
      const [name, ...requirements] = leadingStrings(args);
      if (name === undefined) continue;
      const version = pinnedVersion(requirements);
      requests.push({ name, version, dev: kind === 'development_', path, line, conditional: true });
    }
  }
  return requests;
}
