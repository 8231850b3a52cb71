/**
 * Finds where a tape's loading ends, by watching a spare machine load it.
 *
 * Read-in mode stores some words and jumps to one. That may be the program, or a loader: code that reads more words
 * from the tape and then hands over, by jumping to one of them or to an address that the tape gives. What it hands over
 * to may be another loader. The tape has loaded at the last hand-over.
 */

import { INDIRECT, MNEMONICS, OPCODE_MASK } from './cpu/instructions.ts';
import type { Parts } from './parts.ts';
import { type Snapshot, save } from './snapshot.ts';
import type { Stop } from './stop.ts';
import type { Image } from './tape/lines.ts';
import { nextAddress, OPERAND_MASK, operandAddress } from './word.ts';

export interface Loading {
  /** `limit` at the start address, `halt` if the loader halts at the end, or else the error that cut the loading short. */
  readonly stop: Stop;
  /** True if every word loaded, even if the tape gives no start address. */
  readonly whole: boolean;
  /** The words that load, without the first loader. */
  readonly image: Image;
  /** The first loader's addresses, in order. Empty if read-in mode loads the whole program. */
  readonly loader: readonly number[];
  /** How many instructions the loaders finish. */
  readonly instructions: number;
  /** How many lines of the tape are read. */
  readonly lines: number;
  /** The machine as the loading ends. */
  readonly snapshot: Snapshot;
}

/** Code that runs longer than this is a program. It is enough to clear all 16 banks, and then to read each line. */
const SPARE_STEPS = 300_000;
const STEPS_PER_LINE = 100;
/** A loader that halts does so this soon after its last word: an end mark, or a checksum that is wrong. */
const STEPS_TO_HALT = 32;

const { dac, dio, idx, isp, jda, jmp, jsp } = MNEMONICS.memory;

/** The run of one piece of code that may be a loader, from its entry to its hand-over. */
class Stage {
  /** The instruction first met at each address. */
  readonly executed = new Map<number, number>();
  readonly written = new Set<number>();
  /** What was written after the first read of the tape. Earlier writes only prepare, as by clearing memory. */
  readonly stored = new Map<number, number>();
  /** The instructions that made the first and the latest read. */
  firstRead?: number;
  lastRead?: { address: number; word: number; step: number; storedSince: Set<number> };

  /** The addresses that unchanging instructions both write and read, such as a pointer and a checksum. */
  variables(): Set<number> {
    const [reads, writes] = [new Set<number>(), new Set<number>()];
    for (const [address, word] of this.executed) {
      const opcode = word & OPCODE_MASK;
      if (this.written.has(address) || opcode > jsp) continue;
      const operand = operandAddress(address, word);
      const direct = !(word & INDIRECT);
      if (direct ? [dac, dio, idx, isp].includes(opcode) : opcode + INDIRECT === jda) writes.add(operand);
      if (!direct || ![dac, dio, jmp, jsp].includes(opcode)) reads.add(operand);
    }
    return new Set([...writes].filter((address) => reads.has(address)));
  }

  /** The words stored, other than the loader's own variables and instructions. */
  loaded(): [address: number, value: number][] {
    const variables = this.variables();
    return [...this.stored].filter(([address]) => !variables.has(address) && !this.executed.has(address));
  }

  /** True if going from one address to another is a hand-over. `present` has the words from before this stage. */
  handsOver(from: number, to: number, present: ReadonlyMap<number, number>): boolean {
    if (!this.lastRead || this.executed.has(to)) return false;
    if (to === nextAddress(from) || to === nextAddress(from, 2)) return this.stored.has(to) && !present.has(to);
    return this.stored.has(to) || (to & OPERAND_MASK) === (this.lastRead.word & OPERAND_MASK);
  }
}

/** Each run of the read-in words that the stage executed, from the first executed word up to the program's start. */
function loaderIn(readIn: ReadonlyMap<number, number>, stage: Stage, start: number | undefined): number[] {
  const variables = stage.variables();
  const loader: number[] = [];
  for (const address of [...readIn.keys()].sort((a, b) => a - b)) {
    const follows = loader.at(-1) === address - 1 && address !== start;
    if (follows || stage.executed.has(address) || variables.has(address)) loader.push(address);
  }
  return loader;
}

const imageOf = (words: ReadonlyMap<number, number>, start?: number): Image => ({
  words: Array.from(words, ([address, value]) => ({ address, value })),
  start,
});

/** Runs the machine until it has finished so many instructions in all. */
type RunTo = (instructions: number) => Stop;

/** Runs one instruction, and returns any stop. Most need only the processor, which is far quicker than the main loop. */
function step({ processor, scheduler, breaks }: Parts, runTo: RunTo): Stop | undefined {
  const target = processor.instructions + 1;
  if (!breaks.due) processor.step();
  if (processor.instructions === target && !processor.halted && scheduler.timeUs < scheduler.nextUs) return undefined;
  const stop = runTo(target);
  return stop.reason === 'limit' ? undefined : stop;
}

/** `parts` is a spare machine on which Read In was just pressed, and `readIn` ends that mode. */
export function traceLoading(parts: Parts, readIn: () => Stop, runTo: RunTo): Loading {
  const { memory, reader } = parts;
  const words = new Map<number, number>();
  memory.onWrite = (address) => words.set(address, memory.read(address));
  const stop = readIn();
  const started = stop.reason === 'limit';
  // A tape without a start address just ends, or has `hlt` in place of the `jmp`.
  const ended = stop.reason === 'tape-ended' && parts.readIn.state.storeAt === null && !reader.inMidWord;
  const closed = stop.reason === 'bad-tape' && reader.head.buffer === MNEMONICS.operate.hlt;
  const loading = {
    stop,
    whole: started || (words.size > 0 && (ended || closed)),
    image: imageOf(words, started ? stop.address : undefined),
    loader: [],
    instructions: 0,
    lines: reader.head.position,
    snapshot: save(parts),
  };
  return started ? traceLoaders(parts, runTo, loading, words) : loading;
}

/** Runs on from read-in's jump. Returns `loading` as it is if no loader is found. */
function traceLoaders(parts: Parts, runTo: RunTo, loading: Loading, words: Map<number, number>): Loading {
  const { memory, reader, registers, processor, outputs } = parts;
  const stepsBefore = processor.instructions;
  const steps = (): number => processor.instructions - stepsBefore;
  let stage = new Stage();
  // A loader is silent, so any output comes from a program.
  let silent = true;
  const hear = (): boolean => (silent = false);
  outputs.listen({ dot: hear, print: hear, punch: hear });
  memory.onWrite = (address) => {
    stage.written.add(address);
    stage.lastRead?.storedSince.add(address);
    if (stage.lastRead) stage.stored.set(address, memory.read(address));
  };
  const endStage = (stop: Stop, whole: boolean): Loading => {
    const start = stop.reason === 'limit' ? stop.address : undefined;
    const isFirst = loading.loader.length === 0;
    const loader = isFirst ? loaderIn(words, stage, start) : loading.loader;
    const image = new Map(loading.image.words.map(({ address, value }) => [address, value]));
    if (isFirst) for (const address of loader) image.delete(address);
    for (const [address, value] of stage.loaded()) {
      image.set(address, value);
      words.set(address, value);
    }
    const lines = reader.head.position;
    return { stop, whole, image: imageOf(image, start), loader, instructions: steps(), lines, snapshot: save(parts) };
  };

  const hasMore = (): boolean => stage.lastRead !== undefined || reader.hasHolesLeft;
  for (let more = hasMore(); more && silent && steps() < SPARE_STEPS + STEPS_PER_LINE * reader.head.position; ) {
    const address = registers.pc;
    const { position } = reader.head;
    if (!stage.executed.has(address)) stage.executed.set(address, memory.read(address));
    const stop = step(parts, runTo);
    if (stop) {
      const failure = stage.loaded().length > 0 && loaderStop(stage, stop, steps(), parts);
      return failure ? endStage(...failure) : loading;
    }
    if (reader.head.position !== position) {
      stage.firstRead ??= address;
      stage.lastRead = { address, word: reader.head.buffer, step: steps(), storedSince: new Set() };
    }
    if (stage.handsOver(address, registers.pc, words)) {
      loading = endStage({ reason: 'limit', address: registers.pc }, true);
      stage = new Stage();
      more = hasMore();
    }
  }
  return loading;
}

/** What it means that a stage has stopped after storing words. Undefined if it does not stop as a loader would. */
function loaderStop(stage: Stage, stop: Stop, steps: number, { reader }: Parts): [Stop, whole: boolean] | undefined {
  // Between blocks, a loader is back at the instruction that made its first read.
  if (stop.reason === 'tape-ended') return [stop, stop.address === stage.firstRead && !reader.inMidWord];
  if (stop.reason !== 'halt' || !stage.lastRead || steps - stage.lastRead.step > STEPS_TO_HALT) return undefined;
  if (!reader.hasWordsLeft) return [stop, true];
  const { storedSince } = stage.lastRead;
  const lastWordLoaded = stage.loaded().some(([address]) => storedSince.has(address));
  return lastWordLoaded ? [stop, true] : [{ ...stop, reason: 'bad-checksum' }, false];
}
