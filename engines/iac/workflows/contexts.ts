import { entriesOf, field, itemsOf, textOf } from '../containers/fields.js';
import type { Value } from '../value.js';
import { expressionsIn, printedContexts } from './expressions.js';

/** What the expressions of a step can refer to. */
export interface Surroundings {
  /** Empty where the caller decides, as in a composite action. */
  triggers: string[];
  /** What each variable, input and output stands for, by its context in lower case: `env.title`. */
  meanings: ReadonlyMap<string, string[]>;
}

/** The events that fill each part of the payload. Under any other it is empty. */
const FILLED_BY: [context: RegExp, events: RegExp][] = [
  [/^github\.(?:head_ref|event\.pull_request)\b/, /^pull_request/],
  [/^github\.event\.issue\b/, /^issue/],
  [/^github\.event\.comment\b/, /comment$/],
  [/^github\.event\.review\b/, /^pull_request_review/],
  [/^github\.event\.discussion\b/, /^discussion/],
  [/^github\.event\.workflow_run\b/, /^workflow_run$/],
  [/^github\.event\.(?:head_commit|commits)\b/, /^push$/],
  [/^github\.event\.pages\b/, /^gollum$/],
];
const MAX_MEANINGS = 20;

function canBeFilled(context: string, triggers: string[]): boolean {
  const events = FILLED_BY.find(([pattern]) => pattern.test(context))?.[1];
  return (
    !events ||
    triggers.length === 0 ||
    triggers.some((event) => event === 'workflow_call' || events.test(event))
  );
}

/** The contexts that an expression prints, followed through variables and outputs to where they come from. */
export function originsOf(code: string, { triggers, meanings }: Surroundings): string[] {
  const origins = printedContexts(code).flatMap((context) => {
    const name = context.replace(/^github\.event\.inputs\./, 'inputs.');
    const [, step = '', output] = /^(steps\.[\w-]+)\.outputs\.(.*)/.exec(name) ?? [];
    return meanings.get(name) ?? meanings.get(step)?.map((action) => `${action}.${output}`) ?? [name];
  });
  return [...new Set(origins)].filter((context) => canBeFilled(context, triggers)).slice(0, MAX_MEANINGS);
}

export function originsIn(text: string | undefined, surroundings: Surroundings): string[] {
  const origins = expressionsIn(text ?? '').flatMap(({ code }) => originsOf(code, surroundings));
  return [...new Set(origins)].slice(0, MAX_MEANINGS);
}

export function withMeanings(outer: Surroundings, meanings: [string, string[]][]): Surroundings {
  return meanings.length === 0 ? outer : { ...outer, meanings: new Map([...outer.meanings, ...meanings]) };
}

/** Adds the `env` of a workflow, a job or a step. */
export function withVariables(outer: Surroundings, owner: Value): Surroundings {
  const variables = entriesOf(owner, 'env');
  return withMeanings(
    outer,
    variables.map(([name, value]) => [`env.${name.toLowerCase()}`, originsIn(textOf(value), outer)]),
  );
}

/** An input that cannot hold free text stands for nothing. */
export function withInputs(outer: Surroundings, workflow: Value): Surroundings {
  const inputs = ['workflow_dispatch', 'workflow_call'].flatMap((event) =>
    entriesOf(workflow, 'on', event, 'inputs'),
  );
  const typed = inputs.filter(([, input]) =>
    /^(?:boolean|number|choice|environment)$/i.test(textOf(input, 'type') ?? ''),
  );
  return withMeanings(
    outer,
    typed.map(([name]) => [`inputs.${name.toLowerCase()}`, []]),
  );
}

export function triggersOf(workflow: Value): string[] {
  const on = field(workflow, 'on');
  const listed = [on, ...itemsOf(on)].flatMap((event) => textOf(event) ?? []);
  return [...listed, ...entriesOf(on).map(([event]) => event)];
}

/** The variables that a piece of shell or PowerShell reads. */
export function variablesReadBy(script: string): string[] {
  return [...script.matchAll(/\$(?:\{|env:)?(\w+)/gi)].map(([, name = '']) => `env.${name.toLowerCase()}`);
}
