import { foldersAbove, inFolder } from '../../core/paths.js';
import type { Project } from '../flow/index.js';
import { codeOf, type Node, type SourceFile } from '../syntax/node.js';
import { statementOf } from './site.js';

const SQL_PACKAGE = /"(?:knex|sequelize|typeorm|prisma|drizzle-orm|pg|mysql2?|(?:better-)?sqlite3)"\s*:/;
const DOCUMENT_STORE = /mongo|nedb|marsdb|monk|lokijs/i;
const GUARDING_DEFAULTS = /^\s*config\.load_defaults[ (]+["']?(?:[7-9]|\d\d)\./m;
const REDIRECT_SETTING = /^[^#\n]*open_redirects?\s*=\s*(?:false|:log|:notify)/m;

/** The texts of the files of this name in the folders above a path, nearest first. */
async function textsAbove(project: Project, path: string, name: string): Promise<string[]> {
  const texts: string[] = [];
  for (const folder of foldersAbove(path)) {
    const text = await project.text(inFolder(folder, name));
    if (text !== undefined) texts.push(text);
  }
  return texts;
}

async function hasOnlySqlStores(project: Project, file: SourceFile): Promise<boolean> {
  const texts = [file.text, ...(await textsAbove(project, file.path, 'package.json'))];
  return texts.some((text) => SQL_PACKAGE.test(text)) && !texts.some((text) => DOCUMENT_STORE.test(text));
}

/** From its 7.0 defaults on, Rails raises on a redirect to another host unless the call allows it. */
async function refusesOtherHosts(project: Project, file: SourceFile, node: Node): Promise<boolean> {
  const call = codeOf(file, statementOf(node));
  if (!call.includes('redirect_to') || call.includes('allow_other_host')) return false;
  const [settings = ''] = await textsAbove(project, file.path, 'config/application.rb');
  return GUARDING_DEFAULTS.test(settings) && !REDIRECT_SETTING.test(settings);
}

/** Why the project's manifest or settings speak against a finding, if they do. */
export async function doubtFromProject(
  project: Project,
  file: SourceFile,
  node: Node,
  cwes: string[],
): Promise<string | undefined> {
  const isScript = file.language === 'javascript' || file.language === 'typescript';
  if (isScript && cwes.includes('CWE-943') && (await hasOnlySqlStores(project, file)))
    return 'The project depends on a SQL database, and on no document store.';
  if (file.language === 'ruby' && cwes.includes('CWE-601') && (await refusesOtherHosts(project, file, node)))
    return 'With the defaults of Rails 7 or later, a redirect to another host raises an error.';
  return undefined;
}
