import { swiftName } from '../ecosystem.js';

const MAX_LENGTH = 1000;
const REPOSITORY = /^[\w.-]+(?:\/[\w.~%+-]+)+$/;
const REGISTRY_IDENTITY = /^[\w-]+\.[\w-]+$/;

export function isLocal(location: string): boolean {
  return /^(?:[/.~]|file:)/i.test(location);
}

/** The name of a repository URL or registry identity, without credentials. Undefined if it is neither. */
export function packageName(location: string): string | undefined {
  if (location.length > MAX_LENGTH) return undefined;
  const name = swiftName(location.trim().replace(/[?#].*/s, ''));
  return REPOSITORY.test(name) || REGISTRY_IDENTITY.test(location) ? name : undefined;
}

/** SwiftPM takes two URLs for one package when their last parts agree, as with a fork or a mirror. */
export function identityOf(name: string): string {
  return name.slice(name.lastIndexOf('/') + 1).toLowerCase();
}

export function releaseVersion(stated: string | null | undefined): string | undefined {
  return /^v?(\d[\w.+-]*)$/.exec(stated ?? '')?.[1];
}
