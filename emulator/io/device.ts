/** What a device must provide. To add one, write a file that calls `defineDevice`, and add it to devices/list.ts. */

import type { Schema } from '../schema.ts';
import type { Bus } from './bus.ts';

/** Bits 12-17 of an in-out instruction, which select the device. */
export const DEVICE_CODE_MASK = 0o77;

/** An in-out instruction that a device answers. */
export interface Order {
  readonly name: string;
  /** As it is usually written, with the wait bit if it usually waits. */
  readonly word: number;
  /** The bits in which an instruction must equal `word`: the device code, which is the default, and any others. */
  readonly mask: number;
  /** One line for the manual. */
  readonly summary: string;
}

export interface Device<State = unknown> {
  /** Plain data, which snapshots copy and replace. Strings are shared, not copied, so they suit large media. */
  state: State;
  /** Its bits of the word that `cks` reads. Only an order or a timer may change them. */
  status?(): number;
  /** Called when the program runs `cks`, just before `status`. An engine may leave out calls that only repeat the last. */
  onStatusCheck?(): void;
  /** Called by the console's Start and Read In. */
  reset?(): void;
}

export interface DeviceType<D extends Device = Device> {
  /** Its name in `--fit` and in snapshots. */
  readonly name: string;
  /** For use in a sentence, such as "the Type 23 drum". By default it is made from the name. */
  readonly title: string;
  /** True for the devices that every machine has. Any other is fitted on request. */
  readonly standard?: boolean;
  readonly orders: readonly Order[];
  readonly schema: Schema<D['state']>;
  create(bus: Bus): D;
}

/** For each order, the device must have a method of that name, which is given the instruction. */
export function defineDevice<Name extends string, D extends Device & Record<NoInfer<Name>, (word: number) => void>>(
  type: Omit<DeviceType<D>, 'title' | 'orders'> & {
    title?: string;
    orders: Record<Name, { word: number; mask?: number; summary: string }>;
  },
): DeviceType<D> {
  const names = Object.keys(type.orders) as Name[];
  const orders = names.map((name) => ({ name, mask: DEVICE_CODE_MASK, ...type.orders[name] }));
  return { title: `the ${type.name.replaceAll('-', ' ')}`, ...type, orders };
}

export function matches(order: Order, word: number): boolean {
  return (word & order.mask) === (order.word & order.mask);
}
