/** The random generator of lib/random.mac, in ordinary arithmetic. */

import { modulo } from './arithmetic.ts';

const WORD_BITS = 18;
const WORDS = 2 ** WORD_BITS;
const PERIOD = WORDS - 1;
const STRIDE = 162_011;

/** The generator's state for any whole number. */
export function toSeed(seed: number): number {
  if (!Number.isInteger(seed)) throw new RangeError('A seed must be a whole number.');
  return modulo(seed, WORDS);
}

export function nextSeed(seed: number): number {
  return (seed + STRIDE) % PERIOD;
}

/** Returns a whole number from 0 to `n` - 1, and steps `draft.seed` in place. */
export function draw(draft: { seed: number }, n: number): number {
  draft.seed = nextSeed(draft.seed);
  const a = jumble(draft.seed);
  const b = jumble((a + rotate(a, 8)) % PERIOD);
  return Math.floor((Math.floor(b / 4) * n) / 65_536);
}

function jumble(word: number): number {
  return word ^ rotate(word, 7) ^ rotate(word, 13);
}

function rotate(word: number, places: number): number {
  return ((word << places) & (WORDS - 1)) | (word >> (WORD_BITS - places));
}

/** Seeded random choices for trials. The same seed gives the same choices. */
export class Random {
  readonly #state: { seed: number };

  constructor(seed: number) {
    this.#state = { seed: toSeed(seed) };
  }

  /** From 0 to `n` - 1, for `n` up to 65,536. */
  below(n: number): number {
    return draw(this.#state, n);
  }

  /** Both ends are included. It joins two draws, so they may be up to 250,000 apart. */
  between(min: number, max: number): number {
    return min + ((this.below(500) * 500 + this.below(500)) % (max - min + 1));
  }

  oneIn(n: number): boolean {
    return this.below(n) === 0;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }
}
