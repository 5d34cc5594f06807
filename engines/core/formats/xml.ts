import { SaxesParser } from 'saxes';
import { Unreadable } from '../tree.js';
import { broken, MAX_NESTING, refuseConflicts, type Source } from './shape.js';

export interface XmlElement {
  /** Without its namespace prefix. */
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  /** Its own text, trimmed. */
  text: string;
  line: number;
}

/** Parses XML to its root element. Entities that a document declares are never expanded or fetched. */
export function parseXml(source: Source): XmlElement {
  if (source.text.trim() === '') throw broken(source, 'the file is empty');
  const parser = new SaxesParser();
  // Maven accepts HTML's named entities, mostly in people's names; an unknown one stays as written.
  parser.ENTITIES = new Proxy(parser.ENTITIES, { get: (known, name: string) => known[name] ?? `&${name};` });
  const document: XmlElement = { name: '', attributes: {}, children: [], text: '', line: 1 };
  const open = [document];
  const skipped = source.text.length - source.text.trimStart().length;
  const linesSkipped = source.text.slice(0, skipped).split('\n').length - 1;
  let line = 1;

  function addText(text: string): void {
    const element = open.at(-1);
    if (element) element.text += text;
  }
  parser.on('opentagstart', () => {
    // The parser has read one character past the name, which may be a line end.
    line = parser.line + linesSkipped - (parser.column === 0 ? 1 : 0);
  });
  parser.on('opentag', ({ name, attributes }) => {
    if (open.length > MAX_NESTING) throw broken(source, `the XML is nested more than ${MAX_NESTING} deep`);
    const element = { name: name.slice(name.indexOf(':') + 1), attributes, children: [], text: '', line };
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => {
    const element = open.pop();
    if (element) element.text = element.text.trim();
  });

  try {
    parser.write(source.text.slice(skipped)).close();
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    refuseConflicts(source);
    throw broken(source, `the XML is invalid at line ${parser.line + linesSkipped}`);
  }
  const [root] = document.children;
  if (!root) throw broken(source, 'the XML has no element');
  return root;
}

/** The elements at the end of a path of names, ignoring case. */
export function elementsAt(parent: XmlElement | undefined, ...names: string[]): XmlElement[] {
  let found = parent ? [parent] : [];
  for (const name of names) {
    const wanted = name.toLowerCase();
    found = found.flatMap(({ children }) => children.filter((child) => child.name.toLowerCase() === wanted));
  }
  return found;
}

export function textAt(parent: XmlElement | undefined, ...names: string[]): string | undefined {
  return elementsAt(parent, ...names).at(-1)?.text || undefined;
}
