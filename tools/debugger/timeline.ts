/**
 * Records a machine's run so that it can be rewound: checkpoints, and every operation with its time.
 *
 * To go back, it replays from a checkpoint on a copy, then loads the copy's state into the machine. The machine's
 * hooks and listeners therefore see each moment only once. Running or operating in the past drops the recorded future.
 */

import type { Hook } from '../../emulator/hooks.ts';
import { Machine } from '../../emulator/machine.ts';
import type { MachineView } from '../../emulator/machine-view.ts';
import { VISIBLE_MS } from '../../emulator/phosphor/p7.ts';
import type { Tubes } from '../../emulator/phosphor/tubes.ts';
import { NEVER } from '../../emulator/scheduler.ts';
import { isErrorStop, type Stop } from '../../emulator/stop.ts';
import type { Operable } from '../script/operable.ts';
import { type Operation, typeOf } from '../script/operations.ts';
import { type Checkpoint, History, timeOf } from './history.ts';
import { Replay } from './replay.ts';

export class Timeline implements Operable {
  /** Read-only, so that every change goes through `apply` and is recorded. */
  readonly machine: MachineView;
  readonly history: History;
  readonly #machine: Machine;
  /** A copy that no replay is using. A new machine is slow until its engine has learnt the program. */
  #spare: Machine | undefined;
  /** Set while rewound: the end of the record, and how many operations precede the machine's position. */
  #past: { readonly end: Checkpoint; readonly operations: number } | undefined;
  #endedInError = false;
  /** The last call of a hook. Returning to the end of the record restores the machine, which would repeat it. */
  #lastHook = { timeUs: -1, address: -1 };
  #returnedToEnd = false;

  /** The record begins with the machine's present state. From then on, change the machine only through this object. */
  constructor(machine: Machine, historyBytes?: number) {
    this.machine = this.#machine = machine;
    this.history = new History(machine.snapshot(), historyBytes);
  }

  get startUs(): number {
    return timeOf(this.history.first);
  }

  get endUs(): number {
    return this.#past ? timeOf(this.#past.end) : this.machine.timeUs;
  }

  get rewound(): boolean {
    return this.#past !== undefined;
  }

  apply(operation: Operation): void {
    const { timeUs } = this.machine;
    this.dropFuture();
    typeOf(operation).apply(this.#machine, operation);
    if (this.#endedInError) this.history.addOperation({ kind: 'error-stop', timeUs });
    this.#endedInError = false;
    this.history.addOperation({ ...operation, timeUs });
    this.#checkpointIfDue();
  }

  runUntil(timeUs: number, instructions: number = NEVER): Stop {
    const machine = this.#machine;
    this.dropFuture();
    this.#endedInError = false;
    for (;;) {
      this.#checkpointIfDue();
      // The machine detects an endless wait only when it has no time limit, so skip the next checkpoint's limit.
      const stop =
        timeUs === NEVER && machine.waiting
          ? machine.runUntil(NEVER, Math.min(instructions, machine.instructions + 1))
          : machine.runUntil(Math.min(timeUs, this.history.checkpointDueUs), instructions);
      this.#endedInError = isErrorStop(stop.reason);
      if (stop.reason !== 'limit' || machine.timeUs >= timeUs || machine.instructions >= instructions) return stop;
    }
  }

  /** For a hook with side effects, such as a bot: it is never called twice for one moment. */
  before(where: number | 'any', hook: Hook): () => void {
    return this.machine.before(where, (address) => {
      const { timeUs } = this.machine;
      if (this.#returnedToEnd && this.#lastHook.timeUs === timeUs && this.#lastHook.address === address) return false;
      this.#lastHook = { timeUs, address };
      this.#returnedToEnd = false;
      return hook(address);
    });
  }

  /** Moves within the record to a time or a count of instructions, whichever comes first. */
  goTo(timeUs: number, instructions: number = NEVER): void {
    this.adopt(this.replayBefore(timeUs, instructions).seek(timeUs, instructions), instructions);
  }

  /** Redraws the display for the present moment, by replaying the dots that are still visible. */
  redraw(tubes: Tubes, exposureUs = 0): void {
    const replay = this.replayBefore(this.machine.timeUs - 1000 * VISIBLE_MS - exposureUs);
    tubes.clear();
    const stopListening = replay.machine.listen(tubes);
    replay.seek(this.machine.timeUs);
    stopListening();
    this.release(replay);
  }

  /** A replay that starts at the last checkpoint before a time or a count of instructions. */
  replayBefore(timeUs: number, instructions: number = NEVER): Replay {
    return this.#replay(this.history.checkpointBefore(timeUs, instructions));
  }

  /** A replay that starts at the machine's position, if it is rewound. */
  replayOnward(): Replay | undefined {
    return this.#past && this.#replay({ snapshot: this.machine.snapshot(), operations: this.#past.operations });
  }

  /** Lets the next replay use this one's machine. Remove its hooks and listeners first. */
  release(replay: Replay): void {
    this.#spare = replay.machine;
  }

  /**
   * Moves the machine to a replay's position, and releases the replay. A step to the record's last count of
   * `instructions` goes to its end.
   */
  adopt(replay: Replay, instructions: number = NEVER): void {
    const end = this.#past?.end ?? { snapshot: this.machine.snapshot(), operations: this.history.operations.length };
    const last = end.snapshot.instructions;
    const atEnd = replay.ended || (instructions === last && replay.machine.instructions === last);
    this.#machine.restore(atEnd ? end.snapshot : replay.machine.snapshot());
    this.#returnedToEnd = atEnd;
    this.#past = atEnd ? undefined : { end, operations: replay.position };
    this.release(replay);
  }

  /** Makes the machine's position the end of the record. */
  dropFuture(): void {
    if (!this.#past) return;
    this.history.cut(this.machine.timeUs, this.#past.operations);
    this.#past = undefined;
    this.#endedInError = false;
  }

  #replay({ snapshot, operations }: Checkpoint): Replay {
    const copy = this.#spare ?? new Machine({ ...this.machine.options, engine: this.machine.engine });
    this.#spare = undefined;
    copy.restore(snapshot);
    return new Replay(copy, this.history.operations, operations, this.endUs);
  }

  #checkpointIfDue(): void {
    if (this.machine.timeUs >= this.history.checkpointDueUs) this.history.addCheckpoint(this.machine.snapshot());
  }
}
