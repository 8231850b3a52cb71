/**
 * The sources that someone has changed in the editor. The first change to an example, a link or a file begins a new
 * draft, so nothing that is opened can overwrite one.
 */

import { count, record, type Shaped } from '../../../emulator/shape.ts';
import { baseName, PROJECT, type Project } from './project.ts';
import { jsonSlot, type Slot, type Store } from './store.ts';

const KEY = 'draft:';
const STORED = record({ savedMs: count, project: PROJECT });

export interface Draft extends Shaped<typeof STORED> {
  readonly name: string;
}

function slotOf(name: string): Slot<Shaped<typeof STORED>> {
  return jsonSlot(KEY + name, `the draft "${name}"`, STORED);
}

export class Drafts {
  /** Drafts that the browser would not take. They last until the page is closed. */
  readonly #unkept = new Map<string, Draft>();

  constructor(private readonly store: Store) {}

  get allKept(): boolean {
    return this.#unkept.size === 0;
  }

  /** The latest first. */
  list(): Draft[] {
    return this.#names()
      .flatMap((name) => this.#read(name) ?? [])
      .sort((a, b) => b.savedMs - a.savedMs);
  }

  /** Saves over `earlier`, unless there is none or another tab has changed it since: then it begins a new draft. */
  save(project: Project, earlier: Draft | undefined, nowMs: number): Draft {
    const untouched = earlier && this.#read(earlier.name)?.savedMs === earlier.savedMs;
    const name = untouched ? earlier.name : this.#freeName(baseName(project.sources[0].name));
    const stored = { savedMs: Math.max(nowMs, (earlier?.savedMs ?? 0) + 1), project };
    const draft = { name, ...stored };
    if (this.store.write(slotOf(name), stored)) this.#unkept.delete(name);
    else this.#unkept.set(name, draft);
    return draft;
  }

  remove({ name }: Draft): void {
    this.#unkept.delete(name);
    this.store.remove(KEY + name);
  }

  #names(): string[] {
    return [...new Set([...this.store.keysAfter(KEY), ...this.#unkept.keys()])];
  }

  #read(name: string): Draft | undefined {
    const stored = this.#unkept.get(name) ?? this.store.read(slotOf(name));
    return stored && { ...stored, name };
  }

  #freeName(file: string): string {
    const taken = this.#names();
    let number = 1;
    while (taken.includes(`${file}, draft ${number}`)) number++;
    return `${file}, draft ${number}`;
  }
}
