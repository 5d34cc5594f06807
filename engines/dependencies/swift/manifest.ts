import { isGroup, isMark, isString, type Node, parseOutline, splitAt } from '../../core/formats/outline.js';
import { remembered } from '../related-file.js';
import { identityOf, isLocal, packageName, releaseVersion } from './location.js';

export interface Dependency {
  name: string;
  version: string | undefined;
  line: number;
  dev: boolean;
  /** It is written in the `Package(…)` call, not appended under some condition. */
  certain: boolean;
}

export interface Manifest {
  dependencies: Dependency[];
  /** Lines of `.package(…)` calls whose location is computed. */
  unknownLines: number[];
}

interface Call {
  name: string;
  group: Node;
  /** The names of the calls around it, outermost first, and `{` for a block. */
  within: string[];
}

function callsIn(nodes: Node[], within: string[], calls: Call[]): Call[] {
  for (const [at, group] of nodes.entries()) {
    if (group.kind !== 'group') continue;
    const name = isGroup(group, '(') ? (nodes[at - 1]?.text ?? '') : group.text;
    if (isGroup(group, '(')) calls.push({ name, group, within });
    callsIn(group.children, name === '[' ? within : [...within, name], calls);
  }
  return calls;
}

function stringIn(nodes: Node[] | undefined): string | undefined {
  const [node] = nodes ?? [];
  return nodes?.length === 1 && isString(node) ? node?.text : undefined;
}

/** Arguments by label. `.exact("1.0.0")`, the older spelling, is given the label `exact`. */
function argumentsOf({ group }: Call): Map<string, Node[]> {
  return new Map(
    splitAt(group.children, ',').map(([first, second, ...rest]) => {
      if (isMark(second, ':')) return [first?.text ?? '', rest];
      return [second?.text ?? '', rest[0]?.children ?? []];
    }),
  );
}

/** Every string in the dependencies of test targets, and of other targets, in lower case. */
function namesUsed(calls: Call[], inTests: boolean): Set<string> {
  const names = calls.flatMap((call) => {
    if (call.name === 'package' || [...call.within, call.name].includes('testTarget') !== inTests) return [];
    const labelled = argumentsOf(call);
    const listed = labelled.get('dependencies')?.[0]?.children ?? [];
    return [...listed, ...(labelled.get('package') ?? [])].filter(isString);
  });
  return new Set(names.map(({ text }) => text.toLowerCase()));
}

export const parseManifest = remembered((path, text): Manifest => {
  const manifest: Manifest = { dependencies: [], unknownLines: [] };
  // An ordinary source file can be named Package.swift too.
  if (!text.includes('PackageDescription')) return manifest;
  const calls = callsIn(
    parseOutline({ path, text, advice: 'correct it until swift package describe accepts it' }),
    [],
    [],
  );
  const [usedByTests, usedByOthers] = [namesUsed(calls, true), namesUsed(calls, false)];
  const hasAlternatives = calls.filter(({ name }) => name === 'Package').length > 1;

  for (const call of calls.filter(({ name }) => name.toLowerCase() === 'package')) {
    const labelled = argumentsOf(call);
    const stated = labelled.get('url') ?? labelled.get('id');
    const location = stringIn(stated) ?? '';
    if (!stated || isLocal(location)) continue;
    const name = packageName(location);
    const { line } = call.group;
    if (name === undefined) manifest.unknownLines.push(line);
    else {
      const aliases = [identityOf(name), stringIn(labelled.get('name'))?.toLowerCase() ?? identityOf(name)];
      manifest.dependencies.push({
        name,
        version: releaseVersion(stringIn(labelled.get('exact'))),
        line,
        dev: aliases.some((each) => usedByTests.has(each)) && !aliases.some((each) => usedByOthers.has(each)),
        certain: call.within.join() === 'Package' && !hasAlternatives,
      });
    }
  }
  return manifest;
});
