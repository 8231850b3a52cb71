/** A machine's tubes, one or two, which are photographed side by side. */

import { DISPLAY_2 } from '../devices/display2.ts';
import type { MachineOptions } from '../options.ts';
import type { Listener } from '../outputs.ts';
import { Phosphor, type PhotographOptions, type Picture } from './phosphor.ts';

export class Tubes implements Listener {
  readonly late = true;
  readonly phosphors = [new Phosphor()];

  constructor(options: MachineOptions = {}) {
    this.fit(options);
  }

  /** Makes as many dark tubes as this hardware has. A phosphor is large, so those that exist are used again. */
  fit({ fit = [] }: MachineOptions): void {
    if (fit.includes(DISPLAY_2.name)) this.phosphors[1] ??= new Phosphor();
    else this.phosphors.length = 1;
    this.clear();
  }

  dot(timeUs: number, x: number, y: number, intensity: number, tube = 1): void {
    this.phosphors[tube - 1].plot(timeUs, x, y, intensity);
  }

  clear(): void {
    for (const phosphor of this.phosphors) phosphor.clear();
  }

  photograph(timeUs: number, options?: PhotographOptions): Picture {
    const pictures = this.phosphors.map((phosphor) => phosphor.photograph(timeUs, options));
    if (pictures.length === 1) return pictures[0];
    const { size } = pictures[0];
    const rowBytes = 4 * size;
    const rgba = new Uint8ClampedArray(pictures.length * rowBytes * size);
    for (const [tube, picture] of pictures.entries()) {
      for (let row = 0; row < size; row++) {
        rgba.set(
          picture.rgba.subarray(row * rowBytes, (row + 1) * rowBytes),
          (row * pictures.length + tube) * rowBytes,
        );
      }
    }
    return { size, rgba };
  }
}
