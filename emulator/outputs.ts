/** The machine's output (dots, print, punched tape and the flags), and the listeners that receive it. */

/** One stroke of the typewriter. */
export interface Printed {
  /** One character; a carriage return is `\n`. Empty for a change of case or of colour. */
  readonly text: string;
  readonly code: number;
  readonly red: boolean;
  /** False for `·`, `_`, `‾` and `|`, over which the next character strikes. */
  readonly advances: boolean;
  /** True for a key, which prints itself; false for the program's output. */
  readonly echo: boolean;
}

export interface Listener {
  /**
   * `x` and `y` run from -511 to 511, y upward, and minus zero is `-0`. The intensity is as in the instruction, except
   * with a second display, where its top bit becomes `tube`.
   */
  dot?(timeUs: number, x: number, y: number, intensity: number, tube?: 1 | 2): void;
  /** A `dpy` has come only this long after the last, which is too soon for a real tube. */
  earlyDot?(gapUs: number): void;
  print?(printed: Printed): void;
  /** The program has read the last key for the first time, with `tyi`. */
  keyRead?(): void;
  /** One line of holes. */
  punch?(line: number): void;
  /** The program flags have changed. Flags 1 to 4 drive the speaker. */
  flags?(timeUs: number, flags: number): void;
  /** True if `dot` and `flags` use only their arguments. They can then be called in batches, which is quicker. */
  readonly late?: boolean;
  /**
   * The processor has fetched an instruction that may be for a device or an option, fitted or not: any `iot`, an
   * undefined opcode, or a skip or operate instruction with one of the PDP-1D's bits. Returns true to hear no more
   * of this word. Until then, the engine must leave it to the processor, which is slow.
   */
  hardware?(word: number): unknown;
}

/** One function that calls each of these, or undefined if there are none. */
function combined<Args extends unknown[]>(sinks: ((...args: Args) => void)[]): ((...args: Args) => void) | undefined {
  if (sinks.length <= 1) return sinks[0];
  return (...args) => {
    for (const sink of sinks) sink(...args);
  };
}

export class Outputs {
  /** These events may come millions of times a second, so each has one function for all its listeners. */
  dot: Listener['dot'];
  earlyDot: Listener['earlyDot'];
  flags: Listener['flags'];
  /** True if a listener must hear of the flags before the next instruction. */
  flagsAreUrgent = false;
  /** True if a listener must find the registers as they were at each dot. */
  dotsNeedRegisters = false;
  /** The flags as the listeners know them. */
  reportedFlags = 0;
  listeners: readonly Listener[] = [];
  /** Each listener to `hardware`, with the words of which it wants to hear no more. */
  #hardware: readonly { listener: Listener; heard: Set<number> }[] = [];

  listen(listener: Listener): () => void {
    if (listener.hardware) this.#hardware = [...this.#hardware, { listener, heard: new Set() }];
    this.#set([...this.listeners, listener]);
    return () => {
      this.#hardware = this.#hardware.filter((other) => other.listener !== listener);
      this.#set(this.listeners.filter((other) => other !== listener));
    };
  }

  /** Tells the listeners of the flags, if they have changed. */
  reportFlags(timeUs: number, flags: number): void {
    if (flags === this.reportedFlags) return;
    this.reportedFlags = flags;
    this.flags?.(timeUs, flags);
  }

  hardware(word: number): void {
    for (const { listener, heard } of this.#hardware) {
      if (!heard.has(word) && listener.hardware?.(word) === true) heard.add(word);
    }
  }

  wantsHardware(word: number): boolean {
    return this.#hardware.some(({ heard }) => !heard.has(word));
  }

  #set(listeners: readonly Listener[]): void {
    this.listeners = listeners;
    this.dot = combined(listeners.flatMap((listener) => listener.dot?.bind(listener) ?? []));
    this.earlyDot = combined(listeners.flatMap((listener) => listener.earlyDot?.bind(listener) ?? []));
    this.dotsNeedRegisters = listeners.some(({ dot, late }) => dot && !late);
    this.flagsAreUrgent = listeners.some(({ flags, late }) => flags && !late);
    this.flags = combined(listeners.flatMap((listener) => listener.flags?.bind(listener) ?? []));
  }
}
