import type { Language } from '../../syntax/node.js';
import { CSHARP } from './csharp.js';
import type { Resolver } from './definition.js';
import { GO } from './go.js';
import { JAVA } from './java.js';
import { JAVASCRIPT } from './javascript.js';
import { PYTHON } from './python.js';
import { RUBY } from './ruby.js';
import { RUST } from './rust.js';

export const RESOLVERS: Record<Language, Resolver> = {
  javascript: JAVASCRIPT,
  typescript: JAVASCRIPT,
  python: PYTHON,
  go: GO,
  java: JAVA,
  csharp: CSHARP,
  ruby: RUBY,
  rust: RUST,
};
