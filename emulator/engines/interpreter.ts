/**
 * The module's interpreter, which runs whatever has no translation. It counts its writes to each word, so that
 * the translator knows which are variable.
 */

import { decode, INDIRECT, OPCODE_MASK } from '../cpu/instructions.ts';
import { CYCLE_US } from '../scheduler.ts';
import { BANK_MASK, BANK_WORDS, INSTRUCTION_PART_MASK, OPERAND_MASK } from '../word.ts';
import { augmented } from './augmented.ts';
import {
  A,
  ADDRESS,
  BANK,
  CHAIN_US,
  CORE,
  COUNT,
  ENTRIES,
  ENTRY,
  FIELD,
  LEFT,
  MARK,
  MARKS,
  MISSES,
  PC,
  STATE,
  WORD,
  WRITES,
} from './layout.ts';
import { memoryReference } from './memory-group.ts';
import { recordEnd, recordFetch, recordPointer, recordStart } from './records.ts';
import { checkedStore, type Hardware, mayEndBreak, partlyKnownWord, pointedAt, type Site } from './site.ts';
import {
  and,
  atMost,
  block,
  branch,
  type Code,
  cases,
  Label,
  less,
  loop,
  minus,
  or,
  plus,
  set,
  shiftRight,
  type Value,
  when,
  xor,
} from './wasm.ts';

/** A chain of pointers and `xct` that takes longer than this may never end, so the processor follows it. */
const LONGEST_CHAIN_US = 1000;

/** The ways out of the interpreter. */
interface Labels {
  /** Goes to the block whose number is in `ENTRY`. If that is 0, it counts a jump to PC, and interprets. */
  readonly dispatch: Label;
  /** Returns to the engine. */
  readonly exit: Label;
}

/** Goes to an address that is known only at run time. */
export function dispatchTo(address: Value, dispatch: Label): Code {
  return [set(PC, address), set(ENTRY, ENTRIES.at(PC)), branch(dispatch)];
}

/** Runs instructions from PC until one is in a block, the time is up, or the processor is needed. */
export function interpreter(hardware: Hardware, labels: Labels, traced: boolean): Code {
  const record = (...code: Code[]): Code => (traced ? code : []);
  const [execute, handOver] = [new Label(), new Label()];
  const giveUp = branch(handOver);
  const bank = hardware.memoryWords > BANK_WORDS ? BANK : 0;
  const after = (words: number): Value => or(bank, and(plus(PC, words), OPERAND_MASK));
  const operand = or(bank, and(WORD, OPERAND_MASK));
  const left = minus(LEFT, CHAIN_US);

  /** Spends a cycle on a pointer or an `xct`, and decodes `WORD` again. */
  const followChain: Code = [
    set(CHAIN_US, plus(CHAIN_US, CYCLE_US)),
    when(less(LONGEST_CHAIN_US, CHAIN_US), giveUp),
    branch(execute),
  ];

  function caseOf(topBits: number): Code {
    const instruction = decode(topBits << 12, hardware.mulDiv, hardware.full);
    if (!instruction) return giveUp;
    const { name, group, timeUs } = instruction;
    const word = partlyKnownWord(topBits << 12, INSTRUCTION_PART_MASK);
    const finish: Code = [
      set(LEFT, minus(left, timeUs)),
      record(recordEnd(group, word)),
      STATE.add(FIELD.interpreted, 1),
    ];
    const site: Site = {
      hardware,
      bank,
      next: after(1),
      left,
      count: COUNT,
      giveUp,
      jump: (address) => [finish, dispatchTo(address, labels.dispatch)],
      skipIf: (condition) => when(condition, site.jump(after(2))),
      store: (address) => [
        // Count a change of bits 0-5.
        MISSES.add(address, less(OPERAND_MASK, xor(A, CORE.at(address)))),
        checkedStore(address, giveUp),
        WRITES.add(address, 1),
        record(set(ADDRESS, address)),
      ],
      mayTake: (mostUs) => when(atMost(left, mostUs), giveUp),
    };
    const code =
      name === 'xct'
        ? [set(WORD, CORE.at(ADDRESS)), record(recordFetch(ADDRESS)), set(ADDRESS, operand), followChain]
        : group === 'memory'
          ? memoryReference(instruction, ADDRESS, site)
          : augmented(group, word, site);
    if (!code) return giveUp;
    if (group !== 'memory' || name === 'jda' || !word.bits(INDIRECT)) return [code, finish];
    return [
      when(name === 'jmp' ? mayEndBreak(ADDRESS) : 0, giveUp),
      set(A, CORE.at(ADDRESS)),
      record(recordPointer()),
      set(WORD, or(and(WORD, OPCODE_MASK), and(A, STATE.at(FIELD.chainBit)))),
      set(ADDRESS, pointedAt(A, bank)),
      followChain,
    ];
  }

  const fetch: Code = [
    when(atMost(LEFT, 0), branch(labels.exit)),
    set(WORD, CORE.at(PC)),
    set(ADDRESS, operand),
    set(CHAIN_US, 0),
    record(recordStart(), recordFetch(PC)),
  ];
  const advance: Code = [set(PC, after(1)), set(ENTRY, ENTRIES.at(PC)), when(ENTRY, branch(labels.dispatch))];
  // Chains use the same loop as instructions. With an inner loop, V8 moves work from every case to before that loop.
  const run = loop(execute, cases(shiftRight(WORD, 12), 0o100, caseOf), advance, fetch, branch(execute));
  // An address with a hook is in `ENTRIES`, so the loop leaves there and comes back to this test.
  const begin: Code = [when(and(MARKS.at(PC), MARK.breakpoint), branch(labels.exit)), set(BANK, and(PC, BANK_MASK))];
  return [begin, block(handOver, fetch, run), STATE.put(FIELD.handedOver, WORD)];
}
