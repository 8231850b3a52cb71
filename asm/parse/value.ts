/** The value of an expression: its word, and the facts about how it was written that the lint needs. */

import { BANK_WORDS, onesAdd, SIGN, toSigned, toWord, WORD_BITS, WORD_MASK } from '../../emulator/word.ts';

export interface Value {
  readonly word: number;
  /** The first opcode in it. */
  readonly mnemonic: string | undefined;
  /** Opcodes added, less opcodes subtracted. */
  readonly opcodes: number;
  /** The part of the word that comes from neither an opcode nor `i`, with 12 bits of each address. */
  readonly operand: number;
  /** Addresses added, less addresses subtracted. */
  readonly addresses: number;
  /** The bank numbers of the addresses added, less those of the addresses subtracted. */
  readonly banks: number;
  /** A set of the bits below. */
  readonly traits: number;
  /** If an `UNSURE` word lacks only one term, to be added, this finds the term when the pass is over. */
  readonly lacks: (() => Value | undefined) | undefined;
}

/** It depends on a name whose value is not known yet. */
export const UNSURE = 1;
/** Its operand is more than one plain number. */
export const COMPUTED = 2;
/** It has more than one opcode, so the mnemonic may not say what it does. */
export const MIXED = 4;
/** It has a label of a macro body, which is an offset. */
export const OFFSET = 8;
/** It has an address: `R`, `.` or a label outside a macro. */
export const ADDRESS = 16;
/** It has the address of a literal. */
export const LITERAL = 32;
/** It has `i`. */
export const DEFERRED = 64;

export function numberValue(word: number, traits = 0, lacks?: Value['lacks']): Value {
  return { word, mnemonic: undefined, opcodes: 0, operand: word & WORD_MASK, addresses: 0, banks: 0, traits, lacks };
}

/** An opcode, or without a mnemonic `i`. */
export function opcodeValue(word: number, mnemonic?: string): Value {
  const [opcodes, traits] = mnemonic ? [1, 0] : [0, DEFERRED];
  return { word, mnemonic, opcodes, operand: 0, addresses: 0, banks: 0, traits, lacks: undefined };
}

/** `bank` is given because the address just after a full bank still belongs to that bank. */
export function addressValue(address: number, bank: number, more = 0): Value {
  const operand = address - bank * BANK_WORDS;
  const traits = COMPUTED | ADDRESS | more;
  return {
    word: address,
    mnemonic: undefined,
    opcodes: 0,
    operand,
    addresses: 1,
    banks: bank,
    traits,
    lacks: undefined,
  };
}

/** True if it has an opcode or `i`. An address then has only 12 bits, and otherwise all 16. */
export const isInstruction = ({ mnemonic, traits }: Value): boolean =>
  mnemonic !== undefined || (traits & DEFERRED) !== 0;

/** The bits that `value` gives to a sum with `other`. */
function wordBeside(value: Value, other: Value): number {
  return value.banks !== 0 && isInstruction(other) && !isInstruction(value) ? value.operand : value.word;
}

export const ZERO = numberValue(0);
export const UNKNOWN = numberValue(0, UNSURE);

export function negate({ word, mnemonic, opcodes, operand, addresses, banks, traits }: Value): Value {
  return {
    word: word ^ WORD_MASK,
    mnemonic,
    // `-opcodes` could be -0, and V8 would then store every value's count as a float.
    opcodes: 0 - opcodes,
    operand: operand && operand ^ WORD_MASK,
    addresses: 0 - addresses,
    banks: 0 - banks,
    traits,
    lacks: undefined,
  };
}

/**
 * The end-around carry, as macro1 does it in signed 32 bits: add one to a result above 18 bits. A product or a number
 * that has overflowed into bit 31 is negative, so it gets no carry and keeps its high bits until `truncate`.
 */
function carry(result: number): number {
  return result > WORD_MASK ? (result + 1) & WORD_MASK : result;
}

/** Cuts a value to 18 bits, at the end of an expression. */
export function truncate(value: Value): Value {
  return value.word >> 18 ? { ...value, word: value.word & WORD_MASK } : value;
}

export type Operator = '+' | '-' | '!' | '&' | '*' | '/' | '%' | '<<' | '>>';

/** The greatest fraction, which stands for 1. */
export const ONE = SIGN - 1;

export const signed = ({ word }: Value): number => toSigned(word & WORD_MASK);

const STEPS_IN_A_TURN = 256;

/** `radius` times the sine or cosine of an angle, of which `turn` make a circle. Halves round away from zero. */
export function circular(name: string, angle: number, radius = ONE, turn = STEPS_IN_A_TURN): number {
  const exact = radius * (name === 'sin' ? Math.sin : Math.cos)((2 * Math.PI * (angle % turn)) / turn);
  // The sine of 30 degrees comes out just under a half, so allow for the error of floating point.
  return toWord(Math.sign(exact) * Math.round(Math.abs(exact) + 1e-9));
}

export function combine(operator: Operator, a: Value, b: Value): Value {
  const mnemonic = a.mnemonic ?? b.mnemonic;
  const traits = a.traits | b.traits | (a.operand && b.operand ? COMPUTED : 0) | (a.mnemonic && b.mnemonic ? MIXED : 0);
  const addresses = a.addresses + b.addresses;
  const banks = a.banks + b.banks;
  switch (operator) {
    case '+': {
      const operand = onesAdd(a.operand, b.operand);
      const word = carry((wordBeside(a, b) + wordBeside(b, a)) | 0);
      const lacks = a.traits & b.traits & UNSURE ? undefined : (a.lacks ?? b.lacks);
      return { word, mnemonic, opcodes: a.opcodes + b.opcodes, operand, addresses, banks, traits, lacks };
    }
    case '-':
      return combine('+', a, negate(b));
    case '!': {
      const opcodes = Math.max(a.opcodes, b.opcodes);
      const word = wordBeside(a, b) | wordBeside(b, a);
      return { word, mnemonic, opcodes, operand: a.operand | b.operand, addresses, banks, traits, lacks: undefined };
    }
    case '&':
      return numberValue(a.word & b.word, traits | COMPUTED);
    case '*':
      return numberValue(carry(Math.imul(a.word, b.word)), traits | COMPUTED);
    case '/':
      return numberValue(toWord(Math.trunc(signed(a) / signed(b))), traits | COMPUTED);
    case '%':
      return numberValue(toWord(signed(a) % signed(b)), traits | COMPUTED);
    case '<<':
      return numberValue((a.word << Math.min(signed(b), WORD_BITS)) & WORD_MASK, traits | COMPUTED);
    case '>>':
      return numberValue((a.word & WORD_MASK) >> Math.min(signed(b), WORD_BITS), traits | COMPUTED);
  }
}
