- name: a typed metavariable
  pattern: '($R: Request).body'
  lines: [2]
  code: |
    function f(a: Request, b: Other) {
      a.body;
      b.body;
    }
- name: types may be left out
  pattern: function $F($A) { ... }
  lines: [1]
  code: |
    export async function f<T>(a: T): Promise<T> {}
    function g() {}
- name: decorated parameters
  patterns:
    - pattern: function $F(..., @Body(...) $P, ...) { ... }
    - focus-metavariable: $P
  lines: [5]
  code: |
    class A {
      @Post()
      f(
        @Param() a: string,
        @Body() b: string,
      ) {}
    }
- name: a cast
  pattern: $X as any
  lines: [1]
  code: |
    f(a as any);
    f(a as string);
- name: a class with a decorator and a member
  pattern: |
    @Controller(...)
    class $C { ... }
  lines: [1]
  code: |
    @Controller('a')
    class A extends B {}
    class C {}
