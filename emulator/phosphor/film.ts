/**
 * Adds up the light of the spots in each pixel, and turns it into colours. Where spots overlap, the squares of their
 * light add, so a figure of close dots keeps its outline and does not go white.
 */

import { RASTER } from './dots.ts';
import { channelLevel, type Look } from './p7.ts';
import { BLACK, type Picture, pixelsOf } from './picture.ts';
import { PHASES, Spot } from './spot.ts';

/** The film notes which runs of this many pixels caught light, since most of a picture is dark. */
const RUN_BITS = 4;

export class Film {
  readonly size: number;
  readonly #spot: Spot;
  /** The charge of the flash and then of the afterglow, for each pixel. */
  readonly #charge: Float32Array;
  readonly #litRuns: Uint8Array;

  constructor(size: number) {
    this.size = size;
    this.#spot = new Spot(size / RASTER);
    this.#charge = new Float32Array(2 * size * size);
    this.#litRuns = new Uint8Array(((size * size) >> RUN_BITS) + 1);
  }

  expose(place: number, flash: number, afterglow: number, faintest: number): void {
    const radius = this.#spot.radius((flash + afterglow) / faintest);
    if (radius < 0) return;
    const { size } = this;
    const charge = this.#charge;
    const flashCharge = flash * flash;
    const afterglowCharge = afterglow * afterglow;
    const { reach } = this.#spot;
    const phasesX = this.#toPhases(place % RASTER);
    const phasesY = this.#toPhases((place / RASTER) | 0);
    const stamp = this.#spot.stamp(phasesX % PHASES, phasesY % PHASES);
    const column = (phasesX / PHASES) | 0;
    const row = (phasesY / PHASES) | 0;
    const left = Math.max(column - radius, 0);
    const right = Math.min(column + radius, size - 1);
    const bottom = Math.min(row + radius, size - 1);

    for (let y = Math.max(row - radius, 0); y <= bottom; y++) {
      const first = y * size + left;
      const last = y * size + right;
      let share = (y - row + reach) * (2 * reach + 1) + (left - column + reach);
      for (let pixel = first; pixel <= last; pixel++, share++) {
        charge[2 * pixel] += flashCharge * stamp[share];
        charge[2 * pixel + 1] += afterglowCharge * stamp[share];
      }
      for (let run = first >> RUN_BITS; run <= last >> RUN_BITS; run++) this.#litRuns[run] = 1;
    }
  }

  /** Paints what was gathered over the whole of `picture`, and leaves the film blank. */
  develop({ rgba }: Picture, look: Look): void {
    pixelsOf(rgba).fill(BLACK);
    for (let run = this.#litRuns.indexOf(1); run >= 0; run = this.#litRuns.indexOf(1, run + 1)) {
      this.#developRun(rgba, run, look);
    }
    this.#litRuns.fill(0);
  }

  #developRun(rgba: Uint8ClampedArray, run: number, look: Look): void {
    const { afterglowLimit } = look;
    const charge = this.#charge;
    const end = Math.min((run + 1) << RUN_BITS, this.size * this.size);
    for (let pixel = run << RUN_BITS; pixel < end; pixel++) {
      if (charge[2 * pixel + 1] === 0) continue;
      const flash = Math.sqrt(charge[2 * pixel]);
      // The afterglow nears its limit smoothly, so that a dense trail keeps some of its texture.
      const glowCharge = charge[2 * pixel + 1];
      const afterglow = Math.sqrt(glowCharge / (1 + glowCharge / (afterglowLimit * afterglowLimit)));
      rgba[4 * pixel] = channelLevel(look, 0, flash, afterglow);
      rgba[4 * pixel + 1] = channelLevel(look, 1, flash, afterglow);
      rgba[4 * pixel + 2] = channelLevel(look, 2, flash, afterglow);
      charge[2 * pixel] = 0;
      charge[2 * pixel + 1] = 0;
    }
  }

  /** The middle of a raster row or column, in phases from the picture's edge. */
  #toPhases(line: number): number {
    return (((line + 0.5) * this.size * PHASES) / RASTER + 0.5) | 0;
  }
}
