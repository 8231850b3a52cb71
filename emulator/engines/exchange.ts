/** Copies the machine's state into the module before a run, and back after it. `endUs` is when that run must end. */

import { PEN_RADIUS, SCREEN_EDGE } from '../controls.ts';
import { INDIRECT } from '../cpu/instructions.ts';
import { flagBit } from '../cpu/registers.ts';
import { coordinate, DOT_US, intensityOf } from '../devices/type30.ts';
import type { Parts } from '../parts.ts';
import { NEVER } from '../scheduler.ts';
import { ADDRESS_MASK, OPERAND_MASK, WORD_MASK } from '../word.ts';
import { EVENT, EVENT_LENGTH, FIELD, NO_PULSE } from './layout.ts';

/** The module's times have 32 bits, so each is clamped to this many microseconds before or after the end of the run. */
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
  state[FIELD.breakRequested] = breaks.state.requested === 0 ? 0 : 1;
  state[FIELD.testedFlags] = typist.watching ? flagBit(1) : 0;
  state[FIELD.urgentFlags] = outputs.flagsAreUrgent ? 1 : 0;
  state[FIELD.pulseAt] = pulseAt(pulse, endUs);
  state[FIELD.pulseBusy] = pulse.arrived || inOut.state.interrupted ? 1 : 0;

  const { pen } = controls;
  const radius = Math.min(Math.abs(pen?.radius ?? PEN_RADIUS), 2 * SCREEN_EDGE);
  const dotGap = outputs.earlyDot ? DOT_US : 0;
  state[FIELD.dots] = 0;
  state[FIELD.dotGap] = dotGap;
  state[FIELD.readyAt] = leftAt(display.lastDpyUs + dotGap, endUs);
  // Begin a column early, since the top ten bits of a negative word, read in two's complement, are one too low.
  state[FIELD.penFrom] = pen ? Math.floor(pen.x - radius) - 1 : 0;
  state[FIELD.penWidth] = pen ? Math.ceil(2 * radius) + 3 : 0;
  state[FIELD.storesEvents] = pen || outputs.dot || outputs.flags ? 1 : 0;
  state[FIELD.eventsEnd] = 0;
}

/** Tells the listeners of each event. If they need it, a dot has the registers, the time and the counts that it had. */
function report(parts: Parts, events: Int32Array, end: number, endUs: number): void {
  const { registers, scheduler, processor, display, outputs } = parts;
  const { instructions } = processor;
  for (let at = 0; at < end; at += EVENT_LENGTH) {
    const word = events[at + EVENT.word];
    const timeUs = endUs - events[at + EVENT.left];
    if (word < 0) {
      registers.flags = ~word;
      // A change at the very end is left to the machine, since a timer that is due then may change the flags too.
      if (timeUs < endUs) outputs.reportFlags(timeUs, registers.flags);
      continue;
    }
    const ac = events[at + EVENT.ac];
    const io = events[at + EVENT.io];
    if (outputs.dotsNeedRegisters) {
      const link = events[at + EVENT.linkWord];
      registers.overflow = link >> 17;
      registers.extend = (link >> 16) & 1;
      registers.pc = link & ADDRESS_MASK;
      registers.ac = ac;
      registers.io = io;
      scheduler.timeUs = timeUs;
      processor.instructions = instructions + events[at + EVENT.finished];
      display.state.dots++;
    }
    display.report(timeUs, coordinate(ac), coordinate(io), intensityOf(word));
  }
}

/** The machine ends up in the module's last state, even if a listener throws. */
export function copyOut(parts: Parts, state: Int32Array, events: Int32Array, endUs: number): void {
  const { registers, scheduler, breaks, pulse, processor, display } = parts;
  const instructions = processor.instructions + state[FIELD.translated] + state[FIELD.interpreted];
  const dots = display.state.dots + state[FIELD.dots];
  if (state[FIELD.dots] > 0) {
    display.state.penSaw = false;
    display.lastDpyUs = endUs - state[FIELD.readyAt] - state[FIELD.dotGap];
  }
  breaks.state.on = state[FIELD.breaksOn] === 1;
  if (state[FIELD.pulseAt] !== pulseAt(pulse, endUs)) {
    pulse.promisedUs = state[FIELD.pulseAt] === NO_PULSE ? NEVER : endUs - state[FIELD.pulseAt];
  }
  try {
    report(parts, events, state[FIELD.eventsEnd], endUs);
  } finally {
    registers.pc = state[FIELD.pc];
    registers.ac = state[FIELD.ac];
    registers.io = state[FIELD.io];
    registers.overflow = (state[FIELD.overflow] >> 17) & 1;
    registers.flags = state[FIELD.flags];
    registers.extend = state[FIELD.extend];
    scheduler.timeUs = endUs - state[FIELD.left];
    processor.instructions = instructions;
    display.state.dots = dots;
  }
}
