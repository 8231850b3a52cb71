/**
 * The processor, from DEC's PDP-1 Handbook (F-15D). What it does is the definition of each instruction; an engine only
 * gets the same result sooner. It runs whole instructions, so it cannot step by single memory cycles.
 *
 *     bit 0-4    5   6-17
 *     | opcode | i | operand |
 *
 * An instruction goes through up to three kinds of memory cycle, of 5 us each:
 * - Fetch: read the word at PC, and advance PC.
 * - Defer: if `i` (indirect) is set, the operand is the address of a pointer. Read the pointer.
 * - Execute: read or write the word at the final address. Jumps, and the augmented instructions, which have no
 *   address, need no such cycle.
 *
 * Between instructions, the machine may take a sequence break (an interrupt): see `enterBreak`.
 */

import { type FullPdp1d, nextCharacter } from '../devices/pdp1d-full.ts';
import type { Type30 } from '../devices/type30.ts';
import type { Typist } from '../devices/typist.ts';
import type { Writer } from '../hooks.ts';
import type { SharedParts } from '../io/bus.ts';
import type { InOut } from '../io/in-out.ts';
import type { ResolvedOptions } from '../options.ts';
import { CYCLE_US } from '../scheduler.ts';
import type { Halt } from '../stop.ts';
import { BREAK, NOWHERE, type Trace } from '../trace.ts';
import {
  BANK_MASK,
  complement,
  INSTRUCTION_PART_MASK,
  nextAddress,
  OPERAND_MASK,
  operandAddress,
  SIGN,
} from '../word.ts';
import { add, divide, divideStep, increment, multiply, multiplyStep, subtract } from './arithmetic.ts';
import { operate, PDP_1D_BITS, shift, skip } from './augmented.ts';
import { BREAK_US, CHANNEL_WORDS } from './breaks.ts';
import {
  CAL_ADDRESS,
  DIV_OVERFLOW_US,
  decodingFor,
  INDIRECT,
  type Instruction,
  isCharacterInstruction,
  OPCODE_MASK,
} from './instructions.ts';
import { flagBit, linkWord, selectedBits } from './registers.ts';

type Outcome = 'done' | 'waiting' | 'halt' | 'undefined-opcode' | 'endless-indirection';

export interface ProcessorParts extends SharedParts {
  readonly options: ResolvedOptions;
  readonly inOut: InOut;
  readonly typist: Typist;
  readonly display: Type30;
  readonly trace: Trace;
  /** Present if the PDP-1D's full instruction set is fitted. */
  readonly fullSet: FullPdp1d | undefined;
}

export class Processor {
  /** How many instructions have finished. */
  instructions = 0;
  /** Why and where the processor halted, or null while it runs. */
  halted: { reason: Halt; address: number } | null = null;
  readonly #decoding: readonly (Instruction | undefined)[];
  /** The instruction in progress, for watches and the trace. `FIELD` in trace.ts says what each means. */
  #address = NOWHERE;
  #startUs = 0;
  #word = 0;
  #source = NOWHERE;
  #operand = NOWHERE;
  #pointer = NOWHERE;
  #extraReads = 0;

  constructor(private readonly parts: ProcessorParts) {
    this.#decoding = decodingFor(parts.options.mulDiv, parts.fullSet !== undefined);
  }

  /** The instruction in progress. Undefined between instructions. */
  get running(): Writer | undefined {
    return this.#address === NOWHERE ? undefined : { address: this.#address, timeUs: this.#startUs };
  }

  /** Fetches and executes one instruction. */
  step(): void {
    const { registers, scheduler, display, trace } = this.parts;
    const { pc: address, ac } = registers;
    const { dots } = display.state;
    this.#address = address;
    this.#startUs = scheduler.timeUs;
    this.#operand = this.#pointer = NOWHERE;
    this.#extraReads = 0;
    registers.pc = nextAddress(address);
    const outcome = this.#execute(this.#fetch(address));
    // An instruction that has not finished stays at PC, and is not counted.
    if (outcome === 'waiting' || outcome === 'endless-indirection') registers.pc = address;
    else this.instructions++;
    if (outcome === 'endless-indirection') scheduler.timeUs = this.#startUs;
    if (outcome !== 'done' && outcome !== 'waiting') this.halted = { reason: outcome, address };
    this.#address = NOWHERE;
    if (trace.on) this.#record(address, display.state.dots - dots, ac);
  }

  /** Finishes the in-out instruction at PC, whose completion pulse has come. */
  finishWait(): void {
    this.#advancePc();
    this.instructions++;
    this.parts.trace.pause(CYCLE_US);
  }

  /**
   * Takes the sequence break that is due. Channel n owns words 4n to 4n+3: the first three get AC, the link word and
   * IO, and the program goes on at the fourth, with the link word in AC and with overflow and extend mode cleared.
   * The handler reloads AC and IO itself, and returns by `jmp i 4n+1`.
   * A break can interrupt a waiting in-out instruction, which is fetched again after the return: see io/in-out.ts.
   */
  enterBreak(): void {
    const { registers, memory, scheduler, breaks, inOut, trace } = this.parts;
    const { pc } = registers;
    const base = CHANNEL_WORDS * breaks.begin();
    const link = linkWord(registers);
    memory.write(base, registers.ac);
    memory.write(base + 1, link);
    memory.write(base + 2, registers.io);
    registers.ac = link;
    registers.pc = base + 3;
    registers.overflow = registers.extend = 0;
    inOut.interruptWait(pc);
    scheduler.timeUs += BREAK_US;
    if (trace.on) trace.add(registers.pc, BREAK, NOWHERE, pc, 0, 0, BREAK_US, 0);
  }

  #record(address: number, dots: number, ac: number): void {
    const { memory, scheduler, trace } = this.parts;
    const value = this.#operand === NOWHERE ? 0 : memory.read(this.#operand);
    const timeUs = scheduler.timeUs - this.#startUs;
    trace.add(
      address,
      this.#word,
      this.#source,
      this.#operand,
      value,
      this.#extraReads,
      timeUs,
      dots,
      this.#pointer,
      ac,
    );
  }

  /** Reads an instruction, at PC or for an `xct`. */
  #fetch(address: number): number {
    this.#source = address;
    this.#word = this.parts.memory.read(address);
    return this.#word;
  }

  /** Reads a pointer. */
  #defer(address: number): number {
    this.#pointer = address;
    this.#extraReads++;
    return this.parts.memory.read(address);
  }

  /** The `jmp i` that ends a break also restores overflow and extend mode from the link word. */
  #leaveBreak(linkAddress: number): Outcome {
    const { registers, memory, scheduler, breaks } = this.parts;
    const link = this.#defer(linkAddress);
    registers.pc = memory.wrap(link);
    registers.overflow = link >> 17;
    registers.extend = (link >> 16) & 1;
    this.#operand = registers.pc;
    breaks.end(Math.floor(linkAddress / CHANNEL_WORDS));
    scheduler.timeUs += 2 * CYCLE_US;
    return 'done';
  }

  /** Each turn of the loop follows one pointer or one `xct`, or else performs the instruction and returns. */
  #execute(fetched: number): Outcome {
    const { registers, memory, scheduler, breaks, fullSet } = this.parts;
    const bank = registers.pc & BANK_MASK;
    let word = fetched;
    // A chain can read a word as an xct's pointer, as an xct's target, and as the final instruction's pointer. Reading
    // it twice in one role means a loop, so a chain that ends is at most three times the size of memory.
    for (let turns = 0; turns <= 3 * memory.size; turns++) {
      const instruction = this.#decoding[word >> 12];
      if (instruction?.group !== 'memory') return this.#augmented(instruction, word);

      // An operand has only 12 bits, so it names a word in PC's own bank.
      let address = bank | (word & OPERAND_MASK);
      if (fullSet && isCharacterInstruction(word)) return this.#character(fullSet, instruction, word, address);
      // Defer. In `jda`, bit 5 only tells it apart from `cal`.
      if (word & INDIRECT && instruction.name !== 'jda') {
        if (instruction.name === 'jmp' && breaks.isReturnAddress(address)) return this.#leaveBreak(address);
        const pointer = this.#defer(address);
        scheduler.timeUs += CYCLE_US;
        if (!registers.extend) {
          // The pointer replaces both `i` and the operand, so it may lead to another pointer.
          word = (word & OPCODE_MASK) | (pointer & (INDIRECT | OPERAND_MASK));
          continue;
        }
        // In extend mode there is one level only, and the pointer is a 16-bit address.
        address = memory.wrap(pointer);
      }

      if (instruction.name !== 'xct') {
        this.#operand = address;
        scheduler.timeUs += this.#memoryReference(instruction, address);
        return 'done';
      }
      // `xct` runs the word at the address as if it stood in the xct's place. PC does not go there, so a skip passes
      // over the word after the xct, and a call returns to that word.
      word = this.#fetch(address);
      this.#extraReads++;
      scheduler.timeUs += instruction.timeUs;
    }
    return 'endless-indirection';
  }

  /** The PDP-1D's `lch` and `dch`. The word at the address is a character pointer, or leads to one as any pointer does. */
  #character(fullSet: FullPdp1d, { name, timeUs }: Instruction, word: number, address: number): Outcome {
    const { registers, memory, scheduler } = this.parts;
    let at = address;
    for (let levels = 0; !registers.extend && memory.read(at) & INDIRECT; levels++) {
      if (levels > OPERAND_MASK) return 'endless-indirection';
      at = operandAddress(address, this.#defer(at));
      scheduler.timeUs += CYCLE_US;
    }
    if (word & INDIRECT) memory.write(at, nextCharacter(memory.read(at)));
    const pointer = this.#defer(at);
    const target = registers.extend ? memory.wrap(pointer) : operandAddress(address, pointer);
    this.#operand = target;
    if (name === 'lch') fullSet.loadCharacter(pointer, target);
    else fullSet.depositCharacter(pointer, target);
    scheduler.timeUs += timeUs;
    return 'done';
  }

  /** The instructions that have an address. `m` is the word there, DEC's C(Y). Returns the time taken. */
  #memoryReference({ name, timeUs }: Instruction, address: number): number {
    const { registers, memory } = this.parts;
    const { ac, io } = registers;
    const m = memory.read(address);
    // biome-ignore format: one instruction a line
    switch (name) {
      case 'and': registers.ac = ac & m; break;
      case 'ior': registers.ac = ac | m; break;
      case 'xor': registers.ac = ac ^ m; break;

      case 'lac': registers.ac = m; break;
      case 'lio': registers.io = m; break;
      case 'dac': memory.write(address, ac); break;
      case 'dio': memory.write(address, io); break;
      case 'dzm': memory.write(address, 0); break;
      case 'dap': memory.write(address, (m & INSTRUCTION_PART_MASK) | (ac & OPERAND_MASK)); break;
      case 'dip': memory.write(address, (ac & INSTRUCTION_PART_MASK) | (m & OPERAND_MASK)); break;

      case 'add': add(registers, m); break;
      case 'sub': subtract(registers, m); break;
      case 'tad': this.parts.fullSet?.add(ac, m); break;
      case 'mul': multiply(registers, m); break;
      case 'mus': multiplyStep(registers, m); break;
      case 'dis': divideStep(registers, m); break;
      case 'div':
        if (!divide(registers, m)) return DIV_OVERFLOW_US;
        this.#advancePc();
        break;

      case 'idx':
      case 'isp':
        registers.ac = increment(m);
        memory.write(address, registers.ac);
        if (name === 'isp' && !(registers.ac & SIGN)) this.#advancePc();
        break;
      case 'sad': if (ac !== m) this.#advancePc(); break;
      case 'sas': if (ac === m) this.#advancePc(); break;

      case 'jmp': registers.pc = address; break;
      case 'jsp': this.#call(address); break;
      case 'jda': this.#depositAndCall(address); break;
      // `cal` ignores its operand. It is `jda 100`: in bank 0 in extend mode, and otherwise in PC's bank.
      case 'cal': this.#depositAndCall((registers.extend ? 0 : address & BANK_MASK) | CAL_ADDRESS); break;
    }
    return timeUs;
  }

  /** The instructions that have no address. See augmented.ts, and io/in-out.ts for `iot`. */
  #augmented(instruction: Instruction | undefined, word: number): Outcome {
    const { registers, controls, scheduler, options, inOut, typist, outputs, fullSet } = this.parts;
    let outcome: Outcome = 'done';
    // biome-ignore format: a short case takes one line
    switch (instruction?.group) {
      case 'law': registers.ac = word & INDIRECT ? complement(word & OPERAND_MASK) : word & OPERAND_MASK; break;
      case 'shift': shift(word, registers); break;
      case 'operate':
        if (word & PDP_1D_BITS.operate) outputs.hardware(word);
        if (operate(word, registers, controls, options.pdp1d)) outcome = 'halt';
        break;
      case 'skip':
        if (word & PDP_1D_BITS.skip) outputs.hardware(word);
        // This is not hardware: the simulated typist watches for tests of flag 1, to know when to type.
        if (selectedBits(word & 7) & flagBit(1)) typist.onFlagTest();
        if (skip(word, registers, controls, fullSet !== undefined)) this.#advancePc();
        break;
      case 'special':
        outputs.hardware(word);
        if (fullSet?.special(word)) this.#advancePc();
        break;
      // `iot` advances the time itself, because it may wait for a device.
      case 'iot':
        outputs.hardware(word);
        return inOut.transfer(word) ? 'done' : 'waiting';
      default:
        outputs.hardware(word);
        outcome = 'undefined-opcode';
    }
    scheduler.timeUs += CYCLE_US;
    return outcome;
  }

  /** Adds 1 to PC, for a skip or at the end of a wait. */
  #advancePc(): void {
    this.parts.registers.pc = nextAddress(this.parts.registers.pc);
  }

  /** There is no stack: a subroutine gets its return address in AC, and must store it. */
  #call(address: number): void {
    const { registers } = this.parts;
    registers.ac = linkWord(registers);
    registers.pc = address;
  }

  /** Passes AC to a subroutine in its first word, and enters it at the second. */
  #depositAndCall(address: number): void {
    this.#operand = address;
    this.parts.memory.write(address, this.parts.registers.ac);
    this.#call(nextAddress(address));
  }
}
