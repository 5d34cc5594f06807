import { describe, expect, it } from 'vitest';
import { scanCode } from '../../../support/code-scan.js';

const express = (body) => ({ 'app.js': `app.get('/', async (req, res) => {\n${body}\n});` });

async function flowsIn(files) {
  const { findings } = await scanCode(files);
  return findings.filter(({ evidence }) => evidence.flow).map(({ cwe }) => cwe[0]);
}

describe('the default rules', () => {
  it.each([
    ['a record that is fetched by a tainted key', 'res.redirect(await store.getdel(req.query.id));'],
    [
      'the query of a fixed URL',
      "const url = new URL(home); url.searchParams.set('a', req.query.a); res.redirect(url.toString());",
    ],
    ['a method of an object with one tainted field', 'page.title = req.query.a; res.redirect(page.link());'],
    ['a digest', 'res.redirect(req.query.a.getMd5());'],
    [
      'a URL whose host is known',
      "const url = new URL(req.query.to); if (url.hostname === 'example.com') res.redirect(url.href);",
    ],
    ['a value that is empty', 'const to = req.query.to; if (!to) res.redirect(to);'],
  ])('trust %s', async (_name, body) => {
    expect(await flowsIn(express(body))).toEqual([]);
    expect(await flowsIn(express(`${body} res.redirect(req.query.next);`))).toEqual(['CWE-601']);
  });

  it('follow input from one other file into another', async () => {
    const files = {
      'app.js':
        "import { pick } from './input'; import { run } from './shell'; export const go = (req) => run(pick(req));",
      'input.js': 'export function pick(req) { return req.query.name; }',
      'shell.js': "import { exec } from 'child_process'; export function run(name) { exec('ls ' + name); }",
    };
    expect(await flowsIn(files)).toEqual(['CWE-78']);
  });

  it('trust a path whose normalized copy was checked', async () => {
    const reading = (check) => ({
      'A.java': `class A {
        void inside(Path path) { if (!path.normalize().startsWith(ROOT)) throw new Error(); }
        void go(HttpServletRequest request) {
          String name = request.getParameter("name"); ${check} new java.io.FileReader(name);
        } }`,
    });
    expect(await flowsIn(reading('inside(Paths.get(name));'))).toEqual([]);
    expect(await flowsIn(reading('inside(Paths.get(request.getParameter("other")));'))).toEqual(['CWE-22']);
  });

  it('trust the text of a URL whose host was checked', async () => {
    const fetching = (address) => ({
      'a.go': `package app
        func handle(w http.ResponseWriter, r *http.Request) {
          text, other := r.FormValue("a"), r.FormValue("b")
          parsed, err := url.Parse(text)
          if err != nil || parsed.Hostname() != "example.com" { return }
          http.Get(${address})
        }`,
    });
    expect(await flowsIn(fetching('text'))).toEqual([]);
    expect(await flowsIn(fetching('other'))).toEqual(['CWE-918']);
  });

  it.each([
    ['a URL that is parsed', 'reqwest::get(Url::parse(&name)?);', ['CWE-918']],
    ['a type under its full path', 'axum::response::Redirect::to(&name);', ['CWE-601']],
    ['a type under another name', 'use async_process::Command as Job; Job::new(name);', ['CWE-78']],
    ['a text that `matches!`', 'if matches!(name.as_str(), "a" | "b") { fs::read(name); }', []],
    ['a text that is ensured', 'ensure!(name == "a"); fs::read(name);', []],
    ['a text that parses', 'if name.parse::<u32>().is_err() { return; } fs::read(name);', []],
    ['a text that does not parse', 'if name.parse::<u32>().is_err() { fs::read(name); }', ['CWE-22']],
    ['a number in a tuple', 'fs::read(format!("files/{id}"));', []],
    ['a number at its position', 'fs::read(format!("files/{}", path.1));', []],
    ['a text at its position', 'fs::read(format!("files/{}", path.0));', ['CWE-22']],
    ['a borrowed request', 'fs::read("files/".to_owned() + &input::name(&req));', ['CWE-22']],
  ])('judge %s in Rust', async (_name, statement, expected) => {
    const files = {
      'src/main.rs': `mod input;
        async fn handle(path: web::Path<(String, u32)>, req: HttpRequest) {
          let (name, id) = path.into_inner(); ${statement}
        }`,
      'src/input.rs': 'pub fn name(req: &HttpRequest) -> String { req.query_string().to_owned() }',
    };
    expect(await flowsIn(files)).toEqual(expected);
  });

  it.each([
    ['name = re.sub(r"[^a-z0-9]", "", name)', []],
    ['name = re.sub(r"\\W+", "_", name)', []],
    ['name = re.sub(r"[^a-z;]", "", name)', ['CWE-78']],
    ['name = re.sub(r"[a-z]", "", name)', ['CWE-78']],
    ['int(name)', []],
    ['len(name)', ['CWE-78']],
    ['try:\n        int(name)\n    except ValueError:\n        pass', ['CWE-78']],
    ['assert name in ("a", "b")', []],
  ])('judge a text after %s', async (statement, expected) => {
    const code = `import os, re
from flask import request
def go():
    name = request.args["name"]
    ${statement}
    os.system(name)`;
    expect(await flowsIn({ 'app.py': code })).toEqual(expected);
  });

  it('follow a request that is global', async () => {
    const files = {
      'app.py': "import os\nfrom reader import name\ndef go():\n    os.system('ls ' + name())\n",
      'reader.py': "from flask import request\ndef name():\n    return request.args['name']\n",
    };
    expect(await flowsIn(files)).toEqual(['CWE-78']);
  });
});
