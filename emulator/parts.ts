/** The parts of one PDP-1, wired together. */

import { SequenceBreaks } from './breaks.ts';
import { Cpu } from './cpu.ts';
import { Mechanism } from './devices/mechanism.ts';
import { Reader } from './devices/reader.ts';
import { Type30 } from './devices/type30.ts';
import { Typewriter } from './devices/typewriter.ts';
import { Typist } from './devices/typist.ts';
import { Controls, type Fitted, Registers } from './hardware.ts';
import { InOut } from './in-out.ts';
import { Outputs } from './outputs.ts';
import { CompletionPulse } from './pulse.ts';
import { ReadIn } from './read-in.ts';
import { Scheduler } from './scheduler.ts';
import type { Halt } from './stop.ts';

export class Parts {
  readonly memory: Int32Array;
  readonly registers = new Registers();
  readonly controls = new Controls();
  readonly scheduler = new Scheduler();
  readonly pulse = new CompletionPulse();
  readonly outputs = new Outputs();
  readonly breaks: SequenceBreaks;
  readonly display: Type30;
  readonly reader: Reader;
  readonly punch: Mechanism;
  readonly typewriter: Typewriter;
  readonly typist: Typist;
  readonly inOut: InOut;
  readonly readIn: ReadIn;
  readonly cpu: Cpu;
  /** Why and where the Run light went out. */
  halted: { reason: Halt; address: number } | null = null;

  constructor(readonly options: Fitted) {
    this.memory = new Int32Array(options.memoryWords);
    this.breaks = new SequenceBreaks(options.breakChannels);
    this.display = new Type30(this);
    this.reader = new Reader(this);
    this.punch = new Mechanism('punch', this);
    this.typewriter = new Typewriter(this);
    this.typist = new Typist(this, this.typewriter);
    this.inOut = new InOut(this, this);
    this.readIn = new ReadIn(this.reader, this.memory);
    this.cpu = new Cpu(this);
  }

  /** What Start and Read In do first. AC, IO, the flags and memory are left alone. */
  reset(): void {
    this.registers.overflow = 0;
    this.registers.extend = this.controls.extend ? 1 : 0;
    this.breaks.reset();
    this.reader.reset();
    this.pulse.restore({ arrived: false, promisedUs: null });
    this.inOut.state.waiting = false;
    this.readIn.state.active = false;
    this.halted = null;
  }
}
