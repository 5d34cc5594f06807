import { refuseConflicts, type Source } from '../../core/formats/shape.js';
import { namesDevelopment } from '../locking/requests.js';
import { addFileReferences, addRequirement, type Manifest } from './manifest.js';

/** Whether the option lists development packages; undefined when it lists no packages. */
function isDevList(section: string, option: string): boolean | undefined {
  if (section === 'options.extras_require') return namesDevelopment(option);
  if (section !== 'options' || !/^(?:install_requires|tests_require)$/.test(option)) return undefined;
  return option === 'tests_require';
}

export function parseSetupCfg(source: Source): Manifest {
  refuseConflicts(source);
  const manifest: Manifest = { requests: [], unread: [] };
  let [section, optionIndent] = ['', Infinity];
  let dev: boolean | undefined;

  for (const [index, raw] of source.text.split('\n').entries()) {
    const line = (raw.split(/(?:^|\s)#/, 1)[0] ?? '').trim();
    if (line === '' || line.startsWith(';')) continue;
    const indent = raw.length - raw.trimStart().length;
    let values = [line];
    if (indent <= optionIndent) {
      if (line.startsWith('[')) {
        [section, optionIndent, dev] = [line.slice(1, -1).trim().toLowerCase(), Infinity, undefined];
        continue;
      }
      const separator = line.search(/[=:]/);
      const option = line.slice(0, separator).trim().toLowerCase().replaceAll('-', '_');
      [optionIndent, dev] = [indent, isDevList(section, option)];
      // On the option's own line a semicolon separates requirements, unless a marker's quotes follow it.
      const inline = line.slice(separator + 1);
      values = /["']/.test(inline) ? [inline] : inline.split(';');
    }
    if (dev === undefined) continue;
    for (const value of values.map((each) => each.trim())) {
      if (value.startsWith('file:'))
        addFileReferences(manifest, source.path, value.slice('file:'.length).split(','));
      // `%(name)s` repeats another option.
      else if (!/^(?:$|%\()/.test(value))
        addRequirement(manifest, value, { path: source.path, line: index + 1, dev });
    }
  }
  return manifest;
}
