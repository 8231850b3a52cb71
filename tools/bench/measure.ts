/** Timing by turns. A busy host only ever adds time, so each contender's best turn is the one that counts. */

import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../node/package.ts';
import { ProgramError, UsageError } from '../text/errors.ts';

export const FOLDER = mkdtempSync(join(tmpdir(), 'type30-bench-'));
process.on('exit', () => rmSync(FOLDER, { recursive: true, force: true }));

/** Runs a whole process in the benchmark's folder, and gives all that it printed. */
export function execute(command: string, args: readonly string[], input = ''): string {
  const { error, status, stdout, stderr } = spawnSync(command, args, { cwd: FOLDER, encoding: 'utf8', input });
  if (error) throw new UsageError(`cannot run ${command}: ${error.message}`);
  if (status !== 0) throw new UsageError(`${command} ${args.join(' ')} failed:\n${stderr}`);
  return stdout + stderr;
}

/** So that a run which stopped early is not taken for a quick one. */
export function expectOutput(proof: string, output: string): void {
  if (!output.includes(proof)) throw new ProgramError(`a run did not print "${proof}":\n${output}`);
}

export const COMMAND = join(PACKAGE_ROOT, 'dist/bin/main.js');

export function type30(args: readonly string[], nodeOptions: readonly string[] = []): string {
  return execute(process.execPath, [...nodeOptions, COMMAND, ...args]);
}

/** The least time of each, in milliseconds. */
export async function byTurns(turns: number, ...contenders: (() => unknown)[]): Promise<number[]> {
  const best = contenders.map(() => Number.POSITIVE_INFINITY);
  for (let turn = 0; turn < turns; turn++) {
    for (const [index, contender] of contenders.entries()) {
      const startMs = performance.now();
      await contender();
      best[index] = Math.min(best[index], performance.now() - startMs);
    }
  }
  return best;
}
