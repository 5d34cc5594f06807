- name: an aliased package
  pattern: exec.Command(...)
  code: |
    package a
    import run "os/exec"
    func f() {
      run.Command(a)
      other.Command(a)
    }
- name: a struct's fields match in any order
  pattern: 'tls.Config{..., Skip: true, ...}'
  code: |
    package a
    var a = &tls.Config{Skip: true, Name: n}
    var b = tls.Config{Name: n}
- name: a struct without an ellipsis has just these fields
  pattern: 'Config{A: 1, B: 2}'
  code: |
    package a
    var a = Config{B: 2, A: 1}
    var b = Config{A: 1, B: 2, C: 3}
- name: an assignment matches declarations
  pattern: $X = f()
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
  code: |
    package a
    func g() {
      a := f()
      var b = f()
      c = f()
    }
- name: several results
  pattern: $X, ... := f()
  code: |
    package a
    func g() {
      a, err := f()
      b := f()
      if c, err := f(); err != nil {}
    }
- name: a typed metavariable
  pattern: '($R : *http.Request).FormValue(...)'
  code: |
    package a
    func f(r *http.Request, o *Other) {
      r.FormValue("a")
      o.FormValue("a")
    }
- name: a named function is no literal
  pattern: func $F($W http.ResponseWriter, ...) { ... }
  code: |
    package a
    func f(w http.ResponseWriter, r *http.Request) {}
    var h = func(w http.ResponseWriter) {}
- name: any for loop
  pattern: for ... { ... }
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
  code: |
    package a
    func f() {
      chmod(0777)
      chmod(0600)
    }
