/**
 * The face of the Type 30's tube. Plotting only notes a dot in a ring of the latest ones; the light is worked out
 * from their ages when a photograph is asked for. A run therefore costs by its dots, and its memory stays flat.
 */

import { Charges, LONGEST_AUTOMATIC_EXPOSURE_MS, RASTER } from './charges.ts';
import { Film } from './film.ts';
import { PERSISTENCE_MS } from './p7.ts';
import { DEFAULT_SIZE, MAX_EXPOSURE_US, MAX_SIZE, MIN_SIZE, type Picture } from './picture.ts';

export { DEFAULT_SIZE, MAX_EXPOSURE_US, MAX_SIZE, MIN_SIZE, type Picture };

export interface PhotographOptions {
  /** The width and the height in pixels. */
  readonly size?: number;
  /** How long the shutter has been open. Left out, it suits itself to how often each place is redrawn. */
  readonly exposureUs?: number;
}

export interface LiveOptions {
  /** Multiplies all light. */
  readonly gain?: number;
  /** Leaves out the dots that are older, to save time. */
  readonly persistenceMs?: number;
}

/** Enough for the longest exposure at the tube's 20,000 dots a second, and for the afterglow at a dot every 5 us. */
const RING_DOTS = 1 << 20;
const RING_MASK = RING_DOTS - 1;
const INTENSITY_BITS = 3;
const INTENSITY_MASK = (1 << INTENSITY_BITS) - 1;
const CENTRE = RASTER / 2;

export class Phosphor {
  readonly #timesUs = new Float64Array(RING_DOTS);
  /** A place on the raster, then an intensity. */
  readonly #dots = new Int32Array(RING_DOTS);
  #next = 0;
  #count = 0;
  readonly #charges = new Charges();
  #film: Film | undefined;

  /** Dots must come in order of time. `x` and `y` run from -511 to 511, y upward. */
  plot(timeUs: number, x: number, y: number, intensity: number): void {
    const next = this.#next;
    this.#timesUs[next] = timeUs;
    this.#dots[next] = (((CENTRE - (y | 0)) * RASTER + CENTRE + (x | 0)) << INTENSITY_BITS) | intensity;
    this.#next = (next + 1) & RING_MASK;
    if (this.#count < RING_DOTS) this.#count++;
  }

  clear(): void {
    this.#count = 0;
  }

  /** Forgets the dots plotted at `timeUs` and after, for a machine that has gone back in time. */
  rewind(timeUs: number): void {
    while (this.#count > 0 && this.#timesUs[this.#latest(1)] >= timeUs) {
      this.#next = this.#latest(1);
      this.#count--;
    }
  }

  /** The tube as it looks at `timeUs`. Throws a `RangeError` for a size or an exposure beyond the limits. */
  photograph(timeUs: number, { size = DEFAULT_SIZE, exposureUs }: PhotographOptions = {}): Picture {
    if (!Number.isInteger(size) || size < MIN_SIZE || size > MAX_SIZE) {
      throw new RangeError(`a picture's size must be a whole number from ${MIN_SIZE} to ${MAX_SIZE}`);
    }
    if (exposureUs !== undefined && !(exposureUs >= 0 && exposureUs <= MAX_EXPOSURE_US)) {
      throw new RangeError(`an exposure must be from 0 to ${MAX_EXPOSURE_US / 1e6} seconds`);
    }
    const picture = { size, rgba: new Uint8ClampedArray(4 * size * size) };
    this.paint(picture, timeUs, exposureUs);
    return picture;
  }

  /** The same over an existing picture, so that a live tube allocates nothing. */
  paint(picture: Picture, timeUs: number, exposureUs?: number, live: LiveOptions = {}): void {
    const { gain = 1, persistenceMs = PERSISTENCE_MS } = live;
    const film = this.#film?.size === picture.size ? this.#film : new Film(picture.size);
    this.#film = film;
    this.#charge(timeUs, exposureUs === undefined ? undefined : exposureUs / 1000, persistenceMs);
    this.#charges.release((place, flash, afterglow) => film.expose(place, gain * flash, gain * afterglow));
    film.develop(picture);
  }

  #charge(timeUs: number, exposureMs: number | undefined, persistenceMs: number): void {
    const oldestUs = timeUs - 1000 * (persistenceMs + (exposureMs ?? LONGEST_AUTOMATIC_EXPOSURE_MS));
    for (let back = this.#countSince(oldestUs); back > 0; back--) {
      const index = this.#latest(back);
      const ageUs = timeUs - this.#timesUs[index];
      if (ageUs < 0) break;
      const dot = this.#dots[index];
      this.#charges.strike(dot >> INTENSITY_BITS, dot & INTENSITY_MASK, (ageUs / 1000) | 0, exposureMs);
    }
  }

  #countSince(timeUs: number): number {
    let low = 0;
    let high = this.#count;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#timesUs[this.#latest(middle)] >= timeUs) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The ring's index of the dot that is so many from the end; 1 is the last. */
  #latest(back: number): number {
    return (this.#next - back) & RING_MASK;
  }
}
