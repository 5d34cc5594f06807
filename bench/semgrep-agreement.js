// Runs the default code rules through scanfarm and through Semgrep, and compares rule, file and line.
// Usage, after a build: node bench/semgrep-agreement.js [CHECKOUT...]
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { dump } from 'js-yaml';

export const EXTENSIONS = {
  javascript: 'tsx',
  typescript: 'tsx',
  python: 'py',
  go: 'go',
  java: 'java',
  csharp: 'cs',
  ruby: 'rb',
  rust: 'rs',
};
const DIFFERENCES_SHOWN = 20;

/** The parts of scanfarm that a comparison needs. The tests hand in the same from the source. */
async function builtEngine() {
  const modules = ['core/shipped/rule-sources', 'core/path-index', 'sast/index'];
  return Object.assign(
    {},
    ...(await Promise.all(modules.map((name) => import(`../dist/engines/${name}.js`)))),
  );
}

function withoutExamples({ metadata: { examples: _examples, ...metadata }, ...rule }) {
  return { ...rule, metadata };
}

/** Writes the default rules as one plain Semgrep file, with no examples and no YAML aliases. */
export async function writeSemgrepRules(file, engine) {
  const rules = (engine ?? (await builtEngine())).readRuleSources('sast/rules').map(withoutExamples);
  writeFileSync(file, dump({ rules }, { noRefs: true, lineWidth: -1 }));
  return rules;
}

/** Semgrep's findings in a folder, and the files that it read to the end. */
export function runSemgrep(rulesFile, folder) {
  const flags = ['--metrics', 'off', '--disable-version-check', '--no-rewrite-rule-ids', '--disable-nosem'];
  const run = spawnSync('semgrep', ['scan', ...flags, '--json', '--quiet', '--config', rulesFile, '.'], {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  if (run.status !== 0) throw new Error(`semgrep failed: ${run.error?.message ?? run.stdout.slice(0, 2000)}`);
  const { results, errors, paths } = JSON.parse(run.stdout);
  const failed = new Set(errors.map(({ path }) => path));
  return {
    findings: results.map(({ check_id: rule, path, start }) => ({ rule, path, line: start.line })),
    read: new Set(paths.scanned.filter((path) => !failed.has(path))),
  };
}

/** Before findings are merged, since Semgrep does not merge them. Only `units` are analysed. */
async function runOurs(analyzers, engine, folder, paths, units) {
  const known = new Set(paths);
  const tree = {
    list: engine.indexPaths(paths),
    read: async (path) => (known.has(path) ? readFileSync(join(folder, path)) : undefined),
  };
  const findings = [];
  for (const analyzer of analyzers) {
    for (const unit of analyzer.units(tree).filter((path) => units.has(path))) {
      const { facts } = await analyzer.analyze(unit, tree);
      findings.push(...facts.map(({ ruleId, location }) => ({ rule: ruleId, ...location })));
    }
  }
  return findings;
}

function analyzersOf(engine) {
  return engine.sastAnalyzers({
    defaults: true,
    custom: [],
    mask: async (_path, text) => text,
    maskDigest: '',
  });
}

function byText(a, b) {
  return a.localeCompare(b);
}

/** For search rules and for taint rules: how many findings both tools have, and those that only one has. */
function compare(rules, ours, theirs) {
  const taintRules = new Set(rules.filter(({ mode }) => mode === 'taint').map(({ id }) => id));
  function compareMode(isTaint) {
    const [ourKeys, theirKeys] = [ours, theirs].map((findings) => {
      const wanted = findings.filter(({ rule }) => taintRules.has(rule) === isTaint);
      return new Set(wanted.map(({ rule, path, line }) => `${rule} ${path}:${line}`));
    });
    return {
      both: [...ourKeys].filter((key) => theirKeys.has(key)).length,
      onlyOurs: [...ourKeys].filter((key) => !theirKeys.has(key)).sort(byText),
      onlySemgrep: [...theirKeys].filter((key) => !ourKeys.has(key)).sort(byText),
    };
  }
  return { search: compareMode(false), taint: compareMode(true) };
}

export function writeFiles(folder, files) {
  // Without this file, Semgrep passes over paths that look like tests.
  for (const [path, text] of Object.entries({ ...files, '.semgrepignore': '' })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

function examplesOf({ id, languages, metadata }) {
  return ['failing', 'passing'].flatMap((kind) =>
    metadata.examples[kind].map((code, index) => [`${id}/${kind}${index}.${EXTENSIONS[languages[0]]}`, code]),
  );
}

/** Every default rule runs on the examples of all of them, each example as a repository of its own. */
export async function compareOnExamples(scratch, givenEngine) {
  const engine = givenEngine ?? (await builtEngine());
  const [rulesFile, folder] = [join(scratch, 'rules.yml'), join(scratch, 'examples')];
  const rules = await writeSemgrepRules(rulesFile, engine);
  writeFiles(folder, Object.fromEntries(engine.readRuleSources('sast/rules').flatMap(examplesOf)));
  const { findings, read } = runSemgrep(rulesFile, folder);
  const analyzers = analyzersOf(engine);
  const ours = [];
  for (const path of read) ours.push(...(await runOurs(analyzers, engine, folder, [path], read)));
  const theirs = findings.filter(({ path }) => read.has(path));
  return { files: read.size, ...compare(rules, ours, theirs) };
}

/** Only the files that Semgrep reads without an error are compared. */
export async function compareOnCheckout(folder, scratch, givenEngine) {
  const engine = givenEngine ?? (await builtEngine());
  const rulesFile = join(scratch, 'rules.yml');
  const rules = await writeSemgrepRules(rulesFile, engine);
  const { findings, read } = runSemgrep(rulesFile, folder);
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)));
  const ours = await runOurs(analyzersOf(engine), engine, folder, paths, read);
  const isRead = ({ path }) => read.has(path);
  return { files: read.size, ...compare(rules, ours.filter(isRead), findings.filter(isRead)) };
}

export function printAgreement(label, { files, ...modes }) {
  console.log(`${label}: ${files} files`);
  for (const [mode, { both, onlyOurs, onlySemgrep }] of Object.entries(modes)) {
    console.log(
      `  ${mode} rules: ${both} in both, ${onlyOurs.length} only ours, ${onlySemgrep.length} only Semgrep's`,
    );
    for (const key of onlyOurs.slice(0, DIFFERENCES_SHOWN)) console.log(`    + ${key}`);
    for (const key of onlySemgrep.slice(0, DIFFERENCES_SHOWN)) console.log(`    - ${key}`);
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const scratch = mkdtempSync(join(tmpdir(), 'scanfarm-agreement-'));
  try {
    printAgreement("The rules' examples", await compareOnExamples(scratch));
    for (const folder of process.argv.slice(2))
      printAgreement(folder, await compareOnCheckout(folder, scratch));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
