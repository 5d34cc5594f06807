import { scalar, textOf } from '../evaluation/values.js';
import type { List } from '../value.js';
import { isComplete, type Statement } from './policy-document.js';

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

/** Longer than any action's name. */
const MAX_ACTION_LENGTH = 128;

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

export function isCovered(action: string, patterns: string[]): boolean {
  const name = action.slice(0, MAX_ACTION_LENGTH).toLowerCase();
  return patterns.some((pattern) => covers(pattern, name));
}

/** The known actions of a list, in lower case. */
export function patternsOf({ items }: List): string[] {
  return items.flatMap((item) => textOf(item)?.toLowerCase() ?? []);
}

/** The notable actions that a statement covers and no `denied` pattern takes back, each at its own line. */
export function grantsOf({ actions, notActions, at }: Statement, denied: string[]): List {
  const isInverse = notActions.items.length > 0;
  const written = isInverse ? notActions : actions;
  const patterns = written.items.map((item) => ({ text: textOf(item)?.toLowerCase() ?? '', at: item.at }));
  const isOpen = !isComplete(written);
  const items = NOTABLE_ACTIONS.flatMap((action) => {
    const name = action.toLowerCase();
    const match = patterns.find(({ text }) => covers(text, name));
    const isGranted = isInverse ? !match && !isOpen : match !== undefined;
    return isGranted && !isCovered(action, denied) ? [scalar(action, match?.at ?? written.at)] : [];
  });
  return { kind: 'list', items, isOpen, at };
}
