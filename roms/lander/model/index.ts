/**
 * The reference model of Lunar Lander, written from its specification: `start`, then `step` once a frame.
 * This file has the frame, the screens and the scoring; flight.ts has the descent.
 */

import { type Buttons, NO_BUTTONS, pressedSince } from '../../kit/buttons.ts';
import { nextSeed, toSeed } from '../../kit/random.ts';
import { beginDescent, fly, judge } from './flight.ts';
import { zoneAt } from './moon.ts';
import type { Draft, Input, Screen, State, Switches } from './state.ts';

export type { Input, State } from './state.ts';

const FIRST_FUEL = 999;
const LANDING_FUEL = 50;
const CRASH_POINTS = 5;
const MOST_POINTS = 99_999;
/** Times the zone's multiplier. */
const LANDING_POINTS = { good: 50, hard: 15 };
const COUNTED_A_FRAME = { points: 6, fuel: 3 };
const FRAMES = { landed: 30, crash: 50, over: 250 };
/** Thrust can cut the last screen short once its timer is under this. */
const SKIPPABLE_UNDER = 225;

/** The state at power-on. */
export function start(seed: number): State {
  return {
    screen: 'title',
    seed: toSeed(seed),
    held: NO_BUTTONS,
    ful: 0,
    sco: 0,
    best: 0,
    level: 0,
    scx: 0,
    scy: 0,
    subx: 0,
    suby: 0,
    vx: 0,
    vy: 0,
    rot: 0,
    thr: 0,
    alt: 0,
    close: 0,
    camx: 0,
    camy: 0,
    verdict: 'none',
    timer: 0,
    owed: 0,
  };
}

/** The state one frame later. */
export function step(state: State, input: Input): State {
  const { left, right, thrust, fire } = input;
  const down = { left, right, thrust, fire };
  const game: Draft = { ...state, held: down, thr: 0 };
  const fresh = pressedSince(state.held, down);
  const rules: Record<Screen, () => void> = {
    title: () => title(game, fresh, input),
    flight: () => flight(game, fresh, input),
    landed: () => landed(game),
    points: () => points(game, input),
    refuel: () => refuel(game, input),
    crash: () => crash(game, input),
    over: () => over(game, fresh),
  };
  rules[state.screen]();
  return game;
}

function title(game: Draft, fresh: Buttons, { sense4 }: Switches): void {
  if (fresh.thrust) {
    game.ful = FIRST_FUEL;
    game.sco = 0;
    game.level = 0;
    beginDescent(game, sense4);
  } else {
    game.seed = nextSeed(game.seed);
  }
}

function flight(game: Draft, fresh: Buttons, { sense1, sense2, sense3 }: Switches): void {
  fly(game, fresh);
  if (game.alt > 0) return;
  const zone = zoneAt(game.scx);
  game.verdict = zone ? judge(game, sense1, sense2) : 'missed';
  if (zone && (game.verdict === 'good' || game.verdict === 'hard')) {
    game.owed = LANDING_POINTS[game.verdict] * zone.multiplier;
    showTimed(game, 'landed');
  } else {
    if (zone || !sense3) score(game, CRASH_POINTS);
    showTimed(game, 'crash');
  }
}

function landed(game: Draft): void {
  game.timer -= 1;
  if (game.timer === 0) game.screen = 'points';
}

function points(game: Draft, switches: Switches): void {
  if (game.owed > 0) {
    score(game, takeOwed(game, COUNTED_A_FRAME.points));
  } else if (game.verdict === 'good') {
    game.owed = LANDING_FUEL;
    game.screen = 'refuel';
  } else {
    goOn(game, switches);
  }
}

function refuel(game: Draft, switches: Switches): void {
  if (game.owed > 0) game.ful += takeOwed(game, COUNTED_A_FRAME.fuel);
  else goOn(game, switches);
}

function crash(game: Draft, switches: Switches): void {
  game.timer -= 1;
  if (game.timer === 0) goOn(game, switches);
}

function over(game: Draft, fresh: Buttons): void {
  game.timer -= 1;
  if (game.timer === 0 || (game.timer < SKIPPABLE_UNDER && fresh.thrust)) game.screen = 'title';
}

function goOn(game: Draft, { sense4 }: Switches): void {
  if (game.ful > 0) {
    beginDescent(game, sense4);
  } else {
    game.close = 0;
    game.best = Math.max(game.best, game.sco);
    showTimed(game, 'over');
  }
}

function showTimed(game: Draft, screen: keyof typeof FRAMES): void {
  game.screen = screen;
  game.timer = FRAMES[screen];
}

function takeOwed(game: Draft, most: number): number {
  const taken = Math.min(game.owed, most);
  game.owed -= taken;
  return taken;
}

function score(game: Draft, points: number): void {
  game.sco = Math.min(game.sco + points, MOST_POINTS);
}
