import { describeChecks } from '../../support/checks.js';

describeChecks('gcp');
