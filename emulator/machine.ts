/**
 * A whole PDP-1: its console, and the main loop (`runUntil`), which takes turns among instructions, waits, sequence
 * breaks and device timers. It has no frames and no wall clock: the host says how far to run.
 */

import type { Controls } from './controls.ts';
import type { Registers } from './cpu/registers.ts';
import { DRUM, type Drum } from './devices/drum.ts';
import { KEY_US, type TypingOptions } from './devices/typist.ts';
import { type Engine, plainEngine } from './engines/engine.ts';
import { fastEngine } from './engines/fast.ts';
import { BREAKPOINT, type Hook, WATCH, type Watch } from './hooks.ts';
import { type Loading, traceLoading } from './loading.ts';
import { type MachineOptions, type ResolvedOptions, withDefaults } from './options.ts';
import type { Listener } from './outputs.ts';
import { Parts } from './parts.ts';
import { CYCLE_US, NEVER } from './scheduler.ts';
import { oneOf } from './schema.ts';
import { checked, restore, type Snapshot, save } from './snapshot.ts';
import type { Halt, Stop, StopReason } from './stop.ts';
import type { TraceListener } from './trace.ts';
import { WORD_MASK } from './word.ts';

const ENGINES = { plain: plainEngine, fast: fastEngine };

export class Machine {
  readonly options: Readonly<ResolvedOptions>;
  readonly engine: keyof typeof ENGINES;
  readonly registers: Registers;
  readonly controls: Controls;
  readonly #parts: Parts;
  readonly #engine: Engine;
  /** The last instruction whose hooks were called. Resuming from a breakpoint must not call them again. */
  #hookedCount = -1;
  #hookedAddress = -1;

  constructor(options: MachineOptions = {}) {
    this.options = withDefaults(options);
    this.#parts = new Parts(this.options);
    this.engine = oneOf(['plain', 'fast'])(options.engine ?? 'fast', 'options.engine');
    this.#engine = ENGINES[this.engine](this.#parts);
    this.#parts.memory.onWrite = (from, to) => this.#written(from, to);
    this.#parts.hooks.onChange = (address) => this.#engine.marked(address);
    this.registers = this.#parts.registers;
    this.controls = this.#parts.controls;
  }

  /** A new machine with the snapshot's hardware and state. */
  static from(snapshot: Snapshot, { engine }: Pick<MachineOptions, 'engine'> = {}): Machine {
    const machine = new Machine({ ...checked(snapshot).options, engine });
    machine.restore(snapshot);
    return machine;
  }

  get timeUs(): number {
    return this.#parts.scheduler.timeUs;
  }

  /** How many instructions have finished. An indirect chain, an `xct` with its target, and a wait are each one. */
  get instructions(): number {
    return this.#parts.processor.instructions;
  }

  /** How many dots have been plotted. */
  get dots(): number {
    return this.#parts.display.state.dots;
  }

  /** What the program has printed, without the echo of keys. */
  get typed(): string {
    return this.#parts.typewriter.state.typed;
  }

  /** The keys given to `type` that have not been struck yet. */
  get keysWaiting(): string {
    return this.#parts.typist.state.keys;
  }

  /** Why the machine has halted, if it has. */
  get halted(): Stop | undefined {
    return this.#parts.processor.halted ?? undefined;
  }

  /** True while the in-out instruction at PC waits for its pulse. */
  get waiting(): boolean {
    return this.#parts.inOut.state.waiting;
  }

  /** True from Read In until its `jmp`. */
  get readingIn(): boolean {
    return this.#parts.readIn.state.active;
  }

  /** True while a read cannot finish until another tape is mounted. */
  get outOfTape(): boolean {
    return this.#parts.reader.outOfTape;
  }

  /** The word that `cks` would read. */
  get status(): number {
    return this.#parts.inOut.status();
  }

  /** As in `options`, unless the program has changed it by an order of pidp1-mods. */
  get breakChannels(): 1 | 16 {
    return this.#parts.breaks.channels;
  }

  /** The PDP-1D's link bit, 0 or 1, if its full instruction set is fitted. */
  get link(): number | undefined {
    return this.#parts.fullSet?.state.link;
  }

  peek(address: number): number {
    return this.#parts.memory.read(this.#checkAddress(address));
  }

  poke(address: number, word: number): void {
    if ((word & WORD_MASK) !== word) throw new RangeError(`a word must be from 0 to 0o777777, not ${word}`);
    this.#parts.memory.write(this.#checkAddress(address), word);
  }

  /** Runs one whole instruction, with any wait, even on a halted machine. Hooks are called but cannot stop it. */
  step(): Stop {
    this.continue();
    const target = this.instructions + 1;
    let stop = this.runUntil(NEVER, target);
    while (stop.reason === 'breakpoint') stop = this.runUntil(NEVER, target);
    return stop.reason === 'limit' ? this.#stopHere('step') : stop;
  }

  /** Runs until `timeUs` or the count of `instructions` is reached, or until something else stops the machine. */
  runUntil(timeUs: number, instructions: number = NEVER): Stop {
    if (Number.isNaN(timeUs + instructions)) throw new RangeError('a limit must be a number');
    const { scheduler, processor, inOut, breaks, readIn, trace } = this.#parts;
    let stop: Stop | undefined;
    this.#trimRegisters();
    while (!stop) {
      this.#fireEvents();
      if (processor.halted) stop = processor.halted;
      else if (scheduler.timeUs >= timeUs || processor.instructions >= instructions) stop = this.#stopHere('limit');
      // A break is taken between instructions, or in a wait whose pulse has not come.
      else if (readIn.state.active) stop = this.#advanceReadIn(timeUs);
      else if (inOut.state.waiting && inOut.tryToEndWait()) processor.finishWait();
      else if (breaks.due) processor.enterBreak();
      else if (inOut.state.waiting) stop = this.#wait(timeUs);
      else stop = this.#execute(timeUs, instructions);
    }
    trace.flush();
    return stop;
  }

  /** Lets time pass for the devices alone, as it does while the machine is halted or its wait cannot end. */
  idle(untilUs: number): void {
    const { scheduler } = this.#parts;
    if (!Number.isFinite(untilUs)) throw new RangeError('the time to idle until must be a finite number');
    while (scheduler.timeUs < untilUs) {
      this.#pauseUntil(Math.min(untilUs, scheduler.nextUs));
      this.#fireEvents();
    }
  }

  /**
   * Mounts a tape, presses Read In and runs until its loader, if it has one, hands over. Time and counts then start from
   * zero. Returns `limit` when the program is ready to run, or else the stop that ended the loading.
   */
  load(tape: Uint8Array): Stop {
    const { stop, instructions } = this.previewLoad(tape);
    this.mount(tape);
    this.readIn();
    this.#finishReadIn();
    // A loader that does not hand over may stop in the middle of one more instruction.
    const target = this.instructions + instructions + (stop.reason === 'limit' ? 0 : 1);
    while (instructions > 0 && this.runUntil(NEVER, target).reason === 'breakpoint');
    return this.#endLoad(stop);
  }

  /** As `load`, but goes straight to the end of this machine's own preview, so no hook or listener sees the loader. */
  loadPreview({ stop, snapshot }: Loading): Stop {
    this.restore(snapshot);
    return this.#endLoad(stop);
  }

  /** What `load` would do with a tape. This machine does not change. */
  previewLoad(tape: Uint8Array): Loading {
    const spare = Machine.from(this.snapshot(), { engine: 'plain' });
    spare.mount(tape);
    spare.readIn();
    return traceLoading(
      spare.#parts,
      () => spare.#finishReadIn(),
      (instructions) => spare.runUntil(NEVER, instructions),
    );
  }

  /** Puts a tape in the reader. A read that was waiting for one goes on. */
  mount(tape: Uint8Array): void {
    this.#parts.reader.mount(tape);
  }

  /** Replaces all that is on the drum with a file's words. Throws a `RangeError` if it is not a drum's file. */
  loadDrum(file: Uint8Array): void {
    this.#drum.file = file;
  }

  /** All that is on the drum, as the file that SIMH and pidp1-mods use. */
  drumFile(): Uint8Array {
    return this.#drum.file;
  }

  /** Queues keys for the typewriter. Throws a `RangeError` for a character that it lacks. */
  type(text: string, options?: TypingOptions): void {
    this.#parts.typist.type(text, options);
  }

  /** The console's Start. */
  start(address: number): void {
    this.registers.pc = this.#checkAddress(address);
    this.#parts.reset();
  }

  /** The console's Stop. */
  stop(): void {
    if (!this.halted) this.#halt('stopped', this.registers.pc);
  }

  /** The console's Continue. */
  continue(): void {
    this.#parts.processor.halted = null;
  }

  /** The console's Examine, which also leaves the word in AC. */
  examine(address: number): number {
    this.registers.ac = this.peek(address);
    this.stop();
    return this.registers.ac;
  }

  /** The console's Deposit, which stores the test word by way of AC. */
  deposit(address: number): void {
    this.poke(address, this.controls.testWord);
    this.examine(address);
  }

  /** The console's Read In. The tape then loads into the bank of `address`, at true speed, as the machine runs. */
  readIn(address = 0): void {
    this.#checkAddress(address);
    this.#parts.reset();
    this.#parts.readIn.begin(address);
  }

  /** Returns a function that removes the listener. A listener must not change the machine; a hook may. */
  listen(listener: Listener): () => void {
    return this.#parts.outputs.listen(listener);
  }

  /** Has `hook` called just before each instruction at an address, or at any. Returns a function that removes it. */
  before(where: number | 'any', hook: Hook): () => void {
    return this.#parts.hooks.before(where === 'any' ? where : this.#checkAddress(where), hook);
  }

  /** Has `watch` called after each write of a word, in mid-instruction. Returns a function that removes it. */
  watch(address: number, watch: Watch): () => void {
    return this.#parts.hooks.watch(this.#checkAddress(address), watch);
  }

  /**
   * Hands `listener` the records of trace.ts, at the latest before a hook is called or a run returns. Returns a function
   * that removes it.
   * @internal The records' layout may change.
   */
  trace(listener: TraceListener): () => void {
    return this.#parts.trace.listen(listener);
  }

  snapshot(): Snapshot {
    return save(this.#parts);
  }

  /** Listeners and hooks stay. Throws a `SnapshotError` for a damaged snapshot, or one of another machine. */
  restore(snapshot: Snapshot): void {
    restore(this.#parts, snapshot);
    this.#parts.outputs.reportedFlags = this.registers.flags;
    this.#hookedCount = -1;
  }

  get #drum(): Drum {
    if (!this.options.fit?.includes(DRUM.name)) throw new RangeError('this machine has no drum');
    return this.#parts.inOut.device(DRUM);
  }

  #checkAddress(address: number): number {
    const last = this.options.memoryWords - 1;
    if ((address & last) === address) return address;
    throw new RangeError(`an address must be from 0 to 0o${last.toString(8)}, not ${address}`);
  }

  #stopHere(reason: StopReason): Stop {
    return { reason, address: this.registers.pc };
  }

  #halt(reason: Halt, address: number): Stop {
    this.#parts.processor.halted = { reason, address };
    return this.#parts.processor.halted;
  }

  #endLoad(stop: Stop): Stop {
    const { scheduler, processor, typist, pulse } = this.#parts;
    if (stop.reason === 'bad-checksum') this.#halt(stop.reason, stop.address);
    pulse.reset();
    scheduler.rebase();
    processor.instructions = 0;
    typist.state.readyUs = KEY_US;
    this.#hookedCount = -1;
    return stop;
  }

  /** Fires the timers that have fallen due, and tells the listeners of any change in the flags. */
  #fireEvents(): void {
    const { scheduler, outputs, registers } = this.#parts;
    scheduler.fireDueTimers();
    outputs.reportFlags(scheduler.timeUs, registers.flags);
  }

  #written(from: number, to: number): void {
    const { hooks, processor } = this.#parts;
    this.#engine.written(from, to);
    for (let address = from; address < to; address++) {
      if (hooks.marks[address] & WATCH) hooks.written(address, processor.running);
    }
  }

  #execute(limitUs: number, instructions: number): Stop | undefined {
    const { processor, scheduler, registers, hooks } = this.#parts;
    const everywhere = hooks.everywhere.length > 0;
    const hooked = processor.instructions === this.#hookedCount && registers.pc === this.#hookedAddress;
    // A hook may change the machine, so the main loop goes round again before the instruction runs.
    if (!hooked && (everywhere || hooks.marks[registers.pc] & BREAKPOINT)) return this.#callHooks();
    // Every instruction takes at least a cycle, so a limit in time also keeps to a limit in instructions.
    const countUs = scheduler.timeUs + (instructions - processor.instructions) * CYCLE_US;
    if (everywhere) processor.step();
    else this.#engine.run(Math.ceil(Math.min(limitUs, scheduler.nextUs, countUs)));
    return undefined;
  }

  #callHooks(): Stop | undefined {
    const { processor, registers, inOut, hooks, trace } = this.#parts;
    this.#hookedCount = processor.instructions;
    this.#hookedAddress = registers.pc;
    trace.flush();
    // An instruction whose wait a break interrupted is fetched again, but has already met the hooks at its address.
    const stops = hooks.call(registers.pc, inOut.state.interruptedAt === registers.pc);
    this.#trimRegisters();
    if (!stops) return undefined;
    trace.stop(registers.pc);
    return this.#stopHere('breakpoint');
  }

  /** The host may have put more in a register than it holds. */
  #trimRegisters(): void {
    const { registers, memory } = this.#parts;
    registers.pc = memory.wrap(registers.pc);
    registers.ac &= WORD_MASK;
    registers.io &= WORD_MASK;
    registers.overflow &= 1;
    registers.extend &= 1;
    registers.flags &= 0o77;
  }

  /** Advances the time to the next event that could end a wait. Returns a stop if there is none. */
  #wait(limitUs: number): Stop | undefined {
    const { scheduler, pulse, reader, breaks } = this.#parts;
    const pulseUs = pulse.promisedUs > scheduler.timeUs ? pulse.promisedUs : NEVER;
    if (pulseUs === NEVER && !scheduler.canEndWait) {
      if (reader.outOfTape) return this.#stopHere('tape-ended');
      // With breaks on, a key that the host types later could still interrupt the wait.
      if (!breaks.state.on || limitUs === NEVER) return this.#stopHere('endless-wait');
    }
    this.#pauseUntil(Math.min(scheduler.nextUs, pulseUs, limitUs));
    return undefined;
  }

  #pauseUntil(timeUs: number): void {
    const { scheduler, trace } = this.#parts;
    const startUs = scheduler.timeUs;
    scheduler.idleUntil(timeUs);
    trace.pause(scheduler.timeUs - startUs);
    trace.flush();
  }

  #advanceReadIn(limitUs: number): Stop | undefined {
    const { reader, readIn } = this.#parts;
    if (!reader.head.full) return this.#wait(limitUs);
    const outcome = readIn.takeWord();
    if (outcome === 'bad-tape') this.#halt(outcome, this.registers.pc);
    else if (outcome !== undefined) this.start(outcome);
    return undefined;
  }

  /** Runs read-in mode to its end. Returns `limit` at its jump, before the first instruction. */
  #finishReadIn(): Stop {
    let stop: Stop | undefined;
    while (this.readingIn && !stop) {
      this.#fireEvents();
      stop = this.#advanceReadIn(NEVER) ?? this.halted;
    }
    return stop ?? this.#stopHere('limit');
  }
}
