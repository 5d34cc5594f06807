import type { Place } from '../../../core/observation.js';
import type { Value } from '../../value.js';

export type Step =
  | { kind: 'attribute'; name: string }
  | { kind: 'index'; key: Expression }
  /** `each` is applied to every item. */
  | { kind: 'splat'; each: Step[] };

export interface Loop {
  keyName?: string | undefined;
  valueName: string;
  collection: Expression;
}

export type TemplatePart =
  | string
  | Expression
  | { kind: 'if-directive'; condition: Expression; whenTrue: TemplatePart[]; whenFalse: TemplatePart[] }
  | { kind: 'for-directive'; loop: Loop; body: TemplatePart[] };

export interface ForExpression {
  kind: 'for';
  loop: Loop;
  /** Present when it makes an object. */
  key?: Expression | undefined;
  value: Expression;
  isGrouped: boolean;
  condition?: Expression | undefined;
}

export type Expression = { at: Place } & (
  | { kind: 'literal'; value: Value }
  | { kind: 'name'; name: string }
  | { kind: 'traversal'; source: Expression; steps: Step[] }
  | { kind: 'tuple'; items: Expression[] }
  | { kind: 'object'; fields: { key: Expression; value: Expression }[] }
  /** `textAt` is where its text starts, if each line of the result is a line of the file. */
  | { kind: 'template'; parts: TemplatePart[]; textAt?: Place | undefined }
  | { kind: 'call'; name: string; args: Expression[]; isExpanded: boolean }
  | { kind: 'unary'; operator: string; operand: Expression }
  | { kind: 'binary'; operator: string; left: Expression; right: Expression }
  | { kind: 'conditional'; condition: Expression; whenTrue: Expression; whenFalse: Expression }
  | ForExpression
);

export interface Body {
  attributes: Map<string, Expression>;
  blocks: Block[];
}

export interface Block extends Body {
  type: string;
  labels: string[];
  at: Place;
}

export function literal(value: Value): Expression {
  return { kind: 'literal', value, at: value.at };
}

/** The text of a string without interpolation. */
export function literalText(expression: Expression | undefined): string | undefined {
  if (expression?.kind !== 'literal' || expression.value.kind !== 'scalar') return undefined;
  return typeof expression.value.value === 'string' ? expression.value.value : undefined;
}

/** A name, bare or quoted. */
export function keywordOf(expression: Expression | undefined): string | undefined {
  return expression?.kind === 'name' ? expression.name : literalText(expression);
}
