import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { matchPackages } from '../../../engines/dependencies/advisories/match.js';
import { advisoryFrom, osvRecord } from '../../../engines/dependencies/advisories/osv.js';
import { CODE_USE_ANALYZERS } from '../../../engines/sast/reachability/index.js';
import { analyzeFiles } from '../../support/tree.js';

function advisory(ecosystem, name, specific, id = 'TEST-1', aliases = []) {
  const ranges = [{ type: 'SEMVER', events: [{ introduced: '0' }] }];
  const affected = [{ package: { ecosystem, name }, ranges, ecosystem_specific: specific }];
  return advisoryFrom(osvRecord.parse({ id, aliases, affected }), ecosystem);
}

function held(ecosystem, name, path, direct = true) {
  return {
    ecosystem,
    name,
    version: '1.0.0',
    purl: name,
    path,
    line: 1,
    direct,
    dev: false,
    chain: [],
    requires: [],
  };
}

/** Facts pass through JSON, as they do before a re-match. */
async function judged(files, packages, advisories) {
  const { facts, gaps } = await analyzeFiles(CODE_USE_ANALYZERS, files);
  expect(gaps).toEqual([]);
  const intelligence = { advisories: () => advisories, isKnownExploited: () => false, epss: () => undefined };
  return matchPackages(packages, intelligence, JSON.parse(JSON.stringify(facts)));
}

function verdict({ evidence, reachable }) {
  expect(reachable).toBe(evidence.called);
  return [evidence.imported, evidence.called];
}

describe('a Go advisory', () => {
  const MODULE = 'example.com/go-kit/v2';
  const flaw = advisory('Go', MODULE, {
    imports: [{ path: `${MODULE}/wire`, symbols: ['Parse', 'Reader.Next', 'scan'] }],
  });
  const source = (imports, body) =>
    `package a\n\nimport (\n\t"fmt"\n\t${imports}\n)\n\nfunc f() { fmt.Println(); ${body} }\n`;
  const judge = (files, packages = [held('Go', MODULE, 'go.mod')], advisories = [flaw]) =>
    judged(files, packages, advisories);

  it.each([
    ['a call', `"${MODULE}/wire"`, 'wire.Parse(x)', [true, true]],
    ['a call under another name', `w "${MODULE}/wire"`, 'w.Parse(x)', [true, true]],
    ['a method call', `"${MODULE}/wire"`, 'wire.Open(x).\n\t\tNext()', [true, true]],
    ['another function', `"${MODULE}/wire"`, 'wire.Format(x); other.Parse(x)', [true, false]],
    [
      'a comment or a string',
      `"${MODULE}/wire"`,
      "wire.Format(`wire.Parse(x)`, '\"') /* wire.Parse(x) */",
      [true, false],
    ],
    ['a value that others may call', `"${MODULE}/wire"`, 'drain(wire.NewReader(x))', [true, undefined]],
    ['a dot import', `. "${MODULE}/wire"`, 'Parse(x)', [true, undefined]],
    ['another package of the module', `"${MODULE}"`, 'kit.Parse(x)', [false, undefined]],
    ['an import in a comment', `// "${MODULE}/wire"`, '', [false, false]],
  ])('is judged from %s', async (_, imports, body, expected) => {
    expect((await judge({ 'a.go': source(imports, body) })).map(verdict)).toEqual([expected]);
  });

  it('names the files and symbols, from any record of its alias group', async () => {
    const bare = advisory('Go', MODULE, undefined, 'GHSA-1', ['TEST-1']);
    const [found] = await judge({ 'b/a.go': source(`"${MODULE}/wire"`, 'wire.Parse(x)') }, undefined, [
      bare,
      flaw,
    ]);
    expect(found.evidence).toMatchObject({ used_in: ['b/a.go'], called_symbols: [`${MODULE}/wire.Parse`] });
  });

  it('says only whether the module is imported when it names no code', async () => {
    const found = await judge({ 'a.go': source(`"${MODULE}"`, 'kit.Run()') }, undefined, [
      advisory('Go', MODULE, { imports: 3 }),
    ]);
    expect(found.map(verdict)).toEqual([[true, undefined]]);
  });

  it('counts only the shipped code of its own module', async () => {
    const calling = source(`"${MODULE}/wire"`, 'wire.Parse(x)');
    const files = {
      'a.go': source('', ''),
      'a_test.go': calling,
      'vendor/x/a.go': calling,
      'tool/a.go': calling,
    };
    const found = await judge(files, [held('Go', MODULE, 'go.mod'), held('Go', MODULE, 'tool/go.mod')]);
    expect(found.map(verdict)).toEqual([
      [false, false],
      [true, true],
    ]);
  });

  it('needs to see the type of a method of the standard library', async () => {
    const flaws = [advisory('Go', 'stdlib', { imports: [{ path: 'os', symbols: ['Root.Open'] }] })];
    const judgeCall = async (body) =>
      (await judge({ 'a.go': source('"os"', body) }, [held('Go', 'stdlib', 'go.mod')], flaws)).map(verdict);
    expect(await judgeCall('os.OpenRoot(x).Open(y)')).toEqual([[true, true]]);
    expect(await judgeCall('os.Exit(1); door.Open(y)')).toEqual([[true, undefined]]);
  });

  it('never calls a transitive module unreachable', async () => {
    const found = await judge({ 'a.go': source('', '') }, [held('Go', MODULE, 'go.mod', false)]);
    expect(found.map(verdict)).toEqual([[false, undefined]]);
  });

  it('says nothing without source, or when a file cannot be read', async () => {
    expect((await judge({})).map(verdict)).toEqual([[undefined, undefined]]);
    expect((await judge({ 'a.go': source('', ''), 'b.go': 'abcd\0\0\0' })).map(verdict)).toEqual([
      [undefined, undefined],
    ]);
  });

  it('is the same for UTF-16 with CRLF', async () => {
    const text = `\ufeff${source(`"${MODULE}/wire"`, 'wire.Parse(x)')}`.replaceAll('\n', '\r\n');
    expect((await judge({ 'a.go': Buffer.from(text, 'utf16le') })).map(verdict)).toEqual([[true, true]]);
  });
});

describe('a Rust advisory', () => {
  const functions = ['wire_kit::text::parse', 'wire_kit::Reader::next_item'];
  const flaw = advisory('crates.io', 'wire-kit', { affects: { functions } });
  const judge = (files) => judged(files, [held('crates.io', 'wire-kit', 'Cargo.lock')], [flaw]);

  it.each([
    ['a path', 'fn f() { wire_kit::text::parse(x); }', [true, true]],
    ['a use tree', 'use wire_kit::{text::{self as t}, Other}; fn f() { t::parse(x); }', [true, true]],
    ['a method', "use wire_kit::Reader; fn f<'a>(r: &'a Reader) { r.next_item::<u8>(); }", [true, true]],
    ['another function', 'use wire_kit::text; fn f() { text::format(x); other::parse(x); }', [true, false]],
    ['a glob', 'use wire_kit::text::*; fn f() { parse(x); }', [true, undefined]],
    [
      'comments and strings',
      'fn f() { g(\'"\', r#"" wire_kit::text::parse"#); /* /* */ wire_kit::a */ }',
      [false, false],
    ],
  ])('is judged from %s', async (_, code, expected) => {
    expect((await judge({ 'src/lib.rs': code })).map(verdict)).toEqual([expected]);
  });

  it('follows a dependency that Cargo.toml renames', async () => {
    const manifest = '[dependencies]\nwk = { package = "wire-kit", version = "1" }\n';
    const found = await judge({ 'Cargo.toml': manifest, 'src/lib.rs': 'fn f() { wk::text::parse(x); }' });
    expect(found.map(verdict)).toEqual([[true, true]]);
  });
});

it('reads any text as Go or Rust without failing', async () => {
  const tokens =
    'import use as func __proto__ constructor A . :: { } ( , ; * " ` \' r#" /* */ // \\ \n'.split(' ');
  const texts = fc
    .array(fc.constantFrom(...tokens), { maxLength: 30, size: 'max' })
    .map((all) => all.join(''));
  const property = fc.asyncProperty(texts, async (text) => {
    const { facts } = await analyzeFiles(CODE_USE_ANALYZERS, { 'a.go': text, 'a.rs': text });
    expect(facts.map(({ path }) => path)).toEqual(['a.go', 'a.rs']);
  });
  await fc.assert(property, { seed: 7, numRuns: 300 });
});
