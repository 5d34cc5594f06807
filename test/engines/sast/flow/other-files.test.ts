import { describe, expect, it } from 'vitest';
import { ruleText, scanCode } from '../../../support/code-scan.js';
import { mistakesIn, probeRules } from '../../../support/flows.js';

const USE = 'export function use(v) { sink(v); }';

const CASES = [
  [
    'an alias of tsconfig.json that another one extends',
    'typescript',
    {
      'tsconfig.json':
        '{ "compilerOptions": { "baseUrl": ".", "paths": { "@db/*": ["packages/db/*"] } } } // shared',
      'web/tsconfig.json': '{ "extends": "../tsconfig" }',
      'web/a.ts':
        "import { use } from '@db/store'; import * as words from 'lib/words'; use(source()); safe(words.blank(source()));",
      'packages/db/store.ts': USE,
      'lib/words.ts': "export const blank = (v: string) => '';",
    },
  ],
  [
    'renamed and starred exports',
    'typescript',
    {
      'a.ts': "import { save } from './db/index.js'; save(source());",
      'db/index.ts': "export * from './other'; export * from './names';",
      'db/other.ts': 'export function use(v) { safe(v); }',
      'db/names.ts': "import { use } from './store'; export { use as save };",
      'db/store.ts': USE,
    },
  ],
  [
    'an injected service',
    'typescript',
    {
      'a.ts':
        "import { Store } from './store'; class A { constructor(private readonly store: Store) {} go() { this.store.use(source()); } }",
      'store.ts': 'export class Store { async use(v: string) { sink(v); } }',
    },
  ],
  [
    'CommonJS in its several forms',
    'javascript',
    {
      'a.js': `const run = require('./run'), store = require('./store'), { Old } = require('./old');
      run(source()); store.use(source()); new Old().use(source()); require('./object').use(source());`,
      'run.js': 'module.exports = function (v) { sink(v); };',
      'store.js': 'const store = {}; store.use = (v) => sink(v); module.exports = store;',
      'old.js': 'function Old() {} Old.prototype.use = function (v) { sink(v); }; exports.Old = Old;',
      'object.js': 'module.exports = { use(v) { this.inner(v); }, inner(v) { sink(v); } };',
    },
  ],
  [
    'modules that import each other',
    'javascript',
    {
      'a.js': "import { b } from './b'; export const a = b; export * from './b'; sink(a(source()));",
      'b.js': "import { a } from './a'; export const b = a; export * from './a';",
    },
  ],
  [
    'a source three files away',
    'javascript',
    {
      'a.js': "import { b } from './b'; sink(b());",
      'b.js': "import { c } from './c'; export const b = () => 'id ' + c();",
      'c.js': 'export const c = () => source();',
    },
  ],
  [
    'constants that another file holds',
    'javascript',
    {
      'a.js': `import { columns, root, pattern } from './b'; const a = source();
      if (columns.includes(a)) safe(a); if (pattern.test(a)) safe(a); safeUrl(root + a); sink(a);`,
      'b.js': "export const columns = ['x'], root = 'https://example.com/', pattern = /^\\w+$/;",
    },
  ],
  [
    'relative imports in a package under src',
    'python',
    {
      'src/shop/__init__.py': '',
      'src/shop/web/__init__.py': '',
      'src/shop/web/views.py':
        'from .. import store\nfrom shop.words import blank\ndef view():\n    store.use(source())\n    safe(blank(source()))\n',
      'src/shop/store.py': 'def use(v):\n    sink(v)\n',
      'src/shop/words.py': "def blank(v):\n    return ''\n",
    },
  ],
  [
    'the class that is imported, not its namesake',
    'java',
    {
      'app/web/A.java':
        'package web; import db.Store; import static db.Words.*; class A { void go() { Store.use(source()); safe(blank(source())); } }',
      'lib/db/Store.java': 'package db; public class Store { public static void use(String v) { sink(v); } }',
      'lib/db/Words.java':
        'package db; public class Words { public static String blank(String v) { return ""; } }',
      'lib/old/Store.java':
        'package old; public class Store { public static void use(String v) { safe(v); } }',
    },
  ],
  [
    'the declared types of the fields of a tainted object',
    'java',
    {
      'A.java':
        'class A { void go() { Form f = source(); sink(f.getName()); safe(f.getAge()); safe(f.order); } }',
      'Form.java': '@Data class Form { String name; int age; Order order; }',
      'Order.java': 'enum Order { UP, DOWN }',
    },
  ],
  [
    'a module in a folder below the repository',
    'go',
    {
      'api/go.mod': 'module example.com/api/v2\n',
      'api/cmd/a.go':
        'package main\nimport db "example.com/api/v2/internal/store"\nfunc main() { db.New().Use(source()) }\n',
      'api/internal/store/new.go':
        'package store\ntype Store struct{}\nfunc New() *Store { return &Store{} }\n',
      'api/internal/store/use.go': 'package store\nfunc (s *Store) Use(v string) { sink(v) }\n',
    },
  ],
  [
    'a scope of a model',
    'ruby',
    {
      'a.rb': 'User.named(source())',
      'models/user.rb': 'class User < ApplicationRecord\n  scope :named, ->(name) { sink(name) }\nend',
    },
  ],
  [
    'a sibling module',
    'rust',
    {
      'src/main.rs': 'mod web;',
      'src/web/views.rs': 'use super::store::apply as save;\nfn view() { save(source()); }',
      'src/web/store.rs': 'pub fn apply(v: String) { sink(v); }',
      'src/web.rs': 'mod views; mod store;',
    },
  ],
  [
    'another crate of a workspace, and the library beside a binary',
    'rust',
    {
      'api/Cargo.toml': '[package]\nname = "shop-api"',
      'api/src/main.rs':
        'use shop_store::Store; fn go(store: Store) { store.save(source()); shop_api::log(source()); }',
      'api/src/lib.rs': 'pub fn log(v: String) { sink(v); }',
      'store/Cargo.toml': '[package]\nname = "shop-store"\n\n[[bin]]\nname = "migrate"',
      'store/src/lib.rs': 'pub struct Store {} impl Store { pub fn save(&self, v: String) { sink(v); } }',
    },
  ],
  [
    'an interface into the package that has all its methods',
    'go',
    {
      'go.mod': 'module shop',
      'orders/orders.go': `package orders
type Repository interface { Save(v string); Close() }
type Service struct { orders Repository }
func (s *Service) Save(v string) { s.orders.Save(source()) }`,
      'postgres/orders.go':
        'package postgres\nfunc (o *Orders) Save(v string) { sink(v) }\nfunc (o *Orders) Close() {}',
      'storage/files.go': 'package storage\nfunc (f *Files) Save(v string) { safe(v) }',
    },
  ],
  [
    'a generic function',
    'go',
    {
      'a.go': 'package app\nfunc run(r Request) { sink(decode[Order](r)) }',
      'b.go': 'package app\nfunc decode[T any](r Request) T { return source() }',
    },
  ],
  [
    'a class in a file of another name',
    'csharp',
    {
      'Web/A.cs': 'using Shop.Data; class A { Users users; void Go() { users.Find(source()); } }',
      'Data/Stores.cs': 'namespace Shop.Data; class Users { public void Find(string v) { sink(v); } }',
    },
  ],
  [
    'a trait object under its path, and an impl block in another file',
    'rust',
    {
      'src/main.rs': `mod db; mod pg; mod search;
      fn go(store: Arc<dyn db::Store + Send>, pool: db::Pool) { store.load(source()); pool.search(source()); }`,
      'src/db.rs': 'pub trait Store { fn load(&self, v: String); } pub struct Pool {}',
      'src/pg.rs':
        'use crate::db::Store; struct Pg; impl Store for Pg { fn load(&self, v: String) { sink(v); } }',
      'src/search.rs': 'use crate::db::Pool; impl Pool { pub fn search(&self, v: String) { sink(v); } }',
    },
  ],
  [
    'the elements of a declared list',
    'java',
    {
      'A.java': 'class A { List<Hook> hooks; void go() { for (var hook : hooks) hook.run(source()); } }',
      'Hook.java': 'class Hook { void run(String v) { sink(v); } }',
    },
  ],
  [
    'the values of a declared map',
    'go',
    {
      'a.go': 'package app\nfunc run(hooks map[string]*Hook) { hooks["a"].Run(source()) }',
      'b.go': 'package app\ntype Hook struct {}\nfunc (h *Hook) Run(v string) { sink(v) }',
    },
  ],
];

describe('a flow into other files', () => {
  it.each(CASES)('follows %s', async (_name, language, files) => {
    expect(await mistakesIn(files, { custom: probeRules(language) })).toEqual([]);
  });

  it('shows each step, also through a function that was analysed for an earlier call', async () => {
    const files = {
      'a.js': "import { wrap, use } from './b';\nwrap(source());\nconst id = source();\nuse(\nwrap(id));",
      'b.js':
        "export function wrap(text) {\n  return '(' + text;\n}\nexport function use(query) {\n  sink(query);\n}",
    };
    const { findings } = await scanCode(files, { custom: probeRules('javascript') });
    expect(
      findings.map(({ evidence }) => evidence.flow.map(({ kind, path, line }) => `${kind} ${path}:${line}`)),
    ).toEqual([
      [
        'source a.js:3',
        'step a.js:3',
        'step a.js:5',
        'step b.js:1',
        'step b.js:2',
        'step a.js:4',
        'step b.js:4',
        'sink b.js:5',
      ],
    ]);
  });

  it('reads a value from a properties file', async () => {
    const weak = { mode: 'taint', 'pattern-sources': [{ pattern: '"MD5"' }] };
    const custom = [
      ruleText('java', {
        ...weak,
        'pattern-sinks': JSON.parse(probeRules('java')[0]).rules[0]['pattern-sinks'],
      }),
    ];
    const files = {
      'src/A.java': `class A { void go() { Properties p = new Properties(); p.load(open("app.properties"));
        sink(p.getProperty("old", "SHA-256")); safe(p.getProperty("new", "MD5")); sink(p.getProperty("absent", "MD5")); } }`,
      'resources/app.properties': '# digests\nold = MD5\nnew=SHA-256\n',
    };
    expect(await mistakesIn(files, { custom })).toEqual([]);
  });
});
