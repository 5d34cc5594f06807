import { Duplex } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PGlite } from '@electric-sql/pglite';
import { MINUTE } from '../duration.js';
import { Failure } from '../errors.js';
import { ACCEPTED, query, splitMessages, typeOf } from './embedded-wire.js';

/** PGlite has one session. Connections take turns at it, a whole transaction at a time. */
export class EmbeddedSession {
  /** The connections that have run LISTEN. */
  readonly listeners = new Set<Duplex>();
  #lastTurn: Promise<void> = Promise.resolve();
  #searchPath = '';

  constructor(
    private readonly pglite: PGlite,
    private readonly patienceMs: number = MINUTE,
  ) {}

  /** A socket for the `pg` driver. */
  connect(searchPath: string): Duplex {
    return new EmbeddedConnection(this, searchPath);
  }

  /** Waits for the session, and gives the function that hands it on. */
  async take(searchPath: string): Promise<() => void> {
    const previous = this.#lastTurn;
    let release = (): void => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    this.#lastTurn = previous.then(() => released);
    let timer: NodeJS.Timeout | undefined;
    try {
      await new Promise((resolve, reject) => {
        const cause =
          'the embedded database stayed busy; a transaction may be waiting for a second connection';
        timer = setTimeout(
          () => reject(new Failure('database_busy', cause, { passing: true })),
          this.patienceMs,
        );
        void previous.then(resolve);
      });
      if (searchPath !== this.#searchPath) await this.run(query(`SET search_path TO ${searchPath}`));
      this.#searchPath = searchPath;
      return release;
    } catch (error) {
      release();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Gives the answer's messages. Notifications go to the listeners instead. */
  async run(request: Buffer): Promise<Buffer[]> {
    // Queries block the thread; without this, a chain of them would starve timers and sockets.
    await nextTurn();
    const chunks: Buffer[] = [];
    await this.pglite.execProtocolRawStream(request, {
      onRawData: (chunk) => chunks.push(Buffer.from(chunk)),
    });
    const { messages } = splitMessages(Buffer.concat(chunks));
    for (const notification of messages.filter((each) => typeOf(each) === 'A')) {
      for (const listener of this.listeners) listener.push(notification);
    }
    return messages.filter((each) => typeOf(each) !== 'A');
  }
}

class EmbeddedConnection extends Duplex {
  #started = false;
  #unparsed: Buffer = Buffer.alloc(0);
  #batch: Buffer[] = [];
  #release: (() => void) | undefined;
  #work: Promise<void> = Promise.resolve();

  constructor(
    private readonly session: EmbeddedSession,
    private readonly searchPath: string,
  ) {
    super();
  }

  // The driver calls these on its socket.
  connect(): void {
    process.nextTick(() => this.emit('connect'));
  }
  setNoDelay(): void {}
  setKeepAlive(): void {}
  ref(): void {}
  unref(): void {}

  override _read(): void {}

  override _write(chunk: Buffer, _encoding: string, done: (error?: Error) => void): void {
    this.#work = this.#receive(chunk).then(() => done(), done);
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.session.listeners.delete(this);
    const finish = (): void => {
      this.#release?.();
      done(error);
    };
    this.#work.then(() => this.#release && this.session.run(query('ROLLBACK'))).then(finish, finish);
  }

  async #receive(chunk: Buffer): Promise<void> {
    if (!this.#started) {
      this.#started = true;
      this.push(ACCEPTED);
      return;
    }
    const { messages, rest } = splitMessages(Buffer.concat([this.#unparsed, chunk]));
    this.#unparsed = rest;
    for (const each of messages.filter((candidate) => typeOf(candidate) !== 'X')) {
      this.#batch.push(each);
      if (typeOf(each) === 'S' || typeOf(each) === 'Q')
        await this.#execute(Buffer.concat(this.#batch.splice(0)));
    }
  }

  async #execute(request: Buffer): Promise<void> {
    this.#release ??= await this.session.take(this.searchPath);
    const answer = await this.session.run(request);
    if (answer.some((each) => typeOf(each) === 'C' && each.includes('LISTEN')))
      this.session.listeners.add(this);
    // After an error PGlite can say "ready" twice; the driver would take the second for the next query's.
    const ready = answer.findLast((each) => typeOf(each) === 'Z');
    if (ready?.toString('latin1', 5) === 'I') {
      this.#release();
      this.#release = undefined;
    }
    this.push(Buffer.concat(answer.filter((each) => typeOf(each) !== 'Z' || each === ready)));
  }
}
