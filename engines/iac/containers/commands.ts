import type { Place } from '../../core/observation.js';
import type { Value } from '../value.js';
import { hasPasswordInUrl } from './credentials.js';
import { record, scalar } from './fields.js';
import type { Command } from './shell.js';

const INTERPRETER = /^(?:(?:ba|da|a|z|k)?sh|python[\d.]*|perl|ruby|node|php|pwsh|iex|eval|source|\.)$/;
const LOOPBACK = /^\w+:\/\/(?:localhost|127\.|0\.0\.0\.0|\[::1\])/;
const PLAIN_PROGRAM = /^[\w.+-]{1,40}$/;
/** Checks match patterns against this much of a command. */
const MAX_TEXT = 4000;
const MAX_READER_ARGS = 16;

/** True when `reader` runs what it is handed as code, and not as the input of a script of its own. */
function runsItsInput({ program, args }: Command): boolean {
  if (!INTERPRETER.test(program)) return false;
  const operand = args.find((word) => !word.startsWith('-') && !/^\d?[<>&]/.test(word));
  if (args.includes('-s') || args.includes('-') || args[0] === '--') return true;
  return operand === undefined || operand === '$()' || operand === '/dev/stdin';
}

/** A command as checks see it. `text` is for matching only, and `name` is all that evidence shows. */
export function commandFacts(command: Command, at: Place, head: Place): Value {
  const { program, args, prefix } = command;
  const feeds = command.feeds && { ...command.feeds, args: command.feeds.args.slice(0, MAX_READER_ARGS) };
  const urls = args.filter((word) => /^(?:https?|ftp|git):\/\//.test(word));
  const text = [...prefix, program, ...args].join(' ').slice(0, MAX_TEXT);
  const facts = record(at, {
    name: PLAIN_PROGRAM.test(program) ? program : 'command',
    program,
    args: args.map((word) => scalar(word.slice(0, MAX_TEXT), at)),
    text,
    usesSudo: prefix.includes('sudo'),
    feeds: feeds?.program,
    outputIsRun: feeds !== undefined && runsItsInput(feeds),
    isLoopbackOnly: urls.length > 0 && urls.every((url) => LOOPBACK.test(url)),
    hasPasswordInUrl: hasPasswordInUrl(text),
  });
  return { ...facts, at: head };
}
