/** Shark's geometry: how a fish swims and bounces, and what the shark's mouth reaches. */

import { clamp } from '../../kit/arithmetic.ts';

interface Point {
  readonly x: number;
  readonly y: number;
}

/** Its centre is in 64ths of a pixel from the tank's lower left corner, its speed in 64ths of a pixel a tick. */
export interface Fish extends Point {
  /** An index of `DIRECTIONS`. */
  readonly heading: number;
  readonly speed: number;
}

export const PIXEL = 64;

/** Anticlockwise from right. The shark's mouth is in pixels from its centre. */
export const DIRECTIONS = [
  { dx: 1, dy: 0, mouth: { x: 17, y: 0 } },
  { dx: 1, dy: 1, mouth: { x: 12, y: 12 } },
  { dx: -1, dy: 1, mouth: { x: -12, y: 12 } },
  { dx: -1, dy: 0, mouth: { x: -17, y: 0 } },
  { dx: -1, dy: -1, mouth: { x: -12, y: -12 } },
  { dx: 1, dy: -1, mouth: { x: 12, y: -12 } },
] as const;

// In pixels.
export const TANK = { width: 320, height: 240 };
export const MARGIN = { shark: 22, perch: 12 };
const REACH = { x: 12, y: 6 };

export function headingOf(dx: number, dy: number): number {
  return DIRECTIONS.findIndex((direction) => direction.dx === dx && direction.dy === dy);
}

/** One tick's swim. A fish that would pass its margin stops on it, and its direction is reflected. */
export function swim({ x, y, heading, speed }: Fish, margin: number): Fish {
  const { dx, dy } = DIRECTIONS[heading];
  const half = dy === 0 ? 0 : Math.floor(speed / 2);
  const along = (from: number, sign: number, distance: number, size: number) => {
    const free = from + sign * distance;
    const held = clamp(free, margin * PIXEL, (size - margin) * PIXEL);
    return { place: held, sign: held === free ? sign : -sign };
  };
  const across = along(x, dx, speed - half, TANK.width);
  const up = along(y, dy, half, TANK.height);
  return { x: across.place, y: up.place, heading: headingOf(across.sign, up.sign), speed };
}

interface Pair {
  readonly shark: Fish;
  readonly perch: Fish;
}

/** Whether the perch came within reach of the mouth at any moment of a swim. */
export function bites(before: Pair, after: Pair): boolean {
  const { mouth } = DIRECTIONS[before.shark.heading];
  const seenFromMouth = ({ shark, perch }: Pair): Point => ({
    x: Math.trunc((perch.x - shark.x) / PIXEL) - mouth.x,
    y: Math.trunc((perch.y - shark.y) / PIXEL) - mouth.y,
  });
  const from = seenFromMouth(before);
  const to = seenFromMouth(after);
  const [xEnters, xLeaves] = timeWithin(REACH.x, from.x, to.x);
  const [yEnters, yLeaves] = timeWithin(REACH.y, from.y, to.y);
  return Math.max(0, xEnters, yEnters) <= Math.min(1, xLeaves, yLeaves);
}

/**
 * When a value that goes steadily from `from` at time 0 to `to` at time 1 comes within `reach` of zero, and when it leaves.
 * Each time is one division of small whole numbers, so equal times compare as equal.
 */
function timeWithin(reach: number, from: number, to: number): [number, number] {
  if (from === to) return Math.abs(from) <= reach ? [-Infinity, Infinity] : [Infinity, -Infinity];
  const times = [-reach, reach].map((edge) => (edge - from) / (to - from));
  return [Math.min(...times), Math.max(...times)];
}
