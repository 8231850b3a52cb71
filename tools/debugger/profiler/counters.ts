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

/** The cost of one routine or label, over the whole run and in the current frame. */
export class ProfileCounter {
  readonly row: ProfileRow;
  /** The last frame in which it was charged, and how much. This saves clearing every counter at each frame. */
  #frame = 0;
  #frameUs = 0;

  constructor(name: string, address: number) {
    this.row = { name, address, entries: 0, ownUs: 0, totalUs: 0, dots: 0, tubeWaitUs: 0 };
  }

  charge(frame: number, timeUs: number): void {
    this.row.ownUs += timeUs;
    this.#frameUs = this.timeIn(frame) + timeUs;
    this.#frame = frame;
  }

  /** Valid only for the current frame. */
  timeIn(frame: number): number {
    return frame === this.#frame ? this.#frameUs : 0;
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
    private readonly routines: ReadonlyMap<number, ProfileCounter>,
    private readonly labels: ReadonlyMap<number, ProfileCounter>,
  ) {}

  pass(nowUs: number, dots: number): void {
    const timeUs = nowUs - this.#startUs;
    if (this.passes > 0) this.#counts.set(timeUs, (this.#counts.get(timeUs) ?? 0) + 1);
    if (this.passes > 0 && timeUs > (this.#worst?.timeUs ?? 0)) {
      const spent = { routines: this.#spent(this.routines), labels: this.#spent(this.labels) };
      this.#worst = { number: this.passes, startUs: this.#startUs, timeUs, dots: dots - this.#startDots, ...spent };
    }
    this.passes++;
    this.#startUs = nowUs;
    this.#startDots = dots;
  }

  summary(): Frames {
    const times = [...this.#counts].map(([timeUs, count]) => ({ timeUs, count })).sort((a, b) => a.timeUs - b.timeUs);
    return { label: this.label, count: Math.max(0, this.passes - 1), times, worst: this.#worst };
  }

  #spent(counters: ReadonlyMap<number, ProfileCounter>): Spent[] {
    return [...counters.values()]
      .map((counter) => ({ name: counter.row.name, timeUs: counter.timeIn(this.passes) }))
      .filter(({ timeUs }) => timeUs > 0)
      .sort((a, b) => b.timeUs - a.timeUs);
  }
}
