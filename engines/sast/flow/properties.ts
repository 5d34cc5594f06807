import { matchFormula } from '../match/formula.js';
import { EMPTY, type Node, part, type SourceFile } from '../syntax/node.js';
import { withOtherFiles } from './doubts.js';
import { enclosing } from './frames.js';
import { filesNamed, nearest } from './modules/class-files.js';
import type { Call, Frame, Value } from './state.js';
import { extend } from './taint.js';
import { altered, constant, withTaints } from './value.js';

const RESOURCE = /"(?:[\w./:-]*[/:])?([\w.-]+\.properties)"/g;
const MAX_VALUE = 200;

function valueIn(text: string, key: string): string | undefined {
  let found: string | undefined;
  for (const line of text.split('\n')) {
    const [, name, value] =
      /^\s*([^\s=:#!]+)\s*[=:\s]\s*(.*)/.exec(line.slice(0, key.length + MAX_VALUE)) ?? [];
    if (name === key) found = value?.trim();
  }
  // Escapes, continued lines and placeholders are not worked out.
  return found === undefined || /\\|\$\{/.test(found) ? undefined : found;
}

/** The one resource that the function names, or else the one that the file does. */
function resourceOf(file: SourceFile, call: Node): string | undefined {
  for (const scope of [enclosing(call, 'function') ?? file.root, file.root]) {
    const names = new Set(
      [...file.text.slice(scope.start, scope.end).matchAll(RESOURCE)].map((hit) => hit[1]),
    );
    if (names.size > 0) return names.size === 1 ? [...names][0] : undefined;
  }
  return undefined;
}

/** The value as if it were written as a literal where it is read, so that sources can match it. */
function asLiteral(frame: Frame, call: Call, text: string): Value {
  const code = JSON.stringify(text);
  const literal: Node = { ...EMPTY, kind: 'string', text, end: code.length };
  const root: Node = { ...EMPTY, kind: 'block', children: [literal], end: code.length };
  literal.parent = root;
  const file: SourceFile = { ...frame.file, text: code, root, errors: [], lineAt: () => 1 };
  const taints = frame.run.set.sources
    .filter(({ formula, requires }) => !requires && matchFormula(formula, file).length > 0)
    .map(({ label, rules }) => {
      const source = { node: call.node, start: call.node.start, end: call.node.end, bindings: new Map() };
      return { label, rules, source, trace: extend(undefined, frame.file, call.node) };
    });
  return withTaints(constant(text), taints);
}

/** Java's `properties.getProperty("key")`, where the file that they are loaded from is in the repository. */
export function readProperty(frame: Frame, call: Call): Value | undefined {
  const { run, file } = frame;
  const key = call.args[0]?.value.constant;
  const receiver = call.receiver?.node ?? EMPTY;
  if (typeof key !== 'string' || !file.names.typeNames(receiver).some((type) => /\bProperties$/.test(type)))
    return undefined;
  const name = call.receiver?.value.fields?.has(key) ? undefined : resourceOf(file, call.node);
  if (name === undefined || part(call.node, 0).kind !== 'member') return undefined;
  const text = withOtherFiles(run, () => {
    const paths = filesNamed(run.shelf, name).filter((path) => !/(?:^|\/)(?:target|build)\//.test(path));
    return nearest(paths, file, 1).map((path) => run.shelf.text(path))[0];
  });
  const value = text === undefined ? undefined : valueIn(text, key);
  // A deployment may bring its own file, so no branch is decided by the value.
  return value === undefined ? undefined : altered(asLiteral(frame, call, value), { constant: undefined });
}
