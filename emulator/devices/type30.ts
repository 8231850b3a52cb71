/**
 * The Type 30 display and its light pen, from DEC's PDP-1 Handbook. It has no frame store: `dpy` lights one dot, and
 * a program must keep redrawing. This plots even a dot that comes too soon for the real tube, and ignores bits 7-8,
 * which moved the origin on MIT's display.
 */

import { PEN_RADIUS } from '../controls.ts';
import { flagBit } from '../cpu/registers.ts';
import type { Bus } from '../io/bus.ts';
import { defineDevice } from '../io/device.ts';
import type { Timer } from '../scheduler.ts';
import { count, flag, type Infer, record } from '../schema.ts';
import { SIGN } from '../word.ts';

/** The least time that the tube needs from one dot to the next. */
export const DOT_US = 50;
/** The pulse comes one cycle early, so that a waiting `dpy` takes `DOT_US` in all. */
export const PULSE_US = 45;
const STATUS_PEN_SAW = 0o400000;

const STATE = record({ dots: count, penSaw: flag });

/** The top ten bits of a register, in ones' complement. */
export function coordinate(register: number): number {
  return register & SIGN ? -(1023 - (register >> 8)) : register >> 8;
}

export const intensityOf = (word: number): number => (word >> 6) & 7;

export class Type30 {
  state: Infer<typeof STATE> = { dots: 0, penSaw: false };
  /** For the symbol generator, which shares the beam's position. */
  onDpy: ((word: number) => void) | undefined;
  hasSecondTube = false;
  /** Only listeners depend on it, so a snapshot leaves it out. */
  lastDpyUs = -DOT_US;
  readonly #penTimer: Timer;

  constructor(private readonly bus: Bus) {
    this.#penTimer = bus.timer('pen', () => {
      this.state.penSaw = true;
      bus.registers.flags |= flagBit(3);
    });
  }

  dpy(word: number): void {
    const { registers, controls, scheduler, pulse, outputs } = this.bus;
    const gapUs = scheduler.timeUs - this.lastDpyUs;
    this.lastDpyUs = scheduler.timeUs;
    // The gap is zero or less only when the machine has gone back in time.
    if (gapUs > 0 && gapUs < DOT_US) outputs.earlyDot?.(gapUs);
    this.state.penSaw = false;
    if (pulse.request(word)) pulse.promisedUs = scheduler.timeUs + PULSE_US;
    this.onDpy?.(word);
    // A dot that nothing sees is only counted, which is quicker.
    if (outputs.dot === undefined && controls.pen === undefined) this.state.dots++;
    else this.light(coordinate(registers.ac), coordinate(registers.io), intensityOf(word), PULSE_US);
  }

  /** Plots a dot. If the pen sees it, that shows when the order is done, `doneUs` from now. */
  light(x: number, y: number, intensity: number, doneUs: number): void {
    const { controls, scheduler } = this.bus;
    this.state.dots++;
    this.report(scheduler.timeUs, x, y, intensity);
    const { pen } = controls;
    if (pen === undefined || this.#penTimer.running) return;
    if ((x - pen.x) ** 2 + (y - pen.y) ** 2 <= (pen.radius ?? PEN_RADIUS) ** 2) this.#penTimer.setIn(doneUs);
  }

  /** Tells the listeners of a dot. */
  report(timeUs: number, x: number, y: number, intensity: number): void {
    const { dot } = this.bus.outputs;
    if (this.hasSecondTube) dot?.(timeUs, x, y, intensity & 3, intensity & 4 ? 2 : 1);
    else dot?.(timeUs, x, y, intensity);
  }

  status(): number {
    return this.state.penSaw ? STATUS_PEN_SAW : 0;
  }
}

export const TYPE_30 = defineDevice({
  name: 'display',
  standard: true,
  orders: {
    dpy: { word: 0o730007, summary: 'Plot a dot at x = AC bits 0-9, y = IO bits 0-9; bits 9-11 give its intensity' },
  },
  schema: STATE,
  create: (bus) => new Type30(bus),
});
