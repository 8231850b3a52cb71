/** `type30 debug`: the debugger, at a terminal or fed from standard input. */

import type { Command as CliCommand } from 'commander';
import { Tubes } from '../../emulator/phosphor/tubes.ts';
import { NEVER } from '../../emulator/scheduler.ts';
import { formatSnapshot } from '../../emulator/snapshot.ts';
import { CommandLine } from '../debugger/command-line.ts';
import type { Commands, Reply } from '../debugger/commands/command.ts';
import { DEFAULT_TIMEOUT_US, Debugger } from '../debugger/debugger.ts';
import { dropNotice } from '../debugger/show.ts';
import { Timeline } from '../debugger/timeline.ts';
import { warnIfBlank, watchForWarnings } from '../debugger/warnings.ts';
import { claimInput, forgetNamedPipes } from '../node/inputs.ts';
import { writeOutputs } from '../node/outputs.ts';
import { encodePng } from '../node/png.ts';
import { readTapeFile } from '../node/program.ts';
import { onInterrupt } from '../node/signals.ts';
import { print, printMessage } from '../node/streams.ts';
import { flushWrites, hasQueuedWrites } from '../node/write-queue.ts';
import { MAX_SECONDS } from '../script/tokens.ts';
import { UsageError } from '../text/errors.ts';
import { pipedLines, terminalLines } from './debug-input.ts';
import { warnIfNotStarted } from './hints.ts';
import { pictureOptions, prepareRun, type Run } from './prepare.ts';
import { openRecorders } from './recorders.ts';
import { addOutputOptions, addSetupOptions, type RunOptions, warnOption } from './run-options.ts';
import { fraction } from './values.ts';

/** How often a running command yields to the event loop, so that Ctrl-C is seen. */
const YIELD_MS = 20;

class Quit extends Error {}

const unquoted = (path: string): string => path.replace(/^"(.*)"$/, '$1');

function write(path: string, content: string | Uint8Array): string[] {
  writeOutputs([{ path: unquoted(path), content }]);
  return [`Wrote ${unquoted(path)}.`];
}

function hostCommands({ warn }: Run, options: RunOptions): Commands {
  return {
    screenshot: {
      takes: 'FILE',
      summary: 'write the tube as it looks now, as PNG',
      run({ dbg: { timeline, machine, map } }, path) {
        const [tubes, camera] = [new Tubes(machine.options), pictureOptions(options)];
        timeline.redraw(tubes, camera.exposureUs);
        const picture = tubes.photograph(machine.timeUs, camera);
        const reply = write(path, encodePng(picture));
        warnIfBlank(picture.rgba, machine, map, warn);
        return reply;
      },
    },
    save: {
      takes: 'FILE',
      summary: 'write a snapshot of this moment, for --resume',
      run: ({ dbg }, path) => write(path, formatSnapshot(dbg.machine.snapshot())),
    },
    mount: {
      takes: 'FILE',
      summary: 'put a tape in the reader',
      *run({ dbg }, path) {
        forgetNamedPipes();
        const medium = readTapeFile(unquoted(path));
        yield* dropNotice(dbg);
        dbg.timeline.apply({ kind: 'mount', medium });
      },
    },
    quit: {
      aliases: ['q', 'exit'],
      summary: 'leave the debugger, as the end of input does',
      run() {
        throw new Quit();
      },
    },
  };
}

/** A bad command prints an error, and the debugger carries on. */
function* replyTo(commandLine: CommandLine, line: string): Reply {
  try {
    yield* commandLine.perform(line);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    printMessage(`error: ${error.message}\n`);
  }
}

/** While a command runs, Ctrl-C stops the program. While output is blocked on a pipe, it ends the debugger. */
async function runCommand(commandLine: CommandLine, line: string): Promise<void> {
  let yieldedMs = performance.now();
  onInterrupt(() => {
    commandLine.dbg.interrupt();
    return !hasQueuedWrites();
  });
  for (const text of replyTo(commandLine, line)) {
    if (text !== undefined) print(`${text}\n`);
    if (!hasQueuedWrites() && performance.now() - yieldedMs < YIELD_MS) continue;
    await flushWrites();
    yieldedMs = performance.now();
  }
  await flushWrites();
  onInterrupt(() => process.stdin.isTTY === true);
}

async function debug(names: string[], options: RunOptions): Promise<void> {
  claimInput();
  const run = await prepareRun(names, options, (machine) => new Timeline(machine));
  warnIfNotStarted(run);
  const dbg = new Debugger(run.program, run.target as Timeline, run.runner);
  const commandLine = new CommandLine(dbg, hostCommands(run, options));
  const atTerminal = process.stdin.isTTY;
  if (options.seconds !== undefined) dbg.timeoutUs = Math.round(1e6 * options.seconds);
  else if (atTerminal) dbg.timeoutUs = NEVER;
  watchForWarnings(dbg.machine, dbg.map, run.warn, options.warn);
  const recorders = await openRecorders(run, options);
  onInterrupt(() => atTerminal === true);
  if (atTerminal) {
    printMessage('"help" lists the commands. Tab completes, and Ctrl-C stops the program.\n');
    await runCommand(commandLine, 'where');
  }
  const lines = atTerminal ? terminalLines(commandLine) : pipedLines();
  try {
    for await (const line of lines) await runCommand(commandLine, line);
  } catch (error) {
    if (!(error instanceof Quit)) throw error;
  }
  recorders.finish();
}

export function define(command: CliCommand): void {
  const timeout = `none at a terminal, else ${DEFAULT_TIMEOUT_US / 1e6}`;
  addOutputOptions(addSetupOptions(command))
    .optionsGroup('Options:')
    .option('--seconds <n>', `the most that one command runs (default: ${timeout})`, fraction(0, MAX_SECONDS))
    .addOption(warnOption())
    .usage('[options] <program...> [-- game arguments]')
    .description('Debug a program, forwards and backwards. Commands come from standard input; "help" lists them.')
    .action(debug);
}
