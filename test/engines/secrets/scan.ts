import { judgeSecrets, secretAnalyzer } from '../../../engines/secrets/index.js';
import { analyzeFiles } from '../../support/tree.js';

export const KEY = Buffer.from('a key for tests');

export function analyze(files, key = KEY) {
  return analyzeFiles([secretAnalyzer(key)], files);
}

export async function sightingsIn(content, path = 'deploy/settings') {
  return (await analyze({ [path]: content })).facts;
}

export async function findingsIn(files, key = KEY) {
  return judgeSecrets((await analyze(files, key)).facts);
}

/** The rules of the findings above INFO. */
export async function reportedIn(content, path) {
  const sightings = await sightingsIn(content, path);
  return sightings.filter(({ confidence }) => confidence !== 'low').map(({ rule }) => rule);
}
