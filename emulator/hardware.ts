/**
 * Which device or option an instruction is for, whether or not the machine has it. The machine itself ignores an order
 * for absent hardware, as a real one does, so this is how a host finds out what a program needs.
 *
 * The codes come from DEC's PDP-1 Handbook, SIMH and the PiDP-1's extensions. Sites reused codes, so where two devices
 * share one, the table has the device that surviving programs use.
 */

import { OPCODE_MASK } from './cpu/instructions.ts';
import { DEVICES } from './devices/index.ts';
import { PDP_1D_FULL } from './devices/pdp1d-full.ts';
import { TYPE_30 } from './devices/type30.ts';
import { TYPE_33 } from './devices/type33.ts';
import { DEVICE_CODE_MASK, matches } from './io/device.ts';
import type { MachineView } from './machine-view.ts';
import type { ResolvedOptions } from './options.ts';
import { nextAddress } from './word.ts';

export interface Hardware {
  /** Such as `reader`, `drum` or, for a device code that is not known, `iot-40`. */
  readonly name: string;
  /** For use in a sentence, such as "the Type 23 drum". */
  readonly title: string;
  readonly fitted: boolean;
}

/** An instruction matches if it equals `word` in the bits of `mask`. */
type Pattern = readonly [word: number, mask: number];
type Row = readonly [name: string, title: string, patterns: Pattern[], isFitted?: (has: ResolvedOptions) => boolean];

const IOT = 0o720000;
const SKIP = 0o640000;
const OPERATE = 0o760000;

/** In-out instructions with these device codes. */
const codes = (...list: number[]): Pattern[] => list.map((code) => [IOT | code, OPCODE_MASK | DEVICE_CODE_MASK]);
/** In-out instructions with these values in bits 7-17. */
const orders = (...list: number[]): Pattern[] => list.map((order) => [IOT | order, OPCODE_MASK | 0o3777]);
/** Instructions of a group that have any of these bits. */
const bits = (group: number, ...list: number[]): Pattern[] => list.map((bit) => [group | bit, OPCODE_MASK | bit]);
const opcodes = (...list: number[]): Pattern[] => list.map((opcode) => [opcode << 12, OPCODE_MASK]);

/** What the devices' own orders do not tell. The first row that matches counts. Without `isFitted`, `fit` decides. */
// biome-ignore format: one row a line
const TABLE: readonly Row[] = [
  ['breaks', 'the sequence break system', codes(0o54, 0o55, 0o56), () => true],
  // In pidp1-mods, 720160 turns the 16 channels on.
  ['type20', 'the 16-channel sequence break system', [...codes(0o50, 0o51, 0o52, 0o53), ...orders(0o160)], (has) => has.breakChannels === 16],
  ['extend', 'extend mode', codes(0o74), () => true],
  ['pdp1d', "the PDP-1D's lia, lai, swp and cmi", bits(OPERATE, 0o20, 0o40, 0o10000), (has) => has.pdp1d],
  [PDP_1D_FULL.name, PDP_1D_FULL.title, [...bits(SKIP, 0o4000), ...opcodes(0o12, 0o14, 0o36, 0o74)]],
  ['serial-drum', 'the Type 24 serial drum', orders(0o161, 0o1161, 0o162, 0o1162, 0o163, 0o164, 0o1164)],
  ['pdp1d-modes', "the PDP-1D's ring mode and memory protection", orders(0o10, 0o35, 0o64, 0o65, 0o66, 0o67)],
  // `sdb` is a dpy with bit 7. It never asks for a pulse, which tells it from most uses of MIT's origin bits.
  [TYPE_33.name, TYPE_33.title, [[0o722007, 0o777077]]],
  ['display-origin', "the movable origin of MIT's display", [[0o721007, 0o761077], [0o722007, 0o762077]]],
  ['type340', 'the Type 340 display', codes(0o15, 0o16, 0o17)],
  ['dectape', 'the Type 550 DECtape', orders(0o301, 0o401, 0o501, 0o601, 0o701)],
  ['magtape', 'a magnetic tape control', codes(0o34, 0o35, 0o36, 0o66, 0o67, 0o70, 0o71, 0o72, 0o73, 0o75, 0o76)],
  ['dcs', 'the Type 630 data communication system (DCS)', codes(0o22)],
  ['card-reader', 'the card reader', codes(0o41, 0o42)],
  ['card-punch', 'the card punch', codes(0o43, 0o44)],
  ['line-printer', 'the line printer', codes(0o45)],
  ['data-channel', 'the Type 131 high-speed data channel', codes(0o46)],
];

/** Returns undefined for an instruction that needs only the basic processor. Multiply and divide count as basic. */
export function hardwareOf(word: number, options: ResolvedOptions): Hardware | undefined {
  const isFitted = (name: string): boolean => options.fit?.includes(name) ?? false;
  const row = TABLE.find(([, , patterns]) => patterns.some(([value, mask]) => (word & mask) === value));
  const listed = row && { name: row[0], title: row[1], fitted: row[3]?.(options) ?? isFitted(row[0]) };
  if ((word & OPCODE_MASK) !== IOT) return listed;

  const answering = DEVICES.filter(({ orders }) => orders.some((order) => matches(order, word)));
  const requested = answering.findLast(({ name }) => isFitted(name));
  // A standard device also answers the orders of absent hardware that shares its code, so the table comes before it.
  if (listed && !requested) return listed;
  const device = requested ?? answering.at(-1);
  if (device?.name === 'processor') return undefined;
  if (device) return { name: device.name, title: device.title, fitted: device.standard ?? isFitted(device.name) };
  // Code 0 selects no device: it is the wait, `ioh`.
  const code = (word & DEVICE_CODE_MASK).toString(8);
  return code === '0' ? undefined : { name: `iot-${code}`, title: `device ${code}`, fitted: false };
}

export interface HardwareUse extends Hardware {
  /** The instruction, and its address or that of the `xct` which ran it. */
  readonly word: number;
  readonly address: number;
}

/** Calls `onUse` the first time that the program uses each device or option. Returns a function that stops watching. */
export function watchHardware(machine: MachineView, onUse: (use: HardwareUse) => void): () => void {
  const seenNames = new Set<string>();
  return machine.listen({
    hardware(word) {
      const hardware = hardwareOf(word, { ...machine.options, breakChannels: machine.breakChannels });
      if (hardware && !seenNames.has(hardware.name)) {
        seenNames.add(hardware.name);
        onUse({ ...hardware, word, address: nextAddress(machine.registers.pc, -1) });
      }
      return true;
    },
  });
}

/**
 * Calls `onDot`, perhaps late, for each dot of a `dpy`, and not for those of the symbol generator, which keeps its own
 * pace. Returns a function that stops watching.
 */
export function watchDpy(
  machine: Pick<MachineView, 'options' | 'listen'>,
  onDot: (timeUs: number) => void,
): () => void {
  if (!machine.options.fit?.includes(TYPE_33.name)) return machine.listen({ dot: onDot, late: true });
  let isDpy = false;
  return machine.listen({
    hardware(word) {
      isDpy = matches(TYPE_30.orders[0], word);
    },
    dot(timeUs) {
      if (isDpy) onDot(timeUs);
    },
  });
}
