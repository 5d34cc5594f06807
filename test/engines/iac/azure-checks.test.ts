import { expect, it } from 'vitest';
import { describeChecks } from '../../support/checks.js';

const checks = describeChecks('azure');

it('shows each Azure check in both Terraform and ARM', () => {
  expect(checks.filter(({ examples }) => !examples.terraform || !examples.arm).map(({ id }) => id)).toEqual(
    [],
  );
});
