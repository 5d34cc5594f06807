import { describe, expect, it } from 'vitest';
import { deployment, HARDENED, PRIVILEGED, scan } from './findings.js';

const base = (more) => ({
  'base/kustomization.yaml': 'resources: [web.yaml]',
  'base/web.yaml': deployment(more),
});
const patch = (more, name?) => deployment(more, name).replace(/ +image:.*/, '');
const overlay = (more) => `resources: [../base]\n${more}`;
const SAFE = `          securityContext: ${HARDENED}`;

describe('Kustomize', () => {
  it('judges a base as its overlay leaves it, and never a patch alone', async () => {
    const { notable, gaps } = await scan({
      ...base(PRIVILEGED),
      'prod/kustomization.yaml': overlay('patchesStrategicMerge: [safe.yaml]'),
      'prod/safe.yaml': patch(SAFE.replace('{', '{ privileged: null,')),
    });
    expect({ notable, gaps }).toEqual({ notable: [], gaps: [] });
  });

  it('reports a fault of the base once, with the identity that it has without overlays', async () => {
    const alone = await scan(base(PRIVILEGED));
    const { serious, findings } = await scan({
      ...base(PRIVILEGED),
      'dev/kustomization.yaml': overlay('namePrefix: dev-'),
      'prod/kustomization.yaml': overlay('namespace: shop'),
    });
    expect(serious).toEqual(['privileged-container base/web.yaml:12']);
    expect(findings[0].identity.keys[0]).toBe(alone.findings[0].identity.keys[0]);
    expect(findings[0].evidence.resources.toSorted()).toEqual([
      'Deployment/dev-web/app',
      'Deployment/shop/web/app',
    ]);
  });

  it('points at the patch that sets or removes a setting', async () => {
    const operations = (text) =>
      overlay(`patches:\n  - target: { kind: Deployment, name: 'w.*' }\n    patch: |-\n      - ${text}`);
    const { notable } = await scan({
      ...base(SAFE),
      'a/kustomization.yaml': overlay('patches: [{ path: debug.yaml }]'),
      'a/debug.yaml': patch(PRIVILEGED),
      'b/kustomization.yaml': operations(
        'op: add\n        path: /spec/template/spec/hostPID\n        value: true',
      ),
      'c/kustomization.yaml': operations(
        '{ op: remove, path: /spec/template/spec/containers/0/securityContext }',
      ),
      'd/kustomization.yaml': overlay('images:\n  - name: example.com/app\n    newTag: latest'),
      'e/kustomization.yaml': overlay(
        `patchesStrategicMerge:\n  - |-\n${patch('      hostIPC: true').replace(/^/gm, '    ')}`,
      ),
    });
    expect(notable).toEqual([
      'container-not-hardened c/kustomization.yaml:5',
      'host-ipc e/kustomization.yaml:14',
      'host-pid b/kustomization.yaml:7',
      'image-not-pinned d/kustomization.yaml:4',
      'privileged-container a/debug.yaml:12',
    ]);
  });

  it('applies components, selectors, deletions and transformers', async () => {
    const { serious, gaps } = await scan({
      'app/kustomization.yaml': 'resources: [all.yaml]\ncomponents: [../debug]\ntransformers: [pid.yaml]',
      'app/all.yaml': `${deployment(PRIVILEGED, 'old')}---\n${deployment(SAFE).replace('metadata:', 'metadata:\n  labels: { tier: front }')}`,
      'app/pid.yaml': `apiVersion: builtin
kind: PatchTransformer
target: { labelSelector: 'tier in (front, back), !canary' }
patch: '[{"op": "add", "path": "/spec/template/spec/hostPID", "value": true}]'`,
      'debug/kustomization.yaml': `kind: Component\npatches:\n  - patch: '{ $patch: delete, kind: Deployment, metadata: { name: old } }'`,
    });
    expect({ serious, gaps }).toEqual({ serious: ['host-pid app/pid.yaml:4'], gaps: [] });
  });

  it('copies replacements into their targets', async () => {
    const { notable } = await scan({
      'kustomization.yaml': `resources: [all.yaml]
replacements:
  - source: { kind: ConfigMap, fieldPath: data.image }
    targets: [{ select: { kind: Deployment }, fieldPaths: ['spec.template.spec.containers.[name=app].image'] }]`,
      'all.yaml': `apiVersion: v1\nkind: ConfigMap\ndata: { image: nginx }\n---\n${deployment(SAFE)}`,
    });
    expect(notable).toEqual(['image-not-pinned all.yaml:3']);
  });

  it('makes a remote base one gap, and still judges what patches set on it', async () => {
    const { notable, gaps, reasons } = await scan({
      'base/kustomization.yaml': 'resources: ["https://bot:tangerine@example.com/app.git?ref=v1"]',
      'dev/kustomization.yaml': overlay(''),
      'prod/kustomization.yaml': overlay('patches: [{ path: pid.yaml }]'),
      'prod/pid.yaml': deployment('      hostPID: true'),
    });
    expect({ notable, gaps }).toEqual({
      notable: ['host-pid prod/pid.yaml:11'],
      gaps: ['remote_base base/kustomization.yaml'],
    });
    expect(reasons).not.toContain('tangerine');
  });

  it.each([
    ['a file outside the repository', 'resources: [../base, ../../outside.yaml]', 'kustomize_failed'],
    ['a circle', 'resources: [../base, .]', 'kustomize_failed'],
    [
      'a patch that does not fit',
      overlay("patches: [{ target: {}, patch: '[{ op: remove, path: /a/b }]' }]"),
      'kustomize_failed',
    ],
    ['a plugin', overlay("generators: ['{ apiVersion: example.com/v1, kind: Vault }']"), 'kustomize_plugin'],
    ['a remote chart', overlay("helmCharts: [{ name: db, repo: 'https://example.com' }]"), 'remote_base'],
    ['invalid YAML', 'resources: [', 'unreadable_file'],
  ])('makes %s a gap and checks the rest', async (_, text, code) => {
    const { serious, gaps } = await scan({ ...base(PRIVILEGED), 'prod/kustomization.yaml': text });
    expect({ serious, gaps }).toEqual({
      serious: ['privileged-container base/web.yaml:12'],
      gaps: [`${code} prod/kustomization.yaml`],
    });
  });

  it('refuses bases that multiply', async () => {
    const files = {
      'kustomization.yaml': 'resources: [l0]',
      'l2/kustomization.yaml': 'resources: [web.yaml]',
      'l2/web.yaml': deployment(),
    };
    for (let n = 0; n < 2; n += 1)
      files[`l${n}/kustomization.yaml`] = `resources: [${`../l${n + 1}, `.repeat(110)}]`;
    expect((await scan(files)).gaps).toContain('kustomize_too_large kustomization.yaml');
  });
});
