import { javaRelease } from '../pin.js';
import { JAVA, type Product } from '../products.js';
import type { Mention } from '../reader.js';
import { leadingNumbers } from '../span.js';
import { type Admitted, FLOATING, pinnedTo } from '../use.js';
import { productOfImage } from './image-names.js';
import { UNKNOWN } from './variables.js';

type Part = Pick<Mention, 'product' | 'admits' | 'cause'>;

const NO_DEFAULT = 'comes from a build argument that has no usable default; give the ARG a default';
const DIGEST_ONLY = 'is hidden behind a digest; put the tag before it, as in image:tag@digest';

/** How any image says what it is built on: `alpine3.12`, `ubuntu-20.04`, `jdk11`, `python3.8`. */
const VARIANTS: [RegExp, Product][] = [
  [/(?:^|[-_])alpine-?(3\.\d+|(?<!-)\$)/, 'alpine-linux'],
  [/(?:^|[-_])ubuntu-?(\d\d\.(?:04|10))/, 'ubuntu'],
  [/(?:^|[-_])debian-?(\d\d?)(?:$|[-_.])/, 'debian'],
  [
    /(?:^|[-_])(?:(?:adopt)?(?:open)?jdk|jre|java|temurin|(?:amazon)?corretto)-?(1\.[5-8]|[6-9]|[1-9]\d)(?:$|[-_u])/,
    JAVA,
  ],
  [/(?:^|[-_])python-?([23]\.\d+)/, 'python'],
  [/(?:^|[-_])php-?([5-9]\.\d+)/, 'php'],
  [/(?:^|[-_])node(?:js)?-?(\d\d?)(?:$|[-_.])/, 'nodejs'],
];
/** Here the variant is in the image's name, as in `distroless/java11-debian10`. */
const VARIANT_IN_NAME = /(?:^|\/)(?:distroless|adoptopenjdk)\/([^/]+)$/;
/** Their tags may start with a codename. Elsewhere a first word is the product's own, as in `ros:kinetic`. */
const TAGGED_BY_DISTRIBUTION = /(?:^|\/)(?:buildpack-deps|minideb|devcontainers\/[^/]+)$/;

function releaseOf(product: Product, version: string): Admitted | undefined {
  if (version.includes(UNKNOWN)) return undefined;
  const numbers = leadingNumbers(version);
  return product === JAVA ? javaRelease(numbers) : pinnedTo(numbers);
}

function leadingPart(product: Product, tag: string): Part {
  const [first = ''] = tag.replace(/^(?:open-|v(?=\d))/, '').split('-', 1);
  if (/^[a-z]+$/.test(first)) return { product, admits: { codenames: [first] } };
  if (/^[a-z][\w.]*$/.test(first)) return { product, admits: FLOATING };
  return { product, admits: releaseOf(product, first), cause: NO_DEFAULT };
}

function variantParts(text: string): Part[] {
  return VARIANTS.flatMap(([pattern, product]) => {
    const [, version] = pattern.exec(text) ?? [];
    return version ? [{ product, admits: releaseOf(product, version), cause: NO_DEFAULT }] : [];
  });
}

function codenameParts(words: string[]): Part[] {
  const codenames = words.filter((word) => /^[a-z]{4,}$/.test(word));
  const distributions: Product[] = codenames.length > 0 ? ['debian', 'ubuntu'] : [];
  return distributions.map((product) => ({ product, admits: { codenames } }));
}

function partsOf(repository: string, tag: string | undefined, hasDigest: boolean): Part[] {
  const product = productOfImage(repository);
  const inName = variantParts(VARIANT_IN_NAME.exec(repository)?.[1] ?? '');
  if (tag === undefined)
    return product && hasDigest ? [{ product, admits: undefined, cause: DIGEST_ONLY }] : inName;
  const words = tag.split(/[-_]/).slice(product || TAGGED_BY_DISTRIBUTION.test(repository) ? 0 : 1);
  const variants = [...inName, ...variantParts(tag), ...codenameParts(words)];
  if (!product) return variants.filter(({ admits }) => admits);
  return [leadingPart(product, tag), ...variants.filter((variant) => variant.product !== product)];
}

/** The runtimes and distributions that an image reference names. */
export function imageMentions(reference: string, line: number): Mention[] {
  const spelled = reference.toLowerCase();
  const named = spelled.replace(/@(?:sha\d+:[^@/]*|\$)$/, '');
  const declared = named.slice(named.lastIndexOf('/') + 1);
  const colon = named.indexOf(':', named.length - declared.length);
  const [repository, tag] = colon === -1 ? [named] : [named.slice(0, colon), named.slice(colon + 1)];
  return partsOf(repository, tag, named !== spelled).map((part) => ({ ...part, declared, line }));
}
