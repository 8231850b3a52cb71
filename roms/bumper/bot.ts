/** Bumper Cars' bot. It looks three ticks ahead, and knows only what the screen shows, signals included. */

import { type Buttons, NO_BUTTONS } from '../kit/buttons.ts';
import { inputOf } from '../kit/controls.ts';
import type { Bot } from '../kit/game.ts';
import { readRound, readTournament } from './check/words.ts';
import { TURNS } from './model/compass.ts';
import { type Square, type State, step, type Turn } from './model/floor.ts';
import { isCleared } from './model/tournament.ts';

const TICKS_AHEAD = 3;
/** What a life is worth, and a square of distance from the nearest prey, in points. */
const LIFE = 1000;
const SQUARE = 2;
/** A later tick counts for less, since rivals may turn in ways not yet signalled. */
const DISCOUNT = 0.7;
/** The demo presses this many frames before the tick, so that its own signal shows. A quick tick may have fewer. */
const LEAD_FRAMES = 5;

/** Rivals make the turn that they signal, and are then taken to go straight on. */
function asSeen(state: State): State {
  const unseen: Turn[] = Array(TICKS_AHEAD - 1).fill('straight');
  const rivals = state.rivals.map((rival) => ({ ...rival, pattern: [rival.pattern[0], ...unseen] }));
  return { ...state, rivals, seed: 0 };
}

/** The shortest way to a wall shove: the distance to a rival, plus that from the rival to the wall. */
function distanceToScore({ you, rivals, size }: State): number {
  const toWall = ({ x, y }: Square): number => Math.min(x, y, size - 1 - x, size - 1 - y);
  const toYou = ({ x, y }: Square): number => Math.abs(x - you.x) + Math.abs(y - you.y);
  return Math.min(...rivals.map((rival) => toYou(rival) + toWall(rival)));
}

/** `state` must be the bot's own copy, since this sets its turn. */
function worth(state: State, turn: Turn, ticks: number): number {
  const next = step(Object.assign(state, { turn }));
  const gain = next.score - state.score - LIFE * (state.lives - next.lives);
  if (ticks === 1 || next.outcome !== 'playing' || isCleared(next)) return gain - SQUARE * distanceToScore(next);
  return gain + DISCOUNT * Math.max(...TURNS.map((then) => worth(next, then, ticks - 1)));
}

export function chooseTurn(state: State): Turn {
  const seen = asSeen(state);
  const worths = TURNS.map((turn) => worth(seen, turn, TICKS_AHEAD));
  return TURNS[worths.indexOf(Math.max(...worths))];
}

export function buttonsFor(turn: Turn): Buttons {
  return { ...NO_BUTTONS, left: turn === 'left', right: turn === 'right' };
}

/** Starts a single round at once. Whenever the title comes back, it starts the kind of game that it did not just play. */
export function createBot(): Bot {
  return (core) => {
    const showing = (screen: string): boolean => core.word('screen') === core.address(screen);
    if (showing('title')) {
      const playedSingle = core.has('round') && core.word('round') === 0 && core.word('score') > 0;
      return inputOf({ ...NO_BUTTONS, [playedSingle ? 'fire' : 'thrust']: core.word('held') === 0 });
    }
    const due = showing('play') && -core.number('beat') === Math.min(LEAD_FRAMES, readTournament(core).tempo);
    return inputOf(due ? buttonsFor(chooseTurn(readRound(core))) : NO_BUTTONS);
  };
}
