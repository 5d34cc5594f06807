import type { Source } from '../../core/formats/shape.js';
import { elementsAt, parseXml, textAt, type XmlElement } from '../../core/formats/xml.js';
import { findFile, inFolder, resolveFrom } from '../../core/paths.js';
import { readText } from '../../core/text.js';
import type { Tree } from '../../core/tree.js';
import { javaRelease } from '../pin.js';
import { JAVA } from '../products.js';
import type { Reader } from '../reader.js';
import { leadingNumbers } from '../span.js';
import { substitute, UNKNOWN } from './variables.js';

const MAX_PARENTS = 10;
const PROPERTY = /\$\{([\w.-]+)\}/g;
/** In the order that the compiler plugin prefers them. */
const LEVELS = ['release', 'target', 'source'];

function levelsOf(project: XmlElement): XmlElement[] {
  const compilers = [
    ...elementsAt(project, 'build', 'plugins', 'plugin'),
    ...elementsAt(project, 'build', 'pluginManagement', 'plugins', 'plugin'),
  ].filter((plugin) => textAt(plugin, 'artifactId') === 'maven-compiler-plugin');
  const settings = LEVELS.flatMap((level) => [
    ...compilers.flatMap((plugin) => elementsAt(plugin, 'configuration', level)),
    ...elementsAt(project, 'properties', `maven.compiler.${level}`),
  ]);
  return [...settings, ...elementsAt(project, 'properties', 'java.version')].filter(
    ({ text }) => text !== '',
  );
}

function parentPath(path: string, project: XmlElement, tree: Tree): string | undefined {
  const target = resolveFrom(path, textAt(project, 'parent', 'relativePath') ?? '..');
  if (target === undefined || elementsAt(project, 'parent').length === 0) return undefined;
  return findFile(tree, /\.xml$/i.test(target) ? target : inFolder(target, 'pom.xml'));
}

/** The project and its parents in the repository, nearest first, by path. */
async function lineageOf(source: Source, project: XmlElement, tree: Tree): Promise<Map<string, XmlElement>> {
  const lineage = new Map([[source.path, project]]);
  for (const [path, child] of lineage) {
    const next = lineage.size <= MAX_PARENTS ? parentPath(path, child, tree) : undefined;
    if (next === undefined) break;
    const parent = parseXml({ ...source, path: next, text: (await readText(tree, next)) ?? '' });
    if (textAt(parent, 'artifactId') === textAt(child, 'parent', 'artifactId')) lineage.set(next, parent);
  }
  return lineage;
}

export const pom: Reader = {
  id: 'pom',
  globs: ['**/pom.xml'],
  telltale: /(?:release|target|source|java\.version)>\s*\d/,
  async read(source, tree) {
    const project = parseXml(source);
    const levels = levelsOf(project);
    const hasProperty = levels[0]?.text.includes('${');
    const lineage = hasProperty ? await lineageOf(source, project, tree) : undefined;
    const inherited = [...(lineage?.values() ?? [])]
      .reverse()
      .flatMap((each) => elementsAt(each, 'properties'));
    const properties = new Map(
      inherited.flatMap(({ children }) => children.map(({ name, text }) => [name, text])),
    );
    const level = levels
      .map(({ text, line }) => ({
        declared: substitute(text, PROPERTY, (name) => properties.get(name)),
        line,
      }))
      .find(({ declared }) => !declared.includes(UNKNOWN));
    // A level that is set outside the repository is only a minimum, so it hides nothing about the runtime.
    if (!level) return [];
    const admits = javaRelease(leadingNumbers(level.declared));
    const alsoRead = [...(lineage?.keys() ?? [])].slice(1);
    return [{ product: JAVA, ...level, admits, isMinimum: true, alsoRead }];
  },
};
