import { broken } from '../../core/formats/shape.js';
import { elementsAt, parseXml } from '../../core/formats/xml.js';
import { folderOf } from '../../core/paths.js';
import { requested, unevaluated } from '../declaration.js';
import type { Reader, Reading } from '../reader.js';
import { metadata } from './msbuild.js';
import { PACKAGE_ID, pinnedVersion } from './references.js';

/** The file lists every installed package, without saying which were asked for, so all count as direct. */
function read(unit: string, text: string): Reading {
  const source = { path: unit, text, advice: 'correct it until nuget restore accepts it' };
  const root = parseXml(source);
  if (root.name.toLowerCase() !== 'packages') throw broken(source, 'the root element is not <packages>');
  const packages = elementsAt(root, 'package').map((element) => ({
    name: metadata(element, 'id') ?? '',
    version: pinnedVersion(metadata(element, 'version')),
    line: element.line,
    dev: metadata(element, 'developmentDependency')?.toLowerCase() === 'true',
  }));
  const unnamed = packages.filter(({ name }) => !PACKAGE_ID.test(name)).map(({ line }) => line);
  return {
    declarations: packages.filter(({ name }) => PACKAGE_ID.test(name)).map(requested),
    unread: unevaluated(unit, unnamed, 'give it the id of a package'),
  };
}

export const packagesConfig: Reader = {
  id: 'nuget-packages-config',
  ecosystem: 'NuGet',
  units(tree) {
    const locked = new Set(tree.list('**/packages.lock.json').map(folderOf));
    return tree.list('**/packages.config').filter((path) => !locked.has(folderOf(path)));
  },
  read,
};
