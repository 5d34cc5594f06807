import type { Source } from '../../core/formats/shape.js';
import { findFile, foldersAbove, inFolder } from '../../core/paths.js';
import { readText } from '../../core/text.js';
import type { Tree } from '../../core/tree.js';
import { javaRelease } from '../pin.js';
import { JAVA } from '../products.js';
import type { Mention, Reader } from '../reader.js';
import { leadingNumbers } from '../span.js';
import { assignments, codeLines } from './lines.js';

const STRING_OR_COMMENT = /"[^"\n]*"|'[^'\n]*'|\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)/g;
const TOOLCHAIN = /\b(?:JavaLanguageVersion\.of|jvmToolchain) ?\((?! ?\{)(.{1,200})/;
const LEVEL = /\b(?:(?:source|target)Compatibility|options\.release)(?:\.set\(| ?=(?!=)|\(| )(.{1,200})/;
const LITERAL = /^[ ("']*(?:JavaVersion\.(?:VERSION_|toVersion\(["']?))?(\d[\d._]*)/;
/** Picks a Java for one task, mostly to test on each release that a library supports. */
const LAUNCHER = /\blauncherFor\s?\{[^{}]{0,500}\}/g;
const SETTINGS_FILES = ['gradle.properties', 'gradle/libs.versions.toml'];

/** Numbers by the name that they are given, and the file that gives it. */
type Constants = Map<string, { version: string; path: string }>;

function blank(code: string): string {
  return code.replace(/[^\n]+/g, '');
}

function withoutComments(text: string): string {
  return text.replace(STRING_OR_COMMENT, (match) => (match.startsWith('/') ? blank(match) : match));
}

function literalIn(expression: string): string | undefined {
  return LITERAL.exec(expression)?.[1]?.replaceAll('_', '.');
}

/** The catalog's `java-target` is the script's `libs.versions.java.target`. */
function constantName(spelled: string): string {
  return spelled.replace(/^(?:(?:rootProject|project|ext|libs|versions)\.)+/, '').replace(/[-_]/g, '.');
}

async function constantsFor(source: Source, script: string, tree: Tree): Promise<Constants> {
  const candidates = foldersAbove(source.path).flatMap((folder) => {
    return [...SETTINGS_FILES, 'build.gradle', 'build.gradle.kts'].map((name) => inFolder(folder, name));
  });
  const constants: Constants = new Map();
  for (const path of candidates.reverse().flatMap((each) => findFile(tree, each) ?? [])) {
    const text = path === source.path ? script : ((await readText(tree, path)) ?? '');
    for (const { key, value } of assignments(text)) {
      const version = literalIn(value);
      const name = key.split(':', 1).join('').trim().split(/\s+/).at(-1) ?? '';
      if (version) constants.set(constantName(name), { version, path });
    }
  }
  return constants;
}

function constantIn(expression: string, constants: Constants): { version: string; path: string } | undefined {
  const names = expression.match(/[a-z_][\w.-]*/gi) ?? [];
  return names
    .map((name) => constants.get(constantName(name.replace(/\.(?:get|to[A-Z]\w*|asInt)$/, ''))))
    .find((constant) => constant !== undefined);
}

export const gradleBuild: Reader = {
  id: 'gradle',
  globs: ['**/build.gradle', '**/build.gradle.kts'],
  telltale: /JavaLanguageVersion|jvmToolchain|Compatibility/,
  async read(source, tree) {
    const script = withoutComments(source.text)
      .replace(/[ \t]+/g, ' ')
      .replace(LAUNCHER, blank);
    const mentions: Mention[] = [];
    let constants: Constants | undefined;
    for (const { text, line } of codeLines(script, '\0')) {
      const [, toolchain] = TOOLCHAIN.exec(text) ?? [];
      const expression = toolchain ?? LEVEL.exec(text)?.[1];
      if (expression === undefined || expression.includes('JavaVersion.current')) continue;
      const literal = literalIn(expression);
      if (!literal) constants ??= await constantsFor(source, script, tree);
      const constant = !literal && constants ? constantIn(expression, constants) : undefined;
      const declared = literal ?? constant?.version ?? expression;
      const admits = javaRelease(leadingNumbers(declared));
      // A computed level is only a minimum, so it hides nothing about the runtime.
      if (!admits && !toolchain) continue;
      const alsoRead = constant ? [constant.path] : [];
      mentions.push({ product: JAVA, declared, line, admits, isMinimum: !toolchain, alsoRead });
    }
    const toolchains = mentions.filter(({ isMinimum }) => !isMinimum);
    return toolchains.length > 0 ? toolchains : mentions;
  },
};
