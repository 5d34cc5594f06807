import type { Analyzer } from '../../core/analyzer.js';
import type { CodeUse } from '../../core/code-use.js';
import { engineDigest } from '../../core/shipped/digest.js';
import { readText } from '../../core/text.js';
import { Unreadable } from '../../core/tree.js';
import { goUses } from './go.js';
import { cargoRenames, rustUses } from './rust.js';
import type { Uses } from './uses.js';

/** Tests and copies of other projects are not the code that ships. */
const NOT_OWN_GO = /_test\.go$|(?:^|\/)(?:vendor|testdata|node_modules)\//;
const NOT_OWN_RUST = /(?:^|\/)(?:vendor|tests|benches|node_modules|target\/(?:debug|release))\//;

function analyzer(
  id: string,
  ecosystem: CodeUse['ecosystem'],
  glob: string,
  usesOf: (text: string) => Uses | undefined,
): Analyzer<CodeUse> {
  const foreign = ecosystem === 'Go' ? NOT_OWN_GO : NOT_OWN_RUST;
  return {
    id,
    engine: 'sast',
    get digest() {
      return engineDigest('sast');
    },
    units: (tree) => tree.list(glob).filter((path) => !foreign.test(path)),
    async analyze(path, tree) {
      try {
        const uses = usesOf((await readText(tree, path)) ?? '');
        return { facts: uses ? [{ path, ecosystem, ...uses }] : [], gaps: [] };
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        // No gap: findings are made all the same, and only stop saying that code is unused.
        return { facts: [{ path, ecosystem, imports: {}, methods: '', isUnread: true }], gaps: [] };
      }
    },
  };
}

export const CODE_USE_ANALYZERS: Analyzer<CodeUse>[] = [
  analyzer('go-use', 'Go', '**/*.go', goUses),
  analyzer('rust-use', 'crates.io', '**/*.rs', rustUses),
  analyzer('cargo-renames', 'crates.io', '**/Cargo.toml', cargoRenames),
];
