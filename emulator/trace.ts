/**
 * A record of each instruction that runs, for tools that must see them all, such as the profiler. Records are handed
 * over in batches, which costs far less than a hook before every instruction. The processor defines what they hold.
 */

/** In place of an address. */
export const NOWHERE = -1;

/** The place of each field within a record. */
export const FIELD = {
  /** Where PC found the instruction. */
  address: 0,
  /** The instruction, at the end of any chain of `xct`, as it was fetched. */
  word: 1,
  /** The address of that word. */
  source: 2,
  /** The effective address, or `NOWHERE` outside the memory group. For `cal`, it is where AC is stored. */
  operand: 3,
  /** The word at the effective address afterwards, or else 0. */
  value: 4,
  /** How many pointers and targets of `xct` were read. */
  extraReads: 5,
  timeUs: 6,
  /** How many dots it plotted. */
  dots: 7,
  /** The address of the last pointer that it read, or `NOWHERE`. */
  pointer: 8,
  /** AC before it ran. */
  ac: 9,
} as const;
export const RECORD_LENGTH = 10;

/** The `word` of a sequence break's record. Its `address` is the handler's, and its `operand` is the old PC. */
export const BREAK = 0o1000000;
/**
 * The `word` of a record that has only a time, in which no instruction began: a wait, a halt or read-in. An `iot` that
 * cannot finish at once is recorded as it begins, and such records follow for the rest of its time.
 */
export const PAUSE = 0o1010000;
/** The `word` of a record that has only an `address`, before which a hook stopped the run. */
export const STOP = 0o1020000;

const BATCH_RECORDS = 1024;
const LONGEST_US = 2 ** 31 - 1;

/** The first `length` numbers of `records` are valid, until it returns. It must not change the machine. */
export type TraceListener = (records: Int32Array, length: number) => void;

export class Trace {
  /** True while anything listens. Only then are records added. */
  on = false;
  #listeners: readonly TraceListener[] = [];
  readonly #records = new Int32Array(BATCH_RECORDS * RECORD_LENGTH);
  #length = 0;

  listen(listener: TraceListener): () => void {
    this.#set([...this.#listeners, listener]);
    return () => this.#set(this.#listeners.filter((other) => other !== listener));
  }

  add(
    address: number,
    word: number,
    source: number,
    operand: number,
    value: number,
    extraReads: number,
    timeUs: number,
    dots: number,
    pointer = NOWHERE,
    ac = 0,
  ): void {
    const records = this.#records;
    const at = this.#length;
    records[at + FIELD.address] = address;
    records[at + FIELD.word] = word;
    records[at + FIELD.source] = source;
    records[at + FIELD.operand] = operand;
    records[at + FIELD.value] = value;
    records[at + FIELD.extraReads] = extraReads;
    records[at + FIELD.timeUs] = timeUs;
    records[at + FIELD.dots] = dots;
    records[at + FIELD.pointer] = pointer;
    records[at + FIELD.ac] = ac;
    this.#length += RECORD_LENGTH;
    if (this.#length === records.length) this.flush();
  }

  pause(timeUs: number): void {
    for (let leftUs = timeUs; this.on && leftUs > 0; leftUs -= LONGEST_US) {
      this.add(NOWHERE, PAUSE, NOWHERE, NOWHERE, 0, 0, Math.min(leftUs, LONGEST_US), 0);
    }
  }

  stop(address: number): void {
    if (this.on) this.add(address, STOP, NOWHERE, NOWHERE, 0, 0, 0, 0);
  }

  /** Hands over the records that have been added. */
  flush(): void {
    const length = this.#length;
    this.#length = 0;
    this.#hand(this.#records, length);
  }

  /** For an engine that writes records into an array of its own. They follow those that have been added. */
  send(records: Int32Array, length: number): void {
    this.flush();
    this.#hand(records, length);
  }

  #hand(records: Int32Array, length: number): void {
    if (length > 0) for (const listener of this.#listeners) listener(records, length);
  }

  #set(listeners: readonly TraceListener[]): void {
    this.#listeners = listeners;
    this.on = listeners.length > 0;
  }
}
