/** How each instruction uses its operand. */

import { decodingFor } from '../../emulator/cpu/instructions.ts';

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
