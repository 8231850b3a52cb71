/** Single-word faults, planted at random in a game's rules to show that the cross-check can fail. */

import type { Referee } from '../../../roms/game.ts';
import { labelAddress, type Program } from '../program.ts';
import { seededRandom } from '../random.ts';

const WORD_BITS = 18;

export interface Fault {
  readonly address: number;
  readonly original: number;
  readonly value: number;
}

/** Each fault inverts one bit of one word. No word is taken twice before all have been taken. */
export function chooseFaults(program: Program, referee: Referee, count: number, seed: number): Fault[] {
  const stretches = referee.rules.map((labels) => labels.map((label) => labelAddress(program, label)));
  const inRules = (address: number): boolean => stretches.some(([from, to]) => address >= from && address < to);
  const words = program.assembly?.words.filter(({ address }) => inRules(address)) ?? [];
  const random = seededRandom(seed);
  let untaken: typeof words = [];
  return Array.from({ length: count }, () => {
    if (untaken.length === 0) untaken = [...words];
    const [{ address, value }] = untaken.splice(random(untaken.length), 1);
    return { address, original: value, value: value ^ (1 << random(WORD_BITS)) };
  });
}
