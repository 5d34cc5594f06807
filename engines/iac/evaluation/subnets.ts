import ipaddr from 'ipaddr.js';

interface Network {
  first: bigint;
  prefix: number;
  /** 32 or 128. */
  bits: number;
}

function networkOf(cidr: string): Network | undefined {
  if (cidr.length > 64 || !ipaddr.isValidCIDR(cidr)) return undefined;
  const [address, prefix] = ipaddr.parseCIDR(cidr);
  const bytes = address.toByteArray();
  const hostBits = BigInt(bytes.length * 8 - prefix);
  const number = bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  return { first: (number >> hostBits) << hostBits, prefix, bits: bytes.length * 8 };
}

function spell(number: bigint, bits: number): string {
  const bytes = Array.from(
    { length: bits / 8 },
    (_, index) => (number >> BigInt(bits - 8 * (index + 1))) & 255n,
  );
  return ipaddr.fromByteArray(bytes.map(Number)).toString();
}

export function prefixLengthOf(cidr: string): number | undefined {
  return networkOf(cidr)?.prefix;
}

/** The subnet with this number among those whose prefix is `newBits` longer. */
export function subnetOf(cidr: string, newBits: number, index: number): string | undefined {
  const network = networkOf(cidr);
  if (!network || !Number.isInteger(newBits) || !Number.isInteger(index)) return undefined;
  const prefix = network.prefix + newBits;
  if (newBits < 0 || prefix > network.bits || index < 0 || index >= 2 ** newBits) return undefined;
  return `${spell(network.first + (BigInt(index) << BigInt(network.bits - prefix)), network.bits)}/${prefix}`;
}

/** Consecutive subnets, each aligned to its own size. */
export function subnetsOf(cidr: string, newBits: number[]): (string | undefined)[] {
  let used = 0;
  return newBits.map((bits) => {
    const index = Math.ceil(used * 2 ** bits);
    used = (index + 1) / 2 ** bits;
    return subnetOf(cidr, bits, index);
  });
}

/** A negative number counts from the end. */
export function hostOf(cidr: string, index: number): string | undefined {
  const network = networkOf(cidr);
  if (!network || !Number.isInteger(index)) return undefined;
  const size = 1n << BigInt(network.bits - network.prefix);
  const offset = BigInt(index) + (index < 0 ? size : 0n);
  return offset >= 0n && offset < size ? spell(network.first + offset, network.bits) : undefined;
}
