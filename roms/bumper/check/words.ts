/** Where Bumper Cars' program keeps the model's state, and how to read a round back from its memory. */

import { SIGN } from '../../../emulator/word.ts';
import type { Words } from '../../kit/game.ts';
import type { LabelledMemory } from '../../kit/memory.ts';
import { HEADINGS, type Turn } from '../model/compass.ts';
import { type Bump, type Car, type State, start } from '../model/floor.ts';
import { FRAMES, type ScreenState } from '../model/index.ts';
import type { Tournament } from '../model/tournament.ts';

/** A pattern has one bit for each turn, with the next turn in the sign. */
export const PATTERN_LENGTH = 18;
/** A square has x + 4 in the left half of a word, and y + 4 in the right. */
const HALF_WORD = 512;
const SQUARE_BIAS = 4;
/** The program numbers them from 1. */
export const BUMP_KINDS: readonly Bump['kind'][] = ['wall', 'head-on', 'shove', 'wall-shove', 'jam', 'car'];

/** What a single round has in the words of a tournament. */
const SINGLE = { round: 0, needed: 0, grace: 0, tempo: FRAMES.tick, bonus: 0 };

export const carsOf = ({ you, rivals }: State): Car[] => [you, ...rivals];

export function words({ screen, beat, round }: Pick<ScreenState, 'screen' | 'beat' | 'round'>): Words {
  const cars = carsOf(round);
  const patterns = [[round.turn], ...round.rivals.map(({ pattern }) => pattern)];
  const bitsFor = (side: Turn): number[] =>
    patterns.map((pattern) => pattern.reduce((bits, turn, at) => (turn === side ? bits | (SIGN >> at) : bits), 0));
  const bumpOf = (car: number): number =>
    1 + BUMP_KINDS.findIndex((kind) => round.bumps.some((bump) => bump.car === car && bump.kind === kind));
  const { lives, score, wallShoves: shoves, ticksLeft: ticks, seed } = round;
  return {
    square: cars.map(({ x, y }) => (x + SQUARE_BIAS) * HALF_WORD + y + SQUARE_BIAS),
    head: cars.map(({ heading }) => HEADINGS.indexOf(heading)),
    lefts: bitsFor('left'),
    rights: bitsFor('right'),
    seed,
    // The title's cars keep no score.
    ...(screen !== 'title' && { bump: cars.map((_, car) => bumpOf(car)), lives, score, shoves, ticks }),
    ...(screen !== 'title' && (round.tournament ?? SINGLE)),
    screen,
    beat: -beat,
  };
}

/** Release 1's game has only single rounds, and none of these words. */
export function readTournament(core: LabelledMemory): Tournament {
  if (!core.has('round')) return SINGLE;
  const [round, needed, grace, tempo, bonus] = Object.keys(SINGLE).map((label) => core.number(label));
  return { round, needed, grace, tempo, bonus };
}

/** The round in play, without its bumps. */
export function readRound(core: LabelledMemory): State {
  const car = (index: number): Car => ({
    x: Math.floor(core.word('square', index) / HALF_WORD) - SQUARE_BIAS,
    y: (core.word('square', index) % HALF_WORD) - SQUARE_BIAS,
    heading: HEADINGS[core.word('head', index)],
  });
  const pattern = (index: number): Turn[] =>
    Array.from({ length: PATTERN_LENGTH }, (_, at) => {
      if (core.word('lefts', index) & (SIGN >> at)) return 'left';
      return core.word('rights', index) & (SIGN >> at) ? 'right' : 'straight';
    });
  const rivals = [1, 2, 3].map((index) => ({ ...car(index), pattern: pattern(index) }));
  const [lives, score, wallShoves, ticksLeft] = ['lives', 'score', 'shoves', 'ticks'].map((it) => core.number(it));
  const seed = core.word('seed');
  const state = { ...start(seed), you: car(0), turn: pattern(0)[0], rivals, lives, score, wallShoves, ticksLeft, seed };
  const tournament = readTournament(core);
  return tournament.round === 0 ? state : { ...state, tournament };
}
