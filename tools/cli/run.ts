/** `type30 run`: runs a program headless, as fast as the host allows. */

import type { Command } from 'commander';
import { FRAME_LABEL } from '../../roms/kit/game.ts';
import { inlineFunctions } from '../node/inlining.ts';
import { executeRun } from './execute.ts';
import { prepareRun } from './prepare.ts';
import type { RunLoopOptions } from './run-loop.ts';
import { addRunOptions, type RunOptions } from './run-options.ts';
import { repeatIfWatched } from './watch.ts';

interface Options extends RunOptions {
  readonly pace?: boolean;
  readonly coverage?: boolean;
}

async function runOnce(names: string[], options: Options): Promise<void> {
  inlineFunctions('short');
  const run = await prepareRun(names, options);
  // The run itself may spend hours in a few functions of the processor, where inlining pays.
  inlineFunctions('usual');
  if (!options.pace && !options.coverage) return executeRun(run, options);
  const { watchForReports } = await import('./run-reports.ts');
  const reporting: RunLoopOptions = { ...options, reports: true };
  return executeRun(run, reporting, watchForReports(run, options));
}

export function define(command: Command): void {
  addRunOptions(command)
    .option('--pace', `give the frame times and the dot rate; a frame starts at the label ${FRAME_LABEL}`)
    .option('--coverage', 'count the instructions that ran, and name the rest')
    .usage('[options] <program...> [-- game arguments]')
    .description('Run a program headless. Addresses and words are octal; counts and times are decimal.')
    .action((names: string[], options: Options) => repeatIfWatched(options, () => runOnce(names, options)));
}
