/** A whole machine as plain, versioned data, and that data as the text of a file. See docs/reference/formats.md. */

import { CONTROLS, PEN_RADIUS } from './controls.ts';
import { BREAK_FIELDS } from './cpu/breaks.ts';
import { REGISTERS } from './cpu/registers.ts';
import { OPTIONAL_DEVICES } from './devices/index.ts';
import { PUNCH, READER, TYPE_30, TYPEWRITER } from './devices/list.ts';
import { TIMED_OUTPUT } from './devices/timed-output.ts';
import { TYPIST } from './devices/typist.ts';
import { IN_OUT } from './io/in-out.ts';
import { PULSE } from './io/pulse.ts';
import { READ_IN } from './io/read-in.ts';
import type { Memory } from './memory.ts';
import { OPTIONS, whyUnfittable } from './options.ts';
import type { Parts } from './parts.ts';
import { NEVER, type Timer } from './scheduler.ts';
import {
  address,
  array,
  count,
  dictionary,
  type Infer,
  nullable,
  oneOf,
  optional,
  record,
  SchemaError,
  word,
} from './schema.ts';
import { HALTS } from './stop.ts';
import { BANK_WORDS } from './word.ts';

const FORMAT = 'type30-snapshot';
const VERSION = 1;
const BANKS = 16;
const EMPTY_BANK = new Array<number>(BANK_WORDS).fill(0);

/** When a timer is due, or null if it is not running. */
const due = nullable(count);
const STANDARD_TIMERS = { reader: due, punch: due, printer: due, typist: due, pen: due };

/** An entry for each optional device that is fitted. */
const OPTIONAL_STATES = record(
  Object.fromEntries(
    OPTIONAL_DEVICES.map(({ name, schema }) => [name, optional(record({ state: schema, dueUs: dictionary(due) }))]),
  ),
);

/** The standard devices have fixed places here. Every other goes under `devices`, so older files stay valid. */
const SNAPSHOT = record({
  format: oneOf([FORMAT]),
  version: oneOf([VERSION]),
  options: OPTIONS,
  registers: REGISTERS,
  controls: CONTROLS,
  instructions: count,
  halted: nullable(record({ reason: oneOf(HALTS), address })),
  scheduler: record({ timeUs: count, dueUs: record(STANDARD_TIMERS) }),
  pulse: PULSE,
  inOut: IN_OUT,
  readIn: READ_IN,
  /** Release 1 needs `interruptedWaits`: by channel, the address of the wait that its break interrupted. */
  breaks: record({ ...BREAK_FIELDS, interruptedWaits: array(nullable(address), 16, 16) }),
  display: TYPE_30.schema,
  reader: READER.schema,
  punch: PUNCH.schema,
  printer: TIMED_OUTPUT,
  typewriter: TYPEWRITER.schema,
  typist: TYPIST,
  devices: optional(OPTIONAL_STATES),
  /** Null for a bank that is all zeros or is not fitted. */
  banks: array(nullable(array(word, BANK_WORDS, BANK_WORDS)), BANKS, BANKS),
});

export type Snapshot = Infer<typeof SNAPSHOT>;

/** A snapshot that cannot be used. The message names the cause. */
export class SnapshotError extends Error {}

function mapValues<T, U>(object: Readonly<Record<string, T>>, map: (value: T) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));
}

/** A deep copy that, unlike `structuredClone`, shares strings. A tape then costs nothing in each further snapshot. */
function copy(data: unknown): unknown {
  if (typeof data !== 'object' || data === null) return data;
  return Array.isArray(data) ? data.map(copy) : mapValues(data as Record<string, unknown>, copy);
}

/** The parts whose `state` is a field of the snapshot, by that field's name. */
function statefulParts(parts: Parts): Record<string, { state: unknown }> {
  const { pulse, inOut, readIn, display, reader, typewriter, typist } = parts;
  const punch = inOut.device(PUNCH);
  return { pulse, inOut, readIn, display, reader, punch, printer: typewriter.printer, typewriter, typist };
}

function saveTimers(timers: Readonly<Record<string, Timer>>): Record<string, number | null> {
  return mapValues(timers, (timer) => (timer.running ? timer.dueUs : null));
}

function isBlank(words: Readonly<Int32Array>): boolean {
  for (let index = 0; index < words.length; index++) if (words[index] !== 0) return false;
  return true;
}

function saveBank(memory: Memory, bank: number): number[] | null {
  const words = memory.readBlock(bank * BANK_WORDS, BANK_WORDS);
  return isBlank(words) ? null : Array.from(words);
}

export function save(parts: Parts): Snapshot {
  const { pen } = parts.controls;
  const dueUs = mapValues(STANDARD_TIMERS, (): number | null => null);
  const devices: Snapshot['devices'] = {};
  for (const { type, device, timers } of parts.inOut.attached) {
    if (type.standard) Object.assign(dueUs, saveTimers(timers));
    else devices[type.name] = { state: copy(device.state), dueUs: saveTimers(timers) };
  }
  return {
    format: FORMAT,
    version: VERSION,
    options: copy(parts.options),
    registers: { ...parts.registers },
    controls: { ...parts.controls, pen: pen ? { x: pen.x, y: pen.y, radius: pen.radius ?? PEN_RADIUS } : null },
    instructions: parts.processor.instructions,
    halted: parts.processor.halted,
    scheduler: { timeUs: parts.scheduler.timeUs, dueUs },
    ...mapValues(statefulParts(parts), ({ state }) => copy(state)),
    breaks: { ...parts.breaks.state, interruptedWaits: new Array(16).fill(null) },
    ...(parts.options.fit && { devices }),
    banks: Array.from({ length: BANKS }, (_, bank) => saveBank(parts.memory, bank)),
  } as Snapshot;
}

/** Changes nothing unless the whole snapshot is good. */
export function restore(parts: Parts, data: Snapshot): void {
  const snapshot = checked(data);
  const { timeUs } = snapshot.scheduler;
  if (JSON.stringify(snapshot.options) !== JSON.stringify(parts.options)) {
    throw new SnapshotError('the snapshot is of a machine with other options');
  }
  Object.assign(parts.registers, snapshot.registers);
  Object.assign(parts.controls, snapshot.controls, { pen: snapshot.controls.pen ?? undefined });
  parts.processor.instructions = snapshot.instructions;
  parts.processor.halted = snapshot.halted;
  parts.scheduler.timeUs = timeUs;
  for (const [name, part] of Object.entries(statefulParts(parts))) part.state = snapshot[name as keyof Snapshot];
  const { interruptedWaits, ...breaks } = snapshot.breaks;
  parts.breaks.state = breaks;
  if (interruptedWaits.some((wait, channel) => wait !== null && breaks.inProgress & (1 << channel))) {
    parts.inOut.state.interrupted = true;
  }
  for (const { type, device, timers } of parts.inOut.attached) {
    const saved = snapshot.devices?.[type.name];
    if (saved) device.state = saved.state;
    const dueUs: Record<string, number | null> = (saved ?? snapshot.scheduler).dueUs;
    for (const [name, timer] of Object.entries(timers)) timer.set(Math.max(dueUs[name] ?? NEVER, timeUs));
  }
  for (let bank = 0; bank < parts.memory.size / BANK_WORDS; bank++) {
    const words = snapshot.banks[bank];
    const isRight = !words && isBlank(parts.memory.readBlock(bank * BANK_WORDS, BANK_WORDS));
    if (!isRight) parts.memory.restoreBlock(bank * BANK_WORDS, words ?? EMPTY_BANK);
  }
}

/** Returns a copy of the data if it is a snapshot that this version can use. Throws a `SnapshotError` if not. */
export function checked(data: unknown): Snapshot {
  const { format, version, options } = Object(data);
  if (format !== FORMAT) throw new SnapshotError('this is not a type30 snapshot');
  if (Number.isInteger(version) && version > VERSION) {
    throw new SnapshotError(`the snapshot is of version ${version}, and this type30 reads up to version ${VERSION}`);
  }
  const lacking = Array.isArray(options?.fit) && whyUnfittable(options.fit);
  if (lacking) throw new SnapshotError(`the snapshot needs other hardware: there is ${lacking}`);
  try {
    const snapshot = SNAPSHOT(data, 'snapshot');
    const { banks, registers, devices = {} } = snapshot;
    if (banks.slice(options.memoryWords / BANK_WORDS).some(Boolean) || registers.pc >= options.memoryWords) {
      throw new SchemaError('it uses more memory than is fitted');
    }
    if (`${Object.keys(devices)}` !== `${options.fit ?? ''}`) throw new SchemaError('devices must match options.fit');
    return snapshot;
  } catch (error) {
    throw error instanceof SchemaError ? new SnapshotError(`the snapshot is damaged: ${error.message}`) : error;
  }
}

/** 32-bit FNV-1a of the fields as compact JSON, so that a file's white space does not matter. */
function checksum(fields: object): number {
  const text = JSON.stringify(fields);
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash >>> 0;
}

export function formatSnapshot(data: Snapshot): string {
  const snapshot = checked(data);
  const fields = Object.entries({ ...snapshot, checksum: checksum(snapshot) });
  return `{\n${fields.map(([name, value]) => `  "${name}": ${JSON.stringify(value)}`).join(',\n')}\n}\n`;
}

/** True for text that was meant as a snapshot, even a damaged one. */
export function looksLikeSnapshot(text: string): boolean {
  return /^\s*\{\s*"/.test(text) || text.includes(`"${FORMAT}"`);
}

export function parseSnapshot(text: string): Snapshot {
  let data: unknown;
  try {
    data = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    throw new SnapshotError('the snapshot is damaged: it is not whole JSON');
  }
  const snapshot = checked(data);
  // The sum covers the file's own fields, whichever ones this version knows. If a tool has sorted them, the checked
  // copy has them back in the order in which they were written.
  const { checksum: stated, ...fields } = Object(data);
  if (stated !== checksum(fields) && stated !== checksum(snapshot)) {
    throw new SnapshotError('the snapshot is damaged: its checksum is wrong');
  }
  return snapshot;
}
