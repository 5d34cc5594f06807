import { describe } from 'vitest';
import { npmReaders } from '../../../../engines/dependencies/npm/readers.js';
import { checkCases, checkDamage, checkRobustness, json } from '../../../support/reader-checks.js';

// One project, as each package manager locks it.
const manifest = json({ name: 'app', dependencies: { web: '^1.0.0' }, devDependencies: { check: '^2.0.0' } });
const packages = [
  'web@1.0.0 direct',
  'check@2.0.0 direct dev',
  'zip@1.0.0 via web@1.0.0',
  'zip@2.0.0 via check@2.0.0 dev',
];

const lockV1 = json({
  lockfileVersion: 1,
  dependencies: {
    check: {
      version: '2.0.0',
      dev: true,
      requires: { zip: '2' },
      dependencies: { zip: { version: '2.0.0', dev: true } },
    },
    web: { version: '1.0.0', requires: { zip: '1' } },
    zip: { version: '1.0.0' },
  },
});
const lockV3 = json({
  lockfileVersion: 3,
  packages: {
    '': JSON.parse(manifest),
    'node_modules/check': { version: '2.0.0', dev: true, dependencies: { zip: '2' } },
    'node_modules/check/node_modules/zip': { version: '2.0.0', dev: true },
    'node_modules/web': { version: '1.0.0', dependencies: { zip: '1' } },
    'node_modules/zip': { version: '1.0.0' },
  },
});
const classic = `# yarn lockfile v1

check@^2.0.0:
  version "2.0.0"
  resolved "https://registry.example/check"
  dependencies:
    zip "2"

web@^1.0.0:
  version "1.0.0"
  resolved "https://registry.example/web"
  dependencies:
    zip "1"

zip@1, "zip@>= 1 <2":
  version "1.0.0"
  resolved "https://registry.example/zip"

zip@2:
  version "2.0.0"
  resolved "https://registry.example/zip"
`;
const berry = `__metadata:
  version: 8
"app@workspace:.":
  version: 0.0.0-use.local
  resolution: "app@workspace:."
  dependencies:
    check: "npm:^2.0.0"
    web: "npm:^1.0.0"
  linkType: soft
"check@npm:^2.0.0":
  version: 2.0.0
  resolution: "check@npm:2.0.0"
  dependencies:
    zip: "npm:2"
  linkType: hard
"web@npm:^1.0.0":
  version: 1.0.0
  resolution: "web@npm:1.0.0"
  dependencies:
    zip: "npm:1"
  linkType: hard
"zip@npm:1":
  version: 1.0.0
  resolution: "zip@npm:1.0.0"
  linkType: hard
"zip@npm:2":
  version: 2.0.0
  resolution: "zip@npm:2.0.0"
  linkType: hard
`;
const berryPatch = `"zip@patch:zip@npm%3A2#builtin":
  version: 2.0.0
  resolution: "zip@patch:zip@npm%3A2.0.0#builtin::version=2.0.0"
  linkType: hard
`;
const pnpm5 = `lockfileVersion: 5.4
specifiers: {web: ^1.0.0, check: ^2.0.0}
dependencies:
  web: 1.0.0_zip@1.0.0
devDependencies:
  check: 2.0.0
packages:
  /check/2.0.0:
    resolution: {integrity: x}
    dependencies: {zip: 2.0.0}
  /web/1.0.0_zip@1.0.0:
    resolution: {integrity: x}
    dependencies: {zip: 1.0.0}
  /zip/1.0.0:
    resolution: {integrity: x}
  /zip/2.0.0:
    resolution: {integrity: x}
`;
const pnpm6 = `lockfileVersion: '6.0'
dependencies:
  web: {specifier: ^1.0.0, version: 1.0.0(zip@1.0.0)}
devDependencies:
  check: {specifier: ^2.0.0, version: 2.0.0}
packages:
  /check@2.0.0:
    resolution: {integrity: x}
    dependencies: {old-zip: /zip@2.0.0}
  /web@1.0.0(zip@1.0.0):
    resolution: {integrity: x}
    dependencies: {zip: 1.0.0}
  /zip@1.0.0:
    resolution: {integrity: x}
  /zip@2.0.0:
    resolution: {integrity: x}
`;
const pnpm9 = `lockfileVersion: '9.0'
importers:
  .:
    dependencies:
      web: {specifier: ^1.0.0, version: 1.0.0(zip@1.0.0)}
    devDependencies:
      check: {specifier: ^2.0.0, version: 2.0.0}
packages:
  check@2.0.0: {resolution: {integrity: x}}
  web@1.0.0: {resolution: {integrity: x}}
  zip@1.0.0: {resolution: {integrity: x}}
  zip@2.0.0: {resolution: {integrity: x}}
snapshots:
  check@2.0.0:
    dependencies: {zip: 2.0.0}
  web@1.0.0(zip@1.0.0):
    dependencies: {zip: 1.0.0}
  zip@1.0.0: {}
  zip@2.0.0: {}
`;
const pnpmTools = `---
lockfileVersion: '9.0'
importers: {.: {packageManagerDependencies: {pnpm: {specifier: 11.0.0, version: 11.0.0}}}}
packages: {pnpm@11.0.0: {resolution: {integrity: x}}}
snapshots: {pnpm@11.0.0: {}}
---
`;
const bun = `{
  "lockfileVersion": 1,
  "workspaces": { "": { "dependencies": { "web": "^1.0.0" }, "devDependencies": { "check": "^2.0.0" }, }, },
  "packages": {
    "check": ["check@2.0.0", "", { "dependencies": { "zip": "2" } }, "x"],
    "web": ["web@1.0.0", "", { "dependencies": { "zip": "1" } }, "x"],
    "zip": ["zip@1.0.0", "", {}, "x"],
    "check/zip": ["zip@2.0.0", "", {}, "x"],
  }
}`;
const formats = [
  ['package-lock 1', 'package-lock.json', lockV1, 17],
  ['package-lock 3', 'package-lock.json', lockV3, 24],
  ['Yarn 1', 'yarn.lock', classic, 9],
  ['Yarn Berry', 'yarn.lock', berry, 16],
  ['pnpm 5', 'pnpm-lock.yaml', pnpm5, 11],
  ['pnpm 6', 'pnpm-lock.yaml', pnpm6, 10],
  ['pnpm 9', 'pnpm-lock.yaml', pnpm9, 10],
  ['Bun', 'bun.lock', bun, 6],
];

function formatCases(path, text, line) {
  return {
    'gives each package its chain, line and use': {
      files: { [path]: text, 'package.json': manifest },
      packages,
      lines: { web: `${path}:${line}` },
    },
    'reports a dependency that the lockfile lacks': {
      files: { [path]: text, 'package.json': manifest.replace('"web"', '"constructor": "1.0.0", "web"') },
      packages: [...packages, 'constructor@? direct'],
      gaps: [/^package.json: no exact version is known for constructor/],
    },
    'refuses an empty file': { files: { [path]: '' }, gaps: [/empty; regenerate/] },
    'refuses a merge conflict': {
      files: { [path]: text.replace('\n', '\n<<<<<<< ours\n=======\n>>>>>>> theirs\n') },
      gaps: [/merge conflict at line 2/],
    },
  };
}

const workspace = {
  'package.json': json({ workspaces: ['libs/{a,b}*', '!libs/b-old'] }),
  'libs/a/package.json': json({ name: 'a', dependencies: { b: '*', zip: '1.0.0' } }),
  'libs/b/package.json': json({ name: 'b', devDependencies: { zip: '2.0.0' } }),
};
const aliasBomb = [
  'a0: &a0 [x, x]',
  ...Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`),
];

const cases = {
  'prefers a shrinkwrap file to a package-lock': {
    files: { 'npm-shrinkwrap.json': lockV3, 'package-lock.json': '{' },
    packages,
  },
  'keeps the packages when the manifest is broken': {
    files: { 'package-lock.json': lockV3, 'package.json': '{"name' },
    packages,
    gaps: [/^package.json: the JSON/],
  },
  'reports a range that the locked version no longer meets': {
    files: { 'package-lock.json': lockV3, 'package.json': manifest.replace('^1.0.0', '^5.0.0') },
    packages: [...packages, 'web@? direct'],
    gaps: [/no exact version is known for web/],
  },
  'accepts a version that a resolution forces': {
    files: {
      'yarn.lock': berry.replace('"web@npm:^1.0.0":', '"web@npm:1.0.0":'),
      'package.json': json({
        ...JSON.parse(manifest),
        dependencies: { web: '^5' },
        resolutions: { '**/web': '1.0.0' },
      }),
    },
    packages,
  },
  'treats a patched package as its original': {
    files: { 'yarn.lock': berry + berryPatch, 'package.json': manifest },
    packages,
  },
  'reads every document of a pnpm lockfile': {
    files: { 'pnpm-lock.yaml': pnpmTools + pnpm9, 'package.json': manifest },
    packages: [...packages, 'pnpm@11.0.0 direct dev'],
  },
  'takes what members need as direct, and declares no member': {
    files: {
      ...workspace,
      'package-lock.json': json({
        lockfileVersion: 3,
        packages: {
          '': {},
          'libs/a': { version: '0.1.0', dependencies: { b: '*', zip: '1.0.0' } },
          'libs/b': { version: '0.1.0', devDependencies: { zip: '2.0.0' } },
          'libs/b/node_modules/zip': { version: '2.0.0', dev: true },
          'node_modules/b': { link: true, resolved: 'libs/b' },
          'node_modules/zip': { version: '1.0.0' },
        },
      }),
    },
    packages: ['zip@1.0.0 direct', 'zip@2.0.0 direct dev'],
  },
  'reads an unlocked workspace as one project, without the folders that it excludes': {
    files: { ...workspace, 'libs/b-old/package.json': json({ dependencies: { old: '0.1.0' } }) },
    packages: ['zip@1.0.0 direct', 'zip@2.0.0 direct dev', 'old@0.1.0 direct'],
    gaps: [/^libs\/b-old\/package.json: there is no lockfile/, /^package.json: there is no lockfile/],
  },
  'gives the pins of a manifest with no lockfile, and gaps for the rest': {
    files: {
      'package.json': json({ dependencies: { safe: 'npm:@x/zip@1.2.3', web: '^1', near: 'file:../near' } }),
    },
    packages: ['@x/zip@1.2.3 direct', 'web@? direct'],
    gaps: [/no lockfile/, /no exact version is known for web/],
    lines: { web: 'package.json:4' },
  },
  'gives no gap for a manifest with no dependencies': { files: { 'package.json': '{"type": "module"}' } },
  'advises converting a binary Bun lockfile': {
    files: { 'bun.lockb': '\0\0\0' },
    gaps: [/^bun.lockb: .*--save-text-lockfile/],
  },
  'never repeats a URL that stands for a version or a name': {
    files: {
      'package-lock.json': json({
        lockfileVersion: 3,
        packages: {
          'node_modules/fork': { version: 'git+https://s3cret@git.example/fork' },
          'node_modules/odd': { name: 'https://s3cret@git.example', version: '1.0.0' },
        },
      }),
      'a/pnpm-lock.yaml': "lockfileVersion: '9.0'\npackages: {'x@https://s3cret@git.example': 1}",
    },
    packages: ['fork@? direct'],
    gaps: [/no valid name/, /no exact version is known for fork/, /packages does not have the expected form/],
  },
  'takes __proto__ for an ordinary name': {
    files: {
      'package-lock.json': '{"lockfileVersion": 1, "dependencies": {"__proto__": {"version": "1.0.0"}}}',
    },
    packages: ['__proto__@1.0.0 direct'],
  },
  'refuses unknown versions': {
    files: {
      'bun.lock': '{"lockfileVersion": 40}',
      'package-lock.json': '{"lockfileVersion": 40}',
      'pnpm-lock.yaml': 'lockfileVersion: 40',
      'yarn.lock': '__metadata: {version: 40}',
    },
    gaps: [/is not 0, 1 or 2/, /is not 1, 2 or 3/, /is not 5, 6 or 9/, /newer than/],
  },
  'refuses YAML that expands or nests without bound': {
    files: {
      'a/pnpm-lock.yaml': aliasBomb.join('\n'),
      'b/pnpm-lock.yaml': '&a [*a]',
      'c/pnpm-lock.yaml': '['.repeat(9000),
    },
    gaps: [/aliases expand/, /aliases expand/, /YAML is invalid/],
  },
};

describe.each(formats)('%s', (_format, path, text, line) => {
  checkCases(npmReaders, formatCases(path, text, line));
});

describe('JavaScript projects', () => {
  const projects = formats.map(([format, path, text]) => [
    format,
    { [path]: text, 'package.json': manifest },
  ]);
  checkCases(npmReaders, cases);
  checkRobustness(npmReaders, Object.fromEntries(projects));
  checkDamage(npmReaders, [...Object.values(cases), ...projects.map(([, files]) => ({ files }))]);
});
