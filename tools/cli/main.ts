#!/usr/bin/env node
/** The `type30` command. It loads only the subcommand that is named. */

import { Command, CommanderError } from 'commander';
import { releaseOutputs } from '../node/outputs.ts';
import { packageVersion } from '../node/package.ts';
import { print } from '../node/streams.ts';
import { EXIT_USAGE, statusOf } from './failure.ts';
import { checkFileNames } from './values.ts';

type Loader = () => Promise<{ define(command: Command): void }>;

const COMMANDS: Readonly<Record<string, readonly [summary: string, load: Loader]>> = {
  new: ['make a small game to begin from', () => import('./new.ts')],
  asm: ['assemble MACRO sources to a tape', () => import('./asm.ts')],
  run: ['run a program headless, and photograph the tube', () => import('./run.ts')],
  play: ['play, write and debug in the browser', () => import('./play.ts')],
  debug: ['debug a program, forwards and backwards', () => import('./debug.ts')],
  profile: ['show where the time and the dots go', () => import('./profile.ts')],
  art: ['turn a drawing into a sprite, an outline or a dot list', () => import('./art.ts')],
  inspect: ['say what a tape is, and what it needs', () => import('./inspect.ts')],
  disasm: ['turn a tape back into source', () => import('./disasm.ts')],
  convert: ['turn text into a FIO-DEC tape, or such a tape into text', () => import('./convert.ts')],
  publish: ['write one HTML file that plays a program', () => import('./publish.ts')],
  send: ['send a program to a PiDP-1', () => import('./send.ts')],
  check: ['compare a game with its reference model', () => import('./check.ts')],
  lsp: ['serve an editor as a language server', () => import('./lsp.ts')],
};

const EXAMPLES = `
Examples:
  type30 play                                     the three games, in the browser
  type30 new mine                                 a game of your own, in the folder mine
  type30 run lander --demo --screenshot tube.png  ten seconds of the autopilot
  type30 asm mine.mac                             punch mine.rim
  type30 help run                                 every option of a command`;

async function main(words: string[]): Promise<void> {
  const named = words[0] === 'help' ? words[1] : words[0];
  const gameHelp = words[0] === 'help' && (await (await import('./settings.ts')).settingsHelp(named));
  if (gameHelp) return print(gameHelp);
  const program = new Command('type30')
    .description('A PDP-1 with the Type 30 display, and a MACRO assembler.')
    .enablePositionalOptions()
    .version(packageVersion())
    .addHelpText('after', EXAMPLES)
    .hook('preAction', (_, command) => checkFileNames(command))
    .exitOverride();
  let end = words.length;
  for (const [name, [summary, load]] of Object.entries(COMMANDS)) {
    const command = program.command(name).summary(summary);
    if (name !== named) continue;
    (await load()).define(command);
    // Where a game takes settings, what follows `--` is the game's. Elsewhere `--` only ends the options.
    if (words.includes('--') && command.options.some(({ long }) => long === '--settings')) end = words.indexOf('--');
    command.setOptionValue('gameArguments', words.slice(end + 1));
  }
  await program.parseAsync(words.slice(0, end), { from: 'user' }).catch((error) => {
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode && EXIT_USAGE;
  });
}

process.on('exit', releaseOutputs);
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || process.exit(EXIT_USAGE));
}

// The bundle is CommonJS, which has no `await` outside a function.
void statusOf(() => main(process.argv.slice(2))).then((status) => {
  process.exitCode = status || process.exitCode;
});
