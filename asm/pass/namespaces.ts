/** The program and each module have a namespace. What is learnt of them in one pass holds for the passes after it. */

import { keyOfName } from '../parse/vocabulary.ts';

export type NameKind = 'label' | 'constant' | 'other';

export class Namespace {
  /** Every character of a name counts, not only six. */
  long = false;
  /** The names that are defined in it, as spelt. */
  readonly spellings = new Set<string>();
  /** What each of them is. A name that only has an overbar is not here. */
  readonly kinds = new Map<string, NameKind>();
  /** The first six characters of each. */
  readonly shortened = new Set<string>();

  /** The key of each name that has been used in it. `Namespaces` empties this when it learns what may change one. */
  readonly keys = new Map<string, string>();

  /** `module` is empty for the program. */
  constructor(readonly module: string) {}

  has(spelling: string): boolean {
    return this.long ? this.spellings.has(spelling) : this.shortened.has(keyOfName(spelling));
  }

  /** The characters of a name that count here. */
  significant(spelling: string): string {
    return this.long ? spelling : keyOfName(spelling);
  }

  /** The key, in the tables of symbols and macros, of a name that is defined here. */
  keyOf(spelling: string): string {
    return this.module ? `${this.module}:${this.significant(spelling)}` : this.significant(spelling);
  }
}

export interface Export {
  readonly home: Namespace;
  readonly spelling: string;
  /** If the program defines the name, the modules use that definition too. */
  readonly weak: boolean;
}

export class Namespaces {
  readonly program = new Namespace('');
  readonly modules = new Map<string, Namespace>();
  /** The modules that the program includes itself, not only through another module. */
  private readonly included = new Set<Namespace>();
  /** By spelling. */
  readonly exports = new Map<string, Export>();
  private readonly exportsBySix = new Map<string, Export>();

  module(name: string): Namespace {
    const namespace = this.modules.get(name) ?? new Namespace(name);
    this.modules.set(name, namespace);
    return namespace;
  }

  addExport(entry: Export): void {
    this.exports.set(entry.spelling, entry);
    this.exportsBySix.set(keyOfName(entry.spelling), entry);
    this.forgetKeys();
  }

  addInclude(module: string): void {
    const namespace = this.module(module);
    if (this.included.has(namespace)) return;
    this.included.add(namespace);
    this.forgetKeys();
  }

  makeLong(namespace: Namespace): void {
    if (namespace.long) return;
    namespace.long = true;
    this.forgetKeys();
  }

  /** A name that only has an overbar has no `kind`. */
  addName(namespace: Namespace, spelling: string, kind?: NameKind): void {
    if (kind ? namespace.kinds.get(spelling) === kind : namespace.spellings.has(spelling)) return;
    const six = keyOfName(spelling);
    namespace.spellings.add(spelling);
    namespace.shortened.add(six);
    if (kind) namespace.kinds.set(spelling, kind);
    if (this.exportsBySix.has(six)) this.forgetKeys();
  }

  private forgetKeys(): void {
    this.program.keys.clear();
    for (const { keys } of this.modules.values()) keys.clear();
  }

  /** The export of this spelling, if it is of that kind and the program includes its module itself. */
  includedExport(spelling: string, kind: NameKind): Export | undefined {
    const entry = this.exports.get(spelling);
    return entry && this.included.has(entry.home) && entry.home.kinds.get(spelling) === kind ? entry : undefined;
  }

  /** True if the program's only claim to a name is an overbar, and it is a module's label. As in MACRO, the label wins. */
  isBarredLabel(spelling: string): boolean {
    return !this.program.kinds.has(spelling) && this.includedExport(spelling, 'label') !== undefined;
  }

  private defines(namespace: Namespace, spelling: string): boolean {
    return namespace.spellings.has(spelling) && !(namespace === this.program && this.isBarredLabel(spelling));
  }

  /** The key of what a name means when it is used in the namespace `from`: its own name, or else an exported one. */
  keyOf(from: Namespace, spelling: string): string {
    const known = from.keys.get(spelling);
    if (known !== undefined) return known;
    const key = this.findKey(from, spelling);
    from.keys.set(spelling, key);
    return key;
  }

  private findKey(from: Namespace, spelling: string): string {
    if (this.exports.size === 0) return from.keyOf(spelling);
    const exact = this.exports.get(spelling);
    const entry = exact ?? (from.long ? undefined : this.exportsBySix.get(keyOfName(spelling)));
    const isOwn = exact ? this.defines(from, spelling) : from.has(spelling);
    if (!entry || (isOwn && from !== entry.home)) return from.keyOf(spelling);
    return (this.isReplaced(entry) ? this.program : entry.home).keyOf(entry.spelling);
  }

  /** Only an assignment replaces a weak constant. The modules ignore a label, variable or macro of that name. */
  private isReplaced({ weak, home, spelling }: Export): boolean {
    if (!weak || !this.defines(this.program, spelling)) return false;
    return home.kinds.get(spelling) !== 'constant' || this.program.kinds.get(spelling) === 'constant';
  }

  /** A number that grows when a pass learns something that changes the meaning of names further up. */
  get discoveries(): number {
    const all = [this.program, ...this.modules.values()];
    // A definition matters only if it may hide an export.
    const definitions = this.exports.size > 0 ? all.reduce((sum, { spellings }) => sum + spellings.size, 0) : 0;
    return this.exports.size + this.included.size + definitions + all.filter(({ long }) => long).length;
  }
}
