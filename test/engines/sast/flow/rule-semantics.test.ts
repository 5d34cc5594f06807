import { describe, expect, it } from 'vitest';
import { ruleText, scanCode } from '../../../support/code-scan.js';
import { filesOf, mistakesIn } from '../../../support/flows.js';

const focused = (pattern, rest = {}) => ({
  patterns: [{ pattern }, { 'focus-metavariable': '$X' }],
  ...rest,
});
const sinks = (rest) => [focused('sink($X)', rest), focused('safe($X)', rest)];

function rule(parts) {
  const plain = { mode: 'taint', 'pattern-sources': [{ pattern: 'source(...)' }], 'pattern-sinks': sinks() };
  return { custom: [ruleText('javascript', { ...plain, ...parts })] };
}

const CASES = [
  [
    'passes taint through unknown calls, numbers and keys',
    {},
    `
    sink(f(source())); sink(source().f()); sink(parseInt(source())); sink(source() === a); sink(table[source()]);`,
  ],
  [
    'can assume that functions are safe',
    { options: { taint_assume_safe_functions: true } },
    `
    safe(f(source())); sink(source().f()); sink('a' + source());`,
  ],
  [
    'can assume that indexes are safe',
    { options: { taint_assume_safe_indexes: true } },
    `
    safe(table[source()]); sink(source()[a]);`,
  ],
  [
    'can follow only assignments',
    { options: { taint_only_propagate_through_assignments: true } },
    `
    const a = source(); const b = a; sink(b); safe(b + 'x'); safe(f(b)); safe(b.field);`,
  ],
  ['taints what stands within a source', {}, 'source(sink(a));'],
  [
    'does not when the source is exact',
    { 'pattern-sources': [{ pattern: 'source(...)', exact: true }] },
    `
    source(safe(a)); sink(source());`,
  ],
  [
    'cleans what stands within a sanitizer',
    { 'pattern-sanitizers': [{ pattern: 'clean(...)' }] },
    `
    const a = source(); clean(safe(a)); sink(a);`,
  ],
  [
    'does not when the sanitizer is exact',
    { 'pattern-sanitizers': [{ pattern: 'clean(...)', exact: true }] },
    `
    const a = source(); clean(sink(a)); safe(clean(a));`,
  ],
  [
    'finds taint within a sink that is not exact',
    {
      'pattern-sinks': [focused('sink($X)', { exact: false }), focused('safe($X)')],
      'pattern-sanitizers': [{ pattern: 'clean(...)', exact: true }],
    },
    'sink(clean(source())); safe(clean(source()));',
  ],
  [
    'taints by side effect',
    { 'pattern-sources': [focused('fill($X)', { 'by-side-effect': true })] },
    `
    let a = {}; safe(a); fill(a.b); sink(a.b); safe(a.c);`,
  ],
  [
    'can taint only what follows',
    { 'pattern-sources': [focused('safe($X)', { 'by-side-effect': 'only' })] },
    `
    const a = f(); safe(a); sink(a);`,
  ],
  [
    'takes a parameter as a source',
    { 'pattern-sources': [focused('function $F($X, ...) { ... }')] },
    `
    function handle(a, b) { sink(a.name); safe(b); a = 'x'; safe(a); }`,
  ],
  [
    'follows a propagator into its receiver',
    {
      'pattern-propagators': [{ pattern: '$TO.absorb($FROM)', from: '$FROM', to: '$TO' }],
    },
    `
    const a = make(), b = make(); a.absorb(source()); b.ignore(source()); sink(a); safe(b);`,
  ],
  [
    'follows a propagator into a callback',
    {
      'pattern-propagators': [
        { pattern: 'visit($FROM, ($TO) => { ... })', from: '$FROM', to: '$TO', 'by-side-effect': false },
      ],
    },
    `
    visit(source(), (a) => { sink(a); }); visit(f(), (a) => { safe(a); });`,
  ],
  [
    'requires labels',
    {
      'pattern-sources': [
        { pattern: 'source()', label: 'INPUT' },
        { pattern: 'decode(...)', label: 'RAW', requires: 'INPUT', exact: true },
        { pattern: 'quote(...)', label: 'QUOTED', exact: true },
      ],
      'pattern-sinks': sinks({ requires: 'RAW and not QUOTED' }),
    },
    `
    safe(source()); safe(decode(f())); sink(decode(source())); safe(quote(decode(source())));`,
  ],
  [
    'unifies metavariables when asked',
    {
      options: { taint_unify_mvars: true },
      'pattern-sources': [{ pattern: 'source($KEY)' }],
      'pattern-sinks': [focused('$F($X, $KEY)')],
    },
    `
    const a = source('k'); sink(a, 'k'); safe(a, 'other');`,
  ],
  [
    'keeps a check on a part of a source',
    { 'pattern-sources': [{ pattern: 'req.query' }, { pattern: 'req.param(...)' }] },
    `
    if (req.query.a === 'x') safe(req.query.a); sink(req.query.a);
    if (req.param('b') !== 'y') return;
    safe(req.param('b')); sink(req.param('c'));
    req.query.d = 'x'; safe(req.query.d);
    if (flip()) req.query.e = 'x';
    sink(req.query.e);`,
  ],
  [
    'keeps what the right side of a condition has sanitized',
    { 'pattern-sanitizers': [focused('vouch($X)', { 'by-side-effect': true })] },
    `
    const a = source(); if (flip() && vouch(a)) safe(a); sink(a); if (flip() || !vouch(a)) return; safe(a);`,
  ],
  [
    'forgets a check when the variable is set again',
    {},
    `
    let a = source(); const isKnown = a === 'x'; a = source(); if (isKnown) sink(a);`,
  ],
  [
    'decides no branch by what other code can change',
    {},
    `
    let isOpen = false; onEvent(() => { isOpen = true; }); if (isOpen) sink(source());
    const state = { isOn: false }; configure(state); if (state.isOn) sink(source());`,
  ],
];

describe('a taint rule', () => {
  it.each(CASES)('%s', async (_name, parts, code) => {
    expect(await mistakesIn(filesOf('javascript', code), rule(parts))).toEqual([]);
  });

  it('takes any argument of a call that is written out as the sink', async () => {
    const code = "function run() { return 1; }\nrun('a',\nsource());\nrun('a');";
    const { findings } = await scanCode(
      { 'a.js': code },
      rule({ 'pattern-sinks': [{ pattern: 'run(...)' }] }),
    );
    expect(findings.map(({ location }) => location.line)).toEqual([2]);
  });

  it('takes the key of an index that is written out as the sink', async () => {
    const sink = rule({ 'pattern-sinks': [{ pattern: '$OBJECT[$KEY] = $VALUE' }] });
    const { findings } = await scanCode({ 'a.js': "a['k'] = 1;\na[source()] = 1;" }, sink);
    expect(findings.map(({ location }) => location.line)).toEqual([2]);
  });

  it('is cleaned only by its own sanitizers', async () => {
    const [escaping] = rule({ id: 'escaping', 'pattern-sanitizers': [{ pattern: 'escape(...)' }] }).custom;
    const { findings } = await scanCode(
      { 'a.js': 'sink(escape(source()));' },
      { custom: [escaping, ...rule({}).custom] },
    );
    expect(findings.map(({ ruleId }) => ruleId)).toEqual(['probe']);
  });
});
