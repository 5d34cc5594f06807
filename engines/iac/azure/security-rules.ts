import { isPublic, portRangeOf, reachOf, worstReach } from '../model/exposure.js';
import type { Fields, Source } from '../model/mapping.js';
import { joined, listOf, read, record, scalar, textOf, unknown, valueAt } from '../model/sources.js';
import type { List, Value } from '../value.js';

/** As many rules as Azure allows in a group. */
const MAX_DENIALS = 1000;

/** One port range of a rule. */
interface Traffic {
  priority: number;
  protocol: string | undefined;
  from: number;
  to: number;
}

const RULE_FIELDS: Fields = {
  name: ['name', 'name'],
  access: ['access', 'properties/access'],
  direction: ['direction', 'properties/direction'],
  priority: ['priority', 'properties/priority'],
  protocol: ['protocol', 'properties/protocol'],
  sources: [
    joined('source_address_prefix', 'source_address_prefixes'),
    joined('properties/sourceAddressPrefix', 'properties/sourceAddressPrefixes'),
  ],
  destinations: [
    joined('destination_address_prefix', 'destination_address_prefixes'),
    joined('properties/destinationAddressPrefix', 'properties/destinationAddressPrefixes'),
  ],
  ports: [
    joined('destination_port_range', 'destination_port_ranges'),
    joined('properties/destinationPortRange', 'properties/destinationPortRanges'),
  ],
};

/** The subject as one rule of a network security group. */
export const securityRule: Source = record(RULE_FIELDS);

function wordOf(rule: Value, field: string): string | undefined {
  return textOf(valueAt(rule, field))?.toLowerCase();
}

/** Terraform wants every attribute of an inline rule, so an unused one is often an empty text. */
function filled(rule: Value, field: string): List {
  const all = listOf(valueAt(rule, field), rule.at);
  return { ...all, items: all.items.filter((item) => textOf(item) !== '') };
}

function isInboundDenial(rule: Value): boolean {
  const isEverywhere = (field: string): boolean => textOf(isPublic(filled(rule, field))) === 'true';
  const isInbound = wordOf(rule, 'access') === 'deny' && wordOf(rule, 'direction') === 'inbound';
  return isInbound && isEverywhere('sources') && isEverywhere('destinations');
}

function trafficOf(rule: Value): Traffic[] {
  const [priority, protocol] = [Number(wordOf(rule, 'priority')), wordOf(rule, 'protocol')];
  return filled(rule, 'ports')
    .items.map(portRangeOf)
    .map(([from, to]) => ({ priority, protocol, from, to }));
}

function precedes(denial: Traffic, { priority, protocol, from, to }: Traffic): boolean {
  const coversProtocol = denial.protocol === '*' || denial.protocol === protocol;
  return denial.priority < priority && coversProtocol && denial.from <= from && to <= denial.to;
}

function judged(rule: Value, denials: Traffic[]): Value {
  if (rule.kind !== 'mapping') return rule;
  const reaches = trafficOf(rule)
    .filter((traffic) => !denials.some((denial) => precedes(denial, traffic)))
    .flatMap(({ protocol, from, to }) =>
      (protocol === '*' ? ['tcp', 'udp'] : [protocol]).map((each) => each && reachOf(each, from, to)),
    );
  const reach = worstReach(filled(rule, 'ports').isOpen ? [...reaches, undefined] : reaches);
  const entries = new Map(rule.entries)
    .set('reaches', reach ? scalar(reach, rule.at) : unknown(rule.at))
    .set('is_public', isPublic(filled(rule, 'sources')))
    .set('leads_anywhere', isPublic(filled(rule, 'destinations')));
  return { ...rule, entries };
}

/** Adds to each rule of a group whether it admits the internet, and what it reaches that no earlier rule denies. */
export function withExposure(rules: Source): Source {
  return (subject) => {
    const all = listOf(read(rules, subject), subject.at);
    const denials = all.items.filter(isInboundDenial).flatMap(trafficOf).slice(0, MAX_DENIALS);
    return { ...all, items: all.items.map((rule) => judged(rule, denials)) };
  };
}
