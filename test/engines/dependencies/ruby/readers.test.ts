import { describe } from 'vitest';
import { rubyReaders } from '../../../../engines/dependencies/ruby/readers.js';
import { checkCases, checkDamage, checkRobustness } from '../../../support/reader-checks.js';

const lock = `GIT
  remote: https://s3cret@git.example/check.git
  specs:
    check (2.0)
      diff (~> 4)

PATH
  remote: engines/shop
  specs:
    shop (0.1.0)
      money

GEM
  remote: https://registry.example/
  specs:
    diff (4.0)
    money (5.0)
    web (1.0)
      bundler (>= 1)
      zip (>= 1, < 4)
    zip (3.0-arm64-darwin)
    zip (3.0-x86_64-linux)

DEPENDENCIES
  check!
  shop!
  web (~> 1.0)
  windows-only

BUNDLED WITH
   2.5.0
`;
const gemfile = `source "https://registry.example"
gem "web", "~> 1.0" # gem "commented"
gem "shop", path: "engines/shop"
gem "windows-only",
  platforms: %i[mingw mswin]
group :development, :test do
  if ENV["DEBUG"]
    gem "debugger"
  end
  gem "check", git: "https://s3cret@git.example/check.git"
end
`;
const project = { 'Gemfile.lock': lock, Gemfile: gemfile };
const shipped = ['web@1.0 direct', 'zip@3.0 via web@1.0', 'money@5.0 direct'];
const packages = [...shipped, 'check@2.0 direct dev', 'diff@4.0 via check@2.0 dev'];
const withoutGroups = [...shipped, 'check@2.0 direct', 'diff@4.0 via check@2.0'];

const cases = {
  'reads each source, joins platforms and takes use from groups': {
    files: project,
    packages,
    lines: { web: 'Gemfile.lock:18' },
  },
  'reads gems.locked with gems.rb': { files: { 'gems.locked': lock, 'gems.rb': gemfile }, packages },
  'takes every gem as shipped when there is no Gemfile': {
    files: { 'Gemfile.lock': lock },
    packages: withoutGroups,
  },
  'takes use from a gemspec': {
    files: { 'Gemfile.lock': lock, Gemfile: 'gemspec', 'a.gemspec': 's.add_development_dependency("check")' },
    packages,
  },
  'reports a gem that the lockfile lacks': {
    files: { ...project, Gemfile: `${gemfile}gem 'new'` },
    packages: [...packages, 'new@? direct'],
    gaps: [/^Gemfile: no exact version is known for new/],
  },
  'keeps the packages when the Gemfile is in conflict': {
    files: { ...project, Gemfile: '<<<<<<< ours\n' },
    packages: withoutGroups,
    gaps: [/^Gemfile: there is a merge conflict/],
  },
  'leaves an engine to the lockfile above it': {
    files: { ...project, 'engines/shop/Gemfile': 'gem "money"' },
    packages,
  },
  'refuses an empty lockfile': { files: { 'Gemfile.lock': '\n' }, gaps: [/empty; regenerate/] },
  'keeps the gems of a lockfile that ends among its dependencies, with a gap': {
    files: { 'Gemfile.lock': 'GEM\n  specs:\n    web (1.0)\n    zip (2.0)\n\nDEPENDENCIES\n  web\n' },
    packages: ['web@1.0 direct', 'zip@2.0 via ?'],
    gaps: [/cut short/],
  },
  'gives the pins of a Gemfile with no lockfile, through files that evaluate each other': {
    files: {
      Gemfile: 'gem "web", "= 1.0"; gem "zip", ">= 1"\neval_gemfile "more.rb"',
      'more.rb': 'eval_gemfile "Gemfile"\ngem("check", "2.0", :group => [:test])',
    },
    packages: ['web@1.0 direct', 'zip@? direct', 'check@2.0 direct dev'],
    gaps: [/no lockfile/, /known for zip/],
    lines: { check: 'more.rb:2' },
  },
  'reports gems that only running the Gemfile would name': {
    files: { Gemfile: 'NAMES.each { |name| gem name }' },
    gaps: [/named by code/],
  },
  'gives no gap for a Gemfile with no gems': { files: { Gemfile: 'source "https://registry.example"' } },
};

describe('Ruby projects', () => {
  checkCases(rubyReaders, cases);
  checkRobustness(rubyReaders, { Bundler: project });
  checkDamage(rubyReaders, cases);
});
