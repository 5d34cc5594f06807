import type { Field, ResourceMapping, Source } from '../model/mapping.js';
import { isOneOf } from '../model/sources.js';

/** ARM's `Enabled` and `Disabled` as a boolean. */
export function isEnabled(source: Source): Source {
  return isOneOf(source, 'Enabled', 'true', 'on');
}

/** Companions that Terraform links by these attributes, and ARM as parts of their parent. */
export function partsOf(
  terraform: Record<string, Source>,
  ...arm: string[]
): NonNullable<ResourceMapping['companions']> {
  return { ...terraform, ...Object.fromEntries(arm.map((type) => [type, 'parent'])) };
}

export const PUBLIC_NETWORK_ACCESS: Field = [
  ['public_network_access_enabled', 'public_network_enabled', isEnabled('public_network_access')],
  isEnabled('properties/publicNetworkAccess'),
  true,
];
