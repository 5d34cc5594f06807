import { describeDefaultRules } from '../../../support/rule-examples.js';

describeDefaultRules('javascript');
