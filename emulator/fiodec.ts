/** The typewriter's six-bit code, from DEC's PDP-1 handbook. Case is a state, changed by two of the codes. */

export const LOWER_CASE = 0o72;
export const UPPER_CASE = 0o74;
export const BLACK = 0o34;
export const RED = 0o35;

/** Runs of codes: the first code, then the lower-case and the upper-case characters. */
const RUNS: readonly [number, string, string][] = [
  [0o00, ' 123456789', ' "\'~⊃∨∧<>↑'],
  [0o20, '0/stuvwxyz', '→?STUVWXYZ'],
  [0o33, ',', '='],
  [0o36, '\t', '\t'],
  [0o40, '·jklmnopqr', '_JKLMNOPQR'],
  [0o54, '-)‾(', '+]|['],
  [0o61, 'abcdefghi', 'ABCDEFGHI'],
  [0o73, '.', '×'],
  [0o75, '\b', '\b'],
  [0o77, '\n', '\n'],
];

/** What people type for the characters that ASCII lacks. These are macro1's choices. */
export const ASCII_STAND_INS: Readonly<Record<string, string>> = {
  '⊃': '#',
  '∨': '!',
  '∧': '&',
  '↑': '^',
  '→': '`',
  '·': '@',
  '‾': '\\',
  '×': '*',
};

export interface Key {
  readonly code: number;
  /** The case that the character needs; none for space, tab, backspace and return. */
  readonly shift?: typeof LOWER_CASE | typeof UPPER_CASE;
}

const lowerCase: string[] = [];
const upperCase: string[] = [];
const keys = new Map<string, Key>();
for (const [first, lower, upper] of RUNS) {
  for (let index = 0; index < lower.length; index++) {
    const code = first + index;
    lowerCase[code] = lower[index];
    upperCase[code] = upper[index];
    keys.set(upper[index], { code, shift: UPPER_CASE });
    keys.set(lower[index], lower[index] === upper[index] ? { code } : { code, shift: LOWER_CASE });
  }
}
for (const [character, standIn] of Object.entries(ASCII_STAND_INS)) keys.set(standIn, keys.get(character) as Key);

/** The key for a character or its ASCII stand-in, if the typewriter has one. */
export function keyOf(character: string): Key | undefined {
  return keys.get(character);
}

/** The character that a code prints, or '' for shifts, colours and unused codes. */
export function characterOf(code: number, upper: boolean): string {
  return (upper ? upperCase : lowerCase)[code] ?? '';
}

/** False for the two keys that leave the carriage where it is, so that the next character strikes over them. */
export function advances(code: number): boolean {
  return code !== 0o40 && code !== 0o56;
}

/** A character as a message names it, even when it cannot be seen. */
export function describeCharacter(character: string): string {
  const point = `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
  return /[\p{C}\p{Z}]/u.test(character) ? point : `"${character}" (${point})`;
}
