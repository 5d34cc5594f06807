import type { List, Value } from '../value.js';
import { scalar, textOf, unknown } from './sources.js';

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
/** No one organization holds an IPv4 range wider than /8. Azure also has words for everywhere. */
const WIDE_RANGE = /^(?:[\d.]+\/[0-7]|[\d:a-f]*:[\d:a-f]*\/[0-3]|\*|any|internet|\/0)$/i;
/** Most dangerous first. */
const REACHES = ['every port', 'administration', 'data store', 'other', 'public service', 'no port'];

/** The most dangerous thing that a firewall rule reaches, so that each rule fails one check at most. */
export function reachOf(protocol: string, from: number, to: number): string | undefined {
  if (protocol === 'all') return 'every port';
  if (protocol !== 'tcp' && protocol !== 'udp') return 'no port';
  if (Number.isNaN(from) || Number.isNaN(to)) return undefined;
  if (from === -1 || (from <= 1 && to >= LAST_PORT)) return 'every port';
  const isInRange = (port: number): boolean => from <= port && port <= to;
  if (protocol === 'tcp' ? ADMINISTRATION_PORTS.some(isInRange) : isInRange(3389)) return 'administration';
  if (protocol === 'tcp' ? DATA_PORTS.some(isInRange) : isInRange(11211)) return 'data store';
  return from === to && PUBLIC_PORTS.includes(from) ? 'public service' : 'other';
}

/** The ends of `22`, `8000-8080` or `*`. NaN where it is unknown. */
export function portRangeOf(ports: Value): [number, number] {
  const text = textOf(ports)?.trim();
  if (text === '*') return [0, LAST_PORT];
  const [, from, to = from] = /^(\d+)(?:\s*-\s*(\d+))?$/.exec(text ?? '') ?? [];
  return [Number(from), Number(to)];
}

/** The worst of several reaches. Unknown if one is unknown and the others do no harm. */
export function worstReach(reaches: (string | undefined)[]): string | undefined {
  const worst = REACHES.find((reach) => reaches.includes(reach)) ?? 'no port';
  return reaches.includes(undefined) && REACHES.indexOf(worst) > REACHES.indexOf('other') ? undefined : worst;
}

/** Whether a list of address ranges takes in the whole internet, placed at the range that does. */
export function isPublic(cidrs: List): Value {
  const wide = cidrs.items.find((item) => WIDE_RANGE.test(textOf(item)?.trim() ?? ''));
  if (wide) return scalar(true, wide.at);
  const isKnown = !cidrs.isOpen && cidrs.items.every(({ kind }) => kind === 'scalar');
  return isKnown ? scalar(false, cidrs.at) : unknown(cidrs.at);
}
