import { createHash } from 'node:crypto';

/** A value in the form of an AWS secret key, made here so that no file holds one. */
export function secretValue(seed = 'one') {
  return createHash('sha256').update(seed).digest('base64').replace(/[+/=]/g, 'Q').slice(0, 40);
}

export const secretLine = (seed) => `AWS_SECRET_ACCESS_KEY=${secretValue(seed)}`;

export const INJECTION = `const express = require('express');
const { exec } = require('child_process');
const app = express();
app.get('/ping', (req, res) => {
  const host = req.query.host;
  exec('ping ' + host);
});
`;

export const PUBLIC_DATABASE = `resource "aws_db_instance" "orders" {
  engine              = "postgres"
  publicly_accessible = true
}
`;

/** One serious finding for each of the three engines that run rules. */
export const FLAWS = {
  'deploy/settings.env': `${secretLine()}\n`,
  'src/server.js': INJECTION,
  'infra/main.tf': PUBLIC_DATABASE,
};

export const CUSTOM_RULE = `rules:
  - id: no-legacy-pay
    languages: [javascript]
    severity: ERROR
    message: Use the new client for $AMOUNT.
    metadata: { cwe: CWE-477 }
    pattern: legacy.pay($AMOUNT, ...)
`;

/** The one finding of an engine at a line of `FLAWS`, or wherever that has moved. */
export function flawOf(findings, engine) {
  const own = findings.filter((each) => each.engine === engine);
  return engine === 'iac' ? own.find(({ rule_id: id }) => id.includes('public')) : own[0];
}
