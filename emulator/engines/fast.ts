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
import { FIELD, SLICE_US, TRACED_SLICE_US } from './layout.ts';
import { Translation, TUNING } from './translation.ts';

/** The processor is the quicker for a run that has time for only an instruction or two. */
const SHORT_RUN_US = 2 * CYCLE_US;

export function fastEngine(parts: Parts): Engine {
  const { registers, scheduler, inOut, processor, display, outputs, hooks, trace } = parts;
  /** Undefined until the module is made, and null if it cannot be. */
  let translation: Translation | null | undefined;
  let steps = 0;
  /** The listeners that the module's table of allowed words takes into account. */
  let { listeners } = outputs;

  function start(): Translation | null {
    try {
      return new Translation(parts);
    } catch {
      // WebAssembly is missing, or a page's policy or a limit on memory forbids it.
      return null;
    }
  }

  /** True if no listener needs this word, and the module has the code for any order that it gives. */
  function mayRunAlone(word: number): boolean {
    if (outputs.wantsHardware(word)) return false;
    const name = (word & OPCODE_MASK) === MNEMONICS.iot.iot ? inOut.orderOf(word)?.order.name : undefined;
    return name === undefined || (TRANSLATED_ORDERS.includes(name) && !(name === 'dpy' && display.onDpy));
  }

  function runModule(module: Translation, untilUs: number): void {
    const { state, allowed } = module;
    const endUs = Math.min(untilUs, scheduler.timeUs + (trace.on ? TRACED_SLICE_US : SLICE_US));
    if (listeners !== outputs.listeners) allowed.fill(0);
    listeners = outputs.listeners;
    copyIn(parts, state, endUs);
    module.run(trace.on);
    copyOut(parts, state, module.dots, endUs);
    if (trace.on) trace.send(module.records, state[FIELD.interpreted] * RECORD_LENGTH);
    const word = state[FIELD.handedOver];
    if (word < 0) return;
    processor.step();
    // The module will be entered here whenever it hands this instruction over.
    module.entered[registers.pc] = 1;
    if (mayRunAlone(word)) allowed[word] = 1;
  }

  return {
    run(untilUs) {
      if (translation === undefined && steps++ >= TUNING.beforeModule) translation = start();
      // The module stops at a breakpoint, even at the one that the machine has just passed.
      const atBreakpoint = hooks.marks[registers.pc] & BREAKPOINT;
      if (translation && !atBreakpoint && untilUs - scheduler.timeUs > SHORT_RUN_US) runModule(translation, untilUs);
      else processor.step();
    },
    written(from, to) {
      for (let address = from; address < to; address++) translation?.written(address);
    },
    marked: (address) => translation?.marked(address),
  };
}
