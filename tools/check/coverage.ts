/** Records which of a program's instructions are executed. */

import { INDIRECT, MNEMONICS, OPCODE_MASK } from '../../emulator/cpu/instructions.ts';
import type { Machine } from '../../emulator/machine.ts';
import { BANK_WORDS, operandAddress } from '../../emulator/word.ts';
import type { Program } from '../program/program.ts';

const { xct } = MNEMONICS.memory;

export function instructionAddresses({ assembly }: Program): number[] {
  const words = assembly?.words.filter(({ kind }) => kind === 'instruction') ?? [];
  return [...new Set(words.map(({ address }) => address))];
}

/**
 * Adds each word that the `xct` at PC is about to run. The trace names only the last of a chain, and would slow every
 * instruction. A chain that is longer than a bank is taken to be endless.
 */
function addTargets(machine: Machine, executed: Set<number>): void {
  const { pc, extend } = machine.registers;
  let word = machine.peek(pc);
  for (let reads = 0; (word & OPCODE_MASK) === xct && reads < BANK_WORDS; reads++) {
    let target = operandAddress(pc, word);
    if (word & INDIRECT && !extend) {
      word = xct | (machine.peek(target) & ~OPCODE_MASK);
      continue;
    }
    if (word & INDIRECT) target = machine.peek(target) % machine.options.memoryWords;
    executed.add(target);
    word = machine.peek(target);
  }
}

/** The set fills as the machine runs. Each hook is removed once its instruction has run, so the cost soon falls. */
export function watchCoverage(machine: Machine, program: Program): Set<number> {
  const executed = new Set<number>();
  for (const address of instructionAddresses(program)) {
    const remove = machine.before(address, () => {
      executed.add(address);
      // The PC never reaches the target of an xct, and the target may change, so an xct keeps its hook.
      if ((machine.peek(address) & OPCODE_MASK) === xct) addTargets(machine, executed);
      else remove();
    });
  }
  return executed;
}
