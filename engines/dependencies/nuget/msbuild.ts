import { broken } from '../../core/formats/shape.js';
import { parseXml, textAt, type XmlElement } from '../../core/formats/xml.js';
import { findFile, folderOf, foldersAbove, inFolder, nameOf, resolveFrom } from '../../core/paths.js';
import type { Tree } from '../../core/tree.js';
import { readRelated, remembered } from '../related-file.js';
import type { Unread } from '../reader.js';
import { allOf, expand, holds, isKnown, type Properties, type Truth, UNKNOWN } from './expressions.js';

const MAX_IMPORTS = 100;
/** Stands for the root of the repository in expanded paths. */
const ROOT = '/<repository>/';

/** An item with the conditions around it, which MSBuild evaluates only once every property is set. */
export interface Item {
  element: XmlElement;
  path: string;
  conditions: (string | undefined)[];
  /** Whether the imports and `When` branches that lead to it are taken. */
  reached: Truth;
}

export interface Evaluation {
  properties: Properties;
  items: Item[];
}

interface Walk extends Evaluation {
  tree: Tree;
  unread: Unread;
  visited: Set<string>;
}

export const parseProject = remembered((path, text): XmlElement => {
  const source = { path, text, advice: 'correct it until dotnet restore accepts it' };
  const root = parseXml(source);
  if (root.name.toLowerCase() !== 'project') throw broken(source, 'the root element is not <Project>');
  return root;
});

/** Metadata may be an attribute or a child element, in any case. */
export function metadata(element: XmlElement, name: string): string | undefined {
  const attribute = Object.entries(element.attributes).find(
    ([key]) => key.toLowerCase() === name.toLowerCase(),
  );
  return attribute?.[1].trim() || textAt(element, name);
}

function nearest(tree: Tree, folders: string[], name: string): string | undefined {
  return folders.map((folder) => findFile(tree, inFolder(folder, name))).find((path) => path !== undefined);
}

function importedPath(stated: string, importer: string, { tree, properties }: Walk): string | undefined {
  const project = expand(stated, properties);
  if (/Get(?:PathOf|DirectoryNameOf)FileAbove/i.test(project)) {
    const name =
      project.split(/[^\w.-]+/).findLast((word) => /\.(?:props|targets)$/i.test(word)) ?? nameOf(importer);
    const folders = foldersAbove(importer).slice(project.includes('..') ? 1 : 0);
    return nearest(tree, folders, name);
  }
  const path = project.startsWith(ROOT)
    ? resolveFrom('', `./${project.slice(ROOT.length)}`)
    : resolveFrom(importer, project);
  return path && isKnown(path) ? findFile(tree, path) : undefined;
}

function setProperty({ name, text, attributes }: XmlElement, reached: Truth, properties: Properties): void {
  const truth = allOf([reached, holds(attributes['Condition'], properties)]);
  if (truth === false) return;
  const [key, value] = [name.toLowerCase(), expand(text, properties)];
  const isDisputed = truth === undefined && (properties.get(key) ?? value) !== value;
  // Frameworks that are targeted on some machines only still count.
  if (isDisputed && key === 'targetframeworks') properties.set(key, expand(`$(${key});${value}`, properties));
  else properties.set(key, isDisputed ? UNKNOWN : value);
}

function enter(path: string, properties: Properties): void {
  properties.set('msbuildthisfile', nameOf(path));
  properties.set('msbuildthisfiledirectory', `${ROOT}${inFolder(folderOf(path), '')}`);
}

async function walkChoice(choice: XmlElement, path: string, reached: Truth, walk: Walk): Promise<void> {
  let remaining = reached;
  for (const branch of choice.children) {
    const truth = holds(branch.attributes['Condition'], walk.properties);
    await walkChildren(branch, path, allOf([remaining, truth]), walk);
    if (truth !== false) remaining = allOf([remaining, truth ? false : undefined]);
  }
}

async function walkChildren(parent: XmlElement, path: string, reached: Truth, walk: Walk): Promise<void> {
  const { properties, items } = walk;
  for (const child of parent.children) {
    const { Condition: condition, Project: project = '' } = child.attributes;
    // An import that tests whether its file exists is settled by looking for the file.
    const isGuard = child.name === 'Import' && /^\s*Exists\s*\(/i.test(condition ?? '');
    const truth = isGuard ? reached : allOf([reached, holds(condition, properties)]);
    if (child.name === 'PropertyGroup') {
      for (const property of child.children) setProperty(property, truth, properties);
    } else if (child.name === 'ItemGroup') {
      for (const element of child.children.filter(({ name }) =>
        /^(?:Global)?Package(?:Reference|Version)$/i.test(name),
      )) {
        items.push({ element, path, conditions: [condition, element.attributes['Condition']], reached });
      }
    } else if (child.name === 'Import' && truth !== false) {
      await walkFile(importedPath(project, path, walk), truth, walk);
      enter(path, properties);
    } else if (child.name === 'ImportGroup') await walkChildren(child, path, truth, walk);
    else if (child.name === 'Choose') await walkChoice(child, path, reached, walk);
  }
}

async function walkFile(path: string | undefined, reached: Truth, walk: Walk): Promise<void> {
  if (path === undefined || walk.visited.has(path)) return;
  walk.visited.add(path);
  if (walk.visited.size === MAX_IMPORTS) {
    walk.unread.push({ reason: `it imports more than ${MAX_IMPORTS} files; commit a packages.lock.json` });
  }
  if (walk.visited.size >= MAX_IMPORTS) return;
  const root = await readRelated(walk.tree, path, parseProject, walk.unread);
  enter(path, walk.properties);
  if (root) await walkChildren(root, path, reached, walk);
}

/** Reads a project and the files that MSBuild imports around it, for one target framework if given. */
export async function evaluateProject(
  project: string,
  tree: Tree,
  unread: Unread,
  framework?: string,
): Promise<Evaluation> {
  const properties: Properties = new Map([
    ['msbuildprojectname', nameOf(project).replace(/\.\w+$/, '')],
    ['msbuildprojectextension', nameOf(project).slice(nameOf(project).lastIndexOf('.'))],
    ['msbuildprojectdirectory', `${ROOT}${folderOf(project)}`],
  ]);
  if (framework !== undefined) properties.set('targetframework', framework);
  const walk: Walk = { tree, unread, properties, items: [], visited: new Set() };
  const above = (name: string): string | undefined => nearest(tree, foldersAbove(project), name);
  for (const path of [
    above('Directory.Build.props'),
    above('Directory.Packages.props'),
    project,
    above('Directory.Build.targets'),
  ]) {
    await walkFile(path, true, walk);
  }
  return { properties, items: walk.items };
}
