/**
 * Core memory: one to sixteen banks of 4,096 words. The processor, the console and the devices all use this class, so
 * the engine can be told of every write. It starts as zeros, whereas real core keeps its contents without power.
 */

export class Memory {
  /** Called after the words from `from` up to, but not including, `to` were written. */
  onWrite: (from: number, to: number) => void = () => {};

  /** The number of words must be a power of two. */
  constructor(private words: Int32Array) {}

  get size(): number {
    return this.words.length;
  }

  /** For an engine, which must have the words in an array of its own. */
  moveTo(words: Int32Array): void {
    words.set(this.words);
    this.words = words;
  }

  /** Drops the address bits that this much memory does not have. */
  wrap(address: number): number {
    return address & (this.size - 1);
  }

  read(address: number): number {
    return this.words[this.wrap(address)];
  }

  write(address: number, word: number): void {
    const at = this.wrap(address);
    this.words[at] = word;
    this.onWrite(at, at + 1);
  }

  /** A view, not a copy. It ends early at the end of memory. */
  readBlock(address: number, count: number): Readonly<Int32Array> {
    return this.words.subarray(address, address + count);
  }

  writeBlock(address: number, words: ArrayLike<number>): void {
    this.words.set(words, address);
    this.onWrite(address, address + words.length);
  }

  /** Like `writeBlock`, but writes only the words that differ. */
  restoreBlock(address: number, words: readonly number[]): void {
    const present = this.readBlock(address, words.length);
    for (let index = 0; index < present.length; index++) {
      if (present[index] !== words[index]) this.write(address + index, words[index]);
    }
  }
}
