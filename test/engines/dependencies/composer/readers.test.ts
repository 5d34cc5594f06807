import { describe } from 'vitest';
import { composerReaders } from '../../../../engines/dependencies/composer/readers.js';
import { checkCases, checkDamage, checkRobustness, json } from '../../../support/reader-checks.js';

const lock = json({
  packages: [
    {
      name: 'acme/web',
      version: 'v1.0.0',
      require: { php: '>=8', 'acme/zip-api': '*' },
      replace: { 'acme/http': '*' },
    },
    { name: 'acme/zip', version: '3.0.0', provide: { 'acme/zip-api': '1' }, require: [] },
    {
      name: 'own/shop',
      version: 'dev-main',
      dist: { type: 'path', url: './libs/shop' },
      require: { 'acme/money': '*' },
    },
    { name: 'acme/money', version: '5.0.0' },
  ],
  'packages-dev': [{ name: 'acme/check', version: '2.0.0' }],
});
const manifest = json({
  require: { php: '^8', 'ext-json': '*', 'Acme/Http': '*', 'own/shop': '*' },
  'require-dev': { 'acme/check': '^2' },
});
const project = { 'composer.lock': lock, 'composer.json': manifest };
const packages = [
  'acme/web@v1.0.0 direct',
  'acme/zip@3.0.0 via acme/web@v1.0.0',
  'acme/money@5.0.0 direct',
  'acme/check@2.0.0 direct dev',
];
const needsMoney = json({ require: { 'acme/money': '^5' } });

const cases = {
  'follows replaced and provided names, and declares no local package': {
    files: project,
    packages,
    lines: { 'acme/web': 'composer.lock:3', 'acme/zip': 'composer.lock:14' },
  },
  'reports a dependency that the lockfile lacks': {
    files: { ...project, 'composer.json': manifest.replace('ext-json', 'acme/new') },
    packages: [...packages, 'acme/new@? direct'],
    gaps: [/^composer.json: no exact version is known for acme\/new/],
  },
  'keeps the packages when the manifest is broken': {
    files: { ...project, 'composer.json': '{' },
    packages,
    gaps: [/^composer.json: the JSON/],
  },
  'passes over path repositories and installed copies': {
    files: { ...project, 'libs/shop/composer.json': needsMoney, 'vendor/acme/web/composer.json': needsMoney },
    packages,
  },
  'refuses a lockfile with no package list': {
    files: { 'composer.lock': '{}' },
    gaps: [/packages does not have the expected form/],
  },
  'gives the pins of a manifest with no lockfile, and gaps for the rest': {
    files: { 'composer.json': json({ require: { 'acme/web': '1.0.0', 'acme/zip': '3.0.*' } }) },
    packages: ['acme/web@1.0.0 direct', 'acme/zip@? direct'],
    gaps: [/no lockfile/, /known for acme\/zip/],
  },
  'gives no gap for a manifest that needs only PHP': {
    files: { 'composer.json': json({ require: { php: '^8' } }) },
  },
};

describe('PHP projects', () => {
  checkCases(composerReaders, cases);
  checkRobustness(composerReaders, { Composer: project });
  checkDamage(composerReaders, cases);
});
