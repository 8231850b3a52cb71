/** Charges every microsecond and every dot to an address, a label, a routine and a frame. */

import type { Assembly } from '../../../asm/types.ts';
import { INDIRECT, MNEMONICS, OPCODE_MASK } from '../../../emulator/cpu/instructions.ts';
import type { MachineView } from '../../../emulator/machine-view.ts';
import { CYCLE_US } from '../../../emulator/scheduler.ts';
import { BREAK, FIELD, NOWHERE, PAUSE, RECORD_LENGTH } from '../../../emulator/trace.ts';
import { BANK_WORDS, octalAddress } from '../../../emulator/word.ts';
import type { SourceMap } from '../../program/source-map.ts';
import { sum } from '../../text/format.ts';
import { CallStack } from '../calls.ts';
import { CALLS, JUMPS, useOf, WRITES } from '../operands.ts';
import { Auditor, type ChargeAudit, workAddress } from './audit.ts';
import { type Frames, FrameTimes, ProfileCounter, type ProfileRow } from './counters.ts';

/** The row for code that runs outside any call. */
const MAIN = '(main)';
/** Words without a label are grouped in blocks of this many. */
const BLOCK_WORDS = 0o100;
const { iot, dpy } = MNEMONICS.iot;
const DEVICE_MASK = 0o77;

export interface MemoryUse {
  /** Words that are loaded or reserved. `used + free` covers every bank that the program touches. */
  readonly used: number;
  readonly free: number;
  /** How many of the free words the program wrote as it ran. */
  readonly written: number;
  /** The instructions of the source, and how many of them never ran. Both are 0 for a tape. */
  readonly instructions: number;
  readonly neverRan: number;
}

export interface Profile {
  readonly timeUs: number;
  readonly instructions: number;
  readonly dots: number;
  readonly tubeWaitUs: number;
  readonly otherWaitUs: number;
  /** Each list is sorted by own time, and its own times add up to `timeUs`. */
  readonly routines: readonly ProfileRow[];
  readonly labels: readonly ProfileRow[];
  readonly frames: Frames | undefined;
  readonly charges: ChargeAudit | undefined;
  readonly memory: MemoryUse;
}

export class Profiler {
  /** By address, once finished: how often the word ran, directly or through `xct`, and the time that it took. */
  readonly runs: Float64Array;
  readonly timesUs: Float64Array;
  readonly #runsByXct: Float64Array;
  readonly #stack: CallStack;
  readonly #frames: FrameTimes | undefined;
  readonly #auditor: Auditor | undefined;
  readonly #routines = new Map<number, ProfileCounter>();
  readonly #labels = new Map<number, ProfileCounter>();
  readonly #labelByAddress: (ProfileCounter | undefined)[];
  /** The routine that last ran each word. */
  readonly #owners: (ProfileCounter | undefined)[];
  /** The main program, then the routines in progress. */
  readonly #chain: ProfileCounter[];
  /** The last of those. */
  #routine: ProfileCounter;
  #frame = 0;
  /** The last instruction: its address, and its `JUMPS` or `CALLS`. */
  #address: number;
  #transfer = CALLS;
  #timeUs: number;
  /** Routines are charged only at a call, a return or a frame. This is when that last happened. */
  #chargedUs: number;
  #dots: number;
  /** True if the last `iot` that asked for a completion pulse was a `dpy`. */
  #awaitsTube = false;
  /** The last `iot` with the wait bit, and how much of its time that is not a wait has yet to pass. */
  #waitAddress = NOWHERE;
  #busyUs = 0;
  #otherWaitUs = 0;
  readonly #instructionsBefore: number;

  constructor(
    readonly machine: MachineView,
    readonly map: SourceMap,
    private readonly frameAddress = NOWHERE,
    assembly?: Assembly,
  ) {
    const { memoryWords } = machine.options;
    this.runs = new Float64Array(memoryWords);
    this.timesUs = new Float64Array(memoryWords);
    this.#runsByXct = new Float64Array(memoryWords);
    this.#labelByAddress = new Array(memoryWords).fill(undefined);
    this.#owners = new Array(memoryWords).fill(undefined);
    this.#address = machine.registers.pc;
    this.#timeUs = this.#chargedUs = machine.timeUs;
    this.#dots = machine.dots;
    this.#instructionsBefore = machine.instructions;
    this.#routine = new ProfileCounter(MAIN, this.#address);
    this.#chain = [this.#routine];
    this.#routines.set(NOWHERE, this.#routine);
    this.#labelAt(this.#address);
    if (frameAddress !== NOWHERE)
      this.#frames = new FrameTimes(map.nameOrNumber(frameAddress), this.#routines, this.#labels);
    const work = assembly && workAddress(assembly);
    if (assembly && work !== undefined) this.#auditor = new Auditor(machine, map, assembly, work, this.#routine);
    this.#stack = new CallStack(memoryWords, { entered: (routine) => this.#enter(routine), left: () => this.#leave() });
    machine.trace((records, length) => this.#follow(records, length));
  }

  /** Call it once, when the run is over. */
  finish(): Profile {
    const { pc } = this.machine.registers;
    // A run that ends at a label, as a script's may, has passed it.
    if (this.machine.atHook) this.#arrive(pc);
    this.#auditor?.regroup(this.#chain);
    this.#auditor?.arrive(pc);
    this.#chargeRoutines();
    for (const counter of this.#labels.values()) {
      const { row } = counter;
      row.totalUs = row.ownUs;
      if (this.#labelByAddress[row.address] === counter) row.entries += this.runs[row.address];
    }
    for (let address = 0; address < this.runs.length; address++) this.runs[address] += this.#runsByXct[address];
    const rows = (counters: Map<number, ProfileCounter>): ProfileRow[] =>
      [...counters.values()].map(({ row }) => row).sort((a, b) => b.ownUs - a.ownUs);
    const routines = rows(this.#routines);
    return {
      timeUs: sum(routines, (row) => row.ownUs),
      instructions: this.machine.instructions - this.#instructionsBefore,
      dots: sum(routines, (row) => row.dots),
      tubeWaitUs: sum(routines, (row) => row.tubeWaitUs),
      otherWaitUs: this.#otherWaitUs,
      routines,
      labels: rows(this.#labels),
      frames: this.#frames?.summary(),
      charges: this.#auditor?.summary(),
      memory: this.#memoryUse(),
    };
  }

  #memoryUse(): MemoryUse {
    const { words, reserved } = this.map;
    const { written } = this.#stack;
    const extra: number[] = [];
    for (let at = written.indexOf(1); at >= 0; at = written.indexOf(1, at + 1)) {
      if (!words.has(at) && !reserved.has(at)) extra.push(at);
    }
    const banks = new Set([0, ...words.keys(), ...extra].map((address) => Math.floor(address / BANK_WORDS)));
    const code = [...words.values()].filter(({ kind }) => kind === 'instruction');
    const used = words.size + reserved.size;
    const neverRan = code.filter(({ address }) => this.runs[address] === 0).length;
    return { used, free: banks.size * BANK_WORDS - used, written: extra.length, instructions: code.length, neverRan };
  }

  #labelAt(address: number): ProfileCounter {
    return this.#labelByAddress[address] ?? this.#findLabel(address);
  }

  #findLabel(address: number): ProfileCounter {
    const label = this.map.labelOf(address);
    const first = address - (address % BLOCK_WORDS);
    const name = label?.name ?? `${octalAddress(first)}-${octalAddress(first + BLOCK_WORDS - 1)}`;
    // A block's key is negative, so that it cannot clash with a label at its first word.
    const key = label?.value ?? ~first;
    const counter = this.#labels.get(key) ?? new ProfileCounter(name, label?.value ?? first);
    this.#labels.set(key, counter);
    this.#labelByAddress[address] = counter;
    return counter;
  }

  #follow(records: Int32Array, length: number): void {
    for (let at = 0; at < length; at += RECORD_LENGTH) {
      const address = records[at + FIELD.address];
      const word = records[at + FIELD.word];
      if (word >= BREAK) {
        this.#followInterval(records, at);
        continue;
      }
      this.#arrive(address);
      this.#charge(address, records[at + FIELD.timeUs]);
      this.#auditor?.follow(records, at);
      const source = records[at + FIELD.source];
      if (source !== address) this.#runsByXct[source]++;
      if ((word & OPCODE_MASK) === iot) this.#followIot(records, at);
      this.#stack.followRecord(records, at);
      const use = useOf(word);
      if (use === (CALLS | WRITES)) this.#passLabel(records[at + FIELD.operand]);
      this.#transfer = use & (JUMPS | CALLS);
    }
  }

  /** `jda` jumps to the word after the label, which the PC therefore never reaches. */
  #passLabel(address: number): void {
    const { row } = this.#labelAt(address);
    if (row.address === address) row.entries++;
  }

  #arrive(address: number): void {
    if (this.#transfer !== 0) {
      // A routine that jumps into the code of one of its callers has left without returning.
      const owner = this.#transfer === JUMPS ? this.#owners[address] : undefined;
      if (owner && owner !== this.#routine && this.#chain.includes(owner))
        this.#stack.unwind(this.#chain.indexOf(owner));
      this.#auditor?.regroup(this.#chain);
    }
    this.#owners[address] = this.#routine;
    this.#auditor?.arrive(address);
    this.runs[address]++;
    if (address === this.frameAddress) this.#passFrame();
  }

  #charge(address: number, timeUs: number): void {
    this.#address = address;
    this.#timeUs += timeUs;
    this.timesUs[address] += timeUs;
    this.#labelAt(address).charge(this.#frame, timeUs);
  }

  /** A pause is the time of the instruction before it, and a sequence break is its handler's. */
  #followInterval(records: Int32Array, at: number): void {
    const timeUs = records[at + FIELD.timeUs];
    this.#auditor?.spend(timeUs);
    if (records[at + FIELD.word] === PAUSE) {
      this.#charge(this.#address, timeUs);
      if (this.#address === this.#waitAddress) this.#chargeWait(timeUs);
    } else {
      this.#stack.followRecord(records, at);
      this.#charge(records[at + FIELD.address], timeUs);
      this.#transfer = CALLS;
    }
  }

  #followIot(records: Int32Array, at: number): void {
    const word = records[at + FIELD.word];
    const dots = records[at + FIELD.dots];
    this.#dots += dots;
    this.#routine.row.dots += dots;
    this.#labelAt(this.#address).row.dots += dots;
    // An `iot` asks for a completion pulse when its bits 5 and 6 differ.
    if ((word ^ (word << 1)) & INDIRECT && word & DEVICE_MASK) {
      this.#awaitsTube = (word & DEVICE_MASK) === (dpy & DEVICE_MASK);
    }
    if (!(word & INDIRECT)) return;
    this.#waitAddress = this.#address;
    this.#busyUs = CYCLE_US * (1 + records[at + FIELD.extraReads]);
    this.#chargeWait(records[at + FIELD.timeUs]);
  }

  #chargeWait(timeUs: number): void {
    const waitUs = Math.max(0, timeUs - this.#busyUs);
    this.#busyUs -= timeUs - waitUs;
    if (this.#awaitsTube) {
      this.#routine.row.tubeWaitUs += waitUs;
      this.#labelAt(this.#address).row.tubeWaitUs += waitUs;
    } else this.#otherWaitUs += waitUs;
  }

  #chargeRoutines(): void {
    const timeUs = this.#timeUs - this.#chargedUs;
    this.#chargedUs = this.#timeUs;
    this.#routine.charge(this.#frame, timeUs);
    for (const { row } of this.#chain) row.totalUs += timeUs;
  }

  #passFrame(): void {
    this.#chargeRoutines();
    this.#frames?.pass(this.#timeUs, this.#dots);
    this.#frame++;
  }

  #enter(address: number): void {
    this.#chargeRoutines();
    this.#routine = this.#routines.get(address) ?? this.#addRoutine(address);
    this.#routine.row.entries++;
    this.#chain.push(this.#routine);
  }

  #addRoutine(address: number): ProfileCounter {
    const counter = new ProfileCounter(this.map.routineName(address), address);
    this.#routines.set(address, counter);
    this.#labelAt(address);
    return counter;
  }

  #leave(): void {
    this.#chargeRoutines();
    this.#chain.pop();
    this.#routine = this.#chain[this.#chain.length - 1];
  }
}
