/**
 * One machine's WebAssembly module and its memory. It translates again once the interpreter has run enough
 * instructions, and turns off each block that a write, a breakpoint or a watch has made invalid.
 */

import type { Hooks } from '../hooks.ts';
import type { Parts } from '../parts.ts';
import type { Block } from './block.ts';
import {
  ARRIVALS,
  BLOCK_US,
  CORE,
  ENTRIES,
  EVENTS,
  FIELD,
  MARK,
  MARKS,
  MISSES,
  NO_BLOCK,
  PAGES,
  PERMISSIONS,
  RECORDS,
  STATE,
  WRITES,
} from './layout.ts';
import { makePlan } from './plan.ts';
import type { Hardware } from './site.ts';
import { translate } from './translator.ts';
import { TUNING } from './tuning.ts';
import type { Table } from './wasm.ts';

/** The part of WebAssembly's interface that is used. TypeScript declares it only with the DOM's. */
declare const WebAssembly: {
  Memory: new (size: { initial: number }) => { readonly buffer: ArrayBuffer };
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { readonly exports: { run(): void } };
};

/** No run has this much time left, so a block that needs it never runs. */
const NEVER_ENOUGH_US = 2 ** 30;

/** Modules with no blocks, by their hardware. Machines share them, and so also the host's optimized code. */
const interpreters = new Map<string, object>();

export class Translation {
  /** A refusal can take the host a second, so after one no machine asks again. */
  static refused = false;

  /** Undefined if WebAssembly is missing, or a page's policy or a limit on memory forbids it. */
  static ifAllowed(parts: Parts): Translation | undefined {
    try {
      return Translation.refused ? undefined : new Translation(parts);
    } catch {
      Translation.refused = true;
      return undefined;
    }
  }

  readonly #memory = new WebAssembly.Memory({ initial: PAGES });
  readonly state = this.#words(STATE);
  readonly events = this.#words(EVENTS);
  readonly records = this.#words(RECORDS);
  readonly permissions = this.#bytes(PERMISSIONS);
  readonly arrivals = this.#words(ARRIVALS);
  readonly #entries = this.#words(ENTRIES);
  readonly #marks = this.#bytes(MARKS);
  readonly #blockUs = this.#words(BLOCK_US);
  readonly #core: Int32Array;
  readonly #hardware: Hardware;
  readonly #hooks: Hooks;
  #run: () => void;
  #runTraced: (() => void) | undefined;
  /** Memory as it was at the last translation. */
  #translatedCore: Int32Array;
  #blocks: readonly Block[] = [];
  /** By address: the indexes of the blocks whose validity depends on that word. */
  #dependents = new Map<number, number[]>();
  #untilTranslation = TUNING.beforeTranslation;
  #interval = TUNING.beforeTranslation;

  /** Moves the machine's memory into the module's. If it throws, it has changed nothing. */
  private constructor({ options: { memoryWords, pdp1d, mulDiv }, fullSet, memory, hooks }: Parts) {
    this.#hardware = { memoryWords, pdp1d, mulDiv, full: fullSet !== undefined };
    this.#hooks = hooks;
    this.#translatedCore = this.#core = this.#words(CORE).subarray(0, memoryWords);
    this.#run = this.#interpreter(false);
    for (const address of hooks.addresses) this.marked(address);
    memory.moveTo(this.#core);
  }

  /** Runs the module on `state`. Only the interpreter writes a trace, so a traced run has a module with no blocks. */
  run(traced: boolean): void {
    if (traced) {
      this.#runTraced ??= this.#interpreter(true);
      this.#runTraced();
      return;
    }
    if (this.#untilTranslation <= 0) this.#translate();
    this.#run();
    this.#untilTranslation -= this.state[FIELD.interpreted];
  }

  /** Call it after a write from outside the module. */
  written(address: number): void {
    if (!(this.#marks[address] & MARK.fixed) || this.#core[address] === this.#translatedCore[address]) return;
    this.#words(WRITES)[address] = TUNING.oftenWritten;
    this.#marks[address] &= ~MARK.fixed;
    this.#checkBlocks(address);
  }

  /** Call it when a breakpoint or a watch comes or goes. */
  marked(address: number): void {
    this.#marks[address] = (this.#marks[address] & MARK.fixed) | this.#hooks.marks[address];
    if (this.#entries[address] <= 0) this.#entries[address] = this.#marks[address] & MARK.breakpoint ? NO_BLOCK : 0;
    this.#checkBlocks(address);
  }

  #interpreter(traced: boolean): () => void {
    const key = JSON.stringify([this.#hardware, traced]);
    const plan = { core: this.#core, blocks: [], isVariable: () => true };
    const module = interpreters.get(key) ?? new WebAssembly.Module(translate(this.#hardware, plan, traced).bytes);
    interpreters.set(key, module);
    return this.#instantiate(module);
  }

  #translate(): void {
    this.#untilTranslation = this.#interval *= TUNING.growth;
    const counts = { arrivals: this.arrivals, writes: this.#words(WRITES), misses: this.#words(MISSES) };
    const { bytes, blocks } = translate(this.#hardware, makePlan(this.#core, counts));
    this.#run = this.#instantiate(new WebAssembly.Module(bytes));
    this.#translatedCore = this.#core.slice();
    this.#blocks = blocks;
    this.#dependents = new Map();
    this.#marks.fill(0);
    this.#entries.fill(0, 0, this.#core.length);
    for (const address of this.#hooks.addresses) this.marked(address);
    for (const [index, { addresses, fixed, stores }] of blocks.entries()) {
      this.#entries[addresses[0]] = index + 1;
      for (const address of fixed) this.#marks[address] |= MARK.fixed;
      for (const address of new Set([...addresses, ...fixed, ...stores])) {
        this.#dependents.set(address, [...(this.#dependents.get(address) ?? []), index]);
      }
      this.#checkBlock(index);
    }
  }

  #checkBlocks(address: number): void {
    for (const index of this.#dependents.get(address) ?? []) this.#checkBlock(index);
  }

  #checkBlock(index: number): void {
    const { addresses, fixed, stores, longestUs } = this.#blocks[index];
    const marks = this.#marks;
    const valid =
      fixed.every((address) => marks[address] & MARK.fixed) &&
      !addresses.some((address) => marks[address] & MARK.breakpoint) &&
      !stores.some((address) => marks[address] & MARK.watch);
    this.#blockUs[index] = valid ? longestUs : NEVER_ENOUGH_US;
  }

  #instantiate(module: object): () => void {
    return new WebAssembly.Instance(module, { host: { memory: this.#memory } }).exports.run;
  }

  #words({ offset, length }: Table): Int32Array {
    return new Int32Array(this.#memory.buffer, offset, length);
  }

  #bytes({ offset, length }: Table): Uint8Array {
    return new Uint8Array(this.#memory.buffer, offset, length);
  }
}
