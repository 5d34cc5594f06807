import type { Value } from '../value.js';
import { patternOf, record, UNKNOWN } from './fields.js';

/** Docker's official images that are in wide use. Any other bare name is taken to be built on the spot. */
const OFFICIAL = new Set(
  `adminer almalinux alpine amazoncorretto amazonlinux archlinux bash buildpack-deps busybox caddy cassandra centos
  clojure composer consul couchdb dart debian docker drupal eclipse-mosquitto eclipse-temurin elasticsearch elixir
  erlang fedora gcc ghost golang gradle haproxy haskell httpd influxdb java jetty julia kibana kong logstash mariadb
  maven memcached mongo mongo-express mysql nats neo4j nextcloud nginx node openjdk oraclelinux perl photon php
  phpmyadmin postgres pypy python r-base rabbitmq redis registry rockylinux ruby rust solr sonarqube swift telegraf
  tomcat traefik ubuntu varnish vault wordpress zookeeper`.split(/\s+/),
);
const PLACEHOLDER = /\$\{[^}]*\}|\$\([^)]*\)|\$\w+|\{\{[^}]*\}\}|<[^>]*>|%[\w.]+%|__\w+__/g;
const HUB =
  /^(?:(?:index\.|registry-1\.)?docker\.io\/|public\.ecr\.aws\/docker\/|mirror\.gcr\.io\/)?(?:library\/)?/;
const MAX_REFERENCE = 512;

/**
 * An image reference as `{repository, name, tag, floats}`. `name` is the repository's last part, and `floats`
 * says that whatever is newest gets pulled.
 */
export function imageFacts(reference: Value | undefined): Value | undefined {
  const written = patternOf(reference)?.trim();
  if (!reference || !written) return undefined;
  const { at } = reference;
  if (written.length > MAX_REFERENCE || written.includes('://')) return { kind: 'unknown', at };
  const [tagged = '', digest] = written.replace(PLACEHOLDER, UNKNOWN).split('@');
  const slash = tagged.lastIndexOf('/');
  const [name = '', tag] = tagged.slice(slash + 1).split(':');
  const repository = `${tagged.slice(0, slash + 1)}${name}`.replace(HUB, '');
  // A name in capitals is not valid, so some tool replaces it.
  if (name.includes(UNKNOWN) || /[A-Z\s]/.test(name)) return { kind: 'unknown', at };
  const isLocal = (slash === -1 && !OFFICIAL.has(name)) || repository.startsWith('localhost');
  const floats = digest === undefined && !isLocal && (tag ?? 'latest') === 'latest';
  return record(at, { repository, name, tag, floats });
}
