/** Code that works on 18-bit words in ones' complement. emulator/word.ts does the same for numbers. */

import { MINUS_ZERO, WORD_BITS, WORD_MASK } from '../word.ts';
import { and, choose, equal, minus, shiftLeft, shiftRight, type Value, xor } from './wasm.ts';

export const complement = (word: Value): Value => xor(word, WORD_MASK);
/** 1 for a negative word, and 0 for a positive one. */
export const signOf = (word: Value): Value => shiftRight(word, WORD_BITS - 1);
/** The word with its sign bit copied into the 14 bits above it. */
export const signExtended = (word: Value): Value => shiftRight(shiftLeft(word, 32 - WORD_BITS), 32 - WORD_BITS);
/** Eighteen copies of the sign bit. */
export const signsOf = (word: Value): Value => and(minus(0, signOf(word)), WORD_MASK);
export const magnitude = (word: Value): Value => xor(word, signsOf(word));
export const withoutMinusZero = (word: Value): Value => choose(equal(word, MINUS_ZERO), 0, word);
