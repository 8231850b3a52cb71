/**
 * Stores a timeline's checkpoints, and the operations between them, in bounded memory. When the checkpoints fill half
 * of it, every second one is dropped. When the operations fill the rest, the oldest part of the history is dropped.
 */

import type { Snapshot } from '../../emulator/snapshot.ts';
import { BANK_WORDS } from '../../emulator/word.ts';
import type { Operation } from '../script/operations.ts';
import { sum } from '../text/format.ts';

const HISTORY_BYTES = 64 * 2 ** 20;
const FIRST_SPACING_US = 1_000_000;
/** A checkpoint costs about as much as running for a second, so their spacing grows with the run, up to this. */
const LONG_RUN_SPACING_US = 8_000_000;
const SPACING_SHARE = 1 / 16;
/** History is dropped only up to a checkpoint, so take one early when new operations fill this share of memory. */
const MAX_NEW_SHARE = 1 / 16;

/** Sizes on V8's heap, rounded up. */
const BANK_BYTES = 9 * BANK_WORDS;
const SNAPSHOT_BYTES = 4096;
const OPERATION_BYTES = 512;
const CHARACTER_BYTES = 2;

export type TimedOperation = Operation & { readonly timeUs: number };

export interface Checkpoint {
  readonly snapshot: Snapshot;
  /** How many operations came before it. */
  readonly operations: number;
}

export function timeOf(checkpoint: Checkpoint): number {
  return checkpoint.snapshot.scheduler.timeUs;
}

function charactersIn(data: unknown): number {
  if (typeof data === 'string') return data.length;
  return typeof data === 'object' && data !== null ? sum(Object.values(data), charactersIn) : 0;
}

/** Counts all of the drum in each checkpoint, since any of it may have changed. */
function checkpointBytes(snapshot: Snapshot): number {
  const characters = snapshot.typewriter.typed.length + snapshot.typist.keys.length + charactersIn(snapshot.devices);
  return SNAPSHOT_BYTES + BANK_BYTES * snapshot.banks.filter(Boolean).length + CHARACTER_BYTES * characters;
}

/** Allows 3 bytes for each element of a text or a medium, which covers the copy that the checkpoints share. */
function operationBytes(operation: TimedOperation): number {
  return OPERATION_BYTES + 3 * sum(Object.values(operation), (value) => (value as ArrayLike<unknown>)?.length ?? 0);
}

export class History {
  /** Oldest first. */
  operations: TimedOperation[] = [];
  /** False once the start of the run has been dropped. */
  complete = true;
  #checkpoints: (Checkpoint & { readonly bytes: number })[] = [];
  #spacingUs = FIRST_SPACING_US;
  #operationBytes = 0;
  /** Of the operations since the last checkpoint. */
  #newOperationBytes = 0;

  constructor(
    first: Snapshot,
    private readonly maxBytes = HISTORY_BYTES,
  ) {
    this.addCheckpoint(first);
  }

  get first(): Checkpoint {
    return this.#checkpoints[0];
  }

  get bytes(): number {
    return sum(this.#checkpoints, ({ bytes }) => bytes) + this.#operationBytes;
  }

  get checkpointDueUs(): number {
    if (this.#newOperationBytes > this.maxBytes * MAX_NEW_SHARE) return 0;
    const lastUs = timeOf(this.#checkpoints[this.#checkpoints.length - 1]);
    const shareUs = Math.round(SPACING_SHARE * (lastUs - timeOf(this.first)));
    return lastUs + Math.max(this.#spacingUs, Math.min(shareUs, LONG_RUN_SPACING_US));
  }

  /** The last checkpoint that is no later than `timeUs`, and earlier than a count of instructions. */
  checkpointBefore(timeUs: number, instructions: number): Checkpoint {
    const early = (each: Checkpoint): boolean => timeOf(each) <= timeUs && each.snapshot.instructions < instructions;
    return this.#checkpoints.findLast(early) ?? this.first;
  }

  addOperation(operation: TimedOperation): void {
    this.operations.push(operation);
    this.#operationBytes += operationBytes(operation);
    this.#newOperationBytes += operationBytes(operation);
  }

  addCheckpoint(snapshot: Snapshot): void {
    this.#checkpoints.push({ snapshot, operations: this.operations.length, bytes: checkpointBytes(snapshot) });
    this.#newOperationBytes = 0;
    while (this.bytes - this.#operationBytes > this.maxBytes / 2 && this.#checkpoints.length > 2) {
      this.#checkpoints = this.#checkpoints.filter((_, index, all) => index % 2 === 0 || index === all.length - 1);
      this.#spacingUs *= 2;
    }
    // Leave room for the operations that will come before the next checkpoint.
    while (this.bytes > this.maxBytes * (1 - 2 * MAX_NEW_SHARE) && this.#checkpoints.length > 1) {
      const kept = this.#checkpoints.slice(Math.ceil(this.#checkpoints.length / 8));
      this.#checkpoints = kept.map((each) => ({ ...each, operations: each.operations - kept[0].operations }));
      this.#keepOperations(kept[0].operations);
      this.complete = false;
    }
  }

  /** Keeps only the checkpoints before `timeUs`, and the first `count` operations. */
  cut(timeUs: number, count: number): void {
    const kept = this.#checkpoints.filter((each) => timeOf(each) < timeUs && each.operations <= count);
    this.#checkpoints = kept.length > 0 ? kept : [this.#checkpoints[0]];
    this.#keepOperations(0, count);
  }

  #keepOperations(from: number, to?: number): void {
    this.operations = this.operations.slice(from, to);
    this.#operationBytes = sum(this.operations, operationBytes);
  }
}
