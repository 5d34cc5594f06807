import { expect, test } from 'vitest';
import { deployment, PRIVILEGED, scan } from './findings.js';

const COMPOSE = "services:\n  db:\n    image: postgres:16\n    privileged: true\n    ports: ['5432:5432']\n";

async function severitiesIn(path, text) {
  const { findings } = await scan({ [path]: text });
  return findings
    .map(({ severity }) => severity)
    .filter((severity) => severity !== 'INFO')
    .sort();
}

test.each([
  ['compose.yml', ['HIGH', 'MEDIUM']],
  ['docker-compose.example.yml', ['HIGH', 'MEDIUM']],
  ['devices/latest/compose.yml', ['HIGH', 'MEDIUM']],
  ['examples/shop/compose.yml', ['HIGH']],
  ['examples/compose.example.yml', ['HIGH']],
  ['docker-compose.dev.yml', ['LOW']],
  ['.devcontainer/compose.yml', ['LOW']],
  ['shop-e2e/compose.yml', ['LOW']],
])('a Compose file at %s is graded by its use', async (path, severities) => {
  expect(await severitiesIn(path, COMPOSE)).toEqual(severities);
});

test.each([
  ['overlays/test/web.yaml', ['HIGH']],
  ['dev/web.yaml', ['HIGH']],
  ['test-runner.yaml', ['HIGH']],
  ['test/e2e/web.yaml', ['LOW']],
])('a manifest at %s is graded by its use', async (path, severities) => {
  expect(await severitiesIn(path, deployment(PRIVILEGED))).toEqual(severities);
});

test('a workflow that runs tests keeps its severity', async () => {
  const text = 'on: push\npermissions: write-all\njobs:\n  a:\n    steps: [{ run: make }]\n';
  expect(await severitiesIn('.github/workflows/test.yml', text)).toEqual(['HIGH']);
});

test('alike findings of two workflows are told apart without their paths', async () => {
  const workflow = (name) => `name: ${name}\non: push\njobs:\n  a:\n    steps: [{ run: make }]\n`;
  const { findings } = await scan({
    '.github/workflows/a.yml': workflow('Lint'),
    '.github/workflows/b.yml': workflow('Release'),
  });
  expect(new Set(findings.map(({ identity }) => identity.portableKey)).size).toBe(2);
});
