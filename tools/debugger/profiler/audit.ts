/**
 * Compares the time that a program charges to the kit's word `work` with the time that it takes.
 *
 * The assembler knows the balance at each word that a `charge` answers for: the time that has been charged and not yet
 * run there. From one such word to the next, the balance should change by what was charged less what was run. Any
 * difference is the error of the first. A routine that counts by `spend` has no balances, so is judged as a whole.
 */

import { Charges } from '../../../asm/pass/charges.ts';
import type { Assembly } from '../../../asm/types.ts';
import { CYCLE_US, MNEMONICS, OPCODE_MASK } from '../../../emulator/cpu/instructions.ts';
import type { MachineView } from '../../../emulator/machine-view.ts';
import { FIELD, NOWHERE, RECORD_LENGTH } from '../../../emulator/trace.ts';
import { MINUS_ZERO, toSigned } from '../../../emulator/word.ts';
import { formatLine, type SourceMap } from '../../program/source-map.ts';
import { sum } from '../../text/format.ts';
import type { ProfileRow, StretchReader } from './counters.ts';

const { dac, dzm } = MNEMONICS.memory;
const NOT_MET = Number.POSITIVE_INFINITY;

/** An error is the true time less the charged time, so a positive one makes a frame late. */
export interface WrongLine {
  /** Such as `game.mac:12`. */
  readonly line: string;
  readonly text: string;
  readonly errorUs: number;
}

/** The frame whose charges were furthest from the truth. A frame here runs from one `pace` to the next. */
export interface ChargeAudit {
  readonly errorUs: number;
  /** The greatest error first. */
  readonly lines: readonly WrongLine[];
}

/** One call that is in progress, or the main program. */
interface Account {
  readonly row: ProfileRow;
  /** The word that answers for the error: the last with a balance, or else the first to store into `work`, or `NOWHERE`. */
  address: number;
  /** The time run less the time charged since then, less the balance there. */
  owedUs: number;
  /** Set once it has cleared `work`. The rest of its time is the wait for the next frame. */
  idles: boolean;
}

/** The address of `work`, in a program that has the assembler count its time and is not paced by the clock. */
export function workAddress({ timings, symbols }: Assembly): number | undefined {
  const named = (name: string): number | undefined => symbols.find((symbol) => symbol.name === name)?.value;
  return timings.length === 0 || named('clocked') ? undefined : (named('pace.work') ?? named('work'));
}

export class Auditor {
  readonly #charges: Charges;
  /** What `#charges` says, by address. A balance is NaN where there is none, and `NOT_MET` until the word first runs. */
  readonly #balancesUs: Float64Array;
  readonly #pricesUs: Float64Array;
  readonly #isCharge: Uint8Array;
  readonly #skipRight: StretchReader;
  readonly #accounts: Account[] = [];
  /** The last of those. */
  #current: Account;
  /** The errors of this frame, by address. */
  readonly #errors = new Map<number, number>();
  #worst: { errorUs: number; errors: Map<number, number> } | undefined;
  /** False until the first `pace`, since what a program does once at its start need not be charged. */
  #pacing = false;
  /** True from the word that loads a charge to the one that stores it. */
  #charging = false;
  #address: number;
  #total: number;

  constructor(
    machine: MachineView,
    private readonly map: SourceMap,
    { words, timings, start }: Assembly,
    private readonly work: number,
    main: ProfileRow,
  ) {
    this.#charges = new Charges(new Map(words.map((word) => [word.address, word])), timings, start);
    this.#address = machine.registers.pc;
    this.#total = machine.peek(work);
    const { memoryWords } = machine.options;
    this.#balancesUs = new Float64Array(memoryWords).fill(NOT_MET);
    this.#pricesUs = new Float64Array(memoryWords);
    this.#isCharge = new Uint8Array(memoryWords);
    this.#skipRight = this.#makeSkipRight();
    this.#current = this.#open(main, 0);
  }

  /** Call it whenever the routines in progress may have changed. The main program comes first. */
  regroup(chain: readonly ProfileRow[]): void {
    const accounts = this.#accounts;
    while (accounts.length > chain.length || this.#current.row !== chain[accounts.length - 1]) this.#close();
    while (accounts.length < chain.length) {
      const priceUs = this.#pricesUs[this.#address];
      this.#credit(this.#current, -priceUs);
      this.#current = this.#open(chain[accounts.length], priceUs);
    }
  }

  /** Takes the records of instructions, between `from` and `to`, that all ran in the current routine. */
  follow(records: Int32Array, from: number, to: number): void {
    for (let at = from; at < to; at += RECORD_LENGTH) {
      if (!this.#charging) at = this.#skipRight(records, at, to);
      if (at === to) return;
      this.arrive(records[at + FIELD.address]);
      if (records[at + FIELD.operand] === this.work) this.#bookWork(records, at);
      this.spend(records[at + FIELD.timeUs]);
    }
  }

  /** Judges the balance before an instruction. */
  arrive(address: number): void {
    if (this.#balancesUs[address] === NOT_MET) this.#lookUp(address);
    const balanceUs = this.#balancesUs[address];
    if (!Number.isNaN(balanceUs) && !this.#charging) this.#settle(this.#current, balanceUs, address);
    if (this.#isCharge[address]) this.#charging = true;
    this.#address = address;
  }

  spend(timeUs: number): void {
    const account = this.#current;
    if (account.idles) this.#credit(account, timeUs);
    account.owedUs += timeUs;
  }

  /** Undefined if the program never went from one `pace` to another. */
  summary(): ChargeAudit | undefined {
    if (!this.#worst) return undefined;
    const lines = new Map<string, WrongLine>();
    for (const [address, errorUs] of this.#worst.errors) {
      const place = this.map.placeOf(address);
      const line = place ? formatLine(place) : this.map.nameOrNumber(address);
      const text = place ? this.map.textOf(place).trim().replace(/\s+/g, ' ') : '';
      lines.set(line, { line, text, errorUs: errorUs + (lines.get(line)?.errorUs ?? 0) });
    }
    const wrong = [...lines.values()].map((each) => ({ ...each, errorUs: Math.round(each.errorUs) }));
    return {
      errorUs: Math.round(this.#worst.errorUs),
      lines: wrong.filter(({ errorUs }) => errorUs !== 0).sort((a, b) => Math.abs(b.errorUs) - Math.abs(a.errorUs)),
    };
  }

  #lookUp(address: number): void {
    this.#balancesUs[address] = (this.#charges.balanceAt(address) ?? Number.NaN) * CYCLE_US;
    this.#pricesUs[address] = this.#charges.priceAt(address) * CYCLE_US;
    this.#isCharge[address] = Number(this.#charges.isCharge(address));
  }

  /** The short path of `follow`. It passes over instructions up to a charge, a use of `work` or an error. */
  #makeSkipRight(): StretchReader {
    const { address: ADDRESS, operand: OPERAND, timeUs: TIME } = FIELD;
    const [STEP, work, balancesUs, isCharge] = [RECORD_LENGTH, this.work, this.#balancesUs, this.#isCharge];
    return (records, from, to) => {
      const account = this.#current;
      const { idles } = account;
      let { owedUs, address: answering } = account;
      let idleUs = 0;
      let at = from;
      for (; at < to; at += STEP) {
        const address = records[at + ADDRESS];
        if (isCharge[address] === 1 || records[at + OPERAND] === work) break;
        if (owedUs === -balancesUs[address]) answering = address;
        else if (!Number.isNaN(balancesUs[address])) break;
        if (idles) idleUs += records[at + TIME];
        else owedUs += records[at + TIME];
      }
      account.owedUs = owedUs + idleUs;
      account.address = answering;
      this.#credit(account, idleUs);
      if (at > from) this.#address = records[at - STEP + ADDRESS];
      return at;
    };
  }

  /** For an instruction whose operand is `work`. */
  #bookWork(records: Int32Array, at: number): void {
    const account = this.#current;
    // A store through a pointer or an `xct` neither ends a frame nor finishes a charge.
    const opcode = records[at + FIELD.extraReads] === 0 ? records[at + FIELD.word] & OPCODE_MASK : 0;
    const total = records[at + FIELD.value];
    if (opcode === dzm) this.#endFrame(account);
    else if (!account.idles)
      this.#credit(account, toSigned((total - this.#total + MINUS_ZERO) % MINUS_ZERO) * CYCLE_US);
    if (opcode === dac) {
      if (account.address === NOWHERE) account.address = this.#address;
      this.#charging = false;
    }
    this.#total = total;
  }

  #credit(account: Account, timeUs: number): void {
    const { row } = account;
    row.chargedUs = (row.chargedUs ?? 0) + timeUs;
    account.owedUs -= timeUs;
  }

  /** A routine with no charge of its own has a price, which its caller pays. */
  #open(row: ProfileRow, priceUs: number): Account {
    const account = { row, address: NOWHERE, owedUs: 0, idles: false };
    this.#credit(account, priceUs);
    this.#accounts.push(account);
    return account;
  }

  /** A routine that neither charges nor spends leaves its error to the call. */
  #close(): void {
    const account = this.#accounts.pop() as Account;
    this.#current = this.#accounts[this.#accounts.length - 1];
    if (account.idles) this.#credit(account, account.owedUs);
    else if (account.address === NOWHERE || account.address === this.#address) this.#current.owedUs += account.owedUs;
    else this.#settle(account, 0);
  }

  /** Books the error up to a word where the balance is known, and makes `next` answer for what follows. */
  #settle(account: Account, balanceUs: number, next = NOWHERE): void {
    const errorUs = account.owedUs + balanceUs;
    if (errorUs !== 0) {
      // An error that comes before a routine's first balance is its call's.
      const address = account.address === NOWHERE ? this.#address : account.address;
      this.#errors.set(address, (this.#errors.get(address) ?? 0) + errorUs);
    }
    account.owedUs = -balanceUs;
    account.address = next;
  }

  #endFrame(account: Account): void {
    const [main] = this.#accounts;
    if (account !== main) account.idles = true;
    // A main loop that counts by `spend` has no exit, so is judged here.
    if (this.#charges.balanceAt(main.address) === undefined) this.#settle(main, 0);
    const errorUs = sum([...this.#errors.values()], (each) => each);
    if (this.#pacing && Math.abs(errorUs) >= Math.abs(this.#worst?.errorUs ?? 0)) {
      this.#worst = { errorUs, errors: new Map(this.#errors) };
    }
    this.#pacing = true;
    this.#errors.clear();
  }
}
