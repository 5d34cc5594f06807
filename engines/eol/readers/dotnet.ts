import { z } from 'zod';
import { jsonLines, parseJson } from '../../core/formats/json.js';
import type { Source } from '../../core/formats/shape.js';
import { elementsAt, parseXml, type XmlElement } from '../../core/formats/xml.js';
import { findFile, foldersAbove, inFolder, resolveFrom } from '../../core/paths.js';
import { readText } from '../../core/text.js';
import type { Tree } from '../../core/tree.js';
import type { Reader } from '../reader.js';
import { ANY_VERSION, leadingNumbers, type Span, startingWith } from '../span.js';
import { type Admitted, pinnedTo } from '../use.js';
import { settingAt } from './setting.js';
import { substitute, UNKNOWN } from './variables.js';

const PROPERTY = /\$\(([\w.-]+)\)/g;
const FRAMEWORKS = /^TargetFrameworks?$/i;
const OWN_VALUE = /\$\(TargetFrameworks?\)/gi;
const MAX_IMPORTS = 30;

export const globalJson: Reader = {
  id: 'global-json',
  globs: ['**/global.json'],
  telltale: /"sdk"/,
  read(source) {
    const data = parseJson(source, z.unknown());
    const declared = settingAt(data, ['sdk', 'version']);
    const rollForward = settingAt(data, ['sdk', 'rollForward'])?.toLowerCase() ?? '';
    if (declared === undefined || rollForward.endsWith('major')) return [];
    const admits = pinnedTo(leadingNumbers(declared)?.slice(0, rollForward.endsWith('minor') ? 1 : 2));
    return [{ product: 'dotnet', declared, line: jsonLines(source.text, 2)('sdk', 'version'), admits }];
  },
};

function propertiesOf(project: XmlElement): XmlElement[] {
  const groups = [
    ...elementsAt(project, 'PropertyGroup'),
    ...elementsAt(project, 'Choose', 'When', 'PropertyGroup'),
    ...elementsAt(project, 'Choose', 'Otherwise', 'PropertyGroup'),
  ];
  return groups.flatMap(({ children }) => children);
}

function importsOf(path: string, project: XmlElement): string[] {
  return elementsAt(project, 'Import').flatMap(({ attributes }) => {
    const relative = attributes.Project?.replace(/^\$\(MSBuildThisFileDirectory\)[\\/]?/i, '');
    return (relative && resolveFrom(path, relative)) ?? [];
  });
}

/** The project, every Directory.Build.props above it and what those import, nearest first, by path. */
async function contextOf(source: Source, project: XmlElement, tree: Tree): Promise<Map<string, XmlElement>> {
  const context = new Map([[source.path, project]]);
  const above = foldersAbove(source.path).map((folder) => inFolder(folder, 'Directory.Build.props'));
  const wanted = new Set([...importsOf(source.path, project), ...above]);
  for (const candidate of wanted) {
    const path = context.size <= MAX_IMPORTS ? findFile(tree, candidate) : undefined;
    if (path === undefined || context.has(path)) continue;
    const imported = parseXml({ ...source, path, text: (await readText(tree, path)) ?? '' });
    context.set(path, imported);
    for (const next of importsOf(path, imported)) wanted.add(next);
  }
  return context;
}

/** .NET Standard runs on any release and .NET Framework follows Windows, so neither ties code to a dead one. */
function spanOf(framework: string): Span {
  const [, version = ''] = /^net(?:coreapp)?(\d+\.\d+)/i.exec(framework) ?? [];
  const numbers = leadingNumbers(version);
  return numbers && numbers[0] !== 4 ? startingWith(numbers) : ANY_VERSION;
}

function admittedBy(frameworks: string[]): Admitted | undefined {
  const isKnown = (framework: string): boolean => /^[a-z]/i.test(framework) && !framework.includes(UNKNOWN);
  const spans = frameworks.filter(isKnown).map(spanOf);
  return frameworks.every(isKnown) || spans.includes(ANY_VERSION) ? { spans } : undefined;
}

export const msbuildProject: Reader = {
  id: 'msbuild',
  globs: ['**/*.{csproj,fsproj,vbproj}', '**/Directory.{Build,Packages}.props'],
  telltale: />\s*net(?:coreapp)?\d+\./i,
  async read(source, tree) {
    const project = parseXml(source);
    const targets = propertiesOf(project).filter(({ name }) => FRAMEWORKS.test(name));
    const [first] = targets;
    if (!first) return [];
    // Conditions are not evaluated: the project counts as dead only if it is under all of them.
    const written = targets.map(({ text }) => text.replace(OWN_VALUE, ''));
    const context = written.some((text) => text.includes('$('))
      ? await contextOf(source, project, tree)
      : undefined;
    const inherited = [...(context?.values() ?? [])].reverse().flatMap(propertiesOf);
    const properties = new Map(inherited.map(({ name, text }) => [name.toLowerCase(), text]));
    const expanded = written.map((text) =>
      substitute(text, PROPERTY, (name) => properties.get(name.toLowerCase())),
    );
    const frameworks = [...new Set(expanded.join(';').match(/[^;\s]+/g))];
    const alsoRead = [...(context?.keys() ?? [])].slice(1);
    const declared = frameworks.join(';');
    return [{ product: 'dotnet', declared, line: first.line, admits: admittedBy(frameworks), alsoRead }];
  },
};
