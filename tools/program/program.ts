/** What a program and its setup are, and `boot`, which turns them into a machine that is ready to run. */

import { base64urlnopad } from '@scure/base';
import { findSymbol } from '../../asm/parse/evaluate.ts';
import type { Assembly, Diagnostic } from '../../asm/types.ts';
import type { Controls } from '../../emulator/controls.ts';
import { DRUM } from '../../emulator/devices/drum.ts';
import { Machine } from '../../emulator/machine.ts';
import type { MachineView } from '../../emulator/machine-view.ts';
import type { MachineOptions } from '../../emulator/options.ts';
import type { Snapshot } from '../../emulator/snapshot.ts';
import { isErrorStop } from '../../emulator/stop.ts';
import { highestAddress, type Image, usesBanks } from '../../emulator/tape/lines.ts';
import { BANK_WORDS, octalAddress, toSigned, toWord } from '../../emulator/word.ts';
import type { BuiltInGame } from '../../roms/games.ts';
import type { FrameControls } from '../../roms/kit/game.ts';
import type { LabelledMemory, Patch } from '../../roms/kit/memory.ts';
import { quote, UsageError } from '../text/errors.ts';
import type { Project } from './project.ts';
import type { MappedSymbol } from './source-map.ts';
import { loadingOf, previewOn } from './tapes.ts';

/** What the Play panel says of a program. `wiring` is set if it reads its buttons from one word only. */
export type About = Pick<BuiltInGame, 'title' | 'summary' | 'controls' | 'guide'> & Pick<Launch, 'wiring'>;

/** `boot` loads the first that is present of `snapshot`, `tape`, `image` and `assembly`. */
export interface Program {
  readonly name: string;
  /** The file, if the program was opened from just one. */
  readonly bytes?: Uint8Array;
  readonly assembly?: Assembly;
  /** The text that was assembled. */
  readonly project?: Project;
  readonly image?: Image;
  /** For a program without an assembly. */
  readonly symbols?: readonly MappedSymbol[];
  readonly tape?: Uint8Array;
  readonly snapshot?: Snapshot;
  readonly game?: BuiltInGame;
  /** From the comments of its source. */
  readonly about?: About;
}

export interface Word {
  readonly address: number;
  readonly value: number;
}

/** How a program is started: the hardware, and all that is set before its first instruction. It is plain JSON data. */
export interface Setup extends MachineOptions {
  readonly controls?: Partial<Controls>;
  /** What is on the drum, if one is fitted: its file, in base 64. */
  readonly drum?: string;
  /** Replaces the program's own start address. */
  readonly start?: number;
  /** Deposited after loading. Of two at one address, the later wins. */
  readonly words?: readonly Word[];
  /** The game's bot plays. It is loaded on demand, so the caller attaches it after `boot`. */
  readonly demo?: boolean;
}

/** A script as JSON, with the tapes that it mounts in base 64. */
export interface PackedScript {
  readonly name: string;
  readonly version: number | undefined;
  readonly lines: readonly string[];
  readonly tapes: readonly (readonly [path: string, data: string])[];
  /** Controls that stay on whatever the script says. */
  readonly held: Partial<Controls> | undefined;
}

/** What the page gives a program each time that it starts. It is plain JSON data. */
export interface Inputs {
  readonly reader?: { readonly name: string; readonly data: string };
  readonly keys?: string;
  readonly script?: PackedScript;
}

export interface Launch {
  readonly program: Program;
  /** The page's heading, in place of the program's own name. */
  readonly title?: string;
  readonly setup?: Setup;
  readonly inputs?: Inputs;
  /** Where the program reads its players' buttons, if that is known. The page wires the keys there. */
  readonly wiring?: 'controlBox' | 'testWord';
}

/**
 * Builds a machine, loads the program and applies the setup. If a tape fails to load, the machine stays where it
 * stopped, and running it returns that stop.
 */
export function boot(program: Program, setup: Setup = {}): Machine {
  const { controls, drum, start, words = [], demo: _, ...options } = setup;
  const { snapshot, tape, assembly, image = assembly } = program;
  const machine = new Machine(snapshot ? { ...snapshot.options, engine: options.engine } : options);
  if (snapshot) machine.restore(snapshot);
  // Before loading, because a loader may read the drum or the switches.
  if (drum !== undefined && machine.options.fit?.includes(DRUM.name)) machine.loadDrum(base64urlnopad.decode(drum));
  Object.assign(machine.controls, controls);
  let loaded = true;
  if (!snapshot && tape) {
    // A tape without a start address stops with an error, but has loaded.
    const { reason } = machine.loadPreview(previewOn(machine, tape));
    loaded = !isErrorStop(reason) || (loadingOf(tape).whole && loadingOf(tape).stop.reason === reason);
  } else if (!snapshot && image) {
    const tooBig = whyTooBig(image, options);
    if (tooBig) throw new UsageError(`${program.name} cannot load: ${tooBig}`);
    deposit(machine, image.words);
    machine.start(image.start ?? image.words[0]?.address ?? 0);
    // As the loader of its tape leaves it.
    if (usesBanks(image)) machine.registers.extend = 1;
  }
  if (loaded && start !== undefined) machine.start(start);
  deposit(machine, words);
  return machine;
}

/** Why an image does not fit in a machine's memory, if it does not. */
export function whyTooBig(image: Image, { memoryWords }: MachineOptions): string | undefined {
  const last = highestAddress(image);
  if (memoryWords === undefined || last < memoryWords) return undefined;
  const kilowords = 2 ** Math.ceil(Math.log2((last + 1) / BANK_WORDS)) * 4;
  return `it loads up to ${octalAddress(last)}, beyond this machine's memory; give --memory ${kilowords}`;
}

function deposit(machine: Machine, words: readonly Word[]): void {
  for (const { address, value } of words) machine.poke(address, value);
}

export function firstError(assembly: Assembly | undefined): Diagnostic | undefined {
  return assembly?.diagnostics.find(({ severity }) => severity === 'error');
}

export function symbolsOf({ assembly, symbols = [] }: Program): readonly MappedSymbol[] {
  return assembly?.symbols ?? symbols;
}

export const hasLabel = (program: Program, label: string): boolean =>
  findSymbol(symbolsOf(program), label) !== undefined;

export function labelAddress(program: Program, label: string): number {
  const symbol = findSymbol(symbolsOf(program), label);
  if (!symbol) throw new UsageError(`${program.name} has no label ${quote(label)}`);
  return symbol.value;
}

export function coreOf(machine: MachineView, program: Program): LabelledMemory {
  const addresses = new Map<string, number>();
  // A table is read word by word, so the same label often comes again.
  let [lastLabel, lastAddress]: [string | undefined, number] = [undefined, 0];
  const address = (label: string): number => {
    if (label === lastLabel) return lastAddress;
    lastAddress = addresses.get(label) ?? (addresses.set(label, labelAddress(program, label)).get(label) as number);
    lastLabel = label;
    return lastAddress;
  };
  const word = (label: string, offset = 0): number => machine.peek(address(label) + offset);
  const has = (label: string): boolean => addresses.has(label) || hasLabel(program, label);
  return { has, address, word, number: (label, offset) => toSigned(word(label, offset)) };
}

function resolve(patches: readonly Patch[], addressOf: (label: string) => number): Word[] {
  return patches.flatMap(({ label, offset = 0, words }) => {
    const first = addressOf(label) + offset;
    return words.map((value, index) => ({ address: first + index, value: toWord(value) }));
  });
}

/** Resolves the patches' labels to addresses. */
export function patchWords(program: Program, patches: readonly Patch[]): Word[] {
  return resolve(patches, (label) => labelAddress(program, label));
}

export function applyPatches(machine: Machine, core: LabelledMemory, patches: readonly Patch[]): void {
  deposit(machine, resolve(patches, core.address));
}

/** The machine's controls for one frame. Whatever is `held` stays on as well. */
export function controlsFor(input: FrameControls, held: FrameControls = {}): Partial<Controls> {
  return {
    controlBox: (input.controlBox ?? 0) | (held.controlBox ?? 0),
    testWord: (input.testWord ?? 0) | (held.testWord ?? 0),
    sense: (input.sense ?? 0) | (held.sense ?? 0),
    pen: input.pen ?? held.pen,
  };
}

export function applyInput(machine: Machine, input: FrameControls): void {
  Object.assign(machine.controls, controlsFor(input));
}
