import { child, children, type Concrete, field, fields, first, last, named, textOf } from '../concrete.js';
import { EMPTY, type Node } from '../node.js';
import {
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
  returning,
  type Rule,
  shapes,
} from './build.js';
import { concatenated, interpolated, number, unescaped } from './literals.js';

export const python = lowering(rules);
const { one, many, items, body, at } = python;

const SPLATS = new Map([
  ['list_splat_pattern', 'rest'],
  ['dictionary_splat_pattern', 'keywords'],
]);

function string(node: Concrete): Node {
  const prefix = textOf(first(node)).toLowerCase();
  const pieces = named(node).flatMap((piece) => {
    if (piece.type === 'interpolation') return at(piece, 'expression');
    if (piece.type !== 'string_content') return [];
    const text = prefix.includes('f') ? textOf(piece).replace(/([{}])\1/g, '$1') : textOf(piece);
    return leaf('string', piece, prefix.includes('r') ? text : unescaped(text));
  });
  return interpolated(node, pieces);
}

function lowerParameter(node: Concrete): Node[] {
  if (node.type.endsWith('_separator')) return [];
  const inner = node.type.endsWith('_parameter') ? first(node) : node;
  const splat = SPLATS.get(inner?.type ?? '');
  const lowered = parameter(node, one(splat ? first(inner) : inner), at(node, 'type'), at(node, 'value'));
  return [splat ? marked(splat, lowered) : lowered];
}

function parameters(node: Concrete): Node {
  const declared = field(node, 'parameters');
  return declared ? make('list', declared, named(declared).flatMap(lowerParameter)) : list(node);
}

function definition(node: Concrete, whole: Concrete = node): Node {
  const modifiers = many(children(whole, 'decorator'));
  if (node.type === 'class_definition') {
    const bases = items(field(node, 'superclasses'), node);
    const members = at(node, 'body');
    for (const member of members.children) {
      if (member.kind === 'function')
        member.text = member.children[0]?.text === '__init__' ? 'constructor' : 'method';
    }
    return make('class', whole, [at(node, 'name'), bases, members, list(whole, modifiers)], 'class');
  }
  return callable(whole, 'function', {
    name: at(node, 'name'),
    parameters: parameters(node),
    body: at(node, 'body'),
    returns: at(node, 'return_type'),
    modifiers: [...modifiers, ...children(node, 'async').map(name)],
  });
}

function call(node: Concrete): Node {
  const given = field(node, 'arguments');
  const values = given?.type === 'generator_expression' ? list(given, [one(given)]) : items(given, node);
  return make('call', node, [at(node, 'function'), values]);
}

/** `a < b < c` is `a < b && b < c`. The operand in the middle is repeated only where it is a single token. */
function comparison(node: Concrete): Node {
  const operands = named(node);
  const operators = node.children.filter((item) => !item.named).map(textOf);
  const [left, middle, right] = operands;
  const test = (from?: Concrete, to?: Concrete, operator = ''): Node =>
    make('binary', { start: from?.start ?? 0, end: to?.end ?? 0 }, [one(from), one(to)], operator);
  if (operands.length === 2) return test(left, middle, operators[0]);
  if (operands.length > 3 || middle?.height !== 0) return make('other', node, many(operands), node.type);
  return make('binary', node, [test(left, middle, operators[0]), test(middle, right, operators[1])], '&&');
}

function assignment(node: Concrete): Node {
  if (field(node, 'type')) return declare(node, at(node, 'left'), at(node, 'type'), at(node, 'right'));
  return make('assign', node, [at(node, 'left'), at(node, 'right')], '=');
}

function imports(node: Concrete): Node[] {
  const module = field(node, 'module_name');
  const all = child(node, 'wildcard_import');
  if (all) return [importing(node, textOf(module), name(all))];
  return fields(node, 'name').map((item) => {
    const imported = field(item, 'name') ?? item;
    const alias = field(item, 'alias');
    if (!module) return importing(node, textOf(imported), EMPTY, name(alias));
    return importing(node, textOf(module), name(imported), name(alias ?? imported));
  });
}

function lowerIf(node: Concrete): Node {
  let otherwise = one(child(node, 'else_clause'));
  for (const clause of children(node, 'elif_clause').reverse()) {
    const span = { start: clause.start, end: node.end };
    otherwise = make('block', span, [
      make('if', span, [at(clause, 'condition'), at(clause, 'consequence'), otherwise]),
    ]);
  }
  return make('if', node, [at(node, 'condition'), at(node, 'consequence'), otherwise]);
}

function withElse(node: Concrete, loop: Node): Node[] {
  return [loop, ...many(fields(node, 'alternative'))];
}

function lowerCatch(node: Concrete): Node {
  const value = field(node, 'value');
  const isBound = value?.type === 'as_pattern';
  const target = isBound ? at(value, 'alias') : at(node, 'alias');
  return make('catch', node, [target, one(isBound ? first(value) : value), one(child(node, 'block'))]);
}

function lowerTry(node: Concrete): Node {
  const catches = list(node, many(children(node, 'except_clause')));
  return make('try', node, [
    at(node, 'body'),
    catches,
    one(child(node, 'else_clause')),
    one(child(node, 'finally_clause')),
  ]);
}

function captures(pattern: Concrete): Node[] {
  if (pattern.type === 'dotted_name') return named(pattern).length === 1 ? [name(pattern)] : [];
  const inner = /^(class|keyword)_pattern$/.test(pattern.type) ? named(pattern).slice(1) : named(pattern);
  return pattern.type === 'identifier' ? [name(pattern)] : inner.flatMap(captures);
}

function labels(pattern: Concrete): Node[] {
  if (pattern.type === 'case_pattern' || pattern.type === 'union_pattern') {
    return pattern.children.flatMap((item, position, all) => {
      if (all[position - 1]?.type === '-') return make('unary', item, [one(item)], '-');
      return item.named ? labels(item) : [];
    });
  }
  const bound = captures(pattern);
  return [bound.length > 0 ? declare(pattern, oneOrTuple(pattern, bound)) : one(pattern)];
}

function dotted(node: Concrete): Node {
  const [head, ...rest] = named(node);
  return rest.reduce(
    (object, item) => make('member', { start: node.start, end: item.end }, [object, name(item)]),
    name(head),
  );
}

function rules(): Record<string, Rule> {
  const shape = shapes(python);
  return {
    'identifier ellipsis': name,
    'future_import_statement type_alias_statement': shape.nothing,
    'parenthesized_expression type as_pattern_target if_clause finally_clause else_clause with_item case_pattern':
      shape.inner,
    expression_statement: (node) => oneOrTuple(node, many(node.children)),
    'module block': shape.block,
    'true false': shape.boolean,
    none: shape.null,
    'integer float': number,
    string,
    concatenated_string: (node) => concatenated(node, many(node.children)),
    'list list_pattern': shape.array,
    'tuple tuple_pattern expression_list pattern_list': shape.tuple,
    set: (node) => make('array', node, many(node.children), 'set'),
    dictionary: (node) => make('object', node, many(node.children)),
    pair: (node) => make('pair', node, [at(node, 'key'), at(node, 'value')]),
    'list_splat dictionary_splat list_splat_pattern': shape.spread,
    'list_comprehension set_comprehension dictionary_comprehension generator_expression': (node) =>
      make('comprehension', node, [at(node, 'body'), list(node, many(named(node).slice(1)))]),
    for_in_clause: (node) => make('each', node, [at(node, 'left'), at(node, 'right'), EMPTY]),
    'attribute member_type': (node) => make('member', node, [one(first(node)), name(last(node))]),
    dotted_name: dotted,
    subscript: (node) =>
      make('index', node, [at(node, 'value'), oneOrTuple(node, many(fields(node, 'subscript')))]),
    generic_type: (node) =>
      make('index', node, [one(first(node)), oneOrTuple(node, many(last(node)?.children))]),
    union_type: (node) => make('binary', node, [one(first(node)), one(last(node))], '|'),
    call,
    'print_statement exec_statement': (node) =>
      make('call', node, [name(node.children[0]), list(node, many(node.children))]),
    keyword_argument: (node) => make('keyword', node, [at(node, 'name'), at(node, 'value')]),
    'binary_operator boolean_operator': shape.binary,
    comparison_operator: comparison,
    'unary_operator not_operator await yield': shape.unary,
    conditional_expression: (node) => {
      const [then, condition, otherwise] = named(node);
      return make('conditional', node, [one(condition), one(then), one(otherwise)]);
    },
    assignment,
    augmented_assignment: shape.assign,
    named_expression: (node) => make('assign', node, [at(node, 'name'), at(node, 'value')], '='),
    as_pattern: (node) => declare(node, at(node, 'alias'), EMPTY, one(first(node))),
    'function_definition class_definition': (node) => definition(node),
    decorated_definition: (node) => definition(field(node, 'definition') ?? node, node),
    lambda: (node) =>
      callable(node, 'lambda', { parameters: parameters(node), body: returning(at(node, 'body')) }),
    decorator: shape.decorator,
    'import_statement import_from_statement': imports,
    if_statement: lowerIf,
    while_statement: (node) =>
      withElse(node, make('loop', node, [EMPTY, at(node, 'condition'), EMPTY, at(node, 'body')], 'while')),
    for_statement: (node) =>
      withElse(node, make('each', node, [at(node, 'left'), at(node, 'right'), at(node, 'body')])),
    match_statement: (node) =>
      make('switch', node, [
        oneOrTuple(node, many(fields(node, 'subject'))),
        items(field(node, 'body'), node),
      ]),
    case_clause: (node) =>
      make('case', node, [
        list(node, children(node, 'case_pattern').flatMap(labels)),
        at(node, 'guard'),
        body(field(node, 'consequence')),
      ]),
    try_statement: lowerTry,
    except_clause: lowerCatch,
    with_statement: (node) => make('with', node, [items(child(node, 'with_clause'), node), at(node, 'body')]),
    return_statement: shape.return,
    raise_statement: shape.throw,
    break_statement: shape.break,
    continue_statement: shape.continue,
  };
}
