import type { SequenceBreaks } from '../breaks.ts';
import type { Controls, Registers } from '../hardware.ts';
import type { Outputs } from '../outputs.ts';
import type { CompletionPulse } from '../pulse.ts';
import type { Scheduler } from '../scheduler.ts';

/** What a device is connected to. Devices know nothing of one another. */
export interface Wiring {
  readonly registers: Registers;
  readonly controls: Controls;
  readonly scheduler: Scheduler;
  readonly pulse: CompletionPulse;
  readonly breaks: SequenceBreaks;
  readonly outputs: Outputs;
}
