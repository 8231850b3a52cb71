/** Lander's bot: an autopilot that reads only the instruments and works only the buttons. */

import { clamp, modulo } from '../kit/arithmetic.ts';
import { type Buttons, NO_BUTTONS } from '../kit/buttons.ts';
import { inputOf } from '../kit/controls.ts';
import type { Bot } from '../kit/game.ts';
import type { LabelledMemory } from '../kit/memory.ts';
import { ground, type Moon, POST_SPACING, ROUND, toward, ZONES, type Zone } from './model/moon.ts';
import { PARTS, SCREENS, type State } from './model/state.ts';

export type Instruments = Pick<State, 'screen' | 'scx' | 'scy' | 'vx' | 'vy' | 'rot' | 'posts'> & {
  /** The limits of a landing are halved. */
  readonly tight?: boolean;
};
export type Pilot = (instruments: Instruments) => Buttons;

const UPRIGHT = 2;
/** The deceleration that it plans for. It is less than the engine gives, to leave room for error. */
const BRAKING = { down: 1.7, across: 1.1 };
/** The descent that it aims to touch at, and the drift that it puts up with. Tight limits halve both. */
const TOUCHDOWN = { down: 70, across: 45 };
/** How high it stays above the hills between it and its zone. */
const CLEARANCE = 24;
/** It tilts only for an error in drift of at least this, and keeps on until the error is gone. */
const DRIFT_ERROR = 14;
/** How much farther it will fly for each step of a zone's multiplier. */
const DISTANCE_PER_MULTIPLIER = 45;
const TITLE_FRAMES = 50;
const HEIGHT_MASK = 0o777;

function middle({ left, right }: Zone): number {
  return Math.floor((left + right) / 2);
}

/** The best-paying zone near where its drift is taking it. */
function chooseZone({ scx, vx }: Instruments): Zone {
  const cost = (zone: Zone): number =>
    Math.abs(toward(scx + 2 * vx, middle(zone))) - DISTANCE_PER_MULTIPLIER * zone.multiplier;
  return ZONES.reduce((best, zone) => (cost(zone) < cost(best) ? zone : best));
}

/** The highest speed from which it can brake to `last` within the distance. */
function approach(distance: number, braking: number, last = 0): number {
  return Math.sqrt(last ** 2 + 2 * braking * PARTS * Math.max(distance, 0));
}

function highestOnTheWay(scx: number, distance: number, moon: Moon): number {
  let highest = 0;
  for (let gone = 0; gone <= Math.abs(distance); gone += 4) {
    highest = Math.max(highest, ground(modulo(scx + Math.sign(distance) * gone, ROUND), moon));
  }
  return highest;
}

/** The attitude and the engine that it wants now. */
function steer(instruments: Instruments, zone: Zone): { attitude: number; burn: boolean } {
  const { scx, scy, vx, vy, rot } = instruments;
  const share = instruments.tight ? 0.5 : 1;
  const distance = toward(scx, middle(zone));
  const height = scy - ground(zone.left, instruments);
  const above = Math.abs(distance) < (zone.right - zone.left) / 2 - 8;
  const sinkLimit =
    above && Math.abs(vx) < 80
      ? approach(height - 4, BRAKING.down, share * TOUCHDOWN.down)
      : approach(scy - highestOnTheWay(scx, distance, instruments) - CLEARANCE, BRAKING.down) - 10;
  const sinking = vy > sinkLimit;

  // Early on it needs only the drift that arrives in time; later, only what it can still brake.
  const ticksLeft = (height * PARTS) / Math.max((vy + sinkLimit) / 3, 150);
  const drift = Math.min(
    (Math.abs(distance) * PARTS) / Math.max(ticksLeft * 0.7, 60),
    approach(Math.abs(distance), BRAKING.across),
  );
  const error = Math.sign(distance) * drift - vx;
  const side = Math.sign(error);
  const correcting = Math.abs(error) > (Math.sign(rot - UPRIGHT) === side ? 2 : DRIFT_ERROR);
  const settling = above && height < 10 && Math.abs(vx) < share * TOUCHDOWN.across;
  if (!correcting || settling || vy > sinkLimit + 25) return { attitude: UPRIGHT, burn: sinking };
  return { attitude: UPRIGHT + side, burn: true };
}

/** `choose` picks the zone as each descent begins. */
export function createPilot(choose: (instruments: Instruments) => Zone = chooseZone): Pilot {
  let zone: Zone | undefined;
  let last = NO_BUTTONS;
  const fly = (instruments: Instruments): Buttons => {
    zone ??= choose(instruments);
    const { attitude, burn } = steer(instruments, zone);
    const turn = clamp(attitude - instruments.rot, -1, 1);
    const left = turn < 0 && !last.left;
    const right = turn > 0 && !last.right;
    const aimed = instruments.rot + Number(right) - Number(left) === attitude;
    return { ...NO_BUTTONS, left, right, thrust: burn && aimed };
  };
  return (instruments) => {
    if (instruments.screen !== 'flight') zone = undefined;
    const starts = instruments.screen === 'title' && !last.thrust;
    last = instruments.screen === 'flight' ? fly(instruments) : { ...NO_BUTTONS, thrust: starts };
    return last;
  };
}

/** What the tube shows, as the program holds it. `knownPosts` saves reading the moon again. */
export function instrumentsOf(core: LabelledMemory, knownPosts?: Moon['posts']): Instruments {
  const [scx, scy, vx, vy, rot] = ['scx', 'scy', 'vx', 'vy', 'rot'].map((label) => core.number(label));
  const flight = { screen: SCREENS[core.word('screen')], scx, scy, vx, vy, rot };
  // Release 1's game has only the standard moon and the standard limits.
  if (!core.has('maxfall')) return flight;
  const posts =
    knownPosts ?? Array.from({ length: ROUND / POST_SPACING }, (_, post) => core.word('posts', post) & HEIGHT_MASK);
  return { ...flight, posts, tight: core.word('maxfall') < TOUCHDOWN.down };
}

/** Starts the first game at once, so that the seed alone decides it, and lets the title show before later ones. */
export function createBot(): Bot {
  const pilot = createPilot();
  let titleFrames = TITLE_FRAMES;
  let last: Instruments | undefined;
  return (core) => {
    const screen = SCREENS[core.word('screen')];
    titleFrames = screen === 'title' ? titleFrames + 1 : 0;
    if (screen === 'title' && titleFrames < TITLE_FRAMES) return {};
    // The moon matters only in a flight, and does not change during one.
    last = instrumentsOf(core, screen === 'flight' && last?.screen !== 'flight' ? undefined : last?.posts);
    return inputOf(pilot(last));
  };
}
