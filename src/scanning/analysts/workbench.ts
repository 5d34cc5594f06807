import type { Analyzer } from '../../../engines/core/analyzer.js';
import { findIgnores, type Ignore, IGNORE_MARK } from '../../../engines/core/ignores.js';
import { indexPaths } from '../../../engines/core/path-index.js';
import { decodeText } from '../../../engines/core/text.js';
import { type Tree, Unreadable } from '../../../engines/core/tree.js';
import { Failure } from '../../platform/errors.js';
import { failedUnit, type UnitResult } from '../inventory.js';
import { type FileState, refuseLfsPointer, type Snapshot, unreadableState } from '../snapshot.js';
import type { FileReport } from './messages.js';

const KEPT_BYTES = 16 * 1024 * 1024;
/** The second is in both byte orders of UTF-16. */
const MARKS = [Buffer.from(IGNORE_MARK), Buffer.from(IGNORE_MARK, 'utf16le').subarray(0, -1)];
/** The next try may go better. */
const FLEETING_CODES = new Set(['analysis_failed', 'analysis_timeout']);

function ignoresIn(content: Buffer): Ignore[] {
  const marks = content.subarray(0, 512).includes(0) ? MARKS : MARKS.slice(0, 1);
  return marks.some((mark) => content.includes(mark)) ? findIgnores(decodeText(content) ?? '') : [];
}

/** Runs analyzers on a snapshot, recording all that each unit depends on. */
export class Workbench {
  readonly #list: Tree['list'];
  readonly #states = new Map<string, FileState>();
  /** Files that many units share, such as a parent module, least recently used first. */
  readonly #kept = new Map<string, Buffer>();
  #keptBytes = 0;
  #reports: FileReport[] = [];

  constructor(private readonly snapshot: Snapshot) {
    this.#list = indexPaths(snapshot.listing.paths);
  }

  async analyze<Fact>(analyzer: Analyzer<Fact>, unit: string): Promise<UnitResult<Fact>> {
    const [reads, lists] = [new Set<string>(), new Set<string>()];
    /** Set when reading failed for a reason that is not the file's, even if the analyzer swallowed that. */
    let fault: Failure | undefined;
    let wasRefused = false;
    const tree: Tree = {
      list: (glob) => {
        lists.add(glob);
        return this.#list(glob);
      },
      read: (path) => {
        if (path !== unit) reads.add(path);
        return this.#read(path, path !== unit).catch((error: unknown) => {
          if (error instanceof Failure) fault = error;
          // The system may allow next time what it refused now.
          if (error instanceof Unreadable && error.code === 'unreadable_file') wasRefused = true;
          throw error;
        });
      },
    };

    const { facts, gaps } = await analyzer.analyze(unit, tree).catch((error: unknown) => {
      if (error instanceof Unreadable) return failedUnit<Fact>(analyzer.engine, unit, error);
      // The error's message is left out, because it may quote the file.
      const reason = `scanfarm's ${analyzer.id} reader failed on it (${error instanceof Error ? error.name : 'Error'})`;
      return failedUnit<Fact>(analyzer.engine, unit, { path: unit, reason, code: 'analysis_failed' });
    });
    if (fault) throw fault;
    const result: UnitResult<Fact> = { unit, facts, gaps };
    if (reads.size > 0) result.reads = [...reads];
    if (lists.size > 0) result.lists = [...lists];
    if (wasRefused || gaps.some(({ code }) => FLEETING_CODES.has(code))) result.isFleeting = true;
    return result;
  }

  /** The files that were first read, or found changed, since the last call. */
  takeReports(): FileReport[] {
    return this.#reports.splice(0);
  }

  async #read(path: string, isShared: boolean): Promise<Buffer | undefined> {
    const content = this.#kept.get(path) ?? (await this.#load(path));
    if (content) refuseLfsPointer(path, content);
    if (content && isShared) this.#keep(path, content);
    return content;
  }

  async #load(path: string): Promise<Buffer | undefined> {
    try {
      const file = await this.snapshot.read(path);
      if (file) this.#note(path, file.state, file.content);
      return file?.content;
    } catch (error) {
      if (error instanceof Unreadable) this.#note(path, unreadableState(error), undefined);
      throw error;
    }
  }

  #note(path: string, state: FileState, content: Buffer | undefined): void {
    if (this.#states.get(path) === state) return;
    this.#states.set(path, state);
    this.#reports.push([path, state, content ? ignoresIn(content) : []]);
  }

  #keep(path: string, content: Buffer): void {
    if (!this.#kept.delete(path)) this.#keptBytes += content.length;
    this.#kept.set(path, content);
    for (const [oldest, { length }] of this.#kept) {
      if (this.#keptBytes <= KEPT_BYTES) break;
      this.#kept.delete(oldest);
      this.#keptBytes -= length;
    }
  }
}
