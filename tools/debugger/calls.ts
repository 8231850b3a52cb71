/**
 * Infers the call stack from the trace. The PDP-1 has no stack and no return instruction, so a return is recognised by
 * convention: a `jmp` to the word after a call, or an indirect or patched `jmp` to a few words later, past arguments or
 * a skip.
 */

import { BREAK, FIELD, NOWHERE, RECORD_LENGTH, type TraceListener } from '../../emulator/trace.ts';
import { CALLS, JUMPS, USES, WRITES } from './operands.ts';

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

  constructor(memoryWords: number) {
    this.written = new Uint8Array(memoryWords);
  }

  readonly follow: TraceListener = (records, length) => {
    for (let at = 0; at < length; at += RECORD_LENGTH) {
      const address = records[at + FIELD.address];
      const word = records[at + FIELD.word];
      const operand = records[at + FIELD.operand];
      if (word === BREAK) this.followBreak(address, operand);
      else this.followInstruction(address, USES[word >> 12], operand, records[at + FIELD.extraReads]);
    }
  };

  /** `use` is from `USES`, and the rest from the instruction's record. Returns true if the calls have changed. */
  followInstruction(address: number, use: number, operand: number, extraReads: number): boolean {
    if (operand === NOWHERE) return false;
    if (use & JUMPS) return this.#jump(operand, extraReads > 0 || this.written[address] > 0);
    if (use & WRITES) this.written[operand] = 1;
    if (use & CALLS) this.#enter(operand, address);
    return (use & CALLS) !== 0;
  }

  followBreak(handler: number, interrupted: number): void {
    this.#enter(handler, interrupted - 1);
  }

  /** Pops calls until `depth` remain. */
  unwind(depth: number): void {
    while (this.calls.length > depth) this.calls.pop();
  }

  /** A routine stores only one return address, so calling it again abandons the earlier call. */
  #enter(routine: number, site: number): void {
    const earlier = this.calls.findIndex((call) => call.routine === routine || call.site === site);
    if (earlier >= 0) this.unwind(earlier);
    this.calls.push({ routine, site });
  }

  /** True if the `jmp` returns from a call. */
  #jump(target: number, computed: boolean): boolean {
    const { calls } = this;
    for (let depth = calls.length - 1; depth >= 0; depth--) {
      const { routine, site } = calls[depth];
      const withinRoutine = site < routine && routine <= target;
      if (target <= site || target > site + (computed ? RETURN_WORDS : 1) || withinRoutine) continue;
      this.unwind(depth);
      return true;
    }
    return false;
  }
}
