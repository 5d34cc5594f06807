import type { Place } from '../../core/observation.js';
import { inFolder } from '../../core/paths.js';
import { Unreadable } from '../../core/tree.js';
import { field, record, UNKNOWN } from '../containers/fields.js';
import { splitYaml } from '../documents.js';
import { parseManifest, withUnknowns } from '../kubernetes/objects.js';
import type { Value } from '../value.js';
import { ADVICE, type Chart } from './chart.js';
import { withOrigins } from './origins.js';
import { type Outline, outlineOf } from './outline.js';
import { UNKNOWN_MARK } from './rewrite.js';

/** What a template's name in helm's output stands for. */
interface Template {
  /** Undefined inside a packed subchart. */
  chart: Chart | undefined;
  path: string;
  layers: Value[];
  /** The template's first line, or the dependency that brings it in. */
  at: Place;
}

/** `name` is as helm gives it: `app/charts/db/templates/server.yaml`. */
export function templateNamed(name: string, root: Chart, overrides: Value[]): Template {
  let steps = name.split('/').slice(1);
  let chart = root;
  let layers = [...overrides, ...(root.values ? [root.values] : [])];
  while (steps[0] === 'charts') {
    const alias = steps[1] ?? '';
    const { chart: subchart, at } = chart.subcharts.get(alias) ?? {};
    const manifest = { path: inFolder(chart.folder, 'Chart.yaml'), line: 1 };
    if (!subchart) return { chart: undefined, path: '', layers: [], at: at ?? manifest };
    const passed = layers.map((layer) =>
      record(layer.at, { global: field(layer, 'global') }, field(layer, alias)),
    );
    layers = [...passed, ...(subchart.values ? [subchart.values] : [])];
    chart = subchart;
    steps = steps.slice(2);
  }
  const path = steps.join('/');
  const file = chart.templates.has(path) ? path : 'Chart.yaml';
  return { chart, path, layers, at: { path: inFolder(chart.folder, file), line: 1 } };
}

/** The outline of each template, by its path in the repository. */
export function outlinesOf(chart: Chart, outlines = new Map<string, Outline>()): Map<string, Outline> {
  for (const { chart: subchart } of chart.subcharts.values()) if (subchart) outlinesOf(subchart, outlines);
  for (const [name, text] of chart.templates) {
    const path = inFolder(chart.folder, name);
    if (!outlines.has(path)) outlines.set(path, outlineOf(path, text));
  }
  return outlines;
}

/** The objects in helm's output, with the lines of the chart that they came from. */
export function renderedObjects(
  manifests: string,
  chart: Chart,
  outlines: Map<string, Outline>,
  overrides: Value[],
): { objects: Value[]; problems: Unreadable[] } {
  const defines = new Map([...outlines.values()].flatMap((outline) => [...outline.defines]));
  const [objects, problems]: [Value[], Unreadable[]] = [[], []];
  let name = '';
  for (const { text } of splitYaml(manifests.replaceAll('\r\n', '\n').replaceAll(UNKNOWN_MARK, UNKNOWN))) {
    name = /^# Source: (.*)$/m.exec(text)?.[1] ?? name;
    const { layers, at } = templateNamed(name, chart, overrides);
    const parsed = parseManifest('rendered.yaml', text);
    if (parsed.problems.length > 0)
      problems.push(
        new Unreadable(at.path, `what it renders is not valid YAML; ${ADVICE}`, 'helm_render_failed'),
      );
    const origins = { documents: outlines.get(at.path)?.documents ?? [], defines, layers };
    for (const object of parsed.objects)
      objects.push(withOrigins(text.includes(UNKNOWN) ? withUnknowns(object) : object, origins, at));
  }
  return { objects, problems };
}
