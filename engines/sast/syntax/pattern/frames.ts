import { EMPTY, type Language, type Node, part } from '../node.js';
import { ABSENT } from './placeholders.js';

/** Code around a pattern, at `%`, that makes a whole file of it; and the way from that file back to the pattern. */
export interface Frame {
  around: string;
  /** Positions to follow from the root. */
  path: number[];
  /** Where it is given, the frame is tried only on a pattern that it matches. */
  when?: RegExp;
}

const BODY = `{ ${ABSENT}; }`;
const FILE: Frame = { around: '%\n', path: [] };
const CATCH: Frame = { around: 'try {} %', path: [0, 1, 0], when: /^\s*catch\b/ };
const OPEN_END = /[^;}\s]\s*$/;
const HEADER =
  /^\s*(if|for|foreach|while|switch|try|using|(\w+\s+)*(class|interface|function|func|fn|impl|struct))\b/;

const JAVASCRIPT: Frame[] = [
  CATCH,
  { around: 'w = (%\n)', path: [0, 1], when: /^\s*\{[^;]*\}\s*$/ },
  {
    around: 'w = {%\n}',
    path: [0, 1, 0],
    when: /^\s*(\w+|"[^"]*"|'[^']*')\s*:[^\n]*\s*$|^\s*\w+\s*:\s*[{[]/,
  },
  {
    around: 'class W {\n%\n}',
    path: [0, 2],
    when: /^\s*(?!(if|for|while|switch|catch|function|with)\b)\w+\s*\(.*\)\s*\{/,
  },
  FILE,
  { around: 'class W {\n%\n}', path: [0, 2] },
  { around: `% ${BODY}`, path: [], when: HEADER },
  { around: 'switch (w) {\n%\n}', path: [0, 1, 0], when: /^\s*case\b/ },
  { around: '%\nclass W {}', path: [0, 3, 0], when: /^\s*@/ },
  { around: `class W {\n% ${BODY} }`, path: [0, 2], when: OPEN_END },
];

/** These leave no node of their own, so what parsed would match something else. */
const INEXPRESSIBLE = /^\s*(finally\s*[{:]|static\s*\{|package\s+\w)/;

const FRAMES: Record<Language, Frame[]> = {
  javascript: JAVASCRIPT,
  typescript: JAVASCRIPT,
  python: [
    { around: `% ${ABSENT}\n`, path: [], when: /^(?!except)[^]*:\s*$/ },
    { around: 'w = {%}\n', path: [0, 1, 0], when: /^\s*("[^"]*"|'[^']*')\s*:/ },
    FILE,
    { around: 'try: w\n%\n', path: [0, 1, 0], when: /^except\b/ },
    { around: `try: w\n% ${ABSENT}\n`, path: [0, 1, 0], when: /^except\b/ },
    { around: '%\ndef w(): w\n', path: [0, 4, 0], when: /^\s*@/ },
    { around: `%: ${ABSENT}\n`, path: [], when: /^\s*(def|class|if|for|while|with|async)\b/ },
  ],
  go: [
    { around: 'var w = W{%}\n', path: [0, 2, 1, 0], when: /^\s*\w+\s*:(?!=)[^\n]*$/ },
    { around: '%\n', path: [], when: /^\s*(import|func\s+\w|func\s*\([^)]*\)\s*\w+\s*\()/ },
    { around: 'func w() {\n%\n}\n', path: [0, 2] },
    FILE,
    { around: 'var w = (%)\n', path: [0, 2] },
    { around: 'var w = W{%}\n', path: [0, 2, 1, 0] },
    { around: `func w() {\n% { ${ABSENT} }\n}\n`, path: [0, 2], when: HEADER },
    { around: 'var w %\n', path: [0, 1] },
  ],
  java: [
    CATCH,
    { around: 'W w = (%\n);', path: [0, 2], when: /^\s*new\b/ },
    { around: `% finally { ${ABSENT}; }`, path: [], when: /^\s*try\s*\{(?![^]*\b(catch|finally)\b)/ },
    { around: 'W w = (%\n);', path: [0, 2], when: OPEN_END },
    FILE,
    { around: 'class W {\n%\n}', path: [0, 2] },
    { around: 'W w = (%\n);', path: [0, 2] },
    { around: '%\nclass W {}', path: [0, 3, 0], when: /^\s*@/ },
    { around: `% { ${ABSENT} ${ABSENT}; }`, path: [], when: /\)\s*$|\b(class|interface)\b/ },
    { around: '%;', path: [] },
    { around: `% finally { ${ABSENT}; }`, path: [], when: /\btry\b/ },
    { around: 'class W { W() {\n%\n} }', path: [0, 2, 0, 2] },
    { around: '% w;', path: [0, 1] },
  ],
  csharp: [
    CATCH,
    { around: '%\nclass W {}', path: [0, 3, 0], when: /^\s*\[[^\n]*\]\s*$/ },
    { around: 'var w = (%\n);', path: [0, 2], when: OPEN_END },
    {
      around: 'class W { void w() {\n%\n} }',
      path: [0, 2, 0, 2],
      when: /^\s*(?!using\s+[\w.]+;|public|private|protected|\[)/,
    },
    { around: 'class W {\n%\n}', path: [0, 2] },
    FILE,
    { around: 'var w = (%\n);', path: [0, 2] },
    { around: `% { ${ABSENT} ${ABSENT}; }`, path: [], when: HEADER },
    { around: '%;', path: [] },
    { around: `class W {\n% { ${ABSENT} ${ABSENT}; } }`, path: [0, 2], when: OPEN_END },
  ],
  ruby: [
    { around: 'w = {%}\n', path: [0, 1, 0], when: /^\s*(:\w+|"[^"]*")\s*=>/ },
    FILE,
    { around: 'w(%)\n', path: [0, 1, 0] },
    { around: `%\n${ABSENT}\nend\n`, path: [] },
    { around: 'begin\nw\n%\nend\n', path: [0, 1, 0], when: /^\s*rescue\b/ },
  ],
  rust: [
    { around: 'fn w() {\n%\n}', path: [0, 2] },
    { around: 'fn w() {\n%;\n}', path: [0, 2] },
    { around: `% { ${ABSENT} }`, path: [], when: HEADER },
    { around: 'let w = W { % };', path: [0, 2, 1, 0] },
  ],
};

export function framesFor(pattern: string, language: Language): Frame[] {
  if (INEXPRESSIBLE.test(pattern)) return [];
  return FRAMES[language].filter(({ when }) => when?.test(pattern) ?? true);
}

export function unframed(root: Node, { path }: Frame): Node {
  return path.reduce((node, position) => (node === EMPTY ? node : part(node, position)), root);
}
