import type { Place } from '../../core/observation.js';
import { UNKNOWN } from '../containers/fields.js';

/** A key or a list item of a template, as its indentation shows it. Every branch of a condition is kept. */
export interface TemplateNode {
  /** Undefined for a list item or a document. */
  key: string | undefined;
  /** What follows the key on its line, with U+FFFD for each action. */
  text: string;
  /** Paths into the values that its actions print. `*` is any member. */
  references: string[][];
  /** The named templates that its actions print. */
  includes: string[];
  /** Its actions give another result on each release. */
  isVolatile: boolean;
  children: TemplateNode[];
  at: Place;
}

export interface Outline {
  documents: TemplateNode[];
  defines: Map<string, TemplateNode>;
}

/** An open `if`, `with`, `range` or `define`. `dot` is the path into the values that `.` stands for. */
interface Scope {
  dot: string[] | undefined;
  /** Where to go on after a `define`. */
  resume?: OpenNode[];
}
type OpenNode = { node: TemplateNode; indent: number };

const OPERAND = /(?<![\w)."])(\$\w*)?((?:\.\w+)+|\.(?!\w))?/g;
const KEY = /^["']?([\w./-]+)["']?:(?:\s+(.*))?$/;
const CONTROL = /^(if|else if|else with|else|with|range|define|block|end)\b/;
const MAX_ACTION = 2000;

function nodeAt(at: Place, key?: string, text = ''): TemplateNode {
  return { key, text, references: [], includes: [], isVolatile: false, children: [], at };
}

/** The lines of a template with each action replaced, and the actions that start on each. */
function linesOf(template: string): { text: string; actions: string[] }[] {
  const lines = [{ text: '', actions: new Array<string>() }];
  for (const [index, piece] of template.split('{{').entries()) {
    const end = index === 0 ? -1 : piece.indexOf('}}');
    const action = piece.slice(0, Math.max(0, end));
    const current = lines.at(-1);
    if (current && end !== -1) {
      current.text += UNKNOWN;
      current.actions.push(action.slice(0, MAX_ACTION).replace(/^-|-$/g, '').trim());
      for (let breaks = action.split('\n').length; breaks > 1; breaks -= 1)
        lines.push({ text: '', actions: [] });
    }
    for (const [row, text] of piece
      .slice(end === -1 ? 0 : end + 2)
      .split('\n')
      .entries()) {
      const last = lines.at(-1);
      if (row === 0 && last) last.text += text;
      else lines.push({ text, actions: [] });
    }
  }
  return lines;
}

function referencesIn(
  action: string,
  dot: string[] | undefined,
  variables: Map<string, string[]>,
): string[][] {
  const operands = [...action.replace(/"[^"]*"/g, '""').matchAll(OPERAND)];
  return operands.flatMap(([whole, variable, fields = '']) => {
    const steps = fields.split('.').filter(Boolean);
    if (steps.includes('Values')) return [steps.slice(steps.indexOf('Values') + 1)];
    const start = variable ? variables.get(variable) : dot;
    return whole !== '' && start ? [[...start, ...steps]] : [];
  });
}

/** Reads a template's shape without running it, to find the lines behind what helm renders. */
export function outlineOf(path: string, template: string): Outline {
  const outline: Outline = { documents: [], defines: new Map() };
  const scopes: Scope[] = [];
  const variables = new Map<string, string[]>();
  let open: OpenNode[] = [];

  function startDocument(at: Place): void {
    open = [{ node: nodeAt(at), indent: -1 }];
    outline.documents.push(...open.map(({ node }) => node));
  }
  function addNode(node: TemplateNode, indent: number): TemplateNode {
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    open.at(-1)?.node.children.push(node);
    open.push({ node, indent });
    return node;
  }
  function control(word: string, action: string, at: Place): void {
    const dot = scopes.at(-1)?.dot;
    const subject = referencesIn(action.slice(word.length).split(':=').at(-1) ?? '', dot, variables)[0];
    const inner = word === 'range' && subject ? [...subject, '*'] : subject;
    const variable = /(\$\w+)\s*:=/.exec(action)?.[1];
    if (variable && inner) variables.set(variable, inner);
    if (word === 'end') open = scopes.pop()?.resume ?? open;
    else if (word === 'define' || word === 'block') {
      scopes.push({ dot: undefined, resume: open });
      open = [{ node: nodeAt(at), indent: -1 }];
      for (const { node } of open) outline.defines.set(/"([^"]*)"/.exec(action)?.[1] ?? '', node);
    } else if (word === 'if') scopes.push({ dot });
    else if (word === 'with' || word === 'range') scopes.push({ dot: inner });
  }
  function print(action: string, owners: TemplateNode[]): void {
    const references = referencesIn(action, scopes.at(-1)?.dot, variables);
    const included = /\b(?:include|template)\s+"([^"]*)"/.exec(action)?.[1];
    for (const owner of owners) {
      owner.references.push(...references);
      if (included) owner.includes.push(included);
      owner.isVolatile ||= /\b(?:rand\w+|uuidv4|now|Revision|\w*Version|sha\d+sum)\b/.test(action);
    }
  }
  /** The node that a line starts, if it starts one. */
  function readLine(text: string, at: Place): TemplateNode | undefined {
    const indent = text.search(/\S/);
    const dash = /^-(?:\s+|$)/.exec(text.slice(indent))?.[0].length ?? 0;
    const rest = text.slice(indent + dash).trim();
    const [, key, value = ''] = KEY.exec(rest) ?? [];
    // A list may stand at the indentation of its key.
    const item = dash > 0 ? addNode(nodeAt(at, undefined, key ? '' : rest), indent + 0.5) : undefined;
    return key ? addNode(nodeAt(at, key, value), indent + dash) : item;
  }

  startDocument({ path, line: 1 });
  for (const [index, { text, actions }] of linesOf(template).entries()) {
    const at = { path, line: index + 1 };
    if (text.startsWith('---') && !scopes.some(({ resume }) => resume)) startDocument(at);
    const node = text.trim() === '' ? undefined : readLine(text.slice(0, MAX_ACTION), at);
    for (const action of actions.filter((each) => !each.startsWith('/*'))) {
      const word = CONTROL.exec(action)?.[1];
      if (word !== undefined || /^\$\w+\s*:?=/.test(action)) control(word ?? '', action, at);
      else if (node) print(action, [node]);
      else {
        const indent = Number(/\bn?indent (\d+)/.exec(action)?.[1] ?? text.search(/\S/));
        const owners = open.filter(
          (each) => each.indent < indent || (each.indent === indent && each.node.text === ''),
        );
        print(
          action,
          owners.slice(owners.at(-1)?.indent === indent ? -2 : -1).map((each) => each.node),
        );
      }
    }
  }
  return outline;
}
