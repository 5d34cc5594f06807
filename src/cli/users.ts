import { z } from 'zod';
import { invitationAnswer, newUserAnswer, usersAnswer } from '../access/index.js';
import { Failure } from '../platform/errors.js';
import { ok } from '../platform/server/api.js';
import { type ClientOptions, FarmClient } from './client.js';
import { readInput } from './input.js';
import { handOverKey } from './new-key.js';
import { minuteOf, printColumns } from './reports/columns.js';
import { jsonOf, send } from './requests.js';
import { print, printable, printJson } from './terminal.js';

const USERS = '/v1/orgs/{oid}/users';

export async function invite(email: string, options: ClientOptions & { perms: string[] }): Promise<void> {
  const client = await FarmClient.open(options);
  const { token, expires_at: expiry } = await client.call(USERS, invitationAnswer, {
    email,
    perms: options.perms,
  });
  print(printable(`Pass this on to ${email}. It works once, until ${minuteOf(expiry)} UTC:`));
  print(`  scanfarm user join ${token} --url ${client.credentials.url} --save scanfarm-key.json`);
}

export async function join(
  given: string,
  options: ClientOptions & { url?: string; save?: string },
): Promise<void> {
  const { url, keyFile } = options;
  const body = {
    token: (given === '-' ? await readInput(given, 'the invitation', 'invalid_option') : given).trim(),
  };
  if (keyFile !== undefined) {
    const { oid } = await (
      await FarmClient.open(options)
    ).call('/v1/user/join', z.object({ oid: z.uuid() }), body);
    return print(`Joined; act there with --oid ${oid}`);
  }
  if (!url || !z.url({ protocol: /^https?$/ }).safeParse(url).success)
    throw new Failure(
      'invalid_option',
      "give the farm's address as --url https://…, or your own key as --key-file",
    );
  await handOverKey(options.save, async () => {
    const { oid, uid, secret } = newUserAnswer.parse(
      await jsonOf(await send(url, '/v1/users/signup', { body })),
    );
    return { url, oid, uid, secret };
  });
}

export async function list(options: ClientOptions & { format: string }): Promise<void> {
  const answer = await (await FarmClient.open(options)).call(USERS, usersAnswer);
  if (options.format === 'json') return printJson(answer);
  const rows = [
    ...answer.members.map(({ email, permissions }) => [email, 'member', permissions.join(',')]),
    ...answer.invitations.map(({ email, permissions }) => [email, 'invited', permissions.join(',')]),
  ];
  printColumns(
    ['EMAIL', 'STATE', 'PERMISSIONS'],
    rows,
    'No users yet; invite one with `scanfarm user invite`.',
  );
}

export async function remove(email: string, options: ClientOptions): Promise<void> {
  await (await FarmClient.open(options)).call(USERS, ok, { email }, 'DELETE');
  print(printable(`Removed ${email}.`));
}
