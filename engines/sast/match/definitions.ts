import { EMPTY, type Node, part } from '../syntax/node.js';
import { bind, type Env, NONE } from './bindings.js';
import { matchSequence, matchSubset } from './lists.js';
import { contentOf } from './literals.js';
import { type Matcher, type Matching, matchOptional, orElse, then } from './matching.js';
import { chainFor } from './names.js';

/** Matches the children at each position in its own way. */
export function byParts(...matchers: Matcher[]): Matcher {
  return (pattern, code, env, matching) => {
    if (pattern.kind !== code.kind) return NONE;
    let envs: readonly Env[] = [env];
    for (const [position, matcher] of matchers.entries()) {
      if (envs.length === 0) break;
      envs = then(envs, (each) => matcher(part(pattern, position), part(code, position), each, matching));
    }
    return envs;
  };
}

export const matchRequired: Matcher = (pattern, code, env, matching) =>
  matching.match(pattern, code, env, matching);

const matchAnything: Matcher = (_pattern, _code, env) => [env];

function isScript({ file }: Matching): boolean {
  return file.language === 'javascript' || file.language === 'typescript';
}

const matchParameters: Matcher = (pattern, code, env, matching) =>
  pattern.kind === 'empty' ? [env] : matchSequence(pattern, code, env, matching);

const matchFunctionParts = byParts(
  matchAnything,
  matchParameters,
  matchAnything,
  matchOptional,
  matchSubset,
  matchOptional,
);

/** In JavaScript, `const f = () => {}` and `{f: () => {}}` define a function named `f`. */
function nameOfFunction(code: Node, matching: Matching): Node {
  const { parent } = code;
  if (part(code, 0).kind !== 'empty' || !parent || !isScript(matching)) return part(code, 0);
  if (parent.kind === 'declare') return part(parent, 0);
  const key = parent.kind === 'pair' ? part(parent, 0) : EMPTY;
  return key.kind === 'string' ? contentOf(key, key.text, matching.file.text) : EMPTY;
}

export const matchFunction: Matcher = (pattern, code, env, matching) => {
  if (code.kind === 'declare' && isScript(matching) && part(pattern, 0).kind !== 'empty')
    return matchFunction(pattern, part(code, 2), env, matching);
  if (code.kind !== 'function') return NONE;
  if (!isScript(matching) && (pattern.text === 'lambda') !== (code.text === 'lambda')) return NONE;
  const named = matchOptional(part(pattern, 0), nameOfFunction(code, matching), env, matching);
  const signed = then(named, (each) => matchFunctionParts(pattern, code, each, matching));
  return then(signed, (each) => matchOptional(part(pattern, 2), part(code, 2), each, matching));
};

const matchParameterParts = byParts(matchRequired, matchOptional, matchOptional, matchSubset);

export const matchParameter: Matcher = (pattern, code, env, matching) => {
  const isAny = pattern.text === '' && part(pattern, 0).kind === 'metavariable' && !isScript(matching);
  const isSameSort = pattern.text === code.text || (isAny && matching.file.language !== 'python');
  return isSameSort ? matchParameterParts(pattern, code, env, matching) : NONE;
};

/** Members match in any order. Where a class's body is plain statements, they may also match as such. */
const matchMembers: Matcher = (pattern, code, env, matching) =>
  orElse(matchSubset(pattern, code, env, matching), () => matchOptional(pattern, code, env, matching));

const matchClassParts = byParts(matchOptional, matchSubset, matchMembers, matchSubset);

export const matchClass: Matcher = (pattern, code, env, matching) =>
  pattern.text === code.text ? matchClassParts(pattern, code, env, matching) : NONE;

export const matchDeclaration = byParts(matchRequired, matchOptional, matchOptional, matchSubset);

/** An assignment in a pattern also matches a declaration with a value. */
export const matchAssignment: Matcher = (pattern, code, env, matching) => {
  const isDeclaration = code.kind === 'declare' && pattern.text === '=' && part(code, 2).kind !== 'empty';
  if (!isDeclaration && (code.kind !== 'assign' || code.text !== pattern.text)) return NONE;
  return then(matching.match(part(pattern, 0), part(code, 0), env, matching), (each) =>
    matching.match(part(pattern, 1), part(code, isDeclaration ? 2 : 1), each, matching),
  );
};

function importedPath(node: Node): string[] {
  const [module, imported] = [part(node, 0).text, part(node, 1).text];
  return [...module.split(/\.|::/), imported].filter((step) => step !== '');
}

/** Where modules are dotted names, `import a.b` also matches `from a import b` and `import a.b.c`. */
const matchImportedPath: Matcher = (pattern, code, env, matching) => {
  const [wanted, path] = [importedPath(pattern), importedPath(code)];
  const isPrefix = part(pattern, 1).kind === 'empty';
  if (path.length < wanted.length || (!isPrefix && path.length > wanted.length)) return NONE;
  let envs: readonly Env[] = [env];
  for (const [position, step] of wanted.entries()) {
    const isLast = position === wanted.length - 1;
    const text = isLast && step.startsWith('$') ? path.slice(position).join('.') : (path[position] ?? '');
    const written = code.children.find((child) => child.text === text && child.kind === 'name');
    if (step.startsWith('$'))
      envs = then(envs, (each) => bind(step, written ?? chainFor(text, part(code, 0)), each, matching.file));
    else if (step !== text && step !== '...') return NONE;
  }
  return envs;
};

/** A module's default export and its namespace are used alike. */
const matchImportedName: Matcher = (pattern, code, env, matching) =>
  [pattern, code].every(({ text }) => text === 'default' || text === '*')
    ? [env]
    : matchOptional(pattern, code, env, matching);

const matchQuotedImport = byParts(matchRequired, matchImportedName);

export const matchImport: Matcher = (pattern, code, env, matching) => {
  if (code.kind !== 'import') return NONE;
  const isQuoted = isScript(matching) || matching.file.language === 'go';
  const envs = (isQuoted ? matchQuotedImport : matchImportedPath)(pattern, code, env, matching);
  // Without `as`, the pattern's local name only repeats the imported one.
  if (part(pattern, 2).text === part(pattern, 1).text) return envs;
  return then(envs, (each) => matchOptional(part(pattern, 2), part(code, 2), each, matching));
};
