import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { codeAnalyzers } from '../../../support/code-scan.js';
import { probeRules } from '../../../support/flows.js';
import { memoryTree } from '../../../support/tree.js';

const NAMES = ['a', 'b', 'c', 'd'];

/** How a file `name` with a function `run` is written, and what that function may do with the next file's. */
const LANGUAGES = {
  javascript: {
    path: (name) => `${name}.js`,
    file: (_name, next, body) => `import * as ${next} from './${next}';\nexport function run(v) { ${body} }`,
  },
  java: {
    path: (name) => `${name.toUpperCase()}.java`,
    file: (name, next, body) =>
      `class ${name.toUpperCase()} { static String run(String v) { ${body.replace(`${next}.run`, `${next.toUpperCase()}.run`)} } }`,
  },
  go: {
    path: (name) => `${name}.go`,
    file: (name, next, body) =>
      `package p\nfunc ${name}Run(v string) string { ${body.replace(`${next}.run`, `${next}Run`)} }\n`,
  },
};
const BODIES = [
  () => 'return v;',
  () => 'return "x";',
  () => 'return source();',
  () => 'sink(v); return "x";',
  (next) => `return ${next}.run(v);`,
  (next) => `return ${next}.run(source());`,
  (next) => `sink(${next}.run("x")); return v;`,
  (next) => `sink(${next}.run(source())); return "x";`,
];

const edits = fc.array(
  fc.record({
    name: fc.constantFrom(...NAMES),
    next: fc.constantFrom(...NAMES),
    body: fc.option(fc.constantFrom(...BODIES), { freq: 8 }),
  }),
  { minLength: 5, maxLength: 10 },
);

/** Analyses a unit, and gives a test of whether all that it read and listed is the same in other files. */
async function analyzeRecording(analyzer, unit, files) {
  const tree = memoryTree(files);
  const [reads, listings] = [new Set(), new Set()];
  const recording = {
    read: (path) => reads.add(path) && tree.read(path),
    list: (glob) => listings.add(glob) && tree.list(glob),
  };
  const result = await analyzer.analyze(unit, recording);
  const holdsFor = (others) =>
    [...reads].every((path) => others[path] === files[path]) &&
    [...listings].every((glob) => memoryTree(others).list(glob).join() === tree.list(glob).join());
  return { result, reads, holdsFor };
}

function analyzerOf(language) {
  return codeAnalyzers({ custom: probeRules(language) }).find(({ id }) => id === `sast-${language}`);
}

describe('what a unit depends on', () => {
  it.each(Object.keys(LANGUAGES))('is all read through the tree, after any edits in %s', async (language) => {
    const { path, file } = LANGUAGES[language];
    const analyzer = analyzerOf(language);
    let reused = 0;
    const property = fc.asyncProperty(edits, async (sequence) => {
      const cache = new Map();
      let files = {};
      for (const { name, next, body } of sequence) {
        files = { ...files, [path(name)]: body && file(name, next, body(next)) };
        if (!body) delete files[path(name)];
        for (const unit of Object.keys(files)) {
          const [cached, fresh] = [cache.get(unit), await analyzeRecording(analyzer, unit, files)];
          const isValid = cached?.holdsFor(files);
          expect(isValid ? cached.result : fresh.result).toEqual(fresh.result);
          if (isValid) reused += 1;
          else cache.set(unit, fresh);
        }
      }
    });
    await fc.assert(property, { seed: 7, numRuns: 25 });
    expect(reused).toBeGreaterThan(50);
  });

  it('leaves out a file whose calls cannot matter', async () => {
    const files = {
      'a.js':
        "import { log } from './log'; import { use } from './store'; export function go(n) { log(n); use(source()); }",
      'log.js': 'export function log(v) { sink(v); }',
      'store.js': 'export function use(v) { sink(v); }',
    };
    const { reads } = await analyzeRecording(analyzerOf('javascript'), 'a.js', files);
    expect([...reads]).toEqual(['a.js', 'store.js']);
  });
});
