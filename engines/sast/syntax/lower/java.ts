import { child, children, type Concrete, field, fields, first, last, named, textOf } from '../concrete.js';
import { EMPTY, type Node } from '../node.js';
import {
  arrayType,
  callable,
  declare,
  importing,
  leaf,
  list,
  lowering,
  make,
  marked,
  name,
  oneOrBlock,
  parameter,
  returning,
  type Rule,
  shapes,
  spanning,
  spanOf,
} from './build.js';
import { number, quoted, unescaped } from './literals.js';

export const java = lowering(rules);
const { one, many, items, body, at } = java;

function modifiers(node: Concrete): Node[] {
  return (child(node, 'modifiers')?.children ?? []).map((item) => (item.named ? one(item) : name(item)));
}

function typeOf(node: Concrete, declarator: Concrete = node): Node {
  const type = at(node, 'type');
  if (type.text === 'var') return EMPTY;
  return field(declarator, 'dimensions') ? arrayType(type, type) : type;
}

function variables(node: Concrete): Node[] {
  const declarators = fields(node, 'declarator');
  return declarators.map((item) =>
    declare(
      declarators.length === 1 ? node : item,
      at(item, 'name'),
      typeOf(node, item),
      at(item, 'value'),
      modifiers(node),
    ),
  );
}

function lowerFunction(node: Concrete, text: string): Node {
  return callable(node, text, {
    name: at(node, 'name'),
    parameters: items(field(node, 'parameters'), node),
    body: at(node, 'body'),
    returns: at(node, 'type'),
    modifiers: modifiers(node),
  });
}

function lambda(node: Concrete): Node {
  const declared = field(node, 'parameters');
  const written = declared?.type === 'identifier' ? [declared] : named(declared);
  const parameters = written.map((item) =>
    item.type === 'identifier' ? parameter(item, name(item)) : one(item),
  );
  return callable(node, 'lambda', { parameters: list(node, parameters), body: returning(at(node, 'body')) });
}

function restParameter(node: Concrete): Node {
  const type = one(named(node).find((item) => item.type !== 'modifiers'));
  const target = name(field(child(node, 'variable_declarator'), 'name'));
  return marked('rest', parameter(node, target, arrayType(type, type), EMPTY, modifiers(node)));
}

function lowerClass(node: Concrete, text: string): Node {
  const bases = node.children.filter((item) =>
    /^(superclass|super_interfaces|extends_interfaces)$/.test(item.type),
  );
  const components = named(field(node, 'parameters')).map((item) =>
    declare(item, at(item, 'name'), typeOf(item), EMPTY, modifiers(item)),
  );
  const members = field(node, 'body');
  const block = make('block', members ?? node, [...components, ...many(members?.children)]);
  return make(
    'class',
    node,
    [at(node, 'name'), list(node, many(bases)), block, list(node, modifiers(node))],
    text,
  );
}

function invocation(node: Concrete): Node {
  const object = field(node, 'object');
  const method = at(node, 'name');
  const callee = object
    ? make('member', { start: node.start, end: method.end }, [one(object), method])
    : method;
  return make('call', node, [callee, items(field(node, 'arguments'), node)]);
}

function newArray(node: Concrete): Node {
  const value = field(node, 'value');
  if (value) return spanning(node, one(value));
  const element = at(node, 'type');
  return make('new', node, [
    arrayType(element, element),
    list(node, many(children(node, 'dimensions_expr'))),
    EMPTY,
  ]);
}

function lowerImport(node: Concrete): Node {
  const path = first(node);
  const all = child(node, 'asterisk');
  if (all) return importing(node, textOf(path), name(all));
  const imported = field(path, 'name');
  if (!imported) return importing(node, textOf(path));
  return importing(node, textOf(field(path, 'scope')), name(imported), name(imported));
}

function lowerCase(node: Concrete): Node {
  const labels = children(node, 'switch_label').flatMap(named);
  const isDefault = children(node, 'switch_label').some((label) => child(label, 'default'));
  const statements = many(node.children.filter((item) => item.type !== 'switch_label'));
  const [only] = statements;
  return make('case', node, [
    list(node, isDefault ? [] : many(labels.filter((label) => label.type !== 'guard'))),
    one(labels.find((label) => label.type === 'guard')),
    statements.length === 1 && only?.kind === 'block'
      ? only
      : make('block', spanOf(statements, node), statements),
  ]);
}

function lowerSwitch(node: Concrete): Node {
  const cases = field(node, 'body');
  return make(
    'switch',
    node,
    [at(node, 'condition'), items(cases, node)],
    child(cases, 'switch_rule') ? '' : 'fallthrough',
  );
}

function lowerTry(node: Concrete): Node {
  const resources = field(node, 'resources');
  const catches = many(children(node, 'catch_clause'));
  const final = one(child(node, 'finally_clause'));
  let guarded = at(node, 'body');
  if (resources) {
    const held = make('with', { start: node.start, end: guarded.end }, [items(resources, node), guarded]);
    if (catches.length === 0 && final === EMPTY) return held;
    guarded = make('block', held, [held]);
  }
  return make('try', node, [guarded, list(node, catches), EMPTY, final]);
}

function lowerCatch(node: Concrete): Node {
  const caught = child(node, 'catch_formal_parameter');
  const types = many(child(caught, 'catch_type')?.children);
  const type = types.length > 1 ? make('array', spanOf(types, node), types, 'tuple') : (types[0] ?? EMPTY);
  return make('catch', node, [name(field(caught, 'name')), type, at(node, 'body')]);
}

function instanceTest(node: Concrete): Node {
  const bound = field(node, 'name');
  const value = bound ? declare(node, name(bound), at(node, 'right'), at(node, 'left')) : at(node, 'left');
  return make('binary', node, [value, one(field(node, 'right') ?? field(node, 'pattern'))], 'instanceof');
}

function string(node: Concrete): Node {
  const text = textOf(node);
  return text.startsWith('"""')
    ? leaf('string', node, unescaped(text.slice(3, -3).trimStart()))
    : quoted(node);
}

function rules(): Record<string, Rule> {
  const shape = shapes(java);
  return {
    'identifier type_identifier this super integral_type floating_point_type boolean_type void_type underscore_pattern':
      name,
    'package_declaration module_declaration receiver_parameter annotation_type_declaration': shape.nothing,
    'parenthesized_expression expression_statement finally_clause static_initializer guard pattern yield_statement':
      shape.inner,
    'superclass super_interfaces extends_interfaces type_list enum_body_declarations': shape.flatten,
    'annotated_type labeled_statement dimensions_expr': (node) => one(last(node)),
    'program block constructor_body class_body': shape.block,
    'true false': shape.boolean,
    null_literal: shape.null,
    'decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal decimal_floating_point_literal':
      number,
    string_literal: string,
    character_literal: quoted,
    'array_initializer element_value_array_initializer': shape.array,
    'field_access scoped_identifier scoped_type_identifier': (node) =>
      make('member', node, [one(first(node)), name(last(node))]),
    method_reference: (node) => make('member', node, [one(first(node)), name(node.children.at(-1))]),
    class_literal: (node) => make('member', node, [one(first(node)), leaf('name', node, 'class')]),
    array_access: (node) => make('index', node, [at(node, 'array'), at(node, 'index')]),
    method_invocation: invocation,
    explicit_constructor_invocation: (node) =>
      make('call', node, [at(node, 'constructor'), items(field(node, 'arguments'), node)]),
    object_creation_expression: (node) =>
      make('new', node, [
        at(node, 'type'),
        items(field(node, 'arguments'), node),
        one(child(node, 'class_body')),
      ]),
    array_creation_expression: newArray,
    binary_expression: shape.binary,
    instanceof_expression: instanceTest,
    'unary_expression update_expression': shape.unary,
    ternary_expression: shape.conditional,
    assignment_expression: shape.assign,
    cast_expression: (node) => make('cast', node, [at(node, 'type'), at(node, 'value')]),
    generic_type: (node) => spanning(node, one(first(node))),
    array_type: (node) => arrayType(node, at(node, 'element')),
    'local_variable_declaration field_declaration constant_declaration': variables,
    resource: (node) =>
      field(node, 'name')
        ? declare(node, at(node, 'name'), typeOf(node), at(node, 'value'))
        : one(first(node)),
    type_pattern: (node) => declare(node, name(last(node)), one(first(node))),
    enum_constant: (node) =>
      declare(
        node,
        at(node, 'name'),
        EMPTY,
        make('new', node, [EMPTY, items(field(node, 'arguments'), node), at(node, 'body')]),
      ),
    method_declaration: (node) => lowerFunction(node, 'method'),
    'constructor_declaration compact_constructor_declaration': (node) => lowerFunction(node, 'constructor'),
    lambda_expression: lambda,
    formal_parameter: (node) =>
      parameter(node, name(field(node, 'name') ?? last(node)), typeOf(node), EMPTY, modifiers(node)),
    spread_parameter: restParameter,
    'class_declaration record_declaration': (node) => lowerClass(node, 'class'),
    interface_declaration: (node) => lowerClass(node, 'interface'),
    enum_declaration: (node) => lowerClass(node, 'enum'),
    'annotation marker_annotation': (node) =>
      make('annotation', node, [at(node, 'name'), items(field(node, 'arguments'), node)]),
    element_value_pair: (node) => make('keyword', node, [at(node, 'key'), at(node, 'value')]),
    import_declaration: lowerImport,
    if_statement: shape.if,
    while_statement: shape.while,
    do_statement: shape.do,
    for_statement: (node) =>
      make(
        'loop',
        node,
        [
          oneOrBlock(node, many(fields(node, 'init'))),
          at(node, 'condition'),
          oneOrBlock(node, many(fields(node, 'update'))),
          body(field(node, 'body')),
        ],
        'for',
      ),
    enhanced_for_statement: (node) =>
      make('each', node, [
        declare(field(node, 'name') ?? node, at(node, 'name'), typeOf(node)),
        at(node, 'value'),
        body(field(node, 'body')),
      ]),
    switch_expression: lowerSwitch,
    'switch_block_statement_group switch_rule': lowerCase,
    'try_statement try_with_resources_statement': lowerTry,
    catch_clause: lowerCatch,
    synchronized_statement: (node) => make('with', node, [list(node, [one(first(node))]), at(node, 'body')]),
    return_statement: shape.return,
    throw_statement: shape.throw,
    break_statement: shape.break,
    continue_statement: shape.continue,
  };
}
