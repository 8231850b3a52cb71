/** Reads a picture. Pixel art gets a dot for each pixel, and anything larger gets dots along its edges. */

import { clamp } from '../../roms/kit/arithmetic.ts';
import { edgeDots } from '../../roms/kit/edges.ts';
import { type Image, MediaError } from '../../roms/kit/media.ts';
import type { Point } from '../../roms/kit/picture.ts';
import { sum } from '../text/format.ts';
import { drawingOfCells } from './cells.ts';
import { type Box, centreOf, type Drawing, longerSide } from './drawing.ts';

/** A picture with no side longer than this is pixel art. */
const PIXEL_ART_SIDE = 32;
/** A pixel is drawn on if it differs from the background by this share of the most that any pixel does. */
const DRAWN_ON = { pixelArt: 0.25, larger: 0.1 };
/** The edges are sought on a grid of this many cells a side. */
const GRID_CELLS = 256;
/** The cells of background around the drawing, without which its outermost edges would not show. */
const MARGIN_CELLS = 3;
const CHANNELS = [0, 1, 2];

type Colour = readonly number[];

/** The red, green, blue and opacity of the pixel with this index. */
const pixelAt = ({ rgba }: Image, index: number): Colour => [0, 1, 2, 3].map((channel) => rgba[4 * index + channel]);

/** For a transparent picture, whichever of black, grey and white shows its colours best. Otherwise its border's colour. */
function backgroundOf(image: Image): Colour {
  const { width, height } = image;
  const border = [
    ...Array.from({ length: width }, (_, x) => [x, (height - 1) * width + x]),
    ...Array.from({ length: height }, (_, y) => [y * width, y * width + width - 1]),
  ].flatMap((ends) => ends.map((index) => pixelAt(image, index)));
  const step = Math.ceil((width * height) / 50_000);
  const sample = Array.from({ length: (width * height) / step }, (_, index) => pixelAt(image, index * step));
  if (sample.filter((pixel) => pixel[3] < 128).length <= sample.length / 100) {
    return CHANNELS.map((channel) => border.map((pixel) => pixel[channel]).sort((a, b) => a - b)[border.length >> 1]);
  }
  // The root favours a grey that shows every colour fairly over one that shows some well and hides others.
  const contrast = (grey: number): number =>
    sum(sample, (pixel) => pixel[3] * Math.sqrt(sum(CHANNELS, (channel) => Math.abs(pixel[channel] - grey))));
  const [grey] = [0, 128, 255].sort((a, b) => contrast(b) - contrast(a));
  return [grey, grey, grey];
}

/** How much each pixel differs from the background, from 0 to 255. */
function differences({ width, height, rgba }: Image, [red, green, blue]: Colour): Uint8Array {
  return new Uint8Array(width * height).map((_, index) => {
    const at = 4 * index;
    const most = Math.max(Math.abs(rgba[at] - red), Math.abs(rgba[at + 1] - green), Math.abs(rgba[at + 2] - blue));
    return (most * rgba[at + 3]) / 255;
  });
}

/** The part of the picture in a box, laid on the background, with a margin of so many pixels. */
function cutOut({ width, rgba, pixelAspect }: Image, box: Box, background: Colour, margin: number): Image {
  const [columns, rows] = [box.right - box.left + 2 * margin, box.top - box.bottom + 2 * margin];
  const cut = Buffer.alloc(4 * columns * rows, Uint8Array.of(...background, 255));
  for (let row = -box.top; row < -box.bottom; row++) {
    for (let column = box.left; column < box.right; column++) {
      const from = 4 * (row * width + column);
      const to = 4 * ((row + box.top + margin) * columns + column - box.left + margin);
      for (const at of CHANNELS) cut[to + at] += ((rgba[from + at] - background[at]) * rgba[from + 3]) / 255;
    }
  }
  return { width: columns, height: rows, rgba: cut, pixelAspect };
}

export function readPixels(image: Image): Drawing {
  const { width, height, pixelAspect = 1 } = image;
  const background = backgroundOf(image);
  const amounts = differences(image, background);
  const most = amounts.reduce((a, b) => Math.max(a, b));
  if (most === 0) throw new MediaError('it is all one colour, so it has nothing to draw');
  const placeOf = (index: number): Point => ({ x: index % width, y: -Math.floor(index / width) });
  if (Math.max(width, height) <= PIXEL_ART_SIDE) {
    const drawn = [...amounts.keys()].filter((index) => amounts[index] >= DRAWN_ON.pixelArt * most);
    return drawingOfCells(drawn.map(placeOf), width, height);
  }
  const box = { left: width, right: 0, bottom: 0, top: -height };
  amounts.forEach((amount, index) => {
    if (amount < DRAWN_ON.larger * most) return;
    const { x, y } = placeOf(index);
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x + 1);
    box.bottom = Math.min(box.bottom, y - 1);
    box.top = Math.max(box.top, y);
  });
  const cut = cutOut(image, box, background, Math.ceil((MARGIN_CELLS * longerSide(box)) / GRID_CELLS));
  const bounds = { ...box, left: box.left * pixelAspect, right: box.right * pixelAspect };
  const cell = Math.max(cut.width * pixelAspect, cut.height) / GRID_CELLS;
  const centre = centreOf(bounds);
  return {
    bounds,
    frame: { left: 0, right: width * pixelAspect, bottom: -height, top: 0 },
    warnings: [],
    dots: (count, spacing) =>
      edgeDots(cut, { columns: GRID_CELLS, rows: GRID_CELLS }, count, spacing / cell).map(({ x, y }) => ({
        x: clamp(centre.x + cell * x, bounds.left, bounds.right),
        y: clamp(centre.y + cell * y, bounds.bottom, bounds.top),
      })),
  };
}
