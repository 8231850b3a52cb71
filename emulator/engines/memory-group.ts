/**
 * Code for the instructions that have an address. cpu/processor.ts and cpu/arithmetic.ts say what each one means, and
 * these give the same results. An instruction that has no row here is left to the processor.
 */

import { CAL_ADDRESS, DIV_OVERFLOW_US, type Instruction } from '../cpu/instructions.ts';
import { BANK_MASK, INSTRUCTION_PART_MASK, MINUS_ZERO, OPERAND_MASK, SIGN, WORD_BITS, WORD_MASK } from '../word.ts';
import { A, AC, B, C, CORE, FIELD, IO, LEFT, OVERFLOW, STATE } from './layout.ts';
import { linkWord, type Site } from './site.ts';
import {
  and,
  type Code,
  choose,
  differ,
  equal,
  less,
  minus,
  multiplyDivide,
  or,
  plus,
  set,
  shiftLeft,
  shiftRight,
  times,
  type Value,
  when,
  xor,
} from './wasm.ts';
import { complement, magnitude, signOf, signsOf, withoutMinusZero } from './word.ts';

const MAGNITUDE_MASK = SIGN - 1;

/** The address after this one, within its bank. */
const following = (address: Value): Value => or(and(address, BANK_MASK), and(plus(address, 1), OPERAND_MASK));

/** Sets `A` to the sum, with end-around carry. */
const onesAdd = (a: Value, b: Value): Code => [
  set(A, plus(a, b)),
  set(A, and(plus(A, shiftRight(A, WORD_BITS)), WORD_MASK)),
];

/** For a sum of two words. The end-around carry is a subtraction of -0, and it also turns -0 into +0. */
const carried = (sum: Value): Value => choose(less(sum, MINUS_ZERO), sum, minus(sum, MINUS_ZERO));

/** Sets `A` to AC + `addend`. Only -0 plus -0 gives -0. The sum overflows if its sign differs from both of theirs. */
const add = (addend: Value): Code => [
  set(B, addend),
  set(A, plus(AC, B)),
  set(A, carried(A)),
  set(OVERFLOW, or(OVERFLOW, and(xor(AC, A), xor(B, A)))),
];

/** `m` is the word at `address`. */
type Generate = (site: Site, m: Value, address: Value, instruction: Instruction) => Code;

const storing =
  (value: (m: Value) => Value): Generate =>
  (site, m, address) => [set(A, value(m)), site.store(address)];

/** It tests for the carry by a branch, not by `carried`, so that a counting loop need not wait for the comparison. */
const increment = (site: Site, m: Value, address: Value): Code => [
  set(A, plus(m, 1)),
  when(less(MINUS_ZERO - 1, A), set(A, minus(A, MINUS_ZERO))),
  site.store(address),
  set(AC, A),
];

const call = (site: Site, address: Value): Code => [set(AC, linkWord(site)), site.jump(address)];

const depositAndCall = (site: Site, address: Value): Code => [
  set(A, AC),
  site.store(address),
  call(site, following(address)),
];

const multiply: Generate = (_, m) => [
  set(A, magnitude(AC)),
  set(B, magnitude(m)),
  // IO holds the product's sign for a moment. A product of zero is positive.
  set(IO, choose(and(differ(A, 0), differ(B, 0)), signsOf(xor(AC, m)), 0)),
  set(AC, xor(multiplyDivide(A, B, 0, SIGN), IO)),
  set(IO, xor(shiftLeft(and(times(A, B), MAGNITUDE_MASK), 1), IO)),
];

/** `B` is the divisor, `A` the quotient, and `C` the low half of the dividend. */
const divide: Generate = (site, m, _, { timeUs }) => [
  set(B, magnitude(m)),
  when(
    less(magnitude(AC), B),
    set(C, shiftRight(xor(IO, signsOf(AC)), 1)),
    set(A, multiplyDivide(magnitude(AC), SIGN, C, B)),
    // The remainder is small, so it comes out right although its terms overflow 32 bits.
    set(IO, minus(plus(times(magnitude(AC), SIGN), C), times(A, B))),
    set(IO, choose(IO, xor(IO, signsOf(AC)), 0)),
    set(AC, choose(A, xor(A, signsOf(xor(AC, m))), 0)),
    site.skipIf(1),
  ),
  set(LEFT, plus(LEFT, timeUs - DIV_OVERFLOW_US)),
];

const multiplyStep: Generate = (_, m) => [
  onesAdd(AC, times(and(IO, 1), m)),
  set(IO, or(shiftRight(IO, 1), shiftLeft(and(A, 1), WORD_BITS - 1))),
  set(AC, shiftRight(A, 1)),
];

/** `B` is 1 if AC was negative. */
const divideStep: Generate = (_, m) => [
  set(B, signOf(AC)),
  onesAdd(and(or(shiftLeft(AC, 1), signOf(IO)), WORD_MASK), B),
  onesAdd(A, choose(B, m, complement(m))),
  set(IO, and(or(shiftLeft(IO, 1), xor(B, 1)), WORD_MASK)),
  set(AC, withoutMinusZero(A)),
];

const GENERATORS: Readonly<Record<string, Generate>> = {
  and: (_, m) => set(AC, and(AC, m)),
  ior: (_, m) => set(AC, or(AC, m)),
  xor: (_, m) => set(AC, xor(AC, m)),

  lac: (_, m) => set(AC, m),
  lio: (_, m) => set(IO, m),
  dac: storing(() => AC),
  dio: storing(() => IO),
  dzm: storing(() => 0),
  dap: storing((m) => or(and(m, INSTRUCTION_PART_MASK), and(AC, OPERAND_MASK))),
  dip: storing((m) => or(and(AC, INSTRUCTION_PART_MASK), and(m, OPERAND_MASK))),

  add: (_, m) => [add(m), set(AC, withoutMinusZero(A))],
  sub: (_, m) => [add(complement(m)), set(AC, A)],
  mul: multiply,
  div: divide,
  mus: multiplyStep,
  dis: divideStep,

  idx: increment,
  isp: (site, m, address) => [increment(site, m, address), site.skipIf(less(AC, SIGN))],
  sad: (site, m) => site.skipIf(differ(AC, m)),
  sas: (site, m) => site.skipIf(equal(AC, m)),

  jmp: (site, _, address) => site.jump(address),
  jsp: (site, _, address) => call(site, address),
  jda: (site, _, address) => depositAndCall(site, address),
  cal: (site) =>
    depositAndCall(site, or(site.bank === 0 ? 0 : choose(STATE.at(FIELD.extend), 0, site.bank), CAL_ADDRESS)),
};

/** `address` is the effective address. */
export function memoryReference(instruction: Instruction, address: Value, site: Site): Code | undefined {
  return GENERATORS[instruction.name]?.(site, CORE.at(address), address, instruction);
}
