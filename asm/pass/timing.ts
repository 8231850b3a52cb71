/** Works out each `cycles` from the assembled words. docs/reference/language.md gives the rules. */

import { CYCLE_US } from '../../emulator/cpu/instructions.ts';
import type { Timing } from '../types.ts';
import { Charges } from './charges.ts';
import { stepAt, type Words } from './steps.ts';

/** How a path through the range ends. At a skip, the path with the higher number is the one that is timed. */
const [INNER_LOOP, LEAVES, ARRIVES, LOOPS] = [0, 1, 2, 3];

type Path = { readonly us: number; readonly end: number };

function either(a: Path, b: Path): Path {
  if (a.end === b.end) return { us: (a.us + b.us) / 2, end: a.end };
  return a.end > b.end ? a : b;
}

/** Goes backward from `to`, so that the rest of each path is known when an instruction is added to it. */
function cyclesBetween(words: Words, from: number, to: number): number {
  const paths = new Map<number, Path>();
  const pathAt = (address: number): Path => paths.get(address) ?? { us: 0, end: ARRIVES };
  const afterJump = (address: number, target = -1): Path => {
    if (target > address && target <= to) return pathAt(target);
    return { us: 0, end: target === from ? LOOPS : target > from && target < address ? INNER_LOOP : LEAVES };
  };
  for (let address = to - 1; address >= from; address--) {
    const { us = 0, leads, target } = stepAt(words, address) ?? {};
    let rest = pathAt(leads === 'skips' ? address + 2 : address + 1);
    if (leads === 'may-skip') rest = either(rest, pathAt(address + 2));
    else if (leads === 'jumps') rest = afterJump(address, target);
    paths.set(address, { us: us + rest.us, end: rest.end });
  }
  return Math.round(pathAt(from).us / CYCLE_US);
}

/** The true value of each `cycles` that a pass met, given the words that it made. */
export function measure(timings: readonly Timing[], words: Words, start?: number): number[] {
  const charges = new Charges(words, timings, start);
  return timings.map(({ from, to, total }) =>
    total === undefined ? cyclesBetween(words, from, to) : charges.cyclesAt(from),
  );
}
