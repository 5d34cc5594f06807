const MAX_SEGMENTS = 21;

/** A resource's address is the end of its Azure id, in lower case: `microsoft.sql/servers/main/databases/shop`. */
export function addressOf(type: string, name: string): string {
  const [namespace, ...kinds] = type.split('/').filter(Boolean);
  const names = name.split('/');
  return [namespace, ...kinds.flatMap((kind, index) => [kind, names[index] ?? '?'])].join('/').toLowerCase();
}

/** The address in a resource id. */
export function addressIn(id: string): string {
  return id.toLowerCase().replace(/^\/(?:.*?\/)??providers\//, '');
}

/** The addresses of the resources that this one is part of or extends, nearest first. */
export function ancestorsOf(address: string): string[] {
  const segments = address.split('/');
  const ancestors: string[] = [];
  for (let length = Math.min(segments.length - 2, MAX_SEGMENTS); length >= 3; length -= 2)
    ancestors.push(segments.slice(0, length).join('/'));
  return ancestors;
}
