import { broken, refuseConflicts, type Source } from '../../core/formats/shape.js';
import { isLocal, splitName, withoutAlias } from './specifier.js';
import type { YarnBlock, YarnLockfile } from './yarn-block.js';

const WORD = /"([^"]*)"|[^\s",]+/g;

function wordsOf(line: string): string[] {
  return [...line.matchAll(WORD)].map(([word, quoted]) => quoted ?? word);
}

/** In Yarn 1, `npm:` always starts an alias, which may leave out the range. */
function targetOf(descriptor: string): [name: string, range: string] {
  const [alias, specifier] = splitName(descriptor);
  const bareName = /^npm:(?!latest$|v\d)([a-z][\w.-]+)$/i.exec(specifier)?.[1];
  return bareName === undefined ? withoutAlias(alias, specifier) : [bareName, ''];
}

function openBlock(header: string, line: number): YarnBlock {
  const descriptors = wordsOf(header);
  const targets = descriptors.map(targetOf);
  const aliased = targets.find((_, index) => descriptors[index]?.includes('@npm:'));
  const [name = '', specifier = ''] = aliased ?? targets[0] ?? [];
  return { descriptors, name, version: undefined, line, own: isLocal(specifier), dependencies: new Map() };
}

/** Reads the indented format of Yarn 1, which looks like YAML but is not. */
export function parseClassic(source: Source): YarnLockfile {
  refuseConflicts(source);
  if (/^# yarn lockfile v(?!1\b)/m.test(source.text)) throw broken(source, 'its lockfile version is not 1');
  const blocks: YarnBlock[] = [];
  const resolved = new Set<YarnBlock>();
  let [section, fieldIndent, endsOpen] = ['', 0, false];

  for (const [index, raw] of source.text.split('\n').entries()) {
    const line = raw.trim();
    if (line === '' || line.startsWith('#')) continue;
    const indent = raw.length - raw.trimStart().length;
    const block = blocks.at(-1);
    endsOpen = line.endsWith(':');
    const [key = '', value] = wordsOf(endsOpen ? line.slice(0, -1) : line);
    const isWhole = line.split('"').length % 2 === 1 && (endsOpen || (indent > 0 && value !== undefined));
    if (!isWhole || (indent > 0 && !block)) throw broken(source, `line ${index + 1} is cut short or invalid`);

    if (indent === 0 || !block) {
      blocks.push(openBlock(line.slice(0, -1), index + 1));
      fieldIndent = Infinity;
    } else if (indent <= fieldIndent) {
      [section, fieldIndent] = [key, indent];
      if (key === 'version') block.version = value;
      if (key === 'resolved' && value?.startsWith('http')) block.own = false;
      if (key === 'resolved' || key === 'integrity') resolved.add(block);
    } else if (section === 'dependencies' || section === 'optionalDependencies') {
      block.dependencies.set(key, value ?? '');
    }
  }

  const last = blocks.at(-1);
  if (!last) {
    if (!source.text.includes('# yarn lockfile v1')) throw broken(source, 'the file is empty');
    return { blocks, cut: undefined };
  }
  const othersResolved =
    blocks.length > 1 && blocks.every((each) => each === last || each.own || resolved.has(each));
  const cut = `the file ends inside the entry at line ${last.line}`;
  if (endsOpen || last.version === undefined) throw broken(source, cut);
  return { blocks, cut: othersResolved && !last.own && !resolved.has(last) ? cut : undefined };
}
