/** Chooses what to translate, from what the interpreter has counted. */

import { MNEMONICS } from '../cpu/instructions.ts';
import { OPERAND_MASK } from '../word.ts';
import { MAX_TRANSLATED_WORDS } from './layout.ts';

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

/** Takes the words that have run `often` times, or as many as it may. `runs` and `entered` are the module's tables. */
export function chooseBlocks(runs: Readonly<Int32Array>, entered: Readonly<Uint8Array>, often: number): number[][] {
  const blocks: number[][] = [];
  let words = 0;
  for (let address = 0; address < runs.length; address++) {
    if (runs[address] < often) continue;
    if (++words > MAX_TRANSLATED_WORDS) return chooseBlocks(runs, entered, 2 * often);
    const block = blocks.at(-1) ?? [];
    const follows = block.at(-1) === address - 1 && (address & OPERAND_MASK) !== 0;
    if (follows && !entered[address] && block.length < MAX_BLOCK_WORDS) block.push(address);
    else blocks.push([address]);
  }
  return blocks;
}

/** If block `first` begins a short loop, returns the last block that jumps back to it. */
export function endOfLoop({ core, blocks }: Plan, first: number): number | undefined {
  const [top] = blocks[first];
  const jumpsBack = (address: number): boolean =>
    address < top + MAX_LOOP_WORDS && core[address] === (MNEMONICS.memory.jmp | (top & OPERAND_MASK));
  const last = blocks.slice(first, first + MAX_LOOP_WORDS).findLastIndex((addresses) => addresses.some(jumpsBack));
  return last < 0 ? undefined : first + last;
}
