import { describe } from 'vitest';
import { pythonReaders } from '../../../../engines/dependencies/python/readers.js';
import { checkCases, checkDamage, checkRobustness, json } from '../../../support/reader-checks.js';

const pyproject = `[project]
name = "app"
dependencies = [
  "Web[fast]>=1",
]
[dependency-groups]
test = ["check", { include-group = "other" }]
`;
const packages = ['web@1.0 direct', 'check@2.0 direct dev', 'zip@3.0 via web@1.0'];
const uv = `version = 1
[[package]]
name = "app"
source = { editable = "." }
dependencies = [{ name = "web" }]
[package.dev-dependencies]
test = [{ name = "check" }]
[[package]]
name = "check"
version = "2.0"
source = { registry = "https://registry.example" }
wheels = []
[[package]]
name = "web"
version = "1.0"
source = { registry = "https://registry.example" }
dependencies = [{ name = "zip" }]
wheels = []
[[package]]
name = "zip"
version = "3.0"
source = { registry = "https://registry.example" }
wheels = []
`;
const poetry = `[[package]]
name = "check"
version = "2.0"
[[package]]
name = "web"
version = "1.0"
[package.dependencies]
Zip = "*"
[[package]]
name = "zip"
version = "3.0"
[metadata]
lock-version = "2.0"
`;
const compiled = `check==2.0 \\
    --hash=sha256:00
    # via -r requirements.in
web==1.0
    # via
    #   -c limits.txt
    #   app (pyproject.toml)
zip==3.0  # via web
`;
const projects = {
  uv: { 'uv.lock': uv, 'pyproject.toml': pyproject },
  Poetry: { 'poetry.lock': poetry, 'pyproject.toml': pyproject },
  Pipenv: {
    'Pipfile.lock': json({
      _meta: { 'pipfile-spec': 6 },
      default: { web: { version: '==1.0' }, zip: { version: '==3.0' }, app: { path: '.', editable: true } },
      develop: { check: { version: '==2.0' }, zip: { version: '==3.0' } },
    }),
    Pipfile: '[packages]\nweb = "*"\nwin = { sys_platform = "== \'win32\'" }\n[dev-packages]\ncheck = "*"\n',
  },
};
const unlocked = [/no lockfile/];

const cases = {
  'reads uv.lock': { files: projects.uv, packages, lines: { web: 'uv.lock:13' } },
  'reads poetry.lock, deriving use from the graph': {
    files: projects.Poetry,
    packages,
    lines: { web: 'poetry.lock:4' },
  },
  'takes use from the groups and categories of poetry.lock': {
    files: {
      'poetry.lock': poetry
        .replace('"2.0"', '"2.0"\ngroups = ["lint"]')
        .replace('"1.0"', '"1.0"\ncategory = "main"'),
    },
    packages,
  },
  'reads Pipfile.lock, which records no chains': {
    files: projects.Pipenv,
    packages: ['web@1.0 direct', 'check@2.0 direct dev', 'zip@3.0 via ?'],
    lines: { web: 'Pipfile.lock:6' },
  },
  'reports a dependency that the lockfile lacks': {
    files: { ...projects.uv, 'pyproject.toml': pyproject.replace('>=1",', '>=1",\n"new==1",') },
    packages: [...packages, 'new@? direct'],
    gaps: [/^pyproject.toml: no exact version is known for new/],
    lines: { new: 'pyproject.toml:5' },
  },
  'keeps the packages when the manifest is broken': {
    files: { ...projects.uv, 'pyproject.toml': '[project' },
    packages,
    gaps: [/^pyproject.toml: the TOML is invalid/],
  },
  'leaves a workspace member to the lockfile above it': {
    files: { 'uv.lock': uv.replace('"."', '"libs/app"'), 'libs/app/pyproject.toml': pyproject },
    packages,
  },
  'refuses lockfiles that are empty or of an unknown version': {
    files: {
      'Pipfile.lock': '{"_meta": {"pipfile-spec": 40}}',
      'a/poetry.lock': '',
      'poetry.lock': '[metadata]\nlock-version = "40.0"',
      'uv.lock': 'version = 40',
    },
    gaps: [/newer than 6/, /empty or cut short/, /not 1 or 2/, /version is not 1/],
  },
  'takes chains from via comments, and counts a compiled file as the lockfile of its sources': {
    files: {
      'requirements.txt': compiled,
      'requirements.in': 'check\nsetuptools\n',
      'pyproject.toml': pyproject,
    },
    packages: ['check@2.0 direct', 'web@1.0 direct', 'zip@3.0 via web@1.0'],
    lines: { web: 'requirements.txt:4' },
  },
  'reports what a compiled file lacks from its input': {
    files: { 'requirements.txt': 'web==1.0\nzip==3.0', 'requirements.in': 'web\nnew\n' },
    packages: ['web@1.0 direct', 'zip@3.0 via ?', 'new@? direct'],
    gaps: [/^requirements.in: no exact version is known for new/],
  },
  'follows includes through a cycle, and pins by constraints': {
    files: {
      'requirements/test.txt': '-r ../deps/a.txt\n--constraint=../limits.txt\n',
      'deps/a.txt': '-r ../requirements/test.txt\nweb>=1\n',
      'limits.txt': 'unused==9\nweb==1.0\n',
    },
    packages: ['web@1.0 direct dev'],
    lines: { web: 'limits.txt:2' },
  },
  'understands the forms of a requirement': {
    files: {
      'requirements.txt': [
        '--index-url https://user:s3cret@registry.example/simple',
        '-e .',
        './libs/own[extra]',
        'a[x, y] == 1.0 ; python_version < "3.9"  # why',
        'b===2.0',
        'c==1.*',
        'd @ https://s3cret@files.example/d-4.0-py3-none-any.whl',
        '-e git+https://s3cret@git.example/e.git@v1#egg=e',
        'wheels/f_g-6.0.tar.gz',
      ].join('\n'),
    },
    packages: ['a@1.0 direct', 'b@2.0 direct', 'c@? direct', 'd@4.0 direct', 'e@? direct', 'f_g@6.0 direct'],
    gaps: [/not every requirement is pinned/, /no exact version is known for c, e/],
  },
  'names the lines and includes that it cannot read': {
    files: {
      'requirements.txt':
        'a==1\nb==\ngit+https://s3cret@git.example/x\n-r https://s3cret@files.example/r.txt',
    },
    packages: ['a@1 direct'],
    gaps: [/line 2, 3/, /line 4 includes a file/],
  },
  'keeps the pins of a requirements file that ends in a continuation, with a gap': {
    files: { 'requirements.txt': 'a==1 \\\n' },
    packages: ['a@1 direct'],
    gaps: [/ends inside the requirement at line 1/],
  },
  'reads an input file with no compiled twin as a manifest': {
    files: { 'dev-requirements.in': 'check==2.0' },
    packages: ['check@2.0 direct dev'],
    gaps: unlocked,
  },
  'reads Poetry tables with no lockfile': {
    files: {
      'pyproject.toml': `[tool.poetry.dependencies]
python = "^3.11"
web = "1.0"
own = { path = "../own" }
[tool.poetry.group.lint.dependencies]
check = [{ version = "^2" }]`,
    },
    packages: ['web@1.0 direct', 'check@? direct dev'],
    gaps: [...unlocked, /known for check/],
    lines: { check: 'pyproject.toml:6' },
  },
  'reads a Pipfile with no lockfile': {
    files: { Pipfile: '[packages]\nweb = "==1.0"' },
    packages: ['web@1.0 direct'],
    gaps: unlocked,
  },
  'reads setup.cfg': {
    files: {
      'setup.cfg':
        '[options]\ninstall_requires =\n  web==1.0\nzip_safe = no\n[options.extras_require]\ntest = check==2.0',
    },
    packages: ['web@1.0 direct', 'check@2.0 direct dev'],
    gaps: unlocked,
  },
  'reads a literal install_requires, also through a variable': {
    files: {
      'setup.py': '# install_requires=["no"]\nNEEDS = [\n  "web" "==1.0",\n]\nsetup(install_requires=NEEDS)',
    },
    packages: ['web@1.0 direct'],
    gaps: unlocked,
    lines: { web: 'setup.py:3' },
  },
  'reports an install_requires that is computed': {
    files: { 'setup.py': 'setup(install_requires=find())' },
    gaps: [/computed by code/],
  },
  'leaves a setup.py to the requirements file that it reads': {
    files: {
      'setup.py': 'setup(install_requires=lines("requirements.txt"))',
      'requirements.txt': 'web==1.0',
    },
    packages: ['web@1.0 direct'],
  },
  'gives no gap for files with no dependencies': {
    files: {
      'pyproject.toml': '[tool.black]',
      'setup.cfg': '[flake8]\nx = 1',
      'setup.py': 'setup()',
      'requirements.txt': '',
    },
  },
};

describe('Python projects', () => {
  checkCases(pythonReaders, cases);
  checkRobustness(pythonReaders, projects);
  checkDamage(pythonReaders, cases);
});
