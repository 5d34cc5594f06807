import type { Place } from '../../core/observation.js';
import type { Budget } from '../evaluation/budget.js';
import type { Value } from '../value.js';

/** What an expression can see. */
export interface Context {
  budget: Budget;
  /** The top of the template whose functions and symbolic names are in reach. */
  template: Value;
  /**
   * Names are worked out with a stand-in text, such as `{serverName}`, for what only a deployment would tell,
   * so that a resource and a reference to it come to the same address.
   */
  isNaming: boolean;
  /** Whether it is deployed to a subscription or something wider, not to a resource group. */
  isAboveGroups: boolean;
  parameter(name: string, isNaming: boolean, at: Place): Value;
  variable(name: string, isNaming: boolean, at: Place): Value;
  /** The index of each enclosing loop, by its name in lower case; a resource's own loop is also under ''. */
  loops: ReadonlyMap<string, Value>;
  lambdaVariables: ReadonlyMap<string, Value>;
}
