import { broken } from '../../core/formats/shape.js';
import { escapeGlob, folderOf, inFolder } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import type { Reader } from '../reader.js';
import { codeLines } from './lines.js';
import { pinMention } from './version-files.js';

const PROGRAM_FILE = /^(?:main\.go$|cmd\/)/;

/** A library keeps its `go` line low on purpose, and is built by the toolchain of whoever imports it. */
function isLibrary(path: string, tree: Tree): boolean {
  const prefix = inFolder(folderOf(path), '');
  const sources = tree.list(`${escapeGlob(prefix)}**/*.go`);
  return sources.length > 0 && !sources.some((source) => PROGRAM_FILE.test(source.slice(prefix.length)));
}

export const goMod: Reader = {
  id: 'go-mod',
  globs: ['**/go.mod'],
  telltale: /^[ \t]*(?:go|toolchain)[ \t]+(?:go)?\d/m,
  read(source, tree) {
    const directives = codeLines(source.text, '//').map(({ text, line }) => {
      const [verb, value = ''] = text.split(/\s+/, 2);
      return { verb, value, line };
    });
    const toolchain = directives.find(({ verb, value }) => verb === 'toolchain' && value !== 'default');
    if (toolchain) return [pinMention('go', toolchain.value, toolchain.line)];
    const minimum = directives.find(({ verb }) => verb === 'go');
    // A go.mod with no directive at all is the usual way to keep a folder out of a module.
    if (!minimum && directives.length > 0 && !directives.some(({ verb }) => verb === 'module')) {
      throw broken(source, 'it has no module line');
    }
    if (!minimum || isLibrary(source.path, tree)) return [];
    return [{ ...pinMention('go', minimum.value, minimum.line), isMinimum: true }];
  },
};
