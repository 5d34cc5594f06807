export { languageOf } from './languages.js';
export { fileParser, parseFile, parsePattern, patternParser } from './parse.js';
