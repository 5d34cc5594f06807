import { expect, test } from 'vitest';
import { unsupportedFormats } from '../../../engines/dependencies/unsupported.js';
import { analyzeFiles } from '../../support/tree.js';

test("a dependency file with no reader is a gap, unless it is someone else's installed copy", async () => {
  const files = {
    'app/pubspec.lock': '',
    'Gopkg.lock': '',
    'node_modules/lib/deno.lock': '',
    'notes.lock': '',
  };
  expect((await analyzeFiles([unsupportedFormats], files)).gaps).toMatchObject([
    { path: 'Gopkg.lock', code: 'unsupported_format', reason: expect.stringContaining('dep files') },
    { path: 'app/pubspec.lock', code: 'unsupported_format' },
  ]);
});
