/** How trouble is told, and the exit status that goes with it. */

import { ProgramError, UsageError } from '../harness/errors.ts';
import { ClosedPipe } from '../node/system.ts';

export const EXIT_PROGRAM = 1;
export const EXIT_USAGE = 2;

export function warn(message: string): void {
  process.stderr.write(`warning: ${message}\n`);
}

/** Names each of the options that was given, and what it lacks. */
export function warnOfIdle(options: Readonly<Record<string, unknown>>, lack: string): void {
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined) warn(`--${name} does nothing without ${lack}`);
  }
}

/** Tells a failure and gives its exit status. Any other exception is a bug of ours, and goes on with its stack. */
export function reportFailure(error: unknown): number {
  if (error instanceof ClosedPipe) return 0;
  if (!(error instanceof UsageError || error instanceof ProgramError)) throw error;
  process.stderr.write(`${/^[^\n]*:\d+: error: /.test(error.message) ? '' : 'error: '}${error.message}\n`);
  return error instanceof UsageError ? EXIT_USAGE : EXIT_PROGRAM;
}
