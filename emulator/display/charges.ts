/**
 * How much light each place on the tube gives to a photograph.
 *
 * Every dot charges the two layers at its place, and the charge leaks away. The light is the square root of the
 * charge, so it adds up where dots repeat, but by less and less. A photograph shows each place at the brightest that
 * it was during the exposure. A place struck once in every frame reaches the same peak each time, which is why a
 * still figure comes out even, whichever part of it the beam drew last.
 */

import { AFTERGLOW, FLASH, halved, type Layer, PERSISTENCE_MS, STRENGTH_BY_INTENSITY } from './p7.ts';

/** A place is a row times this, plus a column. */
export const RASTER = 1024;

/** The automatic exposure: short enough to keep a moving figure sharp, and longer where a place is redrawn slowly. */
const SHORTEST_EXPOSURE_MS = 36;
const SLOWEST_REDRAW_MS = 110;
const EXPOSURE_PER_REDRAW = 1.08;
export const LONGEST_AUTOMATIC_EXPOSURE_MS = SLOWEST_REDRAW_MS * EXPOSURE_PER_REDRAW;

/** The share of a layer's charge that is left, by age in milliseconds. Light goes as its root, hence the 2. */
function leakage({ halfLifeMs }: Layer): Float64Array {
  return Float64Array.from({ length: PERSISTENCE_MS + 1 }, (_, ageMs) => halved((2 * ageMs) / halfLifeMs));
}
const FLASH_LEFT = leakage(FLASH);
const AFTERGLOW_LEFT = leakage(AFTERGLOW);
const CHARGE_BY_INTENSITY = Float64Array.from(STRENGTH_BY_INTENSITY, (strength) => strength * strength);

/** The fields of a struck place's record. */
const PLACE = 0;
const LAST_AGE_MS = 1;
const REDRAW_MS = 2;
const FLASH_CHARGE = 3;
const AFTERGLOW_CHARGE = 4;
const FLASH_PEAK = 5;
const AFTERGLOW_PEAK = 6;
const FIELDS = 7;

export class Charges {
  /** Where each place's record starts. Record 0 is never used, and so means "not struck". */
  readonly #recordOf = new Int32Array(RASTER * RASTER);
  #records = new Float32Array(FIELDS * 4096);
  #end = FIELDS;

  /** Takes one dot; they must come oldest first. Without `exposureMs` the exposure is automatic. */
  strike(place: number, intensity: number, ageMs: number, exposureMs: number | undefined): void {
    const at = this.#recordOf[place] || this.#open(place, ageMs);
    const record = this.#records;
    const gapMs = Math.min(record[at + LAST_AGE_MS] - ageMs, PERSISTENCE_MS) | 0;
    record[at + LAST_AGE_MS] = ageMs;
    if (gapMs <= SLOWEST_REDRAW_MS && gapMs > record[at + REDRAW_MS]) record[at + REDRAW_MS] = gapMs;

    const flash = record[at + FLASH_CHARGE] * FLASH_LEFT[gapMs] + CHARGE_BY_INTENSITY[intensity];
    const afterglow = record[at + AFTERGLOW_CHARGE] * AFTERGLOW_LEFT[gapMs] + CHARGE_BY_INTENSITY[intensity];
    record[at + FLASH_CHARGE] = flash;
    record[at + AFTERGLOW_CHARGE] = afterglow;

    const openMs = exposureMs ?? Math.max(SHORTEST_EXPOSURE_MS, record[at + REDRAW_MS] * EXPOSURE_PER_REDRAW);
    const fadedMs = Math.min(Math.max(ageMs - openMs, 0), PERSISTENCE_MS) | 0;
    record[at + FLASH_PEAK] = Math.max(record[at + FLASH_PEAK], flash * FLASH_LEFT[fadedMs]);
    record[at + AFTERGLOW_PEAK] = Math.max(record[at + AFTERGLOW_PEAK], afterglow * AFTERGLOW_LEFT[fadedMs]);
  }

  /** Gives the light of every struck place, and leaves the tube dark for the next photograph. */
  release(shine: (place: number, flash: number, afterglow: number) => void): void {
    const record = this.#records;
    for (let at = FIELDS; at < this.#end; at += FIELDS) {
      const place = record[at + PLACE] | 0;
      this.#recordOf[place] = 0;
      shine(place, light(FLASH, record[at + FLASH_PEAK]), light(AFTERGLOW, record[at + AFTERGLOW_PEAK]));
    }
    record.fill(0, 0, this.#end);
    this.#end = FIELDS;
  }

  #open(place: number, ageMs: number): number {
    const at = this.#end;
    if (at === this.#records.length) {
      const larger = new Float32Array(2 * at);
      larger.set(this.#records);
      this.#records = larger;
    }
    this.#records[at + PLACE] = place;
    this.#records[at + LAST_AGE_MS] = ageMs;
    this.#recordOf[place] = at;
    this.#end += FIELDS;
    return at;
  }
}

/** No place is brighter than this many single dots, however often it is struck. */
const SATURATION = 14;

function light(layer: Layer, charge: number): number {
  const dots = Math.sqrt(charge);
  return (layer.brightness * dots * SATURATION) / (dots + SATURATION);
}
