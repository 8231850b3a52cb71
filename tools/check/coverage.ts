/** Records which of a program's instructions are executed. */

import { MNEMONICS, OPCODE_MASK } from '../../emulator/cpu/instructions.ts';
import type { Machine } from '../../emulator/machine.ts';
import { lookAhead } from '../debugger/operands.ts';
import type { Program } from '../program/program.ts';

const { xct } = MNEMONICS.memory;

export function instructionAddresses({ assembly }: Program): number[] {
  const words = assembly?.words.filter(({ kind }) => kind === 'instruction') ?? [];
  return [...new Set(words.map(({ address }) => address))];
}

/** The set fills as the machine runs. Each hook is removed once its instruction has run, so the cost soon falls. */
export function watchCoverage(machine: Machine, program: Program): Set<number> {
  const executed = new Set<number>();
  const onRead = (address: number, isInstruction: boolean): unknown => isInstruction && executed.add(address);
  for (const address of instructionAddresses(program)) {
    const remove = machine.before(address, () => {
      executed.add(address);
      // The PC never reaches the target of an xct, and the target may change, so an xct keeps its hook.
      if ((machine.peek(address) & OPCODE_MASK) === xct) lookAhead(machine, onRead);
      else remove();
    });
  }
  return executed;
}
