import ipaddr from 'ipaddr.js';
import { z } from 'zod';

type Range = [ipaddr.IPv4 | ipaddr.IPv6, number];

const MAPPED_PREFIX_BITS = 96;

export const addressRange = z.union(
  [z.cidrv4(), z.cidrv6(), z.ipv4(), z.ipv6()],
  'must be an address or a CIDR range, such as 203.0.113.0/24',
);

/** An IPv4 address is the same whether or not it is written as IPv6. */
function parse(text: string): Range | undefined {
  const [host = '', length] = text.split('/');
  if (!ipaddr.isValid(host)) return undefined;
  const address = ipaddr.parse(host);
  const bits = Number(length ?? address.toByteArray().length * 8);
  const isMapped =
    address instanceof ipaddr.IPv6 && address.isIPv4MappedAddress() && bits >= MAPPED_PREFIX_BITS;
  return isMapped ? [address.toIPv4Address(), bits - MAPPED_PREFIX_BITS] : [address, bits];
}

/** Whether all of `inner`, an address or a range, lies in `outer`. */
export function isWithin(inner: string, outer: string): boolean {
  const [part, whole] = [parse(inner), parse(outer)];
  if (!part || !whole || part[0].kind() !== whole[0].kind()) return false;
  return part[1] >= whole[1] && part[0].match(whole);
}
