import { CORE_SCHEMA, load, mergeTag, YAMLException } from 'js-yaml';
import { isFields, Refusal } from './fields.js';

const MAX_DOCUMENT_LENGTH = 20_000_000;
const MAX_RULES = 5000;
const MAX_DEPTH = 64;
/** YAML aliases count as often as they are used. */
const MAX_VALUES = 2_000_000;
const MAX_EXPANDED_LENGTH = 2 * MAX_DOCUMENT_LENGTH;

function parse(text: string): unknown {
  if (text.length > MAX_DOCUMENT_LENGTH) throw new Refusal('the rules are over 20 MB');
  try {
    return load(text.replace(/^\ufeff+/, ''), {
      schema: CORE_SCHEMA.withTags(mergeTag),
      maxDepth: 2 * MAX_DEPTH,
    });
  } catch (error) {
    if (error instanceof URIError) throw new Refusal('the YAML has an invalid tag');
    if (!(error instanceof YAMLException)) throw error;
    const place = error.mark ? ` at line ${error.mark.line + 1}` : '';
    throw new Refusal(`the YAML is invalid${place}: ${error.reason.slice(0, 120)}`);
  }
}

function refuseExcess(document: unknown): void {
  let [values, length] = [0, 0];
  function visit(value: unknown, depth: number): void {
    values += 1;
    if (typeof value === 'string') length += value.length;
    if (depth > MAX_DEPTH) throw new Refusal(`the rules are nested more than ${MAX_DEPTH} levels deep`);
    if (values > MAX_VALUES || length > MAX_EXPANDED_LENGTH)
      throw new Refusal('the rules are too large once their YAML aliases are expanded');
    if (typeof value === 'object' && value !== null)
      for (const each of Object.values(value)) visit(each, depth + 1);
  }
  visit(document, 0);
}

/** The rules, as written, of Semgrep YAML or JSON: `{rules: […]}`, a bare list, or one rule. */
export function rulesOfDocument(source: string | object): unknown[] {
  const document = typeof source === 'string' ? parse(source) : source;
  refuseExcess(document);
  if (isFields(document) && 'id' in document && !('rules' in document)) return [document];
  const rules = isFields(document) ? document.rules : document;
  if (!Array.isArray(rules) || rules.length === 0)
    throw new Refusal('there are no rules; put a list of them under the key `rules`');
  if (rules.length > MAX_RULES) throw new Refusal(`there are more than ${MAX_RULES} rules`);
  return rules;
}
