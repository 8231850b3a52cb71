/** Who plays the cross-check's trials: the bot, random fingers, and edge scripts that stage what play seldom meets. */

import { draw } from '../lib/chance.ts';
import { type Buttons, NO_BUTTONS } from '../lib/presses.ts';
import { buttonsFor, chooseTurn } from './bot.ts';
import { HEADINGS, TURNS } from './compass.ts';
import type { Car, Rival, State } from './floor.ts';
import { PATTERN_LENGTH } from './memory.ts';
import { FRAMES, type Show } from './screens.ts';

export interface Play {
  readonly buttons: Buttons;
  /** Brings the screen's next event forward to this frame. */
  readonly hurry?: boolean;
  /** Takes the place of the round before the frame. Needs `hurry`, since the cars on the tube know nothing of it. */
  readonly stage?: State;
}

/** A player is told the show as it stands before each frame. The trial ends when it does. */
type Script = Generator<Play, void, undefined>;
export type Player = (show: () => Show) => Script;
type Chance = (below: number) => number;

const IDLE: Play = { buttons: NO_BUTTONS };
const THRUST: Play = { buttons: { ...NO_BUTTONS, thrust: true } };
const HURRY: Play = { ...IDLE, hurry: true };
/** Long enough for the typewriter to finish the longest line. */
export const TYPING_FRAMES = 140;
const CROWDS = 40;

function* wait(frames: number): Script {
  for (let frame = 0; frame < frames; frame++) yield IDLE;
}

/** Presses for one frame, anywhere in the tick. */
function bot(chance: Chance): Player {
  return function* (show) {
    yield THRUST;
    while (show().screen === 'play') {
      const { beat, round } = show();
      const pressOn = chance(beat);
      for (let frame = 0; frame < beat; frame++) {
        yield frame === pressOn ? { buttons: buttonsFor(chooseTurn(round)) } : IDLE;
      }
    }
    yield* wait(FRAMES.pause + TYPING_FRAMES);
  };
}

/** The same round in two frames a tick. */
function hurriedBot(): Player {
  return function* (show) {
    yield THRUST;
    while (show().screen === 'play') {
      yield IDLE;
      yield { buttons: buttonsFor(chooseTurn(show().round)), hurry: true };
    }
    yield HURRY;
    yield* wait(2);
  };
}

/** Any buttons, held for any time, on every screen. */
function random(chance: Chance, frames: number): Player {
  const down = (odds: number): boolean => chance(odds) === 0;
  return function* () {
    let buttons = NO_BUTTONS;
    for (let frame = 0; frame < frames; frame++) {
      if (down(4)) buttons = { left: down(4), right: down(4), thrust: down(6), fire: down(4) };
      yield { buttons };
    }
  };
}

/** All four cars within three squares each way: in a corner, by a wall or in the open. */
function crowd(round: State, chance: Chance): State {
  const pick = <T>(choices: readonly T[]): T => choices[chance(choices.length)];
  const [left, bottom] = [0, 0].map(() => pick([0, round.size - 3, chance(round.size - 2)]));
  const free = [0, 1, 2, 3, 5, 6, 7, 8];
  const carOn = (spot: number): Car => ({
    x: left + (spot % 3),
    y: bottom + Math.floor(spot / 3),
    heading: pick(HEADINGS),
  });
  const spare = (): number => free.splice(chance(free.length), 1)[0];
  const rival = (spot: number): Rival => ({
    ...carOn(spot),
    pattern: Array.from({ length: PATTERN_LENGTH }, () => pick(TURNS)),
  });
  const spots = [spare(), spare(), spare()];
  spots.splice(chance(4), 0, 4);
  return { ...round, you: carOn(spots[0]), turn: pick(TURNS), rivals: spots.slice(1).map(rival) };
}

/** One crowd after another, with lives to spare. A few are watched to the end of their glide. */
function crowds(chance: Chance): Player {
  return function* (show) {
    yield THRUST;
    for (let staged = 0; staged < CROWDS; staged++) {
      yield { ...HURRY, stage: { ...crowd(show().round, chance), lives: 4 } };
      if (chance(8) === 0) yield* wait(FRAMES.tick - 1);
    }
  };
}

/** Crowds on the last life, and at times the last tick, until the round ends. Then back to the title, and again. */
function endings(chance: Chance, sitThrough: boolean): Player {
  return function* (show) {
    for (let round = 0; round < 2; round++) {
      yield* wait(chance(3));
      yield THRUST;
      while (show().screen === 'play') {
        const wallShoves = [0, 1, chance(30), chance(240)][chance(4)];
        const last = { lives: 1, ticksLeft: 1 + chance(2), wallShoves, score: 100 * wallShoves };
        yield { ...HURRY, stage: { ...crowd(show().round, chance), ...last } };
      }
      if (!sitThrough) {
        yield HURRY;
        yield* wait(2);
        return;
      }
      yield* wait(FRAMES.pause + (round === 0 ? FRAMES.result : chance(TYPING_FRAMES)));
      if (round === 1) yield THRUST;
    }
    yield* wait(TYPING_FRAMES);
  };
}

/**
 * Every seed's round is played to its end by the bot. A whole round at the true pace is costly, so the seeds take turns
 * at that, and at the other long trials.
 */
export function playersFor(seed: number): [name: string, player: Player][] {
  const dice = { seed: (seed * 7919 + 1) % 2 ** 18 };
  const chance: Chance = (below) => draw(dice, below);
  const turn = seed % 8;
  return [
    ['crowds', crowds(chance)],
    ['endings', endings(chance, turn === 2)],
    turn === 1 ? ['bot', bot(chance)] : ['hurried bot', hurriedBot()],
    ['random', random(chance, turn === 3 ? 2500 : 150)],
  ];
}
