import { isInstalledCopy } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';

const LOCKFILE = /[.-]lock\.(?:json|yaml)$/i;

/** Files that may be templates. Only their text tells. */
export function cloudFormationUnits(tree: Tree): string[] {
  return tree
    .list('**/*.{yaml,yml,json,template,cfn,cform}')
    .filter((path) => !isInstalledCopy(path) && !LOCKFILE.test(path));
}

export function mayBeCloudFormation(text: string): boolean {
  if (!text.includes('Resources')) return false;
  if (text.includes('AWSTemplateFormatVersion')) return true;
  return /\bResources["']?\s*:/.test(text) && /\bType["']?\s*:\s*["']?(?:AWS|Custom)::/.test(text);
}
