/**
 * The fast engine. It runs instructions in a WebAssembly module, and gives the processor each one that the module hands
 * over. To learn what an instruction does, read cpu/processor.ts. docs/internals/translator.md explains this folder.
 */

import { MNEMONICS, OPCODE_MASK } from '../cpu/instructions.ts';
import { BREAKPOINT } from '../hooks.ts';
import type { Parts } from '../parts.ts';
import { CYCLE_US } from '../scheduler.ts';
import { RECORD_LENGTH } from '../trace.ts';
import type { Engine } from './engine.ts';
import { copyIn, copyOut } from './exchange.ts';
import { TRANSLATED_ORDERS } from './in-out.ts';
import { FIELD, PERMISSION, SLICE_US, TRACED_SLICE_US } from './layout.ts';
import { Translation } from './translation.ts';
import { TUNING } from './tuning.ts';

const { iot, cks, tyi } = MNEMONICS.iot;
const { unknown: UNKNOWN, yes: YES, no: NO } = PERMISSION;
/** The processor is the quicker for a run that has time for only an instruction or two. */
const SHORT_RUN_US = 2 * CYCLE_US;

export function fastEngine(parts: Parts): Engine {
  const { registers, scheduler, inOut, processor, display, typist, outputs, hooks, trace } = parts;
  /** Undefined until the module is made, and for good if it cannot be. */
  let translation: Translation | undefined;
  let steps = 0;
  /** The listeners that the module's permissions take into account. */
  let { listeners } = outputs;

  /** The module may run a word once no listener needs it, if it has the code for any order that the word gives. */
  function permission(word: number): number {
    if (outputs.wantsHardware(word)) return UNKNOWN;
    const name = (word & OPCODE_MASK) === iot ? inOut.orderOf(word)?.order.name : undefined;
    if (name === 'dpy' && display.onDpy) return NO;
    return name === undefined || TRANSLATED_ORDERS.includes(name) ? YES : NO;
  }

  /**
   * True if the order that has just run would do nothing new, until another order or a timer. That is not so for a `cks`
   * that found the pen's bit set, since the next dot clears it.
   */
  function repeats(word: number): boolean {
    const isSettled = word === cks ? !display.state.penSaw : word === tyi && !typist.watching;
    return isSettled && translation?.permissions[word] === YES;
  }

  /** Runs the module, and then the instruction that it hands over, if it does. Returns that word, or else -1. */
  function runModule(module: Translation, untilUs: number, polledWord: number): number {
    const { state, permissions } = module;
    const traced = trace.on;
    const endUs = Math.min(untilUs, scheduler.timeUs + (traced ? TRACED_SLICE_US : SLICE_US));
    if (listeners !== outputs.listeners) permissions.fill(UNKNOWN);
    listeners = outputs.listeners;
    copyIn(parts, state, endUs);
    state[FIELD.polledWord] = polledWord;
    state[FIELD.polledIo] = registers.io;
    module.run(traced);
    copyOut(parts, state, module.events, endUs);
    if (traced) trace.send(module.records, state[FIELD.interpreted] * RECORD_LENGTH);
    const word = state[FIELD.handedOver];
    if (word < 0) return word;
    outputs.reportFlags(scheduler.timeUs, registers.flags);
    processor.step();
    // Count an arrival at the next instruction, so that a block will begin there.
    module.arrivals[registers.pc]++;
    if (permissions[word] === UNKNOWN) permissions[word] = permission(word);
    return word;
  }

  return {
    run(untilUs) {
      if (!translation && steps++ === TUNING.beforeModule) translation = Translation.ifAllowed(parts);
      // The module stops at a breakpoint, even at the one that the machine has just passed.
      const atBreakpoint = hooks.marks[registers.pc] & BREAKPOINT;
      if (!translation || atBreakpoint || untilUs - scheduler.timeUs <= SHORT_RUN_US) return processor.step();
      let word = runModule(translation, untilUs, -1);
      while (repeats(word) && scheduler.nextUs >= untilUs) word = runModule(translation, untilUs, word);
    },
    written(from, to) {
      for (let address = from; address < to; address++) translation?.written(address);
    },
    marked: (address) => translation?.marked(address),
  };
}
