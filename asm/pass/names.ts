/** Decides what a name means: a dummy, a symbol, a macro or a pseudo-instruction, in full or abbreviated. */

import { KnownNames, undefinedHint } from '../diagnostics/hints.ts';
import { LineError, type Report } from '../diagnostics/report.ts';
import type { Meaning } from '../parse/expression.ts';
import { isExtraValue } from '../parse/numbers.ts';
import type { Macro } from '../parse/record.ts';
import type { Scanner } from '../parse/scanner.ts';
import { numberValue, UNKNOWN, UNSURE, type Value } from '../parse/value.ts';
import type { Directive, Extension, Name, TermWord } from '../parse/vocabulary.ts';
import {
  DEC_SYMBOLS,
  dummySpelling,
  isExtension,
  isFunction,
  isPseudoOp,
  keyOfName,
  PERMANENT_SYMBOLS,
  pseudoLike,
  stemOf,
  termWordOf,
  withKey,
} from '../parse/vocabulary.ts';
import { isModule } from '../source/files.ts';
import { describePlace, type SourceLine } from '../source/place.ts';
import type { FixedMeanings } from './fixed-meanings.ts';
import type { Layout } from './layout.ts';
import type { NameKind, Namespace } from './namespaces.ts';
import type { Scopes } from './scopes.ts';
import type { Symbols } from './symbols.ts';

type Command = Macro | Directive | Extension | TermWord;

/** The namespace and the radix in which a macro was defined, and in DEC's dialect what its names meant there. */
export type Home = { readonly namespace: Namespace; readonly base: number; readonly fixed?: FixedMeanings };

/** If `longnames` was meant as a symbol, names are not long, and this is its key. */
const LONGNAMES = keyOfName('longnames');

const eitherIsPrefix = (a: string, b: string): boolean => a.startsWith(b) || b.startsWith(a);

const exportsNames = (lines: readonly SourceLine[]): boolean =>
  isModule(lines) && lines.some(({ code }) => /^\s*(export|weak) +\w/.test(code));

export class Names {
  readonly macros = new Map<string, Macro>();
  /** The dummies of the macro being expanded, including `R`. Undefined outside a macro. */
  dummies: Map<string, Value> | undefined;
  /** In DEC's dialect, what the names of the macro being expanded meant at its definition. */
  fixed: FixedMeanings | undefined;
  /** The keys of names that were taken for something else because no symbol had them yet, and for what. */
  readonly assumed = new Map<string, 'macro' | 'pseudo' | 'extension'>();
  private readonly macrosByStem = new Map<string, Macro[]>();
  private readonly homes = new Map<Macro, Home>();
  private readonly known = new Map<Namespace, KnownNames>();

  /** `symbolKeys` are names that are known to be symbols, though their values are not known. */
  constructor(
    private readonly report: Report,
    private readonly symbols: Symbols,
    private readonly scopes: Scopes,
    private readonly layout: Layout,
    private readonly earlier: Names | undefined,
    private readonly symbolKeys: ReadonlySet<string>,
    private readonly dec: boolean,
  ) {}

  addMacro(macro: Macro, base: number, fixed?: FixedMeanings): void {
    const { key, spelling } = macro.name;
    const alike = this.macrosByStem.get(stemOf(spelling)) ?? [];
    alike.push(macro);
    this.macros.set(key, macro);
    this.macrosByStem.set(stemOf(spelling), alike);
    this.homes.set(macro, { namespace: this.scopes.namespace, base, fixed });
  }

  homeOf(macro: Macro): Home {
    return this.homes.get(macro) as Home;
  }

  private isVisible({ spelling, key }: Name): boolean {
    return this.scopes.keyOf(spelling) === key;
  }

  /** The macros of a pass that are visible here and begin with the same three characters. */
  private macrosLike(spelling: string, pass: Names = this): Macro[] {
    return pass.macrosByStem.get(stemOf(spelling))?.filter(({ name }) => this.isVisible(name)) ?? [];
  }

  private get builtIn(): ReadonlyMap<string, Value> {
    return this.dec && !this.scopes.namespace.module ? DEC_SYMBOLS : PERMANENT_SYMBOLS;
  }

  private isSymbol(spelling: string, key: string): boolean {
    const { symbols, symbolKeys } = this;
    return this.builtIn.has(spelling) || symbols.has(key) || symbols.variables.has(key) || symbolKeys.has(key);
  }

  /** True if the pass has defined a symbol with a key from `assumed`. */
  defines(key: string): boolean {
    return key === LONGNAMES ? this.scopes.namespaces.program.shortened.has(key) : this.symbols.has(key);
  }

  /** True if a word is a symbol or a macro here, and so is no extension. */
  isOwn(spelling: string): boolean {
    const key = this.scopes.keyOf(spelling);
    if (this.isSymbol(spelling, key) || this.macros.has(key)) return true;
    this.assumed.set(key, 'extension');
    return false;
  }

  isDefinedAbove(name: Name): boolean {
    const key = this.scopes.keyOf(name.spelling);
    const tables = [this.symbols.definitions, this.symbols.variables, this.macros];
    return (
      this.dummyKey(name) !== undefined || this.builtIn.has(name.spelling) || tables.some((table) => table.has(key))
    );
  }

  /** The key in `dummies` of a name, if it is a dummy. */
  dummyKey(name: Name): string | undefined {
    const key = this.dummies && this.asDummy(name);
    return key && this.dummies?.has(key) ? key : undefined;
  }

  /** The key that a name would have as a dummy, given the name as the scanner took it. */
  asDummy(name: Name): string {
    const { namespace } = this.scopes;
    if (name.capital) return namespace.significant(dummySpelling(name));
    return namespace.long ? name.spelling : name.key;
  }

  /** Gives its key to a name that is about to get a value. */
  defineSymbol(written: Name, kind?: NameKind): Name {
    const name = this.scopes.define(written, kind);
    const macro = this.macros.get(name.key);
    if (!macro) return name;
    const message = `"${name.spelling}" is the macro defined at ${describePlace(macro.name.place, name.place)}`;
    throw new LineError('redefined', message, name.place);
  }

  /** What a name means inside an expression. This is also where a barred name becomes a variable. */
  meaningOf(written: Name, scanner: Scanner): Meaning {
    const dummy = this.dummies?.get(this.asDummy(written));
    if (dummy) {
      scanner.markName('dummy', written);
      return dummy;
    }
    const { symbols, scopes } = this;
    const { spelling, barred } = written;
    const claimed = barred ? scopes.claim(written) : written;
    const key = this.beforeAssignment(spelling, scopes.use(spelling));
    const name = key === claimed.key ? claimed : withKey(claimed, key);
    if (symbols.definitions.has(key)) {
      scanner.markName('symbol', name);
      return this.valueOf(name) as Value;
    }
    const builtIn = this.builtIn.get(spelling);
    if (builtIn && !symbols.has(key)) {
      scanner.markName('built-in', name);
      if (barred)
        this.report.warn('built-in-name', `"${spelling}" is built in, so the bar makes no variable of it`, name.place);
      return builtIn;
    }
    if (this.macros.has(key)) {
      const message = `"${spelling}" is a macro, and has no value`;
      throw new LineError('macro', message, name.place, 'a call must begin its statement');
    }
    const word = isExtraValue(spelling) ? 'extension' : termWordOf(spelling);
    if (word && !barred && !this.isSymbol(spelling, key)) {
      this.assumed.set(key, word === 'extension' ? word : 'pseudo');
      return word === 'extension' ? word : markCommand(scanner, name, word);
    }
    const isVariable = barred && !builtIn && key === scopes.ownKeyOf(spelling);
    if (isVariable && !symbols.mentions.has(key)) this.layout.addVariable(name, 1, scanner.dec);
    scanner.markName('forward', name);
    return this.valueOf(name) ?? this.undefinedName(name, scanner.code);
  }

  private valueOf(name: Name): Value | undefined {
    const value = this.symbols.use(name);
    return value && this.fixed ? this.fixed.symbol(name.key, value) : value;
  }

  /** A module's constant keeps its value until the program assigns it another, as in `large=large+1`. */
  private beforeAssignment(spelling: string, key: string): string {
    const { namespace, namespaces } = this.scopes;
    if (!namespaces.exports.has(spelling) || namespace.module || namespace.kinds.get(spelling) !== 'constant')
      return key;
    const entry = namespaces.includedExport(spelling, 'constant');
    if (!entry || entry.weak) return key;
    const exported = entry.home.keyOf(spelling);
    return this.symbols.definitions.has(exported) && !this.symbols.definitions.has(key) ? exported : key;
  }

  private undefinedName(name: Name, code: string): Value {
    if (!this.earlier) return numberValue(0, UNSURE, () => this.symbols.definitions.get(name.key)?.value);
    if (!this.report.isNew('undefined-symbol', name.place)) return UNKNOWN;
    const { namespace, namespaces } = this.scopes;
    const owner = [namespaces.program, ...namespaces.modules.values()].find(
      (each) => each !== namespace && each.spellings.has(name.spelling),
    );
    let hint: string | undefined;
    if (this.earlier.symbols.mentions.get(name.key)?.barred)
      hint = 'a variable needs its bar at its very first mention';
    else if (this.dec && /(^|[\t,] *)\/.*\t/.test(code.slice(0, name.place.column)))
      hint = "in DEC's dialect a tab ends a comment";
    else if (isPseudoOp(keyOfName(name.spelling))) hint = 'a pseudo-instruction must begin its statement';
    else if (owner?.module) hint = `the module ${owner.module} does not export it`;
    else if (owner) hint = `a module sees the program's name only after \`weak ${name.spelling}\``;
    else hint = undefinedHint(name, this.knownNames(this.earlier), code);
    this.report.error('undefined-symbol', `"${name.spelling}" is not defined`, name.place, hint);
    return UNKNOWN;
  }

  private knownNames({ symbols, macros }: Names): KnownNames {
    const { namespace } = this.scopes;
    if (!this.known.has(namespace)) {
      const visible = [...symbols.definitions.values(), ...macros.values()].filter(({ name }) => this.isVisible(name));
      this.known.set(namespace, new KnownNames(visible.map(({ name }) => name.spelling)));
    }
    return this.known.get(namespace) as KnownNames;
  }

  /** The macro or pseudo-instruction that a name at the start of a statement stands for, if any. */
  commandOf(name: Name, scanner: Scanner): Command | undefined {
    const { spelling } = name;
    const isInclude = spelling === 'include' && /^[ \t]*["“]/.test(scanner.rest());
    // A program's own name "module" must not stop it from including one.
    const isOpening = spelling === 'module' && !this.scopes.namespace.module && exportsNames(scanner.lines);
    const found = isInclude ? 'include' : isOpening ? 'module' : this.findCommand(name, scanner);
    const command = this.fixed && typeof found === 'object' ? this.fixed.macro(name.place, found) : found;
    return command && markCommand(scanner, name, command);
  }

  private findCommand(name: Name, scanner: Scanner): Command | undefined {
    if (this.dummies && this.dummyKey(name)) return undefined;
    const { spelling } = name;
    const key = this.scopes.use(spelling);
    const exact = this.macros.get(key);
    if (exact && !eitherIsPrefix(exact.name.spelling, spelling)) {
      const message = `"${spelling}" is taken for the macro "${exact.name.spelling}": only six characters count`;
      this.report.warn('six-characters', message, name.place);
    }
    if (exact || name.barred || this.isSymbol(spelling, key)) return exact;
    const isPseudo = pseudoLike(spelling) === spelling || isPseudoOp(this.scopes.namespace.significant(spelling));
    // DEC's MACRO takes a macro that is not defined yet for an earlier one that begins alike.
    if (!isPseudo && !(scanner.dec && this.macrosLike(spelling).length > 0)) this.earlier?.refuseEarlyCall(name, key);
    if (this.meansExtension(spelling, scanner)) {
      if (!isExtension(spelling)) return undefined;
      this.assumed.set(key === 'longnames' ? LONGNAMES : key, 'extension');
      return spelling;
    }
    const command = isPseudo ? pseudoLike(spelling) : this.abbreviated(name, scanner.dec);
    if (command) this.assumed.set(key, this.macrosByStem.has(stemOf(spelling)) ? 'macro' : 'pseudo');
    return command;
  }

  /**
   * In macro1 such a word abbreviates a macro of the program's that begins alike, so it does here too. That does not
   * apply in a source that macro1 could not read anyway: a module, one with long names, or one with a string here.
   */
  private meansExtension(spelling: string, scanner: Scanner): boolean {
    if (!isExtension(spelling) && !isExtraValue(spelling) && !isFunction(spelling, scanner.peek())) return false;
    const { module, long } = this.scopes.namespace;
    if (module || long || scanner.peekPastSpaces() === '"') return true;
    return !this.macrosLike(spelling).some((macro) => !this.homeOf(macro).namespace.module);
  }

  /** What an unknown name abbreviates. Throws if it stands for a macro that is defined further down. */
  private abbreviated(name: Name, dec: boolean): Command | undefined {
    const { spelling, place } = name;
    const { namespace } = this.scopes;
    const pseudo = dec && stemOf(spelling) === 'dim' ? 'dimension' : pseudoLike(spelling);
    const macros = this.macrosLike(spelling);
    const isRelated = (full: string): boolean =>
      namespace.long ? full.startsWith(spelling) : eitherIsPrefix(full, spelling);
    const namesOf = (some: Macro[]): string[] => [
      ...some.map((macro) => macro.name.spelling),
      ...(pseudo ? [pseudo] : []),
    ];
    // A module's macro does not take an abbreviation away from a macro of the program's own.
    const own = namesOf(macros.filter((macro) => this.homeOf(macro).namespace === namespace));
    const candidates = own.some(isRelated) ? own : namesOf(macros);
    // Prefer a name that extends this one or is a prefix of it. Among several, take an alphabetical neighbour.
    const related = candidates.filter(isRelated);
    const sorted = (related.length > 0 || namespace.long ? related : candidates).toSorted();
    if (sorted.length === 0) {
      if (keyOfName(spelling) === keyOfName('dimension')) return 'dimension';
      const later =
        this.earlier &&
        this.macrosLike(spelling, this.earlier).find((macro) => macro.name.spelling.startsWith(spelling));
      if (later) this.earlier?.refuseEarlyCall(name, later.name.key);
      return undefined;
    }
    // DEC's MACRO takes the first that it came to know, and that is a pseudo-instruction before any macro.
    const first = dec && !namespace.long ? (pseudo ?? candidates[0]) : undefined;
    const meant = first ?? sorted.findLast((full) => full < spelling) ?? sorted[0];
    if (related.length !== 1 || related[0] !== meant) {
      const message = `"${spelling}" is not defined, and is taken for "${meant}" because three characters agree`;
      const otherwise =
        isExtension(spelling) || isExtraValue(spelling) || isFunction(spelling, '[')
          ? ', or else add a line `longnames`'
          : '';
      this.report.warn('abbreviation', message, place, `write "${meant}" if that is what you mean${otherwise}`);
    }
    return this.macros.get(this.scopes.use(meant)) ?? pseudo;
  }

  private refuseEarlyCall({ place }: Name, key: string): void {
    const name = this.macros.get(key)?.name;
    if (!name) return;
    const message = `macro "${name.spelling}" is called before its definition at ${describePlace(name.place, place)}`;
    throw new LineError('macro', message, place, 'move the definition above its first call');
  }
}

function markCommand<Found extends Command>(scanner: Scanner, name: Name, command: Found): Found {
  if (typeof command === 'object') scanner.markName('macro', name, command.name.spelling);
  else scanner.markName(command === 'decimal' || command === 'octal' ? 'radix' : 'directive', name, command);
  return command;
}
