/** What a check must be about to be of use against a weakness. Cleaning HTML does nothing for a query. */
const SUBJECTS: { cwes: number[]; words: RegExp }[] = [
  { cwes: [22, 23, 73], words: /\b(?:paths?|file ?names?|basename|dir|directory|folder|traversal|slug)\b/ },
  {
    cwes: [601, 918, 942],
    words: /\b(?:ur[li]s?|host|hostname|domain|origin|redirect|referr?er|ssrf|relative|ip)\b/,
  },
  { cwes: [89, 943], words: /\b(?:sql|columns?|identifier|table|sort|order|mongo)\b/ },
  { cwes: [77, 78, 88], words: /\b(?:shell|command|cmd|args?|arguments?)\b/ },
  { cwes: [79], words: /\b(?:html|xss|markup|tags|bleach|nh3|jsoup|ammonia|bluemonday)\b|purify/ },
  { cwes: [117], words: /\b(?:log|logging|crlf|newlines?)\b/ },
  { cwes: [90], words: /\b(?:ldap|dn)\b/ },
  { cwes: [1333], words: /\bregexp?\b/ },
];
const CLEANS = /\b(?:saniti[sz]ed?|scrub|slugify|(?:allow|white) ?list(?:ed)?)\b/;
/** These say little without a subject: `safe_load`, `model_validate`. `Clean` on a path only normalizes it. */
const MAY_CLEAN = /\b(?:safe|secure|valid|validated?|escaped?|clean(?! path))\b/;
const ASSERTS = /^(?:validate|ensure|assert|verify|check|require)\b/;
const APPROVES = /\b(?:valid|safe|allowed|trusted|permitted|relative|local)\b/;
const FILTERS = /\b(?:verify|check|encode|filter|strip|quote)\b/;
const ADMITS = /\b(?:valid|validate|safe|allow|allowed|trusted|permitted|supported|whitelisted)\b/;
/** Who asks, or what kind of content it is, says nothing of the characters in a value. */
const OTHER_SUBJECT =
  /\b(?:user|token|password|session|signature|auth\w*|access|csrf|captcha|json|file type|extension)\b/;
/** Whether a file is there says nothing of where it is. */
const OTHER_QUESTION = /\b(?:exists?|existence|empty|null|blank|length|size|present|not)\b/;

export function wordsOf(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])|([A-Z])(?=[A-Z][a-z])/g, '$1$3 $2')
    .replace(/[^A-Za-z\d]+/g, ' ')
    .trim()
    .toLowerCase();
}

function fitOf(words: string, cwes: string[]): 'fits' | 'other' | 'unsaid' {
  const named = SUBJECTS.filter((subject) => subject.words.test(words));
  if (named.length === 0) return 'unsaid';
  return named.some((subject) => subject.cwes.some((cwe) => cwes.includes(`CWE-${cwe}`))) ? 'fits' : 'other';
}

/** Whether a function's name, with that of its owner, says that its result is safe from these weaknesses. */
export function saysCleans(owner: string, name: string, cwes: string[]): boolean {
  const words = wordsOf(name);
  if (CLEANS.test(words)) return fitOf(wordsOf(`${owner} ${name}`), cwes) !== 'other';
  return MAY_CLEAN.test(words) && fitOf(words, cwes) === 'fits';
}

/** A function that answers yes or no checks nothing unless a branch depends on it. */
export function saysChecks(name: string, isCondition: boolean, cwes: string[]): boolean {
  const words = wordsOf(name);
  const isCheck = ASSERTS.test(words) || (isCondition && APPROVES.test(words));
  return isCheck && !OTHER_QUESTION.test(words) && fitOf(words, cwes) === 'fits';
}

/** More names will do for a function whose code is seen to examine the text. */
export function saysFilters(name: string, cwes: string[]): boolean {
  const words = wordsOf(name);
  return saysCleans('', name, cwes) || (FILTERS.test(words) && fitOf(words, cwes) === 'fits');
}

/** Whether a yes from this function, or from this regular expression, says that a value is acceptable. */
export function saysApproves(owner: string, name: string, cwes: string[]): boolean {
  const words = wordsOf(/^(?:test|\w*match\w*\??)$/i.test(name) ? owner : name);
  const isAboutValue = !OTHER_QUESTION.test(words) && !OTHER_SUBJECT.test(words);
  return ADMITS.test(words) && isAboutValue && fitOf(words, cwes) !== 'other';
}
