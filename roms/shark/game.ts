/** Shark, as the tools see it. */

import { defineGame } from '../kit/game.ts';
import { MARKS, picture } from './check/picture.ts';
import { trials } from './check/trials.ts';
import { words } from './check/words.ts';
import { type State, start, step } from './model/index.ts';
import { scores } from './scores.ts';
import { settings } from './settings.ts';

const KEY_NAMES: Readonly<Record<string, string>> = { '\n': 'return', '\b': 'backspace' };

export default defineGame<State & { readonly markSeen?: number | null }>({
  source: 'shark.mac',
  sprites: 'check/sprites.txt',
  settings,
  scores,
  model: {
    start,
    // The pen sees a mark while a frame is drawn, so the rules learn of it in the next frame.
    step(state, input) {
      const { left, right, thrust, fire, key = '' } = input;
      const next = step(state, { left, right, thrust, fire, pen: state.markSeen, key: KEY_NAMES[key] ?? key });
      const mark = next.screen === 'play' && input.pen ? MARKS.indexOf(input.pen) : -1;
      return Object.assign(next, { markSeen: mark < 0 ? null : mark });
    },
  },
  words,
  picture,
  trials,
  scene: ({ screen }) => screen,
  rules: [
    ['frame', 'render'],
    ['wrap', 'screen'],
  ],
});
