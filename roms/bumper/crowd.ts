/** Crowded floors, on which one tick meets rules that a whole round of play may not. */

import { draw, nextSeed } from '../lib/chance.ts';
import { HEADINGS, TURNS } from './compass.ts';
import { type Car, type Rival, type State, step } from './floor.ts';
import { PATTERN_LENGTH } from './memory.ts';

/** Draws a whole number below its argument. */
export type Chance = (below: number) => number;

const SIDE = 3;

function pick<T>(choices: readonly T[], chance: Chance): T {
  return choices[chance(choices.length)];
}

/** All four cars in a box of three squares each way: in a corner, by a wall or in the open. */
function anyCrowd(round: State, chance: Chance): State {
  const last = round.size - SIDE;
  const [left, bottom] = [0, 0].map(() => pick([0, last, chance(last + 1)], chance));
  const free = Array.from({ length: SIDE * SIDE }, (_, spot) => spot);
  const car = (): Car => {
    const [spot] = free.splice(chance(free.length), 1);
    return { x: left + (spot % SIDE), y: bottom + Math.floor(spot / SIDE), heading: pick(HEADINGS, chance) };
  };
  const rival = (): Rival => ({ ...car(), pattern: [pick(TURNS, chance)] });
  return { ...round, you: car(), turn: pick(TURNS, chance), rivals: round.rivals.map(rival) };
}

/** The next state of the generator from which a rival would first be offered a square that is near you. */
function crowdedSeed({ seed, you, size }: State): number {
  for (let tried = seed; ; tried = nextSeed(tried)) {
    const dice = { seed: tried };
    const [x, y] = [draw(dice, size), draw(dice, size)];
    if (Math.abs(x - you.x) <= 1 && Math.abs(y - you.y) <= 1) return tried;
  }
}

/** The round with its cars in a crowd whose next tick is as `wanted`. */
export function crowd(round: State, chance: Chance, wanted: (next: State) => boolean): State {
  for (;;) {
    const crowded = anyCrowd(round, chance);
    const next = step(crowded);
    if (!wanted(next)) continue;
    const later = Array.from({ length: PATTERN_LENGTH - 1 }, () => pick(TURNS, chance));
    const rivals = crowded.rivals.map((rival) => ({ ...rival, pattern: [...rival.pattern, ...later] }));
    const staged = { ...crowded, rivals, seed: crowdedSeed({ ...next, seed: round.seed }) };
    if (wanted(step(staged))) return staged;
  }
}
