import type { Language } from '../../syntax/node.js';
import { CSHARP } from './csharp.js';
import type { Resolver, Target } from './definition.js';
import { GO } from './go.js';
import { JAVA } from './java.js';
import { JAVASCRIPT } from './javascript.js';
import { PYTHON } from './python.js';
import { RUBY } from './ruby.js';
import { RUST } from './rust.js';
import type { Shelf } from './shelf.js';

const answers = new WeakMap<Shelf, Map<string, Target[]>>();

/** Once for each unit, however often its entries start again. */
function once(shelf: Shelf, question: string[], answer: () => Target[]): Target[] {
  if (shelf.isClosed) return answer();
  const known = answers.get(shelf) ?? new Map<string, Target[]>();
  const key = question.join('\0');
  const targets = known.get(key) ?? answer();
  answers.set(shelf, known.set(key, targets));
  return targets;
}

function remembering({ imported, member, unqualified }: Resolver): Resolver {
  return {
    imported: (shelf, file, node) =>
      once(shelf, [file.path, ...node.children.map(({ text }) => text)], () => imported(shelf, file, node)),
    member: (shelf, module, name) =>
      once(shelf, [module.from.path, module.path, name], () => member(shelf, module, name)),
    unqualified: (shelf, file, name) => once(shelf, [file.path, name], () => unqualified(shelf, file, name)),
  };
}

export const RESOLVERS: Record<Language, Resolver> = {
  javascript: remembering(JAVASCRIPT),
  typescript: remembering(JAVASCRIPT),
  python: remembering(PYTHON),
  go: remembering(GO),
  java: remembering(JAVA),
  csharp: remembering(CSHARP),
  ruby: remembering(RUBY),
  rust: remembering(RUST),
};
