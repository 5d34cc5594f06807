- name: modules are followed through import and require
  pattern: child_process.exec(...)
  lines: [5, 6, 7, 8]
  code: |
    import { exec as run } from 'child_process';
    import * as all from 'child_process';
    const cp = require('child_process');
    const { exec } = require('child_process');
    run(a);
    all.exec(a);
    cp.exec(a);
    exec(a);
    other.exec(a);
- name: an object may have more fields, in any order
  pattern: 'f({a: 1, b: $B})'
  lines: [1, 2]
  code: |
    f({ c: 3, b: 2, a: 1 });
    f({ 'a': 1, b });
    f({ a: 1 });
- name: an empty object matches any
  pattern: f({})
  lines: [1, 2]
  code: |
    f({});
    f({ a: 1 });
- name: an assignment matches a declaration
  pattern: $X = f()
  lines: [1, 2]
  code: |
    const a = f();
    b = f();
    c += f();
    o = { d: f() };
- name: var matches let and const
  pattern: var $X = 1
  lines: [1, 2, 3]
  code: |
    var a = 1;
    let b = 1;
    const c = 1;
    d = 1;
- name: const matches only const
  pattern: const $X = 1
  lines: [3]
  code: |
    var a = 1;
    let b = 1;
    const c = 1;
- name: a declaration without a value
  pattern: let $X;
  lines: [1]
  code: |
    let a;
    let b = 1;
- name: a named function is a definition or a field
  pattern: function $F($A) { ... }
  lines: [1, 7, 10, 11, 13, 14]
  code: |
    function a(x) {}
    const b = (x) => {};
    const c = function (x) {};
    run(function (x) {});
    run(function d(x) {});
    class E {
      f(x) {}
    }
    o = {
      g(x) {},
      h: function (x) {},
    };
    function i({ x }) {}
    function j(...x) {}
- name: an anonymous function
  pattern: function ($A) { ... }
  lines: [2, 3, 4, 5]
  code: |
    function a(x) {}
    const b = (x) => {};
    run(function (x) {});
    run(function d(x) {});
    run((x) => x);
    class E {
      f(x) {}
    }
    o = {
      g(x) {},
    };
- name: a function of any name
  pattern: function ... ($A) { ... }
  lines: [1, 2, 3, 4, 6]
  code: |
    function a(x) {}
    const b = (x) => {};
    run(function (x) {});
    run((x) => x);
    class E {
      f(x) {}
    }
- name: a callback with a metavariable for its name
  pattern: run(function $F($A) { ... })
  lines: [1, 2, 3]
  code: |
    run(function (x) {});
    run(function d(x) {});
    run((x) => x);
- name: an arrow's expression is returned
  pattern: return f(...)
  lines: [1]
  code: |
    const a = () => f(1);
    function b() { return g(f(1)); }
- name: an expression with a semicolon is a statement
  pattern: f(...);
  lines: [1, 5]
  code: |
    const a =
      f(1);
    if (f(1)) {}
    g(() => {
      f(1);
    });
- name: statements reach into callbacks
  pattern: |
    $X = source();
    ...
    sink($X);
  lines: [2, 6, 10, 14]
  code: |
    function a() {
      const x = source();
      run(() => { sink(x); });
    }
    function b() {
      const x = source();
      return run(() => { sink(x); });
    }
    function c() {
      const x = source();
      const y = await sink(x);
    }
    function d() {
      const x = source();
      function inner() { sink(x); }
    }
- name: templates with any parts
  pattern: f(`...${$X}...`)
  lines: [1, 2]
  code: |
    f(`a${b}c${d}`);
    f(`${b}`);
    f(`a`);
    f('a');
- name: any template
  pattern: f(`...`)
  lines: [1, 2]
  code: |
    f(`a${b}`);
    f(`a`);
    f(a);
- name: a plain template is a string
  pattern: f("a")
  lines: [1, 2]
  code: |
    f(`a`);
    f('a');
    f("b");
- name: regular expression literals
  pattern: f(/.../)
  lines: [1, 2]
  code: |
    f(/a/);
    f(/a/g);
    f('a');
- name: an element has at least these attributes
  pattern: <a target="_blank" href={$H} />
  lines: [1, 2]
  code: |
    <a href={x} id="i" target="_blank" />;
    <a href={x} target="_blank">text</a>;
    <a href={x} />;
- name: an import of a module
  pattern: import "m"
  lines: [1, 2, 3, 4, 5]
  code: |
    import a from 'm';
    import { b } from 'm';
    import c from 'm/sub';
    const { d } = require('m');
    const e = require('m');
    import f from 'mm';
- name: an imported name binds
  patterns:
    - pattern-inside: |
        import { ..., $N, ... } from 'm';
        ...
    - pattern: $N(...)
  lines: [3, 4]
  code: |
    import { a, b } from 'm';
    import { c } from 'n';
    a();
    b();
    c();
- name: a default import binds
  patterns:
    - pattern-inside: |
        import $N from 'm';
        ...
    - pattern: $N(...)
  lines: [3]
  code: |
    import a, { b } from 'm';
    import * as c from 'm';
    a();
    b();
    c();
- name: any for loop
  pattern: for (...) { ... }
  lines: [1, 2, 3]
  code: |
    for (let i = 0; i < 1; i++) {}
    for (const a of b) {}
    for (const a in b) {}
    while (a) {}
- name: a loop's variable
  pattern: for ($X of $Y) { ... }
  lines: [1, 2]
  code: |
    for (const a of b) {}
    for (a of b) {}
- name: braces are optional
  pattern: if ($C) { f(); }
  lines: [1, 2]
  code: |
    if (a) f();
    if (a) { f(); } else { g(); }
    if (a) { f(); g(); }
- name: an empty block is empty
  pattern: try { ... } catch ($E) {}
  lines: [1, 2]
  code: |
    try { a(); } catch (e) {}
    try { a(); } catch {}
    try { a(); } catch (e) { b(); }
- name: a lone field
  pattern: 'secure: false'
  lines: [2]
  code: |
    f({
      secure: false,
      other: false,
    });
- name: a lone metavariable matches uses
  patterns:
    - pattern-inside: function $F($P) { ... }
    - pattern: $P
  lines: [5]
  code: |
    function f(
      req
    ) {
      a.req;
      use(req);
      ({ req: 1 });
    }
- name: new is no call
  pattern: Buffer(...)
  lines: [1]
  code: |
    Buffer(1);
    new Buffer(1);
- name: a spread argument
  pattern: f(...$X)
  lines: [1]
  code: |
    f(...a);
    f(a);
- name: await is not passed over
  pattern: $X = f()
  lines: [3]
  code: |
    async function g() {
      const a = await f();
      const b = (f());
    }
- name: an index is no member
  pattern: a.b
  lines: [1]
  code: |
    a.b;
    a['b'];
- name: equality can be symmetric
  pattern: $X == null
  options: { symmetric_eq: true }
  lines: [1, 2]
  code: |
    a == null;
    null == a;
    a != null;
- name: braces around an ellipsis are an object
  patterns:
    - pattern: f($X)
    - metavariable-pattern:
        metavariable: $X
        patterns:
          - pattern-not: '{...}'
  lines: [2]
  code: |
    f({ a: 1 });
    f(a);
