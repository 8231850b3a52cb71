import { expect } from 'vitest';
import { assemble } from '../../../asm/assemble.ts';
import { Machine } from '../../../emulator/machine.ts';

/** Assembles lines joined by ` ; `, as `t.mac` with no title, into a machine that is ready to start. */
export function loaded(source, machine = new Machine({ memoryWords: 4096 })) {
  const content = `${source.replaceAll(' ; ', '\n')}\n`;
  const assembly = assemble({ name: 't.mac', content }, { noTitle: true });
  expect(assembly.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  for (const { address, value } of assembly.words) machine.poke(address, value);
  machine.start(assembly.start ?? assembly.words[0].address);
  const at = (label) => assembly.symbols.find(({ name }) => name === label).value;
  return { machine, assembly, at };
}

/** Gives a whole number below its argument. */
export function seeded(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}
