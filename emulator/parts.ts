/** The parts of one PDP-1, wired together. */

import { Controls } from './controls.ts';
import { SequenceBreaks } from './cpu/breaks.ts';
import { Processor } from './cpu/processor.ts';
import { Registers } from './cpu/registers.ts';
import { fittedDevices } from './devices/index.ts';
import { type FullPdp1d, PDP_1D_FULL } from './devices/pdp1d-full.ts';
import { READER, type Reader } from './devices/reader.ts';
import { TYPE_30, type Type30 } from './devices/type30.ts';
import { TYPEWRITER, type Typewriter } from './devices/typewriter.ts';
import type { Typist } from './devices/typist.ts';
import { Hooks } from './hooks.ts';
import { InOut } from './io/in-out.ts';
import { CompletionPulse } from './io/pulse.ts';
import { ReadIn } from './io/read-in.ts';
import { Memory } from './memory.ts';
import type { ResolvedOptions } from './options.ts';
import { Outputs } from './outputs.ts';
import { Scheduler } from './scheduler.ts';
import { Trace } from './trace.ts';

export class Parts {
  readonly registers = new Registers();
  readonly controls = new Controls();
  readonly scheduler = new Scheduler();
  readonly pulse = new CompletionPulse(this.scheduler);
  readonly outputs = new Outputs();
  readonly trace = new Trace();
  readonly hooks: Hooks;
  readonly processor: Processor;
  readonly memory: Memory;
  readonly breaks: SequenceBreaks;
  readonly inOut: InOut;
  readonly display: Type30;
  readonly reader: Reader;
  readonly typewriter: Typewriter;
  readonly typist: Typist;
  readonly fullSet: FullPdp1d | undefined;
  readonly readIn: ReadIn;

  constructor(readonly options: ResolvedOptions) {
    this.memory = new Memory(new Int32Array(options.memoryWords));
    this.hooks = new Hooks(options.memoryWords);
    this.breaks = new SequenceBreaks(options.breakChannels);
    this.inOut = new InOut(this, fittedDevices(options.fit));
    this.display = this.inOut.device(TYPE_30);
    this.reader = this.inOut.device(READER);
    this.typewriter = this.inOut.device(TYPEWRITER);
    this.typist = this.typewriter.typist;
    this.fullSet = this.inOut.device(PDP_1D_FULL);
    this.processor = new Processor(this);
    this.readIn = new ReadIn(this.reader, this.memory);
  }

  /** What Start and Read In do first. AC, IO, the flags and memory are left alone. */
  reset(): void {
    this.registers.overflow = 0;
    this.registers.extend = this.controls.extend ? 1 : 0;
    this.breaks.reset();
    this.pulse.reset();
    this.inOut.reset();
    this.readIn.state.active = false;
    this.processor.halted = null;
  }
}
