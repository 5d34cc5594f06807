import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

const LIBRARY_IMPORT = /(?:from |import\()'((?:@[\w.-]+\/)?\w[\w.-]*)[/']/g;
const digests = new Map<string, string>();

function libraryManifest(name: string): Buffer | string {
  const folders = createRequire(import.meta.url).resolve.paths(name) ?? [];
  const manifest = folders.map((folder) => join(folder, name, 'package.json')).find(existsSync);
  return manifest ? readFileSync(manifest) : name;
}

function digestFolders(folders: string[]): string {
  const hash = createHash('sha256');
  const libraries = new Set<string>();
  for (const folder of folders) {
    const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
    const files = entries
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name));
    for (const file of files.sort()) {
      const content = readFileSync(file, 'utf8');
      hash.update(`${relative(folder, file)}\0${content}\0`);
      for (const [, name] of content.matchAll(LIBRARY_IMPORT)) libraries.add(name ?? '');
    }
  }
  for (const name of [...libraries].sort()) hash.update(libraryManifest(name));
  return hash.digest('hex').slice(0, 24);
}

/** A digest of the folder that holds `moduleUrl`, of this core, and of the libraries that they import. */
export function codeDigest(moduleUrl: string): string {
  const folders = [moduleUrl, import.meta.url].map((url) => fileURLToPath(new URL('.', url)));
  const digest = digests.get(moduleUrl) ?? digestFolders(folders);
  digests.set(moduleUrl, digest);
  return digest;
}
