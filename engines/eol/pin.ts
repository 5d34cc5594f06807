import { JAVA, type Product } from './products.js';
import { parseRange } from './range.js';
import { leadingNumbers } from './span.js';
import { type Admitted, FLOATING, pinnedTo } from './use.js';

const MAX_LENGTH = 200;
const MOVING_NAME =
  /^(?:latest|stable|unstable|oldstable|system|current|default|node|lts(?:[/_-](?:\*|-\d+|latest))?|nightly|(?:ruby-)?(?:head|dev)|master|main|tip|(?:ref|path|file|sub-[\d.]+):.*)$/;
/** Their numbers are their own, not the language's. */
const OTHER_IMPLEMENTATION =
  /^(?:jruby|truffleruby|mruby|rbx|ree|iojs|jython|ironpython|graalpy|micropython|pyston|anaconda|miniconda|miniforge|mambaforge|pypy(?!\d\.))/;
const PREFIX = /^(?:latest:|prefix:|(?:c?python|pypy|ruby|node(?:js)?|go(?:lang)?|php)[-@]?)?v?/;

/** Java 8 and older are also written 1.8. */
export function javaRelease(numbers: number[] | undefined): Admitted | undefined {
  const [first, second] = numbers ?? [];
  const feature = first === 1 ? second : first;
  return feature === undefined ? undefined : pinnedTo([feature]);
}

/** Managers put a vendor before or after the number, and GraalVM puts its own version first. */
function parseJava(name: string): Admitted | undefined {
  const [, graalTarget] = /(?:\.r|[+.-]java)(\d+)/.exec(name) ?? [];
  const [, number = ''] = /(?:^(?:jdk|java)?|[a-z\d][-@:])(\d[\d.]*)/.exec(name) ?? [];
  return javaRelease(leadingNumbers(graalTarget ?? number));
}

/** Reads a version as version managers spell it: `v18.2`, `lts/iron`, `pypy3.9-7.3`, `17.0.2-tem`. */
export function parsePin(product: Product, text: string): Admitted | undefined {
  const name = text.trim().toLowerCase();
  if (name.length > MAX_LENGTH) return undefined;
  if (MOVING_NAME.test(name) || OTHER_IMPLEMENTATION.test(name)) return FLOATING;
  if (product === JAVA) return parseJava(name);
  const [, codename] = /^lts[/-]([a-z]+)$/.exec(name) ?? [];
  if (codename) return { codenames: [codename] };
  const version = name.replace(PREFIX, '').replace(/\/envs\/.*/, '');
  return version === '' ? undefined : parseRange(version, 'minor');
}
