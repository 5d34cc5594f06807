import { isStockPassword, variableFacts } from '../containers/credentials.js';
import {
  entriesOf,
  field,
  itemsOf,
  oneOrMore,
  patternOf,
  record,
  respelled,
  scalar,
  textOf,
  textOrUnknown,
  UNKNOWN,
} from '../containers/fields.js';
import { capabilityNames, hostReach } from '../containers/host.js';
import { imageFacts } from '../containers/image.js';
import type { Mapping, Value } from '../value.js';

/** The mounts of the host's paths. Named volumes and paths in the project are left out. */
function hostPathsOf(service: Value): Value[] {
  return itemsOf(service, 'volumes').flatMap((volume) => {
    const [shortSource, shortTarget, mode = ''] =
      volume.kind === 'mapping' ? [] : (patternOf(volume)?.split(':') ?? []);
    const source = patternOf(volume, 'source') ?? shortSource ?? '';
    const target = volume.kind === 'mapping' ? patternOf(volume, 'target') : shortTarget;
    if (target === undefined || !/^[/~\\\uFFFD]/.test(source)) return [];
    const { at } = field(volume, 'source') ?? volume;
    // `$HOME/.ssh` and `$XDG_RUNTIME_DIR/docker.sock` say enough without their variable.
    const path = source.replace(/^\uFFFD(?=\/\.\w|.*\.sock$)/, '~');
    const isWritable = textOf(volume, 'read_only') !== 'true' && !mode.split(',').includes('ro');
    return record(volume.at, { name: target, reach: hostReach(textOrUnknown(path, at)), isWritable });
  });
}

/** A published port as `{name, isPublic}`, named after its number in the container. */
function portFacts(port: Value): Value {
  const short = (patternOf(port) ?? '')
    .replace(/\/\w+$/, '')
    .replace(/^\[[^\]]*\]/, (host) => (host === '[::]' ? '0.0.0.0' : 'other'));
  const parts = short.split(':');
  const name = patternOf(port, 'target') ?? parts.at(-1) ?? '';
  const host = port.kind === 'mapping' ? patternOf(port, 'host_ip') : parts.at(-3);
  // A variable before the only colon may hold an address as well as a port.
  const isUnknown = host?.includes(UNKNOWN) ?? (parts.length === 2 && parts[0] === UNKNOWN);
  const isPublic = host === undefined || ['', '0.0.0.0', '::'].includes(host);
  return record(port.at, {
    name,
    isPublic: isUnknown ? undefined : isPublic,
  });
}

function environmentOf(service: Value): Value[] {
  const variables = entriesOf(service, 'environment');
  const accounts = variables.filter(([name]) => /(?:user(?:_?name)?|db|database|db_?name)$/i.test(name));
  const names = new Set(accounts.flatMap(([, value]) => textOf(value) ?? []));
  return variables.map(([name, value]) => {
    const isStock = isStockPassword(textOf(value) ?? '', names);
    return record(value.at, { isStock }, variableFacts(name, value, value.at));
  });
}

/** A service as checks read it: its own keys, with those that have several spellings made uniform. */
export function serviceFacts(service: Value): Mapping {
  const user = field(service, 'user');
  const words = [...oneOrMore(service, 'entrypoint'), ...oneOrMore(service, 'command')];
  const commandLine = words
    .map((word) => patternOf(word) ?? '')
    .join(' ')
    .slice(0, 4000);
  const ports = itemsOf(service, 'ports').map(portFacts);
  const facts = {
    image: field(service, 'build') ? undefined : imageFacts(field(service, 'image')),
    user: user && respelled(user, (text) => text.split(':')[0] ?? ''),
    cap_add: capabilityNames(field(service, 'cap_add')),
    security_opt: itemsOf(service, 'security_opt').map((option) =>
      respelled(option, (text) => text.replace(/\s*[:=]\s*/, '=')),
    ),
    devices: itemsOf(service, 'devices').map(
      (device) => field(device, 'source') ?? respelled(device, (text) => text.split(':')[0] ?? ''),
    ),
    environment: environmentOf(service),
    hostPaths: hostPathsOf(service),
    ports,
    isPublished: ports.some((port) => textOf(port, 'isPublic') === 'true'),
    commandLine: words[0] && scalar(commandLine, words[0].at),
  };
  return record(service.at, facts, service);
}
