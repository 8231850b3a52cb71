/** Chooses what to translate, from what the interpreter has counted. */

import { MNEMONICS, OPCODE_MASK } from '../cpu/instructions.ts';
import { OPERAND_MASK } from '../word.ts';
import { MAX_TRANSLATED_WORDS } from './layout.ts';
import { TUNING } from './tuning.ts';

const { jmp, jsp, cal } = MNEMONICS.memory;
const { skp } = MNEMONICS.skip;
const { opr } = MNEMONICS.operate;

/** Whatever gives up in a block is interpreted to the block's end, so none is very long. */
const MAX_BLOCK_WORDS = 32;
/** A loop's code is written twice. In a longer one, a jump through the dispatch is too small a part to be worth that. */
const MAX_LOOP_WORDS = 16;

export interface Plan {
  readonly core: Readonly<Int32Array>;
  /** The addresses of each block, in order. */
  readonly blocks: readonly (readonly number[])[];
  /** True for a word that the program writes, so that its value cannot be built into the code. */
  isVariable(address: number): boolean;
}

/** The module's tables of these names. */
export type Counts = Readonly<Record<'arrivals' | 'writes' | 'misses', Readonly<Int32Array>>>;

/** True if the next word can be reached only by a jump or a skip. */
const endsPath = (word: number): boolean => [0, jmp, jsp, cal].includes(word & OPCODE_MASK);

/**
 * A block begins wherever the program has arrived `often` times, and more follow it as far as the program can run on.
 * If that makes too many words, it asks for more arrivals.
 */
export function makePlan(core: Readonly<Int32Array>, counts: Counts, often = TUNING.oftenReached): Plan {
  const { arrivals, writes, misses } = counts;
  const isVariable = (address: number): boolean => writes[address] >= TUNING.oftenWritten;
  // Every bit of a skip or an operate is an action, so any change to one would be a miss.
  const isUnpredictable = (address: number): boolean =>
    misses[address] >= TUNING.oftenWritten || (isVariable(address) && [skp, opr].includes(core[address] & OPCODE_MASK));
  const blocks: number[][] = [];
  let reached = false;
  let words = 0;
  for (let address = 0; address < core.length; address++) {
    const begins = arrivals[address] >= often;
    reached = begins || (reached && !endsPath(core[address - 1]));
    if (!reached || isUnpredictable(address)) continue;
    if (++words > MAX_TRANSLATED_WORDS) return makePlan(core, counts, 2 * often);
    const block = blocks.at(-1) ?? [];
    const follows = block.at(-1) === address - 1 && (address & OPERAND_MASK) !== 0;
    if (follows && !begins && block.length < MAX_BLOCK_WORDS) block.push(address);
    else blocks.push([address]);
  }
  return { core, blocks, isVariable };
}

/** If block `first` begins a short loop, returns the last block that jumps back to it. */
export function endOfLoop({ core, blocks }: Plan, first: number): number | undefined {
  const [top] = blocks[first];
  const jumpsBack = (address: number): boolean =>
    address < top + MAX_LOOP_WORDS && core[address] === (jmp | (top & OPERAND_MASK));
  const last = blocks.slice(first, first + MAX_LOOP_WORDS).findLastIndex((addresses) => addresses.some(jumpsBack));
  return last < 0 ? undefined : first + last;
}
