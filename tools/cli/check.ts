/** `type30 check`: compares a game's PDP-1 program with its reference model. */

import { availableParallelism } from 'node:os';
import { parse, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { quote } from 'shell-quote';
import type { Assembly } from '../../asm/types.ts';
import { WORD_MASK } from '../../emulator/word.ts';
import { findGame, GAME_NAMES, GAMES } from '../../roms/games.ts';
import { FRAME_LABEL } from '../../roms/kit/game.ts';
import { type Job, type JobOptions, type JobResult, type JobRunner, jobRunner } from '../check/jobs.ts';
import { chooseMutations } from '../check/mutations.ts';
import { NO_MODEL } from '../check/no-model.ts';
import { Pace } from '../check/pace.ts';
import type { OpenGame } from '../check/referee.ts';
import { describeMismatch, isReplayScript, type Mismatch, replayScript } from '../check/replay.ts';
import { openGame } from '../node/game.ts';
import { inlineFunctions } from '../node/inlining.ts';
import { writeOutputs } from '../node/outputs.ts';
import { onlyReplace } from '../node/overwrite.ts';
import { checkProgram } from '../node/program.ts';
import { Progress } from '../node/progress.ts';
import { print } from '../node/streams.ts';
import { flushWrites } from '../node/write-queue.ts';
import { labelAddress, type Program } from '../program/program.ts';
import { messageOf, ProgramError, UsageError } from '../text/errors.ts';
import { coverageReport, mutationReport, paceReport } from './check-report.ts';
import type { WorkerData } from './check-worker.ts';
import { fitOption, wholeNumber } from './values.ts';

interface CheckOptions extends JobOptions {
  readonly seeds: Job['seeds'];
  readonly threads?: number;
  readonly faults?: number;
}

const REPLAYS_ONLY = onlyReplace('a script that check wrote', (content) => isReplayScript(content.toString()));

/** A check is short if it has at most this many jobs for each core. */
const SHORT_CHECK_JOBS = 5;

const faultCount = wholeNumber(1, 100_000);

function seedRange(text: string): Job['seeds'] {
  const [, first, last = first] = (/^(\d+)(?:-(\d+))?$/.exec(text) ?? []).filter(Boolean).map(Number);
  if (first <= last && last <= WORD_MASK) return [first, last];
  throw new InvalidArgumentError(`It must be a seed or a range such as 1-100, from 0 to ${WORD_MASK}.`);
}

/** A built-in game's name, or that of a source without its folder and its suffix. */
const nameOf = (program: Program): string => parse(program.name).name;

const report = (program: Program, lines: string[]): void => print(`${nameOf(program)}: ${lines.join('\n')}\n`);

/** For its first seconds a thread keeps a second core busy compiling, so a short check is quicker with fewer. */
function threadsFor(jobs: readonly Job[], asked: number | undefined): number {
  const cores = availableParallelism();
  return Math.min(jobs.length, asked ?? (jobs.length > SHORT_CHECK_JOBS * cores ? cores : Math.ceil(cores / 2)));
}

/** Runs the jobs on worker threads, and yields their results in the order of the jobs. */
async function* onWorkers(workerData: WorkerData, jobs: readonly Job[], size: number): AsyncGenerator<JobResult> {
  const { Tinypool } = await import('tinypool');
  const filename = new URL('./check-worker.js', import.meta.url).href;
  // With atomics, a thread would sleep before it has passed on what a game prints with console.log.
  const pool = new Tinypool({ filename, workerData, minThreads: size, maxThreads: size, useAtomics: false });
  const results = jobs.map((job) => pool.run(job));
  // If the caller stops early, the remaining jobs are rejected.
  Promise.allSettled(results);
  try {
    while (results.length > 0) yield await results.shift();
  } finally {
    await pool.destroy();
  }
}

async function* onThisThread(run: JobRunner, jobs: readonly Job[]): AsyncGenerator<JobResult> {
  inlineFunctions('short');
  for (const job of jobs) {
    yield run(job);
    // This lets a signal be handled.
    await flushWrites();
  }
}

async function* runJobs(
  game: string,
  open: OpenGame,
  jobs: Job[],
  options: JobOptions,
  threads?: number,
): AsyncGenerator<JobResult> {
  const { program } = open;
  const assembly = { ...(program.assembly as Assembly), record: undefined };
  const size = threadsFor(jobs, threads);
  const unit = jobs[0].mutation ? 'faults' : 'seeds';
  // Ctrl-C must wait for a job on this thread, and only one seed of a built-in game is sure to be short.
  const results =
    size === 1 && program.game && unit === 'seeds'
      ? onThisThread(jobRunner(open, options), jobs)
      : onWorkers({ game, options, name: program.name, assembly }, jobs, size);
  const progress = new Progress();
  let done = 0;
  try {
    for await (const result of results) {
      yield result;
      done++;
      await progress.show(done / jobs.length, `${nameOf(program)}: ${done} of ${jobs.length} ${unit}`);
    }
  } finally {
    progress.hide();
  }
}

function reportMismatch(program: Program, mismatch: Mismatch, { fit }: CheckOptions): never {
  const name = nameOf(program);
  const path = `${name}-${mismatch.seed}.script`;
  let advice = `replay it with: ${quote(['type30', 'run', program.name, ...(fit ? ['--fit', fit.join()] : []), '--input', path])}`;
  try {
    writeOutputs([{ path, content: replayScript(name, mismatch), overwriteCheck: REPLAYS_ONLY }]);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    advice = error.message;
  }
  throw new ProgramError(`${describeMismatch(name, mismatch)}\n${advice}`);
}

async function checkSeeds(game: string, opened: OpenGame, options: CheckOptions): Promise<void> {
  const { program, game: definition } = opened;
  const { seeds, coverage, threads, fit } = options;
  const [first, last] = seeds;
  const each = Array.from({ length: last - first + 1 }, (_, at) => first + at);
  const jobs = each.map((seed): Job => ({ seeds: [seed, seed] }));
  const executed = new Set<number>();
  const pace = new Pace();
  let frames = 0;
  for await (const result of runJobs(game, opened, jobs, { fit, coverage, pace: options.pace }, threads)) {
    if (result.mismatch) reportMismatch(program, result.mismatch, options);
    frames += result.frames;
    for (const address of result.executed) executed.add(address);
    for (const [scene, figures] of result.scenes) pace.add(scene, figures);
  }
  if (frames === 0) throw new UsageError(`${game}: its trials make no move, so nothing was checked`);
  const result = definition === NO_MODEL ? 'it has no model to compare with, but did not stop' : 'no difference';
  const summary = `${result} in ${frames} ticks, seeds ${first} to ${last}`;
  report(program, [summary, ...(options.pace ? paceReport(pace) : [])]);
  if (coverage) report(program, coverageReport(program, executed));
}

async function check(game: string, options: CheckOptions): Promise<void> {
  const { seeds, faults, threads, fit } = options;
  const opened = await openGame(game);
  const { program, game: definition } = opened;
  await checkProgram(program);
  if (!program.assembly) throw new UsageError(`${game} is no source, and check needs its labels`);
  if (faults && definition === NO_MODEL)
    throw new UsageError(`--faults needs a model to catch them, and ${game} has none`);
  labelAddress(program, FRAME_LABEL);
  const mutations = faults ? chooseMutations(program, definition.rules, faults, seeds[0]) : [];
  await checkSeeds(game, opened, options);
  if (!faults) return;
  const jobs = mutations.map((mutation) => ({ seeds, mutation }));
  const caught: boolean[] = [];
  for await (const { mismatch } of runJobs(game, opened, jobs, { fit }, threads)) caught.push(mismatch !== undefined);
  const escaped = mutations.filter((_, at) => !caught[at]);
  report(program, mutationReport(program, faults, escaped));
}

/** Reports an exception from a folder's code as one message, with the first stack frame that is in the folder. */
function blameFolder(folder: string, error: unknown): never {
  if (findGame(folder) || error instanceof UsageError || error instanceof ProgramError) throw error;
  const inFolder = (line: string): boolean =>
    line.includes(resolve(folder)) || line.includes(pathToFileURL(folder).href);
  const frames = error instanceof Error ? error.stack?.match(/(?<=^ +)at .*/gm) : undefined;
  throw new UsageError([`${folder}: ${messageOf(error)}`, frames?.find(inFolder) ?? []].flat().join(', '));
}

export function define(command: Command): void {
  command
    .description('Play a game on the PDP-1 and on its reference model, and compare them after every frame.')
    .argument(
      '[game]',
      `${GAME_NAMES}, a folder with a game.mjs or game.js, or any source; without one, every built-in game`,
    )
    .addOption(new Option('--seeds <range>', 'the seeds to play').argParser(seedRange).default([1, 10], '1-10'))
    .option(
      '--threads <n>',
      'how many to use (default: one a core, or half as many for a short check)',
      wholeNumber(1, 256),
    )
    .addOption(fitOption())
    .option('--coverage', 'count the instructions that ran, and name the rest')
    .option('--pace', 'give frame times and dot rates by scene')
    .option('--faults <n>', 'then plant this many faults in the rules, and name those not caught', faultCount)
    .action(async (named: string | undefined, options: CheckOptions) => {
      for (const game of named === undefined ? GAMES.map(({ name }) => name) : [named]) {
        await check(game, options).catch((error) => blameFolder(game, error));
      }
    });
}
