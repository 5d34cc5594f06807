import type { FlowStep, Observation, Place } from '../../core/observation.js';
import type { Project, Step } from '../flow/index.js';
import type { Bindings, Match } from '../match/match.js';
import type { Rule } from '../rule.js';
import type { SourceFile } from '../syntax/node.js';
import { doubtAboutCryptography } from './doubtful-cryptography.js';
import { doubtAboutFlow } from './doubtful-flows.js';
import { doubtFromProject } from './doubtful-projects.js';
import { doubtAboutUse } from './doubtful-uses.js';
import { isAboutCredentials, type MaskedFile, shown, withoutLiterals } from './masking.js';
import { isSideCode } from './side-code.js';
import { siteOf, statementOf, symbolOf, wayTo } from './site.js';

const LONGEST = { snippet: 400, step: 160, binding: 80, title: 160, message: 2000 };
const SNIPPET_LINES = 5;
/** How much of a long line is shown before the match. */
const LEAD_IN = 120;
const MAX_STEPS_SHOWN = 30;

/** A rule's match, or the sink of its flow. */
export interface Hit {
  rule: Rule;
  file: SourceFile;
  match: Match;
  steps?: Step[];
  /** What the source's metavariables stood for. */
  sourceBindings?: Bindings;
}

type Masker = (file: SourceFile) => Promise<MaskedFile>;

function snippetOf({ start, end }: Match, { text }: MaskedFile): string {
  const from = Math.max(start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1, start - LEAD_IN);
  const lineEnd = text.indexOf('\n', Math.max(start, end - 1));
  const lines = text.slice(from, lineEnd === -1 ? text.length : lineEnd).split('\n', SNIPPET_LINES);
  const indent = /^[ \t]*/.exec(lines[0] ?? '')?.[0] ?? '';
  const unindented = lines.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line));
  return shown(unindented.join('\n'), LONGEST.snippet, true);
}

/** Replaces `$X` and `value($X)` with the masked code that they matched. */
function interpolated(
  text: string,
  scopes: { bindings: Bindings | undefined; masked: MaskedFile }[],
): string {
  return text.replace(/value\((\$[A-Z_0-9]+)\)|\$(?:\.\.\.)?[A-Z_0-9]+/g, (written, inner?: string) => {
    for (const { bindings, masked } of scopes) {
      const node = bindings?.get(inner ?? written);
      if (node) return shown(masked.text.slice(node.start, node.end), LONGEST.binding);
    }
    return written;
  });
}

async function flowOf(steps: Step[], masker: Masker): Promise<FlowStep[]> {
  const half = MAX_STEPS_SHOWN / 2;
  const kept = steps.length > MAX_STEPS_SHOWN ? [...steps.slice(0, half), ...steps.slice(-half)] : steps;
  const flow: FlowStep[] = [];
  for (const { kind, file, node } of kept) {
    const { text } = await masker(file);
    const line = file.lineAt(node.start);
    flow.push({ kind, path: file.path, line, text: shown(text.slice(node.start, node.end), LONGEST.step) });
  }
  return flow;
}

function otherPlaces(location: Place, places: (Place | undefined)[]): Place[] {
  const isNew = (place: Place): boolean => place.path !== location.path || place.line !== location.line;
  return places.flatMap((place) => (place && isNew(place) ? [{ path: place.path, line: place.line }] : []));
}

/** A user's rule means what it says. One of ours is believed less where the code around it speaks against it. */
async function doubtAbout({ rule, file, match, steps }: Hit, project: Project): Promise<string | undefined> {
  if (!rule.isDefault || rule.confidence === 'LOW') return undefined;
  return (
    (steps && doubtAboutFlow(steps, rule.cwe)) ??
    doubtAboutCryptography(file, match.node, rule.cwe) ??
    doubtAboutUse(file, match.node, rule.cwe) ??
    (await doubtFromProject(project, file, match.node, rule.cwe))
  );
}

export async function observe(hit: Hit, fileMasker: Masker, project: Project): Promise<Observation> {
  const { rule, file, match, steps = [] } = hit;
  // However many of a call's arguments are tainted, it is one sink.
  const key = `${rule.id}|${siteOf(match, await fileMasker(file))}#${rule.mode === 'taint' ? '' : wayTo(match)}`;
  const masker: Masker = async (each) => {
    const own = isAboutCredentials(rule) ? steps.filter((step) => step.file === each) : [];
    return withoutLiterals(
      await fileMasker(each),
      own.map(({ node }) => node),
    );
  };
  const masked = await masker(file);
  const source = steps[0];
  const scopes = [
    { bindings: match.bindings, masked },
    { bindings: hit.sourceBindings, masked: source ? await masker(source.file) : masked },
  ];
  const flow = await flowOf(steps, masker);
  const location = { path: file.path, line: file.lineAt(match.start) };
  const statement = statementOf(match.node);
  const opening =
    statement.kind === 'block' ? undefined : { path: file.path, line: file.lineAt(statement.start) };
  const isAside =
    isSideCode(file, match.node) || (source !== undefined && isSideCode(source.file, source.node));
  const doubt = await doubtAbout(hit, project);
  const confidence = doubt === undefined ? rule.confidence : 'LOW';
  return {
    engine: 'sast',
    identity: { anchor: file.path, keys: [key] },
    paths: [...new Set([file.path, ...steps.map((step) => step.file.path)])],
    items: [],
    ruleId: rule.id,
    findingClass: 'scan_finding',
    severity: confidence === 'LOW' || (rule.isDefault && isAside) ? 'INFO' : rule.severity,
    title: shown(interpolated(rule.title, scopes), LONGEST.title),
    location,
    alsoAt: otherPlaces(location, [opening, flow[0]]),
    cwe: rule.cwe,
    evidence: {
      message: shown(interpolated(rule.message, scopes), LONGEST.message),
      snippet: snippetOf(match, masked),
      confidence,
      ...(doubt === undefined ? {} : { doubt }),
      symbol: symbolOf(match.node, masked),
      ...(rule.isDefault ? {} : { custom_rule: true }),
      ...(flow.length > 0 ? { flow } : {}),
    },
    remediation: shown(interpolated(rule.remediation, scopes), LONGEST.message),
  };
}
