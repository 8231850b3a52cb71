/**
 * The console typewriter, from DEC's PDP-1 Handbook. Keyboard and printer share one carriage, one case, one ribbon
 * and one buffer, so `tyi` reads the last character, whichever of them made it. Each takes 100 ms, a return included.
 */

import { flagBit } from '../cpu/registers.ts';
import { advances, BLACK, characterOf, LOWER_CASE, RED, UPPER_CASE } from '../fiodec.ts';
import type { Bus } from '../io/bus.ts';
import { defineDevice } from '../io/device.ts';
import { flag, type Infer, integer, optional, record, text } from '../schema.ts';
import { TimedOutput } from './timed-output.ts';
import { Typist } from './typist.ts';

const KEYBOARD_CHANNEL = 0o7;
const STATUS_PRINTER_FREE = 0o100000;
const STATUS_KEY_UNREAD = 0o040000;
/** The latest output is kept: at least this many characters, and never twice as many. */
const TYPED_KEPT = 1_000_000;

const STATE = record({
  upper: flag,
  red: flag,
  /** The last key. The buffer holds it, unless `printed` has replaced it. */
  key: integer(0o77),
  /** The last code printed, if any has been since that key. */
  printed: optional(integer(0o77)),
  keyUnread: flag,
  typed: text('text'),
});

export class Typewriter {
  state: Infer<typeof STATE> = { upper: false, red: false, key: 0, keyUnread: false, typed: '' };
  readonly printer: TimedOutput;
  readonly typist: Typist;
  /** True from `restoreKey` until the next `tyi`. Only listeners depend on it. */
  #restored = false;

  constructor(private readonly bus: Bus) {
    this.printer = new TimedOutput(bus, { name: 'printer', busyUs: 100_000, breakChannel: 0o10 });
    this.typist = new Typist(bus, this);
  }

  /** True when a key would cause a sequence break. */
  get keysBreak(): boolean {
    return this.bus.breaks.accepts(KEYBOARD_CHANNEL);
  }

  /** The character shows at once, so none is lost to a halt or to a program that does not wait. */
  tyo(word: number): void {
    const code = this.bus.registers.io & 0o77;
    this.state.printed = code;
    this.printer.start(word);
    if (code === RED || code === BLACK) this.state.red = code === RED;
    this.#print(code, false);
  }

  /** It never waits for a key, and it leaves flag 1 set. */
  tyi(): void {
    this.typist.onRead();
    const { key, printed, keyUnread } = this.state;
    const isNewKey = printed === undefined && (keyUnread || this.#restored);
    this.state.keyUnread = this.#restored = false;
    if (isNewKey) for (const listener of this.bus.outputs.listeners) listener.keyRead?.();
    this.bus.registers.io = printed ?? key;
  }

  /** A key sets program flag 1, requests a break, and prints itself. */
  strike(code: number): void {
    this.state.key = code;
    this.state.printed = undefined;
    this.state.keyUnread = true;
    this.bus.registers.flags |= flagBit(1);
    this.bus.breaks.request(KEYBOARD_CHANNEL);
    this.#print(code, true);
  }

  /** Puts the last key back in the buffer. This is not hardware: see typist.ts. */
  restoreKey(): void {
    this.#restored ||= this.state.printed !== undefined;
    this.state.printed = undefined;
  }

  status(): number {
    return (this.printer.busy ? 0 : STATUS_PRINTER_FREE) | (this.state.keyUnread ? STATUS_KEY_UNREAD : 0);
  }

  onStatusCheck(): void {
    this.typist.onStatusCheck();
  }

  #print(code: number, echo: boolean): void {
    const { state } = this;
    if (code === UPPER_CASE || code === LOWER_CASE) state.upper = code === UPPER_CASE;
    const text = characterOf(code, state.upper);
    if (!echo)
      state.typed = (state.typed.length < 2 * TYPED_KEPT ? state.typed : state.typed.slice(-TYPED_KEPT)) + text;
    const printed = { text, code, red: state.red, advances: advances(code), echo };
    for (const listener of this.bus.outputs.listeners) listener.print?.(printed);
  }
}

export const TYPEWRITER = defineDevice({
  name: 'typewriter',
  standard: true,
  orders: {
    tyo: { word: 0o730003, summary: 'Print the character in IO bits 12-17' },
    tyi: {
      word: 0o720004,
      summary: 'IO = the code of the last key struck, or of any character printed since. A key sets program flag 1',
    },
  },
  schema: STATE,
  create: (bus) => new Typewriter(bus),
});
