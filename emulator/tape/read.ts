/** Tells what a file is by its content, and reads a binary tape without running it. */

import { BANK_BLOCKS, MACRO_BLOCKS, readBlocks } from './blocks.ts';
import { HOLE_7, HOLE_8, type Image, WordReader } from './lines.ts';
import { BANK_LOADER, inLoader, isLoader } from './loaders.ts';
import { readInOrder, readRim } from './rim.ts';

/**
 * True for a binary tape, even a damaged one; false for text in any encoding, FIO-DEC included.
 * Words come as unbroken runs of lines with hole 8 and without hole 7. Text in a foreign script has such runs too, but
 * it has no blank lines, and a tape without those is nearly all words.
 */
export function isBinaryTape(bytes: Uint8Array): boolean {
  const first = bytes.findIndex((line) => (line & HOLE_8) !== 0);
  if (first < 0) return bytes[0] === 0 && bytes.at(-1) === 0 && !bytes.some((line) => line & HOLE_7);
  const head = bytes.subarray(first, first + 9);
  if (!head.every((line) => line & HOLE_8)) return false;
  if (!bytes.includes(0) && bytes.filter((line) => line & HOLE_8).length < 0.9 * bytes.length) return false;
  const afterText = first > 0 && bytes[0] !== 0 && bytes[first - 1] !== 0;
  if (afterText && head.some((line) => line & HOLE_7)) return false;
  return readInOrder((head[0] & 0o77) << 12) !== undefined || head.every((line) => !(line & HOLE_7));
}

/** The words that a one-stage tape loads, without its loader. Throws a `TapeError` on a damaged tape. */
export function readTape(tape: Uint8Array | WordReader): Image & { readonly format: 'rim' | 'blocks' } {
  const reader = tape instanceof WordReader ? tape : new WordReader(tape);
  const readIn = readRim(reader);
  if (readIn.start === undefined || !inLoader(readIn.start) || reader.atEnd()) return { ...readIn, format: 'rim' };
  if (isLoader(readIn, BANK_LOADER)) return { ...readBlocks(reader, BANK_BLOCKS), format: 'blocks' };
  const blocks = readBlocks(reader, MACRO_BLOCKS);
  const besideLoader = readIn.words.filter(({ address }) => !inLoader(address));
  return { words: [...besideLoader, ...blocks.words], start: blocks.start, format: 'blocks' };
}
