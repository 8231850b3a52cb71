/** Where Lander's program keeps the model's state: each field is at the label of the same name. */

import { bitsOf } from '../../kit/controls.ts';
import type { Words } from '../../kit/game.ts';
import { postsOf } from '../model/moon.ts';
import { SCREENS, type State, VERDICTS } from '../model/state.ts';

const STANDARD = postsOf({});
const postWords = (posts: readonly number[]): number[] => posts.map((height, post) => (STANDARD[post] << 9) + height);
const STANDARD_WORDS = postWords(STANDARD);

/** The type makes sure that no field of the model is left out. */
export function words(state: State): Words & Record<keyof State, unknown> {
  const { seed, ful, sco, best, level, scx, scy, subx, suby, vx, vy, rot, thr, alt, close, camx, camy } = state;
  // biome-ignore format: a list
  return {
    screen: SCREENS.indexOf(state.screen),
    verdict: VERDICTS.indexOf(state.verdict),
    held: bitsOf(state.held),
    seed, ful, sco, best, level, scx, scy, subx, suby, vx, vy, rot, thr, alt, close, camx, camy,
    timer: state.timer,
    owed: state.owed,
    posts: state.posts ? postWords(state.posts) : STANDARD_WORDS,
  };
}
