const COORDINATE = /^[\w.+-]{1,256}$/;

/** `group:artifact`, or undefined when either part is not a plain name. */
export function artifactName(group: string | undefined, artifact: string | undefined): string | undefined {
  return COORDINATE.test(group ?? '') && COORDINATE.test(artifact ?? '') ? `${group}:${artifact}` : undefined;
}

/** Undefined for a range, a dynamic version of Maven or Gradle, or text that was not evaluated. */
export function exactVersion(stated: string | undefined): string | undefined {
  const version = stated?.trim().replace(/^\[([^,]*)\]$/, '$1') ?? '';
  const isDynamic = /^(?:LATEST$|RELEASE$|latest\.)|\+$/.test(version);
  return /^[a-z\d][\w.+~-]{0,255}$/i.test(version) && !isDynamic ? version : undefined;
}
