import type { Literal } from '../../core/detect/language.js';
import type { Place } from '../../core/observation.js';
import type { Declaration, Value } from '../value.js';

/** The blocks of one type that add to a resource. */
export interface Companions {
  subjects: Subject[];
  /** There may be others, whose target only a deployment would tell. */
  isOpen: boolean;
}

/** What a field is read from: a declaration, or one element inside it. */
export interface Subject {
  declaration: Declaration;
  body: Value;
  /** Where a default is reported. */
  at: Place;
  /** Those of a type that the mapping lists under `companions`. */
  companions(type: string): Companions;
  /** The declarations of the same root or template that a value refers to. */
  referenced(value: Value | undefined): Subject[];
  /** All of a type in the same root or template, for settings that hold across an account. */
  declared(type: string): Subject[];
  /** Counts work against the limit of the whole root or template, and throws `Unreadable` past it. */
  spend(steps: number): void;
}

/**
 * A path such as `versioning/enabled`, a function, or several of which the first that is set counts.
 * A list on a path stands for its first item, as a single Terraform block does. Undefined: not set.
 */
export type Source = string | ((subject: Subject) => Value | undefined) | readonly Source[];

/** Where Terraform has it, where CloudFormation or ARM has it, and the service's default. Null: nowhere. */
export type Field = readonly [terraform: Source | null, template: Source | null, fallback?: Literal];

export type Fields = Record<string, Field>;

/** How the declarations of some types become resources of one normalized type. */
export interface ResourceMapping {
  type: string;
  /** Declaration types, of any format and in any case. */
  from: string[];
  /** Leaves out the declarations that it is false of. */
  when?: (subject: Subject) => boolean;
  /**
   * Each type of block that adds to the resource, and where such a block names its target. One whose
   * target is not declared here is checked as part of a resource of which nothing else is known.
   */
  companions?: Record<string, Source>;
  /** The name by which a companion may mean the resource without referring to it. */
  name?: Source;
  fields: Fields;
}
