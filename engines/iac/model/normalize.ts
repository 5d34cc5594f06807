import type { Resource } from '../checks/check.js';
import type { Declaration } from '../value.js';
import { blockOf, estateOf, type Owner, ownersOf } from './estate.js';
import type { ResourceMapping } from './mapping.js';
import { readFields } from './sources.js';

function resourceOf(mapping: ResourceMapping, { subject, parts }: Owner): Resource {
  const { declaration } = subject;
  const fields = readFields(mapping.fields, subject);
  if (subject.body.kind === 'unknown') {
    // Nobody saw this resource, so nobody knows that a setting was left out.
    for (const [name, value] of fields.entries)
      if (value.kind === 'scalar' && value.isDefault) fields.entries.delete(name);
    fields.isOpen = true;
  }
  return {
    type: mapping.type,
    address: declaration.address,
    block: blockOf(declaration),
    at: declaration.at,
    alsoAt: declaration.calledAt ?? [],
    partsAt: parts.map(({ at }) => at),
    fields,
  };
}

/** The resources that the declarations of one root or template would create. */
export function normalize(declarations: Declaration[], mappings: ResourceMapping[]): Resource[] {
  const estate = estateOf(declarations);
  return mappings.flatMap((mapping) =>
    ownersOf(mapping, estate)
      .filter(({ subject }) => mapping.when?.(subject) ?? true)
      .map((owner) => resourceOf(mapping, owner)),
  );
}
