/** Where Shark's program keeps the model's state. */

import { bitsOf } from '../../kit/controls.ts';
import type { Words } from '../../kit/game.ts';
import { SCREENS, type State } from '../model/state.ts';
import { letterCodes, topTenWords } from '../scores.ts';

let last: { topTen?: State['topTen']; words: number[] } = { words: [] };

/** The top tens seldom change, and are most of the words. */
function keptTopTenWords(topTen: State['topTen']): number[] {
  if (topTen !== last.topTen) last = { topTen, words: topTenWords(topTen) };
  return last.words;
}

export function words(state: State): Words {
  const { clock, seed, level, shark, perch, meals, spares, cursor } = state;
  return {
    screen: SCREENS.indexOf(state.screen),
    held: bitsOf(state.held),
    shark: [shark.x, shark.y, shark.heading, shark.speed],
    perch: [perch.x, perch.y, perch.heading, perch.speed],
    boost: Number(state.boosting),
    pen: state.pen === null ? 0 : state.pen + 1,
    hunger: state.counter,
    tospar: state.sinceSpare,
    tohard: state.sinceHarder,
    wary: state.turnLevel,
    odds: state.turnOdds,
    letter: letterCodes(state.initials),
    sound: state.sound ? { meal: 'gulp', death: 'gasp' }[state.sound] : 0,
    topten: keptTopTenWords(state.topTen),
    clock,
    seed,
    level,
    meals,
    spares,
    cursor,
  };
}
