import { describe, expect, it } from 'vitest';
import { scanCode } from '../../../support/code-scan.js';
import { mistakesIn, probeRules, PROGRAMS } from '../../../support/flows.js';

/** For each language: a class with an injected `repo`, and calls on it and on a local object of unknown class. */
const STORES = {
  javascript: `class A {
    constructor(repo) { this.repo = repo; this.names = new Set(); }
    save() { this.repo.add(source()); safe(this.repo.statement()); safe(this.repo.table); safe(wrap(this.repo)); }
    later() { safe(this.repo.toString()); sink(this.names.describe()); }
    local() { const parts = make(); parts.add(source()); sink(parts.statement()); this.names.add(source()); }
    render() { this.repo.add(source()); sink(this.repo.toString()); for (const each of this.repo) sink(each); }
    cache(id) { this.repo.set(source(), 'x'); safe(this.repo.get(id)); this.repo.set(id, source()); sink(this.repo.get(id)); }
  }`,
  python: `class A:
    def __init__(self, repo): self.repo = repo; self.names = set()
    def save(self): self.repo.add(source()); safe(self.repo.statement()); safe(self.repo.table)
    def injected(self, db): db.add(source()); safe(db.statement())
    def later(self): safe(str(self.repo)); sink(self.names.describe())
    def local(self): parts = make(); parts.add(source()); sink(parts.statement()); self.names.add(source())
    def render(self): self.repo.add(source()); sink(','.join(self.repo))
    def fill(self, parts, text): parts.add(text)
    def helped(self): parts = make(); self.fill(parts, source()); sink(parts.statement())`,
  go: `package main
    type A struct { repo Repo }
    func (a *A) save() { a.repo.Add(source()); safe(a.repo.Statement()); safe(a.repo.Table) }
    func (a *A) later() { safe(a.repo.String()) }
    func (a *A) local() { parts := build(); parts.Add(source()); sink(parts.Statement()) }
    func (a *A) render() { a.repo.Add("q", source()); sink(a.repo.Encode()) }`,
  java: `class Main {
    Repo repo; List<String> names; ThreadLocal<String> holder;
    void save() { repo.insert(source()); safe(repo.statement()); safe(repo.getStatement(1)); }
    void later() { safe(repo.toString()); sink(names.get(0)); sink(holder.get()); }
    void local() { Parts parts = make(); parts.insert(source()); sink(parts.statement()); }
    void keep() { names.add(source()); holder.set(source()); }
    void render() { repo.add(source()); sink(repo.toString()); }
  }`,
  csharp: `class Main {
    IRepo repo; List<string> names;
    void Save() { repo.Add(source()); safe(repo.Statement()); safe(repo.Table); }
    void Later() { safe(repo.ToString()); sink(names[0]); }
    void Local() { var parts = Make(); parts.Add(source()); sink(parts.Statement()); names.Add(source()); }
    void Render() { repo.Add(source()); sink(repo.ToString()); }
  }`,
  ruby: `class A
    def save; @repo.update(source()); safe(@repo.statement); end
    def later; safe(@repo.to_s); end
    def local; parts = make(1); parts.update(source()); sink(parts.statement); end
    def render; @repo.add(source()); sink(@repo.to_s); end
  end`,
  rust: `struct A { repo: Repo }
  impl A {
    fn save(&self) { self.repo.insert(source()); safe(self.repo.statement()); safe(self.repo.table); }
    fn later(&self) { safe(self.repo.to_string()); }
    fn local(&self) { let mut parts = make(); parts.insert(source()); sink(parts.statement()); }
    fn render(&self) { self.repo.insert(source()); sink(self.repo.to_string()); }
  }`,
};

function mistakes(language, code) {
  return mistakesIn({ [PROGRAMS[language][0]]: `${code}\n` }, { custom: probeRules(language) });
}

async function flowsIn(body) {
  const code = `app.get('/', (req, res) => { store.last = req.query.a; ${body} });`;
  const { findings } = await scanCode({ 'app.js': code });
  return findings.filter(({ evidence }) => evidence.flow).map(({ cwe }) => cwe[0]);
}

describe('a long-lived object', () => {
  it.each(Object.keys(STORES))('is not tainted by what it is asked to store, in %s', async (language) => {
    expect(await mistakes(language, STORES[language])).toEqual([]);
  });

  it('gives a clean record for a tainted key, though one of its fields is tainted', async () => {
    expect(await flowsIn('res.redirect(store.findById(req.query.id));')).toEqual([]);
    expect(await flowsIn('res.redirect([store.last].findLast(isSet));')).toEqual(['CWE-601']);
  });

  it('does not pass one tainted field to all that is made with its help', async () => {
    expect(await flowsIn('res.redirect(homeOf(store));')).toEqual([]);
    expect(await flowsIn('res.redirect(homeOf(store.last));')).toEqual(['CWE-601']);
    expect(await flowsIn('res.redirect(serialize(store));')).toEqual(['CWE-601']);
    expect(await flowsIn('res.redirect(homeOf({ last: store.last }));')).toEqual(['CWE-601']);
  });

  it('may be a parameter that a closure has kept', async () => {
    const code = `def routes(store):
    def save():
        store.add(source()); safe(store.statement())
        parts = make(); parts.add(source()); sink(parts.statement())`;
    expect(await mistakes('python', code)).toEqual([]);
  });

  it('keeps the fields of a deeply nested record apart', async () => {
    const code = `class A:
    def edit(self, key):
        self.store.data['users'][key]['name'] = source()
        safe(self.store.data['users'][key].folder); sink(self.store.data['users'][key]['name'])`;
    expect(await mistakes('python', code)).toEqual([]);
  });
});

describe('a function that is run later', () => {
  it.each([
    ['python', 'Thread(target=work, args=(store, source()))'],
    ['python', "Thread(target=work, kwargs={'text': source(), 'store': store})"],
    ['python', 'pool.submit(work, store, source())'],
    ['javascript', 'setTimeout(work, 10, store, source())'],
  ])('gets each argument in its own parameter, in %s: %s', async (language, call) => {
    const code =
      language === 'python'
        ? `def work(store, text): safe(store.folder); sink(text)\ndef main(): ${call}`
        : `function work(store, text) { safe(store.folder); sink(text); }\nfunction main() { ${call}; }`;
    expect(await mistakes(language, code)).toEqual([]);
  });
});
