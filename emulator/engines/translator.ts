/**
 * Translates the words that run often, and makes them and the interpreter into one WebAssembly function.
 * docs/internals/translator.md explains the design.
 */

import { decode, INDIRECT, type Instruction } from '../cpu/instructions.ts';
import { CYCLE_US } from '../scheduler.ts';
import { BANK_MASK, nextAddress, OPERAND_MASK, operandAddress } from '../word.ts';
import { augmented } from './augmented.ts';
import { dispatchTo, interpreter, type Labels } from './interpreter.ts';
import {
  A,
  AC,
  ADDRESS,
  BLOCK_US,
  CORE,
  COUNT,
  ENTERED,
  ENTRIES,
  ENTRY,
  FIELD,
  IO,
  LEFT,
  LOCAL_COUNT,
  OVERFLOW,
  PC,
  STATE,
  WORD,
} from './layout.ts';
import { memoryReference } from './memory-group.ts';
import {
  checkedStore,
  fixedWord,
  type Hardware,
  mayEndBreak,
  pointedAt,
  type Site,
  variableWord,
  type Word,
} from './site.ts';
import {
  and,
  atMost,
  block,
  branch,
  branchTable,
  type Code,
  choose,
  differ,
  END,
  isConstant,
  Label,
  loop,
  minus,
  moduleOf,
  not,
  openBlock,
  or,
  plus,
  set,
  shiftRight,
  type Value,
  when,
} from './wasm.ts';

/** A longer chain of `xct` is the interpreter's. */
const MAX_XCTS = 2;

/** What the translator is told of a program. */
export interface Plan {
  readonly core: Readonly<Int32Array>;
  /** Runs of successive addresses, in order. Each becomes a block, which can be entered only at its first. */
  readonly runs: readonly (readonly number[])[];
  /** True for a word that the program writes, so that its value cannot be built into the code. */
  isVariable(address: number): boolean;
}

/** A block is valid only while none of `addresses` has a breakpoint, `fixed` is unchanged, and `stores` is unwatched. */
export interface Block {
  readonly addresses: readonly number[];
  readonly fixed: number[];
  /** The words that it writes with no check. */
  readonly stores: number[];
  /** The longest that it can take. */
  longestUs: number;
}

interface Context {
  readonly hardware: Hardware;
  readonly plan: Plan;
  readonly labels: Labels & { readonly interpret: Label };
  /** The blocks by their first addresses. */
  readonly starts: ReadonlyMap<number, { readonly entry: number; readonly label: Label }>;
}

/** Writes the code of one block. It adds up times and counts as it goes, so the code does so only as it leaves. */
class BlockWriter {
  readonly block: Block;
  #spentUs = 0;
  #count = 0;

  constructor(
    private readonly context: Context,
    addresses: readonly number[],
  ) {
    this.block = { addresses, fixed: [], stores: [], longestUs: 0 };
  }

  write(entry: number): Code {
    const { addresses } = this.block;
    const check = when(atMost(LEFT, BLOCK_US.at(entry)), this.#interpret(addresses[0]));
    const body = addresses.map((address) => this.#instruction(address));
    return [check, body, this.#jump(nextAddress(addresses[addresses.length - 1]))];
  }

  #settle(): Code {
    return this.#count === 0 ? [] : [set(LEFT, minus(LEFT, this.#spentUs)), set(COUNT, plus(COUNT, this.#count))];
  }

  #interpret(address: number): Code {
    return [this.#settle(), set(PC, address), branch(this.context.labels.interpret)];
  }

  /** WebAssembly can branch forwards to a later block directly. Every other jump goes through the dispatch. */
  #jump(address: Value): Code {
    const { starts, labels } = this.context;
    const target = isConstant(address) && starts.get(address);
    if (!target) return [this.#settle(), dispatchTo(address, labels)];
    if (address > this.block.addresses[0]) return [this.#settle(), branch(target.label)];
    return [this.#settle(), set(PC, address), set(ENTRY, target.entry), branch(labels.dispatch)];
  }

  #spend(timeUs: number): void {
    this.#spentUs += timeUs;
    this.block.longestUs += timeUs;
  }

  #instruction(address: number): Code {
    const { plan, hardware } = this.context;
    const giveUp = this.#interpret(address);
    // If a guess proves wrong, the next translation begins a block after this word, for the interpreter to come back to.
    const wrongGuess: Code = [ENTERED.put(nextAddress(address), 1), giveUp];
    const bank = address & BANK_MASK;
    const code: Code[] = [];
    // The word to run is at `source`. If that is known only at run time, `likely` is where it is at present.
    let [source, likely]: [Value, number] = [address, address];
    for (let xcts = 0; xcts <= MAX_XCTS; xcts++) {
      const value = plan.core[likely];
      const instruction = decode(value, hardware.mulDiv, hardware.full);
      if (!instruction) break;
      const { name, group } = instruction;
      const isFixed = isConstant(source) && !plan.isVariable(source);
      const word = isFixed ? fixedWord(value) : variableWord(value);
      if (isFixed) this.block.fixed.push(likely);
      else code.push(set(WORD, CORE.at(source)), when(differ(shiftRight(WORD, 12), value >> 12), wrongGuess));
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
    const { hardware, plan } = this.context;
    const left = minus(LEFT, this.#spentUs);
    this.#spend(timeUs);
    this.#count++;
    return {
      hardware,
      bank: address & BANK_MASK,
      next: nextAddress(address),
      left,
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

const SAVED = [
  [PC, FIELD.pc],
  [AC, FIELD.ac],
  [IO, FIELD.io],
  [OVERFLOW, FIELD.overflow],
  [LEFT, FIELD.left],
] as const;

/** Returns the module's bytes, and its blocks, which it numbers from 1. With no runs, it only interprets. */
export function translate(
  hardware: Hardware,
  plan: Plan,
  traced = false,
): { bytes: Uint8Array<ArrayBuffer>; blocks: Block[] } {
  const labels = { dispatch: new Label(), interpret: new Label(), exit: new Label() };
  const [noBlock, fromInterpreter] = [new Label(), new Label()];
  const blockLabels = plan.runs.map(() => new Label());
  const starts = new Map(plan.runs.map(([first], index) => [first, { entry: index + 1, label: blockLabels[index] }]));
  const writers = plan.runs.map((addresses) => new BlockWriter({ hardware, plan, labels, starts }, addresses));
  // A branch goes to the end of a WebAssembly block. So they all open first, and each closes just before its code.
  const blocks: Code = [
    blockLabels.toReversed().map(openBlock),
    branchTable(minus(ENTRY, 1), blockLabels, noBlock),
    writers.map((writer, index): Code => [END, writer.write(index + 1)]),
  ];
  const body: Code = [
    SAVED.map(([variable, field]) => set(variable, STATE.at(field))),
    // A run may start anywhere, which is no reason to begin a block there. -1 is neither a block nor a jump.
    set(ENTRY, choose(ENTRIES.at(PC), ENTRIES.at(PC), -1)),
    block(
      labels.exit,
      loop(
        fromInterpreter,
        // The blocks have a loop of their own, because the host's compiler then puts the code that leaves it out of line.
        block(labels.interpret, block(noBlock, loop(labels.dispatch, blocks)), when(not(ENTRY), ENTERED.put(PC, 1))),
        interpreter(hardware, { dispatch: fromInterpreter, exit: labels.exit }, traced),
      ),
    ),
    SAVED.map(([variable, field]) => STATE.put(field, variable)),
    STATE.put(FIELD.translated, COUNT),
  ];
  return { bytes: moduleOf(LOCAL_COUNT, body), blocks: writers.map(({ block }) => block) };
}
