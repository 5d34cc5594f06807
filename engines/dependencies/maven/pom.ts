import { broken } from '../../core/formats/shape.js';
import { elementsAt, parseXml, textAt, type XmlElement } from '../../core/formats/xml.js';
import { remembered } from '../related-file.js';

export interface Coordinates {
  group: string | undefined;
  artifact: string | undefined;
  version: string | undefined;
}

export interface Dependency extends Coordinates {
  type: string;
  classifier: string;
  scope: string | undefined;
  path: string;
  line: number;
}

/** What a project and each of its profiles can both state. */
export interface Section {
  properties: [string, string][];
  dependencies: Dependency[];
  managed: Dependency[];
}

/** A pom as written: nothing is inherited or expanded yet, except the group and version of `parent`. */
export interface Pom extends Coordinates {
  path: string;
  parent: (Coordinates & { relativePath: string }) | undefined;
  /** The project's own section, then the profiles that are active by default. */
  sections: Section[];
  otherProfiles: Section[];
}

function coordinatesOf(element: XmlElement | undefined): Coordinates {
  return {
    group: textAt(element, 'groupId'),
    artifact: textAt(element, 'artifactId'),
    version: textAt(element, 'version'),
  };
}

function sectionOf(path: string, element: XmlElement): Section {
  const dependenciesAt = (...names: string[]): Dependency[] =>
    elementsAt(element, ...names, 'dependencies', 'dependency').map((dependency) => ({
      ...coordinatesOf(dependency),
      type: textAt(dependency, 'type') ?? 'jar',
      classifier: textAt(dependency, 'classifier') ?? '',
      scope: textAt(dependency, 'scope'),
      path,
      line: dependency.line,
    }));
  const properties = elementsAt(element, 'properties').flatMap(({ children }) => children);
  return {
    properties: properties.map(({ name, text }) => [name, text]),
    dependencies: dependenciesAt(),
    managed: dependenciesAt('dependencyManagement'),
  };
}

/** A profile that waits for a property to be absent is on in a plain build too. */
function isActiveByDefault(profile: XmlElement): boolean {
  const [activation] = elementsAt(profile, 'activation');
  if (textAt(activation, 'activeByDefault') === 'true') return true;
  return activation?.children.length === 1 && (textAt(activation, 'property', 'name') ?? '').startsWith('!');
}

export const parsePom = remembered((path, text): Pom => {
  const source = { path, text, advice: 'correct it until mvn validate accepts it' };
  const project = parseXml(source);
  if (project.name !== 'project') throw broken(source, 'the root element is not <project>');
  const [parentElement] = elementsAt(project, 'parent');
  const parent = parentElement && {
    ...coordinatesOf(parentElement),
    relativePath: elementsAt(parentElement, 'relativePath')[0]?.text ?? '..',
  };
  const { group = parent?.group, artifact, version = parent?.version } = coordinatesOf(project);
  const profiles = elementsAt(project, 'profiles', 'profile');
  return {
    path,
    group,
    artifact,
    version,
    parent,
    sections: [project, ...profiles.filter(isActiveByDefault)].map((each) => sectionOf(path, each)),
    otherProfiles: profiles.filter((each) => !isActiveByDefault(each)).map((each) => sectionOf(path, each)),
  };
});
