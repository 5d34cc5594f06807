import { EMPTY, type Node, part } from '../syntax/node.js';
import { bind, detachedNode, type Env, NONE, textNode } from './bindings.js';
import { isScript, type Matcher, matchOptional, andThen } from './matching.js';
import { chainFor } from './names.js';

function importedPath(node: Node): string[] {
  const [module, imported] = [part(node, 0).text, part(node, 1).text];
  const relative = /^\.*/.exec(module)?.[0] ?? '';
  return [relative, ...module.split(/\.|::/), imported].filter((step) => step !== '');
}

/** Where modules are dotted names, `import a.b` also matches `from a import b` and `import a.b.c`. */
const matchImportedPath: Matcher = (pattern, code, env, matching) => {
  // C#'s `using A.B` brings in all of a namespace, and says so with a star that nobody wrote.
  const isUsing = matching.file.language === 'csharp';
  const isWritten = (step: string): boolean => step !== '*' || !isUsing;
  const [wanted = [], path = []] = [pattern, code].map((node) => importedPath(node).filter(isWritten));
  const isPrefix = part(pattern, 1).kind === 'empty' || isUsing || wanted.at(-1)?.startsWith('$') === true;
  if (path.length < wanted.length || (!isPrefix && path.length > wanted.length)) return NONE;
  let envs: readonly Env[] = [env];
  for (const [position, step] of wanted.entries()) {
    const takesRest = position === wanted.length - 1 && step.startsWith('$');
    const text = takesRest ? path.slice(position).join('.') : (path[position] ?? '');
    const written = code.children.find((child) => child.text === text && child.kind === 'name');
    if (step.startsWith('$'))
      envs = andThen(envs, (each) =>
        bind(step, written ?? chainFor(text, part(code, 0)), each, matching.file),
      );
    else if (step !== text && step !== '...') return NONE;
  }
  return envs;
};

/** Where modules are strings, `"a"` also matches `"a/b"`. */
const matchQuotedPath: Matcher = (pattern, code, env, matching) => {
  const [wanted, module] = [part(pattern, 0), part(code, 0)];
  const isBelow = wanted.kind === 'string' && module.text.startsWith(`${wanted.text}/`);
  const envs = isBelow ? [env] : matching.match(wanted, module, env, matching);
  const isNamed = part(pattern, 1).kind === 'metavariable';
  if (isNamed && part(code, 1).text === '*') return NONE;
  return andThen(envs, (each) => matchOptional(part(pattern, 1), part(code, 1), each, matching));
};

/** The imports that `const a = require('m')` or `const {a, b: c} = require('m')` amounts to. */
function requiredBy(declaration: Node): Node[] {
  const [target, value] = [part(declaration, 0), part(declaration, 2)];
  const module = part(part(value, 1), 0);
  if (value.kind !== 'call' || part(value, 0).text !== 'require' || module.kind !== 'string') return [];
  const importOf = (name: string, place: Node, local: Node): Node =>
    detachedNode('import', '', declaration, [module, textNode(name, place, place.start, place.end), local]);
  if (target.kind !== 'object') return [importOf('*', target, target.kind === 'name' ? target : EMPTY)];
  return target.children.map((pair) => importOf(part(pair, 0).text, part(pair, 0), part(pair, 1)));
}

export const matchImport: Matcher = (pattern, code, env, matching) => {
  if (code.kind === 'declare' && isScript(matching.file))
    return requiredBy(code).flatMap((each) => matchImport(pattern, each, env, matching));
  if (code.kind !== 'import') return NONE;
  const isQuoted = isScript(matching.file) || matching.file.language === 'go';
  const envs = (isQuoted ? matchQuotedPath : matchImportedPath)(pattern, code, env, matching);
  // Without `as`, the pattern's local name only repeats the imported one.
  if (part(pattern, 2).text === part(pattern, 1).text) return envs;
  return andThen(envs, (each) => matchOptional(part(pattern, 2), part(code, 2), each, matching));
};
