import { type Node, part, type SourceFile } from '../syntax/node.js';

const SIDE_FOLDER =
  /(?:^|\/)(?:tests?|specs?|__tests__|__mocks__|__fixtures__|testdata|test[-_]?(?:utils?|fixtures|helpers)|(?:integration|unit|functional|android)[-_]?tests?|src\/it|fixtures|seed(?:er)?s?|mocks|conformance|e2e|cypress|benches|examples?|samples?|demos?|vendor|vendored|third[-_]?party|[^/]+\.(?:unit|integration)?tests?)\//i;
const TEST_FILE =
  /(?:[._-](?:test|spec|stories|cy)\.\w+|(?:^|\/)(?:test_[^/]*\.(?:py|rb)|tests?\.(?:py|rs)|conftest\.py|db\/seeds\.rb|seeds?\.[jt]s)|[a-z\d](?:Tests?\.(?:cs|java)|IT\.java))$/;
/** Only at the top: farther down, `scripts` is as often what a site serves. */
const TOOLING_FOLDER = /^(?:scripts?|tools|hack|docs?|bench(?:marks?)?|demo\w+)\/(?!src\/)/;
/** A folder with a version in its name is a release, and a script with a digest in its name is a build. */
const COPIED_LIBRARY =
  /(?:^|\/)(?:bower_components|(?:wwwroot|static)\/libs?)\/|\/[a-z][\w-]*-\d+\.\d+\.\d+\/|\.[\da-f]{8,}\.js$/;
/** Go names a package of test support after what it stands in for, as in `httptest`. */
const GO_TEST_PACKAGE = /(?:^|\/)(?!(?:la|con|at|pro|speed)test\/)[a-z]+test\/[^/]+\.go$/;
/** Below such a folder, folders are the names of packages: `com/example` is no example. */
const PACKAGE_ROOT = /(?<=(?:^|\/)(?:src\/\w+\/java|java|src))\/(?=(?:com|org|net|io)\/).*\//;

function isTestAttribute(modifier: Node, file: SourceFile): boolean {
  if (modifier.kind !== 'annotation') return false;
  const written = file.text.slice(modifier.start, modifier.end);
  return /^(?:#\[)?\s*(?:(?:\w+::)*test\b|cfg\s*\(\s*test\s*\))/.test(written);
}

/** Rust keeps tests in the file that they test. */
function isInRustTest(node: Node, file: SourceFile): boolean {
  for (let above: Node | undefined = node; above; above = above.parent) {
    const modifiers = { function: part(above, 4), class: part(above, 3) };
    if (above.kind !== 'function' && above.kind !== 'class') continue;
    if (modifiers[above.kind].children.some((each) => isTestAttribute(each, file))) return true;
  }
  return false;
}

/** Tests, examples and vendored code, which are not what the repository's owners ship or can fix. */
export function isSidePath(path: string): boolean {
  const folders = /\.java$/i.test(path)
    ? path.replace(PACKAGE_ROOT, '/').replace(/^(?:com|org)\/.*\//, '')
    : path;
  return (
    SIDE_FOLDER.test(folders) ||
    [TEST_FILE, TOOLING_FOLDER, COPIED_LIBRARY, GO_TEST_PACKAGE].some((each) => each.test(path))
  );
}

/** A library that is copied into a site's files keeps the banner of its release. */
function isReleasedLibrary({ language, text }: SourceFile): boolean {
  const banner = language === 'javascript' ? /^\s*\/\*[^]*?\*\//.exec(text.slice(0, 2000))?.[0] : undefined;
  return banner !== undefined && /^\s*\/\*!|@license/.test(banner) && /\bv?\d+\.\d+\.\d+\b/.test(banner);
}

export function isSideCode(file: SourceFile, node: Node): boolean {
  return (
    isSidePath(file.path) || isReleasedLibrary(file) || (file.language === 'rust' && isInRustTest(node, file))
  );
}
