/** One pass over the whole program. Pass 1 finds every address; pass 2 makes the words and the record. */

import { looksLikeCode } from '../diagnostics/hints.ts';
import { LIMITS } from '../diagnostics/limits.ts';
import { lintSplit, lintValue, plainShiftCount } from '../diagnostics/lint.ts';
import { outOfReach } from '../diagnostics/reach.ts';
import { LineError, Report } from '../diagnostics/report.ts';
import { Radix } from '../parse/radix.ts';
import type { Macro, PassRecord, Reading, Statement, Token } from '../parse/record.ts';
import { Scanner } from '../parse/scanner.ts';
import { negate, numberValue, UNSURE, type Value } from '../parse/value.ts';
import { keyOfName } from '../parse/vocabulary.ts';
import type { Sources } from '../source/files.ts';
import { type Place, type SourceLine, wholeLine } from '../source/place.ts';
import type { AssembledWord, AssembleOptions, SourceFile } from '../types.ts';
import { Alphabet } from './alphabet.ts';
import type { DirectiveContext } from './context.ts';
import { fixedDot } from './expansion.ts';
import { type Knowledge, noKnowledge } from './knowledge.ts';
import { Layout } from './layout.ts';
import { Names } from './names.ts';
import { Scopes } from './scopes.ts';
import { readStatement } from './statement.ts';
import { Symbols } from './symbols.ts';
import { Timer } from './timer.ts';

export interface PassOptions extends AssembleOptions {
  /** A line of blanks is not taken as a title. */
  readonly skipBlankTitles?: boolean;
  /** For an editor: go on after a missing file, `terminate` or `endif`, and after any number of errors. */
  readonly keepGoing?: boolean;
}

export class Pass implements DirectiveContext {
  readonly report: Report;
  readonly symbols: Symbols;
  readonly names: Names;
  layout: Layout;
  readonly scopes: Scopes;
  readonly alphabet = new Alphabet();
  readonly modules = new Map<string, readonly SourceLine[]>();
  readonly timer: Timer;
  readonly record: Omit<PassRecord, 'statements' | 'namespaces'> = {
    readings: [],
    leftovers: [],
    respellings: [],
    keys: new Map(),
  };
  radix = new Radix();
  expansionOrigin = 0;
  title: string | undefined;
  titleDue = false;
  /** A line of blanks was taken as a title. */
  blankTitle = false;
  noLoader = false;
  defining = false;
  /** Statements and their tokens are recorded only if this is set. */
  protected statements: Statement[] | undefined;
  private reading!: Reading;
  private innermostRepeat: Statement | undefined;
  /** A program that writes `rcl 77` counts places in one bits on purpose, so its `rcl 7` gets no warning. */
  private shiftsBy77 = false;
  /** The lines whose condition used a name that had no value yet. */
  private readonly undecided = new Set<SourceLine>();
  /** The first line of each branch that was taken, and the count of each `repeat`. */
  private readonly choices: (SourceLine | number)[] = [];
  private depth = 0;
  private work = 0;
  private readonly openFiles: string[] = [];

  constructor(
    private readonly sources: Sources,
    private readonly options: PassOptions,
    readonly knowledge: Knowledge = noKnowledge(),
    private readonly earlier?: Pass,
  ) {
    this.report = new Report(sources.texts, options.warnings);
    this.symbols = new Symbols(this.report, earlier?.symbols);
    this.scopes = new Scopes(knowledge.namespaces, knowledge.program, this.report, !earlier);
    this.layout = new Layout(this.report, this.symbols, earlier?.layout);
    this.timer = new Timer(knowledge.cycles);
    const { report, symbols, scopes, layout } = this;
    const dec = options.dialect === 'dec';
    this.names = new Names(report, symbols, scopes, layout, earlier?.names, knowledge.symbolKeys, dec);
    for (const [spelling, word] of options.symbols ?? []) {
      // A local or private name, such as `draw.loop`, cannot be written in a source.
      if (spelling.includes('.')) continue;
      const place = { file: 'the symbols given', line: 0, column: 0, length: 0 };
      const name = this.scopes.define({ spelling, key: keyOfName(spelling), barred: false, place });
      this.symbols.define(name, 'constant', numberValue(word));
      this.record.predefined = place;
    }
  }

  /** Returns false if an error aborted the pass. */
  run(files: readonly SourceFile[]): boolean {
    try {
      for (const file of files) {
        this.titleDue = !this.options.noTitle;
        // DEC's MACRO goes on to the next tape, whose `start` replaces this one's.
        if (this.options.dialect === 'dec') this.layout.start = undefined;
        this.readFile(file);
      }
    } catch (error) {
      if (!(error instanceof LineError)) throw error;
      // Pass 1's other errors may come only from values that it does not know yet, so drop them.
      if (!this.earlier && !this.report.full) this.report.clear();
      this.report.caught(error);
      return false;
    }
    Object.assign(this.record, this.layout.placeLeftovers());
    return true;
  }

  /** True if this pass 2 read the same statements as its pass 1, and found every forward reference right. */
  agreesWithEarlier(): boolean {
    const { choices, symbols, layout } = this;
    const before = this.earlier?.choices;
    const sameChoices = before?.length === choices.length && choices.every((each, index) => each === before[index]);
    return sameChoices && symbols.stayed() && layout.poolsStayed();
  }

  /** Makes the same pass again, and returns its statements. */
  replay(files: readonly SourceFile[]): Statement[] {
    const pass = new Pass(this.sources, this.options, this.knowledge, this.earlier);
    pass.statements = [];
    pass.run(files);
    return pass.statements;
  }

  private readFile(source: SourceFile): void {
    this.openFiles.push(source.name);
    // A module has a `Radix` of its own, and any other file changes this one.
    const { radix } = this;
    this.scopes.preserve(() => this.readLines(new Scanner(this.sources.linesOf(source))));
    this.radix = radix;
    this.openFiles.pop();
  }

  private readLines(scanner: Scanner): void {
    while (scanner.nextLine()) {
      this.beginLine(scanner, scanner.line);
      this.innermostRepeat = undefined;
      try {
        if (this.titleDue && !this.names.dummies && this.mayBeTitle(scanner)) this.readTitle(scanner);
        else this.readStatements(scanner);
      } catch (error) {
        if (!(error instanceof LineError) || this.isFatal(error)) throw error;
        this.report.caught(error);
      }
    }
  }

  /**
   * After a fatal error, the rest of the source would only give follow-on errors. An unterminated macro is not fatal
   * in pass 1, because its `define` may turn out to be a symbol.
   */
  private isFatal({ code }: LineError): boolean {
    if (this.options.keepGoing) return code === 'limit';
    return code === 'unterminated' ? this.earlier !== undefined : ['limit', 'encoding', 'include'].includes(code);
  }

  protected beginLine(scanner: Scanner, line: SourceLine, role?: Reading['role']): void {
    this.countWork(scanner);
    // V8 is slow to make a literal that has another inside it.
    const words: AssembledWord[] = [];
    this.reading = { line, calls: this.report.calls, words, address: undefined, value: undefined, role };
    if (this.earlier && !this.defining) this.record.readings.push(this.reading);
    if (line.dec) this.noteExtension("DEC's dialect", wholeLine(line));
  }

  recordLines(scanner: Scanner, lines: readonly SourceLine[], role: Reading['role']): void {
    for (const line of lines) this.beginLine(scanner, line, role);
  }

  private beginStatement(scanner: Scanner, kind: Statement['kind']): Statement {
    const { reading, innermostRepeat: repeat } = this;
    const tokens: Token[] = [];
    const statement: Statement = { kind, reading, from: scanner.at, to: scanner.code.length, tokens, repeat };
    if (this.statements && !this.defining) {
      scanner.tokens = tokens;
      this.statements.push(statement);
    }
    return statement;
  }

  /** Takes a title or a comment as one statement of one token. */
  private readRest(scanner: Scanner, kind: 'title' | 'comment'): void {
    const { from } = this.beginStatement(scanner, kind);
    if (kind === 'title') scanner.skipLine();
    else scanner.skipComment();
    scanner.mark(kind, from);
  }

  private mayBeTitle({ code, dec }: Scanner): boolean {
    if (dec) return /[^ ]/.test(code);
    return (this.options.skipBlankTitles ? code.trim() : code) !== '';
  }

  private readTitle(scanner: Scanner): void {
    const first = this.title === undefined;
    this.title ??= scanner.line.text.trim();
    this.titleDue = false;
    this.blankTitle ||= scanner.code.trim() === '';
    this.reading.role = 'title';
    this.readRest(scanner, 'title');
    if (!looksLikeCode(scanner.code)) return;
    const hint = first ? 'put a title above it, or use --no-title' : 'a title follows each `start` and heads each file';
    this.report.warn('title', 'this line is taken as a title, and is not assembled', scanner.since(0), hint);
  }

  /** Reads from the cursor to the end of the line. */
  protected readStatements(scanner: Scanner): void {
    for (let next = scanner.skipBlanks(); next !== ''; next = scanner.skipBlanks()) {
      this.countWork(scanner);
      if (next !== '/') {
        const statement = this.beginStatement(scanner, 'invalid');
        statement.kind = readStatement(this, scanner, statement);
        statement.to = scanner.at;
      } else if (this.statements) this.readRest(scanner, 'comment');
      else scanner.skipComment();
    }
  }

  include(scanner: Scanner, path: string, place: Place): void {
    const source = this.sources.include(path, place);
    const [module] = [...this.modules].find(([, [{ file }]]) => file === source.name) ?? [];
    if (module) this.scopes.noteInclude(module);
    else if (this.openFiles.includes(source.name)) throw new LineError('include', `"${path}" includes itself`, place);
    else this.nested(scanner, () => this.readFile(source));
  }

  readBranch(scanner: Scanner, lines: readonly SourceLine[]): void {
    this.choices.push(lines[0]);
    this.nested(scanner, () => this.readLines(new Scanner(lines)));
  }

  repeat(scanner: Scanner, statement: Statement, count: number): void {
    const from = scanner.at;
    this.choices.push(count);
    this.nested(scanner, () => {
      for (let round = 0; round < count; round++) {
        this.innermostRepeat = statement;
        scanner.at = from;
        this.countWork(scanner);
        this.readStatements(scanner);
      }
    });
    this.innermostRepeat = statement.repeat;
    scanner.skipLine();
  }

  readBody({ body, from, to }: Macro): void {
    const { innermostRepeat, reading } = this;
    this.readLines(new Scanner(body, from, to));
    this.innermostRepeat = innermostRepeat;
    this.reading = reading;
  }

  nested(scanner: Scanner, read: () => void): void {
    if (this.depth === LIMITS.nesting) {
      const message = `macros, repeats, conditions and includes nest deeper than ${LIMITS.nesting}`;
      throw new LineError('limit', message, scanner.since(0), this.names.dummies && 'does a macro call itself?');
    }
    this.depth++;
    try {
      read();
    } finally {
      this.depth--;
    }
  }

  countWork(scanner: Scanner, amount = 1): void {
    // A long line takes longer to read, so every 128 characters count as one more.
    const work = this.work + amount + (scanner.code.length >> 7);
    this.work = work;
    if (this.report.full && !this.options.keepGoing)
      throw new LineError('limit', 'there are too many errors to go on', scanner.since(0));
    if (work <= LIMITS.work) return;
    const message = `the program expands to more than ${LIMITS.work} lines, statements and terms`;
    throw new LineError('limit', message, scanner.since(0));
  }

  dot(scanner: Scanner, minus: boolean): Value {
    if (this.names.fixed) return fixedDot(this, scanner, minus);
    return minus ? negate(this.layout.here()) : this.layout.here();
  }

  literal(value: Value, place: Place): Value {
    this.checkReach(value, place);
    if (value.opcodes > 1 || (value.banks > 0 && !value.mnemonic)) this.lint(value, place);
    return this.layout.literal([value], place);
  }

  string(characters: string, place: Place): Value {
    this.noteExtension('a string in an expression', place);
    this.useCharacters(characters);
    const words = this.alphabet.wordsOf(characters, place, this.report);
    this.work += characters.length;
    return this.layout.literal(
      words.map((word) => numberValue(word)),
      place,
    );
  }

  useCharacters(characters: string): void {
    if (!this.earlier) this.scopes.section.uses.addCharacters(characters);
  }

  cycles(scanner: Scanner, values: readonly Value[], place: Place): Value {
    return this.timer.cycles(this, scanner, values, place);
  }

  isFinal({ traits }: Value): boolean {
    return !(traits & UNSURE) || (this.earlier !== undefined && this.report.errors === 0);
  }

  isKnownEarly({ traits }: Value, line: SourceLine): boolean {
    if (traits & UNSURE) this.undecided.add(line);
    return !(this.earlier ?? this).undecided.has(line);
  }

  respell({ line, at: to }: Scanner, from: number, text: string): void {
    if (this.earlier) this.record.respellings.push({ line, from, to, text });
  }

  noteExtension(what: string, place: Place): void {
    this.record.extension ??= { what, place };
  }

  lint(value: Value, place: Place): void {
    const count = plainShiftCount(value);
    this.shiftsBy77 ||= count === 0o77;
    if (!this.earlier || (count === 7 && this.earlier.shiftsBy77)) return;
    const { line, words } = this.reading;
    const before = words.at(-1);
    const finding =
      lintValue(value, line.code, place, this.layout.bank) ?? (before && lintSplit(before, value, line.code, place));
    if (finding) this.report.warn(finding.code, finding.message, place, finding.hint);
  }

  private checkReach(value: Value, place: Place): void {
    const error = this.earlier && outOfReach(value, this.layout.bank, this.reading.line.code, place);
    if (error) this.report.caught(error);
  }

  emit(word: Value, place: Place): void {
    this.checkReach(word, place);
    const { words, calls } = this.reading;
    const mnemonic = word.opcodes > 0 ? word.mnemonic : undefined;
    const stored = this.layout.store(word.word, word.opcodes > 0 ? 'instruction' : 'data', mnemonic, place, calls);
    words.push(stored);
    if (word.lacks && !this.earlier && !this.defining) this.timer.noteUnfinished(stored, word);
  }
}
