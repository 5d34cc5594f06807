import { Unreadable } from '../../core/tree.js';
import { LIMIT_CODE } from '../evaluation/budget.js';
import type { Declaration, Value } from '../value.js';
import type { Companions, ResourceMapping, Subject } from './mapping.js';
import { read, textOf } from './sources.js';

/** References let a small template describe a huge estate, which the readers' limits do not see. */
const MAX_STEPS = 5_000_000;
const NO_COMPANIONS: Companions = { subjects: [], isOpen: false };
const INSTANCE_KEY = /\[(?:"(?:[^"\\]|\\.)*"|[^[\]"]*)\]/g;

/** The declarations of one root or template, by type and by address. */
export interface Estate {
  ofType(type: string): Subject[];
}

/** The subjects of one mapping, with the heads of the companions that each was given. */
export interface Owner {
  subject: Subject;
  parts: Subject[];
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** The name of a declaration as it is written, without module calls and instance keys. */
export function blockOf({ address, format }: Declaration): string {
  if (format !== 'terraform') return address.replace(/\[\d+\]/g, '');
  return address.replace(INSTANCE_KEY, '').replace(/^(?:module\.[^.]+\.)+/, '');
}

function referencesIn(value: Value | undefined): string[] {
  if (value?.kind === 'list') return value.items.flatMap(referencesIn);
  return value?.kind === 'unknown' ? (value.references ?? []) : [];
}

export function estateOf(declarations: Declaration[]): Estate {
  const byType = new Map<string, Subject[]>();
  const byAddress = new Map<string, Subject[]>();
  let steps = 0;
  function spend(more: number): void {
    steps += more;
    if (steps <= MAX_STEPS) return;
    const reason = `joining its resources and policies takes more than ${MAX_STEPS} steps; split it into smaller deployments`;
    throw new Unreadable(declarations[0]?.at.path ?? '', reason, LIMIT_CODE);
  }
  function referenced(value: Value | undefined): Subject[] {
    const subjects = referencesIn(value).flatMap((address) => byAddress.get(address) ?? []);
    spend(subjects.length);
    return subjects;
  }
  const declared = (type: string): Subject[] => byType.get(type.toLowerCase()) ?? [];
  for (const declaration of declarations) {
    const { address, type, body, at } = declaration;
    const subject = { declaration, body, at, referenced, declared, spend, companions: () => NO_COMPANIONS };
    append(byType, type.toLowerCase(), subject);
    append(byAddress, address, subject);
    // A reference with an unknown index means any instance.
    const lastKey = address.endsWith(']') ? [...address.matchAll(INSTANCE_KEY)].at(-1) : undefined;
    if (lastKey) append(byAddress, address.slice(0, lastKey.index), subject);
  }
  return { ofType: declared };
}

interface Placement {
  byOwner: Map<Declaration, Subject[]>;
  /** Those whose target is not declared here, or is not known. */
  strays: Subject[];
  /** Whether a stray's target is unknown, and so could be any owner. */
  hasUnknownTarget: boolean;
}

function place(companions: Subject[], mapping: ResourceMapping, type: string, owners: Subject[]): Placement {
  const placement: Placement = { byOwner: new Map(), strays: [], hasUnknownTarget: false };
  if (companions.length === 0) return placement;
  const byName = new Map<string | undefined, Subject[]>();
  for (const owner of owners) append(byName, textOf(read(mapping.name ?? null, owner)), owner);
  byName.delete(undefined);
  const declared = new Set(owners.map(({ declaration }) => declaration));
  for (const companion of companions) {
    const link = read(mapping.companions?.[type] ?? null, companion);
    const links = link?.kind === 'list' ? link.items : [link];
    const named = links.flatMap((each) => byName.get(textOf(each)) ?? []);
    companion.spend(named.length);
    const referred = companion.referenced(link).filter(({ declaration }) => declared.has(declaration));
    const targets = new Set([...named, ...referred].map(({ declaration }) => declaration));
    for (const target of targets) append(placement.byOwner, target, companion);
    if (targets.size > 0) continue;
    placement.strays.push(companion);
    placement.hasUnknownTarget ||= links.some((each) => each?.kind === 'unknown') || links.length === 0;
  }
  return placement;
}

/** A companion of something declared elsewhere, as a resource of which all else is unknown. */
function standIn(stray: Subject, strayType: string): Owner {
  const subject: Subject = {
    ...stray,
    body: { kind: 'unknown', at: stray.at },
    companions: (type) =>
      type === strayType ? { subjects: [stray], isOpen: false } : { subjects: [], isOpen: true },
  };
  return { subject, parts: [] };
}

/** Gives each declaration of a mapping its companions. */
export function ownersOf(mapping: ResourceMapping, estate: Estate): Owner[] {
  const subjects = mapping.from.flatMap((type) => estate.ofType(type));
  const types = Object.keys(mapping.companions ?? {});
  const placements = new Map(
    types.map((type) => [type, place(estate.ofType(type), mapping, type, subjects)]),
  );
  const owners = subjects.map((subject): Owner => {
    const hasUnknownName = read(mapping.name ?? null, subject)?.kind === 'unknown';
    function companions(type: string): Companions {
      const placement = placements.get(type);
      if (!placement) throw new Error(`${mapping.type} does not list ${type} among its companions`);
      const isOpen = placement.hasUnknownTarget || (hasUnknownName && placement.strays.length > 0);
      return { subjects: placement.byOwner.get(subject.declaration) ?? [], isOpen };
    }
    return { subject: { ...subject, companions }, parts: types.flatMap((type) => companions(type).subjects) };
  });
  const standIns = [...placements].flatMap(([type, { strays }]) => strays.map((each) => standIn(each, type)));
  return [...owners, ...standIns];
}
