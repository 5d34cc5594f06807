- name: a typed metavariable
  pattern: (Statement $S).execute(...)
  lines: [4, 6, 7]
  code: |
    class A {
      Statement field;
      void f(Statement a, Other b) {
        a.execute(q);
        b.execute(q);
        this.field.execute(q);
        new Statement().execute(q);
      }
    }
- name: a qualified type follows imports
  pattern: (java.sql.Statement $S).execute(...)
  lines: [4, 5]
  code: |
    import java.sql.Statement;
    class A {
      void f(Statement a, java.sql.Statement b, Other c) {
        a.execute(q);
        b.execute(q);
        c.execute(q);
      }
    }
- name: a simple type does not match a qualified one
  pattern: (Statement $S).execute(...)
  lines: [3]
  code: |
    class A {
      void f(Statement a, java.sql.Statement b) {
        a.execute(q);
        b.execute(q);
      }
    }
- name: a simple class name in new
  pattern: new File(...)
  lines: [3]
  code: |
    class A {
      void f() {
        new File(a);
        new java.io.File(a);
      }
    }
- name: a condition on the type
  patterns:
    - pattern: f($X)
    - metavariable-type: { metavariable: $X, type: String }
  lines: [3, 5]
  code: |
    class A {
      void g(String a, int b) {
        f(a);
        f(b);
        f("c");
      }
    }
- name: static imports and qualified names
  pattern: java.security.MessageDigest.getInstance("MD5")
  lines: [6, 7]
  code: |
    import java.security.MessageDigest;
    import static java.security.MessageDigest.getInstance;
    class A {
      static final String NAME = "MD" + "5";
      void f() {
        MessageDigest.getInstance(NAME);
        getInstance("MD5");
        Other.getInstance("MD5");
      }
    }
- name: modifiers and annotations may be left out
  pattern: public $T $M(..., @Param $U $P, ...) { ... }
  lines: [2]
  code: |
    class A {
      public static void f(int a, @Param final String b) throws E {}
      private void g(@Param String b) {}
      public void h(String b) {}
      public void i(@Param("x") String b) {}
    }
- name: an annotation's arguments
  pattern: '@Mapping(..., method = GET, ...)'
  lines: [2]
  code: |
    class A {
      @Mapping(path = "/", method = GET)
      void f() {}
      @Mapping(path = "/")
      void g() {}
    }
- name: a class has at least these bases and members
  pattern: |
    class $C implements Trust {
      void check(...) {}
    }
  lines: [1]
  code: |
    class A extends B implements C, Trust {
      int x;
      void check(int a) {}
    }
    class D implements Trust {
      void check(int a) { go(); }
    }
- name: a statement metavariable needs a statement
  pattern: void $M() { $S; }
  lines: [3]
  code: |
    class A {
      void f() {}
      void g() { a(); }
      void h() { a(); b(); }
    }
- name: a declaration
  pattern: Cookie $C = new Cookie(...);
  lines: [3, 6]
  code: |
    class A {
      void f() {
        final Cookie a = new Cookie(1);
        Object b = new Cookie(1);
        c = new Cookie(1);
        try (Cookie d = new Cookie(1)) {}
      }
    }
- name: something that never follows
  patterns:
    - pattern: $C = new Cookie(...);
    - pattern-not-inside: |
        $C = new Cookie(...);
        ...
        $C.setSecure(true);
  lines: [4]
  code: |
    class A {
      void f() {
        Cookie a = new Cookie(1);
        Cookie b = new Cookie(1);
        if (x) { a.setSecure(true); }
      }
    }
- name: a try without finally has none
  pattern: try { ... } catch (IOException $E) { ... }
  lines: [5, 7]
  code: |
    class A {
      void f() {
        try { a(); } catch (IOException e) {} finally { b(); }
        try { a(); } catch (Other e) {}
        try { a(); } catch (Other e) {} catch (IOException e) {}
        try { a(); } catch (Other | IOException e) {}
        try (R r = open()) { a(); } catch (IOException e) {}
      }
    }
- name: a cast is passed over
  pattern: f(g())
  lines: [3, 4]
  code: |
    class A {
      void h() {
        f(g());
        f((String) g());
      }
    }
- name: a call does not match one on an object
  pattern: run(...)
  lines: [3]
  code: |
    class A {
      void h() {
        run(1);
        this.run(1);
        a.run(1);
      }
    }
- name: a lambda
  pattern: f(($A) -> true)
  lines: [3]
  code: |
    class A {
      void h() {
        f(a -> true);
        f((a) -> false);
      }
    }
- name: an anonymous class
  patterns:
    - pattern-inside: new Trust() { ... }
    - pattern: void check(...) {}
  lines: [3]
  code: |
    class A {
      Trust t = new Trust() {
        void check() {}
      };
      void check() {}
    }
