/** Joins the blocks of a plan and the interpreter into one WebAssembly function. */

import { type Block, BlockWriter } from './block.ts';
import { dispatchTo, interpreter } from './interpreter.ts';
import {
  AC,
  ARRIVALS,
  COUNT,
  ENTRIES,
  ENTRY,
  FIELD,
  IO,
  LEFT,
  LOCAL_COUNT,
  NO_BLOCK,
  OVERFLOW,
  PC,
  STATE,
} from './layout.ts';
import { endOfLoop, type Plan } from './plan.ts';
import type { Hardware } from './site.ts';
import {
  block,
  branch,
  branchTable,
  type Code,
  choose,
  isConstant,
  Label,
  labelled,
  loop,
  minus,
  moduleOf,
  not,
  set,
  type Value,
  when,
} from './wasm.ts';

/** The variables that outlast a run. */
const SAVED = [
  [PC, FIELD.pc],
  [AC, FIELD.ac],
  [IO, FIELD.io],
  [OVERFLOW, FIELD.overflow],
  [LEFT, FIELD.left],
] as const;

/** The code goes to block number `ENTRY`, or to `noBlock`. It leaves only by that and by `interpret`. */
function translateBlocks(hardware: Hardware, plan: Plan, noBlock: Label, interpret: Code): [Code, Block[]] {
  const dispatch = new Label();
  const labels = plan.blocks.map(() => new Label());
  const indexes = new Map(plan.blocks.map(([first], index) => [first, index]));
  const indexOf = (address: Value): number => (isConstant(address) ? indexes.get(address) : undefined) ?? -1;

  /** WebAssembly can branch straight to a later block. Any other jump goes through the dispatch. */
  function jump(from: number, address: Value): Code {
    const to = indexOf(address);
    if (to > from) return branch(labels[to]);
    return to < 0 ? dispatchTo(address, dispatch) : [set(PC, address), set(ENTRY, to + 1), branch(dispatch)];
  }

  /** A WebAssembly loop can be entered only at its top, so it is a copy of its blocks, for entry at the first. */
  function copyLoop(first: number, last: number): Code {
    const inner = labels.slice(first, last + 1).map(() => new Label());
    const codes = inner.map((_, offset) => {
      const from = first + offset;
      const goTo = (address: Value): Code => {
        const to = indexOf(address);
        return to === first || (to > from && to <= last) ? branch(inner[to - first]) : jump(from, address);
      };
      return new BlockWriter(hardware, plan, from, { goTo, interpret }).write();
    });
    return loop(inner[0], labelled(codes[0], inner.slice(1), codes.slice(1)));
  }

  const writers = labels.map(
    (_, index) => new BlockWriter(hardware, plan, index, { goTo: (address) => jump(index, address), interpret }),
  );
  const codes = writers.map((writer, index) => {
    const code = writer.write();
    const last = endOfLoop(plan, index);
    return last === undefined ? code : copyLoop(index, last);
  });
  const toEntry = branchTable(minus(ENTRY, 1), labels, noBlock);
  return [loop(dispatch, labelled(toEntry, labels, codes)), writers.map(({ block }) => block)];
}

/** Returns the module's bytes, and what each block depends on. With no blocks in the plan, the module only interprets. */
export function translate(hardware: Hardware, plan: Plan, traced = false): { bytes: Uint8Array; blocks: Block[] } {
  const [exit, dispatch, interpret, noBlock] = Array.from({ length: 4 }, () => new Label());
  const [translated, blocks] = translateBlocks(hardware, plan, noBlock, branch(interpret));
  const body: Code = [
    SAVED.map(([variable, field]) => set(variable, STATE.at(field))),
    // A run may start anywhere, which is no reason to begin a block there.
    set(ENTRY, choose(ENTRIES.at(PC), ENTRIES.at(PC), NO_BLOCK)),
    block(
      exit,
      loop(
        dispatch,
        block(interpret, block(noBlock, translated), when(not(ENTRY), ARRIVALS.add(PC, 1))),
        interpreter(hardware, { dispatch, exit }, traced),
      ),
    ),
    SAVED.map(([variable, field]) => STATE.put(field, variable)),
    STATE.put(FIELD.translated, COUNT),
  ];
  return { bytes: moduleOf(LOCAL_COUNT, body), blocks };
}
