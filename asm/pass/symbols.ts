/** The symbol table of one pass. A forward reference gets the symbol's final value from the previous pass. */

import { octalAddress, octalWord } from '../../emulator/word.ts';
import type { Report } from '../diagnostics/report.ts';
import { UNSURE, type Value } from '../parse/value.ts';
import { isPseudoOp, type Name, PERMANENT_SYMBOLS } from '../parse/vocabulary.ts';
import { describePlace } from '../source/place.ts';
import type { SymbolDefinition } from '../types.ts';

/** `name` is that of the first definition. */
type Definition = { readonly name: Name; readonly kind: SymbolDefinition['kind']; value: Value };

export type Variable = { readonly name: Name; readonly length: number; readonly bank: number; readonly dec: boolean };

export class Symbols {
  readonly definitions = new Map<string, Definition>();
  /** The variables that wait for a `variables` in their bank to give them addresses. */
  readonly variables = new Map<string, Variable>();
  /** For each name met so far: its first spelling, the latest other one, and whether it ever had an overbar. */
  readonly mentions = new Map<string, { readonly first: string; other?: string; barred: boolean }>();
  /** The first label whose address differs from the previous pass's. */
  moved: Name | undefined;
  /** The first forward reference to each symbol. */
  private readonly forward = new Map<string, Name>();

  constructor(
    private readonly report: Report,
    private readonly earlier?: Symbols,
  ) {}

  /** True for a name with a definition in this pass or the one before. */
  has(key: string): boolean {
    return this.definitions.has(key) || this.earlier?.definitions.has(key) === true;
  }

  use(name: Name): Value | undefined {
    this.mention(name);
    const defined = this.definitions.get(name.key);
    if (defined) return defined.value;
    const ahead = this.earlier?.definitions.get(name.key)?.value;
    if (ahead && !this.forward.has(name.key)) this.forward.set(name.key, name);
    return ahead;
  }

  mention(name: Name): void {
    const { key, spelling, barred } = name;
    const mentions = this.mentions.get(key);
    if (!mentions) {
      this.mentions.set(key, { first: spelling, other: undefined, barred });
      return;
    }
    if (barred) mentions.barred = true;
    if (spelling === mentions.first || spelling === mentions.other) return;
    mentions.other = spelling;
    const message = `"${spelling}" and "${mentions.first}" are one symbol: only six characters count`;
    this.report.warn('six-characters', message, name.place, 'spell them alike, or add a line `longnames`');
  }

  define(name: Name, kind: Definition['kind'], given: Value): void {
    this.mention(name);
    // Old sources say `mul=mus` for an assembler that lacked the name. Keep the mnemonic `mul` in that case.
    const { key } = name;
    const builtIn = PERMANENT_SYMBOLS.get(key);
    const value = kind === 'constant' && builtIn?.word === given.word ? builtIn : given;
    const before = this.definitions.get(key);
    if (before && before.value.word !== value.word && (kind !== 'constant' || before.kind !== 'constant')) {
      const other = before.name.spelling === name.spelling ? '' : `, as "${before.name.spelling}",`;
      const where = describePlace(before.name.place, name.place);
      const message = `"${name.spelling}" was defined${other} at ${where} to be ${octalAddress(before.value.word)}`;
      const repeated = before.name.place.line === name.place.line && before.name.place.column === name.place.column;
      const hint = repeated && !other ? 'this label is passed more than once, at different locations' : undefined;
      this.report.error('redefined', message, name.place, hint);
      return;
    }
    if (before && kind === 'constant') before.value = value;
    else this.definitions.set(key, { name, kind, value });
    if (kind === 'constant') return;
    if (this.earlier && this.earlier.definitions.get(key)?.value.word !== value.word) this.moved ??= name;
    this.checkBuiltIn(name, kind === 'variable' ? kind : 'label');
  }

  checkBuiltIn({ key, spelling, place }: Name, what: string): void {
    if (!PERMANENT_SYMBOLS.has(key) && !isPseudoOp(key)) return;
    const message = `this ${what} replaces the built-in "${spelling}" throughout the program`;
    this.report.warn('built-in-name', message, place, 'give it another name');
  }

  /** True if every label has the address that it had in the previous pass, and every forward reference was right. */
  stayed(): boolean {
    const isRight = (key: string): boolean =>
      this.definitions.get(key)?.value.word === this.earlier?.definitions.get(key)?.value.word;
    return !this.moved && [...this.forward.keys()].every(isRight);
  }

  /** Called after the last pass. Reports each forward reference whose value was `UNSURE`, and proved wrong. */
  checkGuesses(): void {
    for (const [key, use] of this.forward) {
      const guess = this.earlier?.definitions.get(key)?.value as Value;
      const final = guess.traits & UNSURE && this.definitions.get(key);
      if (!final || final.value.word === guess.word) continue;
      const where = describePlace(final.name.place, use.place);
      const message = `"${use.spelling}" is used before its value, ${octalWord(final.value.word)}, can be known`;
      const hint = `its definition at ${where} rests on something later still: move it above this use, or below what it needs`;
      this.report.error('too-early', message, use.place, hint);
    }
  }
}
