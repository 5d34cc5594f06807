import type { Language } from '../node.js';
import type { Lowering } from './build.js';
import { csharp } from './csharp.js';
import { go } from './go.js';
import { java } from './java.js';
import { javascript } from './javascript.js';
import { python } from './python.js';
import { ruby } from './ruby.js';
import { rust } from './rust.js';

export const LOWERINGS: Record<Language, Lowering> = {
  javascript,
  typescript: javascript,
  python,
  go,
  java,
  csharp,
  ruby,
  rust,
};
