import { canonicalName } from '../ecosystem.js';

/** One requirement, as PEP 508 or pip writes it. */
export interface Requirement {
  name: string;
  version: string | undefined;
  /** It has an environment marker. */
  conditional: boolean;
}

const NAME = /^([a-z0-9][\w.-]*)\s*(?:\[[^\]]*\]\s*)?/i;
const CLAUSE = /^(===|==|~=|!=|<=|>=|<|>)\s*([\w.*+!-]+)$/;
const ARCHIVE = /\.(?:whl|zip|tgz|tar\.(?:gz|bz2|xz))$/i;
const REMOTE = /^(?!(?:git\+)?file:)(?:[a-z][a-z0-9+]*:\/\/|git(?:\+git)?@)/i;
const LOCAL = /^(?:[./~\\]|(?:git\+)?file:|[a-z]:[\\/]|\$?\{|[\w.-]+[/\\]\S*$)/i;

export function nameKey(name: string): string {
  return canonicalName('PyPI', name);
}

/** The one version that a list of clauses allows. Null when it is no such list. */
export function pinIn(clauses: string): string | undefined | null {
  let pin: string | undefined;
  for (const clause of clauses.split(',').map((each) => each.trim())) {
    if (clause === '') continue;
    const [, operator, version] = CLAUSE.exec(clause) ?? [];
    if (operator === undefined || version === undefined) return null;
    if (operator.startsWith('==') && !version.includes('*')) pin = version;
  }
  return pin;
}

/** What the file name of a wheel or source archive states. */
function releaseAt(location: string): { name: string | undefined; version: string | undefined } | undefined {
  const [path = ''] = location.split(/[?#[]/, 1);
  if (!ARCHIVE.test(path)) return undefined;
  const file = (path.split(/[/\\]/).at(-1) ?? '').slice(0, 255).replace(/%2B/gi, '+');
  const [, name, version] =
    /^([a-z][\w.-]*?)-(\d+(?:\.[\w+!]+)+)(?:-|$)/i.exec(file.replace(ARCHIVE, '')) ?? [];
  return { name, version };
}

/** True for a folder on disk, which is the project's own code. */
export function isLocalFolder(location: string): boolean {
  return LOCAL.test(location) && releaseAt(location) === undefined;
}

function fromLocation(
  location: string,
  stated: string | undefined,
): Omit<Requirement, 'conditional'> | 'own' | undefined {
  if (isLocalFolder(location)) return 'own';
  const release = releaseAt(location);
  const egg = /[#&]egg=([a-z0-9][\w.-]*)/i.exec(location)?.[1]?.split(/-\d/, 1)[0];
  // A tag or branch is not a version, so only an archive gives one.
  const name = stated ?? egg ?? release?.name;
  return name === undefined ? undefined : { name, version: release?.version };
}

/** `own` for a local folder; undefined when the text is not understood. */
export function parseRequirement(text: string): Requirement | 'own' | undefined {
  const [head = '', marker] = text.split(';', 2);
  const body = head.trim();
  const [prefix = '', name] = NAME.exec(body) ?? [];
  const rest = body.slice(prefix.length);
  const conditional = marker !== undefined;

  const isLocation = REMOTE.test(body) || LOCAL.test(body) || (rest === '' && ARCHIVE.test(body));
  if (isLocation || rest.startsWith('@')) {
    const located = isLocation ? fromLocation(body, undefined) : fromLocation(rest.slice(1).trim(), name);
    return typeof located === 'object' ? { ...located, conditional } : located;
  }
  const version = pinIn(rest.startsWith('(') && rest.endsWith(')') ? rest.slice(1, -1) : rest);
  return name === undefined || version === null ? undefined : { name, version, conditional };
}
