/** The profiler's counters: the cost of each routine and label, and the length of each frame. */

export interface ProfileRow {
  readonly name: string;
  readonly address: number;
  /** The calls of a routine, or the passes of a label. */
  entries: number;
  ownUs: number;
  /** Includes the routines that it called. */
  totalUs: number;
  /** What the program charged to `work` for a routine's own time, if it keeps pace with the kit. */
  chargedUs?: number;
  dots: number;
  tubeWaitUs: number;
}

/**
 * A loop over the trace's records from `from`, which returns where it stopped, at the latest at `to`. Such loops are most
 * of the profiler's time. Each is a closure over its arrays and constants, because V8 then compiles them into it.
 */
export type StretchReader = (records: Int32Array, from: number, to: number) => number;

/** The rows of all routines, or of all labels. Each is known by its index. */
export class Rows {
  readonly all: ProfileRow[] = [];
  /** By index: the own time in the current frame. */
  readonly frameUs: Float64Array;
  readonly #indexes = new Map<number, number>();

  constructor(most: number) {
    this.frameUs = new Float64Array(most);
  }

  find(key: number): number | undefined {
    return this.#indexes.get(key);
  }

  add(key: number, name: string, address: number): number {
    this.#indexes.set(key, this.all.length);
    return this.all.push({ name, address, entries: 0, ownUs: 0, totalUs: 0, dots: 0, tubeWaitUs: 0 }) - 1;
  }

  clearFrame(): void {
    this.frameUs.fill(0, 0, this.all.length);
  }

  spentInFrame(): Spent[] {
    return this.all
      .map(({ name }, index) => ({ name, timeUs: this.frameUs[index] }))
      .filter(({ timeUs }) => timeUs > 0)
      .sort((a, b) => b.timeUs - a.timeUs);
  }

  byOwnTime(): ProfileRow[] {
    return this.all.toSorted((a, b) => b.ownUs - a.ownUs);
  }
}

export interface Spent {
  readonly name: string;
  readonly timeUs: number;
}

export interface Frames {
  readonly label: string;
  /** The number of complete frames, which is one fewer than the passes. */
  readonly count: number;
  /** A histogram of the frame times, shortest first. */
  readonly times: readonly { readonly timeUs: number; readonly count: number }[];
  readonly worst?: {
    /** Counted from 1. */
    readonly number: number;
    readonly startUs: number;
    readonly timeUs: number;
    readonly dots: number;
    readonly routines: readonly Spent[];
    readonly labels: readonly Spent[];
  };
}

/** Measures frames, from one pass of a label to the next, and breaks down the longest by routine and label. */
export class FrameTimes {
  passes = 0;
  readonly #counts = new Map<number, number>();
  #worst: Frames['worst'];
  #startUs = 0;
  #startDots = 0;

  constructor(
    private readonly label: string,
    private readonly routines: Rows,
    private readonly labels: Rows,
  ) {}

  pass(nowUs: number, dots: number): void {
    const timeUs = nowUs - this.#startUs;
    if (this.passes > 0) this.#counts.set(timeUs, (this.#counts.get(timeUs) ?? 0) + 1);
    if (this.passes > 0 && timeUs > (this.#worst?.timeUs ?? 0)) {
      const spent = { routines: this.routines.spentInFrame(), labels: this.labels.spentInFrame() };
      this.#worst = { number: this.passes, startUs: this.#startUs, timeUs, dots: dots - this.#startDots, ...spent };
    }
    this.routines.clearFrame();
    this.labels.clearFrame();
    this.passes++;
    this.#startUs = nowUs;
    this.#startDots = dots;
  }

  summary(): Frames {
    const times = [...this.#counts].map(([timeUs, count]) => ({ timeUs, count })).sort((a, b) => a.timeUs - b.timeUs);
    return { label: this.label, count: Math.max(0, this.passes - 1), times, worst: this.#worst };
  }
}
