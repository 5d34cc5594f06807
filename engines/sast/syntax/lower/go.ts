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
  oneOrTuple,
  parameter,
  type Rule,
  shapes,
  spanning,
  spanOf,
} from './build.js';
import { number, quoted } from './literals.js';

export const go = lowering(rules);
const { one, many, items, body, at } = go;

const SEQUENCES = new Set(['slice_type', 'array_type', 'implicit_length_array_type']);

function lowerParameter(node: Concrete): Node[] {
  const names = fields(node, 'name');
  if (names.length === 0) return [parameter(node, EMPTY, at(node, 'type'))];
  return names.map((item) => parameter(names.length === 1 ? node : item, name(item), at(node, 'type')));
}

function lowerFunction(node: Concrete, text: string): Node {
  return callable(node, text, {
    name: at(node, 'name'),
    parameters: items(field(node, 'parameters'), node),
    body: at(node, 'body'),
    returns: at(node, 'result'),
    receiver: one(first(field(node, 'receiver'))),
  });
}

function variables(node: Concrete): Node[] {
  const names = fields(node, 'name');
  const values = named(field(node, 'value'));
  if (values.length === 1)
    return [declare(node, oneOrTuple(node, names.map(name)), at(node, 'type'), one(values[0]))];
  return names.map((item, position) =>
    declare(names.length === 1 ? node : item, name(item), at(node, 'type'), one(values[position])),
  );
}

function lowerType(node: Concrete): Node {
  const type = field(node, 'type');
  const isInterface = type?.type === 'interface_type';
  if (!isInterface && type?.type !== 'struct_type') {
    return make(
      'class',
      node,
      [at(node, 'name'), list(node, [one(type)]), make('block', node), list(node)],
      'class',
    );
  }
  const members = named(isInterface ? type : first(type));
  const embedded = members.filter((member) => !field(member, 'name')).map((member) => one(first(member)));
  const block = make('block', type, many(members.filter((member) => field(member, 'name'))));
  return make(
    'class',
    node,
    [at(node, 'name'), list(node, embedded), block, list(node)],
    isInterface ? 'interface' : 'struct',
  );
}

/** Inside a slice or a map, a literal may leave out its type, which is then the element's. */
function literal(whole: Concrete, value: Concrete | undefined, declared: Concrete | undefined): Node {
  const type = declared?.type === 'pointer_type' ? first(declared) : declared;
  const isMap = type?.type === 'map_type';
  const inner = field(type, isMap ? 'value' : 'element');
  const element = (node: Concrete | undefined): Node => {
    const held = first(node);
    return held?.type === 'literal_value' ? literal(held, held, inner) : one(held);
  };
  const entries = named(value).map((entry) => {
    if (entry.type !== 'keyed_element') return entry.type === 'literal_element' ? element(entry) : one(entry);
    const key = element(field(entry, 'key'));
    return make(key.kind === 'name' && !isMap ? 'keyword' : 'pair', entry, [
      key,
      element(field(entry, 'value')),
    ]);
  });
  if (isMap) return make('object', whole, entries);
  if (SEQUENCES.has(type?.type ?? '')) return make('array', whole, entries);
  return make('new', whole, [one(type), make('list', value ?? whole, entries), EMPTY]);
}

function lowerImport(node: Concrete): Node {
  const local = field(node, 'name');
  const path = at(node, 'path').text;
  return local?.type === 'dot'
    ? importing(node, path, leaf('name', local, '*'))
    : importing(node, path, EMPTY, name(local));
}

/** `if x := f(); test {}` is a block that holds the declaration and the `if`. */
function initialized(node: Concrete, statement: Node): Node {
  const initializer = field(node, 'initializer');
  return initializer ? make('block', node, [one(initializer), statement]) : statement;
}

function lowerFor(node: Concrete): Node {
  const clause = named(node).find((item) => item.field !== 'body');
  const block = at(node, 'body');
  if (clause?.type === 'range_clause') {
    const target = at(clause, 'left');
    return make('each', node, [
      child(clause, ':=') ? declare(target, target) : target,
      at(clause, 'right'),
      block,
    ]);
  }
  if (clause?.type !== 'for_clause') return make('loop', node, [EMPTY, one(clause), EMPTY, block], 'while');
  return make(
    'loop',
    node,
    [at(clause, 'initializer'), at(clause, 'condition'), at(clause, 'update'), block],
    'for',
  );
}

function lowerSwitch(node: Concrete): Node {
  const cases = list(node, many(named(node).filter((item) => item.type.endsWith('_case'))));
  const alias = field(node, 'alias');
  if (node.type !== 'type_switch_statement')
    return initialized(node, make('switch', node, [at(node, 'value'), cases]));
  const value = at(node, 'value');
  const subject = make('other', value, [alias ? declare(value, one(alias), EMPTY, value) : value], 'type_of');
  return initialized(node, make('switch', node, [subject, cases]));
}

function lowerCase(node: Concrete): Node {
  const labels = [...named(field(node, 'value')), ...fields(node, 'type')];
  const statements = many([...fields(node, 'communication'), ...children(node, 'statement_list')]);
  const ready = field(node, 'communication') ? [leaf('other', node, node.type)] : many(labels);
  return make('case', node, [list(node, ready), EMPTY, make('block', spanOf(statements, node), statements)]);
}

function receive(node: Concrete): Node {
  if (!field(node, 'left')) return at(node, 'right');
  if (child(node, ':=')) return marked(':=', declare(node, at(node, 'left'), EMPTY, at(node, 'right')));
  return make('assign', node, [at(node, 'left'), at(node, 'right')], '=');
}

function slice(node: Concrete): Node {
  return make('index', node, [
    at(node, 'operand'),
    make('other', node, [at(node, 'start'), at(node, 'end')], 'slice'),
  ]);
}

function rules(): Record<string, Rule> {
  const shape = shapes(go);
  return {
    'identifier field_identifier type_identifier package_identifier blank_identifier iota': name,
    'package_clause empty_statement label_name': shape.nothing,
    'parenthesized_expression parenthesized_type expression_statement type_elem': shape.inner,
    'statement_list import_declaration import_spec_list var_declaration var_spec_list const_declaration type_declaration labeled_statement':
      shape.flatten,
    'source_file block': shape.block,
    'true false': shape.boolean,
    nil: shape.null,
    'int_literal float_literal': number,
    'interpreted_string_literal rune_literal': quoted,
    raw_string_literal: (node) => leaf('string', node, textOf(node).slice(1, -1)),
    expression_list: (node) => oneOrTuple(node, many(node.children)),
    composite_literal: (node) => literal(node, field(node, 'body'), field(node, 'type')),
    variadic_argument: shape.spread,
    'selector_expression qualified_type': (node) =>
      make('member', node, [one(first(node)), name(last(node))]),
    index_expression: (node) => make('index', node, [at(node, 'operand'), at(node, 'index')]),
    slice_expression: slice,
    call_expression: (node) =>
      make('call', node, [at(node, 'function'), items(field(node, 'arguments'), node)]),
    binary_expression: shape.binary,
    'unary_expression inc_statement dec_statement go_statement defer_statement': shape.unary,
    assignment_statement: shape.assign,
    send_statement: (node) => make('assign', node, [at(node, 'channel'), at(node, 'value')], '<-'),
    'short_var_declaration receive_statement': receive,
    type_assertion_expression: (node) => make('cast', node, [at(node, 'type'), at(node, 'operand')]),
    // The grammar takes `decode[Order](request)` for a conversion, which it seldom is.
    type_conversion_expression: (node) =>
      field(node, 'type')?.type === 'generic_type'
        ? make('call', node, [at(node, 'type'), list(node, [at(node, 'operand')])])
        : make('cast', node, [at(node, 'type'), at(node, 'operand')]),
    'pointer_type generic_type type_instantiation_expression': (node) => spanning(node, one(first(node))),
    'slice_type array_type implicit_length_array_type': (node) => arrayType(node, at(node, 'element')),
    'struct_type interface_type function_type': (node) => leaf('other', node, node.type),
    'var_spec const_spec field_declaration': variables,
    'type_spec type_alias': lowerType,
    function_declaration: (node) => lowerFunction(node, 'function'),
    'method_declaration method_elem': (node) => lowerFunction(node, 'method'),
    func_literal: (node) => lowerFunction(node, 'lambda'),
    parameter_list: (node) => items(node, node),
    parameter_declaration: lowerParameter,
    variadic_parameter_declaration: (node) =>
      marked('rest', parameter(node, at(node, 'name'), arrayType(node, at(node, 'type')))),
    import_spec: lowerImport,
    if_statement: (node) =>
      initialized(
        node,
        make('if', node, [at(node, 'condition'), at(node, 'consequence'), body(field(node, 'alternative'))]),
      ),
    for_statement: lowerFor,
    'expression_switch_statement type_switch_statement select_statement': lowerSwitch,
    'expression_case type_case communication_case default_case': lowerCase,
    return_statement: shape.return,
    break_statement: shape.break,
    continue_statement: shape.continue,
  };
}
