import type { Analysis } from '../../core/analyzer.js';
import type { Observation } from '../../core/observation.js';
import { inFolder } from '../../core/paths.js';
import { readText } from '../../core/text.js';
import { type Tree, Unreadable } from '../../core/tree.js';
import { gapIn, observeResources } from '../containers/observe.js';
import { resourcesOf } from '../kubernetes/resources.js';
import { ADVICE, type Chart, environmentsOf, loadChart, readSettings } from './chart.js';
import { outlinesOf, renderedObjects, REQUIRED_MARK, templateNamed } from './rendered.js';
import type { ChartFile, ChartRenderer } from './renderer.js';

const MAX_ENVIRONMENTS = 12;
/** The name under which helm gets an environment's values. */
const ENVIRONMENT = 'scanfarm-environment.yaml';
const REQUIRED =
  /(?<=[{(|=-]\s{0,8})required\s+(?:"(?:[^"\\\n]|\\.){0,1000}"|`[^`]{0,1000}`|\(printf(?:[^()"]|"[^"]*"){0,1000}\))/g;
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

/** Names the cause and the template, in words of our own. */
function failureOf(unit: string, chart: Chart, complaint: string): Unreadable {
  const cause = CAUSES.find(([pattern]) => pattern.test(complaint))?.[1] ?? 'helm reports an error';
  const [, name = '', line] =
    /([^\s("]{1,300}\/templates\/[^\s:)"]+)(?::(\d+))?/.exec(complaint.slice(0, 4000)) ?? [];
  const template = templateNamed(name, chart, []);
  const isKnown = template.chart?.templates.has(template.path) === true;
  const where = isKnown ? ` (${template.at.path}${line ? `:${line}` : ''})` : '';
  return new Unreadable(unit, `the chart does not render: ${cause}${where}; ${ADVICE}`, 'helm_render_failed');
}

/** `default` takes its arguments as `required` does, so a missing value can come out as an unknown one. */
function withoutRequired({ path, content }: ChartFile): ChartFile {
  if (!/(?:^|\/)templates\//.test(path)) return { path, content };
  const text = new TextDecoder().decode(content).replace(REQUIRED, `default "${REQUIRED_MARK}"`);
  return { path, content: new TextEncoder().encode(text) };
}

async function render(
  unit: string,
  chart: Chart,
  helm: ChartRenderer,
  environment: string | undefined,
): Promise<string> {
  const added =
    environment === undefined ? [] : [{ path: ENVIRONMENT, content: new TextEncoder().encode(environment) }];
  const files = [...chart.files, ...added];
  let rendering = await helm.render(files, added[0]?.path);
  if (rendering.outcome === 'failed' && rendering.complaint.includes('execution error at'))
    rendering = await helm.render(files.map(withoutRequired), added[0]?.path);
  switch (rendering.outcome) {
    case 'rendered':
      return rendering.manifests;
    case 'failed':
      throw failureOf(unit, chart, rendering.complaint);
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

/** Renders a chart with its own values and with those of each environment, and checks what comes out. */
export async function readChart(
  unit: string,
  tree: Tree,
  helm: ChartRenderer | undefined,
): Promise<Analysis<Observation>> {
  const chart = await loadChart(unit, tree);
  if (chart.isLibrary) return { facts: [], gaps: [] };
  const problems = chart.missing.map(({ path, line }) => {
    const reason = `the dependency at line ${line} is not in the repository and is never fetched; run helm dependency build before the scan`;
    return new Unreadable(path, reason, 'helm_dependency_missing');
  });
  const facts: Observation[] = [];
  const result = (): Analysis<Observation> => ({
    facts,
    gaps: problems.map((problem) => gapIn(unit, problem)),
  });
  if (chart.templates.size + chart.subcharts.size === 0) return result();
  if (!helm)
    throw new Unreadable(
      unit,
      'helm is not installed; put it on the PATH or set SCANFARM_HELM',
      'helm_missing',
    );

  const environments = environmentsOf(chart, tree).map((name) => inFolder(chart.folder, name));
  if (environments.length > MAX_ENVIRONMENTS) {
    const reason = `only the first ${MAX_ENVIRONMENTS} values files beside values.yaml are rendered; exclude those that are not deployed`;
    problems.push(new Unreadable(unit, reason, 'helm_render_failed'));
  }
  const outlines = outlinesOf(chart);
  const failures = new Map<string | undefined, Unreadable>();
  for (const path of [undefined, ...environments.slice(0, MAX_ENVIRONMENTS)]) {
    try {
      const overrides = path === undefined ? undefined : await readSettings(tree, path);
      const manifests = await render(unit, chart, helm, path && (await readText(tree, path)));
      const rendered = renderedObjects(manifests, chart, outlines, overrides ? [overrides] : []);
      const resources = rendered.objects.flatMap((object) => resourcesOf(object));
      facts.push(...(await observeResources('kubernetes', resources, unit)));
      problems.push(...rendered.problems);
    } catch (error) {
      if (!(error instanceof Unreadable) || error.code.startsWith('analysis_')) throw error;
      failures.set(path, path === undefined ? error : new Unreadable(path, error.reason, error.code));
    }
  }
  // A chart may render only with an environment's values, and one that never renders has one cause.
  const hasRendered = failures.size <= Math.min(environments.length, MAX_ENVIRONMENTS);
  for (const [path, failure] of failures) {
    const isExplained = chart.missing.length > 0 && failure.reason.includes('not defined');
    if (hasRendered === (path !== undefined) && !isExplained) problems.push(failure);
  }
  return result();
}
