import { createHash } from 'node:crypto';
import type { Source } from '../../../core/formats/shape.js';
import type { Place } from '../../../core/observation.js';
import { Unreadable } from '../../../core/tree.js';
import { parseJsonDocument, parseYamlDocuments } from '../../documents.js';
import { booleanOf, isNull, jsonOf, numberOf, scalar, textOf } from '../../evaluation/values.js';
import { parseJsonText } from '../../partial-text.js';
import type { Scalar, Value } from '../../value.js';
import { fail } from '../scope.js';
import { type Builtin, ofTexts } from './builtin.js';

/** Remembers that a string is a whole file, so that what is decoded from it has that file's lines. */
interface FileText extends Scalar {
  file: string;
}

function isFileText(value: Value): value is FileText {
  return 'file' in value;
}

function decoder(parse: (source: Source, at: Place | undefined) => Value | undefined): Builtin {
  return ([encoded = fail()]) => {
    if (encoded.kind !== 'scalar') return encoded;
    const isFile = isFileText(encoded);
    const source = {
      path: isFile ? encoded.file : encoded.at.path,
      text: textOf(encoded) ?? fail(),
      advice: '',
    };
    try {
      return parse(source, isFile ? undefined : encoded.at) ?? fail();
    } catch (error) {
      if (error instanceof Unreadable) fail();
      throw error;
    }
  };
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
  file: ([path], at, scope): FileText | undefined => {
    const file = scope.file(textOf(path) ?? '');
    return file && { ...scalar(file.text, at), file: file.path };
  },
  // A file that is not in the repository may still be there on deployment.
  fileexists: ofTexts(([path = ''], scope) => (scope.file(path) ? true : undefined)),
  jsondecode: decoder((source, at) => (at ? parseJsonText(source.text, at) : parseJsonDocument(source))),
  // A collection stays as it is, which keeps each part's line and what is known around an unknown part.
  jsonencode: ([value = fail()]) => (value.kind === 'scalar' ? scalar(jsonOf(value), value.at) : value),
  md5: hasher('md5'),
  nonsensitive: unchanged,
  sensitive: unchanged,
  sha1: hasher('sha1'),
  sha256: hasher('sha256'),
  tobool: converter(booleanOf),
  tomap: unchanged,
  tonumber: converter(numberOf),
  tostring: converter(textOf),
  yamldecode: decoder((source, at) => parseYamlDocuments(source, { firstLine: at?.line ?? 1 })[0]),
  yamlencode: ([value]) => (value?.kind === 'scalar' ? undefined : value),
};
