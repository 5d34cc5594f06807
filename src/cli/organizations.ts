import { z } from 'zod';
import { newOrganizationAnswer } from '../access/index.js';
import { type ClientOptions, FarmClient } from './client.js';
import { handOverKey } from './new-key.js';
import { printColumns } from './reports/columns.js';
import { printJson } from './terminal.js';

const organization = z.looseObject({ oid: z.string(), name: z.string() });
type Organization = z.output<typeof organization>;

export async function create(name: string, options: ClientOptions & { save?: string }): Promise<void> {
  const client = await FarmClient.open(options);
  await handOverKey(options.save, async () => {
    const { oid, secret } = await client.call('/v1/orgs/new', newOrganizationAnswer, { name });
    return { url: client.credentials.url, oid, secret };
  });
}

async function ownOrganizations(client: FarmClient): Promise<Organization[]> {
  const page = z.object({ orgs: z.array(organization), total: z.number() });
  for (const all: Organization[] = []; ;) {
    const { orgs, total } = await client.call(`/v1/user/orgs?offset=${all.length}`, page);
    if (all.push(...orgs) >= total || orgs.length === 0) return all;
  }
}

export async function list(options: ClientOptions & { all?: boolean; format: string }): Promise<void> {
  const client = await FarmClient.open(options);
  const orgs = await (options.all
    ? client.list('/v1/farm/orgs', 'orgs', organization, [])
    : ownOrganizations(client));
  if (options.format === 'json') return printJson({ orgs });
  printColumns(
    ['ID', 'NAME'],
    orgs.map(({ oid, name }) => [oid, name]),
    'No organizations.',
  );
}
