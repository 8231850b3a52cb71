/**
 * The paper tape reader, from DEC's PDP-1 Handbook: 400 lines a second. A read that asked for a completion pulse puts
 * its result in IO. One that did not sets status bit 1, requests a break, and keeps the result for `rrb`. Only a
 * transfer to IO clears that bit: a new read empties the buffer, but leaves the bit set.
 */

import type { Bus } from '../io/bus.ts';
import { defineDevice } from '../io/device.ts';
import { NEVER, type Timer } from '../scheduler.ts';
import { count, flag, type Infer, integer, record, text, word } from '../schema.ts';
import { HOLE_8, TapeError } from '../tape/lines.ts';
import { WORD_MASK } from '../word.ts';

const LINE_US = 2500;
const BREAK_CHANNEL = 0o1;
const STATUS_FULL = 0o200000;
/** Over two kilometres of tape. */
export const MAX_TAPE_LINES = 1 << 20;

const STATE = record({
  /** Two hexadecimal digits a line. */
  tape: text('pairs of hexadecimal digits', (digits) => digits.length % 2 === 0 && !/[^0-9a-f]/.test(digits)),
  position: count,
  /** How many lines the read in progress still needs. */
  linesWanted: integer(3),
  binary: flag,
  wantsPulse: flag,
  buffer: word,
  full: flag,
});

const DIGITS = Array.from({ length: 256 }, (_, line) => line.toString(16).padStart(2, '0'));

const toDigits = (lines: Uint8Array): string => Array.from(lines, (line) => DIGITS[line]).join('');

const toLines = (digits: string): Uint8Array =>
  new Uint8Array(digits.length / 2).map((_, at) => Number.parseInt(digits.slice(2 * at, 2 * at + 2), 16));

export class Reader {
  /** The state, apart from the tape. */
  head = { position: 0, linesWanted: 0, binary: false, wantsPulse: false, buffer: 0, full: false };
  /** The tape never changes. Each form is made from the other when first needed, and all snapshots share `digits`. */
  #tape: { lines?: Uint8Array; digits?: string } = { digits: '' };
  readonly #timer: Timer;

  constructor(private readonly bus: Bus) {
    this.#timer = bus.timer('reader', (dueUs) => this.#readLine(dueUs));
  }

  get state(): Infer<typeof STATE> {
    this.#tape.digits ??= toDigits(this.#lines);
    return { tape: this.#tape.digits, ...this.head };
  }

  set state({ tape, ...head }: Infer<typeof STATE>) {
    this.#tape = { digits: tape };
    this.head = head;
  }

  /** True when a read cannot finish until another tape is mounted. */
  get outOfTape(): boolean {
    return this.head.linesWanted > 0 && !this.#timer.running;
  }

  /** True when the rest of the tape has a line that `rpb` would take. */
  get hasWordsLeft(): boolean {
    return this.#lines.subarray(this.head.position).some((line) => line & HOLE_8);
  }

  /** True when the rest of the tape is not blank. */
  get hasHolesLeft(): boolean {
    return this.#lines.subarray(this.head.position).some(Boolean);
  }

  /** True when `rpb` has taken one or two of its three lines. */
  get inMidWord(): boolean {
    return this.head.binary && this.head.linesWanted % 3 !== 0;
  }

  /** A read in progress goes on with the new tape. */
  mount(tape: Uint8Array): void {
    if (tape.length > MAX_TAPE_LINES) throw new TapeError(`a tape may have at most ${MAX_TAPE_LINES} lines`);
    this.#tape = { lines: Uint8Array.from(tape) };
    this.head.position = 0;
    this.#feed(this.bus.scheduler.timeUs);
  }

  /** It toggles the clutch that moves the tape, so it stops a read in progress. `rpb` always engages the clutch. */
  rpa(word: number): void {
    if (this.head.linesWanted > 0) this.#stop();
    else this.read({ binary: false, wantsPulse: this.bus.pulse.request(word) });
  }

  rpb(word: number): void {
    this.read({ binary: true, wantsPulse: this.bus.pulse.request(word) });
  }

  rrb(): void {
    // In the middle of a word, the hardware has already shifted the buffer to make room for the next line.
    this.bus.registers.io = this.head.linesWanted > 0 ? (this.takeBuffer() << 6) & WORD_MASK : this.takeBuffer();
  }

  read({ binary, wantsPulse }: { binary: boolean; wantsPulse: boolean }): void {
    const { position, full } = this.head;
    this.head = { position, linesWanted: binary ? 3 : 1, binary, wantsPulse, buffer: 0, full };
    this.#feed(this.bus.scheduler.timeUs);
  }

  takeBuffer(): number {
    this.head.full = false;
    return this.head.buffer;
  }

  status(): number {
    return this.head.full ? STATUS_FULL : 0;
  }

  reset(): void {
    this.head.full = false;
    this.#stop();
  }

  get #lines(): Uint8Array {
    this.#tape.lines ??= toLines(this.#tape.digits as string);
    return this.#tape.lines;
  }

  get #wantsLine(): boolean {
    return this.head.linesWanted > 0 && this.head.position < this.#lines.length;
  }

  #stop(): void {
    this.head.linesWanted = 0;
    this.#timer.set(NEVER);
  }

  #feed(fromUs: number): void {
    this.#timer.set(this.#wantsLine ? fromUs + LINE_US : NEVER);
  }

  #readLine(timeUs: number): void {
    if (!this.#wantsLine) return;
    const { head } = this;
    const line = this.#lines[head.position++];
    if (!head.binary || line & HOLE_8) {
      head.buffer = head.binary ? ((head.buffer << 6) | (line & 0o77)) & WORD_MASK : line;
      head.linesWanted--;
    }
    if (head.linesWanted > 0) this.#feed(timeUs);
    else if (head.wantsPulse) {
      this.bus.registers.io = this.takeBuffer();
      this.bus.pulse.send();
    } else {
      head.full = true;
      this.bus.breaks.request(BREAK_CHANNEL);
    }
  }
}

export const READER = defineDevice({
  name: 'reader',
  standard: true,
  orders: {
    rpa: { word: 0o730001, summary: 'Read one line of tape, all eight holes, into IO' },
    rpb: { word: 0o730002, summary: 'Read a word into IO: six bits from each of the next three lines with hole 8' },
    rrb: { word: 0o720030, summary: 'IO = the result of a read that asked for no completion pulse' },
  },
  schema: STATE,
  create: (bus) => new Reader(bus),
});
