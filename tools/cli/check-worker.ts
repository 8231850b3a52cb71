/** One thread of `type30 check`. */

import type { Assembly } from '../../asm/types.ts';
import { findGame } from '../../roms/games.ts';
import { type Job, type JobOptions, type JobResult, type JobRunner, jobRunner } from '../check/jobs.ts';
import { openGame } from '../node/game.ts';
import { inlineFunctions } from '../node/inlining.ts';

export interface WorkerData {
  readonly game: string;
  readonly options: JobOptions;
  /** The program, so that no thread assembles it again. Its record cannot be sent to a thread, and is not needed. */
  readonly name: string;
  readonly assembly: Omit<Assembly, 'record'>;
}

let run: JobRunner | undefined;

async function start(): Promise<JobRunner> {
  const { Tinypool } = await import('tinypool');
  const { game, options, name, assembly }: WorkerData = Tinypool.workerData;
  inlineFunctions('short');
  return jobRunner(await openGame(game, { name, assembly: assembly as Assembly, game: findGame(game) }), options);
}

export default async function runJob(job: Job): Promise<JobResult> {
  run ??= await start();
  return run(job);
}
