import { broken, refuseConflicts, type Source } from '../../core/formats/shape.js';

export interface Spec {
  name: string;
  version: string;
  line: number;
  own: boolean;
  needs: string[];
}

export interface Lockfile {
  specs: Spec[];
  /** The names under DEPENDENCIES. */
  direct: string[];
  /** Why the file seems to have lost its end, if it does. */
  cut?: string;
}

const SOURCES = new Set(['GEM', 'GIT', 'PATH', 'SVN', 'PLUGIN SOURCE']);
/** The sections that come after every gem. */
const ENDINGS = ['DEPENDENCIES', 'CHECKSUMS', 'RUBY VERSION', 'BUNDLED WITH'];
const SECTIONS = new Set([...SOURCES, 'PLATFORMS', ...ENDINGS]);
const ITEM = /^([^\s(!]+)(?: \(([^()]*)\))?!?$/;

/** A file that ends in DEPENDENCIES is whole only if that list accounts for every gem. */
function hasUnaskedSpecs({ specs, direct }: Lockfile): boolean {
  const asked = new Set([...direct, ...specs.flatMap(({ needs }) => needs)]);
  return specs.some(({ name }) => !asked.has(name));
}

export function parseLockfile(source: Source): Lockfile {
  refuseConflicts(source);
  if (source.text.trim() === '') throw broken(source, 'the file is empty');
  const lockfile: Lockfile = { specs: [], direct: [] };
  const seen = new Set<string>();
  let [section, sectionLines] = ['', 0];

  for (const [index, raw] of source.text.split('\n').entries()) {
    const text = raw.trim();
    const indent = raw.length - raw.trimStart().length;
    if (text === '' || text.startsWith('#')) continue;
    if (indent === 0) {
      [section, sectionLines] = [text, 0];
      seen.add(section);
      continue;
    }
    sectionLines += 1;
    const isSpecList = SOURCES.has(section) && !/^\w+:(?: |$)/.test(text);
    if (!isSpecList && section !== 'DEPENDENCIES') {
      if (text === 'specs:' && !SECTIONS.has(section))
        throw broken(source, `line ${index + 1} is in an unknown section`);
      continue;
    }
    const [, name, version] = ITEM.exec(text) ?? [];
    const parent = lockfile.specs.at(-1);
    if (name !== undefined && !isSpecList) lockfile.direct.push(name);
    else if (name !== undefined && indent === 6 && parent) parent.needs.push(name);
    else if (name !== undefined && indent === 4 && version !== undefined) {
      // What follows a hyphen is the platform: 1.15.4-x86_64-linux.
      const [release = ''] = version.split('-', 1);
      lockfile.specs.push({ name, version: release, line: index + 1, own: section === 'PATH', needs: [] });
    } else throw broken(source, `line ${index + 1} is cut short or invalid`);
  }

  if (!ENDINGS.some((ending) => seen.has(ending))) {
    lockfile.cut = 'it has no DEPENDENCIES section, so it is cut short';
  } else if (section === 'DEPENDENCIES' ? hasUnaskedSpecs(lockfile) : sectionLines === 0) {
    lockfile.cut = 'its last section is cut short';
  }
  if (lockfile.cut !== undefined && lockfile.specs.length === 0) throw broken(source, lockfile.cut);
  return lockfile;
}
