import type { Source, Subject } from '../model/mapping.js';
import { mappingOf, read, scalar, textOf, unknown, valueAt } from '../model/sources.js';
import type { List, Value } from '../value.js';
import { grantsOf, isCovered, patternsOf } from './actions.js';
import { isComplete, readPolicy, type Statement } from './policy-document.js';

/** Condition keys that any caller can satisfy. */
const CALLERS_CHOICE =
  /^(?:aws:(?:securetransport|useragent|currenttime|epochtime|requestedregion)|s3:(?:x-amz-.*|tlsversion|signatureversion|authtype|prefix|delimiter|max-keys)|sts:rolesessionname)$/i;
const NEGATED = /Not(?:Equals|Like|IpAddress)/;
const MAX_DENIED_ACTIONS = 500;
const ANY_VALUE = /^(?:\*|0\.0\.0\.0\/0|::\/0|arn:aws[\w-]*:(?:[\w-]+|\*)(?::\*?)*:\*)$/;
const ANY_PRINCIPAL = /^(?:\*|arn:[^:]+:iam::\*:(?:root|\*))$/;

/** Undefined where it cannot be told. */
function narrowsCallers(condition: Value): boolean | undefined {
  const [operator, key] = [textOf(valueAt(condition, 'operator')), textOf(valueAt(condition, 'key'))];
  if (operator === undefined || key === undefined) return undefined;
  if (CALLERS_CHOICE.test(key) || NEGATED.test(operator)) return false;
  const values = valueAt(condition, 'values');
  const texts = values?.kind === 'list' ? values.items.map(textOf) : [];
  return !texts.some((text) => text !== undefined && ANY_VALUE.test(text));
}

function isRestricted({ conditions, at }: Statement): Value {
  const verdicts = conditions.items.map(narrowsCallers);
  if (verdicts.includes(true)) return scalar(true, at);
  return conditions.isOpen || verdicts.includes(undefined) ? unknown(at) : scalar(false, at);
}

function isForAnyone({ principals, notPrincipals, at }: Statement): Value {
  const anyone = principals.items.find((item) => ANY_PRINCIPAL.test(textOf(item) ?? ''));
  if (anyone) return scalar(true, anyone.at);
  if (notPrincipals.items.some(({ kind }) => kind === 'scalar')) return scalar(true, notPrincipals.at);
  return isComplete(principals) ? scalar(false, at) : unknown(at);
}

/** A provider that is declared here is known by its address. */
function providersOf({ providers }: Statement, subject: Subject): List {
  const items = providers.items.map((item) => {
    const [provider] = subject.referenced(item);
    const url = provider && textOf(read(['url', 'Url'], provider));
    return url === undefined ? item : scalar(url, item.at);
  });
  return { ...providers, items };
}

/** What the `Deny` statements of a policy take back from its `Allow` statements. */
interface Denials {
  /** Actions denied always and on every resource. */
  always: string[];
  /** Actions denied to every caller but some, which fences in what is allowed to anyone. */
  toOutsiders: string[];
}

function exemptsSome({ notPrincipals, conditions }: Statement): boolean {
  const isExemption = (condition: Value): boolean =>
    NEGATED.test(textOf(valueAt(condition, 'operator')) ?? '') &&
    !CALLERS_CHOICE.test(textOf(valueAt(condition, 'key')) ?? '');
  return notPrincipals.items.length > 0 || conditions.items.some(isExemption);
}

function appliesAlways({ conditions, resources }: Statement): boolean {
  return conditions.items.length === 0 && resources.items.some((resource) => textOf(resource) === '*');
}

function denialsOf(statements: Statement[]): Denials {
  const denying = statements.filter(({ effect }) => textOf(effect) === 'Deny');
  const actionsOf = (chosen: Statement[]): string[] =>
    chosen.flatMap(({ actions }) => patternsOf(actions)).slice(0, MAX_DENIED_ACTIONS);
  return {
    always: actionsOf(denying.filter(appliesAlways)),
    toOutsiders: actionsOf(denying.filter(exemptsSome)),
  };
}

/** A statement with no `Sid` is known by its first action, so that statements can be reordered. */
function nameOf({ sid, actions, at }: Statement): Value | undefined {
  const [action] = patternsOf(actions).sort();
  if (textOf(sid)) return sid;
  return action === undefined ? undefined : scalar(action, at);
}

function normalized(statement: Statement, denials: Denials, subject: Subject): Value {
  const actions = patternsOf(statement.actions);
  const isFenced = actions.length > 0 && actions.every((action) => isCovered(action, denials.toOutsiders));
  const anyone = isForAnyone(statement);
  const fields = {
    name: nameOf(statement),
    effect: statement.effect,
    actions: statement.actions,
    not_actions: statement.notActions,
    grants: grantsOf(statement, denials.always),
    resources: statement.resources,
    not_resources: statement.notResources,
    principals: statement.principals,
    services: statement.services,
    providers: providersOf(statement, subject),
    conditions: statement.conditions,
    is_for_anyone: anyone,
    is_restricted:
      isFenced && textOf(anyone) === 'true' ? scalar(true, statement.at) : isRestricted(statement),
  };
  return mappingOf(fields, statement.at);
}

/** A policy document as the list of its statements. */
export function policy(source: Source): Source {
  return (subject) => {
    const value = read(source, subject);
    if (!value) return undefined;
    const { statements, isOpen } = readPolicy(value, subject);
    const denials = denialsOf(statements);
    subject.spend(statements.length * (denials.always.length + denials.toOutsiders.length));
    const items = statements.map((statement) => normalized(statement, denials, subject));
    return { kind: 'list', items, isOpen, at: value.at };
  };
}
