/** Holds a frame's dots to the model's state: the figures, the lander, its flame and wreck, the ground and the zones. */

import type { Difference, Dot } from '../game.ts';
import { modulo } from '../lib/arithmetic.ts';
import { type Lettering, PITCH } from '../lib/lettering.ts';
import { ground, POST_SPACING, ROUND, ZONES } from './model/moon.ts';
import { type Place, placeOf, placeOfLander } from './model/view.ts';
import type { State } from './model.ts';

/** Each kind of thing has an intensity of its own. */
export const INK = { ground: 0, hull: 1, lettering: 2, zones: 3, flame: 7, embers: 6 } as const;

/** How far a dot may be from where the model has it, in screen units. */
const SLACK = { hull: 2, flame: 4, ground: 3 };
/** From the lander's centre to its top, its feet and the tips of its pads, in units of the moon. */
const HALF_SIZE = 12;
/** At half tilt it is drawn a little smaller. */
const TILTED_SIZE = Math.sqrt(8) / 3;
const LEAST_GROUND_DOTS = 40;
const LONGEST_FLING = 350;
/** The ground that the close-up must show, around the camera's point, in screen units. */
const WINDOW = { aside: 440, above: 280, below: 420 };

const ROWS = [468, 428, 388];
const LEFT = -492;
const RIGHT = 364;
const SIDE_LENGTH = 7;
const MESSAGE = { x: -140, y: 428, length: 12 };
const MESSAGES = {
  none: '',
  good: 'GOOD LANDING',
  hard: 'HARD LANDING',
  missed: '   MISSED',
  tilted: '   TILTED',
  drifting: '  DRIFTING',
  fast: '  TOO FAST',
};

interface Caption extends Place {
  readonly name: string;
  readonly text: string;
  readonly length: number;
  readonly intensity?: number;
}

function speed(value: number, [negative, positive]: string): string {
  return ` ${value === 0 ? ' ' : value < 0 ? negative : positive}${Math.abs(value)}`;
}

/** Every line of lettering that this screen could show. Those that it must not show have no text. */
function captions(state: State): Caption[] {
  const { screen } = state;
  if (screen === 'title') return [{ name: 'prompt', x: -176, y: 40, length: 15, text: 'THRUST TO START' }];
  if (screen === 'over') {
    return [
      { name: 'score', x: -116, y: 120, length: 11, text: `SCORE ${state.sco}` },
      { name: 'best', x: -116, y: 70, length: 11, text: `BEST  ${state.best}` },
    ];
  }
  const flying = screen === 'flight' || screen === 'landed';
  const line = (name: string, x: number, row: number, shown: boolean, text: string): Caption => {
    return { name, x, y: ROWS[row], length: SIDE_LENGTH, text: shown ? text : '' };
  };
  return [
    line('fuel', LEFT, 0, screen !== 'points', `F:${state.ful}`),
    line('score', LEFT, 1, screen !== 'refuel', `S:${state.sco}`),
    line('altitude', RIGHT, 0, flying, `A:${state.alt}`),
    line('drift', RIGHT, 1, flying, speed(state.vx, '←→')),
    line('sink', RIGHT, 2, flying, speed(state.vy, '↑↓')),
    { name: 'message', ...MESSAGE, text: screen === 'landed' || screen === 'crash' ? MESSAGES[state.verdict] : '' },
  ];
}

function multipliers(state: State): Caption[] {
  return ZONES.flatMap(({ left, right, multiplier }) => {
    const { x, y } = placeOf(state, (left + right) >> 1, ground(left));
    if (state.close && (Math.abs(x) > WINDOW.aside || y > WINDOW.above || y < -WINDOW.below)) return [];
    const foot = y - 46;
    const place = { x: x - 16, y: foot < 0 && foot > -30 ? -30 : foot };
    return [{ name: `multiplier at ${left}`, ...place, length: 2, text: `${multiplier}×`, intensity: INK.zones }];
  });
}

function differs(field: string, model: unknown, program: unknown): Difference {
  return { field: `picture: ${field}`, model, program };
}

/** The tube's edges meet, as the moon's do. */
function apart(a: number, b: number): number {
  return modulo(a - b + ROUND / 2, ROUND) - ROUND / 2;
}

/** The dots of one ink as the lander would see them: `x` to its right and `y` toward its nose, from its centre. */
function aboard(state: State, dots: readonly Dot[]): Place[] {
  const centre = placeOfLander(state);
  const angle = ((state.rot - 2) * Math.PI) / 4;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return dots.map((dot) => {
    const [x, y] = [apart(dot.x, centre.x), dot.y - centre.y];
    return { x: x * cos - y * sin, y: x * sin + y * cos };
  });
}

function halfSize({ close, rot }: State): number {
  return HALF_SIZE * (close ? 4 : 1) * (rot % 2 ? TILTED_SIZE : 1);
}

/** Its top and its feet must be where the model has them, with the pads to either side: so its attitude is right too. */
function checkHull(state: State, dots: readonly Dot[]): Difference | undefined {
  const half = halfSize(state);
  const hull = aboard(state, dots);
  const feet = hull.filter(({ y }) => y < -half + 2 * SLACK.hull).map(({ x }) => x);
  const heights = hull.map(({ y }) => y);
  const found = [Math.max(...heights), -Math.min(...heights), Math.max(...feet), -Math.min(...feet)];
  if (found.every((reach) => Math.abs(reach - half) <= SLACK.hull + 1)) return undefined;
  return differs(
    'top, feet and pads of the lander, from its centre',
    Math.round(half),
    found.map(Math.round).join(' '),
  );
}

function checkFlame(state: State, dots: readonly Dot[]): Difference | undefined {
  const burning = state.screen === 'flight' && state.thr === 1;
  if (burning !== dots.length > 0) return differs('flame', burning, !burning);
  const half = halfSize(state);
  const stray = aboard(state, dots).find(({ x, y }) => Math.abs(x) > half / 5 + SLACK.flame || y > -half / 2);
  return (
    stray && differs('flame', 'behind the nozzle', `${Math.round(stray.x)},${Math.round(stray.y)} from the centre`)
  );
}

function checkWreck(state: State, dots: readonly Dot[]): Difference | undefined {
  const centre = placeOfLander(state);
  const near = dots.filter(({ x, y }) => Math.hypot(apart(x, centre.x), apart(y, centre.y)) < LONGEST_FLING);
  return near.length > 0 && near.length === dots.length ? undefined : differs('wreck', 'around the crash', 'elsewhere');
}

/** Every dot of the ground lies on the model's, and there is ground below the lander. */
function checkGround(state: State, dots: readonly Dot[]): Difference | undefined {
  if (dots.length < LEAST_GROUND_DOTS) return differs('dots of ground', `${LEAST_GROUND_DOTS} or more`, dots.length);
  const zoom = state.close ? 4 : 1;
  const [left, bottom] = state.close ? [state.camx, state.camy] : [ROUND / 2, ROUND / 2];
  for (const dot of dots) {
    const x = modulo(left + dot.x / zoom, ROUND);
    const post = x - (x % POST_SPACING);
    const slope = (ground((post + POST_SPACING) % ROUND) - ground(post)) / POST_SPACING;
    const y = zoom * (ground(post) + slope * (x - post) - bottom);
    // A dot's x is rounded too, which counts for more on a steep slope or just beside one.
    if (Math.abs(dot.y - y) > 3 * SLACK.ground) return differs(`ground at x = ${dot.x}`, Math.round(y), dot.y);
  }
  return undefined;
}

/** Watches one game. Lettering may be shared out over two frames, so it remembers what the last one left out. */
export class Sight {
  #screen = '';
  #scoreInFlight: number | undefined;
  #unseen = new Map<string, boolean[]>();

  constructor(private readonly lettering: Lettering) {}

  compare(state: State, dots: readonly Dot[]): Difference | undefined {
    const inks: Dot[][] = [[], [], [], [], [], [], [], []];
    for (const dot of dots) inks[dot.intensity].push(dot);
    const view = state.screen === 'title' ? { ...state, close: 0 } : state;
    const screen = `${view.screen} ${view.close && `${view.camx} ${view.camy}`}`;
    if (screen !== this.#screen) this.#unseen.clear();
    this.#screen = screen;
    // The first frame of a descent records its score's lettering, and may leave out the moon for that.
    const excused = inks[INK.ground].length === 0 && state.screen === 'flight' && state.sco !== this.#scoreInFlight;
    this.#scoreInFlight = state.screen === 'flight' ? state.sco : undefined;
    if (excused) {
      this.#unseen.clear();
      return this.#checkLander(view, inks);
    }
    const playing = view.screen !== 'title' && view.screen !== 'over';
    return (
      checkGround(view, inks[INK.ground]) ??
      this.#checkLettering([...captions(view), ...(playing ? multipliers(view) : [])], inks) ??
      this.#checkLander(view, inks)
    );
  }

  #checkLander(state: State, inks: readonly Dot[][]): Difference | undefined {
    const { screen } = state;
    if (screen === 'title') return undefined;
    if (screen === 'crash') return checkWreck(state, [...inks[INK.hull], ...inks[INK.flame], ...inks[INK.embers]]);
    if (screen === 'flight' || screen === 'landed') {
      return checkHull(state, inks[INK.hull]) ?? checkFlame(state, inks[INK.flame]);
    }
    return inks[INK.hull].length > 0 ? differs('lander', 'not shown', 'shown') : undefined;
  }

  /** Each character is the model's or is left out, and none is left out twice running. */
  #checkLettering(lines: readonly Caption[], inks: readonly Dot[][]): Difference | undefined {
    for (const { name, text, intensity = INK.lettering, ...line } of lines) {
      const read = this.lettering.read(inks[intensity], { ...line, pitch: PITCH.medium });
      const before = this.#unseen.get(name) ?? [];
      const unseen: boolean[] = [];
      for (let at = 0; at < line.length; at++) {
        const [wanted, found] = [text[at] ?? ' ', read[at] ?? ' '];
        unseen[at] = found !== wanted;
        if (unseen[at] && (found !== ' ' || before[at])) return differs(name, text, read);
      }
      this.#unseen.set(name, unseen);
    }
    return undefined;
  }
}
