import type { Node } from '../../syntax/node.js';

export type Collection = 'list' | 'set' | 'map' | 'builder';

/** What a method of the standard library does with its receiver and arguments. */
export type Behaviour =
  // Results
  | 'number' // or another value with a fixed, harmless form, such as a date or a UUID
  | 'numberOrError' // Go's pair of a number and an error
  | 'boolean'
  | 'same' // the receiver
  | 'copy' // another object with the receiver's contents
  | 'format' // the receiver is a format string
  | 'concatenate'
  | 'regex' // compiles the receiver
  | 'exit' // never returns
  | 'lookup' // finds something by its arguments, without being made of them
  // Reading a collection
  | 'get'
  | 'first'
  | 'last'
  | 'keys'
  | 'values'
  | 'entries'
  | 'numbered' // pairs of a position and an element
  | 'extended' // a new list with the arguments added
  // Changing a collection
  | 'push'
  | 'unshift'
  | 'insert'
  | 'put'
  | 'putIfAbsent'
  | 'remove' // by key or position; without one, from the end
  | 'shift'
  | 'merge'
  | 'clear'
  | 'shuffle' // reorders it, or drops elements that cannot be told
  | 'write' // adds text at the end
  | 'writeFormat'
  | 'absorb' // takes in its arguments, in no known place
  | 'fill' // writes the receiver and the first arguments into the last argument
  // Callbacks
  | 'each' // gives each element to the callback
  | 'transform' // and collects the results
  | 'pipe' // gives the receiver to the callback, and has its result
  // Checks
  | 'equals'
  | 'contains'
  | 'position' // like `contains`, but answers -1
  | 'isIn'
  | 'search' // the receiver or the argument is a regular expression
  | 'searchStart'
  | 'searchWhole'
  | 'isSearchedBy' // the argument is
  | 'isMatchedBy'
  | 'isPlain' // true only for text such as digits or letters
  | 'isNotPlain'
  | 'isFailure' // the opposite of what the receiver proves
  | 'demand' // returns only if the receiver is true
  // Constructors: these take all the arguments
  | 'list'
  | 'set'
  | 'map';

/** Names, separated by white space. */
type Table<Key extends string> = Partial<Record<Key, string>>;

export interface LibraryTables {
  methods: Table<Behaviour>;
  /** As `name` or `Owner.name`. The first argument takes the receiver's part. */
  functions: Table<Behaviour>;
  collections: Table<Collection>;
  numberTypes: string;
  booleanTypes: string;
}

export interface Library {
  methods: ReadonlyMap<string, Behaviour>;
  functions: ReadonlyMap<string, Behaviour>;
  collections: ReadonlyMap<string, Collection>;
  numberTypes: ReadonlySet<string>;
  booleanTypes: ReadonlySet<string>;
}

/** The name under which `functions` would list a callee. */
export function functionKey(name: string, owner: Node | undefined): string {
  if (!owner) return name;
  const last = owner.kind === 'member' ? owner.children[1] : owner;
  return `${last?.text ?? ''}.${name}`;
}
