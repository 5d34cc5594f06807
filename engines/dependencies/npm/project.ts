import { z } from 'zod';
import { conform } from '../../core/formats/shape.js';
import { parseYaml } from '../../core/formats/yaml.js';
import { escapeGlob, findFile, folderOf, inFolder, isInstalledCopy } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { readSource } from '../locking/neighbours.js';
import type { Unread } from '../reader.js';
import { orUnread } from '../related-file.js';
import { type Manifest, MANIFEST_ADVICE, namesIn, parseManifest } from './manifest.js';
import { workspaceMatcher } from './workspace-patterns.js';

export const LOCKFILES = [
  'package-lock.json',
  'npm-shrinkwrap.json',
  'yarn.lock',
  'pnpm-lock.yaml',
  'bun.lock',
];

/** What the files of one folder say. */
export interface Member {
  manifest: Manifest | undefined;
  workspaces: string[];
  overridden: string[];
}

/** A package.json and the workspace members below it. */
export interface Project {
  /** By the folder as seen from the root, which is ''. Members with a lockfile of their own are left out. */
  manifests: Map<string, Manifest>;
  memberNames: Set<string>;
  overridden: Set<string>;
  unread: Unread;
}

const pnpmWorkspace = z.object({
  packages: z.array(z.string()).catch([]),
  overrides: z.unknown().optional(),
});

export function hasLockfile(tree: Tree, folder: string): boolean {
  return LOCKFILES.some((name) => findFile(tree, inFolder(folder, name)) !== undefined);
}

export async function readMember(tree: Tree, folder: string, unread: Unread): Promise<Member> {
  const manifest = await orUnread(unread, async () => {
    const source = await readSource(tree, inFolder(folder, 'package.json'), MANIFEST_ADVICE);
    return source && parseManifest(source);
  });
  const settings = await orUnread(unread, async () => {
    const source = await readSource(tree, inFolder(folder, 'pnpm-workspace.yaml'), MANIFEST_ADVICE);
    if (!source || !/^(?:packages|overrides)/m.test(source.text)) return undefined;
    return conform(source, pnpmWorkspace, parseYaml(source, 0)[0]?.data);
  });
  return {
    manifest,
    workspaces: settings?.packages.length ? settings.packages : (manifest?.workspaces ?? []),
    overridden: [...(manifest?.overridden ?? []), ...namesIn(settings?.overrides)],
  };
}

function memberFolders(tree: Tree, root: string, patterns: string[]): string[] {
  if (patterns.length === 0) return [];
  const isMember = workspaceMatcher(patterns);
  const prefix = inFolder(root, '');
  return tree
    .list(inFolder(escapeGlob(root), '**/package.json'))
    .filter((path) => path.startsWith(prefix) && !isInstalledCopy(path))
    .map(folderOf)
    .filter((folder) => folder !== root && isMember(folder.slice(prefix.length)));
}

export async function readProject(tree: Tree, root: string): Promise<Project> {
  const project: Project = {
    manifests: new Map(),
    memberNames: new Set(),
    overridden: new Set(),
    unread: [],
  };
  const folders = new Set([root]);
  for (const folder of folders) {
    const isApart = folder !== root && hasLockfile(tree, folder);
    const { manifest, workspaces, overridden } = await readMember(
      tree,
      folder,
      isApart ? [] : project.unread,
    );
    if (manifest?.name !== undefined && folder !== root) project.memberNames.add(manifest.name);
    if (isApart) continue;
    if (manifest) project.manifests.set(folder.slice(inFolder(root, '').length), manifest);
    for (const name of overridden) project.overridden.add(name);
    for (const member of memberFolders(tree, folder, workspaces)) folders.add(member);
  }
  return project;
}
