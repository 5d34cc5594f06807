import { describe, expect, test } from 'vitest';
import { ruleText, scanCode } from '../../support/code-scan.js';

async function gradeOf(files, cwe, settings) {
  const { findings } = await scanCode(files, settings);
  const found = findings.filter((finding) => finding.cwe.includes(`CWE-${cwe}`));
  expect(found).toHaveLength(1);
  const [{ severity, evidence }] = found;
  if (severity !== 'INFO') return evidence.doubt ?? 'believed';
  expect(evidence.confidence).toBe('LOW');
  return evidence.doubt;
}

function view(...lines) {
  const body = lines.map((line) => `    ${line}\n`).join('');
  return { 'app.py': `import os, vetting\n\ndef show():\n    value = request.args["v"]\n${body}` };
}

/** A handler whose input is handed down through so many files before it is run. */
function layers(count, padding = '') {
  const files = {
    'app.py': 'import layer1\n\ndef show():\n    layer1.run(request.args["v"])\n' + padding,
  };
  for (let at = 1; at < count; at += 1)
    files[`layer${at}.py`] = `import layer${at + 1}\n\ndef run(value):\n    layer${at + 1}.run(value)\n`;
  files[`layer${count}.py`] = 'import os\n\ndef run(value):\n    os.system(value)\n';
  return files;
}

describe('a flow of a default rule', () => {
  test.for([
    [22, /cleans/, ['open(vetting.sanitize_filename(value))']],
    [78, /cleans/, ['word = vetting.sanitize(value)', 'os.system("ls " + word)']],
    [22, /service/, ['saved = icon_service.store(value)', 'open(saved)']],
    [22, /look-up/, ['shelf = vetting.load_shelf(value)', 'open(shelf.location)']],
    [22, /token/, ['claims = vetting.verify_download_token(value)', 'open(claims["file"])']],
    [22, /checks/, ['vetting.validate_folder(value)', 'open(value)']],
    [78, /checks/, ['if not vetting.is_allowed_command(value):', '    return', 'os.system(value)']],
  ])('is INFO, with the reason, for CWE-%i %s', async ([cwe, reason, lines]) => {
    expect(await gradeOf(view(...lines), cwe)).toMatch(reason);
  });

  test.for([
    { when: 'it is direct', lines: ['os.system(value)'] },
    { when: 'the cleaning is for another weakness', lines: ['os.system(vetting.sanitize_html(value))'] },
    { when: 'the raw value is used too', lines: ['os.system(vetting.sanitize(value) + value)'] },
    { when: 'the cleaned value is dropped', lines: ['vetting.sanitize(value)', 'os.system(value)'] },
    {
      when: 'the answer of a check is dropped',
      lines: ['vetting.is_allowed_command(value)', 'os.system(value)'],
    },
    { when: 'another value is checked', lines: ['vetting.validate_command(other)', 'os.system(value)'] },
    { when: 'the check comes too late', lines: ['os.system(value)', 'vetting.validate_command(value)'] },
  ])('keeps its severity when $when', async ({ lines }) => {
    expect(await gradeOf(view(...lines), 78)).toBe('believed');
  });

  test('keeps its severity when the cleaning function is seen to clean nothing', async () => {
    const vetting = { 'vetting.py': 'def sanitize(text):\n    return text.strip()\n' };
    for (const lines of [
      ['os.system(vetting.sanitize(value))'],
      ['word = vetting.sanitize(value)', 'os.system(word)'],
    ])
      expect(await gradeOf({ ...view(...lines), ...vetting }, 78)).toBe('believed');
  });

  test('keeps its severity through the layers of a small application', async () => {
    expect(await gradeOf(layers(4), 78)).toBe('believed');
  });

  test('is INFO when it crosses many files of large code', async () => {
    const padding = `ROOM = '''${'A line that only takes up room.\n'.repeat(2000)}'''\n`;
    expect(await gradeOf(layers(2, padding), 78)).toBe('believed');
    expect(await gradeOf(layers(3, padding), 78)).toMatch(/long/);
  });

  test('is INFO for the parameter of a route that is a number, and not for its neighbour', async () => {
    const route = (used) => ({
      'app.py': `import os\n\n@app.route("/<shelf>/<int:row>")\ndef show(shelf, row):\n    os.system(f"ls {${used}}")\n`,
    });
    expect(await gradeOf(route('row'), 78)).toMatch(/number/);
    expect(await gradeOf(route('shelf'), 78)).toBe('believed');
  });

  test('is INFO when the input is only the query of a redirect', async () => {
    const handler = (part) => ({
      'App.cs': `class GateController { public IActionResult Go(string text) {
        var target = new UriBuilder(home);
        target.${part} = text;
        return Redirect(target.ToString());
      } }`,
    });
    expect(await gradeOf(handler('Query'), 601)).toMatch(/after its host/);
    expect(await gradeOf(handler('Host'), 601)).toBe('believed');
  });

  test('is INFO when a redirect is chosen by a prefix that is put together', async () => {
    const code = `class ShelvesController < ApplicationController
  def way_back
    case wanted = params[:back]
    when /\\A#{Regexp.escape(shelves_path)}/
      wanted
    end
  end

  def update
    target = way_back
    redirect_to target
  end
end
`;
    expect(await gradeOf({ 'app.rb': code }, 601)).toMatch(/regular expression/);
  });
});

test("a flow of a user's rule is never doubted", async () => {
  const rule = ruleText('python', {
    mode: 'taint',
    metadata: { cwe: 78 },
    'pattern-sources': [{ pattern: 'request.args' }],
    'pattern-sinks': [{ pattern: 'os.system(...)' }],
  });
  expect(await gradeOf(view('os.system(vetting.sanitize(value))'), 78, { custom: [rule] })).toBe('believed');
});

describe('a broken hash', () => {
  test.for([
    ['app.py', 'import hashlib\n\ndef label(NAME):\n    return hashlib.md5(NAME).hexdigest()\n'],
    ['app.rb', 'def label(NAME)\n  Digest::SHA1.hexdigest(NAME)\nend\n'],
    ['app.js', "const label = (NAME) => crypto.createHash('md5').update(NAME).digest('hex');\n"],
    ['App.cs', 'class App { byte[] Label(byte[] NAME) { return MD5.HashData(NAME); } }\n'],
  ])('in %s is INFO unless it protects something', async ([path, code]) => {
    expect(await gradeOf({ [path]: code.replaceAll('NAME', 'title') }, 328)).toMatch(/protects/);
    expect(await gradeOf({ [path]: code.replaceAll('NAME', 'password') }, 328)).toBe('believed');
  });

  test('in a long function is judged by its own statement, or by what it is fed later', async () => {
    const long = (...lines) => ({
      'app.py': [
        'import hashlib\n\ndef enrol(form):',
        ...Array(30).fill('notes.append(form.line)'),
        ...lines,
      ].join('\n    '),
    });
    expect(await gradeOf(long('row = hashlib.md5(form.title)', 'keep(form.password)'), 328)).toMatch(
      /protects/,
    );
    expect(await gradeOf(long('row = hashlib.md5()', 'row.update(form.password)'), 328)).toBe('believed');
  });
});

test('a skipped CSRF check is INFO where callers present a secret', async () => {
  const controller = (action) => ({
    'app.rb': `class InboxController < ApplicationController\n  skip_forgery_protection\n  def create\n    ${action}\n  end\nend\n`,
  });
  expect(await gradeOf(controller('Inbox.open(params[:secret])'), 352)).toMatch(/not a cookie/);
  expect(await gradeOf(controller('current_user.inbox.clear'), 352)).toBe('believed');
});

test('an ignored antiforgery token is INFO on an action that only reads', async () => {
  const action = (verb) => ({
    'App.cs': `class ShelfController { [${verb}] [IgnoreAntiforgeryToken] public void Sort() { } }`,
  });
  expect(await gradeOf(action('HttpGet'), 352)).toMatch(/only reads/);
  expect(await gradeOf(action('HttpPost'), 352)).toBe('believed');
});

test('an unchecked token is INFO where the code says that it is unchecked', async () => {
  const reader = (name) => ({
    'app.py': `import jwt\n\ndef route(text):\n    ${name} = jwt.decode(text, options={"verify_signature": False})\n`,
  });
  expect(await gradeOf(reader('unverified_claims'), 347)).toMatch(/unchecked/);
  expect(await gradeOf(reader('user'), 347)).toBe('believed');
});

test.each([
  ['client.redirectUris', expect.stringContaining('checks it')],
  ['client.blockedHosts', 'believed'],
])(
  'a redirect to a value that is looked for in %s is graded by what the list is called',
  async (list, grade) => {
    const code = `app.get('/out', (req, res) => {
    const target = req.query.to;
    if (${list}.includes(target)) res.redirect(target);
  });`;
    expect(await gradeOf({ 'app.js': code }, 601)).toEqual(grade);
  },
);

test('a flaw in a conformance suite is INFO, as in any test', async () => {
  const { findings } = await scanCode({ 'store/conformance/app.py': view('os.system(value)')['app.py'] });
  expect(findings.map(({ severity }) => severity)).toEqual(['INFO']);
});

test.each([
  [
    'an origin that a test with an allow-list admits',
    942,
    'allow-list',
    {
      'app.py':
        'from flask import request\n\ndef cors(headers):\n    asker = request.headers["Origin"]\n    if {asker} & config.ALLOWED_ORIGINS:\n        headers["Access-Control-Allow-Origin"] = asker\n',
    },
  ],
  [
    "an address that starts with the page's own",
    601,
    'after its host',
    { 'menu.js': 'window.location.href = `${window.location.pathname}${query}${window.location.hash}`;' },
  ],
  [
    'a URL that is built with no host',
    601,
    'after its host',
    {
      'main.go':
        'package main\n\nfunc handle(w http.ResponseWriter, r *http.Request) {\n  next := url.URL{Path: below(r.FormValue("kind"))}\n  http.Redirect(w, r, next.String(), 302)\n}\n',
    },
  ],
  [
    "a component's request token",
    338,
    'user interface',
    { 'ui/components/list.js': 'const loadToken = Math.random().toString(36);' },
  ],
])('%s is doubted', async (_name, cwe, doubt, files) => {
  expect(await gradeOf(files, cwe)).toContain(doubt);
});
