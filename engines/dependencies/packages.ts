import { canonicalName, type Ecosystem } from './ecosystem.js';
import { purlOf } from './purl.js';
import type { Declaration } from './reader.js';

/** One version of a package in one file. */
export interface Package {
  ecosystem: Ecosystem;
  name: string;
  version?: string;
  purl: string;
  path: string;
  line: number;
  direct: boolean;
  dev: boolean;
  /** The shortest way from a direct dependency down to this one. Empty where the file does not record it. */
  chain: string[];
  /** Purls of the packages that it depends on. */
  requires: string[];
}

/** Longer chains keep their two ends, so that a hostile lockfile cannot make the result quadratic. */
const MAX_CHAIN = 32;

/** How gaps and observations name a package, whatever its version. */
export function packageItem(ecosystem: Ecosystem, name: string): string {
  return `${ecosystem}:${canonicalName(ecosystem, name)}`;
}

/** False when advisories cannot be matched: there is no version, or it names a branch, as Composer's `dev-main` does. */
export function isRelease(each: Package): each is Package & { version: string } {
  if (each.version === undefined) return false;
  return each.ecosystem !== 'Packagist' || !/^dev-|\.x-dev$/i.test(each.version);
}

function label({ name, version }: Declaration): string {
  return version === undefined ? name : `${name}@${version}`;
}

function extend(chain: string[], link: string): string[] {
  if (chain.length < MAX_CHAIN) return [...chain, link];
  return [...chain.slice(0, MAX_CHAIN - 2), '…', link];
}

/** Breadth first, so each chain is a shortest one. */
function chainsFrom(roots: Declaration[], byId: Map<string, Declaration>): Map<Declaration, string[]> {
  const chains = new Map(roots.map((root) => [root, [label(root)]]));
  for (const [parent, chain] of chains) {
    for (const id of parent.requires) {
      const child = byId.get(id);
      if (child && !chains.has(child)) chains.set(child, extend(chain, label(child)));
    }
  }
  return chains;
}

/** Prefers the copy that is direct, then the one in production, then the one with the shortest known chain. */
function isBetterCopy(copy: Package, kept: Package): boolean {
  if (copy.direct !== kept.direct) return copy.direct;
  if (copy.dev !== kept.dev) return kept.dev;
  return (copy.chain.length || Infinity) < (kept.chain.length || Infinity);
}

/** Joins the copies of a package that one file holds, and sorts them. */
export function mergeCopies(packages: Iterable<Package>): Package[] {
  const merged = new Map<string, Package>();
  for (const copy of packages) {
    const key = `${copy.path}\0${copy.purl}`;
    const kept = merged.get(key);
    if (!kept) merged.set(key, copy);
    else {
      const requires = [...new Set([...kept.requires, ...copy.requires])].sort();
      merged.set(key, { ...(isBetterCopy(copy, kept) ? copy : kept), dev: kept.dev && copy.dev, requires });
    }
  }
  return [...merged].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, kept]) => kept);
}

/** Works out from the graph what a lockfile leaves unsaid: chains, and which packages are for development. */
export function resolvePackages(ecosystem: Ecosystem, unit: string, declarations: Declaration[]): Package[] {
  const byId = new Map(declarations.map((declaration) => [declaration.id, declaration]));
  const purls = new Map(declarations.map(({ id, name, version }) => [id, purlOf(ecosystem, name, version)]));
  const roots = declarations.filter((declaration) => declaration.direct);
  const production = chainsFrom(
    roots.filter((root) => !root.dev),
    byId,
  );
  const any = chainsFrom(roots, byId);

  return mergeCopies(
    declarations.map((declaration) => {
      const { name, version, line, direct } = declaration;
      const purl = purlOf(ecosystem, name, version);
      const shipped = production.get(declaration);
      const requires = new Set(declaration.requires.flatMap((id) => purls.get(id) ?? []));
      requires.delete(purl);
      return {
        ecosystem,
        name,
        ...(version !== undefined && { version }),
        purl,
        path: declaration.path ?? unit,
        line,
        direct,
        // A development root that production code also pulls in ships all the same.
        dev: direct
          ? Boolean(declaration.dev) && !shipped
          : (declaration.dev ?? (!shipped && any.has(declaration))),
        chain: shipped ?? any.get(declaration) ?? [],
        requires: [...requires].sort(),
      };
    }),
  );
}
