import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { Failure } from '../../platform/errors.js';

/** A repository's address, rebuilt from checked parts so that git reads it exactly as we did. */
export type RemoteUrl =
  | { transport: 'https' | 'http'; url: string; host: string; origin: string }
  | { transport: 'ssh'; url: string; host: string }
  | { transport: 'file'; url: string; path: string };

const HOST = /^(?:[a-z0-9_][a-z0-9_.-]*|\[[0-9a-f:.]+\])$/i;
const SSH_USER = /^(?:\w[\w.-]*)?$/;
const SSH_PATH = /^[\w/~.][\w/~.+@%=,-]*$/;
const SCP_LIKE = /^(?:([^@/:]+)@)?([^@/:]+|\[[^\]]+\]):(?!\/\/|:)(.*)$/;

/** A branch, a tag, a full ref or a commit id. Nothing that git could take for an option, a refspec or a range. */
export const refName = z
  .string()
  .max(255)
  .refine(
    (text) => /^[\p{L}\p{N}_@][^\p{Control}\s~^:?*[\\]*$/u.test(text),
    'must be a branch, a tag or a commit id',
  )
  .refine(
    (ref) => !/\.\.|@\{|\/\/|\/\.|\.lock$|[./]$|^@$/.test(ref),
    'must be a branch, a tag or a commit id',
  );

/** The message never repeats the URL, which may hold a token. */
function invalid(cause: string): Failure {
  return new Failure('invalid_url', `the repository URL ${cause}`);
}

function sshUrl(user: string, host: string, path: string, spell: (login: string) => string): RemoteUrl {
  if (!SSH_USER.test(user) || !HOST.test(host) || !SSH_PATH.test(path) || path.startsWith('/-')) {
    throw invalid('has a character that is not allowed in an SSH user, host or path');
  }
  return { transport: 'ssh', host, url: spell(user ? `${user}@` : '') };
}

function fromStandardUrl(url: URL): RemoteUrl {
  if (url.search || url.hash) throw invalid('must not have a query or a fragment');
  if (url.protocol === 'file:') {
    if (url.hostname || /%(?:2f|00)/i.test(url.pathname))
      throw invalid('must be file:// and an absolute path');
    return { transport: 'file', url: url.href, path: fileURLToPath(url) };
  }
  if (url.password || (url.username && url.protocol !== 'ssh:')) {
    throw invalid('must not hold a user or a token; give those as the credentials');
  }
  if (url.protocol === 'ssh:') {
    return sshUrl(
      url.username,
      url.hostname,
      url.pathname,
      (login) => `ssh://${login}${url.host}${url.pathname}`,
    );
  }
  if (url.protocol !== 'https:' && url.protocol !== 'http:') throw invalid('must use https, ssh or file');
  if (!HOST.test(url.hostname) || /%(?:0[0ad])/i.test(url.pathname))
    throw invalid('has a character that is not allowed');
  const transport = url.protocol === 'https:' ? 'https' : 'http';
  return { transport, url: url.origin + url.pathname, host: url.hostname, origin: url.origin };
}

export function parseRemoteUrl(text: string): RemoteUrl {
  if (/[\p{Control}\\]/u.test(text)) throw invalid('has a character that is not allowed');
  const [, user = '', host, path = ''] = SCP_LIKE.exec(text) ?? [];
  if (host && !/^(?:file|https?|ssh)$/i.test(host))
    return sshUrl(user, host, path, (login) => `${login}${host}:${path}`);
  try {
    return fromStandardUrl(new URL(text));
  } catch (error) {
    throw error instanceof Failure
      ? error
      : invalid('must look like https://host/owner/name.git or git@host:owner/name.git');
  }
}
