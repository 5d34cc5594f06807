import { describe, expect, it } from 'vitest';
import { parsePattern } from '../../../../engines/sast/syntax/index.js';
import { LANGUAGES } from '../../../../engines/sast/syntax/node.js';
import { outline } from './outline.js';

async function parsed(pattern, language) {
  return outline(await parsePattern(pattern, language));
}

describe.each(LANGUAGES)('a pattern in %s', (language) => {
  it('has metavariables, ellipses and deep expressions', async () => {
    expect(await parsed('$A.$B(..., <... $C ...>, $...REST, "$D ...")', language)).toBe(
      '(call (member $A $B) [... (deep $C) $...REST "$D ..."])',
    );
  });

  it('skips links of a chain', async () => {
    expect(await parsed('$A. ... .b(1)', language)).toBe('(call (member (member $A ...) b) [(number:1)])');
  });

  it('is a block when it has several statements', async () => {
    expect(await parsed('a($X);\n...\nb($X);\n', language)).toBe('(block (call a [$X]) ... (call b [$X]))');
  });

  it('is refused with its text when it does not parse', async () => {
    await expect(parsePattern('a(]', language)).rejects.toThrow(`\`a(]\` is not valid ${language}`);
    await expect(parsePattern(' ', language)).rejects.toThrow('not valid');
  });
});

describe('patterns of one language', () => {
  it.each([
    [
      'java',
      '(java.sql.Statement $S).run()',
      '(call (member (typed (member (member java sql) Statement) $S) run) [])',
    ],
    ['go', '($R : *http.Request).Body', '(member (typed (member http Request) $R) Body)'],
    ['python', 'sleep($X: int)', '(call sleep [(typed int $X)])'],
    [
      'java',
      '$T $F(..., @A $U $P, ...) { ... }',
      '(function:method $F [... (parameter $P $U ∅ [(annotation A [])]) ...] (block ...) $T [] ∅)',
    ],
    ['java', '@A(..., b = $X, ...)', '(annotation A [... (keyword b $X) ...])'],
    ['java', 'class $A', '(class:class $A [] ∅ [])'],
    ['java', 'catch (E $X) { ... }', '(catch $X E (block ...))'],
    ['csharp', 'new A { ..., B = $X, ... }', '(new A [... (keyword B $X) ...] ∅)'],
    ['javascript', 'if ($X)', '(if $X ∅ ∅)'],
    ['javascript', '{..., a: $X, ...$Y}', '(object ... (pair "a" $X) (spread $Y))'],
    ['javascript', '<A b=... />', '(element A [(keyword b ...)] [])'],
    ['javascript', '`...${$X}...`', '(template "..." $X "...")'],
    ['javascript', 'f("=~/\\$a/")', '(call f ["=~/\\\\$a/"])'],
    ['python', '{..., "a": $X, ...}', '(object ... (pair "a" $X) ...)'],
    ['python', 'f"..."', '(template "...")'],
    ['python', 'from a.$B import $C', '(import "a.$B" $C $C)'],
    [
      'go',
      'func $F(..., $A string, ...) { ... }',
      '(function:function $F [... (parameter $A string ∅ []) ...] (block ...) ∅ [] ∅)',
    ],
    ['go', 'f($A...)', '(call f [(spread $A)])'],
    ['ruby', 'class $A < $B::C\n  ...\nend', '(class:class $A [(member $B C)] (block ...) [])'],
    ['rust', 'format!($F, ...)', '(call format! [$F ...])'],
  ])('reads %s `%s`', async (language, pattern, expected) => {
    expect(await parsed(pattern, language)).toBe(expected);
  });

  it('refuses a clause that has no node, instead of matching something else', async () => {
    await expect(parsePattern('finally { ... }', 'java')).rejects.toThrow('not valid');
  });
});
