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
import { FIELD, NOWHERE } from '../../../emulator/trace.ts';
import { MINUS_ZERO, toSigned } from '../../../emulator/word.ts';
import { formatLine, type SourceMap } from '../../program/source-map.ts';
import { sum } from '../../text/format.ts';
import type { ProfileCounter } from './counters.ts';

const { dac, dzm } = MNEMONICS.memory;
/** What the assembler knows of a word. It is looked up when the word first runs. */
const NOT_LOOKED_UP = 0;
const NO_BALANCE = 1;
const BALANCE = 2;
const CHARGE = 3;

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
  readonly counter: ProfileCounter;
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
  /** By address. */
  readonly #kinds: Uint8Array;
  readonly #balancesUs: Float64Array;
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
    main: ProfileCounter,
  ) {
    this.#charges = new Charges(new Map(words.map((word) => [word.address, word])), timings, start);
    this.#address = machine.registers.pc;
    this.#total = machine.peek(work);
    this.#kinds = new Uint8Array(machine.options.memoryWords);
    this.#balancesUs = new Float64Array(machine.options.memoryWords);
    this.#current = this.#open(main, 0);
  }

  /** Call it before `arrive` whenever the routines in progress may have changed. The main program comes first. */
  regroup(chain: readonly ProfileCounter[]): void {
    const accounts = this.#accounts;
    while (accounts.length > chain.length || this.#current.counter !== chain[accounts.length - 1]) this.#close();
    while (accounts.length < chain.length) {
      const priceUs = this.#charges.priceAt(this.#address) * CYCLE_US;
      this.#credit(this.#current, -priceUs);
      this.#current = this.#open(chain[accounts.length], priceUs);
    }
  }

  /** Call it before each instruction. */
  arrive(address: number): void {
    const kind = this.#kinds[address] === NOT_LOOKED_UP ? this.#lookUp(address) : this.#kinds[address];
    if (kind !== NO_BALANCE && !this.#charging) this.#settle(this.#current, this.#balancesUs[address], address);
    if (kind === CHARGE) this.#charging = true;
    this.#address = address;
  }

  /** Call it after each instruction, with its record. */
  follow(records: Int32Array, at: number): void {
    if (records[at + FIELD.operand] === this.work) this.#bookWork(records, at);
    this.spend(records[at + FIELD.timeUs]);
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

  #lookUp(address: number): number {
    const balance = this.#charges.balanceAt(address);
    this.#balancesUs[address] = (balance ?? 0) * CYCLE_US;
    this.#kinds[address] = this.#charges.isCharge(address) ? CHARGE : balance === undefined ? NO_BALANCE : BALANCE;
    return this.#kinds[address];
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
    const { row } = account.counter;
    row.chargedUs = (row.chargedUs ?? 0) + timeUs;
    account.owedUs -= timeUs;
  }

  /** A routine with no charge of its own has a price, which its caller pays. */
  #open(counter: ProfileCounter, priceUs: number): Account {
    const account = { counter, address: NOWHERE, owedUs: 0, idles: false };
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
