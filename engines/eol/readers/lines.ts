interface Assignment {
  key: string;
  value: string;
  line: number;
}

interface Line {
  text: string;
  line: number;
}

/** The lines that hold more than a comment, trimmed and without it. */
export function codeLines(text: string, comment: string): Line[] {
  return text.split('\n').flatMap((whole, index) => {
    const code = whole.split(comment, 1).join('').trim();
    return code === '' ? [] : [{ text: code, line: index + 1 }];
  });
}

/** The `key = value` lines of a properties file or of TOML, with the quotes taken off. */
export function assignments(text: string): Assignment[] {
  return codeLines(text, '#').flatMap(({ text: code, line }) => {
    const unquoted = code.replace(/["']/g, '');
    const at = unquoted.indexOf('=');
    return at === -1
      ? []
      : [{ key: unquoted.slice(0, at).trim(), value: unquoted.slice(at + 1).trim(), line }];
  });
}

/** Finds the line of a TOML key. Its value tells it from a namesake in another table. */
export function keyLines(text: string): (key: string, value: string) => number {
  const byKey = new Map<string, Assignment[]>();
  for (const assignment of assignments(text)) {
    const key = assignment.key.slice(assignment.key.lastIndexOf('.') + 1);
    const namesakes = byKey.get(key) ?? [];
    namesakes.push(assignment);
    byKey.set(key, namesakes);
  }
  return (key, value) => {
    const namesakes = byKey.get(key) ?? [];
    return (namesakes.find((each) => each.value.includes(value)) ?? namesakes[0])?.line ?? 1;
  };
}
