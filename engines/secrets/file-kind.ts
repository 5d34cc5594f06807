import { isInstalledCopy, nameOf } from '../core/paths.js';

/** All that a path says about how to read its file. */
export interface FileKind {
  /** In `code`, a value without quotes is an expression. */
  syntax: 'code' | 'config';
  /** No role stops a file from being read. It only grades values that have no known format. */
  role: 'product' | 'sample' | 'test' | 'docs' | 'translation' | 'vendored';
  /** For the files that rules ask for by name, that name without a leading dot. Otherwise empty. */
  name: string;
}

const CODE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|py[iw]?|rb|rake|erb|go|rs|java|kts?|scala|groovy|gradle|cs|cshtml|razor|vb|fs|c|h|cc|[ch]pp|cxx|mm?|swift|dart|php|p[lm]|lua|r|exs?|erl|hs|clj[sc]?|ml|zig|sol|tf|hcl|bicep|proto|graphql|gql|sql|s?css|less|html?|jsp|jsonnet|libsonnet|cue|rego|map|coffee|hbs|ejs|twig|vim|el|jl|nim|elm|tcl|pas|ps[dm]?1|bzl|star)$|^(?:tilt|vagrant|rake|fast|pod)file$/;
const NAMED_FILE = /^(?:pgpass(?:\.conf)?|pypirc|\w+\.key)$/;
const TEST_FOLDER =
  /(?:^|[/._-])(?:tests?|testing|specs?|conformance|e2e|cypress|playwright|(?:test|mock)[_-]?(?:data|utils?|cases?|fixtures?|helpers?|suites?|files?|resources?|assets?|certs?|keys?)|fixtures?|mocks?|fakes?|stubs?|snapshots|cassettes|stories|factories)_{0,2}\//i;
const TEST_NAME =
  /(?:^|[._-])(?:tests?|spec|e2e|mocks?|fixtures?|stories|conftest|test(?:utils?|helpers?|store|data|server)|factories)(?:[._-]|$)|\.(?:snap|feature|robot)$/i;
const TEST_CLASS = /[a-z\d](?:Tests?|IT|Spec|TestCase)(?:\.\w+$|\/)/;
const DOCS =
  /\.(?:mdx?|markdown|rst|adoc|asciidoc|rdoc|pod|textile)(?:\.erb)?$|(?:^|\/)(?:docs?|documentation|apidocs?)\/|(?:^|\/)(?:readme|changelog|release[_-]notes|swagger|openapi|pkg-info)[^/]*$/i;
const TRANSLATION =
  /(?:^|[/._-])(?:locales?|i18n|l10n|langs?|languages|translations?|locali[sz]ations?|lproj)[/._-]|\.(?:pot?|xlf|xliff|arb|strings|ftl)$|(?:^|\/)messages(?:_[a-z]{2,3}){0,2}\.properties$|\.[a-z]{2}(?:-[a-z]{2,4})?\.resx$/i;
const SAMPLE = /(?:^|[/._-])(?:examples?|samples?|demos?|templates?|tmpl|dist)(?:$|[/._-])/i;

const CHART_TEST = /(?:^|\/)ci\/[^/]*values\.ya?ml$/;
/** The settings of a test run, and the key of a certificate for the developer's own machine. */
const LOCAL_ONLY = /(?:^|\/)(?:settings[/_]ci\.py|localhost(?:[+.-]\w+)*\.(?:pem|key))$/;
const VENDORED = /(?:^|\/)(?:vendor|third[_-]party|dist-packages)\//;

function roleOf(path: string): FileKind['role'] {
  if (CHART_TEST.test(path) || LOCAL_ONLY.test(path)) return 'test';
  if (TEST_FOLDER.test(path) || TEST_NAME.test(nameOf(path)) || TEST_CLASS.test(path)) return 'test';
  if (isInstalledCopy(path) || VENDORED.test(path)) return 'vendored';
  if (DOCS.test(path)) return 'docs';
  if (TRANSLATION.test(path)) return 'translation';
  return SAMPLE.test(path) ? 'sample' : 'product';
}

export function kindOf(path: string): FileKind {
  const name = nameOf(path).toLowerCase().replace(/^[._]/, '');
  return {
    syntax: CODE.test(name) ? 'code' : 'config',
    role: roleOf(path),
    name: NAMED_FILE.test(name) ? name : '',
  };
}

/** The same bytes give the same sightings at any two paths for which this is equal. */
export function readingOf(path: string): string {
  const { syntax, role, name } = kindOf(path);
  return `${syntax} ${role} ${name}`;
}
