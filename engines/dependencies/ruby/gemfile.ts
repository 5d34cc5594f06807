import { nameOf } from '../../core/paths.js';
import { findBeside, lockfilesAbove, pathBeside } from '../locking/neighbours.js';
import { unlockedReading } from '../locking/requests.js';
import type { Reader } from '../reader.js';
import { readGemfile } from './manifest.js';

const ADVICE = 'run bundle lock and commit the lockfile';

function lockfileName(manifest: string): string {
  return nameOf(manifest).toLowerCase() === 'gems.rb' ? 'gems.locked' : 'Gemfile.lock';
}

export const gemfileReader: Reader = {
  id: 'gemfile',
  ecosystem: 'RubyGems',
  units: (tree) =>
    tree.list('**/{Gemfile,gems.rb}').filter((path) => !findBeside(tree, path, lockfileName(path))),
  async read(path, text, tree) {
    // Plenty of ordinary Ruby files are called gems.rb, but only a bundle names its source.
    if (lockfileName(path) === 'gems.locked' && !/^source\b/m.test(text)) return { declarations: [] };
    const above = await lockfilesAbove(tree, path, lockfileName(path));
    if (above.some(({ source, member }) => source.text.includes(`PATH\n  remote: ${member}\n`))) {
      return { declarations: [] };
    }
    const gemfile = await readGemfile(tree, path);
    const reading = unlockedReading(gemfile?.requests ?? [], [pathBeside(path, lockfileName(path))], ADVICE);
    if (!gemfile?.computed) return reading;
    return { ...reading, unread: [{ reason: `some gems are named by code, which is never run; ${ADVICE}` }] };
  },
};
