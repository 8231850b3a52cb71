/** How each instruction uses its operand, and which words it is about to read. The trace tells only what is past. */

import { CAL_ADDRESS, decode, decodingFor, INDIRECT, isCharacterInstruction } from '../../emulator/cpu/instructions.ts';
import { nextCharacter } from '../../emulator/devices/pdp1d-full.ts';
import type { MachineView } from '../../emulator/machine-view.ts';
import { NOWHERE } from '../../emulator/trace.ts';
import { BANK_WORDS, operandAddress } from '../../emulator/word.ts';

/** The bits of `USES`. */
export const READS = 1;
export const WRITES = 2;
export const JUMPS = 4;
export const CALLS = 8;

/** The rest of the memory group only read. */
const USES_BY_NAME: Readonly<Record<string, number>> = {
  ...Object.fromEntries(['dac', 'dap', 'dip', 'dio', 'dzm', 'dch'].map((name) => [name, WRITES])),
  idx: READS | WRITES,
  isp: READS | WRITES,
  jmp: JUMPS,
  jsp: CALLS,
  jda: WRITES | CALLS,
  cal: WRITES | CALLS,
};

/** By a word's top six bits. It is twice as long as that, for the words of the trace that are not instructions. */
export const USES = Uint8Array.from({ length: 0o200 }, (_, bits) => {
  const instruction = decodingFor('automatic', true)[bits];
  return instruction?.group === 'memory' ? (USES_BY_NAME[instruction.name] ?? READS) : 0;
});

/**
 * Follows the pointers and `xct` of the instruction at PC, without running it. Returns the word at the end of the chain
 * and its effective address. `onRead` gets each word that will be read; `executed` is true for the target of an `xct`.
 */
export function lookAhead(
  machine: MachineView,
  onRead?: (address: number, executed: boolean) => void,
): { word: number; operand: number } {
  const { pc, extend } = machine.registers;
  let word = machine.peek(pc);
  let reads = 0;
  const read = (address: number, executed = false): number => {
    reads++;
    onRead?.(address, executed);
    return machine.peek(address);
  };
  const effectiveAddress = (name: string): number => {
    if (name === 'cal') return operandAddress(extend ? 0 : pc, CAL_ADDRESS);
    const isCharacter = isCharacterInstruction(word);
    if (name === 'jda' || !(isCharacter || word & INDIRECT)) return operandAddress(pc, word);
    let pointer = word;
    do pointer = read(operandAddress(pc, pointer));
    while (!extend && pointer & INDIRECT && reads <= BANK_WORDS);
    if (isCharacter && word & INDIRECT) pointer = nextCharacter(pointer);
    return extend ? pointer & (machine.options.memoryWords - 1) : operandAddress(pc, pointer);
  };
  for (;;) {
    const instruction = decode(word, 'automatic', machine.link !== undefined);
    if (instruction?.group !== 'memory') return { word, operand: NOWHERE };
    const operand = effectiveAddress(instruction.name);
    if (instruction.name !== 'xct' || reads > BANK_WORDS) {
      if (USES[word >> 12] & READS) onRead?.(operand, false);
      return { word, operand };
    }
    word = read(operand, true);
  }
}
