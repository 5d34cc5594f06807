import { describe, expect, test } from 'vitest';
import { MAX_SOURCE_BYTES } from '../../../engines/sast/index.js';
import { codeAnalyzers, ruleText, scanCode } from '../../support/code-scan.js';
import { memoryTree } from '../../support/tree.js';

const WEAK_TLS = 'import requests\nrequests.get(url, verify=False)\n';
const FLOW = {
  mode: 'taint',
  metadata: { cwe: 89 },
  'pattern-sources': [{ pattern: 'source()' }],
  'pattern-sinks': [{ patterns: [{ pattern: 'sink($Q)' }, { 'focus-metavariable': '$Q' }] }],
};

function scanWith(body, files, settings = {}) {
  return scanCode(files, { custom: [ruleText('python', body)], ...settings });
}

async function keysOf(body, code, path = 'a.py') {
  return (await scanWith(body, { [path]: code })).findings.map(({ identity }) => identity.keys[0]);
}

describe('a finding', () => {
  test('says what was found, where, and what to do', async () => {
    const rule = {
      pattern: 'run($COMMAND, ...)',
      severity: 'ERROR',
      message: 'A shell runs $COMMAND. Pass a list.',
      metadata: { cwe: ['CWE-78: OS Command Injection'], confidence: 'high' },
    };
    const code = 'class Job:\n    def start(self):\n        result = (\n            run(self.line))\n';
    expect((await scanWith(rule, { 'jobs.py': code })).findings).toMatchObject([
      {
        engine: 'sast',
        ruleId: 'probe',
        findingClass: 'scan_finding',
        severity: 'HIGH',
        title: 'A shell runs self.line',
        cwe: ['CWE-78'],
        location: { path: 'jobs.py', line: 4 },
        alsoAt: [{ path: 'jobs.py', line: 3 }],
        evidence: { snippet: 'run(self.line))', symbol: 'Job.start', confidence: 'HIGH' },
      },
    ]);
  });

  test.for([
    [{ severity: 'WARNING' }, 'MEDIUM'],
    [{ severity: 'INFO' }, 'LOW'],
    [{ severity: 'CRITICAL' }, 'CRITICAL'],
    [{ severity: 'INFO', metadata: { severity: 'HIGH' } }, 'HIGH'],
    [{ severity: 'ERROR', metadata: { confidence: 'LOW' } }, 'INFO'],
  ])('of a rule with %j is %s', async ([keys, severity]) => {
    const { findings } = await scanWith({ pattern: 'f()', ...keys }, { 'tests/a.py': 'f()' });
    expect(findings).toMatchObject([{ severity }]);
  });

  test.for([
    ['app/client.py', false],
    ['app/latest/contest.py', false],
    ['tests/client.py', true],
    ['app/test_client.py', true],
    ['examples/client.py', true],
    ['third_party/lib/client.py', true],
  ])('of a default rule in %s is INFO: %s', async ([path, isInfo]) => {
    const { findings } = await scanCode({ [path]: WEAK_TLS });
    expect(findings.map(({ severity }) => severity === 'INFO')).toEqual([isInfo]);
  });

  test('of a default taint rule in a test is INFO', async () => {
    const code = 'import os\nfrom flask import request\ndef view():\n    os.system(request.args["c"])\n';
    const { findings } = await scanCode({ 'app/view.py': code, 'tests/view.py': code });
    expect(findings.map(({ severity }) => severity === 'INFO')).toEqual([false, true]);
  });

  test('is not lowered for a Java package that is called example', async () => {
    const code = 'class A { void f() { new NoopHostnameVerifier(); } }';
    const { findings } = await scanCode({
      'src/main/java/com/example/demo/A.java': code,
      'src/test/java/com/example/demo/A.java': code,
    });
    expect(findings.map(({ severity }) => severity === 'INFO')).toEqual([false, true]);
  });
});

describe('which rules run', () => {
  test.for([
    [{ include: ['api'] }, ['api/a.py', 'lib/api/a.py']],
    [{ include: ['/api/'] }, ['api/a.py']],
    [{ include: ['lib/**/*.py'], exclude: ['*_gen.py'] }, ['lib/api/a.py']],
  ])('paths %j', async ([paths, expected]) => {
    const files = { 'api/a.py': 'f()', 'lib/api/a.py': 'f()', 'lib/a_gen.py': 'f()', 'rapid.py': 'f()' };
    const { findings } = await scanWith({ pattern: 'f()', paths }, files);
    expect(findings.map(({ location }) => location.path)).toEqual(expected);
  });

  test('a default rule can be turned off, or replaced by its id', async () => {
    const files = { 'a.py': `${WEAK_TLS}f()` };
    const [{ ruleId: id }] = (await scanCode(files)).findings;
    expect((await scanCode(files, { disabled: [id] })).findings).toEqual([]);
    const { findings } = await scanWith({ id, pattern: 'f()' }, files, { defaults: true });
    expect(findings).toMatchObject([{ ruleId: id, location: { line: 3 } }]);
  });

  test('the digest follows the rules and the mask', () => {
    const choices = [
      {},
      { defaults: false },
      { disabled: ['a'] },
      { maskDigest: 'b' },
      { custom: [ruleText('go', 'f()')] },
    ];
    const digests = choices.map((settings) => codeAnalyzers(settings)[0].digest);
    expect(new Set(digests).size).toBe(choices.length);
    expect(codeAnalyzers()[0].digest).toBe(digests[0]);
  });

  test('installed packages and type declarations are no units', () => {
    const tree = memoryTree({
      'a.MJS': '',
      'b.d.ts': '',
      'node_modules/c/c.js': '',
      'd.rake': '',
      'e.txt': '',
    });
    expect(codeAnalyzers().flatMap((analyzer) => analyzer.units(tree))).toEqual(['a.MJS', 'd.rake']);
  });
});

describe('identity', () => {
  const code = 'def job(a):\n    run("x", a)\n';

  test('survives moved lines, reformatting, comments, quote style and a new file name', async () => {
    const moved =
      "import os\n\n\ndef job(a):\n    log()\n    run(\n        'x',  # why\n        (a),\n    )\n";
    expect(await keysOf('run(...)', moved, 'lib/b.py')).toEqual(await keysOf('run(...)', code));
  });

  test("of a default rule's finding survives wrapping the code that a condition reads", async () => {
    const line = "crypto.createHash('sha256').update(req.body.password)";
    const { findings } = await scanCode({ 'a.js': line, 'b.js': line.replaceAll('.', '\n  .') });
    expect(findings).toHaveLength(2);
    expect(findings[1].identity.keys).toEqual(findings[0].identity.keys);
  });

  test('differs by the code, by the enclosing symbol, and between equal calls', async () => {
    const keys = await keysOf(
      'run(...)',
      `${code}    run("x", a)\n    run("y", a)\ndef other(a):\n    run("x", a)\n`,
    );
    expect(new Set(keys).size).toBe(4);
    expect(keys).toEqual(expect.arrayContaining(await keysOf('run(...)', code)));
  });

  test("of a whole function does not depend on the function's body", async () => {
    const pattern = 'def $F(a): ...';
    expect(await keysOf(pattern, `${code}    more()\n`)).toEqual(await keysOf(pattern, code));
  });

  test('tells apart matches within one call or one list', async () => {
    expect(new Set(await keysOf('"a"', 'f("a", "a", ["a", "a"], k={1: "a"})')).size).toBe(5);
  });

  test('tells apart matches of a regular expression in comments', async () => {
    const keys = await keysOf({ 'pattern-regex': 'TODO.*' }, '# TODO a\n# TODO a\nf()\n# TODO a\n# TODO b\n');
    expect(new Set(keys).size).toBe(4);
  });
});

describe('merging', () => {
  test('a sink that two files reach is one finding, with the path from a source', async () => {
    const caller = 'from db import query\ndef view():\n    query(source())\n';
    const { findings } = await scanWith(FLOW, {
      'a.py': caller,
      'b.py': caller,
      'db.py': 'def query(q):\n    sink(q)\n',
    });
    expect(findings).toMatchObject([
      { location: { path: 'db.py', line: 2 }, identity: { anchor: 'db.py' }, alsoAt: [] },
    ]);
    expect(findings[0].paths.toSorted()).toEqual(['a.py', 'b.py', 'db.py']);
    expect(findings[0].evidence.flow.at(0)).toEqual({
      kind: 'source',
      path: 'a.py',
      line: 3,
      text: 'source()',
    });
    expect(findings[0].evidence.flow.at(-1)).toMatchObject({ kind: 'sink', path: 'db.py', line: 2 });
  });

  test('a call with two tainted arguments is one finding', async () => {
    const sinks = [{ patterns: [{ pattern: 'sink(..., $Q, ...)' }, { 'focus-metavariable': '$Q' }] }];
    const { findings } = await scanWith(
      { ...FLOW, 'pattern-sinks': sinks },
      { 'a.py': 'sink(source(), wrap(source()))' },
    );
    expect(findings).toHaveLength(1);
  });

  test("a default rule yields to a user's rule about the same call and weakness", async () => {
    const files = { 'a.py': WEAK_TLS };
    const [ours] = (await scanCode(files)).findings;
    const rule = { pattern: 'requests.get(...)', severity: 'CRITICAL' };
    const same = await scanWith({ ...rule, metadata: { cwe: ours.cwe } }, files, { defaults: true });
    expect(same.findings).toMatchObject([{ ruleId: 'probe' }]);
    expect(same.findings[0].identity.keys).toContain(ours.identity.keys[0]);
    const other = await scanWith({ ...rule, metadata: { cwe: 1 } }, files, { defaults: true });
    expect(other.findings).toHaveLength(2);
  });
});

describe('secrets', () => {
  const mask = async (_path, text) => text.replace(/hunter\d+/g, (secret) => '*'.repeat(secret.length));

  test('reach no snippet, message, flow or key', async () => {
    const custom = [
      ruleText('python', { id: 'a', pattern: 'login("$WORD")', message: 'Got $WORD and value($WORD).' }),
      ruleText('python', FLOW),
    ];
    const code = (secret) =>
      `word = "${secret}"\nlogin(word)\nq = source() + "${secret}"\nsink(q + "${secret}")\n`;
    const [first, second] = await Promise.all(
      ['hunter2', 'hunter12345'].map((secret) => scanCode({ 'a.py': code(secret) }, { custom, mask })),
    );
    expect(first.findings).toHaveLength(2);
    expect(JSON.stringify(first)).not.toContain('hunter');
    expect(second).toEqual(first);
  });

  test('passwords that no secret rule knows are hidden', async () => {
    const code = 'f(basic_auth(user, Some("tulip")), "Xq7!vT2m", "a@b.example")';
    const [{ evidence }] = (await scanWith('f(...)', { 'a.py': code })).findings;
    expect(evidence.snippet).toBe('f(basic_auth(user, Some("***")), "***", "a@b.example")');
  });

  test('long tokens are hidden, and long names are not', async () => {
    const code =
      'f("q8Zr1Xv0Lm4Tp7Yw2Kd9Bn3H", "application/x-www-form-urlencoded", PBKDF2_WITH_HMAC_ROUNDS)';
    const [{ evidence }] = (await scanWith('f(...)', { 'a.py': code })).findings;
    expect(evidence.snippet).toBe('f("***", "application/x-www-form-urlencoded", PBKDF2_WITH_HMAC_ROUNDS)');
  });

  test("what a rule about credentials matches is hidden in other rules' findings too", async () => {
    const custom = [
      ruleText('python', { id: 'a', pattern: 'connect(password="...")', metadata: { cwe: 798 } }),
      ruleText('python', { id: 'b', pattern: 'log(...)' }),
    ];
    const { findings } = await scanCode(
      { 'a.py': 'word = "tulip"; log(1)\nconnect(password=word)' },
      { custom },
    );
    expect(findings).toHaveLength(2);
    expect(JSON.stringify(findings)).not.toContain('tulip');
  });

  test('a credential is hidden on every step of its flow', async () => {
    const rule = { ...FLOW, metadata: { cwe: 321 }, 'pattern-sources': [{ pattern: '"..."' }] };
    const { findings } = await scanWith(rule, { 'a.py': 'def use(key):\n    sink(key)\nuse("tulip")\n' });
    expect(findings).toHaveLength(1);
    expect(JSON.stringify(findings)).not.toContain('tulip');
  });

  test('a file without a finding is not masked', async () => {
    const masked = [];
    await scanWith(
      'f(1)',
      { 'a.py': 'f(1)', 'b.py': 'f(2)' },
      { mask: async (path, text) => masked.push(path) && text },
    );
    expect(masked).toEqual(['a.py']);
  });
});

describe('files that are hard to read', () => {
  const repeated = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('');

  test.for(
    [
      ['a.js', `eval(a);${' '.repeat(MAX_SOURCE_BYTES)}`, 'sast_file_too_large'],
      ['a.js', repeated(400, (index) => `function f${index}(a){return eval(a)};`), 'sast_file_minified'],
      ['a.min.js', 'eval(a)', 'sast_file_minified'],
      ['a.js', Buffer.from([1, 2, 0, 0, 3, 0, 0, 255]), 'unreadable_file'],
      ['a.js', `eval(${'['.repeat(20_000)}${']'.repeat(20_000)})`, 'too_complex'],
      ['a.js', `eval ${repeated(50, () => '%% @@ ## }) <<< ]\n')}`, 'sast_syntax_error'],
    ].map(([path, content, code]) => [path, code, content]),
  )('%s gives the gap %s', async ([path, code, content]) => {
    const { findings, gaps } = await scanCode(
      { [path]: content },
      { custom: [ruleText('javascript', 'eval($X)')] },
    );
    expect(findings).toEqual([]);
    expect(gaps).toMatchObject([{ path, code, holds: [{ path }] }]);
  });

  test('a small syntax error, a long line of data and other encodings change nothing', async () => {
    const code = `const logo = '${'AAAA'.repeat(2000)}';\neval(a);\n${repeated(20, (index) => `f(${index});\n`)}g(1,, 2);\n`;
    const files = {
      'a.js': code,
      'b.js': `\ufeff${code.replaceAll('\n', '\r\n')}`,
      'c.js': Buffer.from(`\ufeff${code}`, 'utf16le'),
    };
    const { findings, gaps } = await scanCode(files, { custom: [ruleText('javascript', 'eval($X)')] });
    expect(gaps).toEqual([]);
    expect(findings.map(({ location }) => location.line)).toEqual([2, 2, 2]);
    expect(new Set(findings.map(({ identity }) => identity.keys[0])).size).toBe(1);
  });

  test('a rule that runs out of steps is a gap, and the other rules go on', async () => {
    const custom = [
      ruleText('python', { id: 'slow', pattern: 'f(..., $A, ..., $B, ..., $C, ..., $D, ..., stop)' }),
      ruleText('python', 'g()'),
    ];
    const code = `f(stop, ${repeated(400, (index) => `a${index}, `)})\ng()\n`;
    const { findings, gaps } = await scanCode({ 'a.py': code }, { custom });
    expect(findings).toMatchObject([{ ruleId: 'probe' }]);
    expect(gaps).toMatchObject([
      { code: 'sast_too_complex', reason: expect.stringContaining('the rule slow') },
    ]);
  });

  test('a regular expression that would backtrack does not', async () => {
    const result = await scanWith({ 'pattern-regex': '(a+)+b' }, { 'a.py': `x = "${'a'.repeat(5000)}"\n` });
    expect(result).toEqual({ findings: [], gaps: [] });
  });

  test('more findings than can be read are cut off, and that is a gap', async () => {
    const { findings, gaps } = await scanWith('f(...)', {
      'a.py': repeated(1001, (index) => `f(${index})\n`),
    });
    expect(findings).toHaveLength(1000);
    expect(gaps).toMatchObject([{ code: 'sast_too_many_findings' }]);
  });
});
