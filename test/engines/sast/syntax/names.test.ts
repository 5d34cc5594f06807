import { describe, expect, it } from 'vitest';
import { parseFile } from '../../../../engines/sast/syntax/index.js';
import { descendants } from './outline.js';

/** The file's names, and the first argument of each call to `probe`. */
async function probed(language, code) {
  const file = await parseFile('sample', `${code}\n`, language);
  const calls = descendants(file.root).filter(
    (node) => node.kind === 'call' && node.children[0].text === 'probe',
  );
  return { file, names: file.names, probes: calls.map((call) => call.children[1].children[0]) };
}

describe('qualified names', () => {
  it.each([
    ['javascript', "const { exec: run } = require('node:child_process'); probe(run)", 'child_process.exec'],
    [
      'javascript',
      "const fs = require('fs'); const read = promisify(fs.readFile); probe(read)",
      'fs.readFile',
    ],
    ['typescript', "import { readFile } from 'fs/promises'; probe(readFile)", 'fs.promises.readFile'],
    ['python', 'from os import system as run\ndef f(): probe(run)', 'os.system'],
    ['python', 'try: import fast as json\nexcept E: import slow as json\nprobe(json.load)', 'fast.load'],
    ['python', 'try: import fast as json\nexcept E: import json\nprobe(json.load)', 'json.load'],
    ['python', 'import os.path\nprobe(os.path.join)', 'os.path.join'],
    [
      'java',
      'import java.security.*; class A { void f() { probe(MessageDigest.x); } }',
      'java.security.MessageDigest.x',
    ],
    ['java', 'import static a.B.run; class A { void f() { probe(run); } }', 'a.B.run'],
    ['java', 'probe(Runtime.x);', 'java.lang.Runtime.x'],
    ['csharp', 'using P = System.Diagnostics.Process; probe(P.Start);', 'System.Diagnostics.Process.Start'],
    ['go', 'import run "os/exec"\nfunc f() { probe(run.Command) }', 'exec.Command'],
    ['go', 'import "gopkg.in/yaml.v3"\nfunc f() { probe(yaml.Load) }', 'gopkg.in/yaml.v3.Load'],
    ['rust', 'use std::{process::Command as Run}; fn f() { probe(Run::new); }', 'std.process.Command.new'],
  ])('resolves in %s: %s', async (language, code, expected) => {
    const { names, probes } = await probed(language, code);
    expect(names.qualifiedNames(probes[0])).toContain(expected);
  });

  it('gives none for a variable that hides an import', async () => {
    const { names, probes } = await probed('python', 'import os\ndef f(os): probe(os.system)');
    expect(names.qualifiedNames(probes[0])).toEqual([]);
  });
});

describe('types', () => {
  it.each([
    ['java', 'import a.Db; class A { Db db; void f() { probe(this.db); } }', 'a.Db'],
    ['java', 'InputStream in = new FileInputStream(x); probe(in);', 'FileInputStream'],
    ['java', 'var d = MessageDigest.getInstance(x); probe(d);', 'MessageDigest'],
    ['typescript', 'class A { constructor(private db: Db | null) {} f() { probe(this.db); } }', 'Db'],
    ['python', 'class A:\n  def __init__(self): self.db = lib.Db()\n  def f(self): probe(self.db)', 'lib.Db'],
    ['python', 'def f(a: Optional[int]): probe(a)', 'int'],
    ['go', 'type S struct { db *sql.DB }\nfunc (s *S) f() { probe(s.db) }', 'sql.DB'],
    ['go', 'func g() (int, *T) {}\nfunc f() { _, t := g(); probe(t) }', 'T'],
    ['csharp', 'class A(Db db) { void F() { probe(db); } }', 'Db'],
    ['ruby', 'class A\n def f; @db = Db.new; end\n def g; probe(@db); end\nend', 'Db'],
    ['rust', 'struct Q { id: u32 } fn f(q: web::Query<Q>) { probe(q.id); }', 'u32'],
    ['rust', 'fn f(Path((a, b)): Path<(String, i64)>) { probe(b); }', 'i64'],
  ])('are known in %s: %s', async (language, code, expected) => {
    const { names, probes } = await probed(language, code);
    expect(names.typeNames(probes[0])).toContain(expected);
  });
});

describe('constants', () => {
  it.each([
    ['javascript', 'const a = "x", b = 2 * 3; probe(`${a}${b}`)', 'x6'],
    ['javascript', 'let a = "x"; a += y; probe(a)', undefined],
    ['javascript', 'const a = b, b = a; probe(a)', undefined],
    ['java', 'class A { static final String B = "x" + 1; void f() { probe(A.B); } }', 'x1'],
    ['java', 'class A { public String b = "x"; void f() { probe(b); } }', undefined],
    ['java', 'class A { private boolean b; void g() { b = true; } void f() { probe(b); } }', undefined],
    ['python', 'a = 1\ndef g():\n  global a\n  a = 2\nprobe(a)', undefined],
    ['python', 'a = 1\ndef g():\n  a = 2\nprobe(a)', 1],
    ['go', 'func f() { a := "x"; flag.StringVar(&a); probe(a) }', undefined],
    ['go', 'func f() { var a string; if b { a = "x" }; probe(a) }', undefined],
    ['ruby', 'a = "x"\na << b\nprobe(a)', undefined],
    ['ruby', 'class A\n B = "x".freeze\n def f; probe(B); end\nend', 'x'],
    ['rust', 'fn f() { let a = 1; let a = a + 1; probe(a); }', 2],
  ])('fold in %s: %s', async (language, code, expected) => {
    const { names, probes } = await probed(language, code);
    expect(names.constantOf(probes[0])).toBe(expected);
  });
});

describe('declarations', () => {
  it.each([
    ['javascript', 'let a;\n{ let a;\nprobe(a) }\nprobe(a)', [2, 1]],
    ['javascript', 'function f() {\n{ var a; }\nprobe(a) }', [2]],
    ['python', 'def f():\n  if b:\n    a = 1\n  a = 2\n  probe(a)\n  g = lambda: probe(a)', [3, 3]],
    ['ruby', 'a = 1\nb.each { a = 2; probe(a) }\ndef f\n probe(a)\nend', [1, undefined]],
    ['go', 'func f(a int) {\nif a := g(probe(a)); b {\nprobe(a) }\nprobe(a) }', [1, 2, 1]],
    ['java', 'class A {\nint a;\nint a() {}\nvoid f(int a) { probe(a); probe(this.a); } }', [4, 2]],
    [
      'java',
      'class A { class B { int a; } }\nclass C { class B { int a; void f() { probe(this.a); } } }',
      [2],
    ],
    ['rust', 'fn f(a: u8) {\nif let Some(a) = b { probe(a); }\nprobe(a); }', [2, 1]],
  ])('follow the scopes of %s: %s', async (language, code, lines) => {
    const { file, names, probes } = await probed(language, code);
    const declared = probes.map((probe) => names.declarationOf(probe));
    expect(declared.map((name) => name && file.lineAt(name.start))).toEqual(lines);
  });
});
