import { createHash } from 'node:crypto';
import { Unreadable } from '../../../core/tree.js';
import { parseYamlDocuments } from '../../documents.js';
import { booleanOf, isNull, jsonOf, numberOf, scalar, textOf } from '../../evaluation/values.js';
import { isLocatedText, locatedText, parseJsonText, withJsonOpened } from '../../partial-text.js';
import type { Scalar, Value } from '../../value.js';
import { setOf } from '../collections.js';
import { fail } from '../scope.js';
import { type Builtin, ofTexts } from './builtin.js';

/** In steps: each new glob is a pass over part of the repository. */
const FILESET_COST = 1000;

function decodeYaml([encoded = fail()]: Value[]): Value {
  if (encoded.kind !== 'scalar') return encoded;
  const { path, line } = isLocatedText(encoded) ? encoded.textAt : encoded.at;
  try {
    const source = { path, text: textOf(encoded) ?? fail(), advice: '' };
    return parseYamlDocuments(source, { firstLine: line })[0] ?? fail();
  } catch (error) {
    if (error instanceof Unreadable) fail();
    throw error;
  }
}

function decodeJson([encoded = fail()]: Value[]): Value {
  const opened = withJsonOpened(encoded);
  return opened.kind === 'scalar' ? (parseJsonText(textOf(opened) ?? fail(), opened.at) ?? fail()) : opened;
}

function converter(read: (value: Value) => Scalar['value'] | undefined): Builtin {
  return ([value = fail()]) =>
    value.kind === 'unknown' || isNull(value) ? value : scalar(read(value) ?? fail(), value.at);
}

function hasher(algorithm: string): Builtin {
  return ofTexts(([text = '']) => createHash(algorithm).update(text).digest('hex'));
}

const unchanged: Builtin = ([value]) => value;

export const CONVERSION_FUNCTIONS: Record<string, Builtin> = {
  abspath: unchanged,
  base64decode: ofTexts(([text = '']) => Buffer.from(text, 'base64').toString()),
  base64encode: ofTexts(([text = '']) => Buffer.from(text).toString('base64')),
  file: ([path], at, scope) => {
    const file = scope.file(textOf(path) ?? '');
    return file && locatedText(file.text, at, { path: file.path, line: 1 });
  },
  // A file that is not in the repository may still be there on deployment.
  fileexists: ofTexts(([path = ''], scope) => (scope.file(path) ? true : undefined)),
  fileset: ([folder, glob], at, scope) => {
    const paths =
      textOf(folder) && textOf(glob) ? scope.files(textOf(folder) ?? '', textOf(glob) ?? '') : undefined;
    scope.budget.spend(FILESET_COST + (paths?.length ?? 0));
    return (
      paths &&
      setOf(
        paths.map((path) => scalar(path, at)),
        at,
      )
    );
  },
  jsondecode: decodeJson,
  // A collection stays as it is, which keeps each part's line and what is known around an unknown part.
  jsonencode: ([value = fail()]) => (value.kind === 'scalar' ? scalar(jsonOf(value), value.at) : value),
  md5: hasher('md5'),
  nonsensitive: unchanged,
  pathexpand: ([path]) => (textOf(path)?.startsWith('~') ? undefined : path),
  sensitive: unchanged,
  sha1: hasher('sha1'),
  sha256: hasher('sha256'),
  tobool: converter(booleanOf),
  tomap: unchanged,
  tonumber: converter(numberOf),
  tostring: converter(textOf),
  yamldecode: decodeYaml,
  yamlencode: ([value]) => (value?.kind === 'scalar' ? undefined : value),
};
