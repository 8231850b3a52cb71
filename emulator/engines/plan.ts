/** Chooses what to translate, from what the interpreter has counted. */

import { OPERAND_MASK } from '../word.ts';
import { MAX_TRANSLATED_WORDS } from './layout.ts';

/** Whatever gives up in a block is interpreted to the block's end, so none is very long. */
const MAX_BLOCK_WORDS = 32;

/** The module's tables of these names. */
export interface Counts {
  readonly runs: Readonly<Int32Array>;
  readonly entered: Readonly<Uint8Array>;
}

/** The addresses of each block, in order. It takes the words that have run `often` times, or as many as it may. */
export function chooseBlocks(counts: Counts, often: number): number[][] {
  const { runs, entered } = counts;
  const blocks: number[][] = [];
  let words = 0;
  for (let address = 0; address < runs.length; address++) {
    if (runs[address] < often) continue;
    if (++words > MAX_TRANSLATED_WORDS) return chooseBlocks(counts, 2 * often);
    const block = blocks.at(-1) ?? [];
    const goesOn = block.at(-1) === address - 1 && (address & OPERAND_MASK) !== 0 && block.length < MAX_BLOCK_WORDS;
    if (goesOn && !entered[address]) block.push(address);
    else blocks.push([address]);
  }
  return blocks;
}
