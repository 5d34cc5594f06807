import type { Source } from '../../../core/formats/shape.js';
import type { Place } from '../../../core/observation.js';
import { parseJsonDocument } from '../../documents.js';
import { entriesOf, entryOf, textOf } from '../../evaluation/values.js';
import type { Value } from '../../value.js';
import { parseExpression, parseTemplate } from './parse.js';
import { type Block, type Body, type Expression, literal } from './syntax.js';

const COMMENT = '//';
const LABEL_COUNTS = new Map([
  ['resource', 2],
  ['data', 2],
  ['module', 1],
  ['variable', 1],
  ['output', 1],
  ['locals', 0],
]);

function fieldsOf(value: Value): [string, Value][] {
  return entriesOf(value).filter(([key]) => key !== COMMENT);
}

function oneOrMany(value: Value): Value[] {
  return value.kind === 'list' ? value.items : [value];
}

/** Only a provider's schema tells a block from an object, so an object is a block only if it must be. */
function hasDynamicBlock(value: Value): boolean {
  return oneOrMany(value).some((each) =>
    fieldsOf(each).some(([key, child]) => isDynamic(key, child) || hasDynamicBlock(child)),
  );
}

function isDynamic(key: string, value: Value): boolean {
  if (key !== 'dynamic') return false;
  const blocks = oneOrMany(value).flatMap((each) => fieldsOf(each).flatMap(([, block]) => oneOrMany(block)));
  return blocks.some((block) => entryOf(block, 'for_each'));
}

/** HCL's JSON syntax, as in `main.tf.json`. Throws `Unreadable`. */
export function parseHclJson(source: Source): Body {
  function template(text: string, at: Place): Expression {
    return parseTemplate({ ...source, text }, at.line);
  }
  function expressionOf(value: Value): Expression {
    const { at } = value;
    if (value.kind === 'list') return { kind: 'tuple', items: value.items.map(expressionOf), at };
    if (value.kind === 'scalar' && typeof value.value === 'string') return template(value.value, at);
    if (value.kind !== 'mapping') return literal(value);
    const fields = fieldsOf(value).map(([key, child]) => ({
      key: template(key, child.at),
      value: expressionOf(child),
    }));
    return { kind: 'object', fields, at };
  }
  function bodyOf(type: string, value: Value): Body {
    const body: Body = { attributes: new Map(), blocks: [] };
    for (const [key, child] of fieldsOf(value)) {
      if (type === 'variable' && key === 'type')
        body.attributes.set(key, parseExpression({ ...source, text: textOf(child) ?? 'any' }, child.at.line));
      else if (type === 'variable') body.attributes.set(key, literal(child));
      else if (isDynamic(key, child)) body.blocks = body.blocks.concat(blocksOf(key, child, 1));
      else if ((type === 'dynamic' && key === 'content') || hasDynamicBlock(child))
        body.blocks = body.blocks.concat(blocksOf(key, child, 0));
      else body.attributes.set(key, expressionOf(child));
    }
    return body;
  }
  function blocksOf(type: string, value: Value, labelCount: number, labels: string[] = []): Block[] {
    return oneOrMany(value).flatMap((each) => {
      if (labels.length === labelCount) return [{ type, labels, at: each.at, ...bodyOf(type, each) }];
      return fieldsOf(each).flatMap(([label, child]) =>
        blocksOf(type, child, labelCount, [...labels, label]),
      );
    });
  }

  const blocks = oneOrMany(parseJsonDocument(source))
    .flatMap(fieldsOf)
    .flatMap(([type, value]) => {
      const labelCount = LABEL_COUNTS.get(type);
      return labelCount === undefined ? [] : blocksOf(type, value, labelCount);
    });
  return { attributes: new Map(), blocks };
}
