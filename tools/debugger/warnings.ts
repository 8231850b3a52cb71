/** Detects likely mistakes in a running program, and warns of each once. */

import { decode, INDIRECT, MNEMONICS, OPCODE_MASK } from '../../emulator/cpu/instructions.ts';
import { DOT_US } from '../../emulator/devices/type30.ts';
import { watchHardware } from '../../emulator/hardware.ts';
import { Machine } from '../../emulator/machine.ts';
import type { MachineView } from '../../emulator/machine-view.ts';
import { BLACK, pixelsOf } from '../../emulator/phosphor/picture.ts';
import { NEVER } from '../../emulator/scheduler.ts';
import type { Image } from '../../emulator/tape/lines.ts';
import { nextAddress, octalAddress, octalWord } from '../../emulator/word.ts';
import { type Fitting, fittingOf } from '../program/fitting.ts';
import { findSteps, isMulOrDiv } from '../program/mul-div.ts';
import { formatLine, type MappedWord, type SourceMap } from '../program/source-map.ts';
import { counted } from '../text/format.ts';
import { watchOverflow, watchUnset } from './traced-warnings.ts';

/** These read a trace of every instruction, which is slow, so they are off by default. */
export const OPTIONAL_WARNINGS = ['overflow', 'unset'] as const;
export type OptionalWarning = (typeof OPTIONAL_WARNINGS)[number];

export interface RunWarning {
  readonly code: 'fast-dots' | 'mul-div' | 'absent' | 'blank' | OptionalWarning;
  readonly address: number;
  readonly message: string;
  readonly hint?: string;
  /** For absent hardware that can be fitted. */
  readonly fitting?: Fitting;
}

export type Warn = (warning: RunWarning) => void;

/** For each multiply option: the other option's mnemonics, and what their opcodes do here. */
const MUL_DIV = {
  automatic: { foreign: { mus: 'mul', dis: 'div' }, other: 'step' },
  step: { foreign: { mul: 'mus', div: 'dis' }, other: 'automatic' },
} as const;
/** How many instructions a copy of the machine runs to find where the program loops. */
const LOOP_SAMPLE = 20_000;
const TEST_FLAG_1 = MNEMONICS.skip.szf | 1;

function watchDots(machine: MachineView, warn: Warn): void {
  const stopListening = machine.listen({
    earlyDot(gapUs) {
      stopListening();
      warn({
        code: 'fast-dots',
        address: nextAddress(machine.registers.pc, -1),
        message: `dots come faster than the tube can take them: ${gapUs} us apart, and it needs ${DOT_US}`,
        hint: 'all are plotted here, but a real tube loses some; plain `dpy` waits for it',
      });
    },
  });
}

/** The words that a tape, which has no mnemonics, seems to mean for the other multiply option. */
function foreignOnTape(words: Image['words'], mulDiv: keyof typeof MUL_DIV): Set<number> {
  const steps = findSteps(words);
  if (mulDiv === 'automatic') return steps;
  return new Set(steps.size > 0 ? [] : words.flatMap(({ address, value }) => (isMulOrDiv(value) ? address : [])));
}

function watchMulDiv(machine: MachineView, map: SourceMap, warn: Warn): void {
  const { mulDiv } = machine.options;
  const { foreign, other } = MUL_DIV[mulDiv];
  const words = [...map.words.values()].filter(
    ({ value = 0, mnemonic = '' }) => isMulOrDiv(value) || mnemonic in foreign,
  );
  const onTape = foreignOnTape(
    words.flatMap(({ address, value = 0, place }) => (place ? [] : { address, value })),
    mulDiv,
  );
  const isAllowed = ({ place }: MappedWord): boolean => !!place && map.textOf(place).includes('allow mul-div');
  for (const [written, done] of Object.entries(foreign)) {
    const hook = (address: number): void => {
      if ((machine.peek(address) & OPCODE_MASK) !== MNEMONICS.memory[written]) return;
      for (const remove of removeHooks) remove();
      const meaning = onTape.has(address) ? 'the program seems to mean' : 'the source says';
      warn({
        code: 'mul-div',
        address,
        message: `${meaning} \`${written}\`, but this machine has ${mulDiv} multiply and divide, and does \`${done}\``,
        hint: `if the program means it, run with --mul-div ${other}`,
      });
    };
    const removeHooks = words
      .filter((word) => !isAllowed(word))
      .filter(({ address, value = 0, mnemonic }) =>
        onTape.has(address) ? (value & OPCODE_MASK) === MNEMONICS.memory[written] : mnemonic === written,
      )
      .map(({ address }) => machine.before(address, hook));
  }
}

export function watchAbsent(machine: MachineView, warn: Warn): void {
  watchHardware(machine, ({ name, title, fitted, word, address }) => {
    if (fitted) return;
    const fitting = fittingOf(name, machine.options);
    const orElse = decode(word, machine.options.mulDiv) ? '' : '; or the program has run into data';
    warn({
      code: 'absent',
      address,
      message: `the instruction ${octalWord(word)} is for ${title}, which this machine does not have`,
      hint: (fitting?.advice ?? 'type30 does not emulate it, so the program may not work') + orElse,
      fitting,
    });
  });
}

/** Call it once the program is loaded. */
export function watchForWarnings(
  machine: MachineView,
  map: SourceMap,
  warn: Warn,
  optional: readonly OptionalWarning[] = [],
): void {
  watchDots(machine, warn);
  watchMulDiv(machine, map, warn);
  watchAbsent(machine, warn);
  if (optional.includes('overflow')) watchOverflow(machine, (found) => warn({ code: 'overflow', ...found }));
  if (optional.includes('unset')) watchUnset(machine, map, (found) => warn({ code: 'unset', ...found }));
}

/** Finds where the program loops, waits or has halted, by running a copy of the machine briefly. */
function activityOf(machine: MachineView): { verb: string; address: number; hint?: string } {
  if (machine.halted) return { verb: 'has halted', address: machine.halted.address };
  const copy = Machine.from(machine.snapshot(), { engine: machine.engine });
  const visits = new Map<number, number>();
  copy.before('any', (address) => void visits.set(address, (visits.get(address) ?? 0) + 1));
  const { reason } = copy.runUntil(NEVER, copy.instructions + LOOP_SAMPLE);
  if (reason !== 'limit') return { verb: machine.waiting ? 'waits' : 'is', address: machine.registers.pc };
  const most = Math.max(...visits.values());
  const loop = [...visits.keys()].filter((address) => 2 * (visits.get(address) ?? 0) >= most);
  const pollsKey = loop.some((address) => (copy.peek(address) & ~INDIRECT) === TEST_FLAG_1);
  const keyHint = pollsKey ? 'it tests flag 1, so it may be waiting for a key' : undefined;
  const hint = copy.dots > machine.dots ? 'it plots a little later, so let it run longer' : keyHint;
  return { verb: 'loops', address: Math.min(...loop), hint };
}

/** Warns, and returns true, if a screenshot that was just taken is all black. */
export function warnIfBlank(rgba: Uint8ClampedArray, machine: MachineView, map: SourceMap, warn: Warn): boolean {
  if (pixelsOf(rgba).some((pixel) => pixel !== BLACK)) return false;
  const cause = machine.dots === 0 ? 'no dot was plotted' : `the light of ${counted(machine.dots, 'dot')} has faded`;
  const { verb, address, hint } = activityOf(machine);
  const message = `the picture is blank: ${cause}, and the program ${verb} at ${map.nameOrNumber(address)}`;
  warn({ code: 'blank', address, message, hint });
  return true;
}

/** Formats a warning like an assembler diagnostic. `name` replaces the file name if the word has no source line. */
export function formatWarning({ code, address, message, hint }: RunWarning, map: SourceMap, name: string): string {
  const place = map.placeOf(address);
  const where = place ? `${formatLine(place)}:${place.column}` : `${name}: PC ${octalAddress(address)}`;
  const source = place ? `\n> ${place.line} | ${map.textOf(place)}` : '';
  return `${where}: warning: ${message} [${code}]${source}${hint ? `\n  hint: ${hint}` : ''}`;
}
