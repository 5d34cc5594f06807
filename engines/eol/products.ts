/** Named as endoflife.date names them. */
const PRODUCTS = [
  'python',
  'nodejs',
  'go',
  'eclipse-temurin',
  'ruby',
  'php',
  'dotnet',
  'nginx',
  'debian',
  'ubuntu',
  'alpine-linux',
] as const;
export type Product = (typeof PRODUCTS)[number];
export const EOL_PRODUCTS: readonly string[] = PRODUCTS;

export const LABELS: Record<Product, string> = {
  python: 'Python',
  nodejs: 'Node.js',
  go: 'Go',
  'eclipse-temurin': 'Java',
  ruby: 'Ruby',
  php: 'PHP',
  dotnet: '.NET',
  nginx: 'nginx',
  debian: 'Debian',
  ubuntu: 'Ubuntu',
  'alpine-linux': 'Alpine Linux',
};

/** Temurin's schedule stands for every build of Java. */
export const JAVA: Product = 'eclipse-temurin';
