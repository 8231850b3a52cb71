/** A picture of the tube's square raster, and the limits on asking for one. */

export interface Picture {
  /** The height in pixels, and the width of each tube. A picture of two has them side by side. */
  readonly size: number;
  /** Red, green, blue and alpha for each pixel, row by row from the top left. */
  readonly rgba: Uint8ClampedArray;
}

export const widthOf = ({ size, rgba }: Picture): number => rgba.length / 4 / size;

/** A view with one number for each pixel. */
export const pixelsOf = (rgba: Uint8ClampedArray): Int32Array =>
  new Int32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4);

export const [BLACK] = pixelsOf(Uint8ClampedArray.of(0, 0, 0, 255));

/** At this size a pixel is one of the tube's units. */
export const DEFAULT_SIZE = 1024;
export const MIN_SIZE = 16;
export const MAX_SIZE = 4096;
export const MAX_EXPOSURE_US = 30_000_000;
