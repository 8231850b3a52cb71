/** Formats the debugger's data as text: words, instructions, breakpoints and the machine's position. */

import { disassembleWord } from '../../asm/disassemble/word.ts';
import type { MachineView } from '../../emulator/machine-view.ts';
import { octalAddress, octalWord, operandAddress } from '../../emulator/word.ts';
import type { SourceMap } from '../program/source-map.ts';
import { seconds, signed } from '../text/format.ts';
import type { Hit, Write } from './breakpoints.ts';
import type { Context } from './commands/command.ts';
import type { Breakpoint, Debugger, TraceEntry } from './debugger.ts';

const INSTRUCTION_COLUMNS = 18;
const NAME_COLUMNS = 10;

/** Such as `777772 (-5)`. */
export const showValue = (word: number): string => `${octalWord(word)} (${signed(word)})`;

/** Disassembles a word at an address, with the program's labels. A literal appears as in the source: `add (5`. */
export function showInstruction(
  { machine, map }: { machine: MachineView; map: SourceMap },
  word: number,
  at: number,
): string {
  const nameOf = (operand: number): string | undefined => {
    const address = operandAddress(at, operand);
    return map.words.get(address)?.kind === 'literal' ? `(${machine.peek(address).toString(8)}` : map.nameOf(address);
  };
  return disassembleWord(word, { nameOf, ...machine.options });
}

/** A word in octal, in signed decimal and, if it is one, as an instruction. */
export function wordColumns(dbg: Debugger, word: number, at = dbg.machine.registers.pc): string {
  const instruction = showInstruction(dbg, word, at);
  return `${octalWord(word)}  ${signed(word).padStart(7)}  ${/^\d/.test(instruction) ? '' : instruction}`.trimEnd();
}

export function addressColumns({ map }: Debugger, address: number): string {
  return `${octalAddress(address)}  ${map.symbols.length > 0 ? `${map.nameOf(address) ?? ''} `.padEnd(NAME_COLUMNS) : ''}`;
}

function showRegisters({ ac, io, overflow }: MachineView['registers']): string {
  return `AC ${octalWord(ac)}  IO ${octalWord(io)}${overflow ? '  overflow' : ''}`;
}

export function* showTrace(dbg: Debugger, entries: readonly TraceEntry[]): Generator<string> {
  for (const { address, word, registers } of entries) {
    const instruction = showInstruction(dbg, word, address).padEnd(INSTRUCTION_COLUMNS);
    yield `${addressColumns(dbg, address)}${instruction}  ${showRegisters(registers)}`;
  }
}

export function showBreakpoint({ number, description, watched }: Breakpoint): string {
  return `${watched === undefined ? 'Breakpoint' : 'Watch'} ${number} ${description}`;
}

export function showWrite({ map }: Debugger, { writer, before, after }: Write): string {
  const cause = writer === undefined ? 'a deposit or a sequence break' : map.describe(writer);
  return `${showValue(before)} -> ${showValue(after)}, written by ${cause}`;
}

/** Any `hits`, then the position and the registers, then the instruction in memory beside its source line. */
export function* showPosition(context: Context, hits: readonly Hit<Breakpoint>[] = []): Generator<string> {
  const { dbg } = context;
  const { machine, timeline, map, position } = dbg;
  context.listed = undefined;
  for (const { breakpoint, write } of hits) {
    if (!breakpoint.addresses) yield showBreakpoint(breakpoint) + (write ? `: ${showWrite(dbg, write)}` : '');
  }
  const numbers = hits.flatMap(({ breakpoint }) => (breakpoint.addresses ? breakpoint.number : []));
  const opening = numbers.length > 0 ? `Breakpoint ${numbers.join(' and ')} at ` : '';
  const time = seconds(machine.timeUs) + (timeline.rewound ? `, ${seconds(timeline.endUs - machine.timeUs)} back` : '');
  yield `${opening}${map.describe(position)}  ${showRegisters(machine.registers)}  at ${time}`;
  const word = machine.peek(position);
  const place = map.placeOf(position);
  const source = place ? `| ${map.textOf(place).replace(/\s+/g, ' ').trim()}` : '';
  const instruction = showInstruction(dbg, word, position).padEnd(INSTRUCTION_COLUMNS);
  yield `=> ${octalAddress(position)}  ${octalWord(word)}  ${instruction}${source}`.trimEnd();
}

/** The notice to give before a change to the machine, if that change will drop the recorded future. */
export function dropNotice({ timeline, machine }: Debugger): string[] {
  return timeline.rewound ? [`The record after ${seconds(machine.timeUs)} is dropped, with its inputs.`] : [];
}
