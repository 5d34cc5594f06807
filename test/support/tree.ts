import { indexPaths } from '../../engines/core/path-index.js';
import { Unreadable } from '../../engines/core/tree.js';
import { analyzerFor } from '../../engines/dependencies/analyzer.js';

/** A tree of the given files, each a string or bytes. */
export function memoryTree(files) {
  const contents = new Map(Object.entries(files));
  return {
    list: indexPaths(contents.keys()),
    read: async (path) => (contents.has(path) ? Buffer.from(contents.get(path)) : undefined),
  };
}

/** Runs analyzers over files. An unreadable unit becomes a gap; any other error fails the test. */
export async function analyzeFiles(analyzers, files) {
  const tree = memoryTree(files);
  const [facts, gaps] = [[], []];
  for (const analyzer of analyzers) {
    for (const unit of analyzer.units(tree)) {
      try {
        const analysis = await analyzer.analyze(unit, tree);
        facts.push(...analysis.facts);
        gaps.push(...analysis.gaps);
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        gaps.push({ path: error.path, reason: error.reason, code: error.code, holds: [{ path: unit }] });
      }
    }
  }
  return { facts, gaps };
}

export async function readPackages(readers, files) {
  const { facts, gaps } = await analyzeFiles(readers.map(analyzerFor), files);
  return { packages: facts, gaps };
}
