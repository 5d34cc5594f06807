import { describeChecks } from '../../../support/checks.js';

describeChecks('kubernetes');
describeChecks('containers');
describeChecks('workflows');
