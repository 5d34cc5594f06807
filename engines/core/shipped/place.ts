import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const ROOT = dirname(createRequire(import.meta.url).resolve('#manifest'));

/** True under the test runner. A build works out ahead what is then worked out on demand. */
export const IS_SOURCE = import.meta.url.endsWith('.ts');

export function sourcePath(...parts: string[]): string {
  return join(ROOT, 'engines', ...parts);
}

export function libraryPath(...parts: string[]): string {
  return join(ROOT, 'node_modules', ...parts);
}

/** Where the build puts digests, rules and grammars. */
export function builtPath(...parts: string[]): string {
  return join(ROOT, 'dist', 'shipped', ...parts);
}
