import { folderOf, isInstalledCopy } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';

export const CONFIGURATION_NAMES = '*.{tf,tofu,tf.json,tofu.json}';
/** Hidden files, which Terraform skips, and the modules that it has downloaded. */
const SKIPPED = /(?:^|\/)(?:\.[^/]*$|\.terraform\/|\.terragrunt-cache\/|\.external_modules\/)/;

export function isConfiguration(path: string): boolean {
  return !SKIPPED.test(path) && !isInstalledCopy(path);
}

/** One unit for each folder of Terraform files, named by the first of them. */
export function terraformUnits(tree: Tree): string[] {
  const firsts = new Map<string, string>();
  for (const path of tree.list(`**/${CONFIGURATION_NAMES}`).filter(isConfiguration))
    if (!firsts.has(folderOf(path))) firsts.set(folderOf(path), path);
  return [...firsts.values()];
}
