import { folderOf, inFolder } from '../../../core/paths.js';
import type { SourceFile } from '../../syntax/node.js';
import { nearest } from './class-files.js';
import type { Module } from './definition.js';
import type { Shelf } from './shelf.js';

const MAX_MANIFESTS = 200;

const workspaces = new WeakMap<Shelf, Map<string, string>>();

function nameIn(manifest: string, table: string): string | undefined {
  const start = manifest.indexOf(`[${table}]`);
  if (start === -1) return undefined;
  const [keys = ''] = manifest.slice(start + 1).split(/^\[/m, 1);
  return /^name *= *["']([\w-]+)/m.exec(keys)?.[1]?.replaceAll('-', '_');
}

/** The source folder of each library, by the name under which code imports it. The nearest of namesakes wins. */
function librariesOf(shelf: Shelf, from: SourceFile): Map<string, string> {
  const manifests = shelf.search(nearest(shelf.list('**/Cargo.toml'), from, MAX_MANIFESTS), () => true);
  const libraries = new Map<string, string>();
  for (const path of manifests.toReversed()) {
    const manifest = shelf.text(path) ?? '';
    const name = nameIn(manifest, 'lib') ?? nameIn(manifest, 'package');
    if (name !== undefined) libraries.set(name, inFolder(folderOf(path), 'src'));
  }
  return libraries;
}

/** A library crate of the repository: another one of the workspace, or the one beside a binary. */
export function libraryCrate(shelf: Shelf, from: SourceFile, name: string): Module[] {
  if (!/^[a-z]/.test(name) || shelf.refuses()) return [];
  const libraries = workspaces.get(shelf) ?? librariesOf(shelf, from);
  workspaces.set(shelf, libraries);
  const path = libraries.get(name);
  return path !== undefined && shelf.has(inFolder(path, 'lib.rs')) ? [{ path, from }] : [];
}
