/** Detects breakpoints and watched writes on a machine, live or in a replay. */

import type { Writer } from '../../emulator/hooks.ts';
import type { MachineView } from '../../emulator/machine-view.ts';

/** What triggers a breakpoint. With neither `addresses` nor `watched`, it triggers when its condition becomes true. */
export interface Trigger {
  /** Triggers before the instructions at these addresses. */
  readonly addresses?: readonly number[];
  /** Triggers when this word is written, even with an unchanged value. */
  readonly watched?: number;
  readonly condition?: ((machine: MachineView) => boolean) | undefined;
}

export interface Write {
  /** The address of the instruction. Undefined if a deposit or a sequence break wrote the word. */
  readonly writer: number | undefined;
  readonly before: number;
  readonly after: number;
}

/** A time or a count of instructions, whichever comes first. */
export interface Moment {
  readonly timeUs: number;
  readonly instructions?: number;
}

/** Its moment is just before the instruction that caused it or, if none did, the last one that had begun. */
export interface Hit<T extends Trigger = Trigger> extends Moment {
  readonly breakpoint: T;
  readonly write?: Write | undefined;
}

/** A watch or a bare condition. */
interface Checked<T> {
  readonly breakpoint: T;
  /** The word or the condition, at the last check. */
  value: number;
  /** The instruction that has written the word since then. */
  writer?: Writer | undefined;
}

/**
 * Installs the hooks for some breakpoints, until `close`. `onHit` returns true to stop the run. A bare condition is
 * checked before every instruction, but a watch only before the one that follows a write.
 */
export class BreakpointMonitor<T extends Trigger> {
  readonly #removeHooks: (() => void)[] = [];
  readonly #checked: Checked<T>[] = [];
  readonly #checksAlways: boolean;
  #stopChecking: (() => void) | undefined;
  #lastCheckUs: number;
  /** The moment of the last write that no instruction made. */
  #outsideWrite: Moment | undefined;

  constructor(
    private readonly machine: MachineView,
    breakpoints: readonly T[],
    private readonly onHit: (hit: Hit<T>) => boolean,
  ) {
    for (const breakpoint of breakpoints) {
      const { addresses, watched, condition } = breakpoint;
      const hook = (): boolean => (condition?.(machine) ?? true) && onHit({ breakpoint, timeUs: machine.timeUs });
      for (const address of addresses ?? []) this.#removeHooks.push(machine.before(address, hook));
      if (addresses) continue;
      const checked = { breakpoint, value: this.#valueOf(breakpoint) };
      this.#checked.push(checked);
      if (watched !== undefined) this.#removeHooks.push(machine.watch(watched, (by) => this.#written(checked, by)));
    }
    this.#lastCheckUs = machine.timeUs;
    this.#checksAlways = this.#checked.some(({ breakpoint }) => breakpoint.watched === undefined);
    if (this.#checksAlways) this.#startChecking();
  }

  /** Checks the last instruction, which no hook has followed, and removes the hooks. */
  close(): void {
    this.#check();
    this.#stopChecking?.();
    for (const remove of this.#removeHooks) remove();
  }

  #valueOf({ watched, condition }: Trigger): number {
    return watched === undefined ? Number(condition?.(this.machine)) : this.machine.peek(watched);
  }

  #startChecking(): void {
    this.#stopChecking ??= this.machine.before('any', () => this.#check());
  }

  #written(checked: Checked<T>, writer: Writer | undefined): void {
    const { timeUs, instructions, waiting } = this.machine;
    if (writer) checked.writer = writer;
    else this.#outsideWrite = { timeUs: timeUs - 1, instructions: waiting ? instructions : instructions - 1 };
    this.#startChecking();
  }

  #check(): boolean {
    let stop = false;
    for (const checked of this.#checked) {
      const { breakpoint, value: before, writer } = checked;
      const after = this.#valueOf(breakpoint);
      if (after === before && !writer) continue;
      checked.value = after;
      checked.writer = undefined;
      if (!(breakpoint.condition?.(this.machine) ?? true)) continue;
      const write = breakpoint.watched === undefined ? undefined : { writer: writer?.address, before, after };
      const moment = write && !writer ? this.#outsideWrite : undefined;
      stop = this.onHit({ breakpoint, timeUs: writer?.timeUs ?? this.#lastCheckUs, ...moment, write }) || stop;
    }
    this.#lastCheckUs = this.machine.timeUs;
    if (!this.#checksAlways) {
      this.#stopChecking?.();
      this.#stopChecking = undefined;
    }
    return stop;
  }
}
