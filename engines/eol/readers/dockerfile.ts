import { broken } from '../../core/formats/shape.js';
import { nameOf } from '../../core/paths.js';
import type { Mention, Reader } from '../reader.js';
import { imageMentions } from './image.js';
import { UNKNOWN } from './variables.js';

const PLAIN_NAME = /^(?:docker|container)file$/i;
const USUAL_NAME = /^(?:docker|container)file(?:$|[._-])|[._-](?:docker|container)file$/i;
const OTHER_KIND =
  /\.(?:dockerignore|mdx?|rst|html|json|ya?ml|snap|png|jpe?g|gif|svg|ico|pdf|gz|zip|wasm|class|pyc)$/i;
const INNERMOST_VARIABLE = /\$\{(\w+)(?:(:?[-+?])([^{}]*)|([^\w{}][^{}]*))?\}|\$(\w+)/g;
const ARGUMENT = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
const MAX_INSTRUCTION = 5000;
const MAX_LENGTH = 400;
const MAX_NESTING = 5;
/** The parser's time grows faster than the number of flags in an instruction. */
const MAX_FLAGS = 10_000;
/** Keeps an unknown value from joining the text after it into another variable. */
const UNSET = '\0';

type BuildArguments = Map<string, string>;

function valueOf(value: string | undefined, operator: string | undefined, word: string): string {
  const isSet = operator?.startsWith(':') ? Boolean(value) : value !== undefined;
  if (operator?.endsWith('-') && !isSet) return word;
  if (operator?.endsWith('+')) return isSet ? word : '';
  return value ?? UNSET;
}

function expand(word: string, values: BuildArguments): string {
  let text = word.replace(/["']/g, '');
  for (let round = 0; round < MAX_NESTING && text.length <= MAX_LENGTH; round += 1) {
    text = text.replace(
      INNERMOST_VARIABLE,
      (_whole, braced?: string, operator?: string, fallback?: string, edit?: string, bare?: string) => {
        return edit ? UNSET : valueOf(values.get(braced ?? bare ?? ''), operator, fallback ?? '');
      },
    );
  }
  return text.length > MAX_LENGTH ? UNSET : text;
}

function declare(words: string[], values: BuildArguments): void {
  for (const word of words) {
    const at = word.indexOf('=');
    if (at > 0) values.set(word.slice(0, at), expand(word.slice(at + 1), values));
  }
}

export const dockerfile: Reader = {
  id: 'dockerfile',
  globs: ['**/*dockerfile*', '**/*containerfile*'],
  accepts: (path) => USUAL_NAME.test(nameOf(path)) && !OTHER_KIND.test(path),
  telltale: /^[ \t]*FROM\s/im,
  async read(source) {
    const flags = source.text.match(/\s--/g)?.length ?? 0;
    if (flags > MAX_FLAGS) throw broken(source, `it has more than ${MAX_FLAGS} flags`);
    const { DockerfileParser } = await import('dockerfile-ast');
    const instructions = DockerfileParser.parse(source.text).getInstructions();
    const values: BuildArguments = new Map();
    const mentions: Mention[] = [];
    let hasStage = false;
    for (const instruction of instructions) {
      const keyword = instruction.getKeyword();
      // Only an ARG before the first stage can be used in FROM.
      if (keyword !== 'FROM' && (keyword !== 'ARG' || hasStage)) continue;
      const words: string[] =
        instruction.getArgumentsContent()?.slice(0, MAX_INSTRUCTION).match(ARGUMENT) ?? [];
      if (keyword === 'ARG') {
        declare(words, values);
        continue;
      }
      hasStage = true;
      const image = expand(words.find((word) => !word.startsWith('--')) ?? '', values);
      mentions.push(
        ...imageMentions(image.replaceAll(UNSET, UNKNOWN), instruction.getRange().start.line + 1),
      );
    }
    if (!hasStage && PLAIN_NAME.test(nameOf(source.path))) throw broken(source, 'it has no FROM instruction');
    return mentions;
  },
};
