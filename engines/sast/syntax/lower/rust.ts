import {
  child,
  type Concrete,
  field,
  fields,
  first,
  last,
  named,
  readConcrete,
  textOf,
} from '../concrete.js';
import { EMPTY, type Node, part } from '../node.js';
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
  parameter,
  type Rule,
  shapes,
  spanning,
} from './build.js';
import { number, unescaped } from './literals.js';

export const rust = lowering(rules);
const { one, many, items, body, at } = rust;

const MAX_MACRO_DEPTH = 4;
const FORMATTING =
  /^(format|format_args|e?print|e?println|write|writeln|panic|anyhow|bail|trace|debug|info|warn|error|formatdoc)!$/;
const MODIFIERS_AT = new Map([
  ['function', 4],
  ['class', 3],
  ['declare', 3],
  ['parameter', 3],
]);

/** The grammar leaves attributes beside the item that they belong to. */
function attributed(nodes: Concrete[] | undefined): Node[] {
  const lowered: Node[] = [];
  let attributes: Node[] = [];
  for (const node of many(nodes)) {
    if (node.kind === 'annotation') {
      attributes.push(node);
      continue;
    }
    const modifiers = node.children[MODIFIERS_AT.get(node.kind) ?? -1];
    if (modifiers && attributes[0]) {
      for (const attribute of attributes) attribute.parent = modifiers;
      modifiers.children = [...attributes, ...modifiers.children];
      node.start = attributes[0].start;
    }
    attributes = [];
    lowered.push(node);
  }
  return lowered.length === 0 ? attributes : lowered;
}

function block(node: Concrete | undefined): Node {
  return node ? make('block', node, attributed(node.children)) : EMPTY;
}

/** Of tokens that are no expressions, the literals and the dotted names. */
function looseTokens(tree: Concrete): Node[] {
  const found: Node[] = [];
  for (const token of named(tree)) {
    const previous = found.at(-1);
    if (token.type === 'token_tree') found.push(make('other', token, looseTokens(token), token.type));
    else if (
      previous &&
      previous.end === token.start - 1 &&
      token.origin.text[previous.end] === '.' &&
      previous.end - previous.start < 200
    ) {
      found[found.length - 1] = make('member', { start: previous.start, end: token.end }, [
        previous,
        name(token),
      ]);
    } else found.push(one(token));
  }
  return found;
}

/** The grammar does not look into a macro's arguments, so they are parsed again as those of a call. */
function macroArguments(tree: Concrete | undefined): Node[] {
  if (!tree) return [];
  const isFlat = tree.children.every((token) => token.named && token.type !== 'token_tree');
  if (isFlat || tree.origin.depth >= MAX_MACRO_DEPTH) return looseTokens(tree);
  const origin = { ...tree.origin, depth: tree.origin.depth + 1 };
  const { root, faults } = readConcrete(`f(${textOf(tree).slice(1, -1)});`, origin, tree.start - 1);
  if (faults.length > 0) return looseTokens(tree);
  const values = many(field(first(first(root)), 'arguments')?.children);
  return values.map((value) => (value.kind === 'assign' ? make('keyword', value, value.children) : value));
}

/** `format!("{id}")` reads the variable `id`, which becomes one more argument. */
function capturedNames(format: Node | undefined, source: string): Node[] {
  if (format?.kind !== 'string') return [];
  const uses = [...source.slice(format.start, format.end).matchAll(/\{\{|\{([A-Za-z_]\w*)[:}]/g)];
  return uses.flatMap(({ 1: variable, index }) => {
    const start = format.start + index + 1;
    return variable ? leaf('name', { start, end: start + variable.length }, variable) : [];
  });
}

function macro(node: Concrete): Node {
  const callee = at(node, 'macro');
  const title = callee.kind === 'member' ? part(callee, 1) : callee;
  if (title !== EMPTY) title.text += '!';
  const tree = child(node, 'token_tree');
  const values = macroArguments(tree);
  const format = FORMATTING.test(title.text) ? values.find((value) => value.kind === 'string') : undefined;
  const given = new Set(values.map((value) => value.kind === 'keyword' && part(value, 0).text));
  const captured = capturedNames(format, node.origin.text).filter((variable) => !given.has(variable.text));
  return make('call', node, [callee, make('list', tree ?? node, [...values, ...captured])]);
}

function attribute(node: Concrete): Node {
  const inner = first(node);
  const values = [...macroArguments(field(inner, 'arguments')), ...many(fields(inner, 'value'))];
  return make('annotation', node, [one(first(inner)), list(node, values)]);
}

function modifiers(node: Concrete): Node[] {
  const visibility = child(node, 'visibility_modifier');
  const words = child(node, 'function_modifiers')?.children ?? [];
  return [...(visibility ? [leaf('name', visibility, 'pub')] : []), ...words.map(name)];
}

function lowerFunction(node: Concrete): Node {
  const declared = field(node, 'parameters');
  const self = child(declared, 'self_parameter');
  return callable(node, self ? 'method' : 'function', {
    name: at(node, 'name'),
    parameters: make(
      'list',
      declared ?? node,
      attributed(declared?.children.filter((item) => item !== self)),
    ),
    body: at(node, 'body'),
    returns: at(node, 'return_type'),
    modifiers: modifiers(node),
    receiver: self ? parameter(self, name(child(self, 'self'))) : EMPTY,
  });
}

function closure(node: Concrete): Node {
  const written = (field(node, 'parameters')?.children ?? []).filter((item) => item.type !== '|');
  const parameters = written.map((item) =>
    item.type === 'parameter' ? one(item) : parameter(item, pattern(item)),
  );
  return callable(node, 'lambda', { parameters: list(node, parameters), body: body(field(node, 'body')) });
}

function pattern(node: Concrete | undefined): Node {
  return node?.named ? one(node) : name(node);
}

function patterns(node: Concrete): Node {
  const inner = node.children.filter((item) => item.field !== 'type' && (item.named || item.type === '_'));
  return make('array', node, inner.map(pattern), 'tuple');
}

function fieldPattern(node: Concrete): Node {
  const key = field(node, 'name');
  return make('pair', node, [
    leaf('string', key ?? node, textOf(key)),
    pattern(field(node, 'pattern') ?? key),
  ]);
}

function lowerClass(node: Concrete, text: string): Node {
  const title = at(node, text === 'impl' ? 'type' : 'name');
  return make(
    'class',
    node,
    [title, list(node, many(fields(node, 'trait'))), block(field(node, 'body')), list(node, modifiers(node))],
    text,
  );
}

function uses(node: Concrete | undefined, prefix: string[], statement: Concrete): Node[] {
  const segments = (path: Concrete | undefined): string[] => [
    ...prefix,
    ...textOf(path)
      .split(/\s*::\s*/)
      .filter(Boolean),
  ];
  if (!node) return [];
  if (node.type === 'use_list') return named(node).flatMap((item) => uses(item, prefix, statement));
  if (node.type === 'scoped_use_list')
    return uses(field(node, 'list'), segments(field(node, 'path')), statement);
  if (node.type === 'use_wildcard')
    return [importing(statement, segments(first(node)).join('.'), leaf('name', node, '*'))];
  const path = segments(node.type === 'use_as_clause' ? field(node, 'path') : node);
  if (path.length > 1 && path.at(-1) === 'self') path.pop();
  const alias = field(node, 'alias');
  const imported = path.pop() ?? '';
  if (path.length === 0) return [importing(statement, imported, EMPTY, name(alias))];
  return [
    importing(
      statement,
      path.join('.'),
      leaf('name', node, imported),
      alias ? name(alias) : leaf('name', node, imported),
    ),
  ];
}

function lowerLet(node: Concrete): Node {
  const declared = declare(
    node,
    pattern(field(node, 'pattern') ?? field(node, 'name')),
    at(node, 'type'),
    at(node, 'value'),
    modifiers(node),
  );
  const otherwise = field(node, 'alternative');
  if (!otherwise) return declared;
  return make('if', node, [make('unary', node, [declared], '!'), one(otherwise), EMPTY]);
}

function labels(node: Concrete | undefined): Node[] {
  if (!node?.named) return [];
  if (node.type === 'or_pattern') return named(node).flatMap(labels);
  const label = one(node);
  const binds =
    label.kind === 'array' ||
    label.kind === 'object' ||
    (label.kind === 'name' && /^[a-z_]/.test(label.text));
  return [binds ? declare(node, label) : label];
}

function arm(node: Concrete): Node {
  const head = field(node, 'pattern');
  return make('case', node, [
    list(node, labels(head?.children[0])),
    one(field(head, 'condition')),
    body(field(node, 'value')),
  ]);
}

function string(node: Concrete): Node {
  const text = textOf(node);
  return leaf('string', node, unescaped(text.slice(/^[bc]/.test(text) ? 2 : 1, -1)));
}

function rules(): Record<string, Rule> {
  const shape = shapes(rust);
  return {
    'identifier field_identifier type_identifier shorthand_field_identifier primitive_type self super crate':
      name,
    'empty_statement inner_attribute_item label lifetime mutable_specifier visibility_modifier type_item associated_type foreign_mod_item shebang remaining_field_pattern':
      shape.nothing,
    'parenthesized_expression else_clause async_block const_block try_block bracketed_type qualified_type captured_pattern':
      shape.inner,
    expression_statement: shape.flatten,
    'mut_pattern ref_pattern reference_pattern': (node) => one(last(node)),
    'source_file block': block,
    unsafe_block: (node) => make('unary', node, [one(first(node))], 'unsafe'),
    boolean_literal: shape.boolean,
    'integer_literal float_literal': number,
    'string_literal char_literal': string,
    raw_string_literal: (node) => leaf('string', node, textOf(first(node))),
    array_expression: shape.array,
    'tuple_expression unit_expression tuple_type': shape.tuple,
    'tuple_pattern tuple_struct_pattern slice_pattern': patterns,
    struct_pattern: (node) => make('object', node, many(named(node).slice(1))),
    field_pattern: fieldPattern,
    'scoped_identifier scoped_type_identifier': (node) =>
      field(node, 'path') ? make('member', node, [at(node, 'path'), name(last(node))]) : name(last(node)),
    field_expression: (node) => make('member', node, [at(node, 'value'), name(field(node, 'field'))]),
    index_expression: (node) => make('index', node, [one(first(node)), one(last(node))]),
    call_expression: (node) =>
      make('call', node, [at(node, 'function'), items(field(node, 'arguments'), node)]),
    macro_invocation: macro,
    struct_expression: (node) =>
      make('new', node, [at(node, 'name'), items(field(node, 'body'), node), EMPTY]),
    field_initializer: (node) => make('keyword', node, [name(field(node, 'field')), at(node, 'value')]),
    shorthand_field_initializer: (node) => make('keyword', node, [name(last(node)), name(last(node))]),
    base_field_initializer: shape.spread,
    binary_expression: shape.binary,
    let_chain: (node) =>
      many(node.children).reduce((left, right) => make('binary', node, [left, right], '&&')),
    'unary_expression await_expression try_expression negative_literal': shape.unary,
    reference_expression: (node) => make('unary', node, [at(node, 'value')], '&'),
    'assignment_expression compound_assignment_expr': shape.assign,
    type_cast_expression: (node) => make('cast', node, [at(node, 'type'), at(node, 'value')]),
    'generic_function generic_type generic_type_with_turbofish': (node) => spanning(node, one(first(node))),
    'reference_type pointer_type dynamic_type abstract_type': (node) => spanning(node, one(last(node))),
    array_type: (node) => arrayType(node, at(node, 'element')),
    'let_declaration let_condition const_item static_item field_declaration enum_variant': lowerLet,
    'function_item function_signature_item': lowerFunction,
    closure_expression: closure,
    parameter: (node) => parameter(node, pattern(field(node, 'pattern')), at(node, 'type')),
    'struct_item union_item': (node) => lowerClass(node, 'struct'),
    enum_item: (node) => lowerClass(node, 'enum'),
    trait_item: (node) => lowerClass(node, 'interface'),
    impl_item: (node) => lowerClass(node, 'impl'),
    mod_item: (node) => lowerClass(node, 'module'),
    attribute_item: attribute,
    use_declaration: (node) => uses(field(node, 'argument'), [], node),
    extern_crate_declaration: (node) =>
      importing(node, textOf(field(node, 'name')), EMPTY, name(field(node, 'alias'))),
    if_expression: shape.if,
    while_expression: shape.while,
    loop_expression: (node) => make('loop', node, [EMPTY, EMPTY, EMPTY, at(node, 'body')], 'while'),
    for_expression: (node) => {
      const target = pattern(field(node, 'pattern'));
      return make('each', node, [declare(target, target), at(node, 'value'), at(node, 'body')]);
    },
    match_expression: (node) => make('switch', node, [at(node, 'value'), items(field(node, 'body'), node)]),
    match_arm: arm,
    return_expression: shape.return,
    break_expression: (node) => leaf('break', node, textOf(child(node, 'label'))),
    continue_expression: shape.continue,
  };
}
