- name: an aliased package
  pattern: exec.Command(...)
  lines: [4]
  code: |
    package a
    import run "os/exec"
    func f() {
      run.Command(a)
      other.Command(a)
    }
- name: a struct's fields match in any order
  pattern: 'tls.Config{..., Skip: true, ...}'
  lines: [2]
  code: |
    package a
    var a = &tls.Config{Skip: true, Name: n}
    var b = tls.Config{Name: n}
- name: a struct without an ellipsis has just these fields
  pattern: 'Config{A: 1, B: 2}'
  lines: [2]
  code: |
    package a
    var a = Config{B: 2, A: 1}
    var b = Config{A: 1, B: 2, C: 3}
- name: an assignment matches declarations
  pattern: $X = f()
  lines: [3, 4, 5, 6]
  code: |
    package a
    func g() {
      a := f()
      var b = f()
      c = f()
      d, err := f()
    }
- name: a short declaration
  pattern: $X := f()
  lines: [3]
  code: |
    package a
    func g() {
      a := f()
      var b = f()
      c = f()
    }
- name: several results
  pattern: $X, ... := f()
  lines: [3, 5]
  code: |
    package a
    func g() {
      a, err := f()
      b := f()
      if c, err := f(); err != nil {}
    }
- name: a typed metavariable
  pattern: '($R : *http.Request).FormValue(...)'
  lines: [3]
  code: |
    package a
    func f(r *http.Request, o *Other) {
      r.FormValue("a")
      o.FormValue("a")
    }
- name: a named function is no literal
  pattern: func $F($W http.ResponseWriter, ...) { ... }
  lines: [2]
  code: |
    package a
    func f(w http.ResponseWriter, r *http.Request) {}
    var h = func(w http.ResponseWriter) {}
- name: any for loop
  pattern: for ... { ... }
  lines: [3, 4, 5, 6]
  code: |
    package a
    func f() {
      for i := 0; i < 1; i++ {}
      for a {}
      for _, a := range b {}
      for {}
    }
- name: statements after an import
  patterns:
    - pattern-inside: |
        import "math/rand"
        ...
    - pattern: rand.Int()
  lines: [6]
  code: |
    package a
    import (
      "fmt"
      "math/rand"
    )
    func f() { rand.Int() }
- name: a deferred call follows
  pattern: |
    $F, $E := open()
    ...
    defer $F.Close()
  lines: [3]
  code: |
    package a
    func f() {
      a, err := open()
      if err != nil { return }
      defer a.Close()
    }
    func g() {
      a, err := open()
      a.Close()
    }
- name: an octal mode is compared by value
  patterns:
    - pattern: chmod($M)
    - metavariable-comparison: { metavariable: $M, comparison: $M > 0o600 }
  lines: [3]
  code: |
    package a
    func f() {
      chmod(0777)
      chmod(0600)
    }
- name: a statement matches each call of a chain
  patterns:
    - pattern: |
        $T := open()
        ...
        $T. ... .$M($V)
    - metavariable-regex: { metavariable: $M, regex: Order }
  lines: [3]
  code: |
    package a
    func f() {
      t := open()
      t.Order(a).Find(b)
    }
