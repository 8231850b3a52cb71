/**
 * Charges every microsecond and every dot to an address, a label, a routine and a frame.
 *
 * It reads the trace a stretch at a time. A stretch stays in one routine and one frame, so that little is done for each
 * of its instructions.
 */

import type { Assembly } from '../../../asm/types.ts';
import { INDIRECT, MNEMONICS, OPCODE_MASK } from '../../../emulator/cpu/instructions.ts';
import type { MachineView } from '../../../emulator/machine-view.ts';
import { CYCLE_US } from '../../../emulator/scheduler.ts';
import { BREAK, FIELD, NOWHERE, RECORD_LENGTH, STOP } from '../../../emulator/trace.ts';
import { BANK_WORDS, octalAddress, WORD_MASK } from '../../../emulator/word.ts';
import type { SourceMap } from '../../program/source-map.ts';
import { sum } from '../../text/format.ts';
import { CallStack } from '../calls.ts';
import { CALLS, JUMPS, READS, USES, WRITES } from '../operands.ts';
import { Auditor, type ChargeAudit, workAddress } from './audit.ts';
import { type Frames, FrameTimes, type ProfileRow, Rows, type StretchReader } from './counters.ts';

/** The row for code that runs outside any call. */
const MAIN = '(main)';
/** Words without a label are grouped in blocks of this many. */
const BLOCK_WORDS = 0o100;
const { iot, dpy } = MNEMONICS.iot;
const DEVICE_MASK = 0o77;
/** In place of a row's index. */
const NONE = -1;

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
  readonly #routines: Rows;
  readonly #labels: Rows;
  /** By address, once it has run: the index of its label, and of the routine that last ran it. */
  readonly #labelIndexes: Int32Array;
  readonly #owners: Int32Array;
  /** The main program, then the routines in progress. */
  readonly #chain: ProfileRow[];
  /** The index of the last of those. */
  #routine: number;
  /** The last instruction. */
  #address: number;
  #jumped = false;
  /** True if the last record says that a hook stopped the run. */
  #stopped = false;
  #timeUs: number;
  #dots: number;
  /** True if the last `iot` that asked for a completion pulse was a `dpy`. */
  #awaitsTube = false;
  /** The last `iot` with the wait bit, and how much of its time that is not a wait has yet to pass. */
  #waitAddress = NOWHERE;
  #busyUs = 0;
  #otherWaitUs = 0;
  readonly #instructionsBefore: number;
  readonly #countStretch: StretchReader;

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
    this.#stack = new CallStack(memoryWords);
    this.#routines = new Rows(memoryWords + 1);
    this.#labels = new Rows(memoryWords);
    this.#labelIndexes = new Int32Array(memoryWords).fill(NONE);
    this.#owners = new Int32Array(memoryWords).fill(NONE);
    this.#address = machine.registers.pc;
    this.#timeUs = machine.timeUs;
    this.#dots = machine.dots;
    this.#instructionsBefore = machine.instructions;
    this.#routine = this.#routines.add(NOWHERE, MAIN, this.#address);
    this.#chain = [this.#routines.all[this.#routine]];
    this.#labelAt(this.#address);
    if (frameAddress !== NOWHERE)
      this.#frames = new FrameTimes(map.nameOrNumber(frameAddress), this.#routines, this.#labels);
    const work = assembly && workAddress(assembly);
    if (assembly && work !== undefined) this.#auditor = new Auditor(machine, map, assembly, work, this.#chain[0]);
    this.#countStretch = this.#makeCountStretch();
    machine.trace((records, length) => this.#follow(records, length));
  }

  /** Call it once, when the run is over. */
  finish(): Profile {
    const { pc } = this.machine.registers;
    // A run that ends at a label, as a script's may, has passed it.
    if (this.#stopped) {
      this.#beginStretch(pc);
      this.runs[pc]++;
    }
    this.#auditor?.regroup(this.#chain);
    this.#auditor?.arrive(pc);
    this.#sumByAddress();
    const routines = this.#routines.byOwnTime();
    return {
      timeUs: sum(routines, (row) => row.ownUs),
      instructions: this.machine.instructions - this.#instructionsBefore,
      dots: sum(routines, (row) => row.dots),
      tubeWaitUs: sum(routines, (row) => row.tubeWaitUs),
      otherWaitUs: this.#otherWaitUs,
      routines,
      labels: this.#labels.byOwnTime(),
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

  #sumByAddress(): void {
    const { runs, timesUs } = this;
    for (let address = 0; address < runs.length; address++) {
      if (this.#labelIndexes[address] !== NONE) {
        const label = this.#labelAt(address);
        label.ownUs += timesUs[address];
        label.totalUs = label.ownUs;
        if (label.address === address) label.entries += runs[address];
      }
      runs[address] += this.#runsByXct[address];
    }
  }

  #labelAt(address: number): ProfileRow {
    if (this.#labelIndexes[address] === NONE) this.#labelIndexes[address] = this.#findLabel(address);
    return this.#labels.all[this.#labelIndexes[address]];
  }

  #findLabel(address: number): number {
    const label = this.map.labelOf(address);
    if (label) return this.#labels.find(label.value) ?? this.#labels.add(label.value, label.name, label.value);
    const first = address - (address % BLOCK_WORDS);
    const name = `${octalAddress(first)}-${octalAddress(first + BLOCK_WORDS - 1)}`;
    // A block's key is negative, so that it cannot clash with a label at its first word.
    return this.#labels.find(~first) ?? this.#labels.add(~first, name, first);
  }

  #follow(records: Int32Array, length: number): void {
    for (let from = 0, to = 0; from < length; from = to) {
      const word = records[from + FIELD.word];
      this.#stopped = word === STOP;
      if (word > WORD_MASK) {
        if (!this.#stopped) this.#followBreakOrPause(records, from);
        to = from + RECORD_LENGTH;
        continue;
      }
      this.#beginStretch(records[from + FIELD.address]);
      to = this.#countStretch(records, from, length);
      this.#auditor?.regroup(this.#chain);
      this.#auditor?.follow(records, from, to);
      this.#endStretch(records, to - RECORD_LENGTH);
    }
  }

  #beginStretch(address: number): void {
    const owner = this.#owners[address];
    if (this.#jumped && owner !== this.#routine && owner !== NONE) {
      // A routine that jumps into the code of one of its callers has left without returning.
      const depth = this.#chain.indexOf(this.#routines.all[owner]);
      if (depth >= 0) this.#stack.unwind(depth);
      this.#leave();
    }
    this.#owners[address] = this.#routine;
    this.#labelAt(address);
    if (address === this.frameAddress) this.#frames?.pass(this.#timeUs, this.#dots);
  }

  /** Counts instructions up to a call, a return, a frame, or a word that the routine did not run last. */
  #makeCountStretch(): StretchReader {
    const { address: ADDRESS, word: WORD, source: SOURCE, operand: OPERAND, extraReads: EXTRA, timeUs: TIME } = FIELD;
    const [STEP, LAST_WORD, OPCODE, IOT, ONLY_READS, uses] = [RECORD_LENGTH, WORD_MASK, OPCODE_MASK, iot, READS, USES];
    const [stack, owners, labels, runsByXct] = [this.#stack, this.#owners, this.#labelIndexes, this.#runsByXct];
    const { runs, timesUs, frameAddress } = this;
    const { frameUs } = this.#labels;
    return (records, from, to) => {
      const routine = this.#routine;
      let stretchUs = 0;
      let at = from;
      let address = records[at + ADDRESS];
      let word = records[at + WORD];
      do {
        const timeUs = records[at + TIME];
        runs[address]++;
        timesUs[address] += timeUs;
        frameUs[labels[address]] += timeUs;
        stretchUs += timeUs;
        if (records[at + SOURCE] !== address) runsByXct[records[at + SOURCE]]++;
        if ((word & OPCODE) === IOT) this.#followIot(records, at);
        const use = uses[word >> 12];
        const changed =
          use > ONLY_READS && stack.followInstruction(address, use, records[at + OPERAND], records[at + EXTRA]);
        at += STEP;
        if (changed || at === to) break;
        address = records[at + ADDRESS];
        word = records[at + WORD];
      } while (word <= LAST_WORD && owners[address] === routine && address !== frameAddress);
      this.#chargeRoutines(stretchUs);
      return at;
    };
  }

  /** `at` is its last record. */
  #endStretch(records: Int32Array, at: number): void {
    const use = USES[records[at + FIELD.word] >> 12];
    const operand = records[at + FIELD.operand];
    this.#address = records[at + FIELD.address];
    this.#jumped = use === JUMPS;
    if (!(use & CALLS) || operand === NOWHERE) {
      this.#leave();
      return;
    }
    this.#enter(operand);
    // `jda` jumps to the word after the label, so count the label's pass here.
    const label = this.#labelAt(operand);
    if (use & WRITES && label.address === operand) label.entries++;
  }

  /** A pause is the time of the instruction before it, and a sequence break is its handler's. */
  #followBreakOrPause(records: Int32Array, at: number): void {
    const timeUs = records[at + FIELD.timeUs];
    if (records[at + FIELD.word] === BREAK) {
      this.#address = records[at + FIELD.address];
      this.#jumped = false;
      this.#stack.followBreak(this.#address, records[at + FIELD.operand]);
      this.#enter(this.#address);
      this.#labelAt(this.#address);
    } else if (this.#address === this.#waitAddress) this.#chargeWait(timeUs);
    this.timesUs[this.#address] += timeUs;
    this.#labels.frameUs[this.#labelIndexes[this.#address]] += timeUs;
    this.#chargeRoutines(timeUs);
    this.#auditor?.spend(timeUs);
  }

  #followIot(records: Int32Array, at: number): void {
    const address = records[at + FIELD.address];
    const word = records[at + FIELD.word];
    const dots = records[at + FIELD.dots];
    this.#dots += dots;
    this.#routines.all[this.#routine].dots += dots;
    this.#labels.all[this.#labelIndexes[address]].dots += dots;
    // An `iot` asks for a completion pulse when its bits 5 and 6 differ.
    if ((word ^ (word << 1)) & INDIRECT && word & DEVICE_MASK) {
      this.#awaitsTube = (word & DEVICE_MASK) === (dpy & DEVICE_MASK);
    }
    if (!(word & INDIRECT)) return;
    this.#waitAddress = address;
    this.#busyUs = CYCLE_US * (1 + records[at + FIELD.extraReads]);
    this.#chargeWait(records[at + FIELD.timeUs]);
  }

  #chargeWait(timeUs: number): void {
    const waitUs = Math.max(0, timeUs - this.#busyUs);
    this.#busyUs -= timeUs - waitUs;
    if (this.#awaitsTube) {
      this.#routines.all[this.#routine].tubeWaitUs += waitUs;
      this.#labelAt(this.#waitAddress).tubeWaitUs += waitUs;
    } else this.#otherWaitUs += waitUs;
  }

  #chargeRoutines(timeUs: number): void {
    this.#timeUs += timeUs;
    this.#routines.all[this.#routine].ownUs += timeUs;
    this.#routines.frameUs[this.#routine] += timeUs;
    for (const row of this.#chain) row.totalUs += timeUs;
  }

  /** Follows the call stack, which has just entered the routine at `address`. */
  #enter(address: number): void {
    const routines = this.#routines;
    while (this.#chain.length > this.#stack.calls.length) this.#chain.pop();
    this.#routine = routines.find(address) ?? routines.add(address, this.map.routineName(address), address);
    routines.all[this.#routine].entries++;
    this.#chain.push(routines.all[this.#routine]);
  }

  /** Follows the call stack out of any routines that it has left. */
  #leave(): void {
    const { calls } = this.#stack;
    if (this.#chain.length === calls.length + 1) return;
    while (this.#chain.length > calls.length + 1) this.#chain.pop();
    this.#routine = this.#routines.find(calls.at(-1)?.routine ?? NOWHERE) as number;
  }
}
