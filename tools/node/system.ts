/** Calls to the file system, with their failures put into plain words. */

import fs from 'node:fs';
import { UsageError } from '../harness/errors.ts';

export const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'no such file or folder',
  EISDIR: 'it is a folder',
  EEXIST: 'it is a file',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is too large for the disk',
  ELOOP: 'its links go in a circle',
  ENAMETOOLONG: 'the name is too long',
};

/** The reader of a pipe has gone. The command then ends quietly. */
export class ClosedPipe extends Error {}

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';

export function attempt<T>(what: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (codeOf(error) === 'EPIPE') throw new ClosedPipe();
    throw new UsageError(`cannot ${what}: ${CAUSES[codeOf(error)] ?? (error as Error).message}`);
  }
}

/** Repeats a transfer on a pipe or terminal that another process has set not to block. */
export function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function statOf(path: string): fs.Stats | undefined {
  return fs.statSync(path, { throwIfNoEntry: false });
}
