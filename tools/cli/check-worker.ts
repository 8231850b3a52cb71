/** One thread of `type30 check`. */

import { Tinypool } from 'tinypool';
import type { Assembly } from '../../asm/types.ts';
import { findGame } from '../../roms/games.ts';
import { watchCoverage } from '../check/coverage.ts';
import type { Mutation } from '../check/mutations.ts';
import { Pace } from '../check/pace.ts';
import { Referee } from '../check/referee.ts';
import type { Mismatch } from '../check/replay.ts';
import { openGame } from '../node/game.ts';

/** The program, so that no thread assembles it again. Its record cannot be sent to a thread, and is not needed. */
export interface WorkerData {
  readonly name: string;
  readonly assembly: Omit<Assembly, 'record'>;
}

/** The seeds are tried in order until one shows a difference. All the jobs of a thread are for the same game. */
export interface Job {
  readonly game: string;
  readonly seeds: readonly [first: number, last: number];
  readonly fit?: readonly string[];
  readonly coverage?: boolean;
  readonly pace?: boolean;
  readonly mutation?: Mutation;
}

export interface JobResult {
  readonly mismatch: Mismatch | undefined;
  readonly frames: number;
  readonly scenes: Pace['scenes'];
  /** The instructions that this thread has executed so far. */
  readonly executed: ReadonlySet<number>;
}

let referee: Referee | undefined;
let executed = new Set<number>();

export default async function runJob({ game, fit, seeds, coverage, pace, mutation }: Job): Promise<JobResult> {
  const [first, last] = seeds;
  if (!referee) {
    const { name, assembly }: WorkerData = Tinypool.workerData;
    const open = await openGame(game, { name, assembly: assembly as Assembly, game: findGame(game) });
    referee = new Referee(open, fit);
    if (coverage) executed = watchCoverage(referee.machine, open.program);
  }
  const { scenes } = pace ? referee.measurePace() : new Pace();
  referee.frames = 0;
  let mismatch: Mismatch | undefined;
  for (let seed = first; seed <= last && !mismatch; seed++) mismatch = referee.checkSeed(seed, mutation && [mutation]);
  return { mismatch, frames: referee.frames, scenes, executed };
}
