import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT } from '../support/farm.js';
import { writeFiles } from '../support/scratch.js';

function check(files) {
  const { status, stdout } = spawnSync(
    process.execPath,
    [path.join(PROJECT, 'scripts/check-imports.js'), writeFiles(files)],
    { encoding: 'utf8' },
  );
  return [status, stdout];
}
const importing = (name) => `import {\n  a,\n} from '${name}';\n`;

test('imports that go downwards and through an index pass', () => {
  const files = {
    'workers/a.ts': importing('../src/code/index.js'),
    'src/code/a.ts': importing('../hive/index.js'),
  };
  expect(check(files)).toEqual([0, 'The import rules hold in 2 files.\n']);
});

test.each([
  [{ 'engines/eol/a.ts': importing('../../src/platform/text.js') }, 'only itself and engines/core'],
  [{ 'engines/core/a.ts': importing('../eol/index.js') }, 'only itself and engines/core'],
  [{ 'engines/eol/a.ts': importing('node:https') }, 'no database, network or files'],
  [{ 'engines/eol/a.ts': 'export const now = Date.now();' }, 'no environment, clock or network'],
  [{ 'src/cli/a.ts': "await import('../../workers/index.js');" }, 'only src/main.ts imports workers'],
  [{ 'src/hive/a.ts': importing('../code/index.js') }, 'hive may not use code'],
  [{ 'src/code/a.ts': "export * from '../hive/store.js';" }, 'through its index.ts'],
  [{ 'workers/a.ts': importing('bullmq') }, 'only src/platform/jobs'],
  [{ 'src/hive/a.ts': importing('./b.js'), 'src/hive/b.ts': importing('./a.js') }, 'cycle: '],
  [{}, 'no source file'],
])('%j fails', (files, message) => {
  expect(check(files)).toEqual([1, expect.stringContaining(message)]);
});
