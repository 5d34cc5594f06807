import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { load } from 'js-yaml';

const TABLE = load(readFileSync(new URL('trivy-parity.yml', import.meta.url), 'utf8'));
const SEVERE = new Set(['HIGH', 'CRITICAL']);

/** Trivy has spelled one check as `KSV017`, `AVD-KSV-0017` and `KSV-0017`. */
function checkId({ AVDID, ID }) {
  const [, family, number] = /^(?:AVD-)?([A-Za-z]+)-?(\d+)$/.exec(AVDID ?? ID) ?? [];
  return family ? `${family.toUpperCase()}-${number.padStart(4, '0')}` : ID;
}

/** Every file that one of our findings speaks for. */
function filesOf({ location, evidence }) {
  return [location.path, evidence.defined_in, ...(evidence.copies ?? [])];
}

/** True when Trivy's message or cause names the finding's resource, and its container if it names one. */
function namesResource({ evidence }, { Message, CauseMetadata }, isChart) {
  const words = new Set(Message.split(/[\s'"]+/));
  const container = /^container '?([^' ]+)/i.exec(Message)?.[1];
  return [evidence.block, ...(evidence.resources ?? [])].some((address = '') => {
    if (CauseMetadata?.Resource && address.startsWith(CauseMetadata.Resource)) return true;
    const parts = address.replace(/ .*/, '').split('/');
    const isContainer = evidence.resource_type === 'kubernetes.container';
    const isNamed = isChart || words.has(parts.at(isContainer ? -2 : -1));
    if (!container || !isContainer) return isNamed;
    const isSameContainer = isChart
      ? container.endsWith(parts.at(-1).replace(/^release-/, ''))
      : parts.at(-1) === container;
    return isSameContainer && (isNamed || !Message.includes(' of '));
  });
}

function isSameProblem(finding, { Target, Type }, misconfiguration) {
  const { path, line } = finding.location;
  const { StartLine, EndLine = StartLine } = misconfiguration.CauseMetadata ?? {};
  const isInFile = filesOf(finding).includes(Target);
  // For a chart, Trivy's lines are those of the rendered text, and its release has another name.
  if (Type === 'helm') {
    const isInHelpers = finding.evidence.defined_in?.startsWith(
      Target.replace(/templates\/.*/, 'templates/_'),
    );
    return (isInFile || isInHelpers) && namesResource(finding, misconfiguration, true);
  }
  // Trivy names the resource of a cloud template by its lines or by a module, and our line may be that of a variable.
  if (Type === 'cloudformation' || Type === 'azure-arm') return isInFile;
  if (Type === 'terraform')
    return isInFile || dirname(path) === dirname(Target) || namesResource(finding, misconfiguration, false);
  if (!isInFile) return false;
  if (!StartLine || (path === Target && line >= StartLine && line <= EndLine)) return true;
  const isAnonymous = misconfiguration.Message.startsWith('Role permits');
  return namesResource(finding, misconfiguration, false) || (path !== Target && isAnonymous);
}

/** An explanation holds where each of its patterns matches, or everywhere if it has none. */
function explains({ path, message, file, code }, folder, { Target, Type }, { Message, CauseMetadata }) {
  const text = existsSync(join(folder, Target)) ? readFileSync(join(folder, Target), 'utf8') : undefined;
  const { StartLine = 1, EndLine, Code } = CauseMetadata ?? {};
  const lines =
    Type === 'helm'
      ? Code?.Lines?.map(({ Content }) => Content)
      : text?.split('\n').slice(StartLine - 1, EndLine);
  const tests = [
    [path, Target],
    [message, Message],
    [file, text],
    [code, lines?.join('\n')],
  ];
  return tests.every(
    ([pattern, subject]) =>
      pattern === undefined || (subject !== undefined && new RegExp(pattern).test(subject)),
  );
}

/**
 * Compares Trivy's JSON report of a checkout with ours. Of its misconfigurations of HIGH or above, gives how many
 * we found at any severity, how many trivy-parity.yml explains, and where the rest are, by check.
 */
export function trivyParity(trivy, ours, folder = trivy.ArtifactName ?? '.') {
  const findings = ours.findings.filter(({ engine }) => engine === 'iac');
  const outcome = { total: 0, found: 0, explained: 0, missed: {} };
  for (const result of trivy.Results ?? []) {
    for (const misconfiguration of result.Misconfigurations ?? []) {
      if (!SEVERE.has(misconfiguration.Severity) || misconfiguration.Status === 'PASS') continue;
      const id = checkId(misconfiguration);
      const { rules = [], explained = [] } = TABLE[id] ?? {};
      const isOurs = (finding) =>
        rules.flat().includes(finding.rule_id) && isSameProblem(finding, result, misconfiguration);
      outcome.total += 1;
      if (findings.some(isOurs)) outcome.found += 1;
      else if (explained.some((each) => explains(each, folder, result, misconfiguration)))
        outcome.explained += 1;
      else
        (outcome.missed[id] ??= []).push(
          `${result.Target}:${misconfiguration.CauseMetadata?.StartLine ?? 1}`,
        );
    }
  }
  return outcome;
}
