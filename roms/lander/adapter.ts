/** Holds the PDP-1 program to its reference model: every word of the state, and the picture, after every frame. */

import { toWord } from '../../emulator/word.ts';
import type { Core, Difference, Move, Patch, Referee, Trial } from '../game.ts';
import { bitsOf, inputOf, WIRINGS, type Wiring } from '../lib/buttons.ts';
import { Lettering } from '../lib/lettering.ts';
import { NO_BUTTONS } from '../lib/presses.ts';
import { type State, start, step } from './model.ts';
import { Sight } from './sight.ts';
import { type Play, playsFor } from './trials.ts';
import { SCREENS, VERDICTS } from './words.ts';

const SENSE_SWITCH_1 = 0o40;
const OTHER_SWITCHES = 0o37;

/** The fields as the program keeps them, by label. */
function numbersOf({ screen, verdict, held, ...numbers }: Partial<State>): Record<string, number> {
  return {
    ...(screen && { screen: SCREENS.indexOf(screen) }),
    ...(verdict && { verdict: VERDICTS.indexOf(verdict) }),
    ...(held && { held: bitsOf(held) }),
    ...numbers,
  };
}

export function patchesOf(fields: Partial<State>): Patch[] {
  return Object.entries(numbersOf(fields)).map(([label, value]) => ({ label, words: [value] }));
}

/** Word for word, so that a minus zero is a difference. */
function compareState(state: State, core: Core): Difference | undefined {
  const numbers = numbersOf(state);
  for (const label in numbers) {
    const model = numbers[label];
    if (core.word(label) === toWord(model)) continue;
    const program = label === 'seed' ? core.word(label) : core.number(label);
    return { field: label, model, program: program === model ? '-0' : program, expected: { label, words: [model] } };
  }
  return undefined;
}

function sceneOf({ screen, close }: State, last: State | undefined): string {
  // This frame records the title's lettering, before any play.
  if (screen === 'title' && last?.screen !== 'title') return 'title, first frame';
  if (screen === 'flight') return close ? 'close-up' : 'wide view';
  if (screen === 'points' || screen === 'refuel') return 'counting';
  return screen === 'crash' ? 'explosion' : screen;
}

function trialOf(name: string, play: Play, seed: number, wiring: Wiring): Trial {
  let state = start(seed);
  let shown: State | undefined;
  let sight: Sight | undefined;
  return {
    name,
    move(): Move | undefined {
      const next = play.next(state);
      if (next.done) return undefined;
      const { stage, sense1 = false, ...buttons } = next.value;
      state = step({ ...state, ...stage }, { ...NO_BUTTONS, ...buttons, sense1 });
      const sense = (sense1 ? SENSE_SWITCH_1 : 0) | (seed % 2 ? OTHER_SWITCHES : 0);
      const move = { input: { ...inputOf(buttons, wiring), sense }, scene: sceneOf(state, shown) };
      shown = state;
      return stage ? { ...move, patches: patchesOf(stage) } : move;
    },
    compare({ core, dots }) {
      sight ??= new Sight(new Lettering(core));
      return compareState(state, core) ?? sight.compare(state, dots);
    },
  };
}

export const referee: Referee = {
  trials: (seed) =>
    Object.entries(playsFor(seed)).map(([name, play], index) =>
      trialOf(name, play, seed, WIRINGS[(seed + index) % WIRINGS.length]),
    ),
  frameLimit: 10_000,
  rules: [
    ['lzx', 'posts'],
    ['height', 'hepost'],
    ['rules', 'ground'],
  ],
};
