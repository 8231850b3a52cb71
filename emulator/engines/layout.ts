/** The module's variables and memory, which the generated code and the engine in fast.ts both use. */

import { BREAKPOINT, WATCH } from '../hooks.ts';
import { CYCLE_US } from '../scheduler.ts';
import { RECORD_LENGTH } from '../trace.ts';
import { ADDRESS_MASK, WORD_MASK } from '../word.ts';
import { type Code, local, Table } from './wasm.ts';

/** The longest run of the module. It keeps times small, and bounds the events of one run. */
export const SLICE_US = 100_000;
/** With a trace it is shorter, so that the records are still in the host's cache when they are read. */
export const TRACED_SLICE_US = 10_000;
/** The most words that are translated. The host's compiler is slow on a very long function. */
export const MAX_TRANSLATED_WORDS = 6000;
/** The `pulseAt` of a pulse that no order has asked for. */
export const NO_PULSE = -(2 ** 30);

/** An `ENTRY` that leads to the interpreter, as 0 does, but is not counted as an arrival. */
export const NO_BLOCK = -1;

export const LOCAL_COUNT = 15;
const locals = Array.from({ length: LOCAL_COUNT }, (_, index): Code => local(index));
/** Only OVERFLOW's sign bit has meaning. Translated code knows its own address, so it sets PC only as it leaves. */
export const [PC, AC, IO, OVERFLOW] = locals;
/** The microseconds left in this run, and the translated instructions that have finished in it. */
export const [LEFT, COUNT] = locals.slice(4);
/** Of the present instruction: its bank, word and effective address, and the time that its pointers and `xct` have taken. */
export const [BANK, WORD, ADDRESS, CHAIN_US] = locals.slice(6);
/** The block to go to, counted from 1. */
export const ENTRY = locals[10];
/** The index in `RECORDS` of the present instruction's record. */
export const RECORD = locals[11];
/** For use within one instruction. */
export const [A, B, C] = locals.slice(12);

/** The indexes of `STATE`. Times count down, as `LEFT` does, so a later time is a smaller number. */
export const FIELD = {
  pc: 0,
  ac: 1,
  io: 2,
  overflow: 3,
  flags: 4,
  extend: 5,
  left: 6,
  /** The instructions that finished in this run: in translated code, and in the interpreter. */
  translated: 7,
  interpreted: 8,
  /** The word that the module has handed to the processor, or -1. */
  handedOver: 9,
  sense: 10,
  testWord: 11,
  controlBox: 12,
  /** The bits of a pointer that are an address, and the bit that leads on to another pointer. Extend mode sets both. */
  pointerMask: 13,
  chainBit: 14,
  breaksOn: 15,
  /** Set while a break waits for `esm`. */
  breakRequested: 16,
  /** A `cks` or `tyi` that would only repeat the last order, or else -1; and what that order put in IO. */
  polledWord: 17,
  polledIo: 18,
  /** The flags that only the processor may test, because the typist is to be told. */
  testedFlags: 19,
  /** Set if only the processor may change the flags, because a listener cannot be told late. */
  urgentFlags: 20,
  /** When the display's pulse arrives. */
  pulseAt: 21,
  /** Set while a pulse has come and not been taken, or a break has interrupted a wait. Only the processor handles those. */
  pulseBusy: 22,
  /** How many dots this run has plotted. */
  dots: 23,
  /** A dot before `readyAt` goes to the processor, which reports it. Each dot moves that to `dotGap` after itself. */
  readyAt: 24,
  dotGap: 25,
  /** The columns of the tube in which the pen may see a dot. */
  penFrom: 26,
  penWidth: 27,
  /** Set if the pen is down, or anything listens to dots or the flags. Those are then stored in `EVENTS`. */
  storesEvents: 28,
  /** The index in `EVENTS` after the last record. */
  eventsEnd: 29,
} as const;

/**
 * The indexes within each record of `EVENTS`. `word` is a `dpy`, or the complement of the new flags, and `left` is the
 * time left. Only a dot has the rest: the instructions finished in this run, the link word, AC and IO.
 */
export const EVENT = { word: 0, left: 1, finished: 2, linkWord: 3, ac: 4, io: 5 } as const;
export const EVENT_LENGTH = 6;

/** The bits of `MARKS`. A word is `FIXED` if translated code takes its value for granted. */
export const MARK = { breakpoint: BREAKPOINT, watch: WATCH, fixed: 4 } as const;

/** The values of `PERMISSIONS`. */
export const PERMISSION = { unknown: 0, yes: 1, no: 2 } as const;

let size = 0;
function table(length: number, elementBytes: 1 | 4): Table {
  const made = new Table(size, length, elementBytes);
  size += length * elementBytes;
  return made;
}

const ADDRESSES = ADDRESS_MASK + 1;

export const STATE = table(Object.keys(FIELD).length, 4);
/** By block: it runs only if more than this time is left. */
export const BLOCK_US = table(MAX_TRANSLATED_WORDS, 4);
export const CORE = table(ADDRESSES, 4);
/** By address: the block that starts there, counted from 1. With none it is 0, or `NO_BLOCK` if there is a hook. */
export const ENTRIES = table(ADDRESSES, 4);
/** By address: how often a jump or a skip has led there and found no block. */
export const ARRIVALS = table(ADDRESSES, 4);
/** By address: how often the interpreter has written the word. */
export const WRITES = table(ADDRESSES, 4);
/** By address: how often the word's opcode has changed, or translated code has guessed wrongly at it. */
export const MISSES = table(ADDRESSES, 4);
/** What the listeners are to be told when the run ends. */
export const EVENTS = table((SLICE_US / CYCLE_US) * EVENT_LENGTH, 4);
/** The trace. */
export const RECORDS = table((TRACED_SLICE_US / CYCLE_US) * RECORD_LENGTH, 4);
export const MARKS = table(ADDRESSES, 1);
/** By word: whether the module may run an instruction for a device or an option by itself. */
export const PERMISSIONS = table(WORD_MASK + 1, 1);

/** WebAssembly's memory comes in pages of 64 KiB. */
export const PAGES = Math.ceil(size / 2 ** 16);
