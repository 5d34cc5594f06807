import { findFile, inFolder, resolveFrom } from '../../core/paths.js';
import { readText } from '../../core/text.js';
import { type Tree, Unreadable } from '../../core/tree.js';
import { movedTo, textOf } from '../containers/fields.js';
import { parseYamlDocuments } from '../documents.js';
import type { Value } from '../value.js';

export const ADVICE = 'fix it so that kustomize can build';
const NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
const REMOTE = /^(?:[\w+]+:\/\/|git@|git::|gh:|[\w-]+(?:\.[\w-]+)+[/:])|\?(?:ref|version)=/;

/** The files of one build. Each is read once, and all that were read are known afterwards. */
export class BuildFiles {
  readonly #texts = new Map<string, string>();
  readonly #lines = new Map<string, string[]>();
  readonly #documents = new Map<string, Value[]>();

  constructor(private readonly tree: Tree) {}

  get paths(): string[] {
    return [...this.#texts.keys()];
  }

  async text(path: string): Promise<string> {
    const text = this.#texts.get(path) ?? (await readText(this.tree, path)) ?? '';
    this.#texts.set(path, text);
    return text;
  }

  /** The file that an entry names, or the kustomization of the folder that it names. Throws `Unreadable`. */
  locate(entry: Value): { path: string; isKustomization: boolean } {
    const { path: from, line } = entry.at;
    const written = textOf(entry) ?? '';
    const target = resolveFrom(from, written);
    if (target !== undefined) {
      const file = target === '' ? undefined : findFile(this.tree, target);
      if (file) return { path: file, isKustomization: false };
      for (const name of NAMES) {
        const path = findFile(this.tree, inFolder(target, name));
        if (path) return { path, isKustomization: true };
      }
    }
    if (REMOTE.test(written)) {
      const reason = `line ${line} names a remote base, which is never fetched; copy it into the repository to have it checked`;
      throw new Unreadable(from, reason, 'remote_base');
    }
    throw new Unreadable(
      from,
      `line ${line} names a file that is not in the repository; ${ADVICE}`,
      'kustomize_failed',
    );
  }

  async documents(path: string): Promise<Value[]> {
    const source = { path, text: await this.text(path), advice: ADVICE };
    const documents = this.#documents.get(path) ?? parseYamlDocuments(source, { isYaml11: true });
    this.#documents.set(path, documents);
    return documents;
  }

  /** The documents written in a string. In a block they keep their own lines. */
  async inline(entry: Value): Promise<Value[]> {
    const { path, line } = entry.at;
    const text = textOf(entry) ?? '';
    const lines = this.#lines.get(path) ?? (await this.text(path)).split('\n');
    this.#lines.set(path, lines);
    const [head = '', next = ''] = lines.slice(line - 1, line + 1);
    const opening = text.split('\n', 1)[0] ?? '';
    const source = { path, text, advice: ADVICE };
    if (/\|[-+\d]*\s*(?:#.*)?$/.test(head) && next.trim() === opening.trim())
      return parseYamlDocuments(source, { isYaml11: true, firstLine: line + 1 });
    const documents = parseYamlDocuments(source, { isYaml11: true, firstLine: line });
    return head.trim() === opening.trim()
      ? documents
      : documents.map((document) => movedTo(document, entry.at));
  }

  /** The documents of an entry that is either a path or YAML. */
  async pathOrInline(entry: Value): Promise<Value[]> {
    return /\n|: /.test(textOf(entry) ?? '') ? this.inline(entry) : this.documents(this.locate(entry).path);
  }
}
