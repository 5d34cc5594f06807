- name: a metavariable stands for the same code each time
  pattern: $X == $X
  lines: [1, 3]
  code: |
    a == a
    a == b
    f(x.y) == f( x.y )
- name: an anonymous metavariable binds nothing
  pattern: f($_, $_)
  lines: [1]
  code: |
    f(1, 2)
    f(1)
- name: an ellipsis takes any arguments
  pattern: f(..., 2, ...)
  lines: [1, 2]
  code: |
    f(2)
    f(1, 2, 3)
    f(1, k=2)
- name: a named ellipsis unifies
  pattern: f($...A, 0, $...A)
  lines: [1, 3]
  code: |
    f(1, 2, 0, 1, 2)
    f(1, 2, 0, 2, 1)
    f(0)
- name: named arguments match in any order
  pattern: f(a=1, b=$B)
  lines: [1]
  code: |
    f(b=2, a=1)
    f(a=1)
    f(a=1, b=2, c=3)
- name: a metavariable takes no named argument
  pattern: f($X)
  lines: [1, 3, 4, 5]
  code: |
    f(1)
    f(k=1)
    f(*xs)
    f(**kw)
    f(x for x in y)
- name: a named argument may stand anywhere among ellipses
  pattern: f($X, ..., shell=True, ...)
  lines: [1, 2]
  code: |
    f(1, shell=True)
    f(1, a=1, shell=True, b=2)
    f(shell=True, a=1)
    f(1, shell=False)
- name: imports and aliases are followed
  pattern: os.path.join(...)
  lines: [4, 5, 6]
  code: |
    import os.path as p
    from os.path import join
    from os import path as q
    p.join(a)
    join(a)
    q.join(a)
    other.join(a)
- name: a star import may bring in any name
  pattern: os.system(...)
  lines: [2]
  code: |
    from os import *
    system(a)
- name: a metavariable binds the module behind an import
  patterns:
    - pattern: $M.loads(...)
    - metavariable-regex: { metavariable: $M, regex: pickle$ }
  lines: [4, 5, 6]
  code: |
    import pickle as p
    import pickle
    from pickle import loads
    pickle.loads(a)
    p.loads(a)
    loads(a)
    json.loads(a)
- name: constants are propagated
  pattern: f("ab")
  lines: [4, 7]
  code: |
    A = "a"
    def g(p):
        b = "b"
        f(A + b)
        f(p)
        x = "ab"
        f(x)
        x = p
        f(x)
- name: any string includes one that differs by branch
  pattern: f("...")
  lines: [6, 8, 9]
  code: |
    def g(p):
        if p:
            x = "a"
        else:
            x = "b"
        f(x)
        f(f"a{p}")
        f("a" * 3)
        f("a" if p else "b")
        f(1)
- name: constant propagation can be turned off
  pattern: f("a")
  options: { constant_propagation: false }
  lines: [3]
  code: |
    x = "a"
    f(x)
    f("a")
- name: symbolic propagation looks through variables
  pattern: connect().run(...)
  options: { symbolic_propagation: true }
  lines: [3]
  code: |
    def g():
        c = connect()
        c.run(1)
        d.run(1)
- name: a formatted string is no plain string
  pattern: f(f"...")
  lines: [1]
  code: |
    f(f"a{b}")
    f("a")
- name: parts of a formatted string
  pattern: f"...{$X}..."
  lines: [1, 2]
  code: |
    a = f"x{y}z"
    b = f"{y}"
    c = "x{y}"
- name: a regular expression in a string
  pattern: f("=~/^ab+c/i")
  lines: [1]
  code: |
    f("ABBC!")
    f("xabc")
- name: a string's content binds
  patterns:
    - pattern: f("$S")
    - metavariable-regex: { metavariable: $S, regex: md5$ }
  lines: [1, 3]
  code: |
    f("md5")
    n = 'md5'
    f(n)
    f("xmd5")
- name: a bound literal keeps its quotes
  patterns:
    - pattern: f($S)
    - metavariable-regex: { metavariable: $S, regex: '"a' }
  lines: [1]
  code: |
    f("a")
    f('a')
- name: a leading lookahead excludes
  patterns:
    - pattern: $F(1)
    - metavariable-regex: { metavariable: $F, regex: (?!safe|ok) }
  lines: [2]
  code: |
    safe(1)
    risky(1)
- name: a deep expression looks inside
  pattern: f(<... g(...) ...>)
  lines: [1, 3]
  code: |
    f(1 + h([g(2)]))
    f(1)
    f(lambda: g())
    f(k=g())
- name: statements reach into nested blocks
  pattern: |
    $X = source()
    ...
    sink($X)
  lines: [2, 17, 34]
  code: |
    def a():
        x = source()
        if c:
            y = wrap(sink(x))
    def b():
        x = source()
        sink(y)
    def c():
        if c:
            x = source()
        sink(x)
    def d():
        x = source()
        if sink(x):
            pass
    def e():
        x = source()
        return [1, sink(x).y]
    def f():
        x = source()
        with sink(x) as y:
            pass
    def g():
        x = source()
        for y in sink(x):
            pass
    def h():
        x = source()
        raise sink(x)
    def i():
        x = source()
        y = sink(x)[0]
    def j():
        x = source()
        y = {"k": sink(x)}
    def k():
        x = source()
        y = sink(x) if a else b
- name: statements without an ellipsis are adjacent
  pattern: |
    a()
    b()
  lines: [1]
  code: |
    a()
    b()
    a()
    c()
    b()
- name: a body without an ellipsis is matched whole
  pattern: |
    def $F():
        a()
  lines: [7]
  code: |
    def f():
        a()
        b()
    def g():
        b()
        a()
    def h():
        a()
- name: a body with an ellipsis may go on after the pattern
  pattern: |
    def $F():
        ...
        a()
  lines: [1]
  code: |
    def f():
        a()
        b()
    def g():
        b()
- name: an else branch may be left out
  pattern: |
    if $C:
        a()
  lines: [4]
  code: |
    if x:
        a()
        b()
    if x:
        a()
    else:
        b()
    if x:
        b()
        a()
- name: a statement metavariable stands for a whole body
  pattern: |
    if $C:
        $S
    else:
        $S
  lines: [1, 10]
  code: |
    if x:
        a()
    else:
        a()
    if x:
        a()
        b()
    else:
        a()
    if x:
        a()
        b()
    else:
        a()
        b()
- name: decorators, defaults and types may be left out
  pattern: |
    @route(...)
    def $F($P):
        ...
  lines: [1, 5]
  code: |
    @other
    @route("/")
    async def f(a: int = 1) -> str:
        pass
    @route
    def g(a):
        pass
    @route("/")
    def h(a, b):
        pass
    @route("/")
    def i(*a):
        pass
- name: a decorator without arguments has none
  pattern: |
    @cached
    def $F(...):
        ...
  lines: [1, 3]
  code: |
    @cached
    def f(): pass
    @cached()
    def g(): pass
    @cached(1)
    def h(): pass
- name: a class's bases and members
  pattern: |
    class $C(Base):
        ...
        debug = True
  lines: [6, 9, 11]
  code: |
    class A(Other, Base):
        debug = True
        x = 1
    class B(Base):
        debug = False
    class C(Base):
        x = 1
        debug = True
    class D(Base, Other):
        debug = True
    class E(Base):
        debug = True
        x = 1
- name: a dictionary needs an ellipsis to have more
  pattern-either:
    - pattern: 'f({"a": 1, "b": 2})'
    - pattern: 'g({..., "a": 1, ...})'
  lines: [1, 3]
  code: |
    f({"b": 2, "a": 1})
    f({"a": 1, "b": 2, "c": 3})
    g({"c": 3, "a": 1})
- name: an import matches longer paths
  pattern: import a.b
  lines: [1, 2, 3, 4]
  code: |
    import a.b
    import a.b.c as d
    from a import b
    from a.b import c
    import a
    from .a import b
- name: imported names match in any order
  pattern: from m import a, b
  lines: [1]
  code: |
    from m import b, c, a
    from m import a
- name: a handler may be one of several
  pattern: |
    try:
        ...
    except ValueError:
        pass
  lines: [13]
  code: |
    try:
        a()
    except KeyError:
        b()
    except ValueError as e:
        pass
    finally:
        c()
    try:
        a()
    except ValueError:
        b()
    try:
        a()
    except KeyError:
        b()
    except ValueError:
        pass
    try:
        a()
    except ValueError as e:
        pass
    try:
        a()
    except ValueError:
        pass
    else:
        b()
- name: a with statement
  pattern: |
    with open(...) as $F:
        ...
  lines: [1, 3]
  code: |
    with open(a) as f:
        pass
    with lock, open(a) as f:
        pass
    with open(a):
        pass
- name: an ellipsis among operands
  pattern: f("a" + ...)
  lines: [1, 2]
  code: |
    f("a" + b)
    f("a" + b + c)
    f(b + "a")
- name: logical operators associate
  pattern: f(a and $X and z)
  lines: [1, 2]
  code: |
    f(a and (b and z))
    f(a and b and c and z)
    f(z and b and a)
- name: bitwise operators commute
  pattern: f(A | B)
  lines: [1, 2]
  code: |
    f(B | A)
    f(A | C | B)
    f(A | C)
- name: a chain of any length
  pattern: $Q. ... .raw(...)
  lines: [1, 2, 3]
  code: |
    q.raw(1)
    q.a().b(2).raw(1)
    q.a.raw(1)
    raw(1)
- name: a bare return has no value
  pattern: return
  lines: [2]
  code: |
    def f():
        return
    def g():
        return 1
- name: not, inside and not-inside
  patterns:
    - pattern-inside: |
        def $F(..., $P, ...):
            ...
    - pattern: run($P)
    - pattern-not: run(safe)
    - pattern-not-inside: |
        check($P)
        ...
  lines: [2]
  code: |
    def f(a, safe):
        run(a)
        run(safe)
        run(b)
        check(a)
        run(a)
    run(a)
- name: a variable of another scope is another variable
  patterns:
    - pattern-inside: |
        $X = source()
        ...
    - pattern: sink($X)
  lines: [5]
  code: |
    x = source()
    def f(x):
        sink(x)
    def g():
        sink(x)
- name: focus moves the match
  patterns:
    - pattern: f($A, $B)
    - focus-metavariable: $B
  lines: [2]
  code: |
    f(1,
      2)
- name: a list of focuses is their union
  patterns:
    - pattern: f($A, $B)
    - focus-metavariable: [$A, $B]
  lines: [2, 3]
  code: |
    f(
      1,
      2)
- name: comparisons read numbers and constants
  patterns:
    - pattern: key($N)
    - metavariable-comparison: { comparison: $N < 2048 and $N & 1 == 0 }
  lines: [1, 4]
  code: |
    key(1024)
    key(0x1000)
    n = 2 * 256
    key(n)
    key(unknown)
    key(1023)
- name: comparisons strip quotes
  patterns:
    - pattern: mode($M)
    - metavariable-comparison: { metavariable: $M, comparison: $M > 600, strip: true }
  lines: [1]
  code: |
    mode("700")
    mode("400")
- name: a metavariable is matched again
  patterns:
    - pattern: f($X)
    - metavariable-pattern:
        metavariable: $X
        patterns:
          - pattern: g(...)
          - pattern-not: g(1)
  lines: [1, 3]
  code: |
    f(g(2))
    f(g(1))
    f([g(2)])
    f(h(2))
- name: a metavariable can be excluded
  patterns:
    - pattern: f($X)
    - metavariable-pattern:
        metavariable: $X
        patterns:
          - pattern-not: '"..."'
  lines: [2, 3]
  code: |
    f("a")
    f(a)
    f(g("a"))
- name: a string's content is matched as code
  patterns:
    - pattern: exec("$CODE")
    - metavariable-pattern: { metavariable: $CODE, language: python, pattern: danger(...) }
  lines: [1]
  code: |
    exec("x = danger(1)")
    exec("x = 1")
- name: regular expressions select and exclude
  patterns:
    - pattern-regex: (?P<WORD>todo|fixme)\b.*
    - pattern-not-regex: later
    - metavariable-regex: { metavariable: $WORD, regex: todo }
  lines: [1]
  code: |
    # todo now
    # todo later
    # fixme now
- name: a regular expression within a pattern
  patterns:
    - pattern: f(...)
    - pattern-regex: secret
  lines: [2]
  code: |
    f(
      secret)
    g(secret)
