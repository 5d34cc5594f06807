import type { Place } from '../../core/observation.js';
import type { Subject } from '../model/mapping.js';
import { joinLists, listOf, mappingOf, scalar, textOf, unknown, valueAt } from '../model/sources.js';
import { parseJsonText } from '../partial-text.js';
import type { List, Value } from '../value.js';

/** A policy statement, however it was written. */
export interface Statement {
  at: Place;
  sid: Value | undefined;
  effect: Value;
  actions: List;
  notActions: List;
  resources: List;
  notResources: List;
  /** Accounts, roles and users, or `*`. */
  principals: List;
  notPrincipals: List;
  services: List;
  /** Identity providers, by ARN or address. */
  providers: List;
  /** Mappings of `operator`, `key` and `values`. */
  conditions: List;
}

export interface PolicyDocument {
  statements: Statement[];
  /** It may have statements that are not known. */
  isOpen: boolean;
}

const DOCUMENT_BLOCK = 'data.aws_iam_policy_document';
const UNKNOWN_DOCUMENT: PolicyDocument = { statements: [], isOpen: true };
/** How deep documents may include documents. */
const MAX_INCLUDES = 32;
/** What a statement costs to read and check, besides its lists. */
const STATEMENT_STEPS = 100;

/** An ARN with an unknown account is still known not to be `*`, so a partly known text counts as a text. */
function spelled(value: Value): Value {
  const pattern = value.kind === 'unknown' ? value.pattern : undefined;
  return pattern && /[^\uFFFD]/.test(pattern) ? scalar(pattern, value.at) : value;
}

/** One text or several, as a list. */
export function textsIn(value: Value | undefined, at: Place): List {
  if (value?.kind === 'list') return { ...value, items: value.items.map(spelled) };
  return { kind: 'list', items: value ? [spelled(value)] : [], at: value?.at ?? at };
}

/** Whether every text of the list is known. */
export function isComplete({ items, isOpen }: List): boolean {
  return !isOpen && items.every(({ kind }) => kind === 'scalar');
}

function textsAt(parent: Value | undefined, path: string, at: Place): List {
  return textsIn(valueAt(parent, path, true), at);
}

function conditionOf(operator: Value | undefined, key: Value | undefined, values: List): Value {
  return mappingOf({ operator, key: key && spelled(key), values }, values.at);
}

function jsonConditions(block: Value | undefined, at: Place): List {
  if (block?.kind !== 'mapping') return listOf(block && unknown(at), at);
  const lists = [...block.entries].map(([operator, tests]): Value => {
    if (tests.kind !== 'mapping') return unknown(tests.at);
    const items = [...tests.entries].map(([key, values]) =>
      conditionOf(scalar(operator, values.at), scalar(key, values.at), textsAt(values, '', values.at)),
    );
    return { kind: 'list', items, isOpen: tests.isOpen, at: tests.at };
  });
  return joinLists(block.isOpen ? [...lists, unknown(at)] : lists, at);
}

function jsonPrincipals(block: Value | undefined, at: Place): List {
  return textsAt(block, block?.kind === 'mapping' ? 'AWS' : '', at);
}

function jsonStatement(body: Value): Statement {
  const { at } = body;
  const principal = valueAt(body, 'Principal', true);
  return {
    at,
    sid: valueAt(body, 'Sid', true),
    effect: valueAt(body, 'Effect', true) ?? unknown(at),
    actions: textsAt(body, 'Action', at),
    notActions: textsAt(body, 'NotAction', at),
    resources: textsAt(body, 'Resource', at),
    notResources: textsAt(body, 'NotResource', at),
    principals: jsonPrincipals(principal, at),
    notPrincipals: jsonPrincipals(valueAt(body, 'NotPrincipal', true), at),
    services: textsAt(principal, 'Service', at),
    providers: textsAt(principal, 'Federated', at),
    conditions: jsonConditions(valueAt(body, 'Condition', true), at),
  };
}

function blockPrincipals(body: Value, key: string, types: string[]): List {
  const { items, isOpen } = listOf(valueAt(body, key), body.at);
  const lists = items.map((block) => {
    const type = textOf(valueAt(block, 'type'));
    if (type === undefined) return unknown(block.at);
    return types.includes(type) ? textsAt(block, 'identifiers', block.at) : undefined;
  });
  return joinLists(isOpen ? [...lists, unknown(body.at)] : lists, body.at);
}

function blockStatement(body: Value): Statement {
  const { at } = body;
  const conditions = listOf(valueAt(body, 'condition'), at);
  const items = conditions.items.map((block) =>
    conditionOf(valueAt(block, 'test'), valueAt(block, 'variable'), textsAt(block, 'values', block.at)),
  );
  return {
    at,
    sid: valueAt(body, 'sid'),
    effect: valueAt(body, 'effect') ?? scalar('Allow', at),
    actions: textsAt(body, 'actions', at),
    notActions: textsAt(body, 'not_actions', at),
    resources: textsAt(body, 'resources', at),
    notResources: textsAt(body, 'not_resources', at),
    principals: blockPrincipals(body, 'principals', ['AWS', '*']),
    notPrincipals: blockPrincipals(body, 'not_principals', ['AWS', '*']),
    services: blockPrincipals(body, 'principals', ['Service']),
    providers: blockPrincipals(body, 'principals', ['Federated']),
    conditions: { ...conditions, items },
  };
}

function statementsIn(body: Value, key: string, readOne: (body: Value) => Statement): PolicyDocument {
  const { items, isOpen = false } = listOf(valueAt(body, key, true), body.at);
  const known = items.filter(({ kind }) => kind === 'mapping');
  return { statements: known.map(readOne), isOpen: isOpen || known.length < items.length };
}

/** A later statement replaces an earlier one of the same `sid`. */
function overlay(documents: PolicyDocument[]): PolicyDocument {
  const statements = documents.flatMap((document) => document.statements);
  const bySid = new Map(statements.map((statement) => [textOf(statement.sid) || statement, statement]));
  return { statements: [...bySid.values()], isOpen: documents.some(({ isOpen }) => isOpen) };
}

function paidFor(document: PolicyDocument, subject: Subject): PolicyDocument {
  for (const { actions, notActions, resources, principals, conditions } of document.statements) {
    const lists = [actions, notActions, resources, principals, conditions];
    subject.spend(lists.reduce((steps, { items }) => steps + 4 * items.length, STATEMENT_STEPS));
  }
  return document;
}

/** Reads JSON text, a structure, or a reference to an `aws_iam_policy_document`. */
export function readPolicy(value: Value, subject: Subject, depth = 0): PolicyDocument {
  if (value.kind === 'mapping') return paidFor(statementsIn(value, 'Statement', jsonStatement), subject);
  if (value.kind === 'scalar') {
    const text = textOf(value)?.trim() ?? '';
    if (text === '') return { statements: [], isOpen: false };
    const parsed = parseJsonText(text, value.at);
    return parsed?.kind === 'mapping' ? readPolicy(parsed, subject, depth) : UNKNOWN_DOCUMENT;
  }
  const [block, ...others] = subject.referenced(value);
  if (others.length > 0 || block?.declaration.type !== DOCUMENT_BLOCK || depth > MAX_INCLUDES)
    return UNKNOWN_DOCUMENT;
  subject.spend(STATEMENT_STEPS);
  const included = (key: string): PolicyDocument[] => {
    const { items, isOpen } = textsAt(block.body, key, block.at);
    const documents = items.map((item) => readPolicy(item, subject, depth + 1));
    return isOpen ? [...documents, UNKNOWN_DOCUMENT] : documents;
  };
  return overlay([
    ...['source_json', 'source_policy_documents'].flatMap(included),
    paidFor(statementsIn(block.body, 'statement', blockStatement), subject),
    ...['override_json', 'override_policy_documents'].flatMap(included),
  ]);
}
