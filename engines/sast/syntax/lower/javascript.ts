import {
  child,
  children,
  type Concrete,
  field,
  fields,
  first,
  last,
  named,
  operatorOf,
  textOf,
} from '../concrete.js';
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
  parameter,
  returning,
  type Rule,
  shapes,
  spanning,
  spanOf,
} from './build.js';
import { interpolated, number, quoted, textPiece } from './literals.js';

export const javascript = lowering(rules);
const { one, many, items, body, at } = javascript;

const MODIFIERS = new Set([
  'async',
  'static',
  'get',
  'set',
  'readonly',
  'abstract',
  'accessibility_modifier',
]);
const MODIFIERS_AT = new Map([
  ['function', 4],
  ['class', 3],
  ['declare', 3],
]);

function modifiers(node: Concrete): Node[] {
  const found = node.children.filter((item) => item.type === 'decorator' || MODIFIERS.has(item.type));
  return found.map((item) => (item.type === 'decorator' ? one(item) : name(item)));
}

function addModifiers(node: Node, added: Node[]): void {
  const existing = node.children[MODIFIERS_AT.get(node.kind) ?? -1];
  if (!existing || added.length === 0) return;
  existing.children = [...added, ...existing.children];
  for (const modifier of added) {
    modifier.parent = existing;
    if (modifier.kind === 'annotation') node.start = Math.min(node.start, modifier.start);
  }
}

function lowerParameter(node: Concrete): Node {
  const inner = field(node, 'pattern') ?? field(node, 'left') ?? node;
  const isRest = inner.type === 'rest_pattern';
  const target = one(isRest ? first(inner) : inner);
  const value = one(field(node, 'value') ?? field(node, 'right'));
  const lowered = parameter(node, target, at(node, 'type'), value, modifiers(node));
  return isRest ? marked('rest', lowered) : lowered;
}

function lowerFunction(node: Concrete, text: string): Node {
  const single = field(node, 'parameter');
  const declared = field(node, 'parameters');
  return callable(node, text, {
    name: at(node, 'name'),
    parameters: make(
      'list',
      declared ?? single ?? node,
      (single ? [single] : named(declared)).map(lowerParameter),
    ),
    body: returning(at(node, 'body')),
    returns: at(node, 'return_type'),
    modifiers: modifiers(node),
  });
}

function method(node: Concrete): Node {
  return lowerFunction(node, textOf(field(node, 'name')) === 'constructor' ? 'constructor' : 'method');
}

function classBody(node: Concrete): Node {
  const members: Node[] = [];
  let decorators: Node[] = [];
  for (const member of many(node.children)) {
    if (member.kind === 'annotation') decorators.push(member);
    else {
      addModifiers(member, decorators);
      members.push(member);
      decorators = [];
    }
  }
  return make('block', node, members);
}

function key(node: Concrete | undefined): Node {
  return node?.type.endsWith('identifier') || node?.type.endsWith('_pattern')
    ? leaf('string', node, textOf(node))
    : one(node);
}

function entry(node: Concrete): Node {
  if (node.type === 'method_definition') return make('pair', node, [key(field(node, 'name')), method(node)]);
  if (node.type === 'object_assignment_pattern')
    return make('pair', node, [key(field(node, 'left')), one(node)]);
  return node.type.startsWith('shorthand') ? make('pair', node, [key(node), name(node)]) : one(node);
}

function call(node: Concrete): Node {
  const given = field(node, 'arguments');
  const values = given?.type === 'template_string' ? list(given, [one(given)]) : items(given, node);
  return make('call', node, [at(node, 'function'), values]);
}

function variables(node: Concrete): Node[] {
  const declarators = children(node, 'variable_declarator');
  return declarators.map((item) =>
    marked(
      operatorOf(node),
      declare(declarators.length === 1 ? node : item, at(item, 'name'), at(item, 'type'), at(item, 'value')),
    ),
  );
}

function specifier(node: Concrete, statement: Concrete, module: string): Node {
  const imported = field(node, 'name');
  return importing(statement, module, name(imported), name(field(node, 'alias') ?? imported));
}

function imports(node: Concrete): Node[] {
  const required = child(node, 'import_require_clause');
  const module = at(required ?? node, 'source').text;
  if (required) return [importing(node, module, leaf('name', node, '*'), name(first(required)))];
  const clauses = named(child(node, 'import_clause'));
  if (clauses.length === 0) return [importing(node, module)];
  return clauses.flatMap((clause) => {
    if (clause.type === 'named_imports') return named(clause).map((item) => specifier(item, node, module));
    if (clause.type === 'identifier')
      return importing(node, module, leaf('name', clause, 'default'), name(clause));
    return importing(node, module, leaf('name', clause, '*'), name(first(clause)));
  });
}

function exportList(node: Concrete): Node[] {
  const clause = child(node, 'export_clause');
  const source = field(node, 'source');
  if (source) {
    const module = one(source).text;
    const all = (): Node =>
      importing(node, module, leaf('name', node, '*'), name(first(child(node, 'namespace_export'))));
    const passed = clause ? named(clause).map((item) => specifier(item, node, module)) : [all()];
    return passed.map((item) => make('other', node, [item], 'export'));
  }
  return named(clause).map((item) => {
    const local = field(item, 'name');
    return make(
      'other',
      item,
      [name(local), leaf('string', item, textOf(field(item, 'alias') ?? local))],
      'export',
    );
  });
}

function exports(node: Concrete): Node[] {
  const declaration = field(node, 'declaration');
  const value = field(node, 'value') ?? (child(node, '=') && last(node));
  if (value)
    return [declare(node, leaf('name', node, 'default'), EMPTY, one(value), [name(child(node, 'export'))])];
  if (!declaration) return exportList(node);
  const declared = many([declaration]);
  for (const item of declared) {
    const words = node.children.filter((word) => word.type === 'export' || word.type === 'default');
    addModifiers(item, [...modifiers(node), ...words.map(name)]);
  }
  return declared;
}

function element(node: Concrete): Node {
  const tag = field(node, 'open_tag') ?? node;
  const content = tag === node ? [] : node.children.filter((item) => item.field === '');
  return make('element', node, [
    at(tag, 'name'),
    list(tag, many(fields(tag, 'attribute'))),
    list(tag, many(content)),
  ]);
}

function lowerCase(node: Concrete): Node {
  const statements = many(fields(node, 'body'));
  const labels = list(node, many(fields(node, 'value')));
  return make('case', node, [labels, EMPTY, make('block', spanOf(statements, node), statements)]);
}

function forEach(node: Concrete): Node {
  const target = at(node, 'left');
  return make('each', node, [
    field(node, 'kind') ? declare(target, target) : target,
    at(node, 'right'),
    body(field(node, 'body')),
  ]);
}

function unionType(node: Concrete): Node {
  const options = many(node.children).filter(
    (option) => option.kind !== 'null' && option.text !== 'undefined',
  );
  return options.length === 1 ? (options[0] ?? EMPTY) : make('other', node, options, node.type);
}

function lowerClass(node: Concrete): Node {
  const bases = list(node, many(child(node, 'class_heritage')?.children));
  return make(
    'class',
    node,
    [at(node, 'name'), bases, at(node, 'body'), list(node, modifiers(node))],
    'class',
  );
}

function enumeration(node: Concrete): Node {
  const members = named(field(node, 'body')).map((item) =>
    declare(item, name(field(item, 'name') ?? item), EMPTY, at(item, 'value')),
  );
  return make(
    'class',
    node,
    [at(node, 'name'), list(node), make('block', node, members), list(node)],
    'enum',
  );
}

function rules(): Record<string, Rule> {
  const shape = shapes(javascript);
  return {
    'identifier property_identifier private_property_identifier type_identifier predefined_type this super undefined import shorthand_property_identifier_pattern jsx_namespace_name meta_property':
      name,
    'empty_statement hash_bang_line interface_declaration function_signature method_signature abstract_method_signature index_signature':
      shape.nothing,
    'parenthesized_expression non_null_expression satisfies_expression computed_property_name template_substitution jsx_expression type_annotation parenthesized_type literal_type instantiation_expression else_clause':
      shape.inner,
    'expression_statement extends_clause implements_clause': shape.flatten,
    'program statement_block': shape.block,
    'true false': shape.boolean,
    null: shape.null,
    number,
    string: quoted,
    'string_fragment escape_sequence': textPiece,
    template_string: (node) => interpolated(node, many(node.children)),
    regex: (node) => leaf('regex', node, textOf(node)),
    'array array_pattern': shape.array,
    'object object_pattern': (node) => make('object', node, named(node).map(entry)),
    'pair pair_pattern': (node) => make('pair', node, [key(field(node, 'key')), at(node, 'value')]),
    'spread_element rest_pattern': shape.spread,
    'member_expression nested_identifier nested_type_identifier': (node) =>
      make('member', node, [one(first(node)), name(last(node))]),
    subscript_expression: (node) => make('index', node, [at(node, 'object'), at(node, 'index')]),
    call_expression: call,
    new_expression: (node) =>
      make('new', node, [at(node, 'constructor'), items(field(node, 'arguments'), node), EMPTY]),
    binary_expression: shape.binary,
    'unary_expression update_expression await_expression yield_expression': shape.unary,
    ternary_expression: shape.conditional,
    'assignment_expression augmented_assignment_expression assignment_pattern object_assignment_pattern':
      shape.assign,
    as_expression: (node) =>
      named(node).length > 1 ? make('cast', node, [one(last(node)), one(first(node))]) : one(first(node)),
    type_assertion: (node) => one(last(node)),
    generic_type: (node) => spanning(node, at(node, 'name')),
    array_type: (node) => arrayType(node, one(first(node))),
    union_type: unionType,
    'object_type function_type conditional_type type_query': (node) => leaf('other', node, node.type),
    'lexical_declaration variable_declaration using_declaration': variables,
    'function_declaration generator_function_declaration': (node) => lowerFunction(node, 'function'),
    'function_expression generator_function': (node) =>
      lowerFunction(node, field(node, 'name') ? 'function' : 'lambda'),
    arrow_function: (node) => lowerFunction(node, 'lambda'),
    method_definition: method,
    'class class_declaration abstract_class_declaration': lowerClass,
    class_body: classBody,
    'field_definition public_field_definition': (node) =>
      declare(
        node,
        one(field(node, 'name') ?? field(node, 'property')),
        at(node, 'type'),
        at(node, 'value'),
        modifiers(node),
      ),
    enum_declaration: enumeration,
    'internal_module module': (node) =>
      make('class', node, [at(node, 'name'), list(node), at(node, 'body'), list(node)], 'module'),
    'class_static_block finally_clause labeled_statement': (node) => at(node, 'body'),
    decorator: shape.decorator,
    import_statement: imports,
    export_statement: exports,
    'jsx_element jsx_self_closing_element': element,
    jsx_attribute: (node) =>
      make('keyword', node, [
        name(first(node)),
        named(node).length > 1 ? one(last(node)) : leaf('boolean', node, 'true'),
      ]),
    'jsx_text html_character_reference': (node) =>
      textOf(node).trim() ? leaf('string', node, textOf(node).trim()) : [],
    if_statement: shape.if,
    while_statement: shape.while,
    do_statement: shape.do,
    for_statement: (node) =>
      make(
        'loop',
        node,
        [at(node, 'initializer'), at(node, 'condition'), at(node, 'increment'), body(field(node, 'body'))],
        'for',
      ),
    for_in_statement: forEach,
    switch_statement: (node) =>
      make('switch', node, [at(node, 'value'), items(field(node, 'body'), node)], 'fallthrough'),
    'switch_case switch_default': lowerCase,
    try_statement: (node) =>
      make('try', node, [
        at(node, 'body'),
        list(node, many(fields(node, 'handler'))),
        EMPTY,
        at(node, 'finalizer'),
      ]),
    catch_clause: (node) => make('catch', node, [at(node, 'parameter'), EMPTY, at(node, 'body')]),
    return_statement: shape.return,
    throw_statement: shape.throw,
    break_statement: shape.break,
    continue_statement: shape.continue,
  };
}
