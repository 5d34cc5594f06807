import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { iacAnalyzers } from '../../../../engines/iac/index.js';
import { findHelm } from '../../../../src/scanning/helm.js';
import { describeWith } from '../../../support/servers.js';
import { deployment, HARDENED, PRIVILEGED, scan } from './findings.js';

const helm = await findHelm();
const manifest = (name, more = '') => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n${more}`;
const chart = (template, values = '', more = '') => ({
  'c/Chart.yaml': manifest('shop', more),
  'c/templates/web.yaml': template,
  'c/values.yaml': values,
});
const FROM_VALUES = `          {{- with .Values.context }}
          securityContext:
            {{- toYaml . | nindent 12 }}
          {{- end }}
      hostPID: {{ .Values.host.pid }}`;

describe('charts without helm', () => {
  it('are a gap, and their templates are not read as manifests', async () => {
    const { findings, gaps } = await scan(chart(deployment(PRIVILEGED)));
    expect({ findings, gaps }).toEqual({ findings: [], gaps: ['helm_missing c/Chart.yaml'] });
  });

  it('are analysed again once it is installed', () => {
    const digests = [{}, { helm: { version: '4' } }].map(
      (tools) => iacAnalyzers(tools).find(({ id }) => id === 'iac-helm').digest,
    );
    expect(digests[0]).not.toBe(digests[1]);
  });
});

describe.skipIf(process.platform === 'win32')('the helm program', () => {
  function fakeHelm(script) {
    const folder = mkdtempSync(join(tmpdir(), 'fake-helm-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, 'helm'), `#!/bin/sh\nPATH=/usr/bin:/bin\n${script}`);
    chmodSync(join(folder, 'helm'), 0o755);
    return folder;
  }

  it('is taken from SCANFARM_HELM, or else from the PATH', async () => {
    const folder = fakeHelm('');
    expect((await findHelm({ PATH: `/nowhere:${folder}` })).version).toContain(folder);
    expect(await findHelm({ PATH: folder, SCANFARM_HELM: join(folder, 'other') })).toBeUndefined();
  });

  it('gets none of our environment, and no file outside the chart', async () => {
    const renderer = await findHelm({ PATH: fakeHelm('env; find . -type f') });
    const files = ['a.yaml', '../b.yaml', 'values.schema.json'].map((path) => ({
      path,
      content: new Uint8Array(),
    }));
    const { manifests } = await renderer.render(files);
    expect(manifests).not.toContain('VITEST');
    expect(manifests.match(/^\.\/.*/gm)).toEqual(['./chart/a.yaml']);
  });

  it.each([
    ['exec sleep 60', 'analysis_timeout'],
    ['exec yes', 'helm_render_failed'],
    ['exit 126', 'analysis_failed'],
  ])('is a gap when it does %s', async (script, code) => {
    const timeMs = code === 'analysis_timeout' ? 100 : 30_000;
    const renderer = await findHelm({ PATH: fakeHelm(script) }, { timeMs, outputBytes: 10_000 });
    expect((await scan(chart(deployment()), { helm: renderer })).gaps).toEqual([`${code} c/Chart.yaml`]);
  });
});

describeWith(['helm'], 'charts', () => {
  it('point at the value or the template line to edit', async () => {
    const template = `{{/* a\ncomment */}}\n${deployment(`${FROM_VALUES}\n      {{- include "net" . | nindent 6 }}\n      hostIPC: true`)}`;
    const files = {
      ...chart(template, 'host:\n  pid: true\ncontext:\n  runAsUser: 1\n  privileged: true'),
      'c/templates/_net.tpl': '{{- define "net" -}}\nhostNetwork: true\n{{- end }}',
    };
    expect((await scan(files, { helm })).notable).toEqual([
      'host-ipc c/templates/web.yaml:19',
      'host-network c/templates/_net.tpl:2',
      'host-pid c/values.yaml:2',
      'privileged-container c/values.yaml:5',
    ]);
  });

  it('point at an empty value that should be filled, and at the values of an environment', async () => {
    const files = {
      ...chart(deployment(FROM_VALUES), 'host: { pid: false }\ncontext: {}'),
      'c/values-prod.yaml': `context: ${HARDENED}\nhost:\n  pid: true`,
    };
    expect((await scan(files, { helm })).notable).toEqual([
      'container-not-hardened c/values.yaml:2',
      'host-pid c/values-prod.yaml:3',
    ]);
  });

  it('tell apart the rules of a role when a condition leaves one out', async () => {
    const rule = (resource) => `  - apiGroups: ['']\n    verbs: [get]\n    resources:\n      - ${resource}`;
    const head = 'apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata: { name: a }\nrules:';
    const role = [head, '{{- if .Values.pods }}', rule('pods'), '{{- end }}', rule('secrets')].join('\n');
    expect((await scan(chart(role), { helm })).serious).toEqual([
      'cluster-role-reads-secrets c/templates/web.yaml:14',
    ]);
  });

  it('render subcharts and local dependencies with the values of their parent', async () => {
    const dependencies =
      "dependencies: [{ name: db, alias: store, version: 1.x }, { name: lib, repository: 'file://../lib' }]";
    const files = {
      ...chart(
        '{{ include "lib.web" . }}',
        'store:\n  host: { pid: true }\n  context: { privileged: false }',
        dependencies,
      ),
      'c/charts/database/Chart.yaml': manifest('db'),
      'c/charts/database/values.yaml': 'context: { privileged: true }',
      'c/charts/database/templates/db.yaml': deployment(FROM_VALUES, 'db'),
      'lib/Chart.yaml': manifest('lib', 'type: library'),
      'lib/templates/_web.tpl': `{{ define "lib.web" }}\n${deployment(PRIVILEGED)}{{ end }}`,
    };
    const { serious, gaps } = await scan(files, { helm });
    expect({ serious, gaps }).toEqual({
      serious: ['host-pid c/values.yaml:2', 'privileged-container lib/templates/_web.tpl:13'],
      gaps: [],
    });
  });

  it('fetch neither a dependency nor a schema, and check their own templates all the same', async () => {
    let requests = 0;
    const server = createServer((_, response) => response.end(`${(requests += 1)}`)).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const url = `http://127.0.0.1:${server.address().port}`;
    const dependencies = `dependencies:\n  - { name: db, repository: '${url}' }\n  - { name: off, condition: unused }`;
    const files = {
      ...chart(
        `${deployment(PRIVILEGED)}# {{ .Files.Get "values.schema.json" }}`,
        'unused: false',
        dependencies,
      ),
      'c/values.schema.json': JSON.stringify({ $ref: `${url}/schema.json` }),
    };
    const { serious, gaps } = await scan(files, { helm });
    expect({ serious, gaps, requests }).toEqual({
      serious: ['privileged-container c/templates/web.yaml:12'],
      gaps: ['helm_dependency_missing c/Chart.yaml'],
      requests: 0,
    });
  });

  it('treat required values and generated keys as unknown, and keep an identity despite a random name', async () => {
    const env = `          env:
            - { name: A_PASSWORD, value: {{ required "set a password" .Values.password | quote }} }
            - { name: PRIVATE_KEY, value: {{ (genSignedCert "a" nil nil 1 (genCA "ca" 1)).Key | quote }} }
            - { name: B_PASSWORD, value: {{ htpasswd "a" "b" | quote }} }`;
    const { serious, gaps, keys } = await scan(chart(deployment(env, 'web-{{ randAlpha 8 | lower }}')), {
      helm,
    });
    expect({ serious, gaps }).toEqual({ serious: [], gaps: [] });
    expect(keys).toContain('kubernetes-container-not-hardened Deployment/web-*/app');
  });

  it.runIf(process.platform === 'linux')('are a gap when a template asks for too much memory', async () => {
    const { gaps, reasons } = await scan(chart('{{ repeat 2000000000 "x" | len }}'), { helm });
    expect(gaps).toEqual(['helm_render_failed c/Chart.yaml']);
    expect(reasons).toContain('more than a scan can hold');
  });

  it('name a template that fails without quoting it, and check the others', async () => {
    const files = {
      ...chart(
        `${deployment(PRIVILEGED)}# {{ include "shop/templates/bad.yaml" . | sha256sum }}`,
        'password: tangerine',
      ),
      'c/templates/bad.yaml': '\n{{ fail .Values.password }}',
    };
    const { serious, gaps, reasons } = await scan(files, { helm });
    expect({ serious, gaps }).toEqual({
      serious: ['privileged-container c/templates/web.yaml:12'],
      gaps: ['helm_render_failed c/Chart.yaml'],
    });
    expect(reasons).toContain('c/templates/bad.yaml:2');
    expect(reasons).not.toContain('tangerine');
  });
});
