/** Types text as a careful person would: at an even pace, shifting as needed, and not while the machine is busy. */

import { describeCharacter, type Key, keyOf, UPPER_CASE } from '../fiodec.ts';
import { flagBit } from '../hardware.ts';
import type { Timer } from '../scheduler.ts';
import { count, record, type Shaped, text } from '../shape.ts';
import type { Typewriter } from './typewriter.ts';
import type { Wiring } from './wiring.ts';

export const KEY_US = 150_000;
/** How long a key is held back for the printer to stop and for the program to take the last key. */
const PATIENCE_US = 5_000_000;

/** Why the text cannot be typed, if it cannot. */
export function whyUntypable(text: string): string | undefined {
  for (const character of text) {
    if (!keyOf(character)) return `the typewriter has no key for ${describeCharacter(character)}`;
  }
  return undefined;
}

export const TYPIST = record({
  keys: text('text that the typewriter has keys for', (keys) => !whyUntypable(keys)),
  /** Since when the next key has been due. */
  readyUs: count,
});

export class Typist {
  state: Shaped<typeof TYPIST> = { keys: '', readyUs: KEY_US };
  readonly #timer: Timer;

  constructor(
    private readonly wiring: Wiring,
    private readonly typewriter: Typewriter,
  ) {
    this.#timer = wiring.scheduler.timer('typist', (dueUs) => this.#strikeNext(dueUs));
  }

  type(text: string): void {
    const problem = whyUntypable(text);
    if (problem) throw new RangeError(problem);
    this.state.keys += text;
    if (this.#timer.running || text === '') return;
    this.state.readyUs = Math.max(this.state.readyUs, this.wiring.scheduler.timeUs + 1);
    this.#timer.set(this.state.readyUs);
  }

  #strikeNext(timeUs: number): void {
    const { state, typewriter } = this;
    if (state.keys === '') return;
    const untaken = typewriter.state.keyUnread && (this.wiring.registers.flags & flagBit(1)) !== 0;
    if (!(untaken || typewriter.printer.busy) || timeUs - state.readyUs >= PATIENCE_US) {
      const { code, shift } = keyOf(state.keys[0]) as Key;
      const mustShift = shift !== undefined && (shift === UPPER_CASE) !== typewriter.state.upper;
      if (!mustShift) state.keys = state.keys.slice(1);
      state.readyUs = timeUs + KEY_US;
      typewriter.strike(mustShift ? shift : code);
    }
    if (state.keys !== '') this.#timer.set(timeUs + KEY_US);
  }
}
