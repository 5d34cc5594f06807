import { broken, refuseConflicts, type Source } from '../../../core/formats/shape.js';
import type { Place } from '../../../core/observation.js';
import { lineFinder } from '../../../core/text.js';
import { Unreadable } from '../../../core/tree.js';

const MAX_NESTING = 100;
const MAX_TERMS = 500_000;
const NAME = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;
const SPACE = /[^\S\n]+/y;

/** A position in HCL text. */
export class Scanner {
  offset = 0;
  readonly text: string;
  readonly isInOneLine: boolean;
  /** A line end finishes an attribute or an object's field, but is plain space inside brackets. */
  #skipsLineEnds = false;
  #depth = 0;
  #terms = 0;
  #place: Place;
  readonly #lineAt: (offset: number) => number;

  /** `line` is given for text that sits inside one line of its file. */
  constructor(
    readonly source: Source,
    line?: number,
  ) {
    this.text = source.text;
    this.isInOneLine = line !== undefined;
    this.#lineAt = line === undefined ? lineFinder(source.text) : () => line;
    this.#place = { path: source.path, line: line ?? 1 };
  }

  place(): Place {
    const line = this.#lineAt(this.offset);
    if (line !== this.#place.line) this.#place = { path: this.source.path, line };
    return this.#place;
  }

  fail(problem: string, at: Place = this.place()): never {
    refuseConflicts(this.source);
    throw broken(this.source, `the HCL is invalid at line ${at.line}: ${problem}`);
  }

  /** The tree is many times larger than its text, so its size has a limit of its own. */
  countTerm(): void {
    this.#terms += 1;
    if (this.#terms > MAX_TERMS)
      throw new Unreadable(this.source.path, `it has more than ${MAX_TERMS} values; split it`);
  }

  #skipTo(end: string): boolean {
    const found = this.text.indexOf(end, this.offset);
    if (found !== -1) this.offset = found;
    return found !== -1;
  }

  /** Passes space and comments, and gives the next character, or '' at the end. */
  peek(skipsLineEnds = this.#skipsLineEnds): string {
    for (;;) {
      const next = this.text.charAt(this.offset);
      const following = next === '/' ? this.text.charAt(this.offset + 1) : '';
      if (next === ' ' || (next === '\n' && skipsLineEnds)) this.offset += 1;
      else if (next === '#' || following === '/') {
        if (!this.#skipTo('\n')) this.offset = this.text.length;
      } else if (following === '*') {
        this.offset += 2;
        if (!this.#skipTo('*/')) this.fail('a comment is not closed');
        this.offset += 2;
      } else if ((next > ' ' && next < '\x7f') || !this.matchHere(SPACE)) return next;
    }
  }

  /** Takes a sticky pattern at this very offset. */
  matchHere(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.offset;
    if (!pattern.test(this.text)) return undefined;
    const found = this.text.slice(this.offset, pattern.lastIndex);
    this.offset = pattern.lastIndex;
    return found;
  }

  match(pattern: RegExp): string | undefined {
    this.peek();
    return this.matchHere(pattern);
  }

  take(token: string): boolean {
    this.peek();
    if (!this.text.startsWith(token, this.offset)) return false;
    this.offset += token.length;
    return true;
  }

  expect(token: string): void {
    if (!this.take(token)) this.fail(`\`${token}\` is missing`);
  }

  name(): string {
    return this.match(NAME) ?? this.fail('a name or a value is missing');
  }

  takeKeyword(word: string): boolean {
    const start = this.offset;
    if (this.match(NAME) === word) return true;
    this.offset = start;
    return false;
  }

  /** Reads one level further in. */
  nested<Result>(read: () => Result, skipsLineEnds = this.#skipsLineEnds): Result {
    if (this.#depth >= MAX_NESTING) this.fail(`it is nested more than ${MAX_NESTING} deep`);
    const before = this.#skipsLineEnds;
    this.#skipsLineEnds = skipsLineEnds;
    this.#depth += 1;
    const result = read();
    this.#depth -= 1;
    this.#skipsLineEnds = before;
    return result;
  }
}
