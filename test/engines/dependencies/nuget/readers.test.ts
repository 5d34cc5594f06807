import { expect, test } from 'vitest';
import { nugetReaders } from '../../../../engines/dependencies/nuget/readers.js';
import { readPackages } from '../../../support/tree.js';
import { testCases, testRefusals, testSturdiness } from '../../../support/reader-cases.js';

const project = (...parts: string[]): string => `<Project>\n${parts.join('\n')}\n</Project>`;
const items = (body: string, condition = ''): string =>
  `<ItemGroup${condition && ` Condition="${condition}"`}>${body}</ItemGroup>`;
const properties = (body: string): string => `<PropertyGroup>${body}</PropertyGroup>`;
const reference = (name: string, more = ''): string => `<PackageReference Include="${name}" ${more}/>`;
const app = (...parts: string[]): Record<string, string> => ({ 'src/App.csproj': project(...parts) });

const targets = {
  'net8.0': {
    Lint: { type: 'Direct', resolved: '1.0.0', dependencies: { rules: '1.0.0' } },
    Rules: { type: 'Transitive', resolved: '1.5.0' },
    Wire: { type: 'CentralTransitive', resolved: '2.0.0' },
    core: { type: 'Project', dependencies: { Wire: '[2.0.0, )' } },
  },
  'net8.0/linux-x64': { Rules: { type: 'Transitive', resolved: '1.5.0' } },
};
const lint = reference('Lint', 'Version="1.0.0" PrivateAssets="All"');
const lockedApp = {
  'src/packages.lock.json': JSON.stringify({ version: 2, dependencies: targets }, null, 2),
  ...app(items(lint)),
};
const locked = ['Lint@1.0.0 dev', 'Rules@1.5.0 transitive dev', 'Wire@2.0.0'];
const central = {
  'Directory.Packages.props': project(
    items(
      '<PackageVersion Include="a" Version="$(Base)"/><PackageVersion Include="B" Version="2.0"/><PackageVersion Include="Unused" Version="1.0"/><GlobalPackageReference Include="Lint" Version="3.0"/>',
    ),
  ),
  'Directory.Build.props': project(properties('<Base>1.0</Base>')),
};
const open = ['no_lockfile'];

testCases(nugetReaders, [
  [
    'lists central versions that no project is there to use',
    {
      'Directory.Packages.props':
        '<Project><PropertyGroup><V>1.2.0</V></PropertyGroup><ItemGroup><PackageVersion Include="Web" Version="$(V)"/></ItemGroup></Project>',
    },
    ['Web@1.2.0'],
    ['no_lockfile'],
  ],
  ['reads a lockfile, with what its projects ask for as direct', lockedApp, locked],
  [
    'reports a reference that the lock lacks',
    { ...lockedApp, ...app(items(lint + reference('New', 'Version="1.0"'))) },
    [...locked, 'New@?'],
    ['unpinned_dependencies'],
  ],
  [
    'expects no conditional reference in the lock',
    { ...lockedApp, ...app(items(lint), items(reference('New', 'Version="1.0"'), "'$(OS)' == 'Unix'")) },
    locked,
  ],
  [
    'keeps the locked packages when the project is broken',
    { ...lockedApp, 'src/App.csproj': '<Project' },
    ['Lint@1.0.0', 'Rules@1.5.0 transitive', 'Wire@2.0.0'],
    ['partly_read_file'],
  ],
  [
    'reads attributes and child elements',
    {
      'A.fsproj': project(
        items(
          `${reference('A', 'version="[1.0]"')}<PackageReference Include="B"><Version>2.0</Version></PackageReference>`,
        ),
      ),
    },
    ['A@1.0', 'B@2.0'],
    open,
  ],
  [
    'takes central versions, overrides and global references',
    { ...central, ...app(items(reference('A') + reference('B', 'VersionOverride="2.5"'))) },
    ['A@1.0', 'B@2.5', 'Lint@3.0 dev'],
    open,
  ],
  [
    'follows imports up the tree',
    {
      'Directory.Build.props': project('<Import Project="$(MSBuildThisFileDirectory)eng\\Pins.props"/>'),
      'eng/Pins.props': project(properties('<V>4.0</V>')),
      'src/Directory.Build.props': project(
        `<Import Project="$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '$(MSBuildThisFileDirectory)../'))"/>`,
      ),
      ...app(items(reference('A', 'Version="$(v)"'))),
    },
    ['A@4.0'],
    open,
  ],
  [
    'evaluates each target framework',
    app(
      properties(
        `<TargetFrameworks>net6.0;net8.0</TargetFrameworks><V>8.0</V><V Condition="'$(TargetFramework)' == 'net6.0'">6.0</V>`,
      ),
      items(reference('A', 'Version="$(V)"')),
    ),
    ['A@6.0', 'A@8.0'],
    open,
  ],
  [
    'applies updates and removals',
    {
      'Directory.Build.props': project(items(reference('A;B', 'Version="1.0"'))),
      ...app(items('<PackageReference Update="A" Version="1.1"/><PackageReference Remove="B"/>')),
    },
    ['A@1.1'],
    open,
  ],
  [
    'takes all of a test project for development',
    app(items(reference('Microsoft.NET.Test.Sdk;A', 'Version="1.0"'))),
    ['A@1.0 dev', 'Microsoft.NET.Test.Sdk@1.0 dev'],
    open,
  ],
  [
    'knows no version that floats or is set elsewhere',
    app(items(reference('A', 'Version="1.*"') + reference('B', 'Version="$(V)"'))),
    ['A@?', 'B@?'],
    ['no_lockfile', 'unpinned_dependencies'],
  ],
  [
    'reports a name that it cannot expand',
    app(items(reference('A.$(Rid)', 'Version="1.0"'))),
    [],
    ['partly_read_file'],
  ],
  ['gives no gap for a project that only imports itself', app('<Import Project="App.csproj"/>'), []],
  [
    'reads packages.config as complete',
    {
      'packages.config':
        '<packages><package id="A" version="1.0"/><package id="B" version="2.0" developmentDependency="true"/></packages>',
    },
    ['A@1.0', 'B@2.0 dev'],
  ],
]);

testRefusals(nugetReaders, 'packages.lock.json', [
  ['is empty', '', /empty/],
  ['is cut short', '{"version": 1, "dependencies": {', /ends early/],
  ['is of a later version', '{"version": 9}', /version 9 is not known/],
  [
    'has an unknown type of entry',
    '{"dependencies": {"net8.0": {"A": {"type": "Other"}}}}',
    /A.type does not/,
  ],
]);

test('gives each locked package its line and chain', async () => {
  const { packages } = await readPackages(nugetReaders, lockedApp);
  expect(packages.map(({ line }) => line)).toEqual([5, 12, 16]);
  expect(packages[1]?.chain).toEqual(['Lint@1.0.0', 'Rules@1.5.0']);
});

testSturdiness(nugetReaders, { ...lockedApp, ...central, 'B.vbproj': project(items(reference('A'))) });
