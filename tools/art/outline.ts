/** Compiles dots into an outline: the code for a walk over a square grid, as roms/lib/outline.mac describes. */

import { clamp } from '../../roms/kit/arithmetic.ts';
import type { Point } from '../../roms/kit/picture.ts';
import { sum } from '../text/format.ts';
import { distance, snapped } from './drawing.ts';

/** A cell is 2 ** `power` screen units, plus a half or a quarter of that if `extra` is 1 or 2. So it needs no multiply. */
interface Cell {
  readonly units: number;
  readonly power: number;
  readonly extra: number;
}

const MAX_POWER = 6;
/** From coarse to fine. */
const CELLS: readonly Cell[] = Array.from({ length: MAX_POWER + 1 }, (_, power) => power)
  .flatMap((power) => [0, 1, 2].map((extra) => ({ power, extra, units: 2 ** power * (extra ? 1 + 2 ** -extra : 1) })))
  .sort((a, b) => b.units - a.units);
/** One step goes at most this many cells each way. */
const STEP_CELLS = 2;
/** A dot that is one step from the last takes 50 us, and each further step 20. This many keep the mean to 60. */
const STEPS_A_DOT = 1.5;
const ORIGIN: Point = { x: 0, y: 0 };

/** The fewest steps from one cell to another. Standing still is a step too, since it lets the display catch up. */
function stepsBetween(from: Point, to: Point): Point[] {
  const steps: Point[] = [];
  const limited = (cells: number): number => clamp(cells, -STEP_CELLS, STEP_CELLS);
  let { x, y } = from;
  do {
    const step = { x: limited(to.x - x), y: limited(to.y - y) };
    steps.push(step);
    [x, y] = [x + step.x, y + step.y];
  } while (x !== to.x || y !== to.y);
  return steps;
}

/** Orders the points by going from the origin to the nearest one that is left, again and again. */
function tour(points: readonly Point[]): Point[] {
  const left = new Set(points);
  const order: Point[] = [];
  for (let at = ORIGIN; left.size > 0; left.delete(at)) {
    const from = at;
    at = [...left].reduce((best, point) => (distance(from, point) < distance(from, best) ? point : best));
    order.push(at);
  }
  return order;
}

/** The walk on one size of cell: where it plots, in cells, and the steps to each dot. */
function walkOn(cell: Cell, dots: readonly Point[]): { cell: Cell; stops: Point[]; steps: Point[][]; error: number } {
  const exact = dots.map(({ x, y }) => ({ x: x / cell.units, y: y / cell.units }));
  const stops = snapped(exact, 1);
  return {
    cell,
    stops,
    steps: stops.map((stop, at) => stepsBetween(stops[at - 1] ?? ORIGIN, stop)),
    error: cell.units * sum(exact, (point) => distance(point, snapped([point], 1)[0])),
  };
}

/** Small cells follow the shape better, but take more steps. This is the truest walk of those that are quick enough. */
function bestWalk(dots: readonly Point[]): ReturnType<typeof walkOn> {
  const order = tour(dots);
  const gaps = order.map((dot, at) => distance(dot, order[at - 1] ?? ORIGIN)).sort((a, b) => a - b);
  const coarsest = Math.max(1, gaps[gaps.length >> 1] / 1.5);
  return CELLS.filter(({ units }) => units <= coarsest)
    .map((cell) => walkOn(cell, order))
    .filter(({ steps }, at) => at === 0 || steps.flat().length <= STEPS_A_DOT * steps.length)
    .reduce((best, walk) => (walk.error < best.error - 1e-6 ? walk : best));
}

/** Adds `cosines` times a cell's cosine and `sines` times its sine. The kit keeps only one of each opposite pair. */
function addition(cosines: number, sines: number): string {
  const index = cosines + (2 * STEP_CELLS + 1) * sines;
  return `${index < 0 ? 'sub' : 'add'} olstep+${Math.abs(index)}.`;
}

export function outlineTable(dots: readonly Point[]): { lines: string[]; dots: Point[] } {
  const { cell, stops, steps } = bestWalk(dots);
  const toCell = (word: string): string =>
    [
      `lac ${word}`,
      ...(cell.extra ? [`sar ${cell.extra}s`, `add ${word}`] : []),
      ...(cell.power < MAX_POWER ? [`sar ${MAX_POWER - cell.power}s`] : []),
    ].join('\t');
  const placed = stops.map(({ x, y }) => ({ x: x * cell.units, y: y * cell.units }));
  const swap = 'rcl 9s\trcl 9s';
  const walk = steps.map((some, at) => {
    const [across, up] = [some.map(({ x, y }) => addition(x, -y)), some.map(({ x, y }) => addition(y, x))];
    return [...across, swap, ...up, swap, 'xct brush', `/ ${placed[at].x}, ${placed[at].y}`].join('\t');
  });
  const start = [
    `.first,\t${toCell('olsin')}\tdac olstep+5\t/ the cells are ${cell.units} units wide`,
    `${toCell('olcos')}\tdac olstep+1`,
    'jsp olgrid',
  ];
  return { dots: placed, lines: [...start, ...walk, 'spend cycles[.first,.last+1]', '.last,\tjmp oldone'] };
}
