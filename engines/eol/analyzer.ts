import type { Analysis, Analyzer } from '../core/analyzer.js';
import { engineDigest } from '../core/shipped/digest.js';
import { refuseConflicts, type Source } from '../core/formats/shape.js';
import type { Gap } from '../core/gap.js';
import { isInstalledCopy } from '../core/paths.js';
import { readText } from '../core/text.js';
import { type Tree, Unreadable } from '../core/tree.js';
import { unknownVersionGap } from './gap.js';
import type { Mention, Reader } from './reader.js';
import type { RuntimeUse } from './use.js';

const MAX_DECLARED = 100;
/** Go and Composer unpack other people's projects here, with their Dockerfiles and version files. */
const VENDORED = /(?:^|\/)vendor\/[^/]+\/[^/]+\//;
const SAMPLE_FOLDER = /(?:^|[/_.-])(?:tests?|specs?|fixtures?|testdata|templates?|archetype-resources)[_/]/i;
const PLACEHOLDER = /\{\{|\{%|<%|%%|@[\w.]{1,60}@/;
const NOT_A_VERSION = 'cannot be worked out; write out a release as text, in the form that its tool expects';

function isSample({ path, text }: Source): boolean {
  return SAMPLE_FOLDER.test(path) || PLACEHOLDER.test(path) || PLACEHOLDER.test(text);
}

function analysisOf(path: string, mentions: Mention[]): Analysis<RuntimeUse> {
  const facts: RuntimeUse[] = [];
  const gaps = new Map<string, Gap>();
  for (const { admits, cause = NOT_A_VERSION, ...mention } of mentions) {
    const use = { ...mention, path, declared: mention.declared.slice(0, MAX_DECLARED) };
    if (admits) facts.push({ ...use, admits });
    else if (!gaps.has(use.product) && !PLACEHOLDER.test(mention.declared)) {
      gaps.set(use.product, unknownVersionGap(use, cause));
    }
  }
  return { facts, gaps: [...gaps.values()] };
}

async function analyze(reader: Reader, path: string, tree: Tree): Promise<Analysis<RuntimeUse>> {
  const source = { path, text: (await readText(tree, path)) ?? '', advice: 'correct the file' };
  const mayBeBroken = isSample(source) && !reader.telltale.test(source.text);
  try {
    refuseConflicts(source);
    const { facts, gaps } = analysisOf(path, await reader.read(source, tree));
    return { facts, gaps: mayBeBroken ? [] : gaps };
  } catch (error) {
    if (error instanceof Unreadable && mayBeBroken) return { facts: [], gaps: [] };
    throw error;
  }
}

export function analyzerFor(reader: Reader): Analyzer<RuntimeUse> {
  return {
    id: `eol-${reader.id}`,
    engine: 'eol',
    get digest() {
      return engineDigest('eol');
    },
    units(tree) {
      const paths = [...new Set(reader.globs.flatMap((glob) => tree.list(glob)))].sort();
      const ours = paths.filter((path) => !isInstalledCopy(path) && !VENDORED.test(path));
      return ours.filter((path) => reader.accepts?.(path) ?? true);
    },
    analyze: (unit, tree) => analyze(reader, unit, tree),
  };
}
