/** Every text in some answers, by the name of its field. The keys of a map count as names. */
export function harvest(value, found = new Map(), field = '') {
  const note = (name, text) => found.set(name, new Set([...(found.get(name) ?? []), text]));
  if (typeof value === 'string' && value) note(field, value);
  if (typeof value !== 'object' || value === null) return found;
  for (const [key, each] of Object.entries(value)) {
    if (each?.sys_mtd) note('name', key);
    harvest(each, found, Array.isArray(value) ? field : key);
  }
  return found;
}

/** The least that a JSON schema accepts, with `known(name)` in each field for which it gives a text. */
export function exampleOf(schema, known, name = '') {
  const [first] = schema.anyOf ?? schema.oneOf ?? [];
  if (first) return exampleOf(first, known, name);
  if (schema.enum) return schema.enum[0];
  const type = [schema.type].flat()[0];
  if (type === 'array') return [exampleOf(schema.items, known, name.replace(/s$/, ''))];
  if (type === 'object') {
    const wanted = Object.entries(schema.properties ?? {}).filter(
      ([key]) => schema.required?.includes(key) || known(key),
    );
    return Object.fromEntries(wanted.map(([key, each]) => [key, exampleOf(each, known, key)]));
  }
  if (type === 'string') return known(name) ?? 'text';
  return type === 'boolean' ? true : Math.max(1, schema.minimum ?? 1);
}

/** Every operation of an API's description, with a way to make a request of it. */
export function operationsOf({ paths }) {
  return Object.entries(paths).flatMap(([route, methods]) =>
    Object.entries(methods).map(([method, { 'x-permission': permission, parameters = [], requestBody }]) => ({
      name: `${method.toUpperCase()} ${route}`,
      route,
      method: method.toUpperCase(),
      permission,
      parameters,
      fill(known) {
        const valueOf = (parameter) => String(exampleOf(parameter.schema, known, parameter.name));
        const inPath = (_whole, name) =>
          encodeURIComponent(valueOf(parameters.find((each) => each.name === name)));
        const asked = parameters.filter((each) => each.in === 'query' && (each.required || known(each.name)));
        const search = new URLSearchParams(asked.map((each) => [each.name, valueOf(each)]));
        const schema = requestBody?.content['application/json']?.schema;
        return [
          `${route.replace(/\{(\w+)\}/g, inPath)}?${search.toString()}`,
          schema && exampleOf(schema, known),
          method.toUpperCase(),
        ];
      },
    })),
  );
}
