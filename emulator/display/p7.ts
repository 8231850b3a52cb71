/**
 * The P7 phosphor's two layers: a brief blue-white flash and a long yellow-green afterglow.
 * The figures were chosen by eye, not measured on a tube.
 */

export interface Layer {
  /** The light that one dot of normal intensity gives, at its centre. One unit takes a pixel halfway to white. */
  readonly brightness: number;
  readonly halfLifeMs: number;
  /** The share of the light in red, green and blue. */
  readonly colour: readonly [number, number, number];
}

export const FLASH: Layer = { brightness: 3.7, halfLifeMs: 24, colour: [0.35, 0.49, 1] };
export const AFTERGLOW: Layer = { brightness: 0.68, halfLifeMs: 320, colour: [0.66, 1, 0.13] };

/** After this long even the brightest afterglow is black. */
export const PERSISTENCE_MS = 2400;

/** Brightness by the instruction's intensity bits. From dim to bright they run 4, 5, 6, 7, 0, 1, 2, 3. */
export const STRENGTH_BY_INTENSITY: readonly number[] = [1, 1.4, 1.9, 2.6, 0.14, 0.25, 0.42, 0.66];

/**
 * One half to the power `times`, closely enough for light. `Math.pow` may differ in its last bit from one system to
 * the next, and a picture must not.
 */
export function halved(times: number): number {
  let value = 1 / (1 + (times * Math.LN2) / 1024);
  for (let squarings = 0; squarings < 10; squarings++) value *= value;
  return value;
}

const STEPS_PER_UNIT = 256;
const WHITE_STEP = 10 * STEPS_PER_UNIT;
const LEVELS = Uint8Array.from({ length: WHITE_STEP + 1 }, (_, step) =>
  Math.round(255 * (1 - halved(step / STEPS_PER_UNIT))),
);

/** Red (0), green (1) or blue (2), from 0 to 255, of so much light from each layer. Like film, it saturates softly. */
export function channelLevel(channel: number, flash: number, afterglow: number): number {
  const light = flash * FLASH.colour[channel] + afterglow * AFTERGLOW.colour[channel];
  return LEVELS[Math.min(light * STEPS_PER_UNIT, WHITE_STEP) | 0];
}
