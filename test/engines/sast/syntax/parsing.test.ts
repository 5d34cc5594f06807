import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { languageOf, parseFile } from '../../../../engines/sast/syntax/index.js';
import { LANGUAGES } from '../../../../engines/sast/syntax/node.js';
import { descendants } from './outline.js';

describe('parsing a file', () => {
  it('tells the language by the extension, in any case', () => {
    expect(['a.TSX', 'b/c.go', 'Makefile', 'd.go/e'].map(languageOf)).toEqual([
      'typescript',
      'go',
      undefined,
      undefined,
    ]);
  });

  it('gives offsets in the text, also after characters beyond the basic plane and inside macros', async () => {
    const text = '// 😀 é\nfn f() {\n  println!("😀 {}", g(user.name));\n}\n';
    const file = await parseFile('a.rs', text, 'rust');
    const member = descendants(file.root).find(({ kind }) => kind === 'member');
    expect(text.slice(member.start, member.end)).toBe('user.name');
    expect(file.lineAt(member.start)).toBe(3);
  });

  it('says where the grammar failed, and keeps the rest', async () => {
    const file = await parseFile('a.py', 'first()\n) ) )\nsecond()\n', 'python');
    expect(file.errors.map(({ start }) => file.lineAt(start))).toEqual([2]);
    expect(descendants(file.root).map(({ text }) => text)).toEqual(
      expect.arrayContaining(['first', 'second']),
    );
  });

  it.each([
    ['a.tsx', 'typescript', 'const A = styled.div<{ $on: boolean }>`color: ${red};`;\n'],
    ['a.js', 'javascript', '// @flow\nfunction f(a: string): void {}\n'],
    ['a.go', 'go', 'package a\nvar b, c = new(f(1)), new([]int)\n'],
  ])('follows syntax in %s that is newer than its grammar', async (path, language, text) => {
    expect((await parseFile(path, text, language)).errors).toEqual([]);
  });

  it('reads a generated string of thousands of pieces', async () => {
    const file = await parseFile('a.go', `package a\nconst b = "x"${' +\n"y"'.repeat(4000)}\n`, 'go');
    expect(file.names.constantOf(file.root.children[0].children[2])).toBe(`x${'y'.repeat(4000)}`);
  });

  it.each([
    ['nested calls', 'python', `${'f('.repeat(5000)}1${')'.repeat(5000)}\n`],
    ['a long chain', 'javascript', `a${'.b()'.repeat(30_000)};`],
    ['open angle brackets', 'java', `${'a<'.repeat(490)};`.repeat(500)],
  ])('refuses %s, and parses the next file as usual', async (_, language, text) => {
    await expect(parseFile('deep', text, language)).rejects.toMatchObject({
      path: 'deep',
      code: 'too_complex',
    });
    expect((await parseFile('next', 'f(1);\n', language)).errors).toEqual([]);
  });

  it.each(LANGUAGES)('makes a sound tree of any %s text', async (language) => {
    const tokens =
      `( ) { } [ ] , ; . :: = := => -> < > + ! ? : | & @ # $ " ' \` \n a B 1 "s" if else for in class def fn func
      function return import use from new try catch case switch match let var do end this self`.split(' ');
    const texts = fc
      .array(fc.constantFrom(...tokens), { maxLength: 40, size: 'max' })
      .map((all) => all.join(' '));
    const property = fc.asyncProperty(texts, async (text) => {
      const { root, names } = await parseFile('any', text, language);
      for (const node of descendants(root)) {
        expect(node.start >= 0 && node.start <= node.end && node.end <= text.length, node.kind).toBe(true);
        expect(node.children.every((child) => child.kind === 'empty' || child.parent === node)).toBe(true);
        for (const query of Object.values(names)) query(node);
      }
    });
    await fc.assert(property, { seed: 7, numRuns: 150 });
  });
});
