import { Unreadable } from '../../core/tree.js';
import { ADVICE, type Chart } from './chart.js';
import { templateNamed } from './rendered.js';
import type { ChartFile, ChartRenderer } from './renderer.js';
import { withoutKeyGeneration, withoutRequired } from './rewrite.js';

/** The name under which helm gets an environment's values. */
const ENVIRONMENT = 'scanfarm-environment.yaml';
const MAX_FAILED_TEMPLATES = 4;
const TEMPLATE_NAME = /([^\s("]{1,300}\/templates\/[^\s:)"]+)(?::(\d+))?/;
const CAUSES: [complaint: RegExp, cause: string][] = [
  [/^Error: unknown flag/, 'packed subcharts need helm 3.16 or later'],
  [/execution error at/, 'a template rejects the values'],
  [/no template .* associated|template .* not defined/, 'a template includes one that is not defined'],
  [
    /nil pointer|can't evaluate field|wrong type for value|index of/,
    'a template reads a value that is not set',
  ],
  [/YAML parse error/, 'a template renders invalid YAML'],
  [/parse error/, 'a template has a syntax error'],
  [/chart\.metadata|Chart\.yaml/, 'Chart.yaml is not valid'],
];

/** Names the cause and the template in words of our own. `template` is set when it is one of the chart's own. */
function failureOf(
  unit: string,
  chart: Chart,
  complaint: string,
): { problem: Unreadable; template?: string } {
  const start = complaint.slice(0, 4000);
  const cause = CAUSES.find(([pattern]) => pattern.test(start))?.[1] ?? 'helm reports an error';
  const [, name = '', line] = TEMPLATE_NAME.exec(start) ?? [];
  const { chart: owner, path, at } = templateNamed(name, chart, []);
  const where = owner?.templates.has(path) ? ` (${at.path}${line ? `:${line}` : ''})` : '';
  const problem = new Unreadable(
    unit,
    `the chart does not render: ${cause}${where}; ${ADVICE}`,
    'helm_render_failed',
  );
  return owner === chart && where !== '' ? { problem, template: path } : { problem };
}

/** What helm renders, or its complaint. Throws `Unreadable` when it gives neither. */
async function attempt(
  unit: string,
  helm: ChartRenderer,
  files: ChartFile[],
): Promise<{ manifests: string } | { complaint: string }> {
  const rendering = await helm.render(files, files.find(({ path }) => path === ENVIRONMENT)?.path);
  switch (rendering.outcome) {
    case 'rendered':
    case 'failed':
      return rendering;
    case 'too_large':
      throw new Unreadable(
        unit,
        'the chart renders more than a scan can hold; exclude it',
        'helm_render_failed',
      );
    case 'timed_out':
      throw new Unreadable(
        unit,
        'helm took too long to render the chart; scan again, or exclude it',
        'analysis_timeout',
      );
    case 'not_run':
      throw new Unreadable(unit, 'helm could not be run; check that helm version works', 'analysis_failed');
  }
}

/** Renders as much of a chart as helm can: a template that fails is a problem, and is emptied for the next try. */
export async function renderChart(
  unit: string,
  chart: Chart,
  helm: ChartRenderer,
  environment: string | undefined,
): Promise<{ manifests: string; problems: Unreadable[] }> {
  let files = chart.files.map(withoutKeyGeneration);
  if (environment !== undefined)
    files.push({ path: ENVIRONMENT, content: new TextEncoder().encode(environment) });
  let result = await attempt(unit, helm, files);
  if ('complaint' in result) {
    const lenient = files.map(withoutRequired);
    if (lenient.some((file, index) => file !== files[index])) result = await attempt(unit, helm, lenient);
    files = lenient;
  }
  // Emptied, not removed: a workload often includes another template for a checksum.
  const failed = new Map<string, Unreadable>();
  const without = (paths: string[]): ChartFile[] =>
    files.map((file) => (paths.includes(file.path) ? { ...file, content: new Uint8Array() } : file));
  while ('complaint' in result) {
    const { problem, template } = failureOf(unit, chart, result.complaint);
    // Other templates need what a file of definitions holds.
    if (
      template === undefined ||
      /\/_[^/]*$/.test(template) ||
      failed.has(template) ||
      failed.size === MAX_FAILED_TEMPLATES
    )
      return { manifests: '', problems: [[...failed.values()][0] ?? problem] };
    failed.set(template, problem);
    result = await attempt(unit, helm, without([...failed.keys()]));
  }
  // Helm also blames a template for one that it includes.
  let { manifests } = result;
  for (const template of [...failed.keys()].slice(0, -1)) {
    const retry = await attempt(unit, helm, without([...failed.keys()].filter((each) => each !== template)));
    if ('complaint' in retry) continue;
    failed.delete(template);
    ({ manifests } = retry);
  }
  return { manifests, problems: [...failed.values()] };
}
