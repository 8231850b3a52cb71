/** What the code for one instruction is given: the word, as far as it is known, and the place where it runs. */

import { SIGN, WORD_MASK } from '../word.ts';
import { A, C, CORE, EVENT, EVENT_LENGTH, EVENTS, FIELD, MARK, MARKS, OVERFLOW, STATE, WORD } from './layout.ts';
import { and, type Code, differ, isConstant, or, plus, set, shiftLeft, type Value, when, xor } from './wasm.ts';

/** What a module is made for. */
export interface Hardware {
  readonly memoryWords: number;
  readonly pdp1d: boolean;
  readonly mulDiv: 'automatic' | 'step';
  /** True with the PDP-1D's full instruction set. */
  readonly full: boolean;
}

export interface Word {
  /** All 18 bits. */
  readonly value: Value;
  /** The word ANDed with a mask. It is a constant if those bits are known. */
  bits(mask: number): Value;
}

/** A word that equals `value` in the bits of `known`. If that is not all of them, it must be in the variable `WORD`. */
export const partlyKnownWord = (value: number, known: number): Word => ({
  value: known === WORD_MASK ? value : WORD,
  bits: (mask) => (mask & ~known ? and(WORD, mask) : value & mask),
});

/** The interpreter and the translator each provide this. Code that neither jumps nor skips goes on to the next word. */
export interface Site {
  readonly hardware: Hardware;
  /** The first address of the instruction's bank. */
  readonly bank: Value;
  /** The address after the instruction, which PC holds while it runs. */
  readonly next: Value;
  /** The time left, once any pointers and `xct` have taken theirs. */
  readonly left: Value;
  /** How many translated instructions have finished in this run. */
  readonly count: Value;
  /** Gives the instruction up, for slower code to run from its beginning. It must not have changed anything yet. */
  readonly giveUp: Code;
  jump(address: Value): Code;
  skipIf(condition: Value): Code;
  /** Writes the variable `A` to memory. It may give up. */
  store(address: Value): Code;
  /** Says that the instruction may wait, and so take this long in all. It may give up. */
  mayTake(timeUs: number): Code;
}

/** Stores `A`, but gives up if the word is watched, or if translated code relies on the value that it has. */
export function checkedStore(address: Value, giveUp: Code): Code {
  const marked = (bits: number): Value => and(MARKS.at(address), bits);
  return [
    when(marked(MARK.watch | MARK.fixed), when(or(marked(MARK.watch), differ(A, CORE.at(address))), giveUp)),
    CORE.put(address, A),
  ];
}

/** The address in a pointer: 16 bits in extend mode, and otherwise 12 bits within the bank. */
export function pointedAt(pointer: Value, bank: Value): Value {
  const mask = STATE.at(FIELD.pointerMask);
  return or(and(pointer, mask), and(bank, xor(mask, -1)));
}

/** Holds if `jmp i` through this address may end a sequence break, which is the processor's work. */
export function mayEndBreak(address: Value): Value {
  // The sixteen channels keep their link words at 1, 5, 11 and so on, up to 75.
  const elsewhere = differ(and(address, ~0o74), 1);
  return isConstant(elsewhere) && elsewhere ? 0 : and(STATE.at(FIELD.breaksOn), xor(elsewhere, 1));
}

export function linkWord({ next }: Site): Value {
  return or(and(OVERFLOW, SIGN), shiftLeft(STATE.at(FIELD.extend), 16), next);
}

/** Adds a record to `EVENTS`. */
export function storeEvent(event: Partial<Record<keyof typeof EVENT, Value>>): Code {
  return [
    set(C, STATE.at(FIELD.eventsEnd)),
    Object.entries(event).map(([name, value]) => EVENTS.from(EVENT[name as keyof typeof EVENT]).put(C, value)),
    STATE.put(FIELD.eventsEnd, plus(C, EVENT_LENGTH)),
  ];
}
