/** Code for the instructions that have no address. cpu/augmented.ts says what their bits mean. */

import { OPERATE, PDP_1D, PDP_1D_BITS, SHIFT, SKIP } from '../cpu/augmented.ts';
import { type Group, INDIRECT } from '../cpu/instructions.ts';
import { CYCLE_US } from '../scheduler.ts';
import { OPERAND_MASK, SIGN, WORD_BITS, WORD_MASK } from '../word.ts';
import { inOut, needsPermission } from './in-out.ts';
import { A, AC, B, FIELD, IO, OVERFLOW, STATE } from './layout.ts';
import { linkWord, type Site, storeEvent, type Word } from './site.ts';
import {
  and,
  type Code,
  cases,
  choose,
  countOnes,
  differ,
  equal,
  minus,
  not,
  or,
  set,
  shiftLeft,
  shiftRight,
  type Value,
  when,
  xor,
} from './wasm.ts';
import { complement, signExtended, signOf, signsOf } from './word.ts';

const FLAGS = STATE.at(FIELD.flags);

/** The flags or switches that an octal digit selects. */
const selectedBits = (digit: Value): Value => choose(equal(digit, 7), 0o77, and(shiftRight(0o100, digit), 0o77));

function law(word: Word): Code {
  return set(AC, xor(word.bits(OPERAND_MASK), choose(word.bits(INDIRECT), WORD_MASK, 0)));
}

function skip(word: Word, site: Site): Code {
  const test = (bits: number, holds: Value): Value => choose(word.bits(bits), holds, 0);
  const flags = selectedBits(word.bits(0o7));
  const switches = selectedBits(shiftRight(word.bits(0o70), 3));
  const onAc = or(test(SKIP.sza, not(AC)), test(SKIP.spa, not(signOf(AC))), test(SKIP.sma, signOf(AC)));
  const others = or(
    test(SKIP.spi, not(signOf(IO))),
    site.hardware.full ? test(SKIP.sni, differ(IO, 0)) : 0,
    test(SKIP.szo, not(and(OVERFLOW, SIGN))),
    test(0o70, not(and(STATE.at(FIELD.sense), switches))),
    test(0o7, not(and(FLAGS, flags))),
  );
  return [
    set(A, onAc),
    // Most skips test only AC, so the interpreter passes over the rest at once.
    when(
      word.bits(OPERAND_MASK & ~(SKIP.sza | SKIP.spa | SKIP.sma)),
      when(word.bits(PDP_1D_BITS.skip), needsPermission(word, site)),
      when(and(STATE.at(FIELD.testedFlags), flags), site.giveUp),
      set(A, or(A, others)),
      when(word.bits(SKIP.szo), set(OVERFLOW, 0)),
    ),
    site.skipIf(word.bits(SKIP.invert) ? not(A) : A),
  ];
}

/** Moves all the places at once. `kind` is bits 6-8 of the instruction, in their place. */
function shiftOfKind(kind: number, right: boolean, places: Value): Code {
  const rest = minus(WORD_BITS, places);
  const [toward, back] = right ? [shiftRight, shiftLeft] : [shiftLeft, shiftRight];
  /** Fills the gap with the bits that leave `other`. */
  const move = (half: Value, other: Value, mask = WORD_MASK): Value =>
    and(or(toward(half, places), back(other, rest)), mask);
  const high = kind & SHIFT.ac ? AC : IO;
  const low = kind & SHIFT.io ? IO : AC;
  let [newHigh, newLow] = [move(high, low), move(low, high)];
  if (kind & SHIFT.arithmetic && right) newHigh = and(shiftRight(signExtended(high), places), WORD_MASK);
  else if (kind & SHIFT.arithmetic) {
    newHigh = or(and(high, SIGN), move(high, high === low ? signsOf(high) : low, SIGN - 1));
    newLow = move(low, signsOf(high));
  }
  if (high === low) return set(high, newHigh);
  return kind & SHIFT.ac ? [set(A, newHigh), set(IO, newLow), set(AC, A)] : [];
}

function shift(word: Word): Code {
  const places = countOnes(word.bits(0o777));
  return cases(shiftRight(word.bits(0o7000), 9), 8, (kind) =>
    shiftOfKind(kind << 9, word.bits(SHIFT.right) !== 0, places),
  );
}

function operate(word: Word, site: Site): Code {
  const flags = selectedBits(word.bits(0o7));
  return [
    when(word.bits(OPERATE.hlt), site.giveUp),
    when(word.bits(PDP_1D_BITS.operate), needsPermission(word, site)),
    when(
      word.bits(0o7),
      set(A, choose(word.bits(OPERATE.stf), or(FLAGS, flags), and(FLAGS, xor(flags, -1)))),
      when(and(differ(A, FLAGS), STATE.at(FIELD.urgentFlags)), site.giveUp),
      STATE.put(FIELD.flags, A),
      when(STATE.at(FIELD.storesEvents), storeEvent({ word: xor(A, -1), left: minus(site.left, CYCLE_US) })),
    ),
    when(word.bits(OPERATE.cla), set(AC, 0)),
    when(word.bits(OPERATE.cli), set(IO, 0)),
    when(word.bits(OPERATE.testWord), set(AC, or(AC, STATE.at(FIELD.testWord)))),
    when(word.bits(OPERATE.lap), set(AC, or(AC, linkWord(site)))),
    when(word.bits(OPERATE.cma), set(AC, complement(AC))),
    when(
      site.hardware.pdp1d ? word.bits(PDP_1D_BITS.operate) : 0,
      when(word.bits(PDP_1D.cmi), set(IO, complement(IO))),
      set(B, IO),
      when(word.bits(PDP_1D.lia), set(IO, AC)),
      when(word.bits(PDP_1D.lai), set(AC, B)),
    ),
  ];
}

const GENERATORS: Partial<Record<Group, (word: Word, site: Site) => Code>> = { law, skip, shift, operate, iot: inOut };

/** Returns undefined for a group that is left to the processor. */
export function augmented(group: Group, word: Word, site: Site): Code | undefined {
  return GENERATORS[group]?.(word, site);
}
