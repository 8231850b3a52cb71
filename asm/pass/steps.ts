/** The time of one assembled instruction, and where it leads. */

import {
  CYCLE_US,
  DOT_US,
  decode,
  INDIRECT,
  isCharacterInstruction,
  mulDivOf,
  SKIP_ON_LINK,
} from '../../emulator/cpu/instructions.ts';
import { operandAddress } from '../../emulator/word.ts';
import type { AssembledWord } from '../types.ts';

export type Words = ReadonlyMap<number, AssembledWord>;

/** If two words have the same address, the later wins. */
export function memoryOf(words: readonly AssembledWord[]): Map<number, AssembledWord> {
  const memory = new Map<number, AssembledWord>();
  for (const word of words) memory.set(word.address, word);
  return memory;
}

/** What one instruction takes, and where it leads. A jump through memory has no known target. */
type Step = {
  readonly us: number;
  readonly leads: 'on' | 'may-skip' | 'skips' | 'jumps';
  readonly target?: number;
};

/** A `dpy` that waits, at any intensity. */
const isWaitingDot = (word: number): boolean => (word & 0o774077) === 0o730007;

/** What an `xct` is taken to run when its target is not known: an instruction with an operand. */
const TYPICAL: Step = { us: 2 * CYCLE_US, leads: 'on' };

/** Returns undefined for a word that is no instruction. */
export function stepAt(words: Words, address: number, underXct = false): Step | undefined {
  const word = words.get(address);
  if (!word) return undefined;
  const { value, mnemonic } = word;
  // A word with one of the PDP-1D's opcodes is data, unless it was written as an instruction.
  const instruction = decode(value, mulDivOf(mnemonic), mnemonic !== undefined);
  if (!instruction) return undefined;
  const { name, group, timeUs } = instruction;
  if (group === 'skip' || (group === 'special' && value & SKIP_ON_LINK)) return { us: timeUs, leads: 'may-skip' };
  if (group !== 'memory') return { us: isWaitingDot(value) ? DOT_US : timeUs, leads: 'on' };
  const indirect = (value & INDIRECT) !== 0 && name !== 'jda' && !isCharacterInstruction(value);
  const us = timeUs + (indirect ? CYCLE_US : 0);
  const target = indirect ? undefined : operandAddress(address, value);
  if (name === 'jmp') return { us, leads: 'jumps', target };
  if (name === 'div') return { us, leads: 'skips' };
  if (name !== 'xct') return { us, leads: name === 'isp' || name === 'sad' || name === 'sas' ? 'may-skip' : 'on' };
  const known = target !== undefined && target !== address && !underXct;
  const inner = (known && stepAt(words, target, true)) || TYPICAL;
  return { ...inner, us: us + inner.us };
}
