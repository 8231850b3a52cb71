/** The control flow of assembled words: which may run after which, what they call, and the loops that they make. */

import { CYCLE_US, MNEMONICS } from '../../emulator/cpu/instructions.ts';
import { OPERAND_MASK, operandAddress } from '../../emulator/word.ts';
import { type Step, stepAt, type Words } from './steps.ts';

const { dac, dzm, jda, jsp } = MNEMONICS.memory;

/** What happens when the program gets to one address. */
export interface Node {
  readonly address: number;
  readonly cycles: number;
  /** The words that may run next. A call returns to the next word. An exit, such as `jmp .`, leads nowhere. */
  readonly successors: readonly number[];
  /** The first instruction of the routine that it calls. `jsp .` is patched as the program runs, so is not known. */
  readonly calls: number | undefined;
  /** The address of a `dac` or `dzm` that is not indirect. */
  readonly stores: number | undefined;
}

function successorsOf(address: number, step: Step | undefined): number[] {
  const leads = step?.leads;
  if (leads === 'jumps') return step?.target === undefined || step.target === address ? [] : [step.target];
  return leads === 'may-skip' ? [address + 1, address + 2] : [address + (leads === 'skips' ? 2 : 1)];
}

/** Works out each node once. */
export class Flow {
  readonly #nodes = new Map<number, Node>();

  constructor(private readonly words: Words) {}

  at(address: number): Node {
    return this.#nodes.get(address) ?? this.#add(address);
  }

  #add(address: number): Node {
    const word = this.words.get(address);
    const value = word?.value ?? 0;
    const opcode = value & ~OPERAND_MASK;
    const operand = operandAddress(address, value);
    const step = stepAt(this.words, address);
    const successors = !word || word.mnemonic === 'hlt' ? [] : successorsOf(address, step);
    const calls = operand === address ? undefined : opcode === jsp ? operand : opcode === jda ? operand + 1 : undefined;
    const stores = opcode === dac || opcode === dzm ? operand : undefined;
    const node = { address, cycles: (step?.us ?? 0) / CYCLE_US, successors, calls, stores };
    this.#nodes.set(address, node);
    return node;
  }
}

/** All that can run from one entry, without the routines that it calls. */
export class Routine {
  /** In postorder: each comes after those that it leads to, except by a loop's jump back. */
  readonly nodes: Node[] = [];
  readonly #predecessors = new Map<number, number[]>();
  /** For the head of each loop, the words that go back to it. */
  readonly #loops = new Map<number, number[]>();

  constructor(flow: Flow, entry: number) {
    const { nodes } = this;
    const predecessors = this.#predecessors;
    const open = new Set<number>();
    const visit = (address: number): void => {
      const node = flow.at(address);
      open.add(address);
      for (const next of node.successors) {
        const known = predecessors.get(next);
        if (known) {
          known.push(address);
          if (open.has(next)) this.#loops.set(next, [...(this.#loops.get(next) ?? []), address]);
        } else {
          predecessors.set(next, [address]);
          visit(next);
        }
      }
      open.delete(address);
      nodes.push(node);
    };
    predecessors.set(entry, []);
    visit(entry);
  }

  /** For each address that is in a loop, how many loops it is in. */
  depths(): Map<number, number> {
    const depths = new Map<number, number>();
    for (const [head, ends] of this.#loops) {
      const body = new Set([head, ...ends]);
      for (const address of body) {
        depths.set(address, (depths.get(address) ?? 0) + 1);
        if (address !== head) for (const before of this.#predecessors.get(address) ?? []) body.add(before);
      }
    }
    return depths;
  }
}
