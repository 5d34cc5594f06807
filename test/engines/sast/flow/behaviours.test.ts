import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { filesOf, mistakesIn, probeRules, PROGRAMS } from '../../../support/flows.js';

/** Each language's file has the same cases, under `== name`. What goes into `sink` is tainted; into `safe`, not. */
function casesOf(language) {
  const name = language === 'typescript' ? 'javascript' : language;
  const text = readFileSync(new URL(`behaviours/${name}.txt`, import.meta.url), 'utf8');
  const sections = text.split(/^== /m).slice(1);
  return new Map(sections.map((section) => section.split(/\n([^]*)/, 2)));
}

const BEHAVIOURS = [...casesOf('javascript').keys()];

describe.each(Object.keys(PROGRAMS))('data flow in %s', (language) => {
  const cases = casesOf(language);
  const custom = probeRules(language);

  it('has a case for every behaviour', () => {
    expect([...cases.keys()]).toEqual(BEHAVIOURS);
  });

  it.each(BEHAVIOURS)('%s', async (behaviour) => {
    expect(await mistakesIn(filesOf(language, cases.get(behaviour)), { custom })).toEqual([]);
  });
});
