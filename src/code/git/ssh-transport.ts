import { existsSync } from 'node:fs';
import { mkdir, open, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isIPv4 } from 'node:net';
import type { AddressGuard } from '../../platform/address-guard.js';
import { Failure } from '../../platform/errors.js';
import { isolatedEnvironment, type RemoteUrl } from '../../scanning/index.js';
import { isSshKey, type Transport } from './transport.js';
import { temporaryFolder } from '../../platform/files.js';

// None of the worker's own configuration, agent or keys. The address is the one that the guard checked.
const COMMAND = [
  'ssh -F /dev/null -i "$SCANFARM_SSH_KEY"',
  '-o BatchMode=yes -o IdentitiesOnly=yes -o IdentityAgent=none -o PreferredAuthentications=publickey',
  '-o ConnectTimeout=30 -o ServerAliveInterval=30 -o UpdateHostKeys=no -o CheckHostIP=no',
  '-o GlobalKnownHostsFile=/dev/null -o "UserKnownHostsFile=\\"$SCANFARM_SSH_HOSTS\\""',
  '-o "StrictHostKeyChecking=$SCANFARM_SSH_STRICT" -o "HostName=$SCANFARM_SSH_ADDRESS" -o "HostKeyAlias=$SCANFARM_SSH_ALIAS"',
].join(' ');

export interface HostTrust {
  /** Lines in the format of `known_hosts`. */
  pinned: string | undefined;
  /** Without those, the first key that a host shows is remembered in this file. */
  memoryFile: string;
}

/** As OpenSSH writes the host in `known_hosts`. */
function knownHostName({ url, host }: Extract<RemoteUrl, { transport: 'ssh' }>): string {
  const port = url.startsWith('ssh://') ? new URL(url).port : '';
  const name = host.replace(/^\[|\]$/g, '').toLowerCase();
  return port === '' || port === '22' ? name : `[${name}]:${port}`;
}

export async function sshTransport(
  remote: Extract<RemoteUrl, { transport: 'ssh' }>,
  secret: string | undefined,
  guard: AddressGuard,
  { pinned, memoryFile }: HostTrust,
): Promise<Transport> {
  const addresses = await guard.resolve(remote.host);
  if (!secret || !isSshKey(secret)) {
    throw new Failure(
      'invalid_credentials',
      'an SSH URL needs a private key, without a passphrase, as the credentials',
    );
  }
  const folder = await temporaryFolder('ssh');
  let keyPath = join(folder, 'key');
  const key = await open(keyPath, 'wx', 0o600);
  async function close(): Promise<void> {
    await key.close();
    await rm(folder, { recursive: true, force: true });
  }

  try {
    // On Linux the file loses its name before it holds the key, so even a killed worker leaves none behind.
    const unnamed = `/proc/${process.pid}/fd/${key.fd}`;
    if (existsSync(unnamed)) {
      await rm(keyPath);
      keyPath = unnamed;
    }
    await key.writeFile(`${secret.trim().replaceAll('\r', '')}\n`);
    const hostsFile = pinned ? join(folder, 'known_hosts') : memoryFile;
    await mkdir(dirname(hostsFile), { recursive: true, mode: 0o700 });
    if (pinned) await writeFile(hostsFile, `${pinned.replaceAll('\r', '')}\n`);
    const environment = {
      ...isolatedEnvironment(),
      GIT_ALLOW_PROTOCOL: 'ssh',
      GIT_SSH_COMMAND: COMMAND,
      GIT_SSH_VARIANT: 'ssh',
      SCANFARM_SSH_KEY: keyPath,
      SCANFARM_SSH_HOSTS: hostsFile.replaceAll('%', '%%'),
      SCANFARM_SSH_STRICT: pinned ? 'yes' : 'accept-new',
      SCANFARM_SSH_ADDRESS: addresses.find((address) => isIPv4(address)) ?? addresses[0],
      SCANFARM_SSH_ALIAS: knownHostName(remote),
    };
    return { access: { url: remote.url, environment }, close };
  } catch (error) {
    await close();
    throw error;
  }
}
