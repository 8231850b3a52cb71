/** Checks a frame of Bumper Cars against the model: every sprite dot for dot, the words, and what has been typed. */

import { DotIndex } from '../../kit/dot-index.ts';
import { INK, type PictureCheck, type Point } from '../../kit/picture.ts';
import { ahead, type Heading, STRIDES, turned } from '../model/compass.ts';
import type { Bump, Square } from '../model/floor.ts';
import { FRAMES, PARKED, type ScreenState } from '../model/index.ts';
import { checkText } from './text.ts';
import { carsOf } from './words.ts';

/** A sprite of sprites.txt, and where it should be. */
interface Figure {
  readonly name: string;
  readonly sprite: string;
  readonly at: Point;
  readonly heading?: Heading;
  readonly faint?: boolean;
}

// In screen units.
const STEP = 2;
const SQUARE = 72;
const SOUTH_WEST: Point = { x: -396, y: -412 };
const NOSE = 32;
/** The ninth of a tick in which cars meet, and how many ninths their sparks last. */
const IMPACT = 4;
const BURST = 5;
const LUNGES: readonly Bump['kind'][] = ['wall', 'head-on', 'jam', 'car'];
const MOST_HEARTS = 3;

export function picture(state: ScreenState, frame: PictureCheck): void {
  checkSprites(state.drawn ?? state, frame);
  checkText(state.drawn ?? state, frame);
  // The typewriter may lag, until `typedBy`.
  frame.expect(
    'typed',
    state.typed.slice(0, state.frame < state.typedBy ? frame.typed.length : undefined),
    frame.typed,
  );
}

function checkSprites(state: ScreenState, frame: PictureCheck): void {
  // Nothing else is drawn in these inks.
  const vivid = frame.ink(INK.strong).concat(frame.ink(INK.glare));
  const pale = frame.ink(INK.dimmer);
  const vividIndex = new DotIndex(vivid);
  let count = 0;
  for (const { name, sprite, at, heading = 'north', faint } of figuresOf(state)) {
    const { dx, dy } = STRIDES[heading];
    const points = frame
      .sprite(sprite)
      .map(({ x, y }) => ({ x: at.x + STEP * (x * dy + y * dx), y: at.y + STEP * (y * dy - x * dx) }));
    // A sprite that lies across y = 0 may be a unit off.
    frame.expectDots(name, points, faint ? pale : vividIndex, Math.abs(at.y) < SQUARE ? 1 : 0);
    count += points.length;
  }
  frame.expect('dots of all sprites', count, vivid.length + pale.length);
}

function figuresOf(state: ScreenState): Figure[] {
  const { screen, round, frame } = state;
  if (screen === 'title') return [0, 1].flatMap((car) => carFigures(state, car));
  if (screen === 'notice') return [];
  if (screen === 'result') {
    const at = { x: 0, y: -16 };
    const car: Figure = { name: 'your car', sprite: 'your car', at, heading: round.winLine ? 'north' : 'south' };
    return round.lives > 0 ? [car] : [car, { name: 'the fire', sprite: `spark ${3 + ((frame >> 1) % 4)}`, at }];
  }
  const hearts = Array.from({ length: frame % 2 === 1 ? Math.min(round.lives, MOST_HEARTS) : 0 }, (_, life) => ({
    name: `life ${life + 1}`,
    sprite: 'heart',
    at: { x: 40 * (life - 1), y: 492 },
  }));
  return [0, 1, 2, 3].flatMap((car) => carFigures(state, car)).concat(hearts);
}

function centreOf({ x, y }: Square): Point {
  return { x: SOUTH_WEST.x + SQUARE * x, y: SOUTH_WEST.y + SQUARE * y };
}

/** How far a moving car has gone, in screen units, and which ninth of the tick that is. */
function progressOf({ round, age }: ScreenState): { gone: number; ninth: number } {
  const tempo = round.tournament?.tempo ?? FRAMES.tick;
  if (age >= tempo) return { gone: SQUARE, ninth: PARKED };
  const gone = STEP * Math.ceil(((SQUARE / STEP) * (age + 1)) / tempo);
  return { gone, ninth: Math.ceil((9 * gone) / SQUARE) - 1 };
}

/** One car in the course of its move, with its signal and its sparks. Car 0 is yours. */
function carFigures(state: ScreenState, car: number): Figure[] {
  const { before, round, frame } = state;
  const { gone, ninth } = progressOf(state);
  const name = car === 0 ? 'your car' : `rival ${car}`;
  const [from, to] = [carsOf(before)[car], carsOf(round)[car]];
  const bump = round.bumps.find((each) => each.car === car);
  // A rival that was shoved into the wall waits for the impact, and then flies to its new square, spinning.
  const flung = car > 0 && round.wallShoves > before.wallShoves && from.x === round.you.x && from.y === round.you.y;

  const left = Math.min(SQUARE, (SQUARE - gone) * (flung ? 2 : 1));
  const { x, y } = centreOf(to);
  let at = { x: x + left * (from.x - to.x), y: y + left * (from.y - to.y) };
  const lunge = STEP * Math.floor(Math.min(gone, SQUARE - gone) / 2 / STEP);
  if (bump && LUNGES.includes(bump.kind)) at = ahead(at, bump.heading, lunge);

  const stayed = from.x === to.x && from.y === to.y;
  const driving = car === 0 ? turned(from.heading, before.turn) : (bump ?? (stayed ? from : to)).heading;
  const heading = ninth < IMPACT ? driving : turned(to.heading, flung && ninth < PARKED ? ninth : 0);
  const faint = car === 0 && (round.tournament?.grace ?? 0) > 0 && frame % 4 >= 2;
  const figures: Figure[] = [{ name, sprite: name, at, heading, faint }];

  const signal = car === 0 ? round.turn : round.rivals[car - 1].pattern[0];
  if (signal !== 'straight' && frame % 2 === car % 2) {
    const heading = turned(to.heading, signal);
    figures.push({ name: `the signal of ${name}`, sprite: 'arrow', at: centreOf(to), heading });
  }

  const size = bump?.kind === 'shove' ? ninth : ninth - IMPACT;
  if (!bump || size < 0 || size >= BURST) return figures;
  const nose = ahead(at, bump.heading, NOSE);
  for (const each of bump.kind === 'head-on' ? [size, size + 2] : [size]) {
    figures.push({ name: `the sparks of ${name}`, sprite: `spark ${each}`, at: nose });
  }
  // The prize stands beyond the wall. It is wider than it is high.
  const beyond = ahead(centreOf(to), bump.heading, bump.heading === 'east' || bump.heading === 'west' ? 86 : 76);
  if (bump.kind === 'wall-shove' && frame % 2 === 1) figures.push({ name: 'the prize', sprite: 'prize', at: beyond });
  return figures;
}
