/** Reads files and standard input, each up to a limit, and remembers what was read. */

import fs from 'node:fs';
import { UsageError } from '../harness/errors.ts';
import { attempt, patiently, statOf } from './system.ts';

const MAX_INPUT_BYTES = 32 << 20;
const CHUNK_BYTES = 1 << 16;
const STANDARD_INPUT = 0;

function readToEnd(descriptor: number, maxBytes: number): Uint8Array {
  const chunks: Buffer[] = [];
  for (let total = 0; total <= maxBytes; ) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const length = patiently(() => fs.readSync(descriptor, chunk));
    if (length === 0) return Buffer.concat(chunks);
    chunks.push(Buffer.from(chunk.subarray(0, length)));
    total += length;
  }
  throw new Error(`it is larger than the limit of ${maxBytes} bytes`);
}

const readAt = new Map<string, number | undefined>();
let standardInputTaken = false;
/** Kept, since `--watch` cannot read it a second time. */
let standardInput: Uint8Array | undefined;

/** Every file that this command has read or tried to, with the time of its last change before that. */
export function filesRead(): Map<string, number | undefined> {
  return readAt;
}

/** Before the same work is done again. */
export function forgetInputs(): void {
  readAt.clear();
  standardInputTaken = false;
}

/** Standard input serves one reader; a second would find it empty. */
export function claimStandardInput(): void {
  if (standardInputTaken) throw new UsageError('standard input is named for two inputs');
  standardInputTaken = true;
}

export function readStandardInput(maxBytes: number, what = 'standard input'): Uint8Array {
  claimStandardInput();
  standardInput ??= attempt(`read ${what}`, () => readToEnd(STANDARD_INPUT, maxBytes));
  return standardInput;
}

const isStandardInput = (path: string): boolean => /^(-|\/dev\/stdin|\/(dev|proc\/self)\/fd\/0)$/.test(path);

/** True for standard input and for a shell's `<(command)`, which lie in no folder. */
export const isStream = (path: string): boolean => isStandardInput(path) || /^\/(dev|proc\/self)\/fd\//.test(path);

/** `what` says what the file is for, such as `the script`. Reading stops at the limit, even on an endless device. */
export function readInput(path: string, what = '', maxBytes = MAX_INPUT_BYTES): Uint8Array {
  const named = `${what} ${path}`.trimStart();
  attempt(`read ${named}`, () => readAt.set(path, statOf(path)?.mtimeMs));
  if (isStandardInput(path)) return readStandardInput(maxBytes, named);
  return attempt(`read ${named}`, () => {
    const descriptor = fs.openSync(path, 'r');
    try {
      return readToEnd(descriptor, maxBytes);
    } finally {
      fs.closeSync(descriptor);
    }
  });
}
