/** Functions that are called just before an instruction, or when a word is written. Breakpoints and bots use them. */

/** Returns true to stop the run with `breakpoint`. */
// biome-ignore lint/suspicious/noConfusingVoidType: a handler that never stops the run need not return anything.
export type Hook = (address: number) => boolean | void;

/** The instruction that writes a word, and the time at which it began. */
export interface Writer {
  readonly address: number;
  readonly timeUs: number;
}

/** `writer` is undefined for a sequence break, a device or the host. It must not change the machine. */
export type Watch = (writer: Writer | undefined) => void;

/** The bits of `Hooks.marks`. */
export const BREAKPOINT = 1;
export const WATCH = 2;

/** The key of the hooks that come before every instruction. */
const ANY = -1;

export class Hooks {
  /** By address: `BREAKPOINT` if it has a hook, and `WATCH` if it has a watch. */
  readonly marks: Uint8Array;
  /** Called after an address's marks have changed. */
  onChange: (address: number) => void = () => {};
  /** The hooks that come before every instruction. */
  everywhere: readonly Hook[] = [];
  readonly #hooks = new Map<number, readonly Hook[]>();
  readonly #watches = new Map<number, readonly Watch[]>();

  constructor(memoryWords: number) {
    this.marks = new Uint8Array(memoryWords);
  }

  /** Those that have marks. */
  get addresses(): number[] {
    return [...this.#hooks.keys(), ...this.#watches.keys()].filter((key) => key !== ANY);
  }

  /** The function is wrapped, here and in `watch`, so that if it is added twice, each can be removed by itself. */
  before(where: number | 'any', hook: Hook): () => void {
    return this.#add(this.#hooks, where === 'any' ? ANY : where, (address) => hook(address));
  }

  watch(address: number, watch: Watch): () => void {
    return this.#add(this.#watches, address, (writer) => watch(writer));
  }

  /** Calls the hooks at an address, unless `anyOnly`, and then those at any. True if one asked to stop. */
  call(address: number, anyOnly: boolean): boolean {
    let stop = false;
    if (this.marks[address] & BREAKPOINT && !anyOnly) {
      for (const hook of this.#hooks.get(address) ?? []) stop = hook(address) === true || stop;
    }
    for (const hook of this.everywhere) stop = hook(address) === true || stop;
    return stop;
  }

  written(address: number, writer: Writer | undefined): void {
    for (const watch of this.#watches.get(address) ?? []) watch(writer);
  }

  #add<T>(lists: Map<number, readonly T[]>, key: number, entry: T): () => void {
    const set = (list: readonly T[]): void => {
      if (list.length > 0) lists.set(key, list);
      else lists.delete(key);
      this.#mark(key);
    };
    set([...(lists.get(key) ?? []), entry]);
    return () => set(lists.get(key)?.filter((other) => other !== entry) ?? []);
  }

  #mark(key: number): void {
    const marks = (this.#hooks.has(key) ? BREAKPOINT : 0) | (this.#watches.has(key) ? WATCH : 0);
    if (key === ANY) this.everywhere = this.#hooks.get(ANY) ?? [];
    else if (marks !== this.marks[key]) {
      this.marks[key] = marks;
      this.onChange(key);
    }
  }
}
