import { remembered } from '../related-file.js';
import { parseNotation, richVersion, type Wanted } from './notation.js';
import {
  isGroup,
  isMark,
  isString,
  type Node,
  parseOutline,
  splitAt,
  statementsOf,
} from '../../core/formats/outline.js';
import type { Variables } from './values.js';

/** A statement, and the words that head the blocks around it, outermost first. */
export interface Statement {
  nodes: Node[];
  blocks: string[];
}

export interface Request {
  wanted: Wanted;
  configuration: string;
  blocks: string[];
  line: number;
}

const MAX_BLOCK_WORDS = 64;
/** Blocks that look like declarations, but only steer how other dependencies are resolved. */
const RULE_BLOCKS = new Set([
  'components',
  'modules',
  'attributesSchema',
  'artifactTypes',
  'registerTransform',
]);
const CONSTRAINT_BLOCKS = new Set(['constraints', 'dependencyManagement']);
const NOT_CONFIGURATIONS = new Set(
  `if else for while when switch case try catch return throw assert def val var final String
   println print logger exclude include apply ext`.split(/\s+/),
);
const CONTROL_WORDS = /^(?:if|else|for|while|when|switch|try|catch|each\w*|forEach|let|run|apply|with)$/;

/** The words before a block. `getByName("test") {` and `configure(subprojects) {` give their argument too. */
function headingOf(nodes: Node[]): string[] {
  return nodes.slice(-12).flatMap((node, at, near) => {
    if (node.kind === 'word') return node.text;
    const [argument] = node.children;
    const isNaming = /^(?:getByName|named|configure)$/.test(near[at - 1]?.text ?? '');
    return isNaming && argument ? argument.text : [];
  });
}

function flatten(nodes: Node[], blocks: string[], statements: Statement[]): Statement[] {
  for (const statement of statementsOf(nodes)) {
    statements.push({ nodes: statement, blocks });
    let start = 0;
    for (const [at, node] of statement.entries()) {
      if (!isGroup(node, '{')) continue;
      const heading = headingOf(statement.slice(start, at));
      flatten(node.children, [...blocks, ...heading].slice(-MAX_BLOCK_WORDS), statements);
      start = at + 1;
    }
  }
  return statements;
}

/** Every statement of a Groovy or Kotlin file, in the order written. */
export const parseScript = remembered((path, text): Statement[] => {
  const outline = parseOutline({ path, text, advice: 'correct it until gradle help accepts it' });
  return flatten(outline, [], []);
});

function isInDependencies(blocks: string[]): boolean {
  const start = blocks.lastIndexOf('dependencies');
  if (start === -1 || blocks.some((block) => RULE_BLOCKS.has(block))) return false;
  // A block that follows a declaration configures it. A branch or a loop holds more declarations.
  const inner = blocks.slice(start + 1).filter((block) => !CONSTRAINT_BLOCKS.has(block));
  return inner.length === 0 || CONTROL_WORDS.test(inner.at(-1) ?? '');
}

/** The statement as a call on the dependency handler, if it is one. */
function callIn({ nodes, blocks }: Statement): Node[] {
  const receiver = nodes.findIndex(
    ({ text }, at) => text === 'dependencies' && nodes[at + 2]?.text === 'add',
  );
  if (receiver !== -1) return nodes.slice(receiver + 2);
  if (!isInDependencies(blocks)) return [];
  if (nodes[0]?.text === 'if' && !isGroup(nodes[2], '{')) return nodes.slice(2);
  if (nodes[0]?.text === 'else' && !isGroup(nodes[1], '{')) return nodes.slice(1);
  const arrow = nodes.findIndex((node, at) => isMark(node, '>') && isMark(nodes[at - 1], '-'));
  return nodes.slice(arrow + 1);
}

/** The dependencies that one statement declares. */
export function requestsIn(statement: Statement, variables: Variables): Request[] {
  const [head, ...rest] = callIn(statement);
  const [next] = rest;
  if (!head || !next || (head.kind !== 'word' && !isString(head))) return [];
  if (next.kind === 'mark' || isGroup(next, '{')) return [];
  if (NOT_CONFIGURATIONS.has(head.text) || RULE_BLOCKS.has(head.text)) return [];

  const isCall = isGroup(next, '(') && !rest.some((node) => isMark(node, ','));
  let nodes = isCall ? next.children : rest;
  let configuration = head.text;
  if (configuration === 'add' || configuration === 'addProvider') {
    configuration = splitAt(nodes, ',')[0]?.at(-1)?.text ?? '';
    nodes = nodes.slice(nodes.findIndex((node) => isMark(node, ',')) + 1);
  }
  const pinned = richVersion(
    rest.find((node) => isGroup(node, '{')),
    variables,
  );
  return parseNotation(nodes, variables).map((wanted) => ({
    wanted: wanted.kind === 'module' ? { ...wanted, version: pinned ?? wanted.version } : wanted,
    configuration,
    blocks: statement.blocks,
    line: head.line,
  }));
}

export function isTestName(name: string): boolean {
  return /^test|Test(?![a-z])/.test(name);
}

export function isForTests({ configuration, blocks }: Request): boolean {
  return isTestName(configuration) || blocks.some(isTestName);
}

/** It gives a version to a dependency that is declared elsewhere. */
export function isConstraint({ blocks }: Request): boolean {
  return blocks.some((block) => CONSTRAINT_BLOCKS.has(block));
}

export function isBuildClasspath({ blocks }: Request): boolean {
  return blocks.includes('buildscript');
}
