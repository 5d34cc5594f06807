import { posix } from 'node:path';
import type { Place } from '../../core/observation.js';
import { folderOf } from '../../core/paths.js';
import { type Budget, LIMIT_CODE } from '../evaluation/budget.js';
import { memo } from '../evaluation/memo.js';
import { booleanOf, isNull, mapping, scalar, unknown } from '../evaluation/values.js';
import type { Declaration, Value } from '../value.js';
import { evaluateResource, expand, type Expansion, gather } from './blocks.js';
import { calledFolder, type Configuration } from './configuration.js';
import { evaluateOrUnknown } from './evaluate.js';
import { type Block, literalText, type Step } from './hcl/syntax.js';
import { layoutOf, viewOf } from './resource-view.js';
import { emptyScope, type Scope } from './scope.js';
import { convert } from './variable-types.js';

const MAX_MODULE_DEPTH = 16;
/** In steps, so that modules that multiply each other run out early. */
const INSTANCE_COST = 500;

/** What all module instances of one root share. */
export interface Deployment {
  root: string;
  modules: Map<string, Configuration>;
  budget: Budget;
  file: Scope['file'];
  files: Scope['files'];
}

interface Expanded<Item> {
  expansion: Expansion;
  items: Item[];
}

const CIRCULAR: Expanded<never> = { expansion: { loop: 'none', instances: [] }, items: [] };

function nameAt(steps: Step[], index: number): string | undefined {
  const step = steps[index];
  if (step?.kind === 'index') return literalText(step.key);
  return step?.kind === 'attribute' ? step.name : undefined;
}

/** The one output that `module.name…` goes on to, if it is plain from the steps after the name. */
function wantedOutput(steps: Step[], loop: Expansion['loop']): string | undefined {
  const [first] = steps;
  if (first?.kind === 'splat') return loop === 'for_each' ? undefined : nameAt(first.each, 0);
  return nameAt(steps, loop === 'none' ? 0 : 1);
}

/** One use of a module. Each value is worked out when first asked for, so modules may use each other's outputs. */
export class ModuleInstance {
  readonly #scope: Scope;
  readonly #values = memo<Value>();
  readonly #resources = memo<Expanded<Declaration>>();
  readonly #calls = memo<Expanded<ModuleInstance>>();

  constructor(
    readonly deployment: Deployment,
    readonly configuration: Configuration,
    /** The value that the caller or a variable file gives to a variable. */
    readonly input: (name: string) => Value | undefined,
    readonly prefix = '',
    /** The heads of the `module` blocks that lead here. */
    readonly calledAt: Place[] = [],
  ) {
    const { budget, file, files } = deployment;
    budget.spend(INSTANCE_COST + configuration.blocks.size);
    this.#scope = {
      budget,
      file,
      files,
      names: new Map(),
      resolve: (name, steps, at) => this.#resolve(name, steps, at),
    };
  }

  declarations(): Declaration[] {
    return [...this.configuration.blocks].flatMap(([key, block]) => {
      if (block.type === 'module') return this.#call(key, block).items.flatMap((each) => each.declarations());
      return block.type === 'resource' || block.type === 'data' ? this.#resource(key, block).items : [];
    });
  }

  #remember(key: string, at: Place, make: () => Value | undefined): Value {
    return this.#values(
      key,
      () => make() ?? unknown(at),
      () => unknown(at),
    );
  }

  #resolve(root: string, steps: Step[], at: Place): [Value, number] {
    const name = nameAt(steps, 0) ?? '';
    if (root === 'var') return [this.#remember(`var.${name}`, at, () => this.#variable(name)), 1];
    if (root === 'local') {
      const local = this.configuration.locals.get(name);
      return [this.#remember(`local.${name}`, at, () => local && evaluateOrUnknown(local, this.#scope)), 1];
    }
    if (root === 'path') {
      const folder = name === 'module' ? this.configuration.folder : this.deployment.root;
      return [scalar(posix.relative(`/${this.deployment.root}`, `/${folder}`) || '.', at), 1];
    }
    if (root === 'module') return [this.#outputs(`module.${name}`, steps.slice(1), at), 1];
    if (root === 'data') return [this.#reference(`data.${name}.${nameAt(steps, 1)}`, at), 2];
    return [this.#reference(`resource.${root}.${name}`, at), 1];
  }

  #variable(name: string): Value | undefined {
    const block = this.configuration.blocks.get(`variable.${name}`);
    let value = this.input(name);
    if (!block) return value;
    const scope = emptyScope(this.deployment.budget);
    const setting = (key: string): Value | undefined => {
      const expression = block.attributes.get(key);
      return expression && evaluateOrUnknown(expression, scope);
    };
    if (!value || (isNull(value) && booleanOf(setting('nullable')) === false)) value = setting('default');
    return value ? convert(value, block.attributes.get('type'), scope) : unknown(block.at);
  }

  #resource(key: string, block: Block): Expanded<Declaration> {
    const declare = (): Expanded<Declaration> => {
      const [kind, name] = block.labels;
      const type = block.type === 'data' ? `data.${kind}` : `${kind}`;
      const expansion = expand(block, this.#scope);
      const items = expansion.instances.map(({ suffix, scope }): Declaration => {
        const body = evaluateResource(block, scope);
        scope.budget.countDeclaration(body);
        return {
          format: 'terraform',
          type,
          address: `${this.prefix}${type}.${name}${suffix}`,
          at: block.at,
          calledAt: this.calledAt,
          body,
        };
      });
      return { expansion, items };
    };
    return this.#resources(key, declare, () => CIRCULAR);
  }

  #reference(key: string, at: Place): Value {
    const block = this.configuration.blocks.get(key);
    if (!block) return unknown(at);
    const { expansion, items } = this.#resource(key, block);
    if (expansion === CIRCULAR.expansion) return unknown(at);
    return this.#remember(key, at, () => {
      const layout = layoutOf(block);
      return gather(
        expansion,
        items.map(({ body, address }) => viewOf(body, layout, address)),
        block.at,
      );
    });
  }

  /** Undefined, with a gap, where it cannot be followed. */
  #called(block: Block): Configuration | undefined {
    const { budget, modules } = this.deployment;
    const folder = calledFolder(block);
    const called = folder === undefined ? undefined : modules.get(folder);
    if (!called) {
      const problem =
        'a module from outside the repository was not fetched; copy it in and call it by its path';
      budget.report(block.at, 'iac_remote_module', problem, []);
    } else if (called.unit === undefined) {
      const problem =
        "a module's folder has no Terraform files; correct its source, or add the submodule's files";
      budget.report(block.at, 'iac_missing_module', problem, [called.folder]);
    } else if (called === this.configuration || this.calledAt.some(({ path }) => folderOf(path) === folder)) {
      budget.report(
        block.at,
        LIMIT_CODE,
        'a module calls itself, directly or through others; remove the cycle',
      );
    } else if (this.calledAt.length >= MAX_MODULE_DEPTH) {
      budget.report(
        block.at,
        LIMIT_CODE,
        `modules are nested more than ${MAX_MODULE_DEPTH} deep; flatten them`,
      );
    } else return called;
    return undefined;
  }

  #call(key: string, block: Block): Expanded<ModuleInstance> {
    const instantiate = (): Expanded<ModuleInstance> => {
      const expansion = expand(block, this.#scope);
      const called = expansion.instances.length > 0 ? this.#called(block) : undefined;
      if (!called) return { expansion, items: [] };
      const calledAt = [...this.calledAt, block.at];
      const items = expansion.instances.map(({ suffix, scope }) => {
        const input = (name: string): Value | undefined => {
          const argument = block.attributes.get(name);
          return argument && evaluateOrUnknown(argument, scope);
        };
        return new ModuleInstance(this.deployment, called, input, `${this.prefix}${key}${suffix}.`, calledAt);
      });
      return { expansion, items };
    };
    return this.#calls(key, instantiate, () => CIRCULAR);
  }

  #outputs(key: string, steps: Step[], at: Place): Value {
    const block = this.configuration.blocks.get(key);
    if (!block) return unknown(at);
    const { expansion, items } = this.#call(key, block);
    const wanted = wantedOutput(steps, expansion.loop);
    this.deployment.budget.spend(expansion.instances.length);
    const values = expansion.instances.map((_, index) => {
      const instance = items[index];
      return instance ? instance.#ownOutputs(wanted, at) : unknown(at);
    });
    return gather(expansion, values, at);
  }

  #ownOutputs(wanted: string | undefined, at: Place): Value {
    const { blocks } = this.configuration;
    const candidates = wanted === undefined ? [...blocks.values()] : [blocks.get(`output.${wanted}`)];
    this.deployment.budget.spend(candidates.length);
    const entries = candidates.flatMap((block): [string, Value][] => {
      const [name, expression] = [block?.labels[0], block?.attributes.get('value')];
      if (block?.type !== 'output' || name === undefined || !expression) return [];
      return [[name, this.#remember(`output.${name}`, at, () => evaluateOrUnknown(expression, this.#scope))]];
    });
    return mapping(entries, at);
  }
}
