/** Photographs a machine's tube, and holds it against pictures in files. */

import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pictureDifference } from '../../emulator/display/compare.ts';
import { Phosphor, type PhotographOptions, type Picture } from '../../emulator/display/phosphor.ts';
import { MIN_SIZE } from '../../emulator/display/picture.ts';
import type { Machine } from '../../emulator/machine.ts';
import { UsageError } from '../harness/errors.ts';
import { readInput } from './inputs.ts';
import { writeOutputs } from './outputs.ts';
import { decodePng, encodePng, PictureError } from './png.ts';

/** The share of lit pixels that may differ between two pictures that count as the same. */
const TOLERANCE = 0.005;

export function readPicture(path: string): Picture {
  try {
    const picture = decodePng(readInput(path, 'the picture'));
    if (picture.size < MIN_SIZE) throw new PictureError(`a picture of the tube is at least ${MIN_SIZE} pixels wide`);
    return picture;
  } catch (error) {
    throw error instanceof PictureError ? new UsageError(`${path}: ${error.message}`) : error;
  }
}

export class Camera {
  readonly #phosphor = new Phosphor();

  constructor(
    private readonly machine: Machine,
    private readonly options: PhotographOptions = {},
  ) {
    const phosphor = this.#phosphor;
    machine.listen({ dot: (timeUs, x, y, intensity) => phosphor.plot(timeUs, x, y, intensity) });
  }

  photograph(size = this.options.size): Picture {
    return this.#phosphor.photograph(this.machine.timeUs, { ...this.options, size });
  }

  png(picture: Picture = this.photograph()): Uint8Array {
    return encodePng(picture);
  }

  /** How the tube differs from the picture in a file, if it does. It then leaves what it saw, to be looked at. */
  problemWith(path: string): string | undefined {
    const expected = readPicture(path);
    const seen = this.photograph(expected.size);
    const difference = pictureDifference(expected, seen);
    if (difference <= TOLERANCE) return undefined;
    const seenPath = join(mkdtempSync(join(tmpdir(), 'type30-')), basename(path));
    writeOutputs([{ path: seenPath, content: encodePng(seen) }]);
    return `expected the picture ${path}, found ${seenPath}: ${(100 * difference).toFixed(1)}% of the lit pixels differ`;
  }
}
