/** What is fitted, what the processor holds, and what an operator can touch. */

import { address, flag, oneOf, orNull, record, type Shaped, whole, word } from './shape.ts';
import { BANK_WORDS } from './word.ts';

const MEMORY_SIZES = [1, 2, 4, 8, 16].map((banks) => banks * BANK_WORDS);

export const OPTIONS = record({
  mulDiv: oneOf(['automatic', 'step']),
  memoryWords: oneOf(MEMORY_SIZES),
  breakChannels: oneOf([1, 16]),
  pdp1d: flag,
});

export interface MachineOptions {
  /** Opcodes 54 and 56 are `mul` and `div` (`automatic`, the default), or `mus` and `dis` (`step`). */
  readonly mulDiv?: 'automatic' | 'step';
  /** 4,096 words, doubled up to the default of 65,536. */
  readonly memoryWords?: number;
  /** The standard single channel (the default), or the sixteen of the Type 20. */
  readonly breakChannels?: 1 | 16;
  /** The PDP-1D's `lia`, `lai`, `swp` and `cmi`. Fitted by default. */
  readonly pdp1d?: boolean;
}

export type Fitted = Shaped<typeof OPTIONS>;

/** Fills in the defaults, and refuses an option that never existed. */
export function withDefaults(options: MachineOptions): Fitted {
  const { mulDiv = 'automatic', memoryWords = 16 * BANK_WORDS, breakChannels = 1, pdp1d = true } = options;
  return OPTIONS({ mulDiv, memoryWords, breakChannels, pdp1d }, 'options');
}

export const REGISTERS = record({
  pc: address,
  ac: word,
  io: word,
  overflow: whole(1),
  flags: whole(0o77),
  extend: whole(1),
});

export class Registers {
  /** With the bank in its top four bits. */
  pc = 0;
  ac = 0;
  io = 0;
  /** 0 or 1. */
  overflow = 0;
  /** Flag 1 is 0o40. */
  flags = 0;
  /** 1 in extend mode. */
  extend = 0;
}

/** The bit of program flag or sense switch `number`, from 1 to 6. */
export function flagBit(number: number): number {
  return 0o100 >> number;
}

/** Where the light pen touches the tube, and how far around it sees, in screen units. */
export interface Pen {
  readonly x: number;
  readonly y: number;
  readonly radius?: number;
}

export const PEN_RADIUS = 5;
export const MAX_PEN_RADIUS = 100;
export const SCREEN_EDGE = 511;

const coordinate = whole(SCREEN_EDGE, -SCREEN_EDGE);

export const CONTROLS = record({
  testWord: word,
  controlBox: word,
  sense: whole(0o77),
  extend: flag,
  pen: orNull(record({ x: coordinate, y: coordinate, radius: whole(MAX_PEN_RADIUS) })),
});

export class Controls {
  testWord = 0;
  /** Both control boxes, as `iot 11` reads them. */
  controlBox = 0;
  /** Switch 1 is 0o40. */
  sense = 0;
  /** The switch that chooses extend mode at Start and Read In. */
  extend = false;
  pen: Pen | undefined = undefined;
}
