import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { ENGINES } from '../../engines/core/gap.js';
import { SEVERITIES } from '../../engines/core/observation.js';
import { Failure } from '../platform/errors.js';
import { VERSION } from '../platform/installation.js';
import type { StartFarm } from './farm.js';
import { EXIT, printable } from './terminal.js';

const SCAN_HELP = `
Examples:
  scanfarm scan .
  scanfarm scan https://git.example/acme/shop.git --ref v2.1.0
  scanfarm scan . --format sarif --output scan.sarif --fail-on high
  scanfarm scan . --engines secrets --secrets-history
  scanfarm scan . --offline --advisories ./osv

Exit codes:
  0  scanned; a partial scan warns
  1  a finding reached --fail-on
  2  wrong usage, or nothing could be scanned
  3  --fail-on was given, nothing reached it, and the scan was partial`;

const INFO_HELP = 'list INFO findings in the table, besides counting them';

function oneOf<Word extends string>(words: readonly Word[]): (given: string) => Word {
  return (given) => {
    const word = words.find((each) => each.toLowerCase() === given.trim().toLowerCase());
    if (!word) throw new InvalidArgumentError(`Choose from ${words.join(', ').toLowerCase()}.`);
    return word;
  };
}

function listOf<Item>(parse: (given: string) => Item): (given: string, before?: Item[]) => Item[] {
  return (given, before = []) => [
    ...new Set([...before, ...given.split(',').map((each) => parse(each.trim()))]),
  ];
}

function positiveNumber(given: string): number {
  if (!/^[1-9]\d*$/.test(given)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(given);
}

function formatOption(...formats: string[]): Option {
  return new Option('-f, --format <format>', formats.join(', ')).argParser(oneOf(formats)).default('table');
}

function withDataFolder(command: Command): Command {
  return command.option('--data-dir <folder>', "the farm's data folder (default: ~/.local/share/scanfarm)");
}

function addScan(program: Command): void {
  program
    .command('scan')
    .description('scan a folder or a git URL here and now, with no server')
    .argument('[target]', 'a folder, scanned as it stands, or a git URL', '.')
    .option('--ref <ref>', 'scan this branch, tag or commit instead')
    .option(
      '--engines <list>',
      `engines to run: ${ENGINES.join(', ')} (default: all)`,
      listOf(oneOf(ENGINES)),
    )
    .option('--secrets-history', 'also look for secrets in every earlier commit')
    .option(
      '--rules <path>',
      "add code rules in Semgrep's syntax from a file or folder; may be repeated",
      (path: string, before: string[] | undefined) => [...(before ?? []), path],
    )
    .option('--no-default-rules', "leave out scanfarm's own code rules")
    .addOption(formatOption('table', 'json', 'sarif', 'cyclonedx'))
    .option('--info', INFO_HELP)
    .option('-o, --output <file>', 'write the report there instead of to standard output')
    .option(
      '--fail-on <severity>',
      'exit 1 on a finding of at least: critical, high, medium, low, info',
      oneOf(SEVERITIES),
    )
    .option(
      '--advisories <folder>',
      'use this OSV export, or loose OSV files, instead of downloading advisories',
    )
    .option('--offline', 'download no feed')
    .option('--cache-dir <folder>', 'where advisories and results are kept (default: ~/.cache/scanfarm)')
    .option('--no-cache', 'analyse every file again; the advisory index is kept')
    .addHelpText('after', SCAN_HELP)
    .action(async (target, options) => (await import('./scan.js')).scan(target, options));
}

function addServers(program: Command, startFarm: StartFarm): void {
  const server = (name: string, description: string, port: string): Command =>
    withDataFolder(program.command(name).description(description))
      .option('--port <number>', port)
      .option('--host <address>', 'the address to listen on (default: 127.0.0.1)');
  const apiPort = 'the port of the API (default: 8340)';
  server('serve', 'run the API and every worker; embedded unless DATABASE_URL is set', apiPort).action(
    async (options) => (await import('./serve.js')).serve(startFarm, options),
  );
  server('api', 'run the API alone; needs DATABASE_URL', apiPort).action(async (options) =>
    (await import('./serve.js')).api(startFarm, options),
  );
  server('worker', 'run workers alone; needs DATABASE_URL', 'answer /healthz and /readyz on this port')
    .option('--queues <list>', 'scans, rematches, connections, feeds (default: all)', listOf(String))
    .action(async (options) => (await import('./serve.js')).worker(startFarm, options));
  server('demo', 'run the embedded farm and scan a sample repository through it', apiPort).action(
    async (options) => (await import('./demo.js')).demo(startFarm, options),
  );
}

function addAdvisories(program: Command): void {
  const advisories = program
    .command('advisories')
    .description("manage the advisory mirror: the farm's if there is one, else that of `scan`");
  const command = (name: string, description: string): Command =>
    withDataFolder(advisories.command(name).description(description))
      .addOption(
        new Option('--cache-dir <folder>', 'act on the mirror of `scan` in this folder').conflicts('dataDir'),
      )
      .addOption(
        new Option('--local', 'act on the mirror of `scan`, even if there is a farm').conflicts('dataDir'),
      )
      .addOption(formatOption('table', 'json'));
  command('sync', 'download what has changed in OSV, KEV, EPSS and the end-of-life dates')
    .argument('[ecosystems...]', 'ecosystems to add to those in use; a new mirror gets all by default')
    .action(async (names, options) => (await import('./advisories.js')).sync(names, options));
  command('import', 'load feeds from a folder, for a machine with no internet')
    .argument('<folder>', '<Ecosystem>/all.zip, OSV JSON files, kev.json, epss*.csv.gz, eol/<product>.json')
    .action(async (folder, options) => (await import('./advisories.js')).importFrom(folder, options));
  command('status', 'show what the mirror holds and how old it is').action(async (options) =>
    (await import('./advisories.js')).status(options),
  );
}

function addFarmClients(program: Command): void {
  const repo = program.command('repo').description("manage the farm's repositories");
  withDataFolder(repo.command('add').description('add a repository to the farm and queue its first scan'))
    .argument(
      '<url>',
      'an https or ssh URL, or a folder under SCANFARM_LOCAL_REPOS; `owner/name` may come first',
    )
    .argument('[url]')
    .usage('[options] [owner/name] <url>')
    .option('--name <owner/name>', 'its name in the farm (default: from the URL)')
    .option('--credentials-file <file>', 'a file with a token or an SSH private key; - reads standard input')
    .option('--wait', 'wait for the scan and print its outcome')
    .action(async (first, second, options) => (await import('./repo.js')).add(first, second, options));
  withDataFolder(repo.command('list').description('list repositories with their scan status'))
    .addOption(formatOption('table', 'json'))
    .action(async (options) => (await import('./repo.js')).list(options));

  withDataFolder(program.command('rescan').description("queue a scan of one of the farm's repositories"))
    .argument('<repo>', 'owner/name')
    .option('--ref <ref>', "scan another branch, tag or commit; the farm's findings do not change")
    .option('--wait', 'wait for the scan and print its outcome')
    .action(async (name, options) => (await import('./rescan.js')).rescan(name, options));

  withDataFolder(program.command('findings').description("list the farm's findings"))
    .option('--repo <list>', 'only these repositories', listOf(String))
    .option('--severity <list>', 'only these severities', listOf(oneOf(SEVERITIES)))
    .option('--engine <list>', 'only these engines', listOf(oneOf(ENGINES)))
    .option('--status <list>', 'open, resolved, closed (default: all but closed)', listOf(String))
    .option('--info', INFO_HELP)
    .option('--limit <number>', 'only the riskiest so many', positiveNumber)
    .addOption(formatOption('table', 'json'))
    .action(async (options) => (await import('./findings.js')).findings(options));
}

/** A stack trace is shown only for what may be a bug. */
function describe(error: unknown): unknown {
  if (error instanceof Failure) return `scanfarm: ${printable(error.message)} (${error.code})`;
  const isFromSystem = error instanceof Error && 'syscall' in error;
  return isFromSystem ? `scanfarm: ${printable(error.message)}` : error;
}

export async function runCommandLine(argv: string[], startFarm: StartFarm): Promise<void> {
  const program = new Command('scanfarm')
    .description(
      'Finds vulnerable dependencies, secrets, flaws in code and infrastructure, and dead runtimes, in one repository or a farm of them.',
    )
    .version(VERSION)
    .showHelpAfterError('Add --help to see the options.')
    .exitOverride();
  addScan(program);
  addServers(program, startFarm);
  addFarmClients(program);
  addAdvisories(program);
  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', () => {});
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.error;
    else {
      console.error(describe(error));
      process.exitCode = EXIT.error;
    }
  }
}
