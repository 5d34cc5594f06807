import { expect, test } from 'vitest';
import { gradleReaders } from '../../../../engines/dependencies/gradle/readers.js';
import { readPackages } from '../../../support/tree.js';
import { testCases, testRefusals, testSturdiness } from '../../../support/reader-cases.js';

const block = (body: string, before = ''): string => `${before}\ndependencies {\n${body}\n}\n`;
const groovy = (body: string, before = ''): Record<string, string> => ({
  'build.gradle': block(body, before),
});
const kotlin = (body: string, before = ''): Record<string, string> => ({
  'build.gradle.kts': block(body, before),
});
const lock =
  '# Locked by Gradle.\nx:a:1.1=compileClasspath,testCompileClasspath\nx:b:2=runtimeClasspath\nx:t:3=testRuntimeClasspath\nempty=\n';
const locked = ['x:a@1.1', 'x:b@2 transitive', 'x:t@3 transitive dev'];
const catalog = {
  'gradle/libs.versions.toml': `[versions]
base = "1.1"
[libraries]
a-ext = { module = "x:a", version.ref = "base" }
b = { group = "x", name = "b", version = { strictly = "[2,3)", prefer = "2.5" } }
t = "x:t:3"
[bundles]
checks = ["t", "a-ext"]
`,
};
const open = ['no_lockfile'];
const unpinned = ['no_lockfile', 'unpinned_dependencies'];

testCases(gradleReaders, [
  [
    'takes direct from the script beside a lockfile',
    { 'gradle.lockfile': lock, ...groovy("api 'x:a:1.+'") },
    locked,
  ],
  [
    'reports a compile dependency that the lock lacks',
    { 'gradle.lockfile': lock, ...groovy("api 'x:a:1'\napi 'x:new:1'") },
    [...locked, 'x:new@?'],
    ['unpinned_dependencies'],
  ],
  [
    'reads one lockfile per configuration',
    {
      'gradle/dependency-locks/testCompileClasspath.lockfile': '# Locked.\nx:t:3\n',
      ...groovy("testImplementation 'x:t:+'"),
    },
    ['x:t@3 dev'],
  ],
  [
    'does not take a plugin lockfile for the whole project',
    {
      'buildscript-gradle.lockfile': 'x:p:1=classpath\nempty=',
      ...groovy("api 'x:a:1'", "buildscript { dependencies { classpath 'x:p:+' } }"),
    },
    ['x:p@1', 'x:a@1'],
    open,
  ],
  [
    'lets locked subprojects cover the root script',
    { 'app/gradle.lockfile': lock, 'build.gradle': `subprojects { ${block("api 'x:a:1.+'")} }` },
    locked,
  ],
  [
    'keeps the locked packages when the script is broken',
    { 'gradle.lockfile': 'x:b:2=runtimeClasspath', 'build.gradle': 'dependencies {' },
    ['x:b@2 transitive'],
    ['unreadable_file'],
  ],
  [
    'reads string and map notation in Groovy',
    groovy(
      "api 'x:a:1:jdk8@jar',\n 'x:b:2'\ntestImplementation group: 'x',\n name: 't', version: '3'\napi('x:c:4') { exclude group: 'y', module: 'z' }",
    ),
    ['x:a@1', 'x:b@2', 'x:t@3 dev', 'x:c@4'],
    open,
  ],
  [
    'reads the forms of Kotlin',
    kotlin(
      'api(platform("x:bom:1"))\n"kapt"(group = "x", name = "a", version = v)\nadd("androidTestApi", "x:t:$v.1")\napi(kotlin("reflect", "2.0"))',
      'val v: String = "5"',
    ),
    ['x:bom@1', 'x:a@5', 'x:t@5.1 dev', 'org.jetbrains.kotlin:kotlin-reflect@2.0'],
    open,
  ],
  [
    'takes variables from properties, parents and applied scripts',
    {
      'gradle.properties': 'a.version = 1',
      'build.gradle': 'ext { b = "2" }\napply from: "$rootDir/pins.gradle"',
      'pins.gradle': 'ext.pins = [:]\npins += [c: "x:c:3"]',
      'app/build.gradle': block(
        'api "x:a:${property(\'a.version\')}"\napi "x:b:" + rootProject.ext.b\napi pins.c',
      ),
    },
    ['x:a@1', 'x:b@2', 'x:c@3'],
    open,
  ],
  [
    'takes constants from buildSrc',
    {
      'buildSrc/src/main/kotlin/Versions.kt': 'object Versions {\n const val a = "1"\n}',
      ...kotlin('api("x:a:${Versions.a}")'),
    },
    ['x:a@1'],
    open,
  ],
  [
    'reads rich versions and constraints',
    groovy(
      "api('x:a') { version { strictly '1' } }\napi 'x:b'\nconstraints { api 'x:b:2'\n api 'x:unused:3' }",
    ),
    ['x:a@1', 'x:b@2'],
    open,
  ],
  [
    'reads both sides of a branch',
    groovy("if (old) { api 'x:a:1' } else { api 'x:a:2' }"),
    ['x:a@1', 'x:a@2'],
    open,
  ],
  [
    'knows no version that is dynamic, managed or disputed',
    groovy('api "x:a:1.+"\napi "x:b"\napi "x:c:$v"', "def v = '1'\nif (old) { v = '0' }"),
    ['x:a@?', 'x:b@?', 'x:c@?'],
    unpinned,
  ],
  [
    'passes over comments, projects and files',
    groovy(
      "// api 'x:a:1'\n/* api 'x:b:1' */\napi project(':core')\napi projects.core\napi fileTree(dir: 'libs')",
    ),
    [],
  ],
  ['reports a declaration that it cannot evaluate', groovy("api pick('a')"), [], ['partly_read_file']],
  [
    'declares catalog libraries once, with dev from their use',
    { ...catalog, ...kotlin('api(libs.a.ext)\ntestApi(libs.bundles.checks)') },
    ['x:a@1.1', 'x:b@2.5', 'x:t@3 dev'],
    open,
  ],
  [
    'gives nothing from the catalog of a locked build',
    { ...catalog, 'gradle.lockfile': lock, ...kotlin('api(libs.a.ext)') },
    locked,
  ],
]);

testRefusals(gradleReaders, 'gradle.lockfile', [
  ['is empty', '', /empty/],
  ['ends after its header', '# This is a Gradle generated file\n', /empty= line is missing/],
  ['ends inside a line', 'x:a:1.1=compileClasspath\nx:b', /line 2 is cut short/],
  ['has a conflict', `<<<<<<< ours\n${lock}`, /merge conflict/],
]);
testRefusals(gradleReaders, 'build.gradle', [
  ['is nested without end', '{'.repeat(5000), /nested more than/],
]);

test('names the line of what it cannot evaluate, not its text', async () => {
  const { gaps } = await readPackages(
    gradleReaders,
    groovy('api "https://me:hunter2@registry.example/a.jar"'),
  );
  expect(gaps).toMatchObject([
    { reason: expect.stringMatching(/^the dependency at line 3 cannot be evaluated; [^@]*$/) },
  ]);
});

testSturdiness(gradleReaders, {
  ...catalog,
  'app/gradle.lockfile': lock,
  'app/build.gradle': block('api libs.a.ext'),
  ...kotlin('api("x:c:$v")\ntestApi(libs.t)', 'val v = "1"'),
});
