/** What the printer and the punch have in common: busy for a fixed time, then a break request and perhaps a pulse. */

import { CHANNELS } from '../breaks.ts';
import type { Timer } from '../scheduler.ts';
import { flag, record, type Shaped } from '../shape.ts';
import type { Wiring } from './wiring.ts';

/** Ten characters a second, and 63 lines a second. */
const STROKE_US = { printer: 100_000, punch: 15_800 };

export const MECHANISM = record({ wantsPulse: flag });

export class Mechanism {
  state: Shaped<typeof MECHANISM> = { wantsPulse: false };
  readonly #timer: Timer;

  constructor(
    private readonly name: keyof typeof STROKE_US,
    { scheduler, pulse, breaks }: Wiring,
  ) {
    this.#timer = scheduler.timer(name, () => {
      if (this.state.wantsPulse) pulse.arrived = true;
      breaks.request(CHANNELS[name]);
    });
  }

  get busy(): boolean {
    return this.#timer.running;
  }

  start(wantsPulse: boolean): void {
    this.state.wantsPulse = wantsPulse;
    this.#timer.setIn(STROKE_US[this.name]);
  }
}
