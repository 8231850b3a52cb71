/** Translates one block: successive words that can be entered only at the first, and left at any jump or skip. */

import { decode, type Group, INDIRECT, type Instruction } from '../cpu/instructions.ts';
import { CYCLE_US } from '../scheduler.ts';
import { BANK_MASK, nextAddress, OPERAND_MASK, operandAddress, WORD_MASK } from '../word.ts';
import { augmented } from './augmented.ts';
import { A, ADDRESS, BLOCK_US, CORE, COUNT, FIELD, LEFT, MISSES, PC, STATE, WORD } from './layout.ts';
import { memoryReference } from './memory-group.ts';
import type { Plan } from './plan.ts';
import { checkedStore, type Hardware, mayEndBreak, partlyKnownWord, pointedAt, type Site, type Word } from './site.ts';
import { and, atMost, type Code, differ, isConstant, minus, or, plus, set, type Value, when } from './wasm.ts';

/** A longer chain of `xct` is the interpreter's. */
const MAX_XCTS = 2;

/**
 * The bits of a variable word that are guessed to stay as they are. Programs patch an address, a number, the places of a
 * shift, and the bits of an `iot` that are for the device, such as a dot's intensity.
 */
const GUESSED_BITS: Partial<Record<Group, number>> = {
  memory: 0o770000,
  law: 0o770000,
  shift: 0o777000,
  iot: 0o774077,
};

/** A block is valid while none of `addresses` has a hook, none of `fixed` has changed, and none of `stores` is watched. */
export interface Block {
  readonly addresses: readonly number[];
  /** The words whose values are built into its code. */
  readonly fixed: number[];
  /** The words that it writes with no check. */
  readonly stores: number[];
  /** The longest that it can take. */
  longestUs: number;
}

/** The ways out of a block. */
export interface Exits {
  goTo(address: Value): Code;
  /** To the interpreter, at PC. */
  readonly interpret: Code;
}

/** It adds up the time and the count of instructions as it writes, so that the code need do so only as it leaves. */
export class BlockWriter {
  readonly block: Block;
  #spentUs = 0;
  #count = 0;

  constructor(
    private readonly hardware: Hardware,
    private readonly plan: Plan,
    private readonly index: number,
    private readonly exits: Exits,
  ) {
    this.block = { addresses: plan.blocks[index], fixed: [], stores: [], longestUs: 0 };
  }

  write(): Code {
    const { addresses } = this.block;
    const check = when(atMost(LEFT, BLOCK_US.at(this.index)), this.#interpret(addresses[0]));
    const body = addresses.map((address) => this.#instruction(address));
    return [check, body, this.#jump(nextAddress(addresses[addresses.length - 1]))];
  }

  #addTotals(): Code {
    return this.#count === 0 ? [] : [set(LEFT, minus(LEFT, this.#spentUs)), set(COUNT, plus(COUNT, this.#count))];
  }

  #interpret(address: number): Code {
    return [this.#addTotals(), set(PC, address), this.exits.interpret];
  }

  #jump(address: Value): Code {
    return [this.#addTotals(), this.exits.goTo(address)];
  }

  #spend(timeUs: number): void {
    this.#spentUs += timeUs;
    this.block.longestUs += timeUs;
  }

  /** A word that is not fixed is read as it runs, on the guess that it is still of the kind that it is now. */
  #instruction(address: number): Code {
    const { plan, hardware } = this;
    const giveUp = this.#interpret(address);
    const wrongGuess: Code = [MISSES.add(address, 1), giveUp];
    const bank = address & BANK_MASK;
    const code: Code[] = [];
    // The word to run is at `source`. If that is known only at run time, `likely` is where it is at present.
    let [source, likely]: [Value, number] = [address, address];
    for (let xcts = 0; xcts <= MAX_XCTS; xcts++) {
      const value = plan.core[likely];
      const instruction = decode(value, hardware.mulDiv, hardware.full);
      if (!instruction) break;
      const { name, group } = instruction;
      const isFixed: boolean = isConstant(source) && !plan.isVariable(source);
      const known = isFixed ? WORD_MASK : (GUESSED_BITS[group] ?? WORD_MASK);
      const word: Word = partlyKnownWord(value, known);
      if (isFixed) this.block.fixed.push(likely);
      else code.push(set(WORD, CORE.at(source)), when(differ(and(WORD, known), value & known), wrongGuess));
      if (group !== 'memory') return [code, augmented(group, word, this.#site(address, instruction, giveUp)) ?? giveUp];

      [source, likely] = [or(bank, word.bits(OPERAND_MASK)), operandAddress(address, value)];
      if (value & INDIRECT && name !== 'jda') {
        // Follow one pointer. A longer chain is the interpreter's.
        code.push(when(name === 'jmp' ? mayEndBreak(source) : 0, giveUp), set(A, CORE.at(source)));
        code.push(when(and(A, STATE.at(FIELD.chainBit)), wrongGuess));
        [source, likely] = [pointedAt(A, bank), operandAddress(address, plan.core[likely])];
        this.#spend(CYCLE_US);
      }
      if (!isConstant(source)) {
        code.push(set(ADDRESS, source));
        source = ADDRESS;
      }
      if (name !== 'xct') {
        return [code, memoryReference(instruction, source, this.#site(address, instruction, giveUp)) ?? giveUp];
      }
      this.#spend(instruction.timeUs);
    }
    return wrongGuess;
  }

  /** Also counts the instruction, since whatever leaves the block from here on, except `giveUp`, has finished it. */
  #site(address: number, { timeUs }: Instruction, giveUp: Code): Site {
    const { hardware, plan } = this;
    const left = minus(LEFT, this.#spentUs);
    this.#spend(timeUs);
    const count = plus(COUNT, this.#count++);
    return {
      hardware,
      bank: address & BANK_MASK,
      next: nextAddress(address),
      left,
      count,
      giveUp,
      jump: (target) => this.#jump(target),
      skipIf: (condition) => when(condition, this.#jump(nextAddress(address, 2))),
      store: (target) => {
        if (!isConstant(target) || !plan.isVariable(target)) return checkedStore(target, giveUp);
        this.block.stores.push(target);
        return CORE.put(target, A);
      },
      mayTake: (mostUs) => {
        this.block.longestUs += mostUs - timeUs;
        return [];
      },
    };
  }
}
