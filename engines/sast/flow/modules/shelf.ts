import { escapeGlob } from '../../../core/paths.js';
import type { SourceFile } from '../../syntax/node.js';

/** The repository, as one unit sees it. Every call is recorded as something that the unit depends on. */
export interface Project {
  list(glob: string): string[];
  text(path: string): Promise<string | undefined>;
  open(path: string): Promise<SourceFile | undefined>;
}

/** Ends the interpretation of an entry, which then starts again with more to go on. */
export class Restart extends Error {}
export const RESTART = new Restart();

const MAX_OPEN_FILES = 200;

/**
 * The files that one unit has asked for. Interpretation is synchronous, so asking for a file that is not here yet
 * throws `RESTART`, and `restock` brings it. Each unit starts empty, and so reads all that it depends on.
 */
export class Shelf {
  /** While closed it answers nothing, and only notes in `wasAsked` that another file would have been needed. */
  isClosed = false;
  wasAsked = false;
  isFull = false;
  private readonly texts = new Map<string, string | undefined>();
  private readonly files = new Map<string, SourceFile | undefined>();
  private readonly listings = new Map<string, string[]>();
  private readonly presence = new Map<string, boolean>();
  private wantedTexts: string[] = [];
  private wantedFile: string | undefined;

  constructor(
    private readonly project: Project,
    unit: SourceFile,
  ) {
    this.texts.set(unit.path, unit.text);
    this.files.set(unit.path, unit);
  }

  refuses(): boolean {
    this.wasAsked ||= this.isClosed;
    return this.isClosed;
  }

  list(glob: string): string[] {
    if (this.refuses()) return [];
    const paths = this.listings.get(glob) ?? this.project.list(glob);
    this.listings.set(glob, paths);
    return paths;
  }

  has(path: string): boolean {
    if (this.refuses()) return false;
    const isThere = this.presence.get(path) ?? this.project.list(escapeGlob(path)).includes(path);
    this.presence.set(path, isThere);
    return isThere;
  }

  /** Those of the files whose text passes the test. None of them is parsed. */
  search(paths: string[], test: (text: string) => boolean): string[] {
    if (this.refuses()) return [];
    this.wantedTexts = paths.filter((path) => !this.texts.has(path));
    if (this.wantedTexts.length > 0) throw RESTART;
    return paths.filter((path) => test(this.texts.get(path) ?? ''));
  }

  text(path: string): string | undefined {
    return this.search([path], () => true).length > 0 ? this.texts.get(path) : undefined;
  }

  open(path: string | undefined): SourceFile | undefined {
    if (path === undefined || this.refuses()) return undefined;
    if (this.files.has(path)) return this.files.get(path);
    this.isFull ||= this.files.size >= MAX_OPEN_FILES;
    if (this.isFull) return undefined;
    this.wantedFile = path;
    throw RESTART;
  }

  openAll(paths: string[]): SourceFile[] {
    return paths.flatMap((path) => this.open(path) ?? []);
  }

  async restock(): Promise<void> {
    const { project, wantedFile } = this;
    for (const path of this.wantedTexts.splice(0)) this.texts.set(path, await project.text(path));
    if (wantedFile !== undefined) this.files.set(wantedFile, await project.open(wantedFile));
    this.wantedFile = undefined;
    this.isClosed = false;
  }
}
