- name: a typed metavariable
  pattern: (Formatter $F).Deserialize(...)
  lines: [3, 6]
  code: |
    class A {
      void F(Formatter a, Other b) {
        a.Deserialize(s);
        b.Deserialize(s);
        var c = new Formatter();
        c.Deserialize(s);
      }
    }
- name: attributes may be left out
  pattern: |
    [HttpPost]
    public $T $M(...) { ... }
  lines: [2]
  code: |
    class A {
      [HttpPost]
      [Authorize]
      public async Task F(int a) {}
      public void G() {}
    }
- name: a property set in an initializer
  patterns:
    - pattern: Secure = false
    - pattern-inside: new Options { ... }
  lines: [4]
  code: |
    class A {
      void F() {
        var a = new Options {
          Secure = false,
          Other = false
        };
      }
    }
- name: an initializer need not be written
  pattern: new Options()
  lines: [3]
  code: |
    class A {
      void F() {
        var a = new Options();
        var b = new Options() { Secure = false };
        var c = new Options { Secure = false };
        var d = new Options(1);
      }
    }
- name: an interpolated string
  pattern: Run($"...")
  lines: [3]
  code: |
    class A {
      void F(string a) {
        Run($"x{a}");
        Run("x");
      }
    }
- name: statements after a using directive
  patterns:
    - pattern-inside: |
        using System.Net;
        ...
    - pattern: Create(...)
  lines: [3]
  code: |
    using System.Net;
    namespace N {
      class A { void F() { Create(1); } }
    }
- name: a named argument
  pattern: 'Run(..., shell: true, ...)'
  lines: [3]
  code: |
    class A {
      void F() {
        Run(a, shell: true);
        Run(a, shell: false);
      }
    }
