/**
 * The skip, shift and operate groups, from DEC's PDP-1 Handbook, which calls them augmented instructions. They have no
 * address. Each bit after the opcode selects a test or an action, so one word can combine several.
 */

import type { Controls } from '../controls.ts';
import { complement, SIGN, WORD_MASK } from '../word.ts';
import { INDIRECT, shiftPlaces } from './instructions.ts';
import { linkWord, type Registers, selectedBits } from './registers.ts';

export const SKIP = { invert: INDIRECT, sni: 0o4000, spi: 0o2000, szo: 0o1000, sma: 0o400, spa: 0o200, sza: 0o100 };
export const SHIFT = { right: INDIRECT, arithmetic: 0o4000, io: 0o2000, ac: 0o1000 };
export const OPERATE = { cli: 0o4000, testWord: 0o2000, cma: 0o1000, hlt: 0o400, cla: 0o200, lap: 0o100, stf: 0o10 };
export const PDP_1D = { cmi: INDIRECT, lai: 0o40, lia: 0o20 };

/** The bits of each group to which only the PDP-1D gives a meaning. */
export const PDP_1D_BITS = { skip: SKIP.sni, operate: PDP_1D.cmi | PDP_1D.lai | PDP_1D.lia };

/**
 * Returns true to skip the next instruction: if any selected test holds or, with bit 5 set, if none does.
 *
 *     bit 0-4   5        6     7     8     9     10    11    12-14         15-17
 *     | 11010 | invert | sni | spi | szo | sma | spa | sza | szs: switch | szf: flag |
 */
export function skip(word: number, registers: Registers, { sense }: Controls, hasSni: boolean): boolean {
  const { ac, io, overflow } = registers;
  const switches = selectedBits((word >> 3) & 7);
  const flags = selectedBits(word & 7);
  let holds = false;
  if (word & SKIP.sza) holds ||= ac === 0; // -0 is not zero here
  if (word & SKIP.spa) holds ||= (ac & SIGN) === 0;
  if (word & SKIP.sma) holds ||= (ac & SIGN) !== 0;
  if (word & SKIP.spi) holds ||= (io & SIGN) === 0;
  if (word & SKIP.sni && hasSni) holds ||= io !== 0;
  if (word & SKIP.szo) holds ||= overflow === 0;
  if (switches) holds ||= (sense & switches) === 0;
  if (flags) holds ||= (registers.flags & flags) === 0;
  if (word & SKIP.szo) registers.overflow = 0;
  return word & SKIP.invert ? !holds : holds;
}

/**
 * Moves AC, IO, or both as one 36-bit register with AC on the left. A rotation brings the bit that leaves one end in
 * at the other. An arithmetic shift keeps the sign and brings in copies of it, even when shifting left.
 *
 *     bit 0-4   5       6            7    8    9-17
 *     | 11011 | right | arithmetic | IO | AC | one place for each bit that is 1 |
 */
export function shift(word: number, registers: Registers): void {
  const move = word & SHIFT.right ? moveRight : moveLeft;
  for (let places = shiftPlaces(word); places > 0; places--) {
    // If only one register is selected, it serves as both halves.
    const high = word & SHIFT.ac ? registers.ac : registers.io;
    const low = word & SHIFT.io ? registers.io : registers.ac;
    const newHigh = word & SHIFT.arithmetic ? (high & SIGN) | (move(high, low) & ~SIGN) : move(high, low);
    if (word & SHIFT.ac) registers.ac = newHigh;
    if (word & SHIFT.io) registers.io = word & SHIFT.ac ? move(low, high) : newHigh;
  }
}

/** Each of these moves `half` one place, and fills the gap with the bit that leaves `other`. */
const moveLeft = (half: number, other: number): number => ((half << 1) & WORD_MASK) | (other >> 17);
const moveRight = (half: number, other: number): number => (half >> 1) | ((other & 1) << 17);

/**
 * Does the selected actions in the hardware's order, so `cla` with `cma` gives -0. Returns true to halt.
 *
 *     bit 0-4   5     6     7           8     9     10    11    12    13    14           15-17
 *     | 11111 | cmi | cli | test word | cma | hlt | cla | lap | lai | lia | stf or clf | flag |
 */
export function operate(word: number, registers: Registers, { testWord }: Controls, pdp1d: boolean): boolean {
  const flags = selectedBits(word & 7);
  if (word & OPERATE.cla) registers.ac = 0;
  if (word & OPERATE.cli) registers.io = 0;
  if (word & OPERATE.testWord) registers.ac |= testWord & WORD_MASK;
  if (word & OPERATE.lap) registers.ac |= linkWord(registers);
  registers.flags = word & OPERATE.stf ? registers.flags | flags : registers.flags & ~flags;
  if (word & OPERATE.cma) registers.ac = complement(registers.ac);
  if (pdp1d) {
    if (word & PDP_1D.cmi) registers.io = complement(registers.io);
    // Both copies happen at once, so together (swp) they exchange the registers.
    const { ac, io } = registers;
    if (word & PDP_1D.lia) registers.io = ac;
    if (word & PDP_1D.lai) registers.ac = io;
  }
  return (word & OPERATE.hlt) !== 0;
}
