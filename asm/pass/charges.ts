/**
 * Works out `cycles[total]`: what each such word, a "charge", must add to the total so that the charges on any path
 * through the program add up to the time of that path.
 *
 * Every address has a balance: the cycles that have been charged and not yet run when the program gets there. An
 * instruction lowers the balance by its time, a charge raises it, and it is 0 at a routine's exit. So balances are found
 * backward from the exits. The balance just before a charge is an unknown, since the charge can make up any difference.
 * The two ways from a skip must need the same balance, and that equation settles one unknown. So a charge in a loop comes
 * to one turn, and a charge in a branch to the extra time of that branch.
 */

import type { Timing } from '../types.ts';
import { Flow, Routine } from './routines.ts';
import type { Words } from './steps.ts';

/** So many cycles, plus the unknown balance before the charge at the address `charge`, if there is one. */
type Balance = { readonly cycles: number; readonly charge?: number };

const ZERO: Balance = { cycles: 0, charge: undefined };

const plus = ({ cycles, charge }: Balance, more: number): Balance => ({ cycles: cycles + more, charge });

export class Charges {
  readonly #flow: Flow;
  readonly #charges = new Set<number>();
  readonly #totals = new Set<number>();
  /** The balance that each word needs. It is undefined while it is being found, and in a loop that has no charge. */
  readonly #needs = new Map<number, Balance | undefined>();
  /** The unknowns that have been settled, by the address of the charge. */
  readonly #settled = new Map<number, Balance>();
  /** What a caller pays for each routine, by its first instruction. */
  readonly #prices = new Map<number, number>();
  readonly #reached = new Set<number>();

  constructor(words: Words, timings: readonly Timing[], start: number | undefined) {
    this.#flow = new Flow(words);
    for (const { address, total } of timings) {
      if (total === undefined) continue;
      this.#charges.add(address);
      this.#totals.add(total);
    }
    if (this.#charges.size === 0) return;
    if (start !== undefined) this.#solve(start, false);
    // A literal such as `(jsp sub` is a call too, but a number or a string with the same bits is none.
    for (const { address, mnemonic } of words.values()) {
      const entry = mnemonic === undefined ? undefined : this.#flow.at(address).calls;
      if (entry !== undefined) this.#solve(entry);
    }
    // What is left is reached through a table or a patched jump.
    for (const { address, kind } of words.values()) {
      if (kind === 'instruction' && !this.#reached.has(address)) this.#solve(address);
    }
  }

  /** The value of the charge at an address. It is negative on a way that is quicker than the one already paid for. */
  cyclesAt(address: number): number {
    const needs = this.#resolve(this.#needs.get(address) ?? ZERO);
    return Math.round(needs.cycles - this.#resolve({ cycles: 0, charge: address }).cycles) || 0;
  }

  /** The cycles that have been charged and not yet run at an address. Undefined where no charge answers for the word. */
  balanceAt(address: number): number | undefined {
    const balance = this.#charges.has(address) ? { cycles: 0, charge: address } : this.#needs.get(address);
    return balance && this.#resolve(balance).cycles;
  }

  isCharge(address: number): boolean {
    return this.#charges.has(address);
  }

  /** What the word at an address pays for the routine that it calls, if it calls one. */
  priceAt(address: number): number {
    return this.#prices.get(this.#flow.at(address).calls ?? -1) ?? 0;
  }

  #solve(entry: number, paysForEntry = true): void {
    if (this.#prices.has(entry)) return;
    this.#prices.set(entry, 0);
    const routine = new Routine(this.#flow, entry);
    const charges: number[] = [];
    const called: number[] = [];
    let storesTotal = false;
    for (const { address, calls, stores } of routine.nodes) {
      this.#reached.add(address);
      if (this.#charges.has(address)) charges.push(address);
      if (calls !== undefined) called.push(calls);
      storesTotal ||= stores !== undefined && this.#totals.has(stores);
    }
    // A routine that adds to the total by other means keeps its own account, and its callers pay nothing.
    if (charges.length === 0 && storesTotal) return;
    for (const address of called) this.#solve(address);
    const depths = routine.depths();
    for (const address of charges) this.#need(address, depths);
    const balance = this.#resolve(this.#before(entry, depths) ?? ZERO);
    if (balance.charge === undefined) this.#prices.set(entry, balance.cycles);
    else if (paysForEntry) this.#settled.set(balance.charge, plus(ZERO, -balance.cycles));
  }

  #before(address: number, depths: ReadonlyMap<number, number>): Balance | undefined {
    return this.#charges.has(address) ? { cycles: 0, charge: address } : this.#need(address, depths);
  }

  #need(address: number, depths: ReadonlyMap<number, number>): Balance | undefined {
    if (this.#needs.has(address)) return this.#needs.get(address);
    this.#needs.set(address, undefined);
    const { next: first, skipsTo: second, cycles, calls } = this.#flow.at(address);
    let rest = first === undefined ? ZERO : this.#before(first, depths);
    if (first !== undefined && second !== undefined) {
      const other = this.#before(second, depths);
      const deeper = (depths.get(first) ?? 0) - (depths.get(second) ?? 0);
      rest = rest && other ? this.#join(this.#resolve(rest), this.#resolve(other), deeper) : (rest ?? other);
    }
    const needs = rest && plus(rest, cycles + (calls === undefined ? 0 : this.priceAt(address)));
    this.#needs.set(address, needs);
    return needs;
  }

  /** Makes two ways agree. If no unknown is left to do that, takes the way that stays in a loop, or else the mean. */
  #join(a: Balance, b: Balance, deeper: number): Balance {
    if (a.charge === b.charge) return deeper > 0 ? a : deeper < 0 ? b : plus(a, (b.cycles - a.cycles) / 2);
    if (a.charge === undefined) return this.#join(b, a, -deeper);
    this.#settled.set(a.charge, plus(b, -a.cycles));
    return b;
  }

  /** Replaces an unknown that has been settled. */
  #resolve(balance: Balance): Balance {
    const known = this.#settled.get(balance.charge ?? -1);
    return known ? plus(this.#resolve(known), balance.cycles) : balance;
  }
}
