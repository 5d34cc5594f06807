import type { Declaration, Reading } from '../reader.js';

/** A package that a manifest asks for. */
export interface Request {
  name: string;
  /** Set when the manifest pins one exact version. */
  version: string | undefined;
  dev: boolean;
  path: string;
  line: number;
  /** A healthy lockfile may leave it out: a peer, or a package for another platform. */
  conditional?: boolean;
}

const DEVELOPMENT_WORD =
  /^(?:dev|devel|develop|development|tests?|testing|lint|linting|linters?|docs?|documentation|ci|typing|mypy|coverage|benchmarks?)$/i;

/** True for a file or group that is named for development: `requirements-test.txt`, `docs`. */
export function namesDevelopment(name: string): boolean {
  return name.split(/[^a-z]+/i).some((word) => DEVELOPMENT_WORD.test(word));
}

export function declareRequest({ name, version, dev, path, line }: Request, index: number): Declaration {
  return { id: `\0${index}`, name, version, path, line, direct: true, dev, requires: [] };
}

/** The reading of a manifest that no lockfile covers. */
export function unlockedReading(requests: Request[], lockfiles: string[], advice: string): Reading {
  if (requests.length === 0) return { declarations: [] };
  const reason = `there is no lockfile, so indirect dependencies are unknown; ${advice}`;
  return { declarations: requests.map(declareRequest), unlocked: { reason, lockfiles } };
}
