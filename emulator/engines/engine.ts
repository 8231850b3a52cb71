/** An engine runs instructions for the machine. Whichever is used, the results must be exactly the processor's. */

import type { Processor } from '../cpu/processor.ts';

export interface Engine {
  /**
   * Runs one instruction, and may run more. It must return once the time reaches `untilUs` or a timer is due, before an
   * address that has a hook, and after an instruction that halts, waits, writes a watched word or makes a break due. It
   * must report each change of the flags that another instruction follows.
   */
  run(untilUs: number): void;
  /** `Memory` calls this after a write, so that an engine can drop what it derived from those words. */
  written(from: number, to: number): void;
  /** `Hooks` calls this when an address gains or loses a hook or a watch. */
  marked(address: number): void;
}

/** The processor alone, one instruction at a time. */
export function plainEngine({ processor }: { readonly processor: Processor }): Engine {
  return { run: () => processor.step(), written() {}, marked() {} };
}
