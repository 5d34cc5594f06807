import type { Source } from '../../core/formats/shape.js';
import type { Gap } from '../../core/gap.js';
import { escapeGlob, folderOf, inFolder, nameOf, resolveFrom } from '../../core/paths.js';
import { readText } from '../../core/text.js';
import { type Tree, Unreadable } from '../../core/tree.js';
import { templateGap } from '../reading.js';
import { parseHclJson } from './hcl/json-syntax.js';
import { parseHcl } from './hcl/parse.js';
import { type Block, type Body, type Expression, literalText } from './hcl/syntax.js';
import { CONFIGURATION_NAMES, isConfiguration } from './units.js';

const MAX_FILE_LENGTH = 8 * 1024 * 1024;
const MAX_REMEMBERED_LENGTH = 4 * 1024 * 1024;
const OVERRIDE = /(?:^|_)override\.(?:tf|tofu)(?:\.json)?$/i;
const NAMED_BLOCKS = new Set(['resource', 'data', 'module', 'variable', 'output']);

/** The files of one folder, merged. */
export interface Configuration {
  folder: string;
  /** Undefined where the folder has no Terraform files. */
  unit: string | undefined;
  /** By `resource.aws_s3_bucket.logs`, `data.aws_region.this`, `module.vpc`, `variable.name`, `output.id`. */
  blocks: Map<string, Block>;
  locals: Map<string, Expression>;
}

/** Many roots share a module. The text is compared, so a stale entry is never used. */
const remembered = new Map<string, { text: string; body: Body }>();
let rememberedLength = 0;

function parseConfiguration(source: Source): Body {
  const { path, text } = source;
  const earlier = remembered.get(path);
  if (earlier?.text === text) return earlier.body;
  const body = /\.json$/i.test(path) ? parseHclJson(source) : parseHcl(source);
  rememberedLength += text.length;
  if (rememberedLength > MAX_REMEMBERED_LENGTH) {
    remembered.clear();
    rememberedLength = text.length;
  }
  remembered.set(path, { text, body });
  return body;
}

/** A file that cannot be read or parsed becomes a gap that holds its folder. */
export async function parseFile<Parsed>(
  tree: Tree,
  path: string,
  gaps: Gap[],
  parse: (source: Source) => Parsed,
): Promise<Parsed | undefined> {
  try {
    const text = (await readText(tree, path)) ?? '';
    if (text.length > MAX_FILE_LENGTH) throw new Unreadable(path, 'it is larger than 8 MiB; split it');
    return parse({ path, text, advice: 'check it with terraform validate' });
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    gaps.push(templateGap(path, error.code, error.reason, [folderOf(path)]));
    return undefined;
  }
}

/** Listing ignores case, and two folders may differ only in it. */
export function filesIn(tree: Tree, folder: string, names: string): string[] {
  return tree.list(inFolder(escapeGlob(folder), names)).filter((path) => folderOf(path) === folder);
}

function kindOf(block: Block): string | undefined {
  return block.type === 'dynamic' ? block.labels[0] : block.type;
}

function overridden(block: Block, override: Block): Block {
  const replaced = new Set([...override.blocks.map(kindOf), ...override.attributes.keys()]);
  const kept = [...block.attributes].filter(([name]) => !replaced.has(name));
  return {
    ...block,
    attributes: new Map([...kept, ...override.attributes]),
    blocks: [...block.blocks.filter((each) => !replaced.has(kindOf(each))), ...override.blocks],
  };
}

async function loadConfiguration(tree: Tree, folder: string, gaps: Gap[]): Promise<Configuration> {
  const paths = filesIn(tree, folder, CONFIGURATION_NAMES).filter(isConfiguration);
  const configuration: Configuration = { folder, unit: paths[0], blocks: new Map(), locals: new Map() };
  const repeats = new Map<string, number>();

  function add(block: Block, isOverride: boolean): void {
    const key = [block.type, ...block.labels].join('.');
    const earlier = configuration.blocks.get(key);
    if (!earlier || isOverride) configuration.blocks.set(key, earlier ? overridden(earlier, block) : block);
    else {
      // Terraform refuses a repeated name, but a folder of separate samples has them and is worth checking.
      const ordinal = (repeats.get(key) ?? 1) + 1;
      repeats.set(key, ordinal);
      const labels = [...block.labels.slice(0, -1), `${block.labels.at(-1)}#${ordinal}`];
      configuration.blocks.set(`${key}#${ordinal}`, { ...block, labels });
    }
  }

  const all = new Set(paths);
  const used = paths.filter((path) => !isReplacedByTofu(path, all));
  for (const isOverride of [false, true]) {
    for (const path of used.filter((each) => OVERRIDE.test(nameOf(each)) === isOverride)) {
      for (const block of (await parseFile(tree, path, gaps, parseConfiguration))?.blocks ?? []) {
        if (NAMED_BLOCKS.has(block.type)) add(block, isOverride);
        if (block.type !== 'locals') continue;
        for (const [name, expression] of block.attributes) configuration.locals.set(name, expression);
      }
    }
  }
  return configuration;
}

function isReplacedByTofu(path: string, paths: Set<string>): boolean {
  const twin = path.replace(/\.tf(\.json)?$/, '.tofu$1');
  return twin !== path && paths.has(twin);
}

/** The folder that a `module` block names. Undefined for a remote one, or one outside the repository. */
export function calledFolder(call: Block): string | undefined {
  const source = literalText(call.attributes.get('source')) ?? '';
  return /^\.\.?(?:[/\\]|$)/.test(source) ? resolveFrom(call.at.path, source) : undefined;
}

/** A folder and every local module that it leads to, by folder. */
export async function loadModules(
  tree: Tree,
  root: string,
  gaps: Gap[],
): Promise<Map<string, Configuration>> {
  const modules = new Map<string, Configuration>();
  const folders = new Set([root]);
  for (const folder of folders) {
    const configuration = await loadConfiguration(tree, folder, gaps);
    modules.set(folder, configuration);
    for (const block of configuration.blocks.values()) {
      const called = block.type === 'module' ? calledFolder(block) : undefined;
      if (called !== undefined) folders.add(called);
    }
  }
  return modules;
}
