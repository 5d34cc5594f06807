import type { SecretMask } from '../../core/observation.js';
import { subtreeOf } from '../match/file-index.js';
import { matchFormula } from '../match/formula.js';
import { OutOfSteps } from '../match/match.js';
import type { Span } from '../match/ranges.js';
import type { Formula, Rule } from '../rule.js';
import { type Node, part, type SourceFile } from '../syntax/node.js';

const CREDENTIAL_CWES = ['CWE-798', 'CWE-259', 'CWE-321'];
const LONG_RUN = /[\w+/=-]{20,}/g;
const HIDDEN = '*';
const CHARACTER_KINDS = [/[a-z]/, /[A-Z]/, /\d/, /[!#$%&*?@^~]/];
const TAKES_PASSWORD = /(?:basic_?auth\w*|credentials?|passw(?:or)?d(?:Authentication)?|^login)$/i;
const RECIPIENTS = new Set(['call', 'new', 'keyword']);
const MAX_WRAPPING = 4;

/** A file with the text that may be shown of it. Offsets are the same in both. */
export interface MaskedFile {
  file: SourceFile;
  text: string;
}

/** Random characters, as against a long identifier or path, which is mostly words. */
function isTokenLike(run: string): boolean {
  const inWords = (run.match(/[A-Z]?[a-z]{3,}|(?<![A-Za-z\d])[A-Z]{3,}(?![A-Za-z\d])/g) ?? []).join(
    '',
  ).length;
  if (/^[\da-f]+$/i.test(run)) return true;
  const isMixed = /\d/.test(run) || (/[a-z]/.test(run) && /[A-Z]/.test(run));
  return isMixed && inWords < run.length / 2;
}

export function isAboutCredentials(rule: Rule): boolean {
  return rule.cwe.some((cwe) => CREDENTIAL_CWES.includes(cwe));
}

function formulasOfCredentials(rule: Rule): Formula[] {
  if (!isAboutCredentials(rule)) return [];
  return rule.mode === 'search' ? [rule.formula] : rule.taint.sinks.map(({ formula }) => formula);
}

function isKey(node: Node): boolean {
  return node.parent?.kind === 'pair' && part(node.parent, 0) === node;
}

/** The literals of some code, and those of the variables that it names. */
function literalsBehind(code: Node, file: SourceFile, seen: Set<Node>): Node[] {
  if (seen.has(code)) return [];
  seen.add(code);
  return subtreeOf(code).flatMap((node) => {
    const definition = node.kind === 'name' ? file.names.definitionOf(node) : undefined;
    if (definition && definition.kind !== 'function') return literalsBehind(definition, file, seen);
    const isByte = node.kind === 'number' && node.parent?.kind === 'array';
    return (node.kind === 'string' && !isKey(node)) || isByte ? [node] : [];
  });
}

/** A rule that runs out of steps cannot say which literals are credentials, so all of them are hidden. */
function credentialsIn(file: SourceFile, formulas: Formula[]): Span[] {
  const seen = new Set<Node>();
  try {
    return formulas
      .flatMap((formula) => matchFormula(formula, file))
      .flatMap((match): Span[] => {
        const isWholeNode = match.start === match.node.start && match.end === match.node.end;
        return isWholeNode || match.node.kind === 'string' ? literalsBehind(match.node, file, seen) : [match];
      });
  } catch (error) {
    if (error instanceof OutOfSteps) return literalsBehind(file.root, file, new Set());
    throw error;
  }
}

/** The call or keyword that a literal is handed to, looking through wrappers such as `Some("…")`. */
function recipientsOf(literal: Node): string[] {
  const names: string[] = [];
  let node = literal.parent;
  for (let depth = 0; node && node.kind !== 'block' && depth < MAX_WRAPPING; depth += 1) {
    const head = part(node, 0);
    if (RECIPIENTS.has(node.kind)) names.push(head.kind === 'member' ? part(head, 1).text : head.text);
    node = node.parent;
  }
  return names;
}

/** Passwords are too short and too various for the secret rules to know them all, and hiding too much costs little. */
function isPasswordLike(node: Node): boolean {
  if (node.kind !== 'string' || isKey(node) || !/^\S{4,64}$/.test(node.text)) return false;
  const isScrambled = CHARACTER_KINDS.every((kind) => kind.test(node.text)) && !/[/=<(]/.test(node.text);
  return isScrambled || recipientsOf(node).some((name) => TAKES_PASSWORD.test(name));
}

function hideSpans(text: string, spans: Span[]): string {
  let [hidden, at] = ['', 0];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (end <= at) continue;
    const from = Math.max(at, start);
    const covered = text
      .slice(from, end)
      .replace(/(^["'`]|["'`]$)|[^\n]/g, (_each, quote?: string) => quote ?? HIDDEN);
    hidden += text.slice(at, from) + covered;
    at = end;
  }
  return hidden + text.slice(at);
}

/** For the steps by which a hard-coded credential reaches its use. */
export function withoutLiterals(masked: MaskedFile, nodes: Node[]): MaskedFile {
  const seen = new Set<Node>();
  const literals = nodes.flatMap((node) => literalsBehind(node, masked.file, seen));
  return literals.length === 0 ? masked : { ...masked, text: hideSpans(masked.text, literals) };
}

/** Masks each file once, and only when asked: most files have no finding. */
export function fileMasker(mask: SecretMask, rules: Rule[]): (file: SourceFile) => Promise<MaskedFile> {
  const done = new WeakMap<SourceFile, MaskedFile>();
  return async (file) => {
    const known = done.get(file);
    if (known) return known;
    const formulas = rules
      .filter(({ languages }) => languages.includes(file.language))
      .flatMap(formulasOfCredentials);
    const withoutSecrets = await mask(file.path, file.text);
    const withoutTokens = withoutSecrets.replace(LONG_RUN, (run) =>
      isTokenLike(run) ? HIDDEN.repeat(run.length) : run,
    );
    const literals = [...credentialsIn(file, formulas), ...subtreeOf(file.root).filter(isPasswordLike)];
    const masked = { file, text: hideSpans(withoutTokens, literals) };
    done.set(file, masked);
    return masked;
  };
}

/** Masked text, on one line unless `keepsLines`. What was hidden does not show its length. */
export function shown(text: string, limit: number, keepsLines = false): string {
  const short = text.slice(0, 8 * limit).replace(/\*{3,}/g, '***');
  const plain = (keepsLines ? short : short.replace(/\s+/g, ' ')).trim();
  if (plain.length <= limit && text.length <= 8 * limit) return plain;
  return `${plain.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}
