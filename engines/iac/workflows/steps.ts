import type { Place } from '../../core/observation.js';
import { lineFinder } from '../../core/text.js';
import { commandFacts } from '../containers/commands.js';
import { entriesOf, field, record, scalar, textOf, UNKNOWN } from '../containers/fields.js';
import { imageFacts } from '../containers/image.js';
import { type Command, parseShell } from '../containers/shell.js';
import type { Mapping, Value } from '../value.js';
import { originsIn, originsOf, type Surroundings, variablesReadBy } from './contexts.js';
import { expressionsIn } from './expressions.js';

/** Inputs of well-known actions that are run as code. */
const SCRIPT_INPUTS = new Map([
  ['actions/github-script', 'script'],
  ['azure/cli', 'inlineScript'],
  ['azure/powershell', 'inlineScript'],
  ['appleboy/ssh-action', 'script'],
  ['nick-fields/retry', 'command'],
  ['addnab/docker-run-action', 'run'],
  ['mikefarah/yq', 'cmd'],
]);
const PULL_REQUEST_CODE =
  /^github\.(?:head_ref|event\.(?:pull_request\.(?:head\.(?:sha|ref)|merge_commit_sha)|workflow_run\.(?:head_(?:sha|branch|commit\.id)|pull_requests\..*\.head\.(?:sha|ref))))$|^(?:steps|needs)\..*\.outputs\.(?:pr[-_]?)?head[-_]?(?:sha|ref)$|^outputs of .*\.head_(?:sha|ref)$/;
const PULL_REQUEST_REF = /\bpull\/.{1,200}\/(?:head|merge)\b/;
const MAX_CONTEXT = 120;
const MAX_FOLDED_LINES = 50;
const MAX_FOLDED_LENGTH = 4000;

/** `owner/name` of the action or workflow that a `uses` names, in lower case. */
export function actionOf(owner: Value): string | undefined {
  return /^[\w-][\w.-]*\/[\w.-]+/.exec(textOf(owner, 'uses') ?? '')?.[0].toLowerCase();
}

/** True when a step or a called workflow is handed a stored secret. The job's own token lapses with it. */
function getsSecret(owner: Value): boolean {
  const given = ['with', 'env', 'secrets'].flatMap((key) => entriesOf(owner, key));
  const isStored = ([, value]: [string, Value]): boolean =>
    /\bsecrets\.(?!GITHUB_TOKEN\b)/i.test(textOf(value) ?? '');
  return textOf(owner, 'secrets') === 'inherit' || given.some(isStored);
}

export function usesFacts(owner: Value): Value | undefined {
  const uses = field(owner, 'uses');
  const text = textOf(uses);
  if (!uses || text === undefined) return undefined;
  if (text.startsWith('docker://'))
    return record(uses.at, { image: imageFacts(scalar(text.slice('docker://'.length), uses.at)) });
  const [, ref] = text.split('@');
  const facts = { action: actionOf(owner), ref, isLocal: ref === undefined, getsSecret: getsSecret(owner) };
  return record(uses.at, facts);
}

/** Gives the line of an offset in a script. Only a literal block keeps its lines, so elsewhere the text is looked for. */
function placerOf(script: Value, lines: string[]): (offset: number) => Place {
  const { path, line } = script.at;
  const text = textOf(script) ?? '';
  const lineAt = lineFinder(text);
  if (/:\s*(?:&\S+\s+)?\|/.test(lines[line - 1]?.slice(0, 200) ?? ''))
    return (offset) => ({ path, line: line + lineAt(offset) });
  if (text.length > MAX_FOLDED_LENGTH) return () => script.at;
  const following = lines.slice(line - 1, line + Math.min(MAX_FOLDED_LINES, text.length / 10));
  return (offset) => {
    const piece = text.slice(offset, offset + 24).split('\n')[0] ?? '';
    return {
      path,
      line:
        line +
        Math.max(
          0,
          following.findIndex((each) => each.slice(0, 2000).includes(piece)),
        ),
    };
  };
}

/** The commands of a script, in which each expression is a word of the same length. */
function commandsIn(text: string): Command[] {
  let [plain, end] = ['', 0];
  for (const expression of expressionsIn(text)) {
    plain += text.slice(end, expression.start) + UNKNOWN.repeat(expression.end - expression.start);
    end = expression.end;
  }
  return parseShell(plain + text.slice(end));
}

function contextFacts(context: string, at: Place, head: Place): Value {
  return { ...record(at, { name: context.slice(0, MAX_CONTEXT) }), at: head };
}

/** Each context is listed once for a script, where it is first printed. */
function printedIn(script: Value, surroundings: Surroundings, lines: string[]): Value[] {
  const placeOf = placerOf(script, lines);
  const first = new Map<string, number>();
  for (const { code, start } of expressionsIn(textOf(script) ?? ''))
    for (const context of originsOf(code, surroundings)) if (!first.has(context)) first.set(context, start);
  return [...first].map(([context, start]) => contextFacts(context, placeOf(start), script.at));
}

/** What a script writes to `GITHUB_ENV` or `GITHUB_PATH` from variables, or from files as `file`. */
function exportedBy(
  script: Value,
  commands: Command[],
  { meanings }: Surroundings,
  lines: string[],
): Value[] {
  const placeOf = placerOf(script, lines);
  const writes = new Set(
    commands.filter(({ args }) => args.some((word) => /GITHUB_(?:ENV|PATH)\b/.test(word))),
  );
  return commands.flatMap((command) => {
    const isFileReader = command.program === 'cat' || command.program.startsWith('<');
    const isWritten = writes.has(command) || (command.feeds !== undefined && writes.has(command.feeds));
    const readsFile = isFileReader && isWritten && !command.args.some((word) => word.startsWith('<<'));
    const variables = writes.has(command) ? variablesReadBy(command.args.join(' ')) : [];
    const contexts = [
      ...variables.flatMap((name) => meanings.get(name) ?? []),
      ...(readsFile ? ['file'] : []),
    ];
    return contexts.map((context) => contextFacts(context, placeOf(command.offset), script.at));
  });
}

/** Where a step fetches the code of a pull request, if it does. */
export function pullRequestCheckout(
  step: Value,
  surroundings: Surroundings,
  lines: string[],
): Place | undefined {
  const ref = field(step, 'with', 'ref');
  if (ref && actionOf(step) === 'actions/checkout') {
    const isTheirs = originsIn(textOf(ref), surroundings).some((context) => PULL_REQUEST_CODE.test(context));
    // Without the fork's repository, a branch name is looked up among our own.
    const isOwnBranch =
      !field(step, 'with', 'repository') &&
      /head[._](?:ref|branch)\b/.test(textOf(ref) ?? '') &&
      !/sha/.test(textOf(ref) ?? '');
    return (isTheirs && !isOwnBranch) || PULL_REQUEST_REF.test(textOf(ref) ?? '') ? ref.at : undefined;
  }
  const script = field(step, 'run');
  const text = textOf(script) ?? '';
  const fetchesTheirs = PULL_REQUEST_REF.test(text);
  for (const { 0: line, index } of text.matchAll(
    /\b(?:gh pr checkout|git (?:checkout|switch|merge|pull|reset))\b.*/g,
  )) {
    const variables = variablesReadBy(line).flatMap((name) => surroundings.meanings.get(name) ?? []);
    const isTheirs = [...originsIn(line, surroundings), ...variables].some((context) =>
      PULL_REQUEST_CODE.test(context),
    );
    if (script && (line.startsWith('gh') || isTheirs || fetchesTheirs)) return placerOf(script, lines)(index);
  }
  return undefined;
}

/** `if` as `{text, isText}`. With anything around its `${{ }}` it is a text, which is always true. */
export function conditionFacts(owner: Value): Value | undefined {
  const condition = field(owner, 'if');
  const text = textOf(condition);
  if (!condition || text === undefined) return undefined;
  const [first] = expressionsIn(text);
  const isText = first !== undefined && text.slice(first.start, first.end) !== text;
  return record(condition.at, { text: text.slice(0, 4000), isText });
}

export function variablesOf(owner: Value): Value[] {
  return entriesOf(owner, 'env').map(([name, value]) => record(value.at, { name, value }));
}

/** What checks read of a step, besides what its job adds. `lines` are those of the file. */
export function stepFacts(step: Value, surroundings: Surroundings, lines: string[]): Mapping {
  const run = field(step, 'run');
  const script = run ?? field(step, 'with', SCRIPT_INPUTS.get(actionOf(step) ?? '') ?? '');
  const commands = commandsIn(textOf(run) ?? '');
  const placeOf = run && placerOf(run, lines);
  const facts = {
    uses: usesFacts(step),
    if: conditionFacts(step),
    env: variablesOf(step),
    printed: script && printedIn(script, surroundings, lines),
    exported: run && exportedBy(run, commands, surroundings, lines),
    commands:
      run && placeOf && commands.map((command) => commandFacts(command, placeOf(command.offset), run.at)),
  };
  return record(step.at, facts, step);
}
