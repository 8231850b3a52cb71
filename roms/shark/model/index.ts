/**
 * The reference model of Shark, written from its specification: `start`, then `step` once a frame.
 * This file has the frame and the screens around a game; play.ts has the game itself.
 */

import { clamp, modulo } from '../../kit/arithmetic.ts';
import { type Buttons, NO_BUTTONS, pressedSince } from '../../kit/buttons.ts';
import { nextSeed, toSeed } from '../../kit/random.ts';
import { play, sink, startGame } from './play.ts';
import { LEVELS, type Settings, settingsOf } from './settings.ts';
import { type Draft, enter, type Input, type Screen, type State } from './state.ts';

export type { Entry, Input, State } from './state.ts';

const CLOCK_CYCLE = 1024;
const FRAMES = { over: 50, initials: 500, scores: 200 };
const PLACES = 10;
const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** The state before the first frame. */
export function start(seed: number, choices: Partial<Pick<State, 'given' | 'level' | 'topTen'>> = {}): State {
  const { given = {}, level = 1, topTen = LEVELS.map(() => []) } = choices;
  const fish = { x: 0, y: 0, heading: 0, speed: 0 };
  return {
    given,
    screen: 'title',
    clock: 0,
    seed: toSeed(seed),
    held: NO_BUTTONS,
    level,
    shark: fish,
    perch: fish,
    boosting: false,
    pen: null,
    counter: 0,
    meals: 0,
    spares: 0,
    sinceSpare: 0,
    sinceHarder: 0,
    turnLevel: 0,
    turnOdds: 0,
    sound: null,
    initials: 'AAA',
    cursor: 0,
    topTen,
  };
}

/** The state one frame later. */
export function step(state: State, { left, right, thrust, fire, pen = null, key }: Input): State {
  const down = { left, right, thrust, fire };
  const game: Draft = { ...state, sound: null, clock: (state.clock + 1) % CLOCK_CYCLE, held: down };
  const pressed = pressedSince(state.held, down);
  const turn = Number(pressed.left) - Number(pressed.right);
  const rules: Record<Screen, () => void> = {
    title: () => title(game, pressed, turn),
    play: () => play(game, settings(game), turn, pen),
    sinking: () => sink(game, settings(game)),
    over: () => over(game),
    initials: () => initials(game, pressed, turn, key ?? ''),
    scores: () => scores(game, pressed),
  };
  rules[state.screen]();
  return game;
}

/** The settings in force at the chosen level. */
export function settings({ level, given }: State): Settings {
  return settingsOf(level, given);
}

/** Which of its three tails each fish shows. */
export function wiggle({ clock }: State): number {
  return [0, 1, 2, 1][Math.floor(clock / 2) % 4];
}

/** Whether the border and the backdrop are in the dark half of their blink. */
export function isDark(state: State): boolean {
  return state.screen === 'play' && state.counter >= settings(state).sharkhungerlevel && state.clock % 16 >= 8;
}

function title(game: Draft, pressed: Buttons, turn: number): void {
  if (pressed.thrust) {
    startGame(game, settings(game));
  } else {
    game.seed = nextSeed(game.seed);
    game.level = clamp(game.level - turn, 0, LEVELS.length - 1);
    if (pressed.fire) enter(game, 'scores');
  }
}

function over(game: Draft): void {
  if (game.clock !== FRAMES.over) return;
  const mealsToBeat = game.topTen[game.level].at(PLACES - 1)?.meals ?? 0;
  if (game.meals > mealsToBeat) {
    game.cursor = 0;
    enter(game, 'initials');
  } else {
    enter(game, 'scores');
  }
}

function initials(game: Draft, pressed: Buttons, turn: number, key: string): void {
  const isLetter = /^[a-z]$/i.test(key);
  const letters = [...game.initials];
  letters[game.cursor] = ALPHABET[modulo(ALPHABET.indexOf(letters[game.cursor]) - turn, ALPHABET.length)];
  if (isLetter) letters[game.cursor] = key.toUpperCase();
  game.initials = letters.join('');
  const goesOn = pressed.thrust || isLetter || key === 'return';
  const goesBack = pressed.fire || key === 'backspace';
  if (goesOn) game.cursor += 1;
  else if (goesBack) game.cursor = Math.max(game.cursor - 1, 0);
  if (goesOn || goesBack || pressed.left || pressed.right) game.clock = 0;
  if (game.cursor === letters.length || game.clock === FRAMES.initials) {
    fileEntry(game);
    enter(game, 'scores');
  }
}

function fileEntry(game: Draft): void {
  const { meals, initials, level, topTen } = game;
  const place = topTen[level].filter((entry) => entry.meals >= meals).length;
  game.topTen = topTen.with(level, topTen[level].toSpliced(place, 0, { meals, initials }).slice(0, PLACES));
}

function scores(game: Draft, pressed: Buttons): void {
  if (pressed.thrust || pressed.fire || game.clock === FRAMES.scores) enter(game, 'title');
}
