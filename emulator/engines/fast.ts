/**
 * The fast engine. To learn what an instruction does, read cpu/processor.ts: this file only repeats the common cases,
 * in a form that V8 compiles well. It leaves every other instruction, untouched, to the processor.
 *
 * Each of these gives the inner loop a good part of its speed:
 * - It makes no call and has few locals, so they stay in the host's registers.
 * - Its masks and opcodes are literals: only those make a jump table, and an import is looked up at every use.
 * - No branch follows it. V8 would deoptimize at a rare one there, over and over.
 * - It is a closure over one bank, so the bank's place and length are compiled into it.
 */

import { divide, multiply } from '../cpu/arithmetic.ts';
import { decode, shiftPlaces } from '../cpu/instructions.ts';
import { flagBit, linkWord, selectedBits } from '../cpu/registers.ts';
import type { Parts } from '../parts.ts';
import { nextAddress } from '../word.ts';
import type { Engine } from './engine.ts';

const SHIFT_PLACES = Uint8Array.from({ length: 0o1000 }, (_, bits) => shiftPlaces(bits));
const SELECTED = Uint8Array.from({ length: 8 }, (_, digit) => selectedBits(digit));
/** The longest run, which keeps the time left a small integer. */
const SLICE_US = 100_000;
const DOT_FIELDS = 5;

/** What the inner loop and its caller share. */
class EngineState {
  leftUs = 0;
  breakpoints: Uint8Array | null = null;
  /** The loop tests for its end when no more than this is left: 0, or all the time if there are breakpoints. */
  checkBelowUs = 0;
  /** The link word's top six bits: overflow, extend mode and PC's bank. */
  link = 0;
  /** How many instructions the loop has fetched. */
  count = 0;
  /** Which instruction last began a chain of pointers or `xct`, by its count, and the time left then. */
  chainCount = 0;
  chainLeftUs = 0;
  /** The batch of `dpy` instructions still to be plotted, each with PC, AC, IO and the time left. */
  readonly dots = new Int32Array(256 * DOT_FIELDS);
  dotsEnd = 0;
  /** How far `dots` may fill. A `dpy` that finds no room goes to the processor. */
  dotsRoom = 0;
  /** A skip that tests one of these flags goes to the processor. */
  watchedFlags = 0;
}

export function fastEngine(parts: Parts): Engine {
  const { options, registers, memory, controls, scheduler, breaks, inOut, processor, display, typist, outputs } = parts;
  const state = new EngineState();
  const loops: (() => number)[] = [];
  const displayOwnsCode07 = inOut.orders[0o07].length === 1;

  /** Plots the batch with the registers and the time that each dot had, so that listeners see no difference. */
  function plotDots(endUs: number): void {
    const { pc, ac, io } = registers;
    const { dots, dotsEnd } = state;
    state.dotsEnd = 0;
    for (let at = 0; at < dotsEnd; at += DOT_FIELDS) {
      registers.pc = dots[at + 1];
      registers.ac = dots[at + 2];
      registers.io = dots[at + 3];
      scheduler.timeUs = endUs - dots[at + 4];
      outputs.hardware?.(dots[at]);
      display.dpy(dots[at]);
    }
    registers.pc = pc;
    registers.ac = ac;
    registers.io = io;
  }

  /** Runs opcode 54 or 56, since some programs do little else. Returns false for a `div` that overflows. */
  function mulOrDiv(word: number): boolean {
    const operand = memory.read((registers.pc & 0o170000) | (word & 0o7777));
    if (word >> 12 === 0o54) multiply(registers, operand);
    else if (divide(registers, operand)) registers.pc = nextAddress(registers.pc);
    else return false;
    scheduler.timeUs += decode(word, 'automatic')?.timeUs ?? 0;
    return true;
  }

  function run(untilUs: number, breakpoints: Uint8Array | null): void {
    if (parts.trace.on || parts.hooks.hasWatches) {
      processor.step();
      return;
    }
    const { flags } = registers;
    const { nextUs } = scheduler;
    const endUs = Math.min(untilUs, scheduler.timeUs + SLICE_US);
    state.breakpoints = breakpoints;
    state.checkBelowUs = breakpoints === null ? 0 : SLICE_US;
    state.watchedFlags = typist.watching ? flagBit(1) : 0;
    // Do not batch dots while the pen is down: any dot may set flag 3.
    state.dotsRoom = controls.pen === undefined && displayOwnsCode07 ? state.dots.length : 0;
    do {
      const bank = registers.pc >> 12;
      loops[bank] ??= createInnerLoop(parts, state, bank << 12);
      state.leftUs = (endUs - scheduler.timeUs) | 0;
      const word = loops[bank]();
      if (state.dotsEnd > 0) plotDots(endUs);
      scheduler.timeUs = endUs - state.leftUs;
      processor.instructions += state.count;
      if (word < 0) return;
      if ((word & 0o750000) === 0o540000 && options.mulDiv === 'automatic' && mulOrDiv(word)) continue;
      // Undo the last fetch and any chain, so that the processor starts that instruction afresh.
      if (state.chainCount === state.count) scheduler.timeUs = endUs - state.chainLeftUs;
      registers.pc = nextAddress(registers.pc, -1);
      processor.instructions--;
      processor.step();
      if (processor.halted || inOut.state.waiting || breaks.due) return;
      if (registers.flags !== flags || scheduler.nextUs !== nextUs) return;
    } while (scheduler.timeUs < endUs && (breakpoints === null || breakpoints[registers.pc] === 0));
  }

  // The loop reads each instruction afresh, so a write leaves nothing out of date.
  return { run, written() {} };
}

/**
 * The loop for the bank that starts at address `bank`. It returns -1 when the time is up or a breakpoint is next.
 * Otherwise it returns an instruction that it has fetched but cannot run.
 */
function createInnerLoop(parts: Parts, state: EngineState, bank: number): () => number {
  const { registers, controls, breaks } = parts;
  const memory = parts.memory.words.subarray(bank, bank + 0o10000);
  const { dots } = state;

  return function innerLoop() {
    state.link = linkWord(registers) & 0o770000;
    state.chainCount = 0;
    let word = memory[registers.pc & 0o7777] | 0;
    let pc = (registers.pc + 1) & 0o7777;
    let ac = registers.ac | 0;
    let leftUs = state.leftUs | 0;
    let count = 1;

    running: for (;;) {
      const address = word & 0o7777;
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
        case 0o16: // cal is jda 100
          if (state.link & 0o200000) break running;
          word = 0o170100;
          continue;
        case 0o17: // jda
          memory[address] = ac;
          ac = state.link | pc;
          pc = (address + 1) & 0o7777;
          leftUs -= 10;
          break;
        case 0o20: // lac
          ac = memory[address];
          leftUs -= 10;
          break;
        case 0o22: // lio
          registers.io = memory[address];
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
          memory[address] = registers.io;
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
          state.link |= (ac ^ sum) & (operand ^ sum) & 0o400000;
          ac = sum === 0o777777 ? 0 : sum;
          leftUs -= 10;
          break;
        }
        case 0o42: {
          // sub: complement, add, complement, with no clean-up of minus zero
          const operand = memory[address];
          const negated = ac ^ 0o777777;
          const sum = (negated + operand + ((negated + operand) >> 18)) & 0o777777;
          state.link |= (negated ^ sum) & (operand ^ sum) & 0o400000;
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
        case 0o60: // jmp
          pc = address;
          leftUs -= 5;
          break;
        case 0o62: // jsp
          ac = state.link | pc;
          pc = address;
          leftUs -= 5;
          break;
        case 0o64:
        case 0o65: {
          // The skip group, without the PDP-1D's bit. `met` is 1 when any selected test holds.
          const negative = ac >> 17;
          let met = ((word >> 8) & negative) | ((word >> 7) & ~negative) | ((word >> 6) & ((ac - 1) >> 31));
          if (word & 0o7077) {
            if (word & 0o4000 || SELECTED[word & 7] & state.watchedFlags) break running;
            met |= ((word >> 10) & ~(registers.io >> 17)) | ((word >> 9) & ~(state.link >> 17));
            if (word & 0o1000) state.link &= 0o370000;
            if (word & 0o70 && !(controls.sense & SELECTED[(word >> 3) & 7])) met = 1;
            if (word & 0o07 && !(registers.flags & SELECTED[word & 7])) met = 1;
          }
          if ((met ^ (word >> 12)) & 1) pc = (pc + 1) & 0o7777;
          leftUs -= 5;
          break;
        }
        case 0o66:
        case 0o67: {
          // The shift group. An arithmetic shift keeps the sign and feeds copies of it in, even leftwards.
          const places = SHIFT_PLACES[word & 0o777];
          const rest = 18 - places;
          const { io } = registers;
          switch ((word >> 9) & 0o17) {
            case 0o01: // ral
              ac = ((ac << places) | (ac >> rest)) & 0o777777;
              break;
            case 0o02: // ril
              registers.io = ((io << places) | (io >> rest)) & 0o777777;
              break;
            case 0o03: // rcl
              registers.io = ((io << places) | (ac >> rest)) & 0o777777;
              ac = ((ac << places) | (io >> rest)) & 0o777777;
              break;
            case 0o05: // sal
              ac = (ac & 0o400000) | (((ac << places) | (((ac >> 17) * 0o777777) >> rest)) & 0o377777);
              break;
            case 0o06: // sil
              registers.io = (io & 0o400000) | (((io << places) | (((io >> 17) * 0o777777) >> rest)) & 0o377777);
              break;
            case 0o07: // scl
              registers.io = ((io << places) | (((ac >> 17) * 0o777777) >> rest)) & 0o777777;
              ac = (ac & 0o400000) | (((ac << places) | (io >> rest)) & 0o377777);
              break;
            case 0o11: // rar
              ac = ((ac >> places) | (ac << rest)) & 0o777777;
              break;
            case 0o12: // rir
              registers.io = ((io >> places) | (io << rest)) & 0o777777;
              break;
            case 0o13: // rcr
              registers.io = ((io >> places) | (ac << rest)) & 0o777777;
              ac = ((ac >> places) | (io << rest)) & 0o777777;
              break;
            case 0o15: // sar
              ac = ((ac >> places) | (((ac >> 17) * 0o777777) << rest)) & 0o777777;
              break;
            case 0o16: // sir
              registers.io = ((io >> places) | (((io >> 17) * 0o777777) << rest)) & 0o777777;
              break;
            case 0o17: // scr
              registers.io = ((io >> places) | (ac << rest)) & 0o777777;
              ac = ((ac >> places) | (((ac >> 17) * 0o777777) << rest)) & 0o777777;
              break;
          }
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
        case 0o76:
        case 0o77:
          // The operate group, without the flags, hlt and the PDP-1D's bits.
          if (word & 0o10467) break running;
          if (word & 0o0200) ac = 0;
          if (word & 0o4000) registers.io = 0;
          if (word & 0o2000) ac |= controls.testWord & 0o777777;
          if (word & 0o0100) ac |= state.link | pc;
          if (word & 0o1000) ac ^= 0o777777;
          leftUs -= 5;
          break;
        case 0o72: {
          // An iot that does not wait. A dpy changes nothing that this loop reads, so it can be batched.
          const at = state.dotsEnd;
          if ((word & 0o77) !== 0o07 || at >= state.dotsRoom) break running;
          dots[at] = word;
          dots[at + 1] = bank | pc;
          dots[at + 2] = ac;
          dots[at + 3] = registers.io;
          dots[at + 4] = leftUs;
          state.dotsEnd = at + 5;
          leftUs -= 5;
          break;
        }
        case 0o73: // an iot that waits
        case 0o54: // mul or mus
        case 0o56: // div or dis
        case 0o00: // undefined, from here on
        case 0o12:
        case 0o14:
        case 0o36:
        case 0o74:
        case 0o75:
          break running;
        default:
          // Follow one pointer or xct, except in extend mode, at a return from a break, or in a very long chain.
          if (word & 0o10000 && state.link & 0o200000) break running;
          if ((word & 0o777703) === 0o610001 && breaks.state.on) break running;
          if (state.chainCount !== count) {
            state.chainCount = count;
            state.chainLeftUs = leftUs;
          } else if (state.chainLeftUs - leftUs > 1000) break running;
          word = word & 0o10000 ? (word & 0o760000) | (memory[address] & 0o17777) : memory[address];
          leftUs -= 5;
          continue;
      }
      if (leftUs <= state.checkBelowUs && (leftUs <= 0 || state.breakpoints?.[bank | pc] === 1)) {
        word = -1;
        break;
      }
      word = memory[pc];
      pc = (pc + 1) & 0o7777;
      count = (count + 1) | 0;
    }

    registers.pc = bank | pc;
    registers.overflow = state.link >> 17;
    registers.ac = ac;
    state.leftUs = leftUs;
    state.count = count;
    return word;
  };
}
