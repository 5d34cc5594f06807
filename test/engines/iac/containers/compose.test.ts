import { describe, expect, it } from 'vitest';
import { scan } from './findings.js';

const BASE = `services:
  db:
    image: postgres:17
    privileged: true
    ports: ['5432:5432']
    environment: [POSTGRES_PASSWORD=tangerine]`;

describe('Compose files', () => {
  it('are judged as their override file leaves them', async () => {
    const override = `services:
  db:
    privileged: !reset
    ports: !override ['127.0.0.1:5432:5432']
    environment: { POSTGRES_PASSWORD: '\${PASSWORD}' }
    pid: host`;
    expect((await scan({ 'compose.yaml': BASE, 'compose.override.yaml': override })).serious).toEqual([
      'host-pid compose.override.yaml:6',
    ]);
  });

  it('also count alone when the file laid over them is optional', async () => {
    const { serious, findings } = await scan({
      'docker-compose.yml': BASE,
      'docker-compose.prod.yml': 'services:\n  db:\n    privileged: false\n    ipc: host',
    });
    expect(serious).toEqual([
      'credential-in-environment docker-compose.yml:6',
      'database-port-published docker-compose.yml:5',
      'host-ipc docker-compose.prod.yml:4',
      'privileged docker-compose.yml:4',
    ]);
    expect(JSON.stringify(findings)).not.toContain('tangerine');
  });

  it('give one finding for a setting that services share by an anchor or by extends', async () => {
    const { serious, findings } = await scan({
      'compose.yml': `x-debug: &debug { privileged: true }
services:
  a: { <<: *debug, image: 'a:1' }
  b: { extends: a }
  c: { extends: { file: shared/base.yml, service: agent } }`,
      'shared/base.yml': 'services:\n  agent: { pid: host }',
    });
    expect(serious).toEqual(['host-pid shared/base.yml:2', 'privileged compose.yml:1']);
    expect(findings.find(({ ruleId }) => ruleId === 'compose-privileged').evidence.resources).toEqual([
      'service a',
      'service b',
    ]);
  });

  it('take variables from the .env beside them', async () => {
    const { notable } = await scan({
      'compose.yml':
        'services:\n  a:\n    image: redis:${TAG:-latest}\n    network_mode: $MODE\n    environment: ["DB_PASSWORD=${DB_PASSWORD}"]',
      '.env': 'TAG=7\nMODE="host"\nDB_PASSWORD=tangerine',
    });
    expect(notable).toEqual(['host-network compose.yml:4']);
  });

  it('are known by their shape under another name', async () => {
    const { serious, gaps } = await scan({
      'stack.yml': 'version: "3"\nservices:\n  a: { image: "a:1", pid: host }',
      'settings.yml': 'replicas: 2\nservices:\n  a: { image: "a:1", pid: host }',
      'broken.yml': 'services: [',
    });
    expect({ serious, gaps }).toEqual({ serious: ['host-pid stack.yml:3'], gaps: [] });
  });

  it('are a gap where a part cannot be read', async () => {
    const { gaps, serious } = await scan({
      'a/compose.yml': 'services:\n  a: { extends: a, pid: host }',
      'b/compose.yml': 'include: ["oci://example.com/app"]',
      'c/compose.yml': 'services: [',
    });
    expect(gaps.toSorted()).toEqual([
      'remote_base b/compose.yml',
      'unreadable_file a/compose.yml',
      'unreadable_file c/compose.yml',
    ]);
    expect(serious).toEqual(['host-pid a/compose.yml:2']);
  });
});
