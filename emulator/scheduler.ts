/** Emulated time, in whole microseconds, and the timers by which devices finish their work later. */

export const NEVER = Number.POSITIVE_INFINITY;
/** One memory cycle. */
export const CYCLE_US = 5;

export class Timer {
  dueUs = NEVER;
  /** Whether its action could send a pulse or cause a break. Only a timer that repeats for ever needs to say. */
  canEndWait = (): boolean => true;

  constructor(
    private readonly scheduler: Scheduler,
    readonly action: (dueUs: number) => void,
  ) {}

  get running(): boolean {
    return this.dueUs !== NEVER;
  }

  /** Replaces any earlier setting. `NEVER` cancels it. */
  set(dueUs: number): void {
    this.dueUs = dueUs;
    this.scheduler.reschedule();
  }

  setIn(delayUs: number): void {
    this.set(this.scheduler.timeUs + delayUs);
  }
}

export class Scheduler {
  timeUs = 0;
  /** When the earliest timer is due. */
  nextUs = NEVER;
  #next: Timer | undefined;
  readonly #timers: Timer[] = [];

  /** Timers fire between instructions. Those that are due together fire in the order in which they were made. */
  timer(action: (dueUs: number) => void): Timer {
    const timer = new Timer(this, action);
    this.#timers.push(timer);
    return timer;
  }

  get canEndWait(): boolean {
    return this.#timers.some((timer) => timer.running && timer.canEndWait());
  }

  reschedule(): void {
    this.nextUs = NEVER;
    // This runs for each line of a tape, before it is optimised, and `for of` is then several times slower.
    for (let index = 0; index < this.#timers.length; index++) {
      const timer = this.#timers[index];
      if (timer.dueUs >= this.nextUs) continue;
      this.nextUs = timer.dueUs;
      this.#next = timer;
    }
  }

  fireDueTimers(): void {
    while (this.nextUs <= this.timeUs) {
      const dueUs = this.nextUs;
      const timer = this.#next as Timer;
      timer.set(NEVER);
      timer.action(dueUs);
    }
  }

  /** Passes whole memory cycles until `timeUs` is reached. */
  idleUntil(timeUs: number): void {
    if (timeUs > this.timeUs) this.timeUs += Math.ceil((timeUs - this.timeUs) / CYCLE_US) * CYCLE_US;
  }

  /** Restarts time from zero. Each timer keeps its remaining delay. */
  rebase(): void {
    for (const timer of this.#timers) timer.set(timer.dueUs - this.timeUs);
    this.timeUs = 0;
  }
}
