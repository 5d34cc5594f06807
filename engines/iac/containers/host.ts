import { posix } from 'node:path';
import type { Value } from '../value.js';
import { respelled, scalar, textOf } from './fields.js';

const RUNTIME = '(?:docker|dockershim|containerd|crio|cri-dockerd|podman)';
/** What a path of the host gives to a container that mounts it. The first that matches holds. */
const REACHES: [reach: string, path: RegExp][] = [
  [
    'runtime',
    new RegExp(`/${RUNTIME}\\.sock(?:\\.raw)?$|pipe.docker_engine$|^/run(?:/(?:k3s/)?${RUNTIME})?$`),
  ],
  ['root', /^\/$/],
  [
    'harmless',
    /^\/etc\/(?:localtime|timezone|machine-id|os-release|lsb-release|hostname)$|^\/dev\/(?:null|u?random|shm)$/,
  ],
  ['harmless', /^\/usr\/share\/zoneinfo(?:\/|$)/],
  [
    'credentials',
    /^\/(?:etc|root|home|var|var\/lib|etc\/shadow|etc\/ssh|etc\/kubernetes(?:\/pki|\/admin\.conf)?)$/,
  ],
  ['credentials', /^\/var\/lib\/(?:kubelet(?:\/pods|\/pki)?|etcd|docker|containerd)$/],
  [
    'credentials',
    /^(?:~|\/root|\/home\/[^/]+)(?:\/\.(?:ssh|aws|kube|azure|gnupg|docker|config\/gcloud)(?:\/.*)?)?$/,
  ],
  [
    'system',
    /^\/(?:proc|sys|dev|boot|bin|sbin|lib|lib64|usr|usr\/s?bin|usr\/lib|lib\/modules|lib\/systemd|dev\/mem)$/,
  ],
  [
    'system',
    /^\/(?:proc\/sys|sys\/fs\/cgroup|sys\/kernel|etc\/(?:cron[\w.]*|systemd|sudoers[.d]*|passwd|kubernetes))(?:\/|$)/,
  ],
];

/** `runtime`, `root`, `credentials`, `system`, `harmless` or `other`. */
export function hostReach(path: Value): Value {
  const text = textOf(path);
  if (text === undefined) return { kind: 'unknown', at: path.at };
  const normal = posix
    .normalize(text)
    .replace(/(?<=.)\/$/, '')
    .replace(/^\/var\/run(?=\/|$)/, '/run');
  return scalar(REACHES.find(([, pattern]) => pattern.test(normal))?.[0] ?? 'other', path.at);
}

/** Runtimes take a capability in either case, with or without its prefix. */
export function capabilityNames(capabilities: Value | undefined): Value | undefined {
  if (capabilities?.kind !== 'list') return capabilities;
  const items = capabilities.items.map((item) =>
    respelled(item, (name) => name.toUpperCase().replace(/^CAP_/, '')),
  );
  return { ...capabilities, items };
}
