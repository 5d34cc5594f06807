import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FILE_CASES, IMAGE_CASES, msbuild } from './cases.js';
import { outcome, scan } from './scan.js';

const RUNS = { seed: 20_250_901, numRuns: 1500 };

test.each(FILE_CASES)('%s with %j gives %j', async (path, text, expected) => {
  expect(await outcome({ [path]: text })).toBe(expected);
});

test.each(IMAGE_CASES)('the image %s gives %j', async (image, expected) => {
  expect(await outcome({ Dockerfile: `FROM ${image} AS base\n` })).toBe(expected);
});

test('the go line counts in a program but not in a library', async () => {
  const module = { 'shop/go.mod': 'module shop\ngo 1.16\n', 'shop/cart.go': '' };
  expect(await outcome(module)).toBe('');
  expect(await outcome({ ...module, 'shop/cmd/serve/serve.go': '' })).toBe('go 1.16');
});

test.each([
  {
    'pom.xml': '<project><artifactId>all</artifactId><properties><jdk>13</jdk></properties></project>',
    'api/pom.xml': `<project><parent><artifactId>all</artifactId></parent>
      <properties><java.version>\${jdk}</java.version></properties></project>`,
  },
  {
    'gradle/libs.versions.toml': '[versions]\njava-toolchain = "16"',
    'api/build.gradle.kts': 'kotlin { jvmToolchain(libs.versions.java.toolchain.get().toInt()) }',
  },
  {
    'Directory.Build.props': msbuild('<Runtime>net5.0</Runtime>'),
    'api/Api.csproj': msbuild('<TargetFramework>$(runtime)</TargetFramework>'),
  },
])('a variable is looked up in another file, which the finding then depends on (%#)', async (files) => {
  const { observations } = await scan(files);
  expect(observations.map(({ paths }) => paths)).toEqual([Object.keys(files).reverse()]);
});

test.each([
  ['package.json', '{\n  "name": "shop",\n  "engines": {\n    "node": "12"\n  }\n}', 4],
  ['pyproject.toml', '[tool.a]\npython = "x"\n[tool.poetry.dependencies]\npython = "~3.6"', 4],
  ['build.gradle', '/* one\n two */\nsourceCompatibility = 1.7', 3],
  ['Dockerfile', 'FROM node:22\n\nFROM node:14\nFROM node:10', 3],
])('the finding in %s points at its line', async (path, text, line) => {
  const { observations } = await scan({ [path]: text });
  expect(observations.map(({ location }) => location)).toEqual([{ path, line }]);
});

test('a byte-order mark, CRLF, UTF-16 and the case of the name change nothing', async () => {
  for (const [path, text, expected] of FILE_CASES) {
    const windows = `\ufeff${text.replaceAll('\n', '\r\n')}`;
    const shouted = path.replace(/[^/]+$/, (name) => name.toUpperCase());
    expect(await outcome({ [path]: windows }), path).toBe(expected);
    expect(await outcome({ [shouted]: Buffer.from(windows, 'utf16le') }), path).toBe(expected);
  }
});

test('a damaged file gives findings or gaps, never a crash', async () => {
  const damage = fc.oneof(fc.string(), fc.constantFrom('${', '$(', '\\\n', '"', '<<', '\n', '9'.repeat(40)));
  const property = fc.asyncProperty(
    fc.constantFrom(...FILE_CASES),
    fc.nat(60),
    fc.nat(10),
    damage,
    async ([path, text], at, cut, inserted) => {
      const { observations } = await scan({ [path]: text.slice(0, at) + inserted + text.slice(at + cut) });
      for (const { title } of observations) expect(title).not.toMatch(/undefined|NaN|null/);
    },
  );
  await fc.assert(property, RUNS);
});

test('variables that double at each step are given up on', async () => {
  const steps = Array.from({ length: 60 }, (_, at) => at);
  const args = steps.map((at) => `ARG V${at + 1}=$V${at}$V${at}`).join('\n');
  const properties = steps.map((at) => `<V${at + 1}>$(V${at})$(V${at})</V${at + 1}>`).join('');
  const files = {
    Dockerfile: `ARG V0=1\n${args}\nFROM node:$V60`,
    'Shop.csproj': msbuild(`<V0>1</V0>${properties}<TargetFramework>$(V60)</TargetFramework>`),
  };
  expect(await outcome(files)).toBe('gap, gap');
});

test('a Dockerfile with enough flags to stall the parser is a gap', async () => {
  expect(await outcome({ Dockerfile: `FROM node:12\nRUN ${'--a '.repeat(100_000)}` })).toBe('gap');
});
