/**
 * The debugger: breakpoints, running forwards and backwards, and access to the machine's state. It returns data, which
 * the command line and the page format. A request that cannot be met throws a `UsageError`.
 */

import type { MachineView } from '../../emulator/machine-view.ts';
import { NEVER } from '../../emulator/scheduler.ts';
import { isErrorStop, type Stop } from '../../emulator/stop.ts';
import { octalAddress, octalWord } from '../../emulator/word.ts';
import { describeStop, mapOf, parseWord } from '../program/addresses.ts';
import type { Program } from '../program/program.ts';
import type { SourceMap } from '../program/source-map.ts';
import type { ScriptRunner } from '../script/runner.ts';
import { ProgramError, UsageError } from '../text/errors.ts';
import { BreakpointMonitor, type Hit, type Moment, type Trigger } from './breakpoints.ts';
import { type Call, CallStack } from './calls.ts';
import { type Cell, PC, REGISTERS } from './registers.ts';
import type { Timeline } from './timeline.ts';

export const DEFAULT_TIMEOUT_US = 600_000_000;
/** The emulated time that a task covers between yields. */
const SLICE_US = 250_000;
/** A search backwards replays stretches that double in length, up to this. */
const LONGEST_SEARCH_US = 64_000_000;
/** The call stack is rebuilt by replaying this much of the past. */
const STACK_REPLAY_US = 10_000_000;

export interface Breakpoint extends Trigger {
  readonly number: number;
  /** Such as `at loop if n > 5`. */
  readonly description: string;
}

export interface DebugStop extends Stop {
  readonly hits: readonly Hit<Breakpoint>[];
  /** Set when the debugger, and not the machine, ended the run. */
  readonly cause?: 'timeout' | 'interrupt' | 'script-ended' | Error;
}

/** An instruction that has run, and the registers that it left. */
export interface TraceEntry {
  readonly address: number;
  readonly word: number;
  readonly registers: MachineView['registers'];
}

/** Long work. It yields regularly, so that the host can draw or call `interrupt`. */
export type Task<Result> = Generator<undefined, Result>;

/** Where a run ends, unless something stops it first. */
interface Goal {
  readonly timeUs?: number;
  readonly instructions?: number;
  /** Called before each instruction, possibly more than once. */
  readonly reached?: (machine: MachineView) => boolean;
  /** Kept up to date for `reached`. */
  readonly stack?: CallStack;
}

export class Debugger {
  readonly machine: MachineView;
  breakpoints: readonly Breakpoint[] = [];
  /** The longest that a task runs the program, unless it is given a duration. */
  timeoutUs = DEFAULT_TIMEOUT_US;
  #interrupted = false;
  #lastNumber = 0;
  /** When the machine last stopped. A breakpoint at that moment is skipped, or it would stop it again at once. */
  #stoppedUs = -1;

  /** A `script` drives the timeline whenever it runs past the end of its record. */
  constructor(
    readonly program: Program,
    readonly timeline: Timeline,
    public script?: ScriptRunner,
  ) {
    this.machine = timeline.machine;
  }

  get map(): SourceMap {
    return mapOf(this.program);
  }

  /** The address of the next instruction or, after a halt, of the one that halted. */
  get position(): number {
    return this.machine.halted?.address ?? this.machine.registers.pc;
  }

  /** Adds a breakpoint or a watch. */
  breakAt(trigger: Trigger, description: string): Breakpoint {
    const breakpoint = { ...trigger, description, number: ++this.#lastNumber };
    this.breakpoints = [...this.breakpoints, breakpoint];
    return breakpoint;
  }

  remove(breakpoint: Breakpoint): void {
    this.breakpoints = this.breakpoints.filter((other) => other !== breakpoint);
  }

  /** The value of an assembler expression, in which `.` is `location`. */
  evaluate(text: string, location = this.machine.registers.pc): number {
    return parseWord(this.program, text, location);
  }

  evaluateAddress(text: string): number {
    const address = this.evaluate(text);
    const last = this.machine.options.memoryWords - 1;
    if (address <= last) return address;
    throw new UsageError(`"${text}" is ${octalWord(address)}, and memory ends at ${octalAddress(last)}`);
  }

  /** The register or address that `text` names. A label hides a register of the same name, unless `$` precedes it. */
  locate(text: string): Cell {
    const register = REGISTERS.find(({ name }) => name === text.replace(/^\$/, '').toLowerCase());
    if (register && !this.map.symbols.some(({ name }) => name === text)) return register;
    if (!text.startsWith('$')) return this.evaluateAddress(text);
    throw new UsageError(`the registers are ${REGISTERS.map(({ name }) => name).join(', ')}`);
  }

  /** Changes a word, a register or a control. Writing the PC also ends a halt or a wait. */
  write(cell: Cell, value: number): void {
    const { timeline, machine } = this;
    const waiting = machine.waiting || machine.readingIn;
    // Only the console's Start key ends a wait.
    if (cell === PC && waiting) timeline.apply({ kind: 'console', key: 'start', address: value });
    if (cell === PC && machine.halted) timeline.apply({ kind: 'console', key: 'continue' });
    if (typeof cell === 'number') timeline.apply({ kind: 'deposit', address: cell, words: [value] });
    else if ('field' in cell) timeline.apply({ kind: 'set', register: cell.field, value });
    else timeline.apply({ kind: 'controls', controls: { [cell.control]: value } });
  }

  /** The calls in progress, innermost first. */
  stack(): Call[] {
    return this.#callStack().calls.toReversed();
  }

  /** The last `count` instructions that ran, oldest first. */
  recent(count: number): TraceEntry[] {
    const { timeUs, instructions } = this.machine;
    const replay = this.timeline.replayBefore(NEVER, instructions - count).seek(timeUs, instructions - count);
    const copy = replay.machine;
    // Keyed by count, since a sequence break can begin a second instruction before the first has finished.
    const begun = new Map<number, { address: number; word: number }>();
    const begin = (address: number): void => void begun.set(copy.instructions, { address, word: copy.peek(address) });
    begin(copy.registers.pc);
    const removeHook = copy.before('any', begin);
    const entries: TraceEntry[] = [];
    for (let done = copy.instructions; done < instructions; done++) {
      replay.seek(NEVER, done + 1);
      const instruction = begun.get(done);
      if (instruction) entries.push({ ...instruction, registers: { ...copy.registers } });
    }
    removeHook();
    this.timeline.release(replay);
    return entries;
  }

  resume(durationUs?: number): Task<DebugStop> {
    return this.#forward(durationUs === undefined ? {} : { timeUs: this.machine.timeUs + durationUs });
  }

  stepIn(count = 1): Task<DebugStop> {
    return this.#forward({ instructions: this.machine.instructions + count });
  }

  /** Like `stepIn`, but a call and everything that it runs count as one instruction. */
  stepOver(count = 1): Task<DebugStop> {
    const stack = new CallStack(this.machine.options.memoryWords);
    let left = count;
    let counted = this.machine.instructions;
    const reached = (machine: MachineView): boolean => {
      if (stack.calls.length > 0 || machine.instructions === counted) return false;
      counted = machine.instructions;
      return --left === 0;
    };
    return this.#forward({ reached, stack });
  }

  /** Runs until the current routine returns. */
  stepOut(): Task<DebugStop> {
    const stack = this.#callStack();
    const depth = stack.calls.length;
    if (depth === 0) throw new UsageError('no call is in progress');
    return this.#forward({ reached: () => stack.calls.length < depth, stack });
  }

  /** Undoes instructions. Returns false if the record does not go back that far. */
  stepBack(count = 1): boolean {
    return this.goTo(NEVER, this.machine.instructions - count);
  }

  /** Moves within the record, ignoring breakpoints. Returns false if the target lies before its start. */
  goTo(timeUs: number, instructions: number = NEVER): boolean {
    this.timeline.goTo(timeUs, instructions);
    this.#stoppedUs = this.machine.timeUs;
    return timeUs >= this.timeline.startUs && instructions >= this.timeline.history.first.snapshot.instructions;
  }

  /** Goes back to the last hits of the breakpoints, or else to the start. Returns undefined if interrupted. */
  *reverse(): Task<Hit<Breakpoint>[] | undefined> {
    const hits = yield* this.#lastHits(this.breakpoints);
    if (hits) this.#goBackTo(hits[0] ?? { timeUs: -1 });
    return hits;
  }

  /** Goes back to the last write of a word, and returns its hit. With none, it stays. Undefined if interrupted. */
  *who(address: number): Task<Hit[] | undefined> {
    const hits = yield* this.#lastHits([{ watched: address }]);
    if (hits?.length) this.#goBackTo(hits[0]);
    return hits;
  }

  /** Ends the current task at its next yield. */
  interrupt(): void {
    this.#interrupted = true;
  }

  /** Runs towards a goal without yielding. When rewound, it replays, and returns `limit` at the end of the record. */
  advance({ timeUs = NEVER, instructions = NEVER, reached, stack }: Goal): DebugStop {
    const replay = this.timeline.replayOnward();
    const { machine } = replay ?? this;
    const hits: Hit<Breakpoint>[] = [];
    let arrived = false;
    const monitor = new BreakpointMonitor(machine, this.breakpoints, (hit) => {
      if (hit.breakpoint.addresses && hit.timeUs === this.#stoppedUs) return false;
      hits.push(hit);
      return true;
    });
    const removeGoal = reached && machine.before('any', () => (arrived = reached(machine)));
    const stopTracing = stack && machine.trace(stack.follow);
    const stopWanted = (): boolean => arrived || hits.length > 0;
    let stop: Omit<DebugStop, 'hits'>;
    try {
      stop = replay ? replay.runUntil(timeUs, instructions) : this.#runLive(timeUs, instructions, stopWanted);
    } finally {
      monitor.close();
      removeGoal?.();
      stopTracing?.();
    }
    if (replay) this.timeline.adopt(replay, stopWanted() ? NEVER : instructions);
    if (stopWanted()) this.#stoppedUs = machine.timeUs;
    if (stop.reason !== 'limit' && stop.reason !== 'breakpoint') return { ...stop, hits };
    // A `breakpoint` with no hit comes from a hook that a failed script left behind, and is ignored.
    return { reason: hits.length > 0 ? 'breakpoint' : arrived ? 'step' : 'limit', address: stop.address, hits };
  }

  /** Runs past the end of the record. A script stops it by failing, or by ending after a wait. */
  #runLive(timeUs: number, instructions: number, stopWanted: () => boolean): Omit<DebugStop, 'hits'> {
    const { timeline, machine, script } = this;
    if (!script || script.done) return timeline.runUntil(timeUs, instructions);
    try {
      const stop = script.runUntil(timeUs, instructions, stopWanted);
      const ended = script.done && machine.timeUs > script.startUs && stop.reason === 'limit';
      return ended ? { ...stop, reason: 'stopped', cause: 'script-ended' } : stop;
    } catch (error) {
      if (!(error instanceof ProgramError || error instanceof UsageError)) throw error;
      this.script = undefined;
      return { reason: 'stopped', address: machine.registers.pc, cause: error };
    }
  }

  /** Runs to a goal in slices. After a `hlt` it first presses Continue; after an error stop it refuses. */
  *#forward(goal: Goal): Task<DebugStop> {
    const { machine, timeline } = this;
    const { timeUs = machine.timeUs + this.timeoutUs, instructions = NEVER } = goal;
    if (machine.halted && !timeline.rewound) {
      if (isErrorStop(machine.halted.reason)) {
        throw new UsageError(`${describeStop(this.program, machine, machine.halted)}; go back, or deposit a new pc`);
      }
      timeline.apply({ kind: 'console', key: 'continue' });
    }
    this.#interrupted = false;
    // A step always moves, even from a breakpoint that has not been reported yet.
    if (instructions !== NEVER || goal.reached) this.#stoppedUs = machine.timeUs;
    for (;;) {
      let stop = this.advance({ ...goal, timeUs: Math.min(timeUs, machine.timeUs + SLICE_US) });
      if (stop.reason === 'limit' && machine.instructions >= instructions) stop = { ...stop, reason: 'step' };
      if (stop.reason === 'limit' && machine.timeUs < timeUs) {
        yield;
        if (!this.#interrupted) continue;
        stop = { ...stop, reason: 'stopped', cause: 'interrupt' };
      }
      this.#stoppedUs = machine.timeUs;
      return stop.reason === 'limit' && goal.timeUs === undefined ? { ...stop, cause: 'timeout' } : stop;
    }
  }

  /** Unlike `goTo`, it takes the record's last count of instructions to mean the start of a wait, and not the end. */
  #goBackTo({ timeUs, instructions }: Moment): void {
    this.timeline.adopt(this.timeline.replayBefore(timeUs, instructions).seek(timeUs, instructions));
    this.#stoppedUs = this.machine.timeUs;
  }

  #callStack(): CallStack {
    const { machine } = this;
    const stack = new CallStack(machine.options.memoryWords);
    const replay = this.timeline.replayBefore(machine.timeUs - STACK_REPLAY_US);
    const stopTracing = replay.machine.trace(stack.follow);
    replay.seek(machine.timeUs);
    stopTracing();
    this.timeline.release(replay);
    return stack;
  }

  /** Searches backwards, a stretch at a time, for the last moment with hits. Undefined if interrupted. */
  *#lastHits<T extends Trigger>(triggers: readonly T[]): Task<Hit<T>[] | undefined> {
    const { timeline } = this;
    let hits: Hit<T>[] = [];
    this.#interrupted = false;
    const nowUs = this.machine.timeUs;
    for (let endUs = nowUs; triggers.length > 0 && hits.length === 0 && endUs > timeline.startUs; ) {
      const replay = timeline.replayBefore(endUs - 1 - Math.min(nowUs - endUs, LONGEST_SEARCH_US));
      const startUs = replay.machine.timeUs;
      // Operations at the checkpoint's own time are searched with the previous interval.
      replay.seek(startUs);
      const monitor = new BreakpointMonitor(replay.machine, triggers, (hit) => {
        if (hit.timeUs > (hits[0]?.timeUs ?? -1)) hits = [];
        hits.push(hit);
        return false;
      });
      for (let untilUs = startUs; untilUs < endUs && !this.#interrupted; ) {
        untilUs = Math.min(endUs, untilUs + SLICE_US);
        replay.seek(untilUs);
        yield;
      }
      monitor.close();
      timeline.release(replay);
      if (this.#interrupted) return undefined;
      endUs = startUs;
    }
    return hits;
  }
}
