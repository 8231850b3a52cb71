/** Names: how they are compared, which are built in, and how they may be abbreviated. */

import { INDIRECT, INSTRUCTION_SET, INSTRUCTIONS, shiftBits } from '../../emulator/cpu/instructions.ts';
import type { Place } from '../source/place.ts';
import { COMPUTED, numberValue, opcodeValue, type Value } from './value.ts';

export interface Name {
  /** Without overbars. */
  readonly spelling: string;
  /** Two names with the same key are the same name. It is the first six characters, until `Scopes` gives another. */
  readonly key: string;
  readonly barred: boolean;
  /** In DEC's dialect, `spelling` is in lower case. This is set if the name was written with a capital, as a dummy is. */
  readonly capital?: boolean;
  readonly place: Place;
  /** For a definition, its name in the list of symbols if that is not its spelling, or null if it is not listed. */
  readonly listed?: string | null;
  /** It is defined where every character counts. */
  readonly long?: boolean;
}

/** Names are made by the thousand, and V8 reads them far sooner if all have the same fields. A spread would not do. */
export function withKey(
  { spelling, barred, capital, place }: Name,
  key: string,
  listed?: Name['listed'],
  long?: boolean,
): Name {
  return { spelling, key, barred, capital, place, listed, long };
}

/** True for the kinds of symbol whose value is an address. */
export const isAddressKind = (kind: string | undefined): boolean => kind === 'label' || kind === 'variable';

export const isLocal = (spelling: string): boolean => spelling[0] === '.';

export const keyOfName = (spelling: string): string => (spelling.length > 6 ? spelling.slice(0, 6) : spelling);

/** A dummy is another name than the symbol of the same letters. */
export const dummySpelling = ({ spelling, capital }: Name): string => (capital ? spelling.toUpperCase() : spelling);

export const PERMANENT_SYMBOLS: ReadonlyMap<string, Value> = new Map([
  ...[...INSTRUCTIONS.values()].map(({ name, word }) => [name, opcodeValue(word, name)] as const),
  ['i', opcodeValue(INDIRECT)],
  ...[1, 2, 3, 4, 5, 6, 7, 8, 9].map((places) => [`${places}s`, numberValue(shiftBits(places), COMPUTED)] as const),
]);

/** `ioh`, and the instructions of optional hardware. Like all that macro1 lacks, they yield to a program's own names. */
export const EXTRA_INSTRUCTIONS = INSTRUCTION_SET.filter(
  ({ name, needs }) => name === 'ioh' || (needs !== undefined && !INSTRUCTIONS.has(name)),
);

export const EXTRA_SYMBOLS: ReadonlyMap<string, Value> = new Map(
  EXTRA_INSTRUCTIONS.map(({ name, word }) => [name, opcodeValue(word, name)]),
);

/** What the table of DEC's MACRO has besides. Its drum is not the Type 23. */
const DEC_ONLY = {
  ...{ clo: 0o651600, sni: 0o644000, spq: 0o650500, szm: 0o640500, sft: 0o660000 },
  ...{ lai: 0o760040, lap: 0o760300, lia: 0o760020, swp: 0o760060 },
  ...{ ioh: 0o730000, dia: 0o720060, dba: 0o720061, dcc: 0o720062, dra: 0o720063 },
};

export const DEC_SYMBOLS: ReadonlyMap<string, Value> = new Map([
  ...PERMANENT_SYMBOLS,
  ...Object.entries(DEC_ONLY).map(([name, word]) => [name, opcodeValue(word, name)] as const),
]);

const CONDITIONALS = ['if', 'ifdef', 'ifndef', 'ifused', 'else', 'endif'] as const;
export type Conditional = (typeof CONDITIONALS)[number];
const DECLARATIONS = ['alphabet', 'assert', 'export', 'fields', 'longnames', 'module', 'weak'] as const;
export type Declaration = (typeof DECLARATIONS)[number];

/** The statements that macro1 lacks, and that must be spelt in full. */
export type Extension = Conditional | Declaration;
export const EXTENSIONS: ReadonlySet<string> = new Set([...CONDITIONALS, ...DECLARATIONS]);
export const isExtension = (word: string): word is Extension => EXTENSIONS.has(word);

/** A name is a function only if a bracket touches it, so a program may have a symbol of the same name. */
export const isFunction = (spelling: string, next: string): boolean =>
  next === '[' && (spelling === 'sin' || spelling === 'cos' || spelling === 'cycles');

/** The pseudo-instructions that are terms of an expression. */
const TERMS = ['character', 'decimal', 'flexo', 'octal'] as const;
export type TermWord = (typeof TERMS)[number];

/** The pseudo-instructions that are statements. */
const STATEMENTS = ['constants', 'define', 'expunge', 'noinput', 'repeat', 'start', 'text', 'variables'] as const;
export type Directive = (typeof STATEMENTS)[number] | 'dimension' | 'include';

/** `dimension` and `include` are left out: macro1 lacks them, so a source may use those names for its own ends. */
export const PSEUDO_INSTRUCTIONS = [...TERMS, ...STATEMENTS];

/** A name and its abbreviations have these characters in common. */
export const stemOf = (spelling: string): string => spelling.slice(0, 3);

const PSEUDO_BY_STEM = new Map(PSEUDO_INSTRUCTIONS.map((word) => [stemOf(word), word]));

/** The pseudo-instruction that has the same stem as a name. */
export const pseudoLike = (spelling: string): TermWord | Directive | undefined => PSEUDO_BY_STEM.get(stemOf(spelling));

export const isPseudoOp = (key: string): boolean => keyOfName(pseudoLike(key) ?? '') === key;

export const isTermWord = (word: string | undefined): word is TermWord => TERMS.includes(word as TermWord);

/** Inside an expression, an abbreviation must be a prefix of at least four letters. */
export function termWordOf(spelling: string): TermWord | undefined {
  const word = spelling.length >= 4 ? pseudoLike(spelling) : undefined;
  return isTermWord(word) && word.startsWith(spelling) ? word : undefined;
}
