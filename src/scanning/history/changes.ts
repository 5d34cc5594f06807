import { gitRecords, type Repository } from './git-records.js';

/** A commit gave a file content that it has in none of the commit's parents. */
export interface Change {
  commit: string;
  path: string;
  blob: string;
  /** The file in each parent that has it. */
  before: string[];
}

/** git lists a commit's changes in memory, and a small repository can describe billions of files. */
const ALLOCATION_LIMIT = '16m';
const DIFF_TREE = [
  'diff-tree',
  '--stdin',
  '--raw',
  '-r',
  '-z',
  // For a merge, the files that differ from every parent. All others were read in that parent.
  '-c',
  '--root',
  '--no-abbrev',
  '--no-renames',
  '--no-ext-diff',
  '--no-textconv',
  '--no-show-signature',
  '--ignore-submodules',
];

/** The header has a colon for each parent, then the modes and then the ids: the parents' and the commit's. */
function blobsIn(header: string): (string | undefined)[] {
  const sides = header.search(/[^:]/) + 1;
  const fields = header.slice(sides - 1).split(' ');
  // Links and submodules have other modes.
  return fields
    .slice(0, sides)
    .map((mode, side) => (mode.startsWith('100') ? fields[sides + side] : undefined));
}

export async function* changesOf(repository: Repository, commits: string[]): AsyncGenerator<Change> {
  const options = { input: commits, separator: '\0', allocationLimit: ALLOCATION_LIMIT };
  let commit = '';
  let header: string | undefined;
  for await (const record of gitRecords(repository, DIFF_TREE, options)) {
    if (header !== undefined) {
      const blobs = blobsIn(header);
      const blob = blobs.pop();
      const before = blobs.filter((each) => each !== undefined);
      if (blob && !before.includes(blob)) yield { commit, path: record, blob, before };
      header = undefined;
    } else if (record.startsWith(':')) header = record;
    else commit = record;
  }
}
