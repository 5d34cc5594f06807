import { booleanOf, childrenOf, entriesOf, mapping, scalar, textOf } from '../evaluation/values.js';
import type { Declaration, Value } from '../value.js';
import { addressIn, addressOf, ancestorsOf } from './addresses.js';
import type { Context } from './context.js';
import { fieldOf } from './document.js';
import { evaluate, turnsOf } from './evaluate.js';
import { contextOf, type Inputs, inputOf } from './template.js';

const DEPLOYMENT = 'microsoft.resources/deployments';
const NOT_EVALUATED = new Set(['resources', 'copy', 'condition', 'dependson', 'comments', 'metadata']);
const MAX_NAME_LENGTH = 400;

interface Named {
  type: string;
  name: string;
}

/** What a template deploys. */
export interface Deployed {
  declarations: Declaration[];
  /** Where it deploys a template that is not written in it. */
  links: Value[];
}

function nameAt(resource: Value, key: string, context: Context): string | undefined {
  const written = fieldOf(resource, key);
  return written && textOf(evaluate(written, { ...context, isNaming: true }))?.slice(0, MAX_NAME_LENGTH);
}

/** A nested resource may give only the last part of its type and name. */
function identify(resource: Value, context: Context, parent: Named | undefined): Named {
  const [type = '', name = '?'] = [nameAt(resource, 'type', context), nameAt(resource, 'name', context)];
  if (!parent || /^[^/]*\./.test(type)) return { type, name };
  return { type: `${parent.type}/${type}`, name: `${parent.name}/${name}` };
}

/** Older templates write an extension as `Microsoft.KeyVault/vaults/providers/diagnosticSettings`. */
function ownType({ type, name }: Named): string {
  const kinds = type.split('/');
  const position = kinds.findIndex((kind) => kind.toLowerCase() === 'providers');
  return position < 1 ? type : [name.split('/')[position - 1], ...kinds.slice(position + 1)].join('/');
}

/** The body gains `isAboveGroups`, and `parent`, which refers to each resource that it is part of or extends. */
function declarationOf(resource: Value, named: Named, context: Context): Declaration {
  const { at } = resource;
  const written = entriesOf(resource).filter(([key]) => !NOT_EVALUATED.has(key.toLowerCase()));
  const evaluated = evaluate(mapping(written, at), context);
  const scope = nameAt(resource, 'scope', context);
  const own = addressOf(named.type, named.name);
  const address = scope ? `${addressIn(scope)}/providers/${own}` : own;
  const references = ancestorsOf(address);
  const entries = entriesOf(evaluated);
  if (references.length > 0) entries.push(['parent', { kind: 'unknown', references, at }]);
  if (context.isAboveGroups) entries.push(['isAboveGroups', scalar(true, at)]);
  const body = mapping(entries, at, evaluated.kind !== 'mapping');
  context.budget.countDeclaration(body);
  return { format: 'arm', type: ownType(named), address, at, body };
}

/** By default a nested template sees the parameters and variables of the one around it. */
function innerContext(deployment: Value, template: Value, context: Context): Context {
  const scope = textOf(fieldOf(deployment, 'properties', 'expressionEvaluationOptions', 'scope'));
  const isInner =
    scope?.toLowerCase() === 'inner' || fieldOf(context.template, 'languageVersion') !== undefined;
  if (!isInner) return context;
  const given = fieldOf(deployment, 'properties', 'parameters');
  const inputs: Inputs = (name, isNaming) => {
    const outer = { ...context, isNaming };
    const entry = fieldOf(given, name);
    if (entry || given?.kind !== 'scalar') return inputOf(entry && evaluate(entry, outer));
    const all = evaluate(given, outer);
    return inputOf(all.kind === 'unknown' ? all : fieldOf(all, name));
  };
  return contextOf(template, inputs, context.budget);
}

/** Every resource of a template, with those nested in resources and in inline deployments. */
export function deploy(top: Context): Deployed {
  const deployed: Deployed = { declarations: [], links: [] };
  const uses = new Map<string, number>();

  function add(declaration: Declaration): void {
    const earlier = uses.get(declaration.address) ?? 0;
    uses.set(declaration.address, earlier + 1);
    if (earlier > 0) declaration.address += `[${earlier}]`;
    deployed.declarations.push(declaration);
  }
  function visitDeployment(deployment: Value, context: Context): void {
    const template = fieldOf(deployment, 'properties', 'template');
    const isAboveGroups = context.isAboveGroups && !fieldOf(deployment, 'resourceGroup');
    if (template?.kind === 'mapping')
      return visitAll(template, { ...innerContext(deployment, template, context), isAboveGroups });
    const link = fieldOf(deployment, 'properties', 'templateLink');
    const target = fieldOf(link, 'relativePath') ?? fieldOf(link, 'uri') ?? link ?? template;
    if (target) deployed.links.push({ ...evaluate(target, context), at: target.at });
  }
  function visit(resource: Value, context: Context, parent: Named | undefined): void {
    const condition = fieldOf(resource, 'condition');
    const named = identify(resource, context, parent);
    const isDeployed = !condition || booleanOf(evaluate(condition, context)) !== false;
    if (isDeployed && named.type.toLowerCase() === DEPLOYMENT) visitDeployment(resource, context);
    else if (isDeployed && !booleanOf(fieldOf(resource, 'existing')))
      add(declarationOf(resource, named, context));
    // A condition does not reach nested resources: they may add to a parent that is there already.
    visitAll(resource, context, named);
  }
  function visitAll(holder: Value, context: Context, parent?: Named): void {
    const resources = fieldOf(holder, 'resources');
    for (const resource of resources ? childrenOf(resources) : []) {
      if (!fieldOf(resource, 'type')) continue;
      const copy = fieldOf(resource, 'copy');
      const turns = copy?.kind === 'mapping' ? turnsOf(copy, context, true).turns : [context];
      for (const turn of turns) visit(resource, turn, parent);
    }
  }

  visitAll(top.template, top);
  return deployed;
}
