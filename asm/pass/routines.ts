/** The control flow of assembled words: which may run after which, what they call, and the loops that they make. */

import { CYCLE_US, MNEMONICS } from '../../emulator/cpu/instructions.ts';
import { OPERAND_MASK, operandAddress } from '../../emulator/word.ts';
import { stepAt, type Words } from './steps.ts';

const { dac, dzm, jda, jsp } = MNEMONICS.memory;

/** What happens when the program gets to one address. */
export interface Node {
  readonly address: number;
  readonly cycles: number;
  /** The word that runs next. A call returns to the next word. An exit, such as `jmp .`, leads nowhere. */
  readonly next: number | undefined;
  /** The word that may run instead, after a skip. */
  readonly skipsTo: number | undefined;
  /** The first instruction of the routine that it calls. `jsp .` is patched as the program runs, so is not known. */
  readonly calls: number | undefined;
  /** The address of a `dac` or `dzm` that is not indirect. */
  readonly stores: number | undefined;
}

function nodeAt(words: Words, address: number): Node {
  const word = words.get(address);
  const step = stepAt(words, address);
  const leads = !word || word.mnemonic === 'hlt' ? undefined : (step?.leads ?? 'on');
  let next = leads && address + (leads === 'skips' ? 2 : 1);
  if (leads === 'jumps') next = step?.target === address ? undefined : step?.target;
  const skipsTo = leads === 'may-skip' ? address + 2 : undefined;
  const value = word?.value ?? 0;
  const opcode = value & ~OPERAND_MASK;
  const operand = operandAddress(address, value);
  const calls = operand === address ? undefined : opcode === jsp ? operand : opcode === jda ? operand + 1 : undefined;
  const stores = opcode === dac || opcode === dzm ? operand : undefined;
  return { address, cycles: (step?.us ?? 0) / CYCLE_US, next, skipsTo, calls, stores };
}

/** Works out each node once. */
export class Flow {
  readonly #nodes = new Map<number, Node>();

  constructor(private readonly words: Words) {}

  at(address: number): Node {
    let node = this.#nodes.get(address);
    if (!node) {
      node = nodeAt(this.words, address);
      this.#nodes.set(address, node);
    }
    return node;
  }
}

/** How a search has met an address. It is `open` until all that it leads to has been searched. */
type Visit = { open: boolean; readonly from: number | undefined; alsoFrom: number[] | undefined };

/** All that can run from one entry, without the routines that it calls. */
export class Routine {
  /** In postorder: each comes after those that it leads to, except by a loop's jump back. */
  readonly nodes: Node[] = [];
  readonly #visits = new Map<number, Visit>();
  /** For the head of each loop, the words that go back to it. */
  readonly #loops = new Map<number, number[]>();

  constructor(flow: Flow, entry: number) {
    const { nodes } = this;
    const visits = this.#visits;
    const go = (from: number | undefined, address: number): void => {
      const known = visits.get(address);
      if (known) {
        this.#meetAgain(from as number, address, known);
        return;
      }
      const visit: Visit = { open: true, from, alsoFrom: undefined };
      visits.set(address, visit);
      const node = flow.at(address);
      const { next, skipsTo } = node;
      if (next !== undefined) go(address, next);
      if (skipsTo !== undefined) go(address, skipsTo);
      visit.open = false;
      nodes.push(node);
    };
    go(undefined, entry);
  }

  #meetAgain(from: number, address: number, visit: Visit): void {
    visit.alsoFrom ??= [];
    visit.alsoFrom.push(from);
    if (visit.open) this.#loops.set(address, [...(this.#loops.get(address) ?? []), from]);
  }

  /** For each address that is in a loop, how many loops it is in. */
  depths(): Map<number, number> {
    const depths = new Map<number, number>();
    for (const [head, ends] of this.#loops) {
      const body = new Set([head, ...ends]);
      for (const address of body) {
        depths.set(address, (depths.get(address) ?? 0) + 1);
        if (address === head) continue;
        const { from, alsoFrom } = this.#visits.get(address) as Visit;
        if (from !== undefined) body.add(from);
        if (alsoFrom) for (const before of alsoFrom) body.add(before);
      }
    }
    return depths;
  }
}
