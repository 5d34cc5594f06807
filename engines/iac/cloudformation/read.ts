import type { Source } from '../../core/formats/shape.js';
import { readText } from '../../core/text.js';
import { type Tree, Unreadable } from '../../core/tree.js';
import { parseJsonDocument, parseYamlDocuments } from '../documents.js';
import { Budget } from '../evaluation/budget.js';
import { entryOf, list, mapping, textOf } from '../evaluation/values.js';
import { reportLink } from '../linked-templates.js';
import { emptyReading, type Reading } from '../reading.js';
import type { Declaration, Mapping, Value } from '../value.js';
import { Resolver } from './resolve.js';

const SERVERLESS = 'AWS::Serverless::';
const LINKS = new Map([
  ['AWS::CloudFormation::Stack', 'TemplateURL'],
  ['AWS::Serverless::Application', 'Location'],
]);
/** Other tools' files hold a template further in. If one of those does not parse, that is not our gap. */
const IS_TEMPLATE =
  /^(?:["']?Resources["']?\s*:|[\s{]{0,20}["']?AWSTemplateFormatVersion| {0,4}"Resources"\s*:)/m;

function longForm(tag: string, value: Value): Value {
  const name = tag.slice(1);
  return mapping([[name === 'Ref' || name === 'Condition' ? name : `Fn::${name}`, value]], value.at);
}

function parseTemplates(source: Source): Value[] {
  if (/^\s*\{\s*["/]/.test(source.text)) return [parseJsonDocument(source)];
  return parseYamlDocuments(source, { onTag: longForm, isYaml11: true });
}

/** As SAM applies `Globals`: mappings merge, lists add up, and otherwise the resource's own value holds. */
function withGlobals(own: Value, shared: Value | undefined): Value {
  if (own.kind === 'list' && shared?.kind === 'list') return list([...shared.items, ...own.items], own.at);
  if (own.kind !== 'mapping' || shared?.kind !== 'mapping') return own;
  const entries = [...own.entries].map(
    ([key, value]) => [key, withGlobals(value, shared.entries.get(key))] as const,
  );
  return mapping([...shared.entries, ...entries], own.at, own.isOpen || shared.isOpen);
}

function declare(template: Mapping, budget: Budget): Declaration[] {
  const resolver = new Resolver(template, budget);
  const globals = resolver.resolve(entryOf(template, 'Globals') ?? mapping([], template.at));
  return resolver.entries(entryOf(template, 'Resources')).flatMap(([address, resource]): Declaration[] => {
    const { at } = resource;
    const type = textOf(entryOf(resource, 'Type'));
    if (address === 'Fn::Transform')
      budget.report(
        at,
        'iac_macro',
        'a macro adds resources that were not checked; write them in the template',
        [],
      );
    if (!type || resolver.condition(textOf(entryOf(resource, 'Condition'))) === false) return [];
    const written = entryOf(resource, 'Properties');
    let properties = written?.kind === 'mapping' ? resolver.resolve(written) : mapping([], at);
    if (type.startsWith(SERVERLESS))
      properties = withGlobals(properties, entryOf(globals, type.slice(SERVERLESS.length)));
    const body = properties.kind === 'mapping' ? { ...properties, at } : mapping([], at, true);
    if (entryOf(resource, 'Fn::Transform')) body.isOpen = true;
    budget.countDeclaration(body);
    return [{ format: 'cloudformation', type, address, at, body }];
  });
}

/** A file that is not a template gives nothing. Throws `Unreadable` for a template that is broken. */
export async function readCloudFormation(unit: string, tree: Tree): Promise<Reading> {
  const text = (await readText(tree, unit)) ?? '';
  let documents: Value[];
  try {
    documents = parseTemplates({ path: unit, text, advice: 'check it with cfn-lint' });
  } catch (error) {
    if (error instanceof Unreadable && !IS_TEMPLATE.test(text)) return emptyReading();
    throw error;
  }
  const budget = new Budget(unit);
  const [declarations = [], ...variants] = documents.map((each) =>
    each.kind === 'mapping' ? declare(each, budget) : [],
  );
  for (const { type, body } of [declarations, ...variants].flat()) {
    const link = body.entries.get(LINKS.get(type) ?? '');
    if (link) reportLink(link, tree, budget);
  }
  return { declarations, variants, calls: [], gaps: budget.gaps };
}
