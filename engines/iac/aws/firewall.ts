import type { Source, Subject } from '../model/mapping.js';
import { joinLists, mappingOf, read, scalar, textOf, unknown } from '../model/sources.js';
import type { List, Value } from '../value.js';

/** Where a format keeps the parts of a firewall rule. */
export interface RuleSpelling {
  protocol: Source;
  from: Source;
  to: Source;
  cidrs: string[];
  action?: Source;
}

const PROTOCOLS = new Map([
  ['-1', 'all'],
  ['1', 'icmp'],
  ['6', 'tcp'],
  ['17', 'udp'],
  ['58', 'icmp'],
  ['icmpv6', 'icmp'],
]);
const LAST_PORT = 65535;
/** SSH, Telnet, RPC, SMB, Docker, RDP, VNC, WinRM and the kubelet. */
const ADMINISTRATION_PORTS = [22, 23, 135, 139, 445, 2375, 2376, 3389, 5900, 5985, 5986, 10250];
const DATA_PORTS = [
  1433, 1521, 2049, 2181, 2379, 3306, 5432, 5439, 5601, 5672, 5984, 6379, 7474, 7687, 8086, 8182, 9042, 9092,
  9200, 9300, 11211, 26257, 27017,
];
/** The web, DNS, mail and VPNs, which exist to be reached. */
const PUBLIC_PORTS = [
  25, 53, 80, 123, 443, 465, 500, 587, 853, 993, 995, 1194, 4500, 8080, 8443, 41641, 51820,
];
/** No one organization holds an IPv4 range wider than /8. */
const WIDE_RANGE = /^(?:[\d.]+\/[0-7]|[\d:a-f]*:[\d:a-f]*\/[0-3])$/i;

/** The most dangerous thing that a rule reaches, so that each rule fails one check at most. */
function reachOf(protocol: string, from: number, to: number): string | undefined {
  if (protocol === 'all') return 'every port';
  if (protocol !== 'tcp' && protocol !== 'udp') return 'no port';
  if (Number.isNaN(from) || Number.isNaN(to)) return undefined;
  if (from === -1 || (from <= 1 && to >= LAST_PORT)) return 'every port';
  const isInRange = (port: number): boolean => from <= port && port <= to;
  if (protocol === 'tcp' ? ADMINISTRATION_PORTS.some(isInRange) : isInRange(3389)) return 'administration';
  if (protocol === 'tcp' ? DATA_PORTS.some(isInRange) : isInRange(11211)) return 'data store';
  return from === to && PUBLIC_PORTS.includes(from) ? 'public service' : 'other';
}

function isPublic(cidrs: List): Value {
  const wide = cidrs.items.find((item) => WIDE_RANGE.test(textOf(item)?.trim() ?? ''));
  if (wide) return scalar(true, wide.at);
  const isKnown = !cidrs.isOpen && cidrs.items.every(({ kind }) => kind === 'scalar');
  return isKnown ? scalar(false, cidrs.at) : unknown(cidrs.at);
}

function ruleOf(spelling: RuleSpelling, subject: Subject): Value {
  const { at } = subject;
  const written = textOf(read(spelling.protocol, subject))?.toLowerCase();
  const protocol = PROTOCOLS.get(written ?? '') ?? written;
  const [from, to] = [read(spelling.from, subject), read(spelling.to, subject)];
  const [first, last] = [Number(textOf(from)), Number(textOf(to))];
  const reach = protocol && reachOf(protocol, first, last);
  const ranges = spelling.cidrs.map((path) => read(path, subject));
  const cidrs = joinLists(ranges, at);
  const hasPorts = reach !== 'no port' && protocol !== 'all';
  const ports = first === last ? `${first}` : `${first}-${last}`;
  const fields = {
    name: reach ? scalar(hasPorts ? `${protocol}/${ports}` : `${protocol}`, at) : undefined,
    protocol: protocol ? scalar(protocol, at) : unknown(at),
    from_port: from,
    to_port: to,
    cidrs,
    action: read(spelling.action ?? null, subject),
    reaches: reach ? scalar(reach, at) : unknown(at),
    is_public: isPublic(cidrs),
  };
  return mappingOf(fields, at);
}

/** The subject as one rule of a security group or network ACL. */
export function firewallRule(spelling: RuleSpelling): Source {
  return (subject) => ruleOf(spelling, subject);
}
