/**
 * The uses of `cycles` in one pass. They get their values from an earlier pass, since the code that they measure may
 * lie further down.
 */

import { BANK_WORDS, bankOf, OPERAND_MASK, octalWord, WORD_MASK } from '../../emulator/word.ts';
import type { Scanner } from '../parse/scanner.ts';
import { COMPUTED, combine, numberValue, UNSURE, type Value } from '../parse/value.ts';
import type { AssembledWord, Place, Timing } from '../types.ts';
import type { DirectiveContext } from './context.ts';
import type { Layout } from './layout.ts';
import type { Section } from './sections.ts';
import { memoryOf } from './steps.ts';
import { measure } from './timing.ts';

type Range = Pick<Timing, 'from' | 'to' | 'total'>;

/** Undefined if the two arguments of a `cycles` at `address` are no range. */
function rangeOf([first, end]: readonly Value[], address: number): Range | undefined {
  if (!end) return { from: address, to: address, total: first.word };
  const inOneBank = first.word <= end.word && end.word <= (bankOf(first.word) + 1) * BANK_WORDS;
  return inOneBank ? { from: first.word, to: end.word } : undefined;
}

export class Timer {
  readonly timings: Timing[] = [];
  /** The arguments and the section of each timing. */
  private readonly uses: { readonly values: readonly Value[]; readonly section: Section }[] = [];
  /** The words that lack the value of a name or a literal further down. */
  private readonly unfinished: { readonly word: AssembledWord; readonly value: Value }[] = [];

  /** `given` has a value for each use, in order. Beyond its end, the value is 1. */
  constructor(private readonly given: readonly number[]) {}

  cycles(context: DirectiveContext, scanner: Scanner, values: readonly Value[], place: Place): Value {
    const { layout, report, scopes } = context;
    const address = layout.location;
    const range = rangeOf(values, address);
    if (range) context.countWork(scanner, (range.to - range.from) >> 3);
    else if (values.every((value) => context.isFinal(value))) {
      const message = `${octalWord(values[0].word)} to ${octalWord(values[1].word)} is no range of addresses`;
      const hint = 'give the first address, and then the one after the last, in one bank';
      report.error('arithmetic', message, place, hint);
    }
    const cycles = this.given[this.timings.length] ?? 1;
    if (!context.defining) {
      this.timings.push({ from: 0, to: 0, ...range, cycles, address, place, calls: report.calls });
      this.uses.push({ values, section: scopes.section });
    }
    return numberValue(cycles < 0 ? WORD_MASK + cycles : cycles, COMPUTED);
  }

  /** Called after pass 2. Returns the value that each use should have had. */
  measure({ words, start }: Layout): readonly number[] {
    return this.timings.length === 0 ? this.given : measure(this.timings, memoryOf(words), start);
  }

  noteUnfinished(word: AssembledWord, value: Value): void {
    this.unfinished.push({ word, value });
  }

  /**
   * Called after pass 1, whose words lack their forward references. Adds those in, and measures the uses in the sections
   * that are live. That is nearly always right, and saves running pass 2 only to have words to measure.
   */
  estimate({ words, start }: Layout): readonly number[] {
    if (this.timings.length === 0) return this.given;
    const finish = (value: Value): Value => {
      const found = value.lacks?.();
      // Sections that prove unused can push an address past the end of its bank, where it would carry into the opcode.
      if (!found || (found.addresses > 0 && found.operand > OPERAND_MASK)) return value;
      return combine('+', { ...value, traits: value.traits & ~UNSURE }, found);
    };
    const memory = memoryOf(words);
    for (const { word, value } of this.unfinished) {
      const { address, kind, mnemonic, place, calls } = word;
      if (memory.get(address) === word)
        memory.set(address, { address, value: finish(value).word, kind, mnemonic, place, calls });
    }
    const ranges = this.timings.map(({ address }, index) => {
      const values = this.uses[index].values.map(finish);
      return values.some(({ traits }) => traits & UNSURE) ? undefined : rangeOf(values, address);
    });
    const timings = this.timings.map((timing, index) => ({ ...timing, ...ranges[index] }));
    return measure(timings, memory, start)
      .map((cycles, index) => (ranges[index] ? cycles : timings[index].cycles))
      .filter((_, index) => this.uses[index].section.live);
  }
}
