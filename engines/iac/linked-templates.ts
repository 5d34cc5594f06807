import { escapeGlob, nameOf } from '../core/paths.js';
import type { Tree } from '../core/tree.js';
import type { Budget } from './evaluation/budget.js';
import { textOf } from './evaluation/values.js';
import type { Value } from './value.js';

/**
 * A template that another one links to is never fetched. One of the same name in the repository is taken to be
 * the file that gets published, and is checked on its own.
 */
export function reportLink(link: Value, tree: Tree, budget: Budget): void {
  const address = (link.kind === 'unknown' ? link.pattern : textOf(link)) ?? '';
  const name = /^[\w.-]{1,200}/.exec(nameOf(address).replace(/^\ufffd+/, ''))?.[0];
  if (name && tree.list(`**/${escapeGlob(name)}`).length > 0) return;
  const problem = 'a linked template is not in the repository and was not fetched; add it to have it checked';
  budget.report(link.at, 'iac_remote_module', problem, []);
}
