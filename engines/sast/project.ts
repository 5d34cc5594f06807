import { decodeText } from '../core/text.js';
import { type Tree, Unreadable } from '../core/tree.js';
import type { Project } from './flow/index.js';
import { MAX_SOURCE_BYTES } from './limits.js';
import { loadParsers } from './match/parsers.js';
import { languageOf, parseFile } from './syntax/index.js';
import type { SourceFile } from './syntax/node.js';

/** A syntax tree takes some fifty times the memory of its text. */
const MAX_KEPT_CHARACTERS = 2_000_000;
const LONG_LINE = 500;
const SCRIPT = /\.[cm]?[jt]sx?$/i;
const PACKED_NAME = /[.-](?:min|bundle|chunk)\.[cm]?js$/i;
const BUNDLER_RUNTIME = /^[\s/*]*(?:function __webpack_require__\(|var __commonJS = )/m;

/** Most recently used last. */
const kept = new Map<string, SourceFile>();
let keptCharacters = 0;

/** Long lines that are dense with code; a long line of data, such as an inlined image, does not count. */
function isMostlyPacked(text: string): boolean {
  let packed = 0;
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf('\n', start);
    if (end === -1) end = text.length;
    const length = end - start;
    if (length > LONG_LINE && (text.slice(start, end).match(/[;(){]/g)?.length ?? 0) > length / 50)
      packed += length;
  }
  return packed > 4 * LONG_LINE && packed > text.length / 2;
}

function isMinified(path: string, text: string): boolean {
  if (!SCRIPT.test(path)) return false;
  const mayBeBundle = text.includes('__webpack_require__(') || text.includes('__commonJS = ');
  return PACKED_NAME.test(path) || isMostlyPacked(text) || (mayBeBundle && BUNDLER_RUNTIME.test(text));
}

/** Undefined when there is no such file. Throws `Unreadable` for one that static analysis does not read. */
export async function readSource(tree: Tree, path: string): Promise<string | undefined> {
  const bytes = await tree.read(path);
  if (bytes === undefined) return undefined;
  // An MPEG transport stream shares TypeScript's extension, and is none of our business.
  if (/\.m?ts$/i.test(path) && bytes[0] === 0x47 && bytes[188] === 0x47 && bytes.includes(0))
    return undefined;
  if (bytes.length > MAX_SOURCE_BYTES)
    throw new Unreadable(
      path,
      'it is over 1 MiB, so static analysis does not read it',
      'sast_file_too_large',
    );
  const text = decodeText(bytes);
  if (text === undefined) throw new Unreadable(path, 'it holds binary data, not text; save it as UTF-8');
  // Qt keeps its translations in `.ts` files too.
  if (text.startsWith('<?xml')) return undefined;
  if (isMinified(path, text))
    throw new Unreadable(path, 'it is minified or bundled; scan its sources instead', 'sast_file_minified');
  return text;
}

/** Gives the same object again while the file is unchanged and among those last used, so that memos on it hold. */
export async function parseSource(path: string, text: string): Promise<SourceFile | undefined> {
  const language = languageOf(path);
  if (!language) return undefined;
  await loadParsers(language);
  const known = kept.get(path);
  const file = known?.text === text ? known : await parseFile(path, text, language);
  keptCharacters += text.length - (kept.get(path)?.text.length ?? 0);
  kept.delete(path);
  kept.set(path, file);
  for (const [oldPath, old] of kept) {
    if (keptCharacters <= MAX_KEPT_CHARACTERS) break;
    kept.delete(oldPath);
    keptCharacters -= old.text.length;
  }
  return file;
}

/** A file that cannot be read is a gap of its own unit, and simply absent for the others. */
async function unlessUnreadable<Value>(work: Promise<Value>): Promise<Value | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

/** Every call goes through the tree, so that the unit's cached result depends on it. */
export function projectOf(tree: Tree): Project {
  const text = (path: string): Promise<string | undefined> => unlessUnreadable(readSource(tree, path));
  return {
    list: (glob) => tree.list(glob),
    text,
    async open(path) {
      const source = await text(path);
      return source === undefined ? undefined : unlessUnreadable(parseSource(path, source));
    },
  };
}
