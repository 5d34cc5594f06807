import { artifactName, exactVersion } from '../maven/coordinates.js';
import { isGroup, isMark, isString, type Node, splitAt, statementsOf } from '../../core/formats/outline.js';
import { evaluate, evaluateItems, referenceIn, textOf, type Value, type Variables } from './values.js';

/** What a declaration asks for. `reference` is a name that no variable has, which a version catalog may know. */
export type Wanted =
  | { kind: 'module'; name: string; version: string | undefined; statesVersion: boolean }
  | { kind: 'reference'; name: string }
  | { kind: 'unknown' };

const UNEVALUATED: Wanted = { kind: 'unknown' };
const MAX_COLLECTION = 500;
const WRAPPERS = new Set(['platform', 'enforcedPlatform', 'testFixtures', 'variantOf', 'create', 'module']);
/** The project's own code and files, and what Gradle itself supplies. */
const NOT_PACKAGES = new Set(
  `project projects rootProject files fileTree sourceSets configurations tasks layout
   gradleApi gradleTestKit gradleKotlinDsl localGroovy embeddedKotlin`.split(/\s+/),
);

function moduleOf(
  group: string | undefined,
  artifact: string | undefined,
  version: string | undefined,
): Wanted {
  const name = artifactName(group, artifact);
  if (name === undefined) return UNEVALUATED;
  const statesVersion = version !== undefined;
  return { kind: 'module', name, version: exactVersion(version?.replace(/!!$/, '')), statesVersion };
}

/** `group:artifact:version:classifier@extension`, where all after the artifact is optional. */
export function parseCoordinates(text: string): Wanted {
  const [group, artifact, version] = text.replace(/@\w+$/, '').split(':');
  return moduleOf(group, artifact, version);
}

function fromSingle(value: Value): Wanted[] {
  if (typeof value === 'string') return [parseCoordinates(value)];
  if (Array.isArray(value)) return [UNEVALUATED];
  // A name and an extension with no group is a file in a flat folder of the project.
  if (!value.has('group') && value.has('name')) return [];
  const version = value.has('version') ? textOf(value.get('version')) : undefined;
  return [moduleOf(textOf(value.get('group')), textOf(value.get('name')), version)];
}

function fromValue(value: Value): Wanted[] {
  if (!Array.isArray(value)) return fromSingle(value);
  return value.length > MAX_COLLECTION ? [UNEVALUATED] : value.flatMap(fromSingle);
}

function withoutReceiver(nodes: Node[]): Node[] {
  const receivers = nodes.findIndex(
    (node) => !isMark(node, '.') && !/^(?:project|dependencies)$/.test(node.text),
  );
  return receivers > 1 && WRAPPERS.has(nodes[receivers]?.text ?? '') ? nodes.slice(receivers) : nodes;
}

function fromArgument(argument: Node[], variables: Variables): Wanted[] {
  const nodes = withoutReceiver(argument);
  const [head, call] = nodes;
  if (!head) return [];
  if (nodes.length === 1 && head.kind === 'group') return parseNotation(head.children, variables);
  if (call && isGroup(call, '(') && WRAPPERS.has(head.text)) return parseNotation(call.children, variables);
  if (call && isGroup(call, '(') && head.text === 'kotlin') {
    const [module, version] = splitAt(call.children, ',').map((item) => splitAt(item, '=').at(-1) ?? []);
    const suffix = version ? `:${textOf(evaluate(version, variables))}` : '';
    return [
      parseCoordinates(`org.jetbrains.kotlin:kotlin-${textOf(evaluate(module ?? [], variables))}${suffix}`),
    ];
  }
  const wanted = fromValue(evaluate(nodes, variables));
  if (isString(head) || !wanted.includes(UNEVALUATED)) return wanted;
  const isProperty =
    /^(?:project|rootProject)$/.test(head.text) &&
    isMark(call, '.') &&
    !/^(?:files|fileTree|project|sourceSets)$/.test(nodes[2]?.text ?? '');
  if (NOT_PACKAGES.has(head.text) && !isProperty) return [];
  const name = referenceIn(nodes);
  return wanted.length === 1 && name !== undefined ? [{ kind: 'reference', name }] : wanted;
}

/** The arguments of a declaration, in string or map notation. */
export function parseNotation(nodes: Node[], variables: Variables): Wanted[] {
  const items = evaluateItems(nodes, variables);
  if (items instanceof Map) return fromSingle(items);
  const positional =
    items.length <= 3 && items.length > 1 && items.every((item) => /^[^:]{2,}$/.test(textOf(item)));
  if (positional) return [parseCoordinates(items.map(textOf).join(':'))];
  return splitAt(nodes, ',')
    .map((argument) => argument.filter((node) => !isGroup(node, '{')))
    .flatMap((argument) => fromArgument(argument, variables));
}

/** The version that a declaration's `{ version { strictly '1.0' } }` block pins. */
export function richVersion(block: Node | undefined, variables: Variables): string | undefined {
  const [, body] = statementsOf(block?.children ?? []).find(([head]) => head?.text === 'version') ?? [];
  const terms = new Map(statementsOf(body?.children ?? []).map(([head, ...rest]) => [head?.text, rest]));
  return ['strictly', 'require', 'prefer']
    .map((term) => exactVersion(textOf(evaluate(terms.get(term) ?? [], variables))))
    .find((version) => version !== undefined);
}
