import type { Pom } from './pom.js';

export type Expand = (text: string | undefined) => string | undefined;
export type Lookup = (name: string) => string | undefined;

const REFERENCE = /\$\{([^${}]*)\}/g;
const MAX_LENGTH = 512;
const MAX_ROUNDS = 16;

/** Replaces `${name}`. Unknown names, cycles and values that grow too long stay as written. */
export function expander(lookup: Lookup): Expand {
  const short: Lookup = (name) => {
    const value = lookup(name);
    return value !== undefined && value.length <= MAX_LENGTH ? value : undefined;
  };
  return (text) => {
    let current = text;
    for (let round = 0; round < MAX_ROUNDS && current?.includes('${'); round += 1) {
      const next = current.replace(REFERENCE, (whole, name: string) => short(name) ?? whole);
      if (next.length > MAX_LENGTH) return text;
      if (next === current) break;
      current = next;
    }
    return current;
  };
}

/** The properties of a pom and its parents, given nearest first. */
export function propertiesOf(lineage: Pom[]): Lookup {
  const [pom] = lineage;
  const stated = new Map(
    lineage.toReversed().flatMap(({ sections }) => sections.flatMap((each) => each.properties)),
  );
  const model = new Map([
    ['groupId', pom?.group],
    ['artifactId', pom?.artifact],
    ['version', pom?.version],
    ['parent.groupId', pom?.parent?.group],
    ['parent.artifactId', pom?.parent?.artifact],
    ['parent.version', pom?.parent?.version],
  ]);
  return (name) => {
    const field = /^(?:project|pom)\.(.*)/.exec(name)?.[1];
    const value = model.get(field ?? '');
    // `<version>${project.version}</version>` leans on a property of that name.
    return value === undefined || value === `\${${name}}` ? (stated.get(name) ?? model.get(name)) : value;
  };
}
