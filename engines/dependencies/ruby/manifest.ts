import { refuseConflicts, type Source } from '../../core/formats/shape.js';
import { resolveFrom } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { readSource } from '../locking/neighbours.js';
import { namesDevelopment, type Request } from '../locking/requests.js';
import { readGemspecs } from './gemspec.js';
import { leadingStrings, pinnedVersion, statementsOf } from './statements.js';

export interface Gemfile {
  requests: Request[];
  /** Set when some gems are named by code or in a file that is not there. */
  computed: boolean;
}

/** What the blocks around a statement mean for the gems in it. */
interface Scope {
  inDevelopmentGroup: boolean;
  inOtherGroup: boolean;
  conditional: boolean;
  local: boolean;
}

const TOP: Scope = { inDevelopmentGroup: false, inOtherGroup: false, conditional: false, local: false };
const CALL = /^(\w+)\b(.*)/;
const OPENS_BLOCK =
  /^(?:[\w@]+ ?= ?)?(?:if|unless|case|begin|while|until|def|class|module)\b|\bdo(?: ?\|[^|]*\|)?$/;
const CONDITION = /\b(?:if|unless|install_if|platforms?)\b/;
const UNCONDITIONAL_BLOCKS = new Set(['group', 'source', 'git', 'github', 'path']);

/** The value of `key: value` or `:key => value`. */
function option(args: string, key: string): string | undefined {
  const value = String.raw`(?:%[iwIW])?(?:\[[^\]]*\]|\([^)]*\))|[^\s,]+`;
  return new RegExp(String.raw`\b${key}["']?(?::|\s{0,40}=>)\s*(${value})`).exec(args)?.[1];
}

function withGroups(scope: Scope, list: string): Scope {
  const groups = list.replace(/%[iwIW]|\bdo$|\boptional\b.*/g, '').match(/\w+/g) ?? [];
  return {
    ...scope,
    inDevelopmentGroup: scope.inDevelopmentGroup || groups.some(namesDevelopment),
    inOtherGroup: scope.inOtherGroup || !groups.every(namesDevelopment),
  };
}

function enter(scope: Scope, method: string, args: string): Scope {
  const inner = method === 'group' ? withGroups(scope, args) : { ...scope };
  inner.conditional ||= !UNCONDITIONAL_BLOCKS.has(method);
  inner.local ||= method === 'path';
  return inner;
}

function gemRequest(args: string, outer: Scope, path: string, line: number): Request[] {
  const [name = '', ...requirements] = leadingStrings(args);
  const scope = withGroups(outer, option(args, 'groups?') ?? '');
  const dev = scope.inDevelopmentGroup && !scope.inOtherGroup;
  const conditional = scope.conditional || CONDITION.test(args);
  if (scope.local || option(args, 'path') !== undefined) return [];
  return [{ name, version: pinnedVersion(requirements), dev, conditional, path, line }];
}

/** Reads a Gemfile, the files that it evaluates and the gemspecs that it names. */
export async function readGemfile(tree: Tree, first: string): Promise<Gemfile | undefined> {
  const requests: Request[][] = [];
  const files = new Map([[first, TOP]]);
  const gemspecFolders = new Set<string>();
  let computed = false;

  function readStatements(source: Source, outermost: Scope): void {
    const scopes: Scope[] = [];
    for (const { code, line } of statementsOf(source.text)) {
      const scope = scopes.at(-1) ?? outermost;
      const [, method = '', args = ''] = CALL.exec(code) ?? [];
      const [literal] = leadingStrings(args);
      if (method === 'end') scopes.pop();
      else if (OPENS_BLOCK.test(code) && !/\bend$/.test(code)) scopes.push(enter(scope, method, args));
      else if (method === 'gem' && literal !== undefined)
        requests.push(gemRequest(args, scope, source.path, line));
      else if (method === 'gemspec') {
        const folder = resolveFrom(source.path, leadingStrings(option(args, 'path') ?? '')[0] ?? '.');
        if (folder !== undefined) gemspecFolders.add(folder);
      } else if (method === 'eval_gemfile' && literal !== undefined) {
        const path = resolveFrom(source.path, literal);
        if (path === undefined) computed = true;
        else if (!files.has(path))
          files.set(path, { ...scope, conditional: scope.conditional || CONDITION.test(args) });
      } else computed ||= /(?:^|[\s{])(?:gem|eval_gemfile|instance_eval|eval)[ (]/.test(code);
    }
  }

  for (const [path, scope] of files) {
    const source = await readSource(tree, path, 'correct the file');
    if (!source && path === first) return undefined;
    if (source) {
      refuseConflicts(source);
      readStatements(source, scope);
    } else computed ||= !scope.conditional;
  }
  for (const folder of gemspecFolders) requests.push(await readGemspecs(tree, folder));
  return { requests: requests.flat(), computed };
}
