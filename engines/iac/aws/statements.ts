import type { Source, Subject } from '../model/mapping.js';
import { mappingOf, read, scalar, textOf, unknown, valueAt } from '../model/sources.js';
import type { List, Value } from '../value.js';
import { readPolicy, type Statement } from './policy-document.js';

/** The actions that checks may look for in `grants`, which sees through wildcards and `NotAction`. */
const NOTABLE_ACTIONS = [
  'iam:AddUserToGroup',
  'iam:AttachGroupPolicy',
  'iam:AttachRolePolicy',
  'iam:AttachUserPolicy',
  'iam:CreateAccessKey',
  'iam:CreateLoginProfile',
  'iam:CreatePolicyVersion',
  'iam:PassRole',
  'iam:PutGroupPolicy',
  'iam:PutRolePolicy',
  'iam:PutUserPolicy',
  'iam:SetDefaultPolicyVersion',
  'iam:UpdateAssumeRolePolicy',
  'iam:UpdateLoginProfile',
  'sts:AssumeRole',
  'sts:AssumeRoleWithWebIdentity',
  'kms:Decrypt',
  'secretsmanager:GetSecretValue',
  'ssm:GetParameter',
  'ssm:GetParameters',
  'ssm:GetParametersByPath',
  'ssm:SendCommand',
  'ssm:StartSession',
  'lambda:UpdateFunctionCode',
  'cloudtrail:DeleteTrail',
  'cloudtrail:StopLogging',
  'config:StopConfigurationRecorder',
  'guardduty:DeleteDetector',
  's3:DeleteBucket',
  's3:DeleteObject',
  's3:GetObject',
  's3:PutBucketAcl',
  's3:PutBucketPolicy',
  's3:PutObject',
  's3:PutObjectAcl',
];

/** Condition keys that any caller can satisfy. */
const CALLERS_CHOICE =
  /^(?:aws:(?:securetransport|useragent|currenttime|epochtime|requestedregion)|s3:(?:x-amz-.*|tlsversion|signatureversion|authtype|prefix|delimiter|max-keys)|sts:rolesessionname)$/i;
const ANY_VALUE = /^(?:\*|0\.0\.0\.0\/0|::\/0|arn:aws[\w-]*:(?:[\w-]+|\*)(?::\*?)*:\*)$/;
const ANY_PRINCIPAL = /^(?:\*|arn:[^:]+:iam::\*:(?:root|\*))$/;

/** IAM's `*` and `?`, without a regular expression that a hostile pattern could make slow. */
function covers(pattern: string, action: string): boolean {
  let [inPattern, inAction, star, resume] = [0, 0, -1, 0];
  while (inAction < action.length) {
    const character = pattern[inPattern];
    if (character === '*') [star, resume] = [inPattern++, inAction];
    else if (character === '?' || character === action[inAction])
      [inPattern, inAction] = [inPattern + 1, inAction + 1];
    else if (star >= 0) [inPattern, inAction] = [star + 1, ++resume];
    else return false;
  }
  return /^\**$/.test(pattern.slice(inPattern));
}

function isKnown({ items, isOpen }: List): boolean {
  return !isOpen && items.every(({ kind }) => kind === 'scalar');
}

function grantsOf({ actions, notActions, at }: Statement): List {
  const isInverse = notActions.items.length > 0;
  const written = isInverse ? notActions : actions;
  const patterns = written.items.map((item) => ({ text: textOf(item)?.toLowerCase() ?? '', at: item.at }));
  const isOpen = !isKnown(written);
  const items = NOTABLE_ACTIONS.flatMap((action) => {
    const name = action.toLowerCase();
    const match = patterns.find(({ text }) => covers(text, name));
    if (isInverse) return match || isOpen ? [] : [scalar(action, written.at)];
    return match ? [scalar(action, match.at)] : [];
  });
  return { kind: 'list', items, isOpen, at };
}

/** Undefined where it cannot be told. */
function narrowsCallers(condition: Value): boolean | undefined {
  const [operator, key] = [textOf(valueAt(condition, 'operator')), textOf(valueAt(condition, 'key'))];
  if (operator === undefined || key === undefined) return undefined;
  if (CALLERS_CHOICE.test(key) || /Not(?:Equals|Like|IpAddress)/.test(operator)) return false;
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
  return isKnown(principals) ? scalar(false, at) : unknown(at);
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

function normalized(statement: Statement, subject: Subject): Value {
  const fields = {
    name: textOf(statement.sid) ? statement.sid : undefined,
    effect: statement.effect,
    actions: statement.actions,
    not_actions: statement.notActions,
    grants: grantsOf(statement),
    resources: statement.resources,
    not_resources: statement.notResources,
    principals: statement.principals,
    services: statement.services,
    providers: providersOf(statement, subject),
    conditions: statement.conditions,
    is_for_anyone: isForAnyone(statement),
    is_restricted: isRestricted(statement),
  };
  return mappingOf(fields, statement.at);
}

/** A policy document as the list of its statements. */
export function policy(source: Source): Source {
  return (subject) => {
    const value = read(source, subject);
    if (!value) return undefined;
    const { statements, isOpen } = readPolicy(value, subject);
    return { kind: 'list', items: statements.map((each) => normalized(each, subject)), isOpen, at: value.at };
  };
}
