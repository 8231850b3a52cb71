/**
 * Infers the call stack from the trace. The PDP-1 has no stack and no return instruction, so a return is recognised by
 * convention: a `jmp` to the word after a call, or an indirect or patched `jmp` to a few words later, past arguments or
 * a skip.
 */

import { BREAK, FIELD, NOWHERE, RECORD_LENGTH, type TraceListener } from '../../emulator/trace.ts';
import { CALLS, JUMPS, useOf, WRITES } from './operands.ts';

/** How far past its call a routine may return. */
const RETURN_WORDS = 64;

export interface Call {
  /** The address that the call names, or a break handler's first instruction. */
  readonly routine: number;
  /** The address of the call, or of the word before the one that a break interrupted. */
  readonly site: number;
}

export class CallStack {
  /** Outermost first. */
  readonly calls: Call[] = [];
  /** 1 for the words that the program has written. */
  readonly written: Uint8Array;

  constructor(
    memoryWords: number,
    private readonly listener?: { entered(routine: number): void; left(): void },
  ) {
    this.written = new Uint8Array(memoryWords);
  }

  readonly follow: TraceListener = (records, length) => {
    for (let at = 0; at < length; at += RECORD_LENGTH) this.followRecord(records, at);
  };

  followRecord(records: Int32Array, at: number): void {
    const address = records[at + FIELD.address];
    const word = records[at + FIELD.word];
    const operand = records[at + FIELD.operand];
    if (operand === NOWHERE) return;
    const use = useOf(word);
    if (use & WRITES) this.written[operand] = 1;
    if (use & JUMPS) this.#jump(operand, records[at + FIELD.extraReads] > 0 || this.written[address] > 0);
    else if (use & CALLS) this.#enter(operand, address);
    else if (word === BREAK) this.#enter(address, operand - 1);
  }

  /** Pops calls until `depth` remain. */
  unwind(depth: number): void {
    while (this.calls.length > depth) {
      this.calls.pop();
      this.listener?.left();
    }
  }

  /** A routine stores only one return address, so calling it again abandons the earlier call. */
  #enter(routine: number, site: number): void {
    const earlier = this.calls.findIndex((call) => call.routine === routine || call.site === site);
    if (earlier >= 0) this.unwind(earlier);
    this.calls.push({ routine, site });
    this.listener?.entered(routine);
  }

  /** A `jmp` may return from a call. */
  #jump(target: number, computed: boolean): void {
    for (let depth = this.calls.length - 1; depth >= 0; depth--) {
      const { routine, site } = this.calls[depth];
      const withinRoutine = site < routine && routine <= target;
      if (target <= site || target > site + (computed ? RETURN_WORDS : 1) || withinRoutine) continue;
      this.unwind(depth);
      return;
    }
  }
}
