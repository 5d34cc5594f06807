import { isPublic, portRangeOf, reachOf, worstReach } from '../model/exposure.js';
import type { Source } from '../model/mapping.js';
import { listOf, read, scalar, textOf, unknown, valueAt } from '../model/sources.js';
import type { Value } from '../value.js';

const PROTOCOL_NUMBERS = new Map([
  ['6', 'tcp'],
  ['17', 'udp'],
]);

/** No ports means all of them. */
function reachesOf(allowance: Value): (string | undefined)[] {
  const written = textOf(valueAt(allowance, 'protocol') ?? valueAt(allowance, 'ip_protocol'))?.toLowerCase();
  if (written === undefined) return [undefined];
  const ports = listOf(valueAt(allowance, 'ports') ?? scalar('*', allowance.at), allowance.at);
  const protocol = PROTOCOL_NUMBERS.get(written) ?? written;
  const reaches = ports.items.map((item) => reachOf(protocol, ...portRangeOf(item)));
  return ports.isOpen ? [...reaches, undefined] : reaches;
}

/** The most dangerous thing that a list of protocols and ports reaches. */
export function reaches(allowances: Source): Source {
  return (subject) => {
    const { items, isOpen, at } = listOf(read(allowances, subject), subject.at);
    const reach = worstReach([...items.flatMap(reachesOf), ...(isOpen ? [undefined] : [])]);
    return reach ? scalar(reach, at) : unknown(at);
  };
}

/** A rule that names no source of any kind admits every address. */
export const hasPublicSource: Source = (subject) => {
  const ranges = read('source_ranges', subject);
  if (ranges) return isPublic(listOf(ranges, subject.at));
  const others = read(['source_tags', 'source_service_accounts'], subject);
  return { ...scalar(!others, subject.at), isDefault: true };
};
