import type { Gap } from '../../../engines/core/gap.js';
import { HISTORY_ITEM } from '../../../engines/secrets/index.js';
import { MAX_FILE_BYTES } from '../snapshot.js';
import type { Unread } from './state.js';

function historyGap(path: string, code: string, reason: string): Gap {
  return { engine: 'secrets', path, reason, code, holds: [{ item: HISTORY_ITEM }] };
}

export function shallowGap(): Gap {
  const reason = 'the clone is shallow, so older commits were not searched; run `git fetch --unshallow`';
  return historyGap('', 'history_shallow', reason);
}

export function incompleteGap(): Gap {
  const reason =
    'git could not read all of the history: objects are missing or damaged, or a commit changes millions of files; scan a full clone';
  return historyGap('', 'history_incomplete', reason);
}

/** One for each file, however many of its versions were not read. */
export function unreadGaps(unread: Unread[]): Gap[] {
  const lastByPath = new Map(unread.map((each) => [each.path, each]));
  return [...lastByPath.values()].map(({ path, commit, shortfall }): Gap => {
    const cause =
      shortfall === 'too large'
        ? `is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB and was not searched`
        : 'holds too many secrets to list them all';
    const reason = `its version in commit ${commit.slice(0, 12)} ${cause}; exclude the file if that is expected`;
    return historyGap(path, 'history_file_unread', reason);
  });
}
