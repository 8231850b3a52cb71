/** The model, with two more facts that the picture depends on and the rules do not keep. */

import type { ModelInput } from '../../kit/game.ts';
import * as model from '../model/index.ts';

/** The bits of the sense switches that change the rules. */
export const SWITCH = { lenient: 0o40, tight: 0o20, strict: 0o10, varied: 0o04 };

export interface State extends model.State {
  /** Sense switch 2 was on in the last frame. */
  readonly tight: boolean;
  /** Names what the last frame showed of the moon. */
  readonly view: string;
  /** How many frames had shown that view before, in this descent. */
  readonly age: number;
}

/** The most frames that the program takes to record the wide view, and a close-up. */
const PREPARING_FRAMES = [9, 6];

export const isPreparing = ({ age, close }: State): boolean => age < PREPARING_FRAMES[close];

export const start = (seed: number): State => ({ ...model.start(seed), tight: false, view: '', age: 0 });

export function step(before: State, { left, right, thrust, fire, sense = 0 }: ModelInput): State {
  const sense1 = (sense & SWITCH.lenient) !== 0;
  const sense2 = (sense & SWITCH.tight) !== 0;
  const sense3 = (sense & SWITCH.strict) !== 0;
  const sense4 = (sense & SWITCH.varied) !== 0;
  const state = model.step(before, { left, right, thrust, fire, sense1, sense2, sense3, sense4 });
  const view = state.close ? `${state.camx}, ${state.camy}` : 'wide';
  const begins = state.screen === 'flight' && before.screen !== 'flight';
  return Object.assign(state, { tight: sense2, view, age: begins || view !== before.view ? 0 : before.age + 1 });
}
