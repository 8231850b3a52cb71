/** Compares the words that a model expects with the program's memory. */

import { SIGN, toWord } from '../../emulator/word.ts';
import { SEED_LABEL, type Words } from '../../roms/kit/game.ts';
import type { LabelledMemory, Patch } from '../../roms/kit/memory.ts';
import type { Difference } from '../../roms/kit/picture.ts';

/** `expected` is the word that the model has, so that a replay script can end by expecting it. */
export type WordDifference = Difference & { readonly expected?: Patch };

function listOf(value: Words[string], core: LabelledMemory): readonly number[] {
  return Array.isArray(value) ? value : [typeof value === 'string' ? core.address(value) : (value as number)];
}

/** The words that memory does not hold, each as a patch of one word. A minus zero differs from zero. */
export function differingWords(words: Words, core: LabelledMemory): Patch[] {
  const differing: Patch[] = [];
  for (const label in words) {
    const values = listOf(words[label], core);
    for (let offset = 0; offset < values.length; offset++) {
      const value = values[offset];
      if (!Number.isInteger(value)) throw new Error(`words() must give whole numbers, but ${label} is ${words[label]}`);
      if (core.word(label, offset) !== toWord(value)) differing.push({ label, offset, words: [value] });
    }
  }
  return differing;
}

export function compareWords(words: Words, core: LabelledMemory): WordDifference | undefined {
  const [expected] = differingWords(words, core);
  if (!expected) return undefined;
  const { label, offset } = expected;
  const [model] = expected.words;
  const program = label === SEED_LABEL || model >= SIGN ? core.word(label, offset) : core.number(label, offset);
  return { field: offset ? `${label}+${offset}` : label, model, program: program === model ? '-0' : program, expected };
}
