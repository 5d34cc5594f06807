/** A node on one line: `(kind:text children…)`, `[…]` for a list and `∅` for an absent part. */
export function outline(node) {
  const children = node.children.map(outline);
  if (node.kind === 'empty') return '∅';
  if (node.kind === 'name' || node.kind === 'metavariable') return node.text;
  if (node.kind === 'string') return JSON.stringify(node.text);
  if (node.kind === 'ellipsis') return node.text || '...';
  if (node.kind === 'list') return `[${children.join(' ')}]`;
  return `(${[node.text ? `${node.kind}:${node.text}` : node.kind, ...children].join(' ')})`;
}

export function descendants(node) {
  return node.kind === 'empty' ? [] : [node, ...node.children.flatMap(descendants)];
}
