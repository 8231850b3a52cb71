/**
 * The processor: the one place where each instruction has its meaning and its time. It follows DEC's handbook.
 *
 * `run` is written for speed. Its registers are locals. Its masks and opcodes are octal literals, since V8 builds a
 * jump table only from literals and looks an imported constant up at every use. It is a closure and not a method,
 * since V8 can then compile the memory's address and length into it.
 */

import { divide, divideStep, multiply, multiplyStep } from './arithmetic.ts';
import { CHANNEL_WORDS, type SequenceBreaks } from './breaks.ts';
import { type Controls, type Fitted, flagBit, type Registers } from './hardware.ts';
import type { InOut } from './in-out.ts';
import { CYCLE_US, type Scheduler } from './scheduler.ts';
import { ADDRESS_MASK, BANK_WORDS } from './word.ts';

/** Why `run` came back. `attention` covers all that the machine must look at: a deadline, a trap, a device, a flag. */
export type Exit = 'attention' | 'halt' | 'undefined-opcode' | 'endless-indirection';

/** The hardware's times vary with the operands. These are the means. */
const MUL_US = 17;
const DIV_US = 33;
const DIV_OVERFLOW_US = 12;

/** A shift goes as many places as there are one bits among its low nine. */
const SHIFT_PLACES = Uint8Array.from({ length: 0o1000 }, (_, bits) => bits.toString(2).replaceAll('0', '').length);
/** The flags or switches that an octal digit selects. */
const SELECTED = Uint8Array.of(0, ...[1, 2, 3, 4, 5, 6].map(flagBit), 0o77);

export interface CpuWiring {
  readonly options: Fitted;
  readonly memory: Int32Array;
  readonly registers: Registers;
  readonly controls: Controls;
  readonly scheduler: Scheduler;
  readonly breaks: SequenceBreaks;
  readonly inOut: InOut;
}

export function nextAddress(address: number, by = 1): number {
  return (address & ~ADDRESS_MASK) | ((address + by) & ADDRESS_MASK);
}

function linkWord(registers: Registers, pc: number): number {
  return (registers.overflow << 17) | (registers.extend << 16) | pc;
}

export interface Cpu {
  /** How many have finished. */
  instructions: number;
  /** Runs one instruction, then more until `budgetUs` is spent or the next one's address is marked in `traps`. */
  run(budgetUs: number, traps: Uint8Array | null): Exit;
  /** Counts the in-out instruction at PC, whose wait has ended, and moves on. */
  finishWait(): void;
  enterBreak(): void;
}

export function createCpu(wiring: CpuWiring): Cpu {
  const { options, memory, registers, controls, scheduler, breaks, inOut } = wiring;
  const cpu: Cpu = { instructions: 0, run, finishWait, enterBreak };
  return cpu;

  function run(budgetUs: number, traps: Uint8Array | null): Exit {
    const endUs = scheduler.timeUs + budgetUs;
    let bank = registers.pc & (memory.length - 1) & 0o170000;
    let pc = registers.pc & 0o7777;
    let ac = registers.ac & 0o777777;
    let io = registers.io & 0o777777;
    let leftUs = budgetUs | 0;
    let count = 0;
    let exit: Exit = 'attention';

    running: do {
      let word = memory[bank | pc];
      let address = bank | (word & 0o7777);
      let depth = 0;
      pc = (pc + 1) & 0o7777;
      count = (count + 1) | 0;
      // An indirect address or an xct goes round again.
      for (;;) {
        switch (word >> 12) {
          case 0o02: // and
            ac &= memory[address];
            leftUs -= 10;
            break;
          case 0o04: // ior
            ac |= memory[address];
            leftUs -= 10;
            break;
          case 0o06: // xor
            ac ^= memory[address];
            leftUs -= 10;
            break;
          case 0o10: // xct
            word = memory[address];
            address = bank | (word & 0o7777);
            leftUs -= 5;
            if (++depth <= memory.length) continue;
            exit = 'endless-indirection';
            break running;
          case 0o16: // cal
            address = (registers.extend ? 0 : bank) | 0o100;
            word = 0o170000;
            continue;
          case 0o17: // jda
            memory[address] = ac;
            ac = linkWord(registers, bank | pc);
            bank = address & 0o170000;
            pc = (address + 1) & 0o7777;
            leftUs -= 10;
            break;
          case 0o20: // lac
            ac = memory[address];
            leftUs -= 10;
            break;
          case 0o22: // lio
            io = memory[address];
            leftUs -= 10;
            break;
          case 0o24: // dac
            memory[address] = ac;
            leftUs -= 10;
            break;
          case 0o26: // dap
            memory[address] = (memory[address] & 0o770000) | (ac & 0o7777);
            leftUs -= 10;
            break;
          case 0o30: // dip
            memory[address] = (memory[address] & 0o7777) | (ac & 0o770000);
            leftUs -= 10;
            break;
          case 0o32: // dio
            memory[address] = io;
            leftUs -= 10;
            break;
          case 0o34: // dzm
            memory[address] = 0;
            leftUs -= 10;
            break;
          case 0o40: {
            // add
            const operand = memory[address];
            const sum = (ac + operand + ((ac + operand) >> 18)) & 0o777777;
            registers.overflow |= ((ac ^ sum) & (operand ^ sum)) >> 17;
            ac = sum === 0o777777 ? 0 : sum;
            leftUs -= 10;
            break;
          }
          case 0o42: {
            // sub: complement, add, complement, with no clean-up of minus zero
            const operand = memory[address];
            const negated = ac ^ 0o777777;
            const sum = (negated + operand + ((negated + operand) >> 18)) & 0o777777;
            registers.overflow |= ((negated ^ sum) & (operand ^ sum)) >> 17;
            ac = sum ^ 0o777777;
            leftUs -= 10;
            break;
          }
          case 0o44: // idx
          case 0o46: // isp
            ac = memory[address] + 1;
            if (ac >= 0o777777) ac -= 0o777777;
            memory[address] = ac;
            if (word & 0o020000 && ac < 0o400000) pc = (pc + 1) & 0o7777;
            leftUs -= 10;
            break;
          case 0o50: // sad
            if (ac !== memory[address]) pc = (pc + 1) & 0o7777;
            leftUs -= 10;
            break;
          case 0o52: // sas
            if (ac === memory[address]) pc = (pc + 1) & 0o7777;
            leftUs -= 10;
            break;
          case 0o54: // mul or mus
          case 0o56: // div or dis
            registers.ac = ac;
            registers.io = io;
            if (options.mulDiv === 'step') {
              if (word & 0o020000) divideStep(registers, memory[address]);
              else multiplyStep(registers, memory[address]);
              leftUs -= 10;
            } else if (!(word & 0o020000)) {
              multiply(registers, memory[address]);
              leftUs -= MUL_US;
            } else if (divide(registers, memory[address])) {
              pc = (pc + 1) & 0o7777;
              leftUs -= DIV_US;
            } else leftUs -= DIV_OVERFLOW_US;
            ac = registers.ac | 0;
            io = registers.io | 0;
            break;
          case 0o60: // jmp
            bank = address & 0o170000;
            pc = address & 0o7777;
            leftUs -= 5;
            break;
          case 0o62: // jsp
            ac = linkWord(registers, bank | pc);
            bank = address & 0o170000;
            pc = address & 0o7777;
            leftUs -= 5;
            break;
          case 0o64:
          case 0o65: {
            // The skip group. `met` is 1 when any selected test holds.
            const negative = ac >> 17;
            let met = ((word >> 8) & negative) | ((word >> 7) & ~negative) | ((word >> 6) & ((ac - 1) >> 31));
            if (word & 0o3077) {
              met |= ((word >> 10) & ~(io >> 17)) | ((word >> 9) & ~registers.overflow);
              if (word & 0o1000) registers.overflow = 0;
              if (word & 0o70 && !(controls.sense & SELECTED[(word >> 3) & 7])) met = 1;
              if (word & 0o07 && !(registers.flags & SELECTED[word & 7])) met = 1;
            }
            if ((met ^ (word >> 12)) & 1) pc = (pc + 1) & 0o7777;
            leftUs -= 5;
            break;
          }
          case 0o66: {
            // Shifts to the left. An arithmetic shift keeps the sign and feeds copies of it in.
            const places = SHIFT_PLACES[word & 0o777];
            const high = word & 0o1000 ? ac : io;
            const kept = word & 0o4000 ? 0o400000 : 0;
            const fed = (kept ? -(high >> 17) & 0o777777 : high) >> (18 - places);
            const both = (word & 0o3000) === 0o3000;
            const shifted = (high << places) | (both ? io >> (18 - places) : fed);
            const result = (high & kept) | (shifted & (0o777777 ^ kept));
            if (word & 0o1000) ac = result;
            if (word & 0o2000) io = both ? ((io << places) | fed) & 0o777777 : result;
            leftUs -= 5;
            break;
          }
          case 0o67: {
            // Shifts to the right.
            const places = SHIFT_PLACES[word & 0o777];
            const high = word & 0o1000 ? ac : io;
            const fed = word & 0o4000 ? -(high >> 17) : word & 0o2000 ? io : ac;
            const result = ((high >> places) | (fed << (18 - places))) & 0o777777;
            if (word & 0o2000) io = word & 0o1000 ? ((io >> places) | (ac << (18 - places))) & 0o777777 : result;
            if (word & 0o1000) ac = result;
            leftUs -= 5;
            break;
          }
          case 0o70: // law
            ac = word & 0o7777;
            leftUs -= 5;
            break;
          case 0o71: // law i
            ac = (word & 0o7777) ^ 0o777777;
            leftUs -= 5;
            break;
          case 0o72:
          case 0o73: {
            // iot. A listener may read the PC, which has already moved on.
            registers.pc = bank | pc;
            registers.ac = ac;
            registers.io = io;
            scheduler.timeUs = endUs - leftUs;
            const undisturbed = inOut.transfer(word);
            io = registers.io | 0;
            leftUs = (endUs - scheduler.timeUs) | 0;
            if (undisturbed) break;
            break running;
          }
          case 0o76:
          case 0o77: // The operate group
            leftUs -= 5;
            if (word & 0o0200) ac = 0;
            if (word & 0o4000) io = 0;
            if (word & 0o2000) ac |= controls.testWord & 0o777777;
            if (word & 0o0100) ac |= linkWord(registers, bank | pc);
            if (word & 0o1000) ac ^= 0o777777;
            if (word & 0o10467) {
              if (options.pdp1d) {
                const formerIo = word & 0o10000 ? io ^ 0o777777 : io;
                io = word & 0o20 ? ac : formerIo;
                if (word & 0o40) ac = formerIo;
              }
              const flags = registers.flags;
              registers.flags = word & 0o10 ? flags | SELECTED[word & 7] : flags & ~SELECTED[word & 7];
              if (word & 0o0400) exit = 'halt';
              if (word & 0o0400 || flags !== registers.flags) break running;
            }
            break;
          case 0o00:
          case 0o01:
          case 0o12:
          case 0o13:
          case 0o14:
          case 0o15:
          case 0o36:
          case 0o37:
          case 0o74:
          case 0o75:
            leftUs -= 5;
            exit = 'undefined-opcode';
            break running;
          default: {
            // Every other opcode has the indirect bit.
            let pointer = memory[address];
            leftUs -= 5;
            if (word >> 12 === 0o61 && bank === 0 && breaks.isReturn(word)) {
              leaveBreak(address);
              bank = registers.pc & 0o170000;
              pc = registers.pc & 0o7777;
              leftUs -= 5;
              break running;
            }
            if (registers.extend) address = pointer & (memory.length - 1);
            else {
              for (let level = 0; pointer & 0o10000; level++) {
                if (level > BANK_WORDS) {
                  exit = 'endless-indirection';
                  break running;
                }
                pointer = memory[bank | (pointer & 0o7777)];
                leftUs -= 5;
              }
              address = bank | (pointer & 0o7777);
            }
            word &= 0o767777;
            continue;
          }
        }
        break;
      }
    } while (leftUs > 0 && (traps === null || traps[bank | pc] === 0));

    // An instruction that has not finished is not counted, and keeps the PC.
    const unfinished = exit === 'endless-indirection' || inOut.justBeganWait();
    registers.pc = bank | (unfinished ? (pc - 1) & 0o7777 : pc);
    registers.ac = ac;
    registers.io = io;
    scheduler.timeUs = endUs - leftUs;
    cpu.instructions += unfinished ? count - 1 : count;
    return exit;
  }

  function finishWait(): void {
    registers.pc = nextAddress(registers.pc);
    cpu.instructions++;
  }

  function enterBreak(): void {
    const base = CHANNEL_WORDS * breaks.begin(inOut.state.waiting ? registers.pc : null);
    const link = linkWord(registers, registers.pc);
    memory.set([registers.ac, link, registers.io], base);
    Object.assign(registers, { ac: link, pc: base + 3, overflow: 0, extend: 0 });
    inOut.state.waiting = false;
    scheduler.timeUs += 3 * CYCLE_US;
  }

  function leaveBreak(linkAddress: number): void {
    const link = memory[linkAddress];
    Object.assign(registers, { pc: link & (memory.length - 1), overflow: link >> 17, extend: (link >> 16) & 1 });
    inOut.state.waiting = breaks.end(Math.floor(linkAddress / CHANNEL_WORDS)) === registers.pc;
  }
}
