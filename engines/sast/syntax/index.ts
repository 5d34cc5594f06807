export { languageOf } from './languages.js';
export { parseFile, parsePattern, patternParser } from './parse.js';
