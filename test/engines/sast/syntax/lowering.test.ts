import { describe, expect, it } from 'vitest';
import { parseFile } from '../../../../engines/sast/syntax/index.js';
import { outline } from './outline.js';

const CASES = {
  typescript: [
    [
      'optional chains and assertions',
      'a?.b!.c?.(d as string)',
      '(call (member (member a b) c) [(cast string d)])',
    ],
    ['templates', '`a${b}c\\n`; sql`x${y}`', '(template "a" b "c\\n") (call sql [(template "x" y)])'],
    [
      'destructuring',
      'const { a, b: [c], d = 1, ...e } = f;',
      '(declare:const (object (pair "a" a) (pair "b" (array c)) (pair "d" (assign:= d (number:1))) (spread e)) ∅ f [])',
    ],
    [
      'arrow functions',
      '(a: string, ...b) => a',
      '(function:lambda ∅ [(parameter a string ∅ []) (parameter:rest b ∅ ∅ [])] (block (return a)) ∅ [] ∅)',
    ],
    [
      'imports',
      "import a, { b as c } from 'm'; import * as d from 'n';",
      '(import "m" default a) (import "m" b c) (import "n" * d)',
    ],
    [
      'exports',
      "export default a; export { b as c }; export * from 'm'; export const d = 1;",
      '(declare default ∅ a [export]) (other:export b "c") (other:export (import "m" * ∅)) (declare:const d ∅ (number:1) [export])',
    ],
    [
      'decorated members',
      'class A extends B { @Get(1) run(@Body() a) {} }',
      '(class:class A [B] (block (function:method run [(parameter a ∅ ∅ [(annotation Body [])])] (block) ∅ [(annotation Get [(number:1)])] ∅)) [])',
    ],
    [
      'loops',
      'for (const a of b) c; for (let i = 0; i < 1; i++) {}',
      '(each (declare a ∅ ∅ []) b (block c)) (loop:for (declare:let i ∅ (number:0) []) (binary:< i (number:1)) (unary:++ i) (block))',
    ],
    [
      'switches',
      'switch (a) { case 1: b; break; default: c }',
      '(switch:fallthrough a [(case [(number:1)] ∅ (block b (break))) (case [] ∅ (block c))])',
    ],
    ['type declarations', 'interface A { b: 1 } type C = A; d', 'd'],
  ],
  javascript: [
    [
      'elements',
      '<a.B c="d" e={f} g {...h}>i {j}</a.B>',
      '(element (member a B) [(keyword c "d") (keyword e f) (keyword g (boolean:true)) (spread h)] ["i" j])',
    ],
    [
      'handlers',
      'try { a } catch (b) { c } finally { d }',
      '(try (block a) [(catch b ∅ (block c))] ∅ (block d))',
    ],
    [
      'class fields',
      'class A { static b = 1; #c; get d() {} }',
      '(class:class A [] (block (declare b ∅ (number:1) [static]) (declare #c ∅ ∅ []) (function:method d [] (block) ∅ [get] ∅)) [])',
    ],
  ],
  python: [
    ['f-strings and neighbouring literals', 'f"a{b!r}{{" r\'\\d\'', '(template "a" b "{\\\\d")'],
    ['arguments', 'a(b, c=1, *d, **e)', '(call a [b (keyword c (number:1)) (spread d) (spread e)])'],
    [
      'parameters',
      '@a.b(1)\nasync def f(c: int = 1, *d, e, **g): return',
      '(function:function f [(parameter c int (number:1) []) (parameter:rest d ∅ ∅ []) (parameter e ∅ ∅ []) (parameter:keywords g ∅ ∅ [])] (block (return ∅)) ∅ [(annotation (member a b) [(number:1)]) async] ∅)',
    ],
    [
      'comparisons',
      'a not in b and 1 < c < 2',
      '(binary:&& (binary:not in a b) (binary:&& (binary:< (number:1) c) (binary:< c (number:2))))',
    ],
    ['comprehensions', '[a for b in c if d]', '(comprehension a [(each b c ∅) d])'],
    ['elif chains', 'if a: b\nelif c: d\nelse: e', '(if a (block b) (block (if c (block d) (block e))))'],
    [
      'imports',
      'import a.b as c\nfrom ..d import e as f, g',
      '(import "a.b" ∅ c) (import "..d" e f) (import "..d" g g)',
    ],
    [
      'handlers and context managers',
      'try:\n  with a() as b: c\nexcept (D, E) as f: raise',
      '(try (block (with [(declare b ∅ (call a []) [])] (block c))) [(catch f (array:tuple D E) (block (throw ∅)))] ∅ ∅)',
    ],
    [
      'match statements',
      'match a:\n  case "b" | -1: c\n  case [d, e] if f: g\n  case _: h',
      '(switch a [(case ["b" (unary:- (number:1))] ∅ (block c)) (case [(declare (array:tuple d e) ∅ ∅ [])] f (block g)) (case [] ∅ (block h))])',
    ],
  ],
  go: [
    [
      'short declarations',
      'func f() { a, b := c(d...) }',
      '(function:function f [] (block (declare::= (array:tuple a b) ∅ (call c [(spread d)]) [])) ∅ [] ∅)',
    ],
    [
      'methods',
      'func (s *S) f(a, b string, c ...int) (d.E, error) {}',
      '(function:method f [(parameter a string ∅ []) (parameter b string ∅ []) (parameter:rest c (index int ∅) ∅ [])] (block) [(parameter ∅ (member d E) ∅ []) (parameter ∅ error ∅ [])] [] (parameter s S ∅ []))',
    ],
    [
      'literals',
      'var a = []*B{{C: 1}}; var d = map[string]int{"e": 2}; var f = []byte(`\\n`)',
      '(declare a ∅ (array (new B [(keyword C (number:1))] ∅)) []) (declare d ∅ (object (pair "e" (number:2))) []) (declare f ∅ (cast (index byte ∅) "\\\\n") [])',
    ],
    [
      'initializers',
      'func f() { if a := b(); a { c() } else if d {} }',
      '(function:function f [] (block (block (declare::= a ∅ (call b []) []) (if a (block (call c [])) (block (if d (block) ∅))))) ∅ [] ∅)',
    ],
    [
      'ranges',
      'func f() { for _, a := range b { go c(a) } }',
      '(function:function f [] (block (each (declare (array:tuple _ a) ∅ ∅ []) b (block (unary:go (call c [a]))))) ∅ [] ∅)',
    ],
    [
      'type switches',
      'func f() { switch a := b.(type) { case C: d(a); default: } }',
      '(function:function f [] (block (switch (other:type_of (declare a ∅ b [])) [(case [C] ∅ (block (call d [a]))) (case [] ∅ (block))])) ∅ [] ∅)',
    ],
    [
      'structs',
      'type A struct { b.C; d, e string }',
      '(class:struct A [(member b C)] (block (declare d string ∅ []) (declare e string ∅ [])) [])',
    ],
  ],
  java: [
    [
      'declarations',
      'final List<String> a = new ArrayList<>(), b[];',
      '(declare a List (new ArrayList [] ∅) [final]) (declare b (index List ∅) ∅ [final])',
    ],
    [
      'annotations',
      'class A { @B(c = 1) public void d(@E String... f) {} }',
      '(class:class A [] (block (function:method d [(parameter:rest f (index String ∅) ∅ [(annotation E [])])] (block) void [(annotation B [(keyword c (number:1))]) public] ∅)) [])',
    ],
    [
      'resources',
      'try (var a = b()) { c(); } catch (D | E f) {}',
      '(try (block (with [(declare a ∅ (call b []) [])] (block (call c [])))) [(catch f (array:tuple D E) (block))] ∅ ∅)',
    ],
    [
      'arrays and casts',
      'a = new String[] { (String) b, new byte[0x10] };',
      '(assign:= a (array (cast String b) (new (index byte ∅) [(number:16)] ∅)))',
    ],
    [
      'switches',
      "switch (a) { case 'b': case 'c': d(); default: e(); }",
      '(switch:fallthrough a [(case ["b"] ∅ (block)) (case ["c"] ∅ (block (call d []))) (case [] ∅ (block (call e [])))])',
    ],
    [
      'lambdas',
      'a.b(c -> c, D::e);',
      '(call (member a b) [(function:lambda ∅ [(parameter c ∅ ∅ [])] (block (return c)) ∅ [] ∅) (member D e)])',
    ],
    [
      'records',
      'record A(String b) implements C {}',
      '(class:class A [C] (block (declare b String ∅ [])) [])',
    ],
  ],
  csharp: [
    [
      'interpolations',
      'var a = $"b{c:d}" + @"e\\""";',
      '(declare a ∅ (binary:+ (template "b" c) "e\\\\\\"") [])',
    ],
    [
      'initializers',
      'A b = new(c) { D = 1, ["e"] = 2 };',
      '(declare b A (new A [c (keyword D (number:1)) (pair "e" (number:2))] ∅) [])',
    ],
    [
      'arguments',
      'a?.B<C>(d: 1, out var e, ref f);',
      '(call (member a B) [(keyword d (number:1)) (declare e ∅ ∅ []) (unary:& f)])',
    ],
    [
      'members',
      'namespace N { class A(B c) : D { [E(F = 1)] public int G { get; set; } void H(params int[] i) => this.J(this); } }',
      '(class:class A [D] (block (declare c B ∅ []) (declare G int ∅ [(annotation E [(keyword F (number:1))]) public]) (function:method H [(parameter:rest i (index int ∅) ∅ [])] (block (return (call (member this J) [this]))) void [] ∅)) [])',
    ],
    [
      'anonymous objects',
      'a = new { b = 1, c.D };',
      '(assign:= a (object (pair "b" (number:1)) (pair "D" (member c D))))',
    ],
    [
      'switches',
      'switch (a) { case 1: case B c when d: e(); break; default: break; }',
      '(switch:fallthrough a [(case [(number:1)] ∅ (block)) (case [(declare c B ∅ [])] d (block (call e []) (break))) (case [] ∅ (block (break)))])',
    ],
    [
      'usings',
      'using A.B; using C = D.E; using (var f = g()) {}',
      '(import "A.B" * ∅) (import "D.E" ∅ C) (with [(declare f ∅ (call g []) [])] (block))',
    ],
  ],
  ruby: [
    [
      'calls and blocks',
      'a.b(c, d: 1, "e" => 2) { |f| f.g }',
      '(call (member a b) [c (keyword d (number:1)) (pair "e" (number:2)) (function:lambda ∅ [(parameter f ∅ ∅ [])] (block (call (member f g) [])) ∅ [] ∅)])',
    ],
    ['interpolations', '"a#{b}"; `c #{d}`; :e', '(template "a" b) (template:shell "c " d) "e"'],
    ['heredocs', 'a(<<~B, c)\n  d #{e}\nB\n', '(call a [(template "\\n  d " e "\\n") c])'],
    ['modifiers', 'return unless a and b', '(if (unary:! (binary:&& a b)) (block (return ∅)) ∅)'],
    ['assignments', 'a.b ||= @c[1]', '(assign:||= (member a b) (index @c (number:1)))'],
    [
      'methods',
      'class A < B::C\n  def self.d(e = 1, *f, g:)\n    h\n  rescue I => j\n    k\n  end\nend',
      '(class:class A [(member B C)] (block (function:method d [(parameter e ∅ (number:1) []) (parameter:rest f ∅ ∅ []) (parameter g ∅ ∅ [])] (block (try (block h) [(catch j I (block k))] ∅ ∅)) ∅ [static] ∅)) [])',
    ],
    [
      'cases',
      'case a\nwhen 1, 2 then b\nelse c\nend',
      '(switch a [(case [(number:1) (number:2)] ∅ (block b)) (case [] ∅ (block c))])',
    ],
  ],
  rust: [
    [
      'macros',
      'fn f() { format!("{a} {}", b.c(), d = 1); json!({ "e": g.h }); }',
      '(function:function f [] (block (call format! ["{a} {}" (call (member b c) []) (keyword d (number:1)) a]) (call json! [(other:token_tree "e" (member g h))])) ∅ [] ∅)',
    ],
    [
      'attributes and patterns',
      '#[get("/")]\npub async fn f(Path((a, b)): web::Path<(u8, u8)>) {}',
      '(function:function f [(parameter (array:tuple (array:tuple a b)) (member web Path) ∅ [])] (block) ∅ [(annotation get ["/"]) pub async] ∅)',
    ],
    ['use trees', 'use a::{self, b::{c as d, *}};', '(import "a" ∅ ∅) (import "a.b" c d) (import "a.b" * ∅)'],
    [
      'conditional bindings',
      'fn f() { if let Some(a) = b { c } let Ok(d) = e else { return }; }',
      '(function:function f [] (block (if (declare (array:tuple a) ∅ b []) (block c) ∅) (if (unary:! (declare (array:tuple d) ∅ e [])) (block (return ∅)) ∅)) ∅ [] ∅)',
    ],
    [
      'matches',
      'fn f() { match a { 1 | 2 => b, Some(c) if d => e, _ => g } }',
      '(function:function f [] (block (switch a [(case [(number:1) (number:2)] ∅ (block b)) (case [(declare (array:tuple c) ∅ ∅ [])] d (block e)) (case [] ∅ (block g))])) ∅ [] ∅)',
    ],
    [
      'chains',
      'fn f() { A::<B>::new(&mut c).await?.d(|e| E { e, g: 1 }) }',
      '(function:function f [] (block (call (member (unary:? (unary:await (call (member A new) [(unary:& c)]))) d) [(function:lambda ∅ [(parameter e ∅ ∅ [])] (block (new E [(keyword e e) (keyword g (number:1))] ∅)) ∅ [] ∅)])) ∅ [] ∅)',
    ],
    [
      'methods',
      'impl A for B { fn c(&self) -> &str {} }',
      '(class:impl B [A] (block (function:method c [] (block) str [] (parameter self ∅ ∅ []))) [])',
    ],
  ],
};

describe.each(Object.keys(CASES))('%s', (language) => {
  it.each(CASES[language])('lowers %s', async (_, code, expected) => {
    const file = await parseFile('sample', `${code}\n`, language);
    expect(file.errors).toEqual([]);
    expect(file.root.children.map(outline).join(' ')).toBe(expected);
  });
});
