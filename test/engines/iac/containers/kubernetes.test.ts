import { dump, load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { deployment, HARDENED, PRIVILEGED, scan } from './findings.js';

describe('Kubernetes manifests', () => {
  it('give one finding above INFO for a container without a security context', async () => {
    expect((await scan({ 'a.yaml': deployment() })).notable).toEqual(['container-not-hardened a.yaml:9']);
  });

  it('do not report a privileged container for what privilege implies', async () => {
    const more = `${PRIVILEGED}\n            runAsUser: 0\n            capabilities: { add: [SYS_ADMIN] }`;
    expect((await scan({ 'a.yaml': deployment(more) })).notable).toEqual(['privileged-container a.yaml:12']);
  });

  it('report a setting of the pod once, unless every container overrides it', async () => {
    const pod = (own) => `apiVersion: v1
kind: Pod
metadata: { name: web }
spec:
  securityContext: { runAsUser: 0 }
  initContainers: [{ name: a, image: 'a:1', securityContext: { ${own} } }]
  containers: [{ name: b, image: 'b:1', securityContext: { ${own} } }]
  ephemeralContainers: [{ name: c, image: 'c:1', securityContext: { ${own} } }]`;
    expect((await scan({ 'a.yaml': pod('') })).serious).toEqual(['runs-as-root a.yaml:5']);
    expect((await scan({ 'a.yaml': pod('runAsUser: 1000') })).serious).toEqual([]);
  });

  it('keep their identities in JSON, in a list, in another encoding and in another file', async () => {
    const [first, second] = [deployment(PRIVILEGED), deployment(PRIVILEGED, 'api')];
    const { keys } = await scan({ 'a.yaml': `${first}---\n${second}` });
    const objects = [load(second), load(first)];
    const list = { apiVersion: 'v1', kind: 'List', items: objects };
    const spellings = {
      'minified.json': JSON.stringify(list),
      'stream.json': objects.map((object) => JSON.stringify(object, null, 2)).join('\n'),
      'list.yml': dump(list, { sortKeys: true }),
      'flow.yaml': dump(list, { flowLevel: 0 }),
      'indented.YAML': `${second}---\n${first}`.replace(/^(?!---)/gm, '  '),
      'windows.yaml': Buffer.from(`\ufeff${second}---\n${first}`.replaceAll('\n', '\r\n'), 'utf16le'),
    };
    expect(keys).toContain('kubernetes-privileged-container Deployment/api/app');
    for (const [path, text] of Object.entries(spellings))
      expect((await scan({ [path]: text })).keys, path).toEqual(keys);
  });

  it('judge only what is written in a patch or in the template of an unknown operator', async () => {
    const patch = deployment('      hostPID: true').replace(/ +image:.*\n/, '');
    const custom = deployment('      hostPID: true')
      .replace('apps/v1', 'example.com/v1')
      .replace('Deployment', 'Fleet');
    expect((await scan({ 'patch.yaml': patch, 'fleet.yaml': custom })).notable).toEqual([
      'host-pid fleet.yaml:11',
      'host-pid patch.yaml:10',
    ]);
  });

  it('find the containers of Argo workflows and Tekton tasks', async () => {
    const container = "{ name: dind, image: 'docker:27', securityContext: { privileged: true } }";
    const { serious } = await scan({
      'argo.yaml': `apiVersion: argoproj.io/v1alpha1\nkind: Workflow\nspec:\n  templates:\n    - name: build\n      container: ${container}`,
      'tekton.yaml': `apiVersion: tekton.dev/v1\nkind: Task\nspec:\n  steps: [${container}]`,
    });
    expect(serious).toEqual(['privileged-container argo.yaml:6', 'privileged-container tekton.yaml:4']);
  });

  it('leave alone policies about pods, and kinds of other products', async () => {
    const { findings, gaps } = await scan({
      'policy.yaml': deployment(PRIVILEGED)
        .replace('apps/v1', 'kyverno.io/v1')
        .replace('Deployment', 'ClusterPolicy'),
      'role.yaml':
        "apiVersion: v1alpha1\nkind: Role\nrules: [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }]",
      'crd.yaml':
        'apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec: { containers: [',
      'api.json': '{"definitions": {"Pod": {"apiVersion": "v1", "kind": "Pod"}}}',
      'binary.yaml': Buffer.from([1, 2, 0, 0, 3]),
    });
    expect({ findings, gaps }).toEqual({ findings: [], gaps: [] });
  });

  it('give one finding for a role that allows everything', async () => {
    const role = `apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: admin }
rules:
  - { apiGroups: [''], resources: [secrets], verbs: [get] }
  - { apiGroups: ['*'], resources: ['*'], verbs: ['*'] }`;
    expect((await scan({ 'a.yaml': role })).notable).toEqual(['cluster-role-allows-everything a.yaml:6']);
  });

  it('check the other documents of a file when one is broken', async () => {
    const { serious, gaps, reasons } = await scan({
      'a.yaml': `${deployment('  x: [tangerine')}---\n${deployment(PRIVILEGED)}`,
    });
    expect({ serious, gaps }).toEqual({
      serious: ['privileged-container a.yaml:24'],
      gaps: ['unreadable_file a.yaml'],
    });
    expect(reasons).not.toContain('tangerine');
  });

  it('are a gap when they hold binary data', async () => {
    expect((await scan({ 'a.yaml': deployment('\0') })).gaps).toEqual(['unreadable_file a.yaml']);
  });

  it('read the values of a template as unknown, and make its logic a gap', async () => {
    const filled = deployment('          securityContext: {{ context }}\n      hostPID: true', '{{ name }}');
    const logic = deployment('{% if debug %}\n      hostPID: true\n{% endif %}');
    const { notable, gaps } = await scan({ 'filled.yaml': filled, 'logic.yaml': logic });
    expect({ notable, gaps }).toEqual({
      notable: ['host-pid filled.yaml:12'],
      gaps: ['templated_manifest logic.yaml'],
    });
  });

  it('never quote a credential, nor take a word for sed as one', async () => {
    const env =
      '          env: [{ name: DB_PASSWORD, value: tangerine }, { name: API_KEY, value: API_KEY_VALUE }]';
    const { findings, serious } = await scan({ 'a.yaml': deployment(env) });
    expect(serious).toEqual(['credential-in-environment a.yaml:11']);
    expect(findings.find(({ severity }) => severity === 'MEDIUM').evidence.element).toBe('DB_PASSWORD');
    expect(JSON.stringify(findings)).not.toContain('tangerine');
  });

  it('list the copies in a generated bundle on the finding of their source', async () => {
    const hardened = `          securityContext: ${HARDENED}\n      hostPID: true`;
    const { findings, serious } = await scan({
      'src/web.yaml': deployment(hardened),
      'install.yaml': `# Made by the release script. DO NOT EDIT\n${deployment(hardened)}---\n${deployment(hardened, 'agent')}`,
    });
    expect(serious).toEqual(['host-pid install.yaml:26', 'host-pid src/web.yaml:12']);
    expect(findings.find(({ location }) => location.path === 'src/web.yaml').evidence.copies).toEqual([
      'install.yaml',
    ]);
  });

  it('are INFO in test data', async () => {
    const { findings, notable } = await scan({ 'pkg/testdata/a.yaml': deployment(PRIVILEGED) });
    expect(notable).toEqual([]);
    expect(findings.map(({ ruleId }) => ruleId)).toContain('kubernetes-privileged-container');
  });
});
