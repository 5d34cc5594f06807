- name: a path follows use
  pattern: std::process::Command::new(...)
  lines: [3]
  code: |
    use std::process::Command;
    fn f() {
        Command::new(a);
        Other::new(a);
    }
- name: a macro
  pattern: format!($F, ...)
  lines: [2]
  code: |
    fn f() {
        format!("{}", a);
        println!("{}", a);
    }
- name: a chain
  pattern: Client::builder(). ... .insecure(true)
  lines: [2]
  code: |
    fn f() {
        Client::builder().a(1).insecure(true).build();
        Client::builder().insecure(false);
    }
- name: a let binding is used later
  pattern: |
    let $X = source();
    ...
    sink($X);
  lines: [2]
  code: |
    fn f() {
        let a = source();
        let b = source();
        if c { sink(a); }
    }
- name: an unsafe block
  pattern: unsafe { ... }
  lines: [2]
  code: |
    fn f() {
        unsafe { a() };
        { a() };
    }
- name: a typed metavariable
  pattern: '($C: Client).get(...)'
  lines: [2]
  code: |
    fn f(a: Client, b: Other) {
        a.get(1);
        b.get(1);
    }
