/** `type30 profile`: runs a program, and reports its time and dots by routine, label and frame. */

import type { Command } from 'commander';
import { FRAME_LABEL } from '../../roms/kit/game.ts';
import { markedListing } from '../debugger/profiler/listing.ts';
import { Profiler } from '../debugger/profiler/profiler.ts';
import { DEFAULT_ROWS, formatProfile } from '../debugger/profiler/report.ts';
import { claimOutputs } from '../node/claims.ts';
import { inlineFunctions } from '../node/inlining.ts';
import { checkOverwrite, writeOutputs } from '../node/outputs.ts';
import { mapOf, parseAddress } from '../program/addresses.ts';
import { executeRun } from './execute.ts';
import { prepareRun, type Run } from './prepare.ts';
import type { RunLoopOptions } from './run-loop.ts';
import { addRunOptions, type RunOptions } from './run-options.ts';
import { forOption, wholeNumber } from './values.ts';
import { repeatIfWatched } from './watch.ts';

const LISTING = { use: 'the listing' };

interface ProfileOptions extends RunOptions {
  readonly frame?: string;
  readonly listing?: string;
  readonly rows?: number;
}

function frameAddress({ program, machine }: Run, frame: string | undefined): number | undefined {
  if (frame !== undefined) return forOption('--frame', () => parseAddress(program, frame, machine.options.memoryWords));
  return mapOf(program).symbols.find(({ name, kind }) => name === FRAME_LABEL && kind === 'label')?.value;
}

async function runProfile(names: string[], options: ProfileOptions): Promise<void> {
  const { listing } = options;
  inlineFunctions('short');
  const run = await prepareRun(names, options);
  const { program, machine } = run;
  if (listing !== undefined) {
    claimOutputs([listing], LISTING);
    checkOverwrite(listing);
  }
  const profiler = new Profiler(machine, mapOf(program), frameAddress(run, options.frame), program.assembly);
  const reporting: RunLoopOptions = { ...options, reports: true };
  await executeRun(run, reporting, () => {
    const profile = profiler.finish();
    if (listing !== undefined) writeOutputs([{ path: listing, content: markedListing(profiler) }], LISTING);
    const gap = machine.typed !== '' || listing === '-' ? '\n' : '';
    return { fields: { profile }, text: gap + formatProfile(program.name, profile, options.rows) };
  });
}

export function define(command: Command): void {
  command
    .optionsGroup('The profile:')
    .option('--frame <label>', `a label or address that is passed once a frame (default: ${FRAME_LABEL})`)
    .option('--listing <file>', 'the source, with the runs and the time of each line')
    .option('--rows <n>', `routines and labels to show (default: ${DEFAULT_ROWS})`, wholeNumber(1, 100_000));
  addRunOptions(command)
    .usage('[options] <program...> [-- game arguments]')
    .description('Run a program, and show its time and its dots by routine, by label and by frame.')
    .action((names: string[], options: ProfileOptions) => repeatIfWatched(options, () => runProfile(names, options)));
}
