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
  name,
  oneOrBlock,
  parameter,
  returning,
  type Rule,
  shapes,
  spanning,
  spanOf,
} from './build.js';
import { interpolated, number, quoted, unescaped } from './literals.js';

export const csharp = lowering(rules);
const { one, many, items, body, at } = csharp;

function modifiers(node: Concrete): Node[] {
  return many(node.children.filter((item) => item.type === 'modifier' || item.type === 'attribute_list'));
}

function initialValue(node: Concrete): Node {
  return child(node, '=') ? one(last(node)) : EMPTY;
}

/** `new()` takes its type from what it initializes. */
function typedValue(value: Node, type: Concrete | undefined): Node {
  if (value.kind !== 'new' || value.children[0] !== EMPTY) return value;
  return make('new', value, [one(type), ...value.children.slice(1)]);
}

function variables(node: Concrete): Node[] {
  const declaration = child(node, 'variable_declaration') ?? node;
  const declarators = children(declaration, 'variable_declarator');
  return declarators.map((item) => {
    const value = typedValue(initialValue(item), field(declaration, 'type'));
    return declare(
      declarators.length === 1 ? node : item,
      one(first(item)),
      at(declaration, 'type'),
      value,
      modifiers(node),
    );
  });
}

function parameters(declared: Concrete | undefined, around: Concrete): Node {
  if (declared?.type === 'implicit_parameter') return list(declared, [parameter(declared, name(declared))]);
  const lowered = many(children(declared, 'parameter'));
  const rest = field(declared, 'name');
  if (declared && rest)
    lowered.push(make('parameter', rest, [name(rest), at(declared, 'type'), EMPTY, list(rest)], 'rest'));
  return declared ? make('list', declared, lowered) : list(around);
}

function lowerFunction(node: Concrete, text: string): Node {
  let block = returning(one(field(node, 'body') ?? child(node, 'block')));
  const initializer = child(node, 'constructor_initializer');
  if (initializer)
    block = make('block', { start: initializer.start, end: node.end }, [one(initializer), ...block.children]);
  return callable(node, text, {
    name: name(field(node, 'name')),
    parameters: parameters(field(node, 'parameters'), node),
    body: block,
    returns: one(field(node, 'returns') ?? field(node, 'type')),
    modifiers: modifiers(node),
  });
}

/** A property is a field; each accessor that has a body is a method beside it. */
function property(node: Concrete): Node[] {
  const accessors = named(field(node, 'accessors')).filter((accessor) => field(accessor, 'body'));
  const value = typedValue(at(node, 'value'), field(node, 'type'));
  return [
    declare(node, at(node, 'name'), at(node, 'type'), value, modifiers(node)),
    ...accessors.map((accessor) => lowerFunction(accessor, 'method')),
  ];
}

function lowerClass(node: Concrete, text: string): Node {
  const members = field(node, 'body');
  const primary = children(child(node, 'parameter_list'), 'parameter').map((item) =>
    declare(item, at(item, 'name'), at(item, 'type'), EMPTY, modifiers(item)),
  );
  const bases = many(named(child(node, 'base_list')).filter((base) => base.type !== 'argument_list'));
  const block = make('block', members ?? node, [...primary, ...many(members?.children)]);
  return make('class', node, [at(node, 'name'), list(node, bases), block, list(node, modifiers(node))], text);
}

function argument(node: Concrete): Node {
  const label = field(node, 'name');
  const given = one(last(node));
  const isWritten = given.kind !== 'declare' && (child(node, 'out') ?? child(node, 'ref'));
  const value = isWritten ? make('unary', node, [given], '&') : given;
  if (label) return make('keyword', node, [name(label), value]);
  return node.type === 'attribute_argument' && value.kind === 'assign'
    ? make('keyword', node, value.children)
    : value;
}

function initializerEntry(node: Concrete): Node {
  if (node.type !== 'assignment_expression') return one(node);
  const target = field(node, 'left');
  if (target?.type === 'identifier') return make('keyword', node, [name(target), at(node, 'right')]);
  return make('pair', node, [one(first(target)), at(node, 'right')]);
}

function creation(node: Concrete): Node {
  const given = many(child(node, 'argument_list')?.children);
  const entries = named(child(node, 'initializer_expression')).map(initializerEntry);
  return make('new', node, [at(node, 'type'), list(node, [...given, ...entries]), EMPTY]);
}

function anonymousObject(node: Concrete): Node {
  const entries = node.children.flatMap((item, position, all) => {
    if (!item.named || all[position + 1]?.type === '=') return [];
    const value = one(item);
    const label = all[position - 1]?.type === '=' ? all[position - 2] : (field(item, 'name') ?? item);
    return make('pair', { start: Math.min(label?.start ?? item.start, item.start), end: item.end }, [
      leaf('string', label ?? item, textOf(label)),
      value,
    ]);
  });
  return make('object', node, entries);
}

function newArray(node: Concrete): Node {
  const values = child(node, 'initializer_expression');
  if (values) return make('array', node, many(values.children));
  return make('new', node, [at(node, 'type'), items(field(field(node, 'type'), 'rank'), node), EMPTY]);
}

function subscript(node: Concrete | undefined): Node {
  const values = many(node?.children);
  return node && values.length > 1 ? make('array', node, values, 'tuple') : (values[0] ?? EMPTY);
}

function conditionalAccess(node: Concrete): Node {
  const binding = last(node);
  if (binding?.type === 'member_binding_expression')
    return make('member', node, [at(node, 'condition'), at(binding, 'name')]);
  return make('index', node, [at(node, 'condition'), subscript(binding)]);
}

function template(node: Concrete): Node {
  const isVerbatim = textOf(first(node)).includes('@');
  const pieces = named(node).flatMap((piece) => {
    if (piece.type === 'interpolation')
      return one(named(piece).find((item) => item.type !== 'interpolation_brace'));
    if (piece.type.startsWith('interpolation_')) return [];
    return leaf('string', piece, isVerbatim ? textOf(piece).replaceAll('""', '"') : unescaped(textOf(piece)));
  });
  return interpolated(node, pieces);
}

function using(node: Concrete): Node {
  const alias = field(node, 'name');
  const path = textOf(last(node)).replace(/^global::/, '');
  return alias && child(node, '=')
    ? importing(node, path, EMPTY, name(alias))
    : importing(node, path, leaf('name', node, '*'));
}

function lowerCase(node: Concrete): Node {
  const colon = node.children.findLastIndex((item) => item.type === ':' || item.type === '=>');
  const head = node.children.slice(0, colon).filter((item) => item.named);
  const labels = many(head.filter((item) => item.type !== 'when_clause' && item.type !== 'discard'));
  const statements = many(node.children.slice(colon + 1));
  return make('case', node, [
    list(node, child(node, 'default') ? [] : labels),
    one(child(node, 'when_clause')),
    make('block', spanOf(statements, node), statements),
  ]);
}

function patternTest(node: Concrete): Node {
  const pattern = field(node, 'pattern');
  const value = at(node, 'expression');
  const bound = field(pattern, 'name');
  if (pattern && bound)
    return make(
      'binary',
      node,
      [declare(node, name(bound), at(pattern, 'type'), value), at(pattern, 'type')],
      'is',
    );
  return make('binary', node, [value, one(pattern)], 'is');
}

function lowerCatch(node: Concrete): Node {
  const caught = child(node, 'catch_declaration');
  return make('catch', node, [name(field(caught, 'name')), one(field(caught, 'type')), at(node, 'body')]);
}

function rules(): Record<string, Rule> {
  const shape = shapes(csharp);
  return {
    'identifier predefined_type modifier discard this base': name,
    'empty_statement implicit_type file_scoped_namespace_declaration attribute_target_specifier delegate_declaration global_attribute':
      shape.nothing,
    'parenthesized_expression arrow_expression_clause finally_clause when_clause constant_pattern type_pattern collection_element expression_element checked_expression ref_expression primary_constructor_base_type':
      shape.inner,
    'expression_statement global_statement attribute_list declaration_list': shape.flatten,
    'labeled_statement checked_statement unsafe_statement alias_qualified_name': (node) => one(last(node)),
    namespace_declaration: (node) => many(fields(node, 'body')),
    'preproc_if preproc_elif preproc_else': (node) =>
      many(node.children.filter((item) => item.field !== 'condition')),
    'compilation_unit block': shape.block,
    boolean_literal: shape.boolean,
    null_literal: shape.null,
    'integer_literal real_literal': number,
    'string_literal character_literal': quoted,
    verbatim_string_literal: (node) => leaf('string', node, textOf(node).slice(2, -1).replaceAll('""', '"')),
    raw_string_literal: (node) => leaf('string', node, textOf(child(node, 'raw_string_content')).trim()),
    interpolated_string_expression: template,
    'initializer_expression collection_expression': shape.array,
    'tuple_expression tuple_pattern': shape.tuple,
    spread_element: shape.spread,
    'member_access_expression qualified_name': (node) =>
      make('member', node, [one(first(node)), at(node, 'name')]),
    conditional_access_expression: conditionalAccess,
    element_access_expression: (node) =>
      make('index', node, [at(node, 'expression'), subscript(field(node, 'subscript'))]),
    element_binding_expression: shape.array,
    invocation_expression: (node) =>
      make('call', node, [at(node, 'function'), items(field(node, 'arguments'), node)]),
    constructor_initializer: (node) =>
      make('call', node, [name(child(node, 'base') ?? child(node, 'this')), items(last(node), node)]),
    typeof_expression: (node) =>
      make('call', node, [leaf('name', node, 'typeof'), list(node, [at(node, 'type')])]),
    'argument attribute_argument': argument,
    'object_creation_expression implicit_object_creation_expression': creation,
    anonymous_object_creation_expression: anonymousObject,
    'array_creation_expression implicit_array_creation_expression': newArray,
    'binary_expression is_expression': shape.binary,
    is_pattern_expression: patternTest,
    or_pattern: shape.flatten,
    'unary_expression prefix_unary_expression await_expression negated_pattern': shape.unary,
    postfix_unary_expression: (node) => (child(node, '!') ? one(first(node)) : shape.unary(node)),
    conditional_expression: shape.conditional,
    assignment_expression: shape.assign,
    cast_expression: (node) => make('cast', node, [at(node, 'type'), at(node, 'value')]),
    as_expression: (node) => make('cast', node, [at(node, 'right'), at(node, 'left')]),
    'generic_name nullable_type ref_type scoped_type pointer_type': (node) =>
      spanning(node, one(first(node))),
    array_type: (node) => arrayType(node, at(node, 'type')),
    'local_declaration_statement field_declaration event_field_declaration variable_declaration': variables,
    'declaration_expression declaration_pattern enum_member_declaration': (node) =>
      declare(node, at(node, 'name'), at(node, 'type'), at(node, 'value')),
    'property_declaration indexer_declaration event_declaration': property,
    'method_declaration local_function_statement operator_declaration conversion_operator_declaration destructor_declaration':
      (node) => lowerFunction(node, 'method'),
    constructor_declaration: (node) => lowerFunction(node, 'constructor'),
    'lambda_expression anonymous_method_expression': (node) => lowerFunction(node, 'lambda'),
    parameter: (node) =>
      parameter(node, at(node, 'name'), at(node, 'type'), initialValue(node), modifiers(node)),
    'class_declaration record_declaration': (node) => lowerClass(node, 'class'),
    struct_declaration: (node) => lowerClass(node, 'struct'),
    interface_declaration: (node) => lowerClass(node, 'interface'),
    enum_declaration: (node) => lowerClass(node, 'enum'),
    attribute: (node) =>
      make('annotation', node, [at(node, 'name'), items(child(node, 'attribute_argument_list'), node)]),
    using_directive: using,
    if_statement: shape.if,
    while_statement: shape.while,
    do_statement: shape.do,
    for_statement: (node) =>
      make(
        'loop',
        node,
        [
          oneOrBlock(node, many(fields(node, 'initializer'))),
          at(node, 'condition'),
          oneOrBlock(node, many(fields(node, 'update'))),
          body(field(node, 'body')),
        ],
        'for',
      ),
    foreach_statement: (node) =>
      make('each', node, [
        declare(field(node, 'left') ?? node, at(node, 'left'), at(node, 'type')),
        at(node, 'right'),
        body(field(node, 'body')),
      ]),
    switch_statement: (node) =>
      make('switch', node, [at(node, 'value'), items(field(node, 'body'), node)], 'fallthrough'),
    switch_expression: (node) =>
      make('switch', node, [one(first(node)), list(node, many(children(node, 'switch_expression_arm')))]),
    'switch_section switch_expression_arm': lowerCase,
    try_statement: (node) =>
      make('try', node, [
        at(node, 'body'),
        list(node, many(children(node, 'catch_clause'))),
        EMPTY,
        one(child(node, 'finally_clause')),
      ]),
    catch_clause: lowerCatch,
    'using_statement lock_statement fixed_statement': (node) =>
      make('with', node, [list(node, many(named(node).slice(0, -1))), body(last(node))]),
    return_statement: shape.return,
    yield_statement: shape.unary,
    'throw_statement throw_expression': shape.throw,
    break_statement: shape.break,
    continue_statement: shape.continue,
  };
}
