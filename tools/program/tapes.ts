/** What a tape holds: the words that it loads, and its blocks in each format that we know. */

import type { Loading } from '../../emulator/loading.ts';
import { Machine } from '../../emulator/machine.ts';
import {
  BANK_BLOCKS,
  type Block,
  type BlockFormat,
  checksum,
  MACRO_BLOCKS,
  readBlock,
} from '../../emulator/tape/blocks.ts';
import { type Image, TapeError, WordReader } from '../../emulator/tape/lines.ts';
import { BANK_LOADER, isLoader } from '../../emulator/tape/loaders.ts';
import { readRim } from '../../emulator/tape/rim.ts';
import { ADDRESS_MASK, BANK_WORDS, SIGN } from '../../emulator/word.ts';

export interface Blocks {
  readonly format: BlockFormat;
  readonly blocks: readonly Block[];
  /** The address in the first header, even if its block is cut short. */
  readonly first?: number;
  readonly start?: number;
  /** Why the blocks cannot be read to their end. */
  readonly damage?: string;
}

/** 330000, the first address, the last plus one, the words, and the sum of all but the first. 610000 gives the start. */
const MONAS_BLOCKS: BlockFormat = {
  name: 'monas',
  readHeader(word, next) {
    if (word === 0o610000) return { start: next() };
    if (word !== 0o330000) throw new TapeError('a block begins with neither 330000 nor 610000');
    const [first, end] = [next(), next()];
    return { first, end, summed: [first, end] };
  },
};

/** The first address, the last plus one, and the words, with no checksum. 400000 gives the start, and 600000 halts. */
const AM1_BLOCKS: BlockFormat = {
  name: 'am1',
  readHeader(word, next) {
    if (word & SIGN) return { start: word === 0o600000 ? undefined : word & ADDRESS_MASK };
    return { first: word, end: next() };
  },
};

export const loads = ({ words }: Image, address: number): boolean => words.some((word) => word.address === address);

const loadings = new WeakMap<Uint8Array, Loading>();

/** How a tape loads on a machine that puts nothing in its way: the default one, unless `previewOn` has seen it load. */
export function loadingOf(tape: Uint8Array): Loading {
  const loading = loadings.get(tape) ?? new Machine().previewLoad(tape);
  loadings.set(tape, loading);
  return loading;
}

/** How a tape loads on this machine. Tracing is slow, so a good loading is kept for `loadingOf` too. */
export function previewOn(machine: Machine, tape: Uint8Array): Loading {
  const loading = machine.previewLoad(tape);
  const { memoryWords, pdp1d } = machine.options;
  const unhindered = memoryWords > ADDRESS_MASK && pdp1d && !machine.controls.extend;
  if (unhindered && loading.stop.reason === 'limit' && !loadings.has(tape)) loadings.set(tape, loading);
  return loading;
}

/** Reads past an end mark if it comes before line `lastLine`, since a loader may be entered again. */
function readAs(format: BlockFormat, tape: Uint8Array, position: number, lastLine: number): Blocks {
  const reader = Object.assign(new WordReader(tape), { position });
  const read: { format: BlockFormat; blocks: Block[]; first?: number } = { format, blocks: [] };
  const readHeader: BlockFormat['readHeader'] = (word, next) => {
    const header = format.readHeader(word, next);
    if ('first' in header) read.first ??= header.first;
    return header;
  };
  try {
    while (!reader.atEnd()) {
      const block = readBlock(reader, { ...format, readHeader });
      if ('first' in block) read.blocks.push(block);
      else if (reader.position >= lastLine) return { ...read, start: block.start };
    }
    return read;
  } catch (error) {
    if (error instanceof TapeError) return { ...read, damage: error.message };
    throw error;
  }
}

/** Undefined unless the tape has blocks in a known format: after a loader that loads them, or ours without one. */
export function blocksOn(tape: Uint8Array): Blocks | undefined {
  const { loader, image, lines, whole } = loadingOf(tape);
  if (loader.length === 0) {
    const bare = [MACRO_BLOCKS, BANK_BLOCKS].map((format) => readAs(format, tape, 0, 0));
    return bare.find(({ blocks }) => blocks[0]?.checksum === 'good');
  }
  const reader = new WordReader(tape);
  if (isLoader(readRim(reader), BANK_LOADER)) return readAs(BANK_BLOCKS, tape, reader.position, lines);
  // A format fits if it agrees with what the loader did, as far as that got.
  const fits = ({ first, start, damage }: Blocks): boolean => {
    if (first === undefined || !loads(image, first)) return false;
    return !whole || (damage === undefined && start === image.start);
  };
  return [MACRO_BLOCKS, MONAS_BLOCKS, AM1_BLOCKS]
    .map((format) => readAs(format, tape, reader.position, lines))
    .find(fits);
}

/** The words that a tape loads, or would load if it had a loader. */
export function imageOn(tape: Uint8Array): Image {
  const { image, loader } = loadingOf(tape);
  const bare = loader.length === 0 && blocksOn(tape);
  return bare ? { words: bare.blocks.flatMap(({ words }) => words), start: bare.start } : image;
}

/** True if `imageOn` has all of a tape's words: the tape is neither damaged nor cut short in a block. */
export function isWhole(tape: Uint8Array): boolean {
  const { whole, loader } = loadingOf(tape);
  const bare = loader.length === 0 && blocksOn(tape);
  return bare ? !bare.damage && bare.blocks.every(({ checksum }) => checksum === 'good') : whole;
}

/** True for the Harmony compiler's output, which begins with a count of notes, the notes and their sum. */
export function isTune(tape: Uint8Array): boolean {
  const reader = new WordReader(tape);
  try {
    const count = reader.read('');
    if (count < 2 || count >= BANK_WORDS) return false;
    return checksum(Array.from({ length: count }, () => reader.read(''))) === reader.read('');
  } catch (error) {
    if (error instanceof TapeError) return false;
    throw error;
  }
}
