/** Reading and writing a program's memory by label. */

/** Reads the program's memory by label. An unknown label throws. */
export interface LabelledMemory {
  has(label: string): boolean;
  address(label: string): number;
  /** The 18 bits at a label, or `offset` words after it. */
  word(label: string, offset?: number): number;
  /** The same as a signed number. Both zeros give 0. */
  number(label: string, offset?: number): number;
}

/** Words to deposit from a label on. A negative number is stored in ones' complement. */
export interface Patch {
  readonly label: string;
  readonly offset?: number;
  readonly words: readonly number[];
}
