/** Gives addresses to the words, literals and variables of one pass. */

import { ADDRESS_MASK, BANK_WORDS, bankOf, octalAddress, octalWord, WORD_MASK } from '../../emulator/word.ts';
import { LineError, type Report } from '../diagnostics/report.ts';
import { addressValue, LITERAL, numberValue, UNSURE, type Value } from '../parse/value.ts';
import type { Name } from '../parse/vocabulary.ts';
import { describePlace } from '../source/place.ts';
import type { AssembledWord, Place } from '../types.ts';
import type { Symbols, Variable } from './symbols.ts';

const DEFAULT_ORIGIN = 4;

type Content = Omit<AssembledWord, 'address'>;

/** An operand has 12 bits and reaches only its own bank, so each bank has its own literals and variables. */
class Bank {
  /** The first address above everything in the bank so far. */
  top: number;
  /** The first address after the bank. */
  readonly end: number;
  /** The address of each pool so far. */
  readonly pools: number[] = [];
  /** The literals that wait for a pool. */
  readonly literals: Content[] = [];
  /** The index in `literals` of each value so far. */
  readonly offsets = new Map<string, number>();
  /** A pool reserves a word for every literal met, although equal literals share one. */
  literalsMet = 0;
  variableBlocks = 0;

  constructor(readonly number: number) {
    this.top = number * BANK_WORDS;
    this.end = this.top + BANK_WORDS;
  }
}

export class Layout {
  start: number | undefined;
  location = DEFAULT_ORIGIN;
  readonly words: AssembledWord[] = [];
  readonly reserved: { address: number; length: number }[] = [];
  /** The first origin, count or length that used a name whose value was not known yet. */
  guessed: Place | undefined;
  private current = new Bank(0);
  /** Bank 0, and each bank that an origin has chosen, by number. */
  private readonly banks = new Map([[0, this.current]]);
  /** For each address, the statement that put a word there. */
  private readonly owners = new Map<number, Place>();
  /** What was wrong with the previous word, so that a run of such words is reported once. */
  private problem: 'overlap' | 'full' | 'lost' | undefined;

  constructor(
    private readonly report: Report,
    private readonly symbols: Symbols,
    private readonly earlier?: Layout,
  ) {}

  /** The number of the bank that is being filled. */
  get bank(): number {
    return this.current.number;
  }

  hasBank(number: number): boolean {
    return this.banks.has(number);
  }

  here(): Value {
    return addressValue(this.location & WORD_MASK, this.bank);
  }

  /** Notes that later addresses depend on this value. */
  dependOn(value: Value, place: Place): void {
    if (value.traits & UNSURE) this.guessed ??= place;
  }

  /** A `relative` origin, such as `. 20/`, sets space aside, and so stays in its bank. */
  setOrigin(origin: Value, place: Place, relative: boolean): void {
    const { word, mnemonic } = origin;
    this.dependOn(origin, place);
    if (mnemonic && word >= BANK_WORDS) {
      const hint = 'a slash that touches an expression sets the origin; put a space before it';
      throw new LineError('location', `origin ${octalWord(word)} is an instruction, not an address`, place, hint);
    }
    const reserves = relative && word >= this.location;
    if (!reserves && word > ADDRESS_MASK)
      throw new LineError('location', `origin ${octalWord(word)} is above 177777`, place);
    if (reserves && word > this.current.end) throw this.overflow(place);
    if (reserves) this.reserve(word - this.location);
    else {
      this.current = this.banks.get(bankOf(word)) ?? new Bank(bankOf(word));
      this.banks.set(this.bank, this.current);
      this.location = word;
    }
    if (this.problem !== 'lost') this.problem = undefined;
  }

  /** Stores a word at the location. Returns it for the listing, even if it will not load. */
  store(
    value: number,
    kind: Content['kind'],
    mnemonic: string | undefined,
    place: Place,
    calls: Content['calls'],
  ): AssembledWord {
    const address = this.location;
    const word = { address, value, kind, mnemonic, place, calls };
    const problem = this.start !== undefined ? 'lost' : this.fits(1) ? undefined : 'full';
    this.advance(1);
    if (problem) this.complain(problem, word);
    else {
      this.claim(address, place, calls.at(-1)?.place ?? place);
      this.words.push(word);
    }
    return word;
  }

  private claim(address: number, place: Place, owner: Place): void {
    const before = this.owners.get(address);
    if (before && this.problem !== 'overlap') {
      const message = `this replaces what ${describePlace(before, place)} put at ${octalAddress(address)}`;
      this.report.warn('overlap', message, place);
    }
    this.problem = before && 'overlap';
    this.owners.set(address, owner);
  }

  private complain(problem: 'full' | 'lost', { place, kind }: Pick<AssembledWord, 'place' | 'kind'>): void {
    if (this.problem === problem && kind !== 'literal') return;
    if (problem === 'lost') {
      const message = kind === 'literal' ? 'this literal is pooled after "start"' : 'this comes after "start"';
      this.report.warn('after-start', `${message}, and will not be loaded`, place, 'put `start` last');
    } else if (this.problem !== problem) this.report.caught(this.overflow(place));
    this.problem = problem;
  }

  private overflow(place: Place): LineError {
    const { end } = this.current;
    const hint =
      end > ADDRESS_MASK ? undefined : `the next bank needs an origin of its own, such as \`${end.toString(8)}/\``;
    return new LineError('location', `the program runs past address ${octalAddress(end - 1)}`, place, hint);
  }

  private fits(length: number): boolean {
    return this.location + length <= this.current.end;
  }

  private advance(length: number): void {
    const { current } = this;
    const location = this.location + length;
    this.location = location;
    if (location > current.top) current.top = location;
  }

  private reserve(length: number): void {
    // The spare room after a pool of literals may run past the end of the bank.
    const inBank = Math.min(length, this.current.end - this.location);
    if (inBank > 0) this.reserved.push({ address: this.location, length: inBank });
    if (length > 0) this.advance(length);
  }

  /** The address of a literal, in the pool where the previous pass put the next one. A string has several words. */
  literal(values: readonly Value[], place: Place): Value {
    const bank = this.current;
    const { calls } = this.report;
    const identity = values.map(({ word }) => word).join();
    const offset = bank.offsets.get(identity) ?? bank.literals.length;
    if (!bank.offsets.has(identity)) {
      bank.offsets.set(identity, offset);
      for (const { word, mnemonic } of values)
        bank.literals.push({ value: word, kind: 'literal', mnemonic, place, calls });
    }
    bank.literalsMet += values.length;
    const index = bank.pools.length;
    const addressIn = (layout: Layout | undefined): Value | undefined => {
      const pool = layout?.banks.get(bank.number)?.pools[index];
      return pool === undefined ? undefined : addressValue(pool + offset, bank.number, LITERAL);
    };
    return addressIn(this.earlier) ?? numberValue(0, UNSURE, () => addressIn(this));
  }

  placeLiterals(): AssembledWord[] {
    const bank = this.current;
    bank.pools.push(this.location);
    const words = bank.literals
      .splice(0)
      .map(({ value, kind, mnemonic, place, calls }) => this.store(value, kind, mnemonic, place, calls));
    this.reserve(bank.literalsMet - words.length);
    bank.offsets.clear();
    bank.literalsMet = 0;
    return words;
  }

  /** A variable belongs to the bank in which it is first mentioned. */
  addVariable(name: Name, length: number, dec: boolean): void {
    this.symbols.variables.set(name.key, { name, length, bank: this.bank, dec });
  }

  private waitingVariables(): Variable[] {
    return [...this.symbols.variables.values()].filter(({ bank }) => bank === this.bank);
  }

  /** True if this bank has had its `variables`, and more variables have come since. */
  needsSecondBlock(): boolean {
    return this.current.variableBlocks > 0 && this.waitingVariables().length > 0;
  }

  placeVariables(): void {
    this.current.variableBlocks++;
    for (const { name, length, dec } of this.waitingVariables()) {
      this.symbols.variables.delete(name.key);
      // A label or an assignment of the same name wins. DEC's MACRO sets the room aside all the same.
      const taken = this.symbols.definitions.has(name.key);
      if (taken && !dec) continue;
      if (!this.fits(length)) this.complain('full', { place: name.place, kind: 'data' });
      else this.claim(this.location, name.place, name.place);
      if (!taken) this.symbols.define(name, 'variable', this.here());
      this.reserve(length);
    }
  }

  /** Puts the literals and variables that no `constants` or `variables` followed above the rest of their bank. */
  placeLeftovers(): { leftovers: AssembledWord[]; unplaced?: Place } {
    const { start } = this;
    const leftovers: AssembledWord[] = [];
    let unplaced: Place | undefined;
    this.start = undefined;
    for (const bank of this.banks.values()) {
      this.current = bank;
      this.location = bank.top;
      const [literal] = bank.literals;
      const [variable] = this.waitingVariables();
      if (literal) this.warnOfLiteral(literal);
      for (const word of literal ? this.placeLiterals() : []) leftovers.push(word);
      if (variable) this.warnOfVariable(variable);
      this.placeVariables();
      unplaced ??= literal?.place ?? variable?.name.place;
    }
    this.start = start;
    return { leftovers, unplaced };
  }

  /** Where a missing `constants` or `variables` belongs. */
  private get endOfBank(): string {
    return this.banks.size > 1 ? `at the end of bank ${this.bank}` : 'just before `start`';
  }

  private warnOfLiteral({ place, calls }: Content): void {
    const message = `no "constants" follows this literal, so the pool is put at ${octalAddress(this.location)}`;
    this.report.calls = calls;
    this.report.warn('no-constants', message, place, `add a line \`constants\` ${this.endOfBank}`);
    this.report.calls = [];
  }

  private warnOfVariable({ name }: Variable): void {
    const message = `no "variables" follows "${name.spelling}", so it is put at ${octalAddress(this.location)}`;
    this.report.warn('no-variables', message, name.place, `have one line \`variables\`, ${this.endOfBank}`);
  }

  /** True if each pool has the same address as in the previous pass. */
  poolsStayed(): boolean {
    return [...this.banks.values()].every(({ number, pools }) =>
      pools.every((address, index) => address === this.earlier?.banks.get(number)?.pools[index]),
    );
  }
}
