import { JAVA, type Product } from '../products.js';

/** Docker's official images whose tag starts with the product's version. */
const OFFICIAL = new Map<string, Product>([
  ['python', 'python'],
  ['pypy', 'python'],
  ['node', 'nodejs'],
  ['golang', 'go'],
  ['ruby', 'ruby'],
  ['php', 'php'],
  ['nginx', 'nginx'],
  ['debian', 'debian'],
  ['ubuntu', 'ubuntu'],
  ['alpine', 'alpine-linux'],
  ['java', JAVA],
  ['openjdk', JAVA],
  ['eclipse-temurin', JAVA],
  ['adoptopenjdk', JAVA],
  ['amazoncorretto', JAVA],
  ['ibmjava', JAVA],
  ['ibm-semeru-runtimes', JAVA],
  ['sapmachine', JAVA],
]);

/** Namespaces that keep the official names and tags. In any other, `node` may be anything, as `calico/node` is. */
const SAME_TAGS = [
  /^(?:|library|_|\$|bitnami|bitnamilegacy|cimg|circleci|amazoncorretto|nginx|ubuntu)$/,
  /^(?:amd64|i386|arm32v[567]|arm64v8|ppc64le|s390x|riscv64|mips64le)$/,
  /mirror|proxy|cache|remote|docker[._-]?(?:hub|io)|^(?:docker|hub)$/,
];

/** Other publishers' images whose tag starts with the product's version. */
const PUBLISHED: [RegExp, Product][] = [
  [/(?:^|\/)dotnet\/(?:core\/|nightly\/)?(?:sdk|aspnet|runtime|runtime-deps)$/, 'dotnet'],
  [/(?:^|\/)microsoft\/(?:dotnet|aspnetcore|aspnetcore-build)$/, 'dotnet'],
  [/(?:^|\/)(?:azul\/zulu-openjdk|bellsoft\/liberica-open(?:jdk|jre))[a-z-]*$/, JAVA],
  [/(?:^|\/)(?:openjdk\/jdk|lambda\/java|distroless\/java)$/, JAVA],
  [/(?:^|\/)nginxinc\/nginx-unprivileged$/, 'nginx'],
  [/(?:^|\/)cimg\/go$/, 'go'],
  [/(?:^|\/)(?:mhart\/alpine-node|lambda\/nodejs|distroless\/nodejs)$/, 'nodejs'],
  [/(?:^|\/)lambda\/python$/, 'python'],
];

/** The product whose version starts the tags of this repository, wherever it is mirrored. */
export function productOfImage(repository: string): Product | undefined {
  const published = PUBLISHED.find(([pattern]) => pattern.test(repository));
  if (published) return published[1];
  const parts = repository.split('/');
  if (parts.length > 1 && /[.:]|^localhost$/.test(parts[0] ?? '')) parts.shift();
  const name = parts.pop()?.replace(/^\$/, '') ?? '';
  const namespace = parts.at(-1) ?? '';
  return SAME_TAGS.some((pattern) => pattern.test(namespace)) ? OFFICIAL.get(name) : undefined;
}
