/**
 * The in-out transfer instruction, `iot`, from DEC's PDP-1 Handbook. An order that no device answers does nothing.
 *
 *     bit 0-4   5      6       7-11             12-17
 *     | 11101 | wait | pulse | for the device | device code |
 *
 * With bit 5 set, the processor waits for a completion pulse. The order asks for one when bits 5 and 6 differ. So
 * 720xxx only starts a device, 730xxx also waits for it, and 724xxx leaves the wait to a later `ioh` (730000).
 *
 * The hardware waits by setting one bit, the in-out halt, and fetching the instruction again and again. While that bit
 * is set, an instruction with bit 5 sends no order: it only waits. Nothing but the pulse clears the bit, so it outlives
 * a sequence break, and the next instruction with bit 5 takes the wait over, whether or not it is the interrupted one.
 */

import { CYCLE_US, type Timer } from '../scheduler.ts';
import { address, flag, type Infer, optional, record } from '../schema.ts';
import type { Bus, SharedParts } from './bus.ts';
import { DEVICE_CODE_MASK, type Device, type DeviceType, matches, type Order } from './device.ts';

const WAIT = 0o10000;

/** The in-out halt bit is set if either of these is true. */
export const IN_OUT = record({
  /** The instruction at PC waits. */
  waiting: flag,
  /** A break interrupted a wait, and no instruction has taken it over yet. */
  interrupted: optional(flag),
  /** The address of that wait. Only hooks depend on it. */
  interruptedAt: optional(address),
});

export interface AttachedDevice {
  readonly type: DeviceType;
  readonly device: Device;
  readonly timers: Readonly<Record<string, Timer>>;
}

interface AttachedOrder {
  readonly order: Order;
  execute(word: number): void;
}

export class InOut {
  state: Infer<typeof IN_OUT> = { waiting: false, interrupted: undefined };
  readonly attached: AttachedDevice[] = [];
  /** For each device code, the orders that can match it. The most recently attached device's orders come first. */
  readonly #orders: AttachedOrder[][];

  constructor(
    private readonly parts: SharedParts,
    types: readonly DeviceType[],
  ) {
    this.#orders = Array.from({ length: DEVICE_CODE_MASK + 1 }, () => []);
    for (const type of types) this.#attach(type);
  }

  device<D>(type: { create(bus: Bus): D }): D {
    return this.attached.find((each) => each.type.create === type.create)?.device as D;
  }

  /** Executes an in-out instruction and advances the time. Returns false if it must wait for its pulse. */
  transfer(word: number): boolean {
    const { scheduler, pulse } = this.parts;
    if (word & WAIT && this.state.interrupted) this.state = { waiting: false };
    else this.orderOf(word)?.execute(word);
    if (!(word & WAIT)) {
      scheduler.timeUs += CYCLE_US;
      return true;
    }
    // If no timer is due before the display's pulse, skip straight to it.
    if (!pulse.arrived && pulse.promisedUs + CYCLE_US < scheduler.nextUs) scheduler.idleUntil(pulse.promisedUs);
    return this.tryToEndWait();
  }

  /** If the pulse has arrived, takes it and spends the instruction's last cycle. If not, goes on waiting. */
  tryToEndWait(): boolean {
    const arrived = this.parts.pulse.take();
    if (arrived) this.parts.scheduler.timeUs += CYCLE_US;
    this.state.waiting = !arrived;
    return arrived;
  }

  /** Called when a sequence break begins. */
  interruptWait(pc: number): void {
    if (this.state.waiting) this.state = { waiting: false, interrupted: true, interruptedAt: pc };
  }

  /** The word that `cks` would read. */
  status(): number {
    return this.attached.reduce((bits, { device }) => bits | (device.status?.() ?? 0), 0);
  }

  reset(): void {
    this.state = { waiting: false, interrupted: undefined };
    for (const { device } of this.attached) device.reset?.();
  }

  /** The order that an in-out instruction gives, if a device answers it. */
  orderOf(word: number): AttachedOrder | undefined {
    for (const attached of this.#orders[word & DEVICE_CODE_MASK]) if (matches(attached.order, word)) return attached;
    return undefined;
  }

  #attach(type: DeviceType): void {
    const { registers, memory, controls, scheduler, pulse, breaks, outputs } = this.parts;
    const timers: Record<string, Timer> = {};
    const timer = (name: string, action: Timer['action']): Timer => (timers[name] = scheduler.timer(action));
    const checkStatus = (): number => {
      for (const { device } of this.attached) device.onStatusCheck?.();
      return this.status();
    };
    const shared = { registers, memory, controls, scheduler, pulse, breaks, outputs };
    const device = type.create({ ...shared, timer, checkStatus, device: (other) => this.device(other) });
    this.attached.push({ type, device, timers });
    for (const order of type.orders) {
      const execute = Reflect.get(device, order.name).bind(device);
      this.#orders[order.word & DEVICE_CODE_MASK].unshift({ order, execute });
    }
  }
}
