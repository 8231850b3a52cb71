/** The pieces into which `type30 check` cuts its work, so that threads can share it. */

import { watchCoverage } from './coverage.ts';
import type { Mutation } from './mutations.ts';
import { Pace } from './pace.ts';
import { type OpenGame, Referee } from './referee.ts';
import type { Mismatch } from './replay.ts';

/** The same for all the jobs of a run. */
export interface JobOptions {
  readonly fit?: readonly string[];
  readonly coverage?: boolean;
  readonly pace?: boolean;
}

/** The seeds are tried in order until one shows a difference. */
export interface Job {
  readonly seeds: readonly [first: number, last: number];
  readonly mutation?: Mutation;
}

export interface JobResult {
  readonly mismatch: Mismatch | undefined;
  readonly frames: number;
  readonly scenes: Pace['scenes'];
  /** The instructions that this runner has executed so far. */
  readonly executed: ReadonlySet<number>;
}

export type JobRunner = (job: Job) => JobResult;

export function jobRunner(open: OpenGame, { fit, coverage, pace }: JobOptions): JobRunner {
  const referee = new Referee(open, fit);
  const executed = coverage ? watchCoverage(referee.machine, open.program) : new Set<number>();
  return ({ seeds: [first, last], mutation }) => {
    const { scenes } = pace ? referee.measurePace() : new Pace();
    referee.frames = 0;
    let mismatch: Mismatch | undefined;
    for (let seed = first; seed <= last && !mismatch; seed++)
      mismatch = referee.checkSeed(seed, mutation && [mutation]);
    return { mismatch, frames: referee.frames, scenes, executed };
  };
}
