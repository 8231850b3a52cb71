/** Copies the machine's state into the module before a run, and back after it. `endUs` is when that run must end. */

import { PEN_RADIUS } from '../controls.ts';
import { INDIRECT } from '../cpu/instructions.ts';
import { flagBit } from '../cpu/registers.ts';
import { coordinate, DOT_US, intensityOf } from '../devices/type30.ts';
import type { Parts } from '../parts.ts';
import { NEVER } from '../scheduler.ts';
import { OPERAND_MASK, WORD_MASK } from '../word.ts';
import { DOT, DOT_FIELDS, FIELD, NO_PULSE } from './layout.ts';

const ALL_FLAGS = 0o77;
/** A time that is further off than this is given to the module as this far. */
const FAR_US = 2 ** 29;

const leftAt = (timeUs: number, endUs: number): number => Math.max(-FAR_US, Math.min(endUs - timeUs, FAR_US));
const pulseAt = ({ promisedUs }: Parts['pulse'], endUs: number): number =>
  promisedUs === NEVER ? NO_PULSE : leftAt(promisedUs, endUs);

export function copyIn(parts: Parts, state: Int32Array, endUs: number): void {
  const { registers, memory, controls, scheduler, breaks, pulse, inOut, display, typist, outputs } = parts;
  state[FIELD.pc] = registers.pc;
  state[FIELD.ac] = registers.ac;
  state[FIELD.io] = registers.io;
  state[FIELD.overflow] = registers.overflow << 17;
  state[FIELD.flags] = registers.flags;
  state[FIELD.extend] = registers.extend;
  state[FIELD.left] = endUs - scheduler.timeUs;
  state[FIELD.interpreted] = 0;
  state[FIELD.handedOver] = -1;
  state[FIELD.sense] = controls.sense;
  state[FIELD.testWord] = controls.testWord & WORD_MASK;
  state[FIELD.controlBox] = controls.controlBox & WORD_MASK;
  state[FIELD.pointerMask] = registers.extend ? memory.size - 1 : OPERAND_MASK;
  state[FIELD.chainBit] = registers.extend ? 0 : INDIRECT;
  state[FIELD.breaksOn] = breaks.state.on ? 1 : 0;
  state[FIELD.testedFlags] = typist.watching ? flagBit(1) : 0;
  state[FIELD.reportedFlags] = outputs.hearsFlags ? ALL_FLAGS : 0;
  state[FIELD.pulseAt] = pulseAt(pulse, endUs);
  state[FIELD.pulseBusy] = pulse.arrived || inOut.state.interrupted ? 1 : 0;

  const { pen } = controls;
  const radius = pen?.radius ?? PEN_RADIUS;
  const dotGap = outputs.earlyDot ? DOT_US : 0;
  state[FIELD.dots] = 0;
  state[FIELD.dotGap] = dotGap;
  state[FIELD.readyAt] = leftAt(display.lastDpyUs + dotGap, endUs);
  state[FIELD.dotsSeen] = pen || outputs.dot ? 1 : 0;
  // Begin a column early, since the top ten bits of a negative word, read in two's complement, are one too low.
  state[FIELD.penFrom] = pen ? Math.floor(pen.x - radius) - 1 : 0;
  state[FIELD.penWidth] = pen ? Math.ceil(2 * radius) + 3 : 0;
}

/** Shows each dot to the listeners, with the registers and the time that it had. The pen sees none of them. */
function plot({ registers, scheduler, display }: Parts, dots: Int32Array, count: number, endUs: number): void {
  for (let at = 0; at < count * DOT_FIELDS; at += DOT_FIELDS) {
    registers.pc = dots[at + DOT.pc];
    registers.ac = dots[at + DOT.ac];
    registers.io = dots[at + DOT.io];
    scheduler.timeUs = endUs - dots[at + DOT.left];
    display.light(coordinate(registers.ac), coordinate(registers.io), intensityOf(dots[at + DOT.word]), 0);
  }
}

export function copyOut(parts: Parts, state: Int32Array, dots: Int32Array, endUs: number): void {
  const { registers, scheduler, pulse, processor, display, outputs } = parts;
  if (state[FIELD.dots] > 0) {
    display.state.penSaw = false;
    display.lastDpyUs = endUs - state[FIELD.readyAt] - state[FIELD.dotGap];
    if (outputs.dot) plot(parts, dots, state[FIELD.dots], endUs);
    else display.state.dots += state[FIELD.dots];
  }
  if (state[FIELD.pulseAt] !== pulseAt(pulse, endUs)) {
    pulse.promisedUs = state[FIELD.pulseAt] === NO_PULSE ? NEVER : endUs - state[FIELD.pulseAt];
  }
  registers.pc = state[FIELD.pc];
  registers.ac = state[FIELD.ac];
  registers.io = state[FIELD.io];
  registers.overflow = (state[FIELD.overflow] >> 17) & 1;
  registers.flags = state[FIELD.flags];
  registers.extend = state[FIELD.extend];
  scheduler.timeUs = endUs - state[FIELD.left];
  processor.instructions += state[FIELD.translated] + state[FIELD.interpreted];
}
