import type { Source } from '../../../core/formats/shape.js';
import type { Place } from '../../../core/observation.js';
import { GRAMMAR, readExpression } from './expressions.js';
import { Scanner } from './scanner.js';
import { type Body, type Expression, literalText } from './syntax.js';
import { readTemplate } from './templates.js';

function readLabel(scanner: Scanner): string {
  if (!scanner.take('"')) return scanner.name();
  const label = readTemplate(scanner, GRAMMAR, { kind: 'quote' }, scanner.place());
  return literalText(label) ?? scanner.fail('a label is not plain text');
}

/** Also takes the quoted keys and the commas that Terraform allowed before 0.12. */
function readBody(scanner: Scanner, openedAt?: Place): Body {
  const body: Body = { attributes: new Map(), blocks: [] };
  for (let next = scanner.peek(true); next !== (openedAt ? '}' : ''); next = scanner.peek(true)) {
    if (next === '') scanner.fail('a block is not closed', openedAt);
    const at = scanner.place();
    const name = readLabel(scanner);
    if (scanner.take('=')) {
      body.attributes.set(name, readExpression(scanner));
      if (!scanner.take(',') && !'\n}'.includes(scanner.peek())) scanner.fail('a line end is missing');
      continue;
    }
    const labels: string[] = [];
    while (!scanner.take('{')) {
      if (!/["\p{ID_Start}_]/u.test(scanner.peek())) scanner.fail('`=` or `{` is missing');
      labels.push(readLabel(scanner));
    }
    body.blocks.push({ type: name, labels, at, ...scanner.nested(() => readBody(scanner, at)) });
    scanner.expect('}');
    scanner.take(',');
  }
  return body;
}

/** A file in HCL's native syntax. Like the others here, it throws `Unreadable`, naming the line. */
export function parseHcl(source: Source): Body {
  return readBody(new Scanner(source));
}

/** A template file or, with `line`, a string of a JSON file. */
export function parseTemplate(source: Source, line?: number): Expression {
  const scanner = new Scanner(source, line);
  return readTemplate(scanner, GRAMMAR, { kind: 'text' }, scanner.place());
}

export function parseExpression(source: Source, line: number): Expression {
  return readExpression(new Scanner(source, line));
}
