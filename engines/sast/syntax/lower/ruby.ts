import { child, children, type Concrete, field, fields, first, last, named, textOf } from '../concrete.js';
import { EMPTY, type Node } from '../node.js';
import {
  callable,
  declare,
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
import { concatenated, interpolated, number, textPiece } from './literals.js';

export const ruby = lowering(rules);
const { one, many, body, at } = ruby;

const HANDLERS = new Set(['rescue', 'else', 'ensure']);
const SPLATS = new Map([
  ['splat_parameter', 'rest'],
  ['hash_splat_parameter', 'keywords'],
]);

/** Any body may end in `rescue`, `else` and `ensure` clauses. */
function guardedBody(node: Concrete): Node {
  const statements = many(node.children.filter((item) => !HANDLERS.has(item.type)));
  if (!named(node).some((item) => HANDLERS.has(item.type))) return make('block', node, statements);
  const clause = (type: string): Node => one(named(node).find((item) => item.type === type));
  const guarded = make('block', spanOf(statements, node), statements);
  return make('try', node, [
    guarded,
    list(node, many(children(node, 'rescue'))),
    clause('else'),
    clause('ensure'),
  ]);
}

function bodyOf(node: Concrete, role = 'body'): Node {
  const statements = field(node, role);
  return statements ? body(statements) : make('block', { start: node.end, end: node.end });
}

function lowerParameter(node: Concrete): Node {
  const target =
    node.type === 'destructured_parameter' || node.type === 'identifier' ? one(node) : at(node, 'name');
  return marked(SPLATS.get(node.type) ?? '', parameter(node, target, EMPTY, at(node, 'value')));
}

function parameters(node: Concrete): Node {
  return list(node, named(field(node, 'parameters')).map(lowerParameter));
}

function method(node: Concrete): Node {
  const title = name(field(node, 'name'));
  return callable(node, title.text === 'initialize' ? 'constructor' : 'method', {
    name: title,
    parameters: parameters(node),
    body: bodyOf(node),
    modifiers: field(node, 'object') ? [leaf('name', title, 'static')] : [],
  });
}

function argument(node: Concrete): Node {
  const lowered = one(node);
  const [key, value] = lowered.children;
  if (lowered.kind !== 'pair' || !key || !value || !field(node, 'key')?.type.endsWith('symbol'))
    return lowered;
  return make('keyword', node, [leaf('name', key, key.text), value]);
}

function callee(node: Concrete): Node {
  const receiver = field(node, 'receiver');
  const written = field(node, 'method');
  const title = written ? name(written) : leaf('name', receiver ?? node, 'call');
  return receiver ? make('member', { start: node.start, end: title.end }, [one(receiver), title]) : title;
}

/** `a.b` is a call with no arguments, unless it is assigned to. */
function call(node: Concrete): Node {
  const values = [...named(field(node, 'arguments')).map(argument), ...many(fields(node, 'block'))];
  return make('call', node, [callee(node), list({ start: node.end, end: node.end }, values)]);
}

function target(node: Concrete | undefined): Node {
  return node?.type === 'call' ? callee(node) : one(node);
}

function pair(node: Concrete): Node {
  const key = field(node, 'key');
  return make('pair', node, [one(key), field(node, 'value') ? at(node, 'value') : name(key)]);
}

function string(node: Concrete): Node {
  return interpolated(node, many(node.children));
}

function shell(node: Concrete): Node {
  const command = string(node);
  return make('template', node, command.kind === 'template' ? command.children : [command], 'shell');
}

function regex(node: Concrete): Node {
  return child(node, 'interpolation')
    ? make('template', node, many(node.children), 'regex')
    : leaf('regex', node, textOf(node));
}

function condition(node: Concrete): Node {
  const test = at(node, 'condition');
  return /^un(less|til)/.test(node.type) ? make('unary', test, [test], '!') : test;
}

function lowerClass(node: Concrete, text: string): Node {
  const bases = list(node, many(field(node, 'superclass')?.children));
  return make('class', node, [at(node, 'name'), bases, bodyOf(node), list(node)], text);
}

function captures(pattern: Concrete): Node[] {
  if (pattern.type === 'identifier') return [name(pattern)];
  if (pattern.type === 'keyword_pattern' && !field(pattern, 'value')) return [name(field(pattern, 'key'))];
  return pattern.type.endsWith('reference_pattern') ? [] : named(pattern).flatMap(captures);
}

function lowerCase(node: Concrete): Node {
  if (node.type === 'else') return make('case', node, [list(node), EMPTY, one(node)]);
  const labels = fields(node, 'pattern').map((pattern) => {
    const bound = node.type === 'in_clause' ? captures(pattern) : [];
    return bound.length > 0 ? declare(pattern, oneOrTuple(pattern, bound)) : one(pattern);
  });
  return make('case', node, [list(node, labels), at(node, 'guard'), bodyOf(node)]);
}

function rescued(node: Concrete): Node {
  const handler = make('catch', field(node, 'handler') ?? node, [EMPTY, EMPTY, bodyOf(node, 'handler')]);
  return make('try', node, [bodyOf(node), list(node, [handler]), EMPTY, EMPTY]);
}

function rules(): Record<string, Rule> {
  const shape = shapes(ruby);
  return {
    'identifier constant instance_variable class_variable global_variable self super': name,
    'empty_statement uninterpreted heredoc_end': shape.nothing,
    'pattern exception_variable in block_argument': shape.inner,
    'parenthesized_statements interpolation': (node) =>
      named(node).length === 1 ? shape.inner(node) : shape.block(node),
    'program then else do ensure block_body': shape.block,
    'body_statement begin': guardedBody,
    'true false': shape.boolean,
    nil: shape.null,
    'integer float': number,
    'string bare_string bare_symbol delimited_symbol heredoc_body': string,
    heredoc_beginning: (node) => spanning(node, one(first(node))),
    'string_content heredoc_content escape_sequence hash_key_symbol': textPiece,
    'simple_symbol character': (node) => leaf('string', node, textOf(node).slice(1)),
    chained_string: (node) => concatenated(node, many(node.children)),
    subshell: shell,
    regex,
    'array string_array symbol_array': shape.array,
    'right_assignment_list destructured_parameter': shape.tuple,
    'left_assignment_list destructured_left_assignment': (node) =>
      make('array', node, named(node).map(target), 'tuple'),
    'argument_list exceptions': (node) => oneOrTuple(node, many(node.children)),
    hash: (node) => make('object', node, many(node.children)),
    pair,
    'splat_argument hash_splat_argument rest_assignment': shape.spread,
    scope_resolution: (node) =>
      field(node, 'scope') ? make('member', node, [at(node, 'scope'), at(node, 'name')]) : at(node, 'name'),
    element_reference: (node) =>
      make('index', node, [at(node, 'object'), oneOrTuple(node, many(named(node).slice(1)))]),
    call,
    binary: shape.binary,
    range: (node) => make('binary', node, [at(node, 'begin'), at(node, 'end')], '..'),
    'unary yield': shape.unary,
    conditional: shape.conditional,
    'assignment operator_assignment': (node) =>
      make(
        'assign',
        node,
        [target(field(node, 'left')), at(node, 'right')],
        textOf(field(node, 'operator')) || '=',
      ),
    'method singleton_method': method,
    'block do_block': (node) =>
      callable(node, 'lambda', { parameters: parameters(node), body: bodyOf(node) }),
    lambda: (node) =>
      callable(node, 'lambda', { parameters: parameters(node), body: bodyOf(last(node) ?? node) }),
    class: (node) => lowerClass(node, 'class'),
    module: (node) => lowerClass(node, 'module'),
    singleton_class: (node) => many(field(node, 'body')?.children),
    'if unless elsif': (node) =>
      make('if', node, [condition(node), bodyOf(node, 'consequence'), body(field(node, 'alternative'))]),
    'if_modifier unless_modifier': (node) => make('if', node, [condition(node), bodyOf(node), EMPTY]),
    'if_guard unless_guard': condition,
    'while until while_modifier until_modifier': (node) =>
      make('loop', node, [EMPTY, condition(node), EMPTY, bodyOf(node)], 'while'),
    for: (node) => make('each', node, [at(node, 'pattern'), at(node, 'value'), bodyOf(node)]),
    'case case_match': (node) =>
      make('switch', node, [
        at(node, 'value'),
        list(
          node,
          named(node)
            .filter((item) => item.field !== 'value')
            .map(lowerCase),
        ),
      ]),
    rescue: (node) => make('catch', node, [at(node, 'variable'), at(node, 'exceptions'), bodyOf(node)]),
    rescue_modifier: rescued,
    return: shape.return,
    break: (node) => make('break', node),
    next: (node) => make('continue', node),
  };
}
