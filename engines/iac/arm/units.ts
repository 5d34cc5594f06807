import { isInstalledCopy } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';

/** Files that may be templates, and Bicep files, which are gaps. */
export function armUnits(tree: Tree): string[] {
  return tree
    .list('**/*.{json,jsonc,bicep}')
    .filter((path) => !isInstalledCopy(path) && !/[.-]lock\.json$/i.test(path));
}

/** A template names its schema. One that does not is known by its version and an Azure resource type. */
export function mayBeArm(text: string): boolean {
  if (/"\$schema"\s*:\s*"[^"]{0,200}deploymentTemplate\.json/i.test(text)) return true;
  return /"contentVersion"/i.test(text) && /"type"\s*:\s*"Microsoft\./i.test(text);
}
